"""Strategies: a proof has the tags that its strategy needs, and names the strategy consistently."""

import re
from collections import Counter
from collections.abc import Iterator

from checker.model.document import Block
from checker.model.finding import Finding
from checker.model.span import Span
from checker.model.vocabulary import STRATEGIES
from checker.resolve.outlines import front_span, front_text
from checker.resolve.spelling import Speller
from checker.rules.proof import Proof
from checker.rules.rule import Edit, error, warning
from checker.rules.sample import ROOT, SQUARE

_SENTENCE = 4  # So many words describe the proof, rather than misname a strategy.
_FIRST_WORD = re.compile(r"[A-Za-z][A-Za-z-]*")

RULES = (
    error(
        "strategy-tag-missing",
        "A tag that the proof's strategy needs is on no step: a contradiction that assumes "
        "nothing, say, or an induction with no base case.",
        Edit(ROOT, "[assume-contra]", "[given]"),
    ),
    error(
        "discharge-not-last",
        "The tag that closes the proof's strategy is not on the last step.",
        Edit(ROOT, "[step 1.1, F2]", "[step 1.1, F2, discharge-contradiction]"),
        Edit(ROOT, "F1, discharge-contradiction] ∎", "F1] ∎"),
    ),
    warning(
        "strategy-missing",
        "A proof has no `proof_strategy`. It is read as `direct`.",
        Edit(SQUARE, "proof_strategy: direct", "proof_strategy:"),
        opt_in=True,
    ),
    warning(
        "strategy-unknown",
        f"`proof_strategy` is none of {', '.join(f'`{name}`' for name in STRATEGIES)}, so no tag "
        "is required of the proof. A whole sentence is accepted.",
        Edit(ROOT, "proof_strategy: contradiction", "proof_strategy: reductio"),
    ),
    warning(
        "technique-missing",
        "A proof has no `**Proof technique:**` paragraph.",
        Edit(SQUARE, "## Proof\n\n**Proof technique:** direct.", "## Proof"),
        opt_in=True,
    ),
    warning(
        "technique-mismatch",
        "The `**Proof technique:**` paragraph names another strategy than the front matter does.",
        Edit(SQUARE, "** direct.", "** induction."),
    ),
)


def check(proof: Proof) -> Iterator[Finding]:
    if not proof.steps:
        return
    result, technique = proof.result, proof.first("technique")
    stated, span = (
        front_text(result, "proof_strategy").lower(),
        front_span(result, "proof_strategy"),
    )
    named, named_at = _technique(proof, technique) if technique else ("", span)
    if not technique:
        hint = "open the proof with **Proof technique:** and its strategy"
        at = proof.label_span(proof.steps[0])
        yield proof.finding("technique-missing", "the proof names no technique", at, hint)
    if not result.front:
        return
    if not stated:
        hint = "add `proof_strategy: direct`, or the strategy that the proof follows"
        yield proof.finding("strategy-missing", "the proof has no strategy", span, hint)
    elif stated in STRATEGIES:
        yield from _check_tags(proof, stated, span)
    elif len(stated.split()) < _SENTENCE:
        hint = Speller(STRATEGIES).hint(stated) or f"the strategies are {', '.join(STRATEGIES)}"
        message = f"`{stated}` is not a known strategy"
        yield proof.finding("strategy-unknown", message, span, hint)
    if stated and named in STRATEGIES and named not in stated:
        message = f"the technique is `{named}`, but `proof_strategy` is `{stated}`"
        yield proof.finding("technique-mismatch", message, named_at, "make the two agree")


def _technique(proof: Proof, block: Block) -> tuple[str, Span]:
    word = _FIRST_WORD.match(proof.document.text, *block.body)
    return (word[0].lower(), Span(*word.span())) if word else ("", block.span)


def _check_tags(proof: Proof, name: str, span: Span) -> Iterator[Finding]:
    opens, closes = STRATEGIES[name]
    if not opens:
        return
    tags = [tag for step in proof.steps for tag in step.tags]
    present = Counter("cases-exhaustive" if tag.word == "cases" else tag.word for tag in tags)
    needed = Counter([*opens, closes] if closes else opens)
    for word in needed - present:
        which = "its last step" if word == closes else "two steps" if needed[word] > 1 else "a step"
        message = f"the strategy `{name}` needs `{word}` on {which}"
        hint = "add the tag, or correct `proof_strategy`"
        yield proof.finding("strategy-tag-missing", message, span, hint)
    if present[closes] and all(tag.word != closes for tag in proof.steps[-1].tags):
        at = next(tag.span for tag in reversed(tags) if tag.word == closes)
        message = f"`{closes}` belongs on the last step, {proof.steps[-1].label}"
        yield proof.finding("discharge-not-last", message, at, "the strategy closes the proof")
