"""Derivatives, by the textbook rules. No kink is crossed unless the hypotheses exclude it."""

from fractions import Fraction

from checker.kernel.analysis.conditions import (
    conditions,
    is_closed,
    is_elementary,
    known,
    own_conditions,
    require,
)
from checker.kernel.analysis.limits import limit
from checker.kernel.analysis.polynomials import (
    Polynomial,
    add,
    build,
    constant,
    div,
    expand,
    line,
    mentions,
    mul,
    neg,
    power,
    sub,
    tidy,
    times,
    total,
)
from checker.kernel.analysis.setting import DivergenceError, Setting
from checker.kernel.limits import DeclinedError, TooLargeError
from checker.model.term import (
    COMPARISONS,
    ONE,
    TRUE,
    TWO,
    ZERO,
    Term,
    function,
    node,
    substitute,
    subterms,
    symbol,
)

MOST_TERMS = 200
_U = symbol("u")
_ARC = div(ONE, node("root", sub(ONE, power(_U, 2)), TWO))
_SLOPES = {
    "exp": function("exp", _U),
    "log": div(ONE, _U),
    "sin": function("cos", _U),
    "cos": neg(function("sin", _U)),
    "tan": power(function("cos", _U), -2),
    "cot": neg(power(function("sin", _U), -2)),
    "sec": div(function("sin", _U), power(function("cos", _U), 2)),
    "csc": neg(div(function("cos", _U), power(function("sin", _U), 2))),
    "arcsin": _ARC,
    "arccos": neg(_ARC),
    "arctan": div(ONE, add(ONE, power(_U, 2))),
    "sinh": function("cosh", _U),
    "cosh": function("sinh", _U),
    "tanh": power(function("cosh", _U), -2),
    "coth": neg(power(function("sinh", _U), -2)),
    "abs": div(_U, function("abs", _U)),
    **dict.fromkeys(("sign", "floor", "ceil"), ZERO),
}


def derivative(body: Term, variable: Term, order: int, point: Term, setting: Setting) -> Term:
    needed: list[Term] = []
    result = differentiate(body, variable, setting, needed, order)
    at = {variable.name: point}
    # The derivative has a value only where the body has, so that much is given.
    given = [substitute(part, at) for part in conditions(body, "value", setting, variable)]
    require(setting.assuming(*given), *(substitute(part, at) for part in dict.fromkeys(needed)))
    result = substitute(result, at)
    doubtful = [part for part in given if not known(part, setting)]
    setting.record("differentiation")
    return node("cases", result, node("and", *doubtful)) if doubtful else result


def at_a_kink(body: Term, variable: Term, point: Term, setting: Setting) -> Term:
    """By the definition: at a given point, or at the one point where the rules do not apply."""
    if not is_elementary(body):
        raise DeclinedError

    def slope_at(place: Term) -> Term:
        height = substitute(body, {variable.name: place})
        require(setting, *conditions(height, "value", setting))
        quotient = div(sub(body, height), sub(variable, place))
        return limit("limit", quotient, variable, place, setting)

    if is_closed(point):
        return slope_at(point)
    sizes = [part for part in subterms(body) if part.name == "abs" and mentions(part, variable)]
    found = line(sizes[0].args[0], variable, setting) if sizes else None
    if not found or not constant(expand(found[0], setting)):
        raise DeclinedError
    kink = tidy(div(neg(found[1]), found[0]), setting)
    elsewhere = derivative(body, variable, 1, point, setting.assuming(node("!=", point, kink)))
    try:
        return node("cases", slope_at(kink), node("=", point, kink), elsewhere, TRUE)
    except DivergenceError:
        raise DeclinedError from None


def differentiate(
    body: Term, variable: Term, setting: Setting, needed: list[Term], order: int = 1
) -> Term:
    """Valid where the body has a value and the conditions appended to `needed` hold. They are all
    open, so that what holds at a point holds near it, and for every order."""
    if not setting.is_number(body):
        raise DeclinedError
    slopes: dict[Term, Polynomial] = {}
    parts = expand(body, setting)
    for _ in range(order):
        summands = []
        for monomial, value in parts.items():
            for at, (atom, n) in enumerate(monomial):
                if atom not in slopes:
                    slopes[atom] = expand(_of_atom(atom, variable, setting, needed), setting)
                rest = (*monomial[:at], *([(atom, n - 1)] if n != 1 else []), *monomial[at + 1 :])
                summands.append(times({rest: value * Fraction(n)}, slopes[atom], setting))
        parts = total(summands)
        if len(parts) > MOST_TERMS:
            raise TooLargeError
    return build(parts)


def _of_atom(atom: Term, variable: Term, setting: Setting, needed: list[Term]) -> Term:
    def slope(term: Term) -> Term:
        return differentiate(term, variable, setting, needed)

    op, args, name = atom
    if not mentions(atom, variable):
        return ZERO
    if atom == variable:
        return ONE
    if op == "add":
        return slope(atom)
    if op == "apply":
        return mul(_primed(atom, variable, setting), slope(args[-1]))
    if op == "cases":
        for test in args[1::2]:
            for part in subterms(test):
                if part.op in COMPARISONS and mentions(part, variable):
                    needed += conditions(sub(*part.args), "smooth", setting, variable)
                    needed.append(node("!=", *part.args))
                elif part.op in ("integer", "divides", "congruent", "opaque", "apply"):
                    raise DeclinedError
        return Term(op, tuple(arg if at % 2 else slope(arg) for at, arg in enumerate(args)))
    if op == "integral" and not mentions(Term(op, (args[0], ZERO, ZERO), name), variable):
        ends = [(end, sign) for end, sign in ((args[1], neg(ONE)), (args[2], ONE))]
        ends = [(end, sign) for end, sign in ends if mentions(end, variable)]
        for part in conditions(args[0], "smooth", setting, symbol(name)):
            needed += [substitute(part, {name: end}) for end, _ in ends]
        return add(*(mul(sign, substitute(args[0], {name: end}), slope(end)) for end, sign in ends))
    if op not in ("pow", "root", "function"):
        raise DeclinedError
    if not all(map(setting.is_real, args)) and name not in ("exp", "sin", "cos", "sinh", "cosh"):
        raise DeclinedError
    needed += own_conditions(atom, "smooth", setting, variable)
    if op == "function" and name == "log" and len(args) == 2:
        return slope(div(function("log", args[0]), function("log", args[1])))
    if op == "function" and name in ("min", "max"):
        first = node("<" if name == "min" else ">", *args)
        return node("cases", slope(args[0]), first, slope(args[1]), TRUE)
    if op == "function":
        return mul(substitute(_SLOPES[name], {"u": args[0]}), slope(args[0]))
    base, exponent = args[0], args[1] if op == "pow" else div(ONE, args[1])
    if mentions(exponent, variable):
        return mul(atom, slope(mul(exponent, function("log", base))))
    if op == "root":
        return div(mul(exponent, atom, slope(base)), base)
    lowered = mul(exponent, power(base, sub(exponent, ONE)), slope(base))
    if setting.is_integer(exponent) and not known(node("!=", exponent, ZERO), setting):
        return node(
            "cases", ZERO, node("=", exponent, ZERO), lowered, TRUE
        )  # 0·0^(-1) has no value.
    return lowered


def _primed(atom: Term, variable: Term, setting: Setting) -> Term:
    """f'(u) for f(u), and f'_n(u) for f_n(u)."""
    letter = atom.name.rstrip("_")
    indices = len(atom.name) - len(letter)
    if len(atom.args) != indices + 1 or any(mentions(arg, variable) for arg in atom.args[:-1]):
        raise DeclinedError
    name = f"{letter}'{'_' * indices}"
    setting.sorts.setdefault(name, "real" if setting.is_real(atom) else "complex")
    return atom._replace(name=name)
