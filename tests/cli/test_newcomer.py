"""The newcomer's path: install, init, new, check, commit, and see a slip refused."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A fresh environment with precheck in it. It borrows the libraries, to need no network."""
    home = tmp_path / "environment"
    venv.create(home)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = Path(paths["scripts"], "python")
    options = ["--no-deps", "--no-build-isolation", "--ignore-installed", "--no-index"]
    run(python, "-m", "pip", "install", *options, CHECKOUT)
    monkeypatch.setenv("PATH", paths["scripts"], prepend=os.pathsep)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))


def test_from_nothing_to_a_refused_slip(installed, project):
    project.git("init", "-q")
    assert "pre-commit install" in run("precheck", "init")
    run(sys.executable, "-m", "pre_commit", "install")
    path = run("precheck", "new", "lem-odd-square").strip()
    project.edit(path, "TODO: the hypotheses", "An integer $k$")
    project.edit(path, "TODO: the first step", "We have $(2k+1)^2 = 4k^2 + 4k + 1$")
    assert "1 proved" in run("precheck", "check")
    project.commit()

    project.edit(path, "+ 4k", "+ 2k")
    refused = project.git("commit", "-am", "A slip", check=False)
    assert refused.returncode == 1
    assert "false-claim" in refused.stderr
    assert project.git("rev-list", "--count", "HEAD").stdout == "1\n"
