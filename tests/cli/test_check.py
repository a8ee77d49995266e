"""The command's contract: which files, which library, which exit status, which JSON."""

import os
import subprocess
import sys

import pytest

import checker
from checker import api
from checker.engine.sources import MAX_FILE_BYTES


def test_a_slip_fails_with_its_place_in_json(project):
    project.result("lem-a", claim="2 + 2 = 5")
    run = project.check()
    place = {"path": "items/lem-a.md", "line": 19, "column": 14, "end_line": 19, "end_column": 23}
    (finding,), (claim,) = run.json["findings"], run.json["claims"]
    assert run.status == 1
    assert finding.items() >= (place | {"rule": "false-claim", "severity": "error"}).items()
    assert claim.items() >= (place | {"step": "1.1", "verdict": "refuted"}).items()
    assert run.json["summary"].items() >= {"files": 1, "errors": 1, "warnings": 0}.items()
    assert claim.keys() == api.ClaimRow.__annotations__.keys()
    assert finding.keys() == api.FindingRow.__annotations__.keys()
    assert run.json["summary"].keys() == api.Summary.__annotations__.keys()
    assert checker.check_paths(".") == run.json


def test_a_file_is_resolved_against_its_library_from_anywhere(project, monkeypatch):
    project.result("lem-a", "lem-b", "lem-gone", at="lib/items")
    project.result("lem-b", "lem-a", at="lib/items")
    project.write("lib/pages/deep/p.md", "---\npage: p\nitems: [lem-a, lem-b, lem-no]\n---\n")
    project.write("lib/pages/deep/_category.md", "---\ntitle: Deep\n---\n")
    assert project.cite("lib").json["summary"]["files"] == 3
    assert ("p", "page-unknown-item") in project.cite("lib/pages/deep/p.md").found
    monkeypatch.chdir("lib/items")
    found = project.cite("lem-a.md").found
    assert {("lem-a", "dependency-cycle"), ("lem-a", "unknown-dep")} <= set(found)
    assert {name for name, _ in found} == {"lem-a"}


def test_a_file_alone_says_what_was_not_checked(project):
    project.result("lem-b")
    project.result("lem-a", "lem-b", "lem-gone", at="drafts")
    alone = project.run("drafts", "--structure-only")
    assert alone.status == 0
    assert "2 links to other results not checked: --library" in alone.out
    lent = project.cite("drafts", "--library", ".")
    assert (lent.status, lent.json["summary"]["unchecked_links"]) == (1, 0)


def test_a_namespace_is_resolved_in_its_own_collection(project):
    project.result("lem-b")
    project.result("lem-a", "math:lem-b", at="physics/items")
    assert project.cite("physics").found == []
    (project.root / "items/lem-b.md").unlink()
    assert ("lem-a", "unknown-dep") in project.cite("physics").found


def test_a_folder_yields_mathematics_and_no_hidden_file(project):
    for name in ("a.md", "sub/é b.MD", ".hidden/c.md", "requirements.txt", "d.py"):
        project.write(name, "So $2 + 2 = 4$.\n")
    project.write("paper.tex", "\\begin{document}\nSo $2 + 2 = 4$.\n\\end{document}\n")
    project.write("log.txt", b"\xff\xfe")
    run = project.check()
    assert [claim["path"] for claim in run.json["claims"]] == ["a.md", "paper.tex", "sub/é b.MD"]
    assert run.json["summary"]["files"] == 3


def test_a_paper_is_checked_with_the_files_that_it_inputs(project):
    preamble = "\\documentclass{article}\\newcommand{\\two}{2}\n"
    project.write("main.tex", preamble + "\\begin{document}\\input{part}\\end{document}\n")
    project.write("part.tex", "So $\\two + \\two = 4$.\n")
    assert project.check("main.tex").verdicts == ["proved"]
    project.edit("main.tex", "{2}", "{3}")
    assert project.check("main.tex").found == [("part", "false-claim")]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing.md"], "missing.md: no such file"),
        (["chek"], "no such file, folder or command"),
        (["--jobs", "0"], "above 0"),
        (["--shard", "3/2"], "K/N"),
        (["--select", "fals-claim"], "did you mean `false-claim`"),
        (["--ignore", "check-failed"], "always an error"),
        (["--library", "."], "not a library"),
        (["--since", "HEAD"], "not a git repository"),
        ([], "nothing to check"),
    ],
)
def test_a_check_that_cannot_be_made_exits_with_2(project, arguments, said):
    run = project.run(*arguments)
    assert (run.status, run.out) == (2, "")
    assert said in run.err


def test_a_file_with_nothing_to_check_is_never_a_pass(project):
    project.write("empty.md", "Words alone.\n")
    run = project.run("empty.md")
    assert run.status == 2
    assert "pass" not in run.out
    project.result("lem-a")
    run = project.run()
    assert run.status == 0
    assert "no result or claim to check in empty.md" in run.out
    assert run.out.endswith("1 proved · 1 file not checked\n")


def test_an_unreadable_file_is_an_error_that_does_not_spread(project):
    project.result("lem-a", "lem-latin", "lem-huge")
    project.write("items/lem-latin.md", "---\ntitle: Gödel\n".encode("latin-1"))
    project.write("items/lem-huge.md", "x" * (MAX_FILE_BYTES + 1))
    run = project.cite()
    huge, latin = run.json["findings"]
    assert run.status == 1
    assert "over the limit" in huge["message"]
    assert ("not UTF-8" in latin["message"], latin["line"], latin["column"]) == (True, 2, 9)


def test_a_file_as_windows_saves_it_gives_the_same_report(project):
    path = project.result("lem-a", "lem-gone", claim="2 + 2 = 5")
    clean = project.run()
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert project.run() == clean


def test_standard_input_stands_in_for_a_file(project):
    project.result("lem-b", "lem-a")
    text = project.result("lem-a", "lem-b").read_text("utf-8")
    project.result("lem-a")
    process = project.start("check", "-", "--stdin-filename", "items/lem-a.md", "--structure-only")
    assert "dependency-cycle" in process.communicate(text)[0]
    assert process.returncode == 1
    assert checker.check_text(text, "items/lem-a.md", structure_only=True)["summary"]["errors"] == 1


def test_the_shards_together_report_what_one_run_does(project):
    for number in range(7):
        project.result(f"lem-{number}", f"lem-{number + 1}", claim=f"{number} + 1 = 3")
    shards = [project.check("--shard", f"{k}/3").json for k in (1, 2, 3)]
    whole = project.check().json
    assert all(shard["claims"] for shard in shards)
    for key in ("claims", "findings"):
        assert (
            sorted((row for s in shards for row in s[key]), key=lambda r: r["path"]) == whole[key]
        )
    assert {project.cite("items/lem-0.md", "--shard", f"{k}/2").status for k in (1, 2)} == {0}


def test_strict_fails_on_open_algebra(project):
    project.result("lem-a", claim="f(x) = 3")
    assert project.check().status == 0
    assert project.check("--strict")[0] == 1
    assert project.check("--strict").found == [("lem-a", "open-claim")]


def test_a_long_chain_and_a_large_cycle(project):
    for number in range(1500):
        front = f"id: def-{number}\nkind: definition\ntitle: T\ndeps: [def-{(number + 1) % 1500}]"
        project.write(f"items/def-{number}.md", f"---\n{front}\n---\n## Definition\n\nA word.\n")
    assert project.cite("items/def-7.md").found == [("def-7", "dependency-cycle")]
    project.edit("items/def-1499.md", "[def-0]", "[]")
    assert project.cite("items/def-0.md").found == []


def test_a_cached_run_loads_no_heavy_library_and_starts_no_worker(project):
    project.result("lem-a")
    project.run()
    script = "import sys, checker.cli; checker.cli.main([]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "pass" in loaded
    assert not {"sympy", "z3", "flint", "lark", "yaml", "rich", "subprocess"} & set(loaded)


def test_a_closed_pipe_is_no_traceback(project):
    read, write = os.pipe()
    os.close(read)
    process = project.start("rule", stdout=write)
    os.close(write)
    assert process.communicate()[1] == ""
