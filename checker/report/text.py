"""Styled lines for a terminal. Users' text is never read as markup or as control codes.

Rich is loaded only to colour: a report that goes to a pipe does not pay for it.
"""

import os
import re
from collections.abc import Iterable, Sequence
from typing import IO
from unicodedata import combining, east_asian_width

Piece = str | tuple[str, str]  # Plain text, or text and a Rich style.
Line = Sequence[Piece]

# Control codes, line separators, and marks that reorder what is shown.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")


def printable(text: str) -> str:
    r"""One visible character for each character, so that columns keep their meaning.

    >>> printable("a\tb\x1b[2J\n")
    'a b�[2J '
    """
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "�", text)


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "error"), counted(2859, "result")
    ('1 error', '2,859 results')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


def width(text: str) -> int:
    """How many cells of a terminal the text fills."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


def plain(line: Line) -> str:
    return printable("".join([p if isinstance(p, str) else p[0] for p in line])).rstrip()


def write(lines: Iterable[Line], stream: IO[str]) -> None:
    wanted = os.environ.get("FORCE_COLOR") or (stream.isatty() and os.environ.get("TERM") != "dumb")
    if os.environ.get("NO_COLOR") or not wanted:
        stream.writelines(plain(line) + "\n" for line in lines)
        return
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    segments = []
    for line in lines:
        for piece in line:
            text, style = (piece, "") if isinstance(piece, str) else piece
            segments.append(Segment(printable(text), Style.parse(style)))
        segments.append(Segment.line())
    Console(file=stream, force_terminal=True).print(Segments(segments), crop=False, end="")
