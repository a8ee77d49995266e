"""Try one formula, as a step of a proof would have it.

Example: precheck claim '(1+1)/(4c^2) = 1/(2c^2)' --given 'c > 0'
"""

import argparse
import re
import sys

from checker.cli import arguments as shared
from checker.engine.session import Session
from checker.model.report import CannotCheckError, Claims, FileReport, Report, Tally
from checker.model.span import Place
from checker.report.formats import columns, write_report
from checker.report.terminal import verdicts
from checker.report.text import write

_RESULT = """---
id: ex-claim
kind: example
title: One claim
deps: []
---
## Example

A calculation.

## Facts & Assumptions

**Given:** {given}.

## Verification

1.1 We have ${formula}$. [given, algebra] ∎
"""
_OPENING = len("1.1 We have $")
_RULES = ("false-claim", "suspect-claim", "undefined-term", "claim-abandoned")
_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{4,}|\b(?:is|an?|and|odd|for|all|in|let) ")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("formula", metavar="LATEX", help="a relation or a chain; put -- before a leading minus")
    add(
        "--given",
        metavar="TEXT",
        action="append",
        default=[],
        help="a hypothesis: a formula, or words with formulas between dollars; may be repeated",
    )
    add("--format", choices=("full", "json"), default="full")
    add("--strict", action="store_true", help="exit with 1 unless all of it is proved")
    shared.add_running(parser)


def run(arguments: argparse.Namespace) -> int:
    formula = " ".join(arguments.formula.split()).strip("$ ")
    if "$" in formula:
        raise CannotCheckError("give one formula, and put its hypotheses after --given")
    given = " and ".join(map(_hypothesis, arguments.given)) or "Nothing"
    if given.count("$") % 2:
        raise CannotCheckError("a dollar in --given has no partner; put the text in single quotes")
    options = shared.options(arguments, select=_RULES, baseline=False)
    with Session(options) as session:
        report = session.check_text("ex-claim.md", _RESULT.format(given=given, formula=formula))
    report = _formula_alone(report, formula)
    if not any(report.tally) and not report.count("error"):
        raise CannotCheckError(f"no relation, such as = or \\le, in `{formula}`")
    if arguments.format == "json":
        write_report(report, "json", sys.stdout)
    else:
        write(verdicts(report.files[0], columns(sys.stdout)), sys.stdout)
        if report.tally.open and not arguments.given:
            write(
                [[("help: ", "cyan"), "say what the letters are, as in --given 'real x'"]],
                sys.stdout,
            )
    return report.status or int(arguments.strict and report.tally.proved < sum(report.tally))


def _hypothesis(text: str) -> str:
    r"""
    >>> _hypothesis(r"c \ge 0"), _hypothesis("a real $x$."), _hypothesis("n is odd")
    ('$c \\ge 0$', 'a real $x$', '$n$ is odd')
    """
    text = " ".join(text.split()).rstrip(".")
    if "$" in text:
        return text
    if not _WORD.search(re.sub(r"\{[^{}]*\}", "", text)):
        return f"${text}$"
    words = text.split(" ")
    prose = [bool(re.fullmatch(r"[A-Za-z-]{2,},?", word)) for word in words]
    for at, word in enumerate(words[:-1]):
        prose[at] |= word in "aA" and prose[at + 1] and words[at + 1] not in ("is", "and")
    marked = (word if plain else f"${word}$" for word, plain in zip(words, prose, strict=True))
    return " ".join(marked).replace("$ $", " ")


def _formula_alone(report: Report, formula: str) -> Report:
    """The report as if the formula were a file of one line."""
    file = report.files[0]

    def moved(place: Place) -> Place:
        columns = (max(1, column - _OPENING) for column in (place.column, place.end_column))
        return Place(1, next(columns), 1, next(columns))

    claims = [c._replace(place=moved(c.place), step=None, sign=None) for c in file.claims if c.step]
    findings = tuple(f._replace(place=moved(f.place)) for f in file.findings)
    alone = FileReport("claim", formula.encode(), findings, Claims.of(claims), Tally.of(claims))
    return Report((alone,))
