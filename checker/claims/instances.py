"""Brings what is known to bear on one goal: definitions unfolded, general formulas instantiated.

Every hypothesis that leaves here is an instance of something that the text said. Leaving one out
is always sound for a proof, so the search for them is short.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from checker.claims.links import is_infinite
from checker.claims.scope import Known, Scope
from checker.model.problem import Sort
from checker.model.term import (
    BINDERS,
    ZERO,
    Term,
    free_symbols,
    node,
    number,
    substitute,
    subterms,
    symbol,
)

MAX_HYPOTHESES = 24
_MAX_UNFOLDINGS = 60
_MAX_INSTANCES = 4
_ROUNDS = 3
_RANDOM = frozenset({"expectation", "variance", "covariance", "probability"})
_WHOLE = ("natural", "integer")


class Hypothesis(NamedTuple):
    formula: Term
    source: Known
    unfolded: tuple[Known, ...] = ()


class Premises(NamedTuple):
    goal: Term
    unfolded: tuple[Known, ...]  # The definitions put into the goal.
    hypotheses: tuple[Hypothesis, ...]
    whole: bool  # Nothing that bears on the goal was left out.


def parameters(formula: Term) -> tuple[str, ...]:
    """The distinct letters x, n of an equation f_n(x) = ..., which does not recur."""
    if formula.op != "=" or formula.args[0].op != "apply":
        return ()
    left, right = formula.args
    letters = tuple(arg.name for arg in left.args if arg.op == "symbol")
    family = left.name.rstrip("_'")
    recurs = any(
        term.op == "apply" and term.name.rstrip("_'") == family for term in subterms(right)
    )
    recurs = recurs and any(
        t.name.replace("'", "") == left.name.replace("'", "") for t in subterms(right)
    )
    plain = all(arg.op in ("symbol", "number") for arg in left.args) and len(set(letters)) == len(
        letters
    )
    return letters if plain and not recurs else ()


@lru_cache(maxsize=1 << 15)
def atoms(term: Term) -> frozenset[Term]:
    """The unknowns that a formula relates; an index is not one."""
    if term.op in ("symbol", "apply", "opaque"):
        return frozenset((term,))
    found = frozenset().union(*map(atoms, term.args))
    return found - {symbol(term.name)} if term.op in BINDERS else found


@lru_cache(maxsize=1 << 15)
def unknowns(term: Term) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(t for t in subterms(term) if t.op in ("symbol", "apply", "opaque")))


def gather(goal: Term, scope: Scope, sort_of: Callable[[Term], Sort]) -> Premises:
    return _Gatherer(scope, sort_of).run(goal)


class _Gatherer:
    def __init__(self, scope: Scope, sort_of: Callable[[Term], Sort]) -> None:
        self.sort_of = sort_of
        live = [known for known in reversed(scope.known) if scope.is_live(known)]
        self.ground = [known for known in live if not known.bound]
        self.general = [known for known in live if known.bound]
        self.in_force = {k.formula for k in self.ground if not k.guards}
        self.in_force |= {guard for frame in scope.frames for guard in frame.guards}
        self.pinned = {
            k.formula.args[0] for k in self.ground if k.kind == "definition" and not k.guards
        }
        self.rules: dict[str, list[Known]] = {}
        for known in reversed(self.general):
            letters = parameters(known.formula)
            if letters and not known.guards and {name for name, _ in known.bound} >= set(letters):
                self.rules.setdefault(known.formula.args[0].name, []).append(known)
        self.used: list[Known] = []
        self.work = 0

    def run(self, written: Term) -> Premises:
        goal, unfolded = self.unfolded(written)
        chosen: dict[Term, Hypothesis] = {}
        seen = dict.fromkeys(unknowns(goal))
        frontier = dict(seen)
        pool = [h for known in self.ground if (h := self.hypothesis(known, {}))]
        for round_number in range(_ROUNDS + 1):
            if round_number < 2:
                pool += self.instances(frontier, seen if not round_number else {})
            near = [
                h
                for h in pool
                if h.formula not in chosen and not atoms(h.formula).isdisjoint(frontier)
            ]
            if not near or round_number == _ROUNDS or len(chosen) >= MAX_HYPOTHESES:
                break
            near.sort(key=lambda h: (not h.source.firm, -h.source.serial))
            frontier = {}
            for hypothesis in near:
                chosen.setdefault(hypothesis.formula, hypothesis)
                frontier |= {
                    atom: None for atom in unknowns(hypothesis.formula) if atom not in seen
                }
            seen |= frontier
        kept = tuple(chosen.values())
        whole = not any(
            h.source.kind != "derived"
            for h in (*near, *kept[MAX_HYPOTHESES:])
            if h not in kept[:MAX_HYPOTHESES]
        )
        return Premises(goal, unfolded, kept[:MAX_HYPOTHESES], whole)

    def unfolded(self, formula: Term) -> tuple[Term, tuple[Known, ...]]:
        self.used, self.work = [], 0
        return self.unfold(formula, frozenset()), tuple(dict.fromkeys(self.used))

    def hypothesis(self, known: Known, values: dict[str, Term]) -> Hypothesis | None:
        formula, guards = known.formula, list(known.guards)
        if formula.op == "label" or is_infinite(formula):
            return None
        if values:
            formula = substitute(formula, values)
            guards = [substitute(guard, values) for guard in guards]
            for name, sort in known.bound:
                guards += self.sort_guards(values.get(name), sort or self.sort_of(symbol(name)))
        guards = [
            guard for guard in guards if guard not in self.in_force and not _is_reflexive(guard)
        ]
        if any(guard.op == "label" or is_infinite(guard) for guard in guards):
            return None
        if guards:
            formula = node("implies", Term("and", tuple(guards)), formula)
        if not self.rules and not _needs_values(formula):
            return Hypothesis(formula, known)
        formula, unfolded = self.unfolded(formula)
        return None if _is_reflexive(formula) else Hypothesis(formula, known, unfolded)

    def sort_guards(self, value: Term | None, sort: Sort) -> list[Term]:
        """What must hold for a letter of this sort to take this value."""
        if value is None or sort not in (*_WHOLE, "rational"):
            return []
        own = self.whole_sort(value)
        guards = [node("integer", value)] * (
            own is None and not (sort == "rational" == self.sort_of(value))
        )
        return guards + [node(">=", value, ZERO)] * (sort == "natural" != own)

    def whole_sort(self, term: Term) -> Sort | None:
        if term.op == "number":
            return "natural" if term.name.isdigit() else None
        if term.op in ("symbol", "apply"):
            return self.sort_of(term) if self.sort_of(term) in _WHOLE else None
        parts = {self.whole_sort(arg) for arg in term.args}
        if (
            None in parts
            or term.op not in ("add", "mul", "neg", "pow")
            or (term.op == "pow" and "integer" in parts)
        ):
            return None
        return "integer" if term.op == "neg" or "integer" in parts else "natural"

    def instances(
        self, targets: dict[Term, None], letters: dict[Term, None]
    ) -> Iterator[Hypothesis]:
        by_name: dict[str, list[Term]] = {}
        for target in targets:
            if target.args and target not in self.pinned:
                by_name.setdefault(target.name, []).append(target)
        for known in self.general:
            variables = frozenset(name for name, _ in known.bound)
            found = []
            for trigger in _triggers(known.formula, variables):
                for target in by_name.get(trigger.name, ()):
                    values: dict[str, Term] = {}
                    if _match(trigger, target, variables, values):
                        found.append(values)
            if not found and any(symbol(name) in letters for name in variables):
                found = [{}]
            complete = (
                {name: values.get(name, symbol(name)) for name in sorted(variables)}
                for values in _merged(found)
            )
            for values in list({tuple(v.values()): v for v in complete}.values())[:_MAX_INSTANCES]:
                if hypothesis := self.hypothesis(known, values):
                    yield hypothesis

    def unfold(self, term: Term, inside: frozenset[str]) -> Term:
        """`inside` holds the variables bound round this term, and "" under an expectation."""
        if term.op == "symbol":
            return self.value(term, inside) if inside else term
        if not term.args or term.op == "opaque":
            return term
        within = (
            inside | {term.name}
            if term.op in BINDERS
            else inside | {""}
            if term.op in _RANDOM
            else inside
        )
        args = tuple(
            [
                self.unfold(arg, inside if at and term.op in BINDERS else within)
                for at, arg in enumerate(term.args)
            ]
        )
        term = term._replace(args=args) if args != term.args else term
        if term.op != "apply" or term in self.pinned or self.work > _MAX_UNFOLDINGS:
            return term
        body = self.definition(term)
        return term if body is None else self.unfold(body, inside)

    def value(self, letter: Term, inside: frozenset[str]) -> Term:
        """A letter that stands for a formula varies with it under a derivative or an expectation."""
        if letter.name in inside or self.work > _MAX_UNFOLDINGS:
            return letter
        for known in self.ground:
            formula = known.formula
            if formula.op == "=" and formula.args[0] == letter and not known.guards:
                free = free_symbols(formula.args[1])
                if letter.name not in free and (
                    free & inside or ("" in inside and known.kind == "definition")
                ):
                    self.used.append(known)
                    self.work += 10
                    return self.unfold(formula.args[1], inside)
        return letter

    def definition(self, term: Term) -> Term | None:
        stem = term.name.replace("'", "")
        order = len(term.name) - len(stem)
        for name, times in dict.fromkeys(((stem, order), (term.name, 0))):
            for known in self.rules.get(name, ()):
                pattern, body = known.formula.args
                variables = frozenset(name for name, _ in known.bound)
                values: dict[str, Term] = {}
                if not _match(pattern, term._replace(name=name), variables, values):
                    continue
                if times:
                    last = pattern.args[-1]
                    exceptions = any(pin.name == name for pin in self.pinned)
                    if (
                        len(pattern.args) != name.count("_") + 1
                        or last.op != "symbol"
                        or exceptions
                    ):
                        continue
                    for _ in range(times):
                        body = Term("derivative", (body, last), last.name)
                if variables & free_symbols(body) <= values.keys():
                    self.used.append(known)
                    self.work += (
                        1
                        + sum(1 for _ in subterms(body)) // 10
                        + sum(sum(1 for _ in subterms(v)) for v in values.values()) // 5
                    )
                    return substitute(body, values)
        return None


def _is_reflexive(formula: Term) -> bool:
    return (
        formula.op in ("=", "<=", ">=")
        and formula.args[0] == formula.args[1]
        or formula == node("and")
    )


@lru_cache(maxsize=1 << 14)
def _needs_values(formula: Term) -> bool:
    return any(term.op in BINDERS or term.op in _RANDOM for term in subterms(formula))


@lru_cache(maxsize=1 << 14)
def _triggers(formula: Term, variables: frozenset[str]) -> list[Term]:
    return [term for term in unknowns(formula) if term.args and free_symbols(term) & variables]


def _merged(found: Sequence[dict[str, Term]]) -> Iterator[dict[str, Term]]:
    """Each match, completed by the first others that agree with it."""
    for values in found:
        merged = dict(values)
        for other in found:
            if all(merged.get(name, value) == value for name, value in other.items()):
                merged |= other
        yield merged


def _match(pattern: Term, target: Term, variables: frozenset[str], values: dict[str, Term]) -> bool:
    if pattern.op == "symbol" and pattern.name in variables:
        return values.setdefault(pattern.name, target) == target
    if (pattern.op, pattern.name, len(pattern.args)) == (target.op, target.name, len(target.args)):
        trial = dict(values)
        if all(
            _match(p, t, variables, trial) for p, t in zip(pattern.args, target.args, strict=True)
        ):
            values.update(trial)
            return True
    letter, shift = _shifted(pattern)
    if not shift or letter.op != "symbol" or letter.name not in variables:
        return False
    base, offset = _shifted(target)
    if base.op == "number" and base.name.isdigit() and len(base.name) < 9:
        value = number(int(base.name) + offset - shift)
    elif offset >= shift:
        value = node("add", base, number(offset - shift)) if offset != shift else base
    else:
        return False  # Going back an index never ends.
    return values.setdefault(letter.name, value) == value


def _shifted(term: Term) -> tuple[Term, int]:
    """n + 1 as (n, 1)."""
    if term.op == "add" and len(term.args) == 2:
        last = term.args[1]
        digits = last.args[0] if last.op == "neg" else last
        if digits.op == "number" and digits.name.isdigit() and len(digits.name) < 9:
            return term.args[0], int(digits.name) * (-1 if last.op == "neg" else 1)
    return term, 0
