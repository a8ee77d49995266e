"""Runs the rules that look beyond one file. When no file has changed, one row holds the answer."""

from collections.abc import Sequence
from typing import NamedTuple

from checker.engine import records
from checker.engine.cache import digest
from checker.engine.examiner import Examiner, Subject
from checker.engine.jobs import crash, failure
from checker.engine.outlines import load_outline
from checker.engine.shelf import Shelf
from checker.model.finding import Finding
from checker.model.outline import Outline
from checker.resolve.library import Library
from checker.rules import check_library, unchecked_links


class Linked(NamedTuple):
    findings: tuple[Finding, ...] = ()
    unchecked_links: int = 0


def link(examiner: Examiner, shelf: Shelf | None, subjects: Sequence[Subject]) -> list[Linked]:
    """For each file, what its names come to on the shelf, which it need not be on."""
    named = b"".join(subject.key("outline") for subject in subjects)
    key = digest(b"linked", shelf.key() if shelf else b"", named)
    if row := examiner.cache.get([key]).get(key):
        stored = dict(records.load(tuple[tuple[int, Linked], ...], row))
        return [stored.get(at, _CLEAN) for at in range(len(subjects))]
    outlines = outlines_of(examiner, shelf, subjects)
    library = shelf.library if shelf else None
    linked = [_link(library, outline) for outline in outlines]
    failed = any(finding.rule == "check-failed" for each in linked for finding in each.findings)
    if not (failed or examiner.passing):
        notable = [(at, each) for at, each in enumerate(linked) if each != _CLEAN]
        examiner.cache.put({key: records.dump(notable)})
    return linked


def outlines_of(
    examiner: Examiner, shelf: Shelf | None, subjects: Sequence[Subject]
) -> list[Outline]:
    shelved = shelf.outlines({each.source.path for each in subjects}) if shelf else {}
    examiner.request([each for each in subjects if each.source.path not in shelved], ["outline"])
    return [
        shelved.get(each.source.path) or load_outline(examiner.row(each, "outline"))
        for each in subjects
    ]


def _link(library: Library | None, outline: Outline) -> Linked:
    try:
        return Linked(tuple(check_library(library, outline)), unchecked_links(library, outline))
    except Exception as error:
        return Linked((failure("its links", crash(error)),))


_CLEAN = Linked()
