"""Facts about the sums, integrals and means that have no closed form."""

from collections.abc import Iterator
from itertools import combinations, permutations

from checker.kernel.analysis.conditions import infinite
from checker.kernel.analysis.expectations import is_indicator
from checker.kernel.analysis.polynomials import add, expand, mul, power, sub
from checker.kernel.analysis.setting import Setting
from checker.model.term import ONE, TRUE, ZERO, Term, function, node

MOST_COMPARED = 6


def about_functionals(atoms: list[Term], setting: Setting) -> Iterator[Term]:
    # Only canonical atoms: another's bound variable may be a letter that has a sort of its own.
    atoms = [x for x in atoms if x.op == "expectation" or x.name.startswith("#")]
    atoms = [x for x in atoms if x.op in ("sum", "product", "integral", "expectation")]
    for atom in atoms:
        body = atom.args[0]
        if _nonnegative(body, setting):
            yield node("implies", _forwards(atom), node(">=", atom, ZERO))
        if atom.op in ("sum", "product") and not infinite(atom.args[2]):
            empty = ZERO if atom.op == "sum" else ONE
            yield node("implies", node("<", atom.args[2], atom.args[1]), node("=", atom, empty))
        if atom.op == "expectation" and is_indicator(body):
            yield node("<=", atom, ONE)
    atoms = atoms[:MOST_COMPARED]
    yield from _joined(atoms, setting)
    linear = [atom for atom in atoms if atom.op != "product"]
    for one, other in permutations(linear, 2):
        if _same_range(one, other):
            yield from (node("implies", _forwards(one), x) for x in _dominated(one, other, setting))
    for one, other in combinations(linear, 2):
        for cross in linear:
            if cross in (one, other) or not (_same_range(one, cross) and _same_range(other, cross)):
                continue
            a, b, c = one.args[0], other.args[0], cross.args[0]
            if (
                _nonnegative(a, setting)
                and _nonnegative(b, setting)
                and not expand(sub(mul(a, b), mul(c, c)), setting)
            ):
                yield node("<=", power(cross, 2), mul(one, other))  # Cauchy and Schwarz.


def _same_range(one: Term, other: Term) -> bool:
    return (one.op, one.name, one.args[1:]) == (other.op, other.name, other.args[1:])


def _forwards(atom: Term) -> Term:
    if atom.op != "integral":
        return TRUE
    low, high = atom.args[1:]
    if infinite(low) or infinite(high):
        return TRUE if infinite(low) < infinite(high) else node("not", TRUE)
    return node("<=", low, high)


def _nonnegative(body: Term, setting: Setting) -> bool:
    def plain(atom: Term) -> bool:
        sized = atom.op == "function" and atom.name in ("abs", "norm", "exp", "cosh")
        return sized or (atom.op == "root" and atom.args[1].name == "2") or is_indicator(atom)

    return setting.is_real(body) and all(
        value > 0 and all(n % 2 == 0 or plain(atom) for atom, n in monomial)
        for monomial, value in expand(body, setting).items()
    )


def _dominated(one: Term, other: Term, setting: Setting) -> Iterator[Term]:
    body = one.args[0]
    sizes = mul(*(function("abs", x) for x in (body.args if body.op == "mul" else (body,))))
    if other.args[0] == function("abs", body) or not expand(sub(other.args[0], sizes), setting):
        yield node("<=", function("abs", one), other)
    elif not expand(sub(other.args[0], mul(body, body)), setting):
        if one.op == "expectation":
            yield node("<=", power(one, 2), other)
        elif not any(map(infinite, one.args[1:])):
            size = add(sub(one.args[2], one.args[1]), ONE if one.op == "sum" else ZERO)
            yield node("<=", power(one, 2), mul(size, other))


def _joined(atoms: list[Term], setting: Setting) -> Iterator[Term]:
    """One body over ranges that meet, or of which one holds the other."""
    ranged = [atom for atom in atoms if atom.op != "expectation"]
    for part, whole in permutations(ranged, 2):
        if (part.op, part.args[0]) != (whole.op, whole.args[0]) or infinite(whole.args[1]):
            continue
        if part.op == "sum" and _nonnegative(part.args[0], setting) and not infinite(part.args[2]):
            inside = [node("<=", whole.args[1], part.args[1])]
            inside += [] if infinite(whole.args[2]) else [node("<=", part.args[2], whole.args[2])]
            yield node("implies", node("and", *inside), node("<=", part, whole))
    for first, second, whole in permutations(ranged, 3):
        if len({(atom.op, atom.args[0]) for atom in (first, second, whole)}) > 1:
            continue
        (a, b), (c, d) = first.args[1:], second.args[1:]
        if (a, d) != whole.args[1:] or infinite(b):
            continue
        if whole.op == "integral":
            if b == c:
                yield node("=", add(first, second), whole)
            continue
        meet = [node("=", add(b, ONE), c), node("<=", a, c)]
        meet += [] if infinite(d) else [node("<=", b, d)]
        joined = add(first, second) if whole.op == "sum" else mul(first, second)
        yield node("implies", node("and", *meet), node("=", joined, whole))
