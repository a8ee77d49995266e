import pytest


def messages(checked, rule, *parts, **named):
    return [finding.message for finding in checked(*parts, **named)[1] if finding.rule == rule]


@pytest.mark.parametrize(
    ("given", "step", "point"),
    [
        ("A natural $m$.", "Put $y_m = 3/m$.", "m = 0"),
        ("Nothing.", "Let $c_j = 1/j$.", "j = 0"),
        ("A real $t \\ge 0$.", "Then $\\log t \\le t$.", "t = 0"),
        ("A natural $m$.", "Then $b_m = 2 b_{m-1}$.", "m = 0"),
        ("Reals $a$ and $b$.", "Then $(a^2-b^2)/(a-b) = a + b$.", "a = "),
    ],
)
def test_a_term_with_no_value_at_an_allowed_point_is_shown(checked, given, step, point):
    (message,) = messages(checked, "undefined-term", step, given=given)
    assert message.startswith(f"at {point}")


@pytest.mark.parametrize(
    ("given", "step"),
    [
        ("A natural $m \\ge 1$.", "Put $y_m = 3/m$."),
        ("A positive integer $m$.", "Then $b_m = 2 b_{m-1}$."),
        ("A natural $m$.", "For large $m$, $1/m < 1/2$."),
        ("A natural $m$.", "So $y_m = 1/m \\to 0$."),
        ("A prime $p$.", "Then $1/p < 1$."),
        ("Nothing.", "Then $x/x = 1$."),
    ],
)
def test_a_point_that_the_text_may_exclude_is_not(checked, given, step):
    assert not messages(checked, "undefined-term", step, given=given)


def test_a_strict_inequality_that_fails_only_at_equality_is_suspect(proof):
    proof("Choose $x$ near $c$. Then $«|x-c| < 2|x-c|»suspect$.")


def test_a_sign_given_in_words_is_a_claim(checked):
    claims, _ = checked("For every natural $m \\ge 1$, $1/m - 1$ is negative.")
    assert claims[-1].verdict in ("refuted", "suspect")
    assert dict(claims[-1].witness) == {"m": "1"}


@pytest.mark.parametrize(("stated", "count"), [("s^2+4", 0), ("s^2+3", 1)])
def test_a_value_in_the_statement_is_compared_with_the_proofs(checked, stated, count):
    statement = f"The estimator is unbiased, with variance ${stated}$."
    found = messages(
        checked, "stated-value", "Its variance is $s^2+5-1 = s^2+4$.", statement=statement
    )
    assert len(found) == count


@pytest.mark.parametrize(("value", "verdict"), [("9", "proved"), ("3", "refuted")])
def test_a_moment_in_words_is_decided_from_the_law(checked, value, verdict):
    claims, _ = checked(
        "Nothing.", statement=f"Let $W \\sim N(0,1)$. Then $3W + 1$ has variance ${value}$."
    )
    assert [claim.verdict for claim in claims] == [verdict]


def test_a_sequence_may_be_given_a_term_before_its_first(checked):
    step = "With $b_{-1} = 0$ we have $c_m = b_m - b_{m-1}$."
    assert not messages(checked, "undefined-term", step, given="A natural $m$.")


def test_a_bound_on_all_terms_does_not_narrow_the_index(checked):
    steps = (
        "1.1 Choose $K$ with $|c_m| \\le K$ for every $m$. [given, choose]\n\n"
        "2.1 Hence $c_m = b_m - b_{m-1}$. [step 1.1]"
    )
    assert messages(checked, "undefined-term", steps, statement="If $(c_m)$ is bounded, so is $b$.")


@pytest.mark.parametrize(
    "statement",
    [
        "For every prime $p$,\n\n$$(p-1)! + 1 \\ge p.$$",
        "For a natural $m$, take points $y_0, \\dots, y_{m-1} \\in A$.",
    ],
)
def test_a_range_in_words_or_an_empty_list_is_no_fault(checked, statement):
    assert not messages(checked, "undefined-term", "It is clear.", statement=statement)
