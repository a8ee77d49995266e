"""A point that gives every unknown a value on demand, so that sums of sequences can be added up."""

from random import Random

from flint import fmpq

from checker.kernel.evaluation import value
from checker.kernel.numbers import Value
from checker.kernel.shapes import ANALYTIC
from checker.kernel.sorts import INTEGERS, Sorts
from checker.model.term import INFINITY, UNKNOWNS, Term


class GenericPoint:
    """It meets no hypothesis on purpose. Equal arguments give equal values."""

    def __init__(self, sorts: Sorts) -> None:
        self.sorts = sorts
        self.random = Random(0)
        self.values: dict[object, Value] = {}

    def get(self, term: Term, /) -> Value | None:
        key: object = term
        if term.op in UNKNOWNS:
            key = (term.name, *(str(value(arg, self)) for arg in term.args))
        elif term.op not in ANALYTIC or (
            term.op in ("sum", "product") and INFINITY not in term.args
        ):
            return None
        if key not in self.values:
            whole, pick = self.sorts.of(term) in INTEGERS, self.random.randrange
            self.values[key] = fmpq(pick(3, 7)) if whole else fmpq(pick(1, 200), 101)
        return self.values[key]
