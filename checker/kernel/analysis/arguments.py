"""Arguments that prove a whole comparison, each by way of simpler questions for the solver."""

from dataclasses import replace

from checker.kernel.analysis.identities import by_identity
from checker.kernel.analysis.induction import by_induction
from checker.kernel.analysis.setting import FalseEverywhereError, Setting
from checker.kernel.analysis.slopes import by_slope
from checker.kernel.analysis.termwise import termwise
from checker.kernel.limits import Budget, DeclinedError
from checker.model.term import Term

_BRIEF = {"trigonometric identity": by_identity, "comparison term by term": termwise}
_LENGTHY = {"sign of the derivative": by_slope, "induction": by_induction}


def proves(goal: Term, setting: Setting, lengthy: bool = False) -> bool:
    """Does the goal hold, wherever its terms have values? A `lengthy` argument asks a lot."""
    if goal.op not in ("=", "<", "<=", ">", ">=", "divides") or not all(
        map(setting.is_number, goal.args)
    ):
        return False
    if setting.numerals in ("field", "ring", "other"):
        return False
    for method, argument in (_LENGTHY if lengthy else _BRIEF).items():
        try:
            if argument(goal, replace(setting, budget=Budget(15_000))):
                setting.record(method)
                return True
        except (DeclinedError, FalseEverywhereError):
            continue
    return False
