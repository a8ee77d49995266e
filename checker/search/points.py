"""A quick search for a point at which some formulas all hold.

Leaves get their values one at a time, in an order that leaves each few formulas to meet. It reads
everything as a number, a norm as an absolute value, and a failure means nothing. But one point
at which the facts hold and the goal fails shows that no solver need be asked.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from flint import fmpq

from checker.kernel import numbers
from checker.kernel.evaluation import Point, Values, truth, value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import Value
from checker.kernel.sorts import INTEGERS, Sorts
from checker.model.problem import Sort
from checker.model.term import IMAGINARY, ONE, Term, node
from checker.search.crossings import beside, crossings
from checker.search.dice import Dice
from checker.search.plans import Stage, demands, plan

Style = Literal["plain", "generic", "edges"]

EFFORT = 6_000  # In nodes evaluated.
MOST_COINCIDENCES = 4
_EDGES = [fmpq(0), fmpq(1), fmpq(-1), fmpq(2), fmpq(1, 2)]
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
_TENS = (1, 1, 2, 10)
_NOT_REAL = (IMAGINARY, node("add", ONE, IMAGINARY))


def find_point(
    formulas: Sequence[Term], sorts: Sorts, style: Style = "plain", tries: int = 4, seed: int = 0
) -> Point | None:
    """Plain values read well, generic ones meet no coincidence, and edges are 0, 1 and ties."""
    wanted = tuple([demand for formula in formulas for demand in demands(formula)])
    for demand in wanted:
        if not (demand.every or holds(demand.formula, {})):
            return None
    stages, walk = plan(wanted), _Walk(sorts, style)
    for attempt in range(seed, seed + tries):
        if walk.run(stages, attempt):
            return walk.point
        if walk.effort > EFFORT:
            break
    return None


def holds(formula: Term, point: Values) -> bool:
    """Two sides that are too close to tell apart count as equal."""
    try:
        if formula.op not in ("=", "<=", ">="):
            return truth(formula, point)
        gap = value(formula.args[0], point) - value(formula.args[1], point)
        if type(gap) is not fmpq and gap.contains(0):
            return bool(gap.rad() < 1e-9)
        return not gap or (formula.op != "=" and (numbers.sign(gap) < 0) == (formula.op == "<="))
    except DeclinedError:
        return False


class _Walk:
    def __init__(self, sorts: Sorts, style: Style) -> None:
        self.sorts, self.style = sorts, style
        self.effort = 0

    def run(self, stages: list[Stage], attempt: int) -> bool:
        self.point: dict[Term, Value] = {}
        self.table: dict[object, Value] = {}  # Equal arguments must give equal values.
        self.attempt, self.dice = attempt, Dice(attempt)
        try:
            return all(map(self._choose, stages))
        except DeclinedError:
            return False

    def _choose(self, stage: Stage) -> bool:
        leaf, wanted, size, applied = stage
        sort, point, key = self.sorts.of(leaf), self.point, None
        if applied:
            args = [value(arg, point) for arg in leaf.args]
            key = (leaf.op, leaf.name, *map(_marked, args))
            if leaf.op == "function":
                self.table[key] = abs(args[0]) if leaf.name == "norm" else args[0]
        coincidences, whole = 0, sort in INTEGERS
        for x in (self.table[key],) if key in self.table else self._candidates(stage, sort):
            if whole and not (numbers.is_integer(x) and (sort == "integer" or x.p >= 0)):
                continue
            point[leaf] = x
            self.effort += size
            for demand in wanted:
                if not holds(formula := demand.formula, point):
                    break
            else:
                if applied:
                    self.table[key] = x
                return True
            # Two sides that agree at several values are likely to agree at all.
            coincidences += formula.op == "not" and formula.args[0].op == "="
            if self.effort > EFFORT or coincidences > MOST_COINCIDENCES:
                break
        return False

    def _candidates(self, stage: Stage, sort: Sort) -> Iterator[Value]:
        leaf, wanted, whole, dice = stage.leaf, stage.demands, sort in INTEGERS, self.dice
        solved: list[Value] = []
        for demand in wanted:
            for x in crossings(demand.formula, leaf, self.point) if demand.solvable else ():
                solved.append(x)
                yield x
        ends = None
        if self.style == "edges":
            ends = self._ends(stage)
            edges = [*ends, *_EDGES, *self._ties(leaf)]
            yield from [dice.choice(edges) for _ in range(3)] if self.attempt else edges
        if sort == "complex" and self.attempt % 2:
            yield dice.choice(_NOT_REAL)
        first = self._fresh(whole)
        yield first
        if all(demand.formula.op != "=" for demand in wanted):
            varied = self.attempt or self.style == "generic"
            ends = self._ends(stage) if ends is None else ends
            yield from beside(solved + ends, whole, dice if varied else None)
        yield from (-first, self._fresh(whole) + 1, first / 100, *_EDGES, *self._ties(leaf))
        yield first + 20 if any(demand.summed for demand in wanted) else first * 100

    def _ends(self, stage: Stage) -> list[Value]:
        bounds = (demand.formula for demand in stage.demands if not demand.solvable)
        return [x for formula in bounds for x in crossings(formula, stage.leaf, self.point)]

    def _ties(self, leaf: Term) -> list[Value]:
        return [x for other, x in self.point.items() if type(x) is fmpq and other != leaf][-4:]

    def _fresh(self, whole: bool) -> Value:
        if self.style != "generic" and not self.attempt:
            return fmpq(len(self.point) + 1)
        dice, generic = self.dice, self.style == "generic"
        if whole:
            return fmpq(3 + dice.below(9) if generic else dice.below(8))
        size = fmpq(
            1 + dice.below(39 if generic else 8), dice.choice(_PRIMES if generic else _TENS)
        )
        return -size if self.attempt % 2 and dice.below(5) < 2 else size


def _marked(x: Value) -> object:
    """Equal for equal values, and quick to hash."""
    return (int(x.p), int(x.q)) if type(x) is fmpq else x.str(9)
