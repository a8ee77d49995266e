"""Starts a worker's process. It imports little, so that a command can start one before it loads."""

import atexit
import os
import subprocess
import sys
from contextlib import suppress

Process = subprocess.Popen[bytes]

_SERVE = (
    "import sys; sys.path[:] = sys.argv[1:]; from checker.engine.serving import serve; serve(%r)"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # The order of a set decides nothing.
    # Each question to z3 takes 17 MB, which glibc would hand back and fault in anew every time.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**26),
}
_early: list[Process] = []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def launch() -> Process:
    return _early.pop() if _early else _start(())


def head_start(count: int, *preloaded: str) -> None:
    """Have workers load the readers while we find out which files there are, and which changed.

    That takes them as long as the rest of a run on one file. One that is not needed is killed.
    """
    modules = ("checker.engine.passes", "yaml", "lark", *preloaded)
    _early.extend(_start(modules) for _ in range(count if cores() > 1 else 0))


@atexit.register
def dismiss() -> None:
    while _early:
        with _early.pop() as process:
            process.kill()


def _start(preloaded: tuple[str, ...]) -> Process:
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", _SERVE % (preloaded,), *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if os.environ.get("PRECHECK_TRACEBACK") else subprocess.DEVNULL,
        env=os.environ | _ENVIRONMENT,
    )
    if sys.platform == "linux":
        import fcntl

        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):  # So that neither end waits for the other to read a batch.
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 2**18)
    return process
