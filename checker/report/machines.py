"""What the formats for CI services share."""

import os
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256

from checker.model.report import FileReport, Graded, Report
from checker.report.text import printable


def explained(finding: Graded) -> str:
    """The message with its evidence and hint, a line each."""
    hint = [f"help: {finding.hint}"] if finding.hint else []
    return "\n".join(map(printable, [finding.message, *finding.notes, *hint]))


def repository_path(path: str) -> str:
    """The path as a CI service knows it: from the root of its checkout, with forward slashes."""
    root = os.environ.get("GITHUB_WORKSPACE") or os.environ.get("CI_PROJECT_DIR") or "."
    try:
        relative = os.path.relpath(path, root)
    except ValueError:  # On another drive.
        relative = path
    return relative.replace(os.sep, "/")


def fingerprinted(report: Report) -> Iterator[tuple[str, Graded, str]]:
    """Each finding with its path and a name of its own that survives moved lines."""
    for file in report.files:
        path = repository_path(file.path) if file.findings else ""
        for finding, mark in zip(file.findings, _marks(file), strict=True):
            yield path, finding, sha256(ascii((path, mark)).encode()).hexdigest()[:32]


def _marks(file: FileReport) -> Iterator[tuple[str, str, int]]:
    seen: Counter[tuple[str, str]] = Counter()
    for mark in file.marks():
        seen[mark] += 1
        yield (*mark, seen[mark])
