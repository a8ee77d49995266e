"""What can be told from a term's shape alone. The same hypotheses recur, so this is cached."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from checker.model.term import BINDERS, UNKNOWNS, Term, free_symbols, node, subterms

CHANCE = frozenset({"expectation", "variance", "covariance", "probability"})
ANALYTIC = BINDERS | CHANCE
TRANSCENDENTAL = frozenset(
    "exp log e pi sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth".split()  # noqa: SIM905
)
CONTAINERS = frozenset({"tuple", "matrix"})
ORDERS = frozenset({"<", "<=", ">", ">="})
OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
# The signs that left - right may have when a comparison holds.
SIGNS = {
    "=": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}


class Shape(NamedTuple):
    names: frozenset[str]  # Of its free unknowns.
    operations: frozenset[str]  # Its ops, and the names of its functions and constants.
    size: int


@lru_cache(maxsize=1 << 13)
def shape(term: Term) -> Shape:
    op, args, name = term
    names = {name} if op in UNKNOWNS else set()
    operations = {op, name} if op in ("function", "constant") else {op}
    size = 1
    for position, arg in enumerate(args):
        part = shape(arg)
        names |= part.names - {name} if position == 0 and op in BINDERS else part.names
        operations |= part.operations
        size += part.size
    return Shape(frozenset(names), frozenset(operations), size)


@lru_cache(maxsize=1 << 11)
def links(term: Term) -> frozenset[str]:
    """What a hypothesis may share with a goal: an unknown, or a sum or integral without one."""
    names, operations, _ = shape(term)
    if operations.isdisjoint(BINDERS):
        return names
    closed = (part for part in subterms(term) if part.op in BINDERS and not shape(part).names)
    return names.union(f" {part.op}" for part in closed)


def mentions(term: Term, operations: Iterable[str]) -> bool:
    return not shape(term).operations.isdisjoint(operations)


def minus(left: Term, right: Term) -> Term:
    return node("add", left, node("neg", right))


def negation(formula: Term) -> Term:
    return formula.args[0] if formula.op == "not" else node("not", formula)


def conjuncts(formula: Term) -> list[Term]:
    if formula.op != "and":
        return [formula]
    return [part for arg in formula.args for part in conjuncts(arg)]


def replace(term: Term, values: Mapping[Term, Term], used: set[Term]) -> Term:
    """Replace whole unknowns, and note which. One that a binder would capture is left."""
    if term in values:
        used.add(term)
        return values[term]
    if not term.args:
        return term
    args = [replace(arg, values, used) for arg in term.args[term.op in BINDERS :]]
    if term.op in BINDERS:
        free = {
            key: value
            for key, value in values.items()
            if term.name not in free_symbols(key) | free_symbols(value)
        }
        args.insert(0, replace(term.args[0], free, used))
    term = Term(term.op, tuple(args), term.name)
    return replace(term, values, used) if term in values else term
