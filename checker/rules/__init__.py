"""The rules on structure: those that read one document, and those that need its library.

Every rule runs, opt-in or not, so that findings can be cached whatever the settings select.
"""

from checker.model.document import Document
from checker.model.finding import Finding
from checker.model.outline import Outline
from checker.resolve.library import Library
from checker.rules import (
    declarations,
    dependencies,
    facts,
    formulas,
    front,
    names,
    pages,
    ranges,
    shape,
    steps,
    strategies,
    tags,
)
from checker.rules.proof import Proof

__all__ = ["check_document", "check_library", "unchecked_links"]

_PROOF_CHECKS = (shape.check, facts.check, steps.check, ranges.check, tags.check, strategies.check)
_CHECKS = {
    "item": (front.check, formulas.check, *_PROOF_CHECKS),
    "page-text": (formulas.check, *_PROOF_CHECKS),
    "page": (front.check, formulas.check),
}


def check_document(document: Document) -> list[Finding]:
    """All that can be said from the file alone, with the faults that its reader met."""
    findings = list(document.findings)
    for result in document.results if document.form in _CHECKS else ():
        proof = Proof(document, result)
        for check in _CHECKS[document.form]:
            findings += check(proof)
    return sorted(findings, key=_in_order)


def check_library(library: Library | None, outline: Outline) -> list[Finding]:
    """What can be said of the file's names. It has no library if it stands alone."""
    if not outline.id:
        return []
    findings: list[Finding] = []
    if library:
        joined = library.including(outline)
        findings += names.check(joined, outline)
        findings += dependencies.check(joined, outline)
        if outline.form == "page":
            findings += pages.check_page(joined, outline)
        elif joined is library or outline.id in library.items:
            findings += pages.check_item(joined, outline)
        library = joined
    findings += declarations.check(library, outline)
    findings += names.check_step_references(library, outline)
    return sorted(findings, key=_in_order)


def unchecked_links(library: Library | None, outline: Outline) -> int:
    """How many links, and names in the front matter that no link repeats, could not be resolved."""
    linked = [link[0] for link in outline.detail.links]
    listed = [name for key, name, _ in outline.detail.entries if key != "aliases"]
    if library and ":" not in "".join(linked + listed):
        return 0  # Only a name in another collection can be out of its reach.
    named = [*linked, *set(listed).difference(linked)]
    return len([name for name in named if not (library and library.can_check(name))])


def _in_order(finding: Finding) -> tuple[object, ...]:
    return finding.place, finding.rule
