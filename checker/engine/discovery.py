"""Turns the paths that a user names into files, each with its library and its settings."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple
from zlib import crc32

from checker.engine.jobs import Role
from checker.engine.options import Options
from checker.engine.settings import Settings, settings_in
from checker.engine.sources import PAGE_FOLDERS, walk
from checker.model.report import CannotCheckError

BASELINE = "precheck-baseline.json"


class Target(NamedTuple):
    path: str  # Absolute.
    shown: str  # In the form that the user gave.
    named: bool  # By itself, not by its folder.


class Layout:
    """What the folders say. It remembers, so make a new one when they change."""

    def __init__(self) -> None:
        self._pages_root = cache(self._find_pages_root)
        self.settings_at = cache(self._find_settings)
        self.baseline_at = cache(self._find_baseline)

    def settings(self, path: str) -> Settings:
        return self.settings_at(path.rpartition(os.sep)[0] or os.sep)

    def root(self, path: str) -> str | None:
        """The folder that holds this file's `items`, if it is a result or a page of a library."""
        folder, _, name = path.rpartition(os.sep)
        if not name.lower().endswith(".md"):
            return None
        if folder.endswith(os.sep + "items"):
            return os.path.dirname(folder)
        return self._pages_root(folder)

    def role(self, path: str) -> Role:
        if self.root(path) is None:
            return "alone"
        return "item" if path.rpartition(os.sep)[0].endswith(os.sep + "items") else "page"

    def members(self, root: str) -> list[str]:
        folders = [os.path.join(root, name) for name in ("items", *PAGE_FOLDERS)]
        paths = (path for folder in folders if os.path.isdir(folder) for path in walk(folder))
        return [path for path in paths if self.root(path) == root and not self.is_category(path)]

    def targets(self, paths: Iterable[str | os.PathLike[str]], options: Options) -> list[Target]:
        """Each file once, in order of name."""
        found: dict[str, Target] = {}
        for given in (os.fspath(path) for path in paths):
            path = os.path.abspath(given)
            if not os.path.exists(given):
                raise CannotCheckError(f"{given}: no such file or folder")
            if os.path.isdir(path):
                found = {target.path: target for target in self._inside(path, given)} | found
            elif not (options.force_exclude and self.excludes(path)):
                found[path] = Target(path, given, True)
        return sorted(found.values())

    def excludes(self, path: str) -> bool:
        settings = self.settings(path)
        return bool(settings.exclude) and settings.excludes(path)

    def _inside(self, folder: str, given: str) -> Iterator[Target]:
        prefix = "" if os.path.normpath(given) == "." else os.path.join(given, "")
        start = len(os.path.join(folder, ""))
        for path in walk(folder, skip=self.excludes):
            if not self.excludes(path) and not self.is_category(path):
                yield Target(path, prefix + path[start:], False)

    def is_category(self, path: str) -> bool:
        return path.rpartition(os.sep)[2].startswith("_") and self.role(path) == "page"

    def _find_pages_root(self, folder: str) -> str | None:
        parent, name = os.path.split(folder)
        if not name or os.path.isdir(os.path.join(folder, "items")):
            return None
        if name in PAGE_FOLDERS and os.path.isdir(os.path.join(parent, "items")):
            return parent
        return self._pages_root(parent)

    def _find_settings(self, folder: str) -> Settings:
        parent = os.path.dirname(folder)
        return settings_in(folder) or (Settings() if parent == folder else self.settings_at(parent))

    def _find_baseline(self, folder: str) -> str | None:
        path, parent = os.path.join(folder, BASELINE), os.path.dirname(folder)
        if os.path.isfile(path):
            return path
        return None if parent == folder else self.baseline_at(parent)


def library_root(folder: str | os.PathLike[str]) -> str:
    """The library that a user means by a folder: that which holds `items`, or `items` itself."""
    path = os.path.abspath(folder)
    if os.path.isdir(os.path.join(path, "items")):
        return path
    if os.path.basename(path) == "items" and os.path.isdir(path):
        return os.path.dirname(path)
    raise CannotCheckError(f"{folder}: not a library: it has no folder named `items`")


def nearest_library(start: str) -> str:
    """The library that holds `start`, or else the one in a folder `library` beside it."""
    folder, parent = "", os.path.abspath(start)
    while parent != folder:
        folder, parent = parent, os.path.dirname(parent)
        for root in (folder, os.path.join(folder, "library")):
            if os.path.isdir(os.path.join(root, "items")):
                return root
    raise CannotCheckError("there is no library here; name one with --library")


def in_shard(target: Target, shard: tuple[int, int]) -> bool:
    """By name alone, so that a file keeps its shard, and its cache, as others come and go."""
    return crc32(os.fsencode(target.path.rpartition(os.sep)[2])) % shard[1] == shard[0] - 1
