"""The textbook series, at every shift of the index, against their partial sums."""

from itertools import product

import pytest
from flint import fmpq

from checker.kernel.analysis import Setting, closed_form
from checker.kernel.evaluation import enclose
from checker.kernel.shapes import ANALYTIC, mentions
from checker.model.problem import Problem
from checker.model.term import number, symbol
from checker.search import decide
from checker.syntax.latex import parse_formula

ABOVE = ("x^{2k}", "(-1)^k x^{2k+1}", "(-1)^{k+1} x^{k+2}", "(-x/2)^{2k+4}")
BELOW = ("k!", "(k+2)!", "(2k)!", "(2k-1)!", "(2k+3)!", "k", "k+2", "2k+2", "2k-1", "2k+3")


@pytest.mark.parametrize("above", ABOVE)
def test_a_closed_form_is_the_limit_of_the_partial_sums(above):
    small, closed = parse_formula(r"|x| \le 1/2"), 0

    for below, first in product(BELOW, (1, 3)):
        sorts = {"x": "real"}

        def holds(condition, sorts=sorts):
            problem = Problem(condition, (small,), tuple(sorts.items()), aim="prove")
            return decide(problem).outcome == "proved"

        series = parse_formula(rf"\sum_{{k={first}}}^{{\infty}} \frac{{{above}}}{{{below}}}")
        found = closed_form(series, Setting(sorts, holds, proposing=False))
        if mentions(found, ANALYTIC):
            continue
        closed += 1
        partial = series._replace(args=(*series.args[:2], number(70)))
        for x in (fmpq(0), fmpq(1, 2), fmpq(-1, 3)):
            assert (
                abs(enclose(found, {symbol("x"): x}) - enclose(partial, {symbol("x"): x})) * 10**12
                < 1
            )
    assert closed >= 4
