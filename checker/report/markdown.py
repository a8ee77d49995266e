"""The `markdown` format: a summary for a CI job's page."""

import re
from collections.abc import Iterator

from checker.model.report import Report
from checker.report.machines import repository_path
from checker.report.summary import caveats, last_line
from checker.report.text import plain, printable

# GitHub shows no summary that is over 1 MiB.
MAX_ROWS = 200
MAX_CELL = 500


def render(report: Report) -> Iterator[str]:
    verdict, _, figures = plain(last_line(report)).partition(" · ")
    yield f"## {verdict}\n\n"
    yield from (f"{said}\n\n" for said in (figures, *caveats(report)) if said)
    findings = sorted(report.findings(), key=lambda pair: pair[1].severity != "error")
    if findings:
        yield "| Severity | Place | Rule | Message |\n|---|---|---|---|\n"
    for file, finding in findings[:MAX_ROWS]:
        place = _literal(f"{repository_path(file.path)}:{finding.place.line}")
        yield f"| {finding.severity} | {place} | {finding.rule} | {_literal(finding.message)} |\n"
    if findings[MAX_ROWS:]:
        yield f"\nAnd {len(findings) - MAX_ROWS:,} more.\n"


def _literal(text: str) -> str:
    r"""A code span: the one place where GitHub makes no links, mentions, emoji or mathematics.

    >>> print(_literal("|x| `a` <b>"))
    `` \|x\| `a` <b> ``
    """
    text = printable(text[:MAX_CELL] + "…" * (len(text) > MAX_CELL))
    fence = "`" + max(re.findall("`+", text), key=len, default="")
    return f"{fence} {text} {fence}".replace("|", r"\|")
