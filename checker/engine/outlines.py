"""An outline as a row. Its detail is decoded on first use: most runs need one file's alone."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any

from checker.engine import records
from checker.model.outline import Detail, Entry, Outline, Use
from checker.model.span import Place, record

_DETAIL = Outline._fields.index("detail")
_LISTS = [at for at, kind in enumerate(Outline.__annotations__.values()) if kind == tuple[str, ...]]


class _StoredDetail:
    def __init__(self, row: bytes) -> None:
        self._row = row

    @cached_property
    def _detail(self) -> Detail:
        return _load_detail(self._row)

    def __getattr__(self, field: str) -> Any:
        return getattr(self._detail, field)


def dump_outline(outline: Outline) -> bytes:
    """Entries and links are many, so they go by columns, which is three times as quick."""
    plain = [*outline[:_DETAIL], None, *outline[_DETAIL + 1 :]]
    head, entries, links, references, passed = outline.detail
    rest = (head, (), (), references, passed)
    columns = _columns(entries, Entry), _columns(links, Use)
    return records.dump(plain) + b"\n" + records.dump([rest, *columns])


def load_outline(row: bytes, detailed: bool = False) -> Outline:
    plain, _, detail = row.partition(b"\n")
    values = records.parse(plain)
    for at in _LISTS:
        values[at] = tuple(values[at])
    values[_DETAIL] = _load_detail(detail) if detailed else _StoredDetail(detail)
    return Outline._make(values)


def _load_detail(row: bytes) -> Detail:
    rest, entries, links = records.parse(row)
    head, _, _, references, passed = records.builder(Detail)(rest)
    return Detail(head, _rows(entries, Entry), _rows(links, Use), references, passed)


def _columns(rows: Sequence[Entry | Use], kind: type[Entry | Use]) -> list[Any]:
    columns: list[Any] = list(zip(*rows, strict=True))
    if columns:
        at = kind._fields.index("place")
        columns[at] = list(chain.from_iterable(columns[at]))
    return columns


def _rows(columns: list[Any], kind: type[Entry | Use]) -> tuple[Any, ...]:
    if columns:
        at = kind._fields.index("place")
        fours = zip(*[iter(columns[at])] * len(Place._fields), strict=True)
        columns[at] = map(record, repeat(Place), fours)
    return tuple(map(record, repeat(kind), zip(*columns, strict=True)))
