"""The dependency graph: it has no cycle, and what a result rests on can bear it."""

from collections.abc import Iterator, Sequence

from checker.model.finding import Finding
from checker.model.outline import Outline
from checker.model.span import Offsets
from checker.resolve.cycles import cycle_text
from checker.resolve.library import Library
from checker.rules.rule import Edit, error, warning
from checker.rules.sample import NINE, PARITY, REMARK, SQUARE

RULES = (
    error(
        "dependency-cycle",
        "Following `deps` leads back to this result, so its proof rests on itself. The cycle is "
        "shown, and reported on every checked file that lies on it.",
        Edit(PARITY, "deps: []", "deps: [lem-odd-square]"),
        Edit(SQUARE, "deps: [def-parity]", "deps: [def-parity]"),
    ),
    error(
        "forward-cycle",
        "A cycle appears once the forward references that are linked outside the remarks count "
        "as dependencies.",
        Edit(PARITY, "## Remarks\n\nSee", "See"),
        Edit(NINE, "deps: [def-parity]", "deps: [def-parity]"),
    ),
    error(
        "justification-not-dependent",
        "A result in `justified_by` shows that this definition makes sense, so it must depend on "
        "the definition, directly or not.",
        Edit(PARITY, "deps: []", "deps: []\njustified_by: [rem-four-squares]"),
    ),
    error(
        "external-ref-proved",
        "`external_refs` is for results that the library quotes without proof. This one is not "
        "marked `proved_here: false`.",
        Edit(REMARK, "proved_here: false", "proved_here: true"),
    ),
    error(
        "published-on-draft",
        "A published result depends on a draft, which its readers cannot see.",
        Edit(PARITY, "status: published", "status: draft"),
    ),
    warning(
        "generated-dep",
        "A dependency's statement is `ai-generated`: no source vouches for what it says.",
        Edit(PARITY, "literature-derived", "ai-generated"),
    ),
)


def check(library: Library, outline: Outline) -> Iterator[Finding]:
    if outline.form != "item":
        return
    wider = library.forward_cycles.through(outline.id)  # Without one, there is no other.
    if cycle := wider and library.dependency_cycles.through(outline.id):
        hint = "remove one of these dependencies; a later justification goes in `justified_by`"
        message = f"circular dependency: {cycle_text(cycle)}"
        yield outline.finding("dependency-cycle", message, _leaving(library, outline, cycle), hint)
    elif cycle := wider:
        hint = "move the forward reference under `## Remarks`, or remove a dependency"
        message = f"circular through a forward reference: {cycle_text(cycle)}"
        yield outline.finding("forward-cycle", message, _leaving(library, outline, cycle), hint)

    for key, name, span in outline.detail.entries:
        target = library.items.get(name) or library.find(name)
        if not target or not target.has_front:
            continue
        if key == "deps":
            if target.status == "draft" and outline.status == "published":
                hint = f"publish {name}, or make this result a draft"
                message = f"this result is published, but {name} is a draft"
                yield outline.finding("published-on-draft", message, span, hint)
            if target.generated:
                hint = "check that statement, or rest on one that has a source"
                message = f"the statement of {name} is AI-generated"
                yield outline.finding("generated-dep", message, span, hint)
        elif key == "justified_by" and not library.reaches(name, outline.id):
            message = f"{name} is said to justify {outline.id}, but does not depend on it"
            hint = f"add {outline.id} to its `deps`, or remove it from `justified_by`"
            yield outline.finding("justification-not-dependent", message, span, hint)
        elif key == "external_refs" and target.proved_here:
            message = f"{name} is an external reference, but it is not marked as unproved"
            hint = "move it to `deps` or `forward_refs`"
            yield outline.finding("external-ref-proved", message, span, hint)


def _leaving(library: Library, outline: Outline, cycle: Sequence[str]) -> Offsets:
    """Of the entry by which the cycle leaves this result."""
    spans = (span for _, name, span in outline.detail.entries if library.key(name) == cycle[1])
    return next(spans, outline.detail.head)
