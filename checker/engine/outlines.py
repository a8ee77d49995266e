"""An outline as a row. Its detail is decoded on first use: most runs need one file's alone."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any

from checker.engine import records
from checker.engine.sources import Source
from checker.model.outline import Detail, Entry, Outline, StepReference, Use
from checker.model.span import Lines, record

_DETAIL = Outline._fields.index("detail")
_LISTS = [at for at, kind in enumerate(Outline.__annotations__.values()) if kind == tuple[str, ...]]
_references = records.builder(tuple[StepReference, ...])


class _SourceLines(Lines):
    def __init__(self, source: Source) -> None:
        self._source = source

    @cached_property
    def text(self) -> str:  # type: ignore[override]
        return self._source.data.decode("utf-8-sig", "replace")


class _StoredDetail:
    def __init__(self, row: bytes, source: Source) -> None:
        self._row, self._source = row, source

    @cached_property
    def _detail(self) -> Detail:
        return _load_detail(self._row, self._source)

    def __getattr__(self, field: str) -> Any:
        return getattr(self._detail, field)


def dump_outline(outline: Outline) -> bytes:
    """Entries and links are many, so they go by columns, which is three times as quick."""
    plain = [*outline[:_DETAIL], None, *outline[_DETAIL + 1 :]]
    _, head, entries, links, references, passed = outline.detail
    detail = head, _columns(entries, Entry), _columns(links, Use), references, passed
    return records.dump(plain) + b"\n" + records.dump(detail)


def load_outline(row: bytes, source: Source, detailed: bool = False) -> Outline:
    plain, _, detail = row.partition(b"\n")
    values = records.parse(plain)
    for at in _LISTS:
        values[at] = tuple(values[at])
    values[_DETAIL] = (_load_detail if detailed else _StoredDetail)(detail, source)
    return record(Outline, values)


def _load_detail(row: bytes, source: Source) -> Detail:
    head, entries, links, references, passed = records.parse(row)
    lists = _rows(entries, Entry), _rows(links, Use), _references(references)
    return record(Detail, (_SourceLines(source), tuple(head), *lists, passed and tuple(passed)))


def _columns(rows: Sequence[Entry | Use], kind: type[Entry | Use]) -> list[Any]:
    columns: list[Any] = list(zip(*rows, strict=True))
    if columns:
        at = kind._fields.index("span")
        columns[at] = list(chain.from_iterable(columns[at]))
    return columns


def _rows(columns: list[Any], kind: type[Entry | Use]) -> tuple[Any, ...]:
    if columns:
        at = kind._fields.index("span")
        columns[at] = zip(columns[at][::2], columns[at][1::2], strict=True)
    return tuple(map(record, repeat(kind), zip(*columns, strict=True)))
