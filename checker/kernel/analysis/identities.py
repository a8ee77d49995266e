"""Equations among trigonometric functions and their inverses."""

from collections.abc import Iterator
from math import lcm

from checker.kernel.analysis.closing import closed_form
from checker.kernel.analysis.conditions import (
    between,
    excess_of,
    has,
    known,
)
from checker.kernel.analysis.polynomials import (
    add,
    build,
    build_monomial,
    div,
    expand,
    mul,
    neg,
    power,
    rational,
    sub,
    tidy,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.analysis.trigonometry import CIRCULAR, HYPERBOLIC, vanishes
from checker.model.term import (
    IMAGINARY,
    ONE,
    PI,
    TWO,
    ZERO,
    E,
    Term,
    free_symbols,
    function,
    node,
    subterms,
)

ARCS = ("arctan", "arcsin", "arccos")
_TRANSCENDENTAL = frozenset((*CIRCULAR, *HYPERBOLIC, *ARCS, "exp", "log"))


def transcendental(term: Term) -> Iterator[Term]:
    for part in subterms(term):
        if (part.op == "function" and part.name in _TRANSCENDENTAL) or (
            part.op == "pow" and (part.args[0] == E or free_symbols(part.args[1]))
        ):
            yield part


def by_identity(goal: Term, setting: Setting) -> bool:
    goal = closed_form(goal, setting)
    if goal.op not in ("=", "<=", ">=") or not any(transcendental(goal)):
        return False
    if is_zero(excess_of(goal), setting):
        return True
    left, right = goal.args
    return (
        has(goal, "root", "abs")
        and setting.is_real(sub(left, right))
        and vanishes(sub(power(left, 2), power(right, 2)), setting)
        and known(node(">=", mul(left, right), ZERO), setting)
    )


def is_zero(term: Term, setting: Setting) -> bool:
    return vanishes(term, setting) or _angles_cancel(term, setting)


def _angles_cancel(term: Term, setting: Setting) -> bool:
    """A sum of angles is 0 if it turns the real line into itself and is less than a half turn."""
    if not any(part.name in ARCS for part in subterms(term)) or not setting.is_real(term):
        return False
    parts = expand(term, setting)
    arcs = [monomial for monomial in parts if has(build_monomial(monomial), *ARCS)]
    if len(arcs) == 1 and (arc := build_monomial(arcs[0])).name in ARCS:
        weight = parts.pop(arcs[0])
        return _is_angle(
            arc, build({key: -value / weight for key, value in parts.items()}), setting
        )
    scale = lcm(*(value.denominator for monomial, value in parts.items() if monomial != ((PI, 1),)))

    def rotation(i: Term) -> Term:
        factors = []
        for monomial, value in parts.items():
            angle = build_monomial(monomial)
            if angle.op == "function" and angle.name in ARCS:
                x = angle.args[0]
                side = node("root", tidy(sub(ONE, power(x, 2)), setting), TWO)
                real, imaginary = {"arctan": (ONE, x), "arcsin": (side, x), "arccos": (x, side)}[
                    angle.name
                ]
                factors.append(power(add(real, mul(i, imaginary)), int(value * scale)))
            else:
                factors.append(function("exp", mul(i, rational(value * scale), angle)))
        return mul(*factors)

    small = node("<", function("abs", mul(rational(scale), term)), PI)
    return vanishes(sub(rotation(IMAGINARY), rotation(neg(IMAGINARY))), setting) and known(
        small, setting
    )


def _is_angle(arc: Term, angle: Term, setting: Setting) -> bool:
    half = div(PI, TWO)
    low, high = (ZERO, PI) if arc.name == "arccos" else (neg(half), half)
    inside = between(low, angle, high, "<" if arc.name == "arctan" else "<=")
    undone = sub(function(arc.name[3:], angle), arc.args[0])
    return vanishes(undone, setting) and known(node("and", *inside), setting)
