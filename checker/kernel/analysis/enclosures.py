"""Rigorous bounds on an integral between two numbers, for when it has no closed form."""

from fractions import Fraction
from functools import lru_cache
from math import prod

from flint import acb, arb, ctx

from checker.kernel.analysis.conditions import is_closed
from checker.kernel.analysis.polynomials import mentions, rational
from checker.kernel.evaluation import value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import is_integer
from checker.model.term import TWO, Term, node, symbol

_MEROMORPHIC = ("exp", "sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")
MOST_EVALUATIONS = 4000


def bounds(atom: Term, ball: arb) -> Term:
    """That the atom lies in the ball, said with short rationals."""
    if not (abs(ball) < 2**64 and ball.rad() < 2**-42):
        raise DeclinedError
    centre = int((ball * 2**40).mid().floor().unique_fmpz() or 0)
    if ball == centre >> 40:
        return node("=", atom, rational(centre >> 40))
    low, high = (rational(Fraction(centre + step, 2**40)) for step in (-1, 2))
    return node("and", node("<", low, atom), node("<", atom, high))


@lru_cache(maxsize=256)
def integral_bounds(whole: Term) -> Term | None:
    try:
        return _integral_bounds(whole)
    except DeclinedError:
        return None


def _integral_bounds(whole: Term) -> Term:
    variable, (body, low, high) = symbol(whole.name), whole.args
    with ctx.workprec(80):
        _continued(body, variable, acb(1), False)  # An error cannot pass through flint.
        found = acb.integral(
            lambda z, analytic: _continued(body, variable, z, analytic),
            acb(value(low, {})),
            acb(value(high, {})),
            rel_tol=2**-56,
            abs_tol=2**-56,
            eval_limit=MOST_EVALUATIONS,
        )
        if not found.imag.contains(0):
            raise DeclinedError
        return bounds(whole, found.real)


def _continued(term: Term, variable: Term, z: acb, analytic: bool) -> acb:
    """The term off the real line. If `analytic`, it is not finite on a branch cut."""
    if not mentions(term, variable):
        return acb(value(term, {}))
    if term == variable:
        return z
    x, *others = (_continued(arg, variable, z, analytic) for arg in term.args)
    match term.op:
        case "add":
            return sum(others, x)
        case "mul":
            return prod(others, start=x)
        case "neg":
            return -x
        case "div":
            return x / others[0]
        case "root" if term.args[1] == TWO:
            return x.sqrt(analytic=analytic)
        case "pow":
            whole = is_closed(term.args[1]) and is_integer(value(term.args[1], {}))
            if whole or is_closed(term.args[0]):
                return x ** others[0]
            return (x.log(analytic=analytic) * others[0]).exp()
        case "function" if term.name == "log" and not others:
            return x.log(analytic=analytic)
        case "function" if term.name in _MEROMORPHIC:
            found: acb = getattr(x, term.name)()
            return found
    raise DeclinedError
