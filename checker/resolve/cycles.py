"""Finds the cycle on which a node lies, without recursion.

Only the part of the graph that a node reaches is explored, and only once: checking one file costs
little, and checking all of them costs one pass over the graph.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache

# Past this size, the nodes of a component share cycles rather than each seeking its shortest.
_LARGE = 200
_SHOWN = 12


class Cycles:
    """
    >>> graph = {"a": ["b"], "b": ["c", "a"], "c": []}
    >>> cycles = Cycles(graph.__getitem__)
    >>> cycles.through("b"), cycles.through("c")
    (['b', 'a'], [])
    >>> [sorted(component) for component in cycles.components("abc")]
    [['c'], ['a', 'b']]
    """

    def __init__(self, successors: Callable[[str], Iterable[str]]) -> None:
        self._successors = cache(lambda node: tuple(successors(node)))
        self._components: dict[str, Collection[str]] = {}
        self._shared: dict[str, tuple[list[str], int]] = {}

    def through(self, node: str) -> list[str]:
        """A cycle of two or more nodes, from `node` on; empty if it lies on none."""
        if node not in self._components:
            self._explore(node)
        component = self._components[node]
        if len(component) <= _LARGE:
            return self._shortest(node, component) if len(component) > 1 else []
        if node not in self._shared:
            for member in sorted(component):  # Sorted, so that it does not matter who asks first.
                if member not in self._shared:
                    cycle = self._shortest(member, component)
                    for index, other in enumerate(cycle):
                        self._shared.setdefault(other, (cycle, index))
        cycle, index = self._shared[node]
        return cycle[index:] + cycle[:index]

    def components(self, nodes: Iterable[str]) -> list[Collection[str]]:
        """The strongly connected components that `nodes` reach, each after all that it reaches."""
        for node in nodes:
            if node not in self._components:
                self._explore(node)
        return list({id(members): members for members in self._components.values()}.values())

    def _explore(self, root: str) -> None:
        """Tarjan's algorithm for strongly connected components."""
        position, low, stack = {root: 0}, {root: 0}, [root]
        trail = [(root, iter(self._successors(root)))]
        while trail:
            node, successors = trail[-1]
            for successor in successors:
                if successor in self._components:
                    continue
                if successor not in position:
                    position[successor] = low[successor] = len(stack)
                    stack.append(successor)
                    trail.append((successor, iter(self._successors(successor))))
                    break
                low[node] = min(low[node], position[successor])
            else:
                trail.pop()
                if low[node] == position[node]:
                    members = set(stack[position[node] :])
                    del stack[position[node] :]
                    self._components.update(dict.fromkeys(members, members))
                else:
                    low[trail[-1][0]] = min(low[trail[-1][0]], low[node])

    def _shortest(self, start: str, component: Collection[str]) -> list[str]:
        parents, queue = {start: start}, deque([start])
        while (node := queue.popleft()) == start or start not in self._successors(node):
            for successor in self._successors(node):
                if successor in component and successor not in parents:
                    parents[successor] = node
                    queue.append(successor)
        path = [node]
        while path[-1] != start:
            path.append(parents[path[-1]])
        return path[::-1]


def cycle_text(cycle: Sequence[str], name: Callable[[str], str] = str) -> str:
    """
    >>> cycle_text(["a", "b"])
    'a → b → a'
    """
    if len(cycle) <= 2 * _SHOWN:
        return " → ".join(map(name, [*cycle, cycle[0]]))
    first, last = map(name, cycle[:_SHOWN]), map(name, [*cycle[-3:], cycle[0]])
    return " → ".join([*first, f"({len(cycle) - _SHOWN - 3:,} more)", *last])
