"""A worker's view of the cache. It only reads: new rows go back to the engine, which writes."""

from functools import cache
from pathlib import Path

from checker.engine.cache import Cache
from checker.syntax.tables import GRAMMARS, STORED

_in_cache: set[str] = set()


@cache
def open_cache(path: Path | None) -> Cache:
    """Also hands the parsers the tables that it holds."""
    store = Cache(path)
    for key, tables in store.get([name.encode() for name in GRAMMARS]).items():
        STORED[key.decode()] = tables
    _in_cache.update(STORED)
    return store


def new_tables() -> dict[bytes, bytes]:
    """The rows for parsers that were worked out since the last call."""
    new = STORED.keys() - _in_cache
    _in_cache.update(new)
    return {name.encode(): STORED[name] for name in new}
