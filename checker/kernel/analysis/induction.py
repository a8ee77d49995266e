"""Induction on an integer that counts terms or stands in an exponent or a factorial."""

from fractions import Fraction

from checker.kernel.analysis.closing import close
from checker.kernel.analysis.conditions import (
    excess_of,
    has,
    has_value,
    known,
)
from checker.kernel.analysis.polynomials import (
    add,
    sub,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.analysis.trigonometry import vanishes
from checker.kernel.limits import DeclinedError
from checker.model.term import (
    ONE,
    Term,
    free_symbols,
    node,
    number,
    substitute,
    subterms,
    symbol,
)


def by_induction(goal: Term, setting: Setting) -> bool:
    if goal.op != "=" and has(goal, "apply"):
        return False  # No hypothesis can bound every term of an unknown sequence.
    counters: set[str] = set()
    for part in subterms(goal):
        if part.op in ("pow", "sum", "product") or part.name in ("factorial", "binomial"):
            counters.update(*map(free_symbols, part.args[part.op != "function" :]))
    names = sorted(
        name for name in counters & free_symbols(goal) if setting.is_integer(symbol(name))
    )
    return any(_inducts(goal, symbol(name), setting) for name in names[:2])


def _inducts(goal: Term, n: Term, setting: Setting) -> bool:
    stated = {
        int(Fraction(part.name)) + step
        for hypothesis in setting.hypotheses
        if hypothesis.op in ("<", "<=", ">", ">=") and n in hypothesis.args
        for part in hypothesis.args
        if part.op == "number" and len(part.name) < 4
        for step in (0, 1)
    }
    starts = (number(start) for start in sorted(stated | {0, 1}, reverse=True))
    first = next((start for start in starts if known(node(">=", n, start), setting)), None)
    if first is None:
        return False
    m = setting.variable("natural")
    inside = setting.assuming(node("<=", first, m), node("<", m, n))

    def instance(index: Term, where: Setting) -> Term:
        claim = close(substitute(goal, {n.name: index}), where)
        if not has_value(claim, where):
            raise DeclinedError
        return claim

    base = instance(first, setting)
    if not (known(base, setting) or (goal.op == "=" and vanishes(excess_of(base), setting))):
        return False
    before, after = instance(m, inside), instance(add(m, ONE), inside)
    if goal.op == "=" and vanishes(sub(excess_of(after), excess_of(before)), setting):
        return True
    return known(after, inside.assuming(before))
