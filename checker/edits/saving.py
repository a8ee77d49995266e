"""Writes edited files so that a failure or an interruption loses nothing."""

import codecs
import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from checker.model.report import CannotCheckError


class Change(NamedTuple):
    path: str
    before: bytes  # As it was read.
    after: bytes


def change(path: str, before: bytes, text: str) -> Change:
    """The file with a new text, and with its byte-order mark if it had one."""
    return Change(
        path, before, text.encode("utf-8-sig" if before[:3] == codecs.BOM_UTF8 else "utf-8")
    )


def save(changes: Iterable[Change]) -> None:
    """Files refer to each other, so all are written aside before any is put in place."""
    staged: dict[Path, Path] = {}
    try:
        for path, before, after in changes:
            file = Path(path).resolve()  # A link stays a link.
            if not os.access(file, os.W_OK):
                raise CannotCheckError(f"{path} is read-only; no file was changed")
            if file.read_bytes() != before:
                raise CannotCheckError(f"{path} has just been edited; no file was changed")
            with tempfile.NamedTemporaryFile(dir=file.parent, prefix=".", delete=False) as aside:
                staged[Path(aside.name)] = file
                aside.write(after)
                aside.flush()
                os.fsync(aside.fileno())
            shutil.copymode(file, aside.name)
        for written, file in staged.items():
            written.replace(file)
    finally:
        for written in staged:
            written.unlink(missing_ok=True)
