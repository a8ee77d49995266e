"""Facts: each is declared once, exists when it is cited, and is used."""

from collections.abc import Iterator

from checker.model.document import Block
from checker.model.finding import Finding
from checker.rules.proof import Proof, listing
from checker.rules.rule import Edit, error, warning
from checker.rules.sample import ROOT, SQUARE

RULES = (
    error(
        "duplicate-fact",
        "Two facts have the same label, so a citation could mean either.",
        Edit(ROOT, "[F2] An odd", "[F1] An odd"),
    ),
    error(
        "unknown-fact",
        "A tag names a fact that the result does not declare. Each letter is numbered "
        "separately: `L1` is not `F1`.",
        Edit(SQUARE, "[given, F1, choose]", "[given, F2, choose]"),
    ),
    error(
        "unknown-fact-in-prose",
        "The text of a step or a fact cites a fact that the result does not declare. Both ends "
        "of a range such as `[F7]–[F9]` must exist.",
        Edit(SQUARE, "By [F1]", "By [F3]"),
    ),
    warning(
        "fact-run-in",
        "A fact begins in the middle of another. It counts as declared, but a reader will look "
        "for it at the start of a paragraph.",
        Edit(ROOT, "\n\n[F2] An odd", " [F2] An odd"),
    ),
    warning(
        "fact-unused",
        "No step and no other fact cites this fact. Either it is left over, or a step relies on "
        "it without saying so.",
        Edit(ROOT, "given, F1, discharge", "given, discharge"),
    ),
    warning(
        "prose-fact-untagged",
        "A step's text cites a fact that its tag list omits. Only the tags say what a step uses.",
        Edit(SQUARE, "[given, F1, choose]", "[given, choose]"),
        opt_in=True,
    ),
)


def check(proof: Proof) -> Iterator[Finding]:
    declared: dict[str, Block] = {}
    for fact in proof.facts:
        if declared.setdefault(fact.label, fact) is not fact:
            line = proof.line_of(declared[fact.label])
            message = f"[{fact.label}] is already declared on line {line}"
            hint = "give this fact a label of its own"
            yield proof.finding("duplicate-fact", message, proof.label_span(fact), hint)

    used = set()
    for block in (*proof.facts, *proof.steps):
        tagged = {cited.label for cited in block.citations}
        used |= tagged
        for rule, found in (
            ("unknown-fact", block.citations),
            ("unknown-fact-in-prose", block.mentions),
        ):
            for cited in found:
                if cited.kind == "fact" and cited.label not in declared:
                    hint = _hint(cited.label, declared)
                    yield proof.finding(rule, f"there is no fact {cited.label}", cited.span, hint)
        for cited in block.mentions:
            if cited.label in declared and cited.label != block.label:
                used.add(cited.label)
                if block.tag_lists and cited.label not in tagged:
                    tagged.add(cited.label)
                    message = f"step {block.label} cites [{cited.label}], but its tags do not"
                    hint = f"add {cited.label} to the tags"
                    yield proof.finding("prose-fact-untagged", message, cited.span, hint)

    if proof.steps and not used.issuperset(declared):
        givens = (block for block in proof.result.blocks if block.kind in ("given", "proof"))
        used.update(cited.label for block in givens for cited in block.mentions)
        for label, fact in declared.items():
            if label not in used:
                hint = "cite it in the step that relies on it, or remove it"
                span = proof.label_span(fact)
                yield proof.finding("fact-unused", f"nothing cites [{label}]", span, hint)


def _hint(label: str, declared: dict[str, Block]) -> str:
    if not declared:
        return "this result declares no fact"
    if alike := [letter + label[1:] for letter in "FLAC" if letter + label[1:] in declared]:
        return f"did you mean {' or '.join(alike)}?"
    return f"this result declares {listing(declared)}"
