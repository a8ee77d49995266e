"""The untrusted part of deciding: it proposes proofs and points, and the kernel confirms them."""

from checker.model.problem import Decision, Problem

__all__ = ["decide"]


def decide(problem: Problem) -> Decision:
    """The same problem always gets the same decision.

    >>> from checker.model.term import ONE, TWO, node
    >>> decide(Problem(node("=", node("add", ONE, ONE), TWO))).outcome
    'proved'
    """
    from checker.kernel.limits import DeclinedError
    from checker.search.decisions import TOO_LARGE, decision

    try:
        return decision(problem)
    except (DeclinedError, RecursionError):
        return Decision("undecided", reason=TOO_LARGE)
    except (ImportError, MemoryError):
        raise
    except Exception as error:
        # One claim that we mishandle must not cost the others, and is never shown as checked.
        return Decision("undecided", reason=f"precheck failed on this claim ({error!r})")
