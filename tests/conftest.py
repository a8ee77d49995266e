"""A small library on disk and the real command to run on it. No test touches the user's cache."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from checker.cli import main

RESULT = """---
id: {name}
kind: lemma
title: A lemma
status: draft
deps: [{deps}]
proof_strategy: direct
---
## Statement

{statement}

## Facts & Assumptions

**Given:** {given}.
{facts}
## Proof

1.1 We have ${claim}$. [{tags}given, algebra]

2.1 That is all. [step 1.1] ∎
"""


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def found(self):
        """Each finding as the name of its file and its rule."""
        return [(Path(f["path"]).stem, f["rule"]) for f in self.json["findings"]]

    @property
    def verdicts(self):
        return [claim["verdict"] for claim in self.json["claims"]]


class Project:
    """The working directory of one test."""

    def __init__(self, root, capsys):
        self.root, self._capsys = root, capsys

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        return self.write(name, text.replace(old, new))

    def result(self, name, *deps, claim="2 + 2 = 4", given="Nothing", statement=None, at="items"):
        """Writes a faultless result with a fact for each dependency."""
        labels = [f"F{number}" for number in range(1, len(deps) + 1)]
        text = RESULT.format(
            name=name,
            deps=", ".join(deps),
            statement=statement or "Sums behave.",
            given=given,
            facts="".join(f"\n[{a}] See [[{b}]].\n" for a, b in zip(labels, deps, strict=True)),
            claim=claim,
            tags="".join(f"{label}, " for label in labels),
        )
        return self.write(f"{at}/{name}.md", text)

    def run(self, *arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *self._capsys.readouterr())

    def check(self, *arguments):
        return self.run("check", "--format", "json", *arguments)

    def cite(self, *arguments):
        """Checks the structure alone, which is quicker."""
        return self.check("--structure-only", *arguments)

    def start(self, *arguments, **options):
        """The command as a process of its own."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "checker", *arguments]
        return subprocess.Popen(command, encoding="utf-8", **pipes | options)

    def git(self, *arguments, check=True):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        command = ["git", *who, "-c", "commit.gpgsign=false", *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=check)

    def commit(self):
        self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-qm", "A commit")


@pytest.fixture(autouse=True, scope="session")
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRECHECK_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        for name in list(os.environ):
            if name.startswith(("GIT_", "GITHUB_", "CI_PROJECT", "FORCE_COLOR", "NO_COLOR")):
                patch.delenv(name)
        yield


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    return Project(root, capsys)


@pytest.fixture
def tool():
    """Insists on something that .ci/run installs: without it a test is skipped, but not in CI."""

    def need(found, name):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}; see .ci/run")
        return found

    return need
