"""Divisibility and congruences, by exact division or by trying every residue."""

from collections.abc import Sequence
from itertools import product
from math import prod

from checker.kernel.algebra import Algebra
from checker.kernel.equations import Fact
from checker.kernel.integers import GCD
from checker.kernel.normal import normal
from checker.kernel.ratios import RING, Polynomial, Ratio, constant_of, indices, powers_in
from checker.kernel.shapes import minus
from checker.model.term import Term

DIVISIBILITY = ("divides", "congruent")
_MOST_RESIDUES = 5000


def _parts(algebra: Algebra, formula: Term) -> tuple[Ratio, Ratio] | None:
    """The divisor and the multiple, if both are evidently integers."""
    args = formula.args
    terms = args if formula.op == "divides" else (args[2], minus(args[0], args[1]))
    divisor, multiple = (normal(algebra, term) for term in terms)
    return (divisor, multiple) if algebra.integral(divisor) and algebra.integral(multiple) else None


def divisible(algebra: Algebra, goal: Term, facts: Sequence[Fact]) -> frozenset[int] | None:
    """The sources of the facts from which the goal follows."""
    found = _parts(algebra, goal)
    if found is None:
        return None
    divisor, multiple = found
    stated = [(parts, f.sources) for f in facts if f.formula.op in DIVISIBILITY and (parts := _parts(algebra, f.formula))]
    # What the divisor is known to divide: itself, a gcd's arguments, and the facts' multiples.
    atom = algebra.atom_of(divisor.top)
    known = [(m.top, frozenset[int]()) for m in (divisor, *(atom.args if atom and atom.head == GCD else ()))]
    for _ in range(2):
        known += [(m.top, s | more) for (d, m), s in stated for k, more in list(known)[:6] if k and _divides(k, d.top)]
    known = [(m, sources) for m, sources in known if m]
    if not multiple.top:
        return frozenset()
    for chosen in (*([item] for item in known), known):
        quotients, rest = multiple.top.div([m for m, _ in chosen]) if chosen else ([], RING.one)
        if not rest and all(algebra.integral(Ratio(q)) for q in quotients):
            return frozenset[int]().union(*(s for (_, s), q in zip(chosen, quotients, strict=True) if q))
    modulus = constant_of(divisor)
    if not modulus:
        return None
    usable = [(int(d.top.LC), m.top, s) for (d, m), s in stated if constant_of(d) and modulus.p % int(d.top.LC) == 0]
    for conditions in ([], usable)[: 1 + bool(usable)]:
        if _always(algebra, abs(int(modulus.p)), multiple.top, [(d, m) for d, m, _ in conditions]):
            return frozenset[int]().union(*(sources for _, _, sources in conditions))
    return None


def _divides(divisor: Polynomial, multiple: Polynomial) -> bool:
    quotient, rest = multiple.div(divisor)
    return not rest and all(c.denominator == 1 for c in quotient.values())


def _always(algebra: Algebra, modulus: int, multiple: Polynomial, conditions: Sequence[tuple[int, Polynomial]]) -> bool:
    atoms = sorted({index for p in (multiple, *(m for _, m in conditions)) for index in indices(p)})
    if modulus ** len(atoms) > _MOST_RESIDUES:
        return False
    algebra.budget.spend(modulus ** len(atoms) * len(multiple) // 8)

    def vanishes(polynomial: Polynomial, point: dict[int, int], modulo: int) -> bool:
        terms = polynomial.items()
        return not sum(int(c) * prod(pow(point[i], n, modulo) for i, n in powers_in(m)) for m, c in terms) % modulo

    points = (dict(zip(atoms, values, strict=True)) for values in product(range(modulus), repeat=len(atoms)))
    allowed = (p for p in points if all(vanishes(m, p, abs(d)) for d, m in conditions))
    return all(vanishes(multiple, point, modulus) for point in allowed)
