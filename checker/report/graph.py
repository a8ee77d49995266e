"""A result's dependency graph, as a tree for the terminal or as DOT, Mermaid or JSON."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from checker.report.text import Line, Piece, counted, printable

_DEEPEST_INDENT = 24


class Vertex(NamedTuple):
    kind: str  # Empty for a name that is not in the library.
    title: str
    distance: int
    onward: tuple[str, ...]  # Its dependencies, or its users; those past the depth too.


class Graph(NamedTuple):
    root: str
    vertices: Mapping[str, Vertex]  # Nearest first.
    of_users: bool

    def edges(self) -> list[tuple[str, str]]:
        """Each runs from a result to one that uses it."""
        return [
            (name, other) if self.of_users else (other, name)
            for name, vertex in self.vertices.items()
            for other in vertex.onward
            if other in self.vertices
        ]


def tree(graph: Graph) -> Iterator[Line]:
    """Each result is unfolded once, where it is nearest to the root."""
    unfolded: set[str] = set()
    repeats = cut = False
    stack: list[tuple[str, int, str, str]] = [(graph.root, 0, "", "")]
    while stack:
        name, depth, indent, branch = stack.pop()
        vertex = graph.vertices[name]
        line: list[Piece] = [(indent + branch, "dim"), (name, "cyan" if depth else "bold cyan")]
        if name in unfolded or depth > vertex.distance:
            repeats = True
            yield [*line, (" (*)", "dim")]
            continue
        unfolded.add(name)
        line.append(f"  {vertex.title}" if vertex.kind else ("  not in this library", "red"))
        if any(other not in graph.vertices for other in vertex.onward):
            cut = True
            yield [*line, (f" (+{len(vertex.onward)})", "dim")]
            continue
        yield line
        indent += {"├── ": "│   ", "└── ": "    ", "": ""}[branch]
        if depth > _DEEPEST_INDENT:
            indent = "…" + indent[5:]
        for index, other in enumerate(reversed(vertex.onward)):
            stack.append((other, depth + 1, indent, "├── " if index else "└── "))

    others = counted(len(graph.vertices) - 1, "result")
    notes = [f"used by {others}" if graph.of_users else f"rests on {others}"]
    if cut:
        notes = [f"{notes[0]} within this depth", "(+n) has n more below it"]
    yield []
    yield [(" · ".join(notes + ["(*) is shown in full elsewhere"] * repeats), "dim")]


def dot(graph: Graph) -> str:
    lines = ["digraph dependencies {", "  rankdir=LR;", "  node [shape=box, style=rounded];"]
    for name, vertex in graph.vertices.items():
        outline = ", penwidth=3" if name == graph.root else "" if vertex.kind else ", style=dashed"
        lines.append(f"  {_quoted(name)} [label={_quoted(vertex.title or name)}{outline}];")
    lines += (f"  {_quoted(source)} -> {_quoted(target)};" for source, target in graph.edges())
    return "\n".join([*lines, "}"])


def mermaid(graph: Graph) -> str:
    # Ids may be keywords or hold anything, so nodes are numbered.
    node = {name: f"n{index}" for index, name in enumerate(graph.vertices)}
    lines = ["flowchart LR"]
    for name, vertex in graph.vertices.items():
        text = printable(vertex.title or name)
        label = "".join(f"#{ord(c)};" if c in '"#$&<>`\\%*_:' else c for c in text)
        lines.append(f'  {node[name]}["{label}"]')
    lines += (f"  {node[source]} --> {node[target]}" for source, target in graph.edges())
    return "\n".join([*lines, "  style n0 stroke-width:3px"])


def as_json(graph: Graph) -> str:
    nodes = [
        {"id": name, "kind": kind or None, "title": title, "distance": distance}
        for name, (kind, title, distance, _) in graph.vertices.items()
    ]
    edges = [{"from": source, "to": target} for source, target in graph.edges()]
    return json.dumps({"version": 1, "root": graph.root, "nodes": nodes, "edges": edges}, indent=2)


def _quoted(text: str) -> str:
    escaped = printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'
