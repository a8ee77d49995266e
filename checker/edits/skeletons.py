"""The text of a new result: well formed, with a TODO wherever the author has to write."""

import json

from checker.model.vocabulary import FACTS_HEADING, kind_of

# The heading of the claim and that of the proof, where they are not Statement and Proof.
_HEADINGS = {
    "definition": ("Definition", ""),
    "algorithm": ("Definition", ""),
    "remark": ("Remark", ""),
    "open-problem": ("Open problem", ""),
    "postulate": ("Statement", ""),
    "experiment": ("Statement", ""),
    "example": ("Example", "Verification"),
    "counterexample": ("Statement refuted", "Counterexample"),
    "false-statement": ("Statement", "Refutation"),
}
_STEPS = {
    "direct": ("1.1 TODO: the first step. [given]", "2.1 TODO: the conclusion. [step 1.1]"),
    "contradiction": (
        "1.1 TODO: suppose the opposite. [given, assume-contra]",
        "2.1 TODO: the contradiction. [step 1.1, discharge-contradiction]",
    ),
    "induction": (
        "1.1 TODO: the base case. [given, base]",
        "1.2 TODO: suppose the claim at $n$. [ih]",
        "2.1 TODO: the claim at $n + 1$. [step 1.2]",
        "3.1 TODO: the conclusion. [step 1.1, step 2.1, discharge-induction]",
    ),
    "constructive": (
        "1.1 TODO: build the object. [given, construct]",
        "2.1 TODO: why it will do. [step 1.1, discharge-construct]",
    ),
    "contrapositive": (
        "1.1 TODO: state the contrapositive. [given, contrapositive-reduce]",
        "1.2 TODO: suppose that the conclusion fails. [assume-hyp]",
        "2.1 TODO: why the hypothesis then fails. [step 1.1, step 1.2, discharge-contrapositive]",
    ),
    "cases": (
        "1.1 TODO: the first case. [given, assume-case first]",
        "1.2 TODO: the second case. [given, assume-case second]",
        "2.1 TODO: why there is no other. [step 1.1, step 1.2, cases-exhaustive]",
    ),
}


def skeleton(name: str, title: str = "", strategy: str = "direct") -> str:
    kind = kind_of(name)
    title = title or name.partition("-")[2].replace("-", " ").capitalize()
    claim, proof = _HEADINGS.get(kind, ("Statement", "Proof"))
    front = [f"id: {name}", f"kind: {kind}", f"title: {json.dumps(title, ensure_ascii=False)}"]
    front += ["status: draft", "deps: []", *([f"proof_strategy: {strategy}"] if proof else [])]
    parts = ["\n".join(["---", *front, "---"]), f"## {claim}", "TODO: what it says."]
    if proof:
        parts += [f"## {FACTS_HEADING}", "**Given:** TODO: the hypotheses.", f"## {proof}"]
        parts += [f"**Proof technique:** {strategy}.", "\n\n".join(_STEPS[strategy]) + " ∎"]
    return "\n\n".join(parts) + "\n"
