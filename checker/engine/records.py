"""Named tuples to JSON and back, by their annotations. Reading a record runs none of it."""

import json
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

Record = TypeVar("Record")
Builder = Callable[[Any], Any]

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


def dump(record: object) -> bytes:
    return _encode(record).encode()


def load(kind: type[Record], data: bytes) -> Record:
    """
    >>> from checker.model.finding import Finding, Place
    >>> finding = Finding("self-step", "…", Place(1, 1, 1, 2), notes=("a", "b"))
    >>> load(Finding, dump(finding)) == finding
    True
    """
    return cast(Record, builder(cast(Any, kind))(parse(data)))


def parse(data: bytes) -> Any:
    return _decode(data.decode())[0]


def _same(value: Any) -> Any:
    return value


@cache
def builder(kind: Any) -> Builder:
    """The function that makes a value of this type from what JSON gives."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        inner = builder(next(part for part in parts if part is not NoneType))
        return _same if inner is _same else lambda value: None if value is None else inner(value)
    if origin is tuple and parts[-1] is ...:
        each = builder(parts[0])
        return tuple if each is _same else lambda values: tuple(map(each, values))
    if origin is tuple:
        return _row_builder(tuple, parts)
    if hasattr(kind, "_fields"):
        return _row_builder(kind, tuple(get_type_hints(kind).values()))
    return _same


def _row_builder(kind: Any, parts: tuple[Any, ...]) -> Builder:
    nested = [(at, build) for at, build in enumerate(map(builder, parts)) if build is not _same]

    def build_row(values: list[Any]) -> Any:
        for at, build in nested:
            values[at] = build(values[at])
        return tuple.__new__(kind, values)

    return build_row
