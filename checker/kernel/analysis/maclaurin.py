"""The series of exp, log, sin, cos, sinh, cosh and arctan, however their index is shifted."""

from fractions import Fraction
from math import isqrt

from checker.kernel.analysis.conditions import conditions, either, require
from checker.kernel.analysis.polynomials import (
    Monomial,
    add,
    build_monomial,
    div,
    expand,
    integer_value,
    line,
    mul,
    neg,
    power,
    rational,
    sub,
    tidy,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.analysis.summation import Summand, falling_basis
from checker.kernel.analysis.sums import unrolled
from checker.kernel.limits import DeclinedError
from checker.model.term import ONE, ZERO, Term, function, node, substitute


def maclaurin(
    core: Monomial, parts: Summand, variable: Term, first: Term, setting: Setting
) -> Term:
    """A geometric term over j or j!, where j is k + c or 2k + c."""
    if len(parts.rest) != 1 or parts.rest[0][1] != -1:
        raise DeclinedError
    below = parts.rest[0][0]
    factorial = (below.op, below.name) == ("function", "factorial")
    found = line(below.args[0] if factorial else below, variable, setting) or (ZERO, ZERO)
    step, offset, start = (integer_value(x, setting) for x in (*found, first))
    if step not in (1, 2) or offset is None or start is None or step * start + offset < 0:
        raise DeclinedError
    if parts.degree and (step, offset, factorial) != (1, 0, True):
        raise DeclinedError
    origin, odd = -(offset // step), offset % step == 1  # At the origin j is 0, or 1 if odd.
    scale = _at(parts.geometric, variable, origin, setting)
    require(setting, *conditions(scale, "value", setting))
    ratio = div(parts.up, parts.down)
    if factorial and step == 1:
        moments = (mul(c, power(ratio, j)) for j, c in falling_basis(parts.degree))
        whole = mul(function("exp", ratio), add(*moments))
    elif factorial or odd:
        whole = _in_a_square(ratio, factorial, odd, setting)
    else:
        _require_real(ratio, setting, node("<=", neg(ONE), ratio), node("<", ratio, ONE))
        whole, origin = div(neg(function("log", sub(ONE, ratio))), rational(step)), origin + 1
    last = rational(start - 1)
    head = unrolled("sum", build_monomial(core), variable, rational(origin), last, setting)
    if head is None or start < origin:
        raise DeclinedError
    return sub(mul(scale, whole), head)


def _at(geometric: Term, variable: Term, index: int, setting: Setting) -> Term:
    """Only the exponents are tidied: to cancel x/x would hide that it has no value at 0."""
    if geometric.op in ("mul", "div"):
        args = tuple(_at(arg, variable, index, setting) for arg in geometric.args)
        return geometric._replace(args=args)
    term = substitute(geometric, {variable.name: rational(index)})
    return node("pow", term.args[0], tidy(term.args[1], setting)) if term.op == "pow" else term


def _in_a_square(ratio: Term, factorial: bool, odd: bool, setting: Setting) -> Term:
    """The sum of ratio^k over (2k)!, (2k + 1)! or 2k + 1, where the ratio is y² or -y²."""
    monomials = list(expand(ratio, setting).items())
    if len(monomials) != 1:
        raise DeclinedError
    [(monomial, value)] = monomials
    root = Fraction(isqrt(abs(value.numerator)), isqrt(value.denominator))
    if root**2 != abs(value) or any(n % 2 for _, n in monomial) or not (factorial or value < 0):
        raise DeclinedError
    y = build_monomial([(atom, n // 2) for atom, n in monomial], root)
    if factorial:
        name = ("sin" if odd else "cos") + "h" * (value > 0)
    else:
        name = "arctan"
        _require_real(y, setting, node("<=", function("abs", y), ONE))
    if not odd:
        return function(name, y)
    return either(node("!=", y, ZERO), div(function(name, y), y), ONE, setting)


def _require_real(x: Term, setting: Setting, *bounds: Term) -> None:
    if not setting.is_real(x):
        raise DeclinedError
    require(setting, *bounds)
