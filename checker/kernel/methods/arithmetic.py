"""Goals that need no algebra: those already among the facts, and those without unknowns."""

from checker.kernel.evaluation import settle
from checker.kernel.methods import Doubted, Outcome, Shown
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import mentions, shape
from checker.model.term import Term

_MIRRORS = {"=": "=", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_INEXACT = ("constant", "root", "exp", "log", "sin", "cos", "tan", "arctan", "arcsin", "arccos")


def prove(sequent: Sequent) -> Outcome:
    goal = sequent.goal
    if not shape(goal).names and sequent.sorts.numeric(goal) and not _repeats(goal):
        if not settle(goal, {}):
            return Doubted({})
        return Shown("interval arithmetic" if mentions(goal, _INEXACT) else "exact arithmetic")
    if _repeats(goal):
        return Shown("both sides are the same")
    mirror = Term(_MIRRORS[goal.op], goal.args[::-1]) if goal.op in _MIRRORS else goal
    return next(
        (Shown("hypothesis", f.sources) for f in sequent.facts if f.formula in (goal, mirror)), None
    )


def _repeats(goal: Term) -> bool:
    return goal.op == "=" and goal.args[0] == goal.args[1]
