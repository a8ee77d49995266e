"""The Python interface, for pipelines that generate proofs. See docs/commands.md."""

import json
import os
from collections.abc import Iterable
from typing import Any, TypedDict, Unpack, cast

from checker.engine.options import Options
from checker.engine.session import Session
from checker.model.claim import Verdict
from checker.model.report import CannotCheckError, Report, Severity
from checker.report.json import render

__all__ = ["CannotCheckError", "Output", "check_paths", "check_text"]

StrPath = str | os.PathLike[str]


class Place(TypedDict):
    line: int
    column: int
    end_line: int
    end_column: int


class FindingRow(Place):
    path: str
    rule: str
    severity: Severity
    message: str
    hint: str | None
    notes: list[str]


class ClaimRow(Place):
    path: str
    step: str | None
    text: str
    read_as: str | None
    verdict: Verdict
    method: str | None
    uses: list[str]
    witness: dict[str, str] | None
    reason: str | None
    cause: str
    notation: str
    algebra: bool
    sign: Place | None


class Summary(TypedDict):
    files: int
    results: int
    errors: int
    warnings: int
    silenced: int
    unchecked_links: int
    unchecked_files: list[str]
    claims: dict[Verdict, int]


class Output(TypedDict):
    version: int
    summary: Summary
    findings: list[FindingRow]
    claims: list[ClaimRow]


class Choices(TypedDict, total=False):
    library: StrPath | None
    structure_only: bool
    strict: bool
    cache: bool
    jobs: int | None


def check_paths(paths: StrPath | Iterable[StrPath], **choices: Unpack[Choices]) -> Output:
    """Check files and folders. Raises `CannotCheckError` for a bad path or bad settings."""
    with _session(**choices) as session:
        return _output(session.check([paths] if isinstance(paths, str | os.PathLike) else paths))


def check_text(text: str, path: StrPath = "text.md", **choices: Unpack[Choices]) -> Output:
    """Check text as if it were saved at `path`, which decides its format, library and settings.

    >>> [claim["verdict"] for claim in check_text("So $2 + 2 = 5$.", cache=False)["claims"]]
    ['refuted']
    """
    with _session(**choices) as session:
        return _output(session.check_text(os.fspath(path), text))


def _session(library: StrPath | None = None, **choices: Any) -> Session:
    return Session(Options(None if library is None else os.fspath(library), **choices))


def _output(report: Report) -> Output:
    if not report.files:
        raise CannotCheckError("no file to check")
    return cast(Output, json.loads("".join(render(report))))
