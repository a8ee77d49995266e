"""Rebuilding, and what happens to files that the build did not write."""

import json
import shutil

import pytest

from checker.site.folder import MANIFEST, write_site

BUILD = ("site", ".", "--out", "out", "--drafts")


@pytest.fixture
def built(project):
    for name in ("lem-a", "lem-b", "lem-c"):
        project.result(name)
    assert project.run(*BUILD).status == 0
    return project.root / "out"


def test_a_rebuild_removes_only_its_own_old_pages(project, built):
    shutil.copy(built / "results/lem-b.html", built / "results/my-copy.html")
    project.write("out/CNAME", "example.org")
    project.write("out/results/lem-c.html", "my redirect")
    for name in ("lem-b", "lem-c"):
        (project.root / f"items/{name}.md").unlink()
    assert "removed 1 old page" in project.run(*BUILD).out
    names = sorted(path.name for path in (built / "results").iterdir())
    assert names == ["lem-a.html", "lem-c.html", "my-copy.html"]
    assert (built / "CNAME").read_text() == "example.org"


def test_drafts_go_when_they_are_no_longer_asked_for(project, built):
    project.edit("items/lem-a.md", "draft", "published")
    assert "left out 2 drafts" in project.run(*BUILD[:-1]).out
    assert [path.name for path in (built / "results").iterdir()] == ["lem-a.html"]


def test_someone_elses_file_is_not_overwritten(project):
    project.result("lem-a")
    mine = project.write("out/index.html", "mine")
    run = project.run(*BUILD)
    assert run.status == 2
    assert "index.html was not written by precheck" in run.err
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "mine"


def test_a_manifest_cannot_name_a_file_outside(project, built):
    outside = shutil.copy(built / "index.html", project.root / "kept.html")
    (built / MANIFEST).write_text(json.dumps({"files": ["../kept.html", str(outside)]}))
    assert project.run(*BUILD).status == 0
    assert outside.exists()


def test_a_page_left_empty_by_a_killed_build_is_rewritten(project, built):
    (built / "index.html").write_text("")
    assert project.run(*BUILD).status == 0
    assert "3 results" in (built / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "content", "arguments", "message"),
    [
        (f"out/{MANIFEST}", "[", BUILD, "is damaged"),
        ("out", "a file", BUILD, "not a folder"),
        ("items/lem-z.md", b"\xff", BUILD, "lem-z.md: the file is not UTF-8"),
        ("notes/a.md", "", ("site", "notes", "--out", "out"), "not a library"),
        ("notes/a.md", "", BUILD[:-1], "--drafts includes"),
    ],
)
def test_what_cannot_be_built_says_why(project, name, content, arguments, message):
    project.result("lem-a")
    project.write(name, content)
    run = project.run(*arguments)
    assert run.status == 2
    assert message in run.err


def test_a_large_site_is_written_whole_and_its_errors_surface(tmp_path):
    files = {f"results/n{number}.html": lambda number=number: str(number) for number in range(500)}
    write_site(tmp_path, files, jobs=2)
    assert all((tmp_path / name).read_text().endswith(make()) for name, make in files.items())
    with pytest.raises(ZeroDivisionError):
        write_site(tmp_path, files | {"results/n1.html": lambda: 1 / 0}, jobs=2)
