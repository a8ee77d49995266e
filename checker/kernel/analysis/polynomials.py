"""Terms as polynomials in their atoms, to find what depends on a bound variable.

Unlike the kernel's rational normal form this one leads back to a Term, so that equal bodies give
equal atoms. It may cancel x/x: ask about definedness before, not after.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import comb

from checker.kernel.analysis.setting import Setting
from checker.kernel.domains import literal
from checker.kernel.evaluation import numeral
from checker.kernel.limits import DeclinedError
from checker.kernel.shapes import shape
from checker.model.term import ONE, ZERO, E, Term, function, node, number, subterms

Monomial = tuple[tuple[Term, int], ...]
Polynomial = dict[Monomial, Fraction]

MAX_TERMS = 4000
MAX_BITS = 12_000
_NOUGHT, _UNIT = Fraction(0), Fraction(1)


def rational(value: Fraction | int) -> Term:
    if value == 1:
        return ONE
    if value.numerator.bit_length() + value.denominator.bit_length() > MAX_BITS:
        raise DeclinedError
    top = number(value.numerator)
    return top if value.denominator == 1 else node("div", top, number(value.denominator))


def add(*terms: Term) -> Term:
    kept = [term for term in terms if term != ZERO]
    return node("add", *kept) if len(kept) > 1 else kept[0] if kept else ZERO


def mul(*terms: Term) -> Term:
    kept = [term for term in terms if term != ONE]
    return node("mul", *kept) if len(kept) > 1 else kept[0] if kept else ONE


def neg(term: Term) -> Term:
    return term if term == ZERO else term.args[0] if term.op == "neg" else node("neg", term)


def sub(left: Term, right: Term) -> Term:
    return add(left, neg(right))


def div(top: Term, bottom: Term) -> Term:
    return top if bottom == ONE else node("div", top, bottom)


def power(base: Term, exponent: Term | int) -> Term:
    if not isinstance(exponent, int):
        return node("pow", base, exponent)
    if exponent < 0:
        return div(ONE, power(base, -exponent))
    return ONE if exponent == 0 else base if exponent == 1 else node("pow", base, number(exponent))


def mentions(term: Term, variable: Term) -> bool:
    return variable.name in shape(term).names


def total(parts: Iterable[Polynomial]) -> Polynomial:
    result: Polynomial = {}
    for part in parts:
        for monomial, value in part.items():
            result[monomial] = result[monomial] + value if monomial in result else value
    return {monomial: value for monomial, value in result.items() if value}


def times(left: Polynomial, right: Polynomial, setting: Setting) -> Polynomial:
    if len(left) * len(right) > MAX_TERMS:
        raise DeclinedError
    setting.budget.spend(len(left) * len(right))
    return total(
        {_merge(one, other, setting): a * b}
        for one, a in left.items()
        for other, b in right.items()
    )


def _merge(left: Monomial, right: Monomial, setting: Setting) -> Monomial:
    """Numbers are sorted and come first; other factors keep their order."""
    if not left or not right:
        return left or right
    numbers: dict[Term, int] = {}
    word: list[tuple[Term, int]] = []
    for atom, exponent in left + right:
        if setting.is_number(atom):
            numbers[atom] = numbers.get(atom, 0) + exponent
        elif word and word[-1][0] == atom:
            word[-1] = (atom, word[-1][1] + exponent)
        else:
            word.append((atom, exponent))
    return (*sorted(factor for factor in numbers.items() if factor[1]), *word)


def _atom(term: Term, exponent: int = 1) -> Polynomial:
    return {((term, exponent),): _UNIT}


def constant(polynomial: Polynomial) -> Fraction | None:
    return None if any(polynomial) else polynomial.get((), _NOUGHT)


def expand(term: Term, setting: Setting) -> Polynomial:
    if (found := setting.expanded.get(term)) is None:
        found = setting.expanded[term] = _expanded(term, setting)
    return found.copy()


def _expanded(term: Term, setting: Setting) -> Polynomial:
    op, args, name = term
    match op:
        case "number":
            if len(name) > MAX_BITS // 4:
                raise DeclinedError
            value = Fraction(int(name)) if name.isdigit() else Fraction(name)
            return {(): value} if value else {}
        case "add":
            return total(expand(arg, setting) for arg in args)
        case "neg":
            return {monomial: -value for monomial, value in expand(args[0], setting).items()}
        case "mul":
            result = expand(args[0], setting)
            for arg in args[1:]:
                result = times(result, expand(arg, setting), setting)
            return result
        case "div" if setting.is_number(args[1]):
            return times(expand(args[0], setting), _power(args[1], -1, setting), setting)
        case "root" if args[0].op == "number" and (exact := literal(term)) is not None:
            return expand(numeral(exact), setting)
        case "pow" if args[0] == E:
            return expand(function("exp", args[1]), setting)
        case "pow":
            exponent = integer_value(args[1], setting)
            if exponent is not None and (exponent > 0 or setting.is_number(args[0])):
                return _power(args[0], exponent, setting)
            if exponent is None and (split := _without_constant(term, setting)):
                return expand(split, setting)
    if not args:
        return _atom(term)
    return _atom(Term(op, tuple([tidy(arg, setting) for arg in args]), name))


def _without_constant(term: Term, setting: Setting) -> Term | None:
    """x^(k+1) is x·x^k when k is a natural, or x is a number other than 0."""
    base, exponent = term.args
    parts = expand(exponent, setting)
    offset = parts.pop((), _NOUGHT)
    if not (parts and offset.denominator == 1 and 0 < abs(offset) < 9 and setting.is_number(base)):
        return None
    rest = build(parts)
    regular = setting.is_integer(rest) and constant(expand(base, setting))
    if regular or (offset > 0 and setting.sort(rest) == "natural"):
        return mul(power(base, int(offset)), power(base, rest))
    return None


def _power(base: Term, exponent: int, setting: Setting) -> Polynomial:
    if exponent == 0:
        return {(): _UNIT}
    if exponent % 2 == 0 and base[::2] == ("function", "abs") and _is_surely_real(base, setting):
        return _power(base.args[0], exponent, setting)
    if exponent < 0 and base.op == "mul":  # Denominators stay in factors.
        return expand(mul(*(node("pow", arg, number(exponent)) for arg in base.args)), setting)
    if exponent < 0 and base.op == "pow" and (inner := integer_value(base.args[1], setting)):
        return _power(base.args[0], inner * exponent, setting)
    if exponent < 0 and base.op == "pow" and (split := _without_constant(base, setting)):
        return _power(split, exponent, setting)
    parts = expand(base, setting)
    if not parts and exponent < 0:
        raise DeclinedError
    if len(parts) == 1 and setting.is_number(base):
        [(monomial, value)] = parts.items()
        if (max(abs(value.numerator), value.denominator).bit_length() - 1) * abs(
            exponent
        ) > MAX_BITS:
            raise DeclinedError
        return {tuple((atom, n * exponent) for atom, n in monomial): value**exponent}
    if not 0 < exponent <= 40 or comb(len(parts) + exponent - 1, exponent) > 300:
        return _atom(build(parts), exponent)
    result = parts
    for _ in range(exponent - 1):
        result = times(result, parts, setting)
    return result


def _is_surely_real(size: Term, setting: Setting) -> bool:
    """Bars round a root or a logarithm may be there because it is complex."""
    powers = (part.args[1] for part in subterms(size) if part.op == "pow")
    plain = shape(size).operations.isdisjoint(("root", "log", "arcsin", "arccos"))
    return plain and all(map(setting.is_integer, powers)) and setting.is_real(size.args[0])


def build_monomial(monomial: Iterable[tuple[Term, int]], value: Fraction | int = 1) -> Term:
    top, bottom = [rational(abs(value.numerator))], [rational(value.denominator)]
    for atom, exponent in monomial:
        (top if exponent > 0 else bottom).append(power(atom, abs(exponent)))
    result = div(mul(*top), mul(*bottom))
    return neg(result) if value.numerator < 0 else result


def build(polynomial: Polynomial) -> Term:
    ordered = sorted(polynomial, reverse=True)
    return add(*(build_monomial(monomial, polynomial[monomial]) for monomial in ordered))


def tidy(term: Term, setting: Setting) -> Term:
    return build(expand(term, setting)) if term.args else term


def integer_value(term: Term, setting: Setting) -> int | None:
    value = constant(expand(term, setting))
    return None if value is None or value.denominator != 1 else value.numerator


def separate(body: Term, variable: Term, setting: Setting) -> list[tuple[Term, Monomial, Term]]:
    """The body as a sum of left * core * right, in which only the core has the variable."""
    groups: dict[tuple[Monomial, Monomial], Polynomial] = {}
    for monomial, value in expand(body, setting).items():
        varying = [at for at, (atom, _) in enumerate(monomial) if mentions(atom, variable)]
        ordered = [at for at in varying if not setting.is_number(monomial[at][0])]
        span = range(ordered[0], ordered[-1] + 1) if ordered else range(0)
        core: list[tuple[Term, int]] = []
        left, right = core.copy(), core.copy()
        for at, factor in enumerate(monomial):
            if at in varying or at in span:
                core.append(factor)
            else:
                (right if ordered and at > ordered[-1] else left).append(factor)
        groups.setdefault((tuple(core), tuple(right)), {})[tuple(left)] = value
    return [(build(left), core, build_monomial(right)) for (core, right), left in groups.items()]


def degree(core: Monomial, variable: Term) -> int | None:
    """n, when the monomial is the n-th power of the variable and n >= 0."""
    if not core:
        return 0
    return core[0][1] if len(core) == 1 and core[0][0] == variable and core[0][1] > 0 else None


def line(term: Term, variable: Term, setting: Setting) -> tuple[Term, Term] | None:
    """The slope and the intercept, when the term is linear in the variable."""
    found = {0: ZERO, 1: ZERO}
    for left, core, right in separate(term, variable, setting):
        n = degree(core, variable)
        if n is None or n > 1:
            return None
        found[n] = add(found[n], mul(left, right))
    return found[1], found[0]
