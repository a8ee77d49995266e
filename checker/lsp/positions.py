"""Between our offsets, in code points, and an editor's positions, in the units that it chose."""

from lsprotocol.types import Position, Range
from pygls.workspace import PositionCodec

from checker.model.span import Lines, Place, Span


class Positions:
    r"""
    >>> Positions("a\n𝔽θx", PositionCodec()).range(Span(4, 5))
    1:3-1:4
    """

    def __init__(self, text: str, codec: PositionCodec) -> None:
        # Documents have no byte-order mark, but some editors send one and count it.
        self.text = text.removeprefix("\ufeff")
        self._mark, self._units = text[: len(text) - len(self.text)], codec.client_num_units
        self._lines = Lines(self.text)

    def range(self, span: Span) -> Range:
        return self.range_at(self._lines.place(span))

    def range_at(self, place: Place) -> Range:
        start = self._position(place.line - 1, place.column - 1)
        return Range(start, self._position(place.end_line - 1, place.end_column - 1))

    def offset(self, position: Position) -> int:
        if position.line >= len(self._lines.starts):
            return len(self.text)
        offset = self._lines.starts[position.line]
        left = position.character - (0 if position.line else self._units(self._mark))
        while left > 0 and self.text[offset : offset + 1] not in ("", "\r", "\n"):
            left -= self._units(self.text[offset])
            offset += 1
        return offset

    def _position(self, line: int, column: int) -> Position:
        start = self._lines.starts[line]
        before = ("" if line else self._mark) + self.text[start : start + column]
        return Position(line, self._units(before))
