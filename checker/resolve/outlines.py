"""Reduces a document to the outline that rules across files read."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import Any

from checker.model.document import Block, Citation, Document, Link, Result
from checker.model.outline import Detail, Entry, Outline, StepReference, Use
from checker.model.span import Span, record
from checker.model.vocabulary import ID_LISTS, PAGE_LISTS, REMARK_HEADINGS

_LIST_ITEM = re.compile(r"\n(?:[-*]|[0-9]+\.) ")


def front_value(result: Result, *path: str) -> Any:
    """The value at a path of keys in the front matter, or None."""
    value: Any = result.front
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def front_text(result: Result, *path: str) -> str:
    value = front_value(result, *path)
    return unicodedata.normalize("NFC", value.strip()) if isinstance(value, str) else ""


def front_span(result: Result, *path: str | int) -> Span:
    """Where a value stands, or else the nearest thing to it that the file has."""
    spans = result.front_spans
    start = result.span.start
    near = spans.get(path) or spans.get(path[:1]) or spans.get(("id",)) or spans.get(("page",))
    return record(Span, near or (start, start))


def front_names(result: Result, key: str) -> list[Link]:
    return [Link(name, Span(*span)) for _, name, span in _entries(result, key)]


def _entries(result: Result, key: str) -> list[Entry]:
    """The names in a list of the front matter. A single name is a list of one."""
    value = result.front.get(key)
    if not isinstance(value, list):
        return [(key, value, front_span(result, key))] if value and isinstance(value, str) else []
    spans = result.front_spans
    return [
        (
            key,
            unicodedata.normalize("NFC", name),
            spans.get((key, index)) or front_span(result, key),
        )
        for index, name in enumerate(value)
        if isinstance(name, str)
    ]


def outline(document: Document, fingerprint: str = "") -> Outline:
    if document.form not in ("item", "page") or not document.results:
        return Outline(document.path, document.form, "", Detail(document.lines, (0, 0)))
    result = document.results[0]
    keys = PAGE_LISTS if document.form == "page" else (*ID_LISTS, "aliases")
    lists = {key: _entries(result, key) for key in keys if result.front.get(key)}
    links = [
        (link.name, link.span, block.kind, block.section, block.label)
        for block in result.blocks
        for link in block.links
    ]
    steps = [block.label for block in result.blocks if block.kind == "step"]
    passed = front_text(result, "verification", "precheck").lower() == "pass"
    detail = Detail(
        document.lines,
        front_span(result, "id"),
        tuple(chain.from_iterable(lists.values())),
        tuple(links),
        tuple(_step_references(document, result, set(steps), () if steps else _names(links))),
        front_span(result, "verification", "precheck") if passed else None,
    )

    named = {key: tuple([name for _, name, _ in found]) for key, found in lists.items()}
    if forward := named.get("forward_refs", ()):
        relied_on = {name for name, _, _, section, _ in links if section not in REMARK_HEADINGS}
        forward = tuple(name for name in forward if name in relied_on)
    return Outline(
        document.path,
        document.form,
        result.id,
        detail,
        result.kind,
        result.title,
        front_text(result, "status").lower(),
        bool(result.front),
        named.get("aliases", ()),
        named.get("deps", ()),
        forward,
        tuple([name for key in PAGE_LISTS for name in named.get(key, ())]),
        tuple({name: None for name, _, kind, _, _ in links if kind == "fact"}),
        tuple(steps),
        result.front.get("proved_here") is not False,
        front_text(result, "provenance", "statement") == "ai-generated",
        fingerprint,
    )


def _names(links: Iterable[Link | Use]) -> tuple[str, ...]:
    return tuple({link[0]: None for link in links})


def _step_references(
    document: Document, result: Result, steps: set[str], linked: tuple[str, ...]
) -> Iterator[StepReference]:
    for block in result.blocks:
        for cited in block.elsewhere:
            if cited.result != "?":
                yield StepReference(cited.label, cited.span, (cited.result,), named=True)
        if block.mentions and block.kind != "step":
            unknown = [c for c in block.mentions if c.kind == "step" and c.label not in steps]
            if unknown and steps:
                yield from _with_nearby_links(document, block, unknown)
            elif unknown:  # A text with no proof of its own can only be speaking of another.
                yield from (StepReference(c.label, c.span, linked, False) for c in unknown)


def _with_nearby_links(
    document: Document, block: Block, cited: list[Citation]
) -> Iterator[StepReference]:
    """Nearby is in the same paragraph or list item."""
    items = [item.start() for item in _LIST_ITEM.finditer(document.text, *block.span)]
    links = groupby(block.links, lambda link: bisect(items, link.span.start))
    names = {item: _names(group) for item, group in links}
    for one in cited:
        nearby = names.get(bisect(items, one.span.start), ())
        yield StepReference(one.label, one.span, nearby, named=False)
