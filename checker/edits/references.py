"""Every place where a file names a step, and whose proof it may mean."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from checker.edits.text import Edit, insertion
from checker.model.document import Block, Citation, Document
from checker.model.span import Span
from checker.model.vocabulary import CLOSING_HEADINGS, step_number
from checker.readers.citations import LABEL
from checker.readers.notes_layout import masked
from checker.resolve.library import Library

_RANGE = re.compile(r"\s*(?:--?|[–—]|to|through)\s*")
# "step 1.1 and step 1.2 of [[other]]"
_SHARED_OWNER = re.compile(rf"(?:(?:[\s,]|and|or|steps?)+{LABEL})+\s+(?:of|in)\s+\[\[([^][|]+)")
_THEIRS = re.compile(
    r"\b(?:(?P<unsure>its|their)|whose)\s+steps?\s[\d.,\sand]*\Z|\]\]['’]s\s+steps?\s+\Z"
)
_THERE = re.compile(rf"(?:(?:[\s,–-]|and|to)+{LABEL})*\s+there(?=[.,;:)])")
_NUMBER = re.compile(rf"(?<![\w.,/]){LABEL}(?![\w%])")
_NOT_A_STEP = re.compile(
    r"(?:§|\b(?:theorem|thm|lemma|proposition|prop|corollary|definition|example|exercise|section"
    r"|chapter|ch|figure|table|equation|remark|version)s?\.?)\s*\(?\Z",
    re.IGNORECASE,
)


class Reference(NamedTuple):
    """One label, or a range with both of its ends."""

    written: tuple[Citation, ...]
    owners: tuple[str, ...]  # The paths of the results whose proof it may mean.
    bare: bool = False  # A number with no "step" before it, which may be just a number.

    @property
    def span(self) -> Span:
        return Span(self.written[0].span.start, self.written[-1].span.end)

    def rewritten(self, text: str, labels: dict[str, str]) -> list[Edit]:
        """The edits that keep its meaning. A range whose steps move apart becomes a list."""
        if any(cited.label not in labels for cited in self.written):
            return []
        low, high = (step_number(self.written[at].label) for at in (0, -1))
        if low >= high:
            return self._ends([labels[cited.label] for cited in self.written])
        inside = [low <= step_number(old) <= high for old in labels]
        members = [new for new, within in zip(labels.values(), inside, strict=True) if within]
        first = inside.index(True)
        if all(inside[first : first + len(members)]):
            return self._ends([members[0], members[-1]])
        word = text[max(self.span.start - 20, 0) : self.span.start].rstrip()
        plural = [insertion(self.span.start - 1, "s")] if word.endswith("tep") else []
        return [*plural, Edit(self.span, f"{', '.join(members[:-1])} and {members[-1]}")]

    def _ends(self, labels: list[str]) -> list[Edit]:
        ends = zip(self.written, labels, strict=True)
        return [Edit(cited.span, label) for cited, label in ends if cited.label != label]


def references(document: Document, library: Library | None) -> Iterator[Reference]:
    for result in document.results:
        steps = {block.label for block in result.blocks if block.kind == "step"}
        owners = _Owners(document, result.id, steps, library)
        for block in result.blocks:
            tagged = [cited for cited in block.citations if cited.kind == "step"]
            yield from (Reference((cited,), (document.path,)) for cited in tagged)
            for written in _written(document.text, block):
                yield Reference(written, owners.of(written, block))
            if block.section not in CLOSING_HEADINGS:
                for cited in _bare(document.text, block, steps):
                    yield Reference((cited,), (document.path,), bare=True)


def _written(text: str, block: Block) -> list[tuple[Citation, ...]]:
    found: list[tuple[Citation, ...]] = []
    for cited in sorted((*block.mentions, *block.elsewhere), key=lambda cited: cited.span):
        if cited.kind == "step" and not cited.inside:
            start = found[-1][0].span.end if found and len(found[-1]) == 1 else None
            if start and cited.plural and _RANGE.fullmatch(text, start, cited.span.start):
                found[-1] += (cited,)
            else:
                found.append((cited,))
    return found


def _bare(text: str, block: Block, steps: set[str]) -> Iterator[Citation]:
    start = block.body.start
    known = [formula.outer for formula in block.formulas] + [link.span for link in block.links]
    known += (cited.span for cited in (*block.mentions, *block.elsewhere))
    hidden = [Span(max(low - start, 0), high - start) for low, high in (*known, *block.skipped)]
    prose = masked(text[slice(*block.body)], hidden, " ")
    for number in _NUMBER.finditer(prose):
        at = number.start()
        if number[0] in steps and not _NOT_A_STEP.search(prose, max(at - 20, 0), at):
            yield Citation("step", number[0], Span(start + at, start + number.end()))


class _Owners(NamedTuple):
    document: Document
    id: str
    steps: set[str]
    library: Library | None

    def of(self, written: tuple[Citation, ...], block: Block) -> tuple[str, ...]:
        text, here, cited = self.document.text, (self.document.path,), written[0]
        shared = _SHARED_OWNER.match(text, written[-1].span.end, block.span.end)
        name = cited.result or (shared[1].strip() if shared else "")
        if name not in ("", "?"):
            named = self.library and self.library.find(name)
            return here if name == self.id else (named.path,) if named else ()
        if block.kind == "step" and not name:
            return here
        linked = [self.library.find(link.name) for link in block.links] if self.library else []
        others = tuple({item.path: None for item in linked if item and cited.label in item.steps})
        theirs = _THEIRS.search(text, max(cited.span.start - 60, 0), cited.span.start)
        if theirs and theirs["unsure"] and cited.label in self.steps:
            return tuple(dict.fromkeys(here + others))
        if name or theirs or _THERE.match(text, written[-1].span.end):
            return others
        return others if others and cited.label not in self.steps else here
