"""The value of a term, and the truth of a formula, at one point.

Nothing here is approximate: a comparison that the enclosures do not settle is declined.

>>> from checker.model.term import PI, node, number
>>> settle(node("<", PI, node("div", number(355), number(113))), {})
True
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol

from flint import acb, arb, ctx, fmpq, fmpz

from checker.kernel import numbers
from checker.kernel.limits import DeclinedError, NoValueError
from checker.kernel.numbers import Value, bounded, is_zero, sign, whole
from checker.kernel.shapes import ORDERS, SIGNS, minus
from checker.model.term import UNKNOWNS, Term, function, node, number, substitute, subterms

Point = Mapping[Term, Value]


class Values(Protocol):
    """Values of unknowns, asked for by their whole term: x, f(x), x_k. A Point will do."""

    def get(self, term: Term, /) -> Value | None: ...


class _Within(NamedTuple):
    """Under a sum, where the index has a value of its own."""

    outer: Values
    name: str
    at: Term

    def get(self, term: Term) -> Value | None:
        if term.op == "symbol" and term.name == self.name:
            return self.at
        return self.outer.get(substitute(term, {self.name: self.at}))


PRECISIONS = (64, 256, 2048)
LONGEST_SUM = 2000
_OPERATIONS = {
    "div": numbers.divide,
    "pow": numbers.power,
    "root": numbers.root,
    "mod": numbers.modulo,
}


@lru_cache(maxsize=4096)
def rational(literal: str) -> Value:
    units, _, decimals = literal.partition(".")
    return fmpq(fmpz(units + decimals), fmpz(10) ** len(decimals))


def numeral(x: Value) -> Term:
    """The term for a rational."""
    x = fmpq(x)
    if x < 0:
        return node("neg", numeral(-x))
    return number(str(x.p)) if x.q == 1 else node("div", number(str(x.p)), number(str(x.q)))


def value(term: Term, point: Values) -> Value:
    """A rational where possible, else a ball at flint's current precision."""
    op = term.op
    if op in UNKNOWNS:
        if type(found := point.get(term)) is fmpq:
            return found
        if found is None:
            raise DeclinedError
        return value(found, point) if type(found) is Term else found
    if op == "number":
        return rational(term.name)
    args = term.args
    if op == "add":
        total = value(args[0], point)
        for arg in args[1:]:
            if arg.op == "neg":
                total = total - value(arg.args[0], point)
            else:
                total = total + value(arg, point)
        return bounded(total)
    if op == "mul":
        total = value(args[0], point)
        for arg in args[1:]:
            total = bounded(total * value(arg, point))
        return total
    if op == "neg":
        return -value(args[0], point)
    name = term.name
    if op == "pow" and args[0].name == "e" and args[0].op == "constant":
        return numbers.FUNCTIONS["exp"](value(args[1], point))
    operation = numbers.FUNCTIONS.get(name) if op == "function" else _OPERATIONS.get(op)
    if operation:
        try:
            if len(args) == 2:
                return operation(value(args[0], point), value(args[1], point))
            return operation(*[value(arg, point) for arg in args])
        except ZeroDivisionError:
            raise NoValueError(term) from None
    if (found := point.get(term)) is not None:  # A search gives values to more than unknowns.
        return value(found, point) if type(found) is Term else found
    if op == "constant" and name != "infinity":
        return arb.pi() if name == "pi" else arb.const_e() if name == "e" else acb(0, 1)
    if op == "cases":
        for result, condition in zip(args[::2], args[1::2], strict=True):
            if truth(condition, point):
                return value(result, point)
    if op in ("sum", "product"):
        return _accumulate(term, point)
    raise DeclinedError


def _accumulate(term: Term, point: Values) -> Value:
    body, first, last = term.args
    start, stop = whole(value(first, point)), whole(value(last, point)) + 1
    nested = sum(part.op in ("sum", "product") for part in subterms(body))
    if stop - start > LONGEST_SUM ** (1 / (1 + 2 * nested)):
        raise DeclinedError
    total = fmpq(term.op == "product")
    for k in range(start, stop):
        inner = _Within(point, term.name, number(k))
        total = bounded(
            total + value(body, inner) if term.op == "sum" else total * value(body, inner)
        )
    return total


def truth(formula: Term, point: Values) -> bool:
    """At flint's current precision."""
    op, args = formula.op, formula.args
    if op in ORDERS:
        return sign(value(args[0], point) - value(args[1], point)) in SIGNS[op]
    if op in ("=", "!="):
        return is_zero(value(args[0], point) - value(args[1], point)) == (op == "=")
    if op == "not":
        return not truth(args[0], point)
    if op == "implies":
        return _any_is(True, (node("not", args[0]), args[1]), point)
    if op == "or":
        return _any_is(True, args, point)
    if op == "and":
        return not _any_is(False, args, point)
    if op == "integer":
        x = value(args[0], point)
        return is_zero(x - numbers.floor(x))
    if op == "divides":
        return _vanishes(args[1], whole(value(args[0], point)), point, inverses=False)
    if op == "congruent":
        return _vanishes(
            minus(args[0], args[1]), whole(value(args[2], point)), point, inverses=True
        )
    raise DeclinedError


def _any_is(wanted: bool, formulas: tuple[Term, ...], point: Values) -> bool:
    for at, formula in enumerate(formulas):
        try:
            if truth(formula, point) == wanted:
                return True
        except DeclinedError:
            if _any_is(wanted, formulas[at + 1 :], point):
                return True
            raise
    return False


def _vanishes(term: Term, modulus: int, point: Values, inverses: bool) -> bool:
    if modulus == 0:
        return is_zero(value(term, point))
    return _residue(term, abs(modulus), point, inverses) == 0


def _residue(term: Term, modulus: int, point: Values, inverses: bool) -> int:
    """Reduce as we go, so that 7^{10^{100}} costs nothing."""
    op, args, _ = term
    try:
        if op in ("add", "mul", "neg"):
            total = -1 if op == "neg" else int(op == "mul")
            for arg in args:
                part = _residue(arg, modulus, point, inverses)
                total = (total + part if op == "add" else total * part) % modulus
            return total
        if op == "pow":
            exponent = whole(value(args[1], point))
            if (inverses or exponent >= 0) and (exponent * modulus).bit_length() < 8192:
                return pow(_residue(args[0], modulus, point, inverses), exponent, modulus)
    except (DeclinedError, ValueError):
        pass  # A part is not a residue, but the whole may be: 4·(1/2).
    x = value(term, point)
    if inverses and type(x) is fmpq and x.q.gcd(modulus) == 1:
        return int(x.p) * pow(int(x.q), -1, modulus) % modulus
    return whole(x) % modulus


def enclose(term: Term, point: Values, precision: int = 128) -> Value:
    with ctx.workprec(precision):
        return value(term, point)


def settle(formula: Term, point: Values) -> bool:
    """The formula's truth, at whatever precision it takes."""
    for precision in PRECISIONS:
        try:
            with ctx.workprec(precision):
                return truth(formula, point)
        except NoValueError:
            raise
        except DeclinedError:
            continue
    if formula.op in SIGNS and any(side.op == "pow" for side in formula.args):
        with ctx.workprec(PRECISIONS[1]):
            return truth(
                node(formula.op, *(_logarithm(side, point) for side in formula.args)), point
            )
    raise DeclinedError


def _logarithm(term: Term, point: Values) -> Term:
    """Towers too tall for a ball are compared by their logarithms."""
    base, exponent = term.args if term.op == "pow" else (term, number(1))
    if sign(value(base, point)) <= 0:
        raise DeclinedError
    numbers.real(value(exponent, point))
    return node("mul", exponent, function("log", base))
