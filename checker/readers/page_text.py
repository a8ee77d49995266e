"""Reads text copied from a published page: one result or several, among the page's furniture."""

import re
from collections.abc import Iterator

from checker.model.document import Document, Result
from checker.model.span import Lines, Span
from checker.model.vocabulary import CLAIM_HEADINGS, FACTS_HEADING, KINDS, PROOF_HEADINGS
from checker.readers.blocks import BlockReader
from checker.readers.citations import LABEL
from checker.readers.masking import mask_result, plain_spaces
from checker.readers.sections import Section, standard_heading

_KIND = "|".join(
    rf"{kind[0].upper()}(?i:{kind[1:]})".replace("-", "[ -]") for kind in KINDS.values()
)
_CHIPS = re.compile(
    rf"({_KIND})(?=[A-Z][a-z]|AI-|✓|precheck|judge|draft|not proved)[^\n]{{0,300}}?"
    r"(?i:sourced|adapted|generated|authored|precheck|judge|item page|not proved|draft)"
)
_FURNITURE = re.compile(
    r"(?:Depends on|Used by|Sources|Dependency tree(?: · .*)?|[0-9]+ · .*"
    r"|How statement and proof provenance work)$"
)
_PROVENANCE_NOTE = re.compile(
    r"How statement and proof|The first chip|These labels|(?:Literature-sourced|AI-\w+):"
)
_STEP = re.compile(rf"{LABEL}(?:[A-Za-z∎]|$| .*\][ ∎]*+$)")
_LINE = re.compile(r"\S[^\n]*+")


class _Draft:
    def __init__(self, start: int, kind: str = "") -> None:
        self.start, self.kind, self.title = start, kind, ""
        self.sections: list[Section] = []
        self.headings: set[str] = set()

    def has(self, *headings: str) -> bool:
        return not self.headings.isdisjoint(headings)


def is_page_text(text: str) -> bool:
    """Whether `text` holds a result as a page shows it: chips and a claim, or facts and a proof."""
    lines = [line[0].rstrip() for line in _LINE.finditer(plain_spaces(text))]
    headings = {_heading(line) for line in lines}
    has_proof = FACTS_HEADING in headings and not headings.isdisjoint(PROOF_HEADINGS)
    return any(_CHIPS.match(line) or (has_proof and _STEP.match(line)) for line in lines)


def read_page_text(path: str, text: str) -> Document:
    lines, plain = Lines(text), plain_spaces(text)
    masked = mask_result(plain)
    reader = BlockReader(text, masked, lines, glued=True)
    results = []
    for draft in _drafts(plain, masked.text):
        if blocks := reader.blocks(draft.sections):
            kind = "false-statement" if draft.title.startswith("FALSE") else draft.kind
            span = Span(draft.start, blocks[-1].span.end)
            results.append(Result("", kind, draft.title, span, blocks))
    findings, comments = tuple(reader.findings), tuple(masked.comments)
    return Document(path, text, lines, "page-text", tuple(results), findings, (), comments)


def _heading(line: str) -> str:
    """A heading is a line of its own, with no mark of Markdown or of a sentence."""
    return (
        standard_heading(line)
        if len(line) < 30 and line[0].isalpha() and line[-1].isalpha()
        else ""
    )


def _drafts(plain: str, masked: str) -> Iterator[_Draft]:
    draft: _Draft | None = None
    is_open = False  # Whether the draft's last section runs on to this line.
    previous = Span(0, 0)
    for found in _LINE.finditer(masked):
        line = found[0].rstrip()
        here = Span(found.start(), found.start() + len(line))
        if chips := _CHIPS.match(line):
            if draft:
                yield draft
            draft, is_open = _Draft(here.start, chips[1].lower().replace(" ", "-")), False
        elif _FURNITURE.match(line):
            is_open = False
        elif heading := _heading(line):
            claims = heading in CLAIM_HEADINGS
            if draft is None or (claims and draft.has(*PROOF_HEADINGS) and draft.has(heading)):
                if draft:  # The copy lost the chips between two results.
                    _drop_title(draft, previous)
                    yield draft
                draft = _Draft(previous.start if claims else here.start)
            if claims and not draft.has(*CLAIM_HEADINGS, FACTS_HEADING):
                draft.title, draft.sections = plain[previous.start : previous.end], []
            draft.sections.append(Section(heading, Span(here.end, here.end)))
            draft.headings.add(heading)
            is_open = True
        elif draft and is_open:
            heading, span = draft.sections[-1]
            draft.sections[-1] = Section(heading, Span(span.start, here.end))
        elif draft and not draft.title and not _PROVENANCE_NOTE.match(line):
            # A remark has no heading: its text follows its title.
            draft.title, is_open = plain[here.start : here.end], True
            draft.sections.append(Section("", Span(here.end, here.end)))
        previous = here
    if draft:
        yield draft


def _drop_title(draft: _Draft, title: Span) -> None:
    heading, span = draft.sections[-1]
    draft.sections[-1] = Section(
        heading, Span(span.start, max(span.start, min(span.end, title.start)))
    )
