import pytest

from checker.model.claim import Conventions
from checker.model.document import Macro


@pytest.mark.parametrize(
    ("given", "step"),
    [
        ("A real $t > 0$.", "$«|t| = t»proved$ and $«t/3 - t/3 = t»refuted$."),
        ("A positive integer $m$.", "$«m^2 \\ge m»proved$ and $«m \\ge 2»refuted$."),
        ("Reals $a$ and $b$.", "We have $«(a+b)^2 = a^2 + b^2»refuted$."),
        ("Reals $a, b$ with $a < b$.", "$«a < (a+b)/2»proved$."),
        ("$u \\in [0,1]$.", "$«u^2 \\le u»proved$."),
        ("Nothing.", "So $«3m = 12»proved$ at $m = 4$, and $«3m = 14»refuted$ at $m = 5$."),
        ("Nothing.", "If $y \\ge 0$ then $«|y| = y»proved$; if $y < 0$ then $«|y| = -y»proved$."),
        ("Nothing.", "If $y = 0$ then $z = 1$. Hence $«y z = 0»unproved$ in general."),
        ("Nothing.", "If $y = 0$ then $z = 1$. If $y = 1$ then $«z = 2»open$."),
        ("Nothing.", "Take $w := 1$, so $«w^2 = 1»proved$. Take $w := 3$, so $«w^2 = 9»proved$."),
        ("$g(t) = t^3$.", "$«g(2) = 8»proved$, $«g'(s) = 3s^2»proved$ and $«g''(1) = 5»refuted$."),
        ("The sequence $b_n = 1/(n+1)$.", "$«b_{k+1} < b_k»proved$ for every natural $k$."),
        (
            "$g(t) = t$ for $t > 0$ and $g(t) = 0$ for $t \\le 0$.",
            "$«g(-1) = 0»proved$ and $«g(2) = 2»proved$.",
        ),
        ("$g(t) = 1$ for rational $t$, and zero otherwise.", "$«g(\\sqrt2) = 0»unrefuted$."),
        (
            "A function $g$ and a point $c$ with $g(c) = 0$.",
            "$«g(1) = 0»unproved$ and $«g'(c) = 2»unrefuted$.",
        ),
        ("A function $g$ with $g(x) = 0$ for every $x \\in A$.", "$«g(y) = 0»unproved$."),
        ("A root $r$ of the polynomial.", "$«r^2 = r + 1»open$."),
        ("A real $x$.", "For large $x$ we have $«x^2 > 100x»unrefuted$."),
        ("A real $x$.", "At the maximum, $«2x = 1»unrefuted$."),
        ("An even integer $n$.", "$«(-1)^n = 1»unrefuted$."),
        (
            "A standard normal $W$.",
            "$«\\mathbb E[(2W+1)^2] = 5»proved$ and $«\\operatorname{Var}(3W) = 3»refuted$.",
        ),
        (
            "Let $V$ take the values $0$ and $2$ with probability $1/2$ each.",
            "$«\\mathbb E[V^2] = 2»proved$.",
        ),
        (
            "Random variables $X \\sim N(0,1)$ and $Y \\sim N(0,1)$.",
            "$«\\mathbb E[XY] = 0»unproved$.",
        ),
        ("Nothing.", "Put $z = x^2$. Then $«\\frac{\\partial}{\\partial x}(x z) = z»unproved$."),
    ],
)
def test_a_claim_is_decided_under_the_conditions_in_force(proof, given, step):
    proof(step, given=given)


def test_scope_follows_citations_and_not_the_order_of_the_file(proof):
    proof(
        "1.1 Suppose $x \\ge 0$. [assume-case plus]\n\n"
        "1.2 Suppose $x < 0$. [assume-case minus]\n\n"
        "2.1 Then $«|x| = x»proved$. [step 1.1]\n\n"
        "2.2 Then $«|x| = -x»proved$. [step 1.2]\n\n"
        "2.3 Then $«|2x| = 2x»unproved$. [step 1.2]\n\n"
        "3.1 So $«x^3 \\ge 0»unproved$ and $«x = 0»unproved$. [step 2.1, step 2.2, cases] ∎",
        given="A real $x$.",
    )


def test_a_refuted_supposition_is_no_longer_in_force(proof):
    proof(
        "1.1 Suppose $x > 1$. Then $g$ is unbounded, a contradiction. "
        "Hence $«x \\le 1»open$. [given]\n\n"
        "2.1 So $«x > 0»unproved$. [step 1.1]"
    )


def test_a_general_formula_is_used_at_the_steps_own_terms(proof):
    proof(
        "1.1 Choose $K$ with $|c_j| < 1$ for all $j \\ge K$. [choose]\n\n"
        "2.1 For $m \\ge K$ we get $«|c_m| + |c_{m+1}| < 2»proved$. [step 1.1]\n\n"
        "2.2 But $«|c_0| < 1»unproved$. [step 1.1]\n\n"
        "2.3 Also $«h(3) = h(-3)»proved$. [F1]",
        facts="[F1] For every real $t$, $h(-t) = h(t)$.",
    )


def test_what_is_chosen_for_one_value_does_not_serve_for_all(proof):
    proof(
        "1.1 For every real $t$ there is a real $s$ with $g(t) < s$. [given]\n\n"
        "2.1 So $«g(1) + g(2) < 2s»unproved$. [step 1.1]"
    )


def test_a_statement_lends_its_hypotheses_and_never_its_conclusions(proof):
    proof(
        "$«q^2 > 1»proved$, and $«g(q) < 7»open$.",
        statement="Let $q > 1$. Then $g(q) < 7$.",
    )


def test_repeating_an_open_claim_does_not_prove_it(proof):
    proof("1.1 So $«g(1) = 5»open$. [given]\n\n2.1 Thus $«g(1) = 5»open$. [step 1.1]")


def test_nothing_is_proved_from_a_refuted_claim(proof):
    proof("$«g(1) = 2»refuted$, so $«g(1) + 1 = 3»unproved$.", given="$g(t) = t$.")


def test_a_verdict_lists_what_it_rests_on(checked):
    claims, _ = checked("$|c| = c$, $2 + 2 = 4$ and $y/y = 1$.", given="A real $c > 0$.")
    assert [claim.uses for claim in claims[1:]] == [
        ("given: c > 0",),
        (),
        ("where defined: y ≠ 0",),
    ]


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("$y^2 \\le y$.", "y has no stated range"),
        ("$g(1) = 2$.", "g(1) is not given by a formula here"),
        ("$1 + \\dots + n = y$.", "cannot read the notation …"),
        ("$2/2y = y$.", "it can also be read as"),
    ],
)
def test_an_open_claim_says_what_is_missing(checked, step, reason):
    (claim,), _ = checked(step)
    assert claim.verdict == "open"
    assert reason in claim.reason


def test_a_library_can_state_its_conventions(proof):
    conventions = Conventions((Macro("sq", 1, "(#1)^2"),), 1, (), ("j",), "S")
    proof(
        "$«\\sq{j(3)} = S(8)»proved$ and $«\\sum_{k<4} 1 = 3»proved$.",
        conventions=conventions,
    )


def test_a_proof_does_not_rest_on_what_its_statement_says_exists(proof):
    proof("So $«2w > 6»unproved$.", statement="There is a real $w$ with $w > 3$.")


def test_a_definition_repeated_in_the_given_line_hides_no_condition(proof):
    proof(
        "$«5|W| \\le 4 + W^2»refuted$.",
        statement="Let $W \\sim N(0,1)$ and let $V(s,W) = sW$.",
        given="The output $V(s,W) = sW$.",
    )


def test_a_range_for_a_new_letter_opens_no_case(proof):
    proof(
        "1.1 Fix $a$ and restrict $b$ to $|b - a| < 1$. Then $b < a + 1$. [given]\n\n"
        "2.1 Also $«(t+1)^2 - 1 = t^2 + 3t»refuted$. [step 1.1, algebra]"
    )


def test_a_wrong_derivative_is_refuted_under_a_hypothesis(proof):
    proof(
        "With $K(s) = \\int_0^s s^{-1}\\,dx$ we get $«K'(s) = 2»refuted$.", given="A real $s > 0$."
    )


def test_a_chained_trial_value_ends_with_its_sentence(proof):
    proof(
        "1.1 Taking $u = v = 0$ in the equation gives $g(0) = 0$. [given]\n\n"
        "2.1 Next $«(m+3)u = mu + u»unproved$. [step 1.1]"
    )


def test_a_vanishing_power_proves_no_false_identity(proof):
    proof("If $s^m = 0$ then $«s^{m+3} = s^m s»unproved$.", given="A natural $m$.")


def test_a_slip_against_an_earlier_claim_is_refuted(proof):
    proof("The radius is small, so $w > 0$. Hence $«w/4 + w/2 = w/2»refuted$.")


@pytest.mark.parametrize(
    "step",
    [
        "Here $w < 3^{-1}$ gives $3w < 1$ and $«3^{-1} \\le w»open$ gives $3w \\ge 1$.",
        "At the end of the interval, $«g(s^-) = s + 1»open$.",
        "Its conjugate has $«(s' + 1)^2 = s'^2 + 1»unrefuted$.",
    ],
)
def test_a_second_case_or_a_marked_letter_is_no_slip(proof, step):
    proof(step, given="A real $s > 0$ and $g(t) = t + 1$.")


def test_a_large_numeral_is_not_a_reduced_residue(proof):
    proof("Work modulo a prime. Then $«5 + 4 = 2»open$ and $«97 = 2^4 + 2^6»refuted$.")


def test_binary_operations_on_continuous_maps_leave_letters_real(proof):
    proof("The binary operations are continuous, as $«|uv| = |u||v|»proved$.")
    proof("For a binary operation, $«uv = vu»unproved$.")


def test_what_is_required_on_the_way_is_supposed(proof):
    proof("After requiring $«|w| < 2»assumed$, one has $«w^2 < 4»proved$.")
