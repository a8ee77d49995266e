"""Equations between words that do not commute, modulo the equations in scope.

The word problem has no decision procedure, so this is a bounded search, shortest first. Each
step subtracts a multiple u·(left - right)·v of one equation.
"""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from checker.kernel.limits import DeclinedError
from checker.kernel.methods import Outcome, Shown
from checker.kernel.methods.calculation import calculation
from checker.kernel.normal import words_of
from checker.kernel.ratios import UNIT, constant_of, negated
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import minus
from checker.kernel.words import Combination, Word, Words

MOST_STEPS = 40


class Rule(NamedTuple):
    word: Word
    image: Combination
    sources: frozenset[int]


def prove(sequent: Sequent) -> Outcome:
    goal, domain = sequent.goal, sequent.sorts.domain
    if goal.op != "=" or domain(goal) != "ring":
        return None
    equations = [f for f in sequent.facts if f.formula.op == "=" and domain(f.formula) == "ring"]
    with calculation(sequent) as algebra:
        words = words_of(algebra)
        words.notice_inverses([goal, *(fact.formula for fact in equations)])
        start, rules = words.combination(minus(*goal.args)), list[Rule]()
        for formula, sources in equations:
            try:
                rules += _rules(words, words.combination(minus(*formula.args)), sources)
            except DeclinedError:
                continue
        for letter, bracket in words.brackets.items():
            gap = words.total([*bracket.items(), (((letter, 1),), negated(UNIT))])
            rules += _rules(words, gap, frozenset())
        uses = _search(words, start, rules)
    return None if uses is None else Shown("non-commutative identity", uses | algebra.uses)


def _rules(words: Words, gap: Combination, sources: frozenset[int]) -> Iterator[Rule]:
    """The equation solved for each word that it can be, without dividing."""
    for word, scale in gap.items():
        if word and constant_of(scale) in (1, -1):
            rest = {w: s if scale != UNIT else negated(s) for w, s in gap.items() if w != word}
            yield Rule(word, rest, sources)
            if len(rest) == 1 and UNIT in rest.values():
                yield from _moved(words, word, next(iter(rest)), sources)


def _moved(words: Words, left: Word, right: Word, sources: frozenset[int]) -> Iterator[Rule]:
    """From u·m·v = w follow m = u⁻¹·w·v⁻¹ and its inverse, where the inverses exist."""

    def invertible(word: Word) -> bool:
        return all(letter in words.invertible for letter, _ in word)

    for start in range(len(left)):
        for end in range(start + 1, len(left) + 1):
            before, middle, after = left[:start], left[start:end], left[end:]
            if invertible(before + after):
                image = words.joined(words.inverted(before) + right + words.inverted(after))
                if before or after:
                    yield Rule(middle, {image: UNIT}, sources)
                if invertible(middle + right):
                    yield Rule(words.inverted(middle), {words.inverted(image): UNIT}, sources)


def _search(words: Words, start: Combination, rules: list[Rule]) -> frozenset[int] | None:
    order = count()
    queue = [(0, next(order), start, frozenset[int]())]
    seen = {frozenset(start.items())}
    for _ in range(MOST_STEPS):
        if not queue:
            break
        _, _, gap, uses = heapq.heappop(queue)
        if not gap:
            return uses
        for successor, sources in _successors(words, gap, rules):
            if not successor:
                return uses | sources
            if (key := frozenset(successor.items())) not in seen:
                seen.add(key)
                size = sum(len(word) + 1 for word in successor)
                heapq.heappush(queue, (size, next(order), successor, uses | sources))
    return None


def _successors(
    words: Words, gap: Combination, rules: list[Rule]
) -> Iterator[tuple[Combination, frozenset[int]]]:
    for word, scale in gap.items():
        others = [item for item in gap.items() if item[0] != word]
        for pattern, image, sources in rules:
            for at in range(len(word) - len(pattern) + 1):
                if word[at : at + len(pattern)] == pattern:
                    words.algebra.budget.spend(20 * (len(gap) + len(image)))
                    before, after = word[:at], word[at + len(pattern) :]
                    new = [
                        (words.joined(before + middle + after), words.algebra.product((s, scale)))
                        for middle, s in image.items()
                    ]
                    yield words.total(others + new), sources
