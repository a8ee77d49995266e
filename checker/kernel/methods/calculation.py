"""How a method starts a calculation in normal forms."""

from collections.abc import Iterator
from contextlib import contextmanager

from checker.kernel.algebra import Algebra
from checker.kernel.limits import Budget
from checker.kernel.normal import learn
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import mentions, shape

# One calculation may not spend all that the problem has.
WORK = 200_000
NEEDS_SIGNS = "abs min max root log pow factorial binomial lcm cases norm".split()  # noqa: SIM905
NEEDS_PARTS = ("abs", "conjugate", "re", "im", "norm")


@contextmanager
def calculation(sequent: Sequent, planar: bool = False, signs: bool = True) -> Iterator[Algebra]:
    """An algebra that knows the signs which the facts give to the goal's own unknowns."""
    total = sequent.question.budget
    allowance = min(WORK, total.left)
    algebra = Algebra(sequent.sorts, Budget(allowance), planar=planar)
    try:
        if signs:
            names = shape(sequent.goal).names
            near = [
                fact
                for fact in sequent.premises
                if fact.formula.op == "!="
                or (fact.formula.op != "=" and shape(fact.formula).names <= names)
            ]
            near.sort(key=lambda fact: shape(fact.formula).size)
            learn(algebra, near)
        yield algebra
    finally:
        total.spend(allowance - algebra.budget.left)


def needs_parts(sequent: Sequent) -> bool:
    return mentions(sequent.goal, NEEDS_PARTS)
