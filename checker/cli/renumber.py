"""Put steps in the order of the phase rule, and rewrite every reference to them.

Exits with 1 if a proof had to be left alone or, with --diff, if a file would change.
"""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Sequence
from difflib import unified_diff
from pathlib import Path

from checker.edits.repairs import together
from checker.edits.saving import Change, change, save
from checker.edits.text import Refusal, applied
from checker.engine.documents import text_of
from checker.engine.editing import renumbered, repairable, wanted_repairs
from checker.engine.options import Options
from checker.engine.session import Session
from checker.model.report import CannotCheckError
from checker.report.text import counted, write

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_DEFAULTS = Options()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a file or folder (default .)")
    parser.add_argument("--diff", action="store_true", help="show the changes; write nothing")


def run(arguments: argparse.Namespace) -> int:
    with Session() as session:
        targets = session.layout.targets(arguments.paths or ["."], session.options)
        paths = [target.path for target in targets if target.path.lower().endswith(".md")]
        if not paths:
            raise CannotCheckError("nothing to renumber: no .md file")
        edits, labels, refusals = renumbered(session, paths)
        sources = [session.source(path) for path in sorted(edits)]
    changes = [change(s.path, s.data, applied(text_of(s), edits[s.path])) for s in sources]
    _carry_out(changes, arguments.diff)
    for path, moves in () if arguments.diff else labels.items():
        moved = ", ".join(f"{old} → {new}" for old, new in moves.items() if old != new)
        _say(f"{_shown(path)}: {moved or 'steps put in order'}")
    for path, refusal in refusals.items():
        _explain([refusal], f"{_shown(path)} was left alone: ")
    others = len(edits.keys() - labels.keys())
    would = "would be " * arguments.diff
    summary = [f"{counted(len(labels), 'proof')} {would}renumbered"]
    summary += [f"references {would}rewritten in {counted(others, 'other file')}"] * bool(others)
    summary += [f"{len(refusals):,} left alone"] * bool(refusals)
    _say(" · ".join(summary) if labels or refusals else "nothing to renumber")
    return int(bool(refusals or (arguments.diff and changes)))


def repair(paths: Sequence[Path], diff: bool, options: Options = _DEFAULTS) -> int:
    """`check --fix` and `check --diff`. Gives the number of files that change."""
    changes, count = [], 0
    with Session(options) as session:
        markdown = [str(path.absolute()) for path in paths if path.suffix.lower() == ".md"]
        for document in repairable(session, map(os.path.normpath, markdown)):
            made, refused = wanted_repairs(session, document)
            _explain(refused)
            if made:
                text = applied(document.text, together(document, made))
                changes.append(change(document.path, session.source(document.path).data, text))
                count += len(made)
    _carry_out(changes, diff)
    if changes:
        done = "would be made" if diff else "made"
        _say(f"{counted(count, 'repair')} {done} in {counted(len(changes), 'file')}")
    return len(changes)


def _carry_out(changes: list[Change], diff: bool) -> None:
    if not diff:
        return save(changes)
    lines = [line for each in changes for line in _diff(each)]
    if sys.stdout.isatty():
        return write(
            ([(line.rstrip("\r\n"), _COLOURS.get(line[0], ""))] for line in lines), sys.stdout
        )
    sys.stdout.flush()
    sys.stdout.buffer.write(os.fsencode("".join(lines)))  # Exact, so that `patch -p0` takes it.
    return None


def _diff(each: Change) -> Iterable[str]:
    before, after = (re.findall(r"[^\n]*\n|[^\n]+", data.decode()) for data in each[1:])
    name = _shown(each.path)
    name += "\t" * (" " in name)
    for line in unified_diff(before, after, name, name):
        yield from (
            [line] if line.endswith("\n") else [f"{line}\n", "\\ No newline at end of file\n"]
        )


def _explain(refusals: Iterable[Refusal], lead: str = "") -> None:
    for path, place, reason in refusals:
        _say(f"{_shown(path)}:{place.line}:{place.column}: {lead}{reason}")


def _say(message: str) -> None:
    write([[message]], sys.stderr)


def _shown(path: str) -> str:
    return os.path.relpath(path) if Path(path).is_relative_to(Path.cwd()) else path
