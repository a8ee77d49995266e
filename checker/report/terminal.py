"""The formats for people: `full`, as a compiler reports, and `concise`, a line a finding."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from checker.model.claim import Claim
from checker.model.report import FileReport, Graded, Report
from checker.report.excerpt import excerpt
from checker.report.summary import SEVERITY_STYLES, VERDICT_STYLES, closing
from checker.report.text import Line


def concise(report: Report, verbose: bool) -> Iterator[Line]:
    for file in report.files:
        for claim in file.claims if verbose else ():
            verdict = (claim.verdict, VERDICT_STYLES[claim.verdict])
            where = f"{file.path}:{claim.place.line}:{claim.place.column}: "
            yield [where, verdict, f": {_squeezed(claim.text)}", (_grounds(claim), "dim")]
        for finding in file.findings:
            where = f"{file.path}:{finding.place.line}:{finding.place.column}"
            yield [(where, "bold"), ": ", _heading(finding), f": {finding.message}"]
    yield from closing(report)


def full(report: Report, verbose: bool, columns: int) -> Iterator[Line]:
    for file in report.files:
        if verbose and any(file.tally):
            yield from _claims(file, columns)
        lines = file.text.split("\n") if file.findings else []
        for finding in file.findings:
            yield from _finding(file.path, lines, finding, columns)
    yield from closing(report)


def verdicts(file: FileReport, columns: int) -> Iterator[Line]:
    """The claims of one formula, which need no place."""
    for claim in file.claims:
        yield [(f"{claim.verdict:<8}", VERDICT_STYLES[claim.verdict]), (claim.text, "bold")]
        yield from _evidence(claim, 8, columns)
    reasons = {claim.reason for claim in file.claims}
    for finding in file.findings:
        if finding.message not in reasons:
            yield [_heading(finding), f": {finding.message}"]


def _evidence(claim: Claim, indent: int, columns: int) -> Iterator[Line]:
    """How a claim was read, and what its verdict rests on."""
    witness = ", ".join(f"{name} = {value}" for name, value in claim.witness)
    witness = "" if witness in (claim.reason or "") else witness
    read_as = claim.read_as if claim.verdict != "assumed" else None
    details = [("read as", read_as), ("by", claim.method), *(("using", use) for use in claim.uses)]
    for label, text in [*details, ("at", witness), ("because", claim.reason)]:
        if text:
            yield from _wrapped((f"{' ' * indent}{label:<8}", "dim"), text, columns)


def _claims(file: FileReport, columns: int) -> Iterator[Line]:
    yield [(file.path, "bold underline")]
    for step, claims in groupby(file.claims, lambda claim: claim.step):
        if step:
            yield [(f" step {step}", "bold")]
        for claim in claims:
            where = f"{claim.place.line}:{claim.place.column}"
            verdict = (f"{claim.verdict:<8}", VERDICT_STYLES[claim.verdict])
            yield [(f"{where:>9} ", "blue"), verdict, _squeezed(claim.text)]
            yield from _evidence(claim, 18, columns)
    yield []


def _finding(path: str, lines: list[str], finding: Graded, columns: int) -> Iterator[Line]:
    place, margin = finding.place, " " * len(str(finding.place.end_line))
    yield [_heading(finding), (f": {finding.message}", "bold")]
    yield [(f"{margin}--> ", "blue"), f"{path}:{place.line}:{place.column}"]
    if place != (1, 1, 1, 1):  # Which stands for the file as a whole.
        yield [(f"{margin} |", "blue")]
        yield from excerpt(lines, place, SEVERITY_STYLES[finding.severity], columns)
    for note in finding.notes:
        yield from _wrapped((f"{margin} = note: ", "blue"), note, columns)
    if finding.hint:
        yield from _wrapped((f"{margin} = help: ", "cyan"), finding.hint, columns)
    yield []


def _heading(finding: Graded) -> tuple[str, str]:
    return f"{finding.severity}[{finding.rule}]", SEVERITY_STYLES[finding.severity]


def _wrapped(label: tuple[str, str], text: str, columns: int) -> Iterator[Line]:
    room, text = max(20, columns - len(label[0])), _squeezed(text)
    rows = [text] if len(text) <= room else textwrap.wrap(text, room, break_on_hyphens=False)
    for number, row in enumerate(rows):
        yield [" " * len(label[0]) if number else label, row]


def _grounds(claim: Claim) -> str:
    grounds = "; ".join(filter(None, [claim.method, *claim.uses, claim.reason]))
    return f" ({grounds})" if grounds else ""


def _squeezed(text: str) -> str:
    return " ".join(text.split())
