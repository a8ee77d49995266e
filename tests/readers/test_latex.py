import random

import pytest

from checker.readers.latex import read_latex


def read(text):
    return read_latex("paper.tex", text)


def formulas(text):
    found = [f for result in read(text).results for b in result.blocks for f in b.formulas]
    return [text[slice(*formula.span)] for formula in sorted(found)]


def outline(text):
    return [
        (result.kind, result.id, [(b.kind, text[slice(*b.body)]) for b in result.blocks])
        for result in read(text).results
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$a$$b$ \(c\) \[d\] $$e$$", list("abcde")),
        (r"\begin{align*} a \\[2pt] b \end{align*}", [r"a \\[2pt] b"]),
        (r"\begin{alignat}{2} a \end{alignat}", ["a"]),
        (r"$a \text{ if $b$}$", [r"a \text{ if $b$}"]),
        ("% $a$\n50\\% of \\$5 is $b$ % $c$", ["b"]),
        ("$a % $\r\n b$", ["a % $\r\n b"]),
        (r"\verb|$a$| \url{x%y$} $b$", ["b"]),
        ("\\begin{verbatim}\n$a$ %\\end{verbatim} $b$", ["b"]),
        (r"\iffalse $a$ \ifx x \fi $b \iff c$ \fi $d$", ["d"]),
        (r"\begin{algorithmic} $i = i + 1$ \end{algorithmic}", []),
        (r"\title{$a$} \begin{document} $b$ \end{document} $c$", ["b"]),
        ("\\begin{document} |\\end{document}| $a$\n\\end{document} $b$", ["a"]),
        (r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be a \ee", ["a"]),
        (r"\newcommand{\hide}[1]{} \hide{$a$} \emph{$b$} } $c$", ["b", "c"]),
    ],
)
def test_what_is_a_formula(text, expected):
    assert formulas(text) == expected
    assert not read(text).findings


def test_an_unclosed_formula_costs_only_its_paragraph():
    text = "So $a = b\n\nand $c$."
    assert formulas(text) == ["c"]
    assert [(f.rule, f.place.column) for f in read(text).findings] == [("formula-unclosed", 4)]


def test_definitions():
    text = r"""\newcommand\R{\mathbb{R}} \renewcommand*{\half}[1]{\frac{#1}{2}} \let\eps=\epsilon
    \def\pair#1#2{(#1,#2)} \DeclarePairedDelimiter{\abs}{\lvert}{\rvert} % \def\no{1}"""
    assert read(text).macros == (
        ("R", 0, r"\mathbb{R}"),
        ("half", 1, r"\frac{#1}{2}"),
        ("eps", 0, r"\epsilon"),
        ("pair", 2, "(#1,#2)"),
        ("abs", 1, r"\left\lvert #1 \right\rvert "),
    )


@pytest.mark.parametrize("text", [r"\def\a{1} \def\a{2}", r"\newcommand{\a}[1][2]{#1}"])
def test_a_macro_without_one_plain_meaning_is_unreadable(text):
    (macro,) = read(text).macros
    assert macro.body.startswith(r"\unreadable")


def test_theorems_keep_their_proofs():
    text = r"""\newtheorem{satz}{Lemma}\section{A} One.
    \begin{thm}[Big]\label{big} Two. \end{thm}
    \begin{satz} Three. \label{small}\end{satz}
    \begin{proof} Four. \end{proof} Five.
    \section{B} \begin{proof}[Proof of Theorem~\ref{big}] Six. \end{proof}"""
    assert outline(text) == [
        ("", "", [("prose", "One."), ("prose", "Five.")]),
        ("theorem", "big", [("statement", "Two."), ("proof", "Six.")]),
        ("lemma", "small", [("statement", "Three."), ("proof", "Four.")]),
    ]


def test_a_line_of_comment_does_not_end_a_paragraph():
    text = "One\n% aside\n\\label{x}\ntwo.\n\nThree."
    assert [body for _, body in outline(text)[0][2]] == [text[:-8], "Three."]


def test_any_text_gives_spans_inside_it():
    rng = random.Random(1)
    pieces = r"""$ $$ \( \] \[ { } [ ] % \ x \begin \begin{proof} \end{proof} \begin{lemma} \verb
    \end{lemma} \begin{align} \end{align} \def \newcommand \section \label{a} \ref{a} \iffalse
    \begin{document} \end{document} \let"""
    pieces = [*pieces.split(), " ", "\n", "\n\n"]
    for _ in range(1000):
        text = "".join(rng.choices(pieces, k=rng.randrange(30)))
        for block in (block for result in read(text).results for block in result.blocks):
            assert 0 <= block.span.start < block.span.end <= len(text), text
            assert all(block.span.start <= f.span.start <= block.span.end for f in block.formulas)
