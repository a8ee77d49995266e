"""Comparisons in one real variable, proved by the sign of a derivative."""

from checker.kernel.analysis.closing import closed_form
from checker.kernel.analysis.conditions import (
    between,
    conditions,
    excess_of,
    has_value,
    is_elementary,
    known,
    require,
)
from checker.kernel.analysis.derivatives import differentiate
from checker.kernel.analysis.identities import ARCS, is_zero, transcendental
from checker.kernel.analysis.polynomials import (
    div,
    mul,
    neg,
    rational,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.limits import DeclinedError
from checker.model.term import (
    ONE,
    ZERO,
    E,
    Term,
    free_symbols,
    node,
    substitute,
    subterms,
    symbol,
)

MOST_DERIVATIVES = 5


def by_slope(goal: Term, setting: Setting) -> bool:
    """From a point where the comparison holds, along a stretch where it only gets better."""
    goal = closed_form(goal, setting)
    if goal.op not in ("=", "<", "<=", ">", ">=") or not is_elementary(goal):
        return False
    excess = excess_of(goal)
    names = sorted(set().union(*map(free_symbols, transcendental(excess))))
    if len(free_symbols(excess)) > 2 or not setting.is_real(excess):
        return False
    if goal.op == "=" and not any(part.name in (*ARCS, "log") for part in subterms(goal)):
        return False
    relation = goal.op.replace("<", ">")
    for name in [name for name in names if not setting.is_integer(symbol(name))][:2]:
        others = [symbol(other) for other in names if other != name]
        for anchor in (
            ZERO,
            ONE,
            *others[:1],
            *([neg(ONE)] if relation == "=" else [E, div(ONE, E)]),
        ):
            x = symbol(name)
            if not has_value(substitute(excess, {name: anchor}), setting):
                continue
            start = substitute(excess, {name: anchor})
            if not _compares(start, "=" if relation == "=" else ">=", setting):
                continue
            if relation == ">" and not known(
                node("or", node("!=", x, anchor), node(">", start, ZERO)), setting
            ):
                continue
            if all(
                known(node("<=" if side > 0 else ">=", x, anchor), setting)
                or _grows(excess, x, anchor, side, relation, MOST_DERIVATIVES, setting)
                for side in (1, -1)
            ):
                return True
    return False


def _compares(term: Term, relation: str, setting: Setting) -> bool:
    return (relation != ">" and is_zero(term, setting)) or known(
        node(relation, term, ZERO), setting
    )


def _grows(
    f: Term, x: Term, anchor: Term, side: int, relation: str, depth: int, setting: Setting
) -> bool:
    """Does f(x) - f(anchor) stand in the relation to 0, when x is on that side of the anchor?"""
    t = setting.variable("real")
    f = substitute(f, {x.name: t})
    low, high = (anchor, x) if side > 0 else (x, anchor)
    closed = setting.assuming(node("<", low, high), *between(low, t, high, "<="))
    inside = setting.assuming(*between(low, t, high))
    needed: list[Term] = []
    try:
        require(closed, *conditions(f, "continuous", setting, t))
        slope = mul(rational(side), differentiate(f, t, setting, needed))
        require(inside, *needed)
    except DeclinedError:
        return False
    if _compares(slope, relation, inside):
        return True
    start = substitute(slope, {t.name: anchor})
    return (
        depth > 1
        and relation != "="
        and has_value(start, setting)
        and _compares(start, ">=", setting)
        and _grows(slope, t, anchor, side, relation, depth - 1, inside)
    )
