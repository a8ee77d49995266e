"""Rewrite each binder and each mean, innermost first, by the rule for its kind.

A bound variable is first renamed to a fresh one, so that no hypothesis is taken to speak of it.
"""

from dataclasses import replace

from checker.kernel.analysis.atoms import atom
from checker.kernel.analysis.conditions import FALSE, between, has, infinite
from checker.kernel.analysis.derivatives import at_a_kink, derivative
from checker.kernel.analysis.expectations import Chance
from checker.kernel.analysis.integrals import integral
from checker.kernel.analysis.limits import SIDES, approaching, limit
from checker.kernel.analysis.polynomials import integer_value, mentions, neg, sub
from checker.kernel.analysis.series import infinite_product, series
from checker.kernel.analysis.setting import DivergenceError, FalseEverywhereError, Setting
from checker.kernel.analysis.sums import finite_product, finite_sum, unrolled
from checker.kernel.analysis.taylor import by_series
from checker.kernel.limits import DeclinedError
from checker.kernel.shapes import ANALYTIC, CHANCE, shape
from checker.model.notation import show
from checker.model.term import (
    COMPARISONS,
    INFINITY,
    TRUE,
    Term,
    free_symbols,
    node,
    substitute,
    subterms,
    symbol,
)

_INDICES = frozenset("ijkmnN")  # Letters that may run through the integers without saying so.


def closed_form(term: Term, setting: Setting) -> Term:
    """An equal term, wherever this one has a value, in which what is left of the sums, integrals,
    limits and means is in canonical form."""
    if setting.numerals == "other" or not _has_work(term):
        return term
    if term not in setting.closed:
        compared = term.op in COMPARISONS
        setting.closed[term] = _comparison(term, setting) if compared else close(term, setting)
    return setting.closed[term]


def _has_work(term: Term) -> bool:
    return has(term, *ANALYTIC)


def _comparison(term: Term, setting: Setting) -> Term:
    sides, signs = list(term.args), {}
    for at, side in enumerate(term.args):
        try:
            sides[at] = _rewritten(side, setting) if side.op in ANALYTIC else close(side, setting)
        except DivergenceError as error:
            signs[at], sides[at] = error.sign, _no_number(side, error.sign)
        except DeclinedError:
            pass
    closed = term._replace(args=tuple(sides))
    other = [side for at, side in enumerate(sides) if at not in signs]
    if not signs:
        return _against_infinity(closed, setting) if closed != term else term
    # A side that stays a binder may diverge as well.
    if not all(
        infinite(side) or (setting.is_number(side) and not _has_work(side)) for side in other
    ):
        return closed
    if free_symbols(term) != set().union(*(free_symbols(term.args[at]) for at in signs)):
        return closed  # A letter that is only on the other side may stand for ∞.
    left, right = (signs.get(at, infinite(side)) for at, side in enumerate(sides))
    if 0 in signs.values():
        if term.op != "=" or not other or infinite(other[0]):
            return closed
    elif _extended(term.op, left, right):
        return TRUE
    at, sign = min(signs.items())
    what = term.args[at].op.strip("+-")
    missing = "does not exist" if what in ("limit", "derivative") else "diverges"
    raise FalseEverywhereError(
        f"the {what} {('diverges to -∞', missing, 'diverges to ∞')[sign + 1]}"
    )


def _no_number(term: Term, sign: int) -> Term:
    """A stand-in that has no sort, so that no arithmetic is done with it."""
    missing = Term("opaque", tuple(map(symbol, sorted(free_symbols(term)))), show(term))
    return (neg(INFINITY), missing, INFINITY)[sign + 1]


def _extended(op: str, left: int, right: int) -> bool:
    """Compare -∞, a number and ∞, given as -1, 0 and 1."""
    if op == "!=":
        return left != right
    return ("=" if left == right else "<" if left < right else ">") in op


def _against_infinity(term: Term, setting: Setting) -> Term:
    """A side that has come out as a number is less than ∞."""
    finite = [side for side in term.args if not infinite(side)]
    if len(finite) != 1 or _has_work(finite[0]) or not setting.is_real(finite[0]):
        return term
    if any(part.op in ("apply", "opaque") for part in subterms(finite[0])):
        return term  # It may take the value ∞.
    return TRUE if _extended(term.op, *map(infinite, term.args)) else FALSE


def close(term: Term, setting: Setting) -> Term:
    if term.op in ANALYTIC:
        try:
            return _rewritten(term, setting)
        except DivergenceError as error:
            return _no_number(term, error.sign)
        except DeclinedError:
            return term
    if not _has_work(term) or term.op in ("law", "independent"):
        return term
    return Term(term.op, tuple([close(arg, setting) for arg in term.args]), term.name)


def _rewritten(term: Term, setting: Setting) -> Term:
    key = node("under", *setting.assumptions, term)
    if key not in setting.closed:
        setting.closed[key] = _by_kind(term, setting)
    return setting.closed[key]


def _by_kind(term: Term, setting: Setting) -> Term:
    setting.budget.spend(1)
    if term.op in CHANCE:
        return Chance(setting).value(
            term._replace(args=tuple(close(x, setting) for x in term.args))
        )
    body, *ends = term.args
    if is_entangled(term, setting.hypotheses):
        body = _disentangled(term, setting)
    ends = [close(end, setting) for end in ends]
    if term.op == "derivative":
        return _derivative(body, term.name, ends[0], setting)
    if term.op in SIDES:
        return _limit(term.op, body, term.name, ends[0], setting)
    low, high = ends
    if term.op == "integral":
        x = setting.variable("real")
        spans = (node("and", *between(a, x, b)) for a, b in ((low, high), (high, low)))
        ordered = infinite(low) < infinite(high)
        inside = setting.assuming(next(spans) if ordered else node("or", *spans))
        body = close(substitute(body, {term.name: x}), inside)
        return _or_atom(term.op, body, x, (low, high), setting)
    if not (setting.is_integer(low) and (setting.is_integer(high) or high == INFINITY)):
        raise DeclinedError
    if high != INFINITY and (
        terms := unrolled(term.op, body, symbol(term.name), low, high, setting)
    ):
        setting.record("writing out the terms")
        return close(terms, setting)
    k = setting.variable(setting.sort(low))
    inside = setting.assuming(*between(low, k, high, "<="))
    body = close(substitute(body, {term.name: k}), inside)
    return _or_atom(term.op, body, k, (low, high), setting)


def _or_atom(op: str, body: Term, x: Term, ends: tuple[Term, ...], setting: Setting) -> Term:
    if setting.sort(body) == "other":
        raise DeclinedError
    try:
        if op in SIDES and ends == (INFINITY,) and _is_partial(body, x, setting):
            whole = body._replace(args=(*body.args[:2], INFINITY))
            return _rewritten(whole, setting)
        if op in SIDES:
            return limit(op, body, x, ends[0], setting)
        if op == "integral":
            return integral(body, x, ends[0], ends[1], setting)
        if ends[1] == INFINITY:
            return (series if op == "sum" else infinite_product)(body, x, ends[0], setting)
        return (finite_sum if op == "sum" else finite_product)(body, x, ends[0], ends[1], setting)
    except DivergenceError:
        raise
    except DeclinedError:
        return atom(op, body, x, ends, setting)


def _is_partial(term: Term, n: Term, setting: Setting) -> bool:
    """Is it the sum or product of the first n terms, give or take a few?"""
    if term.op not in ("sum", "product") or infinite(term.args[2]):
        return False
    fixed = not mentions(term._replace(args=term.args[:2]), n)
    return fixed and integer_value(sub(term.args[2], n), setting) is not None


def is_entangled(term: Term, hypotheses: tuple[Term, ...]) -> bool:
    """May the body depend on the variable in a way that it does not show, as with y = x²?"""
    linked = [h for h in hypotheses if h.op in ("=", "law") and term.name in shape(h).names]
    if not linked:
        return False
    body = term.args[0]
    others = free_symbols(body) - {term.name}
    for hypothesis in linked:
        subjects = hypothesis.args[:1] if hypothesis.op == "law" else hypothesis.args
        if any(subject.op == "symbol" and subject.name in others for subject in subjects):
            return True
    return any(part.op in CHANCE for part in subterms(body))


def _disentangled(term: Term, setting: Setting) -> Term:
    """A mean under a law that has the variable for a parameter, as a function of it."""
    laws = tuple(h if h.op in ("law", "independent") else TRUE for h in setting.hypotheses)
    # What the hypotheses say of the parameter need not hold of the variable.
    blind = replace(setting, holds=lambda _: False, hypotheses=laws, facts=[], closed={})
    body = close(term.args[0], blind)
    if _has_work(body) or is_entangled(term._replace(args=(body,)), setting.hypotheses):
        raise DeclinedError
    if Chance(setting).variables(body):
        raise DeclinedError
    return body


def _derivative(body: Term, name: str, point: Term, setting: Setting) -> Term:
    order = 1
    while body.op == "derivative" and body.name == name and body.args[1] == symbol(name):
        body, order = body.args[0], order + 1
    if not setting.is_number(point) or (free_symbols(body) and name not in free_symbols(body)):
        raise DeclinedError  # dy/dx is not 0.
    x = setting.variable("real" if setting.is_real(point) else "complex")
    body = close(substitute(body, {name: x}), setting)
    try:
        return derivative(body, x, order, point, setting)
    except DeclinedError:
        if order > 1:
            setting.record("differentiation")
            return by_series(body, x, order, point)
    try:
        return at_a_kink(body, x, point, setting)
    except DivergenceError:
        raise DivergenceError(0) from None
    except DeclinedError:
        return atom("derivative", body, x, (point,), setting)


def _limit(op: str, body: Term, name: str, point: Term, setting: Setting) -> Term:
    sort = setting.sorts.get(name, "real")
    if sort not in ("natural", "integer", "rational", "real"):
        raise DeclinedError
    if free_symbols(body) and not mentions(body, symbol(name)):
        raise DeclinedError
    x = setting.variable("integer" if point == neg(INFINITY) and sort == "natural" else sort)
    inside = setting.assuming(*approaching(x, point, SIDES[op]))
    body = close(substitute(body, {name: x}), inside)
    try:
        return _or_atom(op, body, x, (point,), setting)
    except DivergenceError as error:
        # A limit may exist along the part of the line that the text has in mind.
        restricted = any(name in free_symbols(h) for h in setting.hypotheses) or name in _INDICES
        if not error.sign and not setting.is_integer(x) and (restricted or sort == "rational"):
            raise DeclinedError from None
        raise
