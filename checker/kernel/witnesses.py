"""The checks that make a table of values a point: right sorts, and functions that are functions."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from checker.kernel import numbers
from checker.kernel.evaluation import Point, numeral, settle, value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import Value
from checker.kernel.shapes import ANALYTIC, replace, shape
from checker.kernel.sorts import INTEGERS, NUMBERS, REALS, Sorts
from checker.model.term import UNKNOWNS, Term, subterms, symbol


def unknowns_of(point: Point, formulas: Sequence[Term], sorts: Sorts) -> Point:
    """Without the values that a search made up for sums, norms and the like.

    Finitely many values of a real function leave its limit free, if nothing else speaks of it.
    """
    parts = {part for formula in formulas for part in subterms(formula) if part.op in ANALYTIC}

    def free(term: Term) -> bool:
        if term.op != "limit":
            return term.op in UNKNOWNS
        body = term.args[0]
        plain = body.op == "apply" and body.args == (symbol(term.name),)
        others = (part for part in parts if part != term)
        alone = not any(body.name in shape(part).names for part in others)
        return plain and alone and sorts.of(body) == "real"

    return {term: x for term, x in point.items() if free(term)}


def written(x: Value) -> Term:
    return x if isinstance(x, Term) else numeral(x)


def instance(formula: Term, point: Point) -> Term:
    return replace(formula, {term: written(x) for term, x in point.items()}, set())


def satisfies(point: Point, formulas: Iterable[Term], sorts: Sorts) -> bool:
    """Evidence that formulas can hold together, with whatever is not a number read as one."""
    try:
        return _well_formed(point, sorts) and all(_meets(point, formula) for formula in formulas)
    except DeclinedError:
        return False


def _meets(point: Point, formula: Term) -> bool:
    """No enclosure settles x = √2, but x may have been given that very term."""
    if formula.op == "=" and any(isinstance(point.get(side), Term) for side in formula.args):
        left, right = instance(formula, point).args
        if left == right:
            return True
    return settle(formula, point)


def admissible(point: Point, facts: Sequence[Term], goal: Term, sorts: Sorts) -> bool:
    """Would evaluating at this point mean what the text means?

    A thing that is not a number may have a number as its name, if all that the facts ask is
    whether it equals another.
    """
    if not all(_understood(fact, sorts) for fact in facts):
        return False
    named = (arg for term in point if term.op in UNKNOWNS for arg in _arguments(term))
    if not all(arg.op in UNKNOWNS or sorts.of(arg) in NUMBERS for arg in named):
        return False
    try:
        return _well_formed(point, sorts)
    except DeclinedError:
        return False


def _understood(formula: Term, sorts: Sorts) -> bool:
    if formula.op in ("and", "or", "not", "implies"):
        return all(_understood(arg, sorts) for arg in formula.args)
    if formula.op in ("=", "!=") and all(arg.op in UNKNOWNS for arg in formula.args):
        return True
    return sorts.numeric(formula)


def _arguments(term: Term) -> list[Term]:
    return [x for arg in term.args for x in (_arguments(arg) if arg.op == "tuple" else [arg])]


def _well_formed(point: Point, sorts: Sorts) -> bool:
    families: dict[tuple[str, str, int], list[tuple[list[Value], Value]]] = {}
    for term, x in point.items():
        if not _fits(x, term, sorts):
            return False
        if term.op in UNKNOWNS and term.args:
            place = [value(arg, point) for arg in _arguments(term)]
            families.setdefault((term.op, term.name, len(place)), []).append((place, x))
    return all(
        x == y or any(_apart(a, b) for a, b in zip(here, there, strict=True))
        for family in families.values()
        for (here, x), (there, y) in combinations(family, 2)
    )


def _apart(a: Value, b: Value) -> bool:
    try:
        return not numbers.is_zero(a - b)
    except DeclinedError:
        return False


def _fits(x: Value, term: Term, sorts: Sorts) -> bool:
    """A value is a rational, or a term without unknowns."""
    sort = sorts.of(term)
    if isinstance(x, Term):
        value(x, {})
        return sort == "complex" or (sort == "real" and sorts.of(x) in REALS)
    if sort in INTEGERS:
        return numbers.is_integer(x) and (sort == "integer" or x >= 0)
    return numbers.is_rational(x)
