"""Facts that are solved for an unknown, such as δ = ε/2, used as replacements."""

from collections.abc import Iterable
from copy import copy

from checker.kernel.containers import entrywise
from checker.kernel.limits import TooLargeError
from checker.kernel.shapes import CONTAINERS, mentions, replace, shape
from checker.kernel.sorts import NUMBERS, Sorts
from checker.model.term import UNKNOWNS, Term, subterms

DEEPEST = 16
LARGEST_TERM = 4000


class Definitions:
    """The nearest equation for each unknown, short of a cycle.

    An unknown that is not a number is replaced by one only when `narrowing`: 2 ≠ 0 says more
    than x ≠ 0 does of a field element x = 2.
    """

    def __init__(
        self, facts: Iterable[tuple[Term, frozenset[int]]], sorts: Sorts, narrowing: bool = False
    ) -> None:
        self.sorts = sorts
        self.values: dict[Term, Term] = {}
        self.sources: dict[Term, frozenset[int]] = {}
        for formula, sources in facts:
            if formula.op != "=":
                continue
            for unknown, value in (formula.args, formula.args[::-1]):
                if self._admits(unknown, value, narrowing):
                    self.values[unknown], self.sources[unknown] = value, sources
                    break

    def _admits(self, unknown: Term, value: Term, narrowing: bool) -> bool:
        if unknown.op not in UNKNOWNS or unknown in self.values:
            return False
        own, given = self.sorts.of(unknown), self.sorts.of(value)
        alike = own == given or (own in NUMBERS and given in NUMBERS)
        if not (alike or mentions(value, CONTAINERS) or (narrowing and own not in NUMBERS)):
            return False
        return not self._leads_to(value, unknown, set())

    def _leads_to(self, term: Term, unknown: Term, seen: set[Term]) -> bool:
        for part in subterms(term):
            if part.op in UNKNOWNS and part not in seen:
                seen.add(part)
                if part == unknown:
                    return True
                if part in self.values and self._leads_to(self.values[part], unknown, seen):
                    return True
        return False

    def containers(self) -> "Definitions":
        """Only those whose values come to tuples or matrices."""
        chosen = copy(self)
        chosen.values = {
            unknown: value
            for unknown, value in self.values.items()
            if entrywise(self.applied(value)[0], self.sorts).op in CONTAINERS
        }
        return chosen

    def applied(self, term: Term) -> tuple[Term, frozenset[int]]:
        sources: frozenset[int] = frozenset()
        names = {unknown.name for unknown in self.values}
        for _ in range(DEEPEST):
            used: set[Term] = set()
            if not names.isdisjoint(shape(term).names):
                term = replace(term, self.values, used)
            if not used:
                break
            if shape(term).size > LARGEST_TERM:
                raise TooLargeError
            sources = sources.union(*(self.sources[unknown] for unknown in used))
        return term, sources
