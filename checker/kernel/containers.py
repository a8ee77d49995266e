"""Arithmetic on tuples and matrices that are written out, done entry by entry.

>>> from checker.model.notation import show
>>> from checker.model.term import ONE, TWO
>>> pair = node("tuple", ONE, TWO)
>>> show(entrywise(node("=", node("mul", TWO, pair), pair), Sorts({}, "real")))
'2*1 = 1 and 2*2 = 2'
"""

from collections.abc import Callable, Sequence
from functools import reduce

from checker.kernel.domains import literal
from checker.kernel.evaluation import numeral
from checker.kernel.limits import DeclinedError, TooLargeError
from checker.kernel.shapes import CONTAINERS, mentions, shape
from checker.kernel.sorts import COMMUTATIVE, NUMBERS, REALS, Sorts
from checker.model.term import INFINITY, ONE, TWO, ZERO, Term, function, node

Rows = Sequence[Sequence[Term]]

LARGEST_TERM = 20_000
LARGEST_DETERMINANT = 6


def entrywise(term: Term, sorts: Sorts) -> Term:
    """An equal term. Whatever does not fit together, such as a tuple plus a number, is left."""
    if not mentions(term, CONTAINERS):
        return term
    term = term._replace(args=tuple(entrywise(arg, sorts) for arg in term.args))
    if not any(arg.op in CONTAINERS for arg in term.args):
        return term
    try:
        return _small(_worked_out(term, sorts))
    except DeclinedError:
        return term


def _small(term: Term) -> Term:
    if shape(term).size > LARGEST_TERM:
        raise TooLargeError
    return term


def _worked_out(term: Term, sorts: Sorts) -> Term:
    op, args, name = term
    if op in ("=", "!="):
        equal = _equal(args[0], args[1], sorts)
        return equal if op == "=" else node("not", equal)
    # Pairs of sets or of group elements have an arithmetic of their own.
    entries = (entry for arg in args for entry in _entries(arg))
    if not all(sorts.of(entry) in COMMUTATIVE for entry in entries) and name != "norm":
        raise DeclinedError
    match op:
        case "add" | "neg":
            return _each(lambda *entries: node(op, *entries), *args)
        case "mul":
            return reduce(_times, args)
        case "div" if args[1].op not in CONTAINERS:
            return _each(lambda entry: node("div", entry, args[1]), args[0])
        case "pow" if args[0].op == "matrix":
            return _power(args[0], args[1])
        case "function":
            return _function(name, args, sorts)
    raise DeclinedError


def _entries(term: Term) -> list[Term]:
    if term.op not in CONTAINERS:
        return [term]
    return [entry for arg in term.args for entry in _entries(arg)]


def _each(operation: Callable[..., Term], *terms: Term) -> Term:
    if all(term.op not in CONTAINERS for term in terms):
        return operation(*terms)
    if len({(term.op, len(term.args)) for term in terms}) > 1:
        raise DeclinedError
    columns = zip(*(term.args for term in terms), strict=True)
    return node(terms[0].op, *(_each(operation, *column) for column in columns))


def _equal(left: Term, right: Term, sorts: Sorts) -> Term:
    if left.op not in CONTAINERS:
        left, right = right, left
    if left.op not in CONTAINERS:
        return node("=", right, left)
    if right == ZERO and all(sorts.of(entry) in COMMUTATIVE for entry in _entries(left)):
        right = _each(lambda _: ZERO, left)
    if {left.op, right.op} == CONTAINERS:
        left, right = _vector(left), _vector(right)
    if left.op != right.op or len(left.args) != len(right.args):
        raise DeclinedError
    return node("and", *(_equal(a, b, sorts) for a, b in zip(left.args, right.args, strict=True)))


def _rows(term: Term) -> Rows:
    """A tuple counts as a column."""
    if term.op == "tuple" and not any(entry.op in CONTAINERS for entry in term.args):
        return [[entry] for entry in term.args]
    if term.op != "matrix" or len({len(row.args) for row in term.args}) != 1:
        raise DeclinedError
    return [row.args for row in term.args]


def _square(term: Term) -> Rows:
    rows = _rows(term)
    if term.op != "matrix" or len(rows) != len(rows[0]):
        raise DeclinedError
    return rows


def _vector(term: Term) -> Term:
    rows = _rows(term)
    if len(rows) > 1 and len(rows[0]) > 1:
        raise DeclinedError
    return node("tuple", *(entry for row in rows for entry in row))


def _matrix(rows: Rows) -> Term:
    return _small(node("matrix", *(node("tuple", *row) for row in rows)))


def _total(terms: Sequence[Term]) -> Term:
    total = _small(node("add", *terms) if len(terms) > 1 else terms[0])
    exact = literal(total) if not mentions(total, ("div", "pow")) else None
    return total if exact is None else numeral(exact)


def _dot(left: Sequence[Term], right: Sequence[Term]) -> Term:
    if len(left) != len(right):
        raise DeclinedError
    return _total([node("mul", a, b) for a, b in zip(left, right, strict=True)])


def _times(left: Term, right: Term) -> Term:
    if left.op not in CONTAINERS:
        return _each(lambda entry: node("mul", left, entry), right)
    if right.op not in CONTAINERS:
        return _each(lambda entry: node("mul", entry, right), left)
    if left.op == "tuple":
        raise DeclinedError  # A dot product, a product in a ring, or two cycles.
    columns = list(zip(*_rows(right), strict=True))
    product = _matrix([[_dot(row, column) for column in columns] for row in _rows(left)])
    return _vector(product) if right.op == "tuple" else product


def _power(matrix: Term, exponent: Term) -> Term:
    rows, count = _square(matrix), literal(exponent)
    if count is None or count.q != 1 or abs(count) > 4096:
        raise DeclinedError
    places = range(len(rows))
    if count < 0:
        whole = _determinant(rows)
        matrix = _matrix(
            [[node("div", _cofactor(rows, j, i), whole) for j in places] for i in places]
        )
    result = _matrix([[ONE if i == j else ZERO for j in places] for i in places])
    for bit in f"{abs(int(count.p)):b}":
        result = _times(result, result)
        result = _times(result, matrix) if bit == "1" else result
    return result


def _cofactor(rows: Rows, i: int, j: int) -> Term:
    minor = _determinant([[*row[:j], *row[j + 1 :]] for row in (*rows[:i], *rows[i + 1 :])])
    return node("neg", minor) if (i + j) % 2 else minor


def _determinant(rows: Rows) -> Term:
    if len(rows) > LARGEST_DETERMINANT:
        raise TooLargeError
    return _dot(rows[0], [_cofactor(rows, 0, j) for j in range(len(rows))]) if rows else ONE


def _function(name: str, args: tuple[Term, ...], sorts: Sorts) -> Term:
    first = args[0]
    kinds = {sorts.of(entry) for entry in _entries(first)}
    match name:
        case "det":
            return _determinant(_square(first))
        case "trace":
            return _total([row[i] for i, row in enumerate(_square(first))])
        case "transpose" if first.op == "matrix":
            return _matrix(list(zip(*_rows(first), strict=True)))
        case "inner" if all(sorts.of(entry) in REALS for arg in args for entry in _entries(arg)):
            return _dot(_vector(first).args, _vector(args[1]).args)
        case "norm" if len(args) == 2 and kinds <= NUMBERS and len(_rows(first)[0]) == 1:
            sizes = [function("abs", entry) for entry in _vector(first).args]
            if args[1] == TWO:
                return node("root", _dot(sizes, sizes), TWO)
            if args[1] in (ONE, INFINITY):
                return _total(sizes) if args[1] == ONE else function("max", *sizes)
    raise DeclinedError
