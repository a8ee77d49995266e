"""A worker's main loop: tasks come on standard input, replies leave on standard output."""

import faulthandler
import gc
import os
import pickle
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

# A task names each stage before it begins: the name, the seconds allowed, and any news so far.
Announce = Callable[[Any, float, Any], None]

PATIENCE = 30  # Of the clock, for each second of processor time allowed.


@cache
def _named(function: str) -> Any:
    module, name = function.split(":")
    return getattr(import_module(module), name)


def serve(preloaded: tuple[str, ...]) -> None:
    requests, replies = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb", 2**16)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)  # Solvers print.
    gc.set_threshold(100_000)
    for module in preloaded:
        import_module(module)
    alarm = 0.0

    def announce(stage: Any, seconds: float, value: Any) -> None:
        nonlocal alarm
        # Ends a worker that is stalled, or stuck in C with no parent left to kill it.
        if time.monotonic() + seconds * PATIENCE > alarm:
            alarm = time.monotonic() + (seconds + 1) * PATIENCE
            faulthandler.dump_traceback_later((seconds + 1) * PATIENCE, exit=True, file=nowhere)
        replies.write(pickle.dumps((stage, seconds, value)))
        replies.flush()

    while requests.peek(1):
        for function, argument in (batch := pickle.load(requests)):
            # It leaves with the next announcement, which saves a call to the system.
            replies.write(pickle.dumps((None, 0, _named(function)(argument, announce))))
            gc.collect(0)
            gc.freeze()  # What outlives a task is in a cache, and need not be looked at again.
        replies.flush()
        if not batch:  # There is nothing more to do for now.
            faulthandler.cancel_dump_traceback_later()
            alarm = 0.0
