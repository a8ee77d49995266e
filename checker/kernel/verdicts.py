"""The whole interface of the kernel. Nothing else makes a `Proved` or a `Refuted`.

    Inquest.prove()         the goal follows from some hypotheses, which are consistent
    Inquest.contradict()    its negation follows, and all the hypotheses are consistent
    Inquest.confirm(table)  it fails at this point, which meets every hypothesis

Each tests its conditions and then concludes, or returns None.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from checker.kernel import analysis
from checker.kernel.context import Argument, Context, connected
from checker.kernel.domains import Condition, conditions
from checker.kernel.equations import Fact
from checker.kernel.evaluation import enclose, numeral, settle
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import Value, is_integer, is_rational
from checker.kernel.points import Assignment
from checker.kernel.shapes import ANALYTIC, mentions, negation, replace, shape
from checker.kernel.sorts import INTEGERS, NUMBERS, Sorts
from checker.model.problem import Problem
from checker.model.term import Term, free_symbols

_NONE = frozenset[int]()
_RETRIES = 2


class Proved(NamedTuple):
    method: str
    uses: tuple[int, ...]
    conditions: tuple[Term, ...]  # For the goal's terms to have values; not shown to hold.


class Refuted(NamedTuple):
    method: str
    uses: tuple[int, ...]
    point: Mapping[Term, Value] | None = None  # None when it fails at every point.
    reason: str = ""


class Inquest:
    def __init__(self, problem: Problem, kept: Sequence[int]) -> None:
        """Only the hypotheses at the positions `kept` are used."""
        self.problem, self.kept = problem, kept
        sorts = Sorts(dict(problem.sorts), problem.numerals)
        self.needs: list[Condition] = list(dict.fromkeys(conditions(problem.goal, sorts)))
        self.context = Context(problem, kept, [need.formula for need in self.needs])
        self.divergence = ""
        try:
            self.goal, self.sources = self.context.prepared(Fact(problem.goal, _NONE))
        except analysis.FalseEverywhereError as error:
            self.divergence = str(error)
            self.goal, self.sources = self.context.solved.put(Fact(problem.goal, frozenset(self.context.consulted)))
        self.satisfied = False  # A point has been seen to meet every hypothesis.

    def prove(self, solver: bool = True) -> Proved | None:
        context = self.context
        found = None if self.divergence else self.argue(self.goal, solver)
        if not (found or self.divergence) and solver:
            original = context.solved.put(Fact(self.problem.goal, _NONE))
            if analysis.proves(original.formula, context.setting):
                found = Argument("", original.sources | context.consulted | context.setting.uses)
        if not found:
            return None
        sources = self.sources | found.sources
        unshown, sources = self.unshown(sources)
        uses = tuple(sorted(at for at in sources if at >= 0))
        if self.is_consistent(uses):
            return Proved(self.method(found), uses, unshown)
        # From a contradiction nothing is proved; the nearer hypotheses may still do.
        if not uses or len(self.problem.hypotheses) - len(self.kept) >= _RETRIES:
            return None
        return Inquest(self.problem, [at for at in self.kept if at != uses[-1]]).prove()

    def contradict(self, solver: bool = True) -> Refuted | None:
        if self.divergence:
            found: Argument | None = Argument("divergence")
        elif self.context.sorts.numeric(self.goal):
            found = self.argue(negation(self.goal), solver)
        else:
            return None
        if not found or not self.is_consistent(self.kept):
            return None
        uses = tuple(sorted(at for at in self.sources | found.sources if at >= 0))
        return Refuted(self.method(found), uses, None, self.divergence)

    def argue(self, goal: Term, solver: bool) -> Argument | None:
        context = self.context
        return context.cheaply(goal) or (context.by_solver(goal) if solver else None)

    def method(self, found: Argument) -> str:
        methods = self.context.setting.methods
        return ", ".join(methods) if methods else found.method

    def unshown(self, sources: frozenset[int]) -> tuple[tuple[Term, ...], frozenset[int]]:
        """The conditions that the hypotheses do not evidently give, and the sources of the rest."""
        later = (c.formula for c in conditions(self.goal, self.context.sorts)) if self.context.setting.methods else ()
        left = []
        for formula in dict.fromkeys((*(need.formula for need in self.needs), *later)):
            fact = self.bare.solved.put(Fact(formula, _NONE))
            found = self.bare.cheaply(fact.formula)
            if not found and (self.problem.aim == "witness" or not shape(formula).names):
                found = self.bare.by_solver(fact.formula)
            if found:
                sources |= fact.sources | found.sources
            else:
                left.append(formula)
        return tuple(left), sources

    @cached_property
    def bare(self) -> Context:
        """Every hypothesis, without supposing that the goal's terms have values."""
        return Context(self.problem, range(len(self.problem.hypotheses)))

    def is_consistent(self, positions: Sequence[int]) -> bool:
        if self.satisfied or not (positions or self.needs):
            return True
        if len(positions) == len(self.kept):
            return self.context.consistent()
        return Context(self.problem, positions, [need.formula for need in self.needs]).consistent()

    @cached_property
    def demands(self) -> list[Fact]:
        """What a point must meet, beside the equations that are solved already."""
        context = self.context
        closed = [fact for fact in context.facts if not shape(fact.formula).names]
        return connected(self.goal, context.facts) + closed

    def allows(self, point: Assignment) -> bool:
        """Does the point meet every hypothesis that bears on the goal?"""
        try:
            allowed = all(self.holds_at(fact.formula, point) for fact in self.demands)
        except (DeclinedError, analysis.FalseEverywhereError):
            return False
        allowed = allowed and self.agrees(point) and _has_sorts(point, self.context.sorts)
        self.satisfied |= allowed and len(self.demands) == len(self.context.facts)
        return allowed

    def agrees(self, point: Assignment) -> bool:
        """An eliminated f(x) must not be given another value as f(y)."""
        solved = self.context.solved.values
        fixed: dict[Term, Value] = {}
        for unknown, term in solved.items():
            rivals = any(key.name == unknown.name for key in (*point.table, *solved) if key != unknown)
            if unknown.args and rivals:
                try:
                    key, found = point.key(unknown), enclose(term, point)
                except DeclinedError:
                    return False
                if fixed.setdefault(key, point.table.get(key, found)) is not found and fixed[key] != found:
                    return False
        return True

    def holds_at(self, formula: Term, point: Assignment) -> bool:
        if not self.context.sorts.numeric(formula):
            raise DeclinedError
        if mentions(formula, ANALYTIC - {"sum", "product"}) or mentions(formula, ("infinity",)):
            fixed = {u: numeral(x) for u in _letters(formula) if u not in self.context.solved.random and is_rational(x := point.get(u))}
            formula = analysis.closed_form(replace(formula, fixed, set()), self.context.setting)
        return settle(formula, point)

    def confirm(self, table: dict[Term, Value]) -> Refuted | None:
        point = Assignment(dict(table))
        try:
            if self.holds_at(self.goal, point):
                return None
        except analysis.FalseEverywhereError:
            pass
        except DeclinedError:
            return None
        if not self.allows(point):
            return None
        sources = self.sources.union(*(fact.sources for fact in self.demands))
        used = {key: table[key] for key in point.asked if key in table}
        return Refuted("counterexample", tuple(sorted(at for at in sources if at >= 0)), used)


def _letters(formula: Term) -> list[Term]:
    return [Term("symbol", (), name) for name in sorted(free_symbols(formula))]


def _has_sorts(point: Assignment, sorts: Sorts) -> bool:
    def fits(key: Term, x: Value) -> bool:
        sort = sorts.of(key)
        if sort in INTEGERS:
            return is_integer(x) and (sort == "integer" or x >= 0)
        return sort in NUMBERS and is_rational(x)

    return all(fits(key, point.table[key]) for key in point.asked if key in point.table)
