"""The small changes that a slip of the pen makes: a sign, a digit, a factor of two, a square."""

from collections.abc import Iterator
from typing import NamedTuple

from checker.kernel.evaluation import numeral, rational
from checker.kernel.shapes import shape
from checker.model.span import record
from checker.model.term import BINDERS, COMPARISONS, TWO, UNKNOWNS, ZERO, Term, node


class Edit(NamedTuple):
    result: Term
    before: Term  # The part that changed.
    after: Term


def edits(term: Term, bold: bool) -> Iterator[Edit]:
    """Signs and digits; or, when `bold`, the rarer changes that add or remove a symbol."""
    if term.op in UNKNOWNS and not any(shape(arg).names for arg in term.args):
        return  # c_1 is a name, and c_2 another.
    for place, arg in enumerate(term.args):
        for changed in _additions(term, place) if bold else _changes(term, place):
            yield _edit(term, place, Edit(changed, arg, changed))
    for place, arg in enumerate(term.args):
        # Any sum vanishes once a sign empties its range.
        limit = place > 0 and term.op in BINDERS
        for inner in edits(arg, bold) if not (limit and bold) else ():
            yield _edit(term, place, inner)


def _edit(term: Term, place: int, inner: Edit) -> Edit:
    args = (*term.args[:place], inner.result, *term.args[place + 1 :])
    whole = record(Term, (term.op, args, term.name))
    # A bare numeral or letter is named with what it stands in: "3*t" says more than "3".
    if not inner.before.args and term.op not in COMPARISONS and term.op not in BINDERS:
        return Edit(whole, term, whole)
    return record(Edit, (whole, *inner[1:]))


def _changes(parent: Term, place: int) -> Iterator[Term]:
    term = parent.args[place]
    if term.op == "number":
        yield from (x for x in _neighbours(term.name) if x != ZERO or parent.op != "neg")
    if term.op == "neg":
        yield term.args[0]
    elif parent.op == "add" and place:
        yield node("neg", term)


def _additions(parent: Term, place: int) -> Iterator[Term]:
    term = parent.args[place]
    first, exponent = parent.op == "add" and not place, parent.op == "pow" and place
    if term.op != "neg" and (first or exponent or parent.op in ("=", "function")):
        yield node("neg", term)
    size = term.args[0] if term.op == "neg" else term
    if parent.op == "add" and size.op != "number":
        doubled = node("mul", TWO, *(size.args if size.op == "mul" else (size,)))
        for scaled in (doubled, node("div", size, TWO)):
            yield scaled if size is term else node("neg", scaled)
    if term.op == "root":
        yield term.args[0]
    if term.op == "symbol" and parent.op in ("add", "mul", "div"):
        yield node("pow", term, TWO)


def _neighbours(literal: str) -> Iterator[Term]:
    places = len(literal.partition(".")[2])
    x = rational(literal) * 10**places
    for y in dict.fromkeys((x - 1, x + 1, 2 * x, x / 2)):
        if y >= 0 and y != x and y.q == 1:
            digits = str(y).rjust(places + 1, "0")
            decimal = Term("number", (), f"{digits[:-places]}.{digits[-places:]}")
            yield decimal if places else numeral(y)
