"""Places the nodes of a layered graph so that edges run short and seldom cross.

This is Sugiyama's method, kept small: an edge that skips a layer reserves a lane in it, and a
few sweeps move each node towards its neighbours. It works across the layers only, so one layout
serves a chart that reads left to right and one that reads downwards.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

Edge = tuple[str, str]
Slot = tuple[str, int]  # A node in its own layer, or the lane of its edges in a later one.

_LANE = 14.0
_SWEEPS = 2


class Layout(NamedTuple):
    breadth: float
    centres: dict[Slot, float]
    layer_of: dict[str, int]


def arrange(layers: Sequence[Sequence[str]], edges: Sequence[Edge], pitch: float) -> Layout:
    """Every edge must run to a later layer. Nodes of one layer end up `pitch` or more apart.

    >>> arrange([["a", "b"], ["c"]], [("a", "c"), ("b", "c")], 10).centres
    {('a', 0): 5.0, ('b', 0): 15.0, ('c', 1): 10.0}
    """
    layer_of = {node: index for index, layer in enumerate(layers) for node in layer}
    rows = [[(node, index) for node in layer] for index, layer in enumerate(layers)]
    sizes = {slot: float(pitch) for row in rows for slot in row}
    before: dict[Slot, list[Slot]] = defaultdict(list)
    after: dict[Slot, list[Slot]] = defaultdict(list)
    for edge in edges:
        for start, end in pairwise(route(edge, layer_of)):
            if end not in sizes:
                sizes[end] = _LANE
                rows[end[1]].append(end)
            after[start].append(end)
            before[end].append(start)

    breadth = max(sum(sizes[slot] for slot in row) for row in rows)
    centres: dict[Slot, float] = {}
    for row in rows:
        centres |= _spread(dict.fromkeys(row, breadth / 2), sizes, breadth)
    for sweep, neighbours in [(rows[::-1], after), (rows, before)] * _SWEEPS:
        for row in sweep:
            row.sort(key=centres.__getitem__)  # So that a tie keeps the order already reached.
            wanted = {slot: _mean(neighbours[slot] or [slot], centres) for slot in row}
            centres |= _spread(wanted, sizes, breadth)
    return Layout(breadth, centres, layer_of)


def route(edge: Edge, layer_of: Mapping[str, int]) -> list[Slot]:
    """The slots that an edge passes. Edges from one node share their lanes."""
    source, target = edge
    lanes = [(source, index) for index in range(layer_of[source], layer_of[target])]
    return [*lanes, (target, layer_of[target])]


def stack(nodes: Sequence[str], edges: Sequence[Edge], widest: int) -> list[list[str]]:
    """Layers of at most `widest` nodes, for nodes listed with each edge's source first.

    >>> stack("abcd", [("a", "c"), ("c", "d"), ("b", "d")], 2)
    [['a'], ['c', 'b'], ['d']]
    """
    sources, targets = defaultdict(list), defaultdict(list)
    for source, target in edges:
        sources[target].append(source)
        targets[source].append(target)
    layers: list[list[str]] = [[] for _ in nodes]
    layer_of: dict[str, int] = {}
    for node in sorted(nodes, key=lambda node: node not in sources and node not in targets):
        earliest = max((layer_of[source] + 1 for source in sources.get(node, ())), default=0)
        index = next(i for i in range(earliest, len(layers)) if len(layers[i]) < widest)
        layers[index].append(node)
        layer_of[node] = index
    # Sinking a node towards its users shortens more edges than it stretches.
    for node in reversed(nodes):
        if len(targets[node]) > len(sources[node]):
            latest = min(layer_of[target] for target in targets[node]) - 1
            for index in range(latest, layer_of[node], -1):
                if len(layers[index]) < widest:
                    layers[layer_of[node]].remove(node)
                    layers[index].append(node)
                    layer_of[node] = index
                    break
    return [layer for layer in layers if layer]


def _mean(slots: Sequence[Slot], centres: Mapping[Slot, float]) -> float:
    return sum(map(centres.__getitem__, slots)) / len(slots)


def _spread(
    wanted: Mapping[Slot, float], sizes: Mapping[Slot, float], breadth: float
) -> dict[Slot, float]:
    """The positions nearest to those wanted that do not overlap: isotonic regression."""
    packed: dict[Slot, float] = {}
    pools: list[tuple[float, list[Slot]]] = []  # Slots that touch, and their total wanted shift.
    used = 0.0
    for slot in sorted(wanted, key=wanted.__getitem__):
        packed[slot] = used + sizes[slot] / 2
        used += sizes[slot]
        shift, members = wanted[slot] - packed[slot], [slot]
        while pools and pools[-1][0] / len(pools[-1][1]) >= shift / len(members):
            more, earlier = pools.pop()
            earlier += members
            shift, members = shift + more, earlier
        pools.append((shift, members))
    return {
        slot: packed[slot] + min(max(shift / len(members), 0), breadth - used)
        for shift, members in pools
        for slot in members
    }
