import random
from pathlib import Path

from checker.model.outline import Detail, Outline
from checker.model.span import Lines, Span
from checker.resolve import Library, collection_folder
from checker.resolve.cycles import Cycles
from checker.rules import check_library, unchecked_links

HERE = Span(0, 0)


def item(name, *deps, folder="items", **fields):
    detail = Detail(Lines(""), HERE, tuple(("deps", dep, HERE) for dep in deps))
    return Outline(f"{folder}/{name}.md", "item", name, detail, has_front=True, deps=deps, **fields)


def test_an_id_comes_before_an_alias():
    library = Library([item("def-a", aliases=("def-b", "Old name")), item("def-b")])
    assert [library.key(name) for name in ("def-b", "Old name", "math:Old name", "x")] == [
        "def-b",
        "def-a",
        "def-a",
        "",
    ]


def test_an_unknown_name_gets_the_nearest_as_a_hint():
    names = [f"lem-bound-number-{number}" for number in range(500)]
    library = Library(map(item, [*names, "thm-mean-value", "def-ring", "thm-sum-of-odd-squares"]))
    for wrong, right in [
        ("lem-mean-value", "thm-mean-value"),
        ("def-rign", "def-ring"),
        ("lem-sum-of-odd-square", "thm-sum-of-odd-squares"),
    ]:
        (finding,) = check_library(library, item("ex-new", wrong))
        assert finding.hint == f"did you mean `{right}`?"
    assert not library.speller.hint("cor-zebra")


def test_a_cycle_is_shown_as_its_path():
    items = [item("a", "b"), item("b", "d", "c"), item("c", "a"), item("d")]
    (finding,) = check_library(Library(items), items[1])
    assert finding.message == "circular dependency: b → c → a → b"


def test_a_draft_stands_in_for_the_result_with_its_id():
    library = Library([item("a", "b"), item("b")])
    (finding,) = check_library(library, item("b", "a", folder="drafts"))
    assert finding.rule == "dependency-cycle"
    assert not check_library(library, library.items["b"])


def test_a_long_chain_and_a_large_cycle():
    chain = [item(f"n{number}", f"n{number + 1}") for number in range(5000)]
    library = Library([*chain, item("n5000")])
    assert not any(check_library(library, one) for one in chain)
    assert library.reaches("n0", "n5000")
    library = Library([*chain, item("n5000", "n0")])
    messages = [check_library(library, one)[0].message for one in chain]
    assert messages[7].startswith("circular dependency: n7 → n8 → ")
    assert messages[7].endswith(" → (4,986 more) → n4 → n5 → n6 → n7")


def test_cycles_agree_with_a_plain_search_whoever_asks_first():
    chance = random.Random(0)
    for size in (*range(2, 40), 400):
        nodes = list(map(str, range(size)))
        graph = {node: chance.sample(nodes, chance.choice((0, 1, 2, 2, 2))) for node in nodes}
        forwards, backwards = Cycles(graph.get), Cycles(graph.get)
        found = {node: backwards.through(node) for node in reversed(nodes)}
        for node in nodes:
            reached = [other for other in graph[node] if other != node]
            for other in reached:
                reached += set(graph[other]).difference(reached)
            cycle = forwards.through(node)
            assert cycle == found[node]
            assert bool(cycle) == (node in reached)
            assert all(b in graph[a] for a, b in zip(cycle, cycle[1:] + cycle[:1], strict=True))


def test_namespaces_reach_across_collections():
    assert collection_folder(Path("all"), "physics") == Path("all/physics")
    collections = {}
    math = [item("def-a", "physics:post-b"), item("def-z", "physics:post-gone")]
    physics = [
        item("post-b", "post-c", folder="physics"),
        item("post-c", "math:def-a", folder="physics"),
    ]
    collections |= {
        "math": Library(math, collections.get),
        "physics": Library(physics, collections.get),
    }
    (cycle,) = check_library(collections["math"], math[0])
    assert cycle.message.endswith("def-a → physics:post-b → physics:post-c → def-a")
    assert [finding.rule for finding in check_library(collections["math"], math[1])] == [
        "unknown-dep"
    ]


def test_names_that_cannot_be_resolved_are_counted():
    result = item("ex-a", "def-b", "physics:post-c")
    library = Library([result, item("def-b")])
    assert (unchecked_links(None, result), unchecked_links(library, result)) == (2, 1)
