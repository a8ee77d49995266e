"""Formulas as SMT-LIB text over their normal forms. Every name in it is generated.

What is not a number gets a label, of which the solver learns only whether it equals another.
A comparison whose terms may have no value is given whichever truth helps the proof least.
"""

from functools import lru_cache
from math import lcm

from flint import fmpz

from checker.kernel.algebra import Algebra
from checker.kernel.domains import conditions
from checker.kernel.integers import floor
from checker.kernel.limits import DeclinedError, TooLargeError
from checker.kernel.normal import difference, normal
from checker.kernel.ratios import (
    NOUGHT,
    Polynomial,
    Ratio,
    atoms_in,
    powers_in,
)
from checker.kernel.shapes import SIGNS, shape
from checker.kernel.sorts import INTEGERS, NUMBERS, REALS
from checker.model.term import IMAGINARY, Term

HIGHEST_DEGREE = 24
MOST_TERMS = 200
LONGEST_NUMERAL = 40_000  # In bits.
_MIRRORS = {">": "<", ">=": "<="}


def every(*formulas: str) -> str:
    if len(formulas) == 1:
        return formulas[0]
    return _joined("and", [formula for formula in formulas if formula != "true"] or ["true"])


def some(*formulas: str) -> str:
    return f"(or false {' '.join(formulas)})"


def given(*formulas: str) -> str:
    """The last follows from the others."""
    *premises, conclusion = formulas
    premise = every(*premises)
    return conclusion if premise == "true" else f"(=> {premise} {conclusion})"


class Encoding:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self.mentioned: list[int] = []  # Atoms, in order of first use.
        self.extras: dict[object, tuple[str, bool]] = {}  # Further variables.
        self.whole: dict[str, None] = {}  # Integer expressions that are compared with zero.
        self.degree = 1
        self.exponents: dict[int, int] = {}  # The highest of each atom.
        self._texts: dict[Term, str] = {}
        # By identity, since a polynomial is slow to hash; each entry keeps its two sides alive.
        self._gaps: dict[tuple[int, int, bool], tuple[tuple[str, ...], Ratio, Ratio]] = {}

    def variables(self) -> tuple[tuple[str, bool], ...]:
        """Each name, and whether it stands for an integer."""
        atoms = self.algebra.atoms
        named = ((f"a{index}", atoms[index].sort in INTEGERS) for index in self.mentioned)
        return (*named, *self.extras.values())

    def extra(self, key: object, whole: bool = False) -> str:
        return self.extras.setdefault(key, (f"x{len(self.extras)}", whole))[0]

    def fact(self, formula: Term) -> str:
        """A comparison that is stated outright has values on both sides."""
        try:
            return every(*self._conditions(formula), self.formula(formula, True))
        except DeclinedError:
            return "true"

    def formula(self, formula: Term, asserted: bool) -> str:
        op, args, _ = formula
        if op in ("and", "or"):
            return (every if op == "and" else some)(*(self.formula(arg, asserted) for arg in args))
        if op == "not":
            return f"(not {self.formula(args[0], not asserted)})"
        if op == "implies":
            return given(self.formula(args[0], not asserted), self.formula(args[1], asserted))
        try:
            return (given if asserted else every)(*self._conditions(formula), self._plain(formula))
        except DeclinedError:
            return "true" if asserted else "false"

    def _conditions(self, formula: Term) -> list[str]:
        return [self._plain(needed) for needed, _ in conditions(formula, self.algebra.sorts)]

    def _plain(self, formula: Term) -> str:
        if formula not in self._texts:
            self._texts[formula] = self._encoded(formula)
        return self._texts[formula]

    def _encoded(self, formula: Term) -> str:
        op, args, _ = formula
        algebra = self.algebra
        if op in ("and", "or", "not", "implies"):
            joined = {"and": every, "or": some, "implies": given, "not": "(not {})".format}[op]
            return joined(*map(self._plain, args))
        domain = algebra.sorts.domain(formula)
        if op in SIGNS and domain in NUMBERS:
            return self.compare(difference(algebra, formula), op)
        if domain == "other" and not shape(formula).names:
            raise DeclinedError
        parts = [normal(algebra, arg) for arg in args]
        if op in ("=", "!="):
            same = "true" if algebra.equal(*parts) else self._same_label(*parts)
            return same if op == "=" else f"(not {same})"
        if op == "integer" and domain in REALS:
            return self.compare(parts[0], "=", floor(algebra, parts[0]))
        if op == "divides" and domain in REALS:
            return self._divides(*parts)
        if op == "congruent" and all(map(algebra.integral, parts)):
            return self._divides(parts[2], algebra.subtract(parts[0], parts[1]))
        head = Term(_MIRRORS.get(op, op), (), " ")
        predicate = algebra.atom(head, tuple(parts[:: -1 if op in _MIRRORS else 1]), "other")
        return f"(= {self.text(predicate.top)} 1)"

    def _divides(self, divisor: Ratio, multiple: Ratio) -> str:
        algebra = self.algebra
        if not (algebra.integral(divisor) and algebra.real(multiple)):
            raise DeclinedError
        quotient = floor(algebra, algebra.divide(multiple, divisor))
        return self.compare(multiple, "=", algebra.multiply(divisor, quotient))

    def compare(self, left: Ratio, op: str, right: Ratio = NOUGHT) -> str:
        """Right wherever no denominator is zero."""
        ordered = op not in ("=", "!=")
        if (key := (id(left), id(right), ordered)) not in self._gaps:
            written = self._signed if ordered else self._parts
            self._gaps[key] = written(self.algebra.subtract(left, right)), left, right
        gap = self._gaps[key][0]
        if ordered:
            return f"({op} {gap[0]} 0)"
        zero = every(*[f"(= {part} 0)" for part in gap])
        return zero if op == "=" else f"(not {zero})"

    def _parts(self, gap: Ratio) -> tuple[str, ...]:
        """What vanishes when the ratio does."""
        return tuple([self.text(part) for part in self.algebra.parts(gap.top) if part])

    def _signed(self, gap: Ratio) -> tuple[str]:
        """A product with the ratio's sign."""
        algebra = self.algebra
        if not algebra.real(gap):
            raise DeclinedError
        factors = [self.text(gap.top)]
        for factor, count in gap.bottom:
            if count % 2 and not algebra.has(Ratio(factor), SIGNS[">="]):
                factors.append(self.text(factor))
                self.degree = max(self.degree, 2)
        product = f"(* {' '.join(factors)})" if factors[1:] else factors[0]
        if gap.top and not gap.bottom and algebra.within(gap.top, INTEGERS):
            self.whole.setdefault(product)
        return (product,)

    def defined(self, *ratios: Ratio) -> str:
        below = (Ratio(factor) for ratio in ratios for factor, _ in ratio.bottom)
        return every(*(self.compare(factor, "!=") for factor in below))

    def same(self, left: Ratio, right: Ratio) -> str:
        """For arguments of an unknown function, which may be of any sort."""
        atoms = [self.algebra.atoms[index] for index in atoms_in(left) + atoms_in(right)]
        if all(atom.sort in REALS or atom.head == IMAGINARY for atom in atoms):
            return every(self.defined(left, right), self.compare(left, "=", right))
        return self._same_label(left, right)

    def _same_label(self, left: Ratio, right: Ratio) -> str:
        labels = []
        for ratio in (left, right):
            atom = None if ratio.bottom else self.algebra.atom_of(ratio.top)
            own = atom and atom.sort not in REALS and atom.head != IMAGINARY
            labels.append(self.text(ratio.top) if own else self.extra(ratio))
        return f"(= {labels[0]} {labels[1]})"

    def text(self, polynomial: Polynomial) -> str:
        """A positive multiple of the polynomial, with integer coefficients."""
        if len(polynomial) > MOST_TERMS:
            raise TooLargeError
        ratios = [(m, int(c.numerator), int(c.denominator)) for m, c in polynomial.items()]
        text, highest, powers = _written(tuple(ratios))
        self.degree = max(self.degree, highest)
        for index, n in powers:
            if index not in self.exponents:
                self.mentioned.append(index)
            if n > self.exponents.get(index, 0):
                self.exponents[index] = n
        return text


@lru_cache(maxsize=1 << 12)
def _written(
    terms: tuple[tuple[tuple[int, ...], int, int], ...],
) -> tuple[str, int, list[tuple[int, int]]]:
    """From monomials and their coefficients: the text, its degree, and the powers of its atoms."""
    highest = max((sum(monomial) for monomial, _, _ in terms), default=0)
    scale, said, powers = lcm(*[bottom for _, _, bottom in terms]), [], list[tuple[int, int]]()
    for monomial, top, bottom in sorted(terms, reverse=True):
        size, own = top * scale // bottom, powers_in(monomial)
        if highest > HIGHEST_DEGREE or size.bit_length() > (
            LONGEST_NUMERAL if highest < 3 else 512
        ):
            raise TooLargeError
        factors = [f"a{index}" for index, n in own for _ in range(n)]
        if size != 1 or not factors:
            factors.insert(0, f"(- {fmpz(-size)})" if size < 0 else str(fmpz(size)))
        said.append(_joined("*", factors))
        powers += own
    return _joined("+", said or ["0"]), highest, powers


def _joined(op: str, parts: list[str]) -> str:
    return f"({op} {' '.join(parts)})" if parts[1:] else parts[0]
