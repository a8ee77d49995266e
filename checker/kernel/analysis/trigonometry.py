"""Identities among sin, cos, exp and their relatives, as identities of polynomials.

Each e^(iu) and e^u is a product of powers of independent variables, and e^(iπ·p/q) is a power of
one root of unity. Square roots of rationals lie in the same cyclotomic field, by Gauss's sums.
"""

from fractions import Fraction
from math import lcm, prod
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx, fmpz, fmpz_poly

from checker.kernel.analysis.polynomials import (
    Monomial,
    build_monomial,
    constant,
    expand,
    integer_value,
    mul,
    tidy,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.domains import literal
from checker.kernel.limits import DeclinedError, TooLargeError
from checker.kernel.shapes import shape
from checker.model.term import IMAGINARY, PI, TWO, E, Term, node, number

CIRCULAR = ("sin", "cos", "tan", "cot", "sec", "csc")
HYPERBOLIC = ("sinh", "cosh", "tanh", "coth")
HIGHEST_ORDER = 2520  # Of the root of unity.
MOST_PRODUCTS = 2_000_000

Quotient = tuple[Any, Any]
# (True, m) stands for e^(im), and (False, m) for e^m.
Frequency = tuple[bool, Monomial]
_TURN: Frequency = (True, ((PI, 1),))


def vanishes(term: Term, setting: Setting) -> bool:
    """Is the term 0 wherever it has a value?"""
    if not setting.is_number(term):
        return False
    try:
        term = _with_roots(term)
        ring = _Ring(term, setting)
        top, bottom = ring.quotient(term)
        return bool(ring.without_squares(top).is_zero() and not bottom.is_zero())
    except DeclinedError:
        return False


def _with_roots(term: Term) -> Term:
    """x^(3/2) is (√x)³."""
    if term.op not in ("add", "mul", "neg", "div", "pow"):
        return term
    args = tuple(map(_with_roots, term.args))
    if term.op == "pow" and args[0] != E and (q := literal(args[1])) is not None and q.q == 2:
        return node("pow", node("root", args[0], TWO), number(str(q.p)))
    return term._replace(args=args)


class _Ring:
    def __init__(self, term: Term, setting: Setting) -> None:
        self.setting = setting
        self.exponents: dict[Term, dict[Frequency, Fraction]] = {}
        self.surds: dict[Term, Fraction] = {}
        self.squares: dict[Term, Term] = {}  # Of roots and absolute values.
        self.atoms: dict[Term, Term] = {}
        self.steps: dict[Frequency, int] = {_TURN: 2}  # The variable is e^(frequency/steps).
        self.work = MOST_PRODUCTS
        self._survey(term)
        if 2 * self.steps[_TURN] > HIGHEST_ORDER:
            raise TooLargeError
        keys = [*self.steps, *dict.fromkeys(self.atoms.values())]
        self.context = fmpq_mpoly_ctx.get(("x", len(keys)), "lex")
        self.variables: dict[Frequency | Term, Any] = dict(
            zip(keys, self.context.gens(), strict=True)
        )
        self.one = self.context.constant(1)
        root, order = self.variables[_TURN], 2 * self.steps[_TURN]
        cyclotomic = fmpz_poly.cyclotomic(order).coeffs()
        self.relations = [sum(int(c) * root**n for n, c in enumerate(cyclotomic))]
        self.i = root ** (order // 4)
        for (circular, monomial), steps in self.steps.items():
            rest = tuple(factor for factor in monomial if factor != (PI, 1))
            if circular and rest and rest != monomial and setting.is_integer(build_monomial(rest)):
                self.relations.append(self.variables[circular, monomial] ** (2 * steps) - 1)

    def _survey(self, term: Term) -> None:
        op, args, name = term
        setting = self.setting
        if op in ("add", "mul", "neg", "div") or (
            op == "pow" and integer_value(args[1], setting) is not None
        ):
            for arg in args[:1] if op == "pow" else args:
                self._survey(arg)
        elif op == "function" and name in (*CIRCULAR, *HYPERBOLIC, "exp"):
            self._note(term, mul(IMAGINARY, args[0]) if name in CIRCULAR else args[0])
        elif term == E or (op == "pow" and args[0] == E):
            self._note(term, args[1] if args else number(1))
        elif op == "pow" and args[0] == number(-1) and setting.is_integer(args[1]):
            self._note(term, mul(IMAGINARY, PI, args[1]))
        elif (
            op == "root"
            and args[1] == TWO
            and (x := constant(expand(args[0], setting)) or 0) > 0
            and x.numerator * x.denominator < 1000
        ):
            self.surds[term] = x = Fraction(x)
            primes = (int(p) for p, n in fmpz(x.numerator * x.denominator).factor() if n % 2)
            self.steps[_TURN] = lcm(self.steps[_TURN], *(4 if p == 2 else p for p in primes))
        elif op != "number" and term != IMAGINARY:
            self.atoms[term] = tidy(term, setting)
            if setting.is_real(term) and (
                args[1:] == (TWO,)
                if op == "root"
                else (op, name) == ("function", "abs") and setting.is_real(args[0])
            ):
                self.squares[term] = args[0] if op == "root" else mul(args[0], args[0])
                self._survey(args[0])

    def _note(self, term: Term, exponent: Term) -> None:
        found: dict[Frequency, Fraction] = {}
        for monomial, value in expand(exponent, self.setting).items():
            turns = dict(monomial).get(IMAGINARY, 0)
            frequency = (turns % 2 == 1, tuple(f for f in monomial if f[0] != IMAGINARY))
            found[frequency] = found.get(frequency, 0) + (value if turns % 4 < 2 else -value)
            self.steps[frequency] = lcm(self.steps.get(frequency, 1), value.denominator)
        self.exponents[term] = found

    def _times(self, left: Any, right: Any) -> Any:
        self.work -= len(left) * len(right)
        if self.work < 0:
            raise TooLargeError
        return self._reduced(left * right)

    def _reduced(self, polynomial: Any) -> Any:
        for relation in self.relations:
            polynomial %= relation
        return polynomial

    def _product(self, left: Quotient, right: Quotient) -> Quotient:
        return self._times(left[0], right[0]), self._times(left[1], right[1])

    def quotient(self, term: Term) -> Quotient:
        """A numerator and a denominator, which is not 0 where the term has a value."""
        op, args, name = term
        if term in self.exponents:
            return self._wave(term)
        if term in self.atoms:
            return self.variables[self.atoms[term]], self.one
        if term in self.surds:
            return self._surd(self.surds[term])
        if op == "number":
            return self.one * fmpq(*Fraction(name).as_integer_ratio()), self.one
        if op == "constant":
            return self.i, self.one
        top, bottom = self.quotient(args[0])
        if op == "neg":
            return -top, bottom
        if op == "pow":
            n = integer_value(args[1], self.setting) or 0
            if abs(n) > 1000:
                raise TooLargeError
            result = (self.one, self.one)
            for bit in bin(abs(n))[2:]:
                result = self._product(result, result)
                result = self._product(result, (top, bottom)) if bit == "1" else result
            return result if n > 0 else result[::-1]
        for arg in args[1:]:
            a, b = self.quotient(arg)
            if op == "add":
                shared = bottom.gcd(b)
                top = self._times(top, b / shared) + self._times(a, bottom / shared)
                bottom = self._times(bottom, b / shared)
            else:
                top, bottom = self._product((top, bottom), (a, b) if op == "mul" else (b, a))
        return top, bottom

    def without_squares(self, polynomial: Any) -> Any:
        """A multiple of the polynomial in which no root is squared, outer roots first."""
        for root in sorted(self.squares, key=lambda term: -shape(term).size):
            r = self.variables[self.atoms[root]]
            top, bottom = self.quotient(self.squares[root])
            result, scale = 0 * r, self.one
            while not polynomial.is_zero():
                polynomial, low = divmod(polynomial, r * r)
                result = self._times(result, bottom) + self._times(low, scale)
                scale = self._times(scale, top)
            polynomial = result
        return polynomial

    def _wave(self, term: Term) -> Quotient:
        u, v = self.one, self.one  # The exponential is u/v.
        for frequency, value in self.exponents[term].items():
            steps = self.steps[frequency]
            n = int(value * steps) % (2 * steps) if frequency == _TURN else int(value * steps)
            if abs(n) > 10_000:
                raise TooLargeError
            u, v = (
                (u * self.variables[frequency] ** n, v)
                if n > 0
                else (u, v * self.variables[frequency] ** -n)
            )
        if term.op == "function" and term.name != "exp":
            sine, cosine, unit = u * u - v * v, u * u + v * v, 2 * u * v
            sine = -self.i * sine if term.name in CIRCULAR else sine
            u, v = {
                "sin": (sine, unit),
                "cos": (cosine, unit),
                "tan": (sine, cosine),
                "cot": (cosine, sine),
                "sec": (unit, cosine),
                "csc": (unit, sine),
            }[term.name[:3]]
        return self._reduced(u), self._reduced(v)

    def _surd(self, x: Fraction) -> Quotient:
        root, order = self.variables[_TURN], 2 * self.steps[_TURN]

        def of_prime(p: int) -> Any:
            if p == 2:
                return root ** (order // 8) + root ** (7 * order // 8)
            gauss = sum(root ** (k * k % p * (order // p)) for k in range(p))
            return gauss if p % 4 == 1 else -self.i * gauss

        factors = fmpz(x.numerator * x.denominator).factor()
        parts = (int(p) ** (n // 2) * (of_prime(int(p)) if n % 2 else 1) for p, n in factors)
        return self._reduced(prod(parts, start=self.one)), self.one * x.denominator
