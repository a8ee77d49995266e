"""Works out edits to a session's files: the reading and the libraries that `edits` needs."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial

from checker.edits.renumbering import Renumbering, renumber
from checker.edits.repairs import Repair, repairs
from checker.edits.text import Refusal, refusal
from checker.engine import records
from checker.engine.documents import document_of, text_of
from checker.engine.examiner import Subject
from checker.engine.grading import grade, severities
from checker.engine.ignores import find_ignores
from checker.engine.jobs import Ignore, Reading
from checker.engine.linking import link
from checker.engine.session import Session
from checker.model.document import Document
from checker.model.finding import Finding
from checker.readers.citations import name_of
from checker.resolve.library import Library

_OPT_IN = ("prose-fact-untagged", "prose-step-untagged")
# A proof with none of these findings is in order. An unreadable file must be reported.
MISNUMBERED = (
    "phase-numbering", "forward-step", "self-step", "duplicate-step", "unknown-step",
    "qed-not-last", "unreadable-file", "check-failed",
)  # fmt: skip
_LINK = re.compile(r"\[\[([^][|]+)")


def document_at(session: Session, path: str) -> Document:
    return document_of(session.source(path), session.layout.role(path))


def library_at(session: Session, path: str) -> Library | None:
    root = session.library_of(path)
    return session.shelf(root).library if root else None


def _flagged(session: Session, paths: Iterable[str], rules: Collection[str]) -> list[str]:
    """The files that break one of these rules. The cache knows, so the others need no reading."""
    subjects = [Subject(session.source(path), session.layout.role(path)) for path in paths]
    flagged = []
    try:
        session.examiner.request(subjects, ["reading"])
        linked = link(session, subjects) if "link-undeclared" in rules else {}
        for subject in subjects:
            findings = records.load(Reading, session.examiner.row(subject, "reading")).findings
            findings += linked[subject.source.path].findings if linked else ()
            if any(finding.rule in rules for finding in findings):
                flagged.append(subject.source.path)
    finally:
        session.examiner.settle()
    return flagged


def repairable(session: Session, paths: Iterable[str]) -> Iterator[Document]:
    for path in _flagged(session, paths, ("link-undeclared", *_OPT_IN)):
        yield document_at(session, path)


def renumbered(session: Session, paths: Iterable[str]) -> Renumbering:
    libraries: dict[str | None, list[str]] = defaultdict(list)
    for path in _flagged(session, paths, MISNUMBERED):
        libraries[session.layout.root(path)].append(path)
    whole = Renumbering({}, {}, {})
    for root, members in libraries.items():
        documents = (document_at(session, path) for path in members)
        if root:
            part = renumber(
                documents, session.shelf(root).library, partial(_linking, session, root)
            )
        else:
            part = renumber(documents)
        whole.edits.update(part.edits)
        whole.labels.update(part.labels)
        whole.refusals.update(part.refusals)
    return whole


def _linking(session: Session, root: str, paths: Collection[str]) -> Iterator[Document]:
    shelf = session.shelf(root)
    library = shelf.library
    for path, subject in shelf.subjects.items():
        if path in paths or b"tep" not in subject.source.data:
            continue
        linked = (
            library.find(name_of(name)) for name in set(_LINK.findall(text_of(subject.source)))
        )
        if any(item and item.path in paths for item in linked):
            yield document_at(session, path)


def wanted_repairs(session: Session, document: Document) -> tuple[list[Repair], list[Refusal]]:
    """The repairs that can be made and those that cannot, less any that the author has ignored."""
    settings, options = session.layout.settings(document.path), session.options
    # Tags are repaired even though their rules are opt-in, unless the rules were picked by name.
    assumed = settings._replace(extend_select=(*settings.extend_select, *_OPT_IN))
    levels = severities(settings if settings.select is not None else assumed, options)
    ignores = [one for one in find_ignores(document) if isinstance(one, Ignore)]
    made, refused = [], []
    for repair in repairs(document, library_at(session, document.path)):
        finding = Finding(repair.rule, repair.title, document.lines.place(repair.span))
        if any(ignore.covers(finding) for ignore in ignores):
            continue
        if grade([finding], levels, settings.ignored_in(document.path)):
            made += [repair] if repair.edits else []
            refused += [] if repair.edits else [refusal(document, repair.span, repair.title)]
    return made, refused
