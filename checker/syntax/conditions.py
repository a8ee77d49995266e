"""Reads relations as formulas: comparisons, memberships, laws and the arms of `cases`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from checker.model.term import COMPARISONS, INFINITY, LAWS, TRUE, ZERO, Term, node, number
from checker.syntax.layout import UnreadableError
from checker.syntax.shapes import is_fenced, peel, unbraced

if TYPE_CHECKING:
    from checker.model.problem import Sort
    from checker.syntax.meaning import Reader

NUMBER_SETS: dict[str, Sort] = {
    "ℕ": "natural",
    "ℤ": "integer",
    "ℚ": "rational",
    "ℝ": "real",
    "ℂ": "complex",
}
_POSITIVE = {"+": ">", ">0": ">", ">=0": ">=", "*": "!=", "×": "!="}
_LAW_NAMES = {
    **dict.fromkeys(("N", "𝒩", "Normal"), "normal"),
    **dict.fromkeys(("U", "𝒰", "Unif", "Uniform"), "uniform"),
    **dict.fromkeys(("Exp", "Exponential"), "exponential"),
    **dict.fromkeys(("Ber", "Bern", "Bernoulli"), "bernoulli"),
    **dict.fromkeys(("Bin", "Binom", "Binomial"), "binomial"),
    **dict.fromkeys(("Poi", "Pois", "Poisson"), "poisson"),
    "Beta": "beta",
}


def conjunction(parts: Sequence[Term]) -> Term:
    return parts[0] if len(parts) == 1 else Term("and", tuple(parts))


def formula(reader: Reader, tree: Term) -> Term | None:
    """A chain inside brackets, if all of it is about numbers."""
    if tree.op != "relation":
        return None
    parts = []
    for at in range(1, len(tree.args), 2):
        left, sign, right = tree.args[at - 1 : at + 2]
        part = None
        if sign.name in COMPARISONS:
            part = node(sign.name, reader.term(left), reader.term(right))
        elif sign.name == "∈":
            part = membership(reader, reader.term(left), right)
        if part is None:
            return None
        parts.append(part)
    return conjunction(parts)


def number_set(tree: Term) -> Sort | None:
    """ℕ, ℝ_{>0} and the like, but not ℝⁿ or ℤ_n."""
    base, scripts = peel(tree)
    marked = all(part.args[-1].op == "MARK" for part in scripts)
    return NUMBER_SETS.get(base.name) if base.op == "THING" and marked else None


def membership(reader: Reader, member: Term, container: Term) -> Term | None:
    """What it says of a number that it lies in an interval, a list, or a set of numbers."""
    container = unbraced(container)
    if sort := number_set(container):
        if sort == "rational":
            return None  # No formula of ours says it.
        parts = [node("integer", member)] * (sort in ("natural", "integer"))
        if sort == "natural":
            parts.append(node(">=", member, number(reader.lexicon.naturals_from or 0)))
        for mark in (part.args[-1].name for part in peel(container)[1]):
            if mark not in (*_POSITIVE, ">=1"):
                return None
            bound = node(_POSITIVE[mark], member, ZERO) if mark in _POSITIVE else None
            parts.append(bound or node(">=", member, number(1)))
        return conjunction(parts)
    if is_fenced(container, "\\{\\}"):
        options = reader.terms(container.args)
        return Term("or", tuple(node("=", member, option) for option in options))
    if not is_fenced(container, "()", "[]", "[)", "(]") or len(container.args) != 2:
        return None
    low, high = reader.terms(container.args)
    parts = []
    if low != node("neg", INFINITY):
        parts.append(node("<" if container.name[0] == "(" else "<=", low, member))
    if high != INFINITY:
        parts.append(node("<" if container.name[1] == ")" else "<=", member, high))
    closes_at_infinity = (high == INFINITY and container.name[1] == "]") or (
        low.args == (INFINITY,) and container.name[0] == "["
    )
    return None if closes_at_infinity else conjunction(parts)


def law(reader: Reader, variable: Term, tree: Term) -> Term | None:
    if tree.op != "run" or len(tree.args) != 2 or not is_fenced(tree.args[1], "()", "[]"):
        return None
    name, parameters = _LAW_NAMES.get(tree.args[0].name), tree.args[1].args
    if name is None or len(parameters) != len(LAWS[name]):
        return None
    return Term("law", (variable, *reader.terms(parameters)), name)


def piecewise(reader: Reader, rows: Sequence[Sequence[Sequence[Term]]]) -> Term:
    arms: list[Term] = []
    for row in rows:
        condition = None
        if len(row) == 2 and len(row[0]) == 1 == len(row[1]):
            condition = TRUE if row[1][0].name == "otherwise" else formula(reader, row[1][0])
        if condition is None:
            raise UnreadableError("cases", "a condition of `cases` is not about numbers")
        arms += [reader.term(row[0][0]), condition]
    return Term("cases", tuple(arms))
