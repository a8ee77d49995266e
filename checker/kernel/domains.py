"""The conditions under which a term has a value, and under which a law of chance applies."""

from collections.abc import Iterator
from typing import NamedTuple

from checker.kernel.evaluation import value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import Value, is_rational
from checker.kernel.shapes import ANALYTIC, mentions, shape
from checker.kernel.sorts import COMMUTATIVE, REALS, Sorts
from checker.model.term import LAWS, ONE, TRUE, ZERO, Term, function, node

_DIVIDES_BY = {"tan": "cos", "sec": "cos", "cot": "sin", "csc": "sin", "coth": "sinh"}
_PARTIAL = {
    "cases",
    "div",
    "pow",
    "root",
    "mod",
    "log",
    "factorial",
    "arcsin",
    "arccos",
    *_DIVIDES_BY,
}


class Condition(NamedTuple):
    formula: Term
    term: Term  # What has no value without it.


def literal(term: Term) -> Value | None:
    """The rational that a term without unknowns comes to, if it does."""
    if shape(term).names or mentions(term, ANALYTIC):
        return None
    try:
        found = value(term, {})
    except DeclinedError:
        return None
    return found if is_rational(found) else None


def conditions(term: Term, sorts: Sorts) -> list[Condition]:
    """Inner terms first. What lies under a binder or a connective answers for itself."""
    if term.op in ANALYTIC or term.op in ("or", "implies") or not mentions(term, _PARTIAL):
        return []
    if term.op == "cases":
        return list(_of_cases(term, sorts))
    found = [condition for arg in term.args for condition in conditions(arg, sorts)]
    if term.args and (term.name if term.op == "function" else term.op) in _PARTIAL:
        found += [Condition(formula, term) for formula in _needs(term, sorts)]
    return found


def _of_cases(term: Term, sorts: Sorts) -> Iterator[Condition]:
    passed: list[Term] = []
    tests = term.args[1::2]
    if TRUE not in tests:
        yield Condition(node("or", *tests) if len(tests) > 1 else tests[0], term)
    for result, test in zip(term.args[::2], tests, strict=True):
        for formula, part in conditions(result, sorts):
            yield Condition(node("implies", node("and", *passed, test), formula), part)
        passed.append(node("not", test))


def _needs(term: Term, sorts: Sorts) -> Iterator[Term]:
    op, args, name = term
    sort, first, last = sorts.of(term), args[0], args[-1]
    if sort not in COMMUTATIVE:
        return
    if op == "div" and (sort == "field" or not literal(last)):
        yield node("!=", last, ZERO)
    elif op == "mod":
        yield node(">", last, ZERO)
    elif op in ("pow", "root"):
        yield from _of_power(first, last if op == "pow" else node("div", ONE, last), sorts)
    elif name == "log":
        yield from (node(">", arg, ZERO) for arg in args)
        yield from (node("!=", base, ONE) for base in args[1:])
    elif name == "factorial":
        yield node(">=", first, ZERO)
    elif name in ("arcsin", "arccos"):
        yield node("<=", function("abs", first), ONE)
    elif name in _DIVIDES_BY:
        yield node("!=", function(_DIVIDES_BY[name], first), ZERO)


def _of_power(base: Term, exponent: Term, sorts: Sorts) -> Iterator[Term]:
    if sorts.of(exponent) == "natural" or base.op == "constant" or (literal(base) or 0) > 0:
        return
    fixed = literal(exponent)
    if fixed is None:
        nonzero = node("!=", base, ZERO)
        ordered = sorts.of(exponent) in REALS
        yield node("or", nonzero, node(">=", exponent, ZERO)) if ordered else nonzero
    elif fixed.q % 2 == 0 and sorts.of(base) in REALS:
        yield node(">" if fixed < 0 else ">=", base, ZERO)
    elif fixed < 0:
        yield node("!=", base, ZERO)


def support(law: Term, within: str = "<=") -> Term:
    """What `X ~ law` says of X and of the parameters. With "<", only the inside of an interval."""
    x, *parameters = law.args
    if law.name not in LAWS or not parameters:
        return TRUE
    first, last = parameters[0], parameters[-1]
    positive = [node(">", parameter, ZERO) for parameter in parameters]
    chance = [node(within, ZERO, last), node(within, last, ONE)]
    count = [node("integer", x), node(">=", x, ZERO)]
    parts = {
        "normal": [node(within, ZERO, last)],
        "uniform": [node(within, first, x), node(within, x, last), node("<", first, last)],
        "exponential": [node(within, ZERO, x), *positive],
        "bernoulli": [node("or", node("=", x, ZERO), node("=", x, ONE)), *chance],
        "binomial": [*count, node("<=", x, first), *chance],
        "poisson": [*count, node(within, ZERO, first)],
        "beta": [node(within, ZERO, x), node(within, x, ONE), *positive],
    }
    if law.name != "table":
        return node("and", *parts[law.name])
    rows = zip(parameters[::2], parameters[1::2], strict=True)
    likely = (node("and", node("=", x, v), node(within, ZERO, p)) for v, p in rows)
    chances = parameters[1::2]
    total = node("=", node("add", ZERO, *chances), ONE)
    return node("and", node("or", *likely), total, *(node("<=", ZERO, p) for p in chances))
