"""Arguments that prove a whole comparison, each by way of simpler questions for the solver."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import lcm

from checker.kernel.analysis.closing import close, closed_form, is_entangled
from checker.kernel.analysis.conditions import (
    between,
    conditions,
    has,
    infinite,
    is_elementary,
    known,
    require,
)
from checker.kernel.analysis.derivatives import differentiate
from checker.kernel.analysis.expectations import Chance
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
from checker.kernel.analysis.setting import FalseEverywhereError, Setting
from checker.kernel.analysis.trigonometry import CIRCULAR, HYPERBOLIC, vanishes
from checker.kernel.limits import Budget, DeclinedError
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
    number,
    substitute,
    subterms,
    symbol,
)

MOST_DERIVATIVES = 5
_ARCS = ("arctan", "arcsin", "arccos")
_TRANSCENDENTAL = frozenset((*CIRCULAR, *HYPERBOLIC, *_ARCS, "exp", "log"))


def proves(goal: Term, setting: Setting) -> bool:
    """Does the goal hold, wherever its terms have values?"""
    if goal.op not in ("=", "<", "<=", ">", ">=", "divides") or not all(
        map(setting.is_number, goal.args)
    ):
        return False
    if setting.numerals in ("field", "ring", "other"):
        return False
    for method, argument in (
        ("trigonometric identity", _by_identity),
        ("comparison term by term", _termwise),
        ("sign of the derivative", _by_slope),
        ("induction", _by_induction),
    ):
        try:
            if argument(goal, replace(setting, budget=Budget(15_000))):
                setting.record(method)
                return True
        except (DeclinedError, FalseEverywhereError):
            continue
    return False


def _excess(goal: Term) -> Term:
    """What the comparison says is positive, or not negative, or zero."""
    return sub(*goal.args[::-1]) if "<" in goal.op else sub(*goal.args)


def _transcendental(term: Term) -> Iterator[Term]:
    for part in subterms(term):
        if (part.op == "function" and part.name in _TRANSCENDENTAL) or (
            part.op == "pow" and (part.args[0] == E or free_symbols(part.args[1]))
        ):
            yield part


def _by_identity(goal: Term, setting: Setting) -> bool:
    goal = closed_form(goal, setting)
    if goal.op not in ("=", "<=", ">=") or not any(_transcendental(goal)):
        return False
    if _is_zero(_excess(goal), setting):
        return True
    left, right = goal.args
    return (
        has(goal, "root", "abs")
        and setting.is_real(sub(left, right))
        and vanishes(sub(power(left, 2), power(right, 2)), setting)
        and known(node(">=", mul(left, right), ZERO), setting)
    )


def _is_zero(term: Term, setting: Setting) -> bool:
    return vanishes(term, setting) or _angles_cancel(term, setting)


def _angles_cancel(term: Term, setting: Setting) -> bool:
    """A sum of angles is 0 if it turns the real line into itself and is less than a half turn."""
    if not any(part.name in _ARCS for part in subterms(term)) or not setting.is_real(term):
        return False
    parts = expand(term, setting)
    arcs = [monomial for monomial in parts if has(build_monomial(monomial), *_ARCS)]
    if len(arcs) == 1 and (arc := build_monomial(arcs[0])).name in _ARCS:
        weight = parts.pop(arcs[0])
        return _is_angle(
            arc, build({key: -value / weight for key, value in parts.items()}), setting
        )
    scale = lcm(*(value.denominator for monomial, value in parts.items() if monomial != ((PI, 1),)))

    def rotation(i: Term) -> Term:
        factors = []
        for monomial, value in parts.items():
            angle = build_monomial(monomial)
            if angle.op == "function" and angle.name in _ARCS:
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


def _termwise(goal: Term, setting: Setting) -> bool:
    """Sums, integrals or means over one range, gathered into one whose body is not negative."""
    kinds = ("sum", "integral", "expectation")
    if goal.op not in ("<=", ">=") or not any(part.op in kinds for part in subterms(goal)):
        return False
    gathered: list[tuple[Term, Term]] = []
    rest = []
    for monomial, value in expand(_excess(goal), setting).items():
        inner = [
            x.args[0]
            if x.op == "function" and x.name in ("abs", "norm") and len(x.args) == 1
            else x
            for x, _ in monomial
        ]
        at = next(
            (at for at, x in enumerate(inner) if x.op in kinds and monomial[at][1] == 1), None
        )
        if at is None:
            rest.append(build_monomial(monomial, value))
            continue
        weight, whole = build_monomial(monomial[:at] + monomial[at + 1 :], value), inner[at]
        if whole != monomial[at][0]:  # The size of the whole is at most the sum of the sizes.
            if monomial[at][0].name == "abs" and not setting.is_number(whole):
                return False
            require(setting, node("<=", weight, ZERO))
            whole = whole._replace(
                args=(function(monomial[at][0].name, whole.args[0]), *whole.args[1:])
            )
        gathered.append((weight, whole))
    if len({(whole.op, whole.args[1:]) for _, whole in gathered}) != 1:
        return False
    if any(is_entangled(whole, setting) for _, whole in gathered if whole.name):
        return False
    op, ends, spare = gathered[0][1].op, gathered[0][1].args[1:], add(*rest)
    x = setting.variable("integer" if op == "sum" else "real")
    body = add(
        *(mul(weight, substitute(whole.args[0], {whole.name: x})) for weight, whole in gathered)
    )
    if not setting.is_real(add(body, spare, *(end for end in ends if not infinite(end)))):
        return False
    size: Term | None = ONE
    if op == "expectation":
        chance = Chance(setting)
        if chance.variables(add(spare, *(weight for weight, _ in gathered))):
            return False
        inside = setting.assuming(*chance.supports(body))
    else:
        low, high = ends
        if infinite(low) > 0 or infinite(high) < 0:
            return False
        size = (
            None
            if infinite(low) or infinite(high)
            else add(high, neg(low), ONE if op == "sum" else ZERO)
        )
        if op == "integral" and size:
            require(setting, node("<=", low, high))
        inside = setting.assuming(*between(low, x, high, "<=" if op == "sum" else "<"))
    body, spare = close(body, inside), close(spare, setting)
    enough = node(">=", spare, ZERO)
    if size is None or spare == ZERO:
        return known(enough, setting) and known(node(">=", body, ZERO), inside)
    if op == "sum" and not all(map(setting.is_integer, ends)):
        return False
    return known(node("or", node(">", size, ZERO), enough), setting) and known(
        node(">=", add(mul(size, body), spare), ZERO), inside
    )


def _by_slope(goal: Term, setting: Setting) -> bool:
    """From a point where the comparison holds, along a stretch where it only gets better."""
    goal = closed_form(goal, setting)
    if goal.op not in ("=", "<", "<=", ">", ">=") or not is_elementary(goal):
        return False
    excess = _excess(goal)
    names = sorted(set().union(*map(free_symbols, _transcendental(excess))))
    if len(free_symbols(excess)) > 3 or not setting.is_real(excess):
        return False
    if goal.op == "=" and not any(part.name in (*_ARCS, "log") for part in subterms(goal)):
        return False
    relation = goal.op.replace("<", ">")
    for name in names[:2]:
        others = [symbol(other) for other in names if other != name]
        for anchor in (
            ZERO,
            ONE,
            *others[:1],
            *([neg(ONE)] if relation == "=" else [E, div(ONE, E)]),
        ):
            x = symbol(name)
            if not _has_value(substitute(excess, {name: anchor}), setting):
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


def _has_value(term: Term, setting: Setting) -> bool:
    try:
        return all(known(condition, setting) for condition in conditions(term, "value", setting))
    except DeclinedError:
        return False


def _compares(term: Term, relation: str, setting: Setting) -> bool:
    return (relation != ">" and _is_zero(term, setting)) or known(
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
        and _has_value(start, setting)
        and _compares(start, ">=", setting)
        and _grows(slope, t, anchor, side, relation, depth - 1, inside)
    )


def _by_induction(goal: Term, setting: Setting) -> bool:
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
        if not _has_value(claim, where):
            raise DeclinedError
        return claim

    base = instance(first, setting)
    if not (known(base, setting) or (goal.op == "=" and vanishes(_excess(base), setting))):
        return False
    before, after = instance(m, inside), instance(add(m, ONE), inside)
    if goal.op == "=" and vanishes(sub(_excess(after), _excess(before)), setting):
        return True
    return known(after, inside.assuming(before))
