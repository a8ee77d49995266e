"""Notes how a text uses each letter, from its tokens alone, before any formula is read."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from checker.claims import phrases
from checker.claims.declarations import array_kind, declarations, subject_words
from checker.claims.patterns import occurs
from checker.claims.sentences import Piece, Sentence
from checker.model.problem import Sort
from checker.syntax.chains import CLOSERS, OPENERS, Word
from checker.syntax.conditions import NUMBER_SETS

_SET_SIGNS = frozenset({"⊆", "⊊", "⊇", "⊋", "⊈", "∪", "∩", "∖", "⊔"})
_ORDER = frozenset({"<", "<=", ">", ">="})
_OPERANDS = frozenset({"PLUS", "MINUS", "TIMES", "SLASH", "NUMBER", "LETTER", "_BANG"})
_INVERSE = (("_LBRACE", "{"), ("MINUS", "-"), ("NUMBER", "1"))
_SPACE = re.compile(r"[ℝℂℚℤ]\^(?:[2-9]|[a-zN](?:\+1)?)")
_EULER = re.compile(r"2\.7|lim|∑|exp|…|e$|E$")  # What e is said to be when it is the constant.
_COUNTABLE = ("ℕ", "ℤ", "ℚ")


class _Roles(NamedTuple):
    functions: set[str]
    numbers: set[str]
    counters: set[str]  # In an index, under a factorial or in a binomial coefficient.
    sets: set[str]
    arguments: set[tuple[str, str]]  # A letter, and the first letter or numeral it is applied to.
    notation: set[str]
    restricted: set[str]  # Given a range.
    extended: set[str]  # Written with a negative index.
    alone: set[str]  # With no letter or bracket after it, as the d of dx never is.


def _no_roles() -> _Roles:
    return _Roles._make([set() for _ in _Roles._fields])


class Usage:
    """Letters are keyed as in `Lexicon`."""

    def __init__(self) -> None:
        self.roles = _no_roles()
        self.maps: set[str] = set()  # Declared or defined as functions.
        self.ordered: set[str] = set()  # Compared with a numeral.
        self.valued: set[str] = set()  # Said to equal a fraction or a numeral above 1.
        self.mentioned: set[str] = set()  # On their own, in prose.
        self.vectors: set[str] = set()
        self.matrices: set[str] = set()
        self.redefined: set[str] = set()  # Signs of multiplication that the text defines anew.
        self.congruences = False
        self.introduced: set[str] = set()
        self.sorts: dict[str, set[Sort]] = {}
        self.values: dict[str, set[Sort]] = {}  # Of declared functions.
        self.domains: dict[str, set[str]] = {}
        self.seen: set[tuple[Word, ...]] = set()

    def add(self, sentence: Sentence) -> None:
        pieces, arrays = sentence.pieces, "vector" in sentence.text or "matri" in sentence.text
        for at, (sort, _) in enumerate(declarations(pieces)):
            piece = pieces[at]
            for words in subject_words(piece) if sort else ():
                if sort and (key := key_of(words)):
                    self.sorts.setdefault(key, set()).add(sort)
                    self.introduced.add(key)
            for side in piece.chain.sides:
                if len(side.words) > 1 and side.words not in self.seen:
                    self.seen.add(side.words)
                    for place, found in _roles_found(side.words):
                        self.roles[place].update(found)
                elif len(side.words) == 1:
                    kind, text = side.words[0]
                    (self.roles.notation if kind == "THING" else self.roles.alone).add(text)
            self.kinds(piece, array_kind(pieces, at) if arrays else "")
            if piece.chain.signs:
                self.chain(piece)
                self.meanings(piece, sentence)
            else:
                self.mentioned.add(key := key_of(piece.chain.sides[0].words))
                if key == "π" and piece.before.endswith("let "):
                    self.introduced.add(key)

    def kinds(self, piece: Piece, named: str) -> None:
        """Vectors and matrices, by the words round them or by what they lie in."""
        sides, signs, _ = piece.chain
        if signs[:1] == ("∈",) or (not signs and piece.before.endswith(phrases.WITHIN)):
            container = "".join([text for _, text in sides[-1].words[:12] if text not in "{}"])
            self.roles.notation.add(f"{key_of(sides[0].words)}∈{container}")
            if signs and container.endswith("∞]"):  # With ∞ among its values, nothing cancels.
                self.roles.sets.update(map(key_of, subject_words(piece)))
            named = "vector" if signs and _SPACE.fullmatch(container) else named
        for words in subject_words(piece) if named else ():
            # "Matrices AB = BA" says it of the first factor at least.
            end = _past_name(words, 0)[0]
            if (key := key_of(words[:end])) and (end == len(words) or words[end][0] == "LETTER"):
                (self.vectors if named == "vector" else self.matrices).add(key)

    def meanings(self, piece: Piece, sentence: Sentence) -> None:
        """An equation may give e, π or * a meaning of its own."""
        if piece.chain.signs[0] not in ("=", ":="):
            return
        left, right = (side.words for side in piece.chain.sides[:2])
        letter = key_of(left)
        unlike_euler = letter == "e" and not any(_EULER.match(text) for _, text in right)
        if unlike_euler or (letter == "π" and _sets_pi(piece)):
            self.introduced.add(letter)
        elif len(left) == 3 and [kind for kind, _ in left] == ["LETTER", "TIMES", "LETTER"]:
            if occurs(phrases.DEFINING, sentence.text):
                self.redefined.update({left[1][1]} - {"·"})
        elif left[:2] == (("LETTER", "π"), ("OPEN", "(")) and len(left) + len(right) == 5:
            self.maps.add("π")  # As in π(10) = 4.

    def chain(self, piece: Piece) -> None:
        sides, signs, _ = piece.chain
        keys = [key_of(side.words) for side in sides]
        starts = [side.words[0] if side.words else ("", "") for side in sides]
        if signs[0] == ":" and keys[0] and "→" in signs:
            self.map(keys[0], natural=starts[1][1] in _COUNTABLE)
            self.domains.setdefault(keys[0], set()).add(keys[1])
            if len(sides[-1].words) == 1 and starts[-1][1] in NUMBER_SETS:
                self.values.setdefault(keys[0], set()).add(NUMBER_SETS[starts[-1][1]])
            return
        first = sides[0].words
        if signs[0] == ":=" and len(first) > 3 and first[1] == ("OPEN", "("):
            self.map(first[0][1], natural=first[2][0] == "NUMBER" or first[2][1] in "nkmσ")
        if (
            signs[0] == "="
            and first[:2] == (("LETTER", "σ"), ("OPEN", "("))
            and piece.before.endswith(("by ", "define "))
        ):
            self.maps.add("σ")
        if signs[0] == ":=" or (signs[0] in ("=", *_ORDER) and keys[0] == "i"):
            self.introduced.add(keys[0])
        for at, sign in enumerate(signs):
            pair = keys[at : at + 2]
            self.congruences |= sign == "≡"
            if sign in ("!=", "∣") or (sign == "∈" and starts[at + 1][1] not in NUMBER_SETS):
                self.roles.restricted.add(pair[0])
            if sign == "=" and _is_telling(sides[at + 1].words):
                self.valued.add(pair[0])
            elif sign in ("∈", "∉"):
                self.roles.sets.add(pair[1])
                self.introduced |= {pair[0]} - {"π"} if pair[1] else set()
            elif sign in _SET_SIGNS or (sign == "=" and starts[at + 1][1] in ("\\{", "∅")):
                self.roles.sets.update(pair)
            elif sign in _ORDER:
                self.roles.numbers.update(pair)
                self.roles.restricted.update(pair)
                self.ordered.update(pair if any(kind == "NUMBER" for kind, _ in starts) else ())

    def map(self, key: str, natural: bool) -> None:
        """ι and σ declared on the naturals are still the usual embedding and successor."""
        self.roles.functions.add(key)
        if not (natural and key in ("ι", "σ")):
            self.maps.add(key)


def _sets_pi(piece: Piece) -> bool:
    """By taking a value for it, or by giving it one far from π, as for a profit."""
    last = piece.chain.sides[-1].words
    far = len(last) == 1 and last[0][0] == "NUMBER" and float(last[0][1]) // 1 != 3
    return far or bool(phrases.ADOPTING.search(piece.before))


def key_of(words: Sequence[Word]) -> str:
    """The letter that these words are, with an underscore when it is indexed; else nothing."""
    if not words or words[0][0] != "LETTER":
        return ""
    if len(words) == 1:
        return words[0][1]
    after, indexed = _past_name(words, 0)
    return words[0][1] + "_" * indexed if after == len(words) else ""


def _is_telling(words: Sequence[Word]) -> bool:
    """A number that is not also a name for a zero or an identity matrix."""
    numeric = all(kind not in ("LETTER", "THING", "BEGIN", "OPEN", "NAME") for kind, _ in words)
    return numeric and any(kind == "NUMBER" and text not in ("0", "1") for kind, text in words)


def _past_name(words: Sequence[Word], at: int) -> tuple[int, bool]:
    """The position after a letter's indices, primes and marks, and whether it has an index."""
    at, indexed = at + 1, False
    while at < len(words):
        kind, marked = words[at][0], words[at + 1 : at + 2] and words[at + 1][0] == "MARK"
        if kind == "_PRIME":
            at += 1
        elif kind == "_SUB" or (kind == "_SUP" and marked):
            indexed |= not marked
            at = _past_group(words, at + 1)
        else:
            break
    return at, indexed


def _past_group(words: Sequence[Word], at: int) -> int:
    depth = 0
    for position in range(at, len(words)):
        depth += (words[position][0] in OPENERS) - (words[position][0] in CLOSERS)
        if depth <= 0:
            return position + 1
    return len(words)


@lru_cache(maxsize=1 << 14)
def _roles_found(words: tuple[Word, ...]) -> list[tuple[int, tuple[Any, ...]]]:
    """By place in `_Roles`. Most are empty, and would take more room than all else."""
    roles: tuple[set[Any], ...] = _roles(words)
    return [(place, tuple(found)) for place, found in enumerate(roles) if found]


def _roles(words: tuple[Word, ...]) -> _Roles:
    roles = _no_roles()
    counting = 0  # Where the index or the binomial coefficient that we are in ends.
    for at, (kind, text) in enumerate(words):
        if kind == "_SUB" and at >= counting and words[at - 1][0] != "CLOSE":
            end = _past_group(words, at + 1)
            counting = 0 if ("RELATION", "→") in words[at:end] else end
        elif kind == "_BINOM" and at >= counting:
            counting = _past_group(words, _past_group(words, at + 1))
        elif kind in ("BEGIN", "THING") or text in ("𝔽", "Res"):
            roles.notation.add(text + "".join(t for _, t in words[at + 1 : at + 2] if t in "/_"))
        if kind != "LETTER":
            continue
        after, indexed = _past_name(words, at)
        key = text + "_" * indexed
        before = words[at - 1] if at else ("", "")
        following = words[after] if after < len(words) else ("", "")
        if key == "d" and following[0] not in ("LETTER", "OPEN", "_SUP"):
            roles.alone.add(key)
        if at < counting or following[0] == "_BANG":
            roles.counters.add(key)
        if following[1] in (">", "∣", "!=") or (
            following[1] in (">=", "=") and ("NUMBER", "0") not in words[after + 1 : after + 2]
        ):
            roles.restricted.add(key)
        if indexed and words[at + 2 : at + 5] == _INVERSE:
            roles.extended.add(key)
        if following == ("OPEN", "("):
            _applied(roles, key, words[after + 1 : _past_group(words, after) - 1], words[after - 1])
        elif before[1] in _SET_SIGNS or following[1] in _SET_SIGNS:
            roles.sets.add(key)
        elif following[0] == "_SUP":
            inverse = words[after + 1 : after + 4] == _INVERSE or words[after + 2 : after + 3] == (
                ("OPEN", "("),
            )
            roles.numbers.update(() if inverse else (key,))
        elif following[0] in _OPERANDS or before[0] in _OPERANDS or before[0] == "CLOSE":
            roles.numbers.add(key)
    return roles


def _applied(roles: _Roles, key: str, inside: tuple[Word, ...], last: Word) -> None:
    found = [text for kind, text in inside if kind in ("LETTER", "NUMBER")]
    roles.arguments.update((key, first) for first in found[:1])
    if key == "ι":
        roles.counters.update(found)
    listed = ("_COMMA", ",") in inside
    if (
        key_of(inside)
        or [kind for kind, _ in inside] == ["NUMBER"]
        or listed
        or last[0] == "_PRIME"
    ):
        roles.functions.add(key)
