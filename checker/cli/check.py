"""Check that citations resolve and that calculations hold.

Exits with 0 when there is no error, 1 when there is one, and 2 when the check could not be made.
"""

import argparse
import os
import sys
from pathlib import Path

from checker.cli import arguments as shared
from checker.engine.session import Session
from checker.engine.sources import MAX_FILE_BYTES
from checker.model.report import CannotCheckError, Report
from checker.report.formats import FORMATS, needs_claims, write_report
from checker.report.progress import progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [PATH ...] [OPTION ...]"
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", help="a file, a folder (default .) or - for stdin")
    add(
        "--since", metavar="REV", help="only what changed since a git revision, and what it affects"
    )
    add("--shard", metavar="K/N", type=shared.shard, help="only the Kth of N shares of the files")
    add("--force-exclude", action="store_true", help="apply `exclude` to named files too")
    add("--stdin-filename", metavar="PATH", default="stdin.md", help="check stdin as this file")
    shared.add_running(parser)
    shared.add_grading(parser)
    add = parser.add_argument_group("output").add_argument
    add(
        "--format",
        "--output-format",
        choices=FORMATS,
        default="full",
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)} (default: full)",
    )
    add("-v", "--verbose", action="store_true", help="show every claim, its verdict and grounds")
    add("-o", "--output-file", metavar="FILE", help="write the report there")
    add("--summary", metavar="FILE", help="also append a Markdown summary to FILE")
    add = parser.add_argument_group("changes to files").add_mutually_exclusive_group().add_argument
    add("--fix", action="store_true", help="make the safe repairs, then check")
    add("--diff", action="store_true", help="show those repairs and do nothing else")
    add("--write-baseline", action="store_true", help="put the present findings on record")


def run(arguments: argparse.Namespace) -> int:
    paths = arguments.paths or ["."]
    if paths[0].isalpha() and not Path(paths[0]).exists():
        raise CannotCheckError(
            f"{paths[0]}: no such file, folder or command; see `precheck --help`"
        )
    changes_files = arguments.fix or arguments.diff or arguments.write_baseline
    if "-" in paths and (paths[1:] or arguments.since or changes_files):
        raise CannotCheckError("- stands alone: no other path, --since, --fix, --diff or baseline")
    options = shared.options(
        arguments,
        list_claims=needs_claims(arguments.format, arguments.verbose),
        baseline=False if arguments.write_baseline else arguments.baseline,
    )
    with progress_bar() as progress, Session(options, progress) as session:
        if arguments.fix or arguments.diff:
            from checker.cli.renumber import repair

            files = [Path(target.shown) for target in session.layout.targets(paths, options)]
            changed = repair(files, arguments.diff, options)
            if arguments.diff:
                return int(changed > 0)
        report = _check(session, paths, arguments)
    if not report.files and not report.partial:
        raise CannotCheckError(f"nothing to check in {', '.join(paths)}: no .md or .tex file")
    if arguments.write_baseline and report.status != 2:
        return _write_baseline(session, report, arguments.baseline)
    _write(report, arguments)
    if report.status == 2 and not report.count("error"):
        raise CannotCheckError("nothing to check: no result, citation or claim in any file")
    return report.status


def _check(session: Session, paths: list[str], arguments: argparse.Namespace) -> Report:
    if paths == ["-"]:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        return session.check_text(arguments.stdin_filename, data)
    if arguments.since is not None:
        from checker.engine.changes import check_since

        return check_since(session, paths, arguments.since)
    return session.check(paths)


def _write(report: Report, arguments: argparse.Namespace) -> None:
    outputs = [(arguments.output_file, "w", arguments.format), (arguments.summary, "a", "markdown")]
    if not arguments.output_file:
        write_report(report, arguments.format, sys.stdout, arguments.verbose)
    for path, mode, name in outputs:
        if path:
            with Path(path).open(mode, encoding="utf-8", errors="backslashreplace") as file:
                write_report(report, name, file, arguments.verbose)


def _write_baseline(session: Session, report: Report, named: str | None) -> int:
    from checker.engine.baseline import record
    from checker.report.text import counted

    path, count = record(report, named or None, session.layout)
    print(f"{counted(count, 'finding')} on record in {os.path.relpath(path)}")
    return 0
