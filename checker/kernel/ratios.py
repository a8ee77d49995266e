"""Rational functions of atoms, on one SymPy polynomial ring.

An atom is anything that is not a sum, product or quotient. Some obey a relation (i² = -1,
√x² = x), by which products are reduced. Denominators stay factored, so no gcd is ever taken,
and a ratio is zero wherever it has a value if its numerator is the zero polynomial.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mpoly_ctx
from sympy.polys.domains import QQ
from sympy.polys.rings import PolyRing

from checker.kernel.evaluation import numeral
from checker.kernel.limits import Budget, DeclinedError, TooLargeError
from checker.kernel.numbers import Value
from checker.kernel.sorts import INTEGERS, REALS, widest
from checker.model.problem import Sort
from checker.model.term import ZERO, Term, node, number

Polynomial = Any
Factors = tuple[tuple[Polynomial, int], ...]

MOST_ATOMS = 48
LARGEST_FACTORED = 200, 60  # Terms and degree.
RING = PolyRing([f"a{index}" for index in range(MOST_ATOMS)], QQ)


class Ratio(NamedTuple):
    top: Polynomial
    bottom: Factors = ()


class Atom(NamedTuple):
    head: Term  # With `args` in place of its own, if there are any.
    args: tuple[Ratio, ...]
    sort: Sort


def exact(coefficient: Any) -> Value:
    """SymPy's rationals are flint's, unless the user's environment tells it otherwise."""
    if type(coefficient) is fmpq:
        return coefficient
    return fmpq(int(coefficient.numerator), int(coefficient.denominator))


def constant(x: Value) -> Ratio:
    return _constant(int(x.numerator), int(x.denominator))


@lru_cache(maxsize=256)
def _constant(top: int, bottom: int) -> Ratio:
    return Ratio(RING.ground_new(QQ(top, bottom)))


@cache
def generator(index: int) -> Ratio:
    return Ratio(RING.gens[index])


NOUGHT, UNIT = constant(0), constant(1)


def constant_of(ratio: Ratio) -> Value | None:
    return exact(ratio.top.LC) if not ratio.bottom and ratio.top.is_ground else None


def negated(ratio: Ratio) -> Ratio:
    return Ratio(-ratio.top, ratio.bottom)


@lru_cache(maxsize=1 << 14)
def powers_in(monomial: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """Each atom of a monomial, by index, with its exponent."""
    return tuple((index, exponent) for index, exponent in enumerate(monomial) if exponent)


def indices(polynomial: Polynomial) -> list[int]:
    return sorted({index for monomial in polynomial for index, _ in powers_in(monomial)})


def atoms_in(ratio: Ratio) -> list[int]:
    return indices(ratio.top) + [index for factor, _ in ratio.bottom for index in indices(factor)]


def degree(polynomial: Polynomial) -> int:
    return max(map(sum, polynomial), default=0)


def factored(polynomial: Polynomial) -> tuple[Value, Factors]:
    """A rational, and primitive factors with a positive leading coefficient."""
    if len(polynomial) == 1:
        atoms = powers_in(polynomial.LM)
        return exact(polynomial.LC), tuple((RING.gens[index], count) for index, count in atoms)
    highest = degree(polynomial)
    if len(polynomial) > LARGEST_FACTORED[0] or highest > LARGEST_FACTORED[1]:
        return fmpq(1), ((polynomial, 1),)
    if highest == 1:
        content = polynomial.content() * (1 if polynomial.LC > 0 else -1)
        return exact(content), ((polynomial.quo_ground(content), 1),)
    return _factored(polynomial)


@lru_cache(maxsize=1 << 12)
def _factored(polynomial: Polynomial) -> tuple[Value, Factors]:
    """flint factors a hundred times faster than SymPy does in a ring this wide."""
    used = indices(polynomial)  # It is slow to be handed 48 exponents, too.
    narrow = {tuple([m[index] for index in used]): exact(c) for m, c in polynomial.items()}
    content, parts = fmpq_mpoly_ctx.get(("a", len(used)), "lex").from_dict(narrow).factor()

    def widened(exponents: tuple[Any, ...]) -> tuple[int, ...]:
        monomial = [0] * MOST_ATOMS
        for index, exponent in zip(used, exponents, strict=True):
            monomial[index] = int(exponent)
        return tuple(monomial)

    return content, tuple(
        (RING.dtype({widened(m): QQ(int(c.p), int(c.q)) for m, c in part.terms()}), int(count))
        for part, count in parts
    )


class Ratios:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.atoms: list[Atom] = []
        self.relations: dict[int, tuple[int, Polynomial]] = {}
        self._by_head: dict[tuple[Term, int], list[int]] = {}  # And by the number of arguments.
        self._all_real = True

    def atom(self, head: Term, args: tuple[Ratio, ...], sort: Sort) -> Ratio:
        alike = self._by_head.setdefault((head, len(args)), [])
        for index in alike:
            if all(map(self.equal, self.atoms[index].args, args)):
                return generator(index)
        if len(self.atoms) == MOST_ATOMS:
            raise TooLargeError
        alike.append(len(self.atoms))
        self.atoms.append(Atom(head, args, sort))
        self._all_real &= sort in REALS
        return generator(alike[-1])

    def relate(self, atom: Ratio, exponent: int, polynomial: Polynomial) -> Ratio:
        """Record that atom^exponent equals a polynomial in earlier atoms."""
        self.relations[indices(atom.top)[0]] = exponent, polynomial
        return atom

    def atom_of(self, polynomial: Polynomial) -> Atom | None:
        if len(polynomial) != 1 or polynomial.LC != 1 or degree(polynomial) != 1:
            return None
        return self.atoms[indices(polynomial)[0]]

    def equal(self, left: Ratio, right: Ratio) -> bool:
        if left.bottom == right.bottom:
            return bool(left.top == right.top)
        return not self.subtract(left, right).top

    def integral(self, ratio: Ratio) -> bool:
        return (
            not ratio.bottom
            and all(coefficient.denominator == 1 for coefficient in ratio.top.values())
            and self.within(ratio.top, INTEGERS)
        )

    def real(self, ratio: Ratio) -> bool:
        return self._all_real or (
            self.within(ratio.top, REALS) and all(self.within(f, REALS) for f, _ in ratio.bottom)
        )

    def within(self, polynomial: Polynomial, sorts: frozenset[Sort]) -> bool:
        """Has each of its atoms one of these sorts?"""
        for monomial in polynomial:
            for index, _ in powers_in(monomial):
                if self.atoms[index].sort not in sorts:
                    return False
        return True

    def sort_of(self, *ratios: Ratio) -> Sort:
        if all(map(self.integral, ratios)):
            return "integer"
        return widest("real", *(self.atoms[i].sort for ratio in ratios for i in atoms_in(ratio)))

    def times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        if not left or not right:
            return RING.zero
        first, second = max(left), max(right)
        bits = exact(left[first]).height_bits() + exact(right[second]).height_bits()
        self.budget.spend(len(left) * len(right) * (1 + bits // 256))
        if first == RING.zero_monom:  # A number, which is most often 1.
            product = right if left[first] == 1 else right.mul_ground(left[first])
        elif second == RING.zero_monom:
            product = left if right[second] == 1 else left.mul_ground(right[second])
        else:
            product = left * right
        return self.reduced(product) if self.relations else product

    def reduced(self, polynomial: Polynomial) -> Polynomial:
        for monomial, coefficient in list(polynomial.items()):
            for index, exponent in powers_in(monomial):
                order, image = self.relations.get(index, (exponent + 1, None))
                if exponent >= order:
                    lower = (*monomial[:index], exponent % order, *monomial[index + 1 :])
                    lowered = self.times(
                        RING({lower: coefficient}), self.raised(image, exponent // order)
                    )
                    self.budget.spend(len(polynomial) // 8)
                    polynomial = polynomial - RING({monomial: coefficient}) + lowered
                    break
        return polynomial

    def raised(self, polynomial: Polynomial, exponent: int) -> Polynomial:
        if exponent < 2:
            return polynomial if exponent else RING.one
        half = self.raised(polynomial, exponent // 2)
        square = self.times(half, half)
        return self.times(square, polynomial) if exponent % 2 else square

    def add(self, left: Ratio, right: Ratio) -> Ratio:
        if left.bottom == right.bottom:
            return Ratio(left.top + right.top, left.bottom)
        common = dict(left.bottom)
        for factor, count in right.bottom:
            common[factor] = max(count, common.get(factor, 0))
        tops = []
        for top, bottom in (left, right):
            own = dict(bottom)
            for factor, count in common.items():
                if lacking := count - own.get(factor, 0):
                    top = self.times(top, self.raised(factor, lacking))
            tops.append(top)
        return self.cancelled(tops[0] + tops[1], common)

    def subtract(self, left: Ratio, right: Ratio) -> Ratio:
        if not right.top:
            return left
        if left.bottom == right.bottom:
            return Ratio(left.top - right.top, left.bottom)
        return self.add(left, negated(right))

    def multiply(self, left: Ratio, right: Ratio) -> Ratio:
        top = self.times(left.top, right.top)
        bottom = dict(left.bottom)
        for factor, count in right.bottom:
            bottom[factor] = count + bottom.get(factor, 0)
        return self.cancelled(top, bottom)

    def product(self, ratios: Iterable[Ratio]) -> Ratio:
        result = UNIT
        for ratio in ratios:
            result = ratio if result is UNIT else self.multiply(result, ratio)
        return result

    def cancelled(self, top: Polynomial, bottom: dict[Polynomial, int]) -> Ratio:
        if not top or not bottom:
            return Ratio(top)
        self.budget.spend(4 * len(top))
        # Factoring is slow, and a factor of the top has no atom that the top lacks.
        present = set(indices(top))
        may_cancel = any(present.issuperset(indices(factor)) for factor in bottom)
        for factor, count in factored(top)[1] if may_cancel else ():
            shared = min(count, bottom.get(factor, 0))
            if shared:
                top = top.exquo(factor**shared)
                bottom[factor] -= shared
        return Ratio(top, tuple((factor, count) for factor, count in bottom.items() if count))

    def inverse(self, ratio: Ratio) -> Ratio:
        if not ratio.top:
            raise DeclinedError
        content, factors = factored(ratio.top)
        above = (Ratio(self.raised(factor, count)) for factor, count in ratio.bottom)
        return Ratio(self.product((constant(1 / content), *above)).top, factors)

    def divide(self, left: Ratio, right: Ratio) -> Ratio:
        return self.multiply(left, self.inverse(right))

    def whole_power(self, ratio: Ratio, exponent: int) -> Ratio:
        if exponent == 0:
            return UNIT
        top, bottom = self.inverse(ratio) if exponent < 0 else ratio
        count = abs(exponent)
        return Ratio(self.raised(top, count), tuple((factor, n * count) for factor, n in bottom))

    def factors(self, ratio: Ratio) -> tuple[Value, Factors]:
        """The denominator's come with negative counts."""
        if not ratio.top:
            return fmpq(0), ()
        content, above = factored(ratio.top)
        return content, above + tuple((factor, -count) for factor, count in ratio.bottom)

    def written(self, ratio: Ratio) -> Term:
        top = self._polynomial(ratio.top)
        below = [_power(self._polynomial(factor), count) for factor, count in ratio.bottom]
        return node("div", top, _joined("mul", below)) if below else top

    def _polynomial(self, polynomial: Polynomial) -> Term:
        terms = []
        for monomial, coefficient in polynomial.terms():
            size = abs(exact(coefficient))
            parts = [_power(self._atom(index), count) for index, count in powers_in(monomial)]
            term = _joined("mul", parts if parts and size.p == 1 else [numeral(size.p), *parts])
            term = term if size.q == 1 else node("div", term, numeral(size.q))
            terms.append(node("neg", term) if coefficient < 0 else term)
        return _joined("add", terms) if terms else ZERO

    def _atom(self, index: int) -> Term:
        head, args, _ = self.atoms[index]
        return head._replace(args=tuple(map(self.written, args))) if args else head


def _power(base: Term, exponent: int) -> Term:
    return base if exponent == 1 else node("pow", base, number(exponent))


def _joined(op: str, terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else node(op, *terms)
