"""Divisibility and congruences between polynomials in integers."""

from itertools import product
from math import lcm, prod

from checker.kernel.algebra import Algebra
from checker.kernel.limits import DeclinedError
from checker.kernel.methods import Outcome, Shown
from checker.kernel.methods.calculation import calculation
from checker.kernel.methods.ideals import Ideal, Vanishing
from checker.kernel.normal import difference, normal
from checker.kernel.ratios import Polynomial, Ratio, constant, indices, powers_in
from checker.kernel.sequents import Sequent
from checker.kernel.sorts import REALS
from checker.model.term import Term

MOST_RESIDUES = 20_000
_FORMS = ("divides", "congruent", "integer")
# A modulus, and what it divides. An equation has the modulus zero.
Multiple = tuple[Polynomial, Polynomial]


def prove(sequent: Sequent) -> Outcome:
    if sequent.goal.op not in _FORMS or sequent.sorts.domain(sequent.goal) not in REALS:
        return None
    with calculation(sequent) as algebra:
        goal, facts = _multiple(algebra, sequent.goal), []
        for formula, sources in sequent.facts:
            if formula.op in (*_FORMS, "=") and sequent.sorts.domain(formula) in REALS:
                try:
                    facts.append((_multiple(algebra, formula), sources))
                except DeclinedError:
                    continue
        uses = _by_combination(algebra, goal, facts)
        if uses is None:
            uses = _by_residues(algebra, goal, facts)
    return None if uses is None else Shown("divisibility", uses | algebra.uses)


def _multiple(algebra: Algebra, formula: Term) -> Multiple:
    op, args, _ = formula
    if op in ("=", "congruent"):
        modulus = normal(algebra, args[2]) if op == "congruent" else constant(0)
        multiple = difference(algebra, formula)
    else:
        modulus = normal(algebra, args[0]) if op == "divides" else constant(1)
        multiple = normal(algebra, args[-1])
    scale, top = multiple.top.clear_denoms()
    # In a congruence, 1/2 may be an inverse.
    whole = algebra.integral(modulus) and algebra.integral(Ratio(top, multiple.bottom))
    if not whole or (op == "congruent" and scale != 1):
        raise DeclinedError
    return modulus.top * scale, top


def _by_combination(
    algebra: Algebra, goal: Multiple, facts: list[tuple[Multiple, frozenset[int]]]
) -> frozenset[int] | None:
    """Write each multiple as its modulus times a new integer, and look for a combination."""
    given = [Vanishing(goal[0])]
    for place, ((modulus, multiple), sources) in enumerate(facts):
        quotient = algebra.atom(Term("symbol", (), f" {place}"), (), "integer").top
        given.append(Vanishing(multiple - modulus * quotient, sources))
    return Ideal(given, algebra.budget, integral=True).contains(goal[1])


def _by_residues(
    algebra: Algebra, goal: Multiple, facts: list[tuple[Multiple, frozenset[int]]]
) -> frozenset[int] | None:
    if not goal[0] or not goal[0].is_ground:
        return None
    modulus = abs(int(goal[0].LC))
    near = set(indices(goal[1]))
    usable = [
        ((m if m else goal[0], multiple), sources)
        for (m, multiple), sources in facts
        if m.is_ground and not near.isdisjoint(indices(multiple))
    ]
    for chosen in ([], usable) if usable else ([],):
        tests = [(abs(int(m.LC)), multiple) for (m, multiple), _ in chosen]
        period = lcm(modulus, *(m for m, _ in tests))
        atoms = sorted(near.union(*(indices(multiple) for _, multiple in tests)))
        if period ** len(atoms) > MOST_RESIDUES:
            return None
        algebra.budget.spend(period ** len(atoms) * len(goal[1]))
        points = (
            dict(zip(atoms, xs, strict=True)) for xs in product(range(period), repeat=len(atoms))
        )
        allowed = (x for x in points if all(_vanishes(p, m, x) for m, p in tests))
        if all(_vanishes(goal[1], modulus, x) for x in allowed):
            return frozenset[int]().union(*(sources for _, sources in chosen))
    return None


def _vanishes(polynomial: Polynomial, modulus: int, point: dict[int, int]) -> bool:
    terms = (
        int(coefficient) * prod(pow(point[index], n, modulus) for index, n in powers_in(monomial))
        for monomial, coefficient in polynomial.items()
    )
    return sum(terms) % modulus == 0
