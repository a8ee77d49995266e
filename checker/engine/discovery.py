"""Turns the paths that a user names into files, each with its library and its settings."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple
from zlib import crc32

from checker.engine.jobs import Role
from checker.engine.options import Options
from checker.engine.settings import Settings, settings_in
from checker.engine.sources import PAGE_FOLDERS, listing
from checker.model.report import CannotCheckError

BASELINE = "precheck-baseline.json"


class Target(NamedTuple):
    path: str  # Absolute.
    shown: str  # In the form that the user gave.
    named: bool  # By itself, not by its folder.


class Folder(NamedTuple):
    """What holds for the Markdown files of one folder."""

    root: str | None  # Of their library: the folder that holds its `items`.
    role: Role


_ALONE = Folder(None, "alone")


class Layout:
    """What the folders say. It remembers, so make a new one when they change."""

    def __init__(self) -> None:
        self._folder = cache(self._find_folder)
        self._listing = cache(listing)
        self.settings_at = cache(self._find_settings)
        self.baseline_at = cache(self._find_baseline)

    def settings(self, path: str) -> Settings:
        return self.settings_at(path.rpartition(os.sep)[0] or os.sep)

    def baseline(self, folder: str, options: Options) -> str | None:
        return self.baseline_at(folder) if options.baseline is True else options.baseline or None

    def root(self, path: str) -> str | None:
        return self._folder_of(path).root

    def role(self, path: str) -> Role:
        return self._folder_of(path).role

    def members(self, root: str) -> dict[str, Role]:
        """The files of a library: its results and its pages."""
        tops = (os.path.join(root, name) for name in ("items", *PAGE_FOLDERS))
        return {
            path: role
            for top in filter(os.path.isdir, tops)
            for folder, files in self._walk(top, excluding=False)
            for its_root, role in [self._folder(folder)]
            if its_root == root
            for path in files
            if path[-3:].lower() == ".md"
        }

    def targets(self, paths: Iterable[str | os.PathLike[str]], options: Options) -> list[Target]:
        """Each file once, in order of name."""
        found: dict[str, Target] = {}
        for given in (os.fspath(path) for path in paths):
            path = os.path.abspath(given)
            if not os.path.exists(given):
                raise CannotCheckError(f"{given}: no such file or folder")
            if os.path.isdir(path):
                for target in self._inside(path, given):
                    found.setdefault(target.path, target)
            elif not (options.force_exclude and self.excludes(path)):
                found[path] = Target(path, given, True)
        return sorted(found.values())

    def excludes(self, path: str) -> bool:
        return self.settings(path).excludes(path)

    def is_category(self, path: str) -> bool:
        """Whether it is a file such as `_category.md`, which stands among pages but is none."""
        return path.rpartition(os.sep)[2].startswith("_") and self.role(path) == "page"

    def _inside(self, folder: str, given: str) -> Iterator[Target]:
        prefix = "" if os.path.normpath(given) == "." else os.path.join(given, "")
        start = len(os.path.join(folder, ""))
        for _, files in self._walk(folder, excluding=True):
            yield from (Target(path, prefix + path[start:], False) for path in files)

    def _walk(self, folder: str, excluding: bool) -> Iterator[tuple[str, list[str]]]:
        files, folders = self._listing(folder)
        if self._folder(folder).role == "page":
            files = [path for path in files if not self.is_category(path)]
        if excluding and self.settings_at(folder).exclude:
            files, folders = (
                [p for p in paths if not self.excludes(p)] for paths in (files, folders)
            )
        yield folder, files
        for inner in folders:
            yield from self._walk(inner, excluding)

    def _folder_of(self, path: str) -> Folder:
        return self._folder(path.rpartition(os.sep)[0]) if path[-3:].lower() == ".md" else _ALONE

    def _find_folder(self, folder: str) -> Folder:
        parent, name = os.path.split(folder)
        if name == "items":
            return Folder(parent, "item")
        if not name or os.path.isdir(os.path.join(folder, "items")):
            return _ALONE
        if name in PAGE_FOLDERS and os.path.isdir(os.path.join(parent, "items")):
            return Folder(parent, "page")
        return above if (above := self._folder(parent)).role == "page" else _ALONE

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
    number, count = shard
    return count == 1 or crc32(os.fsencode(os.path.basename(target.path))) % count == number - 1
