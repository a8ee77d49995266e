import subprocess
import sys

import pytest

from checker.model.claim import Conventions
from checker.readers import read
from checker.rules.quotations import RULES, check_quotations

BERNOULLI = r"Let $x \ge -1$ be real and $n \in \mathbb{N}$. Then $(1+x)^n \ge 1+nx$."
RATIO = r"For $0 \le k < n$, $\binom{n}{k+1} = \binom{n}{k} \cdot \frac{n-k}{k+1}$."
CAUCHY = r"$(\sum_{k=1}^n a_k b_k)^2 \le \sum_{k=1}^n a_k^2 \cdot \sum_{k=1}^n b_k^2$."
CHOICE = "Assume the Axiom of Choice. Every vector space has a basis."


def findings(statement, fact, given="A number.", source="lem-source"):
    body = f"## Facts & Assumptions\n\n**Given:** {given}\n\n[F1] {fact} ([[{source}]])"
    sources = {source: read(f"items/{source}.md", f"## Statement\n\n{statement}")}
    return check_quotations(read("items/lem-user.md", body), sources, Conventions())


def rules(*args, **named):
    return [finding.rule for finding in findings(*args, **named)]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_the_examples_of_the_manual(rule):
    assert rules(*rule.failing.removeprefix("Source: ").split("\nFact: ")) == [rule.name]
    assert rules(*rule.passing.removeprefix("Source: ").split("\nFact: ")) == []


@pytest.mark.parametrize(
    ("statement", "fact"),
    [
        (BERNOULLI, r"$(t+1)^m - mt \ge 1$ for $t > 0$."),
        (BERNOULLI, r"For $t \le 1$, $(1-t)^m \ge 1-mt$."),
        (BERNOULLI, r"For positive $t$, $(1+t)^m \ge 1+mt$."),
        (BERNOULLI, r"For $t \in [0,1]$, $(1+t)^m \ge 1+mt$."),
        (BERNOULLI, r"$t \ge 0$ gives $(1+t)^m \ge 1+mt$, and so $(1+t)^m \ge mt$."),
        (RATIO, r"If $j+1 \le m$, $\binom{m}{j+1} = \frac{m-j}{j+1} \cdot \binom{m}{j}$."),
        (r"$|a+b| \le |a|+|b|$.", r"$|u-v| \le |u|+|v|$."),
        (r"For $x > 0$, $x/(1+x) < \log(1+x)$.", r"For $x > 0$, $x/(1+x) \le \log(1+x)$."),
        (CAUCHY, CAUCHY.replace("a_", "u_").replace("k", "j")),
    ],
)
def test_a_faithful_fact_passes(statement, fact):
    assert rules(statement, fact) == []


@pytest.mark.parametrize(
    ("statement", "fact"),
    [
        (BERNOULLI, r"For $t \ge -1$, $(1+t)^m \ge 2+mt$."),
        (BERNOULLI, r"For $t \ge -1$, $(1+t)^m \ge 1-mt$."),
        (BERNOULLI, r"For $t \ge -1$, $(1+t)^m > 1+mt$."),
        (BERNOULLI, r"For $t \ge -1$, $(1+t)^m \le 1+mt$."),
        (BERNOULLI, r"For $t \ge -1$, $(1+t)^m \ge 1+(m+1)t$."),
        (RATIO, r"For $k < n$, $\binom{n}{k+1} = \binom{n}{k} \cdot \frac{n+k}{k+1}$."),
        (CAUCHY, CAUCHY.replace(r"\le", r"\ge")),
    ],
)
def test_a_slip_is_found(statement, fact):
    assert rules(statement, fact) == ["fact-misquoted"]


def test_a_dropped_condition_is_shown_with_both_texts():
    fact = r"$\binom{m}{j+1} = \binom{m}{j} \cdot \frac{m-j}{j+1}$"
    (finding,) = findings(RATIO, fact)
    assert finding.message == "lem-source states this only for k < n, which [F1] does not say"
    assert finding.notes[0] == f"here: {fact.strip('$')}"
    assert finding.notes[1].endswith(r"\frac{n-k}{k+1}, for k < n")
    assert rules(RATIO, fact, given="Naturals $j < m$.") == []
    assert rules(RATIO, fact, given=r"Naturals $j \le m$.") == ["condition-dropped"]


def test_a_range_that_is_too_wide_is_not_saved_by_the_given_line():
    fact = r"For $x \ge -2$, $(1+x)^n \ge 1+nx$."
    assert rules(BERNOULLI, fact, given="A real $x > 0$.") == ["condition-dropped"]


def test_a_choice_axiom_must_be_carried():
    assert rules(CHOICE, "There is a basis") == ["condition-dropped"]
    assert rules(CHOICE, "There is a basis", given="AC and a space.") == []


def test_a_false_statement_is_no_source():
    assert rules(BERNOULLI, r"$(1+t)^m \ge 2+mt$", source="fs-source") == []


def test_huge_numbers_are_not_computed():
    tower = r"$((((x^{16})^{16})^{16})^{16})^{16} + 9^{9^{9^9}} \le y + 1$"
    assert rules(tower, tower) == []


def test_no_algebra_system_is_loaded():
    code = "import sys, checker.rules.quoting.comparison; print('sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
