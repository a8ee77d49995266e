"""The order in which proofs are tried: fewest facts first, cheapest method first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from checker.kernel import verdicts
from checker.kernel.evaluation import Point
from checker.kernel.limits import DeclinedError
from checker.kernel.methods import Doubted
from checker.kernel.sequents import Sequent, connected, with_definitions, with_entries, with_values
from checker.kernel.shapes import (
    ANALYTIC,
    CONTAINERS,
    ORDERS,
    TRANSCENDENTAL,
    mentions,
    negation,
    shape,
)
from checker.kernel.sorts import INTEGERS, Sorts
from checker.kernel.verdicts import Derivation
from checker.model.term import BINDERS, COMPARISONS, UNKNOWNS, Term, subterms
from checker.search.leaves import leaves
from checker.search.points import Style, find_point

ATTEMPT = 2_000  # Against the problem's budget.
_ALIKE = {op: ("<=", ">=") if "=" in op else ("<", ">") for op in ORDERS}


class Prover:
    """The search for one problem. It remembers the points that told against each goal."""

    def __init__(self, sorts: Sorts, plain: bool = False) -> None:
        self.sorts = sorts
        self._plain = plain  # It stops short of the solver.
        self.doubts: dict[Term, list[Doubted]] = {}
        self._depth = 0
        self._arguable: dict[Term, Sequent] = {}  # By goal; the lengthy arguments come last.
        self._tried: dict[object, Derivation | Doubted | None] = {}

    def point(self, formulas: Sequence[Term]) -> Point | None:
        return find_point(formulas, self.sorts, tries=10)

    def points(self, formulas: Sequence[Term]) -> Iterator[Point | None]:
        """A longer search, for when a verdict hangs on it."""
        for seed in range(0, 40, 10):
            yield find_point(formulas, self.sorts, "edges", 10, seed)
            yield find_point(formulas, self.sorts, "plain", 10, seed + 10)

    def hints(self, goal: Term) -> list[Point]:
        return [doubt.point() for doubt in self.doubts.get(goal, ())]

    def derivation(self, sequent: Sequent) -> Derivation | None:
        self._depth += 1
        try:
            return self._derivation(sequent) or (
                self._argued(sequent) if self._depth == 1 else None
            )
        except DeclinedError:
            if self._depth == 1:
                raise
            return None
        finally:
            self._depth -= 1
            if not self._depth:
                self._arguable = {}

    def _argued(self, sequent: Sequent) -> Derivation | None:
        problem = sequent.question.problem
        wanted = sequent.asked == problem.goal or problem.aim == "witness"
        for written in list(self._arguable.values()) if wanted else ():
            if found := verdicts.argued(written, self, lengthy=True):
                return found
        return None

    def _argued_briefly(self, written: Sequent) -> Derivation | None:
        # Of an unknown sequence, induction shows only what needs no hypothesis.
        if self._depth == 1 and not (self._arguable and mentions(written.goal, ("apply",))):
            self._arguable[written.goal] = written
        return verdicts.argued(written, self)

    def _derivation(self, sequent: Sequent) -> Derivation | None:
        # Without the ranges of its parameters, an integral is slow to refuse.
        ranged = mentions(sequent.goal, BINDERS)
        first = sequent.keeping(lambda fact: ranged and _is_range(fact.formula, sequent.goal))
        found = self._attempt(with_entries(first))
        if isinstance(found, Derivation) or not sequent.facts:
            return found if isinstance(found, Derivation) else None
        sequent = relevant(with_entries(sequent))
        if any(fact.formula.op == "=" for fact in sequent.facts):
            found = self._attempt(with_values(sequent))
            if isinstance(found, Derivation):
                return found
        found = self._attempt(sequent)
        if isinstance(found, Derivation):
            return found
        # Inside a sum or an exponent, only substitution makes use of an equation.
        hidden = mentions(sequent.goal, ANALYTIC) or _symbolic(sequent.goal)
        hidden = hidden or (found is None and _has_functions(sequent))
        if hidden and (substituted := with_definitions(sequent)).goal != sequent.goal:
            found = self._attempt(relevant(substituted))
        return found if isinstance(found, Derivation) else None

    def _attempt(self, sequent: Sequent) -> Derivation | Doubted | None:
        key = (sequent.asked, sequent.goal, sequent.facts, sequent.conditions)
        if key not in self._tried:
            self._tried[key] = None
            sequent.question.budget.spend(ATTEMPT)
            self._tried[key] = found = self._methods(sequent)
            if isinstance(found, Doubted):
                self.doubts.setdefault(sequent.asked, []).append(found)
        return self._tried[key]

    def _methods(self, written: Sequent) -> Derivation | Doubted | None:
        sequent = verdicts.closed(written, self) if self._depth < 3 else written
        goal = sequent.goal
        found = verdicts.derive(sequent, "arithmetic")
        if found:
            return found
        if not (sequent.facts or sequent.conditions) and _has_free_side(goal, self.sorts):
            return Doubted(lambda: _against(sequent, "plain", 1, 0) or {})
        domain = self.sorts.domain(goal) if goal.op == "=" else None
        point = _against(sequent, "plain", 1, 0)
        for method in _suited(sequent, domain) if point is None else ():
            found = verdicts.derive(sequent, method)
            if isinstance(found, Derivation):
                return found
        if self._plain:
            return None
        for style in ("edges", "plain"):
            if point is None:
                point = _against(sequent, style, 2 if sequent.facts else 1, 1)
        if point is not None:
            # The point gave free values to sums and integrals, which may still be compared.
            comparable = self._depth == 1 and goal.op in ORDERS and mentions(goal, BINDERS)
            return (comparable and self._argued_briefly(written)) or Doubted(lambda: point)
        analytic = self._depth < 3 and self.sorts.numeric(goal)
        formulas = (goal, *(fact.formula for fact in sequent.facts))
        curved = analytic and any(mentions(formula, TRANSCENDENTAL) for formula in formulas)
        if curved and goal.op == "=" and (found := self._argued_briefly(written)):
            return found
        if self.sorts.numeric(goal) or _may_be_congruent(sequent):
            found = verdicts.derive(
                verdicts.with_lemmas(sequent, self) if curved else sequent, "solver"
            )
        if isinstance(found, Derivation) or not analytic or (curved and goal.op == "="):
            return found
        if self._depth == 1 and (curved or _has_functions(written)):
            return self._argued_briefly(written) or found
        return found


def _against(sequent: Sequent, style: Style, tries: int, seed: int) -> Point | None:
    """A point that shows every method to be hopeless."""
    if not shape(sequent.goal).names and mentions(sequent.goal, ANALYTIC):
        return None
    formulas = [negation(sequent.goal), *sequent.granted, *[f.formula for f in sequent.facts]]
    formulas += [lemma.formula for lemma in sequent.lemmas if mentions(lemma.formula, ANALYTIC)]
    return find_point(formulas, sequent.sorts, style, tries, seed)


def _has_free_side(goal: Term, sorts: Sorts) -> bool:
    """Is a side an unknown that the other lacks? Then the goal alone fails at some point."""
    if goal.op not in COMPARISONS or mentions(goal, ANALYTIC):
        return False
    return any(
        side.op in UNKNOWNS
        and side.name not in shape(other).names
        and (goal.op == "=" or sorts.of(side) not in INTEGERS)
        for side, other in (goal.args, goal.args[::-1])
    )


def _may_be_congruent(sequent: Sequent) -> bool:
    """Of what is not a number, the solver knows only that equals may be put for equals."""
    goal, facts = sequent.goal, [fact.formula for fact in sequent.facts]
    if goal.op not in COMPARISONS or not facts or sequent.sorts.domain(goal) != "other":
        return bool(facts)
    if goal.op in ORDERS:
        return any(mentions(fact, _ALIKE[goal.op]) for fact in facts)
    left, right = goal.args
    if goal.op == "=" and left[::2] == right[::2]:
        return True
    # Otherwise each side must meet a term of its own form.
    forms = {part[::2] for fact in facts for part in subterms(fact)}
    return all(side[::2] in forms or not shape(side).names for side in goal.args)


def _is_range(formula: Term, goal: Term) -> bool:
    own = shape(formula)
    return formula.op in ORDERS and own.size < 8 and own.names <= shape(goal).names


def _has_functions(sequent: Sequent) -> bool:
    return mentions(sequent.goal, {"function", "root", *ANALYTIC, *CONTAINERS}) or _symbolic(
        sequent.goal
    )


def _symbolic(term: Term) -> bool:
    if not mentions(term, ("pow",)):
        return False
    return (term.op == "pow" and bool(shape(term.args[1]).names)) or any(map(_symbolic, term.args))


def _suited(sequent: Sequent, domain: str | None) -> Iterator[str]:
    op = sequent.goal.op
    if op in ("divides", "congruent", "integer"):
        yield "residues"
        return
    yield "identity"
    if domain == "ring":
        yield "rewriting"
    elif sequent.facts and op in ("=", "!=", "and"):
        yield "equations"


def relevant(sequent: Sequent) -> Sequent:
    """Without the facts that can be met by choosing an unknown which occurs nowhere else."""
    facts = {fact: shape(fact.formula).names for fact in sequent.facts}
    counts = Counter(name for names in facts.values() for name in names)
    for formula in (sequent.goal, *sequent.granted):
        counts.update(shape(formula).names)

    def idle(formula: Term) -> bool:
        own = [leaf for leaf in leaves(formula).every if counts.get(leaf.name) == 1]
        return any(
            leaf in formula.args
            and leaf in leaves(formula).linear
            and sequent.sorts.of(leaf) not in INTEGERS
            and sum(other.name == leaf.name for other in own) == 1
            for leaf in own
        )

    while dropped := [fact for fact in facts if idle(fact.formula)]:
        for fact in dropped:
            counts.subtract(facts.pop(fact))
    left = list(facts)
    near = {left[place] for place in connected(sequent.goal, (fact.formula for fact in left))}
    return sequent.keeping(lambda fact: fact in near or not shape(fact.formula).names)
