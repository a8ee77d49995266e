"""The `precheck` command. Each subcommand is a module here, imported only when it is run.

A command's module has a docstring (its help), `configure(parser)` and `run(arguments) -> int`.
It raises `CannotCheckError` for whatever should end in a message and exit status 2.
"""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from checker.model.version import VERSION

COMMANDS = {
    "check": "check files and folders (the default)",
    "claim": "try one formula",
    "stats": "count claims by verdict, method and reason",
    "init": "start a library, with its settings and hook",
    "new": "write the skeleton of a result",
    "renumber": "put steps in order, and rewrite what cites them",
    "server": "run the language server, for an editor",
    "impact": "list the facts and steps that rest on a result",
    "graph": "print what a result rests on",
    "site": "build a library's web pages",
    "rule": "explain a rule",
    "hook": "check a commit; for pre-commit",
}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Under PYTHONUNBUFFERED each line of a report would be a call to the system.
            stream.reconfigure(
                encoding="utf-8", errors="backslashreplace", write_through=stream is sys.stderr
            )
    gc.set_threshold(1_000_000, 20, 100)  # Records are many and hold no cycles.
    # So that being terminated stops the workers too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        try:
            status = _run(argv)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if os.environ.get("PRECHECK_TRACEBACK"):
            raise
        from checker.model.report import CannotCheckError
        from checker.report.text import printable

        expected = isinstance(error, CannotCheckError | OSError)
        message = str(error) if expected else f"internal error: {error!r}"
        print("precheck:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
        return 2
    if argv is None:
        gc.freeze()  # The process is ending, and need not free a library piece by piece.
    return status


def _run(argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] in (["-h"], ["--help"], ["-V"], ["--version"]):
        _overview(words[0])
    name = words.pop(0) if words and words[0] in COMMANDS else "check"
    if argv is None and name in ("check", "hook"):
        _start_workers(words)
    import argparse

    command = import_module(f"checker.cli.{name}")
    parser = argparse.ArgumentParser(f"precheck {name}", description=command.__doc__)
    command.configure(parser)
    status: int = command.run(parser.parse_intermixed_args(words))
    return status


def _start_workers(words: Sequence[str]) -> None:
    """Ahead of time, where they are all but sure to be needed."""
    one_file = any(word == "-" or word.endswith((".md", ".tex", ".txt")) for word in words)
    if one_file or "--no-cache" in words:
        from checker.engine.launch import head_start

        judging = () if "--structure-only" in words else ("checker.engine.judging",)
        head_start(1 if one_file else 2, *judging)


def _overview(option: str) -> None:
    """Prints the help or the version, and exits."""
    import argparse

    parser = argparse.ArgumentParser(
        "precheck",
        usage="precheck [COMMAND] [PATH ...] [OPTION ...]",
        description="Check written proofs: citations resolved, calculations decided.",
        epilog="commands:\n"
        + "".join(f"  {name:10}{summary}\n" for name, summary in COMMANDS.items())
        + "\n`precheck COMMAND --help` lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("-V", "--version", action="version", version=f"precheck {VERSION}")
    parser.parse_args([option])
