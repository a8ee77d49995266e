"""A run from end to end. A session may make many, with its workers and libraries kept loaded."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Self

from checker.engine.cache import Cache, cache_file
from checker.engine.discovery import Layout, Target, in_shard, library_root
from checker.engine.examiner import Examiner, Subject
from checker.engine.jobs import Part, Progress
from checker.engine.options import Options
from checker.engine.recall import Findings, Subjects, recall, remember, run_key
from checker.engine.shelf import Shelf
from checker.engine.sources import Source, load, source_of
from checker.model.finding import Finding
from checker.model.report import Claims, FileReport, Report

_FEW_FILES = 100
_DEFAULTS = Options()


class Session:
    def __init__(self, options: Options = _DEFAULTS, progress: Progress | None = None) -> None:
        self.options, self.layout = options, Layout()
        store = Cache(cache_file() if options.cache else None)
        self.examiner = Examiner(store, options.jobs, progress)
        self.counts: Callable[[str], bool] = lambda _: True  # Is this file part of its library?
        self._lender = None if options.library is None else library_root(options.library)
        self._sources: dict[str, Source] = {}
        self._shelves: dict[str, Shelf | None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.examiner.close()

    def check(self, paths: Iterable[str | os.PathLike[str]]) -> Report:
        return self.check_targets(self.layout.targets(paths, self.options))

    def check_text(self, path: str, text: str | bytes, structure_only: bool = False) -> Report:
        """Check a text that stands in for the file at `path`, until that is reloaded."""
        target = Target(os.path.abspath(path), path, True)
        data = text.encode("utf-8", "surrogatepass") if isinstance(text, str) else text
        self._put(target.path, source_of(target.path, data))
        options = self.options._replace(structure_only=True) if structure_only else None
        return self.check_targets([target], options=options)

    def reload(self, path: str | None = None) -> None:
        """Take up a change on disk: to one file, or to any, settings included."""
        if path is None:
            self.layout, self._sources, self._shelves = Layout(), {}, {}
        else:
            path = os.path.abspath(path)
            self._put(path, load(path) if os.path.isfile(path) else None)

    def variant(self, sources: Mapping[str, Source | None]) -> "Session":
        """A session in which some files are otherwise, or absent. It shares this one's workers."""
        other = copy(self)
        other._sources, other._shelves = dict(self._sources), {}
        for path, source in sources.items():
            other._put(path, source)
        return other

    def library_of(self, path: str) -> str | None:
        """The root of the library that the file's names are resolved against."""
        return self.layout.root(path) or self._lender

    def source(self, path: str) -> Source:
        if path not in self._sources:
            self._sources[path] = load(path)
        return self._sources[path]

    def shelf(self, root: str) -> Shelf:
        if not (shelf := self._shelves.get(root)):
            members = self.layout.members(root).items()
            subjects = [Subject(self.source(p), role) for p, role in members if self.counts(p)]
            shelf = self._shelves[root] = Shelf(root, subjects, self.examiner, self._shelf_at)
        return shelf

    def subject(self, target: Target) -> Subject:
        role = self.layout.role(target.path)
        if not target.named and target.path.lower().endswith(".txt"):
            role = "page-text"
        return Subject(
            self.source(target.path), role, self.layout.settings(target.path).conventions
        )

    def check_targets(
        self, targets: list[Target], more: Findings | None = None, options: Options | None = None
    ) -> Report:
        """`more` are findings that the caller has made, to be graded with the rest."""
        options = options or self.options
        found: dict[str, list[Finding]] = defaultdict(list)
        for path, findings in (more or {}).items():
            found[path] += findings
        subjects = {target: self.subject(target) for target in targets}
        if any(target.path.lower().endswith(".tex") for target in targets):
            from checker.engine.papers import add_papers

            add_papers(self, subjects, found)
        subjects = {t: each for t, each in sorted(subjects.items()) if in_shard(t, options.shard)}
        try:
            files = self._reports(subjects, found, options)
        finally:
            self.examiner.settle()
        partial = more is not None or (options.shard[1] > 1 and bool(targets))
        return Report(tuple(file for file in files if file.form), options.structure_only, partial)

    def _reports(self, subjects: Subjects, found: Findings, options: Options) -> list[FileReport]:
        examiner, listed = self.examiner, list(subjects.values())
        parts: list[Part] = ["reading"] if options.structure_only else ["reading", "verdicts"]
        claims: list[Part] = ["claims"] if options.list_claims and "verdicts" in parts else []
        if len(listed) < _FEW_FILES:  # Workers can begin while the rest of the library is hashed.
            examiner.request(listed, parts + claims)
        roots = sorted(filter(None, {self.library_of(target.path) for target in subjects}))
        shelves = map(self.shelf, roots)
        key = examiner.cache.path and run_key(subjects, shelves, found, self.layout, options)
        if not key or (files := recall(examiner.cache, key, subjects)) is None:
            examiner.request(listed, parts + claims)
            from checker.engine.reporting import report_files  # It loads the rules.

            files = report_files(self, subjects, found, options)
            if key and not examiner.passing:
                remember(examiner.cache, key, files)
        if not claims:
            return files
        examiner.request(listed, claims)
        rows = (examiner.row(subject, "claims") for subject in listed)
        return [file._replace(claims=Claims(row)) for file, row in zip(files, rows, strict=True)]

    def _shelf_at(self, root: str) -> Shelf | None:
        if root not in self._shelves and not os.path.isdir(os.path.join(root, "items")):
            self._shelves[root] = None
        return self._shelves[root] if root in self._shelves else self.shelf(root)

    def _put(self, path: str, source: Source | None) -> None:
        self._sources.pop(path, None)
        self._sources |= {path: source} if source else {}
        if (root := self.layout.root(path)) and not self.layout.is_category(path):
            self.shelf(root).replace(path, source and Subject(source, self.layout.role(path)))
