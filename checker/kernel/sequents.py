"""A goal under facts, and the changes to it that keep a proof of the new one a proof of the old."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from checker.kernel.containers import entrywise
from checker.kernel.definitions import Definitions
from checker.kernel.domains import Condition, conditions, support
from checker.kernel.limits import Budget
from checker.kernel.shapes import (
    ANALYTIC,
    CONTAINERS,
    OPPOSITES,
    ORDERS,
    conjuncts,
    links,
    mentions,
)
from checker.kernel.sorts import Sorts
from checker.model.problem import Problem
from checker.model.span import record
from checker.model.term import TRUE, Term

# For one problem, in units of about one product of two monomials.
WORK = 1_500_000


class Fact(NamedTuple):
    formula: Term
    sources: frozenset[int] = frozenset()  # Places in `Question.stated`.


@dataclass(eq=False)
class Question:
    """What every attempt at one problem shares."""

    problem: Problem
    sorts: Sorts
    budget: Budget
    stated: list[tuple[Term, int]] = field(default_factory=list)  # Each with its hypothesis.
    closed: dict["Sequent", "Sequent"] = field(default_factory=dict)  # With sums worked out.

    def positions(self, sources: Iterable[int]) -> tuple[int, ...]:
        return tuple(sorted({self.stated[source][1] for source in sources}))

    def sources(self, positions: Iterable[int]) -> frozenset[int]:
        wanted = set(positions)
        return frozenset(place for place, (_, at) in enumerate(self.stated) if at in wanted)

    def facts(self, sources: Iterable[int]) -> tuple[Fact, ...]:
        return tuple(Fact(self.stated[place][0], frozenset({place})) for place in sorted(sources))


class Sequent(NamedTuple):
    question: Question
    asked: Term  # The goal before any rewriting.
    goal: Term
    facts: tuple[Fact, ...]
    conditions: tuple[Condition, ...] = ()  # Granted, so that the goal has a value.
    uses: frozenset[int] = frozenset()  # What rewriting the goal relied on.
    steps: tuple[str, ...] = ()
    lemmas: tuple[Fact, ...] = ()  # True of the goal's atoms, and of use to the solver alone.

    @property
    def sorts(self) -> Sorts:
        return self.question.sorts

    @property
    def granted(self) -> list[Term]:
        return [condition.formula for condition in self.conditions]

    @property
    def premises(self) -> list[Fact]:
        return [*map(Fact, self.granted), *self.facts]

    def about(self, goal: Term) -> "Sequent":
        """Another goal under the same facts."""
        return Sequent(self.question, goal, goal, self.facts)._granting()

    def lemma(self, goal: Term) -> "Sequent":
        """Another goal, wherever this one has a value."""
        return Sequent(self.question, goal, goal, self.facts, self.conditions)._granting()

    def keeping(self, wanted: Callable[[Fact], bool]) -> "Sequent":
        return self.under(tuple(filter(wanted, self.facts)))

    def alone(self) -> "Sequent":
        return self.under(())

    def under(self, facts: tuple[Fact, ...]) -> "Sequent":
        return record(Sequent, (*self[:3], facts, *self[4:]))

    def rewritten(self, goal: Term, uses: Iterable[int], *steps: str) -> "Sequent":
        """The caller vouches that the two goals are equivalent, given what it `uses`."""
        if goal == self.goal:
            return self
        new = self._replace(goal=goal, uses=self.uses.union(uses), steps=self.steps + steps)
        return new._granting()

    def _granting(self) -> "Sequent":
        found = conditions(self.goal, self.sorts)
        if not found:
            return self
        distinct = {condition.formula: condition for condition in (*self.conditions, *found)[::-1]}
        order = dict.fromkeys(condition.formula for condition in (*self.conditions, *found))
        return self._replace(conditions=tuple(distinct[formula] for formula in order))


def pose(problem: Problem) -> Sequent:
    """The problem's goal under every hypothesis that is connected to it."""
    question = Question(problem, Sorts(dict(problem.sorts), problem.numerals), Budget(WORK))
    for position in connected(problem.goal, problem.hypotheses):
        for part in conjuncts(problem.hypotheses[position]):
            if part.op == "law":
                part = support(part)
            said = [TRUE] if part.op == "independent" else conjuncts(part) or [TRUE]
            question.stated += [(formula, position) for formula in said]
    facts = question.facts(range(len(question.stated)))
    kept = tuple(fact for fact in facts if fact.formula != TRUE)
    return Sequent(question, problem.goal, problem.goal, kept)._granting()


def connected(goal: Term, formulas: Iterable[Term]) -> list[int]:
    """Positions of those that share an unknown with the goal, directly or through others."""
    reached, rest, found = set(links(goal)), dict(enumerate(map(links, formulas))), []
    while near := [position for position, own in rest.items() if not reached.isdisjoint(own)]:
        for position in near:
            reached |= rest.pop(position)
        found += near
    return sorted(found)


def without_denial(sequent: Sequent) -> Sequent:
    """Among numbers, "not a < b" is a ≥ b. A series may be no number."""
    goal = sequent.goal
    if goal.op != "not" or goal.args[0].op not in OPPOSITES or mentions(goal, ANALYTIC):
        return sequent
    opposite = goal.args[0]._replace(op=OPPOSITES[goal.args[0].op])
    return sequent.rewritten(opposite, ()) if sequent.sorts.numeric(goal) else sequent


def with_entries(sequent: Sequent) -> Sequent:
    """Put in the tuples and matrices that the facts give, and work entry by entry."""
    formulas = (sequent.goal, *(fact.formula for fact in sequent.facts))
    if not any(mentions(formula, CONTAINERS) for formula in formulas):
        return sequent
    return _substituted(
        sequent, Definitions(sequent.facts, sequent.sorts).containers(), "entrywise"
    )


def with_definitions(sequent: Sequent) -> Sequent:
    """Put in every unknown that a fact is solved for."""
    return _substituted(sequent, Definitions(sequent.facts, sequent.sorts), "substitution")


def with_values(sequent: Sequent) -> Sequent:
    """The same in the goal alone, where a set's size, say, may also become the number it equals."""
    narrowing = sequent.goal.op == "=" or sequent.goal.op in ORDERS
    goal, uses = Definitions(sequent.facts, sequent.sorts, narrowing).applied(sequent.goal)
    return sequent.rewritten(entrywise(goal, sequent.sorts), uses, "substitution").alone()


def _substituted(sequent: Sequent, definitions: Definitions, step: str) -> Sequent:
    facts = []
    for formula, sources in sequent.facts:
        formula, used = definitions.applied(formula)
        facts += [
            Fact(part, sources | used)
            for part in conjuncts(entrywise(formula, sequent.sorts))
            if part.op != "=" or part.args[0] != part.args[1] or mentions(part, ANALYTIC)
        ]
    goal, used = definitions.applied(sequent.goal)
    kept = tuple(
        c for c in sequent.conditions if step != "entrywise" or not mentions(c.formula, CONTAINERS)
    )
    sequent = sequent._replace(facts=tuple(facts), conditions=kept)
    return sequent.rewritten(entrywise(goal, sequent.sorts), used, step)
