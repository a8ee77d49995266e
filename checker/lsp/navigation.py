"""What stands under the cursor: a claim to explain, or a citation or link to follow."""

from collections.abc import Iterable
from typing import NamedTuple

from checker.edits.references import references
from checker.model.claim import Claim
from checker.model.document import Document
from checker.model.span import Place, Span
from checker.model.vocabulary import ID_LISTS, PAGE_LISTS
from checker.resolve.library import Library
from checker.resolve.outlines import front_names


class Target(NamedTuple):
    """What a citation or link means."""

    span: Span  # Of the citation or link.
    path: str
    label: str = ""  # Of a fact or step there; none for the result itself.


def _holds(span: Span, offset: int) -> bool:
    return span.start <= offset <= span.end


def target_at(document: Document, offset: int, library: Library | None) -> Target | None:
    for reference in references(document, library):
        for cited in reference.written:
            start = cited.span.start
            start -= 5 * (document.text[start - 5 : start].lower() == "step ")
            if _holds(Span(start, cited.span.end), offset) and reference.owners:
                return Target(cited.span, reference.owners[0], cited.label)
    names = [link for result in document.results for b in result.blocks for link in b.links]
    for result in document.results:
        for block in result.blocks:
            for cited in (*block.citations, *block.mentions):
                if cited.kind == "fact" and not cited.inside and _holds(cited.span, offset):
                    return Target(cited.span, document.path, cited.label)
        names += (link for key in (*ID_LISTS, *PAGE_LISTS) for link in front_names(result, key))
    for name, span in names:
        if library and _holds(span, offset):
            found = library.find(name) or library.pages.get(name)
            return found and Target(span, found.path)
    return None


def destination(document: Document, label: str) -> Span | None:
    """The fact or step with this label; with no label, the statement."""
    blocks = [block for result in document.results for block in result.blocks]
    if label:
        return next((block.span for block in blocks if block.label == label), None)
    stated = [block.span for block in blocks if block.kind == "statement"]
    return Span(stated[0].start, stated[-1].end) if stated else Span(0, 0)


def claim_at(claims: Iterable[Claim], cursor: Place) -> Claim | None:
    """Two links of a chain share a side; there, the later link."""
    around = [claim for claim in claims if claim.place[:2] <= cursor[:2] < claim.place[2:]]
    return max(around, key=lambda claim: claim.place, default=None)


def explanation(claim: Claim) -> str:
    lines = [f"{claim.verdict}: {claim.method}" if claim.method else claim.verdict]
    lines += [f"read as {claim.read_as}"] if claim.read_as else []
    lines += [claim.reason] if claim.reason else []
    if claim.witness:
        lines.append(f"false at {', '.join(' = '.join(pair) for pair in claim.witness)}")
    return "\n".join([*lines, *(f"uses {hypothesis}" for hypothesis in claim.uses)])
