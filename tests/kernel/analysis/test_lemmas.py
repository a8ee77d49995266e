"""No lemma is false at any point, least of all at the edges of a function's domain."""

import random

import pytest
from flint import fmpq

from checker.kernel.analysis import Setting, lemmas
from checker.kernel.evaluation import truth
from checker.kernel.limits import DeclinedError
from checker.model.notation import show
from checker.model.term import symbol
from checker.syntax.latex import parse_formula

TERMS = [
    r"e^x + e^y + e^{-x} + e^{x+y} + \ln x + \ln y + \ln(xy) + \log_y x + e",
    r"\ln x + \ln y + \ln(x+y) + y^x + e^y",
    r"\sin x + \cos y + \tan(2x) + \sec y + \csc x + \cot y",
    r"\sin(\pi x) + \cos(\pi y) + \tan(\pi x/2)",
    r"\sinh x + \cosh y + \tanh y + \coth x",
    r"\arctan x + \arctan y + \arcsin x + \arcsin y + \arccos x + \arccos y + \tan x",
    r"\sin(\arctan x) + \cos(\arcsin y) + \sin(\arccos x)",
    r"x^n + x^{n+2} + y^n + x^m + (-1)^n",
    r"x^y + x^{y+1} + 2^y + 2^x + (1/2)^n + (1/2)^m",
    r"n! + (n+2)! + m! + \binom{n}{m}",
]
REALS = [fmpq(n, d) for n in (-7, -3, -2, -1, 0, 1, 2, 3, 7) for d in (1, 2, 5)]
SORTS = {"x": "real", "y": "real", "m": "integer", "n": "integer"}


@pytest.mark.parametrize("tex", TERMS)
def test_no_lemma_fails_at_a_point(tex):
    facts = lemmas([parse_formula(tex)], Setting(dict(SORTS), lambda _: False))
    chance, confirmed = random.Random(tex), 0
    for _ in range(120):
        point = {symbol(name): chance.choice(REALS) for name in "xy"}
        point |= {symbol(name): fmpq(chance.randint(-3, 5)) for name in "mn"}
        for fact in facts:
            try:
                assert truth(fact, point), f"{show(fact)} at {list(point.values())}"
            except DeclinedError:  # An equality between enclosures, or an atom with no value.
                continue
            confirmed += 1
    assert confirmed > 40 * len(facts) > 0
