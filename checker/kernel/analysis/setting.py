"""What the rules of analysis may ask of a problem, and what they report back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from checker.model.problem import Sort
from checker.model.term import Term, symbol


class FalseEverywhereError(Exception):
    """A comparison fails at every allowed point, because a side diverges or has no limit."""


@dataclass
class Setting:
    """`holds` proves a condition from the hypotheses, or says False. It must read `sorts` at
    each call, since the rules add their bound variables there. The rules ask about definedness
    themselves, so `holds` may take it that the terms of the condition have values."""

    sorts: dict[str, Sort]
    holds: Callable[[Term], bool]
    hypotheses: tuple[Term, ...] = ()  # Only `law` and `independent` are read.
    numerals: Sort = "real"
    uses: set[int] = field(default_factory=set)  # Positions in `hypotheses`.
    methods: list[str] = field(default_factory=list)

    def record(self, method: str) -> None:
        if method not in self.methods:
            self.methods.append(method)

    def variable(self, name: str, sort: Sort) -> Term:
        """A symbol that no text can contain, so that no hypothesis speaks of it."""
        self.sorts[f"#{name}"] = sort
        return symbol(f"#{name}")
