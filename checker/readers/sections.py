"""Cuts the sections of a result into paragraphs, facts and steps, in masked text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from checker.model import vocabulary
from checker.model.document import BlockKind
from checker.model.span import Span
from checker.model.vocabulary import FACTS_HEADING, PROOF_HEADINGS, label_order, step_number
from checker.readers.citations import FACT, LABEL
from checker.syntax.steps import Piece, fact_label, parse_glued, step_label

_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(vocabulary.CLAIM_HEADINGS, "statement"),
    **dict.fromkeys(vocabulary.REFERENCE_HEADINGS, "references"),
    **dict.fromkeys((FACTS_HEADING, *PROOF_HEADINGS), "proof"),
    **dict.fromkeys((*vocabulary.REMARK_HEADINGS, *vocabulary.CLOSING_HEADINGS), "prose"),
}
_HEADINGS = {heading.lower(): heading for heading in _KINDS}
_HEADINGS |= dict.fromkeys(("facts and assumptions", "facts", "assumptions"), FACTS_HEADING)

PARAGRAPH = re.compile(r"\S[^\n]*+(?:\n[^\S\n]*+\S[^\n]*+)*+")
_FIRST_STEP = re.compile(r"\n1\.1 ")
_INK = re.compile(r"\S")
_LINE = re.compile(r"\n[^\S\n]*+(?=[-*_\[0-9GgPpV])")
_OPENER = re.compile(
    rf"(?:[-*]\ )?(?:\*\*)?(?:(?P<step>{LABEL})[.:)]?|\[(?P<fact>{FACT})\]:?)(?:\*\*)?(?:\s++|\Z)"
    r"|(?P<bold>\*\*|__)?"
    r"(?:(?P<given>given)|(?P<goal>goal)|(?P<diagram>diagram)"
    r"|(?P<technique>(?:proof|verification|refutation)\s++technique|verification))"
    r"(?(bold)(?:[:.](?P=bold)|(?P=bold):?)|:)\s*+",
    re.IGNORECASE,
)
_INNER_FACT = re.compile(
    r"[.\n](?:(?<=\.)[ \t]++|(?P<line>(?<=\n))[^\S\n]*+(?:[-*]\ )?)"
    rf"(?P<open>\[(?P<label>{FACT})\]):?\s++"
)
_LEAD_WORDS: dict[str, BlockKind] = {
    "given": "given",
    "goal": "goal",
    "technique": "technique",
    "diagram": "proof",
}
_HOLD_FACTS = ("fact", "given", "goal", "technique")
_LOOK_BACK = 200
_LONGEST_GLUED_LINE = 1000


class Section(NamedTuple):
    heading: str
    span: Span  # Of the text below the heading.


class Cut:
    """Where a block lies, before its contents are read."""

    glued: tuple[Piece, ...] = ()  # On a page: the step's label and tags.
    run_in = False

    def __init__(
        self, kind: BlockKind, section: str, start: int, body: int, end: int, label: str = ""
    ) -> None:
        self.kind, self.section, self.label = kind, section, label
        self.start, self.body, self.end = start, body, end


@lru_cache(maxsize=1024)
def standard_heading(text: str) -> str:
    """The standard spelling of a heading, or "" if it has none.

    >>> standard_heading("FACTS and assumptions:")
    'Facts & Assumptions'
    """
    return _HEADINGS.get(" ".join(text.lower().strip(" \t#*_.:").split()), "")


def paragraphs(text: str, span: Span) -> list[tuple[int, int]]:
    spans = map(re.Match.span, PARAGRAPH.finditer(text, span.start, span.end))
    return [(a, a + len(text[a:b].rstrip()) if text[b - 1].isspace() else b) for a, b in spans]


def cut_sections(text: str, sections: Sequence[Section], glued: bool = False) -> list[Cut]:
    cuts: list[Cut] = []
    headings = {section.heading for section in sections}
    # With facts but no standard heading for the proof, it may be under "Solution" or the like.
    lacks_proof = FACTS_HEADING in headings and headings.isdisjoint(PROOF_HEADINGS)
    for heading, span in sections:
        kind = _KINDS.get(heading, "prose")
        if lacks_proof and heading not in _KINDS and _FIRST_STEP.search(text, *span):
            kind = "proof"
        if kind == "proof":
            cuts += _cut_proof(text, heading, span, glued)
        else:
            cuts += [Cut(kind, heading, low, low, high) for low, high in paragraphs(text, span)]
    stepped = {cut.section for cut in cuts if cut.kind == "step"}
    if stepped and "Counterexample" not in stepped:
        for cut in cuts:  # It then describes the witness, and the proof follows.
            if (cut.section, cut.kind) == ("Counterexample", "proof"):
                cut.kind = "statement"
    if not any(_INNER_FACT.search(text, c.body, c.end) for c in cuts if c.kind in _HOLD_FACTS):
        return cuts
    declared = {cut.label for cut in cuts}
    return [part for cut in cuts for part in _inner_facts(text, cut, declared)]


def _cut_proof(text: str, heading: str, span: Span, glued: bool) -> list[Cut]:
    cuts: list[Cut] = []
    for start, end in paragraphs(text, span):
        last = cuts[-1] if cuts else None
        if opened := _open(text, heading, start, end, last, glued):
            cuts.append(opened)
        elif last and _goes_on(last, text[start]):
            last.body = start if last.body == last.end else last.body
            last.end = end
        else:
            cuts.append(Cut("proof", heading, start, start, end))
        for line in _LINE.finditer(text, start, end) if text.find("\n", start, end) > 0 else ():
            last = cuts[-1]
            opened = _open(text, heading, line.end(), end, last, glued)
            before = text[max(last.start, line.start() - _LOOK_BACK) : line.start()]
            if opened and _starts_line(opened, last, before):
                last.end = line.start() - (len(before) - len(before.rstrip()))
                last.body = min(last.body, last.end)
                cuts.append(opened)
    return cuts


def _open(text: str, heading: str, at: int, end: int, last: Cut | None, glued: bool) -> Cut | None:
    """The block that a label or a lead word opens at `at`, if any."""
    if glued and heading != FACTS_HEADING and text[at].isdigit():
        line = text[at : min(end, at + _LONGEST_GLUED_LINE)].partition("\n")[0].rstrip()
        pieces = parse_glued(line)
        if pieces and not line[pieces[0].end :].startswith(" "):
            body = found.start() if (found := _INK.search(text, at + len(line), end)) else end
            step = Cut("step", heading, at, body, end, pieces[0].name)
            step.glued = pieces
            return step
    if not (found := _OPENER.match(text, at, end)):
        return None
    if found["step"]:
        if heading == FACTS_HEADING:
            return None
        return Cut("step", heading, at, found.end(), end, step_label(found["step"]))
    if last and last.kind == "step":
        return None
    if found["fact"]:
        return Cut("fact", heading, at, found.end(), end, fact_label(found["fact"]))
    return Cut(_LEAD_WORDS[found.lastgroup or ""], heading, at, found.end(), end)


def _goes_on(last: Cut, first: str) -> bool:
    """Whether a paragraph with no label, which begins with `first`, belongs to the block before."""
    if last.kind in ("given", "goal"):
        return last.section == FACTS_HEADING or last.body == last.end or not first.isupper()
    return last.kind in ("fact", "step")


def _starts_line(opened: Cut, last: Cut, before: str) -> bool:
    """Whether a label that begins a line in mid-paragraph is not just where the prose wrapped."""
    line = before.rpartition("\n")[2].strip()
    if opened.glued or line.startswith("###") or not opened.label:
        return True
    if opened.kind == "fact":
        return False  # Whether it is declared elsewhere decides: see `_inner_facts`.
    if line.endswith(("]", "∎")) or last.kind == "technique":
        return True
    if line[-1:].isalnum() or line.endswith((",", "-", "–")):
        return False
    phase, index = step_number(last.label) if last.kind == "step" else (0, 0)
    return step_number(opened.label) in ((phase, index + 1), (phase + 1, 1))


def _inner_facts(text: str, cut: Cut, declared: set[str]) -> Iterator[Cut]:
    """Splits off the facts that begin inside a paragraph: on a new line, or after a full stop."""
    is_list = False  # Facts follow each other here with no blank line between them.
    for found in _INNER_FACT.finditer(text, cut.body, cut.end) if cut.kind in _HOLD_FACTS else ():
        label, run_in = fact_label(found["label"]), found["line"] is None
        start = max(cut.body, found.start() - _LOOK_BACK)
        before = text[start : found.start() + 1].rstrip()
        goes_on = text[found.end() : found.end() + 1].islower()  # As in "[F1] gives".
        if label in declared:
            is_fact = is_list and not run_in and before.endswith(".") and not goes_on
        elif before[-1:].islower():
            is_fact = _follows(label, cut.label) and not goes_on
        else:
            is_fact = cut.kind == "fact" or not run_in
        if is_fact:
            declared.add(label)
            is_list = not run_in
            end, cut.end = cut.end, start + len(before)
            yield cut
            cut = Cut("fact", cut.section, found.start("open"), found.end(), end, label)
            cut.run_in = run_in
    yield cut


def _follows(label: str, previous: str) -> bool:
    letter, number = label_order(label)
    return number == 1 or (bool(previous) and label_order(previous) == (letter, number - 1))
