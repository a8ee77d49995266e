"""The rules for notes and LaTeX papers. Their checks load a LaTeX parser, so they live apart."""

from checker.rules.rule import Edit, error, warning

_LEMMAS = r"""\begin{lemma}\label{odd} An odd number has an odd square. \end{lemma}
\begin{proof} %s \end{proof}
\begin{lemma}\label{even} An even square has an even root. \end{lemma}
\begin{proof} By Lemma~\ref{odd}. \end{proof}"""
_PAPER = "\\documentclass{article}\n%s\\begin{document}\n%s\n\\end{document}"

RULES = (
    warning(
        "formula-unclosed",
        "A formula in notes or a paper is opened and never closed, so it was not checked.",
        Edit("", r"We have \[ 2 + 2 = 4. \]", r"We have \[ 2 + 2 = 4."),
    ),
    error(
        "unknown-label",
        "A `\\ref`, `\\eqref`, `\\cref` or the like names a label that no file of the paper has.",
        Edit("", r"\section{Sums}\label{sums} See \ref{sums}.", r"\section{Sums} See \ref{sums}."),
    ),
    warning(
        "label-unseen",
        "A label was not found, but it may exist: a macro makes labels, or a file of the paper "
        "could not be read.",
        Edit(
            "",
            r"\label{eq:sum} See \ref{eq:sum}.",
            r"\newcommand{\name}[1]{\label{eq:#1}} \name{sum} See \ref{eq:sum}.",
        ),
    ),
    error(
        "proof-cycle",
        "Theorems' proofs cite each other in a circle. Merely naming a theorem, as in \"the proof "
        'of Theorem 2" or "used in Theorem 2", does not count.',
        Edit("", _LEMMAS % "Expand it.", _LEMMAS % r"By Lemma~\ref{even}."),
    ),
    error(
        "input-unread",
        "An `\\input` or `\\include` names a file that is missing, lies outside the paper's "
        "folder, or includes itself. That file was not checked.",
        Edit("", _PAPER % ("", "$1 < 2$"), _PAPER % ("", r"$1 < 2$ \input{../elsewhere}")),
    ),
    warning(
        "input-skipped",
        "An `\\input` in the preamble, or one whose name is made by a macro, could not be "
        "followed. Formulas that use its macros stay open.",
        Edit("", _PAPER % ("", "$1 < 2$"), _PAPER % ("\\input{../macros}\n", "$1 < 2$")),
    ),
)
