"""The kernel alone issues verdicts, and takes nothing on a search's word."""

import ast
from pathlib import Path

import pytest
from flint import fmpq

import checker
from checker.kernel import verdicts
from checker.kernel.sequents import pose
from checker.model.problem import Problem
from checker.model.term import ONE, ZERO, Term, node, symbol
from checker.syntax.latex import parse_formula

X, Y, N = map(symbol, "xyn")
SORTS = (("f", "real"), ("n", "natural"), ("x", "real"), ("y", "real"))


class Liar:
    """It proposes one point whatever it is asked."""

    def derivation(self, sequent):
        return None

    def point(self, formulas):
        return {X: fmpq(1)}

    def points(self, formulas):
        return [self.point(formulas)]


def sequent(goal, *hypotheses):
    return pose(Problem(parse_formula(goal), tuple(map(parse_formula, hypotheses)), SORTS))


def test_only_the_kernel_builds_a_verdict():
    root = Path(checker.__file__).parent
    builders = {
        path.relative_to(root).as_posix()
        for path in root.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).split(".")[-1] in ("Proved", "Refuted", "Derivation")
    }
    assert builders == {"kernel/verdicts.py"}


@pytest.mark.parametrize(
    ("problem", "point", "accepted"),
    [
        (["x > 1", "x > 0"], {X: 1}, True),
        (["x > 1", "x > 0"], {X: 2}, False),
        (["x > 1", "x > 0"], {X: 0}, False),
        (["n \\ge 0"], {N: -1}, False),
        (
            ["f(x) = f(y)"],
            {X: 1, Y: 2, Term("apply", (X,), "f"): 0, Term("apply", (Y,), "f"): 1},
            True,
        ),
        (
            ["f(x) = f(y)"],
            {X: 1, Y: 1, Term("apply", (X,), "f"): 0, Term("apply", (Y,), "f"): 1},
            False,
        ),
    ],
)
def test_a_point_is_checked_again(problem, point, accepted):
    exact = {leaf: fmpq(x) for leaf, x in point.items()}
    assert bool(verdicts.refuted_at(sequent(*problem), exact, Liar())) == accepted


def test_nothing_is_proved_from_a_contradiction():
    derivation = verdicts.derive(sequent("x = 5", "x > 0", "x < 0"), "solver")
    assert isinstance(derivation, verdicts.Derivation)
    assert verdicts.proved(derivation, Liar()) is None


def test_a_proof_of_something_else_refutes_nothing():
    whole = sequent("x > 0")
    other = verdicts.derive(whole.about(node("<", ZERO, ONE)), "arithmetic")
    assert verdicts.contrary(whole, other, Liar()) is None
