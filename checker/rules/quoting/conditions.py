"""Bounds on letters, such as k < n: which a formula needs, and whether others imply them."""

import operator
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from checker.model.term import subterms
from checker.rules.quoting.likeness import Renaming
from checker.rules.quoting.relations import Relation
from checker.rules.quoting.values import Point

_HOLDS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le}
_ARITHMETIC = ("symbol", "number", "add", "neg", "mul", "div", "pow")
_COUNTER = re.compile("[ijkmnN]")
_NATURALS = [Fraction(n) for n in range(6)]
_REALS = [Fraction(n, 2) for n in (-20, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 20)]
_MOST_LETTERS = 3


def is_bound(relation: Relation) -> bool:
    """Whether it is a plain range, such as k < n, x ≥ -1 or |r| ≠ 1."""
    terms = (*subterms(relation.left), *subterms(relation.right))
    plain = all(term.op in _ARITHMETIC or term.name == "abs" for term in terms)
    return plain and 0 < len(relation.letters) <= 2 and len(terms) <= 7


def needed_conditions(source: Relation) -> list[Relation]:
    """The bounds on its letters, but for those that go without saying once it is written down."""
    terms = [*subterms(source.left), *subterms(source.right)]
    integrates = any(term.op == "integral" or "∫" in term.name for term in terms)
    radii = {term.args[-1] for term in terms if term.op == "apply" and term.name[0] in "BN"}
    return [
        bound
        for bound in source.conditions
        if is_bound(bound)
        and bound.sign != "="
        and set(bound.letters) <= set(source.letters)
        and not (integrates and bound.left.op == bound.right.op == "symbol")
        and bound.right not in radii
        and not (len(bound.letters) == 2 and "".join(bound.letters).isupper())  # A subgroup.
    ]


def _holds(relation: Relation, point: Point) -> bool:
    return bool(_HOLDS[relation.sign](*relation.sides(point)))


def implies(carried: Sequence[Relation], needed: Relation, names: Renaming) -> bool:
    """Whether `needed`, renamed, holds at every trial point that `carried` allows."""
    letters = {names[letter] for letter in needed.letters}
    relevant = [bound for bound in carried if letters.intersection(bound.letters)]
    letters = letters.union(*(bound.letters for bound in relevant))
    if len(letters) > _MOST_LETTERS:
        return True  # Too many to try, and a warning needs more than doubt.
    counters = {new for old, new in names.items() if _COUNTER.match(old)}
    ranges = [_NATURALS if _COUNTER.match(x) or x in counters else _REALS for x in letters]
    for values in product(*ranges):
        point = dict(zip(letters, values, strict=True))
        renamed = {old: point[names[old]] for old in needed.letters}
        if not _holds(needed, renamed) and all(_holds(bound, point) for bound in relevant):
            return False
    return True
