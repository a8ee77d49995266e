"""Gives a document's claims their verdicts, in a worker.

A decision is cached under the problem itself, so one that an edit to prose leaves as it was, or
that another file shares, is not made again, and the solvers are not even loaded.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from checker.claims import Inquiry, conclude, pose
from checker.engine import records
from checker.engine.attempts import Attempts
from checker.engine.cache import digest
from checker.engine.jobs import WHOLE_FILE, Job, Verdicts, abandonment
from checker.engine.solving import decide
from checker.engine.worker_cache import open_cache
from checker.model.claim import Claim
from checker.model.document import Document
from checker.model.finding import Finding
from checker.model.problem import Decision, Problem
from checker.model.report import Tally

MAX_REMEMBERED = 100_000
_remembered: dict[bytes, bytes] = {}
_last_posed: dict[bytes, Inquiry] = {}


class Hearing:
    """A document's problems, from being posed to being concluded."""

    def __init__(self, document: Document | None, attempts: Attempts) -> None:
        job, self._attempts = attempts.job, attempts
        self._inquiry = document and attempts.run("its formulas", lambda: _posed(document, job))
        self._problems = dict(_keyed(self._inquiry.problems if self._inquiry else ()))
        if len(_remembered) > MAX_REMEMBERED:
            _remembered.clear()
        _remembered.update(job.decisions)
        unknown = [key for key in self._problems if key not in _remembered]
        _remembered.update(open_cache(job.cache).get(unknown))
        self.undecided = {key: self._problems[key] for key in unknown if key not in _remembered}

    def conclude(self) -> tuple[Verdicts, list[Claim]]:
        inquiry, attempts = self._inquiry, self._attempts
        decisions = {problem: self._decision(key) for key, problem in self._problems.items()}
        concluded = inquiry and attempts.run("its claims", lambda: conclude(inquiry, decisions))
        claims, findings = concluded or ([], [])
        if cause := attempts.failures.get("its formulas") or attempts.failures.get("its claims"):
            claims = [Claim(WHOLE_FILE, None, "", None, "open", reason=cause, cause="abandoned")]
            findings = [abandonment("all the claims of this file were", cause)]
        findings = [*findings, *dict.fromkeys(_abandoned(claims, attempts)), *_open_algebra(claims)]
        return Verdicts(Tally.of(claims), tuple(findings)), claims

    def _decision(self, key: bytes) -> Decision:
        if key in _remembered:
            return records.load(Decision, _remembered[key])
        if decision := self._attempts.run(key, partial(decide, self._problems[key])):
            _remembered[key] = self._attempts.news[key] = records.dump(decision)
        return decision or Decision("undecided", reason=self._attempts.failures[key])


def _posed(document: Document, job: Job) -> Inquiry:
    """A job that shared its problems comes back to this worker, and is not posed twice."""
    inquiry = _last_posed.get(job.keys["verdicts"]) or pose(document, job.conventions)
    _last_posed.clear()
    _last_posed[job.keys["verdicts"]] = inquiry
    return inquiry


def _keyed(problems: Iterable[Problem]) -> Iterator[tuple[bytes, Problem]]:
    written: dict[int, bytes] = {}  # A file's problems share their hypotheses.
    for problem in problems:
        for term in problem.hypotheses:
            if id(term) not in written:
                written[id(term)] = records.dump(term)
        hypotheses = [written[id(term)] for term in problem.hypotheses]
        rest = records.dump(problem._replace(hypotheses=()))
        yield digest(b"problem", rest, *hypotheses), problem


def _abandoned(claims: list[Claim], attempts: Attempts) -> Iterator[Finding]:
    causes = (cause for stage, cause in attempts.failures.items() if isinstance(stage, bytes))
    for cause in dict.fromkeys(causes):
        places = [claim.place for claim in claims if cause in (claim.reason or "")]
        yield from (abandonment("this claim was", cause, place) for place in places)
        if not places:
            yield abandonment("a question on a formula was", cause)


def _open_algebra(claims: list[Claim]) -> Iterator[Finding]:
    for claim in claims:
        if claim.algebra and claim.verdict == "open":
            message = "the step is tagged `algebra`, but this claim could not be decided"
            yield Finding("open-claim", message, claim.place, notes=(claim.reason or "",))
