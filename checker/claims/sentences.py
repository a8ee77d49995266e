"""Cuts a block into sentences: pieces of mathematics, and the plain words round them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from checker.claims import phrases
from checker.model.document import Block, Macro
from checker.model.span import Span, record
from checker.syntax.chains import Chain, Side, split_formula

_CITATION = re.compile(r"\[\[.*?\]\]|\[[aflc]\d+[^\]\n]{0,40}\]|\\(?:eq|c|auto)?ref\{[^}]*\}")
_SOURCES = re.compile(r"\((?:by |see )?§(?:[\s,]|and|§)*\)")
_MARKUP = re.compile(r"\*|_|`|“|”|\"|\\(?:emph|text\w\w|noindent)\b|\{|\}")
# Each choice opens with a literal, which `re` finds fast.
_END = re.compile(
    r"(\.(?<!\bi\.e\.)(?<!\be\.g\.)(?<!\bcf\.)(?<!\bresp\.)(?<!\bi\.i\.d\.)(?:\s|$)"
    r"|\?(?:\s|$)|!(?:\s|$)|\n\s*(?:[-+•]|\d+[.)]|\\item|\|)\s)"
)
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")


class Piece(NamedTuple):
    """A chain or a lone term, whose offsets count from `offset`."""

    chain: Chain
    offset: int
    before: str = ""  # The words since the previous piece.
    after: str = ""  # The words up to the next.
    fellows: tuple[Side, ...] = ()  # The x of "x, y > 0".
    listed: bool = False  # It runs on in a list, as in "k = 1, 2, 3".
    display: bool = False
    nested: bool = False  # Inside brackets, so that its links are not claims.

    @property
    def continues(self) -> bool:
        """Is its first side the last of the formula before it?"""
        return self.chain.sides[0].start < 0

    def span(self, first: int, last: int) -> Span:
        sides = self.chain.sides
        return Span(self.offset + sides[first].start, self.offset + sides[last].end)


class Sentence(NamedTuple):
    gaps: tuple[str, ...]  # One more than the pieces.
    pieces: tuple[Piece, ...]
    text: str  # The gaps, with ¤ for each piece.
    ending: str  # Its closing mark, or the mark of the list item that follows.


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def sentences_of(text: str, block: Block, macros: tuple[Macro, ...]) -> list[Sentence]:
    sentences: list[Sentence] = []
    gaps, pieces = [""], list[Piece]()

    def close(end: str = "") -> None:
        spaced = tuple(map(_tidy, gaps))
        placed = [
            record(Piece, (*piece[:2], before, after, *piece[4:]))
            for piece, before, after in zip(pieces, spaced, spaced[1:], strict=False)
        ]
        if pieces or spaced[0] != " ":
            sentences.append(Sentence(spaced, tuple(placed), "¤".join(spaced), end.strip()))

    for part in _parts(text, block, macros):
        if isinstance(part, Piece):
            if pieces and not gaps[-1].strip(" \t\r\n,") and _runs_on(part):
                pieces[-1] = pieces[-1]._replace(listed=True)
                part = part._replace(listed=True)
            pieces.append(part)
            gaps.append("")
            continue
        first, *rest = part
        gaps[-1] += first
        for end, start in zip(rest[::2], rest[1::2], strict=True):
            close(end)
            gaps, pieces = [start], []
    close()
    return sentences


def _runs_on(piece: Piece) -> bool:
    """Does it open with an operator, as the second half of a broken line does?"""
    words = piece.chain.sides[0].words
    kind = words[0][0] if words else ""
    return kind in ("PLUS", "TIMES") or (
        kind == "MINUS" and piece.display and not piece.chain.signs
    )


@lru_cache(maxsize=1 << 12)
def _tidy(gap: str) -> str:
    gap = " ".join((_SOURCES.sub("", gap) if "§" in gap else gap).split())
    if "contra" in gap or " not" in gap:
        gap = phrases.REDUCTIO.sub(" reductio", gap).strip()
    return f" {gap} " if gap else " "


def _parts(text: str, block: Block, macros: tuple[Macro, ...]) -> Iterator[Piece | list[str]]:
    start, end = block.body
    body = text[start:end]
    for low, high in block.skipped:
        low, high = max(low - start, 0), min(high, end) - start
        if low < high:
            body = body[:low] + " " * (high - low) + body[high:]
    at, previous = 0, None
    for (low, high), (opening, closing), display in block.formulas:
        if not start <= opening < end:
            continue
        between = body[at : opening - start]
        yield _words(between)
        if between.strip(" \t\r\n,") and not (display and len(between) < 3):
            previous = None
        for part in _pieces(body[low - start : high - start], macros, low, display):
            if isinstance(part, Piece):
                part = previous = _continued(part, previous)
                if not part.chain.sides:
                    previous = None
                    continue
            yield part if isinstance(part, Piece) else _END.split(part)
        at = closing - start
    yield _words(body[at:])


@lru_cache(maxsize=1 << 12)
def _words(prose: str) -> list[str]:
    """In lower case and without markup, cut at each mark that ends a sentence."""
    return _END.split(_MARKUP.sub("", _CITATION.sub("§", prose.lower())))


def is_sequence(piece: Piece) -> bool:
    """As (a_n), which names all the terms at once."""
    marks = [text for _, text in piece.chain.sides[0].words]
    return not piece.chain.signs and len(marks) == 7 and marks[::2] == ["(", "_", marks[4], ")"]


def is_example(piece: Piece) -> bool:
    """As in "typically η = 0.1", which does not set the letter."""
    valued = piece.chain.signs == ("=",) and is_range(piece.chain, values=True)
    return valued and bool(phrases.ILLUSTRATING.search(piece.before[-20:]))


def is_range(chain: Chain, values: bool = False) -> bool:
    """A lone letter, or a letter with bounds: the look of a condition."""
    if "=" in chain.signs and not values:
        return False
    lone = any(len(side.words) == 1 and side.words[0][0] == "LETTER" for side in chain.sides[:2])
    return lone and all(len(side.words) < 10 for side in chain.sides)


def _is_aside(chain: Chain) -> bool:
    """A range in brackets, as set beside a display."""
    words = chain.sides[0].words
    fenced = 4 < len(words) < 30 and words[0] == ("OPEN", "(") and words[-1] == ("CLOSE", ")")
    return (
        fenced
        and not chain.signs
        and words[2][0] in ("RELATION", "_COMMA")
        and any(w[0] == "RELATION" for w in words)
    )


def _pieces(
    tex: str, macros: tuple[Macro, ...], offset: int, display: bool
) -> Iterator[Piece | str]:
    parts = split_formula(tex, macros)
    if len(parts) == 1 and not isinstance(parts[0], str) and not _is_aside(parts[0]):
        yield record(Piece, (parts[0], offset, "", "", (), False, display, False))
        return
    fellows: list[Side] = []
    stated = False  # The piece before is a statement, which a range after it would govern.
    for at, part in enumerate(parts):
        if isinstance(part, str):
            if not fellows:
                yield f" {part.lower()} " if part != "\n" else " , "
        elif _is_aside(part):
            start, end = part.sides[0].start + 1, part.sides[0].end - 1
            yield " for "
            for inner in _pieces(tex[start:end], macros, offset + start, display):
                yield inner._replace(nested=True) if isinstance(inner, Piece) else inner
        elif not part.signs and _leads_to_relation(parts, at):
            fellows.append(part.sides[0])
        else:
            rest = parts[at + 1 : at + 3]
            listed = len(rest) == 2 and rest[0] == "," and isinstance(rest[1], Chain)
            if listed and isinstance(rest[1], Chain):
                # In "0 < x, y < 1" each half lends its bound to the other.
                shared = len(part.sides[-1].words) == 1 and part.sides[-1].words[0][0] == "LETTER"
                lone = not rest[1].signs and not _leads_to_relation(parts, at + 2)
                listed = lone or (shared and part.signs[-1:] in (("<",), ("<=",)))
            if stated and parts[at - 1 - 2 * len(fellows)] == "," and part.signs and is_range(part):
                yield " for "
            stated = bool(part.signs) and not is_range(part)
            yield Piece(part, offset, "", "", tuple(fellows), bool(listed and part.signs), display)
            fellows = []


def _leads_to_relation(parts: tuple[Chain | str, ...], at: int) -> bool:
    for position, part in enumerate(parts[at : at + 16]):
        if isinstance(part, str) != (position % 2 == 1) or (isinstance(part, str) and part != ","):
            return False
        if isinstance(part, Chain):
            words = part.sides[0].words
            if not words or words[0][0] not in ("LETTER", "ACCENT") or len(words) > 6:
                return False
            if part.signs:
                return True
    return False


def _continued(piece: Piece, previous: Piece | None) -> Piece:
    """Give a chain that opens with a relation the last side of the chain before it."""
    sides, signs, modulus = piece.chain
    if sides[0].words and sides[-1].words:
        return piece
    if signs and not sides[-1].words:
        sides, signs = sides[:-1], signs[:-1]
    if not sides[0].words:
        if previous and signs:
            last, shift = previous.chain.sides[-1], previous.offset - piece.offset
            sides = (last._replace(start=last.start + shift, end=last.end + shift), *sides[1:])
        else:
            sides, signs = sides[1:], signs[1:]
            piece = piece._replace(listed=True)  # Its subject is in the prose.
    return piece._replace(chain=Chain(sides, signs, modulus))
