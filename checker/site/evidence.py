"""A result's claims and findings, made ready to show."""

import re
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from checker.model.claim import Claim, Verdict
from checker.model.report import Graded
from checker.site.contents import Contents
from checker.site.entries import Entry
from checker.site.formulas import GLYPHS, Mark, Typesetter

MEANINGS: dict[Verdict, str] = {
    "proved": "It holds for all values that the text allows, by an exact argument.",
    "refuted": "The text asserts it, and it is false.",
    "suspect": "It has a counterexample, which the prose around it may exclude.",
    "open": "The checker could not decide it. It needs a reader.",
    "assumed": "The text does not assert it here, so it was not checked.",
}

_ALIGNMENT = re.compile(r"(?<!\\)&|\\\\(?:\[[^]]*\])?")


class Evidence(NamedTuple):
    claim: Claim
    anchor: str
    at: int  # The offset of its sign, or failing that of its last character.

    def mark(self, offset: int | None) -> Mark:
        return Mark(offset, self.claim.verdict, self.anchor)


def evidence_of(entry: Entry, prefix: str = "claim") -> list[Evidence]:
    starts = entry.document.lines.starts
    shown = []
    for number, claim in enumerate(entry.claims, 1):
        line, column = claim.sign[:2] if claim.sign else claim.place[2:]
        at = starts[line - 1] + column - (1 if claim.sign else 2)
        shown.append(Evidence(claim, f"{prefix}-{number}", at))
    return shown


def findings_of(entry: Entry, contents: Contents) -> list[Graded]:
    """A message may quote another file. Where that could be a hidden draft, it is left out."""
    if not contents.touches_hidden(entry):
        return list(entry.report.findings)
    return [finding._replace(message="") for finding in entry.report.findings]


def account(shown: Evidence, typesetter: Typesetter) -> Markup:
    """One item of the list of evidence. Built here, for Jinja is slow on 100,000 of them."""
    claim = shown.claim
    tex = claim.text if "\\begin" in claim.text else _ALIGNMENT.sub(" ", claim.text)
    where = f"step {claim.step}" if claim.step else f"line {claim.place.line}"
    rows = {
        "Read as": _code([claim.read_as] if claim.read_as else []),
        "Method": escape(claim.method or ""),
        "Hypotheses": _code(claim.uses) or "none needed" * (claim.verdict == "proved"),
        "Counterexample": _code([", ".join(map(" = ".join, claim.witness))] * bool(claim.witness)),
        "Why": escape(claim.reason or MEANINGS["assumed"] * (claim.verdict == "assumed")),
    }
    return Markup(
        f'<li id="{shown.anchor}" class="account {claim.verdict}"><p><b class="verdict">'
        f"{GLYPHS[claim.verdict]} {claim.verdict}</b> <small>{escape(where)}</small></p>"
        f'<p class="said">{"".join(typesetter.pieces(tex))}</p><dl>'
        + "".join(f"<dt>{name}<dd>{value}" for name, value in rows.items() if value)
        + "</dl></li>"
    )


def _code(lines: list[str] | tuple[str, ...]) -> str:
    return "".join(f"<code>{escape(line)}</code>" for line in lines)
