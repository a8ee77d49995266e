"""Keeps findings in place across an edit, until they can be worked out again."""

from collections.abc import Iterable, Iterator

from checker.model.report import Graded
from checker.model.span import Lines, Span


def carried(findings: Iterable[Graded], before: str, after: str) -> Iterator[Graded]:
    r"""The findings that lie clear of the edit, at their new places.

    >>> slip = Graded("false-claim", "error", "", Lines("so 1 = 2").place(Span(3, 8)))
    >>> [finding.place for finding in carried([slip], "so 1 = 2", "and\nso 1 = 2")]
    [Place(line=2, column=4, end_line=2, end_column=9)]
    >>> list(carried([slip], "so 1 = 2", "so 1 = 1"))
    []
    """
    head = _shared(before, after)
    tail = len(before) - _shared(before[head:][::-1], after[head:][::-1])
    starts, lines, growth = Lines(before).starts, Lines(after), len(after) - len(before)
    for finding in findings:
        line, column, end_line, end_column = finding.place
        start, end = starts[line - 1] + column - 1, starts[end_line - 1] + end_column - 1
        if end < head:
            yield finding
        elif start > tail:
            yield finding._replace(place=lines.place(Span(start + growth, end + growth)))


def _shared(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
