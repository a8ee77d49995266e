"""The table of output formats. Each is imported only when it is asked for."""

import os
from contextlib import suppress
from importlib import import_module
from typing import IO

from checker.model.report import Report

FOR_PEOPLE = ("full", "concise")
FORMATS = (*FOR_PEOPLE, "json", "github", "gitlab", "junit", "markdown", "sarif")


def needs_claims(name: str, verbose: bool) -> bool:
    return name == "json" or (verbose and name in FOR_PEOPLE)


def columns(stream: IO[str]) -> int:
    with suppress(KeyError, ValueError):
        return int(os.environ["COLUMNS"])
    with suppress(OSError):
        return os.get_terminal_size(stream.fileno()).columns or 100
    return 100


def write_report(report: Report, name: str, stream: IO[str], verbose: bool = False) -> None:
    if name not in FOR_PEOPLE:
        stream.writelines(import_module(f"checker.report.{name}").render(report))
        return
    from checker.report.terminal import concise, full
    from checker.report.text import write

    lines = full(report, verbose, columns(stream)) if name == "full" else concise(report, verbose)
    write(lines, stream)
