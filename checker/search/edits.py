"""The small changes that a slip of the pen makes: a sign, a digit, a factor of two, a square."""

from collections.abc import Iterator
from typing import NamedTuple

from checker.kernel.evaluation import numeral, rational
from checker.model.term import BINDERS, COMPARISONS, TWO, Term, node


class Edit(NamedTuple):
    result: Term
    before: Term  # The part that changed.
    after: Term


def edits(term: Term, bold: bool) -> Iterator[Edit]:
    """Signs and digits; or, when `bold`, the rarer changes that add or remove a symbol."""
    for changed in _additions(term) if bold else _changes(term):
        yield Edit(changed, term, changed)
    for place, arg in enumerate(term.args):
        for changed, before, after in edits(arg, bold):
            whole = _with(term, place, changed)
            # A bare numeral is named with what it stands in: "3*t" says more than "3".
            plain = before.op == "number" and term.op not in (*COMPARISONS, *BINDERS)
            yield Edit(whole, term, whole) if plain else Edit(whole, before, after)


def _with(term: Term, place: int, part: Term) -> Term:
    return term._replace(args=(*term.args[:place], part, *term.args[place + 1 :]))


def _changes(term: Term) -> Iterator[Term]:
    op, args, name = term
    if op == "number":
        yield from _neighbours(name)
    elif op == "neg":
        yield args[0]
    elif op == "add":
        for place, arg in enumerate(args):
            if place and arg.op != "neg":
                yield _with(term, place, node("neg", arg))


def _neighbours(literal: str) -> Iterator[Term]:
    places = len(literal.partition(".")[2])
    x = rational(literal) * 10**places
    for y in dict.fromkeys((x - 1, x + 1, 2 * x, x / 2)):
        if y >= 0 and y != x and y.q == 1:
            digits = str(y).rjust(places + 1, "0")
            decimal = Term("number", (), f"{digits[:-places]}.{digits[-places:]}")
            yield decimal if places else numeral(y)


def _additions(term: Term) -> Iterator[Term]:
    op, args, _ = term
    if op in ("add", "="):
        for place, arg in enumerate(args):
            if arg.op != "neg" and (op == "=" or not place):
                yield _with(term, place, node("neg", arg))
    if op == "add":
        for place, arg in enumerate(args):
            size = arg.args[0] if arg.op == "neg" else arg
            for scaled in (node("mul", TWO, size), node("div", size, TWO)):
                if size.op != "number":
                    yield _with(term, place, scaled if size is arg else node("neg", scaled))
    elif op == "pow" and args[1].op != "neg":
        yield node("pow", args[0], node("neg", args[1]))
    elif op == "root":
        yield args[0]
    if op in ("add", "mul", "div"):
        for place, arg in enumerate(args):
            if arg.op == "symbol":
                yield _with(term, place, node("pow", arg, TWO))
