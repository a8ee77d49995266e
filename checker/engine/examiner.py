"""Gets the rows that a run needs: from the cache, or else from the workers."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from checker.engine import records
from checker.engine.cache import Cache, digest
from checker.engine.jobs import Job, Part, Progress, Role
from checker.engine.sources import Source, relations_key
from checker.model.claim import Conventions

if TYPE_CHECKING:
    from checker.engine.dispatch import Dispatch


class Subject(NamedTuple):
    """A file, with all that its rows depend on."""

    source: Source
    role: Role
    conventions: Conventions = Conventions()
    quoted: tuple[tuple[str, Source], ...] = ()
    openings: bytes = b""  # Covers what is compared of it and of those that it quotes.

    def key(self, part: Part) -> bytes:
        content = self.openings if part == "quotations" else self.source.key
        return content + _circumstances(part, self.role, self.conventions)


@cache
def _circumstances(part: Part, role: Role, conventions: Conventions) -> bytes:
    plain = part in ("outline", "reading", "sketch")
    return f"{part[0]}{role}".encode() + (b"" if plain else digest(records.dump(conventions)))


class Examiner:
    def __init__(self, store: Cache, jobs: int | None, progress: Progress | None) -> None:
        self.cache, self._jobs, self._progress = store, jobs, progress
        self._dispatch: Dispatch | None = None
        self._rows: dict[bytes, bytes] = {}
        self._ordered: set[bytes] = set()
        self.passing: set[bytes] = set()  # Keys of rows marked by a crash or a kill.

    def request(self, subjects: Sequence[Subject], parts: Sequence[Part]) -> None:
        """Set the workers to whatever the cache lacks, and return, so that other work overlaps."""
        wanted = [subject.key(part) for subject in subjects for part in parts]
        unknown = [key for key in wanted if key not in self._rows and key not in self._ordered]
        self._rows |= self.cache.get(unknown)
        if missing := {key for key in unknown if key not in self._rows}:
            jobs = [
                Job(each.source, each.role, keys, each.conventions, self.cache.path, each.quoted)
                for each in subjects
                if (keys := self._order(each, parts, missing))
            ]
            self._workers().start(jobs, self._has_new_relations)

    def row(self, subject: Subject, part: Part) -> bytes:
        """A row that was requested; waits for it."""
        key = subject.key(part)
        while key not in self._rows:
            final, passing, _ = self._workers().next_rows()
            self.cache.put(final)
            self.passing.update(passing)
            self._rows |= {k: row for k, row in (final | passing).items() if k in self._ordered}
        return self._rows[key]

    def settle(self) -> None:
        """End a run: save its rows and let go of them."""
        self.cache.save()
        if self._dispatch and self._dispatch.busy:
            self._dispatch.close()
            self._dispatch = None
        self._rows, self._ordered, self.passing = {}, set(), set()

    def close(self) -> None:
        if self._dispatch:
            self._dispatch.close()
        self.cache.close()

    def _order(
        self, subject: Subject, parts: Iterable[Part], missing: set[bytes]
    ) -> dict[Part, bytes]:
        lacking: set[Part] = {part for part in parts if subject.key(part) in missing}
        if "claims" in lacking or ("verdicts" in lacking and self.cache.path):
            lacking |= {"verdicts", "claims"}
        if "reading" in lacking:
            lacking.add("outline")  # It will be needed, and the file is being read anyway.
        keys = {part: subject.key(part) for part in lacking}
        self._ordered.update(keys.values())
        return keys

    def _has_new_relations(self, job: Job) -> bool:
        return not self.cache.get([relations_key(job.source)])

    def _workers(self) -> "Dispatch":
        if self._dispatch is None:
            from checker.engine.dispatch import Dispatch

            self._dispatch = Dispatch(self._jobs, self._progress)
        return self._dispatch
