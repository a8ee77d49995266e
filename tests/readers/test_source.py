from checker.readers import read
from checker.rules.sample import PAGE, ROOT, SAMPLE, SQUARE


def blocks(body, path="items/lem-case.md"):
    document = read(path, body)
    return document, document.results[0].blocks


def text(document, span):
    return document.text[span.start : span.end]


def test_a_result_is_cut_into_blocks_with_exact_spans():
    document, found = blocks(SAMPLE[SQUARE], SQUARE)
    assert [(block.kind, block.section, block.label) for block in found] == [
        ("statement", "Statement", ""),
        ("given", "Facts & Assumptions", ""),
        ("fact", "Facts & Assumptions", "F1"),
        ("technique", "Proof", ""),
        ("step", "Proof", "1.1"),
        ("step", "Proof", "1.2"),
        ("step", "Proof", "2.1"),
    ]
    assert text(document, found[1].body) == "An odd integer $n$."
    assert [text(document, link.span) for link in found[2].links] == ["[[def-parity]]"]
    step = found[4]
    assert text(document, step.body) == "By [F1], write $n = 2k+1$. [given, F1, choose]"
    assert [(text(document, f.span), f.display) for f in step.formulas] == [("n = 2k+1", False)]
    assert [text(document, tag.span) for tag in step.tags] == ["given", "choose"]
    last = found[-1]
    assert [text(document, cited.span) for cited in last.citations] == ["1.1", "1.2", "F1"]
    assert [(cited.label, cited.plural) for cited in last.mentions] == [
        ("1.1", True),
        ("1.2", True),
    ]
    assert [text(document, span) for span in last.skipped] == ["[step 1.1, step 1.2, F1]", "∎"]


def test_a_step_of_another_proof_is_kept_apart():
    _, found = blocks(SAMPLE[ROOT], ROOT)
    assert not found[-1].mentions
    assert [(c.label, c.result) for c in found[-1].elsewhere] == [("1.2", "lem-odd-square")]


def test_a_fact_gives_all_the_steps_of_a_list_to_the_proof_that_it_names():
    _, found = blocks("## Facts\n[F1] Step 1.1 and step 1.2 of [[a]].\n## Proof\n1.1 So. [F1] ∎")
    assert [(c.label, c.result) for c in found[0].elsewhere] == [("1.1", "a"), ("1.2", "a")]


def test_facts_and_steps_run_on_over_paragraphs():
    document, found = blocks(
        "## Facts & Assumptions\n\n[F1] We have\n\n$$a = b$$\n\nalways.\n\n"
        "## Proof\n\n1.1 Thus [given, F1]\n\n$$\nx = [1]\n$$\n\n[given, F1]\n\n2.1 So. ∎ [step 1.1]"
    )
    assert [text(document, block.span)[-7:] for block in found] == ["always.", "en, F1]", "ep 1.1]"]
    assert [formula.display for block in found for formula in block.formulas] == [True, True]
    assert [tag.word for tag in found[1].tags] == ["given"]
    assert len(found[1].tag_lists) == 2
    assert [cited.label for cited in found[2].citations] == ["1.1"]


def test_wrapped_prose_starts_no_fact_or_step():
    _, found = blocks(
        "## Facts & Assumptions\n[F1] One.\n\n[F2] As\n[F1] says, and as\n[F3] says.\n"
        "## Proof\n1.1 By steps 1.1 and\n1.2 we get [F2]\nit. [F1]"
    )
    assert [block.label for block in found] == ["F1", "F2", "1.1"]
    assert [cited.label for cited in found[2].citations] == ["F1"]
    assert [cited.label for cited in found[2].mentions] == ["1.1", "1.2", "F2"]


def test_a_range_cites_what_is_declared_between_its_ends():
    _, found = blocks(
        "## Facts\n[F1] A.\n\n[A2] B.\n\n[F3] C.\n\n[F4] D.\n## Proof\n"
        "1.1 A. [given]\n\n1.10 B. [given]\n\n2.1 By [F1]–[F4] and steps 1.1 to 2.1. [given]"
    )
    assert [(cited.label, cited.inside) for cited in found[-1].mentions] == [
        ("F1", False),
        ("F3", True),
        ("F4", False),
        ("1.1", False),
        ("1.10", True),
        ("2.1", False),
    ]


def test_a_note_keeps_its_mathematics():
    _, found = blocks("## Proof\n1.1 Suppose so. [assume-case $n \\in [0, 1]$, given]")
    assert [tag[:2] for tag in found[0].tags] == [("assume-case", "$n \\in [0, 1]$"), ("given", "")]


def test_code_and_comments_are_inert():
    document, found = blocks(
        "## Proof\n<!-- 9.9 $ -->\n1.1 Type ``` or `$x`. [given] <!-- [[a]] -->\n\n"
        "```tikz\n## Remarks\n\n2.1 $y$ [[b]]\n```\n\n2.1 So $z$. [step 1.1] ∎\n"
    )
    assert [(block.label, len(block.formulas), block.links) for block in found] == [
        ("1.1", 0, ()),
        ("2.1", 1, ()),
    ]
    assert [tag.word for tag in found[0].tags] == ["given"]
    assert len(document.comments) == 2
    assert "math-unclosed" not in {finding.rule for finding in document.findings}


def test_a_counterexample_in_prose_is_part_of_the_statement():
    _, found = blocks("## Counterexample\nTake $x = 1$.\n## Verification\n1.1 So. [given] ∎")
    assert [block.kind for block in found] == ["statement", "step"]


def test_broken_front_matter_leaves_the_kind_and_the_body():
    document, found = blocks("---\nkind: [\n---\n## Statement\n$1 = 2$", "items/fs-one.md")
    assert (document.results[0].kind, document.results[0].front) == ("false-statement", {})
    assert len(found[0].formulas) == 1


def test_a_page_is_one_result_of_prose():
    document = read(PAGE, SAMPLE[PAGE] + "\nSee [[def-parity]].\n", "page")
    (result,) = document.results
    assert (document.form, result.id, result.title) == ("page", "parity", "Parity")
    assert [link.name for link in result.blocks[0].links] == ["def-parity"]
    assert not read("pages/_category.md", "---\ntitle: Parity\n---\n", "page").results
