"""Ranges of facts or steps in prose run forwards."""

import re
from collections.abc import Iterator
from itertools import pairwise

from checker.model.finding import Finding
from checker.model.span import Span
from checker.model.vocabulary import label_order
from checker.rules.proof import Proof
from checker.rules.rule import Edit, warning
from checker.rules.sample import SQUARE

_DASH = re.compile(r"\]?\s*+(?:--?|[–—]|to|through)\s*+\[?")

RULES = (
    warning(
        "backward-range",
        "A range of steps or facts ends before it begins, so it names nothing between its ends.",
        Edit(SQUARE, "Steps 1.1 and 1.2", "Steps 1.2–1.1"),
    ),
)


def check(proof: Proof) -> Iterator[Finding]:
    text = proof.document.text
    for block in proof.result.blocks:
        for first, last in pairwise(block.mentions) if len(block.mentions) > 1 else ():
            if not (last.plural and _DASH.fullmatch(text, first.span.end, last.span.start)):
                continue
            comparable = first.kind == "step" or first.label[0] == last.label[0]
            if comparable and label_order(last.label) < label_order(first.label):
                message = f"this range runs from {first.label} back to {last.label}"
                span = Span(first.span.start, last.span.end)
                yield proof.finding("backward-range", message, span, "check both of its ends")
