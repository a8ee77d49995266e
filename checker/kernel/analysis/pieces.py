"""An interval, cut where the integrand changes its formula or has a pole."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor

from checker.kernel.analysis.conditions import (
    between,
    branches,
    choose_branches,
    infinite,
    is_closed,
    known,
    own_conditions,
    require,
)
from checker.kernel.analysis.polynomials import (
    add,
    div,
    line,
    mentions,
    neg,
    rational,
    sub,
    tidy,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.evaluation import enclose
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import real
from checker.kernel.shapes import replace
from checker.model.term import (
    COMPARISONS,
    ONE,
    TWO,
    ZERO,
    Term,
    function,
    node,
    substitute,
    subterms,
)

MOST_PIECES = 40


def pieces(
    body: Term, variable: Term, low: Term, high: Term, setting: Setting
) -> list[tuple[Term, Term, Term]]:
    """(body, low, high) for each piece, with low <= high and no kink inside."""
    kink = _innermost_kink(body, variable)
    if kink is None:
        return [(body, low, high)]
    found = []
    cuts = [
        cut
        for switch in _switches(kink, variable, low, high)
        for cut in zeros(switch, variable, low, high, setting)
    ]
    for start, stop in cut_at(cuts, low, high, setting):
        chosen = _branch(kink, variable, start, stop, setting)
        found += pieces(replace(body, {kink: chosen}, set()), variable, start, stop, setting)
        if len(found) > MOST_PIECES:
            raise DeclinedError
    return found


def poles(body: Term, variable: Term, low: Term, high: Term, setting: Setting) -> list[Term]:
    """The points inside at which a denominator vanishes."""
    inside = setting.assuming(*between(low, variable, high))
    found = []
    for part in dict.fromkeys(reversed(list(subterms(body)))):
        if part.args and mentions(part, variable):
            for condition in own_conditions(part, "value", setting, variable):
                if not known(condition, inside):
                    if condition.op not in ("!=", ">"):
                        raise DeclinedError
                    found += zeros(sub(*condition.args), variable, low, high, setting)
    return found


def cut_at(cuts: list[Term], low: Term, high: Term, setting: Setting) -> list[tuple[Term, Term]]:
    def ordered(a: Term, b: Term) -> bool:
        if infinite(a) or infinite(b):
            return infinite(a) < infinite(b)
        return known(node("<=", a, b), setting)

    points = [low, high]
    for cut in dict.fromkeys(cuts):
        if ordered(cut, low) or ordered(high, cut):
            continue
        places = (
            at
            for at, (a, b) in enumerate(pairwise(points), 1)
            if ordered(a, cut) and ordered(cut, b)
        )
        if (place := next(places, None)) is None or len(points) > MOST_PIECES:
            raise DeclinedError
        points.insert(place, cut)
    return list(pairwise(points))


def middle(low: Term, high: Term) -> Term:
    if infinite(low):
        return ZERO if infinite(high) else sub(high, ONE)
    return add(low, ONE) if infinite(high) else div(add(low, high), TWO)


def zeros(term: Term, variable: Term, low: Term, high: Term, setting: Setting) -> list[Term]:
    """Points that include every zero between the ends."""
    if found := line(term, variable, setting):
        if found[0] == ZERO:
            return []
        require(setting, node("!=", found[0], ZERO))
        return [tidy(div(neg(found[1]), found[0]), setting)]
    if known(node("!=", term, ZERO), setting.assuming(*between(low, variable, high))):
        return []
    import sympy

    from checker.kernel.analysis.proposals import Question, attempt

    question = Question(variable, [term, low, high], setting)
    f, x, a, b = map(question.expression, (term, variable, low, high))
    roots = attempt(setting, sympy.solveset, f, x, sympy.Interval(a, b))
    if roots is not sympy.EmptySet and not isinstance(roots, sympy.FiniteSet):
        raise DeclinedError
    return [question.term(root) for root in roots]


def _innermost_kink(body: Term, variable: Term) -> Term | None:
    for part in reversed(list(subterms(body))):
        kinked = part.args and (
            branches(part) or (part.op == "function" and part.name in ("floor", "ceil"))
        )
        if (kinked and mentions(part, variable)) or (
            part.op == "cases" and any(mentions(test, variable) for test in part.args[1::2])
        ):
            return part
    return None


def _switches(kink: Term, variable: Term, low: Term, high: Term) -> Iterator[Term]:
    """Terms whose signs decide the branch."""
    if kink.name in ("floor", "ceil"):
        ends = [substitute(kink.args[0], {variable.name: end}) for end in (low, high)]
        if not all(map(is_closed, ends)):
            raise DeclinedError
        least, most = sorted(float(real(enclose(end, {}))) for end in ends)
        if not most - least < MOST_PIECES:
            raise DeclinedError
        yield from (sub(kink.args[0], rational(n)) for n in range(floor(least), ceil(most) + 1))
        return
    tests = kink.args[1::2] if kink.op == "cases" else [test for _, test in branches(kink)]
    for test in tests:
        yield from (sub(*part.args) for part in subterms(test) if part.op in COMPARISONS)


def _branch(kink: Term, variable: Term, low: Term, high: Term, setting: Setting) -> Term:
    """The kink's formula on a piece. The midpoint suggests it, and the suggestion is proved."""
    inside = setting.assuming(*between(low, variable, high))
    x, centre = kink.args[0], {variable.name: middle(low, high)}
    if kink.name in ("floor", "ceil"):
        n = rational(int(enclose(function("floor", substitute(x, centre)), {})))
        require(inside, *between(n, x, add(n, ONE)))
        return n if kink.name == "floor" else add(n, ONE)
    if (chosen := choose_branches(kink, variable, inside)) != kink:
        return chosen
    if kink.op != "cases":
        for value, test in branches(kink):
            if _holds_throughout(test, variable, low, high, setting):
                return value
    raise DeclinedError


def _holds_throughout(test: Term, variable: Term, low: Term, high: Term, setting: Setting) -> bool:
    """SymPy found no zero inside; look along the piece for one that it missed."""
    if infinite(low) or infinite(high):
        return False
    steps = (rational(Fraction(2 * j + 1, 134)) for j in range(67))
    points = (add(low, node("mul", step, sub(high, low))) for step in steps)
    tests = [substitute(test, {variable.name: point}) for point in points]
    return is_closed(tests[0]) and all(known(each, setting) for each in tests)
