"""What the engine asks a worker about one file, and the rows of plain data that come back."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from checker.engine.sources import Source
from checker.model.claim import Conventions
from checker.model.finding import Finding
from checker.model.problem import Problem
from checker.model.report import Tally
from checker.model.sketch import Sketch
from checker.model.span import Place

WHOLE_FILE = Place(1, 1, 1, 1)
_BROKEN = "precheck's installation is broken:"

# "page-text" is a .txt file met in a folder, which counts only if it holds a result.
Role = Literal["item", "page", "page-text", "alone"]
Part = Literal["outline", "reading", "verdicts", "claims", "quotations", "sketch"]
Stage = str | bytes  # A pass, or the key of a problem.
Progress = Callable[[int, int], None]  # Is told the number of files done, and their total.


class Ignore(NamedTuple):
    """One rule, silenced by a comment."""

    rule: str
    place: Place  # Of the comment.
    first_line: int
    last_line: int

    def covers(self, finding: Finding) -> bool:
        return finding.rule == self.rule and self.first_line <= finding.place.line <= self.last_line


class Reading(NamedTuple):
    """What can be said of a file's structure without its library."""

    form: str  # Empty for a .txt file that holds no result.
    results: int = 0
    references: int = 0  # Of a LaTeX file.
    findings: tuple[Finding, ...] = ()
    ignores: tuple[Ignore, ...] = ()


class Sketched(NamedTuple):
    sketch: Sketch | None  # None if the file cannot be read.
    failures: tuple[Finding, ...]


class Verdicts(NamedTuple):
    tally: Tally = Tally()
    findings: tuple[Finding, ...] = ()


class Job(NamedTuple):
    source: Source
    role: Role
    keys: Mapping[Part, bytes]  # The rows wanted.
    conventions: Conventions
    cache: Path | None
    quoted: tuple[tuple[str, Source], ...] = ()  # The results that its facts link, by name.
    share: bool = False  # Hand new problems back rather than decide them.
    failures: Mapping[Stage, str] = {}  # Stages that killed a worker, and how; not tried again.
    decisions: Mapping[bytes, bytes] = {}  # Made already, and perhaps not in the cache.


class Rows(NamedTuple):
    final: dict[bytes, bytes]
    passing: dict[bytes, bytes]  # Marked by a crash or a kill, so never cached.
    problems: Mapping[bytes, Problem] = {}  # To be shared; the verdicts wait for them.


def crash(error: Exception) -> str:
    """An exception as a cause to report."""
    if os.environ.get("PRECHECK_TRACEBACK"):
        import traceback

        traceback.print_exception(error)
    return f"{_BROKEN if isinstance(error, ImportError) else 'precheck failed with'} {error!r:.200}"


def failure(what: str, cause: str) -> Finding:
    hint = "the fault is in precheck, not in the file; PRECHECK_TRACEBACK=1 shows more"
    return Finding("check-failed", f"{what} could not be checked: {cause}", WHOLE_FILE, hint)


def abandonment(what: str, cause: str, place: Place = WHOLE_FILE) -> Finding:
    """Mathematics may be left open, but not because a solver is missing."""
    if cause.startswith(_BROKEN):
        return failure("its calculations", cause)
    return Finding(
        "claim-abandoned", f"{what} left open: {cause}", place, "the next run tries again"
    )
