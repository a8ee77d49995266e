"""A quick search for a point at which some formulas all hold.

Leaves get their values one at a time, in an order that leaves each few formulas to meet. It reads
everything as a number, a norm as an absolute value, and a failure means nothing. But one point
at which the facts hold and the goal fails shows that no solver need be asked.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import starmap
from random import Random
from typing import Literal

from flint import fmpq

from checker.kernel import numbers
from checker.kernel.evaluation import Point, Values, truth, value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import Value
from checker.kernel.shapes import ANALYTIC, mentions, negation, shape
from checker.kernel.sorts import INTEGERS, Sorts
from checker.model.term import IMAGINARY, ONE, Term, node
from checker.search.crossings import beside, crossings
from checker.search.leaves import inside, leaves

Style = Literal["plain", "generic", "edges"]
Plan = list[tuple[Term, list[Term], int]]  # With the size of those formulas.

EFFORT = 6_000  # In nodes evaluated.
MOST_COINCIDENCES = 4
_EDGES = [fmpq(0), fmpq(1), fmpq(-1), fmpq(2), fmpq(1, 2)]
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
_NOT_REAL = (IMAGINARY, node("add", ONE, IMAGINARY))


def find_point(
    formulas: Sequence[Term], sorts: Sorts, style: Style = "plain", tries: int = 4, seed: int = 0
) -> Point | None:
    """Plain values read well, generic ones meet no coincidence, and edges are 0, 1 and ties."""
    formulas = [part for formula in formulas for part in _demands(formula)]
    if (plan := _plan(tuple(formulas))) is None:
        return None
    walk = _Walk(sorts, style)
    for attempt in range(seed, seed + tries):
        if walk.run(plan, attempt):
            return walk.point
        if walk.effort > EFFORT:
            break
    return None


def _demands(formula: Term) -> Iterator[Term]:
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
        yield from _demands(part)


@lru_cache(maxsize=64)
def _plan(formulas: tuple[Term, ...]) -> Plan | None:
    """Each leaf, with the formulas whose last leaf it is. Built backwards, easiest leaf first."""
    found = [leaves(formula) for formula in formulas]
    if not all(own.every or holds(f, {}) for f, own in zip(formulas, found, strict=True)):
        return None
    equations = {place for place, formula in enumerate(formulas) if formula.op == "="}
    places: dict[Term, set[int]] = {}
    for place, own in enumerate(found):
        for leaf in own.every:
            places.setdefault(leaf, set()).add(place)
    needed = dict.fromkeys(places, 0)
    for leaf in places:
        for part in inside(leaf):
            needed[part] += 1

    def difficulty(leaf: Term) -> int:
        if needed[leaf]:
            return 1 << 30
        total = 20 * (len(places[leaf] & equations) > 1)
        for place in places[leaf]:
            total += (2 if leaf in found[place].linear else 5) * (2 if place in equations else 1)
        return total

    scores = {leaf: difficulty(leaf) for leaf in reversed(places)}
    plan: Plan = []
    while scores:
        leaf = min(scores, key=scores.__getitem__)
        del scores[leaf]
        taken = sorted(places[leaf])
        last = [formulas[place] for place in taken]
        plan.append((leaf, last, sum([shape(formula).size for formula in last])))
        changed = set(inside(leaf))
        for part in changed:
            needed[part] -= 1
        for place in taken:
            for other in found[place].every:
                places[other].discard(place)
                changed.add(other)
        scores.update({other: difficulty(other) for other in changed if other in scores})
    return plan[::-1]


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
        self.point: dict[Term, Value] = {}
        self.table: dict[object, Value] = {}  # Equal arguments must give equal values.
        self.attempt = self.effort = 0
        self._random: Random | None = None

    @property
    def random(self) -> Random:
        """Seeding takes longer than many a first attempt, which draws nothing."""
        self._random = self._random or Random(self.attempt)
        return self._random

    def run(self, plan: Plan, attempt: int) -> bool:
        self.point, self.table, self.attempt = {}, {}, attempt
        self._random = None
        try:
            return all(starmap(self._choose, plan))
        except DeclinedError:
            return False

    def _choose(self, leaf: Term, formulas: list[Term], cost: int) -> bool:
        key: object = leaf
        if leaf.args and leaf.op not in ANALYTIC:
            args = [value(arg, self.point) for arg in leaf.args]
            key = (leaf.op, leaf.name, *[str(x) if type(x) is fmpq else x.str(9) for x in args])
            if leaf.op == "function":
                self.table[key] = abs(args[0]) if leaf.name == "norm" else args[0]
        sort, point = self.sorts.of(leaf), self.point
        coincidences = 0
        for x in [self.table[key]] if key in self.table else self._candidates(leaf, formulas):
            if sort in INTEGERS and not (numbers.is_integer(x) and (sort == "integer" or x >= 0)):
                continue
            point[leaf] = self.table[key] = x
            self.effort += cost
            for formula in formulas:
                if not holds(formula, point):
                    break
            else:
                return True
            # Two sides that agree at several values are likely to agree at all.
            coincidences += formula.op == "not" and formula.args[0].op == "="
            if self.effort > EFFORT or coincidences > MOST_COINCIDENCES:
                break
        return False

    def _candidates(self, leaf: Term, formulas: list[Term]) -> Iterator[Value]:
        whole = self.sorts.of(leaf) in INTEGERS
        for formula in formulas:
            if formula.op != "not" and mentions(formula, ("=",)):
                yield from crossings(formula, leaf, self.point)
        if self.style == "edges":
            ends = [x for formula in formulas for x in crossings(formula, leaf, self.point)]
            edges = [*ends, *_EDGES, *self._ties(leaf)]
            if self.attempt:
                self.random.shuffle(edges)
            yield from edges[: 3 if self.attempt else None]
        if self.sorts.of(leaf) == "complex" and self.attempt % 2:
            yield self.random.choice(_NOT_REAL)
        first = self._fresh(whole)
        yield first
        if all(formula.op != "=" for formula in formulas):
            ends = [x for formula in formulas for x in crossings(formula, leaf, self.point)]
            yield from beside(
                ends, whole, self.random if self.attempt or self.style == "generic" else None
            )
        yield from (-first, self._fresh(whole) + 1, first / 100, *_EDGES, *self._ties(leaf))
        summed = any(mentions(formula, ("sum", "product", "binomial")) for formula in formulas)
        yield first + 20 if summed else first * 100

    def _ties(self, leaf: Term) -> list[Value]:
        return [x for other, x in self.point.items() if type(x) is fmpq and other != leaf][-4:]

    def _fresh(self, whole: bool) -> Value:
        if self.style != "generic" and not self.attempt:
            return fmpq(len(self.point) + 1)
        random = self.random
        if whole:
            return fmpq(random.randrange(3, 12) if self.style == "generic" else random.randrange(8))
        size = (
            fmpq(random.randrange(1, 40), random.choice(_PRIMES))
            if self.style == "generic"
            else fmpq(random.randrange(1, 9), random.choice((1, 1, 2, 10)))
        )
        return -size if self.attempt % 2 and random.random() < 0.4 else size
