"""Reads what each paragraph, fact and step of a result holds."""

from bisect import bisect_left
from collections.abc import Sequence

from checker.model.document import Block, Tag
from checker.model.finding import Finding
from checker.model.span import Lines, Span, record
from checker.readers.citations import Labels, find_links, find_mentions
from checker.readers.masking import Masked
from checker.readers.sections import Cut, Section, cut_sections
from checker.readers.tag_lists import Tagging, glued_tags, written_tags

_UNTAGGED = Tagging()[:]  # A plain tuple, which is quicker to take apart.


class BlockReader:
    """Reads the results of one masked text, and collects the faults that it meets."""

    def __init__(self, text: str, masked: Masked, lines: Lines, glued: bool = False) -> None:
        self.text, self.masked, self.lines, self.glued = text, masked, lines, glued
        self.findings: list[Finding] = []
        self._formulas = tuple(masked.formulas)
        self._formula_starts = [formula.whole[0] for formula in masked.formulas]
        self._hidden = tuple(sorted(masked.code + masked.comments))

    def blocks(self, sections: Sequence[Section]) -> tuple[Block, ...]:
        cuts = cut_sections(self.masked.text, sections, self.glued)
        labels = Labels(
            {cut.label: None for cut in cuts if cut.kind == "fact"},
            {cut.label: None for cut in cuts if cut.kind == "step"},
        )
        ahead = Labels(labels.facts, ())  # The steps that a fact names are seldom this proof's.
        return tuple([self._block(cut, ahead if cut.kind == "fact" else labels) for cut in cuts])

    def _block(self, cut: Cut, labels: Labels) -> Block:
        text, start, end, starts = self.masked.text, cut.start, cut.end, self._formula_starts
        span = record(Span, (start, end))
        body = span if cut.body == start else record(Span, (cut.body, end))
        skipped = _within(self._hidden, body) if self._hidden else ()
        citations, tags, tag_lists, qed = _UNTAGGED
        if cut.kind == "step":
            citations, tags, tag_lists, qed = self._tagging(cut, body)
            closing = (*tag_lists, qed) if qed else tag_lists
            if skipped or qed or cut.glued:
                closing = tuple(sorted(s for s in skipped + closing if s.start >= body.start))
            skipped = closing
        mentions, elsewhere = find_mentions(text, body, skipped, labels)
        if cut.run_in or self.masked.strays:
            self._report(cut, span)
        formulas = self._formulas[bisect_left(starts, start) : bisect_left(starts, end)]
        links = find_links(text, body)
        head = cut.kind, cut.section, span, body, cut.label, formulas, links, mentions
        return record(Block, (*head, citations, tags, skipped, tag_lists, qed, elsewhere))

    def _tagging(self, cut: Cut, body: Span) -> Tagging:
        text = self.masked.text
        found = (
            glued_tags(text, cut.glued, cut.start, body) if cut.glued else written_tags(text, body)
        )
        if found.tags and any(tag.note for tag in found.tags):
            return found._replace(tags=tuple(map(self._unmasked, found.tags)))
        return found

    def _unmasked(self, tag: Tag) -> Tag:
        return tag._replace(note=self.text[tag.span.end - len(tag.note) : tag.span.end])

    def _report(self, cut: Cut, span: Span) -> None:
        if cut.run_in:
            message = f"[{cut.label}] is declared in the middle of another fact"
            place = self.lines.place(Span(cut.start, cut.start + len(cut.label) + 2))
            hint = "start a new paragraph before it"
            self.findings.append(Finding("fact-run-in", message, place, hint))
        for stray in _within(self.masked.strays, span):
            message = f"this `{'$' * (stray.end - stray.start)}` has no partner in its paragraph"
            hint = "add the missing one, or write a literal dollar as \\$"
            self.findings.append(Finding("math-unclosed", message, self.lines.place(stray), hint))


def _within(spans: Sequence[Span], outer: Span) -> tuple[Span, ...]:
    return tuple(spans[bisect_left(spans, (outer.start,)) : bisect_left(spans, (outer.end,))])
