"""One result's facts and steps, sorted once for all the rules that read them."""

from collections.abc import Collection
from itertools import islice

from checker.model.document import Block, Document, Result
from checker.model.finding import Finding
from checker.model.span import Span


class Proof:
    def __init__(self, document: Document, result: Result) -> None:
        self.document, self.result = document, result
        self.facts = [block for block in result.blocks if block.kind == "fact"]
        self.steps = [block for block in result.blocks if block.kind == "step"]

    def first(self, kind: str) -> Block | None:
        return next((block for block in self.result.blocks if block.kind == kind), None)

    def finding(self, rule: str, message: str, span: Span, hint: str = "") -> Finding:
        return Finding(rule, message, self.document.lines.place(span), hint)

    def label_span(self, block: Block) -> Span:
        """Of a step's number, a fact's label with its brackets, or a lead word."""
        head = self.document.text[block.span.start : block.body.start].rstrip()
        end = block.span.start + len(head)
        glued = block.tag_lists and block.tag_lists[0].start < end
        return Span(block.span.start, block.tag_lists[0].start if glued else end)

    def line_of(self, block: Block) -> int:
        return self.document.lines.place(block.span).line


def listing(names: Collection[str], most: int = 12) -> str:
    """
    >>> listing(["F1", "F2", "F3"]), listing("abcd", most=2)
    ('F1, F2 and F3', 'a, b and 2 more')
    """
    shown = list(islice(names, most))
    if len(names) > most:
        shown.append(f"{len(names) - most} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
