"""What a result is about: which letters are functions, and what kind of thing each letter is.

Nothing here depends on the order of the text. A letter's sort is the widest that any sentence
gives it, which is the safe side for a proof; a scope narrows it where a declaration is in force.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from checker.claims import phrases
from checker.claims.sentences import Piece, Sentence
from checker.model.claim import Conventions
from checker.model.problem import Sort
from checker.syntax.chains import CLOSERS, OPENERS, Word
from checker.syntax.conditions import NUMBER_SETS
from checker.syntax.lexicon import Lexicon

WIDTH: tuple[Sort, ...] = (
    "natural",
    "integer",
    "rational",
    "real",
    "complex",
    "field",
    "ring",
    "other",
)
_SORT_OF_WORD: dict[str, Sort] = {"index": "natural", "indices": "natural", "prime": "natural"}
_SORT_OF_WORD |= {sort: sort for sort in WIDTH[:5]}
_SET_SIGNS = frozenset({"⊆", "⊊", "⊇", "⊋", "⊈", "∪", "∩", "∖", "⊔"})
_ORDER = frozenset({"<", "<=", ">", ">="})
_COUNTERS = frozenset("ijklmnpqrsdtNKMJ")
_ARITHMETIC = frozenset({"PLUS", "MINUS", "TIMES", "SLASH", "NUMBER", "LETTER", "_SUP", "_BANG"})


class Subject(NamedTuple):
    lexicon: Lexicon
    sorts: dict[str, Sort]  # By letter; an indexed letter has an underscore.
    narrowest: dict[str, Sort]
    default: Sort
    matrices: bool  # Capital letters may not commute.
    modular: bool  # Numerals may be residues.
    abstract: bool  # 0 and 1 may belong to a ring.

    def sort(self, key: str) -> Sort:
        if key in self.sorts:
            return self.sorts[key]
        capital = key[0].isupper() and len(key.rstrip("_")) == 1
        return "ring" if self.matrices and capital and self.default != "other" else self.default


def key_of(words: Sequence[Word]) -> str:
    """The letter that these words are, with an underscore when it is indexed; else nothing."""
    if not words or words[0][0] != "LETTER":
        return ""
    after, indexed = _past_scripts(words, 0, ("_SUB", "_PRIME"))
    return words[0][1] + "_" * indexed if after == len(words) else ""


def declared(pieces: Sequence[Piece]) -> Iterator[tuple[Piece, Sort | None, str]]:
    """Each piece with the sort and the sign that the words round it give to its letters."""
    found: list[tuple[Sort | None, str]] = []
    for piece in pieces:
        words = phrases.DECLARED_BEFORE.search(piece.before[-60:])
        sort, sign = (words["sort"], words["sign"]) if words else (None, None)
        if not (sort or sign) and found and piece.before.strip(" ,") in ("", "and"):
            plural = piece.before.strip() and not piece.chain.signs or len(piece.chain.sides) == 2
            found.append(found[-1] if plural and _is_plural(pieces, len(found)) else (None, ""))
            continue
        found.append(
            (_SORT_OF_WORD.get(sort or ""), phrases.SIGNS.get((sign or "").replace("-", ""), ""))
        )
    for at in reversed(range(len(pieces))):
        words = phrases.DECLARED_AFTER.match(pieces[at].after)
        if not words or not (words["sort"] or words["sign"]):
            continue
        sign = phrases.SIGNS.get((words["sign"] or "").replace("-", ""), "")
        while not pieces[at].chain.signs or len(pieces[at].chain.sides) == 2:
            found[at] = (_SORT_OF_WORD.get(words["sort"] or ""), sign)
            if (
                not at
                or pieces[at].before.strip(" ,") not in ("", "and")
                or pieces[at - 1].chain.signs
            ):
                break
            at -= 1
    return ((piece, *facts) for piece, facts in zip(pieces, found, strict=True))


def _is_plural(pieces: Sequence[Piece], at: int) -> bool:
    while at and pieces[at].before.strip(" ,") in ("", "and"):
        at -= 1
    return pieces[at].before.endswith("s ")


def subject_sides(piece: Piece) -> list[tuple[Word, ...]]:
    """The letters that a declaration is about: the x of "a real 0 < x"."""
    sides = [side.words for side in piece.chain.sides[:2]]
    first = (
        next((words for words in sides if key_of(words)), None)
        if sides[0][0][0] == "NUMBER"
        else sides[0]
    )
    return [*(side.words for side in piece.fellows), *([first] if first else [])]


def survey(
    own: Sequence[Sentence],
    quoted: Sequence[Sentence],
    title: str,
    conventions: Conventions,
    notes: bool,
) -> Subject:
    """`own` is the statement and the proof; `quoted`, facts and remarks, may be about other things."""
    usage = _Usage()
    for sentence in quoted:
        usage.sentence(sentence)
    borrowed, usage.sorts = usage.sorts, {}
    for sentence in own:
        usage.sentence(sentence)
    text = " ".join([title.lower(), *(sentence.text for sentence in own), *_spelled(own)])
    everything = " ".join([text, *(sentence.text for sentence in quoted)])
    default = _default_sort(text)
    sorts: dict[str, Sort] = {}
    if default != "other":
        sorts |= dict.fromkeys(usage.ordered, "real")
        sorts |= dict.fromkeys(usage.counters & _COUNTERS, "integer" if notes else "natural")
    for table in (borrowed, usage.sorts):
        widest = {key: max(found, key=WIDTH.index) for key, found in table.items()}
        # A fact's "real n" does not outweigh the proof's use of n as an index.
        sorts = widest | sorts if table is borrowed and default == "real" else sorts
        sorts |= widest if table is usage.sorts else {}
    sorts |= {key: "other" for key in usage.sets if key not in usage.sorts}
    narrowest = {
        key: min(found, key=WIDTH.index) for key, found in (borrowed | usage.sorts).items()
    }
    lexicon = _lexicon(usage, sorts, everything, conventions, notes)
    lexicon = lexicon._replace(
        conjugates=default == "complex", cycles=bool(phrases.CYCLES.search(everything))
    )
    abstract = bool(phrases.ALGEBRA.search(text) or phrases.FIELD.search(text))
    return Subject(
        lexicon,
        sorts,
        narrowest,
        default,
        bool(phrases.LINEAR.search(text)) or usage.tables,
        bool(phrases.MODULAR.search(text)),
        abstract,
    )


def _spelled(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        for piece in sentence.pieces:
            for side in piece.chain.sides:
                if any(kind == "THING" or text in "𝔽F" for kind, text in side.words):
                    yield " ".join(text for _, text in side.words)


def _default_sort(text: str) -> Sort:
    if phrases.ORDINALS.search(text):
        return "other"
    if phrases.ALGEBRA.search(phrases.COMMUTATIVE.sub("", text).replace("ordered ring", "")):
        return "ring"
    if phrases.COMPLEX.search(text):
        return "complex"
    if phrases.COMMUTATIVE.search(text) or phrases.FIELD.search(text):
        return (
            "real" if phrases.ORDERED.search(text) and not phrases.MODULAR.search(text) else "field"
        )
    return "real"


def _lexicon(
    usage: "_Usage", sorts: dict[str, Sort], text: str, conventions: Conventions, notes: bool
) -> Lexicon:
    stated = {key for key, found in usage.sorts.items() if key not in usage.maps and found}
    functions = usage.functions | set(conventions.functions) | ({"f", "f_"} - stated)
    numbers = (usage.numbers - usage.maps - ({"f", "f_"} - stated)) | stated
    numbers -= set(conventions.functions)
    constants = {"e", "π", "i"} - usage.introduced - usage.maps
    constants -= {"i"} & usage.counters if not phrases.COMPLEX.search(text) else set()
    if phrases.ALGEBRA.search(text) or "edge" in text or "eccentricity" in text:
        constants -= (
            {"e"} if not phrases.COMPLEX.search(text) and "exponential" not in text else set()
        )
    if "prime" in text or phrases.ALGEBRA.search(text):
        constants -= {"π"} & usage.functions
    embeddings = set(conventions.embeddings) | (
        {"ι"} - usage.maps if usage.counts("ι", sorts) else set()
    )
    successor = conventions.successor
    if not successor and "σ" not in usage.maps and phrases.SUCCESSOR.search(text):
        ordinary = not phrases.CYCLES.search(text) and "divisor" not in text
        successor = "σ" if ordinary and usage.counts("σ", sorts) else ""
    return Lexicon(
        frozenset(functions - constants | embeddings),
        frozenset(numbers - embeddings),
        frozenset(constants),
        frozenset(embeddings),
        successor,
        None if notes else conventions.naturals_from,
        probability=bool(phrases.PROBABILITY.search(text)) and "E" not in usage.introduced,
        notes=notes,
    )


def _past_scripts(words: Sequence[Word], at: int, kinds: tuple[str, ...]) -> tuple[int, bool]:
    """The position after a letter's scripts of these kinds, and whether it has an index."""
    at, indexed = at + 1, False
    while at < len(words) and words[at][0] in kinds:
        kind = words[at][0]
        at += 1
        if kind != "_PRIME" and at < len(words):
            indexed |= kind == "_SUB" and words[at][0] != "MARK"
            at = _past_group(words, at)
    return at, indexed


def _past_group(words: Sequence[Word], at: int) -> int:
    depth = 0
    for position in range(at, len(words)):
        depth += (words[position][0] in OPENERS) - (words[position][0] in CLOSERS)
        if depth <= 0:
            return position + 1
    return len(words)


class _Usage:
    """How each letter is used, from the tokens alone."""

    def __init__(self) -> None:
        self.functions: set[str] = set()
        self.maps: set[str] = set()  # Declared or defined as functions.
        self.numbers: set[str] = set()
        self.counters: set[str] = set()
        self.ordered: set[str] = set()
        self.sets: set[str] = set()
        self.introduced: set[str] = set()
        self.sorts: dict[str, set[Sort]] = {}
        self.arguments: dict[str, set[str]] = {}
        self.tables = False
        self.seen: set[tuple[Word, ...]] = set()

    def counts(self, letter: str, sorts: dict[str, Sort]) -> bool:
        """Is this letter applied, and for all we can see to whole numbers?"""
        found = self.arguments.get(letter)
        if not found:
            return False
        whole = [
            a
            for a in found
            if a.isdigit() or sorts.get(a, "natural" if a in _COUNTERS else "") in WIDTH[:3]
        ]
        return 2 * len(whole) >= len(found)

    def sentence(self, sentence: Sentence) -> None:
        for piece, sort, _ in declared(sentence.pieces):
            sides, signs, _ = piece.chain
            if sort:
                for words in subject_sides(piece):
                    self.declare(key_of(words), sort)
            for side in (*piece.fellows, *sides):
                if side.words not in self.seen:
                    self.seen.add(side.words)
                    self.side(side.words)
            if signs:
                self.chain(piece)

    def declare(self, key: str, sort: Sort) -> None:
        if key:
            self.sorts.setdefault(key, set()).add(sort)
            self.introduced.add(key)

    def chain(self, piece: Piece) -> None:
        sides, signs, _ = piece.chain
        keys = [key_of(side.words) for side in sides]
        if signs[0] == ":" and keys[0] and "→" in signs:
            target = sides[-1].words
            sort = NUMBER_SETS.get(target[0][1]) if len(target) == 1 else None
            if not (
                keys[0] in "ισ"
                and sides[1].words[:1] in ((("THING", "ℕ"),), (("THING", "ℚ"),), (("THING", "ℤ"),))
            ):
                self.maps.add(keys[0])
            self.functions.add(keys[0])
            if sort:
                self.sorts.setdefault(keys[0], set()).add(sort)
            return
        first = sides[0].words
        if signs[0] == ":=" and first[0][0] == "LETTER" and first[1:2] == (("OPEN", "("),):
            self.functions.add(first[0][1])
            numeral = len(first) > 2 and (first[2][0] == "NUMBER" or first[2][1] in "nkmσ")
            self.maps |= set() if numeral and first[0][1] in "ισ" else {first[0][1]}
        if signs[0] == ":=" or (signs[0] == "=" and keys[0] == "i"):
            self.introduced.add(keys[0])
        for at, sign in enumerate(signs):
            left, right = keys[at : at + 2]
            if sign in ("∈", "∉"):
                self.member(
                    [left, *(key_of(side.words) for side in piece.fellows)],
                    sides[at + 1].words,
                    sign,
                )
                self.sets.add(right)
            elif sign in _SET_SIGNS:
                self.sets |= {left, right}
            elif sign in _ORDER:
                self.numbers |= {left, right}
                numeral = any(side.words[:1] and side.words[0][0] == "NUMBER" for side in sides)
                self.ordered |= {left, right} if numeral else set()
                self.introduced |= {left, right} & {"i"}
            elif sign == "=" and any(
                side.words[:1] and side.words[0][1] in ("\\{", "∅") for side in sides
            ):
                self.sets |= {left, right}

    def member(self, keys: list[str], container: tuple[Word, ...], sign: str) -> None:
        self.introduced |= (
            set(keys) - {"π"} if len(container) == 1 and container[0][0] == "LETTER" else set()
        )
        if sign == "∈" and container and container[0][1] in NUMBER_SETS:
            plain = len(container) == 1 or container[-1][0] == "MARK"
            for key in keys if plain else ():
                self.declare(key, NUMBER_SETS[container[0][1]])

    def side(self, words: tuple[Word, ...]) -> None:
        below: list[int] = []  # Where each open subscript ends.
        for at, (kind, text) in enumerate(words):
            if kind == "_SUB" and words[at - 1][0] != "CLOSE":
                below.append(_past_group(words, at + 1))
            elif kind == "BEGIN":
                self.tables |= text.endswith("matrix")
            elif kind == "_BINOM":
                self.counters |= {
                    t for _, t in words[at : _past_group(words, _past_group(words, at + 1))]
                }
            if kind != "LETTER":
                continue
            while below and below[-1] <= at:
                below.pop()
            after, indexed = _past_scripts(words, at, ("_SUB", "_PRIME"))
            key = text + "_" * indexed
            before = words[at - 1] if at else ("", "")
            following = words[after] if after < len(words) else ("", "")
            if (below and not any(t == "→" for _, t in words[at : below[-1]])) or following[
                0
            ] == "_BANG":
                self.counters.add(key)
            if following == ("OPEN", "("):
                self.applied(key, words[after + 1 : _past_group(words, after) - 1], words[at:after])
            elif _SET_SIGNS & {before[1], following[1]}:
                self.sets.add(key)
            elif following[0] in _ARITHMETIC or before[0] in _ARITHMETIC or before[0] == "CLOSE":
                inverse = words[after : after + 4] == _INVERSE
                self.numbers |= set() if inverse else {key}

    def applied(self, key: str, inside: tuple[Word, ...], name: tuple[Word, ...]) -> None:
        letters = [text for kind, text in inside if kind in ("LETTER", "NUMBER")]
        self.arguments.setdefault(key, set()).update(letters[:1])
        if key == "ι":
            self.counters.update(letters)
        listed = any(kind == "_COMMA" for kind, _ in inside)
        numeral = len(inside) == 1 and inside[0][0] == "NUMBER"
        if key_of(inside) or numeral or listed or name[-1][0] == "_PRIME":
            self.functions.add(key)


_INVERSE = (("_SUP", "^"), ("_LBRACE", "{"), ("MINUS", "-"), ("NUMBER", "1"))
