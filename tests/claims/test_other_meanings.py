"""Notation and wording that look like ordinary arithmetic, or an assertion, and are not."""

import pytest

OTHER_NOTATION = [
    r"Let $p, q \in \mathbb{R}^3$. Then $«p \times q = q \times p»unproved$.",
    r"Let $p, q \in \mathbb{R}^n$. Then $«(p \cdot q)^2 = (p \cdot p)(q \cdot q)»unproved$.",
    r"Let $p, q, r$ be vectors. Then $«(p \cdot q) r = p (q \cdot r)»unproved$.",
    r"Here $«\vec p \times \vec q = \vec q \times \vec p»unproved$.",
    r"Here $«\mathbf p \times \mathbf q = -\mathbf q \times \mathbf p»open$.",
    r"Let $p \in \mathbb{R}^2$. Then $«2 \cdot (p + p) = 4p»proved$.",
    r"For $a, b \in GL_3(\mathbb{Q})$ we have $«ab = ba»unproved$.",
    r"For $\sigma, \tau \in S_n$ we have $«\sigma\tau = \tau\sigma»unproved$.",
    r"For $x, y \in S_n$, the $n$th set of cuts, we have $«xy = yx»proved$.",
    r"Let $m$ and $k$ be square matrices. Then $«mk = km»unproved$.",
    r"In $S_4$ we find $«(34)^2 = 1»unrefuted$.",
    r"Let $e = 5$. Then $«e + 2 = 7»proved$ and $«e < 3»unproved$.",
    r"This ellipse has $«e = 3/5»unrefuted$.",
    r"Recall that $e = \lim_{n \to \infty} (1 + 1/n)^n$. Then $«e > 3»refuted$.",
    r"Use $\pi = 3.14$. The rim is $«\pi \cdot 100 = 314»proved$.",
    r"Thus $«\pi = 3»unproved$ and $«2\pi > 7»refuted$.",
    r"By counting, $«\pi(20) = 8»unrefuted$.",
    r"The area is $«\pi(3)^2 = 6\pi»refuted$.",
    r"So $«-4 \bmod 3 = 2»proved$ and $«-1 \bmod 4 < 0»unproved$.",
    r"So $«5 + 4 \bmod 6 = 3»open$ and $«5 + 4 \bmod 6 = 2»refuted$.",
    r"So $«5^{-1} \bmod 9 = 2»unrefuted$.",
    r"So $«4 \div 2/3 = 6»proved$ and $«2/3 \div 1/3 = 2»proved$.",
    r"Define $p * q = pq + 1$. Then $«3 * 4 = 12»unproved$ and $«3 * 4 = 13»unrefuted$.",
    r"Over GF(3) we have $«2 + 2 = 1»unrefuted$ and $«1 + 2 \ne 0»unproved$.",
    r"In $\mathbb{Z}_5$ we have $«2^{-1} = 3»open$ and $«\frac13 = 2»open$.",
    r"By quadratic reciprocity, $«-\left(\frac{1}{7}\right) = -1»unrefuted$.",
    r"Then $«\sin 30 = \frac12»unrefuted$, but $«\sin 3 = \frac12»refuted$.",
    r"With the tip it is $«60 + 10\% = 66»unrefuted$.",
    r"So $\int 2(x+1)\,dx = «(x+1)^2 + C = x^2 + 2x + C»unrefuted$.",
    r"Let $T \sim \text{Exp}(2)$, with mean 2. Then $«\mathbb{E}[T] = 1/2»unproved$.",
    r"Let $Y \sim N(1, 3)$, with standard deviation 3. Then $«\mathrm{Var}(Y) = 9»unrefuted$.",
    r"Let $Y \sim N(1, 3)$. Then $«\mathrm{Var}(Y) = 9»refuted$.",
    r"Let $w = a + ib$. Then $«w^2 = a^2 + b^2»unproved$.",
    r"Let $w = 1 + 2i$ and $u = w + 1$. Then $«|u|^2 = u^2»unproved$ and $«|w|^2 = 5»proved$.",
    r"The stationary distribution has $«\pi(1) + \pi(2) = 1»unrefuted$.",
    r"Let $D \sim U(1, 4)$ be a die. Then $«\mathrm{Var}(D) = 5/4»unrefuted$.",
    r"The odd numbers give $«\sum_{j=1}^{4} 2j - 1 = 16»unrefuted$.",
    r"With $du = 2x\,dx$ we have $«3\,du = 6x\,dx»unrefuted$, but $«u\,dx = x\,du»unproved$.",
    r"We get $a_x = 2 + 1$ and $«a_y = 2 + 3»open$.",
    r"Logs are to base 10. Let $t = 1000$. Then $«\log t = 3»open$ and $«\log 4 > 1»open$.",
    r"Logs are to base 2. For $s, t > 0$, $«\log(st) = \log s + \log t»proved$.",
    r"The load is $«(1 + 2j)(1 - 2j) = 5»open$ ohms.",
    r"We have $«(1 - i)^2 = -2i»proved$, and $3j$ is odd.",
    r"Take $\pi = 3.14$. Then $«\cos \pi = -1»unrefuted$.",
    r"So $\operatorname{Res}_{w=i} g = «\frac{1}{4i} = -\frac i4»proved$.",
    r"So $«19 \div 4 = 3»unproved$ remainder $7$.",
    r"For these matrices $«QR^2 = \begin{pmatrix}4&0\\0&1\end{pmatrix}»unrefuted$.",
    r"We have $30 \equiv 4 \pmod{13}$. Hence $x = «-9 = 4»open$ in $\mathbb F_{13}$.",
    r"We have $«\frac18 = 12\tfrac12\%»proved$.",
    r"The profit is $«\pi = 20 \cdot 30»unrefuted = 600$.",
    r"Over $GF(2)$, factoring gives $«x^3 + 1 = (x + 1)(x^2 + x + 1)»open$.",
    r"The columns of the matrix add to $«\binom{2}{1} + \binom{3}{1} = \binom{5}{2}»open$.",
    r"Sorting takes $«16 \log 16 = 64»unrefuted$ comparisons.",
    r"By Euclid, $«(84, 30) = (30, 24)»unrefuted = 6$.",
    r"On this branch $«(-8)^{1/3} = 1 + i\sqrt3»unrefuted$.",
    r"Let $a \in [0, \infty]$. Then $«1 + a - a = 1»unproved$.",
]
OUT_OF_REACH = [
    r"The case $m = 1$ is clear. Next, $«m^3 = m»unproved$.",
    "Base case: let $m = 1$.\n\nInductive step: here $«m^3 = m»unproved$.",
    r"Suppose $t \ge 0$. Then $|t| = t$. Suppose $t < 0$. Either way, $«|t| = -t»unproved$.",
    r"Suppose $t \ge 0$. Then $t = |t|$. Suppose $t < 0$. So $«t < 1»open$ in both cases.",
    r"Let $c = 1$. In general $(t + c)^2 = «t^2 + 2ct + c = t^2 + 2t + c»unrefuted$.",
    r"Let $r = 5$. Then $«2r = 10»proved$. Tripling it gives $«2r = 30»unrefuted$.",
    r"Let $h$ be a step, typically $h = 0.5$. Then $«2h = 1»unproved$.",
    r"We do not assume $t > 0$. Then $«|t| = t»unproved$.",
    r"Let $Y = 2$ with probability $1/2$. Then $«\mathbb{E}[Y] = 1»open$.",
    r"Given $M = m$, let $Y \sim N(m, 4)$. Overall $«\mathrm{Var}(Y) = 5»open$.",
    r"Let $g(t) = 3t^2$ on $[0, 1]$. Then $«\int_0^1 g(t)\,dt = 1»proved$.",
    r"Let $g(t) = 3t^2$ on $[0, 1]$. Then $«\int_0^\infty g(t)\,dt = 1»open$.",
    r"Let $g(t) = 3t^2$, $0 < t < 1$. Then $«g(2\pi) = 12\pi^2»open$.",
    r"Let $g(t) = 1$ almost everywhere. Then $«g(0) = 1»open$.",
    r"Let $A = xy$ and $P(x) = 2x + 2A/x$. Then $«P'(x) = 2 - 2A/x^2»unrefuted$.",
    r"Let $c, t$ be real and $g(t) = ct$. Suppose $c = t$. Then $«g'(t) = 2t»unproved$.",
    r"Put $h = 1/c$. With half that step, $«1 - hc = 1/2»unrefuted$.",
    r"One solution is $u(t) = 0$. Another is $u(t) = t^3$. Then $«u'(t) = 5t»unproved$.",
    r"Let $y = x^2$. The tangent is $y = 4x - 4$. The normal is $«y = 6 - x»unproved$.",
    "1. Let $b_n = 2n$. Then $«b_4 = 8»proved$.\n2. Powers of three have $«b_4 = 3^4»unrefuted$.",
    "**Case 1:** $t \\ge 2$. Then $|t| = t$.\n\n**Case 2:** $t < 2$. Then $t < 3$.\n\n"
    "Combining, $«t < 5»open$.",
]
ROUNDED = [
    r"Let $r = 2$. Then $«\pi r^2 = 12.57»open$.",
    r"Let $r = 2$. Then $«\pi r^2 = 15.71»refuted$.",
    r"We have $«1/70 = 1.4 \times 10^{-2}»open$, but $«1/70 = 1.7 \times 10^{-2}»refuted$.",
    r"So $t = «\frac{\ln 3}{c} = \frac{1.099}{c}»unrefuted$.",
    r"We have $7x + 1 = 3$, so $«x = 0.286»open$.",
    r"We have $7x + 1 = 3$, so $«x = 0.571»refuted$.",
    r"We have $x^2 + 1 = 3$, so $«x = 1.414»open$.",
    r"It weighs $«2.13 \times 40 = 85»open$, not $«2.13 \times 40 = 89»unproved$.",
    r"It stops at $t = «8/3 = 2.67»unrefuted$ s.",
    r"It stops at $t = «8/3 = 3.67»refuted$ s.",
    r"The rate is $«1.01^{12} - 1 = 12.68\%»open$.",
    r"So $«5/6 = 83\%»open$, $«5/6 = 85\%»refuted$ and $«\arctan(-2) = -63.4^\circ»open$.",
    r"The share is $«\frac{5}{7} \times 100 = 71.4\%»suspect$.",
    r"It takes $«7 \times 10^6 / 3 = 2.3»open$ MB and loses $«0.01 = -40»open$ dB.",
    r"Five laps make $«5 \times 400 = 2»open$ km.",
    r"Five laps make $«5 \times 400 = 3»refuted$ km.",
]
EXCLUDED_POINTS = [
    r"Near $t = 0$, $«\cos t = 1 + t»unproved$.",
    r"Expanding about $t = 0$, we get $«e^t = 1 + 3t»unproved$.",
    r"Away from $t = 2$, $«t^2 = 4»unproved$.",
    r"Except at $t = 2$, $«(t - 2)^2 > 0»unrefuted$.",
    r"We have $«|t| > 0»unrefuted$ except when $t = 0$.",
    r"At $t = 2$, $«(t - 2)^2 > 0»refuted$.",
]
NOT_VOUCHED_FOR = [
    r"Is $«3^4 = 64»open$? Work it out.",
    r"Trying the root gives $«\sqrt{9} = -3»open$ ✗",
    r"Put in the corner: $«1 > 1 + 2»open$. False, so it lies outside.",
    r"**Incorrect:** $«2^3 + 2^3 = 2^6»open$",
    r"Testing the corner gives $«1 + 0 > 3»open$, so we shade the rest.",
    "We get\n\n$$«\\sqrt{16} = 1 - 5»open.$$\n\nThis is false, so the root is lost.",
    r"A pupil wrote $«6 \cdot 9 = 56»open$.",
    "True or false?\n\n1. $«5^0 = 5»open$\n2. $«5^1 = 5»proved$",
    "| Wrong | Right |\n|---|---|\n| $«4^{-1} = -4»open$ | $4^{-1} = 1/4$ |",
    "# Pitfalls\n\n$«(1+2)^2 = 1 + 4»open$\n\n# Sums\n\n$«(1+2)^2 = 1 + 4»refuted$",
    "**Problem.** Which of these is even?\n\nWe get $«3 \\cdot 4 = 14»refuted$.",
    r"So $«3 = 8»refuted$.",
    "Solve $y = x + 3$, $y = x + 8$. Subtracting, we get\n$$«3 = 8»open$$\n\nSo they never meet.",
    r"So $«2 \cdot 4 = 9»refuted$. No other product is needed.",
]
OTHER_ARITHMETIC = [
    r"Now use floating point. Then $«0.1 + 0.2 = 0.3»open$ and $«2^{60} + 1 = 2^{60}»open$.",
    "# Octal sums\n\nWe have $«7 + 2 = 11»open$.\n\n# Decimal\n\nWe have $«7 + 2 = 11»refuted$.",
    r"With 16-bit integers, $«65535 + 2 = 1»open$.",
    r"By integer division, $«9/2 = 4»open$.",
    "# Setting\n\nThroughout, $R$ is a ring.\n\n# Squares\n\nWe have $«ab = ba»unproved$.",
]


@pytest.mark.parametrize(
    "text",
    [
        *OTHER_NOTATION,
        *OUT_OF_REACH,
        *EXCLUDED_POINTS,
        *NOT_VOUCHED_FOR,
        *OTHER_ARITHMETIC,
        *ROUNDED,
    ],
)
def test_notes_are_read_as_they_are_meant(notes, text):
    notes(text)


def test_a_dot_product_in_a_library_is_not_a_product_of_numbers(proof):
    given = r"$p, q \in \mathbb{R}^n$."
    proof(r"Then $«(p \cdot q)^2 = (p \cdot p)(q \cdot q)»unproved$.", given)


def test_an_equation_that_holds_at_a_point_is_not_differentiated(proof):
    steps = (
        "1.1 Setting $g'(t) = 0$ gives $c = 2t$. [given]\n\n"
        "2.1 There $«g''(t) = -c/t^2»unrefuted$. [step 1.1, algebra]"
    )
    proof(steps, r"Reals $c, t > 0$ and $g(t) = c \log t - 2t$.")


def test_a_letter_listed_after_reals_is_complex_if_its_formula_is(proof):
    proof(r"Then $«w^2 = a^2 + b^2»unproved$.", r"Reals $a, b$ and $w = a + ib$.")


@pytest.mark.parametrize(
    "finding", [r"Setting $g'(t) = 0$ gives $t = 2$.", r"Equality holds in the case $t = 2$."]
)
def test_a_value_found_at_one_point_is_neither_kept_nor_contradicted(proof, finding):
    steps = f"1.1 {finding} [given]\n\n2.1 So $«g(t) \\le 4»open$. [step 1.1, algebra]"
    proof(steps, r"A real $t > 0$ and $g(t) = t + 4/t$.")


def test_a_letter_that_names_an_integral_is_no_claim_about_it(proof):
    proof(r"We approximate $«A = \int_0^2 t^3\,dt»open$.")


@pytest.mark.parametrize("opening", ["From $u_0 = 3$ we get", "For $u_0 = 3$,"])
def test_another_start_gives_another_sequence(proof, opening):
    first = "1.1 From $u_0 = 1$ we get $u_k = 2^k$. [given]"
    proof(f"{first}\n\n2.1 {opening} $«u_1 = 2 \\cdot 3»open$. [step 1.1, algebra]")
