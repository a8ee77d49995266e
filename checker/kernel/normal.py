"""The normal form of a term: a ratio that equals it wherever it has a value."""

from collections.abc import Iterable
from functools import partial, reduce

from flint import fmpq

from checker.kernel import integers, numbers, powers
from checker.kernel.algebra import NONZERO, NORM, Algebra
from checker.kernel.domains import literal
from checker.kernel.evaluation import rational
from checker.kernel.limits import DeclinedError
from checker.kernel.ratios import Ratio, constant, constant_of, negated
from checker.kernel.shapes import ANALYTIC, SIGNS, mentions
from checker.kernel.sorts import COMMUTATIVE, NUMBERS, REALS
from checker.kernel.words import Words
from checker.model.term import IMAGINARY, ONE, TRUE, UNKNOWNS, ZERO, Term, function, node

_HALF = constant(fmpq(1, 2))
_ARITHMETIC = ("add", "mul", "neg", "div", "pow")


def normal(algebra: Algebra, term: Term) -> Ratio:
    form = algebra.forms.get(term)
    if form is None:
        algebra.budget.spend(2)
        form = algebra.forms[term] = _normal(algebra, term)
    return form


def difference(algebra: Algebra, relation: Term) -> Ratio:
    left, right = relation.args[:2]
    return algebra.subtract(normal(algebra, left), normal(algebra, right))


def words_of(algebra: Algebra) -> Words:
    return Words(algebra, partial(normal, algebra), partial(_uninterpreted, algebra))


def learn(algebra: Algebra, facts: Iterable[tuple[Term, frozenset[int]]]) -> None:
    """Note the signs that these comparisons state."""
    for formula, sources in facts:
        if formula.op in SIGNS and algebra.sorts.domain(formula) in COMMUTATIVE:
            try:
                algebra.learn(difference(algebra, formula), SIGNS[formula.op], sources)
            except DeclinedError:
                continue
    # Forms made before a sign was known may now be simpler.
    algebra.forms.clear()


def evident(algebra: Algebra, formula: Term) -> bool | None:
    """The truth of a formula, if signs alone settle it."""
    op, args, _ = formula
    if op == "implies":
        return evident(algebra, node("or", node("not", args[0]), args[1]))
    if op in ("and", "or", "not"):
        parts = {evident(algebra, arg) for arg in args}
        if op != "not" and (op == "or") in parts:
            return op == "or"
        return None if None in parts else op == "and" or (parts == {False} and op == "not")
    if op == "integer":
        return algebra.integral(normal(algebra, args[0])) or None
    if op not in SIGNS or algebra.sorts.domain(formula) not in NUMBERS:
        return None
    gap = difference(algebra, formula)
    if algebra.has(gap, SIGNS[op]):
        return True
    return False if algebra.has(gap, frozenset({-1, 0, 1}) - SIGNS[op]) else None


def _normal(algebra: Algebra, term: Term) -> Ratio:
    op, args, name = term
    sort = algebra.sorts.of(term)
    if op == "number":
        return constant(rational(name))
    if term == IMAGINARY:
        return algebra.imaginary()
    if sort == "ring" and op in _ARITHMETIC:
        words = words_of(algebra)
        return words.embedded(words.combination(term))
    if sort not in COMMUTATIVE or op in UNKNOWNS or op in ANALYTIC or op == "constant":
        return _uninterpreted(algebra, term)
    if op == "cases":
        return _cases(algebra, term)
    if op == "function" and name == "abs" and args[0].op == "pow":
        base, exponent = args[0].args
        if algebra.sorts.of(base) == "complex" and algebra.sorts.of(exponent) in REALS:
            return normal(algebra, node("pow", function("abs", base), exponent))
    if op == "div" and args[1].op == "mul":
        # Inverting factor by factor saves expanding a product only to factor it again.
        below = (algebra.inverse(normal(algebra, arg)) for arg in args[1].args)
        return algebra.product((normal(algebra, args[0]), *below))
    parts = [normal(algebra, arg) for arg in args]
    match op:
        case "add":
            return reduce(algebra.add, parts)
        case "mul":
            return algebra.product(parts)
        case "neg":
            return negated(parts[0])
        case "div":
            return algebra.divide(*parts)
        case "pow":
            return powers.power(algebra, *parts)
        case "root":
            return powers.power(algebra, parts[0], algebra.inverse(parts[1]))
        case "mod":
            quotient = integers.floor(algebra, algebra.divide(*parts))
            return algebra.subtract(parts[0], algebra.multiply(parts[1], quotient))
    return _function(algebra, term, parts)


def _uninterpreted(algebra: Algebra, term: Term) -> Ratio:
    op, args, name = term
    sort = algebra.sorts.of(term)
    if op in ANALYTIC or op == "cases":
        return algebra.unknown(term, (), sort)
    # The space keeps an operation on ordinals, say, apart from its namesake on numbers.
    head = Term(op, (), name if op in UNKNOWNS or op == "constant" else f"{name} ")
    return algebra.unknown(head, tuple(normal(algebra, arg) for arg in args), sort)


def _cases(algebra: Algebra, term: Term) -> Ratio:
    args = term.args
    while args and not algebra.formal:
        verdict = None if mentions(args[1], ("div", "root", "log")) else evident(algebra, args[1])
        if verdict:
            return normal(algebra, args[0])
        if verdict is None:
            break
        args = args[2:]
    if not args:
        raise DeclinedError
    return algebra.unknown(node("cases", *args), (), algebra.sorts.of(term))


def _function(algebra: Algebra, term: Term, parts: list[Ratio]) -> Ratio:
    name, x = term.name, parts[0]
    match name:
        case "abs" if algebra.planar or algebra.real(x):
            return powers.absolute(algebra, x)
        case "min" | "max":
            return reduce(partial(_extreme, algebra, name == "max"), parts)
        case "sin" | "cos" | "tan" if term.args[0][::2] == ("function", f"arc{name}"):
            return normal(algebra, term.args[0].args[0])
        case "exp":
            return powers.power(algebra, powers.euler(algebra), x)
        case "log":
            return reduce(algebra.divide, (powers.logarithm(algebra, part) for part in parts))
        case "floor":
            return integers.floor(algebra, x)
        case "ceil":
            return integers.ceiling(algebra, x)
        case "factorial":
            return integers.factorial(algebra, x)
        case "binomial":
            return integers.binomial(algebra, *parts)
        case "gcd":
            return reduce(partial(integers.gcd, algebra), parts[1:] or [constant(0)], x)
        case "lcm" if len(parts) == 2 and algebra.has(x, NONZERO):
            size = powers.absolute(algebra, algebra.product(parts))
            return algebra.divide(size, integers.gcd(algebra, *parts))
        case "sign":
            above, below = (node(op, term.args[0], ZERO) for op in "><")
            return normal(algebra, node("cases", ONE, above, node("neg", ONE), below, ZERO, TRUE))
        case "conjugate" | "re" | "im" if algebra.planar or algebra.real(x):
            re, im = algebra.parts(x.top)
            mirror = re - im * algebra.imaginary().top if im else re
            return Ratio({"re": re, "im": im, "conjugate": mirror}[name], x.bottom)
        case "norm" if all(p is None or p >= 1 for p in map(literal, term.args[1:])):
            return _norm(algebra, x, tuple(parts[1:]))
    fixed = [constant_of(part) for part in parts]
    if name in numbers.FUNCTIONS and all(part is not None for part in fixed):
        found = literal(function(name, *map(algebra.written, parts)))
        if found is not None:
            return constant(found)
    return (
        _uninterpreted(algebra, term)
        if name == "norm"
        else algebra.unknown(function(name), tuple(parts), algebra.sorts.of(term))
    )


def _extreme(algebra: Algebra, greatest: bool, left: Ratio, right: Ratio) -> Ratio:
    gap = powers.absolute(algebra, algebra.subtract(left, right))
    return algebra.multiply(
        _HALF, algebra.add(algebra.add(left, right), gap if greatest else negated(gap))
    )


def _norm(algebra: Algebra, vector: Ratio, label: tuple[Ratio, ...]) -> Ratio:
    """Scalars come out, where the sorts tell a scalar from a vector."""
    content, factors = algebra.factors(vector)
    if not content:
        return constant(0)
    scalars, rest = [constant(content)], list[Ratio]()
    for factor, count in factors:
        part = algebra.whole_power(Ratio(factor), count)
        (scalars if algebra.sort_of(part) in NUMBERS else rest).append(part)
    scale = algebra.product(scalars)
    if not rest or not (algebra.planar or algebra.real(scale)):
        scale = constant(content)
    direction = algebra.divide(vector, scale)
    length = algebra.atom(NORM, (direction, *label), "real")
    return algebra.multiply(powers.absolute(algebra, scale), length)
