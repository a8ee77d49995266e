"""Puts short linear questions to one z3 solver, since a new one takes far longer than they do.

What it was asked before steers its search. So it gets only questions over the reals, which it
always settles, and nothing is taken from it that another search could have found otherwise.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import z3

from checker.kernel.methods import smt
from checker.kernel.methods.smt import Core, Query

# These bound its work, since a limit on the work itself would depend on the search.
LONGEST = 2_000  # In characters.
MOST_CHOICES = 24  # Comparisons that it may have to try both ways.
_BRANCHING, _COMPARISON = re.compile(r"\((?:or|ite|=>|not) "), re.compile(r"\((?:[<>]=?|=) ")


def suits(query: Query) -> bool:
    formulas = (*query.fixed, *query.optional)
    if query.degree > 1 or sum(map(len, formulas)) > LONGEST:
        return False
    choices = _COMPARISON.findall("".join(filter(_BRANCHING.search, formulas)))
    return len(choices) + len(query.whole) <= MOST_CHOICES


def answer(query: Query) -> Core | bool:
    """The earliest formulas that contradict each other, or else whether it came upon a solution.

    With integers among the variables, that is a matter of luck.
    """
    return _shared().answer(query)


class _Shared:
    def __init__(self) -> None:
        self.solver = z3.SimpleSolver(ctx=z3.Context())
        self.declared: set[str] = set()
        self.switches: list[Any] = []

    def answer(self, query: Query) -> Core | bool:
        self.declare(query)
        self.solver.push()
        try:
            smt.tell(self.solver, {}, (*query.gaps, *query.fixed, *query.switched))
            kept = list(range(len(query.optional)))
            if (core := self.core(kept)) is None:
                return not query.integers or query.is_whole(smt.values(self.solver.model()))
            for place in kept[::-1]:
                fewer = [other for other in kept if other != place]
                if (found := self.core(fewer) if place in core else core) is not None:
                    kept, core = fewer, found
            return tuple(kept)
        finally:
            self.solver.pop()

    def declare(self, query: Query) -> None:
        sorts = {name: "Real" for name, _ in query.variables if name not in self.declared}
        for place in range(len(self.switches), len(query.optional)):
            sorts[f"p{place}"] = "Bool"
            self.switches.append(z3.Bool(f"p{place}", self.solver.ctx))
        if sorts:
            smt.tell(self.solver, sorts, ())
            self.declared.update(sorts)

    def core(self, places: Sequence[int]) -> Core | None:
        result = self.solver.check(*[self.switches[place] for place in places])
        assert result != z3.unknown
        return smt.core(self.solver) if result == z3.unsat else None


_shared = cache(_Shared)
