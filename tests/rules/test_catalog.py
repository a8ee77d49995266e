import re
from pathlib import Path

import pytest

from checker.rules import changes, latex, quotations, runs, verdicts
from checker.rules.catalog import RULES, SUBJECTS
from checker.rules.manual import manual
from checker.rules.sample import SAMPLE

ROOT = Path(__file__).parent.parent.parent
ELSEWHERE = changes.RULES + quotations.RULES + runs.RULES + verdicts.RULES + latex.RULES
STRUCTURAL = [name for name, rule in RULES.items() if rule not in ELSEWHERE]


def edited(rule):
    files = dict(SAMPLE)
    for file, right, wrong in rule.edits:
        assert files[file].count(right) == 1
        files[file] = files[file].replace(right, wrong)
    return files


def test_the_sample_library_has_no_finding(check_files):
    assert not any(check_files(SAMPLE).values())


@pytest.mark.parametrize("name", STRUCTURAL)
def test_a_failing_example_fails(name, check_files):
    found = [f for findings in check_files(edited(RULES[name])).values() for f in findings]
    assert name in {finding.rule for finding in found}
    assert RULES[name].failing != RULES[name].passing


@pytest.mark.parametrize("name", STRUCTURAL)
def test_a_rule_has_a_case_in_which_it_fires(name):
    assert "«" in (ROOT / "tests" / "cases" / f"{name}.md").read_text("utf-8")


def test_every_finding_in_the_source_has_a_rule():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "checker").rglob("*.py"))
    assert set(re.findall(r'[Ff]inding\(\s*"([a-z-]+)"', source)) <= set(RULES)


def test_no_name_is_used_twice():
    assert len(RULES) == sum(map(len, SUBJECTS.values()))


def test_the_manual_is_current():
    assert (ROOT / "docs" / "rules.md").read_text("utf-8") == manual()
