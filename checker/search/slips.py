"""A small change that would make a false goal true, which is a reason to believe it a slip.

Correct proofs are full of relations that hold for reasons given in prose, so a goal must have
real structure before any change is tried, and the changed goal must still have some.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from checker.kernel import verdicts
from checker.kernel.evaluation import Point, Values
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import ANALYTIC, ORDERS, mentions, negation, shape
from checker.model.notation import show
from checker.model.term import BINDERS, ONE, UNKNOWNS, ZERO, Term, function, subterms
from checker.search.edits import Edit, edits
from checker.search.generic import GenericPoint
from checker.search.leaves import inside
from checker.search.points import find_point, holds
from checker.search.proofs import Prover

LARGEST_GOAL = 150
MOST_PROVED = 8
MOST_WORKED_OUT = 12
_BARE = UNKNOWNS | {"number"}
_FLIPS = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def slip(sequent: Sequent, worked: Term, prover: Prover) -> str:
    """It completes "it would hold with …". `worked` is the goal with its sums in closed form."""
    goal = sequent.goal
    if goal.op not in ("=", *ORDERS) or not 4 <= shape(goal).size <= LARGEST_GOAL:
        return ""
    if not shape(goal).names and not mentions(goal, ANALYTIC):
        return ""
    if sequent.sorts.domain(goal) == "other" or all(side.op in _BARE for side in goal.args):
        return ""
    if not (_recurs(goal) or _tied(sequent)):
        sequent = sequent.alone()
    if goal.op == "=" and mentions(goal, ("sum", "product")):
        generic = GenericPoint(sequent.sorts)
        if holds(negation(goal), generic):
            found = _by_edit(sequent.alone(), goal, [generic], prover)
            if found or not sequent.facts:
                return found
    points = _against(sequent, worked)
    if not points and sequent.facts:
        sequent = sequent.alone()
        points = _against(sequent, worked)
    if not points:
        return ""
    if goal.op in ORDERS and _reversed(sequent, worked, prover):
        return "the inequality reversed"
    if goal.op in ORDERS and not _editable(sequent):
        return ""
    return _by_edit(sequent, worked, points, prover)


def _by_edit(sequent: Sequent, worked: Term, points: Sequence[Values], prover: Prover) -> str:
    for mended, before, after in _candidates(sequent.goal, worked, points):
        if mended.op in ORDERS and not _sharp(sequent, mended):
            continue
        if _follows(sequent, mended, prover, ("hypothesis", "signs")):
            return f"{show(after)} in place of {show(before)}"
    return ""


def _editable(sequent: Sequent) -> bool:
    """Has an inequality enough structure for changes other than reversing it?"""
    return not mentions(sequent.goal, ANALYTIC) and (_recurs(sequent.goal) or _tied(sequent))


def _recurs(goal: Term) -> bool:
    counts = Counter(part for part in subterms(goal) if part.op in UNKNOWNS)
    return mentions(goal, ANALYTIC) or max(counts.values()) > 1


def _tied(sequent: Sequent) -> bool:
    spoken_of = {leaf for fact in sequent.facts for leaf in inside(fact.formula)}
    return spoken_of.issuperset(inside(sequent.goal))


def _against(sequent: Sequent, worked: Term) -> list[Point]:
    """Allowed points at which the goal fails. A changed goal must hold at each."""
    wanted = [negation(worked), *(fact.formula for fact in sequent.premises)]
    first = find_point(wanted, sequent.sorts, "generic")
    if first is None or worked.op == "=" or not _editable(sequent):
        return [] if first is None else [first]
    others = (find_point(wanted, sequent.sorts, style, 2, 5) for style in ("generic", "edges"))
    return [first, *(point for point in others if point is not None)]


def _sharp(sequent: Sequent, mended: Term) -> bool:
    """Almost any inequality can be mended by giving it enough slack."""
    wanted = [mended._replace(op="="), *(fact.formula for fact in sequent.premises)]
    return find_point(wanted, sequent.sorts, "edges") is not None


def _follows(sequent: Sequent, mended: Term, prover: Prover, idle: tuple[str, ...]) -> bool:
    """Unless it equates numbers, what an `idle` method gives is too cheap to suggest a slip."""
    found = prover.derivation(sequent.about(mended))
    lenient = mended.op == "=" and sequent.sorts.numeric(mended)
    if found is None or (not lenient and found.method in idle):
        return False
    return verdicts.proved(found, prover) is not None


def _reversed(sequent: Sequent, worked: Term, prover: Prover) -> bool:
    goal = sequent.goal
    denial = negation(worked._replace(op=_FLIPS.get(worked.op, worked.op)))
    if prover.point([denial, *(fact.formula for fact in sequent.premises)]):
        return False
    return _follows(sequent, goal._replace(op=_FLIPS[goal.op]), prover, ("hypothesis",))


def _candidates(goal: Term, worked: Term, points: Sequence[Values]) -> Iterator[Edit]:
    """Those that pass at the points, and then a few that cannot be evaluated there."""
    untested: list[Edit] = []
    reworked = worked != goal and not mentions(worked, BINDERS)
    normed = mentions(goal, ("norm",)) or mentions(worked, ("norm",))

    def passing() -> Iterator[Edit]:
        for edit in chain(edits(goal, bold=False), edits(goal, bold=True)):
            sides = zip(edit.result.args, goal.args, worked.args or goal.args, strict=False)
            mended = Term(goal.op, tuple([w if new is old else new for new, old, w in sides]))
            numeric = _as_numbers(mended) if normed else mended
            if all(holds(numeric, point) for point in points):
                yield from () if _trivial(goal, edit) else (edit,)
            elif reworked and mentions(mended, ANALYTIC) and not _trivial(goal, edit):
                untested.append(edit)

    yield from islice(passing(), MOST_PROVED)
    yield from untested[:MOST_WORKED_OUT]


def _trivial(goal: Term, edit: Edit) -> bool:
    left, right = map(_without_first_powers, edit.result.args)
    erased = ZERO in edit.after.args
    if goal.op == "=":
        return left == right or (erased and edit.after.op == "div")
    whole_side = edit.before in goal.args and "neg" in (edit.before.op, edit.after.op)
    return left == right or erased or whole_side


def _without_first_powers(term: Term) -> Term:
    if term.op == "pow" and term.args[1] == ONE:
        return term.args[0]
    return term._replace(args=tuple(map(_without_first_powers, term.args)))


def _as_numbers(term: Term) -> Term:
    """A point reads a norm as an absolute value, so it has a value for a changed norm too."""
    if not mentions(term, ("norm",)):
        return term
    if term.op == "function" and term.name == "norm":
        return function("abs", _as_numbers(term.args[0]))
    return term._replace(args=tuple(map(_as_numbers, term.args)))
