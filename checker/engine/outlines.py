"""An outline as a row. Its detail is decoded on first use: most runs need one file's alone."""

from functools import cached_property
from typing import Any

from checker.engine import records
from checker.model.outline import Detail, Outline

_DETAIL = Outline._fields.index("detail")
_LISTS = [at for at, kind in enumerate(Outline.__annotations__.values()) if kind == tuple[str, ...]]


class _StoredDetail:
    def __init__(self, row: bytes) -> None:
        self._row = row

    @cached_property
    def _detail(self) -> Detail:
        return records.load(Detail, self._row)

    def __getattr__(self, field: str) -> Any:
        return getattr(self._detail, field)


def dump_outline(outline: Outline) -> bytes:
    plain = [*outline[:_DETAIL], None, *outline[_DETAIL + 1 :]]
    return records.dump(plain) + b"\n" + records.dump(outline.detail)


def load_outline(row: bytes, detailed: bool = False) -> Outline:
    plain, _, detail = row.partition(b"\n")
    values = records.parse(plain)
    for at in _LISTS:
        values[at] = tuple(values[at])
    values[_DETAIL] = records.load(Detail, detail) if detailed else _StoredDetail(detail)
    return Outline._make(values)
