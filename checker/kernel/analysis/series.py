"""Series and infinite products. Convergence is settled first, and apart from the value, since
the methods that find a sum also give one to 1 + 3 + 9 + …"""

from typing import Any

from checker.kernel.analysis.atoms import atom, by_linearity, is_known
from checker.kernel.analysis.conditions import (
    conditions,
    granted,
    has,
    is_elementary,
    known,
    require,
    sign_of,
)
from checker.kernel.analysis.limits import limit
from checker.kernel.analysis.maclaurin import maclaurin
from checker.kernel.analysis.polynomials import (
    Monomial,
    add,
    build_monomial,
    div,
    integer_value,
    line,
    mentions,
    mul,
    neg,
    separate,
    sub,
)
from checker.kernel.analysis.setting import DivergenceError, Setting
from checker.kernel.analysis.summation import summand, tail
from checker.kernel.analysis.sums import MOST_PEELED, finite_product, finite_sum, shifted, unrolled
from checker.kernel.evaluation import enclose
from checker.kernel.limits import DeclinedError
from checker.model.term import INFINITY, ONE, ZERO, Term, function, node, substitute, subterms


def series(body: Term, variable: Term, first: Term, setting: Setting) -> Term:
    if not is_elementary(body):
        alone = len(separate(body, variable, setting)) == 1
        return by_linearity(
            body, variable, lambda core: _of_piece(core, variable, first, alone, setting), setting
        )
    if not setting.is_number(body):
        raise DeclinedError
    setting = setting.assuming(*granted(body, variable, setting))
    inside = setting.assuming(node(">=", variable, first))
    require(inside, *conditions(body, "value", setting, variable))
    try:
        result = by_linearity(
            body, variable, lambda core: _exactly(core, variable, first, setting), setting
        )
        setting.record("summation")
        return result
    except DeclinedError:
        pass
    _reject_geometric(body, variable, first, setting)
    _reject_divergent(body, variable, setting)
    if _lacks_range(body, variable, setting):
        raise DeclinedError
    try:
        return _proposed("sum", body, variable, first, setting)
    except DeclinedError:
        return _by_partial_results("sum", body, variable, first, setting)


def infinite_product(body: Term, variable: Term, first: Term, setting: Setting) -> Term:
    if not is_elementary(body):
        raise DeclinedError
    inside = setting.assuming(node(">=", variable, first))
    require(inside, *conditions(body, "value", setting, variable))
    try:
        return _proposed("product", body, variable, first, setting)
    except DeclinedError:
        return _by_partial_results("product", body, variable, first, setting)


def _of_piece(core: Monomial, variable: Term, first: Term, alone: bool, setting: Setting) -> Term:
    body = build_monomial(core)
    if is_known(core):
        return series(body, variable, first, setting)
    # Only a series that converges may be shifted: Σ (a_{k+1} - a_k) is not -a_0.
    if alone:
        body, shift = shifted(body, variable, setting)
        first = add(first, shift)
    whole = atom("sum", body, variable, (first, INFINITY), setting)
    earlier = setting.ranges.setdefault(Term("series", whole.args[:1]), [])
    for start, _ in earlier:
        gap = integer_value(sub(start, first), setting)
        if gap is not None and abs(gap) <= MOST_PEELED:
            low, high = (first, start) if gap > 0 else (start, first)
            if head := unrolled("sum", body, variable, low, sub(high, ONE), setting):
                shared = whole._replace(args=(whole.args[0], start, INFINITY))
                return add(head if gap > 0 else neg(head), shared)
    earlier.append((whole.args[1], INFINITY))
    return whole


def _exactly(core: Monomial, variable: Term, first: Term, setting: Setting) -> Term:
    """A power of the index times a geometric term, or a textbook series."""
    parts = summand(core, variable, setting)
    ratio = div(parts.up, parts.down)
    require(setting, node("!=", parts.down, ZERO))
    if not parts.rest:
        require(setting, node("<", function("abs", parts.up), function("abs", parts.down)))
        return mul(
            tail(parts.degree, ratio, first), substitute(parts.geometric, {variable.name: first})
        )
    return maclaurin(core, parts, variable, first, setting)


def _lacks_range(body: Term, variable: Term, setting: Setting) -> bool:
    """Is it a power series whose ratio may lie beyond 1? SymPy is slow to say the same."""
    try:
        pieces = [
            summand(core, variable, setting) for _, core, _ in separate(body, variable, setting)
        ]
    except DeclinedError:
        return False
    rests = [atom for parts in pieces for atom, _ in parts.rest]
    if any(has(atom, "function") or _is_exponential(atom, variable) for atom in rests):
        return False
    ratios = ((function("abs", parts.up), function("abs", parts.down)) for parts in pieces)
    return not rests or not all(known(node("<=", *sizes), setting) for sizes in ratios)


def _is_exponential(term: Term, variable: Term) -> bool:
    return any(part.op == "pow" and mentions(part.args[1], variable) for part in subterms(term))


def _reject_geometric(body: Term, variable: Term, first: Term, setting: Setting) -> None:
    """A geometric series that is not known to converge diverges, or else we cannot say."""
    pieces = separate(body, variable, setting)
    parts = summand(pieces[0][1], variable, setting) if len(pieces) == 1 else None
    if parts is None or parts.rest or parts.degree or not setting.is_real(body):
        return
    ratio, start = div(parts.up, parts.down), substitute(body, {variable.name: first})
    require(setting, node(">=", function("abs", ratio), ONE), node("!=", start, ZERO))
    setting.record("summation")
    growing = known(node(">=", ratio, ONE), setting)
    raise DivergenceError(sign_of(start, setting) if growing else 0)


def _reject_divergent(body: Term, variable: Term, setting: Setting) -> None:
    """The terms tend to 0, and faster than 1/(k log k) unless they change sign."""
    if _plainly_convergent(body, variable, setting):
        return
    for weight in (variable, mul(variable, function("log", variable)), ONE):
        try:
            sign = sign_of(limit("limit", mul(weight, body), variable, INFINITY, setting), setting)
        except DivergenceError as error:
            if error.sign or weight == ONE:
                raise
        except DeclinedError:
            continue
        else:
            if sign:
                raise DivergenceError(sign)


def _plainly_convergent(body: Term, variable: Term, setting: Setting) -> bool:
    """Saves three limits on most series. Nothing is concluded from it."""
    from checker.kernel.analysis.proposals import Question

    try:
        return _converges_at(body, variable, next(Question(variable, [body], setting).samples()))
    except DeclinedError:
        return False


def _converges_at(body: Term, variable: Term, point: dict[Term, Any]) -> bool:
    """Far out, do the terms (or their sums in pairs) shrink like k^(-1.2) or faster?"""
    import mpmath

    from checker.kernel.analysis.proposals import numerically

    at = numerically(body, variable, point)
    with mpmath.workdps(60):
        far = [10**n + j for n in (16, 24) for j in (0, 1, 2)]
        return all(abs(at(k)) < 1e-3 and abs(at(k) + at(k + 1)) < k**-1.2 for k in far)


def _proposed(op: str, body: Term, variable: Term, first: Term, setting: Setting) -> Term:
    import mpmath
    import sympy

    from checker.kernel.analysis import routines
    from checker.kernel.analysis.proposals import Question, attempt, numerically

    factorials = (part.args[0] for part in subterms(body) if part.name == "factorial")
    slopes = (found[0] for x in factorials if (found := line(x, variable, setting)))
    if any(abs(integer_value(slope, setting) or 0) > 2 for slope in slopes):
        raise DeclinedError  # SymPy takes seconds to give up on a series with (4k)! in it.
    question = Question(variable, [body, first], setting)
    f, k, start = map(question.expression, (body, variable, first))

    def estimate(point: dict[Term, Any]) -> Any:
        if not _converges_at(body if op == "sum" else sub(body, ONE), variable, point):
            raise DeclinedError
        routine = mpmath.nsum if op == "sum" else mpmath.nprod
        return routine(numerically(body, variable, point), [int(enclose(first, point)), mpmath.inf])

    propose = routines.series if op == "sum" else routines.infinite_product
    answer = question.chosen(attempt(setting, propose, f, k, start))
    if answer.has(sympy.Sum, sympy.Product, sympy.Limit):
        raise DeclinedError
    whole = atom(op, body, variable, (first, INFINITY), setting)
    result = question.confirmed(answer, whole, estimate)
    setting.record("summation, checked numerically")
    return result


def _by_partial_results(op: str, body: Term, variable: Term, first: Term, setting: Setting) -> Term:
    n = setting.variable("integer")
    finite = finite_sum if op == "sum" else finite_product
    partial = finite(body, variable, first, n, setting.assuming(node(">=", n, first)))
    if any(part.op == op for part in subterms(partial)):
        raise DeclinedError
    return limit("limit", partial, n, INFINITY, setting)
