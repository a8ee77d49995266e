"""Edits to a text, and the reasons for declining to make them."""

from collections.abc import Iterable
from typing import NamedTuple

from checker.model.document import Document
from checker.model.span import Place, Span


class Edit(NamedTuple):
    span: Span
    text: str


class Refusal(NamedTuple):
    path: str
    place: Place
    reason: str


def refusal(document: Document, span: Span, reason: str) -> Refusal:
    return Refusal(document.path, document.lines.place(span), reason)


def insertion(position: int, text: str) -> Edit:
    return Edit(Span(position, position), text)


def applied(text: str, edits: Iterable[Edit], within: Span | None = None) -> str:
    """The text, or a part of it, after edits that do not overlap.

    >>> applied("by 1.2", [Edit(Span(3, 6), "2.1"), insertion(3, "step ")])
    'by step 2.1'
    """
    position, end = within or (0, len(text))
    parts = []
    for span, replacement in sorted(edits, key=lambda edit: edit.span):
        parts += [text[position : span.start], replacement]
        position = span.end
    return "".join(parts) + text[position:end]
