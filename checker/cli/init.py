"""Start a library: its folders, its settings and its pre-commit hook. Nothing is overwritten."""

import argparse
import os
import re
import sys
import textwrap
from pathlib import Path

import yaml

from checker.edits.saving import change, save
from checker.engine.settings import settings_in
from checker.report.text import write

_SETTINGS = """\
version = 1

# `precheck rule` lists the rules.
# extend-select = ["step-unused"]
# ignore = ["fact-unused"]
# exclude = ["drafts"]
# strict = true

# [conventions]
# naturals-from = 1

# [macros]
# R = '\\mathbb{R}'
"""
_HOOK = """\
- repo: local
  hooks:
    - id: precheck
      name: precheck
      entry: precheck hook
      language: system
      files: (?i)\\.(md|tex|txt)$
      always_run: true
      require_serial: true
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", nargs="?", default=".", help="default: .")


def run(arguments: argparse.Namespace) -> int:
    folder = Path(arguments.folder).resolve()
    # Git keeps no empty folder, and it is `items` that makes a folder a library.
    said = [] if (folder / "items").is_dir() else [_create(folder / "items" / ".gitkeep", "")]
    if not settings_in(str(folder)):
        said.append(_create(folder / "precheck.toml", _SETTINGS))
    repository = next((up for up in (folder, *folder.parents) if (up / ".git").exists()), None)
    said += _add_hook((repository or folder) / ".pre-commit-config.yaml")
    steps = [] if folder == Path.cwd() else [f"cd {os.path.relpath(folder)}"]
    steps += [] if repository else ["git init"]
    steps += ["pre-commit install", "precheck new lem-my-first-result"]
    said = said or ["The library is set up already."]
    write([[line] for line in (*said, "", "Next:", *(f"  {step}" for step in steps))], sys.stdout)
    return 0


def _create(path: Path, text: str) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(text.encode())
    return f"created {os.path.relpath(path.parent if path.name == '.gitkeep' else path)}"


def _add_hook(path: Path) -> list[str]:
    if not path.exists():
        return [_create(path, "repos:\n" + textwrap.indent(_HOOK, "  "))]
    data = path.read_bytes()
    if re.search(rb"""^[^#\n]*\bid: *["']?precheck["']?\s*(?:$|[,}#])""", data, re.MULTILINE):
        return []
    if text := _with_hook(data):
        save([change(str(path), data, text)])
        return [f"added the hook to {os.path.relpath(path)}"]
    return [f"Add this under `repos` in {os.path.relpath(path)}:", *_HOOK.splitlines()]


def _with_hook(data: bytes) -> str | None:
    """The configuration with the hook first in its list, if it then reads as it should."""
    try:
        text = data.decode("utf-8-sig")
        start = re.search(r"^repos:.*?(\r?\n)(?=(?:[ \r]*(?:#.*)?\n)*( *)-)", text, re.MULTILINE)
        if not start:
            return None
        hook = textwrap.indent(_HOOK, start[2]).replace("\n", start[1])
        before, after = yaml.safe_load(text), text[: start.end()] + hook + text[start.end() :]
        expected = before | {"repos": yaml.safe_load(_HOOK) + before["repos"]}
        return after if yaml.safe_load(after) == expected else None
    except (UnicodeDecodeError, yaml.YAMLError, TypeError):
        return None
