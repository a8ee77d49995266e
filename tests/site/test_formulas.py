import random
import re
from xml.etree import ElementTree

import pytest

from checker.model.document import Macro
from checker.site.formulas import Mark, Typesetter
from checker.site.plain import plain

TYPESETTER = Typesetter([Macro("R", 0, r"\mathbb{R}"), Macro("bad", 0, r"\frac{")])


def marked(text):
    """Typesets a formula with a mark on the sign after each @."""
    offsets = [at.start() - index for index, at in enumerate(re.finditer("@", text))]
    marks = [Mark(offset, "proved", f"c{offset}") for offset in offsets]
    return "".join(TYPESETTER.pieces(text.replace("@", ""), False, marks))


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        (r"a @= b @\le c", "=≤"),
        (r"\sum_{k=1}^n k @\ne 0", "≠"),
        (r"a @:= b @\equiv c \pmod 3", "=≡"),
        (r"\begin{aligned}a &@= b\\ &@> c\end{aligned}", "=&gt;"),
        (r"\sin^2 + \cos^2 @= 1", "="),
        (r"\boxed{d @\mid n}", "∣"),
    ],
)
def test_a_mark_stands_on_its_own_sign(text, signs):
    html = marked(text)
    assert "".join(re.findall(r'<mover class="claim[^>]*><mo[^>]*>([^<]*)', html)) == signs
    assert "badge" not in html


@pytest.mark.parametrize("text", [r"\nosuch @= 1", r"a @\overset{!}{=} b", "\ue000 @= 1"])
def test_a_mark_with_no_sign_to_carry_it_stands_beside(text):
    assert marked(text).count("claim proved badge") == 1


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (r"$\sqrt{2} \notin \R$ & <more>", "√2 ∉ ℝ & <more>"),
        (r"$x^{n+1}_k = \frac{a+b}{2}$", "xₖⁿ⁺¹ = (a+b)/2"),
        (r"$e^{2x}$, $\binom{n}{k}$", "e^(2x), (n choose k)"),
        (r"$\alpha*\beta \hbox{ in } \overline{A}$", "α∗β in A\u0305"),
        (r"$\bad$ costs \$5", r"\bad costs \$5"),
    ],
)
def test_titles_as_plain_text(title, text):
    assert plain(TYPESETTER.line(title)) == text


@pytest.mark.parametrize("tex", [r"\hat" * 20_000 + " x", "x^{" * 20_000 + "}" * 20_000], ids=len)
def test_a_formula_too_deep_to_typeset_shows_its_source(tex):
    assert TYPESETTER.pieces(tex) == [f'<code class="tex" title="Not typeset">{tex}</code>']


def test_breaking_a_formula_keeps_it_whole_and_well_formed():
    parts = ["a", "+", "=", r"\le ", ",", r"\frac{a=b}{c+d}", "x^{a+b}", r"\left(a+b\right)", "{}"]
    parts += [r"\overset{+}{=}", r"\sqrt{a,b}", r"\begin{cases}a=b&c\end{cases}", r"\sum_{k=1}^n "]
    chance, broken = random.Random(7), 0
    for _ in range(300):
        tex = "".join(chance.choices(parts, k=8))
        pieces = TYPESETTER.pieces(tex)
        leaves = [text for piece in pieces for text in ElementTree.fromstring(piece).itertext()]
        assert leaves == list(ElementTree.fromstring(TYPESETTER.mathml(tex)).itertext())
        broken += len(pieces) > 1
    assert broken > 100
