"""What rests on what, at any distance. Sets of results are the bits of one integer."""

from collections.abc import Iterable, Mapping, Sequence

from checker.resolve.cycles import Cycles
from checker.site.layout import Edge


class Reach:
    """The transitive closure of a graph, which may have cycles.

    >>> reach = Reach({"a": [], "b": ["a"], "c": ["b", "a"]})
    >>> reach.count("c"), reach.among("c", reach.mask(["a"])), reach.reduced(["a", "b", "c"])
    (2, ['a'], (['a', 'b', 'c'], [('a', 'b'), ('b', 'c')]))
    """

    def __init__(self, graph: Mapping[str, Sequence[str]]) -> None:
        components = Cycles(graph.__getitem__).components(graph)
        self._order = [node for component in components for node in sorted(component)]
        self._bit = {node: 1 << index for index, node in enumerate(self._order)}
        self._below: dict[str, int] = {}
        for component in components:
            below = 0
            for near in (near for node in component for near in graph[node]):
                below |= self._below.get(near, 0) | self._bit[near]
            self._below |= dict.fromkeys(component, below)

    def mask(self, nodes: Iterable[str]) -> int:
        return sum(self._bit[node] for node in set(nodes))

    def count(self, node: str) -> int:
        return (self._below[node] & ~self._bit[node]).bit_count()

    def among(self, node: str, mask: int) -> list[str]:
        """The members of `mask` that `node` reaches, itself apart."""
        return self._members(self._below[node] & mask & ~self._bit[node])

    def reduced(self, nodes: Sequence[str]) -> tuple[list[str], list[Edge]]:
        """The nodes, each after those it reaches, and the edges that no longer path implies."""
        order = sorted(nodes, key=lambda node: (self._below[node] | self._bit[node]).bit_count())
        edges: list[Edge] = []
        chosen = self.mask(nodes)
        for index, node in enumerate(order):
            left = self._below[node] & chosen
            for earlier in reversed(order[:index]):
                if not left:
                    break
                if left & self._bit[earlier]:
                    edges.append((earlier, node))
                    left &= ~(self._below[earlier] | self._bit[earlier])
        return order, edges

    def _members(self, mask: int) -> list[str]:
        members = []
        while mask:
            members.append(self._order[mask.bit_length() - 1])
            mask ^= self._bit[members[-1]]
        return members
