import random

import pytest

from checker.model.document import Macro
from checker.model.notation import show
from checker.syntax.chains import Chain, split_formula
from checker.syntax.latex import parse_formula
from checker.syntax.layout import UnreadableError
from checker.syntax.lexicon import Lexicon
from checker.syntax.meaning import read_side
from checker.syntax.symbols import SYMBOLS


def chains(tex, macros=()):
    return [piece for piece in split_formula(tex, macros) if isinstance(piece, Chain)]


def reading(tex, **lexicon):
    (chain,) = chains(tex)
    return read_side(chain.sides[0].words, Lexicon(**lexicon))


@pytest.mark.parametrize(
    ("tex", "meaning"),
    [
        (r"y^45", "y**4*5"),
        (r"\frac34x", "(3/4)*x"),
        (r"y^\frac12", "y**(1/2)"),
        (r"-a^2", "-a**2"),
        (r"a - b - c", "a - b - c"),
        (r"a \cdot -b", "a*(-b)"),
        (r"3{,}500 + 2\,000 + 1,250", "3500 + 2000 + 1250"),
        (r"\gcd(12,180)", "gcd(12, 180)"),
        (r"\sin 3x \cos x", "sin(3*x)*cos(x)"),
        (r"\cos^2 t + 1", "cos(t)**2 + 1"),
        (r"\tan^{-1} t", "arctan(t)"),
        (r"\log_3 81", "log(81, 3)"),
        (r"|a||b|", "|a|*|b|"),
        (r"\big|2|a|-1\big|", "|2*|a| - 1|"),
        (r"\lVert v \rVert_2^2", "norm(v, 2)**2"),
        (r"{n \choose 2}", "binomial(n, 2)"),
        (r"\sqrt[3]{x}", "root(x, 3)"),
        (r"\sum_{k<n} k^2 + 1", "sum(k**2, k, 0, n - 1) + 1"),
        (r"\sum_{i=1}^n i", "sum(i, i, 1, n)"),
        (r"\int_0^1 t + 1 \,\mathrm{d}t", "integral(t + 1, t, 0, 1)"),
        (r"\int_1^2 \frac{1}{t} dt", "integral(1/t, t, 1, 2)"),
        (r"\lim_{t \to 1^+} t", "limit+(t, t, 1)"),
        (r"\frac{d}{dt} t^2", "derivative(t**2, t, t)"),
        (r"f_n'(0)", "f'_n(0)"),
        (r"a_k^{+}", "a⁺_k"),
        (r"\mathbb{E} X^2", "E(X**2)"),
        (r"(α − 1)² · √2", "(α - 1)**2*sqrt(2)"),
        (r"\boxed{1 + 2} \tag{3}", "1 + 2"),
        (
            r"\begin{cases} 1 & \text{if } x > 0, \\ 0 & \text{otherwise} \end{cases}",
            "cases(1, x > 0, 0, true)",
        ),
    ],
)
def test_a_formula_is_read_as_it_is_printed(tex, meaning):
    assert show(parse_formula(tex)) == meaning


@pytest.mark.parametrize(
    "tex",
    [
        r"1 + 2 + \dots + n",
        r"a \pm b",
        r"(1\,2)(2\,3)",
        r"0.\overline{3}",
        r"0.1\overline{6}",
        r"|2|x|-1|",
        r"\unheard{x}",
        r"x^2 + O(x^3)",
        r"F(x)|_0^1",
        r"\lim_{n \to \infty} a_n + b_n",
        r"n!!",
        "(" * 200 + "x" + "+1)" * 200,
    ],
)
def test_what_cannot_be_read_whole_is_not_read_at_all(tex):
    with pytest.raises(UnreadableError):
        parse_formula(tex)


@pytest.mark.parametrize(
    ("tex", "first", "second"),
    [
        ("1/2n", "1/(2*n)", "(1/2)*n"),
        (r"\cos x/2", "cos(x)/2", "cos(x/2)"),
        (r"3\frac12", "3*(1/2)", "3 + 1/2"),
    ],
)
def test_ambiguous_notation_has_two_readings(tex, first, second):
    found = reading(tex)
    assert (show(found.term), show(found.other)) == (first, second)


def test_a_bracket_is_an_argument_or_a_factor_as_the_text_declares():
    assert show(reading("a(b+c)", numbers=frozenset("a")).term) == "a*(b + c)"
    assert not reading("a(b+c)", functions=frozenset("a")).guessed
    undeclared = reading("a(b+c)")
    assert (undeclared.term.op, undeclared.guessed) == ("apply", True)


@pytest.mark.parametrize("tex", ["(13)", "[2]", r"A \cup B", r"\frac{dy}{dx}", "(f+g)(x)", "101_2"])
def test_notation_that_is_not_arithmetic_is_one_atom(tex):
    assert reading(tex).term.op == "opaque"


@pytest.mark.parametrize(
    ("tex", "signs"),
    [
        (r"a = b \le c", [("=", "<=")]),
        (r"a = 1, \quad b \not= 2", [("=",), ("!=",)]),
        (r"\begin{aligned} a &= b \\ &< c \\ d &= 1 \end{aligned}", [("=", "<"), ("=",)]),
        (r"\{x : x > 0\} = A", [("=",)]),
        (r"3 | 12", [("∣",)]),
        (r"a <_P b", [("<*",)]),
        (r"2:3 = 4:6", [("=",)]),
    ],
)
def test_chains_are_split_at_the_top_level(tex, signs):
    assert [chain.signs for chain in chains(tex)] == signs


def test_a_side_keeps_its_place_through_a_macro():
    tex = r"1 + \half{x} = y"
    (chain,) = chains(tex, (Macro("half", 1, r"\frac{#1}{2}"),))
    left = chain.sides[0]
    assert tex[left.start : left.end] == r"1 + \half{x}"
    assert show(read_side(left.words, Lexicon()).term) == "1 + x/2"


def test_a_macro_that_never_settles_is_unreadable():
    (chain,) = chains(r"\loop = 1", (Macro("loop", 0, r"\loop\loop"),))
    with pytest.raises(UnreadableError):
        read_side(chain.sides[0].words, Lexicon())


def test_any_text_gives_terms_or_a_reason():
    rng = random.Random(7)
    parts = [*SYMBOLS, *"xyf12()+-^_{}|/,=" * 12, r"\int_0^1", r"\frac{d}{dx}", r"\sum_{k<n}"]
    parts += [r"\begin{cases}", r"\end{cases}", r"\text{a}", r"\left", r"\mathbb", "\\", "%"] * 3
    outcomes = set()
    for _ in range(4000):
        for chain in chains(" ".join(rng.choices(parts, k=rng.randint(1, 9)))):
            for side in chain.sides:
                try:
                    outcomes.add(bool(show(read_side(side.words, Lexicon()).term)))
                except UnreadableError as error:
                    outcomes.add(None if str(error) else "no reason")
    assert outcomes == {True, None}
