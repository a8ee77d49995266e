"""The order of attempts. Sample points say which of them are worth the solver's time."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from checker.kernel.equations import Fact
from checker.kernel.evaluation import enclose
from checker.kernel.limits import DeclinedError
from checker.kernel.points import Assignment
from checker.kernel.shapes import ANALYTIC, mentions, shape
from checker.kernel.verdicts import Inquest, Proved, Refuted
from checker.model.notation import show
from checker.model.problem import Decision, Problem
from checker.model.term import COMPARISONS, UNKNOWNS, ZERO, Term, node, subterms
from checker.search import slips, values
from checker.search.sampling import Sampler

_SAMPLES = 5
_SLIPS_TRIED = 2
_SMALLEST_SLIP = 7  # In nodes: any short formula is one edit from some identity.
_UNDECIDED = Decision("undecided", reason="it does not follow from the formulas in scope")


def decide(problem: Problem) -> Decision:
    try:
        return _decide(problem)
    except (DeclinedError, RecursionError):
        return Decision("undecided", reason="it is too large to work out within the budget")


def _decide(problem: Problem) -> Decision:
    if _is_hopeless(problem):
        return _UNDECIDED
    # A law is no condition on the letters, and without it a mean cannot be worked out.
    laws = [at for at, h in enumerate(problem.hypotheses) if h.op in ("law", "independent")]
    if len(laws) < len(problem.hypotheses) and _may_hold_alone(problem.goal):
        alone = _Attempt(problem, laws if mentions(problem.goal, ANALYTIC) else [])
        if proof := alone.prove():
            return _proved(problem, proof)
    attempt = _Attempt(problem, list(range(len(problem.hypotheses))))
    if proof := attempt.prove():
        return _proved(problem, proof)
    return _UNDECIDED if problem.aim == "prove" else attempt.refute() or _UNDECIDED


def _is_hopeless(problem: Problem) -> bool:
    """One side is an unknown of which nothing else is said."""
    if problem.goal.op not in COMPARISONS or problem.aim == "witness":
        return False
    sorts = dict(problem.sorts)
    for side, other in (problem.goal.args, problem.goal.args[::-1]):
        bounded = sorts.get(side.name) in ("natural", "integer") and not shape(other).names
        if side.op in UNKNOWNS and not bounded:
            if all(side.name not in shape(part).names for part in (other, *problem.hypotheses)):
                return True
    return False


def _may_hold_alone(goal: Term) -> bool:
    if goal.op not in COMPARISONS:
        return True
    left, right = goal.args
    return not any(a.op in UNKNOWNS and a.name not in shape(b).names and goal.op == "=" for a, b in ((left, right), (right, left)))


def _proved(problem: Problem, proof: Proved) -> Decision:
    if problem.aim == "witness":
        for condition in proof.conditions:
            attempt = _Attempt(problem._replace(goal=condition), list(range(len(problem.hypotheses))))
            if found := attempt.counterexample():
                point = values.witness(attempt.inquest, found.point or {})
                return Decision("undefined", witness=point, reason=f"a term has no value, as it needs {show(condition)}")
    return Decision("proved", proof.method, proof.uses, tuple(map(show, proof.conditions)))


class _Attempt:
    def __init__(self, problem: Problem, kept: list[int]) -> None:
        self.problem = problem
        self.inquest = Inquest(problem, kept)
        self.sampler = Sampler(self.inquest)
        self.samples: list[tuple[Assignment, bool | None]] = []
        self.stream = self.sampler.points(_SAMPLES if shape(self.inquest.goal).names else 1)

    def sampled(self) -> Iterator[tuple[Assignment, bool | None]]:
        """Allowed points and the goal's truth at each, found as they are wanted."""
        yield from list(self.samples)
        for point in self.stream:
            self.samples.append((point, self.sampler.truth(self.inquest.goal, point)))
            yield self.samples[-1]

    def prove(self) -> Proved | None:
        inquest = self.inquest
        for point, truth in islice(self.sampled(), 1 if inquest.goal.op == "=" else _SAMPLES):
            if inquest.allows(point) and truth is False:
                return None
        return inquest.prove()

    def refute(self) -> Decision | None:
        inquest = self.inquest
        if self.may_be_contrary() and (found := inquest.contradict()):
            return self.failure("contrary", found, self.slip() if shape(inquest.goal).names else "")
        slip = self.slip()
        edge = None if slip else self.edge()
        if slip or edge or self.problem.aim == "witness" or self.is_evaluation():
            if found := edge or self.counterexample():
                return self.failure("counterexample", found, slip)._replace(boundary=bool(edge))
        return None

    def is_evaluation(self) -> bool:
        """A mean, sum or integral that came out in closed form, set equal to something else."""
        goal = self.problem.goal
        worked = any(side.op in ANALYTIC for side in goal.args) and not mentions(self.inquest.goal, ANALYTIC)
        return goal.op == "=" and worked

    def may_be_contrary(self) -> bool:
        goal, gaps = self.inquest.goal, set()
        if not self.inquest.context.sorts.numeric(goal):
            return False
        for point, truth in self.sampled():
            if truth:
                return False
            if truth is False and goal.op == "=" and self.problem.aim != "witness":
                gaps.add(self.sampler.truth(node("<", *goal.args), point))
        # Sides that cross usually meet, unless the crossing is at a pole or between integers.
        return len(gaps) < 2 or mentions(goal, ("div", "pow")) or "natural" in dict(self.problem.sorts).values()

    def failure(self, outcome: str, found: Refuted, slip: str) -> Decision:
        inquest = self.inquest
        point = values.witness(inquest, found.point) if found.point is not None else ()
        sides = () if found.reason else values.sides(inquest, found.point)
        kind = "contrary" if outcome == "contrary" else "counterexample"
        return Decision(kind, found.method, found.uses, (), point, sides, slip, reason=found.reason)  # type: ignore[arg-type]

    def counterexample(self) -> Refuted | None:
        sampler, goal = self.sampler, self.inquest.goal
        if not self.inquest.context.sorts.numeric(goal):
            return None
        sampled = (point for point, _ in self.sampled())
        more = sampler.points(30 if self.problem.aim == "witness" else 0)
        for point in chain(sampler.points(12, edges=True), sampled, more):
            if sampler.truth(goal, point) is False and (found := self.confirmed(point)):
                return found
        point = sampler.solved()
        return self.confirmed(point) if point else None

    def confirmed(self, point: Assignment) -> Refuted | None:
        self.sampler.truth(self.inquest.goal, point)
        self.inquest.allows(point)  # Gives values to the unknowns that have none yet.
        return self.inquest.confirm(point.table)

    def edge(self) -> Refuted | None:
        """A strict inequality that holds as a weak one, and reads 0 < 0 at an allowed point."""
        goal = self.inquest.goal
        if goal.op not in "<>" or min(shape(side).size for side in goal.args) < 4:
            return None
        if any(truth is False for _, truth in self.sampled()) or not _is_balanced(goal, one_sided=True):
            return None
        point = self.sampler.solved(*(node("=", side, ZERO) for side in goal.args))
        found = self.confirmed(point) if point else None
        if not (found and point) or any(enclose(side, point) != 0 for side in goal.args):
            return None
        return found if self.inquest.argue(goal._replace(op=f"{goal.op}="), solver=True) else None

    def slip(self) -> str:
        """One small edit that makes the goal true, as a reason to believe a counterexample."""
        inquest, written = self.inquest, self.problem.goal
        if written.op not in COMPARISONS or written.op == "!=" or not inquest.context.sorts.numeric(inquest.goal):
            return ""
        goal = inquest.goal if mentions(written, ANALYTIC) and not mentions(inquest.goal, ANALYTIC) else written
        if max(shape(goal).size, shape(inquest.goal).size) < _SMALLEST_SLIP or not _is_balanced(inquest.goal):
            return ""
        points = [point for point, _ in self.sampled()] or list(filter(None, [self.sampler.solved()]))
        if not points or all(truth for _, truth in self.samples) and self.samples and goal.op == "=":
            return ""
        tried = 0
        for edited, old, new in slips.edits(goal):
            trial = inquest.context.solved.put(Fact(edited, frozenset())).formula
            if edited.args[0] == edited.args[1] and goal.op != "=":
                continue
            if any(self.sampler.truth(trial, point) is False for point in points):
                continue
            if self.sampler.truth(trial, points[0]) is None and not mentions(trial, _INEXACT):
                continue
            if _Attempt(self.problem._replace(goal=edited, aim="prove"), list(inquest.kept)).inquest.prove():
                return slips.described(old, new)
            tried += 1
            if tried == _SLIPS_TRIED:
                break
        return ""


_INEXACT = ("root", "pow", "function", "constant")


def _is_balanced(goal: Term, one_sided: bool = False) -> bool:
    """Does each unknown come twice, so that the two sides could be forms of one thing?"""
    counts = Counter(part.name for part in subterms(goal) if part.op in UNKNOWNS)
    once = sum(count == 1 for count in counts.values())
    return once <= (2 if one_sided else 0) or (goal.op != "=" and len(counts) == 1)
