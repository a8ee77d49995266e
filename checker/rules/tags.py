"""Tags: every step has them, and they come from the fixed set."""

from collections.abc import Iterator

from checker.model.finding import Finding
from checker.model.vocabulary import TAGS
from checker.resolve.spelling import Speller
from checker.rules.proof import Proof
from checker.rules.rule import Edit, error, warning
from checker.rules.sample import SQUARE

_SPELLER = Speller(TAGS)

RULES = (
    error(
        "unknown-tag",
        "A tag is neither a fact, nor `step` with one label, nor one of the format's words.",
        Edit(SQUARE, "[algebra]", "[algbera]"),
    ),
    warning(
        "step-untagged",
        "A step has no tag list, so nothing says what it rests on.",
        Edit(SQUARE, " [algebra]", ""),
    ),
    warning(
        "tag-nonstandard",
        "A tag is understood but is not standard: `induction`, or a word with capitals.",
        Edit(SQUARE, "[given, F1", "[Given, F1"),
    ),
)


def check(proof: Proof) -> Iterator[Finding]:
    text = proof.document.text
    for step in proof.steps:
        if not step.tag_lists:
            hint = "end it with what it uses, such as [F1, step 1.1, algebra]"
            message = f"step {step.label} has no tags"
            yield proof.finding("step-untagged", message, proof.label_span(step), hint)
        for tag in step.tags:
            if tag.word not in TAGS:
                message = f"`{' '.join(text[tag.span.start : tag.span.end].split())}` is not a tag"
                yield proof.finding("unknown-tag", message, tag.span, _hint(tag.word))
            elif tag.word == "induction":
                hint = "use `base`, `ih` and `discharge-induction`"
                message = "`induction` is not a standard tag"
                yield proof.finding("tag-nonstandard", message, tag.span, hint)
            elif not text.startswith(tag.word, tag.span.start):
                message = f"this tag is written `{tag.word}`"
                yield proof.finding("tag-nonstandard", message, tag.span, "write it in lower case")


def _hint(word: str) -> str:
    if word.startswith("step") or word[:1].isdigit():
        return "cite one step in each tag, as in [step 1.1, step 1.2]"
    if word[1:2].isdigit():
        return "cite one fact in each tag, as in [F1, F2]"
    return _SPELLER.hint(word) or f"the words are {', '.join(TAGS[:-1])}"
