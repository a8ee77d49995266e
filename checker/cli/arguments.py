"""The options that several commands share."""

import argparse
import re
from typing import Any

from checker.engine.options import Options
from checker.engine.settings import rule_names


def add_running(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-cache", dest="cache", action="store_false", help="use no cache")
    parser.add_argument(
        "-j", "--jobs", metavar="N", type=positive, help="worker processes (default: one a core)"
    )


def add_grading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what is checked")
    add = group.add_argument
    add("--library", metavar="DIR", help="resolve the links of files that stand alone against DIR")
    add("--structure-only", action="store_true", help="check citations, but no calculation")
    add("--strict", action="store_true", help="fail on suspect claims, and on open algebra")
    for name, read, says in (
        ("--select", _rules, "these rules alone; ALL is every rule"),
        ("--extend-select", _rules, "these rules as well"),
        ("--ignore", _rules_to_ignore, "not these rules"),
    ):
        add(name, metavar="RULES", type=read, action="extend", help=says)
    add("--baseline", metavar="FILE", help="findings on record (default: precheck-baseline.json)")
    add("--no-baseline", dest="baseline", action="store_const", const=False, help="show those too")


def options(arguments: argparse.Namespace, **fixed: Any) -> Options:
    """The `Options` whose fields the arguments name."""
    given = {name: value for name, value in vars(arguments).items() if name in Options._fields}
    given = {name: tuple(v) if isinstance(v, list) else v for name, v in given.items()} | fixed
    return Options(**{name: value for name, value in given.items() if value is not None})


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"`{text}` is not a whole number above 0")
    return int(text)


def shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)/(\d+)", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise argparse.ArgumentTypeError(f"`{text}` is not K/N with K from 1 to N, such as 2/4")
    return int(found[1]), int(found[2])


def _rules(text: str, may_weaken: bool = False) -> tuple[str, ...]:
    try:
        return rule_names(text.replace(",", " ").split(), may_weaken)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _rules_to_ignore(text: str) -> tuple[str, ...]:
    return _rules(text, may_weaken=True)
