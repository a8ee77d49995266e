"""Does a polynomial vanish wherever some others do? Buchberger's algorithm, on a budget.

SymPy's own can be neither stopped nor asked which polynomials it needed. When `integral`, no
step divides by a number, so the answer holds in every commutative ring.
"""

from collections.abc import Iterable
from typing import NamedTuple

from checker.kernel.limits import Budget
from checker.kernel.ratios import RING, Polynomial, exact

MOST_PAIRS = 40


class Vanishing(NamedTuple):
    polynomial: Polynomial
    sources: frozenset[int] = frozenset()


def _grade(monomial: tuple[int, ...]) -> tuple[int, tuple[int, ...]]:
    return sum(monomial), monomial


class Ideal:
    def __init__(self, given: Iterable[Vanishing], budget: Budget, integral: bool) -> None:
        self.budget, self.integral = budget, integral
        self.basis: list[tuple[tuple[int, ...], Vanishing]] = []
        self.pairs: list[tuple[int, int]] = []
        for member in given:
            if not integral or _whole(member.polynomial):
                self._add(member)

    def contains(self, polynomial: Polynomial) -> frozenset[int] | None:
        """The sources of the polynomials that it is a combination of."""
        if self.integral and not _whole(polynomial):
            return None
        rest = self._reduced(Vanishing(polynomial))
        for _ in range(MOST_PAIRS):
            if not rest.polynomial or not self.pairs:
                break
            if self._add(self._overlap(*self.pairs.pop(0))):
                rest = self._reduced(rest)
        return None if rest.polynomial else rest.sources

    def _add(self, member: Vanishing) -> bool:
        polynomial, sources = self._reduced(member)
        if not polynomial:
            return False
        leading = max(polynomial, key=_grade)
        if polynomial[leading] < 0:
            polynomial = -polynomial
        # A constant other than a modulus is a contradiction, from which nothing is concluded.
        if not any(leading) and not self.integral:
            return False
        self.pairs += [
            (place, len(self.basis))
            for place, (other, _) in enumerate(self.basis)
            if any(RING.monomial_gcd(leading, other))
        ]
        self.basis.append((leading, Vanishing(polynomial, sources)))
        return True

    def _overlap(self, first: int, second: int) -> Vanishing:
        (m, (p, ours)), (n, (q, theirs)) = self.basis[first], self.basis[second]
        common = RING.monomial_lcm(m, n)
        left = p.mul_term((RING.monomial_div(common, m), q[n]))
        return Vanishing(left - q.mul_term((RING.monomial_div(common, n), p[m])), ours | theirs)

    def _reduced(self, member: Vanishing) -> Vanishing:
        polynomial, sources = member
        while step := self._step(polynomial):
            multiple, used = step
            polynomial, sources = polynomial - multiple, sources | used
        return Vanishing(polynomial, sources)

    def _step(self, polynomial: Polynomial) -> Vanishing | None:
        for monomial in sorted(polynomial, key=_grade, reverse=True):
            bits = exact(polynomial[monomial]).height_bits()
            self.budget.spend(4 * (2 + len(self.basis)) * (1 + bits // 64))
            for leading, (other, sources) in self.basis:
                quotient = RING.monomial_div(monomial, leading)
                scale = quotient and polynomial[monomial] / other[leading]
                if scale and (not self.integral or scale.denominator == 1):
                    self.budget.spend(len(polynomial) + len(other))
                    return Vanishing(other.mul_term((quotient, scale)), sources)
        return None


def _whole(polynomial: Polynomial) -> bool:
    return all(coefficient.denominator == 1 for coefficient in polynomial.values())
