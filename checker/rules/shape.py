"""The shape of a proof: it is there when it must be, opens with what is given, and ends once."""

import re
from collections.abc import Iterator

from checker.model.finding import Finding
from checker.model.span import Span
from checker.model.vocabulary import FACTS_HEADING
from checker.resolve.outlines import front_span
from checker.rules.proof import Proof
from checker.rules.rule import Edit, error
from checker.rules.sample import NINE, SQUARE

_PROVED_KINDS = {
    "theorem",
    "lemma",
    "proposition",
    "corollary",
    "counterexample",
    "false-statement",
    "physics-theorem",
    "thought-experiment",
}
_SIGN_IN_FORMULA = re.compile(r"(?:\\qed(?:here)?|\\(?:black)?square|∎)[}. ]*+\s*+$")

RULES = (
    error(
        "proof-missing",
        "There are no numbered steps, though the result lists facts or is of a kind that must "
        "be proved. Definitions, remarks, postulates and plain examples need none.",
        Edit(NINE, "+ 1$.", "+ 1$.\n\n## Facts & Assumptions\n\n**Given:** The number nine."),
    ),
    error(
        "given-missing",
        "A proof does not say what is given. The paragraph may stand under the facts or under "
        "the proof's heading.",
        Edit(SQUARE, "**Given:** An odd", "An odd"),
    ),
    error(
        "qed-missing",
        "No step ends the proof with ∎ (or `\\square`, `\\qed`, QED), so it may be cut short.",
        Edit(SQUARE, " ∎", ""),
    ),
    error(
        "qed-not-last",
        "A step other than the last has the ∎.",
        Edit(SQUARE, "[algebra]", "[algebra] ∎"),
    ),
)


def check(proof: Proof) -> Iterator[Finding]:
    result, steps = proof.result, proof.steps
    if not steps:
        facts = next((block for block in result.blocks if block.section == FACTS_HEADING), None)
        if facts or result.kind in _PROVED_KINDS:
            needs = f"this {result.kind}" if result.kind in _PROVED_KINDS else "a result with facts"
            span = front_span(result, "kind")
            hint = "under `## Proof`, begin each step with a label such as 1.1"
            yield proof.finding("proof-missing", f"{needs} needs numbered steps", span, hint)
        return
    if not proof.first("given"):
        span = proof.label_span((proof.facts or steps)[0])
        hint = "open the facts with a paragraph that begins **Given:**"
        yield proof.finding("given-missing", "the proof does not say what is given", span, hint)
    ended = [step for step in steps if step.qed]
    if not ended and not _ends_in_formula(proof):
        end = steps[-1].span.end
        message = f"the last step, {steps[-1].label}, does not end the proof"
        yield proof.finding("qed-missing", message, Span(end - 1, end), "add ∎ after its tags")
    for step in ended:
        if step.qed and step is not steps[-1]:
            message = f"step {step.label} ends the proof, but the last step is {steps[-1].label}"
            yield proof.finding("qed-not-last", message, step.qed, "only the last step has ∎")


def _ends_in_formula(proof: Proof) -> bool:
    """Whether the sign is inside the last formula, as it often is in a closing display."""
    last = proof.steps[-1].formulas[-1:]
    return any(_SIGN_IN_FORMULA.search(proof.document.text, *formula.span) for formula in last)
