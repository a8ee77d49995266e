from pathlib import Path

import pytest

from checker.readers.latex_paper import Papers
from checker.readers.latex_sketch import sketch
from checker.rules.latex_papers import survey


def paper(body, preamble=""):
    return f"\\documentclass{{article}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def theorem(label, proof):
    statement = rf"\begin{{lemma}}\label{{{label}}} It holds.\end{{lemma}}"
    return rf"{statement}\begin{{proof}}{proof}\end{{proof}}" + "\n"


@pytest.fixture
def surveyed(tmp_path):
    def run(files, named="main.tex"):
        for name, text in files.items():
            (tmp_path / "paper" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "paper" / name).write_text(text)
        return survey(
            [tmp_path / "paper" / named],
            Papers(Path.read_text, lambda path: sketch(str(path), path.read_text())),
        )

    return run


def faults(parts):
    return [(path.name, f.place.line, f.rule) for path, p in parts.items() for f in p.findings]


def test_a_label_that_does_not_exist(surveyed):
    body = (
        "\\label{eq:main}\\eqref{eq:main} % \\ref{gone} \\label{eq:mian}\n\\cref{eq:main, eq:mian}"
    )
    (part,) = surveyed({"main.tex": paper(body)}).values()
    assert [(f.rule, f.place.line, f.hint) for f in part.findings] == [
        ("unknown-label", 4, "did you mean `eq:main`?")
    ]


def test_a_label_that_a_macro_may_make_is_not_an_error(surveyed):
    text = paper(r"\eq{a} \ref{eq:a}", r"\newcommand{\eq}[1]{\label{eq:#1}}")
    assert faults(surveyed({"main.tex": text})) == [("main.tex", 3, "label-unseen")]


def test_a_circle_across_files_is_reported_on_each_proof(surveyed):
    files = {
        "main.tex": paper(theorem("a", r"By Lemma~\ref{b}.") + r"\input{parts/one}"),
        "parts/one.tex": theorem("c", r"Use \ref{a}.") + theorem("b", r"By \cref{a}."),
    }
    parts = surveyed(files)
    assert faults(parts) == [("main.tex", 3, "proof-cycle"), ("one.tex", 2, "proof-cycle")]
    assert "a → b → a" in next(iter(parts.values())).findings[0].message


@pytest.mark.parametrize(
    "mention", [r"As in the proof of Lemma~\ref{a}.", r"This is used in \cref{a}.", r"By \ref{b}."]
)
def test_naming_a_theorem_is_not_resting_on_it(surveyed, mention):
    text = paper(theorem("a", r"By \ref{b}.") + theorem("b", mention))
    assert faults(surveyed({"main.tex": text})) == []


def test_a_chapter_is_checked_against_its_root(surveyed):
    files = {
        "main.tex": paper(r"\label{a}\include{parts/one}", r"\usepackage{amsmath,mine}"),
        "mine.sty": r"\newcommand{\two}{2}",
        "parts/one.tex": r"\ref{a}",
    }
    ((path, part),) = surveyed(files, "parts/one.tex").items()
    assert (path.name, part) == ("one.tex", ((("two", 0, "2"),), ()))


def test_inputs_that_loop_or_are_missing(surveyed):
    files = {"main.tex": paper("\\input{one}\n\\input{gone}"), "one.tex": r"\input main"}
    assert faults(surveyed(files)) == [
        ("main.tex", 4, "input-unread"),
        ("one.tex", 1, "input-unread"),
    ]


@pytest.mark.parametrize("name", ["../outside", "link"])
def test_an_input_outside_the_folder_is_not_read(surveyed, tmp_path, name):
    (tmp_path / "outside.tex").write_text(r"\def\a{1}")
    (tmp_path / "paper").mkdir()
    (tmp_path / "paper" / "link.tex").symlink_to(tmp_path / "outside.tex")
    (part,) = surveyed({"main.tex": paper(f"\\input{{{name}}}")}).values()
    assert part.macros == ()
    assert "outside the paper's folder" in part.findings[0].message


def test_a_preamble_may_input_what_comes_with_tex(surveyed):
    text = paper("Text.", r"\input{glyphtounicode}")
    assert faults(surveyed({"main.tex": text})) == [("main.tex", 1, "input-skipped")]
    files = {"main.tex": paper("Text.", r"\input{setup}"), "setup.tex": r"\input xy"}
    assert faults(surveyed(files)) == [("setup.tex", 1, "input-skipped")]
