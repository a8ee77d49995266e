"""Finds links and the citations in prose, in masked text; `syntax.steps` parses the citations."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from checker.model.document import Citation, Link
from checker.model.span import Span, record
from checker.model.vocabulary import step_number
from checker.syntax.steps import Piece, parse_mention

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


class Labels(NamedTuple):
    """What a result declares, which says what lies inside a range."""

    facts: Sequence[str]
    steps: Sequence[str]


def name_of(text: str) -> str:
    """A name as it is compared, however its accents were saved."""
    return unicodedata.normalize("NFC", text.strip())


def find_links(text: str, span: Span) -> tuple[Link, ...]:
    found = _LINK.finditer(text, *span)
    return tuple([record(Link, (name_of(link[1]), record(Span, link.span()))) for link in found])


def find_mentions(text: str, spans: Iterable[tuple[int, int]], labels: Labels) -> list[Citation]:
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
    for kind, label, start, end, _, plural, ends_range in pieces:
        span = record(Span, (at + start, at + end))
        last = record(Citation, (kind, label, span, plural, False, ""))
        if ends_range:
            low, high, whole = _order(cited[-1].label), _order(last.label), cited[-1].span
            whole = Span(whole.start, span.end)
            inside = (other for other in declared if low < _order(other) < high)
            if low[0] == high[0] or last.kind == "step":
                cited += (Citation(last.kind, other, whole, True, True) for other in inside)
        cited.append(last)
    return cited


def _order(label: str) -> tuple[int, int]:
    return step_number(label) if "." in label else (ord(label[0]), int(label[1:]))
