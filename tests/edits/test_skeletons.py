import pytest
import yaml

from checker.model.vocabulary import KINDS, STRATEGIES


def test_every_skeleton_is_well_formed(project):
    project.run("init")
    for prefix in KINDS:
        assert project.run("new", f"{prefix}-a", "--title", 'A "$\\pi$": #1').status == 0
    for strategy in STRATEGIES:
        assert project.run("new", f"lem-{strategy}", "--strategy", strategy).status == 0
    run = project.cite()
    assert (run.found, run.json["summary"]["files"]) == ([], len(KINDS) + len(STRATEGIES))


@pytest.mark.parametrize("name", ["odd-square", "lem-../x", "Lem-A", "lem-a"])
def test_new_refuses_a_bad_id_and_overwrites_nothing(project, name):
    path = project.write("items/lem-a.md", "Mine.")
    assert project.run("new", name).status == 2
    assert [(file, file.read_text()) for file in project.root.rglob("*.md")] == [(path, "Mine.")]


def test_init_keeps_what_is_there_and_settles(project):
    mine = "# Mine.\nrepos:\n# First.\n- repo: meta\n  hooks: [{id: identity}]\nfail_fast: true\n"
    hooks = project.write(".pre-commit-config.yaml", mine)
    settings = project.write("precheck.toml", "strict = true\n")
    project.run("init")
    text = hooks.read_text()
    assert [repo["hooks"][0]["id"] for repo in yaml.safe_load(text)["repos"]] == [
        "precheck",
        "identity",
    ]
    assert set(mine.splitlines()) < set(text.splitlines())
    assert "set up already" in project.run("init").out
    assert (hooks.read_text(), settings.read_text()) == (text, "strict = true\n")


def test_init_prints_the_hook_when_it_cannot_add_it(project):
    hooks = project.write(".pre-commit-config.yaml", "{repos: [")
    assert "entry: precheck hook" in project.run("init").out
    assert hooks.read_text() == "{repos: ["
