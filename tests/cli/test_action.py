"""The GitHub action and the workflows."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import yaml

CHECKOUT = Path(__file__).parents[2]
ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text("utf-8"))


def test_actionlint_accepts_the_workflows_and_the_steps_of_the_action(project, tool):
    actionlint = tool(shutil.which("actionlint"), "actionlint")
    shutil.copytree(CHECKOUT / ".github", ".github")
    shutil.copy(CHECKOUT / "action.yml", ".")
    # It reads no step of an action, so they are given to it as a workflow.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    as_workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    project.write(".github/workflows/action.yml", yaml.safe_dump(as_workflow))
    manual = (CHECKOUT / "docs/ci.md").read_text("utf-8")
    (example,) = re.findall(r"```yaml\n(name:.*?)```", manual, re.DOTALL)
    project.write(".github/workflows/manual.yml", re.sub(r"OWNER/\S+", "./", example))
    project.git("init", "-q")
    done = subprocess.run([actionlint], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_the_action_annotates_summarises_and_fails(project):
    project.result("lem-a", "lem-gone", at="my library/items")
    project.result("lem-b", at="other/items")
    step = next(step for step in ACTION["runs"]["steps"] if step.get("name") == "Check")
    given = {
        "PATHS": "my library\nother\n",
        "ARGS": "--structure-only --ignore unknown-link",
        "SINCE": "",
        "SHARD": "1/1",
        "SARIF_FILE": "out.sarif",
        "GITHUB_STEP_SUMMARY": "summary",
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
    }
    command = ["bash", "-eo", "pipefail", "-c", step["run"]]
    done = subprocess.run(command, env=os.environ | given, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stdout.startswith("::error title=precheck (unknown-dep),file=my library/items/")
    assert "1 error · 2 results" in Path("summary").read_text("utf-8")
    assert "my%20library/items/lem-a.md" in Path("out.sarif").read_text("utf-8")
