"""List what rests on a result: the facts that quote it, the steps that cite those, and the rest."""

import argparse
import json
import os
import sys
from pathlib import Path

from checker.cli import arguments as shared
from checker.engine.discovery import library_root, nearest_library
from checker.engine.documents import document_of
from checker.engine.git import Repository
from checker.engine.history import History
from checker.engine.session import Session
from checker.model.report import CannotCheckError
from checker.report.impact import as_json, as_lines
from checker.report.text import write
from checker.resolve.impact import impact
from checker.resolve.library import Library


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("names", metavar="ID", nargs="*", help="a result's id, alias or file")
    add("--since", metavar="REV", help="the results changed in statement, or deleted, since REV")
    add("--library", metavar="DIR", help="default: the library here")
    add("--format", choices=("full", "json"), default="full")
    add("--all", action="store_true", help="name the indirect users too")
    shared.add_running(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.names and arguments.since is None:
        raise CannotCheckError("name a result, or a revision with --since")
    with Session(shared.options(arguments)) as session:
        near = next((name for name in arguments.names if Path(name).is_file()), ".")
        root = library_root(arguments.library) if arguments.library else nearest_library(near)
        library = session.shelf(root).library
        names = {_id(library, name) for name in arguments.names}
        if arguments.since is not None:
            names |= _changed(session, root, arguments.since)
        affected = impact(library, names, lambda one: document_of(session.source(one.path), "item"))
    affected = [one._replace(path=os.path.relpath(one.path)) for one in affected]
    if arguments.format == "json":
        print(json.dumps(as_json(sorted(names), affected), indent=1))
    else:
        write(as_lines(sorted(names), affected, arguments.all), sys.stdout)
    return 0


def _id(library: Library, name: str) -> str:
    if key := library.key(name) or library.key(Path(name).stem):
        return key
    if library.users(name):  # Deleted, but still cited.
        return name
    raise CannotCheckError(
        "; ".join(filter(None, [f"no result `{name}`", library.speller.hint(name)]))
    )


def _changed(session: Session, root: str, revision: str) -> set[str]:
    history = History(session)
    history.compare(Repository(root), revision)
    deleted = history.then.shelf(root).library.items.keys() - session.shelf(root).library.items
    return deleted | history.statement_changes(root).keys()
