import os

import pytest


@pytest.fixture
def sabotage(tmp_path, monkeypatch):
    """Makes every new interpreter, and so every worker, run some code as it starts."""

    def arrange(code):
        folder = tmp_path / "sabotage"
        folder.mkdir(exist_ok=True)
        (folder / "sitecustomize.py").write_text(f"import os, sys, types\n{code}\n")
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    return arrange
