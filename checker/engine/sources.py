"""Lists folders and reads files' bytes.

Paths are plain strings: on a large library, pathlib would take longer than reading the files.
"""

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from checker.engine.cache import digest

MAX_FILE_BYTES = 2_000_000
SUFFIXES = (".md", ".tex", ".txt")
PAGE_FOLDERS = ("pages", "library")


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
        with open(path, "rb") as file:
            # Asking for the limit outright would allocate it for every file.
            size = min(os.fstat(file.fileno()).st_size or MAX_FILE_BYTES, MAX_FILE_BYTES)
            return source_of(path, file.read(size + 1))
    except OSError as error:
        return source_of(path, b"", f"the file cannot be read: {error.strerror}")


def walk(folder: str, skip: Callable[[str], bool] = lambda _: False) -> Iterator[str]:
    """The files that may hold mathematics, in order, outside hidden and skipped folders."""
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            if not skip(entry.path):
                yield from walk(entry.path, skip)
        elif entry.name.lower().endswith(SUFFIXES) and entry.is_file():
            yield entry.path
