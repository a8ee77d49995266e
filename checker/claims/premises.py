"""Brings what is known to bear on one goal, instantiating general formulas at the goal's terms.

Every hypothesis that leaves here is an instance of something that the text said. Leaving one out
is always sound for a proof, so the search for them is short.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from checker.claims.domains import Domains
from checker.claims.matching import Values, completed, match
from checker.claims.scope import Known, Scope
from checker.claims.terms import (
    atoms,
    is_calculation,
    is_closed,
    name_of,
    names,
    operations,
    unknowns,
)
from checker.claims.unfolding import Unfolder, may_hold, unfolder_of
from checker.model.term import TRUE, UNKNOWNS, ZERO, Term, node, substitute, symbol

MAX_HYPOTHESES = 20
_MAX_INSTANCES = 4  # Of one general formula in one round.
_ROUNDS = 3
_INSTANTIATING_ROUNDS = 2
_MAX_KNOWN = 300  # In a long text, only the latest are searched.


class Hypothesis(NamedTuple):
    formula: Term
    sources: tuple[Known, ...]  # What it is an instance of, then the definitions put into it.
    atoms: frozenset[Term]

    @property
    def is_derived(self) -> bool:
        return self.sources[0].kind == "derived"


class Premises(NamedTuple):
    goal: Term
    unfolded: tuple[Known, ...] = ()  # The definitions put into the goal.
    hypotheses: tuple[Hypothesis, ...] = ()
    whole: bool = True  # No condition that bears on the goal was left out.


class Gatherer:
    def __init__(self, domains: Domains) -> None:
        self.domains = domains
        live = domains.scope.live()
        self.unfolder = unfolder_of(live)
        self.lost = _lapsed(domains.scope, live)
        self.whole = len(live) <= _MAX_KNOWN
        live = live[: -_MAX_KNOWN - 1 : -1]
        self.ground = [known for known in live if not known.bound]
        self.general = [known for known in live if known.bound]
        self.in_force = {known.formula for known in self.ground if not known.guards}
        self.in_force.update(guard for frame in domains.scope.frames for guard in frame.guards)

    def gather(self, written: Term) -> Premises:
        goal, unfolded = self.unfolder.unfolded(written)
        seen = frontier = dict.fromkeys(unknowns(goal))
        made = [
            self.hypothesis(known, {}) if known.guards else _outright(known, self.unfolder)
            for known in self.ground
        ]
        pool = [found for found in made if found]
        if goal.op == "=" and is_calculation(goal):
            pool = [found for found in pool if not _is_collapsing(found, goal)]
        chosen: dict[Term, Hypothesis] = {}
        for number in range(_ROUNDS + 1):
            if number < _INSTANTIATING_ROUNDS and self.general:
                pool += self.instances(frontier, by_letter=not number)
            reached = set(frontier)
            near = [h for h in pool if not reached.isdisjoint(h.atoms) and h.formula not in chosen]
            if not near or number == _ROUNDS:
                break
            near.sort(key=lambda h: (not h.sources[0].firm, -h.sources[0].serial))
            for hypothesis in near:
                chosen.setdefault(hypothesis.formula, hypothesis)
            frontier = dict.fromkeys(t for h in near for t in unknowns(h.formula) if t not in seen)
            seen = seen | frontier
        kept = _without_loose_ends(list(chosen.values()), goal)
        lost = self.lost | {
            name
            for k, found in zip(self.ground, made, strict=True)
            if not found and k.kind != "derived" and not self.restates(k)
            for name in names(k.formula)
        }
        whole = (
            self.whole
            and lost.isdisjoint(map(name_of, seen))
            and all(h.is_derived for h in (*near, *kept[MAX_HYPOTHESES:]))
        )
        return Premises(goal, unfolded, tuple(kept[:MAX_HYPOTHESES]), whole)

    def restates(self, known: Known) -> bool:
        """A Given line may repeat a definition, which then says nothing more of its letters."""
        return _is_usable(known.formula) and _is_trivial(self.unfolder.unfolded(known.formula)[0])

    def hypothesis(self, known: Known, values: Values) -> Hypothesis | None:
        formula, guards = known.formula, known.guards
        if not _is_usable(formula):
            return None
        if values:
            if not all(may_hold(substitute(guard, values)) for guard in known.presumed):
                return None
            formula, *rest = _instance(Term("and", (formula, *guards)), tuple(values.items())).args
            guards = tuple(rest)
            for name, sort in ((name, sort) for name, sort in known.bound if name in values):
                guards += self.domains.fits(values[name], sort or self.domains.sort(symbol(name)))
        if guards:
            guards = tuple(g for g in guards if g not in self.in_force and not _is_trivial(g))
            guards = tuple(g for g in guards if not self.domains.is_presupposed(g, formula))
            if not all(map(_is_usable, guards)):
                return None
            formula = node("implies", Term("and", guards), formula) if guards else formula
        return _unfolded(formula, known, self.unfolder)

    def instances(self, targets: Collection[Term], by_letter: bool) -> Iterator[Hypothesis]:
        """`by_letter` also takes a formula as it stands when the goal uses its letters."""
        by_name: dict[str, list[Term]] = {}
        for target in targets:
            if target.args and target not in self.unfolder.values:
                by_name.setdefault(target.name, []).append(target)
        for known in self.general if by_name or by_letter else ():
            variables, matches = known.variables, []
            for trigger in unknowns(known.formula):
                for target in by_name.get(trigger.name, ()) if trigger.args else ():
                    values: Values = {}
                    if match(trigger, target, variables, values) and values:
                        matches.append(values)
            if not matches and by_letter:
                shared = (t for t in atoms(known.formula) if t.name in variables and t in targets)
                matches = [{}] if any(shared) else []
            if not matches:
                continue
            order = sorted(variables)
            choices = (tuple(m.get(v, symbol(v)) for v in order) for m in completed(matches[:16]))
            for choice in list(dict.fromkeys(choices))[:_MAX_INSTANCES]:
                if found := self.hypothesis(known, dict(zip(order, choice, strict=True))):
                    yield found


def _unfolded(formula: Term, known: Known, unfolder: Unfolder) -> Hypothesis | None:
    formula, unfolded = unfolder.unfolded(formula)
    return None if _is_trivial(formula) else Hypothesis(formula, (known, *unfolded), atoms(formula))


@lru_cache(maxsize=1 << 10)
def _outright(known: Known, unfolder: Unfolder) -> Hypothesis | None:
    """What holds without a guard is the same hypothesis for each claim in its reach."""
    return _unfolded(known.formula, known, unfolder) if _is_usable(known.formula) else None


def _lapsed(scope: Scope, live: list[Known]) -> set[str]:
    """Letters on which a condition has lapsed, because another letter in it was reused."""
    if len(live) == len(scope.known):
        return set()
    current = {name: binding.serial for name, binding in scope.bindings.items()}.items()
    lapsed = (known for known in set(scope.known).difference(live) if known.kind == "condition")
    return {name for known in lapsed for name, _ in known.stamps.items() & current}


@lru_cache(maxsize=1 << 11)
def _instance(formula: Term, values: tuple[tuple[str, Term], ...]) -> Term:
    return substitute(formula, dict(values))


def _is_collapsing(hypothesis: Hypothesis, goal: Term) -> bool:
    """At x = 0 most false identities hold, so such a case is used only for the value it sets."""
    formula, known = hypothesis.formula, hypothesis.sources[0]
    formula = formula.args[1] if formula.op == "implies" else formula
    if formula.op != "=" or not is_closed(formula.args[1]):
        return False
    subject = formula.args[0]
    if subject.op in UNKNOWNS:
        doubtful = known.kind == "condition" and not known.firm
    else:
        value = formula.args[1]
        vanishes = value == ZERO or (value.op == "mul" and ZERO in value.args)
        doubtful = vanishes and subject.op in ("pow", "mul")
    return doubtful and all(names(subject) <= names(side) for side in goal.args)


def _is_usable(formula: Term) -> bool:
    return formula.op != "label" and "infinity" not in operations(formula)


def _is_trivial(formula: Term) -> bool:
    return formula == TRUE or (formula.op in ("=", "<=", ">=") and len(set(formula.args)) == 1)


def _without_loose_ends(hypotheses: list[Hypothesis], goal: Term) -> list[Hypothesis]:
    """Drop a derived formula that has an unknown of its own, which can take up any slack."""
    while any(h.is_derived for h in hypotheses):
        counts = Counter([*unknowns(goal), *[t for h in hypotheses for t in unknowns(h.formula)]])
        kept = [h for h in hypotheses if not (h.is_derived and _is_slack(h.formula, counts))]
        if len(kept) == len(hypotheses):
            break
        hypotheses = kept
    return hypotheses


def _is_slack(formula: Term, counts: Counter[Term]) -> bool:
    stated = formula.args[1] if formula.op == "implies" else formula
    if stated.op == "=":
        return any(counts[atom] == 1 and atom.args for atom in atoms(stated))
    return any(counts[side] == 1 for side in stated.args)
