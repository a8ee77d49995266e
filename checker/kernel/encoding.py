"""Writes formulas for the solver, as polynomials in atoms, with the axioms that the atoms obey.

Anything that is not about ordered numbers is an unknown constant or proposition, so what the
solver proves holds whatever those mean.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from checker.kernel.algebra import ABS, FACTORIAL, FLOOR, NORM, POWER, ROOT, Algebra
from checker.kernel.evaluation import enclose
from checker.kernel.limits import DeclinedError
from checker.kernel.normal import difference, normal
from checker.kernel.numbers import Value, real
from checker.kernel.ratios import RING, Polynomial, Ratio, constant_of, exact, negated, powers_in
from checker.kernel.shapes import SIGNS, minus
from checker.kernel.sorts import INTEGERS, NUMBERS, REALS
from checker.model.term import Term, node

_CONNECTIVES = {"and": "and true", "or": "or false", "not": "not", "implies": "=>"}
_MOST_LENGTHS = 7
_HIGHEST_DEGREE = 24


def _number(x: Value) -> str:
    text = f"{abs(x.p)}.0" if x.q == 1 else f"(/ {abs(x.p)}.0 {x.q}.0)"
    return f"(- {text})" if x < 0 else text


class Encoding:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self.atoms: dict[int, None] = {}  # Those that the text so far mentions.
        self.propositions: dict[Term, str] = {}
        self.nonlinear = False
        self.discrete = False  # It has more to say of integers than their order.
        self._axioms: list[str] = []
        self._explained = 0

    def formula(self, formula: Term) -> str:
        op, args, _ = formula
        if op in _CONNECTIVES:
            return f"({_CONNECTIVES[op]} {' '.join(map(self.formula, args))})"
        try:
            return self._relation(formula)
        except DeclinedError:
            return self.propositions.setdefault(formula, f"p{len(self.propositions)}")

    def _relation(self, formula: Term) -> str:
        op, args, _ = formula
        algebra = self.algebra
        domain = algebra.sorts.domain(formula)
        if op in SIGNS and domain in NUMBERS:
            gap = difference(algebra, formula)
            if algebra.real(gap):
                return self._compared(op, gap)
            if algebra.planar and op in ("=", "!="):
                parts = " ".join(f"(= {self.polynomial(p)} 0.0)" for p in algebra.parts(gap.top))
                return f"(and {parts})" if op == "=" else f"(not (and {parts}))"
        if op in ("=", "!=") and algebra.sorts.numerals in NUMBERS or op == "=":
            left, right = (self._thing(normal(algebra, side)) for side in args)
            return f"({'=' if op == '=' else 'distinct'} {left} {right})"
        if op == "integer" and domain in REALS:
            return self._whole(normal(algebra, args[0]))
        if op in ("divides", "congruent") and all(algebra.sorts.of(arg) in INTEGERS for arg in args):
            multiple, modulus = (args[1], args[0]) if op == "divides" else (minus(*args[:2]), args[2])
            if constant_of(normal(algebra, modulus)):
                return self._whole(normal(algebra, node("div", multiple, modulus)))
        raise DeclinedError

    def _whole(self, ratio: Ratio) -> str:
        if self.algebra.integral(ratio):
            return "true"
        self.discrete = True
        return f"(is_int {self.ratio(ratio)})"

    def _thing(self, ratio: Ratio) -> str:
        """A side of which only its identity is used."""
        if ratio.bottom or not self.algebra.atom_of(ratio.top):
            ratio = self.algebra.atom(Term("opaque", (), "side"), (ratio,), "other")
        return self.polynomial(ratio.top)

    def _compared(self, op: str, gap: Ratio) -> str:
        top = self.polynomial(gap.top)
        if op in ("=", "!="):
            return f"({'=' if op == '=' else 'distinct'} {top} 0.0)"
        if self.algebra.integral(gap) and op in "<>":
            return f"({op}= {top} {'1.0' if op == '>' else '(- 1.0)'})"
        flipped = op.translate(str.maketrans("<>", "><"))
        below = [f"(< {self.polynomial(factor)} 0.0)" for factor, count in gap.bottom if count % 2]
        if not below:
            return f"({op} {top} 0.0)"
        return f"(ite (xor false {' '.join(below)}) ({flipped} {top} 0.0) ({op} {top} 0.0))"

    def polynomial(self, polynomial: Polynomial) -> str:
        terms = []
        for monomial, coefficient in polynomial.terms():
            if sum(monomial) > _HIGHEST_DEGREE:
                raise DeclinedError
            self.nonlinear |= sum(monomial) > 1
            self.atoms.update((index, None) for index, _ in powers_in(monomial))
            factors = "".join(f" a{index}" * count for index, count in powers_in(monomial))
            scale = _number(exact(coefficient))
            terms.append(f"(* {scale}{factors})" if factors else scale)
        return f"(+ {' '.join(terms)})" if len(terms) > 1 else terms[0] if terms else "0.0"

    def ratio(self, ratio: Ratio) -> str:
        if ratio.bottom:
            ratio = self.algebra.atom(Term("opaque", (), "quotient"), (ratio,), "real")
        return self.polynomial(ratio.top)

    def preamble(self, integers: bool) -> str:
        """Declarations and axioms for all that has been written."""
        while self._explained < len(self.atoms):
            known = list(self.atoms)
            try:
                for axiom in self._about(known[self._explained], known[: self._explained]):
                    self._axioms.append(axiom)  # noqa: PERF402
            except DeclinedError:
                pass
            self._explained += 1
        lines = [f"(declare-const {name} Bool)" for name in self.propositions.values()]
        for index in self.atoms:
            if integers and self.algebra.atoms[index].sort in INTEGERS:
                lines.append(f"(declare-const i{index} Int)(define-fun a{index} () Real (to_real i{index}))")
            else:
                lines.append(f"(declare-const a{index} Real)")
        return "".join(lines) + "".join(f"(assert {axiom})" for axiom in self._axioms)

    def _about(self, index: int, earlier: Sequence[int]) -> Iterator[str]:
        algebra, me = self.algebra, f"a{index}"
        head, args, sort = algebra.atoms[index]
        if sort in INTEGERS:
            yield f"(or (= {me} 0.0) (>= {me} 1.0){f' (<= {me} (- 1.0))' * (sort == 'integer')})"
        alike = [other for other in earlier if algebra.atoms[other].head == head]
        if sort not in REALS:
            yield from self._congruence(index, alike)
            return
        yield from self._bounds(index)
        if head.op == "cases":
            passed = ""
            for result, test in zip(head.args[::2], head.args[1::2], strict=True):
                holds = self.formula(test)
                yield f"(=> (and {holds}{passed}) (= {me} {self.ratio(normal(algebra, result))}))"
                passed += f" (not {holds})"
        elif head == NORM or (head == ABS and not algebra.real(args[0])):
            yield f"(>= {me} 0.0)"
            yield from self._triangles([*alike[-_MOST_LENGTHS:], index])
        elif args and all(map(algebra.real, args)):
            yield from self._real_function(index)
        if head not in (ABS, FLOOR, ROOT) or not algebra.real(args[0]):
            yield from self._congruence(index, alike)

    def _bounds(self, index: int) -> Iterator[str]:
        """A closed atom such as π or log 2 lies between two rationals."""
        x = self.algebra.closed_value(Ratio(RING.gens[index]))
        if x is not None and self.algebra.atoms[index].head != ROOT:
            scaled = real(enclose(Term("symbol"), {Term("symbol"): x * 10**12}))
            if (middle := scaled.floor().unique_fmpz() if hasattr(scaled, "mid") else None) is not None:
                unit = exact(RING.domain(1, 10**12))
                yield f"(<= {_number(middle * unit)} a{index} {_number((middle + 1) * unit)})"

    def _real_function(self, index: int) -> Iterator[str]:
        me, (head, args, _) = f"a{index}", self.algebra.atoms[index]
        if head == ABS:
            x = self.ratio(args[0])
            yield f"(or (and (>= {x} 0.0) (= {me} {x})) (and (< {x} 0.0) (= {me} (- {x}))))"
        elif head == FLOOR:
            self.discrete = True
            yield f"(and (<= {me} {self.ratio(args[0])}) (< {self.ratio(args[0])} (+ {me} 1.0)))"
        elif head == FACTORIAL and self.algebra.integral(args[0]):
            yield f"(and (>= {me} 1.0) (>= {me} {self.ratio(args[0])}))"
        elif head.name == "quotient":
            below = self.algebra.inverse(Ratio(RING.one, args[0].bottom)).top
            times = self.polynomial(below * RING.gens[index] - args[0].top)
            yield f"(or (= {self.polynomial(below)} 0.0) (= {times} 0.0))"
        elif index in self.algebra.relations:
            order, image = self.algebra.relations[index]
            law = f"(= {self.polynomial(RING.gens[index] ** order - image)} 0.0)"
            even = head == ROOT and order % 2 == 0
            yield f"(and (>= {me} 0.0) (=> (>= {self.polynomial(image)} 0.0) {law}))" if even else law
        elif head == POWER:
            base, exponent = map(self.ratio, args)
            yield f"(and (=> (> {base} 0.0) (> {me} 0.0)) (=> (>= {base} 0.0) (>= {me} 0.0)))"
            yield f"(=> (or (= {exponent} 0.0) (= {base} 1.0)) (= {me} 1.0))"
            yield f"(=> (and (> {exponent} 0.0) (>= {base} 0.0)) (= (< {base} 1.0) (< {me} 1.0)))"
            yield f"(=> (and (> {exponent} 0.0) (> {base} 1.0)) (> {me} 1.0))"
            yield f"(=> (and (> {exponent} 0.0) (= {base} 0.0)) (= {me} 0.0))"
            if self.algebra.integral(args[1]):
                yield f"(=> (distinct {base} 0.0) (distinct {me} 0.0))"

    def _congruence(self, index: int, alike: Sequence[int]) -> Iterator[str]:
        """Equal arguments give equal values."""
        algebra = self.algebra
        head, args, _ = algebra.atoms[index]
        for other in alike[-6:] if args and head.name not in ("side", "quotient", "word") else ():
            pairs = [(a, b) for a, b in zip(args, algebra.atoms[other].args, strict=False) if a != b]
            if len(args) != len(algebra.atoms[other].args):
                continue
            if any(constant_of(algebra.subtract(a, b)) is not None for a, b in pairs):
                continue
            write = self.ratio if all(algebra.real(x) for pair in pairs for x in pair) else self._thing
            same = " ".join(f"(= {write(a)} {write(b)})" for a, b in pairs)
            yield f"(=> (and true {same}) (= a{index} a{other}))"

    def _triangles(self, lengths: Sequence[int]) -> Iterator[str]:
        """Where some vectors, the last among them, sum to zero, each is no longer than the rest."""
        algebra = self.algebra
        newest, *label = algebra.atoms[lengths[-1]].args
        others = [at for at in lengths[:-1] if list(algebra.atoms[at].args[1:]) == label]
        for size in (1, 2, 3):
            for group in combinations(others, size):
                vectors = [algebra.atoms[at].args[0] for at in group]
                for signed in product(*((v, negated(v)) for v in vectors)):
                    total = newest
                    for vector in signed:
                        total = algebra.add(total, vector)
                    if not total.top:
                        names = [f"a{at}" for at in (*group, lengths[-1])]
                        yield from (f"(<= (* 2.0 {name}) (+ {' '.join(names)}))" for name in names)
