"""What the Markdown and LaTeX readers share: paragraphs, and the results that hold them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from checker.model.document import Block, BlockKind, Formula, Link, Result
from checker.model.finding import Finding
from checker.model.span import Lines, Span
from checker.readers.notes_math import trimmed

# The words that head a statement, and the kind of result that each starts.
KINDS = {
    **{word: word for word in ("theorem", "lemma", "proposition", "corollary", "definition")},
    **{word: word for word in ("example", "counterexample", "remark", "conjecture")},
    **dict.fromkeys(("problem", "exercise", "question"), "problem"),
    **dict.fromkeys(("claim", "fact", "observation"), "proposition"),
}
_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_ITEM = re.compile(r"[-*+] |\d+[.)] ")


class Marks(NamedTuple):
    """What was found in a text, each kind in order."""

    formulas: Sequence[Formula]
    skipped: Sequence[Span]
    links: Sequence[Link] = ()

    def formulas_in(self, span: Span) -> tuple[Formula, ...]:
        low, high = (bisect_left(self.formulas, at, key=lambda f: f.span.start) for at in span)
        return tuple(self.formulas[low:high])

    def block(self, kind: BlockKind, section: str, span: Span, body: Span) -> Block:
        low, high = (bisect_left(self.skipped, at, key=lambda s: s.start) for at in body)
        first, last = (bisect_left(self.links, at, key=lambda k: k.span.start) for at in body)
        links, skipped = tuple(self.links[first:last]), tuple(self.skipped[low:high])
        return Block(kind, section, span, body, "", self.formulas_in(body), links, skipped=skipped)


def masked(text: str, spans: Iterable[Span], filler: str) -> str:
    """The text with these spans overwritten, so that offsets stay as they were."""
    parts: list[str] = []
    position = 0
    for start, end in sorted(spans):
        if end > position:
            parts += text[position:start], filler * (end - max(start, position))
            position = end
    return "".join(parts) + text[position:]


def paragraphs(prose: str, within: Span, marks: Marks) -> Iterator[Span]:
    """Paragraphs of masked prose. A sentence that runs through a display or a list is not cut."""
    start, last = within.start, None
    for found in _PARAGRAPH.finditer(prose, *within):
        span = trimmed(prose, *found.span())
        if last and not _runs_on(prose, last, span, marks):
            yield Span(start, last.end)
            last = None
        start, last = start if last else span.start, span
    if last:
        yield Span(start, last.end)


def _runs_on(prose: str, last: Span, span: Span, marks: Marks) -> bool:
    before, after = marks.formulas_in(last)[-1:], marks.formulas_in(span)[:1]
    if after and after[0].display and after[0].outer.start <= span.start:
        return prose[last.end - 1] not in ".?!"
    if before and before[0].display and before[0].outer.end >= last.end - 1:
        return prose[span.start].islower()
    return prose[last.end - 1] == ":" and bool(_ITEM.match(prose, span.start))


def unclosed(text: str, lines: Lines, opening: Span) -> Finding:
    message = f"the formula opened by {text[slice(*opening)]} never ends, so it was not checked"
    return Finding("formula-unclosed", message, lines.place(opening), "add its closing delimiter")


@dataclass
class Scope:
    """A result while it is being read."""

    kind: str
    title: str
    start: int
    end: int
    id: str = ""
    blocks: list[Block] = field(default_factory=list)


class Layout:
    """The sections and theorems met so far, and those of them that are still open."""

    def __init__(self, marks: Marks, length: int) -> None:
        self.marks, self.length = marks, length
        self.scopes = [Scope("", "", 0, length)]
        self.stack, self._depths = self.scopes[:], [0]

    @property
    def depth(self) -> int:
        return self._depths[-1]

    @property
    def kind(self) -> str:
        """The kind of the innermost open theorem; empty outside all of them."""
        return next((scope.kind for scope in reversed(self.stack) if scope.kind), "")

    def open(self, depth: int, start: int, kind: str, title: str) -> Scope:
        self.close(depth, start)
        self.scopes.append(Scope(kind, title, start, self.length))
        self.reopen(self.scopes[-1], depth)
        return self.scopes[-1]

    def reopen(self, scope: Scope, depth: int) -> None:
        self.stack.append(scope)
        self._depths.append(depth)

    def close(self, depth: int, end: int) -> None:
        """Ends all that is open at this depth or deeper."""
        while self.depth >= depth:
            self._depths.pop()
            self.stack.pop().end = end

    def close_theorem(self, end: int) -> None:
        nesting = zip(self.stack, self._depths, strict=True)
        depths = [depth for scope, depth in nesting if scope.kind not in ("", "case")]
        if depths:
            self.close(depths[-1], end)

    def add(self, kind: BlockKind, section: str, span: Span, body: Span) -> None:
        self.stack[-1].blocks.append(self.marks.block(kind, section, span, body))

    def results(self) -> tuple[Result, ...]:
        return tuple(
            Result(
                scope.id, scope.kind, scope.title, Span(scope.start, scope.end), (*scope.blocks,)
            )
            for scope in self.scopes
            if scope.blocks
        )
