"""Some hypotheses, made ready, and the arguments that prove a formula from them, cheapest first."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from checker.kernel import analysis
from checker.kernel.algebra import Algebra
from checker.kernel.containers import entrywise
from checker.kernel.domains import conditions, support
from checker.kernel.equations import Fact, Solved, by_division, by_rewriting
from checker.kernel.evaluation import settle
from checker.kernel.limits import Budget, DeclinedError
from checker.kernel.normal import evident, learn, normal
from checker.kernel.residues import DIVISIBILITY, divisible
from checker.kernel.shapes import ANALYTIC, CONTAINERS, conjuncts, mentions, negation, shape
from checker.kernel.solver import Query
from checker.kernel.sorts import COMMUTATIVE, NUMBERS, Sorts
from checker.model.problem import Problem
from checker.model.term import TRUE, Term, node

WORK = 60_000  # For one algebraic calculation, in products of monomials.
_MOST_QUERIES = 60
_ALGEBRAIC = frozenset(
    """number symbol apply opaque add neg mul div pow root mod function abs min max floor ceil sign
    gcd lcm norm tuple matrix cases = != < <= > >= and or not implies integer divides congruent
    conjugate re im det trace transpose""".split()  # noqa: SIM905
)


class Argument(NamedTuple):
    method: str
    sources: frozenset[int] = frozenset()


class Context:
    """A negative source stands for one of the goal's own conditions for having a value."""

    def __init__(self, problem: Problem, kept: Iterable[int], assumed: Sequence[Term] = ()) -> None:
        names = dict(problem.sorts)
        self.sorts = Sorts(names, problem.numerals)
        kept = list(kept)
        stated = tuple(h if at in kept else TRUE for at, h in enumerate(problem.hypotheses))
        self.setting = analysis.Setting(names, self.holds, stated, problem.numerals)
        self.solved = Solved(self.sorts, frozenset(h.args[0] for h in stated if h.op == "law"))
        self.facts: list[Fact] = []
        self.consulted: set[int] = set()  # Sources of what the rules of analysis were told.
        self.queries = 0
        self._algebras: dict[tuple[bool, bool], Algebra] = {}
        given = [Fact(stated[at], frozenset({at})) for at in kept]
        given += [Fact(formula, frozenset({-1 - at})) for at, formula in enumerate(assumed)]
        analytic = [fact for fact in given if mentions(fact.formula, ANALYTIC) and fact.formula.op != "law"]
        self.assume([fact for fact in given if fact not in analytic])
        for fact in analytic:
            try:
                self.assume([self.prepared(fact)])
            except analysis.FalseEverywhereError:
                continue
        self.release()

    def assume(self, facts: Iterable[Fact]) -> None:
        scratch = Algebra(self.sorts, Budget(WORK))
        waiting = [Fact(part, sources) for formula, sources in facts for part in _content(formula, self.sorts)]
        for fact in waiting:
            fact = self.solved.put(fact)
            parts = conjuncts(entrywise(fact.formula, self.sorts))
            if len(parts) != 1:
                waiting += [Fact(part, fact.sources) for part in parts]
            elif (demands := self.solved.solve(fact._replace(formula=parts[0]), scratch)) is None:
                self.facts.append(fact._replace(formula=parts[0]))
            else:
                self.facts += demands
        self.facts = [self.solved.put(fact) for fact in self.facts]
        self._algebras.clear()

    def release(self) -> None:
        """Take the conclusion of an implication whose guard evidently holds."""
        found = []
        for fact in [fact for fact in self.facts if fact.formula.op == "implies"]:
            guard, conclusion = fact.formula.args
            algebra = self.algebra()
            algebra.uses.clear()
            try:
                verdict = evident(algebra, guard)
            except DeclinedError:
                continue
            if verdict is not None:
                self.facts.remove(fact)
                found += [Fact(conclusion, fact.sources | algebra.uses)] * verdict
        if found:
            self.assume(found)

    def prepared(self, fact: Fact) -> Fact:
        """With solved unknowns put in, and sums, integrals and matrices worked out."""
        formula, sources = self.solved.put(fact)
        formula = entrywise(formula, self.sorts)
        if mentions(formula, ANALYTIC):
            closed = analysis.closed_form(formula, self.setting)
            formula, sources = self.solved.put(Fact(closed, sources | self.consulted | self.setting.uses))
        return Fact(formula, sources)

    def algebra(self, formal: bool = False, planar: bool = False) -> Algebra:
        if (formal, planar) not in self._algebras:
            algebra = self._algebras[formal, planar] = Algebra(self.sorts, Budget(WORK), formal, planar)
            learn(algebra, self.facts)
        return self._algebras[formal, planar]

    def holds(self, condition: Term) -> bool:
        """The oracle of the rules of analysis."""
        formula, sources = self.solved.put(Fact(condition, frozenset()))
        self._algebras.clear()
        found = self.cheaply(formula) or self.by_solver(formula, hard=False)
        if found:
            self.consulted |= sources | found.sources
        self._algebras.clear()
        return found is not None

    def cheaply(self, goal: Term) -> Argument | None:
        """Without a solver."""
        if goal.op == "and":
            return _all(self.cheaply, goal.args)
        for method in (self.by_evaluation, self.by_restating, self.by_normal_form, self.by_equations):
            try:
                if found := method(goal):
                    return found
            except DeclinedError:
                continue
        return None

    def by_evaluation(self, goal: Term) -> Argument | None:
        if shape(goal).names or not self.sorts.numeric(_as_integers(goal, self.sorts)) or not settle(goal, {}):
            return None
        exact = shape(goal).operations <= _ALGEBRAIC - {"root"}
        return Argument("exact arithmetic" if exact else "interval arithmetic")

    def by_restating(self, goal: Term) -> Argument | None:
        if goal.op in ("=", "<=", ">=") and goal.args[0] == goal.args[1] and not mentions(goal, ("infinity",)):
            return Argument("substitution")
        return next((Argument("restatement", f.sources) for f in self.facts if f.formula == goal), None)

    def by_normal_form(self, goal: Term) -> Argument | None:
        complex_ = "complex" in map(self.sorts.names.get, shape(goal).names) or mentions(goal, "i")
        for planar in (False, True)[: 1 + complex_]:
            algebra = self.algebra(planar=planar)
            if goal.op == "=":
                for attempt in (algebra, *([self.algebra(True, planar)] if _has_powers(goal) else [])):
                    if attempt.equal(*(normal(attempt, side) for side in goal.args)):
                        method = "rational identity" if self.sorts.domain(goal) in COMMUTATIVE else "ring identity"
                        return Argument(method, frozenset(attempt.uses))
            if evident(algebra, goal):
                return Argument("signs", frozenset(algebra.uses))
        return None

    def by_equations(self, goal: Term) -> Argument | None:
        algebra = self.algebra()
        if goal.op in DIVISIBILITY:
            sources = divisible(algebra, goal, self.facts)
            return None if sources is None else Argument("divisibility", sources | algebra.uses)
        domain = self.sorts.domain(goal)
        if goal.op != "=" or domain == "other":
            return None
        equations = [f for f in self.facts if f.formula.op == "=" and self.sorts.domain(f.formula) != "other"]
        if domain == "ring":
            sources = by_rewriting(algebra, goal, equations)
            return None if sources is None else Argument("ring identity", sources | algebra.uses)
        equations = [f for f in equations if self.sorts.domain(f.formula) in COMMUTATIVE]
        sources = by_division(algebra, goal, equations) if equations else None
        return None if sources is None else Argument("identity modulo equations", sources | algebra.uses)

    def query(self, fixed: Sequence[Term], facts: Sequence[Fact]) -> Query:
        self.queries += 1
        if self.queries > _MOST_QUERIES:
            raise DeclinedError
        formulas = [*fixed, *(fact.formula for fact in facts)]
        if any(_has_powers(f) or shape(f).operations - _ALGEBRAIC for f in formulas):
            fixed = [*fixed, *analysis.lemmas(formulas, self.setting)]
        planar = any(mentions(formula, ("conjugate", "re", "im", "i")) for formula in formulas)
        # A new algebra, so that nothing but the solver's core decides what was used.
        algebra = Algebra(self.sorts, Budget(WORK), planar=planar)
        if any(_has_powers(formula) or mentions(formula, ("log", "root")) for formula in formulas):
            learn(algebra, facts)
        return Query(algebra, fixed, [fact.formula for fact in facts])

    def by_solver(self, goal: Term, hard: bool = True) -> Argument | None:
        facts = connected(goal, self.facts)
        needs = [condition.formula for condition in conditions(goal, self.sorts)]
        try:
            query = self.query([negation(goal), *needs], facts)
        except DeclinedError:
            return None
        core = query.clash(hard)
        if core is None:
            return None
        sources = frozenset(query.encoding.algebra.uses).union(*(facts[at].sources for at in core))
        return Argument("nonlinear arithmetic" if query.encoding.nonlinear else "linear arithmetic", sources)

    def consistent(self) -> bool:
        """Not known to be contradictory, by an argument as strong as any that a proof could use."""
        facts = [fact for fact in self.facts if not mentions(fact.formula, CONTAINERS)]
        try:
            query = self.query([], facts) if facts else None
        except DeclinedError:
            return False
        return query is None or (query.clash() is None and query.status == "sat")


def connected(goal: Term, facts: Sequence[Fact]) -> list[Fact]:
    """The facts that share an unknown with the goal, or with such a fact."""
    names, size = set(shape(goal).names), -1
    while len(names) > size:
        size = len(names)
        names.update(*(found for f in facts if not names.isdisjoint(found := shape(f.formula).names)))
    return [fact for fact in facts if not names.isdisjoint(shape(fact.formula).names)]


def _content(formula: Term, sorts: Sorts) -> list[Term]:
    """What a hypothesis says, which includes that its terms have values."""
    if formula.op == "independent" or (formula.op == "law" and formula.name == "unknown"):
        return []
    if formula.op == "law":
        return conjuncts(node("and", support(formula), analysis.law_conditions(formula)))
    return [*conjuncts(formula), *(condition.formula for condition in conditions(formula, sorts))]


def _has_powers(formula: Term) -> bool:
    """A power or factorial that is more than a product written short."""
    if mentions(formula, ("factorial", "binomial", "exp")):
        return True
    if not mentions(formula, ("pow",)):
        return False
    return (formula.op == "pow" and bool(shape(formula.args[1]).names)) or any(map(_has_powers, formula.args))


def _as_integers(goal: Term, sorts: Sorts) -> Term:
    """An equation between integers holds in every ring, so there its numerals need no sort."""
    return TRUE if goal.op == "=" and sorts.numerals not in NUMBERS and not mentions(goal, ("div", "pow", "function")) else goal


def _all(prove: Callable[[Term], Argument | None], goals: Sequence[Term]) -> Argument | None:
    found = Argument("exact arithmetic")
    for goal in goals:
        part = prove(goal)
        if part is None:
            return None
        found = Argument(part.method if part.method != "substitution" else found.method, found.sources | part.sources)
    return found
