"""Finds all that is to be asked about a document."""

from collections.abc import Sequence
from typing import NamedTuple

from checker.claims import habits
from checker.claims.boundaries import Probe
from checker.claims.links import Translator
from checker.claims.notes import Notes
from checker.claims.proofs import Passage, Proof
from checker.claims.questions import Question
from checker.claims.sentences import Sentence, sentences_of
from checker.claims.stated import Comparison, compare
from checker.claims.subject import survey
from checker.claims.voices import Record
from checker.model.claim import Conventions
from checker.model.document import Document
from checker.model.problem import Problem

_OWN = ("statement", "given", "goal", "step", "proof")
_MOST_STANDING = 20


class Inquiry(NamedTuple):
    document: Document
    questions: list[Question]
    probes: list[Probe]
    comparisons: list[Comparison]

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Each once. They do not depend on each other's answers."""
        found = [probe.problem for probe in self.probes]
        found += [comparison.problem for comparison in self.comparisons]
        for question in self.questions:
            found += [*question.problems, *(excuse.problem for excuse in question.excuses)]
            found += question.solving.problems if question.solving else ()
        return tuple(dict.fromkeys(found))


def pose(document: Document, conventions: Conventions) -> Inquiry:
    inquiry = Inquiry(document, [], [], [])
    macros = conventions.macros + document.macros
    passages = [
        [(block, sentences_of(document.text, block, macros)) for block in result.blocks]
        for result in document.results
    ]
    if document.form in ("notes", "latex"):
        _read_notes(inquiry, passages, conventions)
        return inquiry
    for result, own in zip(document.results, passages, strict=True):
        proving = _sentences(own, _OWN)
        quoted = [s for block, found in own if block.kind not in _OWN for s in found]
        subject = survey(
            proving or quoted, quoted if proving else (), result.title, conventions, notes=False
        )
        translator = Translator(subject)
        Proof(result, translator, Record(inquiry.questions, inquiry.probes)).read(own)
        inquiry.comparisons.extend(
            compare(_sentences(own, ("statement",)), _sentences(own, ("step",)), translator)
        )
    return inquiry


def _sentences(passages: Sequence[Passage], kinds: tuple[str, ...]) -> list[Sentence]:
    return [sentence for block, found in passages if block.kind in kinds for sentence in found]


def _read_notes(
    inquiry: Inquiry, passages: Sequence[Sequence[Passage]], conventions: Conventions
) -> None:
    """A theorem or subsection starts from what its section has supposed so far."""
    nest: list[tuple[Notes, list[Passage], list[Sentence]]] = []
    standing: list[Sentence] = []  # "Throughout, R is a ring" outlasts its section.

    def advance(position: int) -> None:
        """Read the enclosing sections up to here, and leave those that have ended."""
        while nest:
            notes, waiting, _ = nest[-1]
            while waiting and waiting[0][0].span.start < position:
                notes.read(waiting.pop(0), waiting[0][1] if waiting else ())
            if position < notes.result.span.end:
                return
            nest.pop()

    for result, own in zip(inquiry.document.results, passages, strict=True):
        advance(result.span.start)
        outer = nest[-1][2][-200:] if nest else []
        written = [sentence for _, found in own for sentence in found]
        sentences = outer + written
        in_view = standing[:_MOST_STANDING] + sentences
        translator = Translator(survey(in_view, (), result.title, conventions, notes=True))
        standing += (sentence for sentence in written if habits.STANDING.search(sentence.text))
        record = Record(inquiry.questions, inquiry.probes)
        notes = Notes(result, nest[-1][0] if nest else None, translator, record)
        nest.append((notes, list(own), sentences))
    advance(len(inquiry.document.text) + 1)
