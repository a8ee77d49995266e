"""What the rules of analysis may ask of a problem, and what they report back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from checker.kernel.limits import Budget, DeclinedError
from checker.model.problem import Sort
from checker.model.term import BINDERS, UNKNOWNS, Term, node, symbol

RANDOM = frozenset({"expectation", "variance", "covariance", "probability"})
_TOWER: tuple[Sort, ...] = (
    *("natural", "integer", "rational", "real", "complex"),
    *("field", "ring", "other"),
)


class FalseEverywhereError(Exception):
    """A comparison fails at every allowed point, because a side diverges or has no limit."""


class DivergenceError(DeclinedError):
    """The term is ∞ (sign 1), -∞ (sign -1), or at any rate no number (sign 0)."""

    def __init__(self, sign: int) -> None:
        super().__init__()
        self.sign = sign


@dataclass
class Setting:
    """`holds` proves a condition from the hypotheses, or says False. It must read `sorts` at
    each call, since the rules add their bound variables there. The rules ask about definedness
    themselves, so `holds` may take it that the terms of the condition have values."""

    sorts: dict[str, Sort]
    holds: Callable[[Term], bool]
    hypotheses: tuple[Term, ...] = ()
    numerals: Sort = "real"
    uses: set[int] = field(default_factory=set)  # Positions in `hypotheses`.
    methods: list[str] = field(default_factory=list)
    assumptions: tuple[Term, ...] = ()  # The ranges of the bound variables in scope.
    facts: list[Term] = field(default_factory=list)  # Learnt on the way, for `lemmas`.
    # The first range met for each summand: later sums are written in terms of it.
    ranges: dict[Term, list[tuple[Term, Term]]] = field(default_factory=dict)
    closed: dict[Term, Term] = field(default_factory=dict)  # What `closed_form` has returned.
    budget: Budget = field(default_factory=lambda: Budget(100_000))  # In nodes and monomials.
    _known_sorts: dict[Term, Sort] = field(default_factory=dict)

    def record(self, method: str) -> None:
        if method not in self.methods:
            self.methods.append(method)

    def variable(self, sort: Sort, name: str = "") -> Term:
        """A symbol that no text can contain, so that no hypothesis speaks of it."""
        name = f"#{name or len(self.sorts)}"
        self.sorts[name] = sort
        return symbol(name)

    def assuming(self, *conditions: Term) -> "Setting":
        return replace(self, assumptions=self.assumptions + conditions)

    def ask(self, condition: Term) -> bool:
        self.budget.spend(250)
        if self.assumptions:
            condition = node("implies", node("and", *self.assumptions), condition)
        return self.holds(condition)

    def is_integer(self, term: Term) -> bool:
        return self.sort(term) in _TOWER[:2]

    def is_real(self, term: Term) -> bool:
        return self.sort(term) in _TOWER[:4]

    def is_number(self, term: Term) -> bool:
        return self.sort(term) in _TOWER[:5]

    def sort(self, term: Term) -> Sort:
        """A sort that contains all the term's values."""
        if term.op in UNKNOWNS:
            return self.sorts.get(term.name, "other")
        if term.op == "number":
            return "natural" if term.name.isdigit() else "rational"
        if term not in self._known_sorts:
            self._known_sorts[term] = self._compound_sort(term)
        return self._known_sorts[term]

    def _compound_sort(self, term: Term) -> Sort:
        op, args, name = term
        least: Sort = "real"
        if op == "constant":
            return "complex" if name == "i" else "other" if name == "infinity" else "real"
        if op in ("tuple", "matrix") or name == "transpose":
            return "ring"
        if op == "probability" or (op == "function" and name in ("norm", "re", "im")):
            return "real"
        if op == "function" and name == "abs":
            return "natural" if self.is_integer(args[0]) else "real"
        if op == "function" and name in ("floor", "ceil", "sign") and self.is_real(args[0]):
            return "integer"
        if op in BINDERS:
            inside = Setting(self.sorts | {name: "real"}, self.holds)
            return max(least, inside.sort(args[0]), key=_TOWER.index)
        if op == "cases":
            args, least = args[::2], "natural"
        elif op == "pow" and self.sort(args[1]) == "natural":
            args, least = args[:1], "natural"
        elif op in ("add", "mul") or name in ("factorial", "binomial", "min", "max", "gcd", "lcm"):
            least = "natural"
        elif op in ("neg", "mod"):
            least = "integer"
        return max([least, *map(self.sort, args)], key=_TOWER.index)
