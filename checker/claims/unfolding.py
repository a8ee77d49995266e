"""Puts the text's definitions into a formula: f(2) by f's formula, f'(x) by its derivative."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf, isnan, nan, pi, prod
from operator import ge, gt, le, lt

from checker.claims.matching import Values, match
from checker.claims.scope import Known
from checker.claims.terms import RANDOM, letters, operations, parameters, unknowns
from checker.model.term import BINDERS, Term, substitute, subterms

_ORDERS: dict[str, Callable[[float, float], bool]] = {"<": lt, "<=": le, ">": gt, ">=": ge}
_CONSTANTS = {"pi": pi, "infinity": inf}
_BUDGET = 400  # Nodes put in, so that nested definitions cannot swell a formula without end.
_VARYING = BINDERS | RANDOM
_RANDOMNESS = ""  # Stands among the bound variables under an expectation.


def may_hold(guard: Term, weakly: bool = False) -> bool:
    """False for a range that a number has plainly left, as n ≥ 1 at n = 0."""
    if guard.op == "and":
        return all(may_hold(part, weakly) for part in guard.args)
    if guard.op not in _ORDERS:
        return True
    left, right = map(_size, guard.args)
    return (
        isnan(left) or isnan(right) or _ORDERS[guard.op](left, right) or (weakly and left == right)
    )


def _size(term: Term) -> float:
    """Roughly, and only of what is plainly a number."""
    if term.op in ("number", "constant"):
        return float(term.name) if term.op == "number" else _CONSTANTS.get(term.name, nan)
    if term.op not in ("neg", "mul", "div"):
        return nan
    first, *rest = map(_size, term.args)
    if term.op == "div":
        return first / rest[0] if rest[0] else nan
    return prod(rest, start=-first if term.op == "neg" else first)


def unfolder_of(live: Sequence[Known]) -> "Unfolder":
    """Definitions change seldom, so one unfolder serves many claims."""
    return _unfolder(tuple([k for k in live if k.formula.op == "=" and _defines(k)]))


def _defines(known: Known) -> bool:
    named = known.bound or known.kind == "definition" or known.formula.args[0].op == "symbol"
    return bool(named) and not known.guards


class Unfolder:
    def __init__(self, definitions: Sequence[Known]) -> None:
        self.rules: dict[str, list[Known]] = {}
        self.values: dict[Term, Known] = {}
        for known in definitions:
            left = known.formula.args[0]
            if not known.bound:
                self.values.setdefault(left, known)
            elif (found := parameters(known.formula)) and known.variables.issuperset(found):
                self.rules.setdefault(left.name, []).append(known)
        self.used: dict[Known, None] = {}
        self.active: list[str] = []
        self.ends: dict[str, tuple[Term, ...]] = {}  # Of the integrals that we are inside.
        self.work = 0
        self.done: dict[Term, tuple[Term, tuple[Known, ...]]] = {}

    def applies_to(self, formula: Term) -> bool:
        if self.rules and any(
            t.name.replace("'", "") in self.rules or t.name in self.rules for t in unknowns(formula)
        ):
            return True
        return bool(self.values) and not _VARYING.isdisjoint(operations(formula))

    def unfolded(self, formula: Term) -> tuple[Term, tuple[Known, ...]]:
        """The formula with definitions put in, and those definitions."""
        if not (self.rules or self.values):
            return formula, ()
        if (found := self.done.get(formula)) is None:
            self.used, self.work, self.active, self.ends = {}, 0, [], {}
            new = self.unfold(formula, frozenset()) if self.applies_to(formula) else formula
            found = self.done[formula] = new, tuple(self.used)
        return found

    def unfold(self, term: Term, inside: frozenset[str]) -> Term:
        if term.op == "symbol":
            return self.value(term, inside) if inside else term
        if not term.args or term.op == "opaque":
            return term
        if term.op in BINDERS:
            outer = self.ends
            self.ends = outer | {term.name: term.args[1:] if term.op == "integral" else ()}
            body, self.ends = self.unfold(term.args[0], inside | {term.name}), outer
            args = (body, *(self.unfold(arg, inside) for arg in term.args[1:]))
        else:
            within = inside | {_RANDOMNESS} if term.op in RANDOM else inside
            args = tuple([self.unfold(arg, within) for arg in term.args])
        term = Term(term.op, args, term.name)
        if term.op != "apply" or self.work > _BUDGET:
            return term
        if term in self.values:
            return self.value(term, inside) if inside else term
        # Two functions may each be given in terms of the other.
        found = None if term.name in self.active else self.definition(term)
        if found is None:
            return term
        self.active.append(term.name)
        found = self.unfold(found, inside)
        self.active.pop()
        return found

    def value(self, letter: Term, inside: frozenset[str]) -> Term:
        """Under a derivative or an expectation, a letter varies as its formula does."""
        known = self.values.get(letter)
        if known is None or letter.name in inside or self.work > _BUDGET:
            return letter
        if known.kind == "derived" and letter.name in known.stamps:
            return letter  # It was introduced as a constant; the equation holds at a point.
        value = known.formula.args[1]
        random = _RANDOMNESS in inside and known.kind == "definition"
        if letter in unknowns(value) or not (random or letters(value) & inside):
            return letter
        return self.unfold(self.put(known, value), inside)

    def definition(self, term: Term) -> Term | None:
        stem = term.name.replace("'", "")
        for name, order in dict.fromkeys(((stem, len(term.name) - len(stem)), (term.name, 0))):
            for known in self.rules.get(name, ()):
                pattern, body = known.formula.args
                values: Values = {}
                if not match(pattern, term._replace(name=name), known.variables, values):
                    continue
                if not all(self.is_within(substitute(guard, values)) for guard in known.presumed):
                    continue
                if order and not self.is_differentiable(known):
                    continue
                for _ in range(order):
                    body = Term("derivative", (body, pattern.args[-1]), pattern.args[-1].name)
                if known.variables & letters(body) <= values.keys():
                    return self.put(known, substitute(body, values))
        return None

    def is_within(self, guard: Term) -> bool:
        """An integral may run past the range of a formula, as that of a density does."""
        reached = (substitute(guard, {x: end}) for x, ends in self.ends.items() for end in ends)
        return may_hold(guard) and all(may_hold(at_end, weakly=True) for at_end in reached)

    def is_differentiable(self, known: Known) -> bool:
        """Is it one formula in one variable, with no point defined apart?

        After V = πr²h, the text alone knows whether V is held fixed in S(r) = 2V/r.
        """
        pattern, body = known.formula.args
        tied = (self.values[term].formula for term in unknowns(body) if term in self.values)
        if any(pattern.args[-1] in unknowns(formula.args[1]) for formula in tied):
            return False
        single = (
            len(pattern.args) == pattern.name.count("_") + 1 and pattern.args[-1].op == "symbol"
        )
        return single and not any(point.name == pattern.name for point in self.values)

    def put(self, known: Known, body: Term) -> Term:
        self.used[known] = None
        self.work += 5 + sum(1 for _ in subterms(body))
        return body


_unfolder = lru_cache(maxsize=16)(Unfolder)
