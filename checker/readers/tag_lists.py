"""Finds a step's tag list, and the sign that ends a proof, in masked text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from checker.model.document import Citation, Tag
from checker.model.span import Span, record
from checker.model.vocabulary import TAGS
from checker.syntax.steps import Piece, parse_tag_list

_QED_WORD = r"□|■|▪|\\(?:qed|square|blacksquare|Box)\b|Q(?<!\wQ)(?:ED|\.E\.D)\b|q(?<!\wq)ed\b"
_QED = rf"(?:∎++|[*_]{{0,2}}(?:{_QED_WORD})\.?[*_]{{0,2}})"
_GROUP = r"\[[^][]{1,2000}+\]"
_TAG_LIST = re.compile(
    r"\[(?<![^\s∎.\x01]\[)([^][]{1,2000}+)\]"
    rf"(?=(\.?)[ \t]*+(?:{_QED}\.?[ \t]*+(?:{_GROUP}[ \t]*+)?)?$)",
    re.MULTILINE,
)
_QED_AT_END = re.compile(rf"(?:{_QED_WORD})\.?(?=[*_]{{0,2}} *+(?:{_GROUP} *+)?$)", re.MULTILINE)
_TOMBSTONE = re.compile("∎+")
_WORDS = frozenset(TAGS)


class Tagging(NamedTuple):
    citations: tuple[Citation, ...] = ()
    tags: tuple[Tag, ...] = ()
    lists: tuple[Span, ...] = ()
    qed: Span | None = None


def written_tags(text: str, body: Span) -> Tagging:
    """The tags of a step in a source file, which may repeat its list."""
    groups = list(_TAG_LIST.finditer(text, body.start, body.end))
    counted = [group for group in groups if _is_tag_list(group, groups[-1], body.end)]
    citations: tuple[Citation, ...] = ()
    tags: tuple[Tag, ...] = ()
    for group in counted:
        cited, words = _placed(parse_tag_list(group[1]), group.start(1))
        citations += cited  # A repeat says nothing new, but it has a place that edits must reach.
        if tags:
            repeated = {(word.word, word.note) for word in words}
            tags = tuple(tag for tag in tags if (tag.word, tag.note) not in repeated)
        tags += words
    lists = tuple([record(Span, group.span()) for group in counted])
    return record(Tagging, (citations, tags, lists, _qed(text, body)))


def glued_tags(text: str, line: tuple[Piece, ...], at: int, body: Span) -> Tagging:
    """The tags of a step on a page, whose first `line` begins `at` that offset."""
    label, *pieces = line
    ends = [Span(at + piece.start, at + piece.end) for piece in pieces if piece.kind == "qed"]
    pieces = [piece for piece in pieces if piece.kind != "qed"]
    lists = (Span(at + label.end, at + pieces[-1].end),) if pieces else ()
    return Tagging(*_placed(pieces, at), lists, ends[0] if ends else _qed(text, body))


def _is_tag_list(group: re.Match[str], last: re.Match[str], end: int) -> bool:
    """Whether a bracket group that ends a line is more than prose that was wrapped there."""
    if group is last and group.end() == end and group[1][0].isalpha():
        return True
    pieces = parse_tag_list(group[1])
    if any(piece.name in _WORDS for piece in pieces):
        return True
    if group[2]:  # A full stop follows, as it would in "by [F1]."
        return False
    if group is not last and group[1] != last[1] and not last[2]:
        return any(piece.kind == "step" for piece in pieces)
    ends_step = group[1][0].isalpha() and group.string.find("\n", group.end(), end) < 0
    return ends_step or any(piece.kind != "word" for piece in pieces)


def _placed(pieces: Iterable[Piece], at: int) -> tuple[tuple[Citation, ...], tuple[Tag, ...]]:
    citations, tags = [], []
    for kind, name, start, end, note, _, _ in pieces:
        span = record(Span, (at + start, at + end))
        if kind == "word":
            tags.append(record(Tag, (name, note, span)))
        else:
            citations.append(record(Citation, (kind, name, span, False, False, "")))
    return tuple(citations), tuple(tags)


def _qed(text: str, body: Span) -> Span | None:
    """∎ anywhere in the step, or a stand-in for it at the end of a line."""
    start, end = body
    if text.find("∎", start, end) >= 0:
        found = _TOMBSTONE.search(text, start, end)
    elif text.find("\n", start, end) >= 0:
        found = _QED_AT_END.search(text, start, end)
    else:  # On one line, it can only be beside the last bracket group or at the very end.
        last_words = text.rfind("[", start, end) if text[end - 1] == "]" else end
        found = _QED_AT_END.search(text, max(start, last_words - 16), end)
    return Span(*found.span()) if found else None
