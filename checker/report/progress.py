"""A progress bar on standard error, for runs that turn out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

QUIET_SECONDS = 1


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the number of files done and their total."""
    began, shown = time.monotonic(), sys.stderr.isatty()
    with ExitStack() as stack:

        @cache
        def start() -> Callable[[int, int], None]:
            from rich import progress
            from rich.console import Console

            bar = progress.Progress(
                "checking",
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                "files",
                progress.TimeElapsedColumn(),
                console=Console(stderr=True),
                transient=True,
                refresh_per_second=4,
            )
            task = stack.enter_context(bar).add_task("")
            return lambda done, total: bar.update(task, completed=done, total=total)

        def advance(done: int, total: int) -> None:
            if shown and time.monotonic() > began + QUIET_SECONDS:
                start()(done, total)

        yield advance
