"""The laws of absolute values, roots, powers and logarithms.

Each is taken factor by factor, down to primes and irreducible polynomials. Wherever √(ab) or
log(ab) has a value it equals √|a|·√|b| or log|a| + log|b|, so neither law needs a hypothesis.
"""

from collections.abc import Iterator
from math import comb

from flint import fmpq

from checker.kernel.algebra import ABS, LOG, NONNEGATIVE, NONZERO, POSITIVE, POWER, ROOT, Algebra
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import EXACT_BITS, Value
from checker.kernel.ratios import (
    NOUGHT,
    RING,
    UNIT,
    Atom,
    Ratio,
    constant,
    constant_of,
    exact,
    negated,
    powers_in,
)
from checker.kernel.shapes import SIGNS
from checker.model.problem import Sort
from checker.model.term import E

LONGEST_EXPANSION = 400
HIGHEST_ROOT = 64
MINUS_ONE = constant(-1)
# A power too large to expand is an atom, times a remainder that is expanded.
_BLOCK = 8


def _atom_of(algebra: Algebra, ratio: Ratio) -> Atom | None:
    return None if ratio.bottom else algebra.atom_of(ratio.top)


def _primes(x: Value) -> Iterator[tuple[Ratio, int]]:
    """Of |x|. A large cofactor stays whole, which can only make a proof fail."""
    for whole, direction in ((abs(x.p), 1), (x.q, -1)):
        if whole.bit_length() > 4096:
            yield constant(fmpq(whole)), direction
            continue
        found = whole.factor() if whole.bit_length() <= 64 else whole.factor(trial_limit=1000)
        yield from ((constant(fmpq(prime)), direction * int(count)) for prime, count in found)


def _signed_factors(algebra: Algebra, ratio: Ratio) -> list[tuple[Ratio, int]]:
    content, factors = algebra.factors(ratio)
    parts = [*_primes(content), *((Ratio(factor), count) for factor, count in factors)]
    return [(MINUS_ONE, 1), *parts] if content < 0 else parts


def _sizes(algebra: Algebra, ratio: Ratio) -> list[tuple[Ratio, int]]:
    """The factors of |ratio|, none of them negative."""
    content, factors = algebra.factors(ratio)
    sizes = ((_size(algebra, Ratio(factor)), count) for factor, count in factors)
    return [*_primes(content), *((size, count) for size, count in sizes if size != UNIT)]


def _size(algebra: Algebra, factor: Ratio) -> Ratio:
    if algebra.has(factor, NONNEGATIVE):
        return factor
    if algebra.has(factor, SIGNS["<="]):
        return negated(factor)
    square = algebra.times(factor.top, factor.top)
    if square == 1:
        return UNIT
    sort: Sort = "natural" if algebra.integral(factor) else "real"
    return algebra.relate(algebra.atom(ABS, (factor,), sort), 2, square)


def absolute(algebra: Algebra, ratio: Ratio) -> Ratio:
    if not algebra.real(ratio):
        re, im = algebra.parts(ratio.top)
        square = Ratio(algebra.times(re, re) + algebra.times(im, im))
        algebra.learn(square, NONNEGATIVE, frozenset())
        length = algebra.lengths[ratio.top] = fixed_power(algebra, square, fmpq(1, 2))
        return algebra.multiply(length, absolute(algebra, Ratio(RING.one, ratio.bottom)))
    content, factors = algebra.factors(ratio)
    sizes = (
        algebra.whole_power(_size(algebra, Ratio(factor)) if count % 2 else Ratio(factor), count)
        for factor, count in factors
    )
    return algebra.product((constant(abs(content)), *sizes))


def power(algebra: Algebra, base: Ratio, exponent: Ratio) -> Ratio:
    fixed = constant_of(exponent)
    if fixed is not None:
        return fixed_power(algebra, base, fixed)
    if not base.top:
        return _power_atom(algebra, base, exponent)
    if algebra.integral(exponent):
        parts = _signed_factors(algebra, base)
    elif algebra.real(base) and algebra.has(base, NONNEGATIVE):
        parts = _sizes(algebra, base)
    elif algebra.formal:
        return _split(algebra, base, exponent, signed=True)
    else:
        return _power_atom(algebra, base, exponent)
    return algebra.product(
        _of_factor(algebra, factor, algebra.multiply(constant(count), exponent))
        for factor, count in parts
    )


def fixed_power(algebra: Algebra, base: Ratio, exponent: Value) -> Ratio:
    if not base.top:
        if exponent < 0:
            raise DeclinedError
        return NOUGHT if exponent else UNIT
    if exponent.q == 1:
        if _expandable(base, abs(int(exponent.p))):
            return algebra.whole_power(base, int(exponent.p))
        parts = _signed_factors(algebra, base)
    elif not algebra.real(base) or exponent.q > HIGHEST_ROOT:
        return _power_atom(algebra, base, constant(exponent))
    else:
        parts = _signed_factors(algebra, base) if exponent.q % 2 else _sizes(algebra, base)
    return algebra.product(_fixed(algebra, factor, exponent * count) for factor, count in parts)


def _expandable(base: Ratio, exponent: int) -> bool:
    bits = max(exact(coefficient).height_bits() for coefficient in base.top.values())
    if exponent * bits > EXACT_BITS:
        return False
    longest = max(map(len, (base.top, *(factor for factor, _ in base.bottom))))
    return exponent <= 2 or comb(exponent + longest - 1, longest - 1) <= LONGEST_EXPANSION


def _fixed(algebra: Algebra, factor: Ratio, exponent: Value) -> Ratio:
    """An even root is only ever asked of a factor that is not negative."""
    if factor == MINUS_ONE:
        return MINUS_ONE if exponent.p % 2 else UNIT
    if exponent < 0:
        return algebra.inverse(_fixed(algebra, factor, -exponent))
    whole, part = divmod(int(exponent.p), int(exponent.q))
    if _expandable(factor, whole) or whole < _BLOCK:
        result = algebra.whole_power(factor, whole)
    else:
        start = _block(algebra, factor, whole)
        block = _power_atom(algebra, factor, constant(start))
        result = algebra.multiply(block, algebra.whole_power(factor, whole - start))
    if not part:
        return result
    atom = _atom_of(algebra, factor)
    if atom and atom.head == ROOT:
        inner = fmpq(part, exponent.q) / exact(atom.args[1].top.LC)
        return algebra.multiply(result, _fixed(algebra, atom.args[0], inner))
    root = algebra.atom(ROOT, (factor, constant(exponent.q)), "real")
    algebra.relate(root, int(exponent.q), factor.top)
    return algebra.multiply(result, algebra.whole_power(root, part))


def _block(algebra: Algebra, factor: Ratio, exponent: int) -> int:
    """The exponent of a power already met that is close to this one, or else a round one."""
    for head, args, _ in algebra.atoms:
        met = constant_of(args[1]) if head == POWER and args[0] == factor else None
        lowest = -2 * _BLOCK if algebra.formal else 0
        if met is not None and met.q == 1 and met > 0 and lowest <= exponent - met <= 2 * _BLOCK:
            return int(met.p)
    return exponent - exponent % _BLOCK


def _pieces(algebra: Algebra, exponent: Ratio) -> Iterator[tuple[Value, Ratio]]:
    """The exponent as a sum of multiples: p/(p - 1) is 1 + 1/(p - 1)."""
    below = algebra.inverse(Ratio(RING.one, exponent.bottom)).top
    whole, rest = exponent.top.div(below) if exponent.bottom else (exponent.top, RING.zero)
    for top, bottom in ((whole, ()), (rest, exponent.bottom)):
        for monomial, coefficient in top.terms():
            yield exact(coefficient), algebra.cancelled(RING({monomial: 1}), dict(bottom))


def _of_factor(algebra: Algebra, factor: Ratio, exponent: Ratio) -> Ratio:
    atom = _atom_of(algebra, factor)
    if atom and atom.head == ROOT and algebra.has(atom.args[0], NONNEGATIVE):
        return power(algebra, atom.args[0], algebra.divide(exponent, atom.args[1]))
    if atom and atom.head == POWER and algebra.real(atom.args[1]):
        base, inner = atom.args
        whole = algebra.integral(inner) and algebra.integral(exponent)
        if whole or (algebra.real(base) and algebra.has(base, NONNEGATIVE)):
            return power(algebra, base, algebra.multiply(inner, exponent))
    # At a zero base, x^(n-1) has a value and x^n/x has none.
    if (
        algebra.formal
        or all(c > 0 and algebra.has(m, NONNEGATIVE) for c, m in _pieces(algebra, exponent))
        or algebra.has(factor, NONZERO)
    ):
        return _split(algebra, factor, exponent, signed=False)
    return _power_atom(algebra, factor, exponent)


def _split(algebra: Algebra, base: Ratio, exponent: Ratio, signed: bool) -> Ratio:
    """A `signed` base may be negative under a fractional exponent, so pieces need not be real."""
    result = UNIT
    for count, monomial in _pieces(algebra, exponent):
        if count.q != 1 and (signed or not algebra.real(monomial)):
            count, monomial = count.p + fmpq(), algebra.divide(monomial, constant(count.q))
        if monomial == UNIT:
            piece = base
        elif signed:
            piece = algebra.unknown(POWER, (base, monomial), "complex")
        else:
            piece = _of_monomial(algebra, base, monomial)
        result = algebra.multiply(result, fixed_power(algebra, piece, count))
    return result


def _of_monomial(algebra: Algebra, base: Ratio, monomial: Ratio) -> Ratio:
    atom = _atom_of(algebra, base)
    if atom and atom.head == ABS and algebra.integral(monomial):
        return absolute(algebra, _power_atom(algebra, atom.args[0], monomial))
    logarithms = (atom.head == LOG for atom in algebra.atoms)
    if any(logarithms) and algebra.real(base) and algebra.has(base, POSITIVE):
        mentioned = (monomial.top, *(factor for factor, _ in monomial.bottom))
        if any(_logarithm_in(algebra, part.LM) is not None for part in mentioned):
            return _exponential(algebra, algebra.multiply(monomial, logarithm(algebra, base)))
    return _power_atom(algebra, base, monomial)


def _logarithm_in(algebra: Algebra, monomial: tuple[int, ...]) -> int | None:
    return next((i for i, _ in powers_in(monomial) if algebra.atoms[i].head == LOG), None)


def _exponential(algebra: Algebra, exponent: Ratio) -> Ratio:
    """e^(m log x) is x^m."""
    index = _logarithm_in(algebra, exponent.top.LM)
    if index is None or len(exponent.top) > 1:
        base = euler(algebra)
    else:
        base = algebra.atoms[index].args[0]
        exponent = algebra.divide(exponent, Ratio(RING.gens[index]))
    fixed = constant_of(exponent)
    return (
        _power_atom(algebra, base, exponent) if fixed is None else fixed_power(algebra, base, fixed)
    )


def _power_atom(algebra: Algebra, base: Ratio, exponent: Ratio) -> Ratio:
    if base == MINUS_ONE and algebra.integral(exponent):
        return algebra.relate(algebra.atom(POWER, (base, exponent), "integer"), 2, RING.one)
    sort = algebra.sort_of(base, exponent)
    if sort == "integer" and not algebra.has(exponent, NONNEGATIVE):
        sort = "real"
    return algebra.unknown(POWER, (base, exponent), sort)


def euler(algebra: Algebra) -> Ratio:
    return algebra.atom(E, (), "real")


def logarithm(algebra: Algebra, ratio: Ratio) -> Ratio:
    """Of the absolute value."""
    if not ratio.top or not algebra.real(ratio):
        raise DeclinedError
    total = NOUGHT
    for size, count in _sizes(algebra, ratio):
        total = algebra.add(total, algebra.multiply(constant(count), _logarithm(algebra, size)))
    return total


def _logarithm(algebra: Algebra, size: Ratio) -> Ratio:
    atom = _atom_of(algebra, size)
    if atom and atom.head == ABS:
        atom = _atom_of(algebra, atom.args[0])
    if atom and atom.head == E:
        return UNIT
    if atom and atom.head in (POWER, ROOT) and atom.args[0].top:
        scale = algebra.multiply if atom.head == POWER else algebra.divide
        return scale(logarithm(algebra, atom.args[0]), atom.args[1])
    return algebra.atom(LOG, (size,), "real")
