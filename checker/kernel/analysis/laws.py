"""What each probability law means: its parameters' ranges, support, moments and density."""

from math import comb, factorial, prod

from checker.kernel.analysis.conditions import between
from checker.kernel.analysis.polynomials import add, div, mul, neg, power, rational, sub
from checker.kernel.analysis.summation import falling, falling_basis
from checker.kernel.limits import DeclinedError
from checker.model.term import INFINITY, LAWS, ONE, PI, TRUE, TWO, ZERO, Term, function, node

CONTINUOUS = ("normal", "uniform", "exponential", "beta")


def is_stated(law: Term) -> bool:
    """Is it a law that we know, with all its parameters?"""
    count = len(law.args) - 1
    if law.name == "table":
        return count > 0 and count % 2 == 0
    return law.name in LAWS and count == len(LAWS[law.name])


def law_conditions(law: Term) -> Term:
    """What saying that a variable has this law says of the parameters."""
    if not is_stated(law):
        return TRUE
    parameters = law.args[1:]
    match law.name:
        case "uniform":
            found = [node("<", *parameters)]
        case "bernoulli":
            found = between(ZERO, parameters[0], ONE, "<=")
        case "binomial":
            n, p = parameters
            found = [node("integer", n), node(">=", n, ZERO), *between(ZERO, p, ONE, "<=")]
        case "table":
            chances = parameters[1::2]
            found = [node("=", add(*chances), ONE), *(node(">=", p, ZERO) for p in chances)]
        case _:
            found = [node(">", x, ZERO) for x in parameters[law.name == "normal" :]]
    return node("and", *found)


def support(law: Term) -> tuple[Term, Term]:
    match law.name:
        case "uniform":
            return law.args[1], law.args[2]
        case "bernoulli" | "beta":
            return ZERO, ONE
        case "binomial":
            return ZERO, law.args[1]
        case "exponential" | "poisson":
            return ZERO, INFINITY
    return neg(INFINITY), INFINITY


def outcomes(law: Term) -> list[tuple[Term, Term]]:
    """The values with their probabilities, for a law that is a table."""
    if law.name == "bernoulli":
        return [(ONE, law.args[1]), (ZERO, sub(ONE, law.args[1]))]
    return list(zip(law.args[1::2], law.args[2::2], strict=True)) if law.name == "table" else []


def moment(law: Term, n: int) -> Term:
    a, b = law.args[1], law.args[-1]
    match law.name:
        case "normal":
            weights = ((j, comb(n, 2 * j) * prod(range(1, 2 * j, 2))) for j in range(n // 2 + 1))
            return add(*(mul(rational(c), power(a, n - 2 * j), power(b, j)) for j, c in weights))
        case "uniform":
            terms = (mul(power(a, j), power(b, n - j)) for j in range(n + 1))
            return div(add(*terms), rational(n + 1))
        case "exponential":
            return div(rational(factorial(n)), power(a, n))
        case "binomial":
            return add(*(mul(c, falling(a, j), power(b, j)) for j, c in falling_basis(n)))
        case "poisson":
            return add(*(mul(c, power(a, j)) for j, c in falling_basis(n)))
        case "beta":
            return mul(*(div(add(a, rational(j)), add(a, b, rational(j))) for j in range(n)))
    return add(*(mul(p, power(x, n)) for x, p in outcomes(law)))


def density(law: Term, x: Term) -> Term:
    """On the support; for a law on the integers, the probability of x."""
    a, b = law.args[1], law.args[-1]
    match law.name:
        case "normal":
            bell = function("exp", neg(div(power(sub(x, a), 2), mul(TWO, b))))
            return div(bell, node("root", mul(TWO, PI, b), TWO))
        case "uniform":
            return div(ONE, sub(b, a))
        case "exponential":
            return mul(a, function("exp", neg(mul(a, x))))
        case "binomial":
            return mul(function("binomial", a, x), power(b, x), power(sub(ONE, b), sub(a, x)))
        case "poisson":
            return div(mul(function("exp", neg(a)), power(a, x)), function("factorial", x))
        case "beta" if all(part.op == "number" and part.name.isdigit() for part in (a, b)):
            scale = mul(a, function("binomial", sub(add(a, b), ONE), a))
            return mul(scale, power(x, sub(a, ONE)), power(sub(ONE, x), sub(b, ONE)))
    raise DeclinedError
