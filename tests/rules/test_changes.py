import pytest

from checker.readers import read
from checker.resolve import Library, outline
from checker.resolve.changes import statement_change
from checker.resolve.impact import impact
from checker.rules import check_document
from checker.rules.catalog import RULES
from checker.rules.changes import false_pass, stale_citations, stale_stamps
from checker.rules.sample import PARITY, ROOT, SAMPLE, SQUARE

DOCUMENTS = {path: read(path, text) for path, text in SAMPLE.items()}
LIBRARY = Library(map(outline, DOCUMENTS.values()))


def edited(path, old, new):
    assert old in SAMPLE[path]
    return read(path, SAMPLE[path].replace(old, new))


def example(rule):
    return edited(*RULES[rule].edits[-1])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("integer, so is", "integer,\n   so is"),
        ("so is $n^2$.", "so is\n\n$$ n^2 $$."),
        ("Odd numbers have odd squares", "The square of an odd number"),
        ("so is", "so <!-- why? --> is"),
        ("\n", "\r\n"),
    ],
)
def test_reflowing_and_retitling_are_no_change(old, new):
    changed = edited(SQUARE, old, new)
    assert statement_change(DOCUMENTS[SQUARE], changed) is None
    assert stale_stamps(DOCUMENTS[SQUARE], changed) == []


def test_a_changed_statement_marks_the_facts_that_cite_it():
    changes = {"lem-odd-square": statement_change(DOCUMENTS[SQUARE], example("stale-citation"))}
    found = [f for item in LIBRARY.items.values() for f in stale_citations(LIBRARY, item, changes)]
    assert [(finding.message, finding.notes) for finding in found] == [
        (
            "[F2] cites lem-odd-square, whose statement has changed",
            (
                "old: If $n$ is an odd integer, so is $n^2$.",
                "new: If $n$ is a positive odd integer, so is $n^2$.",
            ),
        )
    ]

    def marks(new):
        return len(stale_citations(LIBRARY, outline(new), changes, DOCUMENTS[ROOT], new))

    assert marks(edited(ROOT, "[F2] An odd", "[F2] A positive odd")) == 0
    assert marks(edited(ROOT, "[F2] An odd", "[F7] An\nodd")) == 1


def test_a_long_statement_is_cut_down_to_what_changed():
    filler = "Much is said. " * 40
    old, new = (edited(SQUARE, "If $n$", f"{filler}Let $n > {k}$. {filler}If $n$") for k in (0, 1))
    changes = {"lem-odd-square": statement_change(old, new)}
    ((*_, notes),) = stale_citations(LIBRARY, LIBRARY.items["thm-even-root"], changes)
    assert ["n > 0" in notes[0], "n > 1" in notes[1]] == [True, True]
    assert all(len(note) < 200 and note.count("…") == 2 for note in notes)


def test_a_stamp_outlives_a_change_until_it_is_renewed():
    changed = example("stale-stamp")
    (finding,) = stale_stamps(DOCUMENTS[SQUARE], changed)
    assert finding.message == "the proof changed, but the `audited` stamp did not"
    renewed = read(SQUARE, changed.text.replace("2026-03-02", "2026-04-01"))
    assert stale_stamps(DOCUMENTS[SQUARE], renewed) == []
    assert stale_stamps(DOCUMENTS[ROOT], edited(ROOT, "The work", "All the work")) == []


def test_a_recorded_pass_must_be_true():
    failing = example("false-pass")
    (finding,) = false_pass(outline(failing), len(check_document(failing)))
    assert finding.place.line == 8
    assert false_pass(outline(DOCUMENTS[SQUARE]), 0) == []
    assert false_pass(outline(DOCUMENTS[ROOT]), 1) == []


def test_impact_runs_from_result_to_fact_to_step():
    root = edited(ROOT, "def-parity", "ex-nine")
    documents = DOCUMENTS | {ROOT: root}
    library = Library(map(outline, documents.values()))
    affected = impact(library, ["def-odd"], lambda one: documents[one.path])
    assert [(one.id, one.distance, one.via) for one in affected] == [
        ("lem-odd-square", 1, "def-parity"),
        ("ex-nine", 1, "def-parity"),
        ("thm-even-root", 2, "ex-nine"),
    ]
    assert [(q.label, q.steps) for q in affected[0].quotations] == [("F1", ("1.1", "2.1"))]


def test_impact_of_a_deleted_result():
    library = Library(outline(d) for path, d in DOCUMENTS.items() if path != PARITY)
    assert len(impact(library, ["def-parity"], lambda one: DOCUMENTS[one.path])) == 3
