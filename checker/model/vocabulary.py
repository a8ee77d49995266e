"""The fixed words of the result format: kinds, headings, tags and strategies."""

from functools import lru_cache
from typing import NamedTuple

KINDS = {  # By the prefix of an id.
    "def": "definition",
    "thm": "theorem",
    "lem": "lemma",
    "prop": "proposition",
    "cor": "corollary",
    "ex": "example",
    "cex": "counterexample",
    "fs": "false-statement",
    "rem": "remark",
    "alg": "algorithm",
    "op": "open-problem",
    "pthm": "physics-theorem",
    "texp": "thought-experiment",
    "post": "postulate",
    "exp": "experiment",
}

CLAIM_HEADINGS = (
    "Statement",
    "Definition",
    "Example",
    "Statement refuted",
    "False Statement",
    "Open problem",
)
REFERENCE_HEADINGS = ("Statement references", "Example references", "Definition references")
FACTS_HEADING = "Facts & Assumptions"
PROOF_HEADINGS = ("Proof", "Verification", "Counterexample", "Refutation")
REMARK_HEADINGS = ("Remarks", "Remark")
CLOSING_HEADINGS = (
    "Sources",
    "Source notes",
    "References",
    "Bibliography",
    "Scratch",
    "Status",
    "Proof status",
)

ID_LISTS = ("deps", "justified_by", "forward_refs", "external_refs")
PAGE_LISTS = ("items", "examples")

TAGS = (
    "given",
    "algebra",
    "choose",
    "construct",
    "assume-contra",
    "assume-hyp",
    "assume-case",
    "base",
    "ih",
    "cases-exhaustive",
    "cases",
    "discharge-contradiction",
    "discharge-construct",
    "discharge-induction",
    "discharge-contrapositive",
    "suffices",
    "contrapositive-reduce",
    "induction",  # Tolerated, with a warning.
)


class Strategy(NamedTuple):
    opens: tuple[str, ...] = ()  # Tags that must appear; one listed twice must appear twice.
    closes: str = ""  # The tag of the last step.


STRATEGIES = {
    "direct": Strategy(),
    "contradiction": Strategy(("assume-contra",), "discharge-contradiction"),
    "induction": Strategy(("base", "ih"), "discharge-induction"),
    "constructive": Strategy(("construct",), "discharge-construct"),
    "contrapositive": Strategy(("contrapositive-reduce",), "discharge-contrapositive"),
    "cases": Strategy(("assume-case", "assume-case", "cases-exhaustive")),
}


def kind_of(name: str) -> str:
    """The kind that an id's prefix fixes, if any.

    >>> kind_of("lem-odd-square"), kind_of("notes")
    ('lemma', '')
    """
    prefix, hyphen, _ = name.partition("-")
    return KINDS.get(prefix, "") if hyphen else ""


@lru_cache(maxsize=4096)
def step_number(label: str) -> tuple[int, int]:
    """A step's phase and index, by which steps are ordered.

    >>> step_number("1.10") > step_number("1.9")
    True
    """
    phase, _, index = label.partition(".")
    return int(phase), int(index)


def label_order(label: str) -> tuple[int, int]:
    """Orders steps among steps, and facts among those with the same letter."""
    return step_number(label) if "." in label else (ord(label[0]), int(label[1:]))
