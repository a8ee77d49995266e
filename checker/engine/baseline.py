"""A record of old findings, so that a library fails on new ones alone.

A finding is known by its file, its rule and the text that it points at, never by its line.
"""

import json
import os
from collections import Counter
from pathlib import Path

from checker.engine.discovery import BASELINE, Layout
from checker.engine.settings import ALWAYS_ERRORS
from checker.model.report import CannotCheckError, FileReport, Report

Marks = Counter[tuple[str, str]]


class Baseline:
    def __init__(self, path: str) -> None:
        self.path = Path(path).absolute()
        self._known: dict[str, Marks] = {}  # By absolute path.

    def read(self) -> "Baseline":
        try:
            stored = json.loads(self.path.read_text("utf-8-sig"))
            if stored["version"] != 1:
                raise ValueError(f"its version is {stored['version']}, and this precheck reads 1")
            for row in stored["findings"]:
                path = os.path.normpath(self.path.parent / row["path"])
                self._known.setdefault(path, Counter())[row["rule"], row["text"]] += 1
        except (OSError, ValueError, KeyError, TypeError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise CannotCheckError(f"{self.path}: not a baseline: {cause}") from None
        return self

    def sift(self, path: str, file: FileReport) -> FileReport:
        """The file's report less the findings on record."""
        if path not in self._known:
            return file
        left, new = self._known[path].copy(), []
        for finding, mark in zip(file.findings, file.marks(), strict=True):
            left[mark] -= 1
            if left[mark] < 0 or finding.rule in ALWAYS_ERRORS:
                new.append(finding)
        silenced = file.silenced + len(file.findings) - len(new)
        return file._replace(findings=tuple(new), silenced=silenced)

    def write(self, report: Report) -> int:
        """Record the report's findings, keeping what is on record for other files that exist."""
        known = {path: marks for path, marks in self._known.items() if os.path.exists(path)}
        known |= {os.path.abspath(file.path): Counter(file.marks()) for file in report.files}
        rows = sorted(
            (os.path.relpath(path, self.path.parent).replace(os.sep, "/"), rule, text)
            for path, marks in known.items()
            for rule, text in marks.elements()
            if rule not in ALWAYS_ERRORS
        )
        listed = ",".join(
            "\n  " + json.dumps({"path": path, "rule": rule, "text": text}, ensure_ascii=False)
            for path, rule, text in rows
        )
        draft = self.path.with_name(f".{self.path.name}.{os.getpid()}")
        draft.write_text(f'{{"version": 1, "findings": [{listed}\n]}}\n', "utf-8", newline="\n")
        draft.replace(self.path)
        return len(rows)


def record(report: Report, named: str | None, layout: Layout) -> tuple[Path, int]:
    """Write the baseline that later runs will find. Returns its path and its length."""
    if named is None:
        paths = [os.path.abspath(file.path) for file in report.files]
        top = os.path.commonpath(
            [layout.root(p) or os.path.dirname(p) for p in paths] or [os.getcwd()]
        )
        folder = layout.settings_at(top).folder or top
        named = layout.baseline_at(top) or os.path.join(folder, BASELINE)
    baseline = Baseline(named)
    return baseline.path, (baseline.read() if baseline.path.exists() else baseline).write(report)
