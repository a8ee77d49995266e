"""Print what a result rests on: as a tree, or as DOT, Mermaid or JSON."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from checker.cli import arguments as shared
from checker.engine.discovery import library_root
from checker.engine.session import Session
from checker.model.report import CannotCheckError
from checker.report.graph import Graph, Vertex, as_json, dot, mermaid, tree
from checker.report.text import write
from checker.resolve.library import Library
from checker.site.formulas import Typesetter
from checker.site.plain import plain

_FORMATS = {"dot": dot, "mermaid": mermaid, "json": as_json}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="ID", help="a result's id, an alias, or its file")
    add("--library", metavar="DIR", help="the library (default: the one here, or ./library)")
    add("--format", choices=("tree", *_FORMATS), default="tree")
    add("--depth", metavar="N", type=shared.positive, help="at most N steps away (default: all)")
    add("--users", action="store_true", help="what rests on it instead")
    shared.add_running(parser)


def run(arguments: argparse.Namespace) -> int:
    name, folder = arguments.name, arguments.library
    if name.endswith(".md") and Path(name).is_file():
        name, folder = Path(name).stem, folder or Path(name).absolute().parent
    root = library_root(folder or _library_here())
    with Session(shared.options(arguments)) as session:
        library = session.shelf(root).library
        if not (key := library.key(name)):
            hint = library.speller.hint(name)
            raise CannotCheckError(f"no result is named `{name}`{'; ' * bool(hint)}{hint}")
        typesetter = Typesetter(session.layout.settings_at(root).conventions.macros)
        onward = _users(library) if arguments.users else lambda key: _dependencies(library, key)
        vertices = _explore(library, key, onward, arguments.depth, typesetter)
    graph = Graph(key, vertices, arguments.users)
    if arguments.format == "tree":
        write(tree(graph), sys.stdout)
    else:
        print(_FORMATS[arguments.format](graph))
    return 0


def _library_here() -> Path:
    here = Path.cwd()
    for folder in (here, here / "library", *here.parents):
        if (folder / "items").is_dir():
            return folder
    raise CannotCheckError("there is no library here; name one with --library")


def _dependencies(library: Library, key: str) -> list[str]:
    item = library.find(key)
    # A result of another collection means its own neighbours by a bare name.
    prefix = "" if key in library.items else f"{key.partition(':')[0]}:"
    names = (name if ":" in name else prefix + name for name in (item.deps if item else ()))
    return list(dict.fromkeys(library.key(name) or name for name in names))


def _users(library: Library) -> Callable[[str], list[str]]:
    users = defaultdict(list)
    for key in library.items:
        for dependency in _dependencies(library, key):
            users[dependency].append(key)
    return users.__getitem__


def _explore(
    library: Library,
    root: str,
    onward: Callable[[str], list[str]],
    depth: int | None,
    typesetter: Typesetter,
) -> dict[str, Vertex]:
    vertices, distances, queue = {}, {root: 0}, [root]
    for key in queue:
        item, distance, names = library.find(key), distances[key], tuple(onward(key))
        kind, title = (item.kind or "result", item.title) if item else ("", "")
        vertices[key] = Vertex(kind, plain(typesetter.line(title)), distance, names)
        for name in names if distance != depth else ():
            if name not in distances:
                distances[name] = distance + 1
                queue.append(name)
    return vertices
