"""Integrals that need no search: a polynomial, alone or times e^(bx) or e^(-cx² + bx)."""

from checker.kernel.analysis.conditions import infinite, require, sign_of
from checker.kernel.analysis.polynomials import (
    Monomial,
    add,
    degree,
    div,
    mul,
    neg,
    power,
    rational,
    separate,
    sub,
    tidy,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.limits import DeclinedError
from checker.model.term import ONE, PI, TWO, ZERO, Term, function, node

HIGHEST_DEGREE = 20


def exactly(body: Term, variable: Term, low: Term, high: Term, setting: Setting) -> Term | None:
    try:
        parts = separate(body, variable, setting)
        total = [mul(c, _of_core(core, variable, low, high, setting)) for c, core, _ in parts]
    except DeclinedError:
        return None
    setting.record("integration")
    return add(*total)


def _of_core(core: Monomial, x: Term, low: Term, high: Term, setting: Setting) -> Term:
    powers = [(f.args[0], n) for f, n in core if (f.op, f.name) == ("function", "exp")]
    n = degree(tuple(factor for factor in core if factor[0].op != "function"), x)
    if n is None or len(powers) + (n > 0) != len(core):
        raise DeclinedError
    if not powers:
        if infinite(low) or infinite(high):
            raise DeclinedError
        return div(sub(power(high, n + 1), power(low, n + 1)), rational(n + 1))
    exponent = add(*(mul(rational(times), u) for u, times in powers))
    found = {degree(part, x): c for c, part, _ in separate(exponent, x, setting)}
    if n > HIGHEST_DEGREE or not found.keys() <= {0, 1, 2} or not setting.is_real(exponent):
        raise DeclinedError
    a, b, c = found.get(0, ZERO), found.get(1, ZERO), neg(found.get(2, ZERO))
    require(setting, node("!=", b, ZERO) if c == ZERO else node(">", c, ZERO))

    def at(end: Term, m: int) -> Term:
        """x^m e^(a + bx - cx²) at an end."""
        if not infinite(end):
            there = tidy(add(a, mul(b, end), neg(mul(c, end, end))), setting)
            return mul(power(end, m), function("exp", there))
        if c == ZERO and sign_of(b, setting) == infinite(end):
            raise DeclinedError
        return ZERO

    # By parts: [x^m e^(…)] = m·I(m-1) + b·I(m) - 2c·I(m+1).
    earlier, current = ZERO, ZERO if c == ZERO else _bell(a, b, c, low, high, setting)
    for m in range(n + (c == ZERO)):
        change = sub(at(high, m), at(low, m))
        if c == ZERO:
            following = div(sub(change, mul(rational(m), current)), b)
        else:
            following = div(
                add(mul(rational(m), earlier), mul(b, current), neg(change)), mul(TWO, c)
            )
        earlier, current = current, tidy(following, setting)
    return current


def _bell(a: Term, b: Term, c: Term, low: Term, high: Term, setting: Setting) -> Term:
    """The integral of e^(a + bx - cx²), by completing the square."""
    width, centre = node("root", tidy(c, setting), TWO), div(b, mul(TWO, c))

    def area(end: Term) -> Term:
        if infinite(end):
            return mul(rational(infinite(end)), div(node("root", PI, TWO), TWO))
        return bell_area(mul(width, sub(end, centre)), setting)

    height = tidy(add(a, mul(c, centre, centre)), setting)
    return div(
        mul(ONE if height == ZERO else function("exp", height), sub(area(high), area(low))), width
    )


def bell_area(end: Term, setting: Setting) -> Term:
    """The integral of e^(-t²) from 0, which is odd."""
    end = tidy(end, setting)
    if (end.args[0] if end.op == "add" else end).op == "neg":
        return neg(bell_area(neg(end), setting))
    t = setting.variable("real", "x0")
    bell = function("exp", neg(power(t, 2)))
    return ZERO if end == ZERO else Term("integral", (bell, ZERO, end), t.name)
