"""Decides whether a piece in an asserting clause is really asserted, and how far."""

from typing import Literal, NamedTuple

from checker.claims import phrases
from checker.claims.clauses import Clause
from checker.claims.sentences import Piece

Force = Literal[
    "full",  # An error if false.
    "calculation",  # An error only if it is a false calculation.
    "none",  # It may be false on purpose; only a proof is of use.
    "assumed",  # Not asserted at all.
]


class Role(NamedTuple):
    force: Force
    why: str = ""
    binding: bool = True  # Later claims may rest on it.


ASSERTED = Role("full")


def assumed(why: str) -> Role:
    return Role("assumed", why, binding=False)


def role_of(piece: Piece, clause: Clause, position: int) -> Role:
    """The role of a clause's piece at this position, from the words of the clause alone."""
    earlier = "¤".join(clause.text.split("¤")[: position + 1])
    if phrases.DENIED_AFTER.match(piece.after) or phrases.DENIED_BEFORE.search(piece.before[-30:]):
        return assumed("denied")
    if _is_alternative(piece, clause, earlier):
        return assumed("one of several alternatives")
    if piece.listed:
        return Role("none", "it runs on in a list", binding=False)
    if phrases.NEGATION.search(earlier) and not _negation_is_spent(earlier):
        return Role("none", "it may be denied", binding=False)
    if phrases.QUOTING.search(earlier):
        return Role("none", "it may be quoted or sought, not stated", binding=False)
    if phrases.SUBJECT.match(piece.after):
        return Role("calculation", "it may be spoken of, not stated", binding=False)
    return ASSERTED


def _is_alternative(piece: Piece, clause: Clause, earlier: str) -> bool:
    near = piece.before.rstrip().endswith(" or") or piece.after.lstrip(" ,").startswith("or ")
    if near and "or equivalently" not in piece.before + piece.after:
        return True
    listed = any(
        word != "or" for word in phrases.ALTERNATIVE.findall(earlier) if word != "respectively"
    )
    return listed or " or ¤" in clause.text


def _negation_is_spent(earlier: str) -> bool:
    """In "x is not 0, and A" the negation stops at the comma."""
    rest = phrases.NEGATION.split(earlier)[-1]
    return ", and" in rest and "that" not in rest
