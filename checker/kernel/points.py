"""A point: values for letters, and for unknown functions wherever they are applied."""

from collections.abc import Callable

from checker.kernel.evaluation import numeral, value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import Value, is_rational
from checker.model.term import UNKNOWNS, Term


class Assignment:
    """Keyed by an unknown with its arguments evaluated, so f(x) and f(y) agree when x = y."""

    def __init__(self, table: dict[Term, Value], choose: Callable[[Term], Value] | None = None) -> None:
        self.table, self.choose = table, choose
        self.asked: list[Term] = []

    def key(self, unknown: Term) -> Term:
        if not unknown.args:
            return unknown
        found = [value(arg, self) for arg in unknown.args]
        if not all(map(is_rational, found)):
            raise DeclinedError
        return Term(unknown.op, tuple(map(numeral, found)), unknown.name)

    def get(self, term: Term) -> Value | None:
        if term.op not in UNKNOWNS:
            return None
        key = self.key(term)
        self.asked.append(key)
        if key not in self.table and self.choose:
            self.table[key] = self.choose(key)
        return self.table.get(key)
