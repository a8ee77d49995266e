"""The laws of floors, factorials, binomial coefficients and greatest common divisors."""

from flint import fmpq

from checker.kernel import numbers
from checker.kernel.algebra import FACTORIAL, FLOOR, NONNEGATIVE, Algebra
from checker.kernel.limits import DeclinedError
from checker.kernel.powers import absolute
from checker.kernel.ratios import (
    NOUGHT,
    RING,
    UNIT,
    Ratio,
    constant,
    constant_of,
    exact,
    negated,
)
from checker.model.problem import Sort
from checker.model.term import function

LONGEST_SHIFT = 12
BINOMIAL, GCD = function("binomial"), function("gcd")


def floor(algebra: Algebra, ratio: Ratio) -> Ratio:
    if not algebra.real(ratio):
        raise DeclinedError
    x = algebra.closed_value(ratio)
    if x is not None:
        try:
            return constant(numbers.floor(x))
        except DeclinedError:
            pass
    whole = RING.zero
    if not ratio.bottom:
        for monomial, coefficient in ratio.top.items():
            if algebra.integral(Ratio(RING({monomial: 1}))):
                part = coefficient.numerator // coefficient.denominator
                whole += RING({monomial: int(part)})
    rest = Ratio(ratio.top - whole, ratio.bottom)
    if constant_of(rest) is not None:
        return Ratio(whole)
    return algebra.add(Ratio(whole), algebra.atom(FLOOR, (rest,), "integer"))


def _falling(algebra: Algebra, top: Ratio, count: int) -> Ratio:
    return algebra.product(algebra.subtract(top, constant(step)) for step in range(count))


def factorial(algebra: Algebra, ratio: Ratio) -> Ratio:
    fixed = constant_of(ratio)
    if fixed is not None and fixed <= numbers.LARGEST_FACTORIAL:
        if fixed < 0:
            raise DeclinedError
        return constant(numbers.FUNCTIONS["factorial"](fixed))
    shift = _shift(algebra, ratio)
    start = algebra.subtract(ratio, constant(shift))
    # (n + 1)! has a value at n = -1, and (n + 1)·n! has none.
    if shift > 0 and not (algebra.formal or algebra.has(start, NONNEGATIVE)):
        start, shift = ratio, 0
    if not (algebra.integral(start) or algebra.formal):
        return algebra.atom(FACTORIAL, (ratio,), "real")
    atom = algebra.atom(FACTORIAL, (start,), "natural" if algebra.integral(start) else "real")
    if shift < 0:
        return algebra.divide(atom, _falling(algebra, start, -shift))
    return algebra.multiply(atom, _falling(algebra, ratio, shift))


def _shift(algebra: Algebra, ratio: Ratio) -> int:
    """How far the argument is from that of a factorial already met, or from a round one."""
    met = (
        algebra.subtract(ratio, atom.args[0]) for atom in algebra.atoms if atom.head == FACTORIAL
    )
    own = None if ratio.bottom else exact(ratio.top.const())
    for gap in (*map(constant_of, met), own):
        if gap is not None and gap.q == 1 and abs(gap) <= LONGEST_SHIFT:
            return int(gap.p)
    return 0


def binomial(algebra: Algebra, top: Ratio, bottom: Ratio) -> Ratio:
    n, k, rest = top, bottom, algebra.subtract(top, bottom)
    if constant_of(n) is not None and constant_of(k) is not None:
        found = numbers.FUNCTIONS["binomial"](constant_of(n), constant_of(k))
        if numbers.is_rational(found):
            return constant(found)
    short = constant_of(k)
    if short is not None and short.q == 1 and 0 <= short <= LONGEST_SHIFT:
        size = numbers.FUNCTIONS["factorial"](short)
        return algebra.multiply(constant(1 / size), _falling(algebra, n, int(short.p)))
    if not (algebra.integral(n) and algebra.integral(k) and algebra.has(n, NONNEGATIVE)):
        return algebra.atom(BINOMIAL, (n, k), "real")
    if any(algebra.has(part, frozenset({-1})) for part in (k, rest)):
        return NOUGHT
    short = constant_of(rest)
    if short is not None and short <= LONGEST_SHIFT:
        return binomial(algebra, n, rest)
    if not algebra.formal:
        return algebra.atom(BINOMIAL, (n, k), "natural")
    # 1/k! is 0 for a negative k, as the coefficient is.
    below = algebra.multiply(factorial(algebra, k), factorial(algebra, rest))
    return algebra.divide(factorial(algebra, n), below)


def gcd(algebra: Algebra, left: Ratio, right: Ratio) -> Ratio:
    """Euclid's algorithm, for as long as each quotient is evidently an integer."""
    sort: Sort = "natural"
    if not (algebra.integral(left) and algebra.integral(right)):
        return algebra.atom(GCD, (left, right), sort)
    a, b = left.top, right.top
    for _ in range(200):
        if not a or not b:
            return absolute(algebra, Ratio(a + b))
        if a.is_ground and b.is_ground:
            return constant(fmpq(exact(a.LC).p.gcd(exact(b.LC).p)))
        a, b = sorted(
            (x if x.LC > 0 else -x for x in (a, b)), key=lambda x: x.terms(), reverse=True
        )
        if b == 1:
            return UNIT
        monomial = RING.monomial_div(a.LM, b.LM)
        count = int((exact(a.LC) / exact(b.LC)).floor())
        if monomial is None or not count:
            break
        a = a - algebra.times(b, RING({monomial: count}))
    return algebra.atom(GCD, (Ratio(a), Ratio(b)), sort)


def ceiling(algebra: Algebra, ratio: Ratio) -> Ratio:
    return negated(floor(algebra, negated(ratio)))
