"""Random problems, judged by an evaluator that shares no code with the kernel."""

import operator
from fractions import Fraction
from math import floor
from random import Random

import pytest

from checker.model.problem import Problem
from checker.model.term import ONE, TWO, function, node, number, symbol
from checker.search import decide

SORTS = (("n", "integer"), ("x", "real"), ("y", "real"))
OPERATIONS = {"add": operator.add, "mul": operator.mul, "div": operator.truediv}
OPERATIONS |= {"neg": operator.neg, "pow": operator.pow, "abs": abs, "min": min, "max": max}
OPERATIONS |= {"floor": lambda x: Fraction(floor(x)), "=": operator.eq, "!=": operator.ne}
OPERATIONS |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def evaluate(term, point):
    if not term.args:
        return point[term.name] if term.op == "symbol" else Fraction(term.name)
    return OPERATIONS[term.name or term.op](*(evaluate(arg, point) for arg in term.args))


def true_at(formula, point):
    """None where a term has no value."""
    try:
        return evaluate(formula, point)
    except ZeroDivisionError:
        return None


def random_term(random, depth):
    if not depth or random.random() < 0.15:
        return random.choice([*map(symbol, "xxyn"), number(random.randrange(1, 4))])
    a, b = random_term(random, depth - 1), random_term(random, depth - 1)
    plain = [node("add", a, b), node("mul", a, b), node("add", a, node("neg", b))]
    kinked = [function("abs", a), function("floor", a), function("max", a, b)]
    return random.choice([*plain, *plain, *kinked, node("div", a, b), node("pow", a, TWO)])


def random_identity(random):
    a, b, c = (random_term(random, 2) for _ in range(3))
    total, product = node("add", a, b), node("mul", a, b)
    squares = node("add", node("pow", a, TWO), node("pow", b, TWO))
    return random.choice(
        [
            (node("mul", total, c), node("add", node("mul", c, b), node("mul", a, c))),
            (node("pow", total, TWO), node("add", squares, node("mul", TWO, product))),
            (function("abs", product), node("mul", function("abs", b), function("abs", a))),
            (node("add", function("min", a, b), function("max", b, a)), total),
        ]
    )


def random_points(random):
    for _ in range(60):
        x, y = (Fraction(random.randrange(-6, 7), random.choice((1, 1, 2, 5))) for _ in "xy")
        yield {"x": x, "y": y, "n": Fraction(random.randrange(-3, 4))}


@pytest.mark.parametrize("seed", range(60))
def test_an_identity_is_not_refuted_and_its_perturbation_is_not_proved(seed):
    random = Random(seed)
    left, right = random_identity(random)
    true = decide(Problem(node("=", left, right), (), SORTS, aim="witness"))
    assert true.outcome in ("proved", "undefined")
    error = random.choice([ONE, symbol("x"), node("div", symbol("n"), number(10**9))])
    false = decide(Problem(node("=", left, node("add", right, error)), (), SORTS))
    assert false.outcome != "proved"


@pytest.mark.parametrize("seed", range(150))
def test_a_verdict_agrees_with_every_allowed_point(seed):
    random = Random(seed)
    goal, *hypotheses = (
        node(
            random.choice(["<", "<=", ">", ">=", "=", "!="]),
            random_term(random, depth),
            random_term(random, 1),
        )
        for depth in (2, 1, 1)
    )
    decision = decide(Problem(goal, tuple(hypotheses), SORTS, aim="witness"))
    assert "failed" not in decision.reason
    used = [hypotheses[place] for place in decision.uses]
    allowed = (p for p in random_points(random) if all(true_at(h, p) for h in used))
    found = {true_at(goal, point) for point in allowed}
    if decision.outcome in ("proved", "contrary"):
        assert (decision.outcome == "contrary") not in found
    if decision.outcome == "counterexample" and all("sqrt" not in x for _, x in decision.witness):
        assert not true_at(goal, {name: Fraction(x) for name, x in decision.witness})
