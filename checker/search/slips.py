"""Small changes that would make a false goal true, which are a reason to believe it a slip.

Correct proofs are full of equations that hold for reasons given in prose, so a goal must have
real structure before any change is tried.
"""

from collections.abc import Iterator

from checker.kernel.evaluation import Point, numeral, rational, value
from checker.kernel.limits import DeclinedError
from checker.kernel.numbers import is_rational
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import ANALYTIC, ORDERS, mentions, minus, shape
from checker.model.notation import show
from checker.model.term import BINDERS, Term, node
from checker.search.leaves import is_leaf
from checker.search.points import find_point
from checker.search.proofs import Prover

LARGEST_GOAL = 120
MOST_CHECKED = 3
_FLIPS = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def slip(sequent: Sequent, prover: Prover) -> str:
    goal = sequent.goal
    if not structured(goal):
        return ""
    if goal.op in ORDERS:
        flipped = goal._replace(op=_FLIPS[goal.op])
        true = prover.derivation(sequent.alone().about(flipped))
        return f"it holds the other way round: {show(flipped)}" if true else ""
    formulas = [fact.formula for fact in sequent.premises]
    point = find_point([node("!=", *goal.args), *formulas], sequent.sorts, "generic")
    checked = 0
    for mended, before, after in edits(goal) if point is not None else ():
        if point is not None and (
            mentions(goal, ANALYTIC) or _vanishes(minus(*mended.args), point)
        ):
            if mended.args[0] != mended.args[1] and prover.derivation(sequent.about(mended)):
                return f"it holds with {show(after)} in place of {show(before)}"
            checked += 1
            if checked == (MOST_CHECKED if not mentions(goal, ANALYTIC) else 4 * MOST_CHECKED):
                break
    return ""


def structured(goal: Term) -> bool:
    if goal.op not in ("=", *ORDERS) or not 5 <= shape(goal).size <= LARGEST_GOAL:
        return False
    return bool(shape(goal).names)


def _vanishes(gap: Term, point: Point) -> bool:
    try:
        x = value(gap, point)
    except DeclinedError:
        return False
    return bool(x == 0 if is_rational(x) else x.contains(0))


def edits(term: Term) -> Iterator[tuple[Term, Term, Term]]:
    """The term after each small change, with the part that changed, before and after."""
    for changed in _changes(term):
        yield changed, term, changed
    if is_leaf(term) and term.op not in ANALYTIC:
        return
    for place, arg in enumerate(term.args):
        for changed, before, after in edits(arg):
            whole = term._replace(args=(*term.args[:place], changed, *term.args[place + 1 :]))
            # A bare numeral is named with what it stands in: "3*t" says more than "3".
            plain = before.op == "number" and term.op not in ("=", *BINDERS)
            yield (whole, term, whole) if plain else (whole, before, after)


def _changes(term: Term) -> Iterator[Term]:
    op, args, name = term
    if op == "number":
        last = rational("0." + "0" * (len(name.partition(".")[2]) - 1) + "1") if "." in name else 1
        x = rational(name)
        yield from (
            numeral(y)
            for y in dict.fromkeys((x + last, x - last, 2 * x, x / 2))
            if y >= 0 and y != x and (y.q == 1 or "." in name)
        )
    elif op == "neg":
        yield args[0]
    elif op == "add":
        for place, arg in enumerate(args):
            if arg.op != "neg":
                yield node("add", *args[:place], node("neg", arg), *args[place + 1 :])
    elif op == "pow":
        if args[1].op != "neg":
            yield node("pow", args[0], node("neg", args[1]))
    elif op == "=":
        yield node("=", args[0], node("neg", args[1]))
