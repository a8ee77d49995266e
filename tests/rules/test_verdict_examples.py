"""The manual's examples of the rules on claims are true."""

import pytest

from checker.claims import conclude, pose
from checker.model.claim import Conventions
from checker.readers import read
from checker.rules.catalog import RULES
from checker.search import decide


def claim_rules(text):
    inquiry = pose(read("items/ex-claim.md", text), Conventions())
    _, findings = conclude(inquiry, {problem: decide(problem) for problem in inquiry.problems})
    return {finding.rule for finding in findings}


@pytest.mark.parametrize("name", ["false-claim", "suspect-claim", "undefined-term", "stated-value"])
def test_the_examples_of_claims(name):
    ((_, right, wrong),) = RULES[name].edits
    assert claim_rules(f"## Example\n\n{wrong}") == {name}
    assert claim_rules(f"## Example\n\n{right}") == set()
