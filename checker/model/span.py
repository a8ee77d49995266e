"""Positions in a text: offsets while reading, lines and columns once reported."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate, count
from operator import add
from typing import NamedTuple

# `record(Span, (0, 1))` is `Span(0, 1)`, three times as fast. For loops that run once a formula.
record = tuple.__new__
Offsets = tuple[int, int]  # A `Span`, or a plain pair where there are too many to name.


class Span(NamedTuple):
    """Code-point offsets into a document's text; the end is exclusive."""

    start: int
    end: int


class Place(NamedTuple):
    """Lines and columns count from 1, columns in code points; the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Lines:
    r"""Turns spans of one text into places.

    >>> Lines("a\nbcd").place(Span(3, 5))
    Place(line=2, column=2, end_line=2, end_column=4)
    """

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def starts(self) -> list[int]:
        """Most files have no finding, and never need these."""
        lengths = accumulate(map(len, self.text.split("\n")[:-1]), initial=0)
        return list(map(add, lengths, count()))  # And one for each line feed.

    def place(self, span: Offsets) -> Place:
        start, end, starts = span[0], span[1], self.starts
        first, last = bisect_right(starts, start), bisect_right(starts, end)
        return record(
            Place, (first, start - starts[first - 1] + 1, last, end - starts[last - 1] + 1)
        )
