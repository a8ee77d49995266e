"""Reads what each paragraph, fact and step of a result holds."""

from bisect import bisect_left
from collections.abc import Sequence

from checker.model.document import Block, Citation, Tag
from checker.model.finding import Finding
from checker.model.span import Lines, Span
from checker.readers.citations import (
    Labels,
    find_links,
    find_mentions,
    find_qed,
    find_tag_lists,
    tags_of,
)
from checker.readers.masking import Masked
from checker.readers.sections import Cut, Section, cut_sections


class BlockReader:
    """Reads the results of one masked text, and collects the faults that it meets."""

    def __init__(self, masked: Masked, lines: Lines, glued: bool = False) -> None:
        self.masked, self.lines, self.glued = masked, lines, glued
        self.findings: list[Finding] = []
        self._formula_starts = [formula.outer.start for formula in masked.formulas]
        self._hidden = sorted(masked.code + masked.comments)

    def blocks(self, sections: Sequence[Section]) -> tuple[Block, ...]:
        cuts = cut_sections(self.masked.text, sections, self.glued)
        labels = Labels(
            [cut.label for cut in cuts if cut.kind == "fact"],
            [cut.label for cut in cuts if cut.kind == "step"],
        )
        return tuple([self._block(cut, labels) for cut in cuts])

    def _block(self, cut: Cut, labels: Labels) -> Block:
        text, starts = self.masked.text, self._formula_starts
        span = Span(cut.start, cut.end)
        body = span if cut.body == cut.start else Span(cut.body, cut.end)
        citations, tags, tag_lists, qed = self._tags(cut, body) if cut.kind == "step" else _NO_TAGS
        skipped = _within(self._hidden, body) if self._hidden else []
        if tag_lists or qed:
            closing = (*tag_lists, qed) if qed else tag_lists
            skipped = sorted(skipped + [part for part in closing if part.start >= body.start])
        mentions = find_mentions(text, _around(skipped, body) if skipped else (body,), labels)
        elsewhere = [cited for cited in mentions if cited.result]
        if cut.run_in or self.masked.strays:
            self._report(cut, span)
        return Block(
            cut.kind,
            cut.section,
            span,
            body,
            cut.label,
            tuple(
                self.masked.formulas[bisect_left(starts, cut.start) : bisect_left(starts, cut.end)]
            ),
            find_links(text, body),
            tuple([cited for cited in mentions if not cited.result] if elsewhere else mentions),
            citations,
            tags,
            tuple(skipped),
            tag_lists,
            qed,
            tuple(elsewhere),
        )

    def _tags(self, cut: Cut, body: Span) -> "_Tags":
        if cut.glued:
            label, *pieces = cut.glued
            citations, tags = tags_of(pieces, cut.start)
            ends = [Span(cut.start + p.start, cut.start + p.end) for p in pieces if p.kind == "qed"]
            written = Span(cut.start + label.end, cut.start + cut.glued[-1].end)
            qed = ends[0] if ends else find_qed(self.masked.text, body)
            return tuple(citations), tuple(tags), (written,) if citations or tags else (), qed
        citations, tags = [], []
        lists = find_tag_lists(self.masked.text, body)
        for span, pieces_of_list in lists:
            cited, words = tags_of(pieces_of_list, span.start + 1)
            citations += cited
            # A repeated list says nothing new, but each of its citations has a place to be edited.
            tags = [tag for tag in tags if all(tag[:2] != word[:2] for word in words)] + words
        spans = tuple([span for span, _ in lists])
        return tuple(citations), tuple(tags), spans, find_qed(self.masked.text, body)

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


_Tags = tuple[tuple[Citation, ...], tuple[Tag, ...], tuple[Span, ...], Span | None]
_NO_TAGS: _Tags = ((), (), (), None)


def _within(spans: list[Span], outer: Span) -> list[Span]:
    return spans[bisect_left(spans, (outer.start,)) : bisect_left(spans, (outer.end,))]


def _around(holes: Sequence[Span], whole: Span) -> list[Span]:
    starts = [whole.start, *(hole.end for hole in holes)]
    ends = [*(hole.start for hole in holes), whole.end]
    return [Span(start, end) for start, end in zip(starts, ends, strict=True) if end - start > 3]
