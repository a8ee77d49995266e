"""Applies the phase rule to proofs, and rewrites every reference to the steps that move."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from checker.edits.order import UnsettledError, settled_labels
from checker.edits.references import Reference, references
from checker.edits.text import Edit, Refusal, applied, refusal
from checker.model.document import Block, Document
from checker.model.span import Span
from checker.readers import read
from checker.readers.citations import LABEL
from checker.resolve.library import Library

Labels = dict[str, str]  # New by old, in the new order.
_LABEL = re.compile(LABEL)
_PARAGRAPH_END = re.compile(r"[^\S\n]*\n[^\S\n]*\n|\s*\Z")
_HEADING = re.compile(r"^#{3,6} .*", re.MULTILINE)


class Renumbering(NamedTuple):
    edits: dict[str, list[Edit]]  # By path, for each file that changes.
    labels: dict[str, Labels]  # By path, for each proof that changes.
    refusals: dict[str, Refusal]  # By the path of the proof that was left alone.


def renumber(
    documents: Iterable[Document],
    library: Library | None = None,
    linking: Callable[[Collection[str]], Iterable[Document]] = lambda _: (),
) -> Renumbering:
    """`linking` gives the other files that link a result at one of some paths."""
    done, files = Renumbering({}, {}, {}), {}
    for document in documents:
        try:
            if document.form == "item" and (labels := _new_labels(document)):
                files[document.path], done.labels[document.path] = document, labels
        except UnsettledError as error:
            done.refusals[document.path] = refusal(document, *error.args)
    if not files:
        return done
    files = {document.path: document for document in linking(files.keys())} | files
    found = {path: list(references(document, library)) for path, document in files.items()}
    for path, document in files.items():
        for owner, objection in _objections(document, found[path], done.labels):
            done.refusals.setdefault(owner, objection)
    for path, labels in done.labels.items():
        if path not in done.refusals and (fault := _trial(files[path], found[path], labels)):
            done.refusals[path] = fault
    for path in done.refusals:
        done.labels.pop(path, None)
    for path, document in files.items():
        if edits := _edits(document, found[path], done.labels):
            done.edits[path] = edits
    return done


def _steps(document: Document) -> list[Block]:
    return [block for result in document.results for block in result.blocks if block.kind == "step"]


def _new_labels(document: Document) -> Labels:
    """Nothing, when the proof is numbered and ordered as it should be."""
    steps = _steps(document)
    labels = settled_labels(steps) if steps else {}
    written = [step.label for step in steps]
    if list(labels) != written:
        for step in steps:
            if heading := _HEADING.search(document.text, *step.span):
                reason = "the steps must be reordered, and this heading would lose its place"
                raise UnsettledError(Span(*heading.span()), reason)
    return {} if list(labels) == written == list(labels.values()) else labels


def _objections(
    document: Document, found: list[Reference], moves: dict[str, Labels]
) -> Iterator[tuple[str, Refusal]]:
    for reference in found:
        for owner in filter(moves.__contains__, reference.owners):
            labels, label = moves[owner], reference.written[0].label
            gone = [cited.label for cited in reference.written if cited.label not in labels]
            if gone and (len(reference.written) > 1 or label in labels.values()):
                reason = f"there is no step {gone[0]} now, so what this means would change"
            elif not reference.rewritten(document.text, labels):
                continue
            elif reference.bare:
                reason = f"{label} may be a step or a number; write `step {label}` or `${label}$`"
            elif len(reference.owners) > 1:
                reason = f"several proofs have a step {label}; write `step {label} of [[its id]]`"
            else:
                continue
            yield owner, refusal(document, reference.span, reason)


def _trial(document: Document, found: list[Reference], labels: Labels) -> Refusal | None:
    """Reads the outcome back: steps typed with no blank line between them may run together."""
    text = applied(document.text, _edits(document, found, {document.path: labels}))
    after = read(document.path, text, "item")
    try:
        settled = [step.label for step in _steps(after)] == list(labels.values())
        if settled and not _new_labels(after) and _formulas(after) == _formulas(document):
            return None
    except UnsettledError:
        pass
    first = _steps(document)[0]
    reason = "the steps would not read the same after moving; give each its own tagged paragraph"
    return refusal(document, Span(first.span.start, first.body.start), reason)


def _formulas(document: Document) -> list[str]:
    blocks = (block for result in document.results for block in result.blocks)
    return sorted(document.text[slice(*f.outer)] for block in blocks for f in block.formulas)


def _edits(document: Document, found: list[Reference], moves: dict[str, Labels]) -> list[Edit]:
    edits = [
        edit
        for reference in found
        if reference.owners and (labels := moves.get(reference.owners[0]))
        for edit in reference.rewritten(document.text, labels)
    ]
    if not (labels := moves.get(document.path)):
        return edits
    steps = _steps(document)
    for step in steps:
        written = _LABEL.search(document.text, step.span.start)
        if written and labels[step.label] != step.label:
            edits.append(Edit(Span(*written.span()), labels[step.label]))
    extents = {step.label: _extent(document, step) for step in steps}
    slots = zip((extents[old] for old in labels), extents.values(), strict=True)
    return _with_moves(document.text, edits, {at: slot for at, slot in slots if at != slot})


def _extent(document: Document, step: Block) -> Span:
    """A step with its comments: those that close its paragraph, and those above it."""
    text, (start, end) = document.text, step.span
    for comment in document.comments:
        if (
            comment.start >= end
            and _closes(text, comment)
            and not text[end : comment.start].strip()
        ):
            end = comment.end
    for comment in reversed(document.comments):
        if (
            comment.end <= start
            and not text[comment.end : start].strip()
            and not _closes(text, comment)
        ):
            start = comment.start
    return Span(start, end)


def _closes(text: str, comment: Span) -> bool:
    """Whether it belongs to the text before it."""
    before = text[max(comment.start - 200, 0) : comment.start]
    breaks = before[len(before.rstrip()) :].count("\n")
    return breaks == 0 or (breaks == 1 and bool(_PARAGRAPH_END.match(text, comment.end)))


def _with_moves(text: str, edits: list[Edit], slots: dict[Span, Span]) -> list[Edit]:
    """Puts each extent, edited, into its slot. The white space between slots stays."""
    edits, outside = sorted(edits), set(edits)
    moves = []
    for extent, slot in slots.items():
        low, high = (bisect_left(edits, at, key=lambda edit: edit.span.start) for at in extent)
        outside.difference_update(edits[low:high])
        moves.append(Edit(slot, applied(text, edits[low:high], extent)))
    return sorted([*outside, *moves])
