"""The small edits that a slip of the pen could undo: a sign, a numeral, an exponent, a relation."""

from collections.abc import Iterator
from fractions import Fraction

from checker.kernel.shapes import ORDERS, shape
from checker.model.notation import show
from checker.model.term import BINDERS, TWO, UNKNOWNS, Term, node, number

_FLIPPED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_LARGEST = 150


def edits(goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Each edited goal, with the part that was changed and what stands in its place."""
    if shape(goal).size > _LARGEST:
        return
    if goal.op in ORDERS:
        flipped = goal._replace(op=_FLIPPED[goal.op])
        yield flipped, goal, flipped
    yield from _inside(goal)


def described(old: Term, new: Term) -> str:
    if old.op in ORDERS:
        return "the inequality reversed"
    return f"{show(new)} in place of {show(old)}"


def _inside(term: Term) -> Iterator[tuple[Term, Term, Term]]:
    for at, part in enumerate(term.args):
        for new in _variants(part, term):
            yield _with(term, at, new), part, new
        for changed, old, new in _inside(part):
            yield _with(term, at, changed), old, new


def _with(term: Term, at: int, part: Term) -> Term:
    return term._replace(args=(*term.args[:at], part, *term.args[at + 1 :]))


def _variants(part: Term, parent: Term) -> Iterator[Term]:
    if part.op == "neg":
        yield part.args[0]
    elif parent.op in ("add", "=", "function") or (parent.op in ("pow", "mul") and part.op != "add"):
        yield node("neg", part)
    if part.op == "number" and part.name.isdigit() and len(part.name) < 12:
        value = Fraction(part.name)
        near = (value + 1, value - 1, value * 2, value / 2)
        yield from (number(int(x)) for x in dict.fromkeys(near) if x.denominator == 1 and x >= 0 and x != value)
    elif parent.op == "add" and part.op in ("pow", "mul"):
        yield node("div", part, TWO)
        yield node("mul", TWO, part)
    elif parent.op == "mul" and part.op in UNKNOWNS and parent.op not in BINDERS:
        yield node("pow", part, TWO)
