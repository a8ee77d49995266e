"""A store of bytes by content key, in SQLite. It may forget; it never changes an answer.

Every row carries a checksum, so damage reads as a miss. Any failure to read or write is a miss
too: a locked, full or read-only cache costs time alone.
"""

import os
import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from checker.engine.fingerprint import fingerprint

MAX_BYTES = 2**30  # A larger cache is begun again.
KEPT_VERSIONS = 4  # Each version of the tool has a file of its own.
LOCK_SECONDS = 2  # How long another run is waited for.
_KEYS_A_QUERY = 900
_SECONDS_BETWEEN_SAVES = 3


def digest(*parts: bytes) -> bytes:
    """A key for the parts together. Only the last may be of any length and content."""
    return sha256(b"\0".join(parts)).digest()[:20]


def cache_file() -> Path:
    if not (folder := os.environ.get("PRECHECK_CACHE_DIR")):
        from platformdirs import user_cache_dir

        folder = user_cache_dir("precheck", appauthor=False)
    return Path(folder).absolute() / f"precheck-{fingerprint()}.sqlite"


class Cache:
    """With no path it keeps nothing."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._database: sqlite3.Connection | None = None
        self._unsaved: dict[bytes, bytes] = {}
        self._saved_at = time.monotonic()

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        if self.path is None:
            return found
        try:
            for start in range(0, len(keys), _KEYS_A_QUERY):
                some = keys[start : start + _KEYS_A_QUERY]
                query = f"SELECT key, value, crc FROM rows WHERE key IN ({'?,' * len(some)} NULL)"
                rows = self._open(self.path).execute(query, some)
                found |= {key: value for key, value, crc in rows if crc32(value, crc32(key)) == crc}
        except (sqlite3.Error, TypeError, UnicodeError):
            self._disconnect()
        return found

    def put(self, rows: Mapping[bytes, bytes]) -> None:
        if self.path is not None:
            self._unsaved |= rows
            if time.monotonic() > self._saved_at + _SECONDS_BETWEEN_SAVES:
                self.save()

    def save(self) -> None:
        rows = [(key, value, crc32(value, crc32(key))) for key, value in self._unsaved.items()]
        self._unsaved = {}
        if rows and self.path is not None:
            with suppress(sqlite3.Error, OSError, UnicodeError):
                self._write(self.path, rows)
        self._saved_at = time.monotonic()

    def close(self) -> None:
        self.save()
        self._disconnect()

    def _write(self, path: Path, rows: list[tuple[bytes, bytes, int]]) -> None:
        if not path.exists() or path.stat().st_size > MAX_BYTES:
            self._begin_again(path)
        try:
            self._insert(path, rows)
        except (sqlite3.DatabaseError, UnicodeError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_FULL")):
                raise
            self._begin_again(path)
            self._insert(path, rows)

    def _insert(self, path: Path, rows: list[tuple[bytes, bytes, int]]) -> None:
        with self._open(path) as database:
            database.execute("CREATE TABLE IF NOT EXISTS rows (key BLOB PRIMARY KEY, value, crc)")
            database.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?, ?)", rows)

    def _begin_again(self, path: Path) -> None:
        self._disconnect()
        path.parent.mkdir(parents=True, exist_ok=True)
        others = sorted(path.parent.glob("precheck-*.sqlite"), key=os.path.getmtime, reverse=True)
        for old in (path, *others[KEPT_VERSIONS - 1 :]):
            old.unlink(missing_ok=True)
        path.touch()

    def _open(self, path: Path) -> sqlite3.Connection:
        if self._database is None:
            address = f"{path.as_uri()}?mode=rw"  # A reader creates nothing.
            self._database = sqlite3.connect(
                address, LOCK_SECONDS, uri=True, check_same_thread=False
            )
            # The checksums make waiting for the disk needless.
            self._database.executescript(
                "PRAGMA trusted_schema = OFF; PRAGMA synchronous = OFF; PRAGMA page_size = 16384"
            )
        return self._database

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None
