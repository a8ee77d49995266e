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

_UNTAGGED = Tagging()


class BlockReader:
    """Reads the results of one masked text, and collects the faults that it meets."""

    def __init__(self, text: str, masked: Masked, lines: Lines, glued: bool = False) -> None:
        self.text, self.masked, self.lines, self.glued = text, masked, lines, glued
        self.findings: list[Finding] = []
        self._formulas = tuple(masked.formulas)
        self._formula_starts = [formula.outer.start for formula in masked.formulas]
        self._hidden = sorted(masked.code + masked.comments)

    def blocks(self, sections: Sequence[Section]) -> tuple[Block, ...]:
        cuts = cut_sections(self.masked.text, sections, self.glued)
        labels = Labels(
            {cut.label: None for cut in cuts if cut.kind == "fact"},
            {cut.label: None for cut in cuts if cut.kind == "step"},
        )
        ahead = Labels(labels.facts, ())  # The steps that a fact names are seldom this proof's.
        return tuple([self._block(cut, ahead if cut.kind == "fact" else labels) for cut in cuts])

    def _block(self, cut: Cut, labels: Labels) -> Block:
        text, start, end = self.masked.text, cut.start, cut.end
        span = record(Span, (start, end))
        body = span if cut.body == start else record(Span, (cut.body, end))
        skipped = _within(self._hidden, body) if self._hidden else []
        tagging = _UNTAGGED
        if cut.glued:
            tagging = glued_tags(text, cut.glued, start, body)
        elif cut.kind == "step":
            tagging = written_tags(text, body)
            skipped += tagging.lists
        citations, tags, tag_lists, qed = tagging
        if tags:
            tags = tuple([self._unmasked(tag) if tag.note else tag for tag in tags])
        if qed and qed.start >= body.start:
            skipped.append(qed)
        skipped.sort()

        mentions = find_mentions(text, _around(skipped, body) if skipped else (body,), labels)
        elsewhere = tuple([cited for cited in mentions if cited.result]) if mentions else ()
        if elsewhere:
            mentions = [cited for cited in mentions if not cited.result]
        if cut.run_in or self.masked.strays:
            self._report(cut, span)
        starts = self._formula_starts
        formulas = self._formulas[bisect_left(starts, start) : bisect_left(starts, end)]
        links = find_links(text, body) if text.find("[[", start, end) >= 0 else ()
        head = cut.kind, cut.section, span, body, cut.label, formulas, links, tuple(mentions)
        return record(Block, (*head, citations, tags, tuple(skipped), tag_lists, qed, elsewhere))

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
            hint = (
                "a dollar is missing here or earlier in the paragraph; write a literal one as \\$"
            )
            self.findings.append(Finding("math-unclosed", message, self.lines.place(stray), hint))


def _within(spans: list[Span], outer: Span) -> list[Span]:
    return spans[bisect_left(spans, (outer.start,)) : bisect_left(spans, (outer.end,))]


def _around(holes: Sequence[Span], whole: Span) -> list[tuple[int, int]]:
    parts, start = [], whole.start
    for end, after in holes:
        parts.append((start, end))
        start = after
    return [*parts, (start, whole.end)] if start + 1 < whole.end else parts
