"""What a decision tells the author: values, the witness, and why a claim stays open."""

from checker.kernel import numbers
from checker.kernel.evaluation import Point, enclose, numeral
from checker.kernel.limits import DeclinedError
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import SIGNS, mentions, shape
from checker.kernel.sorts import NUMBERS
from checker.kernel.verdicts import Refuted
from checker.kernel.witnesses import written
from checker.model.notation import show
from checker.model.term import UNKNOWNS, Term, node, subterms
from checker.search.leaves import inside

NO_VALUE = "one of its terms never has a value"
INCONSISTENT = "it follows only from hypotheses that may contradict each other"
LONGEST_VALUE = 80


def witness(refutation: Refuted, sequent: Sequent) -> tuple[tuple[str, str], ...]:
    point = refutation.witness or {}
    shown = [leaf for leaf in inside(node("and", sequent.asked, sequent.goal)) if leaf in point]
    return tuple(
        (show(leaf), show(written(point[leaf])))
        for leaf in shown
        if sequent.sorts.of(leaf) in NUMBERS
    )


def values(sequent: Sequent, point: Point | None, everywhere: bool) -> tuple[str, ...]:
    """Both sides: simplified if they differ everywhere, and otherwise at the witness."""
    goal = sequent.goal
    if goal.op not in SIGNS:
        return ()
    simplified = point is None or (everywhere and not sequent.facts)
    return tuple(
        _side(side, sequent, {} if simplified or point is None else point) for side in goal.args
    )


def _side(side: Term, sequent: Sequent, point: Point) -> str:
    try:
        x = enclose(side, point)
    except DeclinedError:
        return _simplified(side, sequent)
    if numbers.is_rational(x) and x.height_bits() < 3 * LONGEST_VALUE:
        decimal = any("." in part.name for part in subterms(sequent.asked) if part.op == "number")
        return (_decimal(x) if decimal else None) or show(numeral(x))
    if not numbers.ball(x).is_finite():
        return show(side)
    digits = numbers.ball(x).str(12, radius=False).replace("j", "i")
    return f"about {digits}" if len(digits) < LONGEST_VALUE else show(side)


def _decimal(x: numbers.Value) -> str | None:
    places = next((n for n in range(1, 30) if (x * 10**n).q == 1), None)
    if places is None or x.q == 1:
        return None
    digits = str(abs(x * 10**places)).rjust(places + 1, "0")
    return f"{'-' * (x < 0)}{digits[:-places]}.{digits[-places:]}"


def _simplified(side: Term, sequent: Sequent) -> str:
    from checker.kernel.methods.calculation import calculation
    from checker.kernel.normal import normal

    try:
        with calculation(sequent, signs=False) as algebra:
            plain = algebra.written(normal(algebra, side))
    except DeclinedError:
        return show(side)
    return show(plain if shape(plain).size <= shape(side).size + 4 else side)


def doubt(sequent: Sequent, countered: bool) -> str:
    """Why no verdict was reached. `countered` says that some point told against the goal."""
    goal, sorts = sequent.goal, sequent.sorts
    own = [leaf for leaf in inside(node("and", goal)) if leaf.op in UNKNOWNS]
    nested = {part for leaf in own for part in inside(leaf)}
    own = [leaf for leaf in own if leaf not in nested]
    strange = [leaf for leaf in own if sorts.of(leaf) == "other"]
    if strange:
        return f"{show(strange[0])} is not known to be a number"
    spoken_of = frozenset[str]().union(*(shape(fact.formula).names for fact in sequent.facts))
    for leaf in own if countered else ():
        if leaf.name not in spoken_of:
            if leaf.op == "symbol":
                return f"{leaf.name} has no stated {'value' if goal.op == '=' else 'range'}"
            return f"{show(leaf)} is not defined here"
    if not own and mentions(goal, ("sum", "product", "integral", "limit", "limit+", "limit-")):
        return "no closed form or enclosure settles it"
    if countered:
        return "it does not follow from the formulas in scope; cite or state what it needs"
    return "no method settles it within the limit on work"
