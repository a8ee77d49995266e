"""What a change leaves behind: facts that quote an old statement, and stamps on an old text."""

from collections.abc import Mapping

from checker.model.document import Block, Document
from checker.model.finding import Finding
from checker.model.outline import Outline
from checker.resolve.changes import StatementChange, fingerprint, statement_blocks
from checker.resolve.library import Library
from checker.resolve.outlines import front_span, front_value
from checker.rules.rule import Edit, warning
from checker.rules.sample import SQUARE

_STAMPS = ("judge", "audited", "verified", "sources_checked")
_CONTEXT = 80

RULES = (
    warning(
        "stale-citation",
        "Under `--since`: the statement that this fact cites has changed, and the fact has not. "
        "The old and the new text are shown. Reflowing and retitling are no change.",
        Edit(SQUARE, "is an odd integer, so", "is a positive odd integer, so"),
    ),
    warning(
        "stale-stamp",
        "Under `--since`: the statement, facts or proof have changed, but a `judge`, `audited`, "
        "`verified` or `sources_checked` stamp is as it was, and so vouches for another text.",
        Edit(SQUARE, "Every real $t$", "Every integer $t$"),
    ),
    warning(
        "false-pass",
        "The front matter records `precheck: pass`, but the result has an error.",
        Edit(SQUARE, "{precheck: pass,", "{precheck: pass,"),
        Edit(SQUARE, "[algebra]", "[step 9.9, algebra]"),
    ),
)


def stale_citations(
    library: Library,
    outline: Outline,
    changes: Mapping[str, StatementChange],
    old: Document | None = None,
    new: Document | None = None,
) -> list[Finding]:
    """Marks the facts of `outline` that cite a changed statement.

    If the citing file has changed too, `new` is its text now and `old` its text before, if it had
    one. A fact that was rewritten or added since is then taken to be up to date.
    """
    before = {fingerprint(old, [fact]) for fact in _facts(old)} if old else set()
    fresh = {f.label for f in _facts(new) if fingerprint(new, [f]) not in before} if new else set()
    findings = {}
    for name, span, kind, _, label in outline.detail.links:
        change = changes.get(library.key(name))
        if change and kind == "fact" and label not in fresh and (label, change.id) not in findings:
            message = f"[{label}] cites {change.id}, whose statement has changed"
            hint = "check that the fact, and the steps that cite it, still hold"
            was, now = _differing(change.old, change.new)
            notes = (f"old: {was}", f"new: {now}")
            findings[label, change.id] = outline.finding(
                "stale-citation", message, span, hint, notes
            )
    return list(findings.values())


def _facts(document: Document) -> list[Block]:
    return [block for result in document.results for block in result.blocks if block.kind == "fact"]


def _differing(old: str, new: str) -> tuple[str, str]:
    """Two texts without the long stretches at either end on which they agree."""
    head = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    head = min(head, len(new))
    pairs = zip(reversed(old[head:]), reversed(new[head:]), strict=False)
    tail = next((i for i, (a, b) in enumerate(pairs) if a != b), min(len(old), len(new)) - head)

    def cut(text: str) -> str:
        start = text.rfind(" ", 0, head - _CONTEXT) + 1 if head > 2 * _CONTEXT else 0
        end = text.find(" ", len(text) - tail + _CONTEXT) if tail > 2 * _CONTEXT else -1
        return "… " * bool(start) + (text[start:] if end < 0 else f"{text[start:end]} …")

    return cut(old), cut(new)


def stale_stamps(old: Document, new: Document) -> list[Finding]:
    if not (old.results and new.results):
        return []
    before, after = old.results[0], new.results[0]
    changed = [
        part for part in ("statement", "proof") if _covered(old, part) != _covered(new, part)
    ]
    findings = []
    for stamp in _STAMPS if changed else ():
        value = front_value(after, "verification", stamp)
        if value and value == front_value(before, "verification", stamp):
            message = f"the {' and the '.join(changed)} changed, but the `{stamp}` stamp did not"
            place = new.lines.place(front_span(after, "verification", stamp))
            place = place._replace(end_line=place.line, end_column=place.column + 1)
            hint = "review the new text and renew the stamp, or remove it"
            findings.append(Finding("stale-stamp", message, place, hint))
    return findings


def _covered(document: Document, part: str) -> str:
    result = document.results[0]
    proof = [block for block in result.blocks if block.kind in ("given", "fact", "step", "proof")]
    return fingerprint(document, statement_blocks(result) if part == "statement" else proof)


def false_pass(outline: Outline, errors: int) -> list[Finding]:
    """For a file that was found to have so many errors."""
    if not errors or not (span := outline.detail.recorded_pass):
        return []
    count = "an error" if errors == 1 else f"{errors} errors"
    message = f"the front matter records a pass, but the result has {count}"
    return [
        outline.finding(
            "false-pass", message, span, "mend the result, or record `precheck: pending`"
        )
    ]
