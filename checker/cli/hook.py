"""Check a commit: the files that pre-commit passes, and every result that the commit affects.

Deleting or renaming a cited result is refused, though pre-commit passes no file for it.
"""

import argparse
import os
import sys

from checker.cli import arguments as shared
from checker.engine.changes import check_commit
from checker.engine.session import Session
from checker.report.formats import FOR_PEOPLE, write_report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="FILE", nargs="*")
    parser.add_argument("--format", choices=FOR_PEOPLE, default="full")
    shared.add_running(parser)
    shared.add_grading(parser)


def run(arguments: argparse.Namespace) -> int:
    revision = os.environ.get("PRE_COMMIT_FROM_REF", "HEAD")
    with Session(shared.options(arguments, list_claims=False)) as session:
        report = check_commit(session, arguments.paths, revision)
    write_report(report, arguments.format, sys.stdout)
    return report.status
