"""The outcome of a run, from which every output format is drawn."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Literal, NamedTuple

from checker.model.claim import Claim
from checker.model.span import Lines, Place, record

Severity = Literal["error", "warning"]
_PLACE, _REST = itemgetter(*Place._fields), itemgetter(*Claim._fields[1:])


class CannotCheckError(Exception):
    """The check could not be made at all. The message names the place and the cause."""


class Graded(NamedTuple):
    """A finding with the severity that its rule and the settings give it."""

    rule: str
    severity: Severity
    message: str
    place: Place
    hint: str = ""
    notes: tuple[str, ...] = ()


class Tally(NamedTuple):
    """How many claims have each verdict."""

    proved: int = 0
    refuted: int = 0
    suspect: int = 0
    assumed: int = 0
    open: int = 0

    @classmethod
    def of(cls, claims: Iterable[Claim]) -> "Tally":
        return cls(**Counter(str(claim.verdict) for claim in claims))


class Claims:
    """One file's claims, kept as the lines of JSON that are cached and printed.

    A large library has a hundred thousand claims, and most runs never look at one.

    >>> claim = Claim(Place(1, 2, 1, 7), None, "1 < 2", "1 < 2", "proved", uses=("given",))
    >>> list(Claims.of([claim])) == [claim]
    True
    """

    def __init__(self, lines: bytes = b"") -> None:
        self.lines = lines

    @classmethod
    def of(cls, claims: Iterable[Claim]) -> "Claims":
        rows = []
        for claim in claims:
            row = claim.place._asdict() | claim._asdict() | {"witness": dict(claim.witness) or None}
            del row["place"]
            row["sign"] = claim.sign and claim.sign._asdict()
            rows.append(json.dumps(row))
        return cls("\n".join(rows).encode())

    def __iter__(self) -> Iterator[Claim]:
        for row in json.loads(b"[%b]" % self.lines.replace(b"\n", b",")):
            place = record(Place, _PLACE(row))
            step, text, read_as, verdict, method, uses, witness, *rest, sign = _REST(row)
            head = place, step, text, read_as, verdict, method, tuple(uses)
            point = tuple(witness.items()) if witness else ()
            yield record(Claim, (*head, point, *rest, sign and record(Place, _PLACE(sign))))


class FileReport(NamedTuple):
    path: str  # As the user named it: absolute, or relative to the working directory.
    data: bytes  # What was checked, which may differ from what is now on disk.
    findings: tuple[Graded, ...] = ()  # In order of place.
    claims: Claims = Claims()  # Empty when the run was asked to leave them out.
    tally: Tally = Tally()
    form: str = ""  # As in `Document.form`.
    results: int = 0  # Of a library's kind; sections of notes do not count.
    unchecked_links: int = 0
    silenced: int = 0  # By a comment or the baseline.
    checked: bool = True  # False when it has no result, citation or claim.

    @property
    def text(self) -> str:
        """For showing a finding's place, even in a file that is not UTF-8."""
        return self.data.decode("utf-8-sig", "replace")

    def marks(self) -> list[tuple[str, str]]:
        """Each finding's rule and the text that it points at, by which it is known if it moves."""
        text = self.text if self.findings else ""
        starts, marks = Lines(text).starts, []
        for finding in self.findings:
            line, column, end_line, end_column = finding.place
            quoted = text[starts[line - 1] + column - 1 : starts[end_line - 1] + end_column - 1]
            marks.append((finding.rule, " ".join(quoted.split())[:200]))
        return marks


class Report(NamedTuple):
    files: tuple[FileReport, ...]
    structure_only: bool = False
    partial: bool = False  # A shard, or what a change touched: it may rightly be empty.

    def findings(self) -> Iterator[tuple[FileReport, Graded]]:
        return ((file, finding) for file in self.files for finding in file.findings)

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for _, finding in self.findings())

    @property
    def tally(self) -> Tally:
        return Tally(*map(sum, zip(*(file.tally for file in self.files), strict=True)))

    @property
    def status(self) -> int:
        """The exit status: 0 with no error, 1 with one, 2 when the check could not be made."""
        if any(finding.rule == "check-failed" for _, finding in self.findings()):
            return 2
        if self.count("error"):
            return 1
        return 0 if self.partial or any(file.checked for file in self.files) else 2
