"""The order in which a search for a point gives values to leaves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from checker.kernel.shapes import ANALYTIC, negation, shape
from checker.model.term import Term
from checker.search.leaves import inside, leaves

_LAST = 1 << 30


@dataclass(eq=False, slots=True)
class Demand:
    """A formula to be met, with what every search asks about it."""

    formula: Term
    every: tuple[Term, ...]
    linear: frozenset[Term]
    size: int
    solvable: bool  # It may be met by solving an equation.
    summed: bool  # Large values make it slow.


class Stage(NamedTuple):
    leaf: Term
    demands: list[Demand]  # Those whose last leaf it is.
    size: int  # Theirs together.
    applied: bool  # Its value goes by the values of its arguments.


@lru_cache(maxsize=1 << 11)
def demands(formula: Term) -> tuple[Demand, ...]:
    return tuple(map(_demand, _parts(formula)))


def _demand(formula: Term) -> Demand:
    _, operations, size = shape(formula)
    solvable = formula.op != "not" and "=" in operations
    summed = not operations.isdisjoint(("sum", "product", "binomial"))
    return Demand(formula, *leaves(formula), size, solvable, summed)


def _parts(formula: Term) -> Iterator[Term]:
    """The formula in parts that must all hold, so that each equation among them can be solved."""
    inner = formula.args[0] if formula.op == "not" else formula
    if formula.op == "and":
        parts = formula.args
    elif inner is not formula and inner.op == "or":
        parts = tuple(map(negation, inner.args))
    elif inner is not formula and inner.op == "implies":
        parts = (inner.args[0], negation(inner.args[1]))
    else:
        yield Term("=", inner.args) if inner is not formula and inner.op == "!=" else formula
        return
    for part in parts:
        yield from _parts(part)


@lru_cache(maxsize=64)
def plan(wanted: tuple[Demand, ...]) -> list[Stage]:
    """Built backwards, each time with the leaf that is easiest to choose last.

    Each demand makes a leaf harder: more so if it is not linear in it, and twice as much if it is
    an equation. Two equations can seldom be met at once.
    """
    numbers: dict[Term, int] = {}
    rows = [[numbers.setdefault(leaf, len(numbers)) for leaf in one.every] for one in wanted]
    terms = list(numbers)
    places: list[dict[int, int]] = [{} for _ in terms]  # With what each adds to the difficulty.
    scores, equations = [0] * len(terms), [0] * len(terms)
    for place, (demand, row) in enumerate(zip(wanted, rows, strict=True)):
        equation, linear = demand.formula.op == "=", demand.linear
        for leaf, at in zip(demand.every, row, strict=True):
            places[at][place] = weight = (2 if leaf in linear else 5) << equation
            equations[at] += equation
            scores[at] += weight + 20 * (equation and equations[at] == 2)
    # A leaf comes after those in its arguments.
    within = [[numbers[part] for part in inside(leaf)] if leaf.args else () for leaf in terms]
    for parts in within:
        for at in parts:
            scores[at] += _LAST
    stages, left = [], list(reversed(range(len(terms))))
    while left:
        left.remove(chosen := min(left, key=scores.__getitem__))
        for at in within[chosen]:
            scores[at] -= _LAST
        last, size = [], 0
        for place in list(places[chosen]):
            last.append(demand := wanted[place])
            size += demand.size
            equation = demand.formula.op == "="
            for at in rows[place]:
                scores[at] -= places[at].pop(place) + 20 * (equation and equations[at] == 2)
                equations[at] -= equation
        leaf = terms[chosen]
        stages.append(Stage(leaf, last, size, bool(leaf.args) and leaf.op not in ANALYTIC))
    return stages[::-1]
