"""The chips of a result. What this run checked is kept apart from what front matter records."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from checker.report.text import counted
from checker.resolve.outlines import front_text, front_value
from checker.site.entries import Entry

ORIGINS = {
    "literature-derived": (
        "Literature-sourced",
        "Taken from a cited source, with at most the wording and notation changed.",
    ),
    "ai-altered": (
        "AI-adapted",
        "Known mathematics that a model restated to suit this library's conventions.",
    ),
    "ai-generated": ("AI-generated", "Devised by a model, with no source behind it."),
}
PIPELINE = ("Pipeline-generated", "Produced by an automated run, outside an interactive session.")

_REVIEWS = {
    "judge": "AI judge",
    "verified": "Verified",
    "audited": "Audited",
    "sources_checked": "Sources checked",
}


class Chip(NamedTuple):
    text: str
    detail: str


def provenance(entry: Entry) -> list[Chip]:
    chips = [
        Chip(f"{part.capitalize()}: {known[0]}", known[1])
        for part in ("statement", "proof")
        if (known := ORIGINS.get(front_text(entry.result, "provenance", part).lower()))
    ]
    if front_text(entry.result, "origin").lower() == "pipeline":
        chips.append(Chip(*PIPELINE))
    return chips


def recorded(entry: Entry) -> Iterator[Chip]:
    """Reviews as front matter gives them. Its `precheck` key is never read."""
    for key, name in _REVIEWS.items():
        for review in _reviews(entry, key):
            verdict = _words(review, "verdict")
            detail = _words(review, "model", "by", "date")
            yield Chip(f"{name}: {verdict}" if verdict else name, detail)


def standing(entries: Sequence[Entry]) -> str:
    """One true line about some results: "4 results · all pass precheck · 1 also AI-judged"."""
    passing = [entry for entry in entries if entry.passes]
    failing = len(entries) - len(passing)
    parts = [counted(len(entries), "result")]
    if failing:
        parts.append(f"{failing:,} {'fails' if failing == 1 else 'fail'} precheck")
    elif passing:
        parts.append("passes precheck" if len(passing) == 1 else "all pass precheck")
    if judged := sum(map(_judged, entries)):
        parts.append(f"{judged:,} {'AI-judged' if failing else 'also AI-judged'}")
    if unproved := sum(entry.unproved for entry in entries):
        parts.append(f"{unproved:,} not proved here")
    if drafts := sum(entry.draft for entry in entries):
        parts.append(counted(drafts, "draft"))
    return " · ".join(parts)


def _judged(entry: Entry) -> bool:
    return any(_words(review, "verdict").lower() == "pass" for review in _reviews(entry, "judge"))


def _reviews(entry: Entry, key: str) -> list[Mapping[str, Any]]:
    value = front_value(entry.result, "verification", key)
    stated = value if isinstance(value, list) else [value]
    reviews = ({"date": one} if isinstance(one, str) else one for one in stated if one)
    return [review for review in reviews if isinstance(review, Mapping)]


def _words(review: Mapping[str, Any], *keys: str) -> str:
    return ", ".join(value for key in keys if isinstance(value := review.get(key), str))
