"""The source around a place, with the place underlined. A step can be a very long line."""

from collections.abc import Iterator, Sequence

from checker.model.span import Place
from checker.report.text import Line, printable, width

MAX_ROWS = 6


def excerpt(lines: Sequence[str], place: Place, style: str, columns: int) -> Iterator[Line]:
    margin = len(str(place.end_line))
    gutter = (" " * margin + " | ", "blue")
    rows = []
    for number in range(place.line, min(place.end_line, len(lines), place.line + MAX_ROWS) + 1):
        text = printable(lines[number - 1].rstrip("\r"))
        start = place.column - 1 if number == place.line else 0
        end = place.end_column - 1 if number == place.end_line else len(text)
        if number == place.line or text[start:end].strip():
            windows = _windows(text, start, end, max(20, columns - margin - 5))
            rows += [(number, *window) for window in windows]
    shown = 0
    for number, before, marked, after in rows[:MAX_ROWS]:
        label = (f"{number:>{margin}} | ", "blue") if number != shown else gutter
        shown = number
        yield [label, before, (marked, "bold"), after]
        yield [gutter, " " * width(before), ("^" * max(1, width(marked)), style)]
    if len(rows) > MAX_ROWS:
        yield [gutter, "…"]


def _windows(text: str, start: int, end: int, room: int) -> Iterator[tuple[str, str, str]]:
    """Rows of at most `room` characters that hold text[start:end], with what fits around it.

    >>> list(_windows("one two three four five", 8, 13, 13))
    [('…two ', 'three', ' fou…')]
    """
    spare = room - (end - start)
    left = min(start, max(spare // 2, spare - (len(text) - end), 0))
    for low in range(start - left, max(end, start + 1), room):
        high = low + room
        before = "…" * (0 < low <= start) + text[low:start]
        after = text[end:high] + "…" * (end <= high < len(text))
        yield before, text[max(low, start) : min(high, end)], after
