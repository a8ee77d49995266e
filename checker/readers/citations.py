"""Finds links, citations in prose and tag lists in masked text; `syntax.steps` parses them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from checker.model.document import Citation, Link, Tag
from checker.model.span import Span
from checker.model.vocabulary import TAGS, step_number
from checker.syntax.steps import Piece, parse_mention, parse_tag_list

LABEL = r"[0-9]{1,4}\.[0-9]{1,4}(?![0-9]|\.[0-9])"
FACT = r"[ACFLacfl][0-9]{1,4}"

_LINK = re.compile(r"\[\[\s*+([^][|\x01]{1,300}+)(?:\|[^][]{0,2000}+)?\]\]")
_DASH = r"\s*+(?:--?|[–—]|through)\s*+"
_JOINT = r"\s*+(?:[,;]\s*+(?:and|or)?|and|or|&)\s*+"
_FACTS = rf"[ACFL][0-9]{{1,4}}(?:(?:{_DASH}|{_JOINT}){FACT})*+\]"
_FACT_MENTION = re.compile(rf"\[(?<!\[\[){_FACTS}(?!\(http)(?:{_DASH}\[{_FACTS})*+")
# It opens with the letters that "step" and "Step" share, since `re` finds a literal fast.
_STEP_MENTION = re.compile(
    rf"tep(?<=\b[Ss]tep)(?:s\s++{LABEL}(?:(?:{_DASH}|\s++to\s++|{_JOINT}){LABEL})*+"
    rf"|\s++{LABEL}(?:(?:--?|–|\s++through\s++){LABEL})?)"
)
_OWNER = re.compile(
    r"\]?\s++(?:(?:of|in)\s++(?:the\s++(?:proof|verification|refutation)\s++(?:of|in)\s++)?"
    rf"\(?(?:{_LINK.pattern})|of\s++(?:\[{FACT}\]|that\b|its\b|the\s++proof\s++of\b|[A-Z][a-z]))"
)

_QED_WORD = r"[□■▪]|\\(?:qed|square|blacksquare|Box)\b|\b(?:QED|qed|Q\.E\.D)\b"
_QED = rf"(?:∎++|[*_]{{0,2}}(?:{_QED_WORD})\.?[*_]{{0,2}})"
_GROUP = r"\[[^][]{1,2000}+\]"
_TAG_LIST = re.compile(
    rf"\[(?<![^\s∎.\x01]\[)([^][]{{1,2000}}+)\](?=(\.?)\s*?(?:{_QED}\.?(?:[ \t]*+{_GROUP})?)?[ \t]*+$)",
    re.MULTILINE,
)
_QED_AT_END = re.compile(rf"(?:{_QED_WORD})\.?(?=[*_]{{0,2}}\s*+(?:{_GROUP}\s*+)?\Z)")
_TOMBSTONE = re.compile("∎+")


class Labels(NamedTuple):
    """What a result declares, which says what lies inside a range."""

    facts: Sequence[str]
    steps: Sequence[str]


def name_of(text: str) -> str:
    """A name as it is compared, however its accents were saved."""
    return unicodedata.normalize("NFC", text.strip())


def find_links(text: str, span: Span) -> tuple[Link, ...]:
    return tuple([Link(name_of(x[1]), Span(*x.span())) for x in _LINK.finditer(text, *span)])


def find_mentions(text: str, spans: Iterable[Span], labels: Labels) -> list[Citation]:
    """The citations in prose. One of another proof has its `result`, or "?" if it is not linked."""
    found: list[Citation] = []
    for start, end in spans:
        for facts in _FACT_MENTION.finditer(text, start, end):
            found += _cited(parse_mention(facts[0]), facts.start(), labels.facts)
        for steps in _STEP_MENTION.finditer(text, start, end):
            pieces, at = parse_mention("s" + steps[0]), steps.start() - 1
            if owner := _OWNER.match(text, steps.end(), end):
                name = name_of(owner[1] or "?")
                found += (cited._replace(result=name) for cited in _cited(pieces, at, ()))
            else:
                found += _cited(pieces, at, labels.steps)
    if len(found) > 1:
        found.sort(key=lambda cited: cited.span.start)
    return found


def _cited(pieces: Sequence[Piece], at: int, declared: Sequence[str]) -> list[Citation]:
    cited: list[Citation] = []
    for piece in pieces:
        span = Span(at + piece.start, at + piece.end)
        last = Citation("fact" if piece.kind == "fact" else "step", piece.name, span, piece.plural)
        if piece.ends_range:
            low, high, whole = _order(cited[-1].label), _order(last.label), cited[-1].span
            whole = Span(whole.start, span.end)
            inside = (label for label in declared if low < _order(label) < high)
            if low[0] == high[0] or last.kind == "step":
                cited += (Citation(last.kind, label, whole, True, True) for label in inside)
        cited.append(last)
    return cited


def _order(label: str) -> tuple[int, int]:
    return step_number(label) if "." in label else (ord(label[0]), int(label[1:]))


def find_qed(text: str, span: Span) -> Span | None:
    """The sign that ends a proof: ∎ anywhere in the step, or a stand-in at its end."""
    found = _TOMBSTONE.search(text, *span)
    if not found and (text[span.end - 1] != "]" or _is_last(text, span.end)):
        found = _QED_AT_END.search(text, max(span.start, span.end - 300), span.end)
    return Span(*found.span()) if found else None


_NEXT_STEP = re.compile(rf"\s*+{LABEL}")


def _is_last(text: str, end: int) -> bool:
    return not _NEXT_STEP.match(text, end)


def find_tag_lists(text: str, span: Span) -> list[tuple[Span, tuple[Piece, ...]]]:
    """A step's tag list, after any repeat of it, each with its brackets and its pieces.

    A bracket group that ends a line may also be prose that was wrapped there. So a group before
    the last counts only when it holds more than facts, and one with no tag in it only at the end.
    """
    lists = []
    for group in reversed(list(_TAG_LIST.finditer(text, *span))):
        pieces = parse_tag_list(group[1])
        has_word = any(piece.name in TAGS for piece in pieces)
        if group[2]:  # A full stop follows, as it would in "by [F1]."
            counts = has_word
        elif lists:
            counts = has_word or any(piece.kind == "step" for piece in pieces)
            counts = counts or group[1] == text[lists[-1][0].start + 1 : lists[-1][0].end - 1]
        else:
            counts = has_word or any(piece.kind != "word" for piece in pieces)
            counts = counts or (group[1][0].isalpha() and "\n" not in text[group.end() : span.end])
        if counts:
            lists.append((Span(*group.span()), pieces))
    return lists[::-1]


def tags_of(pieces: Iterable[Piece], at: int) -> tuple[list[Citation], list[Tag]]:
    citations, tags = [], []
    for kind, name, start, end, note, _, _ in pieces:
        if kind == "word":
            tags.append(Tag(name, note, Span(at + start, at + end)))
        elif kind != "qed":
            citations.append(Citation(kind, name, Span(at + start, at + end)))
    return citations, tags
