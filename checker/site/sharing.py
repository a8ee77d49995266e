"""Shares the writing of a large site among the cores, where a process can safely be forked.

A fork inherits the whole library for nothing, which a fresh worker would have to read again.
"""

import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence

_WORTH_A_PROCESS = 200
_MOST_PROCESSES = 8


def for_each(names: Sequence[str], work: Callable[[str], None], jobs: int | None) -> None:
    """A share whose process fails is done again here, so that its error is raised as usual."""

    def do(share: Sequence[str]) -> None:
        for name in share:
            work(name)

    def do_quietly(share: Sequence[str]) -> None:
        try:
            do(share)
        except BaseException:
            os._exit(1)

    count = min(jobs or os.cpu_count() or 1, len(names) // _WORTH_A_PROCESS, _MOST_PROCESSES)
    if count < 2 or sys.platform != "linux":
        do(names)
        return
    fork = multiprocessing.get_context("fork")
    own, *shares = (names[start::count] for start in range(count))
    others = [fork.Process(target=do_quietly, args=(share,), daemon=True) for share in shares]
    for process in others:
        process.start()
    do(own)
    for process, share in zip(others, shares, strict=True):
        process.join()
        if process.exitcode:
            do(share)
