"""The cache never changes an answer."""

import os
import random
import sqlite3
from contextlib import closing

import pytest

from checker.engine.cache import Cache, cache_file
from checker.engine.options import Options
from checker.engine.session import Session


@pytest.fixture
def cached(project, tmp_path, monkeypatch):
    """A library with a fault, and a cache of its own."""
    monkeypatch.setenv("PRECHECK_CACHE_DIR", str(tmp_path / "cache"))
    project.result("lem-a", "lem-b", "lem-gone")
    project.result("lem-b", claim="2 + 2 = 5")
    return project


def test_random_edits_renames_and_deletions(project):
    chance, names = random.Random(5), [f"lem-{letter}" for letter in "abcde"]
    outputs = set()
    for _ in range(4):
        for name in chance.sample(names, 3):
            path = project.root / "items" / f"{name}.md"
            action = chance.choice(["write", "write", "rename", "delete"]) if path.exists() else ""
            if action == "rename":
                path.replace(path.with_stem(chance.choice(names)))
            elif action == "delete":
                path.unlink()
            else:
                project.result(
                    name, *chance.sample(names, 2), claim=f"1 + {chance.randrange(3)} = 2"
                )
        run = project.check()
        assert run == project.check("--no-cache", "--jobs", chance.choice("13"))
        outputs.add(run)
    assert len(outputs) == 4


def test_an_edit_that_keeps_size_and_time(project):
    path = project.result("lem-a")
    before = path.stat()
    assert project.check().status == 0
    project.edit(path, "= 4", "= 5")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.check().status == 1


def test_an_edit_to_prose_needs_no_solver(project, sabotage):
    project.result("lem-a", claim="20 + 2 = 22")
    assert project.check().verdicts == ["proved"]
    sabotage("sys.modules['checker.search'] = None")
    project.edit("items/lem-a.md", "That is all.", "That is\nreally all.")
    assert project.check().verdicts == ["proved"]


def test_a_damaged_cache_gives_right_results_and_mends(cached):
    right, whole = cached.check(), cache_file().read_bytes()
    assert b'"refuted"' in whole
    for damaged in (whole.replace(b'"refuted"', b'"proved" '), whole[:20_000], b"not a database"):
        cache_file().write_bytes(damaged)
        assert cached.check() == right
    assert b'"refuted"' in cache_file().read_bytes()


def test_any_damage_reads_as_a_miss(tmp_path):
    chance, path = random.Random(1), tmp_path / "precheck-0.sqlite"
    rows = {chance.randbytes(8): chance.randbytes(chance.randrange(99)) for _ in range(300)}
    with closing(Cache(path)) as store:
        store.put(rows)
    whole = path.read_bytes()
    for _ in range(150):
        damaged = bytearray(whole)
        for at in [*chance.sample(range(len(whole)), 30), chance.randrange(200)]:
            damaged[at] = chance.randrange(256)
        path.write_bytes(damaged)
        with closing(Cache(path)) as store:
            assert store.get(list(rows)).items() <= rows.items()
            store.put(rows)


def test_a_cache_that_cannot_be_written_is_no_error(cached, monkeypatch):
    right = cached.cite()
    monkeypatch.setenv("PRECHECK_CACHE_DIR", str(cached.write("a file", "") / "cache"))
    assert cached.cite() == right


def test_a_full_disk_is_no_error(cached):
    resource = pytest.importorskip("resource")

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    process = cached.start("--structure-only", "--format", "json", preexec_fn=fill)
    assert process.communicate() == cached.cite()[1:]


def test_a_locked_cache_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("checker.engine.cache.LOCK_SECONDS", 0.01)
    with closing(Cache(path := tmp_path / "precheck-0.sqlite")) as store:
        store.put({b"old": b"1"})
    with closing(sqlite3.connect(path)) as other, closing(Cache(path)) as store:
        other.execute("BEGIN EXCLUSIVE")
        store.put({b"new": b"2"})
        store.save()
        assert store.get([b"old"]) == {}
        other.rollback()
        assert store.get([b"old", b"new"]) == {b"old": b"1"}


def test_runs_at_once_agree(cached):
    processes = [cached.start("--format", "json", "--structure-only") for _ in range(3)]
    assert {process.communicate() for process in processes} == {cached.cite("--no-cache")[1:]}


def test_a_session_follows_edits_in_memory_and_on_disk(cached):
    def rules(report):
        return {finding.rule for _, finding in report.findings()}

    with Session(Options(structure_only=True)) as session:
        assert "unknown-dep" in rules(session.check(["items/lem-a.md"]))
        gone = cached.result("lem-gone")
        session.reload(str(gone))
        assert rules(session.check(["items/lem-a.md"])) == set()
        looped = gone.read_text("utf-8").replace("deps: []", "deps: [lem-a]")
        assert rules(session.check_text(str(gone), looped)) == {"dependency-cycle"}
        assert rules(session.check(["items/lem-a.md"])) == {"dependency-cycle"}
        session.reload(str(gone))
        assert rules(session.check(["items/lem-a.md"])) == set()


def test_a_fact_is_compared_again_when_its_source_changes(project):
    project.result("lem-a", statement=r"For $x \ge -1$, we have $(1+x)^n \ge 1+nx$.")
    project.result("lem-b", "lem-a")
    project.edit("items/lem-b.md", "See", r"For $t \ge -1$, we have $(1+t)^m \ge 1+mt$, by")
    assert project.check("items/lem-b.md").found == []
    project.edit("items/lem-a.md", "1+nx", "1+2nx")
    assert project.check("items/lem-b.md").found == [("lem-b", "fact-misquoted")]
    assert project.cite("items/lem-b.md").found == []


def test_a_fact_may_cite_a_result_that_has_no_text_yet(project):
    project.write("items/rem-a.md", "---\nid: rem-a\nkind: remark\ndeps: []\n---\n")
    project.result("lem-b", "rem-a")
    assert project.check("items/lem-b.md").found == []
