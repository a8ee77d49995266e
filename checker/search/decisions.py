"""From a problem to a decision: look for a proof, then for one of the opposite, then a point."""

from collections import Counter
from collections.abc import Iterator

from checker.kernel import verdicts
from checker.kernel.domains import Condition
from checker.kernel.evaluation import Point
from checker.kernel.limits import DeclinedError
from checker.kernel.methods import Doubted
from checker.kernel.sequents import Sequent, pose, with_entries, without_denial
from checker.kernel.shapes import ANALYTIC, SIGNS, mentions, negation, shape
from checker.kernel.sorts import INTEGERS
from checker.kernel.verdicts import Proved, Refuted
from checker.model.notation import show
from checker.model.problem import Decision, Problem
from checker.model.term import UNKNOWNS, ZERO, Term, node, subterms
from checker.search import wording
from checker.search.leaves import leaves
from checker.search.points import find_point
from checker.search.proofs import Prover, relevant
from checker.search.slips import slip
from checker.search.unrolling import unrollings

TOO_LARGE = "it is too large to decide within the limit on work"
RETRIES = 3
# Shares of the problem's budget. A claim whose conditions are all known deserves the most.
PROOF_WORK = {"prove": 300_000, "decide": 500_000, "witness": 1_000_000}
SLIP_WORK = 150_000
SIDE_WORK = 60_000


def decision(problem: Problem) -> Decision:
    whole = pose(problem)
    try:
        return _decided(whole)
    finally:
        whole.question.closed.clear()  # Its sequents and the question would keep each other alive.


def _decided(whole: Sequent) -> Decision:
    problem = whole.question.problem
    if problem.aim != "witness" and _is_loose(whole):
        return Decision("undecided", reason=wording.doubt(whole, True))
    prover = Prover(whole.sorts)
    proof, trouble, cut_short = None, "", True
    with whole.question.budget.at_most(PROOF_WORK[problem.aim]):
        (proof, trouble), cut_short = _proof(whole, prover), False
    if proof:
        return _granting(proof, whole, prover)
    reason = trouble or wording.doubt(whole, whole.asked in prover.doubts and not cut_short)
    if problem.aim == "prove":
        return Decision("undecided", reason=reason)
    plain = with_entries(whole)
    refutable = not trouble and whole.sorts.numeric(plain.goal)
    near = relevant(plain.alone() if trouble else plain)
    worked = _worked_out(near, prover).goal if mentions(plain.goal, ANALYTIC) else plain.goal
    mend = ""
    with whole.question.budget.at_most(SLIP_WORK):
        mend = slip(near, worked, prover)
    opposite = _contrary(whole, plain, prover, bool(mend)) if refutable else None
    edge = refutable and not (opposite or mend) and _fails_at_edge(near, prover)
    wanted = opposite or mend or edge or problem.aim == "witness" or _evaluated(plain.goal, worked)
    if refutable and wanted and (found := _refutation(whole, opposite, prover, bool(mend))):
        return found._replace(slip=mend, boundary=edge)
    if problem.aim == "witness" and (found := _undefined(whole, prover)):
        return found
    return Decision("undecided", slip=mend, reason=reason)


def _is_loose(sequent: Sequent) -> bool:
    """Has a side a summand of which nothing else speaks? Then the goal may go either way."""
    goal = sequent.goal
    if goal.op not in SIGNS or (mentions(goal, ANALYTIC) and not _has_sequence(goal)):
        return False
    counts = Counter(part.name for part in subterms(goal) if part.op in UNKNOWNS)
    counts.update(name for h in sequent.question.problem.hypotheses for name in shape(h).names)
    return any(
        part.op in UNKNOWNS and counts[part.name] == 1 and sequent.sorts.of(part) not in INTEGERS
        for side in goal.args
        for part in _summands(side)
    )


def _has_sequence(goal: Term) -> bool:
    """A sum without one may be worked out, and its value be reason enough to report the goal."""
    return all(mentions(side, ("apply",)) for side in goal.args if side.op in ANALYTIC)


def _summands(term: Term) -> list[Term]:
    if term.op not in ("add", "neg"):
        return [term]
    return [part for arg in term.args for part in _summands(arg)]


def _proof(sequent: Sequent, prover: Prover) -> tuple[Proved | None, str]:
    """Where the facts used contradict each other, the farthest goes and we try again."""
    trouble = ""
    for _ in range(RETRIES):
        derivation = prover.derivation(sequent)
        if derivation is None:
            break
        if proof := verdicts.proved(derivation, prover):
            return proof, ""
        if not derivation.uses:
            return None, wording.NO_VALUE
        trouble, farthest = wording.INCONSISTENT, max(derivation.uses)
        sequent = sequent.keeping(lambda fact: farthest not in fact.sources)  # noqa: B023
    return None, trouble


def _granting(proof: Proved, whole: Sequent, prover: Prover) -> Decision:
    """Sort the proof's conditions into those that the facts give and those taken for granted."""
    uses, granted = set(proof.uses), list[Condition]()
    # Only where every condition is known does more than the wording hang on this.
    asker = prover if whole.question.problem.aim == "witness" else Prover(whole.sorts, plain=True)
    for condition in proof.conditions:
        if also := _aside(whole.about(condition.formula), asker):
            uses |= also.uses
        else:
            granted.append(condition)
    if granted and whole.question.problem.aim == "witness" and (found := _undefined(whole, prover)):
        return found
    facts = [fact.formula for fact in whole.facts]
    doubtful = granted and facts and not prover.point([*(c.formula for c in granted), *facts])
    for formula, term in granted if doubtful else ():
        denied, given = (whole.about(each) for each in (negation(formula), formula))
        if _aside(denied, prover) and not _aside(given, prover):
            return Decision("undecided", reason=f"{show(term)} has no value under the hypotheses")
    said = tuple(dict.fromkeys(show(condition.formula) for condition in granted))
    return Decision("proved", proof.method, whole.question.positions(uses), said)


def _aside(sequent: Sequent, prover: Prover) -> Proved | None:
    with sequent.question.budget.at_most(SIDE_WORK):
        derivation = prover.derivation(sequent)
        return verdicts.proved(derivation, prover) if derivation else None
    return None


def _worked_out(whole: Sequent, prover: Prover) -> Sequent:
    return verdicts.closed(with_entries(whole), prover)


def _undefined(whole: Sequent, prover: Prover) -> Decision | None:
    sequent = _worked_out(whole, prover)
    facts = [fact.formula for fact in sequent.facts]
    # The goal is named so that each of its unknowns gets a value.
    naming = node("or", node("and"), sequent.goal)
    for place, (formula, _) in enumerate(sequent.conditions):
        if shape(formula).names and mentions(formula, ("sin", "cos")):
            continue  # By custom, an identity with a tangent in it is meant away from the poles.
        wanted = [negation(formula), *sequent.granted[:place], *facts, naming]
        for point in (find_point(wanted, whole.sorts, "edges", 8), *prover.hints(formula)):
            found = None if point is None else verdicts.refuted_at(sequent, point, prover)
            if found and found.undefined:
                witness, reason = wording.witness(found, sequent), show(found.undefined)
                uses = whole.question.positions(found.uses)
                return Decision(
                    "undefined", found.method, uses, (), witness, reason=f"{reason} has no value"
                )
    return None


def _refutation(
    whole: Sequent, opposite: Refuted | None, prover: Prover, generic: bool
) -> Decision | None:
    sequent = _worked_out(whole, prover)
    found = _counterexample(sequent, prover, generic)
    verdict = opposite or found
    if verdict is None:
        return None
    return Decision(
        "contrary" if opposite else "counterexample",
        verdict.method,
        whole.question.positions(verdict.uses),
        witness=wording.witness(found, sequent) if found else (),
        values=wording.values(sequent, found.witness if found else None, bool(opposite)),
    )


def _evaluated(goal: Term, worked: Term) -> bool:
    """Is it an equation with a mean, sum or integral for a side, which came out in closed form?"""
    sides = (side.op in ANALYTIC for side in goal.args)
    return goal.op == "=" and any(sides) and not mentions(worked, ("apply", *ANALYTIC))


def _contrary(whole: Sequent, plain: Sequent, prover: Prover, likely: bool) -> Refuted | None:
    if not mentions(plain.goal, ANALYTIC) and shape(plain.goal).names:
        near = relevant(plain)
        if _free_to_hold(near) or prover.point([near.goal, *(f.formula for f in near.premises)]):
            return None
    denial = None
    likely = likely or whole.question.problem.aim == "witness" or not shape(plain.goal).names
    with whole.question.budget.at_most(PROOF_WORK["prove"] if likely else SIDE_WORK):
        denial = prover.derivation(without_denial(whole.about(negation(whole.asked))))
    return verdicts.contrary(whole, denial, prover) if denial else None


def _free_to_hold(sequent: Sequent) -> bool:
    """Is a side an unknown that nothing else constrains?"""
    goal = sequent.goal
    spoken_of = frozenset[str]().union(*(shape(fact.formula).names for fact in sequent.facts))
    return any(
        side in leaves(goal).linear
        and side.name not in spoken_of
        and sequent.sorts.of(side) == "real"
        for side in goal.args
        if side.op in ("symbol", "apply")
    )


def _fails_at_edge(sequent: Sequent, prover: Prover) -> bool:
    """A strict inequality that holds if made weak, and whose related sides can vanish together."""
    goal = sequent.goal
    if goal.op not in ("<", ">") or not shape(goal.args[0]).names & shape(goal.args[1]).names:
        return False
    vanishing = [node("=", side, ZERO) for side in goal.args]
    premises = [fact.formula for fact in sequent.premises]
    if find_point([*vanishing, *premises], sequent.sorts, "edges") is None:
        return False
    with sequent.question.budget.at_most(SLIP_WORK):
        return prover.derivation(sequent.about(goal._replace(op=f"{goal.op}="))) is not None
    return False


def _counterexample(sequent: Sequent, prover: Prover, generic: bool) -> Refuted | None:
    tried: list[Point] = []
    for point in _candidates(sequent, prover, generic):
        if point is None or point in tried:
            continue
        tried.append(point)
        try:
            found = verdicts.refuted_at(sequent, point, prover)
        except DeclinedError:
            return None
        if found and not found.undefined:
            return found
    return None


def _candidates(sequent: Sequent, prover: Prover, generic: bool) -> Iterator[Point | None]:
    """Boundaries first, unless the goal is false nearly everywhere."""
    wanted: list[Term] = [negation(sequent.goal), *(fact.formula for fact in sequent.premises)]
    sorts = sequent.sorts
    yield from (find_point(written, sorts, "plain", 6) for written in unrollings(wanted))
    yield find_point(wanted, sorts, "plain" if generic else "edges", 12)
    yield find_point(wanted, sorts, "edges" if generic else "plain", 12)
    yield from prover.hints(sequent.asked)
    if sequent.goal.op in ("!=", "<", ">"):
        yield find_point([sequent.goal._replace(op="="), *wanted[1:]], sorts, "plain", 12)
    for seed in range(0, 60, 20):
        yield find_point(wanted, sorts, "generic", 20, seed)
    if isinstance(doubt := verdicts.derive(sequent, "solver"), Doubted):
        yield doubt.point()
    yield from prover.points(wanted)
