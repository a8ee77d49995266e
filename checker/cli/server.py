"""Run the language server on standard input and output. An editor starts it."""

import argparse
from importlib.util import find_spec

from checker.cli import arguments as shared
from checker.model.report import CannotCheckError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # Editors pass it.
    shared.add_running(parser)
    shared.add_grading(parser)


def run(arguments: argparse.Namespace) -> int:
    if not find_spec("pygls"):
        raise CannotCheckError("the server needs pygls: install precheck with its `server` extra")
    from checker.lsp.features import serve

    serve(shared.options(arguments))
    return 0
