"""The two ways in which a calculation stops short, and the budget that bounds it.

Budgets count work and never seconds, so a verdict does not depend on the machine or its load.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from checker.model.term import Term


class DeclinedError(Exception):
    """This method cannot say: the term is too large, too close to call, or not of its kind."""


class NoValueError(DeclinedError):
    """The term certainly has no value here, as with a zero denominator."""

    def __init__(self, term: Term) -> None:
        super().__init__("a term has no value")
        self.term = term


class TooLargeError(DeclinedError):
    """The work would exceed the budget."""


class Budget:
    def __init__(self, work: int) -> None:
        self.left = work

    @contextmanager
    def at_most(self, work: int) -> Iterator[None]:
        """For a side question, which ends quietly when its share is spent."""
        reserve = max(0, self.left - work)
        self.left -= reserve
        try:
            with suppress(TooLargeError):
                yield
        finally:
            self.left += reserve

    def spend(self, work: int) -> None:
        """Pay before computing. A refused request costs nothing, so cheaper work can go on."""
        if work > self.left:
            raise TooLargeError
        self.left -= work
