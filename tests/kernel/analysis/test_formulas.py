"""Textbook formulas and their usual slips, through the whole decision."""

from pathlib import Path

import pytest

from checker.kernel.analysis import Setting, proves
from checker.model.problem import Problem
from checker.model.term import UNKNOWNS, node, subterms, symbol
from checker.search import decide
from checker.syntax.latex import parse_formula

LINES = Path(__file__).with_name("formulas.txt").read_text("utf-8").splitlines()[1:]
OUTCOMES = {
    "proved": {"proved"},
    "refuted": {"contrary", "counterexample"},
    "false": {"contrary", "counterexample", "undecided"},
}


def hypothesis(tex):
    if tex.startswith("independent"):
        return node("independent", *map(symbol, tex.split()[1:]))
    return parse_formula(tex)


@pytest.mark.parametrize("line", LINES)
def test_formula(line):
    expected, given, claim = line.split(" | ", 2)
    goal = parse_formula(claim)
    hypotheses = tuple(hypothesis(tex.strip()) for tex in given.split(";") if tex)
    parts = (part for formula in (goal, *hypotheses) for part in subterms(formula))
    names = sorted({part.name for part in parts if part.op in UNKNOWNS})
    sorts = tuple((name, "integer" if name in "jkmn" else "real") for name in names)
    assert decide(Problem(goal, hypotheses, sorts, aim="witness")).outcome in OUTCOMES[expected]


@pytest.mark.parametrize(
    ("claim", "follows"),
    [
        (r"|\sum_{k=1}^{n} (a_k+b_k)| \le \sum_{k=1}^{n} |a_k| + \sum_{k=1}^{n} |b_k|", True),
        (r"|\sum_{k=1}^{n} (a_k+b_k)| \ge \sum_{k=1}^{n} |a_k| - \sum_{k=1}^{n} |b_k|", False),
        (r"\int_0^1 2f(x) \, dx \le \int_0^1 f(x)^2 \, dx + 1", True),
        (r"\int_0^2 2f(x) \, dx \le \int_0^2 f(x)^2 \, dx + 1", False),
        (r"\int_1^0 2f(x) \, dx \le \int_1^0 f(x)^2 \, dx + 1", False),
    ],
)
def test_comparison_term_by_term(claim, follows):
    sorts = {"n": "natural", "a_": "real", "b_": "real", "f": "real"}

    def holds(condition):
        return decide(Problem(condition, (), tuple(sorts.items()), aim="prove")).outcome == "proved"

    assert proves(parse_formula(claim), Setting(sorts, holds)) == follows
