import pytest


@pytest.mark.parametrize(
    "text",
    [
        r"The total is $«17 \times 3 = 41»refuted$ apples.",
        r"So $«2/3 = 0.667»suspect$ and $«2/3 = 0.75»refuted$.",
        r"The share is $«0.4 \times 100 = 40\%»suspect$.",
        r"We get $«3 + 4 = 7 \times 2»suspect = 14$.",
        r"Dividing, $«23 \div 5 = 4»unrefuted$ with remainder $3$.",
        r"So $«2 \text{ hours} = 120 \text{ minutes}»open$.",
        r"The area is $«4 \times 5 = 20 \text{ cm}^2»proved$.",
        r"We have $«2\frac{1}{2} = \frac{5}{2}»proved$.",
        r"Thus $«\log 1000 = 3»unrefuted$.",
        r"Solve $«x^2 - 5x + 6 = 0»unrefuted$.",
        r"We have $2x + 3 = 11$, so $«x = 4»proved$.",
        r"We have $2x + 3 = 11$, so $«x = 7»refuted$.",
        r"We have $x^2 = 9$, so $«x = 3»unrefuted$.",
        r"We have $x + y = 5$. Rearranging, $«y = 5 + x»refuted$.",
        r"We have $x + y = 5$. The second equation is $«x - y = 1»unrefuted$.",
        r"The first root is $x = 1$. So $«x = 2»unrefuted$ is the other.",
        r"Expanding, $«(a+1)^2 = a^2 + 3a + 1»refuted$.",
        r"Let $g(t) = t^2 + 1$. Then $«g(3) = 9»refuted$.",
        r"Combining the solutions, we get $«x = 1»unrefuted, \quad «x = 5»unrefuted$.",
        r"So $«\cos t = \frac{3}{2}»unrefuted$. That lies outside the range.",
        r"There are $«23 \div 5 = 4»unrefuted$ full boxes and a remainder of $3$.",
        r"Hence $\sum_{i=1}^{m-1} (m-i) = «\sum_{i=1}^{m-1} i = \frac{(m-1)m}{2}»unrefuted$.",
        r"Hence $\sum_{i=1}^{m} (m+1-i) = «\sum_{i=1}^{m} i = \frac{(m-1)m}{2}»unproved$.",
        "**Problem.** Given that $b_m = 3$, find $b_{m-1}$.\n\nSo $«b_{m-1} = 12»unrefuted$.",
        "**Problem.** Move the line $y = x$.\n\nThe equation of its image is $«y = x+1»unrefuted$.",
        "Let $c > 0$.\n\nLater, $«|c| = c»proved$.",
        "# One\n\nLet $c > 0$.\n\n# Two\n\nHere $«|c| = c»unproved$.",
        "**Problem.** If $«3y = 12»assumed$, find $y$.\n\nThen $«y + 1 = 5»proved$.",
        "**Problem.** Show that $g(2) = 3$.\n\nThen $«g(2) + 1 = 4»unproved$.",
        "$$(a+b)^2 = (a+b)(a+b)$$\n$$= «a^2 + 2ab + b^2$$\n$$= b^2 + 2ab + a^2»proved$$",
    ],
)
def test_worked_solutions_are_read_as_people_write_them(notes, text):
    notes(text)
