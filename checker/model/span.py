"""Positions in a text: offsets while reading, lines and columns once reported."""

import re
from bisect import bisect_right
from typing import NamedTuple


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
        self.starts = [0, *(end.end() for end in re.finditer("\n", text))]

    def place(self, span: Span) -> Place:
        first, last = bisect_right(self.starts, span.start), bisect_right(self.starts, span.end)
        return Place(
            first,
            span.start - self.starts[first - 1] + 1,
            last,
            span.end - self.starts[last - 1] + 1,
        )
