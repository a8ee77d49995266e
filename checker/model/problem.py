"""The question that the kernel is asked about a claim, and the plain record of its answer."""

from typing import Literal, NamedTuple

from checker.model.term import Term

Sort = Literal[
    "natural",  # Contains 0.
    "integer",
    "rational",
    "real",  # Or any ordered field.
    "complex",
    "field",  # Commutative, unordered, of unknown characteristic.
    "ring",  # Products do not commute, sums do: rings, matrices, vectors, words in a group.
    "other",  # Ordinals, cardinals, sets, the unknown: only = is understood.
]
Aim = Literal[
    "prove",  # Only a proof would be used.
    "decide",  # So would a proof of the opposite, or a counterexample with a reason to believe it.
    "witness",  # Every condition is known, so any counterexample would be used.
]
Outcome = Literal[
    "proved",
    "contrary",  # False at every point that meets the hypotheses, and some point does.
    "counterexample",  # False at `witness`, which meets every hypothesis.
    "undefined",  # A term has no value at `witness`, which meets every hypothesis.
    "undecided",
]


class Problem(NamedTuple):
    """Does the goal follow from the hypotheses, wherever the goal's terms have values?"""

    goal: Term
    hypotheses: tuple[Term, ...] = ()  # Without quantifiers, nearest first.
    sorts: tuple[tuple[str, Sort], ...] = ()  # Of symbols and of unknowns' values; else "other".
    numerals: Sort = "real"  # Where 1 + 1 is worked out when no unknown says.
    aim: Aim = "decide"


class Decision(NamedTuple):
    outcome: Outcome
    method: str = ""
    uses: tuple[int, ...] = ()  # Positions in `Problem.hypotheses`.
    conditions: tuple[str, ...] = ()  # What was taken for granted so that terms have values.
    witness: tuple[tuple[str, str], ...] = ()
    values: tuple[str, ...] = ()  # Both sides, simplified or at the witness.
    slip: str = ""  # The small change that would make the goal true, even when undecided.
    boundary: bool = False  # It fails only at the edge of what is allowed.
    reason: str = ""  # Why it is undecided, or which term is undefined.
