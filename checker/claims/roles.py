"""Decides whether a piece in an asserting clause is really asserted, and how far."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from checker.claims import phrases
from checker.claims.clauses import Clause
from checker.claims.patterns import occurs
from checker.claims.sentences import Piece, Sentence, is_example

Force = Literal[
    "assumed",  # Not asserted at all.
    "none",  # It may be false on purpose; only a proof is of use.
    "calculation",  # An error only if it is a false calculation.
    "full",  # An error if false.
]
_STRENGTH: tuple[Force, ...] = get_args(Force)


class Role(NamedTuple):
    force: Force
    why: str = ""
    binding: bool = True  # Later claims may rest on it.

    def within(self, other: "Role") -> "Role":
        """The weaker of the two."""
        weaker = other if _STRENGTH.index(other.force) < _STRENGTH.index(self.force) else self
        binding = self.binding and other.binding
        return weaker if weaker.binding == binding else weaker._replace(binding=binding)


def assumed(why: str) -> Role:
    return Role("assumed", why, binding=False)


ASSERTED = Role("full")
QUOTED = Role("none", "it may be quoted or sought, not stated", binding=False)
ASKED = Role("none", "it is asked, not stated", binding=False)
GOVERNED = Role("calculation", "a later condition may govern it", binding=False)
LISTED = Role("none", "it is one of a list", binding=False)
_AMONG_CASES = LISTED._replace(force="calculation")
SHORTHAND = Role("none", "the last sign of a chain may speak of its first side")
REDUCTIO = Role("calculation", "it may be part of an argument by contradiction")
_ABSURD = REDUCTIO._replace(force="none")


def role_of(piece: Piece, clause: Clause, position: int) -> Role:
    """The role of a clause's piece at this position, from the words of the clause alone."""
    earlier = "¤".join(clause.text.split("¤", position + 1)[: position + 1])
    if phrases.DENIED_AFTER.match(piece.after) or phrases.DENIED_BEFORE.search(piece.before[-30:]):
        return assumed("denied")
    if phrases.OR.search(f"{piece.before[-4:]}{clause.text}{piece.after[:22]}"):
        return assumed("one of several alternatives")
    if phrases.HEDGE.search(earlier):
        if phrases.ALTERNATIVE.search(earlier):
            return assumed("one of several alternatives")
        if phrases.QUOTING.search(earlier):
            return QUOTED
        # In "x is not 0, and A" the negation stops at the comma.
        rest = phrases.NEGATION.split(earlier)[-1]
        if rest != earlier and (", and" not in rest or "that" in rest):
            return Role("none", "it may be denied", binding=False)
    if piece.listed or is_example(piece):
        return LISTED
    if occurs(phrases.LISTED, clause.text):
        return _AMONG_CASES
    if phrases.SUBJECT.match(piece.after):
        return Role("calculation", "it may be spoken of, not stated", binding=False)
    return ASSERTED


class Doubts:
    """Where a block's sentences speak of a contradiction, before which falsehood is intended."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.cues = [
            max((cue.start() for cue in phrases.CONTRADICTION.finditer(s.text)), default=-1)
            for s in sentences
        ]
        self.last = max((at for at, cue in enumerate(self.cues) if cue >= 0), default=-1)

    def is_past(self, number: int, clause: Clause) -> bool:
        """Does this clause draw the conclusion from a contradiction just reached?"""
        resumes = clause.fresh or clause.cue in ("so", "hence", "thus", "therefore", "whence")
        return (
            0 <= self.cues[number] < clause.end - len(clause.text)
            and resumes
            and not clause.cue.startswith("contra")
        )

    def role(self, number: int, clause: Clause, piece: Piece, supposing: bool) -> Role:
        reason = clause.cue in ("since", "because")
        if clause.cue.startswith("contra"):
            return REDUCTIO._replace(binding=False)
        if reason and not supposing:
            return ASSERTED
        sentence, start = self.sentences[number], clause.end - len(clause.text)
        final = (
            piece is sentence.pieces[-1]
            and max(self.cues[number + 1 : number + 2], default=-1) >= 0
        )
        if start <= self.cues[number] or final or (supposing and self.last > number):
            return _ABSURD
        return REDUCTIO if not reason and phrases.FAILURE.search(sentence.text, start) else ASSERTED
