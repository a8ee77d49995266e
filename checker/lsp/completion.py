"""What may be typed next: a result's id in a link or a list, a fact, an earlier step, a tag."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from checker.model.document import Block, Document
from checker.model.outline import Outline
from checker.model.span import Span
from checker.model.vocabulary import ID_LISTS, PAGE_LISTS, TAGS
from checker.readers.front_matter import front_matter_span

# An editor asks again as the word grows, so a large library need not be sent whole.
MOST_RESULTS = 200
_LINK = re.compile(r"\[\[([^][|\s]*)\Z")
_LISTED = re.compile(
    rf"^(?:{'|'.join(ID_LISTS + PAGE_LISTS)}):(?:.*\n[ -])*.*?(?<![\w-])(\w[\w-]*|)\Z", re.MULTILINE
)
_TAG = re.compile(r"\[(?:[^][$]*,)?\s*([^][$,]*)\Z")
_STEP = re.compile(r"\b[Ss]teps?\s+(?:[\d.]+(?:[,\s–-]|and|to)+)*([\d.]*)\Z")


class Offer(NamedTuple):
    text: str
    detail: str = ""


def completions(
    document: Document, offset: int, items: Mapping[str, Outline]
) -> tuple[Span, list[Offer]]:
    """What has been typed of the word, and what may replace it."""
    text, front = document.text, front_matter_span(document.text)
    line = max(text.rfind("\n", 0, offset) + 1, offset - 300)
    in_front = front and front.start <= offset < front.end
    if typed := _LISTED.search(text, 0, offset) if in_front else _LINK.search(text, line, offset):
        begun = typed[1].lower()
        words = begun.split("-")
        names = [name for name in items if all(word in name for word in words)]
        names.sort(key=lambda name: (not name.startswith(begun), name))
        return Span(*typed.span(1)), [Offer(n, items[n].title) for n in names[:MOST_RESULTS]]
    result = next((r for r in reversed(document.results) if r.span.start <= offset), None)
    blocks = result.blocks if result and not in_front else ()
    if any(f.span.start <= offset <= f.span.end for block in blocks for f in block.formulas):
        blocks = ()
    here = next((block for block in reversed(blocks) if block.span.start <= offset), None)
    earlier = [block for block in blocks if block.span.start <= offset and block is not here]
    steps = [_offer(text, block) for block in earlier if block.kind == "step"]
    if here and (typed := _TAG.search(text, line, offset)) and document.form == "item":
        offers = [_offer(text, block) for block in blocks if block.kind == "fact"]
        if here.kind == "step":
            offers += [Offer(f"step {label}", detail) for label, detail in steps]
            offers += [Offer(tag) for tag in TAGS if tag != "induction"]
        return Span(*typed.span(1)), offers
    if typed := _STEP.search(text, line, offset):
        return Span(*typed.span(1)), steps
    return Span(offset, offset), []


def _offer(text: str, block: Block) -> Offer:
    return Offer(block.label, " ".join(text[slice(*block.body)][:120].split()))
