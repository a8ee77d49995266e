"""What we know of each function at one argument u, where its value is y."""

from collections.abc import Callable
from itertools import pairwise

from checker.kernel.analysis.polynomials import (
    add,
    div,
    mul,
    neg,
    power,
    sub,
)
from checker.model.term import (
    ONE,
    PI,
    TWO,
    ZERO,
    Term,
    function,
    node,
)

HALF_TURN = div(PI, TWO)


def lt(*chain: Term) -> Term:
    return node("and", *(node("<", a, b) for a, b in pairwise(chain)))


def le(*chain: Term) -> Term:
    return node("and", *(node("<=", a, b) for a, b in pairwise(chain)))


def eq(a: Term, b: Term) -> Term:
    return node("=", a, b)


def when(*parts: Term) -> Term:
    """The last, if all the others."""
    return node("implies", node("and", *parts[:-1]), parts[-1])


def ordered_alike(a: Term, b: Term, c: Term, d: Term) -> Term:
    """a is to b as c is to d: below, equal or above."""
    return node("and", when(lt(a, b), lt(c, d)), when(eq(a, b), eq(c, d)), when(lt(b, a), lt(d, c)))


def _touches(u: Term, at: Term, below: Term, above: Term) -> Term:
    """below < above, except that they are equal at one point."""
    return node("and", when(eq(u, at), eq(below, above)), when(node("!=", u, at), lt(below, above)))


def _exp(u: Term, y: Term) -> list[Term]:
    return [
        lt(ZERO, y),
        _touches(u, ZERO, add(ONE, u), y),
        ordered_alike(u, ZERO, y, ONE),
        _touches(u, ZERO, mul(y, sub(ONE, u)), ONE),
    ]


def _log(u: Term, y: Term) -> list[Term]:
    return [
        when(lt(ZERO, u), fact)
        for fact in (
            _touches(u, ONE, y, sub(u, ONE)),
            ordered_alike(u, ONE, y, ZERO),
            _touches(u, ONE, sub(u, ONE), mul(u, y)),
        )
    ]


def _sin(u: Term, y: Term) -> list[Term]:
    return [
        le(neg(ONE), y, ONE),
        ordered_alike(ZERO, u, y, u),
        ordered_alike(ZERO, u, neg(u), y),
        when(lt(ZERO, u, PI), lt(ZERO, y)),
        when(lt(neg(PI), u, ZERO), lt(y, ZERO)),
        when(eq(u, PI), eq(y, ZERO)),
        eq(add(power(y, 2), power(function("cos", u), 2)), ONE),
    ]


def _cos(u: Term, y: Term) -> list[Term]:
    return [
        le(neg(ONE), y, ONE),
        _touches(u, ZERO, sub(TWO, power(u, 2)), mul(TWO, y)),
        when(le(ZERO, u, PI), ordered_alike(u, HALF_TURN, ZERO, y)),
        when(le(neg(PI), u, ZERO), ordered_alike(neg(HALF_TURN), u, ZERO, y)),
    ]


def _quotient(top: str, bottom: str) -> Callable[[Term, Term], list[Term]]:
    def facts(u: Term, y: Term) -> list[Term]:
        divisor = function(bottom, u)
        return [
            when(node("!=", divisor, ZERO), eq(mul(y, divisor), function(top, u) if top else ONE))
        ]

    return facts


def _factorial(n: Term, y: Term) -> list[Term]:
    natural = (node("integer", n), le(ZERO, n))
    return [when(*natural, node("and", le(ONE, y), le(n, y), when(le(n, ONE), eq(y, ONE))))]


def about_binomial(n: Term, k: Term, y: Term) -> list[Term]:
    return [
        when(le(ZERO, k, n), le(ONE, y)),
        when(le(ZERO, n), node("or", lt(k, ZERO), lt(n, k)), eq(y, ZERO)),
        when(le(ZERO, n), node("or", eq(k, ZERO), eq(k, n)), eq(y, ONE)),
    ]


FACTS: dict[str, Callable[[Term, Term], list[Term]]] = {
    "exp": _exp,
    "log": _log,
    "sin": _sin,
    "cos": _cos,
    "tan": _quotient("sin", "cos"),
    "cot": _quotient("cos", "sin"),
    "sec": _quotient("", "cos"),
    "csc": _quotient("", "sin"),
    "tanh": _quotient("sinh", "cosh"),
    "coth": _quotient("cosh", "sinh"),
    "sinh": lambda u, y: [ordered_alike(ZERO, u, u, y)],
    "cosh": lambda u, y: [le(ONE, y), eq(power(y, 2), add(ONE, power(function("sinh", u), 2)))],
    "arctan": lambda u, y: [
        lt(neg(HALF_TURN), y, HALF_TURN),
        ordered_alike(ZERO, u, ZERO, y),
        ordered_alike(ZERO, u, y, u),
        ordered_alike(u, ONE, mul(TWO, y), HALF_TURN),
        ordered_alike(u, neg(ONE), mul(TWO, y), neg(HALF_TURN)),
    ],
    "arcsin": lambda u, y: [
        when(le(neg(ONE), u, ONE), fact)
        for fact in (le(neg(HALF_TURN), y, HALF_TURN), ordered_alike(ZERO, u, u, y))
    ],
    "arccos": lambda u, y: [
        when(le(neg(ONE), u, ONE), fact)
        for fact in (le(ZERO, y, PI), ordered_alike(ZERO, u, y, HALF_TURN))
    ],
    "factorial": _factorial,
}


def monotone_on(name: str, u: Term) -> list[Term]:
    """Where the function has a value and is monotone."""
    return {
        "log": [lt(ZERO, u)],
        "arcsin": [le(neg(ONE), u, ONE)],
        "arccos": [le(neg(ONE), u, ONE)],
        "sin": [le(neg(HALF_TURN), u, HALF_TURN)],
        "cos": [le(ZERO, u, PI)],
        "cosh": [le(ZERO, u)],
        "factorial": [node("integer", u), le(ONE, u)],
    }.get(name, [])
