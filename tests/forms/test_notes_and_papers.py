"""Each way of writing a calculation in notes or a paper gets the right verdict from the command."""

import pytest

# `@` is where the value goes: 6 is right, and 7 is a slip.
SHARED = {
    "dollars": "We have $2 \\cdot 3 = @$.",
    "double dollars": "We have\n$$\n2 \\cdot 3 = @.\n$$",
    "round": r"We have \(2 \cdot 3 = @\).",
    "square": r"We have \[2 \cdot 3 = @.\]",
    "equation": "We have\n\\begin{equation}\\label{a}\n2 \\cdot 3 = @\n\\end{equation}",
    "gather": "We have\n\\begin{gather*}\n1 + 1 = 2 \\\\\n2 \\cdot 3 = @\n\\end{gather*}",
    "align": "We have\n\\begin{align}\n2(1 + 2) &= 2 + 4 \\nonumber \\\\[2pt]\n&= @.\n\\end{align}",
    "aligned": "We have $$\\begin{aligned} 2(1 + 2) &= 2 + 4 \\\\ &= @ \\end{aligned}$$",
    "continued side": "We have\n\\begin{align*}\n@ &= 1 + 2 \\\\\n&\\quad + 3\n\\end{align*}",
    "two displays": "We have\n\n\\[2(1 + 2) = 2 + 4\\]\n\n\\[= @.\\]",
    "macro": "\\newcommand{\\half}[1]{\\frac{#1}{2}}\n\nWe have $\\half{12} = @$.",
    "operator": "\\DeclareMathOperator{\\lcm}{lcm}\n\nWe have $\\lcm(2, 3) = @$.",
    "boxed": r"We have $2 \cdot 3 = \boxed{@}$.",
    "tag": r"We have \[2 \cdot 3 = @ \tag{1}\]",
    "text": r"We have \[2 \cdot 3 = @ \quad \text{(by counting)}\]",
    "units": r"We have $2 \text{ cm} + 4 \text{ cm} = @ \text{ cm}$.",
    "money": r"We pay $\$2 + \$4 = \$@$.",
    "unicode": "We have $2² + √4 · (2 − 1) = @$.",
    "intertext": r"So \begin{align*} 1 + 1 &= 2 \\ \intertext{and} 2 \cdot 3 &= @ \end{align*}",
    "tex comment": "We have \\[2 \\cdot 3 % = 5\n= @\\]",
    "hypothesis": "Let $c = 2$.\n\nThen $3c = @$.",
}
NOTES = SHARED | {
    "fence": "We have\n\n```math\n2 \\cdot 3 = @\n```",
    "prices": "They cost $5 and $6, and $2 \\cdot 3 = @$.",
    "code": "Not `$1 = 2$`, nor\n\n```\n$1 = 2$\n```\n\nWe have $2 \\cdot 3 = @$.",
    "quoted": "> We have\n> $$\n> 2 \\cdot 3\n> = @\n> $$",
    "plain": "She has 2 × 3 = @ apples.",
    "plain money": "Total: $1,200 / 200 = $@.",
    "list": "Let $c = 2$.\n\n- First, $2c = 4$\n- Second, $3c = @$",
    "subsection": "# A\n\nLet $c = 2$.\n\n## B\n\nThen $3c = @$.",
    "theorem": "**Lemma.** Let $c = 2$. Then it is even.\n\n*Proof.* We have $3c = @$. ∎",
    "equation solved": "Solve $2x + 1 = 13$.\n\nWe have $2x = 12$, so $x = @$.",
}
PAPERS = SHARED | {
    "comment": "% $1 = 2$\nWe have $2 \\cdot 3 = @$. \\verb|$1 = 2$|",
    "styled": r"\noindent\emph{Let}~$c = 2$. Then~$3c = @$.",
    "theorem": r"\begin{lemma} Let $c = 2$. \end{lemma} \begin{proof} Then $3c = @$. \end{proof}",
    "section": r"\section{A} Let $c = 2$. \begin{lemma} We have $3c = @$. \end{lemma}",
    "items": r"Let $c = 2$. \begin{itemize} \item $2c = 4$ \item $3c = @$ \end{itemize}",
}
FORMS = {f"{name}.md": text for name, text in NOTES.items()}
FORMS |= {f"{name}.tex": text for name, text in PAPERS.items()}


def verdicts(project, files):
    """By file, the verdicts that are not `assumed`."""
    for name, text in files.items():
        project.write(name, text)
    found = {name: [] for name in files}
    for claim in project.check().json["claims"]:
        found[claim["path"]] += [claim["verdict"]] * (claim["verdict"] != "assumed")
    return found


def test_a_true_line_is_proved_in_every_form(project):
    found = verdicts(project, {name: text.replace("@", "6") for name, text in FORMS.items()})
    assert {name: said for name, said in found.items() if set(said) != {"proved"}} == {}


def test_a_slip_is_refuted_in_every_form(project):
    found = verdicts(project, {name: text.replace("@", "7") for name, text in FORMS.items()})
    assert {name: said for name, said in found.items() if said.count("refuted") != 1} == {}


def test_a_hypothesis_ends_with_its_section_or_theorem(project):
    use = r"We have $\sqrt{c^2} = c$."
    files = {
        "section.md": f"# A\n\nLet $c > 0$.\n\n{use}\n\n# B\n\n{use}",
        "theorem.md": f"**Lemma.** Let $c > 0$.\n\n*Proof.* {use} ∎\n\n{use}",
        "section.tex": rf"\section{{A}} Let $c > 0$. {use} \section{{B}} {use}",
        "theorem.tex": rf"\begin{{lemma}} Let $c > 0$. {use} \end{{lemma}} {use}",
    }
    found = verdicts(project, files)
    assert {name: [v == "proved" for v in said] for name, said in found.items()} == {
        name: [True, False] for name in files
    }


def test_what_is_no_error(project):
    texts = [
        "We get $1/3 = 0.333$, and 2 / 3 = 0.67.",
        "Solve $x^2 = 2x + 3$.",
        "Suppose that $1 = 2$.",
        "## Proof\n\nWe have $1 < 2$ by [F1] and [[missing]], as in step 4.1.",
        r"We have $1 \text{ m} = 100 \text{ cm}$.",
    ]
    for number, text in enumerate(texts):
        project.write(f"{number}.md", text)
    run = project.check()
    assert (run.status, len(run.verdicts)) == (0, 6)


def test_a_slip_in_an_input_file_is_reported_there_and_follows_the_macros(project):
    body = r"\begin{document} \input{parts/one} \end{document}"
    project.write("paper.tex", r"\documentclass{article} \input{macros}" + body)
    project.write("macros.tex", r"\newcommand{\six}{6}")
    project.write("parts/one.tex", "Text.\n\nWe have $2 \\cdot 3 = \\six$.")
    run = project.check("paper.tex")
    assert (run.found, run.verdicts) == ([], ["proved"])
    project.edit("macros.tex", "6", "7")
    for named in ("paper.tex", "parts/one.tex", "."):
        (found,) = project.check(named).json["findings"]
        assert (found["path"], found["line"], found["column"]) == ("parts/one.tex", 3, 10)


def test_references_are_citations(project):
    lemma = r"\begin{lemma}\label{%s} It holds. \end{lemma} \begin{proof} By \ref{%s}. \end{proof}"
    project.write(
        "paper.tex", "\n".join(lemma % pair for pair in (("a", "b"), ("b", "a"), ("c", "d")))
    )
    run = project.check()
    assert (run.status, [rule for _, rule in run.found]) == (
        1,
        ["proof-cycle"] * 2 + ["unknown-label"],
    )


@pytest.mark.parametrize("name", ["notes.md", "paper.tex"])
def test_a_file_with_nothing_to_check_is_no_pass(project, name):
    project.write(name, "It costs \\$5.")
    assert project.check(name).status == 2


@pytest.mark.parametrize("name", ["notes.md", "paper.tex"])
def test_a_file_that_is_not_utf8_says_so(project, name):
    project.write(name, "Café: $1 < 2$.".encode("latin-1"))
    run = project.check(name)
    assert run.status == 1
    assert "not UTF-8" in run.json["findings"][0]["message"]
