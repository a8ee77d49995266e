"""Guesses at where a formula changes from true to false as one leaf varies."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from flint import arb, fmpq

from checker.kernel import numbers
from checker.kernel.evaluation import Point, numeral, value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import Value
from checker.kernel.shapes import SIGNS, mentions, minus, shape
from checker.kernel.witnesses import instance
from checker.model.term import TWO, Term, function, node
from checker.search.dice import Dice
from checker.search.leaves import inside, leaves

_FAR = 1 << 20
_INVERSES = {"exp": "log", "log": "exp", "sin": "arcsin", "cos": "arccos", "tan": "arctan"}
_KINKS = ("abs", "norm", "min", "max")


def crossings(formula: Term, leaf: Term, point: Point) -> Iterator[Value]:
    """Exact if the sides are linear, quadratic, reciprocal or V-shaped in the leaf."""
    if formula.op in ("and", "or", "not", "implies"):
        for part in formula.args:
            yield from crossings(part, leaf, point)
    if formula.op not in SIGNS:
        return
    every, linear = leaves(formula)
    if leaf not in every:
        return
    try:
        if leaf in linear and leaf in formula.args:
            other = formula.args[formula.args[0] == leaf]
            x = value(other, point)
            if numbers.is_rational(x):
                yield x
            elif all(
                part.op == "symbol" or part.op == "apply" for part in inside(node("neg", other))
            ):
                yield instance(other, point)
            return
        yield from _zeros(formula, leaf, dict(point), leaf in linear)
        if formula.op == "=" and len(every) == 1 and shape(formula).size < 12:
            left, right = sorted(formula.args, key=lambda side: not shape(side).names)
            yield from _undone(left, right, leaf)
    except (DeclinedError, ZeroDivisionError, TypeError):
        return


def _undone(side: Term, target: Term, leaf: Term) -> Iterator[Term]:
    """Where the leaf occurs once: undo each operation around it, as from e^x = 2 to log 2."""
    op, args, name = side
    places = [place for place, arg in enumerate(args) if shape(arg).names]
    if side == leaf and not shape(target).names:
        value(target, {})
        yield target
    elif len(places) == 1:
        place = places[0]
        others = args[:place] + args[place + 1 :]
        if op in ("add", "mul"):
            rest = node(op, *others) if others[1:] else others[0]
            target = minus(target, rest) if op == "add" else node("div", target, rest)
        elif op == "pow":
            target = function("log", target, *others) if place else node("root", target, *others)
        elif op == "function" and name in _INVERSES and not others:
            target = function(_INVERSES[name], target)
        else:
            return
        yield from _undone(args[place], target, leaf)


def _zeros(formula: Term, leaf: Term, point: dict[Term, Value], linear: bool) -> Iterator[Value]:
    left, right = formula.args
    if left.args and leaf not in inside(left) and left != leaf:
        left, right = right, left
    # A side without the leaf is worked out once.
    fixed = value(right, point) if right != leaf and leaf not in inside(right) else None

    def at(x: int) -> Value:
        point[leaf] = fmpq(x)
        return _nearby(value(left, point) - (value(right, point) if fixed is None else fixed))

    one, two = at(1), at(2)
    if one != two:
        yield 1 - one / (two - one)
    if linear:
        return
    curve = (at(3) - 2 * two + one) / 2
    if curve:
        slope = two - one - 3 * curve
        middle = -slope / (2 * curve)
        square = middle**2 - (one - slope - curve) / curve
        yield middle
        if square > 0:
            half = numbers.root(square, fmpq(2))
            if numbers.is_rational(half):
                yield from (middle + half, middle - half)
            else:
                yield node("add", numeral(middle), node("root", numeral(square), TWO))
        if mentions(formula, ("div", "pow")) and 2 * two != one:
            yield 2 * (two - one) / (2 * two - one)
    if mentions(formula, _KINKS):
        for far in (_FAR, -_FAR):
            here, further = at(far), at(2 * far)
            if here != further:
                yield far - far * here / (further - here)


def _nearby(x: Value) -> Value:
    if isinstance(x, Term):
        x = value(x, {})
    if numbers.is_rational(x):
        return x
    x = arb(numbers.real(x))
    if not abs(x) < 1e30:
        raise DeclinedError
    return fmpq(int(float(x) * 4096), 4096)


def beside(ends: list[Value], whole: bool, dice: Dice | None) -> Iterator[Value]:
    """Values between and beyond these, and then the ends themselves."""
    cuts = [x for x, _ in groupby(sorted(map(_nearby, ends)))]  # Rationals are slow to hash.
    if not cuts:
        return
    share = fmpq(1 + dice.below(10), 11) if dice else fmpq(1, 2)
    step = fmpq(1 + dice.below(3)) if dice else fmpq(1)
    between = [low + (high - low) * share for low, high in pairwise(cuts)]
    beyond = [
        cuts[-1] + step * (1 if whole else 2 * share),
        cuts[0] - step * (1 if whole else 2 * share),
    ]
    if not whole and cuts[0] > 0:
        beyond.insert(0, cuts[0] * share)
    for x in (*between, *beyond, *cuts):
        yield from (fmpq(x.floor()), fmpq(x.ceil())) if whole and x.q != 1 else (x,)
    yield from (end for end in ends if isinstance(end, Term))
