"""Turns a link and its scope into problems for the kernel, and notes what an answer would mean."""

from collections.abc import Container
from typing import NamedTuple

from checker.claims.domains import Domains, unknown_laws
from checker.claims.freedom import Freedom, freedom
from checker.claims.links import Link
from checker.claims.premises import Gatherer, Premises
from checker.claims.roles import Role
from checker.claims.scope import Known
from checker.claims.terms import is_closed, operations, unknowns
from checker.claims.working import Excuse, Solving, as_residues, as_truncated
from checker.model.problem import Aim, Problem
from checker.model.span import Span
from checker.model.term import Term

ORDERS = ("<", "<=", ">", ">=")


class Question(NamedTuple):
    span: Span
    sign: Span | None  # All that lies between the two sides.
    step: str | None
    algebra: bool
    link: Link
    role: Role
    otherwise: str = ""  # Why it counts as assumed if it is not decided.
    problems: tuple[Problem, ...] = ()  # One for each reading.
    sources: tuple[tuple[Known, ...], ...] = ()  # What each hypothesis rests on.
    unfolded: tuple[Known, ...] = ()
    freedom: Freedom = Freedom("unknown")
    hypothetical: bool = False  # Under a condition that may turn out impossible.
    loose: bool = False  # Its letters may have been reused without a word.
    shifted: bool = False  # Its sentence may have changed their values in words.
    excuses: tuple[Excuse, ...] = ()
    solving: Solving | None = None


def posed(question: Question, domains: Domains, introduced: Container[str]) -> Question:
    link, role, scope = question.link, question.role, domains.scope
    if link.formula is None or role.force == "assumed":
        return question
    readings = [link.formula, link.other] if link.other else [link.formula]
    closed = is_closed(link.formula)
    if closed:
        found, free = [Premises(reading) for reading in readings], Freedom("declared")
    else:
        gatherer = Gatherer(domains)
        found = [gatherer.gather(reading) for reading in readings]
        free = freedom(found[0], domains, introduced)
    # A bound with a stated range is tried at its ends too, though prose may narrow the range.
    ranged = free == Freedom("unconditioned") and link.formula.op in ORDERS and not scope.supposing
    aim: Aim = "witness" if free.degree == "declared" or ranged else "decide"
    truncated = domains.subject.truncated and "neg" in operations(link.formula)
    if role.force == "none" or truncated or link.guessed or _takes_limit(link.formula):
        aim = "prove"
    return question._replace(
        problems=tuple(problem(premises.goal, found[0], domains, aim) for premises in found),
        sources=tuple(hypothesis.sources for hypothesis in found[0].hypotheses),
        unfolded=tuple(known for premises in found for known in premises.unfolded),
        freedom=free,
        hypothetical=scope.supposing or (not closed and any(f.vague for f in scope.frames)),
        excuses=_excuses(link.formula, domains) if closed else (),
    )


def _takes_limit(formula: Term) -> bool:
    """With ∞ in it, or a one-sided value such as f(a⁻), it is more than a formula of numbers."""
    sided = (arg.name[-1:] in ("⁺", "⁻") for term in unknowns(formula) for arg in term.args)
    return "infinity" in operations(formula) or any(sided)


def _excuses(formula: Term, domains: Domains) -> tuple[Excuse, ...]:
    counting = domains.subject.lexicon.naturals_from is not None
    return (as_residues(formula) if domains.subject.residues else ()) + (
        as_truncated(formula) if counting else ()
    )


def problem(goal: Term, premises: Premises, domains: Domains, aim: Aim) -> Problem:
    numerals = domains.numerals(goal)
    goal = domains.counted(goal)
    hypotheses = tuple(domains.counted(h.formula) for h in premises.hypotheses)
    sorts = domains.sorts((goal, *hypotheses))
    return Problem(goal, hypotheses + unknown_laws(goal, hypotheses), sorts, numerals, aim)
