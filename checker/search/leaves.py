"""The parts of a formula to which a search gives values: unknowns, and what cannot be evaluated."""

from functools import lru_cache
from typing import NamedTuple

from checker.kernel.numbers import FUNCTIONS
from checker.kernel.shapes import ANALYTIC, CONTAINERS, SIGNS, mentions, shape
from checker.model.term import BINDERS, INFINITY, UNKNOWNS, Term, free_symbols, symbol

_UNEVALUABLE = (
    (ANALYTIC - {"sum", "product"}) | CONTAINERS | {"apply", "opaque", "infinity", "norm"}
)


class Leaves(NamedTuple):
    every: tuple[Term, ...]  # Those among a leaf's arguments come before it.
    linear: frozenset[Term]  # Those that a comparison can be solved for.


def is_leaf(term: Term) -> bool:
    if term.op in ("sum", "product"):
        return mentions(term, _UNEVALUABLE) or not shape(term).names
    if term.op == "function":
        return term.name not in FUNCTIONS
    return term.op in UNKNOWNS or term.op in ANALYTIC or term.op in CONTAINERS or term == INFINITY


@lru_cache(maxsize=1 << 12)
def inside(term: Term) -> tuple[Term, ...]:
    """The leaves among a term's parts."""
    if term.op in BINDERS:
        own = tuple(map(symbol, sorted(free_symbols(term.args[0]) - {term.name})))
        return tuple(dict.fromkeys(own + inside(Term("tuple", term.args[1:]))))
    found: dict[Term, None] = {}
    for arg in () if term.op in ANALYTIC else term.args:
        found |= dict.fromkeys(inside(arg))
        if is_leaf(arg):
            found[arg] = None
    return tuple(found)


@lru_cache(maxsize=1 << 12)
def leaves(formula: Term) -> Leaves:
    while formula.op == "not":
        formula = formula.args[0]
    linear, others = set[Term](), set[Term]()
    stack = list(formula.args) if formula.op in SIGNS else []
    while stack:
        term = stack.pop()
        if term.op in ("add", "neg", "mul"):
            stack += term.args
        elif term.op == "div":
            stack.append(term.args[0])
            others.update(inside(Term("tuple", term.args[1:])))
        else:
            others.update(inside(term))
            if is_leaf(term):
                (others if term in linear else linear).add(term)
    return Leaves(inside(formula), frozenset(linear - others))
