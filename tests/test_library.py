"""The project's own library passes its own gate."""

import re
from pathlib import Path

from checker.model.vocabulary import STRATEGIES

LIBRARY = Path(__file__).parents[1] / "library"


def test_it_passes_with_no_warning_and_its_algebra_proved(project):
    run = project.check(LIBRARY)
    assert run.found == []
    assert run.status == 0
    assert run.verdicts.count("proved") >= 80


def test_it_has_a_proof_for_each_strategy():
    texts = "".join(path.read_text("utf-8") for path in LIBRARY.glob("items/*.md"))
    assert set(re.findall(r"^proof_strategy: (\w+)", texts, re.MULTILINE)) == set(STRATEGIES)
