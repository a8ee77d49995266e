"""Names: every dependency and link has a target, and every alias has one meaning."""

from collections.abc import Iterator

from checker.model.finding import Finding
from checker.model.outline import Outline, StepReference
from checker.resolve.library import Library, without_namespace
from checker.rules.proof import listing
from checker.rules.rule import Edit, error, warning
from checker.rules.sample import PARITY, ROOT, SQUARE

MUST_EXIST = ("deps", "justified_by", "external_refs")

RULES = (
    error(
        "unknown-dep",
        "A name in `deps`, `justified_by` or `external_refs` is neither an id nor an alias.",
        Edit(SQUARE, "deps: [def-parity]", "deps: [def-partiy]"),
    ),
    error(
        "unknown-link",
        "A link has no target. A result that is planned but unwritten belongs in `forward_refs`.",
        Edit(SQUARE, "[[def-parity]]", "[[def-parities]]"),
    ),
    error(
        "alias-duplicate",
        "Two results claim the same alias, so a citation could mean either.",
        Edit(PARITY, "aliases: [def-odd]", "aliases: [def-odd]"),
        Edit(SQUARE, "kind: lemma", "kind: lemma\naliases: [def-odd]"),
    ),
    warning(
        "alias-shadows-id",
        "An alias is the id of another result. Ids come first, so the alias is never reached.",
        Edit(PARITY, "aliases: [def-odd]", "aliases: [ex-nine]"),
    ),
    warning(
        "stale-step-reference",
        "A statement, fact or remark names a step that is neither in this proof nor in one "
        "linked nearby; or `step 4.1 of [[other]]` names a step that the other "
        "proof does not have.",
        Edit(ROOT, "step 1.2 of", "step 1.3 of"),
    ),
)


def check(library: Library, outline: Outline) -> Iterator[Finding]:
    detail, items = outline.detail, library.items
    for key, name, span in detail.entries:
        if key in MUST_EXIST and name not in items and _is_unknown(library, name):
            message = f"`{key}` names `{name}`, which is not in the library"
            yield outline.finding("unknown-dep", message, span, hint_for(library, name))
        elif key == "aliases":
            if others := [
                other for other in library.claimants.get(name, ()) if other != outline.id
            ]:
                message = f"the alias `{name}` is also claimed by {listing(others)}"
                yield outline.finding("alias-duplicate", message, span, "keep it on one result")
            if name in items and name != outline.id:
                message = f"the alias `{name}` is the id of another result"
                yield outline.finding(
                    "alias-shadows-id", message, span, "remove it: the id always wins"
                )

    planned = {without_namespace(name) for key, name, _ in detail.entries if key == "forward_refs"}
    for name, span, _, _, _ in detail.links:
        if name in items or name in library.pages or without_namespace(name) in planned:
            continue
        if _is_unknown(library, name):
            message = f"`{name}` is not in the library"
            yield outline.finding("unknown-link", message, span, hint_for(library, name))


def check_step_references(library: Library | None, outline: Outline) -> Iterator[Finding]:
    for reference in outline.detail.step_references:
        owners = [_owner(library, outline, name) for name in reference.results]
        # A proof that cannot be seen may be the one that is meant.
        if all(owner and reference.label not in owner.steps for owner in owners):
            yield _stale(outline, reference, owners[0] if reference.named else None)


def _owner(library: Library | None, outline: Outline, name: str) -> Outline | None:
    return outline if name == outline.id else library.find(name) if library else None


def _stale(outline: Outline, reference: StepReference, owner: Outline | None) -> Finding:
    if owner:
        message = f"{owner.id} has no step {reference.label}"
    else:
        message = f"there is no step {reference.label} here"
        message += ", or in a result that is linked nearby" if reference.results else ""
    steps = (owner or outline).steps
    hint = f"the steps are {listing(steps, most=30)}" if steps else "link the proof that is meant"
    return outline.finding("stale-step-reference", message, reference.span, hint)


def _is_unknown(library: Library, name: str) -> bool:
    return not library.key(name) and library.can_check(name)


def hint_for(library: Library, name: str) -> str:
    hint = library.speller.hint(without_namespace(name))
    if not hint and name != without_namespace(name):
        return "if this folder is a collection of its own, name the main library with --library"
    return hint or "check the name against the file names in items/"
