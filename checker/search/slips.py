"""A small change that would make a false goal true, which is a reason to believe it a slip.

Correct proofs are full of relations that hold for reasons given in prose, so a goal must have
real structure before any change is tried, and the changed goal must still have some.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from checker.kernel.evaluation import Point
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import ANALYTIC, ORDERS, mentions, negation, shape
from checker.model.notation import show
from checker.model.term import UNKNOWNS, ZERO, Term, function, subterms
from checker.search.edits import Edit, edits
from checker.search.leaves import inside
from checker.search.points import find_point, holds
from checker.search.proofs import Prover

LARGEST_GOAL = 150
MOST_PROVED = 3
MOST_WORKED_OUT = 8
_FLIPS = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def slip(sequent: Sequent, worked: Term, prover: Prover) -> str:
    """It completes "it would hold with …". `worked` is the goal with its sums in closed form."""
    goal = sequent.goal
    if not structured(sequent):
        return ""
    premises = [fact.formula for fact in sequent.premises]
    against = find_point([negation(worked), *premises], sequent.sorts, "generic")
    if against is None:
        return ""
    points = [against]
    if goal.op in ORDERS:
        # Every allowed point that a changed goal must pass makes a wasted proof less likely.
        for style, seed in (("generic", 5), ("generic", 9), ("edges", 0), ("edges", 3)):
            found = find_point([negation(worked), *premises], sequent.sorts, style, 2, seed)
            points += [] if found is None else [found]
        if _reversed(sequent, worked, prover):
            return "the inequality reversed"
    for mended, before, after in _candidates(goal, worked, points):
        found_proof = prover.derivation(sequent.about(mended))
        if found_proof and not _quoted(found_proof.method, goal):
            return f"{show(after)} in place of {show(before)}"
    return ""


def structured(sequent: Sequent) -> bool:
    """Is there work in it: an unknown that recurs, or unknowns that the facts tie together?"""
    goal = sequent.goal
    if goal.op not in ("=", *ORDERS) or not 4 <= shape(goal).size <= LARGEST_GOAL:
        return False
    if mentions(goal, ANALYTIC):
        return True
    counts = Counter(part for part in subterms(goal) if part.op in UNKNOWNS)
    spoken_of = {leaf for fact in sequent.facts for leaf in inside(fact.formula)}
    return bool(counts) and (max(counts.values()) > 1 or spoken_of >= counts.keys())


def _quoted(method: str, goal: Term) -> bool:
    """A proof that goes on to sharpen or to mirror a known inequality has made no slip."""
    return goal.op in ORDERS and method == "hypothesis"


def _reversed(sequent: Sequent, worked: Term, prover: Prover) -> bool:
    goal = sequent.goal
    premises = [fact.formula for fact in sequent.premises]
    if prover.point([negation(worked._replace(op=_FLIPS.get(worked.op, worked.op))), *premises]):
        return False
    found = prover.derivation(sequent.about(goal._replace(op=_FLIPS[goal.op])))
    return found is not None and not _quoted(found.method, goal)


def _candidates(goal: Term, worked: Term, points: list[Point]) -> Iterator[Edit]:
    """Those that pass at the points, and then a few that cannot be evaluated there."""
    untested: list[Edit] = []

    def passing() -> Iterator[Edit]:
        for edit in chain(edits(goal, bold=False), edits(goal, bold=True)):
            if _trivial(goal, edit):
                continue
            sides = zip(edit.result.args, goal.args, worked.args or goal.args, strict=False)
            mended = goal._replace(args=tuple(w if new == old else new for new, old, w in sides))
            if worked != goal and mentions(mended, ANALYTIC) and not mentions(worked, ANALYTIC):
                untested.append(edit)
            elif all(holds(_as_numbers(mended), point) for point in points):
                yield edit

    yield from islice(passing(), MOST_PROVED)
    yield from untested[:MOST_WORKED_OUT]


def _trivial(goal: Term, edit: Edit) -> bool:
    left, right = edit.result.args
    if left == right:
        return True
    whole_side = edit.before in goal.args and edit.before.op != "number"
    erased = ZERO in edit.after.args and edit.after.op in ("mul", "div", "pow")
    return erased or (
        goal.op in ORDERS and whole_side and edit.before.op != "add" and _signed(edit)
    )


def _signed(edit: Edit) -> bool:
    return "neg" in (edit.before.op, edit.after.op)


def _as_numbers(term: Term) -> Term:
    """A point reads a norm as an absolute value, so it has a value for a changed norm too."""
    if not mentions(term, ("norm",)):
        return term
    if term.op == "function" and term.name == "norm":
        return function("abs", _as_numbers(term.args[0]))
    return term._replace(args=tuple(map(_as_numbers, term.args)))
