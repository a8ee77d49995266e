import pytest


@pytest.mark.parametrize(
    "step",
    [
        r"We have $«6 \cdot 7 = 42»proved$ and $«6 \cdot 8 = 46»refuted$.",
        r"Since $«3 < 2»assumed$ is false, the test does not apply.",
        r"It is not true that $«2 + 2 = 5»assumed$.",
        r"The bound $«5 \le 4»assumed$ fails.",
        r"If $«2 = 0»assumed$ then $«4 = 0»unrefuted$.",
        r"Equality would give $«3 \cdot 3 = 8»assumed$, whereas $«3 \cdot 3 = 9»proved$.",
        r"Otherwise $«5 + 5 = 0»assumed$, that is $«10 = 0»assumed$.",
        r"Cancelling gives $«2 \cdot 2 = 5»unrefuted$, contradicting $«4 < 5»proved$.",
        r"Cancelling gives $«7 \le 3»unrefuted$. This is absurd.",
        r"Either $«1 > 2»assumed$ or $«1 \le 2»assumed$.",
        r"Exactly one of $«4 < 0»assumed$, $«4 = 0»assumed$, $4 > 0$ holds.",
        r"The series converges exactly when $«1/2 > 1»assumed$.",
        r"The claim asserts $«2 + 3 = 6»assumed$ for this pair.",
        r"We would need $«\gcd(8,6) = 1»assumed$.",
        r"It suffices to show $«2 \cdot 3 = 7»unrefuted$.",
        r"No choice makes $«3 + 3 = 7»unrefuted$.",
        r"Let $P$ be the statement $«1 + 1 = 3»unrefuted$.",
        r"If $x > 0$ then $«|x| = x»proved$; also $«12 \cdot 12 = 124»refuted$.",
        r"So $«x > 0»open \ne 0$.",
        r"So $x > «0 \ne 0»unrefuted$.",
        r"Here $«k = 1»unrefuted, 2, 3$ in turn.",
        r"Put $s := «2 + 3 = 6»refuted$.",
    ],
)
def test_the_words_round_a_link_give_it_its_role(proof, step):
    proof(step)


def test_a_reductio_may_reach_a_falsehood_steps_before_it_says_so(proof):
    proof(
        "1.1 Suppose $x < 0$. [assume-contra]\n\n"
        "2.1 Then $«x^2 < 0»unrefuted$ and $«1 < 0»unrefuted$. [step 1.1]\n\n"
        "3.1 That cannot be. [step 2.1, discharge-contradiction] ∎",
        given="A real $x$.",
    )


def test_a_slip_in_arithmetic_is_an_error_even_under_a_reductio(proof):
    proof(
        "1.1 Suppose $x < 0$. [assume-contra]\n\n"
        r"2.1 Here $«14 \cdot 3 = 52»refuted$. [step 1.1]"
    )


def test_a_cited_fact_is_assumed_but_its_arithmetic_is_checked(proof):
    facts = r"[F1] Always $«f(x) \le g(x)»assumed$." + "\n\n" + r"[F2] Also $«2^5 = 36»refuted$."
    proof("Nothing.", facts=facts)


@pytest.mark.parametrize(
    ("given", "step"),
    [
        (
            "A group $G$ and $a, b \\in G$.",
            "$«ab = ba»unproved$ and $«(ab)^{-1} = b^{-1}a^{-1}»proved$.",
        ),
        ("Square matrices $A$ and $B$.", "$«(A+B)^2 = A^2 + 2AB + B^2»unproved$."),
        (
            "The ordinal $\\omega$.",
            "$«1 + \\omega = \\omega»unrefuted$ and $«1 + \\omega = \\omega + 1»unproved$.",
        ),
        ("The permutations of three points.", "$«(12)(23) = (123)»unrefuted$."),
        ("The integers modulo $5$.", "$«3 + 4 = 2»unrefuted$ and $«5 \\ne 0»unproved$."),
        ("A ring $R$.", "$«1 \\ne 0»unproved$."),
        ("A complex number $z$.", "$«|z|^2 = z^2»unproved$."),
        ("A function $u$.", "$«u(x+y) = u(x) + u(y)»unproved$ and $«u(0) = 1»unrefuted$."),
        ("A natural $n$.", "$«\\iota(n+1) = \\iota(n) + 1»proved$ and $«\\iota(2) = 3»refuted$."),
        ("The map $\\iota : A \\to B$.", "$«\\iota(2) = 3»unrefuted$."),
    ],
)
def test_letters_and_numerals_are_not_always_real_numbers(proof, given, step):
    proof(step, given=given)
