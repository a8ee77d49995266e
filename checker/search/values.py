"""Writes what a failed claim's sides come to, for the message."""

from collections.abc import Mapping

from checker.kernel.analysis import FalseEverywhereError
from checker.kernel.equations import Fact
from checker.kernel.evaluation import enclose
from checker.kernel.limits import DeclinedError
from checker.kernel.normal import normal
from checker.kernel.numbers import Value, is_rational
from checker.kernel.points import Assignment
from checker.kernel.shapes import CONTAINERS, shape
from checker.kernel.verdicts import Inquest
from checker.model.notation import show
from checker.model.term import COMPARISONS, UNKNOWNS, Term, subterms

_LONGEST = 80


def written(x: Value, decimal: bool = False) -> str:
    if not is_rational(x):
        if not x.is_finite():
            raise DeclinedError
        return f"about {x.str(12, radius=False)}"
    if x.height_bits() > 3 * _LONGEST:
        return written(enclose(Term("symbol"), {Term("symbol"): x}) * enclose(_UNIT_BALL, {}))
    places = next((n for n in range(1, 25) if (x * 10**n).q == 1), 0)
    if not decimal or x.q == 1 or not places:
        return str(x)
    digits = str(abs((x * 10**places).p)).zfill(places + 1)
    return f"{'-' * (x < 0)}{digits[:-places]}.{digits[-places:]}"


_UNIT_BALL = Term("div", (Term("constant", (), "pi"),) * 2)


def sides(inquest: Inquest, point: Mapping[Term, Value] | None) -> tuple[str, ...]:
    goal = inquest.problem.goal
    if goal.op not in COMPARISONS:
        return ()
    decimal = any(term.op == "number" and "." in term.name for term in subterms(goal))
    try:
        prepared = [inquest.context.prepared(Fact(side, frozenset())).formula for side in goal.args]
        found = tuple(_side(inquest, side, point, decimal) for side in prepared)
    except (DeclinedError, FalseEverywhereError):
        return ()
    return found if max(map(len, found)) <= _LONGEST else ()


def _side(inquest: Inquest, side: Term, point: Mapping[Term, Value] | None, decimal: bool) -> str:
    if side.op in CONTAINERS:
        return f"({', '.join(_side(inquest, entry, point, decimal) for entry in side.args)})"
    if point is not None or not shape(side).names:
        return written(enclose(side, Assignment(dict(point or {}))), decimal)
    algebra = inquest.context.algebra()
    return show(algebra.written(normal(algebra, side)))


def witness(inquest: Inquest, point: Mapping[Term, Value]) -> tuple[tuple[str, str], ...]:
    """The point, with the values that it gives to the goal's eliminated letters."""
    found = {show(key): written(x) for key, x in point.items()}
    solved = inquest.context.solved.values
    for unknown in subterms(inquest.problem.goal):
        if unknown.op in UNKNOWNS and unknown in solved:
            try:
                found[show(unknown)] = written(enclose(solved[unknown], Assignment(dict(point))))
            except DeclinedError:
                continue
    return tuple(sorted(found.items()))
