"""One library's files as they stand, and the `Library` that resolves names among them."""

from collections.abc import Callable, Container, Iterable
from pathlib import Path

from checker.engine.cache import digest
from checker.engine.examiner import Examiner, Subject
from checker.engine.outlines import load_outline
from checker.model.outline import Outline
from checker.resolve.library import NAMESPACES, Library, collection_folder


class Shelf:
    """`shelf_at` gives the shelves of other collections, or None where there is no library."""

    def __init__(
        self,
        root: str,
        subjects: Iterable[Subject],
        examiner: Examiner,
        shelf_at: Callable[[str], "Shelf | None"],
    ) -> None:
        self.root, self._examiner, self._shelf_at = root, examiner, shelf_at
        self.subjects = {subject.source.path: subject for subject in subjects}
        self._outlines: dict[str, Outline] = {}
        self._library: tuple[bytes, Library] | None = None

    def replace(self, path: str, subject: Subject | None) -> None:
        """Put one file in, or take it out."""
        if self.subjects.get(path) != subject:
            self._outlines.pop(path, None)
            self.subjects.pop(path, None)
            self.subjects |= {path: subject} if subject else {}

    def reachable(self) -> dict[str, Subject]:
        """Every file that a name could resolve to, by absolute path."""
        subjects = self.subjects
        for shelf in filter(None, map(self._collection, NAMESPACES)):
            subjects = subjects if shelf is self else subjects | shelf.subjects
        return subjects

    def key(self) -> bytes:
        return digest(b"".join(sorted([each.source.key for each in self.reachable().values()])))

    def outlines(self, detailed: Container[str] = ()) -> dict[str, Outline]:
        """By absolute path. Those in `detailed` are decoded now, while the workers read on."""
        new = [subject for path, subject in self.subjects.items() if path not in self._outlines]
        self._examiner.request(new, ["outline"])
        for subject in sorted(new, key=lambda each: -len(each.source.data)):  # As they arrive.
            path, row = subject.source.path, self._examiner.row(subject, "outline")
            self._outlines[path] = load_outline(row, subject.source, path in detailed)
        return self._outlines

    @property
    def library(self) -> Library:
        key = self.key()
        if self._library is None or self._library[0] != key:
            outlines = self.outlines()
            in_order = map(outlines.__getitem__, sorted(outlines))
            self._library = key, Library(in_order, self._library_of)
        return self._library[1]

    def _collection(self, namespace: str) -> "Shelf | None":
        folder = str(collection_folder(Path(self.root), namespace))
        return self if folder == self.root else self._shelf_at(folder)

    def _library_of(self, namespace: str) -> Library | None:
        shelf = self._collection(namespace)
        return shelf.library if shelf else None
