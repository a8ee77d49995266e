"""True facts about the atoms that the solver cannot look into, each guarded by its domain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, combinations_with_replacement, permutations

from checker.kernel.analysis.conditions import is_closed
from checker.kernel.analysis.enclosures import enclosure
from checker.kernel.analysis.functionals import about_functionals
from checker.kernel.analysis.functions import (
    FACTS,
    HALF_TURN,
    about_binomial,
    eq,
    le,
    lt,
    monotone_on,
    ordered_alike,
    when,
)
from checker.kernel.analysis.polynomials import (
    add,
    expand,
    integer_value,
    mul,
    neg,
    power,
    sub,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.analysis.trigonometry import CIRCULAR, HYPERBOLIC
from checker.kernel.limits import Budget, DeclinedError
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
_INCREASING = ("exp", "log", "sinh", "tanh", "arctan", "arcsin")

# An atom's argument, and the atom.
Application = tuple[Term, Term]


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
        elif op == "function" and len(args) == 1 and name in FACTS and setting.is_real(args[0]):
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
            found += about_binomial(args[0], args[1], atom)
    if kinds.keys() & {"exp", "log"}:
        found += _as_exponentials(powers, kinds)
    _complete(kinds)
    every = [atom for group in kinds.values() for _, atom in group]
    if kinds.keys() & {"sin", "arctan", "arcsin", "arccos"} or any(
        PI in subterms(t) for t in terms
    ):
        every.append(PI)
    try:
        found += filter(None, map(enclosure, filter(is_closed, every + functionals)))
        for name, group in kinds.items():
            found += (
                fact for u, atom in group if not is_closed(u) for fact in FACTS[name](u, atom)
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
            yield when(lt(ZERO, b), ordered_alike(mul(x, logarithm), v, y, z))


def _complete(kinds: dict[str, list[Application]]) -> None:
    """Add the sine and cosine of every angle, through which the other functions are known."""
    for names in (CIRCULAR, HYPERBOLIC):
        angles = dict.fromkeys(u for name in names for u, _ in kinds.get(name, ()))
        for name in names[:2] if angles else ():
            kinds[name] = [(u, function(name, u)) for u in angles]


def _compared(name: str, group: list[Application], setting: Setting) -> Iterator[Term]:
    for (u, y), (v, z) in combinations(group, 2):
        if is_closed(u) and is_closed(v):
            continue
        if name in (*_INCREASING, "sin", "cos", "cosh", "arccos", "factorial"):
            values = (z, y) if name in ("cos", "arccos") else (y, z)
            yield when(*monotone_on(name, u), *monotone_on(name, v), ordered_alike(u, v, *values))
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
                        lt(ZERO, u), lt(ZERO, v), ordered_alike(mul(u, v), w, add(y, z), product)
                    )


def _across(kinds: dict[str, list[Application]]) -> Iterator[Term]:
    """A function against its inverse."""
    inverses = (("exp", "log"), ("sin", "arcsin"), ("cos", "arccos"), ("tan", "arctan"))
    for name, inverse in inverses:
        for u, y in kinds.get(name, [])[:MOST_COMPARED]:
            for v, z in kinds.get(inverse, [])[:MOST_COMPARED]:
                domain = (
                    [lt(neg(HALF_TURN), u, HALF_TURN)] if name == "tan" else monotone_on(name, u)
                )
                angles = (z, u) if name == "cos" else (u, z)
                yield when(*domain, *monotone_on(inverse, v), ordered_alike(y, v, *angles))
    for u, _ in kinds.get("sin", []):
        if (u.op, u.name) == ("function", "arctan"):
            yield eq(function("sin", u), mul(u.args[0], function("cos", u)))
        if u.op == "function" and u.name in ("arcsin", "arccos"):
            yield when(*monotone_on(u.name, u.args[0]), eq(function(u.name[3:], u), u.args[0]))
            other = function("cos" if u.name == "arcsin" else "sin", u)
            yield when(*monotone_on(u.name, u.args[0]), le(ZERO, other))


def _powers(atoms: list[Term], setting: Setting) -> Iterator[Term]:
    """Powers whose exponent is not a number."""
    for y in atoms:
        b, x = y.args
        yield when(eq(x, ZERO), eq(y, ONE))
        yield when(eq(x, ONE), eq(y, b))
        yield when(lt(ZERO, b), lt(ZERO, y))
        yield when(eq(b, ZERO), lt(ZERO, x), eq(y, ZERO))
        yield when(lt(ZERO, b), lt(ZERO, x), ordered_alike(b, ONE, y, ONE))
        yield when(lt(ZERO, b), lt(x, ZERO), ordered_alike(b, ONE, ONE, y))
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
                lt(b, ZERO), lt(ZERO, x), ordered_alike(neg(b), ONE, function("abs", y), ONE)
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
            yield when(lt(ONE, a), ordered_alike(u, v, y, z))
            yield when(lt(ZERO, a, ONE), ordered_alike(u, v, z, y))
        elif y < z and not expand(sub(u, v), setting):
            yield when(le(ZERO, a), le(ZERO, b), lt(ZERO, u), ordered_alike(a, b, y, z))
            yield when(lt(ZERO, a), lt(ZERO, b), lt(u, ZERO), ordered_alike(a, b, z, y))
