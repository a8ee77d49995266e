"""Settings, comments that silence, and baselines."""

import pytest


@pytest.fixture
def faulty(project):
    """One error, unknown-tag, and one warning, fact-unused."""
    project.result("lem-b")
    project.result("lem-a", "lem-b")
    project.edit("items/lem-a.md", "[F1, given, algebra]", "[given, magic]")
    return project


def graded(project, *arguments):
    return {f["rule"]: f["severity"] for f in project.cite(*arguments).json["findings"]}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", {"unknown-tag": "error", "fact-unused": "warning"}),
        ('ignore = ["unknown-tag"]', {"fact-unused": "warning"}),
        ('select = ["unknown-tag"]', {"unknown-tag": "error"}),
        ('select = []\nextend-select = ["technique-missing"]', {"technique-missing": "warning"}),
        ('severity.fact-unused = "error"', {"unknown-tag": "error", "fact-unused": "error"}),
        ('[per-file-ignores]\n"items/*-a.md" = ["fact-unused"]', {"unknown-tag": "error"}),
        ('[per-file-ignores]\n"**/items" = ["ALL"]', {}),
        ('exclude = ["lem-a.md"]', {}),
    ],
)
def test_settings_choose_rules_and_files(faulty, settings, expected):
    faulty.write("precheck.toml", settings)
    assert graded(faulty) == expected


def test_the_nearest_settings_apply_and_the_command_line_wins(faulty, monkeypatch):
    faulty.write("pyproject.toml", '[tool.precheck]\nignore = ["unknown-tag"]')
    faulty.write("items/pyproject.toml", '[project]\nname = "precheck"')
    monkeypatch.chdir("/")
    assert graded(faulty, faulty.root) == {"fact-unused": "warning"}
    assert graded(faulty, faulty.root, "--select", "unknown-tag") == {"unknown-tag": "error"}


def test_an_excluded_result_still_resolves_and_can_be_named(faulty):
    faulty.result("lem-c", "lem-a")
    faulty.write("precheck.toml", 'exclude = ["items/lem-a.md"]')
    assert faulty.cite().found == []
    assert faulty.cite("items/lem-a.md").status == 1
    assert faulty.cite("items/lem-a.md", "items/lem-c.md", "--force-exclude").status == 0


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("selct = []", "unknown key `selct`; did you mean `select`?"),
        ('ignore = ["fact-unusd"]', "did you mean `fact-unused`?"),
        ('ignore = "fact-unused"', "`ignore` must be a list of strings"),
        ('severity.fact-unused = "fatal"', 'must be "error" or "warning"'),
        ("[conventions]\nnatural-from = 1", "did you mean `conventions.naturals-from`?"),
        ('[macros]\nhalf = "\\frac12"', "has lost a backslash"),
        ("version = 2", "reads version 1"),
        ("select = [", "end of document"),
    ],
)
def test_bad_settings_are_refused_with_a_hint(faulty, settings, said):
    faulty.write("precheck.toml", settings)
    run = faulty.cite()
    assert run.status == 2
    assert "precheck.toml: " in run.err
    assert said in run.err


def test_macros_reach_the_claims_and_the_cache_key(project):
    project.result("lem-a", claim=r"\twice{2} = 4")
    project.write("precheck.toml", r"macros.twice = '2 \cdot #1'")
    assert project.check().verdicts == ["proved"]
    project.write("precheck.toml", r"macros.twice = '3 \cdot #1'")
    assert project.check().verdicts == ["refuted"]


COMMENT = "<!-- precheck: ignore[unknown-tag] it is magic -->"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("magic]", f"magic] {COMMENT}"),
        ("magic]", f"magic]\n{COMMENT}"),
        ("1.1 We", f"{COMMENT}\n1.1 We"),
        ("1.1 We", f"{COMMENT}\n\n1.1 We"),
    ],
)
def test_a_comment_silences_one_step(faulty, old, new):
    faulty.edit("items/lem-a.md", old, new)
    faulty.edit("items/lem-a.md", "[step 1.1]", "[step 1.1, sorcery]")
    output = faulty.cite("--ignore", "fact-unused").json
    assert ["sorcery" in finding["message"] for finding in output["findings"]] == [True]
    assert output["summary"]["silenced"] == 1


def test_an_idle_or_malformed_comment_is_reported(project):
    project.result("lem-a")
    comments = "<!-- precheck: ignore[false-claim] --> <!-- precheck: ignore[fals-claim] -->"
    project.edit("items/lem-a.md", "algebra]", f"algebra] {comments}")
    assert project.check().found == [("lem-a", "unused-ignore"), ("lem-a", "invalid-ignore")]
    assert project.cite().found == [("lem-a", "invalid-ignore")]


def test_comments_work_in_notes_and_in_latex(project):
    project.write(
        "a.md", "So $1 = 2$. <!-- precheck: ignore[false-claim] a joke -->\n\nSo $1 = 3$."
    )
    project.write("b.tex", "% precheck: ignore[false-claim]\nSo $1 = 2$.\n\nSo $1 = 3$.\n")
    assert [finding["line"] for finding in project.check().json["findings"]] == [3, 4]


def test_a_baseline_survives_moved_lines_but_hides_nothing_new(faulty, monkeypatch):
    assert faulty.run("--structure-only", "--write-baseline").out.startswith("2 findings on record")
    faulty.edit("items/lem-a.md", "Sums behave.", "Sums\n\nbehave.")
    monkeypatch.chdir("items")
    assert (faulty.cite().found, faulty.cite().json["summary"]["silenced"]) == ([], 2)
    assert faulty.cite("--no-baseline").status == 1
    faulty.edit("items/lem-a.md", "[step 1.1]", "[step 1.1, magic]")
    assert faulty.cite().found == [("lem-a", "unknown-tag")]


def test_a_baseline_of_version_1_opens_and_keeps_other_files(faulty):
    row = '{"path": "items/lem-a.md", "rule": "unknown-tag", "text": "magic"}'
    faulty.write("precheck-baseline.json", f'{{"version": 1, "findings": [{row}]}}')
    faulty.run("items/lem-b.md", "--structure-only", "--write-baseline")
    assert graded(faulty) == {"fact-unused": "warning"}
    faulty.write("precheck-baseline.json", "<<<<<<< HEAD")
    assert "not a baseline" in faulty.cite().err


def test_a_recorded_pass_on_a_failing_result_is_reported(faulty):
    faulty.edit("items/lem-a.md", "status: draft", "status: draft\nverification: {precheck: pass}")
    assert "false-pass" in graded(faulty)
    assert "false-pass" not in graded(faulty, "--ignore", "unknown-tag")
