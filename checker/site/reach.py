"""What rests on what, at any distance. Sets of results are the bits of one integer."""

from collections.abc import Iterable, Mapping, Sequence

from checker.site.layout import Edge


class Reach:
    """The transitive closure of a graph, which may have cycles.

    >>> reach = Reach({"a": [], "b": ["a"], "c": ["b", "a"]})
    >>> reach.count("c"), reach.among("c", reach.mask(["a"])), reach.reduced(["a", "b", "c"])
    (2, ['a'], (['a', 'b', 'c'], [('a', 'b'), ('b', 'c')]))
    """

    def __init__(self, graph: Mapping[str, Sequence[str]]) -> None:
        self._order = _postorder(graph)
        self._bit = {node: 1 << index for index, node in enumerate(self._order)}
        self._below = dict.fromkeys(self._order, 0)
        changed = True
        while changed:  # One pass settles a graph without cycles.
            changed = False
            for node in self._order:
                below = 0
                for near in graph[node]:
                    below |= self._below[near] | self._bit[near]
                changed |= below != self._below[node]
                self._below[node] = below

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
        for index, node in enumerate(order):
            left = self._below[node]
            for earlier in reversed(order[:index]):
                if left & self._bit[earlier]:
                    edges.append((earlier, node))
                    left &= ~self._below[earlier]
        return order, edges

    def _members(self, mask: int) -> list[str]:
        members = []
        while mask:
            members.append(self._order[mask.bit_length() - 1])
            mask ^= self._bit[members[-1]]
        return members


def _postorder(graph: Mapping[str, Sequence[str]]) -> list[str]:
    """Depth first, with a stack of our own because chains outgrow Python's."""
    order: list[str] = []
    seen: set[str] = set()
    stack = [("", iter(graph))]
    while stack:
        near = next((near for near in stack[-1][1] if near not in seen), None)
        if near is None:
            order.append(stack.pop()[0])
        else:
            seen.add(near)
            stack.append((near, iter(graph[near])))
    return order[:-1]
