"""What kind of thing a term is, which settles the laws that may be used on it."""

from functools import lru_cache

from checker.kernel.shapes import ANALYTIC, ORDERS, shape
from checker.model.problem import Sort
from checker.model.term import COMPARISONS, ONE, UNKNOWNS, Term, node

_WIDENING: tuple[Sort, ...] = (
    *("natural", "integer", "rational", "real"),
    *("complex", "field", "ring", "other"),
)
_RANKS = {sort: rank for rank, sort in enumerate(_WIDENING)}
INTEGERS = frozenset(_WIDENING[:2])
REALS = frozenset(_WIDENING[:4])
NUMBERS = frozenset(_WIDENING[:5])
COMMUTATIVE = frozenset(_WIDENING[:6])

_MINUS_ONE = node("neg", ONE)
_OF_REALS: dict[str, Sort] = {"floor": "integer", "ceil": "integer", "sign": "integer"}
_OF_REALS |= {"log": "real", "arcsin": "real", "arccos": "real", "arctan": "real"}


@lru_cache(maxsize=1 << 10)
def widest(*sorts: Sort) -> Sort:
    return max(sorts, key=_RANKS.__getitem__, default="natural")


class Sorts:
    def __init__(self, names: dict[str, Sort], numerals: Sort) -> None:
        self.names = names
        self.numerals = numerals
        self._known: dict[Term, Sort] = {}

    def of(self, term: Term) -> Sort:
        if term.op in UNKNOWNS:
            return self.names.get(term.name, "other")
        if term.op == "number":
            return "rational" if "." in term.name else "natural"
        sort = self._known.get(term)
        if sort is None:
            sort = self._known[term] = self._infer(term)
        return sort

    def domain(self, relation: Term) -> Sort:
        """Where a relation's sides are compared; "other" if we do not know what it says there."""
        sort = widest(*map(self.of, relation.args))
        if self.numerals not in NUMBERS and not shape(relation).names:
            sort = widest(sort, self.numerals)
        if relation.op in ORDERS or relation.op not in COMPARISONS:
            return sort if sort in REALS else "other"
        return sort

    def numeric(self, formula: Term) -> bool:
        """Is it about numbers throughout, so that evaluating it means what the text means?"""
        if formula.op in ("and", "or", "not", "implies"):
            return all(map(self.numeric, formula.args))
        return self.domain(formula) in NUMBERS

    def _infer(self, term: Term) -> Sort:
        op, args, name = term
        if op == "constant":
            return "complex" if name == "i" else "other" if name == "infinity" else "real"
        if op in ANALYTIC:
            return self._analytic(term)
        if op == "cases":
            understood = all(map(self.numeric, args[1::2]))
            return widest(*map(self.of, args[::2])) if understood else "other"
        sort = widest(*map(self.of, args))
        match op:
            case "add" | "mul":
                return sort
            case "neg":
                return widest(sort, "integer")
            case "div" if self.of(args[1]) in COMMUTATIVE:
                return widest(sort, "rational")
            case "pow":
                return self._power(*args)
            case "mod" if sort in REALS:
                return sort
            case "root" if sort in REALS:
                return "real"
            case "function":
                return self._function(name, args, sort)
            case "matrix":
                return "ring"
        return "other"

    def _power(self, base: Term, exponent: Term) -> Sort:
        below, above = self.of(base), self.of(exponent)
        if above == "natural" or (above == "integer" and base == _MINUS_ONE):
            return below
        if above == "integer":
            return widest(below, "rational")
        return widest(below, above, "real") if {below, above} <= NUMBERS else "other"

    def _function(self, name: str, args: tuple[Term, ...], sort: Sort) -> Sort:
        if name == "norm":
            return "real"
        if name in ("det", "trace", "transpose", "inner"):
            if {self.of(arg) for arg in args} != {"ring"}:
                return "other"
            if name == "inner":
                return widest("real", self.numerals)
            return "ring" if name == "transpose" else "field"
        if sort not in NUMBERS:
            return "other"
        if name in ("abs", "re", "im"):
            return "real" if sort == "complex" else sort
        if name in ("gcd", "lcm"):
            return "natural" if sort in INTEGERS else "other"
        if name in ("factorial", "binomial", "min", "max") or name in _OF_REALS:
            return _OF_REALS.get(name, sort) if sort in REALS else "other"
        return widest(sort, "real")

    def _analytic(self, term: Term) -> Sort:
        if term.op == "probability":
            return "real"
        discrete = term.op in ("sum", "product")
        bound: Sort = "integer" if discrete else "real"
        inner = Sorts(self.names | {term.name: bound}, self.numerals) if term.name else self
        body = widest(*map(inner.of, term.args[: 1 if term.name else 2]))
        finite = discrete and all(self.of(end) in INTEGERS for end in term.args[1:])
        return body if finite else widest(body, "real")
