"""A worker's stages. One that raises, or killed an earlier worker, costs its own part alone."""

from collections.abc import Callable
from typing import TypeVar

from checker.engine.jobs import Job, Stage, crash, failure
from checker.engine.serving import Announce
from checker.model.finding import Finding

STAGE_SECONDS = 10
BYTES_A_SECOND = 25_000  # A pass over a long file is allowed longer.
NEWS_AT_ONCE = 32  # So many decisions may have to be made again if the worker is lost.
Value = TypeVar("Value")


class Attempts:
    def __init__(self, job: Job, announce: Announce) -> None:
        self.job, self._announce = job, announce
        self.failures: dict[Stage, str] = {}
        self.news: dict[bytes, bytes] = {}  # Rows that the engine has yet to be sent.

    def run(self, stage: Stage, work: Callable[[], Value]) -> Value | None:
        if stage in self.job.failures:
            self.failures[stage] = self.job.failures[stage]
            return None
        longer = len(self.job.source.data) // BYTES_A_SECOND if isinstance(stage, str) else 0
        if len(self.news) < NEWS_AT_ONCE:
            self._announce(stage, STAGE_SECONDS + longer, None)
        else:
            self._announce(stage, STAGE_SECONDS + longer, self.news)
            self.news = {}
        return self.go_on(stage, work)

    def go_on(self, stage: Stage, work: Callable[[], Value]) -> Value | None:
        """A part too brief to be announced. It runs on the time of the stage before."""
        try:
            return work()
        except Exception as error:
            self.failures[stage] = crash(error)
            return None

    def findings(self, *stages: str) -> list[Finding]:
        return [failure(stage, self.failures[stage]) for stage in stages if stage in self.failures]
