"""A table of problems for each method, and what must hold of every decision."""

import gc
from pathlib import Path
from random import Random

import pytest

from checker.kernel.sequents import Question
from checker.model.problem import Problem
from checker.model.term import ONE, UNKNOWNS, Term, node, subterms, symbol
from checker.search import decide, decisions
from checker.search.proofs import Prover
from checker.syntax.latex import parse_formula

LINES = Path(__file__).with_name("problems.txt").read_text("utf-8").splitlines()[1:]
LETTERS = {"integer": "jkmn", "complex": "zw", "ring": "ABC", "field": "PQ", "other": "STU"}
SORTS = {letter: sort for sort, letters in LETTERS.items() for letter in letters}


def posed(line):
    expected, given, claim = line.split(" | ", 2)
    goal = parse_formula(claim)
    hypotheses = tuple(parse_formula(tex.strip()) for tex in given.split(";") if tex)
    parts = (part for formula in (goal, *hypotheses) for part in subterms(formula))
    names = sorted({part.name for part in parts if part.op in UNKNOWNS})
    aim = (
        "decide" if expected.startswith(("slip", "unconfirmed", "boundary", "quiet")) else "witness"
    )
    return Problem(goal, hypotheses, tuple((x, SORTS.get(x, "real")) for x in names), aim=aim)


@pytest.mark.parametrize("line", LINES)
def test_problem(line):
    expected, _, said = line.split(" | ")[0].partition(" ")
    decision = decide(posed(line))
    assert "failed" not in decision.reason
    if expected in ("slip", "unconfirmed"):
        assert decision.outcome == ("counterexample" if expected == "slip" else "undecided")
        assert said in decision.slip
    elif expected == "boundary":
        assert (decision.outcome, decision.boundary) == ("counterexample", True)
    else:
        assert decision.outcome == ("undecided" if expected == "quiet" else expected)
        assert said in decision.method
        assert expected != "quiet" or not decision.slip


def test_a_decision_does_not_depend_on_what_came_before():
    problems = list(map(posed, LINES))
    first = {problem: decide(problem) for problem in problems}
    Random(1).shuffle(problems)
    assert {problem: decide(problem) for problem in problems} == first


def test_a_decision_leaves_nothing_of_its_own_for_the_collector():
    lines = [r"quiet | y>0 | x < y", r"proved | n>0 | \sum_{k=1}^n 2 > 0", *LINES[7:20]]
    gc.collect()
    gc.disable()
    try:
        for line in lines:
            decide(posed(line))
        assert [each for each in gc.get_objects() if type(each) in (Prover, Question)] == []
    finally:
        gc.enable()


def test_a_proof_names_only_the_hypotheses_that_it_needs():
    assert decide(posed("proved | x<y; t>y+x^2; y<s; s<9 | x < s")).uses == (0, 2)


def test_a_proof_says_what_it_took_for_granted():
    problem = posed(r"proved |  | \frac{x}{x} = 1")._replace(aim="decide")
    assert decide(problem).conditions == ("x ≠ 0",)


def test_a_law_that_is_not_known_bars_a_witness():
    law = Term("law", (symbol("X"),), "unknown")
    problem = Problem(node("<=", symbol("X"), ONE), (law,), (("X", "real"),), aim="witness")
    decision = decide(problem)
    assert decision.outcome == "undecided"
    assert "failed" not in decision.reason


@pytest.mark.parametrize("error", [ImportError, MemoryError])
def test_a_broken_installation_is_not_an_open_claim(error, monkeypatch):
    def broken(problem):
        raise error

    monkeypatch.setattr(decisions, "decision", broken)
    with pytest.raises(error):
        decide(Problem(node("=", ONE, ONE)))
