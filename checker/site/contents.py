"""What the site shows, and how its results and pages refer to each other.

Drafts are dropped here, before anything is rendered, so that no later step can quote one.
"""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import PurePath
from typing import NamedTuple

from markupsafe import Markup

from checker.model.document import Document, Macro
from checker.model.report import FileReport
from checker.model.vocabulary import ID_LISTS, PAGE_LISTS
from checker.readers.front_matter import read_front_matter
from checker.readers.masking import plain_spaces
from checker.resolve import Library, outline
from checker.site.entries import Entry, is_published, slug
from checker.site.formulas import Typesetter
from checker.site.reach import Reach

_FORWARD = '<sup class="flag" title="Forward reference: it comes later">↗</sup>'
_UNPROVED = '<sup class="flag" title="Not proved here">‡</sup>'
_ON_UNPROVED = '<sup class="flag" title="Rests on a result not proved here">‡</sup>'
_DRAFT = '<sup class="flag">draft</sup>'


class Checked(NamedTuple):
    """A library and the outcome of checking it."""

    name: str
    root: str
    files: Sequence[tuple[Document, FileReport]]
    category_text: Callable[[PurePath], str]  # Of the `_category.md` in a folder; empty if none.
    macros: tuple[Macro, ...] = ()


class Category(NamedTuple):
    title: Markup
    anchor: str
    pages: list[Entry]


class Contents:
    def __init__(self, checked: Checked, drafts: bool) -> None:
        self.name, self.typesetter = checked.name, Typesetter(checked.macros)
        shown = [file for file in checked.files if drafts or is_published(file[0])]
        entries = [Entry(document, report, self.typesetter) for document, report in shown]
        self.left_out = len(checked.files) - len(shown)
        self.results = {one.id: one for one in entries if one.document.form == "item"}
        self._pages = {one.id: one for one in entries if one.document.form == "page"}
        self.pages = list(self._pages.values())
        # Hidden results keep their names, so that a link to one cannot fall to another's alias.
        self._library = Library(
            outline(document)
            for document, _ in checked.files
            if document.form == "item" or drafts or is_published(document)
        )
        self._names = {result.id for document, _ in checked.files for result in document.results}

        self.deps = {
            name: [dep.id for dep in self.named(entry, "deps")[0]]
            for name, entry in self.results.items()
        }
        self.users: dict[str, list[Entry]] = {name: [] for name in self.results}
        for name, deps in self.deps.items():
            for dep in deps:
                self.users[dep].append(self.results[name])
        self.reach = Reach(self.deps)
        self.dependents = Reach({name: [e.id for e in users] for name, users in self.users.items()})
        mask = self.reach.mask(name for name, entry in self.results.items() if entry.unproved)
        self._unproved = {name: self.reach.among(name, mask) for name in self.results}

        self.categories = self._categories(checked, drafts)
        self.category_of = {page.id: one for one in self.categories for page in one.pages}

    def find(self, name: str, within: Entry) -> Entry | None:
        """The result that a name means. A page's summary may also name a page."""
        key = self._library.key(name)
        if key or within.document.form != "page":
            return self.results.get(key)
        return self._pages.get(name)

    def named(self, entry: Entry, key: str) -> tuple[list[Entry], list[str]]:
        """The results in a list of the front matter, and the names that are not on the site."""
        found = {name: self.results.get(self._library.key(name)) for name in entry.names(key)}
        present = dict.fromkeys(filter(None, found.values()))
        return list(present), [name for name, result in found.items() if result is None]

    def listed(self, *pages: Entry) -> list[Entry]:
        lists = (self.named(page, key)[0] for page in pages for key in PAGE_LISTS)
        return list(dict.fromkeys(one for entries in lists for one in entries))

    def home(self, entry: Entry) -> Entry | None:
        return next((self._pages[one.id] for one in self._library.pages_listing(entry.id)), None)

    def prerequisites(self, page: Entry) -> list[Entry]:
        deps = {dep for entry in self.listed(page) for dep in self.deps[entry.id]}
        homes = {self.home(self.results[dep]) for dep in deps}
        return [other for other in self.pages if other in homes and other is not page]

    def unproved_under(self, entry: Entry) -> list[Entry]:
        return [self.results[name] for name in sorted(self._unproved.get(entry.id, ()))]

    def touches_hidden(self, entry: Entry) -> bool:
        names = [link.name for block in entry.blocks for link in block.links]
        names += (name for key in (*ID_LISTS, *PAGE_LISTS) for name in entry.names(key))
        keys = (self._library.key(name) or name for name in names)
        return any(key in self._names and not self.find(key, entry) for key in keys)

    def link(self, target: Entry, text: Markup, forward: bool = False, root: str = "../") -> Markup:
        rests = _ON_UNPROVED if self._unproved.get(target.id) else ""
        flags = (
            _FORWARD * forward + (_UNPROVED if target.unproved else rests) + _DRAFT * target.draft
        )
        tip = "" if text is target.title else f' title="{escape(target.text)}"'
        return Markup(f'<a href="{root}{target.href}"{tip}>{text}</a>{flags}')

    def _categories(self, checked: Checked, drafts: bool) -> list[Category]:
        def title(folder: PurePath) -> Markup:
            front = read_front_matter(plain_spaces(checked.category_text(folder))).values
            hidden = not drafts and str(front.get("status")).lower() == "draft"
            stated = "" if hidden else front.get("title")
            named = stated if isinstance(stated, str) else ""
            return self.typesetter.line(named or folder.name.replace("-", " ").capitalize())

        folders: dict[tuple[str, ...], list[Entry]] = {}
        for page in self._reading_order():
            parts = PurePath(page.document.path).relative_to(checked.root).parent.parts
            folders.setdefault(parts, []).append(page)
        categories = []
        for parts, pages in sorted(folders.items()):
            path = (PurePath(checked.root, *parts[: end + 1]) for end in range(1, len(parts)))
            heading = Markup(" › ").join(map(title, path)) or Markup("Pages")
            categories.append(Category(heading, slug("-".join(parts)), pages))
        return categories

    def _reading_order(self) -> list[Entry]:
        """Each page after its prerequisites, and a page of examples after the page it goes with."""
        needs = Reach({one.id: [p.id for p in self.prerequisites(one)] for one in self.pages})

        def place(page: Entry) -> tuple[int, str]:
            main = page.id.removesuffix("-examples")
            return needs.count(main if main in self._pages else page.id), page.id

        return sorted(self.pages, key=place)
