"""Side conditions: where a term has a value, is continuous or is smooth, and whether they hold."""

from collections.abc import Iterator
from typing import Literal

from checker.kernel import domains
from checker.kernel.analysis.polynomials import constant, expand, mentions, neg, sub
from checker.kernel.analysis.setting import Setting
from checker.kernel.evaluation import settle
from checker.kernel.limits import DeclinedError
from checker.kernel.shapes import ANALYTIC, shape
from checker.model.term import (
    BINDERS,
    COMPARISONS,
    INFINITY,
    ONE,
    TRUE,
    UNKNOWNS,
    ZERO,
    E,
    Term,
    function,
    node,
    number,
)

Regularity = Literal["value", "continuous", "smooth"]

FALSE = node("not", TRUE)
_DIVISORS = {"tan": "cos", "sec": "cos", "cot": "sin", "csc": "sin", "coth": "sinh"}
_ENTIRE = frozenset({"exp", "sin", "cos", "sinh", "cosh", "tanh", "arctan"})


def infinite(term: Term) -> int:
    """1 for ∞, -1 for -∞, else 0."""
    return -infinite(term.args[0]) if term.op == "neg" else int(term == INFINITY)


def is_closed(term: Term) -> bool:
    return not shape(term).names


def has(term: Term, *operations: str) -> bool:
    return not shape(term).operations.isdisjoint(operations)


def is_elementary(term: Term) -> bool:
    """Has it only numbers, letters and the functions that we know?"""
    return not has(term, "apply", "opaque", *ANALYTIC)


def known(condition: Term, setting: Setting) -> bool:
    """Does it follow from the hypotheses? Plain cases are settled without the solver."""
    op, args, _ = condition
    if op == "and":
        return all(known(arg, setting) for arg in args)
    if op in COMPARISONS:
        parts = expand(sub(*args) if op in (">", ">=") else sub(*args[::-1]), setting)
        if (value := constant(parts)) is not None:
            return {"=": value == 0, "!=": value != 0}.get(
                op, value > 0 or (not value and "=" in op)
            )
        natural = all(setting.sort(atom) == "natural" for part in parts for atom, _ in part)
        if (
            natural
            and min(parts.values()) > 0
            and (op in ("<=", ">=") or (() in parts and op != "="))
        ):
            return True
    if is_closed(condition):
        try:
            return settle(condition, {})
        except DeclinedError:
            pass
    return setting.ask(condition)


def require(setting: Setting, *conditions: Term) -> None:
    if not all(known(condition, setting) for condition in conditions):
        raise DeclinedError


def has_value(term: Term, setting: Setting) -> bool:
    try:
        return all(known(condition, setting) for condition in conditions(term, "value", setting))
    except DeclinedError:
        return False


def excess_of(goal: Term) -> Term:
    """What the comparison says is positive, or not negative, or zero."""
    return sub(*goal.args[::-1]) if "<" in goal.op else sub(*goal.args)


def either(condition: Term, then: Term, otherwise: Term, setting: Setting) -> Term:
    if known(condition, setting):
        return then
    if known(node("not", condition), setting):
        return otherwise
    return node("cases", then, condition, otherwise, TRUE)


def sign_of(term: Term, setting: Setting) -> int:
    for sign, op in ((1, ">"), (-1, "<"), (0, "=")):
        if known(node(op, term, ZERO), setting):
            return sign
    raise DeclinedError


def between(low: Term, variable: Term, high: Term, op: str = "<") -> list[Term]:
    sides = ((low, node(op, low, variable)), (high, node(op, variable, high)))
    return [condition for end, condition in sides if not infinite(end)]


def granted(term: Term, variable: Term, setting: Setting) -> list[Term]:
    """What the parts of a body that do not vary need, and so have if the whole has a value."""
    if not mentions(term, variable):
        return [found.formula for found in domains.conditions(term, setting.inference)]
    if term.op == "cases" or term.op in BINDERS:
        return []
    return [found for arg in term.args for found in granted(arg, variable, setting)]


def conditions(
    term: Term, regularity: Regularity, setting: Setting, variable: Term | None = None
) -> list[Term]:
    """Enough for that regularity, in the variable if one is named. Inner conditions come first,
    so that each has a value once those before it hold. "continuous" is within the domain."""
    if not term.args or (variable is not None and not mentions(term, variable)):
        return []
    op, args, _ = term
    whole = op in ANALYTIC or op in UNKNOWNS
    if regularity != "value" and (whole or op == "cases"):
        raise DeclinedError
    if whole:
        return []
    if op == "cases":
        return list(_by_cases(args, setting, variable))
    found = [inner for arg in args for inner in conditions(arg, regularity, setting, variable)]
    return list(dict.fromkeys(found + own_conditions(term, regularity, setting, variable)))


def _by_cases(args: tuple[Term, ...], setting: Setting, variable: Term | None) -> Iterator[Term]:
    for at in range(0, len(args), 2):
        reached = node("and", *(node("not", test) for test in args[1:at:2]), args[at + 1])
        for inner in conditions(args[at], "value", setting, variable):
            yield node("implies", reached, inner)
    if TRUE not in args[1::2]:
        yield node("or", *args[1::2])


def own_conditions(
    term: Term, regularity: Regularity, setting: Setting, variable: Term | None
) -> list[Term]:
    """The conditions that the outermost operation adds to those of its arguments."""
    op, args, name = term
    x, smooth = args[0], regularity == "smooth"
    if op == "div":
        return (
            [node("!=", args[1], ZERO)] if variable is None or mentions(args[1], variable) else []
        )
    if op in ("pow", "root"):
        exponent = args[1] if op == "pow" else node("div", ONE, args[1])
        varies = regularity != "value" and variable is not None and mentions(exponent, variable)
        return [] if x == E else _of_power(x, exponent, smooth, varies, setting)
    if op not in ("function", "mod") or name in _ENTIRE:
        return []
    if name == "log":
        return [node(">", arg, ZERO) for arg in args] + [node("!=", arg, ONE) for arg in args[1:]]
    if name in _DIVISORS:
        return [node("!=", function(_DIVISORS[name], x), ZERO)]
    if name in ("arcsin", "arccos"):
        return between(neg(ONE), x, ONE, "<" if smooth else "<=")
    if regularity == "value":
        if op == "mod":
            return [node(">", args[1], ZERO)]
        return [node(">", x, number(-1))] if name == "factorial" else []
    if name in ("abs", "sign"):
        return [node("!=", x, ZERO)] if smooth or name == "sign" else []
    if name in ("floor", "ceil"):
        return [node("not", node("integer", x))]
    if name in ("min", "max") and len(args) == 2:
        return [node("!=", *args)] if smooth else []
    raise DeclinedError


def _of_power(
    base: Term, exponent: Term, smooth: bool, varies: bool, setting: Setting
) -> list[Term]:
    positive, nonzero = node(">", base, ZERO), node("!=", base, ZERO)
    value = constant(expand(exponent, setting))
    if varies:
        return [positive]
    if value is None:
        if setting.is_integer(exponent):
            return [node("or", nonzero, node(">=", exponent, ZERO))]
        at_zero = node("and", node("=", base, ZERO), node(">", exponent, ZERO))
        return [positive if smooth else node("or", positive, at_zero)]
    if value.denominator % 2:
        return [nonzero] if value < 0 or (smooth and 0 < value < 1) else []
    return [positive if smooth or value < 0 else node(">=", base, ZERO)]


def choose_branches(term: Term, variable: Term, setting: Setting) -> Term:
    """Drop each absolute value, sign, minimum or case that the setting decides."""
    if term.op in BINDERS or not term.args or not mentions(term, variable):
        return term
    term = term._replace(args=tuple(choose_branches(arg, variable, setting) for arg in term.args))
    if term.op == "cases":
        for value, test in zip(term.args[::2], term.args[1::2], strict=True):
            if known(test, setting):
                return value
            if not known(node("not", test), setting):
                break
    elif all(map(setting.is_real, term.args)):
        return next((value for value, test in branches(term) if known(test, setting)), term)
    return term


def _of_odd_root(x: Term, exponent: Term) -> list[tuple[Term, Term]]:
    q = domains.literal(exponent)
    if q is None or q.q == 1 or q.q % 2 == 0:
        return []
    right, left = (function("exp", node("mul", exponent, function("log", y))) for y in (x, neg(x)))
    return [(right, node(">", x, ZERO)), (neg(left) if q.p % 2 else left, node("<", x, ZERO))]


def branches(term: Term) -> list[tuple[Term, Term]]:
    """The values that a function with a kink takes, each with its condition."""
    x = term.args[0]
    if term.op in ("root", "pow"):
        return _of_odd_root(x, term.args[1] if term.op == "pow" else node("div", ONE, term.args[1]))
    if term.op != "function":
        return []
    if term.name == "abs":
        return [(x, node(">=", x, ZERO)), (neg(x), node("<=", x, ZERO))]
    if term.name == "sign":
        return [(ONE, node(">", x, ZERO)), (neg(ONE), node("<", x, ZERO))]
    if term.name in ("min", "max"):
        op = "<=" if term.name == "min" else ">="
        return [(a, node("and", *(node(op, a, b) for b in term.args))) for a in term.args]
    return []
