"""The two charts, as SVG: a result's dependencies, and the flow of a page's landmarks."""

import textwrap
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from checker.site.layout import Edge, Layout, arrange, route, stack

_MARGIN = 8
_LINE = 15
_WIDEST_ROW = 5
_MANY_EDGES = 30


class Node(NamedTuple):
    href: str
    label: str
    title: str  # In full, for a tooltip and for screen readers.
    classes: str


class Chart(NamedTuple):
    svg: Markup
    size: int  # How many results it shows.
    thinned: bool  # Some arrows appear only on pointing.


class _Style(NamedTuple):
    width: int
    lines: int
    gap: int  # Between the nodes of a layer.
    run: int  # Between layers.
    downwards: bool

    @property
    def height(self) -> int:
        return self.lines * _LINE + 10

    @property
    def pitch(self) -> int:
        return (self.width if self.downwards else self.height) + self.gap

    @property
    def depth(self) -> int:
        return self.height if self.downwards else self.width

    def point(self, along: float, across: float) -> tuple[int, int]:
        x, y = (across, along) if self.downwards else (along, across)
        return round(x) + _MARGIN, round(y) + _MARGIN


_ACROSS = _Style(width=232, lines=2, gap=8, run=96, downwards=False)
_DOWN = _Style(width=176, lines=3, gap=14, run=44, downwards=True)


def dependency_chart(
    root: str, deps: Mapping[str, Sequence[str]], nodes: Mapping[str, Node]
) -> Chart:
    """Two levels, each result at its shortest distance from the root, which comes last."""
    near = [dep for dep in deps[root] if dep != root]
    nearer = {root, *near}
    second = [(dep, user) for user in near for dep in deps[user] if dep not in nearer]
    far = list(dict.fromkeys(dep for dep, _ in second))
    layers = [layer for layer in (far, near, [root]) if layer]
    spare: list[Edge] = []
    if len(second) > _MANY_EDGES:
        # Hundreds of arrows say nothing. One for each result makes a tree, with no crossing.
        kept = dict(sorted(second, key=lambda edge: -len(deps[edge[1]])))
        spare = [(dep, user) for dep, user in second if kept[dep] != user]
        second = list(kept.items())
    return _draw(layers, [*second, *((dep, root) for dep in near)], spare, nodes, _ACROSS, root)


def flowchart(order: Sequence[str], edges: Sequence[Edge], nodes: Mapping[str, Node]) -> Chart:
    return _draw(stack(order, edges, _WIDEST_ROW), edges, [], nodes, _DOWN, None)


def _draw(
    layers: Sequence[Sequence[str]],
    edges: Sequence[Edge],
    spare: Sequence[Edge],  # Between neighbouring layers; they take no part in the layout.
    nodes: Mapping[str, Node],
    style: _Style,
    root: str | None,
) -> Chart:
    layout = arrange(layers, edges, style.pitch)
    number = {name: index for index, name in enumerate(layout.layer_of)}
    stride = style.depth + style.run
    width, height = style.point(
        len(layers) * stride - style.run + _MARGIN, layout.breadth + _MARGIN
    )
    parts = [
        f'<svg viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="group">'
        '<marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" '
        'markerUnits="userSpaceOnUse" orient="auto"><path d="M0 .5 8 4 0 7.5z"/></marker>'
    ]
    for classes, group in (("edges", edges), ("edges spare", spare)):
        paths = (
            f'<path data-ends="{number[a]} {number[b]}" d="{_curve((a, b), layout, style)}"/>'
            for a, b in group
        )
        parts += (f'<g class="{classes}">', *paths, "</g>")
    for name, layer in layout.layer_of.items():
        corner = layout.centres[name, layer] - (style.pitch - style.gap) / 2
        x, y = style.point(layer * stride, corner)
        node = nodes[name]
        parts.append(
            f'<a href="{node.href}" class="node {node.classes}{" root" * (name == root)}" '
            f'data-node="{number[name]}" transform="translate({x} {y})">{_box(node, style)}</a>'
        )
    return Chart(Markup("".join([*parts, "</svg>"])), len(number), bool(spare))


def _curve(edge: Edge, layout: Layout, style: _Style) -> str:
    points = []
    for start, end in pairwise(route(edge, layout.layer_of)):
        arrival = end[1] * (style.depth + style.run) + _MARGIN
        here, there = round(layout.centres[start]) + _MARGIN, round(layout.centres[end]) + _MARGIN
        middle = arrival - style.run // 2 - 3
        # The last stretch is straight, so that arrowheads which meet coincide.
        points += [("L", arrival - style.run, here), ("C", middle, here)]
        points += [(" ", middle, there), (" ", arrival - 7, there)]
    points.append(("L", arrival, there))
    path = [f"{op}{b} {a}" if style.downwards else f"{op}{a} {b}" for op, a, b in points]
    return "M" + "".join(path)[1:]


@lru_cache(maxsize=8192)
def _box(node: Node, style: _Style) -> str:
    columns = int((style.width - 16) / 6.3)  # A generous mean width of a 12-pixel letter.
    lines = textwrap.wrap(node.label, columns, max_lines=style.lines, placeholder=" …")
    top = (style.height - _LINE * len(lines)) // 2 + _LINE - 4
    text = "".join(
        f'<text x="{style.width // 2}" y="{top + index * _LINE}">{escape(line)}</text>'
        for index, line in enumerate(lines)
    )
    return (
        f"<title>{escape(node.title)}</title>"
        f'<rect width="{style.width}" height="{style.height}" rx="7"/>{text}'
    )
