"""Finds links and the citations in prose, in masked text; `syntax.steps` parses the citations."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from checker.model.document import Citation, Link
from checker.model.span import Span, record
from checker.model.vocabulary import label_order
from checker.syntax.steps import Piece, parse_mention

LABEL = r"[0-9]{1,4}\.[0-9]{1,4}(?![0-9]|\.[0-9])"
FACT = r"[ACFLacfl][0-9]{1,4}"

_MOST = 1000  # Labels in one list; in a longer proof, a range names only its ends.
_LINK = re.compile(r"\[\[\s*+([^][|\x01]{1,300}+)(?:\|[^][]{0,2000}+)?\]\]")
_DASH = r"\s*+(?:--?|[–—]|through)\s*+"
_JOINT = r"\s*+(?:[,;]\s*+(?:and|or)?|and|or|&)\s*+"
_FACTS = rf"[ACFL][0-9]{{1,4}}(?:(?:{_DASH}|{_JOINT}){FACT}){{0,{_MOST}}}+\]"
_FACT_MENTION = re.compile(rf"\[(?<!\[\[){_FACTS}(?!\(http)(?:{_DASH}\[{_FACTS})?")
# It opens with the letters that "step" and "Step" share, since `re` finds a literal fast.
_STEP_MENTION = re.compile(
    rf"tep(?<=\b[Ss]tep)(?:s\s++{LABEL}(?:(?:{_DASH}|\s++to\s++|{_JOINT}){LABEL}){{0,{_MOST}}}+"
    rf"|\s++{LABEL}(?:(?:--?|–|\s++through\s++){LABEL})?)"
)
_OF = (
    r"\]?\s++(?:(?:of\s++|(?:of|in)\s++the\s++(?:proof|verification|refutation)\s++(?:of|in)\s++)"
    rf"\(?{_LINK.pattern}|of\s++(?:\[{FACT}\]|that\b|its\b|the\s++proof\s++of\b"
    r"|(?!Case|Claim|Part|Direction)[A-Z][a-z]))"
)
_OWNER = re.compile(_OF)
# These forms may as well name a step of this proof, so they count only if it has no such step:
# "step 1.1 and step 4.1 of [[other]]", "step 4.1 in [[other]]", "[[other]], step 4.1".
_OWNER_AFTER = re.compile(
    rf"(?:{_JOINT}[Ss]tep\s++{LABEL}){{1,20}}+{_OF}|\s++in\s++{_LINK.pattern}"
)
_OWNER_BEFORE = re.compile(rf"(?:{_LINK.pattern}(?:['’]s|[,:]|\)?,?\s++\(|)|\b(?:its|whose))\s*+\Z")
_SPAN = attrgetter("span")


class Labels(NamedTuple):
    """What a result declares, which says what lies inside a range."""

    facts: Collection[str]
    steps: Collection[str]


@lru_cache(maxsize=1 << 16)
def name_of(text: str) -> str:
    """A name as it is compared, however its accents were saved."""
    return unicodedata.normalize("NFC", text.strip())


def find_links(text: str, span: Span) -> tuple[Link, ...]:
    if (start := text.find("[[", span.start, span.end)) < 0:
        return ()
    found = _LINK.finditer(text, start, span.end)
    return tuple([record(Link, (name_of(link[1]), record(Span, link.span()))) for link in found])


def find_mentions(
    text: str, span: Span, skipped: Sequence[Span], labels: Labels
) -> tuple[tuple[Citation, ...], tuple[Citation, ...]]:
    """The citations in prose: those of this proof, and those of another.

    One of another proof has its `result`, which is "?" if the text does not link it.
    """
    start, end = span.start, span.end
    if not (skipped or _FACT_MENTION.search(text, start, end) or text.find("tep", start, end) > 0):
        return (), ()  # As in most paragraphs.
    here: list[Citation] = []
    elsewhere: list[Citation] = []
    for end, after in (*skipped, (span.end, 0)):
        at = start
        while facts := _FACT_MENTION.search(text, at, end):
            here += _cited(parse_mention(facts[0]), facts.start(), labels.facts)
            at = facts.end()
        while steps := _STEP_MENTION.search(text, start, end):
            pieces, at, start = parse_mention("s" + steps[0]), steps.start() - 1, steps.end()
            owner = _OWNER.match(text, start, end)
            if not owner and pieces and pieces[0].name not in labels.steps:
                owner = _OWNER_AFTER.match(text, start, end)
                owner = owner or _owner_before(text, max(span.start, at - 320), at)
            if owner:
                name = name_of(owner[owner.lastindex] if owner.lastindex else "?")
                elsewhere += (cited._replace(result=name) for cited in _cited(pieces, at, ()))
            else:
                here += _cited(pieces, at, labels.steps)
        if (start := after) == span.end:
            break
    if len(here) > 1:
        here.sort(key=_SPAN)
    return tuple(here), tuple(elsewhere)


def _owner_before(text: str, start: int, end: int) -> re.Match[str] | None:
    link = text.rfind("[[", start, end)
    return _OWNER_BEFORE.search(text, link if link >= 0 else max(start, end - 10), end)


def _cited(pieces: Sequence[Piece], at: int, declared: Collection[str]) -> list[Citation]:
    cited: list[Citation] = []
    for kind, label, start, end, _, plural, ends_range in pieces:
        span = record(Span, (at + start, at + end))
        last = record(Citation, (kind, label, span, plural, False, ""))
        if ends_range:
            whole = Span(cited[-1].span.start, span.end)
            inside = _between(cited[-1].label, label, declared)
            cited += (Citation(last.kind, other, whole, True, True) for other in inside)
        cited.append(last)
    return cited


def _between(first: str, last: str, declared: Collection[str]) -> list[str]:
    if len(declared) > _MOST or ("." not in first and first[0] != last[0]):
        return []
    low, high = label_order(first), label_order(last)
    return [label for label in declared if low < label_order(label) < high]
