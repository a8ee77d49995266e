"""How each kind of question is put to SymPy. Nothing that comes back is believed unchecked."""

from collections.abc import Callable
from functools import cache

import sympy
from sympy.concrete.gosper import gosper_sum

from checker.kernel.expressions import Expression

Substitution = tuple[tuple[Expression, Expression], ...]


@cache
def prepare(routine: Callable[..., Expression]) -> None:
    """What SymPy loads and tabulates on first use must not count against that one claim."""
    x = sympy.Symbol("x")
    if routine is not decimal:
        sympy.simplify(x + 1)
    if routine in (finite, series, sympy.integrate):
        sympy.hyperexpand(sympy.hyper((), (), x))
    if routine is sympy.integrate:
        sympy.integrate(sympy.exp(-x), (x, 0, sympy.oo), meijerg=True)


def decimal(f: Expression, at: Substitution, digits: int) -> Expression:
    return f.subs(at).evalf(digits, chop=True)


def finite(
    op: str, f: Expression, k: Expression, first: Expression, last: Expression
) -> Expression:
    routine = sympy.summation if op == "sum" else sympy.product
    if op == "sum" and not (f.has(sympy.binomial) or f.is_rational_function(k)):
        routine = gosper_sum  # The general routine is slow to give up.
    return sympy.gammasimp(routine(sympy.factor(f), (k, first, last)))


def series(f: Expression, k: Expression, first: Expression) -> Expression:
    if isinstance(f, sympy.log) and f.args[0].is_rational_function(k):
        return sympy.log(infinite_product(f.args[0], k, first))
    if f.is_rational_function(k) and (found := _by_partial_fractions(f, k, first)) is not None:
        return found
    return sympy.expand_func(sympy.summation(f, (k, first, sympy.oo)))


def _by_partial_fractions(f: Expression, k: Expression, first: Expression) -> Expression:
    """When every pole is simple and rational, the sum is one of values of the digamma function."""
    top, bottom = sympy.cancel(f).as_numer_denom()
    poles = sympy.roots(bottom, k, filter="Q")
    if len(poles) != sympy.degree(bottom, k):
        return None
    parts = ((top / bottom.diff(k)).subs(k, x) * sympy.digamma(first - x) for x in poles)
    return sympy.expand(sympy.expand_func(-sympy.Add(*parts)))


def infinite_product(f: Expression, k: Expression, first: Expression) -> Expression:
    """A convergent product of rational terms is a quotient of values of Γ."""
    if not f.is_rational_function(k):
        return None
    top, bottom = (sympy.roots(part, k, multiple=True) for part in sympy.cancel(f).as_numer_denom())
    below, above = (sympy.Mul(*(sympy.gamma(first - x) for x in xs)) for xs in (top, bottom))
    return sympy.simplify(sympy.gammasimp(above / below))


def limit(f: Expression, x: Expression, there: Substitution, back: Substitution) -> Expression:
    """At +∞. SymPy is far quicker with Stirling's formula than with factorials."""

    def stirling(n: Expression) -> Expression:
        if not (n.has(x) and n.is_polynomial(x) and sympy.LC(n, x).is_positive):
            return sympy.factorial(n)
        return sympy.sqrt(2 * sympy.pi * n) * sympy.exp(n * sympy.log(n) - n + 1 / (12 * n))

    if f.has(sympy.factorial, sympy.binomial):
        f = sympy.combsimp(f).rewrite(sympy.factorial).replace(sympy.factorial, stirling)
    f = f.replace(
        lambda part: part.is_Pow and part.exp.has(x) and part.base.is_positive,
        lambda part: sympy.exp(sympy.expand(part.exp * sympy.log(part.base))),
    )
    return sympy.limit(f.subs(there), x, sympy.oo).subs(back)


def square_root(u: Expression, x: Expression) -> Expression:
    """Something whose square is u, with no root of x left in it."""
    halved = sympy.trigsimp(sympy.expand_trig(u.subs(x, 2 * x))).subs(x, x / 2)
    for form in (u, sympy.trigsimp(u), halved):
        side = sympy.sqrt(sympy.factor(form))
        if not any(part.has(x) and part.exp.q > 1 for part in side.atoms(sympy.Pow)):
            return side.replace(sympy.Abs, lambda y: y)
    return None


def with_roots_merged(f: Expression) -> Expression:
    merged = sympy.powdenest(f, force=True)
    return merged if sympy.count_ops(merged) < sympy.count_ops(f) else f
