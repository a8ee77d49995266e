"""Shares jobs among the workers, and takes up again those whose worker was lost.

With many files a worker does a whole file, and nothing large crosses a pipe. With few, the
problems come back to be shared, so that one long proof uses every core.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from checker.engine.jobs import Job, Progress, Rows, Stage
from checker.engine.launch import cores
from checker.engine.workers import Event, Task, Workers
from checker.model.problem import Problem
from checker.model.report import CannotCheckError

_EXAMINE = "checker.engine.passes:examine"
_ANSWER = "checker.engine.solving:answer"
_WARM_UP = "checker.engine.solving:warm_up"
_FEW_PROBLEMS = 30  # Not worth loading the solvers in a second worker.


class _Underway(NamedTuple):
    job: Job
    failures: dict[Stage, str]
    decisions: dict[bytes, bytes]
    shared: set[bytes]  # Its problems that other workers have yet to answer.


class Dispatch:
    def __init__(self, jobs: int | None, progress: Progress | None) -> None:
        self._workers = Workers(jobs or cores())
        self._events = self._workers.events()
        self._progress = progress
        self._underway: dict[int, _Underway] = {}  # By the ticket that its tasks carry.
        self._tickets = 0

    @property
    def busy(self) -> bool:
        return bool(self._underway)

    def start(self, jobs: list[Job], needs_solvers: Callable[[Job], bool]) -> None:
        judged = [job for job in jobs if "verdicts" in job.keys]
        few = len(judged) < self._workers.count
        tasks = []
        for job in sorted(jobs, key=lambda job: -len(job.source.data)):
            self._tickets += 1
            self._underway[self._tickets] = _Underway(job, {}, {}, set())
            tasks.append(Task(_EXAMINE, job._replace(share=True) if few else job, self._tickets))
        self._workers.submit(tasks, lane=0 if len(tasks) == 1 else None)
        if few and any(map(needs_solvers, judged)):
            self._workers.submit([Task(_WARM_UP, None)], lane=1)

    def next_rows(self) -> Rows:
        """Waits for a worker's next word. It may bring no rows."""
        event = next(self._events)
        if event.task.function == _WARM_UP:
            return Rows({}, {})
        if event.task.function == _ANSWER:
            return self._answered(event)
        ticket, underway = event.task.ticket, self._underway[event.task.ticket]
        if event.kind == "news":
            underway.decisions.update(event.value)
            return Rows(event.value, {})
        if event.kind == "lost":
            stage, cause = event.value
            if stage in underway.failures:  # Which a job never runs: it died before its first.
                raise CannotCheckError("no worker can start; PRECHECK_TRACEBACK=1 shows why")
            underway.failures[stage] = cause
            self._resume(ticket)
            return Rows({}, {})
        rows: Rows = event.value
        if rows.problems:
            self._share(ticket, rows.problems)
        else:
            del self._underway[ticket]
            if self._progress:
                self._progress(self._tickets - len(self._underway), self._tickets)
        return rows

    def close(self) -> None:
        self._workers.close()

    def _share(self, ticket: int, problems: Mapping[bytes, Problem]) -> None:
        self._underway[ticket].shared.update(problems)
        tasks = [Task(_ANSWER, pair, ticket) for pair in problems.items()]
        self._workers.submit(tasks, lane=1 if len(tasks) <= _FEW_PROBLEMS else None)

    def _answered(self, event: Event) -> Rows:
        key, underway = event.task.argument[0], self._underway[event.task.ticket]
        rows = Rows({}, {})
        if isinstance(event.value, bytes):
            underway.decisions[key] = rows.final[key] = event.value
        else:
            underway.failures[key] = event.value[1] if event.kind == "lost" else event.value
        underway.shared.remove(key)
        if not underway.shared:
            self._resume(event.task.ticket, lane=0)
        return rows

    def _resume(self, ticket: int, lane: int | None = None) -> None:
        job, failures, decisions, _ = self._underway[ticket]
        job = job._replace(failures=dict(failures), decisions=dict(decisions))
        self._workers.submit([Task(_EXAMINE, job, ticket)], lane)
