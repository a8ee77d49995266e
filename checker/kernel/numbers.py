"""Arithmetic that is exact while that is cheap, and a rigorous enclosure after that.

A value is a rational, a real ball or a complex ball. Balls take flint's current precision.
A result outside a function's domain is a ZeroDivisionError; one we cannot give is declined.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from flint import acb, arb, fmpq, fmpz

from checker.kernel.limits import DeclinedError

# fmpq, arb or acb. They mix freely in arithmetic, which flint's type stubs cannot express.
Value = Any

EXACT_BITS = 1 << 18
LARGEST_FACTORIAL = 20_000
_EXPONENT_BITS = 1 << 12


def is_rational(x: Value) -> bool:
    return type(x) is fmpq


def is_integer(x: Value) -> bool:
    return type(x) is fmpq and x.q == 1


def whole(x: Value) -> int:
    if not is_integer(x):
        raise DeclinedError
    return int(x.p)


def real(x: Value) -> Value:
    if type(x) is not acb:
        return x
    if x.imag.is_zero():
        return x.real
    raise DeclinedError


def ball(x: Value) -> Value:
    return arb(x) if type(x) is fmpq else x


def sign(x: Value) -> int:
    if type(x) is fmpq:  # Comparing rationals is three times slower than comparing integers.
        return (1 if x.numerator > 0 else -1) if x else 0
    x = real(x)
    if x > 0:
        return 1
    if x < 0:
        return -1
    if x == 0:
        return 0
    raise DeclinedError


def is_zero(x: Value) -> bool:
    if type(x) is fmpq:
        return not x
    if x == 0:
        return True
    if x.is_finite() and not x.contains(0):
        return False
    raise DeclinedError


def bounded(x: Value) -> Value:
    return arb(x) if type(x) is fmpq and x.height_bits() > EXACT_BITS else x


def divide(x: Value, y: Value) -> Value:
    if is_zero(y):
        raise ZeroDivisionError
    return x if type(x) is fmpq and not x else x / y


def power(base: Value, exponent: Value) -> Value:
    if is_integer(exponent):
        return _whole_power(base, int(exponent.p))
    if base == 1:
        return fmpq(1)
    if base == 0:
        if sign(exponent) < 0:
            raise ZeroDivisionError
        return fmpq(sign(exponent) == 0)
    if type(exponent) is fmpq and exponent.q < 1000:
        return _whole_power(root(base, exponent.denom() + fmpq()), int(exponent.p))
    if sign(base) < 0:
        raise DeclinedError
    return (ball(real(base)).log() * exponent).exp()


def _whole_power(base: Value, exponent: int) -> Value:
    if exponent == 0:
        return fmpq(1)
    if exponent < 0:
        return divide(fmpq(1), _whole_power(base, -exponent))
    if type(base) is fmpq:
        if base.height_bits() * exponent <= EXACT_BITS:
            return base**exponent
        if base in (0, 1, -1):
            return base ** (2 - exponent % 2)
    if exponent.bit_length() > _EXPONENT_BITS:
        raise DeclinedError
    base = ball(base)
    if type(base) is arb and base.contains(0):
        # flint gives no enclosure for a power of a ball around zero.
        return arb(0, (abs(base).upper() ** exponent).upper())
    return base**exponent


def root(x: Value, degree: Value) -> Value:
    x, n = real(x), whole(degree)
    if not 0 < n < 1 << 30:
        raise DeclinedError
    if sign(x) < 0:
        if n % 2 == 0:
            raise ZeroDivisionError
        return -root(-x, degree)
    if type(x) is fmpq:
        guess = fmpq(x.p.root(n), x.q.root(n))
        if guess**n == x:
            return guess
    return ball(x).root(n)


def floor(x: Value) -> Value:
    x = real(x)
    if type(x) is fmpq:
        return fmpq(x.floor())
    found = x.floor().unique_fmpz() if abs(x) < arb(2) ** EXACT_BITS else None
    if found is None:
        raise DeclinedError
    return fmpq(found)


def modulo(x: Value, modulus: Value) -> Value:
    if sign(modulus) <= 0:
        raise DeclinedError
    return x - modulus * floor(x / modulus)


def _factorial(x: Value) -> Value:
    n = whole(x)
    if n < 0:
        raise ZeroDivisionError
    return fmpq(fmpz.fac_ui(x.p)) if n <= LARGEST_FACTORIAL else arb(n + 1).gamma()


def _binomial(top: Value, bottom: Value) -> Value:
    k = whole(bottom)
    natural = is_integer(top) and top >= 0
    if natural:
        k = min(k, whole(top) - k)
    if k < 0:
        if is_integer(top) and top < 0:
            raise DeclinedError  # Conventions differ when both are negative.
        return fmpq(0)
    if natural and k * top.height_bits() <= EXACT_BITS and top < 1 << 60:
        return fmpq(fmpz.bin_uiui(whole(top), k))
    if k <= 500:
        return reduce(lambda so_far, j: bounded(so_far * (top - j) / (j + 1)), range(k), fmpq(1))
    return ball(top + 1).gamma() * arb(k + 1).rgamma() * ball(top - k + 1).rgamma()


def _log(x: Value, base: Value = None) -> Value:
    if sign(x) <= 0:
        raise ZeroDivisionError
    natural = fmpq(0) if x == 1 else ball(real(x)).log()
    if base is None:
        return natural
    quotient = divide(natural, _log(base))
    if type(quotient) is arb and type(x) is type(base) is fmpq:
        guess = (quotient * 60).unique_fmpz()
        if guess is not None and power(base, fmpq(guess, 60)) == x:
            return fmpq(guess, 60)
    return quotient


def _least(x: Value, y: Value) -> Value:
    x, y = real(x), real(y)
    return x if x <= y else y if y <= x else ball(x).min(y)


def _analytic(name: str, at_zero: int) -> Callable[[Value], Value]:
    return lambda x: fmpq(at_zero) if x == 0 else getattr(ball(x), name)()


def _arc(name: str, vanishes_at: int) -> Callable[[Value], Value]:
    def inverse(x: Value) -> Value:
        if sign(abs(real(x)) - 1) > 0:
            raise ZeroDivisionError
        return fmpq(0) if x == vanishes_at else getattr(ball(real(x)), name)()

    return inverse


_sin, _cos = _analytic("sin", 0), _analytic("cos", 1)
_sinh, _cosh = _analytic("sinh", 0), _analytic("cosh", 1)

FUNCTIONS: dict[str, Callable[..., Value]] = {
    "abs": abs,
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "sign": lambda x: fmpq(sign(x)),
    "factorial": _factorial,
    "binomial": _binomial,
    "gcd": lambda *xs: fmpq(reduce(fmpz.gcd, map(whole, xs), fmpz(0))),
    "lcm": lambda *xs: fmpq(reduce(fmpz.lcm, map(whole, xs), fmpz(1))),
    "min": lambda *xs: reduce(_least, xs),
    "max": lambda *xs: -reduce(_least, [-x for x in xs]),
    "exp": _analytic("exp", 1),
    "log": _log,
    "sin": _sin,
    "cos": _cos,
    "tan": lambda x: divide(_sin(x), _cos(x)),
    "cot": lambda x: divide(_cos(x), _sin(x)),
    "sec": lambda x: divide(fmpq(1), _cos(x)),
    "csc": lambda x: divide(fmpq(1), _sin(x)),
    "arcsin": _arc("asin", 0),
    "arccos": _arc("acos", 1),
    "arctan": lambda x: _analytic("atan", 0)(real(x)),
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": lambda x: divide(_sinh(x), _cosh(x)),
    "coth": lambda x: divide(_cosh(x), _sinh(x)),
    "conjugate": lambda x: x.conjugate() if type(x) is acb else x,
    "re": lambda x: x.real if type(x) is acb else x,
    "im": lambda x: x.imag if type(x) is acb else fmpq(0),
}
