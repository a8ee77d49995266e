"""A high derivative at a rational point, read off a power series with rational coefficients."""

from functools import reduce
from math import factorial
from operator import add, mul
from typing import Any

from flint import ctx, fmpq_series

from checker.kernel.domains import literal
from checker.kernel.evaluation import numeral
from checker.kernel.limits import DeclinedError
from checker.model.term import E, Term

HIGHEST_ORDER = 200
# flint refuses these unless the constant term is 0, or 1 for log.
_FUNCTIONS = {name: name for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh")}
_FUNCTIONS |= {"arctan": "atan", "arcsin": "asin"}


def by_series(body: Term, variable: Term, order: int, point: Term) -> Term:
    centre, cap = literal(point), ctx.cap
    if centre is None or order > HIGHEST_ORDER:
        raise DeclinedError
    ctx.cap = order + 1
    try:
        found = _series(body, variable, fmpq_series([centre, 1]))
        return numeral(found[order] * factorial(order))
    except (ValueError, ZeroDivisionError):
        raise DeclinedError from None
    finally:
        ctx.cap = cap


def _series(term: Term, variable: Term, x: Any) -> Any:
    op, args, name = term
    if term == variable:
        return x
    if (fixed := literal(term)) is not None:
        return fmpq_series([fixed])
    if op == "pow" and args[0] == E:
        return _series(args[1], variable, x).exp()
    parts = [_series(arg, variable, x) for arg in args]
    if op in ("add", "mul"):
        return reduce(add if op == "add" else mul, parts)
    if op == "neg":
        return -parts[0]
    if op == "div" and parts[1][0]:
        return parts[0] / parts[1]
    if op == "pow" and (n := literal(args[1])) is not None and n.q == 1 and 0 <= n <= HIGHEST_ORDER:
        return parts[0] ** int(n)
    if op == "function" and name in _FUNCTIONS and len(args) == 1:
        return getattr(parts[0], _FUNCTIONS[name])()
    raise DeclinedError
