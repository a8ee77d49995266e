"""What the rules of analysis may ask of a problem, and what they report back."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from checker.kernel.limits import Budget, DeclinedError
from checker.kernel.sorts import INTEGERS, NUMBERS, REALS, Sorts
from checker.model.problem import Sort
from checker.model.term import Term, node, symbol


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
    expanded: dict[Term, dict[Any, Any]] = field(default_factory=dict)  # And `expand`.
    proposing: bool = True  # Whether SymPy may be asked, which is slow.
    budget: Budget = field(default_factory=lambda: Budget(100_000))  # In nodes and monomials.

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

    def sort(self, term: Term) -> Sort:
        return self.inference.of(term)

    def is_integer(self, term: Term) -> bool:
        return self.sort(term) in INTEGERS

    def is_real(self, term: Term) -> bool:
        return self.sort(term) in REALS

    def is_number(self, term: Term) -> bool:
        return self.sort(term) in NUMBERS

    @cached_property
    def inference(self) -> Sorts:
        return Sorts(self.sorts, self.numerals)
