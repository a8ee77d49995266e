"""Runs tasks in processes that can be killed, under limits on time and memory.

Workers are fresh interpreters that talk over pipes, the same on every system: nothing is forked,
and a caller needs no `__main__` guard. A thread attends each. Time is processor time, so a loaded
machine does not cause a kill. See `serving` for the other end.
"""

import io
import os
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Literal, NamedTuple, cast

from checker.engine.launch import launch

MAX_MEGABYTES = 1500
MAX_BATCH = 64
_SECONDS_BETWEEN_LOOKS = 0.1
_BRIEFEST_TASK = 0.0002  # Seconds.
_PLENTY = 4  # Tasks.


class Task(NamedTuple):
    function: str  # "module:name"; it is called with the argument and a `serving.Announce`.
    argument: Any
    ticket: int = 0  # For the caller to know it by.


class Event(NamedTuple):
    task: Task
    kind: Literal["news", "done", "lost"]
    value: Any  # What the task announced or returned; when lost, its stage and the cause.


class _Pipe(io.RawIOBase):
    """A worker's replies. To be woken for each one would cost as much as a small task does."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = cast(io.BufferedReader, stream)
        self.waiting = 0  # How many tasks the worker has to go on with.

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        if self.waiting > _PLENTY:
            time.sleep(self.waiting * _BRIEFEST_TASK)
        return self.stream.raw.readinto(buffer)

    def close(self) -> None:
        self.stream.close()


class _Worker:
    def __init__(self) -> None:
        self.process = launch()
        self.requests = cast(IO[bytes], self.process.stdin)
        self.pipe = _Pipe(cast(IO[bytes], self.process.stdout))
        self.replies = io.BufferedReader(self.pipe, 2**16)
        self.stage: tuple[Any, float, float] | None = None  # Name, seconds allowed, start.
        self.watched: tuple[object, float] = (None, 0.0)  # A stage, and the processor time then.
        self.cause = ""

    def send(self, batch: Iterable[Task]) -> None:
        pickle.dump([task[:2] for task in batch], self.requests)
        self.requests.flush()

    def look(self) -> None:
        """Kill it if its stage has overrun. Brief stages, which are nearly all, cost nothing."""
        stage = self.stage
        if stage is None or time.monotonic() < stage[2] + 3 * _SECONDS_BETWEEN_LOOKS:
            return
        import psutil

        with suppress(psutil.Error):
            # On Windows a virtual environment's interpreter is a child of its launcher.
            family = [first := psutil.Process(self.process.pid)]
            family += first.children() if os.name == "nt" else []
            spent = sum(sum(process.cpu_times()[:2]) for process in family)
            if self.watched[0] is not stage:
                self.watched = (stage, spent)
            if spent - self.watched[1] > stage[1]:
                self.kill(f"its worker was killed after {stage[1]:g} s")
            elif sum(process.memory_info().rss for process in family) > MAX_MEGABYTES * 2**20:
                self.kill(f"its worker was killed for using over {MAX_MEGABYTES} MB")

    def kill(self, cause: str) -> None:
        self.cause = self.cause or cause
        self.process.kill()

    def bury(self) -> None:
        self.kill("its worker died")
        self.process.wait()
        for pipe in (self.requests, self.replies):
            with suppress(OSError):
                pipe.close()


class Workers:
    """Up to `count` workers, each started when there is work for it and kept until `close`."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._shared: deque[Task] = deque()
        self._lanes: list[deque[Task]] = [deque() for _ in range(count)]
        self._threads: dict[int, threading.Thread] = {}
        self._workers: dict[int, _Worker] = {}
        self._events: SimpleQueue[Event | OSError] = SimpleQueue()
        self._change = threading.Condition()
        self._closed = False

    def submit(self, tasks: list[Task], lane: int | None = None) -> None:
        """Hand tasks to any worker, or to the one that has loaded what they need."""
        with self._change:
            (self._shared if lane is None else self._lanes[lane]).extend(tasks)
            for wanted in range(min(self.count, len(tasks))) if lane is None else [lane]:
                if wanted not in self._threads:
                    thread = threading.Thread(target=self._attend, args=[wanted], daemon=True)
                    self._threads[wanted] = thread
                    thread.start()
            self._change.notify_all()

    def events(self) -> Iterator[Event]:
        """What happens, for as long as the caller goes on. A task ends as done or as lost."""
        while True:
            for worker in list(self._workers.values()):
                worker.look()
            try:
                event = self._events.get(timeout=_SECONDS_BETWEEN_LOOKS)
            except Empty:
                continue
            if isinstance(event, OSError):
                raise event
            yield event

    def close(self) -> None:
        with self._change:
            self._closed = True
            self._change.notify_all()
            for worker in self._workers.values():
                worker.kill("the run ended")
        for thread in self._threads.values():
            thread.join()

    def _attend(self, lane: int) -> None:
        try:
            while batch := self._take(lane):
                self._converse(lane, batch, self._events.put)
        except OSError as error:  # No process could be started.
            self._events.put(error)
        finally:
            if lane in self._workers:
                self._workers[lane].bury()

    def _take(self, lane: int) -> deque[Task]:
        with self._change:
            if lane in self._workers and not (self._lanes[lane] or self._shared):
                with suppress(OSError):
                    self._workers[lane].send(())
            self._change.wait_for(lambda: self._closed or self._lanes[lane] or self._shared)
            if self._closed:
                return deque()
            if lane in self._workers and self._workers[lane].process.poll() is not None:
                self._workers.pop(lane).bury()  # It died idle, through no task's fault.
            if lane not in self._workers:
                self._workers[lane] = _Worker()
            queue = self._lanes[lane] or self._shared
            # Batches shrink as the work runs out, so that the workers finish together.
            size = min(MAX_BATCH, 1 + len(queue) // (8 * self.count))
            return deque(queue.popleft() for _ in range(size))

    def _converse(self, lane: int, batch: deque[Task], tell: Callable[[Event], None]) -> None:
        worker = self._workers[lane]
        try:
            worker.send(batch)
            while batch:
                worker.pipe.waiting = len(batch)
                stage, seconds, value = pickle.load(worker.replies)
                worker.stage = None if stage is None else (stage, seconds, time.monotonic())
                if stage is None:
                    tell(Event(batch.popleft(), "done", value))
                elif value:
                    tell(Event(batch[0], "news", value))
        except (EOFError, OSError, pickle.UnpicklingError):
            with self._change:
                self._workers.pop(lane).bury()
                tell(
                    Event(batch.popleft(), "lost", (worker.stage and worker.stage[0], worker.cause))
                )
                self._lanes[lane].extendleft(reversed(batch))
