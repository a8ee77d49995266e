import pytest

from checker.readers import is_page_text, read
from checker.rules import check_document

RESULT = """\
Doubling keeps a bound $x < y$

Statement

If $x < 1$ , then $2 x < 2$ .

Facts & Assumptions

Given: A real $x < 1$ .

[F1]

Order and scaling: a positive factor keeps $a < b$ .

Proof

1.1givenF1assume-case positivealgebra

By [F1], $2 x < 2 \\cdot 1$ .

2.1step 1.1algebra∎

So $2 x < 2$ .
"""
CHIPS = "LemmaStatement: AI-adaptedProof: AI-generatedprecheck passOpen item page →\n\n"
FURNITURE = "\nDepends on\n\nA title with $1 = 2$\n\nUsed by\n\nSources\n\nA book for $5\n"
PAGE = (
    "Scaling\n\n1 · Summary\n\nAll about $a = b$ .\n\n2 · Definitions, theorems and proofs\n\n"
    f"{CHIPS}{RESULT}\nRemarkOpen item page →\n\nOn signs\n\nNote that $- 1 < 0$ .\n\n"
    "3 · Examples, counterexamples and false statements\n\n"
    f"False statementConstruction: AI-generated\n\n{RESULT}{FURNITURE}"
)


def test_a_page_of_several_results():
    document = read("copy.txt", PAGE)
    assert [(result.kind, result.title) for result in document.results] == [
        ("lemma", "Doubling keeps a bound $x < y$"),
        ("remark", "On signs"),
        ("false-statement", "Doubling keeps a bound $x < y$"),
    ]
    assert [sum(len(b.formulas) for b in result.blocks) for result in document.results] == [6, 1, 6]
    assert {finding.rule for finding in check_document(document)} == {"technique-missing"}


def test_glued_tags_come_before_the_text():
    document = read("copy.txt", CHIPS + RESULT)
    *_, fact, first, last = document.results[0].blocks
    assert PAGE.count(document.text[slice(*fact.body)]) == 2
    assert document.text[slice(*first.body)] == "By [F1], $2 x < 2 \\cdot 1$ ."
    assert [document.text[slice(*tag.span)] for tag in first.tags] == [
        "given",
        "assume-case positive",
        "algebra",
    ]
    assert [document.text[slice(*cited.span)] for cited in last.citations] == ["1.1"]
    assert document.text[slice(*last.qed)] == "∎"


@pytest.mark.parametrize(
    "saved",
    [
        RESULT + "\n" + RESULT,
        (CHIPS + RESULT + "\n" + CHIPS + RESULT).replace("\n\n", "\n"),
        (CHIPS + RESULT + "\n" + CHIPS + RESULT).replace("\n", " \r\n"),
    ],
    ids=["without chips", "without blank lines", "with CRLF and trailing spaces"],
)
def test_other_copies_read_alike(saved):
    document = read("copy.txt", saved)
    assert [
        [(block.kind, block.label, len(block.formulas)) for block in result.blocks]
        for result in document.results
    ] == 2 * [
        [
            ("statement", "", 2),
            ("given", "", 1),
            ("fact", "F1", 1),
            ("step", "1.1", 1),
            ("step", "2.1", 1),
        ]
    ]


@pytest.mark.parametrize("text", ["", "Facts\n\nSome.\n\nProof\n\nEasy.", "EXAMPLES, first draft"])
def test_other_text_is_not_page_text(text):
    assert not is_page_text(text)
