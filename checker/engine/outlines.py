"""An outline as a row. Its detail is decoded on first use: most runs need one file's alone."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from sys import intern
from typing import Any, get_args

from checker.engine import records
from checker.engine.sources import Source
from checker.model.outline import Detail, Entry, Outline, StepReference, Use
from checker.model.span import Lines, Offsets, record

_ID, _DETAIL = map(Outline._fields.index, ("id", "detail"))
_LISTS = [at for at, kind in enumerate(Outline.__annotations__.values()) if kind == tuple[str, ...]]
_ENTRY_SPAN, _USE_SPAN = (get_args(kind).index(Offsets) for kind in (Entry, Use))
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
    detail = head, _columns(entries, _ENTRY_SPAN), _columns(links, _USE_SPAN), references, passed
    return records.dump(plain) + b"\n" + records.dump(detail)


def load_outline(row: bytes, source: Source, detailed: bool = False) -> Outline:
    plain, _, detail = row.partition(b"\n")
    values = records.parse(plain)
    for at in _LISTS:
        values[at] = tuple(map(intern, values[at])) if detailed else tuple(values[at])
    values[_ID] = intern(values[_ID])
    values[_DETAIL] = (_load_detail if detailed else _StoredDetail)(detail, source)
    return record(Outline, values)


def _load_detail(row: bytes, source: Source) -> Detail:
    head, entries, links, references, passed = records.parse(row)
    lists = _rows(entries, _ENTRY_SPAN), _rows(links, _USE_SPAN), _references(references)
    return record(Detail, (_SourceLines(source), tuple(head), *lists, passed and tuple(passed)))


def _columns(rows: Sequence[Entry | Use], at: int) -> list[Any]:
    columns: list[Any] = list(zip(*rows, strict=True))
    if columns:
        columns[at] = list(chain.from_iterable(columns[at]))
    return columns


def _rows(columns: list[Any], at: int) -> tuple[Any, ...]:
    if columns:
        offsets = iter(columns.pop(at))
        columns = [map(intern, column) for column in columns]  # Small, and quick to look up.
        columns.insert(at, zip(offsets, offsets, strict=True))
    return tuple(zip(*columns, strict=True))
