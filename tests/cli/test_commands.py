"""`claim`, `stats`, `rule` and the help."""

import pytest

from checker.cli import COMMANDS
from checker.model.version import VERSION
from checker.rules.catalog import RULES


def test_claim_uses_what_is_given(project):
    run = project.run("claim", r"\sqrt{x^2} = x", "--given", r"x \ge 0")
    assert (run.status, run.out.split()[0]) == (0, "proved")
    run = project.run("claim", r"\sqrt{x^2} = x", "--given", "real x", "--format", "json")
    (claim,) = run.json["claims"]
    assert (run.status, claim["verdict"], claim["column"]) == (1, "refuted", 1)
    assert claim["witness"]["x"].startswith(("-", "−"))


@pytest.mark.parametrize("arguments", [["x + 1"], ["$a$ = $b$"], ["a = a", "--given", "$a"]])
def test_claim_refuses_what_is_not_one_relation(project, arguments):
    assert project.run("claim", *arguments)[:2] == (2, "")


def test_stats_counts_verdicts_and_unread_notation(project):
    project.result("lem-a", claim=r"2 + 2 = 4 = \unheardof{2}")
    counts = project.run("stats", "--format", "json").json
    assert counts["verdicts"]["algebra"].items() >= {"proved": 1, "open": 1}.items()
    assert sum(counts["methods"].values()) == sum(counts["reasons"].values()) == 1
    assert "50.0%" in project.run("stats").out


def test_every_rule_is_listed_and_explained(project):
    listed = project.run("rule").out.split()
    for name, rule in RULES.items():
        assert name in listed
        assert rule.failing.split("\n")[-1].strip() in project.run("rule", name).out
    assert "did you mean `unknown-fact`" in project.run("rule", "unknown-facts").err


def test_version_and_help(project):
    assert project.run("--version") == (0, f"precheck {VERSION}\n", "")
    for name in COMMANDS:
        assert name in project.run("--help").out
        assert project.run(name, "--help").out.startswith(f"usage: precheck {name}")
