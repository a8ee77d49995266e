"""A LaTeX paper may span files: they share its macros and labels."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from checker.engine import records
from checker.engine.discovery import Target
from checker.engine.documents import UnreadableError, text_of
from checker.engine.examiner import Subject
from checker.engine.jobs import Sketched
from checker.model.finding import Finding
from checker.model.sketch import Sketch
from checker.readers.latex_paper import Papers
from checker.rules.latex_papers import survey

if TYPE_CHECKING:
    from checker.engine.session import Session


def add_papers(
    session: "Session", subjects: dict[Target, Subject], found: dict[str, list[Finding]]
) -> None:
    """Adds the files that the .tex subjects input, their papers' macros, and their findings."""

    def load(path: Path) -> str | None:
        with suppress(UnreadableError):
            return text_of(session.source(str(path)))
        return None

    def sketch(path: Path) -> Sketch | None:
        subject = Subject(session.source(str(path)), "alone")
        session.examiner.request([subject], ["sketch"])
        drawn, failures = records.load(Sketched, session.examiner.row(subject, "sketch"))
        # A file that is not itself checked, as a package is not, has no report of its own.
        for owner in [str(path)] if str(path) in named else named:
            found[owner] += failures
        return drawn

    named = {t.path: t for t in subjects if t.path.lower().endswith(".tex")}
    session.examiner.request([Subject(session.source(path), "alone") for path in named], ["sketch"])
    parts = survey(map(Path, named), Papers(load, sketch))
    relative = not all(os.path.isabs(target.shown) for target in named.values())
    for file, part in parts.items():
        path = str(file)
        if path not in named and session.layout.excludes(path):
            continue
        target = named.get(path) or Target(path, os.path.relpath(path) if relative else path, False)
        subject = session.subject(target)
        macros = (*subject.conventions.macros, *part.macros)
        subjects[target] = subject._replace(conventions=subject.conventions._replace(macros=macros))
        found[path] += part.findings
