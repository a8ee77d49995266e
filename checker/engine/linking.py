"""Runs the rules that look beyond one file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from checker.engine import records
from checker.engine.cache import digest
from checker.engine.examiner import Examiner, Subject
from checker.engine.jobs import crash, failure
from checker.engine.outlines import load_outline
from checker.engine.session import Session
from checker.engine.shelf import Shelf
from checker.model.finding import Finding
from checker.model.outline import Outline
from checker.resolve.library import Library
from checker.rules import check_library, unchecked_links


class Linked(NamedTuple):
    findings: tuple[Finding, ...] = ()
    unchecked_links: int = 0


def link(
    session: Session, subjects: Iterable[Subject], structure_only: bool = True
) -> dict[str, Linked]:
    """By absolute path."""
    groups: dict[str | None, list[Subject]] = defaultdict(list)
    for subject in subjects:
        groups[session.library_of(subject.source.path)].append(subject)
    linked: dict[str, Linked] = {}
    for root, group in groups.items():
        shelf = session.shelf(root) if root else None
        results = _link_on(session.examiner, shelf, group, structure_only)
        linked.update(zip([each.source.path for each in group], results, strict=True))
    return linked


def _link_on(
    examiner: Examiner, shelf: Shelf | None, subjects: Sequence[Subject], structure_only: bool
) -> list[Linked]:
    """For each file, what its names come to on the shelf, which it need not be on."""
    outlines = outlines_of(examiner, shelf, subjects)
    library = shelf.library if shelf else None
    linked = [_link(library, outline) for outline in outlines]
    if shelf and not structure_only:
        for at, findings in _quotations(examiner, shelf, subjects, outlines):
            linked[at] = linked[at]._replace(findings=linked[at].findings + findings)
    return linked


def outlines_of(
    examiner: Examiner, shelf: Shelf | None, subjects: Sequence[Subject]
) -> list[Outline]:
    shelved = shelf.outlines({each.source.path for each in subjects}) if shelf else {}
    examiner.request([each for each in subjects if each.source.path not in shelved], ["outline"])
    return [
        shelved.get(each.source.path) or load_outline(examiner.row(each, "outline"), each.source)
        for each in subjects
    ]


def _quotations(
    examiner: Examiner, shelf: Shelf, subjects: Sequence[Subject], outlines: Sequence[Outline]
) -> Iterator[tuple[int, tuple[Finding, ...]]]:
    """What is found by comparing facts with their sources, with the position of the file."""
    library, shelved = shelf.library, shelf.reachable()
    quoting = {}
    for at, (subject, outline) in enumerate(zip(subjects, outlines, strict=True)):
        found = {name: library.find(name) for name in outline.quotes}
        # A file that could not be read has no fingerprint.
        sources = {name: one for name, one in found.items() if one and one.fingerprint}
        if sources:
            marks = [
                outline.fingerprint,
                *(name + one.fingerprint for name, one in sources.items()),
            ]
            quoted = tuple((name, shelved[one.path].source) for name, one in sources.items())
            quoting[at] = subject._replace(quoted=quoted, openings=digest(records.dump(marks)))
    examiner.request(list(quoting.values()), ["quotations"])
    for at, subject in quoting.items():
        yield at, records.load(tuple[Finding, ...], examiner.row(subject, "quotations"))


def _link(library: Library | None, outline: Outline) -> Linked:
    try:
        return Linked(tuple(check_library(library, outline)), unchecked_links(library, outline))
    except Exception as error:
        return Linked((failure("its links", crash(error)),))
