"""Ratios together with what is evident about their signs.

Signs are read off the terms of a polynomial, alone or after taking away a multiple of one known
inequality. That is far weaker than a solver, and quick enough to ask at every step.
"""

from functools import cache
from typing import NamedTuple

from checker.kernel import numbers
from checker.kernel.evaluation import enclose
from checker.kernel.limits import Budget, DeclinedError
from checker.kernel.numbers import Value
from checker.kernel.ratios import (
    RING,
    UNIT,
    Polynomial,
    Ratio,
    Ratios,
    atoms_in,
    generator,
    powers_in,
)
from checker.kernel.shapes import ANALYTIC, SIGNS, shape
from checker.kernel.sorts import NUMBERS, Sorts
from checker.model.problem import Sort
from checker.model.term import IMAGINARY, Term, function

Signs = frozenset[int]

ANY = frozenset({-1, 0, 1})
POSITIVE, NONNEGATIVE, NONZERO = SIGNS[">"], SIGNS[">="], SIGNS["!="]
POWER, ROOT = Term("pow"), Term("root")
ABS, FLOOR, LOG, NORM, FACTORIAL = map(function, ("abs", "floor", "log", "norm", "factorial"))


class Known(NamedTuple):
    signs: Signs
    sources: frozenset[int] = frozenset()

    def __and__(self, other: "Known") -> "Known":
        if self.signs <= other.signs:
            return self
        if other.signs <= self.signs:
            return other
        return Known(self.signs & other.signs, self.sources | other.sources)

    def plus(self, other: "Known") -> "Known":
        return Known(_of_sum(self.signs, other.signs), self.sources | other.sources)

    def times(self, other: "Known", exponent: int = 1) -> "Known":
        signs = _of_product(self.signs, other.signs, exponent % 2)
        return Known(signs, self.sources | other.sources)


@cache
def _of_sum(left: Signs, right: Signs) -> Signs:
    pairs = [(a, b) for a in left for b in right]
    return ANY if any(a * b < 0 for a, b in pairs) else frozenset(a or b for a, b in pairs)


@cache
def _of_product(left: Signs, right: Signs, odd: int) -> Signs:
    return frozenset(a * b ** (2 - odd) for a in left for b in right)


_OF_SIGN = {sign: Known(frozenset({sign})) for sign in ANY}


def _of_number(x: Value) -> Known:
    return _OF_SIGN[numbers.sign(x)]


class Algebra(Ratios):
    """One calculation. `uses` gathers the facts whose signs it relied on.

    When `formal`, laws such as x^(n-1) = x^n/x are applied without asking whether x is zero. Two
    sides that then agree still agree, by continuity, wherever both have values; nothing else may
    be concluded. When `planar`, a complex atom is split into two real ones.
    """

    def __init__(self, sorts: Sorts, budget: Budget, formal: bool = False, planar: bool = False):
        super().__init__(budget)
        self.sorts, self.formal, self.planar = sorts, formal, planar
        self.uses: set[int] = set()
        self.forms: dict[Term, Ratio] = {}
        self.lengths: dict[Polynomial, Ratio] = {}  # Of vectors and of complex numbers.
        self._known: list[tuple[Polynomial, Known]] = []
        self._atom_signs: dict[int, Known] = {}
        self._closed: dict[int, bool] = {}

    def imaginary(self) -> Ratio:
        return self.relate(self.atom(IMAGINARY, (), "complex"), 2, -RING.one)

    def unknown(self, head: Term, args: tuple[Ratio, ...], sort: Sort) -> Ratio:
        whole = self.atom(head, args, sort)
        if not (self.planar and sort == "complex"):
            return whole
        re, im = (self.atom(function(part), (whole,), "real") for part in ("re", "im"))
        return self.add(re, self.multiply(self.imaginary(), im))

    def parts(self, polynomial: Polynomial) -> tuple[Polynomial, Polynomial]:
        """The real and imaginary parts of a planar polynomial."""
        if self.real(Ratio(polynomial)):
            return polynomial, RING.zero
        unit = self.imaginary().top
        im = polynomial.diff(unit)
        re = polynomial - im * unit
        if not (self.real(Ratio(re)) and self.real(Ratio(im))):
            raise DeclinedError
        return re, im

    def inverse(self, ratio: Ratio) -> Ratio:
        if not self.planar or self.real(ratio):
            return super().inverse(ratio)
        try:
            re, im = self.parts(ratio.top)
        except DeclinedError:
            return super().inverse(ratio)
        mirror = re - im * self.imaginary().top
        square = Ratio(self.times(ratio.top, mirror), ratio.bottom)
        return self.multiply(Ratio(mirror), super().inverse(square))

    def closed_value(self, ratio: Ratio) -> Value | None:
        """An enclosure of a real number such as √3 - π."""
        if not all(map(self._is_closed, atoms_in(ratio))):
            return None
        try:
            return numbers.real(enclose(self.written(ratio), {}, 256))
        except DeclinedError:
            return None

    def _is_closed(self, index: int) -> bool:
        if index not in self._closed:
            head, args, sort = self.atoms[index]
            self._closed[index] = (
                sort in NUMBERS
                and head.op not in ANALYTIC
                and not shape(head).names
                and all(self._is_closed(inner) for arg in args for inner in atoms_in(arg))
            )
        return self._closed[index]

    def learn(self, ratio: Ratio, signs: Signs, sources: frozenset[int]) -> None:
        """Take it as true that the ratio has a value with one of these signs."""
        self._atom_signs.clear()
        if 0 not in signs:
            self._known += [(f, Known(NONZERO, sources)) for f, _ in self.factors(ratio)[1]]
        if signs == NONZERO or ratio.top.is_ground or not self.real(ratio):
            return
        known = Known(signs, sources).times(self.signs(Ratio(RING.one, ratio.bottom)))
        self._known.append((ratio.top, known))
        if known.signs in ({1}, {-1}) and self.integral(ratio):
            step = min(known.signs)
            self._known.append((ratio.top - step, known._replace(signs=known.signs | {0})))
        self._atom_signs.clear()

    def has(self, ratio: Ratio, signs: Signs) -> bool:
        """Is the ratio's sign evidently among these, wherever it has a value?"""
        known = self.signs(ratio)
        if known.signs <= signs:
            self.uses |= known.sources
        return known.signs <= signs

    def signs(self, ratio: Ratio) -> Known:
        if not self.real(ratio):
            return self._nonzero(ratio) if ratio.top else _OF_SIGN[0]
        known = self._polynomial_signs(ratio.top)
        if len(known.signs) > 1 and len(ratio.top) > 1:
            content, factors = self.factors(Ratio(ratio.top))
            if sum(count for _, count in factors) > 1:
                product = _of_number(content)
                for factor, count in factors:
                    product = product.times(self._polynomial_signs(factor), count)
                known &= product
        for factor, count in ratio.bottom:
            below = self._polynomial_signs(factor) if count % 2 else Known(NONZERO)
            known = known.times(below & Known(NONZERO), count)
        # No sign at all means a contradiction, from which nothing is concluded.
        return known if known.signs else Known(ANY)

    def _nonzero(self, ratio: Ratio) -> Known:
        sources: frozenset[int] = frozenset()
        for factor, _ in self.factors(Ratio(ratio.top))[1]:
            found = [
                known for other, known in self._known if other == factor and 0 not in known.signs
            ]
            if not found:
                return Known(ANY)
            sources |= found[0].sources
        return Known(NONZERO, sources)

    def _polynomial_signs(self, polynomial: Polynomial) -> Known:
        known = self._termwise(polynomial)
        if len(known.signs) == 1:
            return known
        x = self.closed_value(Ratio(polynomial))
        if x is not None and (x > 0 or x < 0):
            return _of_number(x)
        return self._narrowed(polynomial, known)

    def _narrowed(self, polynomial: Polynomial, known: Known) -> Known:
        for other, about in self._known:
            shared = next((m for m in other if m in polynomial and any(m)), None)
            if shared and len(known.signs) > 1:
                self.budget.spend(len(polynomial) + len(other))
                scale = polynomial[shared] / other[shared]
                rest = self._termwise(polynomial - other.mul_ground(scale))
                known &= about.times(_of_number(scale)).plus(rest)
        return known

    def _termwise(self, polynomial: Polynomial) -> Known:
        total = _OF_SIGN[0]
        for monomial, coefficient in polynomial.items():
            term = _of_number(coefficient)
            for index, exponent in powers_in(monomial):
                term = term.times(self._of_atom(index), exponent)
            total = total.plus(term)
            if total.signs == ANY:
                return Known(ANY)
        return total

    def _of_atom(self, index: int) -> Known:
        if index not in self._atom_signs:
            if not self.real(generator(index)):
                return Known(ANY)
            self._atom_signs[index] = Known(ANY)
            self._atom_signs[index] = own = self._by_nature(index)
            self._atom_signs[index] = self._narrowed(RING.gens[index], own)
        return self._atom_signs[index]

    def _by_nature(self, index: int) -> Known:
        """An atom that has no value may be given one, and we give it one of the usual sign."""
        head, args, sort = self.atoms[index]
        if head.op == "constant" or head == FACTORIAL:
            return Known(POSITIVE)
        if head == ROOT:
            return self.signs(args[0])
        if head == LOG:
            return self.signs(self.subtract(args[0], UNIT))
        if head == ABS:
            size = self.signs(args[0])
            return size._replace(signs=frozenset(map(abs, size.signs)))
        if head == POWER:
            base = self.signs(args[0])
            signs = base.signs | {1}
            return Known(ANY) if signs == ANY else base._replace(signs=signs)
        if sort == "natural" or head == NORM or head.op in ("variance", "probability"):
            return Known(NONNEGATIVE)
        return Known(ANY)
