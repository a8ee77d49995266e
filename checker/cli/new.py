"""Write the skeleton of a result into the library's `items` folder."""

import argparse
import os
import re
from pathlib import Path

from checker.edits.skeletons import skeleton
from checker.engine.discovery import library_root, nearest_library
from checker.model.report import CannotCheckError
from checker.model.vocabulary import KINDS, STRATEGIES, kind_of


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("id", metavar="ID", help="such as lem-odd-square; its prefix fixes the kind")
    add("--title", default="", help="default: the words of the id")
    add("--strategy", choices=STRATEGIES, default="direct", help="default: direct")
    add("--library", metavar="DIR", help="default: the library around the working directory")


def run(arguments: argparse.Namespace) -> int:
    name = arguments.id
    if not re.fullmatch(r"[a-z0-9]+(?:-[a-z0-9]+)+", name) or not kind_of(name):
        raise CannotCheckError(
            f"`{name}` is not an id: write a prefix ({', '.join(KINDS)}), then words in lower "
            "case, joined by hyphens, as in lem-odd-square"
        )
    root = library_root(arguments.library) if arguments.library else nearest_library(".")
    path = Path(os.path.relpath(Path(root, "items", f"{name}.md")))
    data = skeleton(name, arguments.title, arguments.strategy).encode()
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        raise CannotCheckError(f"{path} exists already") from None
    print(path)
    return 0
