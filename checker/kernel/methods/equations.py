"""Identities modulo the equations in scope, among numbers or in any field."""

from collections.abc import Iterator

from checker.kernel.algebra import NONZERO, Algebra
from checker.kernel.limits import DeclinedError
from checker.kernel.methods import Outcome, Shown
from checker.kernel.methods.calculation import calculation, needs_parts
from checker.kernel.methods.ideals import Ideal, Vanishing
from checker.kernel.normal import difference, learn
from checker.kernel.ratios import RING, Polynomial, Ratio, constant
from checker.kernel.sequents import Fact, Sequent
from checker.kernel.shapes import conjuncts
from checker.kernel.sorts import COMMUTATIVE, NUMBERS


def prove(sequent: Sequent) -> Outcome:
    goals = conjuncts(sequent.goal)
    domains = {sequent.sorts.domain(goal) for goal in goals}
    if not domains <= COMMUTATIVE or (len(domains) > 1 and "field" in domains):
        return None
    in_field = "field" in domains
    # n = 0 in a field says nothing of the number n, and n ≠ 0 nothing of the field's n.
    usable = [f for f in sequent.premises if f.formula.op in ("=", "!=")]
    usable = [
        f
        for f in usable
        if sequent.sorts.domain(f.formula) in (COMMUTATIVE if in_field else NUMBERS)
    ]
    nonzero = [
        f
        for f in usable
        if f.formula.op == "!=" and (sequent.sorts.domain(f.formula) == "field") == in_field
    ]
    equations = [fact for fact in usable if fact.formula.op == "="]
    if sequent.goal.op == "!=" and in_field:
        return _product_of_units(sequent, nonzero)
    if not equations or any(goal.op != "=" for goal in goals):
        return None
    with calculation(sequent, needs_parts(sequent)) as algebra:
        gaps = [difference(algebra, goal).top for goal in goals]
        if not in_field:
            learn(algebra, nonzero)
        units = _units(algebra, nonzero)
        given = list(_vanishing(algebra, equations, units, in_field))
        given += [
            Vanishing(RING.gens[i] ** n - image) for i, (n, image) in algebra.relations.items()
        ]
        ideal, uses = Ideal(given, algebra.budget, integral=in_field), frozenset[int]()
        for gap in gaps:
            found = ideal.contains(_cleared(gap) if in_field else gap)
            for unit, sources in list(units.items())[:3]:
                if found is None and (found := ideal.contains(gap * unit)) is not None:
                    found |= sources
            if found is None:
                return None
            uses |= found
    return Shown("identity modulo equations", uses | algebra.uses)


def _cleared(polynomial: Polynomial) -> Polynomial:
    """Its denominators are among the text's own, which the conditions say are not zero."""
    return polynomial.clear_denoms()[1]


def _factors(algebra: Algebra, ratio: Ratio) -> list[Polynomial]:
    """With the primes of its content, since a field may have them equal to zero."""
    content, factors = algebra.factors(Ratio(ratio.top))
    whole = abs(content.p)
    primes = [p for p, _ in whole.factor()] if whole.bit_length() < 64 else [whole]
    return [*(factor for factor, _ in factors), *(constant(prime).top for prime in primes)]


def _units(algebra: Algebra, nonzero: list[Fact]) -> dict[Polynomial, frozenset[int]]:
    units: dict[Polynomial, frozenset[int]] = {}
    for formula, sources in nonzero:
        gap = difference(algebra, formula)
        for factor in _factors(algebra, gap) if gap.top else ():
            units.setdefault(factor, sources)
    return units


def _vanishing(
    algebra: Algebra, equations: list[Fact], units: dict[Polynomial, frozenset[int]], in_field: bool
) -> Iterator[Vanishing]:
    for formula, sources in equations:
        try:
            gap = difference(algebra, formula).top
        except DeclinedError:
            continue
        if gap.is_ground and not in_field:
            continue
        gap = _cleared(gap)
        for factor in _factors(algebra, Ratio(gap)) if gap else ():
            if factor in units or (not in_field and algebra.has(Ratio(factor), NONZERO)):
                gap, sources = gap.exquo(factor), sources | units.get(factor, frozenset())
        yield Vanishing(gap, sources)


def _product_of_units(sequent: Sequent, nonzero: list[Fact]) -> Outcome:
    with calculation(sequent, signs=False) as algebra:
        gap, units = difference(algebra, sequent.goal), _units(algebra, nonzero)
        factors = _factors(algebra, gap) if gap.top else []
    if not factors or any(factor not in units for factor in factors):
        return None
    return Shown(
        "no zero divisors", frozenset(algebra.uses).union(*map(units.__getitem__, factors))
    )
