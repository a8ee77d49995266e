"""Decides problems that another worker posed. This worker needs no reader."""

from checker.engine import records
from checker.engine.attempts import STAGE_SECONDS
from checker.engine.jobs import crash
from checker.engine.serving import Announce
from checker.model.problem import Decision, Problem
from checker.model.term import TWO, node, symbol


def decide(problem: Problem) -> Decision:
    from checker.search import decide  # Only when a decision is not in the cache.

    return decide(problem)


def answer(question: tuple[bytes, Problem], announce: Announce) -> bytes | str:
    """The decision's row, or why there is none."""
    announce(question[0], STAGE_SECONDS, None)
    try:
        return records.dump(decide(question[1]))
    except Exception as error:
        return crash(error)


def warm_up(_: None, announce: Announce) -> None:
    """Loads the solvers while the problems are still being posed."""
    x = symbol("x")
    goal = node("=", node("add", x, x), node("mul", TWO, x))
    answer((b"", Problem(goal, sorts=(("x", "real"),))), announce)
