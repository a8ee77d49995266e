import random

import pytest

from checker.readers.notes import read_notes


def read(text):
    return read_notes("notes.md", text)


def formulas(text):
    found = [f for result in read(text).results for b in result.blocks for f in b.formulas]
    return [text[slice(*formula.span)] for formula in sorted(found)]


def outline(text):
    return [
        (result.kind, [(block.kind, text[slice(*block.body)]) for block in result.blocks])
        for result in read(text).results
    ]


@pytest.mark.parametrize(
    "written",
    [
        "$a = b$",
        "$ a = b $",
        "$$a = b$$",
        "$$\na = b\n$$",
        "$$\r\na = b\r\n$$",
        "$$\n\na = b\n\n$$",
        r"\(a = b\)",
        r"\[ a = b \]",
        "$`a = b`$",
        "```math\na = b\n```",
        "~~~{math}\na = b\n~~~",
        "\\begin{align*}\na = b\n\\end{align*}",
        r"\begin{aligned}a = b\end{aligned}",
        r"\begin{gather}a = b\end{gather}",
        r"\begin{equation}a = b\end{equation}",
        r"\begin{alignat}{2}a = b\end{alignat}",
        "- item\n\n    $$a = b$$",
        "1. item\n\n    so $a = b$",
        "> $a = b$",
    ],
)
def test_every_delimiter(written):
    assert formulas(f"Text.\n\n{written}\n\nMore.") == ["a = b"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It costs $5 and $6.", []),
        ("From $5-$6.\n\nOr 5$ to 6$.", []),
        ("$n$ + 2 * 3 = 9", ["n"]),
        ("Pay $5 when $x = 1$, else $1,200.50.", ["x = 1"]),
        (r"Pay $5, so \(x\) is less ($y$).", ["x", "y"]),
        (r"It is \$5, and $\$2 + \$3$.", [r"\$2 + \$3"]),
        ("Take $2 n$ points and $3 x + 4 = $ this.", ["2 n", "3 x + 4 ="]),
        (r"$a$$b$ and $1 \text{ if $x$}$", ["a", "b", r"1 \text{ if $x$}"]),
        (r"\[a \\[2pt] b\]", [r"a \\[2pt] b"]),
        ("`$a$` and ``$b$ ` c`` but $c$", ["c"]),
        ("```python\n$a$\n\n1 + 1 = 3\n```\n$b$", ["b"]),
        ("Code:\n\n    echo $a$\n\n    1 + 1 = 3\n\n$b$", ["b"]),
        ('[asy]\nlabel("$a$");\n\n[/asy] $b$', ["b"]),
        ("<!-- $a$ --> ~~$b$~~ $c$", ["c"]),
        ("---\ntitle: $a$\n---\n$b$", ["b"]),
        ("---\n$a$\n\n---\n$b$", ["a", "b"]),
        ("$$\na\n> b\n- c\n$$", ["a\n> b\n- c"]),
    ],
)
def test_what_is_a_formula(text, expected):
    assert formulas(text) == expected
    assert not read(text).findings


def test_an_unclosed_formula_is_reported_and_costs_only_itself():
    text = "So $$a = b\n\nand then we have $$c = d$$ and \\(e\\)."
    assert formulas(text) == ["c = d", "e"]
    assert [(f.rule, f.place.column) for f in read(text).findings] == [("formula-unclosed", 4)]


@pytest.mark.parametrize(
    ("before", "calculation", "after"),
    [
        ("", "12 × 4 = 48", ""),
        ("She earns ", "3 * (5 + 2) = 21", " dollars."),
        ("- ", "1,200 / 4 = 300", "."),
        ("Total cost = ", "8 * $10 = $80", "."),
        ("Yes (since ", "24/8 = 3", ")."),
        ("So **", "2 + 2 = 4", "**"),
        ("B*(B+2) = ", "4*(4+2) = 24", " (too large)"),
        ("The digit sum of 29 is ", "2 + 9 = 11", ", no."),
        ("Then ", "2 + 3 = 5", " = 5x"),
    ],
)
def test_whole_calculations_need_no_delimiter(before, calculation, after):
    assert formulas(before + calculation + after) == [calculation]


@pytest.mark.parametrize(
    "text",
    [
        "x + 2 + 3 = 9",
        "a2 + 3 = 9",
        "3 x 2 + 1 = 7",
        "2 + 3 = 5x",
        "2 + 3 = 1 + y",
        "half of 8 + 2 = 6",
        "50% of 8 + 2 = 6",
        "the sum of 2 and 3 * 4 = 14",
        "√16 + 1 = 5",
        "3! + 1 = 7",
        "2 * 3 = 3!",
        "1 + 3 = 2²",
        "f(2 + 1) = 7",
        "1 + 2 +\n3 + 4 = 10",
        "1 + 2\n+ 3 + 4 = 10",
        "10 = 1 + 2\n+ 3 + 4",
        "half of\n8 + 2 = 6",
        "at 3:30 + 1 = 4:30",
        "12/25/2020 = 5",
        "pages 10-15 = 6 pages",
        "Day 1 + 2 = 7",
        "17 / 5 = 3 remainder 2",
        "17 ÷ 5 = 3 R 2",
        "7 / 2 = 3 1/2",
        "7 / 2 = 3 and a half",
        "1/4 = 25%",
        "1/3 = 0.333...",
        "1500 * 1000 = 1.5 million",
        "1 + 1 = 10 in binary",
        "5 + 10 = 6 (mod 9)",
        "1 + 1 != 3",
        "1 + 1 <= 3",
        "1 + 1 == 3",
        "1 = 2",
        "2^10 = 1024",
        "1,5 + 1 = 2,5",
    ],
)
def test_fragments_are_left_alone(text):
    assert formulas(text) == []


def test_definitions_are_collected_and_hidden():
    text = (
        "$$\\newcommand{\\half}[1]{\\frac{#1}{2}}$$\n\n\\DeclareMathOperator*{\\tr}{tr}\n\n"
        "`\\newcommand{\\no}{1}` $\\def\\two{2} \\half{4} = \\two$"
    )
    assert read(text).macros == (
        ("half", 1, r"\frac{#1}{2}"),
        ("tr", 0, r"\operatorname{tr}"),
        ("two", 0, "2"),
    )
    assert formulas(text) == [r"\half{4} = \two"]


def test_a_sentence_runs_through_displays():
    text = "We have\n\n$$a$$\n\n$$= b$$\n\nwhere it ends.\n\nNext."
    assert [body for _, body in outline(text)[0][1]] == [text[:-7], "Next."]


def test_a_theorem_ends_with_its_proof():
    text = "# A\n\nOne.\n\n**Lemma 2 (Tiny).** Two.\n*Proof.* Three.\n\nFour. ∎\n\nLemma 2 is it."
    assert outline(text) == [
        ("", [("prose", "A"), ("prose", "One."), ("prose", "Lemma 2 is it.")]),
        ("lemma", [("statement", "Two."), ("proof", "Three."), ("proof", "Four. ∎")]),
    ]


def test_a_theorem_without_a_proof_ends_with_its_statement():
    assert outline("> **Theorem.** One.\n>\n> Then two.\n\nThree.") == [
        ("", [("prose", "Three.")]),
        ("theorem", [("statement", "One."), ("statement", "Then two.")]),
    ]


def test_a_solution_goes_on_through_its_steps():
    text = "**Problem.** One.\n\nWhat is it?\n\nTwo.\n\n## Step 1\nThree.\n\nExercise 2. Four."
    (_, first), (_, second) = outline(text)
    assert [kind for kind, _ in first] == ["statement"] * 2 + ["proof"] * 3
    assert second == [("statement", "Four.")]


def test_sections_nest():
    text = "# A\n\n## B\n\nb\n\n## C\n\nD\n===\n"
    spans = {result.title: text[slice(*result.span)] for result in read(text).results}
    assert spans == {"A": text[:-6], "B": "## B\n\nb\n\n", "C": "## C\n\n", "D": "D\n===\n"}


def test_quote_marks_in_a_display_are_skipped():
    text = "> $$\n> a\n> = b\n> $$"
    (block,) = read(text).results[0].blocks
    assert text[slice(*block.formulas[0].span)] == "a\n> = b"
    assert "> = b" in [text[span.start : span.end + 3] for span in block.skipped]


def test_any_text_gives_blocks_that_hold_their_formulas():
    rng = random.Random(1)
    pieces = r"$ $$ \( \) \[ \] ``` ` # > - = 1 + x { } \begin{align} \end{align} \newcommand \a"
    pieces = [*pieces.split(), "**Theorem.**", "Proof.", "<!--", "-->", "∎", " ", " ", "\n", "\n\n"]
    for _ in range(1500):
        text = "".join(rng.choices(pieces, k=rng.randrange(30)))
        for block in (block for result in read(text).results for block in result.blocks):
            assert 0 <= block.span.start <= block.body.start <= block.body.end <= len(text), text
            for formula in block.formulas:
                assert block.span.start <= formula.span.start < formula.span.end <= block.span.end
