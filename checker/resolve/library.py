"""A library's results and pages by name, and the graphs between them.

Everything past the table of ids is worked out when first asked for, so that checking one file
does not pay for the whole library.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from checker.model.outline import Outline
from checker.resolve.cycles import Cycles
from checker.resolve.spelling import Speller

MAIN, NAMESPACES = "math", ("math", "physics")


def collection_folder(root: Path, namespace: str) -> Path:
    """The library that `namespace:id` means, seen from the library in `root`.

    >>> collection_folder(Path("all/physics"), "math").name
    'all'
    """
    main = root.parent if root.name in NAMESPACES and root.name != MAIN else root
    return main if namespace == MAIN else main / namespace


def without_namespace(name: str) -> str:
    namespace, _, rest = name.partition(":")
    return rest if rest and namespace in NAMESPACES else name


class Library:
    """`collection` gives the library of another namespace, if there is one."""

    def __init__(
        self,
        outlines: Iterable[Outline],
        collection: Callable[[str], "Library | None"] = lambda _: None,
    ) -> None:
        outlines = list(outlines)
        self.items = {one.id: one for one in outlines if one.form == "item"}
        self._pages = [one for one in outlines if one.form == "page" and one.id]
        self._positions: dict[str, dict[str, int]] = {}
        self._collection = collection
        self._collections: dict[str, Library | None] = {}
        # Results of other collections that were reached from this one, by their full names.
        self._visitors: dict[str, tuple[Outline, Library]] = {}

    def including(self, outline: Outline) -> "Library":
        """This library as it would be with `outline` in it, in place of any with the same id."""
        known = (self.pages if outline.form == "page" else self.items).get(outline.id)
        if known is outline or (
            known and known.path == outline.path and known.deps == outline.deps
        ):
            return self
        return Library([*self.items.values(), *self._pages, outline], self._collection)

    @cached_property
    def pages(self) -> dict[str, Outline]:
        """In the order of their paths."""
        ordered = sorted(self._pages, key=lambda page: page.path.replace("\\", "/").split("/"))
        return {page.id: page for page in ordered}

    @cached_property
    def claimants(self) -> dict[str, list[str]]:
        """The ids that claim each alias."""
        claimants = defaultdict(list)
        for name, item in sorted(self.items.items()):
            for alias in dict.fromkeys(item.aliases):
                claimants[alias].append(name)
        return dict(claimants)

    def _library_of(self, namespace: str) -> "Library | None":
        if namespace not in self._collections:
            found = self._collection(namespace)
            self._collections[namespace] = found or (self if namespace == MAIN else None)
        return self._collections[namespace]

    def key(self, name: str) -> str:
        """The one spelling of what `name` names, or "". Ids come first, then aliases."""
        if name in self.items:
            return name
        if name in self.claimants:
            return self.claimants[name][0]
        namespace, _, rest = name.partition(":")
        if rest and namespace in NAMESPACES and ":" not in rest:
            library = self._library_of(namespace)
            if library and (key := library.key(rest)):
                return self._adopt(library.items[key], library, namespace)
        return ""

    def _adopt(self, item: Outline, library: "Library", namespace: str) -> str:
        if item.id in self.items and self.items[item.id].path == item.path:
            return item.id
        self._visitors[f"{namespace}:{item.id}"] = item, library
        return f"{namespace}:{item.id}"

    def find(self, name: str) -> Outline | None:
        """The result that an id, an alias or a name with a namespace means."""
        key = self.key(name)
        return self.items.get(key) or (self._visitors[key][0] if key else None)

    def can_check(self, name: str) -> bool:
        """False for a name in a collection that is not here."""
        namespace, _, rest = name.partition(":")
        return not (rest and namespace in NAMESPACES) or self._library_of(namespace) is not None

    @cached_property
    def speller(self) -> Speller:
        return Speller([*self.items, *self.pages])

    def _keys(self, key: str, forward: bool = False) -> Sequence[str]:
        item = self.items.get(key) or self._visitors[key][0]
        names = item.deps + item.forward if forward else item.deps
        if key not in self.items:  # Its bare names are those of its own collection.
            namespace = key.partition(":")[0]
            names = tuple(name if ":" in name else f"{namespace}:{name}" for name in names)
        if all(map(self.items.__contains__, names)):
            return names
        return [found for name in names if (found := self.key(name))]

    def dependencies(self, outline: Outline) -> list[Outline]:
        found = {key: self.find(key) for name in outline.deps if (key := self.key(name))}
        return [item for item in found.values() if item]

    @cached_property
    def dependency_cycles(self) -> Cycles:
        return Cycles(self._keys)

    @cached_property
    def forward_cycles(self) -> Cycles:
        """The cycles once forward references that are relied on count as dependencies."""
        return Cycles(lambda key: self._keys(key, forward=True))

    def reaches(self, name: str, target: str) -> bool:
        """Whether `name` rests on the result with the id `target`, however indirectly."""
        queue = [key] if (key := self.key(name)) else []
        seen = set(queue)
        for key in queue:
            if target in (found := self._keys(key)):
                return True
            queue += (other for other in found if other not in seen)
            seen.update(found)
        return False

    @cached_property
    def _users(self) -> dict[str, list[Outline]]:
        users = defaultdict(list)
        for _, item in sorted(self.items.items()):
            for key in {self.key(name) or name for name in item.deps + item.quotes}:
                users[key].append(item)
        return dict(users)

    def users(self, name: str) -> list[Outline]:
        """The results that depend on `name`, or link it in a fact. It need not exist any more."""
        return self._users.get(self.key(name) or name, [])

    @cached_property
    def _listings(self) -> dict[str, list[Outline]]:
        listings = defaultdict(list)
        for page in self.pages.values():
            for key in self.positions(page):
                listings[key].append(page)
        return dict(listings)

    def positions(self, page: Outline) -> dict[str, int]:
        """Where each result first stands in the page's reading order."""
        if page.id not in self._positions:
            numbered = reversed(list(enumerate(page.listed)))
            self._positions[page.id] = {self.key(name): index for index, name in numbered}
        return self._positions[page.id]

    def pages_listing(self, name: str) -> list[Outline]:
        """The pages that list a result. The first is its home."""
        key = name if name in self.items else self.key(name)
        return self._listings.get(key, []) if key else []

    def page_needs(self, page: Outline) -> Iterator[tuple[Outline, Outline, Outline]]:
        """Each other page that `page` points to, with the result and dependency that make it so."""
        items, listings = self.items, self._listings
        for name in page.listed:
            if item := items.get(self.key(name)):
                for key in self._keys(item.id):
                    if (homes := listings.get(key)) and homes[0].id != page.id and key in items:
                        yield homes[0], item, items[key]

    @cached_property
    def page_cycles(self) -> Cycles:
        return Cycles(lambda name: {need[0].id: None for need in self.page_needs(self.pages[name])})
