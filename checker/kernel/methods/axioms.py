"""What the solver is told about atoms. Each statement is true whatever the atoms' arguments are.

An atom that has no value, such as 0^(-1) or (-1)!, is given the value 1; log 0 is negative.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

from flint import arb, ctx, fmpq

from checker.kernel.algebra import ABS, FACTORIAL, FLOOR, LOG, NORM, POWER, ROOT
from checker.kernel.integers import BINOMIAL, GCD
from checker.kernel.limits import DeclinedError
from checker.kernel.methods.encoding import Encoding, every, given, some
from checker.kernel.methods.triangles import triangles
from checker.kernel.numbers import Value
from checker.kernel.powers import MINUS_ONE
from checker.kernel.ratios import NOUGHT, UNIT, Ratio, constant, constant_of, generator, negated
from checker.kernel.sorts import REALS
from checker.model.term import Term, node

_DIGITS = 10**12
_FUNCTIONAL = (ABS, ROOT)  # Their own axioms already fix their values.


def axioms(encoding: Encoding) -> list[str]:
    """For every atom mentioned so far, and for those that the axioms bring in."""
    found: list[str] = []
    with suppress(DeclinedError):
        found += triangles(encoding)
    atoms = encoding.algebra.atoms
    for place, index in enumerate(encoding.mentioned):
        with suppress(DeclinedError):
            found += _guarded(encoding, _of_atom(encoding, index), index)
        for other in encoding.mentioned[:place]:
            if atoms[other].head == atoms[index].head and atoms[index].head not in _FUNCTIONAL:
                with suppress(DeclinedError):
                    found += _guarded(encoding, _of_pair(encoding, index, other), index, other)
    return found


def _guarded(encoding: Encoding, statements: Iterator[str], *atoms: int) -> list[str]:
    said = list(statements)
    args = (arg for index in atoms for arg in encoding.algebra.atoms[index].args)
    real = [arg for arg in args if encoding.algebra.real(arg)]
    return [given(encoding.defined(*real), every(*said))] if said else []


def _of_atom(encoding: Encoding, index: int) -> Iterator[str]:
    algebra, is_ = encoding.algebra, encoding.compare
    (head, args, sort), x = algebra.atoms[index], generator(index)
    if sort not in REALS:
        return
    if sort == "natural" or head == NORM or head.op in ("variance", "probability"):
        yield is_(x, ">=")
    if head not in (ROOT, ABS) and (ball := algebra.closed_value(x)) is not None:
        yield from (is_(x, op, constant(bound)) for op, bound in _bounds(ball))
    if head.op == "cases":
        yield from _of_cases(encoding, head)
    elif head in _LAWS and all(map(algebra.real, args)):
        yield from _LAWS[head](encoding, x, *args)


def _bounds(x: Value) -> list[tuple[str, Value]]:
    """Short rationals on either side of a ball, each checked against it."""
    with ctx.workprec(256):
        ball = arb(x)
        near = (ball * _DIGITS).mid().floor().unique_fmpz() if abs(ball) < _DIGITS else None
        if near is None:
            return []
        low, high = fmpq(near - 1, _DIGITS), fmpq(near + 2, _DIGITS)
        return [(">", low), ("<", high)] if low < ball < high else []


def _of_cases(encoding: Encoding, cases: Term) -> Iterator[str]:
    passed: list[Term] = []
    for result, test in zip(cases.args[::2], cases.args[1::2], strict=True):
        taken = encoding.formula(node("and", *passed, test), False)
        yield given(taken, encoding.formula(node("=", cases, result), True))
        passed.append(node("not", test))


def _absolute(encoding: Encoding, size: Ratio, x: Ratio) -> Iterator[str]:
    is_ = encoding.compare
    yield f"(ite {is_(x, '>=')} {is_(size, '=', x)} {is_(size, '=', negated(x))})"


def _root(encoding: Encoding, root: Ratio, x: Ratio, degree: Ratio) -> Iterator[str]:
    n = int(degree.top.LC)
    yield encoding.compare(Ratio(root.top**n), "=", x)
    if n % 2 == 0:
        yield encoding.compare(root, ">=")


def _floor(encoding: Encoding, whole: Ratio, x: Ratio) -> Iterator[str]:
    yield encoding.compare(whole, "<=", x)
    yield encoding.compare(Ratio(whole.top + 1), ">", x)


def _logarithm(encoding: Encoding, log: Ratio, x: Ratio) -> Iterator[str]:
    is_ = encoding.compare
    for op in "<=>":
        yield given(is_(x, op, UNIT), is_(log, op))
    yield given(is_(x, ">"), is_(Ratio(log.top + 1), "<=", x))


def _factorial(encoding: Encoding, value: Ratio, n: Ratio) -> Iterator[str]:
    is_ = encoding.compare
    yield is_(value, ">")
    if encoding.algebra.integral(n):
        yield is_(value, ">=", n)
        yield given(is_(n, "<=", UNIT), is_(value, "=", UNIT))


def _binomial(encoding: Encoding, value: Ratio, n: Ratio, k: Ratio) -> Iterator[str]:
    is_ = encoding.compare
    if encoding.algebra.integral(n) and encoding.algebra.integral(k):
        inside = every(is_(k, ">="), is_(k, "<=", n))
        yield given(is_(n, ">="), f"(ite {inside} {is_(value, '>=', UNIT)} {is_(value, '=')})")
        yield given(is_(n, ">="), some(is_(k, "="), is_(k, "=", n)), is_(value, "=", UNIT))


def _gcd(encoding: Encoding, value: Ratio, *numbers: Ratio) -> Iterator[str]:
    is_ = encoding.compare
    for n in numbers:
        yield given(is_(n, "!="), is_(value, ">=", UNIT))
        yield given(is_(n, ">"), is_(value, "<=", n))


def _power(encoding: Encoding, value: Ratio, base: Ratio, exponent: Ratio) -> Iterator[str]:
    algebra, is_ = encoding.algebra, encoding.compare
    whole = algebra.integral(exponent)
    if base == MINUS_ONE and whole:
        half = encoding.extra(exponent, whole=True)
        twice, parity = f"(* 2 {half})", encoding.text(exponent.top)
        even = every(is_(value, "=", UNIT), f"(= {parity} {twice})")
        yield some(even, every(is_(value, "=", MINUS_ONE), f"(= {parity} (+ 1 {twice}))"))
        return
    positive, small, large = is_(base, ">"), is_(base, "<", UNIT), is_(base, ">", UNIT)
    rising, falling = is_(exponent, ">"), is_(exponent, "<")
    yield given(positive, is_(value, ">"))
    yield given(is_(base, "="), f"(ite {rising} {is_(value, '=')} {is_(value, '=', UNIT)})")
    yield given(some(is_(exponent, "="), is_(base, "=", UNIT)), is_(value, "=", UNIT))
    yield given(is_(exponent, "=", UNIT), is_(value, "=", base))
    yield given(positive, some(every(large, rising), every(small, falling)), is_(value, ">", UNIT))
    yield given(positive, some(every(small, rising), every(large, falling)), is_(value, "<", UNIT))
    yield given(large, is_(exponent, ">", UNIT), is_(value, ">", base))
    yield given(positive, small, is_(exponent, ">", UNIT), is_(value, "<", base))
    if whole:
        yield given(is_(base, "!="), is_(value, "!="))
        for inside, near in ((">", "<"), (">=", "<=")):
            within = every(is_(value, inside, MINUS_ONE), is_(value, near, UNIT))
            yield given(rising, is_(base, inside, MINUS_ONE), is_(base, near, UNIT), within)
        if constant_of(base) is not None:
            tangent = algebra.add(UNIT, algebra.multiply(exponent, algebra.subtract(base, UNIT)))
            yield given(positive, is_(value, ">=", tangent))


_LAWS: dict[Term, Callable[..., Iterator[str]]] = {
    ABS: _absolute,
    ROOT: _root,
    FLOOR: _floor,
    LOG: _logarithm,
    FACTORIAL: _factorial,
    BINOMIAL: _binomial,
    GCD: _gcd,
    POWER: _power,
}


def _of_pair(encoding: Encoding, first: int, second: int) -> Iterator[str]:
    algebra, is_ = encoding.algebra, encoding.compare
    (head, ours, sort), (_, theirs, other) = algebra.atoms[first], algebra.atoms[second]
    if len(ours) != len(theirs):
        return
    x, y = generator(first), generator(second)
    if head == FLOOR:
        # The solver does not find this split among unbounded integers.
        yield some(is_(x, "=", y), is_(Ratio(x.top + 1), "<=", y), is_(x, ">=", Ratio(y.top + 1)))
        yield some(is_(x, "<=", Ratio(y.top + 1)), is_(x, ">=", Ratio(y.top + 2)))
        yield some(is_(y, "<=", Ratio(x.top + 1)), is_(y, ">=", Ratio(x.top + 2)))
        return
    gaps = [constant_of(algebra.subtract(a, b)) for a, b in zip(ours, theirs, strict=True)]
    if not any(gaps):
        yield given(*map(encoding.same, ours, theirs), encoding.same(x, y))
    if sort not in REALS or other not in REALS or not all(map(algebra.real, ours + theirs)):
        return
    for (x, a), (y, b) in (
        ((generator(first), ours), (generator(second), theirs))[::step] for step in (1, -1)
    ):
        if head == LOG:
            yield given(is_(a[0], ">"), is_(a[0], "<", b[0]), is_(x, "<", y))
        elif head == FACTORIAL and algebra.integral(a[0]) and algebra.integral(b[0]):
            stepped = is_(y, ">=", algebra.multiply(b[0], x))
            yield given(is_(a[0], ">="), is_(a[0], "<", b[0]), stepped)
        elif head == POWER and gaps[0] == 0:
            yield from _same_base(encoding, a[0], (x, a[1]), (y, b[1]))
        elif head == POWER and gaps[1] == 0:
            yield from _same_exponent(encoding, a[1], (x, a[0]), (y, b[0]))


def _same_base(
    encoding: Encoding, base: Ratio, lower: tuple[Ratio, Ratio], upper: tuple[Ratio, Ratio]
) -> Iterator[str]:
    algebra, is_ = encoding.algebra, encoding.compare
    (x, m), (y, n) = lower, upper
    step = constant_of(algebra.subtract(n, m))
    if step is not None and step.q == 1 and 0 < step < 8:
        signed = is_(base, "!=") if algebra.integral(m) else is_(base, ">")
        lifted = algebra.multiply(x, algebra.whole_power(base, int(step.p)))
        yield given(some(signed, every(is_(base, "="), is_(m, ">="))), is_(y, "=", lifted))
    elif step is None:
        scaled, apart = algebra.multiply(x, base), is_(algebra.add(m, UNIT), "<=", n)
        for side, grows in ((is_(base, ">", UNIT), ">"), (is_(base, "<", UNIT), "<")):
            yield given(is_(base, ">"), side, is_(m, "<", n), is_(y, grows, x))
            yield given(is_(base, ">"), side, apart, is_(y, f"{grows}=", scaled))


def _same_exponent(
    encoding: Encoding, exponent: Ratio, lower: tuple[Ratio, Ratio], upper: tuple[Ratio, Ratio]
) -> Iterator[str]:
    is_ = encoding.compare
    (x, a), (y, b) = lower, upper
    yield given(is_(a, ">="), is_(a, "<", b), is_(exponent, ">"), is_(x, "<", y))
    yield given(is_(a, ">"), is_(a, "<", b), is_(exponent, "<"), is_(x, ">", y))
    if encoding.algebra.integral(exponent):
        for op in ("<", "<="):
            within = every(is_(x, op, y), is_(negated(x), op, y))
            yield given(is_(a, op, b), is_(negated(a), op, b), is_(exponent, ">", NOUGHT), within)
