"""Runs tests/cases/<rule>.md.

Each `##` heading is a case and each fence a file, by default items/lem-case.md. The rule must
fire on exactly the stretches between « and ». Other rules are ignored, so a case can be short.
"""

import re
from pathlib import Path

import pytest

from checker.model.span import Lines, Span
from checker.rules.catalog import RULES

CASES = Path(__file__).parent.parent / "cases"
PART = re.compile(r"^## (.*?)$|^```markdown ?([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def cases():
    for path in sorted(CASES.glob("*.md")):
        found = []
        for title, name, text in PART.findall(path.read_text("utf-8")):
            if title:
                found.append((title, {}))
            else:
                found[-1][1][name or "items/lem-case.md"] = text
        for title, files in found:
            yield pytest.param(path.stem, files, id=f"{path.stem}: {title}")


def unmarked(text):
    marks = [mark.start() - count for count, mark in enumerate(re.finditer("[«»]", text))]
    text = re.sub("[«»]", "", text)
    return text, [Lines(text).place(Span(*marks[at : at + 2])) for at in range(0, len(marks), 2)]


@pytest.mark.parametrize(("rule", "files"), list(cases()))
def test_a_rule_fires_where_it_is_marked(rule, files, check_files):
    assert rule in RULES
    found = check_files({path: unmarked(text)[0] for path, text in files.items()})
    places = {path: [f.place for f in found[path] if f.rule == rule] for path in files}
    assert places == {path: unmarked(text)[1] for path, text in files.items()}
