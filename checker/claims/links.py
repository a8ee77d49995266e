"""Reads the links of a piece as formulas, and says how far each reading can be trusted."""

from itertools import pairwise
from typing import NamedTuple

from checker.claims import phrases
from checker.claims.declarations import subject_words
from checker.claims.sentences import Piece
from checker.claims.subject import Subject
from checker.claims.terms import label, names, unknown_law
from checker.claims.usage import key_of
from checker.model.term import COMPARISONS, IMAGINARY, Term, node, subterms
from checker.syntax import conditions
from checker.syntax.chains import Chain, Side, Word
from checker.syntax.layout import UnreadableError, parse_layout
from checker.syntax.meaning import Reader, Reading, read_side
from checker.syntax.opaque import opaque

CLAIM_SIGNS = COMPARISONS | {"≡", "≢", "∣", "∤"}
_DEFINING = (":=", "=:")
_INTEGRAL = ("NAME", "∫")
_ANGULAR = frozenset({"sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan"})
_SCALES = (
    "million",
    "billion",
    "thousand",
    "hundred",
    "dozen",
    "percent",
    "cent",
    "k",
    "th",
    "st",
    "nd",
    "rd",
)


class Link(NamedTuple):
    """One adjacent pair. With no formula, `fault` says why and `notation` names the cause."""

    formula: Term | None
    other: Term | None = None  # A second reading, when there is one.
    guessed: bool = False  # The reading is sound for a proof, but a failure may be ours.
    fault: str = ""
    notation: str = ""


class Translator:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.lexicon = subject.lexicon
        self.intervals: dict[str, Term] = {}  # Named sets, as layout trees.
        self.chains: dict[int, tuple[Chain, list[Link]]] = {}  # By identity, which is quicker.
        self.readings: dict[tuple[Word, ...], Reading | Link] = {}

    def read(self, words: tuple[Word, ...]) -> Reading | Link:
        """Or else the link that says why not."""
        if (reading := self.readings.get(words)) is None:
            try:
                reading = read_side(words, self.lexicon)
            except UnreadableError as error:
                reading = Link(None, fault=str(error), notation=error.notation)
            self.readings[words] = reading
        return reading

    def term(self, side: Side) -> Term | None:
        return self._term(side.words)

    def _term(self, words: tuple[Word, ...]) -> Term | None:
        reading = self.read(words)
        return (
            reading.term if isinstance(reading, Reading) and reading.term is reading.other else None
        )

    def link(self, left: Side, sign: str, right: Side, modulus: Side | None = None) -> Link:
        if sign in ("∈", "∼"):
            return self.belonging(left, sign, right)
        if sign not in CLAIM_SIGNS and sign not in _DEFINING:
            return Link(None, fault="this relation is not about numbers", notation=sign)
        first, second, comparable = _without_units(left.words, right.words)
        if comparable is None:
            return Link(None, fault="the two sides are in different units", notation="units")
        sides = [first, second]
        op = {"∣": "divides", "∤": "divides", ":=": "=", "=:": "="}.get(sign, sign)
        if sign in ("≡", "≢") or (modulus and sign in ("=", "!=")):
            if modulus is None:
                return Link(None, fault="the modulus is not stated", notation="≡")
            op = "congruent"
            sides.append(modulus.words)
        readings = []
        for words in sides:
            reading = self.read(words)
            if not isinstance(reading, Reading):
                return reading
            readings.append(reading)
        terms, others, guesses = zip(*readings, strict=True)
        formula, other = Term(op, terms), Term(op, others)
        if sign in ("∤", "≢") or (op == "congruent" and sign == "!="):
            formula, other = node("not", formula), node("not", other)
        guessed = any(guesses) or not comparable or (op == "congruent" and sign == "=")
        return Link(formula, None if terms == others else other, guessed)

    def belonging(self, left: Side, sign: str, right: Side) -> Link:
        member = self.term(left)
        try:
            tree = self.intervals.get(key_of(right.words)) or parse_layout(right.words)
            reader = Reader(self.lexicon)
            if member is None:
                return Link(None)
            if sign == "∼":
                return Link(conditions.law(reader, member, tree))
            formula = conditions.membership(reader, member, tree)
        except UnreadableError:
            return Link(None)
        return Link(
            formula if formula and not reader.ambiguous else label("∈", member, opaque(tree))
        )

    def links(self, piece: Piece) -> list[Link]:
        sides, signs, modulus = chain = piece.chain
        if id(chain) not in self.chains:
            mixed = "≡" in signs or "≢" in signs
            links = [
                self.link(left, sign, right, None if mixed and sign == "=" else modulus)
                for left, sign, right in zip(sides, signs, sides[1:], strict=False)
            ]
            if any(link.formula and _may_mean_otherwise(link.formula) for link in links) or any(
                _has_primitive(side.words) for side in sides
            ):
                links = [link._replace(guessed=True) for link in links]
            self.chains[id(chain)] = chain, links
        links = self.chains[id(chain)][1]
        if "with" in piece.after and phrases.BY_CHANCE.match(piece.after):
            return [Link(None, fault="it holds only by chance", notation="chance")] * len(links)
        return [_as_described(link, piece) for link in links] if "∼" in signs else links

    def names(self, piece: Piece) -> set[str]:
        """The letters of a piece; of an unreadable side, all that it might use."""
        found: set[str] = set()
        for side in (*piece.fellows, *piece.chain.sides):
            if term := self.term(side):
                found |= names(term)
            else:
                found.update(t + mark for k, t in side.words if k == "LETTER" for mark in ("", "_"))
        return found

    def subjects(self, piece: Piece) -> list[Term]:
        """The letters, indexed or not, that a piece could be introducing."""
        short = (words for words in subject_words(piece) if len(words) < 16)
        terms = [term for words in short if (term := self._term(words))]
        terms = [part for term in terms for part in (term.args if term.op == "tuple" else (term,))]
        return [
            t
            for t in terms
            if t.op == "symbol" or (t.op == "apply" and len(t.args) == t.name.count("_"))
        ]

    def fellow_links(self, piece: Piece) -> list[Link]:
        """What "x, y > 0" says of x."""
        sides, signs, _ = piece.chain
        if not signs or signs[0] in ("=", *_DEFINING):
            return []
        return [self.link(fellow, signs[0], sides[1]) for fellow in piece.fellows]

    def name_interval(self, piece: Piece) -> None:
        sides, signs, _ = piece.chain
        if signs[:1] not in (("=",), (":=",)) or len(sides[0].words) != 1:
            return
        letter, words = sides[0].words[0][1], sides[1].words
        if letter.isupper() and words and words[0][0] == "OPEN":
            try:
                tree = parse_layout(words)
            except UnreadableError:
                return
            if (
                tree.op == "fenced"
                and len(tree.args) == 2
                and self.intervals.setdefault(letter, tree) != tree
            ):
                self.intervals[letter] = Term("LETTER", (), letter)


def _may_mean_otherwise(formula: Term) -> bool:
    """A pair that equals a number is a gcd, and beside i an odd root need not be the real one."""
    if {side.op for side in formula.args} == {"tuple", "number"}:
        return True
    left = formula.args[0] if formula.args else formula
    rooted = left.op == "pow" and [arg.op for arg in left.args] == ["neg", "div"]
    return rooted and IMAGINARY in subterms(formula)


def _has_primitive(words: tuple[Word, ...]) -> bool:
    """Primitives are equal only up to a constant."""
    return _INTEGRAL in words and any(
        word == _INTEGRAL and after[0] not in ("_SUB", "_SUP") for word, after in pairwise(words)
    )


def _as_described(link: Link, piece: Piece) -> Link:
    """A law whose parameter may be another than the usual one is not known."""
    law = link.formula
    words = phrases.OTHER_PARAMETER.get(law.name) if law and law.op == "law" else None
    if not (law and words and words.search(piece.before + piece.after)):
        return link
    squared = law.name == "normal" and law.args[-1].op == "pow"
    return link if squared else Link(unknown_law(law.args[0]))


def _without_units(
    left: tuple[Word, ...], right: tuple[Word, ...]
) -> tuple[tuple[Word, ...], tuple[Word, ...], bool | None]:
    """The sides as pure numbers, and whether they are surely in one unit (None: surely not)."""
    units = [{text for kind, text in side if kind == "UNIT"} for side in (left, right)]
    if not (units[0] or units[1]):
        return left, right, True
    texts = {text for _, text in left + right}
    if units[0] | units[1] == {"°"} and (texts & _ANGULAR or "π" in texts):
        left, right = (
            tuple(("THING", "°") if w[0] == "UNIT" else w for w in s) for s in (left, right)
        )
        return left, right, "π" not in texts
    left, right = _drop_units(left), _drop_units(right)
    if units[0] and units[1] and units[0] != units[1] and len(left) == len(right) == 1:
        return left, right, None
    scaled = any(unit.split()[0].lower().rstrip("s") in _SCALES for unit in units[0] | units[1])
    alike = (
        units[0] == units[1]
        or (not units[0] and len(left) > 1)
        or units[0] | units[1] <= {"$", "°"}
    )
    return left, right, alike and not scaled and len(units[0] | units[1]) == 1


def _drop_units(words: tuple[Word, ...]) -> tuple[Word, ...]:
    kept, at = [], 0
    while at < len(words):
        if words[at][0] != "UNIT":
            kept.append(words[at])
        elif words[at + 1 : at + 2] == (("_SUP", "^"),):
            at += 4
        elif [kind for kind, _ in words[at + 1 : at + 3]] == ["SLASH", "THING"]:
            at += 2
        at += 1
    return tuple(kept)
