"""A result as people save and type it reads as the clean one does."""

import re
import unicodedata

import pytest

from checker.readers import read
from checker.resolve import outline
from checker.rules import check_document, check_library
from checker.rules.sample import ROOT, SAMPLE

CLEAN = SAMPLE[ROOT]


def body(change):
    head, heading, rest = CLEAN.partition("## Statement")
    return head + change(heading + rest)


FORMS = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "no final newline": CLEAN.rstrip(),
    "a blank first line": "\n" + CLEAN,
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "trailing tabs": body(lambda text: text.replace("\n", "\t\n")),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "headings in capitals": re.sub("## .*", lambda found: found[0].upper(), CLEAN),
    "headings in lower case": re.sub("## .*", lambda found: found[0].lower(), CLEAN),
    "headings with a colon": re.sub("(## .*)", r"\1:", CLEAN),
    "headings a level down": CLEAN.replace("## ", "### "),
    "Facts and Assumptions": CLEAN.replace("&", "and"),
    "citations in other case": CLEAN.replace("[step", "[STEP").replace(", F", ", f"),
    "tags with no spaces": CLEAN.replace(", F", ",F").replace(", given", " ,given"),
    "a full stop after the tags": CLEAN.replace("contra]", "contra]."),
    "no blank lines": CLEAN.replace("\n\n", "\n"),
    "many blank lines": CLEAN.replace("\n\n", "\n\n \n\n"),
    "indented steps": re.sub(r"\n(\d\.\d)", r"\n  \1", CLEAN),
    "bold labels": re.sub(r"\n(\d\.\d|\[F\d\])", r"\n**\1**", CLEAN),
    "labels with a full stop": re.sub(r"\n(\d\.\d)", r"\n\1.", CLEAN),
    "facts as a list": CLEAN.replace("\n[F", "\n- [F").replace("\n\n- [F2", "\n- [F2"),
    "the colon outside the bold": CLEAN.replace(":**", "**:"),
    "lead words without bold": CLEAN.replace("**", ""),
    "wrapped tags": CLEAN.replace("given, F1", "given,\nF1"),
    "no front matter": CLEAN[CLEAN.index("## Statement") :],
    **{
        f"{sign!r} for the tombstone": CLEAN.replace(" ∎", sign)
        for sign in (
            *(
                r" \square",
                r" $\square$",
                r" \qed",
                r" $\qed$",
                r" $\blacksquare$",
                "\n\n$$\\square$$",
            ),
            *(" QED", " Q.E.D.", " **QED**", " □", "∎", "\nQED", "\n\n∎"),
        )
    },
}


def reading(text):
    document = read("thm-even-root.md", text)
    blocks = [
        (
            block[:2],
            block.label,
            ["".join(text[slice(*formula.span)].split()) for formula in block.formulas],
            [link.name for link in block.links],
            [cited.label for cited in block.citations + block.mentions + block.elsewhere],
            [tag.word for tag in block.tags],
            bool(block.qed),
        )
        for block in document.results[0].blocks
    ]
    return blocks, check_document(document) + check_library(None, outline(document))


@pytest.mark.parametrize("form", FORMS)
def test_it_reads_as_the_clean_file(form):
    assert FORMS[form] != CLEAN
    assert reading(FORMS[form]) == (reading(CLEAN)[0], [])


def test_tags_in_capitals_are_understood():
    blocks, findings = reading(CLEAN.replace("assume-contra", "Assume-Contra"))
    assert blocks == reading(CLEAN)[0]
    assert [finding.rule for finding in findings] == ["tag-nonstandard"]


def test_accents_may_be_decomposed_in_a_name():
    text = CLEAN.replace("def-parity", "def-parité").replace("thm-even-root", "thm-é")
    path = unicodedata.normalize("NFD", "items/thm-é.md")
    document = read(path, text.replace("[[def-parité", "[[def-parite\u0301"))
    assert not check_document(document) + check_library(None, outline(document))


@pytest.mark.parametrize(
    "text",
    [
        "---\nid: week-one\ntitle: Notes\n---\n## Proof\n\n1.5 is more than $1$.",
        "## Facts about primes\n\n1.1 There are many.\n\n## Proof\n\nEasy.",
        f"A result looks like this:\n\n```markdown\n{CLEAN}```\n",
    ],
)
def test_notes_are_not_taken_for_a_result(text):
    assert read("notes.md", text).form == "notes"
