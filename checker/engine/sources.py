"""Lists folders and reads files' bytes.

Paths are plain strings: on a large library, pathlib and file objects would take longer than
reading the files.
"""

import os
import re
from typing import NamedTuple

from checker.engine.cache import digest

MAX_FILE_BYTES = 1_000_000
SUFFIXES = (".md", ".tex", ".txt")
PAGE_FOLDERS = ("pages", "library")
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)


class Source(NamedTuple):
    path: str  # Absolute.
    data: bytes
    key: bytes  # Covers the rest.
    fault: str = ""  # Why it could not be read.


def source_of(path: str, data: bytes, fault: str = "") -> Source:
    if len(data) > MAX_FILE_BYTES:
        data, fault = b"", f"the file is over the limit of {MAX_FILE_BYTES / 1e6:g} MB"
    return Source(path, data, digest(os.fsencode(path), fault.encode(), data), fault)


def load(path: str) -> Source:
    try:
        data, file = b"", os.open(path, _READING)
        try:
            while len(data) <= MAX_FILE_BYTES and (more := os.read(file, 2**16)):
                data += more
        finally:
            os.close(file)
        return source_of(path, data)
    except OSError as error:
        return source_of(path, b"", f"the file cannot be read: {error.strerror}")


def relations_key(source: Source) -> bytes:
    """Roughly names a file's relations. If they are new, the solvers will likely be needed."""
    pieces = re.split(rb"\$|\\[][()]", source.data)
    return digest(b"relations", *filter(re.compile(rb"[=<>]|\\[lgn]eq?\b").search, pieces))


def listing(folder: str) -> tuple[list[str], list[str]]:
    """The files that may hold mathematics, and the folders. Hidden ones are left out."""
    files, folders = [], []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if entry.name.lower().endswith(SUFFIXES) and entry.is_file():
                files.append(entry.path)
            elif entry.is_dir(follow_symlinks=False):
                folders.append(entry.path)
    return files, folders
