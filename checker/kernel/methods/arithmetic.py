"""Goals that need no algebra: those already among the facts, and those without unknowns."""

from checker.kernel.domains import literal
from checker.kernel.evaluation import settle
from checker.kernel.methods import Doubted, Outcome, Shown
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import SIGNS, shape
from checker.model.term import Term

_MIRRORS = {"=": "=", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def prove(sequent: Sequent) -> Outcome:
    goal = sequent.goal
    if not shape(goal).names and sequent.sorts.numeric(goal) and not _repeats(goal):
        if not settle(goal, {}):
            return Doubted(dict)
        inexact = goal.op in SIGNS and any(literal(side) is None for side in goal.args)
        return Shown("interval arithmetic" if inexact else "exact arithmetic")
    if _repeats(goal):
        return Shown("both sides are the same")
    mirror = Term(_MIRRORS[goal.op], goal.args[::-1]) if goal.op in _MIRRORS else goal
    return next(
        (Shown("hypothesis", f.sources) for f in sequent.facts if f.formula in (goal, mirror)), None
    )


def _repeats(goal: Term) -> bool:
    return goal.op == "=" and goal.args[0] == goal.args[1]
