"""Exact formulas for a power of the index, alone or times a geometric or binomial term."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb, factorial
from typing import NamedTuple

from flint import fmpq_poly, fmpz

from checker.kernel.analysis.conditions import either, known, require
from checker.kernel.analysis.polynomials import (
    Monomial,
    add,
    build_monomial,
    div,
    integer_value,
    line,
    mentions,
    mul,
    power,
    rational,
    sub,
    tidy,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.limits import DeclinedError
from checker.model.term import ONE, ZERO, E, Term, function, node, substitute

HIGHEST_DEGREE = 30


class Summand(NamedTuple):
    """k^degree · t(k) · rest, where down·t(k+1) = up·t(k)."""

    degree: int
    geometric: Term
    up: Term
    down: Term
    rest: Monomial


def summand(core: Monomial, variable: Term, setting: Setting) -> Summand:
    degree, geometric, rest = 0, [], []
    up: list[Term] = []
    down: list[Term] = []
    for atom, n in core:
        base = atom.args[0] if atom.op == "pow" else E
        is_power = atom.op == "pow" or (atom.op, atom.name) == ("function", "exp")
        found = line(atom.args[-1], variable, setting) if is_power else None
        if atom == variable and 0 < n <= HIGHEST_DEGREE:
            degree = n
        elif found and not mentions(base, variable) and setting.is_number(atom):
            slope = integer_value(found[0], setting)
            if slope is not None and setting.is_integer(found[1]):
                (up if slope * n > 0 else down).append(power(base, abs(slope * n)))
            else:
                require(setting, node(">", base, ZERO))
                up.append(power(base, tidy(mul(rational(n), found[0]), setting)))
            geometric.append((atom, n))
        else:
            rest.append((atom, n))
    return Summand(degree, build_monomial(geometric), mul(*up), mul(*down), tuple(rest))


def summed(core: Monomial, variable: Term, first: Term, last: Term, setting: Setting) -> Term:
    if core and (
        setting.numerals in ("field", "ring") or not setting.is_number(build_monomial(core))
    ):
        raise DeclinedError  # The formulas divide by integers.
    if any(atom.op in ("apply", "opaque") for atom, _ in core):
        raise DeclinedError
    parts = summand(core, variable, setting)
    if len(core) == 1 and core[0][0].name == "binomial" and core[0][0].args[0] == variable:
        return _down_a_column(core, variable, first, last, setting)
    if parts.rest:
        return _binomial(parts, variable, first, last, setting)
    polynomial = sub(*(_faulhaber(parts.degree, end) for end in (add(last, ONE), first)))
    if parts.geometric == ONE:
        return either(node(">=", add(last, ONE), first), tidy(polynomial, setting), ZERO, setting)

    def t(index: Term) -> Term:
        return substitute(parts.geometric, {variable.name: tidy(index, setting)})

    up, down = parts.up, parts.down
    occupied = node(">=", last, first)
    inside = setting.assuming(occupied)
    if known(node("!=", down, ZERO), setting):
        ratio, after = div(up, down), add(last, ONE)
        if known(node("!=", up, ZERO), setting) or _has_value(t(first), setting):
            occupied = node(">=", after, first)
        general = sub(*(mul(tail(parts.degree, ratio, end), t(end)) for end in (first, after)))
    elif parts.degree == 0:
        general = div(sub(mul(up, t(last)), mul(down, t(first))), sub(up, down))
    else:
        raise DeclinedError
    result = either(node("!=", up, down), general, mul(tidy(polynomial, setting), t(first)), inside)
    return either(occupied, result, ZERO, setting)


def _down_a_column(
    core: Monomial, variable: Term, first: Term, last: Term, setting: Setting
) -> Term:
    """By Pascal's rule, C(i, k) is C(i + 1, k + 1) - C(i, k + 1)."""
    [(atom, exponent)] = core
    k, after = atom.args[1], tidy(add(last, ONE), setting)
    if exponent != 1 or mentions(k, variable) or not setting.is_integer(k):
        raise DeclinedError
    require(setting, node(">=", k, ZERO), node(">=", first, ZERO))
    top, bottom = (function("binomial", end, tidy(add(k, ONE), setting)) for end in (after, first))
    return either(node(">=", after, first), sub(top, bottom), ZERO, setting)


def _has_value(term: Term, setting: Setting) -> bool:
    return term.op == "pow" and known(node(">=", term.args[1], ZERO), setting)


def _faulhaber(degree: int, end: Term) -> Term:
    """The sum of k^degree over 0 <= k < end, up to a constant."""
    coefficients = fmpq_poly.bernoulli_poly(degree + 1).coeffs()
    return add(
        *(
            mul(rational(Fraction(int(c.p), int(c.q) * (degree + 1))), power(end, n))
            for n, c in enumerate(coefficients)
            if n and c
        )
    )


def falling_basis(degree: int) -> Iterator[tuple[int, Term]]:
    """k^degree is the sum of coefficient · k(k-1)…(k-j+1) over these (j, coefficient)."""
    for j in range(degree + 1):
        if count := int(fmpz.stirling_s2(degree, j)):
            yield j, rational(count)


def falling(x: Term, length: int) -> Term:
    return mul(*(sub(x, rational(j)) for j in range(length)))


def tail(degree: int, ratio: Term, start: Term) -> Term:
    """The sum of (start + j)^degree · ratio^j over j >= 0, as a rational function of the ratio."""
    gap = sub(ONE, ratio)
    return add(
        *(
            div(
                mul(
                    rational(comb(degree, n) * factorial(j)),
                    count,
                    power(start, degree - n),
                    power(ratio, j),
                ),
                power(gap, j + 1),
            )
            for n in range(degree + 1)
            for j, count in falling_basis(n)
        )
    )


def _binomial(parts: Summand, variable: Term, first: Term, last: Term, setting: Setting) -> Term:
    """The binomial theorem and Vandermonde's identity, over all or nearly all of 0..n."""
    factors = [atom for atom, n in parts.rest if 0 < n <= 2 for _ in range(n)]
    if any(atom.name != "binomial" or not 0 < n <= 2 for atom, n in parts.rest):
        raise DeclinedError
    factors.sort(key=lambda atom: atom.args[1] != variable)
    n, index = factors[0].args
    if index != variable or any(mentions(x.args[0], variable) for x in factors) or len(factors) > 2:
        raise DeclinedError
    if not all(setting.is_integer(arg) for atom in factors for arg in atom.args):
        raise DeclinedError
    require(setting, *(node(">=", atom.args[0], ZERO) for atom in factors))

    def term_at(k: Term) -> Term:
        whole = mul(power(variable, parts.degree), parts.geometric, *factors)
        return tidy(substitute(whole, {variable.name: k}), setting)

    if len(factors) == 2:
        m, other = factors[1].args
        r = m if other == variable else tidy(add(other, variable), setting)
        if parts.geometric != ONE or mentions(r, variable):
            raise DeclinedError
        require(setting, node("or", node(">=", last, n), node(">=", last, r)))
        top, missing = add(n, m), 0

        def piece(j: int) -> Term:
            return function("binomial", *(tidy(sub(x, rational(j)), setting) for x in (top, r)))
    else:
        short = integer_value(sub(n, last), setting)
        if short not in (0, 1):
            raise DeclinedError
        missing, up, down = short, parts.up, parts.down
        # t(k) = scale · up^k · down^(n-k).
        scale = substitute(parts.geometric, {variable.name: ZERO})
        if down == ONE or known(node("!=", down, ZERO), setting):
            up, down = div(up, down), ONE
        elif tidy(scale, setting) == tidy(power(down, n), setting):
            scale = ONE
        else:
            raise DeclinedError
        base = tidy(add(up, down), setting)

        def piece(j: int) -> Term:
            rest = tidy(sub(n, rational(j)), setting)
            if base == ZERO:
                return mul(scale, power(up, j), either(node("=", rest, ZERO), ONE, ZERO, setting))
            return mul(scale, power(up, j), ONE if base == ONE else power(base, rest))

    if first not in (ZERO, ONE):
        raise DeclinedError
    if first == ONE or missing:  # The terms that are taken away must have values.
        require(setting, node(">=", add(last, ONE), first))
        require(
            setting,
            *(
                node("!=", x, ZERO)
                for x in (parts.up, parts.down)
                if not _starts_at_zero(parts, variable, n, setting)
            ),
        )
    total = []
    for j, count in falling_basis(parts.degree):
        value = mul(count, falling(n, j), piece(j))
        harmless = len(factors) == 1 and known(node("!=", base, ZERO), setting)
        total.append(
            value if harmless else either(node(">=", n, rational(j)), value, ZERO, setting)
        )
    return sub(
        add(*total), add(term_at(ZERO) if first == ONE else ZERO, term_at(n) if missing else ZERO)
    )


def _starts_at_zero(parts: Summand, variable: Term, n: Term, setting: Setting) -> bool:
    """Is t(k) a product of powers with the exponents k and n - k only?"""
    factors = parts.geometric.args if parts.geometric.op == "mul" else (parts.geometric,)
    exponents = (variable, tidy(sub(n, variable), setting))
    return all(factor.op == "pow" and factor.args[1] in exponents for factor in factors)
