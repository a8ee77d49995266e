"""Cases are texts in which «...» marks one link, followed by the verdict that it must get."""

import re

import pytest

from checker.claims import conclude, pose
from checker.model.claim import Conventions
from checker.model.span import Span
from checker.readers import read
from checker.search import decide

RESULT = """---
id: ex-case
kind: example
title: A case
status: draft
deps: []
---

## Example

{statement}

## Facts & Assumptions

**Given:** {given}

{facts}

## Verification

{steps}
"""
MARK = re.compile(r"«(.*?)»(\w+)", re.DOTALL)


def result(steps, given="Nothing.", statement="A calculation.", facts=""):
    if not re.match(r"\d+\.\d+ ", steps):
        steps = f"1.1 {steps} [given, algebra]"
    return RESULT.format(steps=steps, given=given, statement=statement, facts=facts)


def outcome(text, name="ex-case.md", conventions=None):
    inquiry = pose(read(name, text), conventions or Conventions())
    return inquiry, *conclude(inquiry, {problem: decide(problem) for problem in inquiry.problems})


def verify(marked, name="ex-case.md", conventions=None):
    """Assert the marked verdicts; "unrefuted" and "unproved" allow any but the one named."""
    text = MARK.sub(r"\1", marked)
    inquiry, claims, _ = outcome(text, name, conventions)
    places = {claim.place: claim for claim in claims}
    marks = list(MARK.finditer(marked))
    assert marks
    for mark in marks:
        start = len(MARK.sub(r"\1", marked[: mark.start()]))
        claim = places[inquiry.document.lines.place(Span(start, start + len(mark[1])))]
        if mark[2].startswith("un"):
            assert claim.verdict != mark[2][2:], claim
        else:
            assert claim.verdict == mark[2], claim


@pytest.fixture
def proof():
    return lambda *parts, conventions=None, **named: verify(
        result(*parts, **named), conventions=conventions
    )


@pytest.fixture
def notes():
    return lambda text: verify(text, "notes.md")


@pytest.fixture
def checked():
    """The claims and the findings of a result."""
    return lambda *parts, **named: outcome(result(*parts, **named))[1:]
