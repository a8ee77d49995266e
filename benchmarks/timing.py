"""Measures one command: its time on the clock, and the memory of all its processes together."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

Command = Sequence[str | Path]


def seconds(command: Command, runs: int, before: Callable[[int], object] = lambda _: 0) -> float:
    """The median of some runs. `before` is called ahead of each with its number, untimed."""
    times = []
    for number in range(runs):
        before(number)
        start = time.perf_counter()
        _finished(subprocess.Popen(command, stdout=subprocess.DEVNULL))
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def seconds_and_mebibytes(command: Command) -> tuple[float, float]:
    """Of one long run. Resident memory is sampled five times a second."""
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [first := psutil.Process(process.pid), *first.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
    _finished(process)
    return time.perf_counter() - start, peak / 2**20


def _finished(process: subprocess.Popen[bytes]) -> None:
    if process.wait() not in (0, 1):
        raise SystemExit(f"{process.args!r} exited with {process.returncode}")
