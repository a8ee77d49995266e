import pytest


@pytest.fixture
def diamond(project):
    project.result("lem-base")
    project.result("lem-left", "lem-base")
    project.result("lem-right", "lem-base", "lem-gone")
    project.result("lem-top", "lem-left", "lem-right")
    project.edit("items/lem-top.md", "title: A lemma", "title: 'On $x^2$'\naliases: [summit]")
    return project


def test_the_tree_unfolds_each_result_once(diamond):
    assert diamond.run("graph", "summit").out.splitlines() == [
        "lem-top  On x²",
        "├── lem-left  A lemma",
        "│   └── lem-base  A lemma",
        "└── lem-right  A lemma",
        "    ├── lem-base (*)",
        "    └── lem-gone  not in this library",
        "",
        "rests on 4 results · (*) is shown in full elsewhere",
    ]


def test_depth_says_what_it_cut(diamond):
    out = diamond.run("graph", "items/lem-top.md", "--depth", "1").out
    assert "lem-right  A lemma (+2)" in out
    assert "lem-base" not in out


def test_json_has_shortest_distances_and_arrows_to_users(diamond):
    graph = diamond.run("graph", "lem-base", "--users", "--format", "json").json
    distances = {node["id"]: node["distance"] for node in graph["nodes"]}
    assert distances == {"lem-base": 0, "lem-left": 1, "lem-right": 1, "lem-top": 2}
    assert len(graph["edges"]) == 4
    assert {"from": "lem-base", "to": "lem-left"} in graph["edges"]


def test_a_title_stays_text_in_dot_and_mermaid(diamond):
    diamond.edit("items/lem-left.md", "A lemma", r"""'"]; <b> \N'""")
    dot = diamond.run("graph", "lem-left", "--format", "dot").out
    assert r'"lem-left" [label="\"]; <b> \\N", penwidth=3];' in dot
    assert '"lem-base" -> "lem-left";' in dot
    mermaid = diamond.run("graph", "lem-left", "--format", "mermaid").out
    assert 'n0["#34;]; #60;b#62; #92;N"]' in mermaid
    assert "n1 --> n0" in mermaid


def test_a_cycle_ends(project):
    project.result("lem-a", "lem-b", at="library/items")
    project.result("lem-b", "lem-a", at="library/items")
    assert "    └── lem-a (*)" in project.run("graph", "lem-a").out


def test_an_unknown_name_gets_a_hint(diamond):
    run = diamond.run("graph", "lem-tpo")
    assert run.status == 2
    assert "did you mean `lem-top`?" in run.err
