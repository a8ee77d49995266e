"""SymPy proposes a closed form; it counts only if numbers agree at allowed sample points.

SymPy's general routines can run for ever, so they get small terms and a number of calls.
"""

import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from types import FrameType
from typing import Any

import mpmath
import sympy
from flint import arb, ctx, fmpq

from checker.kernel.analysis import routines
from checker.kernel.analysis.conditions import conditions, is_elementary, known, require
from checker.kernel.analysis.polynomials import div, mul, rational
from checker.kernel.analysis.primitives import bell_area
from checker.kernel.analysis.setting import Setting
from checker.kernel.evaluation import value
from checker.kernel.expressions import Expression, Translation
from checker.kernel.limits import DeclinedError, TooLargeError
from checker.kernel.numbers import ball, real
from checker.model.term import (
    ONE,
    PI,
    TWO,
    ZERO,
    Term,
    free_symbols,
    node,
    subterms,
    symbol,
)

Point = dict[Term, Any]

LARGEST_TERM = 80
MOST_PARAMETERS = 4
MOST_CALLS = 700_000
CALLS_PER_UNIT = 15
DIGITS = 20
_CANDIDATES = [Fraction(text) for text in "0 1 2 -1 3 1/2 -1/2 5 -2 4 3/2 1/3 8 -7/3 7/10".split()]  # noqa: SIM905


class _OutOfCalls(BaseException):
    """Not an Exception, which SymPy catches in places."""


def attempt(setting: Setting, routine: Callable[..., Expression], *args: Expression) -> Expression:
    """A remembered answer costs what it did the first time, so memory changes no verdict."""
    if not setting.proposing:
        raise DeclinedError
    setting.budget.spend(1000)
    answer, calls = _counted(routine, *args)
    setting.budget.left -= calls // CALLS_PER_UNIT
    if answer is None:
        raise TooLargeError if calls > MOST_CALLS else DeclinedError
    return answer


@lru_cache(maxsize=512)
def _counted(routine: Callable[..., Expression], *args: Expression) -> tuple[Expression, int]:
    """From an empty cache, so that the count does not depend on earlier claims."""
    calls = 0

    def count(frame: FrameType, event: str, argument: Any) -> None:
        nonlocal calls
        calls += 1
        # In a generator that is being closed, the exception would be printed and lost.
        if calls > MOST_CALLS and frame.f_code.co_name == "__new__":
            raise _OutOfCalls

    routines.prepare(routine)
    sympy.core.cache.clear_cache()
    sympy.core.random.seed(0)
    previous = sys.gettrace()
    sys.settrace(count)
    try:
        return routine(*args), calls
    except (_OutOfCalls, Exception):  # SymPy gives up in many ways.
        return None, calls
    finally:
        sys.settrace(previous)


class Question:
    """Terms in one variable, with their parameters as SymPy and the samples see them."""

    def __init__(self, variable: Term, terms: list[Term], setting: Setting) -> None:
        names = sorted(set().union(*map(free_symbols, terms)) - {variable.name})
        self.parameters = [symbol(name) for name in names]
        if (
            len(names) > MOST_PARAMETERS
            or not all(map(setting.is_real, self.parameters))
            or not all(map(is_elementary, terms))
            or sum(1 for term in terms for _ in subterms(term)) > LARGEST_TERM
        ):
            raise DeclinedError
        self.setting = setting
        self.translation = Translation(setting.sorts)
        self.expression = self.translation.expression
        for parameter in self.parameters:
            signs = {">": "positive", "<": "negative", ">=": "nonnegative", "!=": "nonzero"}
            found = (
                sign for op, sign in signs.items() if known(node(op, parameter, ZERO), setting)
            )
            self.translation.atom(parameter, **dict.fromkeys(islice(found, 1), True))

    def reparametrised(self) -> tuple[routines.Substitution, routines.Substitution]:
        """SymPy knows signs only, so p > 1 becomes 1 + t and 0 < p < 1 becomes 1/(1 + t).
        Gives that substitution and its inverse."""
        there: dict[Expression, Expression] = {}
        back = {}
        for parameter in self.parameters:
            p, t = self.expression(parameter), sympy.Symbol(f"u{len(there)}", positive=True)
            if p.is_positive and not p.is_integer:
                if known(node(">", parameter, ONE), self.setting):
                    there[p], back[t] = 1 + t, p - 1
                elif known(node("<", parameter, ONE), self.setting):
                    there[p], back[t] = 1 / (1 + t), 1 / p - 1
        return tuple(there.items()), tuple(back.items())

    def term(self, answer: Expression) -> Term:
        """The answer as a term, which has a value wherever the hypotheses hold."""
        answer = self.chosen(answer)
        if answer.has(sympy.oo, -sympy.oo):
            raise DeclinedError
        answer = answer.replace(sympy.erfc, lambda x: 1 - sympy.erf(x))
        answer = answer.replace(sympy.asinh, lambda x: sympy.asinh(x).rewrite(sympy.log))
        result = self.translation.term(answer.replace(sympy.erf, self._error_function))
        if not self.setting.is_real(result):
            raise DeclinedError
        require(self.setting, *conditions(result, "value", self.setting))
        return result

    def chosen(self, answer: Expression) -> Expression:
        """The branch of a conditional answer that the hypotheses select."""

        def choose(*pairs: Expression) -> Expression:
            for branch, test in pairs:
                condition = self.translation.term(test)
                if known(condition, self.setting):
                    return branch
                require(self.setting, node("not", condition))
            raise DeclinedError

        return answer.replace(sympy.Piecewise, choose)

    def _error_function(self, x: Expression) -> Expression:
        area = bell_area(self.translation.term(x), self.setting)
        return self.translation.atom(mul(div(TWO, node("root", PI, TWO)), area), real=True)

    def samples(self) -> Iterator[Point]:
        """Points that the hypotheses may allow: on both sides of 0 and 1, and at the edges."""
        if not self.parameters:
            yield {}
            return
        ranges = [self._values(parameter) for parameter in self.parameters]
        picks = product(*(range(len(values)) for values in ranges))
        # The corners and the diagonal come first, then a spread over the rest.
        ordered = sorted(
            picks, key=lambda pick: (min(len(set(pick)) - 1, max(pick) // 2, 1), hash(pick))
        )
        count = 0
        for pick in ordered[:60]:
            point = {x: xs[at] for x, xs, at in zip(self.parameters, ranges, pick, strict=True)}
            if len(point) == 1 or self._allowed(point):
                yield {x: fmpq(q.numerator, q.denominator) for x, q in point.items()}
                count += 1
                if count == 6 + 4 * len(point):
                    return
        if not count:
            raise DeclinedError

    def _values(self, parameter: Term) -> list[Fraction]:
        stated = (
            Fraction(part.name)
            for hypothesis in self.setting.hypotheses + self.setting.assumptions
            if parameter.name in free_symbols(hypothesis)
            for part in subterms(hypothesis)
            if part.op == "number" and len(part.name) < 20
        )
        near = [
            sign * edge + step
            for edge in islice(stated, 3)
            for step in (0, 1, -1)
            for sign in (1, -1)
        ]
        values = (
            x
            for x in dict.fromkeys(near[:1] + _CANDIDATES + near)
            if (x.denominator == 1 or not self.setting.is_integer(parameter))
            and self._allowed({parameter: x})
        )
        return list(islice(values, 8 if len(self.parameters) == 1 else 6))

    def _allowed(self, point: dict[Term, Fraction]) -> bool:
        elsewhere = (node("!=", x, rational(q)) for x, q in point.items())
        return not self.setting.ask(node("or", *elsewhere))

    def approximately(self, answer: Expression, point: Point) -> Any:
        """SymPy's answer at a sample, which may use functions that we do not have."""
        at = {self.expression(x): sympy.Rational(int(q.p), int(q.q)) for x, q in point.items()}
        found = attempt(self.setting, routines.decimal, answer, tuple(at.items()), DIGITS + 5)
        if not (found.is_Float or found.is_Rational):
            raise DeclinedError
        return mpmath.mpmathify(found)

    def confirmed(self, answer: Expression, atom: Term, estimate: Callable[[Point], Any]) -> Term:
        """The answer, if the estimates agree with it. When no term expresses it (ζ(3), say), the
        atom stays and its value is noted."""
        answer = self.chosen(answer)
        with mpmath.workdps(DIGITS):
            for point in self.samples():
                expected = self.approximately(answer, point)
                if not abs(estimate(point) - expected) <= 1e-8 * abs(expected) + 1e-14:
                    raise DeclinedError
        try:
            return self.term(answer)
        except DeclinedError:
            if self.parameters:
                raise
        centre = Fraction(float(expected))
        low, high = (rational(centre + side * (1 + abs(centre)) / 2**26) for side in (-1, 1))
        self.setting.facts.append(node("and", node("<", low, atom), node("<", atom, high)))
        return atom


def numerically(term: Term, variable: Term, point: Point) -> Callable[[Any], Any]:
    """The term as a function on mpmath's numbers, computed with flint and not with SymPy."""

    def at(x: Any) -> Any:
        x = mpmath.mpf(x)
        sign, mantissa, exponent, _ = x._mpf_
        exact = fmpq((-1) ** sign * int(mantissa)) * fmpq(2) ** int(exponent)
        with ctx.workprec(2 * mpmath.mp.prec + 3 * min(abs(mpmath.mag(x)) if x else 0, 400)):
            x = exact if exact.q == 1 else arb(exact)
            found = ball(real(value(term, {**point, variable: x})))
        if not found.is_finite():
            raise DeclinedError
        return mpmath.mpf(tuple(map(int, found.mid().man_exp())))

    return at


def float_of(term: Term, point: Point) -> Any:
    return numerically(term, symbol("#"), point)(0)
