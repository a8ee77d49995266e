"""`check --since` and `impact`, on real git repositories."""

import pytest

BOUND = r"For $x \ge -1$ and a natural $n$, the power is large."


@pytest.fixture
def repository(project):
    """lem-top quotes lem-mid, which quotes lem-base. lem-old has a fault of long standing."""
    project.result("lem-base", statement=BOUND)
    project.result("lem-mid", "lem-base")
    project.result("lem-top", "lem-mid")
    project.result("lem-old", "lem-never")
    project.commit()
    return project


def since(project, *arguments):
    run = project.cite("--since", "HEAD", *arguments)
    return run.json["summary"]["files"], run.found


def test_no_change_is_no_error(repository):
    assert repository.run("--since", "HEAD")[:2] == (0, "precheck had no file to check\n")
    assert "no revision `--help`" in repository.run("--since=--help").err


def test_a_narrowed_statement_marks_the_facts_that_quote_it(repository):
    repository.edit("items/lem-base.md", "-1", "0")
    assert since(repository) == (2, [("lem-mid", "stale-citation")])
    notes = repository.cite("--since", "HEAD").json["findings"][0]["notes"]
    assert notes == [f"old: {BOUND}", f"new: {BOUND.replace('-1', '0')}"]
    repository.edit("items/lem-mid.md", "See", "For positive numbers see")
    assert since(repository) == (2, [])


def test_reflowing_and_retitling_are_no_change(repository):
    repository.edit("items/lem-base.md", " and a natural", "\nand a natural")
    repository.edit("items/lem-base.md", "A lemma", "A fine lemma")
    assert since(repository) == (1, [])


def test_a_deletion_a_new_file_and_a_closed_cycle(repository):
    (repository.root / "items/lem-base.md").unlink()
    assert since(repository) == (1, [("lem-mid", "unknown-dep"), ("lem-mid", "unknown-link")])
    repository.result("lem-base", "lem-néw", statement=BOUND)
    repository.result("lem-néw", "lem-top")
    cycle = [name for name, rule in since(repository)[1] if rule == "dependency-cycle"]
    assert cycle == ["lem-base", "lem-mid", "lem-néw", "lem-top"]


def test_what_others_did_on_the_base_branch_is_no_change(repository, monkeypatch):
    repository.git("branch", "mine")
    repository.edit("items/lem-base.md", "-1", "0")
    repository.commit()
    repository.git("switch", "mine")
    repository.edit("items/lem-top.md", "That is all", "Done")
    monkeypatch.chdir("items")
    assert repository.cite("--since", "main").json["summary"]["files"] == 1


def test_new_settings_affect_every_file(repository):
    repository.write("pyproject.toml", "[tool.ruff]\n")
    assert since(repository)[0] == 0
    repository.write("pyproject.toml", "[tool.precheck]\nstrict = true\n")
    assert since(repository)[0] == 4


def test_a_stamp_that_outlives_its_text(repository):
    repository.edit("items/lem-top.md", "deps:", "verification: {audited: 2026-01-01}\ndeps:")
    repository.commit()
    repository.edit("items/lem-top.md", "That is all", "That is half")
    assert since(repository) == (1, [("lem-top", "stale-stamp")])


def test_a_claim_that_is_no_longer_proved(project):
    project.result("lem-a", claim="f(1) + 1 = 3", given="A real function $f$ with $f(1) = 2$")
    project.commit()
    project.edit("items/lem-a.md", " with $f(1) = 2$", "")
    project.edit("items/lem-a.md", "We have", "We have $1 < 2$ and")
    run = project.check("--since", "HEAD")
    assert (run.status, run.found) == (0, [("lem-a", "claim-regressed")])
    assert project.check("--since", "HEAD", "--strict", "--ignore", "open-claim").status == 1


def test_impact_goes_from_result_to_fact_to_step(repository):
    mid, top = repository.run("impact", "lem-base", "--format", "json").json["affected"]
    assert [(q["label"], q["steps"]) for q in mid["quotations"]] == [("F1", ["1.1"])]
    assert (top["id"], top["distance"], top["quotations"]) == ("lem-top", 2, [])
    text = repository.run("impact", "items/lem-base.md").out
    assert "fact [F1] → step 1.1  items/lem-mid.md:17:" in text
    assert "lem-top" not in text
    assert "lem-base" in repository.run("impact", "lem-bass").err
    assert repository.run("impact", "--since", "HEAD").out == "No statement has changed.\n"
    repository.edit("items/lem-base.md", "-1", "0")
    assert repository.run("impact", "--since", "HEAD").out == text
    (repository.root / "items/lem-base.md").unlink()
    assert repository.run("impact", "--since", "HEAD").out == text


def test_a_renumbered_step_affects_the_results_that_name_it(repository):
    repository.edit("items/lem-mid.md", "Sums behave.", "As in step 2.1 of [[lem-base]].")
    repository.commit()
    repository.edit("items/lem-base.md", "2.1 That", "3.1 That")
    assert "lem-mid" in dict(since(repository)[1])
