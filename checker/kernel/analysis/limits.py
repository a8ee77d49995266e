"""Limits: by continuity, by geometric decay, or as SymPy says if nearby values agree."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from checker.kernel.analysis.atoms import atom, by_linearity, is_known
from checker.kernel.analysis.conditions import (
    choose_branches,
    conditions,
    granted,
    has,
    infinite,
    is_elementary,
    known,
    require,
    sign_of,
)
from checker.kernel.analysis.polynomials import (
    Monomial,
    add,
    build_monomial,
    div,
    mentions,
    mul,
    neg,
    power,
    rational,
    separate,
    sub,
)
from checker.kernel.analysis.setting import DivergenceError, Setting
from checker.kernel.analysis.summation import summand
from checker.kernel.limits import DeclinedError
from checker.kernel.shapes import replace
from checker.model.term import INFINITY, ONE, TWO, ZERO, Term, function, node, substitute, subterms

SIDES = {"limit": (1, -1), "limit+": (1,), "limit-": (-1,)}
_FAR = rational(2**40)


def approaching(variable: Term, point: Term, sides: Sequence[int]) -> list[Term]:
    """What holds of the variable in the end."""
    if sign := infinite(point):
        return [node(">", mul(rational(sign), variable), ONE)]
    return [node(("!=", ">", "<")[sum(sides)], variable, point)]


def limit(op: str, body: Term, variable: Term, point: Term, setting: Setting) -> Term:
    if not mentions(body, variable):
        return body

    def of_piece(core: Monomial) -> Term:
        piece = build_monomial(core)
        if is_known(core):
            return limit(op, piece, variable, point, setting)
        return atom(op, piece, variable, (point,), setting)

    if not is_elementary(body):
        return by_linearity(body, variable, of_piece, setting)
    if not setting.is_real(body) or not (infinite(point) or setting.is_real(point)):
        raise DeclinedError
    setting = setting.assuming(*granted(body, variable, setting))
    if infinite(point):
        return _one_sided(body, variable, point, -infinite(point), setting)
    if setting.is_integer(variable):
        raise DeclinedError
    try:
        at = {variable.name: point}
        require(
            setting, *(substitute(c, at) for c in conditions(body, "continuous", setting, variable))
        )
        setting.record("continuity")
        return substitute(body, at)
    except DeclinedError:
        return _from_both_sides(body, variable, point, SIDES[op], setting)


def _from_both_sides(
    body: Term, variable: Term, point: Term, sides: Sequence[int], setting: Setting
) -> Term:
    found: list[Term | int] = []
    for side in sides:
        near = _near(variable, point, side, setting)
        if any(known(node("not", c), near) for c in conditions(body, "value", setting, variable)):
            continue  # As in x·log x at 0: the limit is taken within the domain.
        try:
            found.append(_one_sided(body, variable, point, side, setting))
        except DivergenceError as error:
            found.append(error.sign)
    return _common(found, setting)


def _near(variable: Term, point: Term, side: int, setting: Setting) -> Setting:
    if infinite(point):
        return setting.assuming(node(">", mul(rational(-side), variable), _FAR))
    gap = mul(rational(side), sub(variable, point))
    return setting.assuming(node(">", gap, ZERO), node("<", gap, div(ONE, _FAR)))


def _one_sided(body: Term, variable: Term, point: Term, side: int, setting: Setting) -> Term:
    body = choose_branches(body, variable, _near(variable, point, side, setting))
    if not mentions(body, variable):
        setting.record("limit")
        return body
    if point == INFINITY:
        pieces = separate(body, variable, setting)
        lasting = [piece for piece in pieces if not _decays(piece[1], variable, setting)]
        if not any(core for _, core, _ in lasting):
            setting.record("limit")
            return add(*(left for left, _, _ in lasting))
    return _proposed(body, variable, point, side, setting)


def _decays(core: Monomial, variable: Term, setting: Setting) -> bool:
    """Is it 1/x^n, or x^n times a geometric term with a ratio below 1?"""
    if len(core) == 1 and core[0][0] == variable:
        return core[0][1] < 0
    try:
        parts = summand(core, variable, setting)
    except DeclinedError:
        return False
    if parts.geometric == ONE or any(factor != variable for factor, _ in parts.rest):
        return False
    return known(node("<", function("abs", parts.up), function("abs", parts.down)), setting)


def _proposed(body: Term, variable: Term, point: Term, side: int, setting: Setting) -> Term:
    """Every limit is put to SymPy at +∞, where it has no side to choose."""
    whole = setting.is_integer(variable)
    t = setting.variable("natural" if whole else "real")
    step = mul(rational(-side), t) if infinite(point) else add(point, div(rational(side), t))
    body = substitute(body, {variable.name: step})
    alternating = has(body, "sin", "cos")
    for part in list(subterms(body))[::-1] if whole else ():
        if part.op == "pow" and mentions(part.args[1], t) and setting.is_integer(part.args[1]):
            base, exponent = part.args
            if known(node("<", base, ZERO), setting.assuming(node(">", t, _FAR))):
                signed = mul(power(neg(ONE), exponent), power(neg(base), exponent))
                body, alternating = (
                    replace(body, {part: signed}, set()) if base != neg(ONE) else body,
                    True,
                )
    if not (whole and alternating):
        return _at_infinity(body, t, setting)
    # (-1)^n is constant on the even numbers and on the odd ones.
    found: list[Term | int] = []
    for parity in (ZERO, ONE):
        try:
            found.append(
                _at_infinity(substitute(body, {t.name: add(mul(TWO, t), parity)}), t, setting)
            )
        except DivergenceError as error:
            found.append(error.sign)
    return _common(found, setting)


def _common(found: list[Term | int], setting: Setting) -> Term:
    """The limit, from those along each way to the point; an integer is the sign of a divergence."""
    if not found:
        raise DeclinedError
    one, other = found[0], found[-1]
    if isinstance(one, int) or isinstance(other, int):
        raise DivergenceError(one if isinstance(one, int) and one == other else 0)
    if known(node("=", one, other), setting):
        return one
    require(setting, node("!=", one, other))
    raise DivergenceError(0)


def _at_infinity(body: Term, t: Term, setting: Setting) -> Term:
    import mpmath
    import sympy

    from checker.kernel.analysis import routines
    from checker.kernel.analysis.proposals import Question, attempt, float_of, numerically

    question = Question(t, [body], setting)
    x = question.translation.atom(t, positive=True)
    f, (there, back) = question.expression(body), question.reparametrised()

    answer = attempt(setting, routines.limit, f, x, there, back)
    sign, result = None, ZERO
    if answer.has(sympy.AccumBounds):
        sign = 0
    elif answer.has(sympy.oo, -sympy.oo):
        factor = answer.subs({sympy.oo: 1, -sympy.oo: -1})
        sign = sign_of(question.term(factor), setting)
    else:
        result = question.term(answer)
    with mpmath.workdps(150):
        for sample in question.samples():
            at = numerically(body, t, sample)
            if sign == 0:
                agreed = all(
                    _spread(
                        [
                            at(10**n + 7**j + (0 if x.is_integer else mpmath.sqrt(j)))
                            for j in range(20, 28)
                        ]
                    )
                    > 1e-3
                    for n in (24, 48)
                )
            else:
                values = [at(7 * 10**n + 1) for n in (12, 24, 48, 96)]
                agreed = (
                    _escapes(values, sign) if sign else _tends(values, float_of(result, sample))
                )
            if not agreed:
                raise DeclinedError
    setting.record("limit, checked numerically")
    if sign is not None:
        raise DivergenceError(sign)
    return result


def _spread(values: list[Any]) -> Any:
    return max(values) - min(values)


def _tends(values: list[Any], target: Any) -> bool:
    """The samples' logarithms double, so even an error of 1/log x halves from each to the next."""
    errors = [abs(value - target) for value in values]
    steady = all(3 * later < 2 * earlier for earlier, later in pairwise(errors))
    return bool(errors[-1] < 1e-15 or (steady and errors[-1] < 0.05))


def _escapes(values: list[Any], sign: int) -> bool:
    steps = [sign * (later - earlier) for earlier, later in pairwise(values)]
    return all(0 < 9 * earlier < 10 * later for earlier, later in pairwise(steps))
