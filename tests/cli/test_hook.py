"""The hook, through real pre-commit and real `git commit`."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
# All but `language` comes from the manifest: the tests use this environment and fetch nothing.
CONFIG = """repos:
  - repo: {repo}
    rev: {rev}
    hooks: [{{id: precheck, language: system}}]
"""


@pytest.fixture
def hooked(project, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    source = tmp_path / "hooks"
    project.git("init", "-q", source)
    shutil.copy(CHECKOUT / ".pre-commit-hooks.yaml", source)
    project.git("-C", source, "add", "-A")
    project.git("-C", source, "commit", "-qm", "The manifest")
    rev = project.git("-C", source, "rev-parse", "HEAD").stdout.strip()
    project.write(".pre-commit-config.yaml", CONFIG.format(repo=source, rev=f'"{rev}"'))
    project.git("init", "-q", "-b", "main")
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], check=True, capture_output=True)
    project.result("lem-a", at="library/items")
    project.result("lem-b", "lem-a", at="library/items")
    project.write("README.md", "No mathematics.\n")
    project.commit()
    return project


def refusal(project):
    done = project.git("commit", "-m", "A change", check=False)
    assert done.returncode == 1, done.stdout + done.stderr
    project.git("reset", "--hard")
    return done.stderr


def test_the_hook_refuses_what_breaks_the_library(hooked):
    hooked.git("rm", "--cached", "library/items/lem-a.md")
    assert "library/items/lem-b.md" in refusal(hooked)

    hooked.git("mv", "library/items/lem-a.md", "library/items/lem-c.md")
    hooked.git("add", hooked.edit("library/items/lem-c.md", "lem-a", "lem-c"))
    assert "unknown-dep" in refusal(hooked)

    hooked.git("add", hooked.result("lem-a", "lem-b", at="library/items"))
    assert "dependency-cycle" in refusal(hooked)

    hooked.git("add", hooked.edit("library/items/lem-a.md", "= 4", "= 5"))
    hooked.edit("library/items/lem-a.md", "= 5", "= 4")  # Mended, but not staged.
    assert "false-claim" in refusal(hooked)

    hooked.git("rm", "library/items/lem-b.md")
    hooked.edit("README.md", "No", "Still no")
    hooked.commit()
