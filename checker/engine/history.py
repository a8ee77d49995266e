"""The files as they were at a revision, beside the files as they are."""

import os
from contextlib import suppress
from functools import cache, cached_property

from checker.engine.discovery import BASELINE
from checker.engine.documents import UnreadableError, document_of
from checker.engine.examiner import Subject
from checker.engine.git import Repository
from checker.engine.linking import outlines_of
from checker.engine.session import Session
from checker.engine.sources import SUFFIXES, Source, source_of
from checker.model.document import Document
from checker.resolve.changes import StatementChange, statement_change

_SETTINGS = ("precheck.toml", "pyproject.toml", BASELINE)


class History:
    def __init__(self, now: Session) -> None:
        self.now = now
        self.old: dict[str, Source | None] = {}  # Of each file that changed; None if it is new.
        self.resettled: list[str] = []  # Folders whose settings changed.
        self.documents = cache(self._documents)

    def compare(self, repository: Repository, revision: str, untracked: bool = True) -> None:
        changes = repository.changes(repository.base(revision))
        if untracked:
            changes = dict.fromkeys(repository.files("--others", "--exclude-standard")) | changes
        paths = [p for p in changes if p.lower().endswith(SUFFIXES) or p.endswith(_SETTINGS)]
        blobs = {path: blob for path in paths if (blob := changes[path])}
        before = dict(zip(blobs, repository.contents(list(blobs.values())), strict=True))
        for path in paths:
            if not path.endswith(_SETTINGS):
                self.old[path] = source_of(path, before[path]) if path in before else None
            elif _ours(path, before.get(path, b"")) != _ours(path, self.now.source(path).data):
                self.resettled.append(os.path.join(os.path.dirname(path), ""))

    @cached_property
    def then(self) -> Session:
        return self.now.variant(self.old)

    def outlines_differ(self) -> bool:
        """Whether the change touched anything that the rules read of another file. Most do not."""
        layout, pairs = self.now.layout, []
        for path, old in self.old.items():
            if layout.root(path):
                if old is None or not (self.now.counts(path) and os.path.isfile(path)):
                    return True
                pairs += [Subject(each, layout.role(path)) for each in (old, self.now.source(path))]
        outlines = outlines_of(self.now.examiner, None, pairs)
        seen = [one._replace(detail=outlines[0].detail, fingerprint="") for one in outlines]
        return seen[::2] != seen[1::2]

    def statement_changes(self, root: str) -> dict[str, StatementChange]:
        """By id, for the results of one library."""
        layout = self.now.layout
        paths = (p for p in self.old if layout.root(p) == root and layout.role(p) == "item")
        pairs = map(self.documents, paths)
        changes = (statement_change(old, new) for old, new in pairs if old and new)
        return {change.id: change for change in changes if change}

    def _documents(self, path: str) -> tuple[Document | None, Document | None]:
        """A changed file then and now, where it is there and can be read."""

        def read(source: Source | None) -> Document | None:
            with suppress(UnreadableError):
                return source and document_of(source, self.now.layout.role(path))
            return None

        if path not in self.old:
            return None, None
        return read(self.old[path]), read(self.now.source(path))


def _ours(path: str, data: bytes) -> object:
    """What precheck reads of a file of settings."""
    if path.endswith("pyproject.toml"):
        import tomllib

        with suppress(ValueError, AttributeError):
            return tomllib.loads(data.decode("utf-8-sig")).get("tool", {}).get("precheck")
    return data
