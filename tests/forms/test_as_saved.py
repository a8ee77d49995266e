"""A file as people save and type it gets the clean file's findings and verdicts."""

import re
import unicodedata

import pytest

RESULT = r"""---
id: lem-a
kind: lemma
title: Fréchet
deps: []
---
## Statement

A bound of Fréchet.

## Facts & Assumptions

**Given:** A real $\theta > 0$.

[F1] Squares are not negative.

## Proof

1.1 We have $2\theta \le \theta^2 + 1$. [F1, algebra]

1.2 Also $\sqrt{\theta^2} = \theta$. [given, algebra]

2.1 So $2 \cdot 3 - 1 = 4$. [step 1.1, step 1.2] ∎
"""
NOTES = r"""# Fréchet

**Lemma.** Let $\theta > 0$.

**Proof.** We have $2\theta \le \theta^2 + 1$. Also

$$
\sqrt{\theta^2} = \theta.
$$

So $2 \cdot 3 - 1 = 4$. ∎
"""
PAPER = r"""\section{Fréchet}
\begin{lemma}\label{é} Let $\theta > 0$. \end{lemma}
\begin{proof}[Proof of Lemma \ref{é}]
We have $2\theta \le \theta^2 + 1$. % Not $1 = 2$.
Also \[ \sqrt{\theta^2} = \theta. \]

So $2 \cdot 3 - 1 = 4$.
\end{proof}
"""
SIGNS = {
    r"\sqrt{\theta^2}": "√(θ²)",
    r"\theta": "θ",
    "^2": "²",
    r"\le": "≤",
    r"\cdot": "·",
    " - ": " − ",
}
WAYS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "mark": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no-break spaces": lambda text: re.sub(r"(?<=[\w.,#]) (?=[\w$\[\\=])", "\xa0", text),
    "décomposed": lambda text: unicodedata.normalize("NFD", text),
    "capitals": lambda text: re.sub(r"## .*|\*\*.*\*\*|\[[\w., ]+\]", lambda m: m[0].upper(), text),
    "lower case": lambda text: re.sub(r"## .*|\*\*.*\*\*|\[F1.*\]", lambda m: m[0].lower(), text),
    "and": lambda text: text.replace("&", "and"),
    "no blank lines": lambda text: re.sub(r"\n\n(?=\d|\*\*Proof)", "\n", text),
    "square": lambda text: text.replace("∎", r"$\square$"),
    "qed command": lambda text: text.replace("∎", r"\qed"),
    "qed letters": lambda text: text.replace("∎", "QED"),
    "unicode": lambda text: re.sub("|".join(map(re.escape, SIGNS)), lambda m: SIGNS[m[0]], text),
    "no front matter": lambda text: text.rpartition("---\n")[2],
}


@pytest.mark.parametrize(
    ("name", "text"),
    [("lem-a.md", RESULT), ("a.md", NOTES), ("a.tex", PAPER)],
    ids=["result", "notes", "paper"],
)
def test_every_way_of_saving(project, name, text):
    for way, saved in WAYS.items():
        project.write(f"{way}/{name}", saved(text))
    report, said = project.check("--ignore", "tag-nonstandard").json, {way: [] for way in WAYS}
    for row in (*report["claims"], *report["findings"]):
        said[row["path"].partition("/")[0]].append(row.get("verdict") or row["rule"])
    right = ["assumed", "proved", "proved", "refuted", "false-claim"]
    assert {way: found for way, found in said.items() if found != right} == {}
