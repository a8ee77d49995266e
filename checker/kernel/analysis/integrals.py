"""Definite integrals, cut into pieces on which the integrand is one formula with no pole inside.

SymPy's answer for a piece must agree with quadrature, or come from a primitive that we check.
"""

from contextlib import suppress
from typing import Any

from checker.kernel.analysis.atoms import atom, by_linearity, is_known
from checker.kernel.analysis.conditions import (
    between,
    conditions,
    granted,
    has,
    infinite,
    is_elementary,
    known,
    require,
)
from checker.kernel.analysis.derivatives import differentiate
from checker.kernel.analysis.limits import limit
from checker.kernel.analysis.pieces import cut_at, middle, pieces, poles
from checker.kernel.analysis.polynomials import (
    Monomial,
    add,
    build_monomial,
    line,
    mentions,
    mul,
    neg,
    power,
    rational,
    sub,
)
from checker.kernel.analysis.primitives import exactly
from checker.kernel.analysis.setting import DivergenceError, Setting
from checker.kernel.analysis.trigonometry import vanishes
from checker.kernel.limits import DeclinedError, TooLargeError
from checker.kernel.shapes import replace
from checker.model.term import TWO, ZERO, Term, function, node, subterms


def integral(body: Term, variable: Term, low: Term, high: Term, setting: Setting) -> Term:
    if not setting.is_number(body) or not all(
        infinite(x) or setting.is_real(x) for x in (low, high)
    ):
        raise DeclinedError
    if low == high:
        return ZERO
    if (result := exactly(body, variable, low, high, setting)) is not None:
        return result

    def of_piece(core: Monomial) -> Term:
        if is_known(core):
            return integral(build_monomial(core), variable, low, high, setting)
        if high < low and not (infinite(low) or infinite(high)):  # One atom for both directions.
            return neg(atom("integral", build_monomial(core), variable, (high, low), setting))
        return atom("integral", build_monomial(core), variable, (low, high), setting)

    if not is_elementary(body):
        return by_linearity(body, variable, of_piece, setting)
    setting = setting.assuming(*granted(body, variable, setting))
    if infinite(low) or infinite(high):
        forward = infinite(low) < infinite(high)
    else:
        forward = known(node("<=", low, high), setting)
        if not forward and not known(node("<=", high, low), setting):
            return _in_either_order(body, variable, low, high, setting)
    if forward:
        return _forwards(body, variable, low, high, setting)
    try:
        return neg(_forwards(body, variable, high, low, setting))
    except DivergenceError as error:
        raise DivergenceError(-error.sign) from None


def _in_either_order(body: Term, variable: Term, low: Term, high: Term, setting: Setting) -> Term:
    """Only an integrand that is regular everywhere can ignore the order of the ends."""
    a, b = setting.variable("real"), setting.variable("real")
    inside = setting.assuming(
        node(
            "or",
            *(node("and", node("=", a, x), node("=", b, y)) for x, y in ((low, high), (high, low))),
        )
    )
    if pieces(body, variable, a, b, inside) != [(body, a, b)] or poles(
        body, variable, a, b, inside
    ):
        raise DeclinedError
    return _proposed(body, variable, low, high, setting)


def _forwards(body: Term, variable: Term, low: Term, high: Term, setting: Setting) -> Term:
    total, signs = [], set()
    body = _without_squares(body, variable, setting)
    for formula, start, stop in pieces(body, variable, low, high, setting):
        if (exact := exactly(formula, variable, start, stop, setting)) is not None:
            total.append(exact)
            continue
        for a, b in cut_at(poles(formula, variable, start, stop, setting), start, stop, setting):
            try:
                total.append(_proposed(formula, variable, a, b, setting))
            except DivergenceError as error:
                signs.add(error.sign)
    if signs:
        raise DivergenceError(signs.pop() if len(signs) == 1 else 0)
    return add(*total)


def _without_squares(body: Term, variable: Term, setting: Setting) -> Term:
    """√(1 - cos² x) is |sin x|, whose kinks can be found."""
    for part in subterms(body):
        if (
            part.op == "root"
            and part.args[1] == TWO
            and line(part.args[0], variable, setting) is None
        ):
            with suppress(DeclinedError):
                side = _square_root(part.args[0], variable, setting)
                return replace(body, {part: function("abs", side)}, set())
    return body


def _square_root(square: Term, variable: Term, setting: Setting) -> Term:

    from checker.kernel.analysis import routines
    from checker.kernel.analysis.proposals import Question, attempt

    question = Question(variable, [square], setting)
    u, x = question.expression(square), question.expression(variable)

    side = question.translation.term(attempt(setting, routines.square_root, u, x))
    if not (setting.is_real(side) and vanishes(sub(power(side, 2), square), setting)):
        raise DeclinedError
    return side


def _proposed(body: Term, variable: Term, low: Term, high: Term, setting: Setting) -> Term:
    import mpmath
    import sympy

    from checker.kernel.analysis import routines
    from checker.kernel.analysis.proposals import Question, attempt, float_of, numerically

    question = Question(variable, [body, low, high], setting)
    f, x, a, b = map(question.expression, (body, variable, low, high))
    whole = atom("integral", body, variable, (low, high), setting)

    def quadrature(point: dict[Term, Any], start: Term = low, stop: Term = high) -> Any:
        def end(term: Term) -> Any:
            return infinite(term) * mpmath.inf if infinite(term) else float_of(term, point)

        g = numerically(body, variable, point)
        if infinite(start) + infinite(stop) and (waves := _frequencies(body, variable, setting)):
            if abs(g(infinite(start) * 10**9 + infinite(stop) * 10**9)) > 1e-3:
                raise DeclinedError  # Extrapolation would give a value to a divergent integral.
            omega = abs(float_of(waves[0], point))
            if omega and not has(body, "exp", "e"):
                with mpmath.workdps(12):
                    return mpmath.quadosc(g, [end(start), end(stop)], omega=omega)
        with mpmath.workdps(24):
            ends = [end(start), end(middle(start, stop)), end(stop)]
            found, error = mpmath.quad(
                lambda t: 0 if t in ends else g(t), ends, error=True, maxdegree=7
            )
        if error > 1e-9 * (1 + abs(found)):
            raise DeclinedError
        return found

    if not question.parameters:  # Even a wrong rewriting is safe, since one number is checked.
        f = attempt(setting, routines.with_roots_merged, f)
    try:
        answer = attempt(setting, sympy.integrate, f, (x, a, b))
        if question.chosen(answer).has(sympy.Integral):
            raise DeclinedError
        result = question.confirmed(answer, whole, quadrature)
    except TooLargeError:
        raise
    except DeclinedError:
        primitive = question.translation.term(
            question.chosen(attempt(setting, sympy.integrate, f, x))
        )
        result = _by_primitive(primitive, body, variable, low, high, setting)
    setting.record("integration, checked numerically")
    return result


def _frequencies(body: Term, variable: Term, setting: Setting) -> list[Term]:
    waves = (part for part in subterms(body) if part.name in ("sin", "cos"))
    lines = (line(wave.args[0], variable, setting) for wave in waves)
    return [found[0] for found in lines if found and found[0] != ZERO]


def _by_primitive(
    primitive: Term, body: Term, variable: Term, low: Term, high: Term, setting: Setting
) -> Term:
    """The fundamental theorem, for a primitive that is smooth inside and has the right slope."""
    inside = setting.assuming(*between(low, variable, high))
    primitive = _real_logarithms(primitive, variable)
    if not (infinite(low) or infinite(high)):
        require(setting, node("<", low, high))
    require(inside, *conditions(primitive, "smooth", setting, variable))
    slope = differentiate(primitive, variable, setting, [])
    if not (vanishes(sub(slope, body), setting) or known(node("=", slope, body), inside)):
        raise DeclinedError
    total, signs = [], set()
    for op, end, sign in (("limit-", high, 1), ("limit+", low, -1)):
        try:
            total.append(mul(rational(sign), limit(op, primitive, variable, end, setting)))
        except DivergenceError as error:
            signs.add(sign * error.sign)
    if signs:
        raise DivergenceError(signs.pop() if len(signs) == 1 else 0)
    return add(*total)


def _real_logarithms(term: Term, variable: Term) -> Term:
    """SymPy's log u is log |u| up to a constant."""
    args = tuple(_real_logarithms(arg, variable) for arg in term.args)
    if (term.op, term.name) == ("function", "log") and mentions(term, variable):
        return function("log", function("abs", *args))
    return term._replace(args=args)
