"""Keeps a whole run's reports in one row, so that a run on unchanged files does little but hash."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from checker.engine import records
from checker.engine.cache import Cache, digest
from checker.engine.discovery import Layout, Target
from checker.engine.examiner import Subject
from checker.engine.options import Options
from checker.engine.shelf import Shelf
from checker.model.finding import Finding
from checker.model.report import Claims, FileReport, Graded, Tally

Subjects = Mapping[Target, Subject]
Findings = Mapping[str, Sequence[Finding]]  # By absolute path.
_PLAIN = FileReport._fields.index("tally") + 1  # The fields from here on are JSON as they are.


def run_key(
    subjects: Subjects, shelves: Iterable[Shelf], more: Findings, layout: Layout, options: Options
) -> bytes:
    """Covers the files, their libraries, settings and baselines, and the options that matter."""
    folders = sorted({target.path.rpartition(os.sep)[0] or os.sep for target in subjects})
    baselines = [layout.baseline(folder, options) for folder in folders]
    setting = (
        options._replace(cache=True, jobs=None, list_claims=True),
        [layout.settings_at(folder) for folder in folders],
        baselines,
        [(target.named, subject.role) for target, subject in subjects.items()],
        more,
    )
    keys = [subject.key("verdicts") for subject in subjects.values()]
    keys += [shelf.key() for shelf in shelves]
    keys += [digest(Path(path).read_bytes()) for path in dict.fromkeys(baselines) if path]
    return digest(b"run", records.dump(setting), b"".join(keys))


def remember(store: Cache, key: bytes, files: Iterable[FileReport]) -> None:
    rows = [(file.findings, file.tally, file[_PLAIN:]) for file in files]
    store.put({key: records.dump(rows)})


def recall(store: Cache, key: bytes, subjects: Subjects) -> list[FileReport] | None:
    if (row := store.get([key]).get(key)) is None:
        return None
    graded, unlisted = records.builder(tuple[Graded, ...]), Claims()
    pairs = zip(subjects.items(), records.parse(row), strict=True)
    return [
        FileReport(target.shown, subject.source.data, graded(found), unlisted, Tally(*tally), *rest)
        for (target, subject), (found, tally, rest) in pairs
    ]
