"""Uses equations among the hypotheses: solved ones by substitution, the rest by division."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from checker.kernel.algebra import Algebra
from checker.kernel.limits import DeclinedError
from checker.kernel.normal import difference, words_of
from checker.kernel.ratios import RING, Ratio, constant_of, exact, negated
from checker.kernel.shapes import CONTAINERS, mentions, minus, replace, shape
from checker.kernel.sorts import INTEGERS, NUMBERS, REALS, Sorts, widest
from checker.kernel.words import Combination, Words
from checker.model.term import UNKNOWNS, ZERO, Term, node, subterms

_LARGEST_VALUE = 300
_MOST_REWRITINGS = 40


class Fact(NamedTuple):
    formula: Term
    sources: frozenset[int]  # Positions of the hypotheses that it comes from.


class Solved:
    """Unknowns that equations have eliminated. No value mentions an eliminated unknown."""

    def __init__(self, sorts: Sorts, random: frozenset[Term]) -> None:
        self.sorts, self.random = sorts, random
        self.values: dict[Term, Term] = {}
        self.sources: dict[Term, frozenset[int]] = {}

    def put(self, fact: Fact) -> Fact:
        if not self.values or shape(fact.formula).names.isdisjoint(t.name for t in self.values):
            return fact
        used: set[Term] = set()
        formula = replace(fact.formula, self.values, used)
        if shape(formula).size > 20 * _LARGEST_VALUE:
            return fact
        return Fact(formula, fact.sources.union(*(self.sources[unknown] for unknown in used)))

    def solve(self, fact: Fact, algebra: Algebra) -> list[Fact] | None:
        """Eliminate an unknown by this fact; the result is what its sort still demands."""
        if fact.formula.op != "=" or shape(fact.formula).size > _LARGEST_VALUE:
            return None
        for unknown, value in self._readings(fact.formula, algebra):
            sort, found = self.sorts.of(unknown), self.sorts.of(value)
            lost = sort in NUMBERS and widest(found, "real") != widest(sort, "real") and found not in REALS
            if unknown in self.random or (lost and not mentions(value, CONTAINERS)) or _occurs(unknown, value):
                continue
            for key, old in list(self.values.items()):
                used: set[Term] = set()
                moved = key._replace(args=tuple(replace(arg, {unknown: value}, used) for arg in key.args))
                new, sources = replace(old, {unknown: value}, used), self.sources[key]
                if used and moved == key and shape(new).size <= _LARGEST_VALUE and not _occurs(key, new):
                    self.values[key], self.sources[key] = new, sources | fact.sources
                elif used:
                    return None
            self.values[unknown], self.sources[unknown] = value, fact.sources
            demands = [node("integer", value)] * (sort in INTEGERS and found not in INTEGERS)
            demands += [node(">=", value, ZERO)] * (sort == "natural" != found)
            return [Fact(demand, fact.sources) for demand in demands]
        return None

    def _readings(self, equation: Term, algebra: Algebra) -> Iterator[tuple[Term, Term]]:
        left, right = equation.args
        yield from (pair for pair in ((left, right), (right, left)) if pair[0].op in UNKNOWNS)
        if self.sorts.domain(equation) not in REALS:
            return
        try:
            gap = difference(algebra, equation)
        except DeclinedError:
            return
        for monomial, coefficient in gap.top.terms() if not gap.bottom else ():
            atom = algebra.atom_of(RING({monomial: 1}))
            if atom and atom.head.op in UNKNOWNS and (atom.sort not in INTEGERS or abs(coefficient) == 1):
                rest = Ratio((RING({monomial: coefficient}) - gap.top).quo_ground(coefficient))
                yield algebra.written(Ratio(RING({monomial: 1}))), algebra.written(rest)


def _occurs(unknown: Term, value: Term) -> bool:
    return unknown.name in shape(value).names and unknown in subterms(value)


def by_division(algebra: Algebra, goal: Term, facts: Sequence[Fact]) -> frozenset[int] | None:
    """The sources of equations of which the goal is a sum of multiples."""
    exact_only = algebra.sorts.domain(goal) not in NUMBERS  # 2 may be 0 in a field.
    gaps = [(difference(algebra, fact.formula).top, fact.sources) for fact in facts]
    gaps = [(gap, sources) for gap, sources in gaps if not gap.is_ground and not (exact_only and abs(exact(gap.LC)) != 1)]
    target = difference(algebra, goal).top
    algebra.budget.spend(len(target) * sum(len(gap) for gap, _ in gaps))
    for chosen in (*([gap] for gap in gaps), *([gaps] * (len(gaps) > 1))):
        quotients, rest = target.div([gap for gap, _ in chosen]) if target else ([], target)
        if not algebra.reduced(rest):
            return frozenset[int]().union(*(s for (_, s), q in zip(chosen, quotients, strict=False) if q))
    return None


def by_rewriting(algebra: Algebra, goal: Term, facts: Sequence[Fact]) -> frozenset[int] | None:
    """The same where letters do not commute: replace part of a word, a few times over."""
    words = words_of(algebra)
    words.notice_inverses([goal, *(fact.formula for fact in facts)])
    rules = [(words.combination(minus(*fact.formula.args)), fact.sources) for fact in facts]
    queue = [(words.combination(minus(*goal.args)), frozenset[int]())]
    for gap, sources in queue:
        if not gap:
            return sources
        for rule, more in rules:
            for rewritten in _rewritings(words, gap, rule):
                if not rewritten:
                    return sources | more
                if len(queue) < _MOST_REWRITINGS and all(rewritten != seen for seen, _ in queue):
                    queue.append((rewritten, sources | more))
    return None


def _rewritings(words: Words, gap: Combination, rule: Combination) -> Iterator[Combination]:
    for part, scale in rule.items():
        unit = constant_of(scale)
        for word, multiple in gap.items() if part and unit in (1, -1) else ():
            for at in range(len(word) - len(part) + 1):
                if word[at : at + len(part)] == part:
                    before = {word[:at]: negated(multiple) if unit == 1 else multiple}
                    taken = words.product((before, rule, {word[at + len(part) :]: Ratio(RING.one)}))
                    yield words.total((*gap.items(), *taken.items()))
