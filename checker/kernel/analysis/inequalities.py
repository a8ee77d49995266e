"""True facts about the atoms that the solver cannot look into, each guarded by its domain."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, pairwise, permutations

from checker.kernel.analysis.conditions import is_closed
from checker.kernel.analysis.enclosures import bounds, integral_bounds
from checker.kernel.analysis.functionals import about_functionals
from checker.kernel.analysis.polynomials import (
    add,
    div,
    expand,
    integer_value,
    mul,
    neg,
    power,
    sub,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.analysis.trigonometry import CIRCULAR, HYPERBOLIC
from checker.kernel.evaluation import enclose
from checker.kernel.limits import Budget, DeclinedError
from checker.kernel.numbers import ball, real
from checker.kernel.shapes import ANALYTIC
from checker.model.term import (
    ONE,
    PI,
    TWO,
    ZERO,
    E,
    Term,
    function,
    node,
    number,
    subterms,
)

MOST_COMPARED = 5  # Atoms of one kind that are compared in pairs.
_HALF_TURN = div(PI, TWO)
_INCREASING = ("exp", "log", "sinh", "tanh", "arctan", "arcsin")

# An atom's argument, and the atom.
Application = tuple[Term, Term]


def lt(*chain: Term) -> Term:
    return node("and", *(node("<", a, b) for a, b in pairwise(chain)))


def le(*chain: Term) -> Term:
    return node("and", *(node("<=", a, b) for a, b in pairwise(chain)))


def eq(a: Term, b: Term) -> Term:
    return node("=", a, b)


def when(*parts: Term) -> Term:
    """The last, if all the others."""
    return node("implies", node("and", *parts[:-1]), parts[-1])


def _ordered_alike(a: Term, b: Term, c: Term, d: Term) -> Term:
    """a is to b as c is to d: below, equal or above."""
    return node("and", when(lt(a, b), lt(c, d)), when(eq(a, b), eq(c, d)), when(lt(b, a), lt(d, c)))


def _touches(u: Term, at: Term, below: Term, above: Term) -> Term:
    """below < above, except that they are equal at one point."""
    return node("and", when(eq(u, at), eq(below, above)), when(node("!=", u, at), lt(below, above)))


def lemmas(terms: Sequence[Term], setting: Setting) -> list[Term]:
    setting = replace(setting, budget=Budget(20_000))
    kinds: dict[str, list[Application]] = {}
    powers, functionals, found = [], [], list(setting.facts)
    for atom in _atoms([*terms, *setting.facts]):
        op, args, name = atom
        if not setting.is_real(atom):
            continue
        if op in ANALYTIC:
            functionals.append(atom)
        elif atom == E or (op == "pow" and args[0] == E):
            kinds.setdefault("exp", []).append((args[1] if args else ONE, atom))
        elif op == "pow" and not is_closed(args[1]):
            powers.append(atom)
        elif op == "function" and len(args) == 1 and name in _SINGLY and setting.is_real(args[0]):
            kinds.setdefault(name, []).append((args[0], atom))
        elif name == "log":
            top, bottom = (function("log", arg) for arg in args)
            found.append(
                when(
                    *(lt(ZERO, arg) for arg in args),
                    node("!=", args[1], ONE),
                    eq(mul(atom, bottom), top),
                )
            )
            kinds.setdefault("log", []).extend(zip(args, (top, bottom), strict=True))
        elif name == "binomial" and all(map(setting.is_integer, args)):
            found += _binomial(args[0], args[1], atom)
    if kinds.keys() & {"exp", "log"}:
        found += _as_exponentials(powers, kinds)
    _complete(kinds)
    every = [atom for group in kinds.values() for _, atom in group]
    if kinds.keys() & {"sin", "arctan", "arcsin", "arccos"} or any(
        PI in subterms(t) for t in terms
    ):
        every.append(PI)
    try:
        found += (fact for atom in every + functionals for fact in _enclosure(atom))
        for name, group in kinds.items():
            found += (
                fact for u, atom in group if not is_closed(u) for fact in _SINGLY[name](u, atom)
            )
            found += _compared(name, list(dict.fromkeys(group))[:MOST_COMPARED], setting)
        found += _across(kinds)
        found += _powers(powers, setting)
        found += about_functionals(functionals, setting)
    except DeclinedError:
        pass
    return list(dict.fromkeys(found))


def _atoms(terms: list[Term]) -> list[Term]:
    found: dict[Term, None] = {}
    stack = terms[::-1]
    while stack:
        term = stack.pop()
        whole = term.op in ANALYTIC
        if whole or term.op in ("function", "pow", "constant"):
            found[term] = None
        if not whole:
            stack += term.args[::-1]
    return list(found)


def _as_exponentials(powers: list[Term], kinds: dict[str, list[Application]]) -> Iterator[Term]:
    """b^x is exp(x log b), to be compared with the exponentials that are present."""
    for y in powers[:2]:
        b, x = y.args
        logarithm = function("log", b)
        kinds.setdefault("log", []).append((b, logarithm))
        for v, z in kinds.get("exp", [])[:MOST_COMPARED]:
            yield when(lt(ZERO, b), _ordered_alike(mul(x, logarithm), v, y, z))


def _complete(kinds: dict[str, list[Application]]) -> None:
    """Add the sine and cosine of every angle, through which the other functions are known."""
    for names in (CIRCULAR, HYPERBOLIC):
        angles = dict.fromkeys(u for name in names for u, _ in kinds.get(name, ()))
        for name in names[:2] if angles else ():
            kinds[name] = [(u, function(name, u)) for u in angles]


def _enclosure(atom: Term) -> Iterator[Term]:
    if is_closed(atom) and atom.op == "integral":
        yield from filter(None, [integral_bounds(atom)])
    elif is_closed(atom):
        with suppress(DeclinedError):
            yield bounds(atom, ball(real(enclose(atom, {}))))


def _exp(u: Term, y: Term) -> list[Term]:
    return [
        lt(ZERO, y),
        _touches(u, ZERO, add(ONE, u), y),
        _ordered_alike(u, ZERO, y, ONE),
        _touches(u, ZERO, mul(y, sub(ONE, u)), ONE),
    ]


def _log(u: Term, y: Term) -> list[Term]:
    return [
        when(lt(ZERO, u), fact)
        for fact in (
            _touches(u, ONE, y, sub(u, ONE)),
            _ordered_alike(u, ONE, y, ZERO),
            _touches(u, ONE, sub(u, ONE), mul(u, y)),
        )
    ]


def _sin(u: Term, y: Term) -> list[Term]:
    return [
        le(neg(ONE), y, ONE),
        _ordered_alike(ZERO, u, y, u),
        _ordered_alike(ZERO, u, neg(u), y),
        when(lt(ZERO, u, PI), lt(ZERO, y)),
        when(lt(neg(PI), u, ZERO), lt(y, ZERO)),
        when(eq(u, PI), eq(y, ZERO)),
        eq(add(power(y, 2), power(function("cos", u), 2)), ONE),
    ]


def _cos(u: Term, y: Term) -> list[Term]:
    return [
        le(neg(ONE), y, ONE),
        _touches(u, ZERO, sub(TWO, power(u, 2)), mul(TWO, y)),
        when(le(ZERO, u, PI), _ordered_alike(u, _HALF_TURN, ZERO, y)),
        when(le(neg(PI), u, ZERO), _ordered_alike(neg(_HALF_TURN), u, ZERO, y)),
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


def _binomial(n: Term, k: Term, y: Term) -> list[Term]:
    return [
        when(le(ZERO, k, n), le(ONE, y)),
        when(le(ZERO, n), node("or", lt(k, ZERO), lt(n, k)), eq(y, ZERO)),
        when(le(ZERO, n), node("or", eq(k, ZERO), eq(k, n)), eq(y, ONE)),
    ]


_SINGLY: dict[str, Callable[[Term, Term], list[Term]]] = {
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
    "sinh": lambda u, y: [_ordered_alike(ZERO, u, u, y)],
    "cosh": lambda u, y: [le(ONE, y), eq(power(y, 2), add(ONE, power(function("sinh", u), 2)))],
    "arctan": lambda u, y: [
        lt(neg(_HALF_TURN), y, _HALF_TURN),
        _ordered_alike(ZERO, u, ZERO, y),
        _ordered_alike(ZERO, u, y, u),
        _ordered_alike(u, ONE, mul(TWO, y), _HALF_TURN),
        _ordered_alike(u, neg(ONE), mul(TWO, y), neg(_HALF_TURN)),
    ],
    "arcsin": lambda u, y: [
        when(le(neg(ONE), u, ONE), fact)
        for fact in (le(neg(_HALF_TURN), y, _HALF_TURN), _ordered_alike(ZERO, u, u, y))
    ],
    "arccos": lambda u, y: [
        when(le(neg(ONE), u, ONE), fact)
        for fact in (le(ZERO, y, PI), _ordered_alike(ZERO, u, y, _HALF_TURN))
    ],
    "factorial": _factorial,
}


def _domain(name: str, u: Term) -> list[Term]:
    """Where the function has a value and is monotone."""
    return {
        "log": [lt(ZERO, u)],
        "arcsin": [le(neg(ONE), u, ONE)],
        "arccos": [le(neg(ONE), u, ONE)],
        "sin": [le(neg(_HALF_TURN), u, _HALF_TURN)],
        "cos": [le(ZERO, u, PI)],
        "cosh": [le(ZERO, u)],
        "factorial": [node("integer", u), le(ONE, u)],
    }.get(name, [])


def _compared(name: str, group: list[Application], setting: Setting) -> Iterator[Term]:
    for (u, y), (v, z) in combinations(group, 2):
        if is_closed(u) and is_closed(v):
            continue
        if name in (*_INCREASING, "sin", "cos", "cosh", "arccos", "factorial"):
            values = (z, y) if name in ("cos", "arccos") else (y, z)
            yield when(*_domain(name, u), *_domain(name, v), _ordered_alike(u, v, *values))
        if name in ("sin", "cos", "arctan"):
            yield le(function("abs", sub(y, z)), function("abs", sub(u, v)))
        if name == "factorial" and (gap := integer_value(sub(u, v), setting)) and abs(gap) <= 4:
            n, small, large = (v, z, y) if gap > 0 else (u, y, z)
            factors = (add(n, number(j + 1)) for j in range(abs(gap)))
            yield when(le(ZERO, n), eq(large, mul(small, *factors)))
        for angle, double in ((u, v), (v, u)) if name == "sin" else ():
            if not expand(sub(double, mul(TWO, angle)), setting):
                sine, cosine = function("sin", angle), function("cos", angle)
                yield eq(function("sin", double), mul(TWO, sine, cosine))
                yield eq(function("cos", double), sub(power(cosine, 2), power(sine, 2)))
        if name == "exp" and not expand(add(u, v), setting):
            yield eq(mul(y, z), ONE)
        if name == "log":
            yield when(lt(ZERO, u), eq(mul(u, v), ONE), eq(add(y, z), ZERO))
    if name in ("exp", "log"):
        for (u, y), (v, z) in combinations_with_replacement(group, 2):
            for w, product in group:
                if name == "exp" and not expand(sub(add(u, v), w), setting):
                    yield eq(mul(y, z), product)
                elif name == "log" and w not in (u, v) and len(group) <= 3:
                    yield when(
                        lt(ZERO, u), lt(ZERO, v), _ordered_alike(mul(u, v), w, add(y, z), product)
                    )


def _across(kinds: dict[str, list[Application]]) -> Iterator[Term]:
    """A function against its inverse."""
    inverses = (("exp", "log"), ("sin", "arcsin"), ("cos", "arccos"), ("tan", "arctan"))
    for name, inverse in inverses:
        for u, y in kinds.get(name, [])[:MOST_COMPARED]:
            for v, z in kinds.get(inverse, [])[:MOST_COMPARED]:
                domain = [lt(neg(_HALF_TURN), u, _HALF_TURN)] if name == "tan" else _domain(name, u)
                angles = (z, u) if name == "cos" else (u, z)
                yield when(*domain, *_domain(inverse, v), _ordered_alike(y, v, *angles))
    for u, _ in kinds.get("sin", []):
        if (u.op, u.name) == ("function", "arctan"):
            yield eq(function("sin", u), mul(u.args[0], function("cos", u)))
        if u.op == "function" and u.name in ("arcsin", "arccos"):
            yield when(*_domain(u.name, u.args[0]), eq(function(u.name[3:], u), u.args[0]))


def _powers(atoms: list[Term], setting: Setting) -> Iterator[Term]:
    """Powers whose exponent is not a number."""
    for y in atoms:
        b, x = y.args
        yield when(eq(x, ZERO), eq(y, ONE))
        yield when(eq(x, ONE), eq(y, b))
        yield when(lt(ZERO, b), lt(ZERO, y))
        yield when(eq(b, ZERO), lt(ZERO, x), eq(y, ZERO))
        yield when(lt(ZERO, b), lt(ZERO, x), _ordered_alike(b, ONE, y, ONE))
        yield when(lt(ZERO, b), lt(x, ZERO), _ordered_alike(b, ONE, ONE, y))
        yield when(le(ZERO, b, ONE), le(ONE, x), le(y, b))
        bernoulli = add(ONE, mul(x, sub(b, ONE)))
        yield when(le(ZERO, b), le(ONE, x), le(bernoulli, y))
        if not setting.is_integer(x):
            yield when(lt(ZERO, b), le(ZERO, x, ONE), le(y, bernoulli))
        elif b.op != "number":
            even = node("divides", TWO, x)
            yield when(
                lt(b, ZERO),
                node("and", when(even, lt(ZERO, y)), when(node("not", even), lt(y, ZERO))),
            )
            yield when(
                lt(b, ZERO), lt(ZERO, x), _ordered_alike(neg(b), ONE, function("abs", y), ONE)
            )
            yield when(eq(b, neg(ONE)), eq(function("abs", y), ONE))
    for y, z in permutations(atoms[:MOST_COMPARED], 2):
        (a, u), (b, v) = y.args, z.args
        if a == b and (gap := integer_value(sub(u, v), setting)) is not None:
            if 0 <= gap <= 8:
                regular = (
                    node("or", node("!=", a, ZERO), le(ZERO, v))
                    if setting.is_integer(v)
                    else lt(ZERO, a)
                )
                yield when(regular, eq(y, mul(power(a, gap), z)))
        elif a == b and y < z:
            yield when(lt(ONE, a), _ordered_alike(u, v, y, z))
            yield when(lt(ZERO, a, ONE), _ordered_alike(u, v, z, y))
        elif y < z and not expand(sub(u, v), setting):
            yield when(le(ZERO, a), le(ZERO, b), lt(ZERO, u), _ordered_alike(a, b, y, z))
            yield when(lt(ZERO, a), lt(ZERO, b), lt(u, ZERO), _ordered_alike(a, b, z, y))
