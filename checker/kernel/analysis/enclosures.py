"""Rigorous bounds on a number that has no closed form: an integral, a long sum, sin 1."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import prod

from flint import acb, arb, ctx, fmpq

from checker.kernel.analysis.conditions import has, is_closed
from checker.kernel.analysis.polynomials import mentions, rational
from checker.kernel.evaluation import LONGEST_SUM, value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import ball, floor, is_integer, real, whole
from checker.model.term import TWO, Term, node, subterms, symbol

_MEROMORPHIC = ("exp", "sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")
MOST_EVALUATIONS = 4000


def bounds(atom: Term, x: arb) -> Term:
    """That the atom lies in the ball, said with short rationals."""
    if not abs(x) < 2**64:
        raise DeclinedError
    below, above = (whole(floor(end * 2**40)) for end in (x.lower(), x.upper()))
    if x == below >> 40:
        return node("=", atom, rational(below >> 40))
    low, high = (rational(Fraction(end, 2**40)) for end in (below - 1, above + 2))
    return node("and", node("<", low, atom), node("<", atom, high))


@lru_cache(maxsize=256)
def enclosure(atom: Term) -> Term | None:
    with suppress(DeclinedError), ctx.workprec(128):
        if atom.op == "integral":
            return _integral_bounds(atom)
        if (
            atom.op in ("sum", "product")
            and whole(value(atom.args[2], {}) - value(atom.args[1], {})) >= LONGEST_SUM
        ):
            return bounds(atom, _in_blocks(atom))
        return bounds(atom, ball(real(value(atom, {}))))
    return None


def _in_blocks(atom: Term) -> arb:
    """A long sum or product, with one ball for each run of terms whose indices are close."""
    body, start, last = atom.args[0], *(whole(value(end, {})) for end in atom.args[1:])
    if not 0 <= start <= last < 2**50 or has(body, "sum", "product"):
        raise DeclinedError
    total = arb(atom.op == "product")
    while start <= last:
        count = min(1 + start // 256, last + 1 - start)
        run = fmpq(start) if count == 1 else arb(start).union(arb(start + count - 1))
        term = ball(real(value(body, {symbol(atom.name): run})))
        total = total + count * term if atom.op == "sum" else total * term**count
        start += count
    return total


def _integral_bounds(atom: Term) -> Term:
    variable, (body, low, high) = symbol(atom.name), atom.args
    # A root of a negative number is not a real, even if its square comes out as one.
    cut = [part for part in subterms(body) if part.op in ("root", "pow") or part.name == "log"]
    unreal = False

    def integrand(z: acb, analytic: bool) -> acb:
        nonlocal unreal
        if z.imag.is_zero():
            parts = (_continued(part, variable, z, False) for part in cut)
            unreal = unreal or not all(x.imag.contains(0) for x in parts)
        return _continued(body, variable, z, analytic)

    with ctx.workprec(96):
        for part in (body, *cut):
            _continued(part, variable, acb(1), False)  # An error cannot pass through flint.
        found = acb.integral(
            integrand,
            acb(value(low, {})),
            acb(value(high, {})),
            rel_tol=2**-56,
            abs_tol=2**-56,
            eval_limit=MOST_EVALUATIONS,
        )
        if unreal or not found.imag.contains(0):
            raise DeclinedError
        return bounds(atom, found.real)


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
            fixed = is_closed(term.args[1]) and is_integer(value(term.args[1], {}))
            if fixed or is_closed(term.args[0]):
                return x ** others[0]
            return (x.log(analytic=analytic) * others[0]).exp()
        case "function" if term.name == "log" and not others:
            return x.log(analytic=analytic)
        case "function" if term.name in _MEROMORPHIC:
            found: acb = getattr(x, term.name)()
            return found
    raise DeclinedError
