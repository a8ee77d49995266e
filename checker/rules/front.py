"""Front matter: it is valid, and it agrees with the file that it heads."""

from collections.abc import Iterator

from checker.model.finding import Finding
from checker.model.vocabulary import ID_LISTS, KINDS, PAGE_LISTS, kind_of
from checker.resolve.outlines import front_span, front_text, front_value
from checker.rules.proof import Proof
from checker.rules.rule import Edit, error
from checker.rules.sample import NINE, REMARK, SQUARE

RULES = (
    error(
        "front-matter-invalid",
        "The YAML at the head of a library's file is missing, does not parse, repeats a key, is "
        "past a limit, or has something other than names in a list of names. The rest of the "
        "file is still checked, and other results can still cite it.",
        Edit(SQUARE, "deps: [def-parity]", "deps: [def-parity"),
    ),
    error(
        "id-mismatch",
        "`id` is not the file's name, which is what other results cite.",
        Edit(SQUARE, "id: lem-odd-square", "id: lem-odd-squares"),
    ),
    error(
        "kind-mismatch",
        "`kind` is not the one that the id's prefix fixes.",
        Edit(SQUARE, "kind: lemma", "kind: theorem"),
    ),
    error(
        "unproved-shape",
        "A result with `proved_here: false` must be a remark that gives a source and has no steps.",
        Edit(REMARK, "sources: {references: [", "sources: {see: ["),
    ),
    error(
        "published-unreviewed",
        "A published result has no `audited` or `verified` stamp; if it is not proved here, no "
        "`sources_checked`.",
        Edit(NINE, "{audited: 2026-03-04}", "{}"),
        opt_in=True,
    ),
)


def check(proof: Proof) -> Iterator[Finding]:
    result = proof.result
    if not result.front:
        return
    is_page = proof.document.form == "page"

    def finding(rule: str, message: str, key: str, hint: str) -> Finding:
        return proof.finding(rule, message, front_span(result, key), hint)

    for key in PAGE_LISTS if is_page else (*ID_LISTS, "aliases"):
        value = result.front.get(key) or []
        if not all(isinstance(name, str) for name in (value if type(value) is list else [value])):
            message = f"`{key}` holds something that is not a name"
            yield finding("front-matter-invalid", message, key, f"write it as `{key}: [a, b]`")

    key = "page" if is_page else "id"
    if (stated := front_text(result, key)) != result.id:
        message = f"`{key}` is `{stated}`" if stated else f"there is no `{key}`"
        message += f", but the file is named `{result.id}`"
        yield finding(
            "id-mismatch", message, key, f"write `{key}: {result.id}`, or rename the file"
        )
    if is_page:
        return

    kind, due = front_text(result, "kind").lower(), kind_of(result.id)
    if not due and kind in ("", *KINDS.values()):  # A new kind may bring its own prefix.
        hint = f"begin the id with one of {', '.join(f'{prefix}-' for prefix in KINDS)}"
        yield finding("kind-mismatch", f"`{result.id}` has no prefix of a kind", "id", hint)
    elif due and kind != due:
        message = f"`kind` is `{kind}`" if kind else "there is no `kind`"
        message += f", but the id begins with `{result.id.partition('-')[0]}-`"
        yield finding("kind-mismatch", message, "kind", f"write `kind: {due}`")

    proved = result.front.get("proved_here") is not False
    if not proved:
        for is_wrong, fault in (
            (result.kind != "remark", "is not a remark"),
            (proof.steps, "has steps"),
            (not front_value(result, "sources", "references"), "gives no source"),
        ):
            if is_wrong:
                hint = "an unproved result is a remark with `sources.references` and no proof"
                message = f"this result is not proved here, but it {fault}"
                yield finding("unproved-shape", message, "proved_here", hint)

    stamps = ("audited", "verified") if proved else ("sources_checked",)
    reviewed = any(front_value(result, "verification", stamp) for stamp in stamps)
    if front_text(result, "status").lower() == "published" and not reviewed:
        message = f"it is published with no `{'` or `'.join(stamps)}` stamp"
        hint = "record the review under `verification`, or make it a draft"
        yield finding("published-unreviewed", message, "status", hint)
