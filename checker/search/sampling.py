"""Looks for points that meet a problem's hypotheses: boundaries first, then ordinary values."""

import random
from collections.abc import Iterator, Sequence

from flint import fmpq

from checker.kernel.analysis import FalseEverywhereError
from checker.kernel.context import connected
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import Value
from checker.kernel.points import Assignment
from checker.kernel.shapes import negation
from checker.kernel.sorts import INTEGERS, NUMBERS
from checker.kernel.verdicts import Inquest
from checker.model.term import Term

Table = dict[Term, Value]

_REPAIRS = 14  # Values changed, one at a time, before a start is given up.
_EDGES = [fmpq(n) for n in (1, 0, 2, -1, 3)]
_WHOLE = [fmpq(n) for n in (2, 3, 4, 5, 6, 7, 9, 1, -2, -3, -5)]
_FRACTIONS = [
    fmpq(*pair)
    for pair in ((3, 2), (1, 3), (5, 1), (2, 7), (7, 3), (1, 20), (3, 5), (31, 2), (4, 5), (-2, 3), (-5, 2), (-1, 5), (-7, 1))
]


class Sampler:
    """Its choices depend on nothing but the problem."""

    def __init__(self, inquest: Inquest) -> None:
        self.inquest = inquest
        self.random = random.Random(0)

    def ordinary(self, key: Term) -> Value:
        return self.pick(key, _WHOLE if self.sort(key) in INTEGERS else _FRACTIONS)

    def edge(self, key: Term) -> Value:
        return self.pick(key, _EDGES)

    def sort(self, key: Term) -> str:
        sort = self.inquest.context.sorts.of(key)
        if sort not in NUMBERS:
            raise DeclinedError
        return sort

    def pick(self, key: Term, values: Sequence[Value]) -> Value:
        x = self.random.choice(values)
        return abs(x) if self.sort(key) == "natural" else x

    def points(self, count: int, edges: bool = False) -> Iterator[Assignment]:
        """Up to `count` allowed points; it gives up when the first few starts all fail."""
        failures = 0
        for number in range(count):
            level = _EDGES[number] if edges and number < len(_EDGES) else None
            point = Assignment({}, self.edge if edges else self.ordinary)
            if level is not None:
                point.choose = lambda key, x=level: abs(x) if self.sort(key) == "natural" else x  # type: ignore[misc]
            try:
                allowed = self.repaired(point)
            except (DeclinedError, FalseEverywhereError):
                allowed = False
            failures += not allowed
            if allowed:
                yield point
            elif failures > number >= (1 if not edges else 6):
                return

    def repaired(self, point: Assignment) -> bool:
        inquest = self.inquest
        for _ in range(_REPAIRS):
            for fact in inquest.demands:
                point.asked.clear()
                if not inquest.holds_at(fact.formula, point):
                    break
            else:
                return True
            if not point.asked:
                return False
            key = self.random.choice(point.asked)
            point.table[key] = self.edge(key) if self.random.random() < 0.15 else self.ordinary(key)
        return False

    def solved(self, *extra: Term) -> Assignment | None:
        """A point at which the solver says that the goal fails."""
        inquest = self.inquest
        facts = connected(inquest.goal, inquest.context.facts)
        try:
            found = inquest.context.query([negation(inquest.goal), *extra], facts).solution()
            point = Assignment({key: x for key, x in found.items() if not key.args}, self.ordinary)
            for unknown in sorted((key for key in found if key.args), key=lambda key: len(str(key))):
                point.table[point.key(unknown)] = found[unknown]
        except DeclinedError:
            return None
        return point if found else None

    def truth(self, formula: Term, point: Assignment) -> bool | None:
        try:
            return self.inquest.holds_at(formula, point)
        except FalseEverywhereError:
            return False
        except DeclinedError:
            return None
