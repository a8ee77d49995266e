"""What a text has shown about its letters, which decides how its formulas are read."""

from typing import NamedTuple


class Lexicon(NamedTuple):
    """An indexed letter is listed with an underscore: "f" is f(x), "f_" is f_n(x)."""

    functions: frozenset[str] = frozenset()
    numbers: frozenset[str] = frozenset()  # Seen as an operand.
    constants: frozenset[str] = frozenset({"e", "π", "i"})
    doubtful: frozenset[str] = frozenset()  # A formula with one of these refutes nothing.
    embeddings: frozenset[str] = frozenset()
    successor: str = ""
    presumed: bool = False  # The successor is our guess, not a stated convention.
    naturals_from: int | None = 0  # None where the text does not say.
    conjugates: bool = False  # A bar is the complex conjugate.
    probability: bool = False  # A plain E is an expectation.
    cycles: bool = False  # (12) is a permutation and (a/p) a Legendre symbol.
    differentials: bool = False  # No d stands for a number, so dx is one thing.
    natural_log: bool = True  # Nothing suggests that a bare log has another base.
    vectors: frozenset[str] = frozenset()
    redefined: frozenset[str] = frozenset()  # Signs that no longer multiply, as in "define a * b".
    segments: bool = False  # AB is a length.
    notes: bool = False  # School habits: 2½ is two and a half.
