"""The only module that can say that a claim is proved or refuted.

    derive(sequent, method)      a Derivation by one method, or a hint that there is none
    closed(sequent, search)      the sequent with its sums, integrals and expectations worked out
    proved(derivation, search)   a Proved, once what the derivation rests on is found consistent
    contrary(sequent, ...)       a Refuted, from a proof of the goal's negation
    refuted_at(sequent, ...)     a Refuted, once a point is re-checked against every fact

A `Search` only proposes. A derivation that it returns was made here, and a point is re-checked.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Protocol

from checker.kernel import witnesses
from checker.kernel.domains import Condition, support
from checker.kernel.evaluation import Point, settle
from checker.kernel.limits import DeclinedError, NoValueError
from checker.kernel.methods import METHODS, Doubted, Outcome, Shown
from checker.kernel.sequents import Fact, Sequent, with_entries
from checker.kernel.shapes import (
    ANALYTIC,
    CHANCE,
    TRANSCENDENTAL,
    conjuncts,
    mentions,
    negation,
    shape,
)
from checker.model.term import BINDERS, LAWS, TRUE, Term, node, subterms

FALSE = node("not", TRUE)


@dataclass(frozen=True)
class Derivation:
    """The goal follows from these facts, though they may yet contradict each other."""

    sequent: Sequent
    method: str
    uses: frozenset[int]


@dataclass(frozen=True)
class Proved:
    goal: Term
    method: str
    uses: frozenset[int]
    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Refuted:
    goal: Term
    method: str
    uses: frozenset[int]
    witness: Point | None = None
    undefined: Term | None = None  # The goal is not false there: this part of it has no value.


class Search(Protocol):
    def derivation(self, sequent: Sequent) -> Derivation | None: ...

    def point(self, formulas: Sequence[Term]) -> Point | None: ...

    def points(self, formulas: Sequence[Term]) -> Iterator[Point | None]: ...


@cache
def _method(name: str) -> Callable[[Sequent], Outcome]:
    assert name in METHODS
    prove: Callable[[Sequent], Outcome] = import_module(f"checker.kernel.methods.{name}").prove
    return prove


def derive(sequent: Sequent, method: str) -> Derivation | Doubted | None:
    try:
        outcome = _method(method)(sequent)
    except DeclinedError:
        return None
    if not isinstance(outcome, Shown):
        return outcome if isinstance(outcome, Doubted) else None
    steps = [step for step in sequent.steps if step != "entrywise"]
    said = steps if steps and outcome.name == "both sides are the same" else [*steps, outcome.name]
    return Derivation(sequent, ", ".join(dict.fromkeys(said)), sequent.uses | outcome.uses)


class _Analysis:
    """One setting for the rules of analysis, which notes the facts that their questions use."""

    def __init__(self, sequent: Sequent, search: Search) -> None:
        from checker.kernel.analysis import Setting

        # No fact's closed form may rest on another's, nor on itself.
        self.sequent = plain = sequent.keeping(lambda fact: not mentions(fact.formula, ANALYTIC))
        self.asked = asked = set[int]()

        def holds(condition: Term) -> bool:
            found = search.derivation(plain.lemma(condition))
            if found is None or found.sequent.asked != condition:
                return False
            asked.update(found.uses)
            return True

        problem, sorts = sequent.question.problem, sequent.sorts
        self.setting = Setting(sorts.names, holds, problem.hypotheses, sorts.numerals)
        self.allowance = self.setting.budget.left

    def pay(self) -> None:
        """Its own budget has stopped it in time; this stops the problem from asking too often."""
        total = self.sequent.question.budget
        total.spend(min(total.left * 3 // 4, 3 * (self.allowance - self.setting.budget.left)))

    def uses(self) -> frozenset[int]:
        return self.sequent.question.sources(self.setting.uses) | self.asked


def closed(sequent: Sequent, search: Search) -> Sequent:
    in_goal = mentions(sequent.goal, ANALYTIC)
    if not (in_goal or any(mentions(fact.formula, ANALYTIC) for fact in sequent.facts)):
        return sequent
    if in_goal and sequent.goal.op == "not":
        plain = sequent._replace(asked=negation(sequent.asked), goal=negation(sequent.goal))
        found = closed(plain, search)
        return found._replace(asked=sequent.asked, goal=negation(found.goal))
    known, key = sequent.question.closed, sequent if in_goal else sequent.about(TRUE)
    if key not in known:
        known[key] = _closed(key, search)
    found = known[key]
    return found if in_goal else sequent._replace(facts=found.facts, lemmas=found.lemmas)


def _closed(sequent: Sequent, search: Search) -> Sequent:
    from checker.kernel.analysis import FalseEverywhereError, closed_form, lemmas

    analysis = _Analysis(sequent, search)
    try:
        goal = closed_form(sequent.goal, analysis.setting)
    except FalseEverywhereError as error:
        goal = FALSE
        analysis.setting.record(str(error))
    result = sequent.rewritten(goal, analysis.uses(), *analysis.setting.methods)
    analysis.setting.proposing = sequent.question.problem.aim == "witness"
    facts = []
    for fact in sequent.facts:
        try:
            formula = (
                closed_form(fact.formula, analysis.setting)
                if mentions(fact.formula, ANALYTIC)
                else None
            )
        except FalseEverywhereError:
            formula = node("law")  # Nothing can be made of it, so it bars every witness.
        new = (
            [fact]
            if formula is None
            else [Fact(f, fact.sources | analysis.uses()) for f in conjuncts(formula)]
        )
        facts += new
    said = [result.goal, *(fact.formula for fact in facts)]
    learnt = lemmas([formula for formula in said if mentions(formula, ANALYTIC)], analysis.setting)
    analysis.pay()
    return result._replace(
        facts=tuple(facts), lemmas=tuple(Fact(f, analysis.uses()) for f in learnt)
    )


def with_lemmas(sequent: Sequent, search: Search) -> Sequent:
    """With true statements about its exponentials, logarithms and sines, for the solver."""
    from checker.kernel.analysis import lemmas

    analysis = _Analysis(sequent, search)
    learnt = lemmas([sequent.goal, *(fact.formula for fact in sequent.facts)], analysis.setting)
    found = (*sequent.lemmas, *(Fact(formula, analysis.uses()) for formula in learnt))
    return sequent._replace(lemmas=tuple(dict.fromkeys(found)))


def argued(sequent: Sequent, search: Search, lengthy: bool = False) -> Derivation | None:
    """By trigonometry or term by term; if `lengthy`, by the sign of a derivative or induction."""
    from checker.kernel.analysis import proves

    analysis = _Analysis(sequent, search)
    if not proves(sequent.goal, analysis.setting, lengthy):
        return None
    method = ", ".join(dict.fromkeys((*sequent.steps, *analysis.setting.methods)))
    return Derivation(sequent, method, sequent.uses | analysis.uses())


def consistent(sequent: Sequent, search: Search) -> bool:
    """Can its facts and conditions all hold, as far as we understand them?"""
    sequent = sequent.about(FALSE).under(tuple(sequent.premises))
    if not sequent.facts:
        return True
    sequent = closed(with_entries(sequent), search)
    formulas = [fact.formula for fact in sequent.facts]

    def is_met(point: Point | None) -> bool:
        return point is not None and witnesses.satisfies(point, formulas, sequent.sorts)

    if is_met(search.point(formulas)):
        return True
    curved = any(mentions(formula, TRANSCENDENTAL) for formula in formulas)
    found = derive(with_lemmas(sequent, search) if curved else sequent, "solver")
    return any(map(is_met, search.points(formulas))) if found is None else type(found) is Doubted


def proved(derivation: Derivation, search: Search) -> Proved | None:
    sequent = derivation.sequent
    # A condition without unknowns cannot be granted: it is true or it is not.
    fixed = (f for f in sequent.granted if not shape(f).names and sequent.sorts.numeric(f))
    if not all(_holds_at(formula, {}, sequent, search) for formula in fixed):
        return None
    if not consistent(sequent.under(sequent.question.facts(derivation.uses)), search):
        return None
    return Proved(sequent.asked, derivation.method, derivation.uses, sequent.conditions)


def contrary(whole: Sequent, denial: Derivation, search: Search) -> Refuted | None:
    """`whole` has every connected fact: under a contradiction, nothing is refuted."""
    if denial.sequent.asked != negation(whole.asked):
        return None
    if not consistent(whole._replace(conditions=denial.sequent.conditions), search):
        return None
    return Refuted(whole.asked, denial.method, denial.uses)


def refuted_at(sequent: Sequent, point: Point, search: Search) -> Refuted | None:
    question, sorts = sequent.question, sequent.sorts
    every = frozenset(range(len(question.stated)))
    laws = [
        support(part, "<")
        for position in question.positions(every)
        for part in conjuncts(question.problem.hypotheses[position])
        if part.op == "law"
    ]
    facts = [*(fact.formula for fact in sequent.facts), *laws]
    point = witnesses.unknowns_of(point, (sequent.goal, *facts), sorts)
    if not _free(sequent, facts):
        return None
    if not (
        sorts.numeric(sequent.goal) and witnesses.admissible(point, facts, sequent.goal, sorts)
    ):
        return None
    if not all(_holds_at(formula, point, sequent, search) for formula in facts):
        return None
    for formula, term in sequent.conditions:
        if not _holds_at(formula, point, sequent, search):
            failed = _holds_at(negation(formula), point, sequent, search)
            return Refuted(sequent.asked, "counterexample", every, point, term) if failed else None
    if not _holds_at(negation(sequent.goal), point, sequent, search):
        return None
    return Refuted(sequent.asked, ", ".join((*sequent.steps, "counterexample")), every, point)


def _free(sequent: Sequent, facts: Sequence[Term]) -> bool:
    """May a point choose every value? Not that of notation we cannot read, nor y's in lim y."""
    problem, formulas = sequent.question.problem, (sequent.goal, *facts)
    if problem.aim == "witness" and any(mentions(formula, ("opaque",)) for formula in formulas):
        return False
    stated = (problem.hypotheses[at] for _, at in sequent.question.stated)
    if any(part.op == "law" and part.name not in LAWS for h in stated for part in conjuncts(h)):
        return False
    binders = [part for formula in formulas for part in subterms(formula) if part.op in BINDERS]
    if not binders:
        return True
    from checker.kernel.analysis import is_entangled

    return not any(is_entangled(binder, problem.hypotheses) for binder in binders)


def _holds_at(formula: Term, point: Point, sequent: Sequent, search: Search) -> bool:
    try:
        return settle(formula, point)
    except NoValueError:
        return False
    except DeclinedError:
        if mentions(formula, CHANCE):
            return False  # A random variable's value says nothing of its expectation.
    # Too close to call, as √2·√2 = 2 is, or it has an integral: decide it without unknowns.
    instance = witnesses.instance(formula, point)
    found = search.derivation(closed(sequent.alone().about(instance), search))
    if found is None or found.sequent.asked != instance or found.uses:
        return False
    return all(
        _holds_at(needed, {}, sequent, search)
        for needed in found.sequent.granted
        if needed != formula
    )
