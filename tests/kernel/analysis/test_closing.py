"""A closed form has the value of the term that it replaces, wherever that has one.

The solver is left out: it answers no question, so each rule must guard its own special cases.
"""

import random

import pytest
from flint import arb, ctx, fmpq

from checker.kernel.analysis import Setting, closed_form, sums
from checker.kernel.analysis.polynomials import sub
from checker.kernel.analysis.trigonometry import vanishes
from checker.kernel.evaluation import value
from checker.kernel.limits import DeclinedError, NoValueError
from checker.kernel.shapes import shape
from checker.model.notation import show
from checker.model.term import Term, symbol
from checker.syntax.latex import parse_formula

X, Y, M, N = map(symbol, "xymn")
EDGES = [fmpq(n, 2) for n in (-4, -2, -1, 0, 1, 2, 3)]


def setting():
    return Setting({"x": "real", "y": "real", "m": "integer", "n": "natural"}, lambda _: False)


def agree(one, other):
    return abs(arb(one - other)) < 1e-25 * (1 + abs(arb(one)))


@pytest.mark.parametrize("seed", range(4))
def test_a_finite_sum_equals_its_terms_written_out(seed, monkeypatch):
    monkeypatch.setattr(sums, "_promising", lambda *_: False)  # SymPy would take minutes.
    chance, closed = random.Random(seed), 0
    for _ in range(60):
        weight = chance.choice(["1", "k", "k^2", "(2k-1)^3", "(n-k)", "k(k-1)"])
        factor = chance.choice(["1", "x^k", "(-1)^k", "2^{-k}", "x^{k+1}", "x^k y^{n-k}", "x^{2k}"])
        extra = chance.choice(["1", "1", r"\binom{n}{k}", r"\binom{n}{k}^2", "|k-x|", "|n-k-y|"])
        first, last = chance.choice("0012m"), chance.choice(["n", "n", "n-1", "n+1", "m", "2n"])
        body = rf"{weight} \cdot {factor} \cdot {extra}"
        term = parse_formula(rf"(\sum_{{k={first}}}^{{{last}}} {body}) + \sum_{{k=1}}^{{n}} {body}")
        result = closed_form(term, setting())
        closed += "sum" not in shape(result).operations
        for _ in range(25):
            point = {X: chance.choice(EDGES), Y: chance.choice(EDGES)}
            point |= {M: fmpq(chance.randint(-2, 4)), N: fmpq(chance.randint(0, 4))}
            try:
                expected = value(term, point)
            except DeclinedError:
                continue
            try:
                assert value(result, point) == expected, (show(term), show(result), point.values())
            except NoValueError:
                pytest.fail(f"{show(term)} is {show(result)}, with no value at {point.values()}")
    assert closed > 10


def smooth(chance, depth):
    if not depth:
        return chance.choice(["x", "x", "y", "2", r"\frac{x}{3}"])
    a, b = smooth(chance, depth - 1), smooth(chance, chance.randrange(depth))
    shapes = [f"({a}+{b})", rf"({a} \cdot {b})", f"({a})^3", rf"\frac{{{a}}}{{1+({b})^2}}"]
    shapes += [rf"\{name}({a})" for name in ("sin", "cos", "tanh", "arctan", "exp")]
    return chance.choice([*shapes, f"2^{{{a}}}"])


def test_a_derivative_equals_a_fine_difference_quotient():
    chance, step = random.Random(0), fmpq(1, 10**20)
    for _ in range(150):
        body = parse_formula(f"x + {smooth(chance, 3)}")
        result = closed_form(Term("derivative", (body, X), "x"), setting())
        x, y = chance.choice(EDGES) / 2, chance.choice(EDGES) / 2
        with ctx.workprec(400):
            right, left = (value(body, {X: x + side * step, Y: y}) for side in (1, -1))
            assert agree(value(result, {X: x, Y: y}), (right - left) / (2 * step)), show(body)


def test_addition_formulas_vanish_and_their_slips_do_not():
    chance = random.Random(0)
    angles = ["x", "2x", "y/3", "x-y", r"\pi/5", r"n\pi+x", r"\frac{2\pi}{7}", "x^2", "1"]
    identities = [
        r"\sin(A+B) = \sin(A)\cos(B) + \cos(A)\sin(B)",
        r"\cosh(A+B) = \cosh(A)\cosh(B) + \sinh(A)\sinh(B)",
        r"\tan(A+B)(1 - \tan(A)\tan(B)) = \tan(A) + \tan(B)",
        r"2\cos(A)\cos(B) = \cos((A)-(B)) + \cos(A+B)",
    ]
    for _ in range(80):
        tex = chance.choice(identities)
        tex = tex.replace("A", chance.choice(angles)).replace("B", chance.choice(angles))
        slip = " - ".join(tex.rsplit(" + ", 1))
        assert vanishes(sub(*parse_formula(tex).args), setting()), tex
        assert not vanishes(sub(*parse_formula(slip).args), setting()), slip
