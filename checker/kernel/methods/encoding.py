"""Formulas as SMT-LIB text over their normal forms. Every name in it is generated.

What is not a number gets a label, of which the solver learns only whether it equals another.
A comparison whose terms may have no value is given whichever truth helps the proof least.
"""

from checker.kernel.algebra import Algebra
from checker.kernel.domains import conditions
from checker.kernel.integers import floor
from checker.kernel.limits import DeclinedError, TooLargeError
from checker.kernel.normal import difference, normal
from checker.kernel.ratios import (
    NOUGHT,
    RING,
    Polynomial,
    Ratio,
    atoms_in,
    degree,
    exact,
    powers_in,
)
from checker.kernel.shapes import SIGNS, shape
from checker.kernel.sorts import INTEGERS, NUMBERS, REALS
from checker.model.term import IMAGINARY, Term

HIGHEST_DEGREE = 24
MOST_TERMS = 200
LONGEST_NUMERAL = 40_000  # In bits.
_MIRRORS = {">": "<", ">=": "<="}


def every(*formulas: str) -> str:
    return formulas[0] if len(formulas) == 1 else f"(and true {' '.join(formulas)})"


def some(*formulas: str) -> str:
    return f"(or false {' '.join(formulas)})"


def given(*formulas: str) -> str:
    """The last follows from the others."""
    *premises, conclusion = formulas
    return f"(=> {every(*premises)} {conclusion})" if premises else conclusion


class Encoding:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self.mentioned: list[int] = []  # Atoms, in order of first use.
        self.extras: dict[object, tuple[str, str]] = {}  # Further variables, with their types.
        self.whole: dict[str, None] = {}  # Integer expressions that are compared with zero.
        self.degree = 1
        self.exponents: dict[int, int] = {}  # The highest of each atom.
        self._texts: dict[Term, str] = {}

    def declarations(self, integers: bool) -> str:
        whole = {index for index in self.mentioned if self.algebra.atoms[index].sort in INTEGERS}
        variables = [(f"a{i}", "Int" if i in whole else "Real") for i in self.mentioned]
        declared = "".join(
            f"(declare-const {name} {kind if integers else 'Real'})"
            for name, kind in (*variables, *self.extras.values())
        )
        # Where integers are relaxed to reals, n > m still gives n ≥ m + 1.
        gaps = (f"(assert (or (<= {x} (- 1)) (= {x} 0) (>= {x} 1)))" for x in self.whole)
        return declared if integers else declared + "".join(gaps)

    def extra(self, key: object, kind: str) -> str:
        return self.extras.setdefault(key, (f"x{len(self.extras)}", kind))[0]

    def fact(self, formula: Term) -> str:
        """A comparison that is stated outright has values on both sides."""
        try:
            return every(*self._conditions(formula), self.formula(formula, True))
        except DeclinedError:
            return "true"

    def formula(self, formula: Term, asserted: bool) -> str:
        op, args, _ = formula
        if op in ("and", "or"):
            return (every if op == "and" else some)(*(self.formula(arg, asserted) for arg in args))
        if op == "not":
            return f"(not {self.formula(args[0], not asserted)})"
        if op == "implies":
            return given(self.formula(args[0], not asserted), self.formula(args[1], asserted))
        try:
            return (given if asserted else every)(*self._conditions(formula), self._plain(formula))
        except DeclinedError:
            return "true" if asserted else "false"

    def _conditions(self, formula: Term) -> list[str]:
        return [self._plain(needed) for needed, _ in conditions(formula, self.algebra.sorts)]

    def _plain(self, formula: Term) -> str:
        if formula not in self._texts:
            self._texts[formula] = self._encoded(formula)
        return self._texts[formula]

    def _encoded(self, formula: Term) -> str:
        op, args, _ = formula
        algebra = self.algebra
        if op in ("and", "or", "not", "implies"):
            joined = {"and": every, "or": some, "implies": given, "not": "(not {})".format}[op]
            return joined(*map(self._plain, args))
        domain = algebra.sorts.domain(formula)
        if op in SIGNS and domain in NUMBERS:
            return self.compare(difference(algebra, formula), op)
        if domain == "other" and not shape(formula).names:
            raise DeclinedError
        parts = [normal(algebra, arg) for arg in args]
        if op in ("=", "!="):
            same = "true" if algebra.equal(*parts) else self._same_label(*parts)
            return same if op == "=" else f"(not {same})"
        if op == "integer" and domain in REALS:
            return self.compare(parts[0], "=", floor(algebra, parts[0]))
        if op == "divides" and domain in REALS:
            return self._divides(*parts)
        if op == "congruent" and all(map(algebra.integral, parts)):
            return self._divides(parts[2], algebra.subtract(parts[0], parts[1]))
        head = Term(_MIRRORS.get(op, op), (), " ")
        predicate = algebra.atom(head, tuple(parts[:: -1 if op in _MIRRORS else 1]), "other")
        return f"(= {self.text(predicate.top)} 1)"

    def _divides(self, divisor: Ratio, multiple: Ratio) -> str:
        algebra = self.algebra
        if not (algebra.integral(divisor) and algebra.real(multiple)):
            raise DeclinedError
        quotient = floor(algebra, algebra.divide(multiple, divisor))
        return self.compare(multiple, "=", algebra.multiply(divisor, quotient))

    def compare(self, left: Ratio, op: str, right: Ratio = NOUGHT) -> str:
        """Right wherever no denominator is zero."""
        gap = self.algebra.subtract(left, right)
        if op in ("=", "!="):
            parts = self.algebra.parts(gap.top)
            zero = every(*(f"(= {self.text(part)} 0)" for part in parts if part))
            return zero if op == "=" else f"(not {zero})"
        if not self.algebra.real(gap):
            raise DeclinedError
        factors = [self.text(gap.top)]
        for factor, count in gap.bottom:
            if count % 2 and not self.algebra.has(Ratio(factor), SIGNS[">="]):
                factors.append(self.text(factor))
                self.degree = max(self.degree, 2)
        product = f"(* {' '.join(factors)})" if factors[1:] else factors[0]
        if gap.top and self.algebra.integral(Ratio(gap.top.clear_denoms()[1], gap.bottom)):
            self.whole.setdefault(product)
        return f"({op} {product} 0)"

    def defined(self, *ratios: Ratio) -> str:
        below = (Ratio(factor) for ratio in ratios for factor, _ in ratio.bottom)
        return every(*(self.compare(factor, "!=") for factor in below))

    def same(self, left: Ratio, right: Ratio) -> str:
        """For arguments of an unknown function, which may be of any sort."""
        atoms = [self.algebra.atoms[index] for index in atoms_in(left) + atoms_in(right)]
        if all(atom.sort in REALS or atom.head == IMAGINARY for atom in atoms):
            return every(self.defined(left, right), self.compare(left, "=", right))
        return self._same_label(left, right)

    def _same_label(self, left: Ratio, right: Ratio) -> str:
        labels = []
        for ratio in (left, right):
            atom = None if ratio.bottom else self.algebra.atom_of(ratio.top)
            own = atom and atom.sort not in REALS and atom.head != IMAGINARY
            labels.append(self.text(ratio.top) if own else self.extra(ratio, "Real"))
        return f"(= {labels[0]} {labels[1]})"

    def text(self, polynomial: Polynomial) -> str:
        """A positive multiple of the polynomial, with integer coefficients."""
        highest = degree(polynomial)
        if highest > HIGHEST_DEGREE or len(polynomial) > MOST_TERMS:
            raise TooLargeError
        self.degree = max(self.degree, highest)
        terms = []
        for monomial, coefficient in polynomial.clear_denoms()[1].terms():
            size = abs(exact(coefficient).p)
            if size.bit_length() > (LONGEST_NUMERAL if highest < 3 else 512):
                raise TooLargeError
            for index, n in powers_in(monomial):
                self.exponents[index] = max(n, self.exponents.get(index, 0))
            names = [self.variable(index) for index, n in powers_in(monomial) for _ in range(n)]
            terms.append(f"(* {size if coefficient > 0 else f'(- {size})'} {' '.join(names) or 1})")
        return f"(+ 0 {' '.join(terms)})" if terms else "0"

    def variable(self, index: int) -> str:
        if index not in self.mentioned:
            self.mentioned.append(index)
        return f"a{index}"


def generator(index: int) -> Ratio:
    return Ratio(RING.gens[index])
