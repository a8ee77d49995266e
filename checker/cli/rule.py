"""Explain a rule, with a failing and a passing example. With no name, list the rules."""

import argparse
import sys
import textwrap
from collections.abc import Iterator

from checker.engine.settings import unknown
from checker.model.report import CannotCheckError
from checker.report.formats import columns
from checker.report.summary import SEVERITY_STYLES
from checker.report.text import Line, Piece, write
from checker.rules.catalog import RULES, SUBJECTS
from checker.rules.rule import Rule


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?")


def run(arguments: argparse.Namespace) -> int:
    if arguments.name and arguments.name not in RULES:
        raise CannotCheckError(unknown("rule", arguments.name, RULES))
    write(_explained(RULES[arguments.name]) if arguments.name else _listed(), sys.stdout)
    return 0


def _listed() -> Iterator[Line]:
    for subject, rules in SUBJECTS.items():
        yield [(subject, "bold")]
        yield from ([f"  {rule.name:<30}", _weight(rule)] for rule in rules)
        yield []
    yield ["`precheck rule NAME` explains one."]


def _explained(rule: Rule) -> Iterator[Line]:
    yield [(rule.name, "bold"), "  ", _weight(rule)]
    yield []
    room = min(columns(sys.stdout), 100)
    yield from ([row] for row in textwrap.wrap(rule.explanation, room, break_on_hyphens=False))
    for title, example in ((("Fails:", "red"), rule.failing), (("Passes:", "green"), rule.passing)):
        yield from ([], [title])
        yield from (["    ", row] for row in example.split("\n"))


def _weight(rule: Rule) -> Piece:
    return rule.severity + ", off unless selected" * rule.opt_in, SEVERITY_STYLES[rule.severity]
