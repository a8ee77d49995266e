"""One result or page, with its report and the names by which the site shows it."""

import re
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from checker.model.claim import Claim
from checker.model.document import Document
from checker.model.report import FileReport
from checker.resolve.outlines import front_names, front_text, front_value
from checker.site.formulas import Typesetter
from checker.site.plain import plain

_FAMILIES = {
    **dict.fromkeys(("definition", "algorithm", "postulate"), "definition"),
    **dict.fromkeys(("theorem", "lemma", "proposition", "corollary", "physics-theorem"), "theorem"),
    **dict.fromkeys(("example", "counterexample", "false-statement"), "example"),
    **dict.fromkeys(("experiment", "thought-experiment"), "example"),
}
_LONG_TITLE = 64


class Source(NamedTuple):
    title: str
    url: str  # Empty unless it is safe to link.
    locator: str


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("https://", "http://", "mailto:"))


def slug(name: str) -> str:
    """A file name that is safe on any host and any file system, and differs for each name.

    >>> slug("lem-odd"), slug("../Odd")
    ('lem-odd', 'odd_d428905e01')
    """
    if re.fullmatch(r"[a-z0-9][a-z0-9-]{0,200}", name):
        return name
    words = "-".join(re.findall("[a-z0-9]+", name.lower()))[:80] or "x"
    return f"{words}_{sha256(name.encode(errors='surrogatepass')).hexdigest()[:10]}"


def is_published(document: Document) -> bool:
    """A file whose status cannot be read may be a draft, so it counts as one."""
    return any(front_text(one, "status").lower() == "published" for one in document.results)


class Entry:
    def __init__(self, document: Document, report: FileReport, typesetter: Typesetter) -> None:
        self.document, self.report, self.result = document, report, document.results[0]
        self.id, self.kind, self.blocks = self.result.id, self.result.kind, self.result.blocks
        self.slug = slug(self.id)
        self.href = f"{'pages' if document.form == 'page' else 'results'}/{self.slug}.html"
        self.kind_name = self.kind.replace("-", " ").capitalize() or "Result"
        self.family = _FAMILIES.get(self.kind, "remark")

        self.title = typesetter.line(self.result.title.strip() or self.id)
        self.text = plain(self.title)
        # What stands for it in a sentence or a chart.
        short = front_text(self.result, "short") if len(self.text) > _LONG_TITLE else ""
        self.brief = typesetter.line(short) if short else self.title
        self.label = plain(self.brief) if short else self.text

        self.draft = not is_published(document)
        self.landmark = front_value(self.result, "landmark") is True
        self.unproved = front_value(self.result, "proved_here") is False
        self.passes = all(finding.severity != "error" for finding in report.findings)

    @cached_property
    def claims(self) -> list[Claim]:
        return list(self.report.claims)

    @cached_property
    def forward(self) -> frozenset[str]:
        return frozenset(self.names("forward_refs"))

    @cached_property
    def sources(self) -> list[Source]:
        return [*self._sources("references"), *self._sources("scraped")]

    def names(self, key: str) -> list[str]:
        return list(dict.fromkeys(name for name, _ in front_names(self.result, key)))

    def _sources(self, key: str) -> Iterator[Source]:
        listed = front_value(self.result, "sources", key)
        for source in listed if isinstance(listed, list) else ():
            fields = source if isinstance(source, dict) else {"title": source, "url": source}
            values = (fields.get(field) for field in Source._fields)
            title, url, locator = (value if isinstance(value, str) else "" for value in values)
            if title or url:
                yield Source(title or url, url if is_web_address(url) else "", locator)
