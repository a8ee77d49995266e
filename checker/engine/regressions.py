"""Finds the claims that were proved at a revision and are now open or suspect."""

import os
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from checker.engine.discovery import Target
from checker.engine.history import History
from checker.model.claim import Claim
from checker.model.finding import Finding

_LIKENESS = 0.7  # Above it, an edited claim is still the same claim.


def regressions(history: History, edited: list[Target]) -> Iterator[tuple[str, Finding]]:
    options = history.now.options._replace(list_claims=True)
    before = history.then.check_targets(edited, options=options)
    old = {file.path: file.claims for file in before.files}
    for file in history.now.check_targets(edited, options=options).files:
        for was, claim in _paired(list(old.get(file.path, ())), list(file.claims)):
            if was.verdict == "proved" and claim.verdict in ("open", "suspect"):
                message = f"this claim was proved, and is now {claim.verdict}"
                notes = (
                    *([f"it read {was.text}"] if _bare(was) != _bare(claim) else []),
                    *([f"its proof used {'; '.join(was.uses)}"] if was.uses else []),
                    *([claim.reason] if claim.reason else []),
                )
                hint = "check the edit to it, or to the hypotheses that it needs"
                finding = Finding("claim-regressed", message, claim.place, hint, notes)
                yield os.path.abspath(file.path), finding


def _paired(old: Sequence[Claim], new: Sequence[Claim]) -> Iterator[tuple[Claim, Claim]]:
    """Claims that are the same: in the same order, or moved, or a little edited in place."""
    matcher = SequenceMatcher(None, list(map(_bare, old)), list(map(_bare, new)), autojunk=False)
    stretches = [(kind, old[a:b], new[c:d]) for kind, a, b, c, d in matcher.get_opcodes()]
    gone = {_bare(was): was for kind, claims, _ in stretches if kind != "equal" for was in claims}
    for kind, before, after in stretches:
        for at, claim in enumerate(after):
            if kind == "equal":
                yield before[at], claim
            elif _bare(claim) in gone:
                yield gone[_bare(claim)], claim
            elif len(before) == len(after) and _alike(before[at], claim):
                yield before[at], claim


def _alike(one: Claim, other: Claim) -> bool:
    return SequenceMatcher(None, _bare(one), _bare(other)).ratio() > _LIKENESS


def _bare(claim: Claim) -> str:
    return "".join(claim.text.split())
