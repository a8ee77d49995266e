import random
from itertools import pairwise

import pytest

from checker.site.layout import arrange, stack
from checker.site.reach import Reach


def below(graph, node):
    found = list(graph[node])
    for near in found:
        found += [far for far in graph[near] if far not in found]
    return set(found)


def random_graph(seed, acyclic):
    chance, names = random.Random(seed), [f"n{number}" for number in range(25)]
    return {
        name: [other for other in (names[:index] if acyclic else names) if chance.random() < 0.12]
        for index, name in enumerate(names)
    }


@pytest.mark.parametrize("seed", range(20))
def test_reach_agrees_with_a_plain_search(seed):
    graph = random_graph(seed, acyclic=seed % 2)
    reach = Reach(graph)
    for node in graph:
        assert set(reach.among(node, reach.mask(graph))) == below(graph, node) - {node}


@pytest.mark.parametrize("seed", range(20))
def test_reduction_keeps_exactly_the_arrows_that_nothing_implies(seed):
    graph = random_graph(seed, acyclic=True)
    chosen = random.Random(seed).sample(sorted(graph), 12)
    pairs = {(a, b) for b in chosen for a in below(graph, b) if a in chosen}
    implied = {(a, c) for a, b in pairs for middle, c in pairs if b == middle}
    assert set(Reach(graph).reduced(chosen)[1]) == pairs - implied


@pytest.mark.parametrize("seed", range(20))
def test_nodes_never_overlap_and_arrows_run_forwards(seed):
    graph = random_graph(seed, acyclic=seed % 2)
    order, edges = Reach(graph).reduced(sorted(graph))
    layers = stack(order, edges, 4)
    layout = arrange(layers, edges, 50)
    assert sorted(layout.layer_of) == sorted(graph)
    assert all(layout.layer_of[a] < layout.layer_of[b] for a, b in edges)
    for index, layer in enumerate(layers):
        centres = sorted(layout.centres[node, index] for node in layer)
        assert len(layer) <= 4
        assert all(b - a > 49.99 for a, b in pairwise([-25, *centres, layout.breadth + 25]))


def test_a_long_chain_needs_no_recursion():
    reach = Reach({str(number): [str(number + 1)] * (number < 5000) for number in range(5001)})
    assert reach.count("0") == 5000
