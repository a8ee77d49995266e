from itertools import product

import pytest


def fix(project, *options):
    return project.cite("--fix", *options)


@pytest.fixture
def user(project):
    for name in ("lem-a", "lem-b", "lem-c"):
        project.result(name)
    return project.result("lem-user", "lem-a", "lem-b", "lem-c")


LISTS = [
    ("deps: [lem-a]  # why\n", "deps: [lem-a, lem-b, lem-c]  # why\n"),
    ("deps: ['lem-a',\n  'lem-b',\n]\n", "deps: ['lem-a',\n  'lem-b', 'lem-c',\n]\n"),
    ("deps:\n  - lem-a # why\n", "deps:\n  - lem-a # why\n  - lem-b\n  - lem-c\n"),
    ("deps: []\n", "deps: [lem-a, lem-b, lem-c]\n"),
    ("deps:\n", "deps: [lem-a, lem-b, lem-c]\n"),
    ("deps: null\n", "deps: [lem-a, lem-b, lem-c]\n"),
]
TAGS = [
    ("By [F1] and step 1.1. [algebra]", "By [F1] and step 1.1. [F1, step 1.1, algebra]"),
    ("By [F1]–[F3]. [F1, step 1.1]", "By [F1]–[F3]. [F1, F2, F3, step 1.1]"),
    ("Unlike step 1.1. [given]", None),
    ("By [F9]. [step 1.1]", None),
    ("By [F1]. [step 1.1] <!-- precheck: ignore[prose-fact-untagged] aside -->", None),
]


def repaired(project, user, old, pairs):
    """Fixes a copy of `user` for each pair of texts, saved both ways; gives those that go wrong."""
    text, expected = user.read_text("utf-8"), {}
    for number, (end, (before, after)) in enumerate(product(["\n", "\r\n"], pairs)):
        copy = text.replace("lem-user", f"lem-{number}")
        path = project.write(f"items/lem-{number}.md", copy.replace(old, before).replace("\n", end))
        expected[path] = copy.replace(old, after or before).replace("\n", end).encode()
    fix(project)
    assert project.run("check", "--diff")[:2] == (0, "")
    return [path.read_bytes() for path in expected if path.read_bytes() != expected[path]]


def test_a_linked_result_joins_the_list_in_its_style(project, user):
    assert repaired(project, user, "deps: [lem-a, lem-b, lem-c]\n", LISTS) == []


def test_tags_gain_what_the_prose_cites(project, user):
    assert repaired(project, user, "That is all. [step 1.1]", TAGS) == []


def test_a_missing_list_is_added(project, user):
    project.edit(user, "deps: [lem-a, lem-b, lem-c]\n", "")
    assert fix(project).found == []
    assert "deps: [lem-a, lem-b, lem-c]\n---" in user.read_text("utf-8")


def test_two_repairs_do_not_close_a_cycle(project):
    for name, other in (("lem-a", "lem-b"), ("lem-b", "lem-a")):
        project.edit(project.result(name, other), f"deps: [{other}]", "deps: []")
    run = fix(project)
    assert run.found == [("lem-a", "link-undeclared"), ("lem-b", "link-undeclared")]
    assert run.err.count("would close a cycle") == 2


def test_an_ignored_rule_is_not_repaired(project, user):
    text = project.edit(user, ", lem-c]", "]").read_text("utf-8")
    project.write("precheck.toml", 'ignore = ["link-undeclared"]')
    fix(project)
    assert user.read_text("utf-8") == text


def test_diff_shows_and_does_not_write(project, user):
    text = project.edit(user, ", lem-c]", "]").read_text("utf-8")
    run = project.run("check", "--diff")
    assert run.status == 1
    assert "-deps: [lem-a, lem-b]\n+deps: [lem-a, lem-b, lem-c]\n" in run.out
    assert user.read_text("utf-8") == text
