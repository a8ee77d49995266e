"""Parses tags and citations with grammar/steps.lark.

A library repeats a few hundred tags and citations many thousand times, so each distinct text is
parsed once, into pieces whose offsets count from the start of that text.
"""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from checker.model.vocabulary import TAGS, step_number
from checker.syntax.tables import lalr_parser

if TYPE_CHECKING:
    from lark import Lark

_KNOWN = "|".join(sorted(TAGS, key=len, reverse=True))
_GLUED_WORD = re.compile(rf"{_KNOWN}|.+?(?=(?:{_KNOWN}){{0,8}}$)", re.IGNORECASE)
_GLUED_NOTE = re.compile(rf"[:\s]*(.*?(?:\S|$))((?:{_KNOWN}){{0,8}})\s*$")
_STEP_IN_NOTE = re.compile(r"\bstep\s+([0-9]{1,4}\.[0-9]{1,4})\b", re.IGNORECASE)
_NOUGHTS = str.maketrans("123456789", "0" * 9)
_memoised = lru_cache(maxsize=1 << 15)


class Piece(NamedTuple):
    kind: Literal["fact", "step", "word", "qed"]
    name: str  # A label in its standard spelling, or a word in lower case.
    start: int
    end: int
    note: str = ""
    plural: bool = False
    ends_range: bool = False  # The piece before it begins the range.


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


@cache
def _parser() -> "Lark":
    return lalr_parser("steps", start=["tag", "glued", "mention"])


def _tokens(text: str, start: str) -> list[_Token]:
    """The tokens of `text` in order, or none if it does not parse."""
    found = _parsed(text.translate(_NOUGHTS), start)  # The grammar takes all digits alike.
    return [_Token(kind, text[low:high], low, high) for kind, low, high in found]


@_memoised
def _parsed(text: str, start: str) -> list[tuple[str, int, int]]:
    from lark import Token, UnexpectedInput

    try:
        tree = _parser().parse(text, start)
    except UnexpectedInput:
        return []
    tokens = (child for child in tree.children if isinstance(child, Token))
    return [(token.type, token.start_pos or 0, token.end_pos or 0) for token in tokens]


@_memoised
def fact_label(text: str) -> str:
    return f"{text[0].upper()}{int(text[1:])}"


@_memoised
def step_label(text: str) -> str:
    return "{}.{}".format(*step_number(text))


def _piece(token: _Token) -> Piece:
    kind, text, start, end = token
    match kind:
        case "FACT":
            return Piece("fact", fact_label(text), start, end)
        case "LABEL":
            return Piece("step", step_label(text), start, end)
        case "QED":
            return Piece("qed", "", start, end)
    return Piece("word", text.lower(), start, end)


@_memoised
def parse_tag(text: str) -> tuple[Piece, ...]:
    """One entry of a tag list. What does not parse is a word that no table holds.

    >>> [(piece.name, piece.note) for piece in parse_tag("Discharge-induction: step 1.2")]
    [('discharge-induction', 'step 1.2'), ('1.2', '')]
    """
    tokens = _tokens(text, "tag")
    if len(tokens) == 1:
        return (_piece(tokens[0]),)
    if not tokens or tokens[0].text.lower() not in TAGS:
        return (Piece("word", " ".join(text.lower().split()), 0, len(text)),)
    word = _piece(tokens[0])._replace(end=len(text), note=tokens[1].text.lstrip(": \t"))
    cited = _STEP_IN_NOTE.finditer(text)
    return (word, *(Piece("step", step_label(step[1]), *step.span(1)) for step in cited))


@_memoised
def parse_tag_list(text: str) -> tuple[Piece, ...]:
    """What stands between the brackets of a tag list.

    >>> [piece.name for piece in parse_tag_list("f1, Step 2.10, algebra")]
    ['F1', '2.10', 'algebra']
    """
    pieces, offset = [], 0
    for entry in text.split(","):
        if tag := entry.strip():
            at = offset + entry.index(tag)
            for kind, name, start, end, note, _, _ in parse_tag(tag):
                pieces.append(Piece(kind, name, at + start, at + end, note))
        offset += len(entry) + 1
    return tuple(pieces)


@_memoised
def parse_glued(line: str) -> tuple[Piece, ...]:
    """A step's label and then its tags, as a page shows them; nothing if the line is not that.

    >>> [piece.name for piece in parse_glued("2.1F12step 1.1givenalgebra")]
    ['2.1', 'F12', '1.1', 'given', 'algebra']
    """
    pieces: list[Piece] = []
    for token in _tokens(line, "glued"):
        at = token.start
        if token.kind == "WORDS":
            pieces += _unglued(token.text, at)
        elif token.kind == "GLUED_NOTE" and (note := _GLUED_NOTE.match(token.text)):
            pieces[-1] = pieces[-1]._replace(end=at + note.end(1), note=note[1])
            pieces += _unglued(note[2], at + note.start(2))
        else:
            pieces.append(_piece(token))
    return tuple(pieces)


def _unglued(words: str, at: int) -> list[Piece]:
    found = _GLUED_WORD.finditer(words)
    return [Piece("word", word[0].lower(), at + word.start(), at + word.end()) for word in found]


@_memoised
def parse_mention(text: str) -> tuple[Piece, ...]:
    """The labels written out in one citation in prose.

    >>> [(piece.name, piece.ends_range) for piece in parse_mention("steps 1.1 to 1.4, and 2.1")]
    [('1.1', False), ('1.4', True), ('2.1', False)]
    """
    tokens = _tokens(text, "mention")
    plural = len(tokens) > 1
    return tuple(
        _piece(token)._replace(plural=plural, ends_range=before.kind in ("DASH", "TO"))
        for before, token in zip(tokens[:1] + tokens, tokens, strict=False)
        if token.kind in ("FACT", "LABEL")
    )
