"""What the words round a piece declare of its letters: a sort, a sign, a law."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from checker.claims import phrases
from checker.claims.sentences import Piece
from checker.model.problem import Sort
from checker.model.span import record
from checker.model.term import ONE, ZERO, Term
from checker.syntax.chains import Side, Word
from checker.syntax.conditions import NUMBER_SETS

_LISTING = frozenset({" , ", " and ", " , and "})
_I = ("LETTER", "i")
_SORTS: dict[str | None, Sort] = {sort: sort for sort in NUMBER_SETS.values()}
_SORTS |= {"index": "natural", "indices": "natural", "prime": "natural"}


class Declaration(NamedTuple):
    sort: Sort | None = None
    sign: str = ""  # The relation in which it stands to 0.


def declarations(pieces: Sequence[Piece]) -> list[Declaration]:
    """One for each piece: "positive reals a and b", "let n be an integer", "x ∈ ℚ"."""
    found = []
    for at, piece in enumerate(pieces):
        listed = piece.before in _LISTING or piece.after in _LISTING
        first, last = _list_round(pieces, at) if listed else (at, at)
        words = phrases.declared_before(pieces[first].before)
        if first != at and not (pieces[first].before.endswith("s ") and len(piece.chain.signs) < 2):
            words = None
        if first != at and piece.chain.signs == ("=",) and _I in piece.chain.sides[1].words:
            words = None  # "Reals x, y and z = x + iy".
        if not words and len(piece.chain.signs) < 2 and (last == at or not piece.chain.signs):
            words = phrases.declared_after(pieces[last].after)
        sort, sign = words or (None, "")
        found.append(record(Declaration, (_SORTS.get(sort) or member_sort(piece), sign)))
    return found


def array_kind(pieces: Sequence[Piece], at: int) -> str:
    """Whether the words round a piece, or round its list, call it a "vector" or a "matrix"."""
    first, last = _list_round(pieces, at)
    words = phrases.ARRAY_BEFORE.search(pieces[first].before[-10:])
    if words and first != at and not words[0].endswith("s "):
        words = None
    if not words and (last == at or not pieces[last].after.startswith(" is ")):
        words = phrases.ARRAY_AFTER.match(pieces[last].after)
    return (words.lastgroup or "matrix") if words else ""


def member_sort(piece: Piece) -> Sort | None:
    if piece.chain.signs[:1] != ("∈",):
        return None
    words = piece.chain.sides[1].words
    plain = words and (len(words) == 1 or (len(words) == 3 and words[2][0] == "MARK"))
    return NUMBER_SETS.get(words[0][1]) if plain else None


def subject_words(piece: Piece) -> list[tuple[Word, ...]]:
    """The sides that a declaration is about: x in "0 < x < 1", both of "x, y ∈ A"."""
    sides = piece.chain.sides
    bounded = len(sides) > 1 and sides[0].words[:1] and sides[0].words[0][0] in ("NUMBER", "MINUS")
    return [side.words for side in (*piece.fellows, sides[1 if bounded else 0])]


def laws(
    pieces: Sequence[Piece], at: int, subjects: Sequence[Term], read: Callable[[Side], Term | None]
) -> list[Term]:
    """Laws given in words: "a standard normal Z", "Y takes 0 and 1 with probability ½ each"."""
    piece = pieces[at]
    if piece.chain.signs or not subjects:
        return []
    first, last = _list_round(pieces, at)
    shared = first == at or pieces[first].before.endswith("s ")
    named = shared and phrases.STANDARD_NORMAL.search(pieces[first].before)
    if named or phrases.STANDARD_NORMAL_AFTER.match(pieces[last].after):
        return [Term("law", (term, ZERO, ONE), "normal") for term in subjects]
    if at + 1 == len(pieces) or not phrases.TABLE.fullmatch(piece.after):
        return []
    end = _list_round(pieces, at + 1)[1]
    if end + 1 == len(pieces) or not phrases.TABLE_WEIGHT.fullmatch(pieces[end].after):
        return []
    values = pieces[at + 1 : end + 1]
    equal = "each" in pieces[end].after or pieces[end + 1].after.startswith(" each")
    weights = [pieces[end + 1]] * len(values) if equal else pieces[end + 1 : end + 1 + len(values)]
    entries = [entry for pair in zip(values, weights, strict=False) for entry in pair]
    table = [term for p in entries if not p.chain.signs and (term := read(p.chain.sides[0]))]
    return [Term("law", (subjects[0], *table), "table")] if len(table) == 2 * len(values) else []


def _list_round(pieces: Sequence[Piece], at: int) -> tuple[int, int]:
    """The ends of the list "a, b and c" that holds this piece."""
    first = last = at
    while first and at - first < 20 and pieces[first].before in _LISTING:
        first -= 1
    while last + 1 < len(pieces) and last - at < 20 and pieces[last].after in _LISTING:
        last += 1
    return first, last
