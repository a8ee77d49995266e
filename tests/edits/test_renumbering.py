import os
import random
import re
import subprocess

import pytest

from checker.edits.renumbering import renumber
from checker.edits.text import applied
from checker.readers import read
from checker.rules import check_document

HEAD = "---\nid: lem-a\nkind: lemma\ntitle: A\ndeps: []\n---\n## Statement\n\nIt holds.\n\n"
HEAD += "## Facts & Assumptions\n\n**Given:** Nothing.\n\n## Proof\n\n"


def proof(*paragraphs):
    return HEAD + "\n\n".join(paragraphs) + "\n"


def outcome(text):
    done = renumber([read("items/lem-a.md", text)])
    reasons = [refusal.reason for refusal in done.refusals.values()]
    return applied(text, done.edits.get("items/lem-a.md", ())), reasons


INSERTED = proof(
    "1.1 One. [given]",
    "9.9 New, by step 1.1, with $1.2 < 2.1$. [step 1.1]",
    "1.2 Two. [given]",
    "2.1 Three, by Steps 1.2 and 9.9. [step 1.2, step 9.9]",
    "3.1 So, by step 2.1. [step 2.1] ∎",
    "## Remarks",
    "Step 2.1 is Theorem 2.1 elsewhere; `step 2.1` is code.",
)
SETTLED = proof(
    "1.1 One. [given]",
    "1.2 Two. [given]",
    "2.1 New, by step 1.1, with $1.2 < 2.1$. [step 1.1]",
    "3.1 Three, by Steps 1.2 and 2.1. [step 1.2, step 2.1]",
    "4.1 So, by step 3.1. [step 3.1] ∎",
    "## Remarks",
    "Step 3.1 is Theorem 2.1 elsewhere; `step 2.1` is code.",
)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.rstrip(),
        lambda text: re.sub(r"\n\n(?=\d\.)", "\n", text),
        lambda text: re.sub(r"(?m)^(\d\.\d)", r"**\1**", text),
    ],
)
def test_a_new_step_settles(saved):
    assert outcome(saved(INSERTED)) == (saved(SETTLED), [])
    assert outcome(saved(SETTLED)) == (saved(SETTLED), [])


def test_a_step_written_after_its_user_moves_up_with_its_comments():
    new = "<!-- above -->\n{} New. [given] <!-- beside -->\n<!-- below -->"
    before = proof("1.1 One. [step 7.7]", "2.1 End. [step 1.1] ∎", new.format("7.7"))
    after = proof(new.format("1.1"), "2.1 One. [step 1.1]", "3.1 End. [step 2.1] ∎")
    assert outcome(before) == (after, [])


@pytest.mark.parametrize(
    ("written", "rewritten"),
    [
        ("steps 1.3 to 1.4", "steps 1.2 to 1.3"),
        ("steps 1.1--1.4", "steps 1.1--2.1"),
        ("steps 1.1–1.3", "steps 1.1, 1.2 and 2.1"),
        ("step 1.1-1.2", "steps 1.1 and 2.1"),
    ],
)
def test_a_range_keeps_its_steps(written, rewritten):
    steps = ("1.1 A. [given]", "1.2 B. [step 1.1]", "1.3 C. [given]", "1.4 D. [given]")
    text, _ = outcome(proof(*steps, f"2.1 By {written}. [given] ∎"))
    assert f"3.1 By {rewritten}. [given]" in text


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (("1.1 A. [given]", "1.1 B. [given]"), "two steps are labelled 1.1"),
        (("1.1 A. [step 1.2]", "1.2 B. [step 1.1]"), "in a circle"),
        (("1.1 A. [step 5.5]",), "there is no step 5.5"),
        (("1.1 A. [step 8.1]",), "ends the proof"),
        (("1.1 A. [given]", "1.2 As in step 2.1. [step 1.1]"), "there is no step 2.1 now"),
        (("1.5 A. [given]", "2.1 By 1.5. [step 1.5]"), "may be a step or a number"),
        (("1.1 A. [step 1.2]", "### Later", "1.2 B. [given]"), "heading"),
    ],
)
def test_what_is_ambiguous_is_left_alone(steps, reason):
    text = proof(*steps, "8.1 End. [given] ∎")
    after, (said,) = outcome(text)
    assert after == text
    assert reason in said


def meaning(text):
    """For each step's name, the names of the steps that its tags and its prose cite."""
    steps = [block for block in read("items/lem-a.md", text).results[0].blocks if block.label]
    names = {step.label: re.search(r"Name\d+", text[slice(*step.body)])[0] for step in steps}
    return {
        names[step.label]: [
            {names[c.label] for c in found} for found in (step.citations, step.mentions)
        ]
        for step in steps
    }


@pytest.mark.parametrize("seed", range(60))
def test_random_proofs_settle_in_one_run_and_keep_their_meaning(seed):
    rng = random.Random(seed)
    pool = [f"{phase}.{index}" for phase in range(1, 13) for index in range(1, 13)]
    *labels, last = rng.sample(pool, rng.randint(3, 14))
    steps = []
    for at, label in enumerate(labels):
        tags = [f"step {other}" for other in rng.sample(labels[:at], min(at, rng.randrange(3)))]
        low, high = sorted(rng.sample(labels, 2), key=pool.index)
        single = f"step {rng.choice(labels[:at])}" if at else "nothing"
        prose = rng.choice([f"steps {low} to {high}", f"steps {high} and {low}", single])
        steps.append(f"{label} Name{at} has ${label}$, by {prose}. [{', '.join(['given', *tags])}]")
    steps.append(f"{last} Name99. [step {labels[-1]}] ∎")
    rng.shuffle(steps)
    before = proof(*steps)
    after, reasons = outcome(before)
    assert not reasons
    assert outcome(after) == (after, [])
    assert meaning(after) == meaning(before)
    assert sorted(re.findall(r"\$.*?\$", after)) == sorted(re.findall(r"\$.*?\$", before))
    rules = {finding.rule for finding in check_document(read("items/lem-a.md", after))}
    assert not rules & {"phase-numbering", "forward-step", "unknown-step", "qed-not-last"}


def remark(project, text):
    return project.write("items/rem-b.md", f"---\nid: rem-b\nkind: remark\n---\n{text}\n")


def test_other_results_follow(project):
    text = "\n\n".join(
        [
            "See step {} of [[lem-a]].",
            "See step {} and step 1.1 of [[lem-a|that]].",
            "See [[lem-a]], whose step {} does it.",
            "[[lem-a]] does it at step {}.",
        ]
    )
    path, other = (
        project.write("items/lem-a.md", INSERTED),
        remark(project, text.replace("{}", "2.1")),
    )
    assert project.run("renumber", path).status == 0
    assert path.read_text("utf-8") == SETTLED
    assert text.replace("{}", "3.1") in other.read_text("utf-8")


def test_a_reference_to_either_of_two_proofs_stops_the_renumbering(project):
    path = project.write("items/lem-a.md", INSERTED)
    project.result("lem-c")
    remark(project, "Both [[lem-a]] and [[lem-c]] matter; see step 2.1.")
    run = project.run("renumber")
    assert run.status == 1
    assert "items/rem-b.md:5:" in run.err
    assert path.read_text("utf-8") == INSERTED


def test_the_mark_the_mode_and_a_link_are_kept(project):
    real = project.write("real.txt", INSERTED.encode("utf-8-sig"))
    real.chmod(0o640)
    (project.root / "items").mkdir()
    (project.root / "items" / "lem-a.md").symlink_to(real)
    assert project.run("renumber").status == 0
    assert real.read_bytes() == SETTLED.encode("utf-8-sig")
    assert real.stat().st_mode & 0o777 == 0o640


def test_a_failed_write_changes_no_file(project, monkeypatch):
    project.write("items/lem-a.md", INSERTED)
    remark(project, "See step 2.1 of [[lem-a]].")
    before = {path: path.read_bytes() for path in project.root.glob("items/*")}
    outcomes = iter([None])

    def fill_the_disk(_):
        if next(outcomes, "full"):
            raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    assert project.run("renumber").status == 2
    assert {path: path.read_bytes() for path in project.root.glob("items/*")} == before


def test_the_diff_is_a_patch_and_writes_nothing(project):
    path = project.write("items/lem-a.md", INSERTED.replace("\n", "\r\n").rstrip())
    before, run = path.read_bytes(), project.run("renumber", "--diff")
    assert (run.status, path.read_bytes()) == (1, before)
    subprocess.run(["git", "apply", "-p0"], input=run.out.encode(), check=True)
    assert path.read_bytes() == SETTLED.replace("\n", "\r\n").rstrip().encode()
