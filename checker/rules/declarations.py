"""The id lists of the front matter agree with each other and with the links in the text.

These rules need no library. With one, an alias counts as the id that it stands for.
"""

from collections.abc import Callable, Iterator

from checker.model.finding import Finding
from checker.model.outline import Outline
from checker.model.vocabulary import ID_LISTS, REMARK_HEADINGS
from checker.resolve.library import Library, without_namespace
from checker.rules.rule import Edit, error, warning
from checker.rules.sample import PARITY, ROOT, SQUARE

_SPINE = ("definition", "lemma", "proposition", "theorem")

RULES = (
    error(
        "self-dependency",
        "A result lists itself in `deps`, by its id or by an alias.",
        Edit(PARITY, "deps: []", "deps: [def-parity]"),
    ),
    error(
        "ref-lists-overlap",
        "A name is in `deps` and also in a list of results that are not relied on.",
        Edit(ROOT, "lem-odd-square]\n", "lem-odd-square, rem-four-squares]\n"),
    ),
    error(
        "ref-unlinked",
        "A name in `forward_refs` or `external_refs` is never linked in the text.",
        Edit(PARITY, "See [[ex-nine]].", "See the examples."),
    ),
    error(
        "forward-on-spine",
        "A definition, lemma, proposition or theorem links a forward reference outside its "
        "remarks, and so leans on something that comes later.",
        Edit(PARITY, "## Remarks\n\nSee", "See"),
    ),
    warning(
        "dep-repeated",
        "A list names the same result twice.",
        Edit(SQUARE, "deps: [def-parity]", "deps: [def-parity, def-parity]"),
    ),
    warning(
        "link-undeclared",
        "A fact or step links a result that is in none of the id lists, so the dependency graph "
        "does not know of it. `precheck check --fix` adds it to `deps`.",
        Edit(SQUARE, "deps: [def-parity]", "deps: []"),
    ),
    warning(
        "statement-link-undeclared",
        "A statement links a result that is in none of the id lists.",
        Edit(SQUARE, "odd integer, so", "odd integer ([[ex-nine]]), so"),
        opt_in=True,
    ),
)


def check(library: Library | None, outline: Outline) -> Iterator[Finding]:
    if outline.form != "item" or not outline.has_front:
        return
    items = library.items if library else {}

    def key_of(name: str) -> str:
        return (library and library.key(name)) or without_namespace(name)

    lists: dict[str, set[str]] = {key: set() for key in ID_LISTS}
    for key, name, span in outline.detail.entries:  # `deps` comes first.
        if key not in lists:
            continue
        target = name if name in items else key_of(name)
        if target in lists[key]:
            yield outline.finding(
                "dep-repeated", f"`{key}` names {target} twice", span, "remove one"
            )
        elif key == "deps" and (target if library else name) == outline.id:
            message = f"{outline.id} depends on itself"
            yield outline.finding("self-dependency", message, span, "remove it from `deps`")
        elif target in lists["deps"]:
            hint = "keep it in `deps` only if this result relies on it"
            yield outline.finding(
                "ref-lists-overlap", f"{target} is in `deps` and `{key}`", span, hint
            )
        lists[key].add(target)
    if lists["forward_refs"] or lists["external_refs"]:
        yield from _check_references(outline, key_of, lists["forward_refs"])

    declared = {outline.id}.union(*lists.values())
    for name, span, kind, section, label in outline.detail.links:
        if name in declared or not (label or section == "Statement"):
            continue
        if key_of(name) in declared or (library and not library.key(name)):
            continue
        rule = "link-undeclared" if label else "statement-link-undeclared"
        message = f"{f'{kind} {label}' if label else 'the statement'} links {name}"
        yield outline.finding(rule, f"{message}, which is not in `deps`", span, "add it to `deps`")


def _check_references(
    outline: Outline, key_of: Callable[[str], str], forward: set[str]
) -> Iterator[Finding]:
    linked = set()
    for name, span, _, section, _ in outline.detail.links:
        linked.add(target := key_of(name))
        if target in forward and outline.kind in _SPINE and section not in REMARK_HEADINGS:
            message = f"a {outline.kind} links the forward reference {name} outside its remarks"
            hint = "move the link under `## Remarks`"
            yield outline.finding("forward-on-spine", message, span, hint)
    for key, name, span in outline.detail.entries:
        if key in ("forward_refs", "external_refs") and key_of(name) not in linked:
            message = f"`{key}` names {name}, which the text never links"
            yield outline.finding(
                "ref-unlinked", message, span, f"link it as [[{name}]], or remove it"
            )
