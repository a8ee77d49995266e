"""Count claims by verdict, method and reason, with the commonest notation that was not read."""

import argparse
import json
import sys

from checker.cli import arguments as shared
from checker.engine.session import Session
from checker.model.report import CannotCheckError
from checker.report.coverage import coverage, tables
from checker.report.progress import progress_bar
from checker.report.text import write


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", help="a file or a folder (default .)")
    add("--format", choices=("full", "json"), default="full")
    add("--top", metavar="N", type=shared.positive, default=15, help="rows in a table (15)")
    add("--algebra", action="store_true", help="only the claims of steps tagged `algebra`")
    shared.add_running(parser)


def run(arguments: argparse.Namespace) -> int:
    with progress_bar() as progress, Session(shared.options(arguments), progress) as session:
        report = session.check(arguments.paths or ["."])
    for file, finding in report.findings():
        if finding.rule in ("check-failed", "unreadable-file"):
            raise CannotCheckError(f"{file.path}: {finding.message}")
    if not any(report.tally):
        raise CannotCheckError("no claim to count")
    counts = coverage(report, arguments.algebra)
    if arguments.format == "json":
        print(json.dumps({"version": 1, **counts._asdict()}, indent=1))
    else:
        write(tables(counts, arguments.top), sys.stdout)
    return 0
