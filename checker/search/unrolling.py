"""Formulas with their sums written out at small limits, so that a point gives each term a value."""

from collections.abc import Iterator, Sequence

from flint import fmpq

from checker.kernel.evaluation import Point, value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import whole
from checker.kernel.shapes import mentions, shape
from checker.model.term import ONE, ZERO, Term, node, number, substitute, subterms, symbol

LONGEST = 6
_SUMS = ("sum", "product")


def unrollings(formulas: Sequence[Term]) -> Iterator[list[Term]]:
    """Each with equations that fix the limits. A point for one is a point for the formulas."""
    sums = [part for formula in formulas for part in subterms(formula) if part.op in _SUMS]
    if not any(mentions(part, ("apply",)) for part in sums):
        return
    ends = (end for part in sums for end in part.args[1:])
    names = sorted({name for end in ends for name in shape(end).names} - {s.name for s in sums})
    rising = range(2, 2 + len(names))
    choices = (tuple(rising), tuple(rising[::-1]), (1,) * len(names), (0,) * len(names))
    for choice in dict.fromkeys(choices):
        limits = dict(zip(map(symbol, names), choice, strict=True))
        point = {name: fmpq(n) for name, n in limits.items()}
        try:
            written = [_written_out(formula, point) for formula in formulas]
        except DeclinedError:
            continue
        yield written + [node("=", name, number(n)) for name, n in limits.items()]


def _written_out(term: Term, point: Point) -> Term:
    if not mentions(term, _SUMS):
        return term
    if term.op not in _SUMS:
        return term._replace(args=tuple(_written_out(arg, point) for arg in term.args))
    first, last = (whole(value(end, point)) for end in term.args[1:])
    depth = sum(part.op in _SUMS for part in subterms(term))
    if last - first >= LONGEST or depth > 3:
        raise DeclinedError
    terms = (substitute(term.args[0], {term.name: number(k)}) for k in range(first, last + 1))
    start = ("add", ZERO, ZERO) if term.op == "sum" else ("mul", ONE, ONE)
    return node(*start, *(_written_out(part, point) for part in terms))
