"""Reads a library's own Markdown: a result, in either dialect, or a page."""

import re
from collections.abc import Iterator
from os.path import basename
from typing import Literal

from checker.model.document import Document, Result
from checker.model.finding import Finding
from checker.model.span import Lines, Span
from checker.model.vocabulary import kind_of
from checker.readers.blocks import BlockReader
from checker.readers.citations import name_of
from checker.readers.front_matter import read_front_matter
from checker.readers.masking import MATH, mask_result, plain_spaces
from checker.readers.sections import Section, standard_heading

_HEADING = re.compile(r"\n[ ]{0,3}##[ \t]++([^\n]*+)")
_ANY_HEADING = re.compile(r"\n#++[ \t]*+([^\n]*+)")


def read_source(path: str, text: str, form: Literal["item", "page"], listed: bool) -> Document:
    """Reads one file. When it is `listed` in a library, its file name is its identity."""
    lines, plain, name = Lines(text), plain_spaces(text), name_of(_stem(path))
    front = read_front_matter(plain)
    masked = mask_result(plain, front.end)
    reader = BlockReader(text, masked, lines)
    blocks = reader.blocks(list(_sections(plain, masked.text, front.end)))

    findings = reader.findings
    if front.fault:
        message, span = front.fault
        findings.insert(0, Finding("front-matter-invalid", message, lines.place(span)))
    elif listed and not front.end:
        hint = "open the file with YAML between two `---` lines"
        place = lines.place(Span(0, 0))
        findings.insert(0, Finding("front-matter-invalid", "there is no front matter", place, hint))

    stated_id, stated_kind, title = (
        value if isinstance(value := front.values.get(key), str) else ""
        for key in ("id", "kind", "title")
    )
    if stated_id and not listed and not _is_id(name):
        name = name_of(stated_id)
    kinds = (stated_kind.lower(), kind_of(name))
    # A statement that either of them calls false must never be taken as asserted.
    kind = "false-statement" if "false-statement" in kinds else kinds[1] or kinds[0]
    result = Result(
        name,
        "page" if form == "page" else kind,
        title,
        Span(0, len(text)),
        blocks,
        front.values,
        front.spans,
    )
    return Document(path, text, lines, form, (result,), tuple(findings), (), tuple(masked.comments))


def _stem(path: str) -> str:
    return basename(path).rsplit(".", 1)[0]  # noqa: PTH119 (pathlib costs 2% of a whole read)


def _is_id(name: str) -> bool:
    return bool(kind_of(name) and re.fullmatch(r"[a-z0-9-]+", name))


def headings(masked: str, start: int = 0) -> list[re.Match[str]]:
    """The `##` lines. A result that has none may have put its standard headings at another level.

    The offsets of each match are one too high.
    """
    text = "\n" + masked
    return list(_HEADING.finditer(text, start)) or [
        found for found in _ANY_HEADING.finditer(text, start) if standard_heading(found[1])
    ]


def _sections(plain: str, masked: str, start: int) -> Iterator[Section]:
    heading = ""
    for found in headings(masked, start):
        yield Section(heading, Span(start, max(start, found.start() - 1)))
        title = Span(found.start(1) - 1, found.end(1) - 1)
        heading = standard_heading(found[1]) or plain[title.start : title.end].strip()
        if MATH in found[1] or "[[" in found[1]:
            yield Section(heading, title)
        start = title.end
    yield Section(heading, Span(start, len(masked)))
