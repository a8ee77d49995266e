"""The trusted rules for sums, calculus, trigonometry and probability."""

from checker.kernel.analysis.setting import FalseEverywhereError, Setting
from checker.model.term import Term

__all__ = ["FalseEverywhereError", "Setting", "closed_form", "lemmas", "proves"]


def closed_form(term: Term, setting: Setting) -> Term:
    return term


def lemmas(terms: list[Term], setting: Setting) -> list[Term]:
    return []


def proves(goal: Term, setting: Setting) -> bool:
    return False
