"""Sums of words in letters that do not commute: ring elements, matrices, vectors, a group.

A letter counts as invertible only where the text inverts it alone. So (AB)⁻¹ is B⁻¹A⁻¹ when
both inverses are written somewhere, and is otherwise a letter of its own: A need not be square.
"""

from collections.abc import Callable, Iterable
from itertools import groupby

from checker.kernel.algebra import NONNEGATIVE, Algebra
from checker.kernel.domains import literal
from checker.kernel.limits import DeclinedError, TooLargeError
from checker.kernel.ratios import NOUGHT, RING, UNIT, Polynomial, Ratio, constant, indices, negated
from checker.model.term import Term, subterms

# An atom's index, with 1, -1 or a symbolic exponent.
Word = tuple[tuple[int, int | Polynomial], ...]
Combination = dict[Word, Ratio]

LONGEST_WORD = 64
_WORD, _BRACKET = Term("opaque", (), "word"), Term("opaque", (), "bracket")


class Words:
    def __init__(
        self, algebra: Algebra, scalar: Callable[[Term], Ratio], letter: Callable[[Term], Ratio]
    ) -> None:
        self.algebra, self.scalar, self.letter = algebra, scalar, letter
        self.invertible: set[int] = set()
        self.brackets: dict[int, Combination] = {}  # Letters that stand for a whole bracket.

    def notice_inverses(self, terms: Iterable[Term]) -> None:
        for term in (part for whole in terms for part in subterms(whole)):
            if term.op == "pow" and self.algebra.sorts.of(term) == "ring":
                base, exponent = term.args
                if (
                    base.op not in ("add", "mul", "neg", "pow", "div")
                    and (literal(exponent) or 0) < 0
                ):
                    self.invertible.add(indices(self.letter(base).top)[0])

    def combination(self, term: Term) -> Combination:
        op, args, _ = term
        if self.algebra.sorts.of(term) != "ring":
            scalar = self.scalar(term)
            return {(): scalar} if scalar.top else {}
        if op == "add":
            return self.total(item for arg in args for item in self.combination(arg).items())
        if op == "neg":
            return {word: negated(scale) for word, scale in self.combination(args[0]).items()}
        if op == "mul":
            return self.product(map(self.combination, args))
        if op == "div":
            scale = self.algebra.inverse(self.scalar(args[1]))
            return self.product((self.combination(args[0]), {(): scale}))
        if op == "pow":
            return self._power(self.combination(args[0]), self.scalar(args[1]))
        return {((indices(self.letter(term).top)[0], 1),): UNIT}

    def total(self, items: Iterable[tuple[Word, Ratio]]) -> Combination:
        total: Combination = {}
        for word, scale in items:
            total[word] = self.algebra.add(total[word], scale) if word in total else scale
        return {word: scale for word, scale in total.items() if scale.top}

    def product(self, factors: Iterable[Combination]) -> Combination:
        result: Combination = {(): UNIT}
        for factor in factors:
            self.algebra.budget.spend(10 * len(result) * len(factor))
            result = self.total(
                (self.joined(u + v), self.algebra.product((a, b)))
                for u, a in result.items()
                for v, b in factor.items()
            )
        return result

    def joined(self, word: Word) -> Word:
        """The word with each run of one letter gathered."""
        result: list[tuple[int, int | Polynomial]] = []
        for letter, run in groupby(word, key=lambda step: step[0]):
            exponent: int | Polynomial = sum(count for _, count in run)
            if not isinstance(exponent, int):
                fixed = int(exponent.const())
                rest = exponent - fixed
                # A^(n-1) is not A^n·A⁻¹ unless A has an inverse.
                singular = rest and letter not in self.invertible
                if singular and (fixed < 0 or not self.algebra.has(Ratio(rest), NONNEGATIVE)):
                    rest, fixed = exponent, 0
                result += [(letter, rest)] if rest else []
                exponent = fixed
            if abs(exponent) + len(result) > LONGEST_WORD:
                raise TooLargeError
            result += [(letter, 1 if exponent > 0 else -1)] * abs(exponent)
        return tuple(result) if len(result) >= len(word) else self.joined(tuple(result))

    def inverted(self, word: Word) -> Word:
        return self.joined(tuple((letter, -exponent) for letter, exponent in reversed(word)))

    def _power(self, base: Combination, exponent: Ratio) -> Combination:
        if not self.algebra.integral(exponent):
            raise DeclinedError
        count = int(exponent.top.LC) if exponent.top.is_ground else None
        if count is not None and abs(count) > LONGEST_WORD:
            raise TooLargeError
        if count is not None and count >= 0:
            return self.product([base] * count)
        if len(base) == 1:
            ((word, scale),) = base.items()
            letters = {letter for letter, _ in word}
            if count is not None and letters <= self.invertible:
                return self.product([{self.inverted(word): self.algebra.inverse(scale)}] * -count)
            if count is None and scale == UNIT and len(letters) <= 1:
                return {self.joined(tuple((a, exponent.top * n) for a, n in word)): UNIT}
        letter = indices(self.algebra.atom(_BRACKET, (self.embedded(base),), "ring").top)[0]
        self.brackets[letter] = base
        if count is not None:
            self.invertible.add(letter)
        return {self.joined(((letter, exponent.top),)): UNIT}

    def embedded(self, combination: Combination) -> Ratio:
        """As a ratio that is linear in one atom for each word."""
        total = NOUGHT
        for word, scale in combination.items():
            total = self.algebra.add(total, self.algebra.multiply(scale, self._atom(word)))
        return total

    def _atom(self, word: Word) -> Ratio:
        if len(word) == 1 and word[0][1] == 1:
            return Ratio(RING.gens[word[0][0]])
        steps = [
            part
            for letter, n in word
            for part in (Ratio(RING.gens[letter]), constant(n) if isinstance(n, int) else Ratio(n))
        ]
        return self.algebra.atom(_WORD, tuple(steps), "ring") if word else UNIT
