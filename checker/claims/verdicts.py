"""Turns the kernel's decisions into verdicts, by the role that the text gave each link."""

import re
from collections.abc import Mapping, Sequence

from checker.claims.boundaries import undefined_terms
from checker.claims.inquiry import Inquiry
from checker.claims.questions import Question
from checker.claims.scope import Known
from checker.claims.stated import mismatches
from checker.claims.terms import (
    atoms,
    is_bare,
    is_calculation,
    is_closed,
    may_be_identity,
    names,
    unknowns,
)
from checker.claims.working import ROUNDED, is_rounded
from checker.model.claim import Claim, Verdict
from checker.model.document import Document
from checker.model.finding import Finding
from checker.model.notation import show
from checker.model.problem import Decision, Problem
from checker.model.span import Place, Span
from checker.model.term import UNKNOWNS, ZERO, Term

Decisions = Mapping[Problem, Decision]

_FALSE = ("contrary", "counterexample")
_WORKED = ("expectation", "variance", "covariance", "integral", "sum")
_SIGN = re.compile(
    r"(?:\\not\s*)?(?:[=<>≤≥≠≡≢∣∤|⩽⩾]+|\\(?:[lg]eq?(?:slant)?|neq?|[lg]t|equiv|n?mid)(?![a-zA-Z]))"
)


def conclude(inquiry: Inquiry, decisions: Decisions) -> tuple[list[Claim], list[Finding]]:
    document = inquiry.document
    claims: list[Claim] = []
    findings: list[Finding] = []
    for question in inquiry.questions:
        claim = _judged(_blank(document, question), question, decisions, claims)
        if document.form in ("notes", "latex"):
            claim = _as_working(claim, question, decisions)
        claim = _excused(claim, question, decisions)
        claims.append(claim)
        if claim.verdict in ("refuted", "suspect"):
            findings.append(_finding(claim, decisions[question.problems[0]]))
    findings += undefined_terms(document, inquiry.probes, decisions)
    findings += mismatches(document, inquiry.comparisons, decisions)
    return sorted(claims, key=lambda claim: claim.place), findings


def _blank(document: Document, question: Question) -> Claim:
    formula = question.link.formula
    return Claim(
        document.lines.place(question.span),
        question.step,
        document.text[question.span.start : question.span.end],
        show(formula) if formula else None,
        "open",
        algebra=question.algebra,
        sign=_sign(document, question.sign) if question.sign else None,
    )


def _sign(document: Document, between: Span) -> Place:
    """The sign among the spacing and alignment that lie between two sides."""
    found = [Span(*sign.span()) for sign in _SIGN.finditer(document.text, *between)]
    return document.lines.place(found[-1] if found else between)


def _undecided(claim: Claim, question: Question, reason: str, cause: str) -> Claim:
    if why := question.otherwise:
        return claim._replace(verdict="assumed", reason=why, cause=why)
    return claim._replace(reason=reason, cause=cause)


def _judged(
    claim: Claim, question: Question, decisions: Decisions, earlier: Sequence[Claim]
) -> Claim:
    link, role = question.link, question.role
    if role.force == "assumed":
        return claim._replace(verdict="assumed", reason=role.why, cause=role.why)
    found = [decisions[problem] for problem in question.problems]
    if not found:
        return _undecided(claim._replace(notation=link.notation), question, link.fault, "unparsed")
    decision = found[0]
    if link.other and decision.outcome != found[1].outcome:
        reason = f"it can also be read as {show(link.other)}; brackets would settle it"
        return _undecided(claim, question, reason, "ambiguous")
    used = sorted({at for d in found for at in d.uses if at < len(question.sources)})
    rests = dict.fromkeys([*question.unfolded, *(k for at in used for k in question.sources[at])])
    verdict = _verdict(question, decision, list(rests))
    if verdict == "refuted" and question.shifted and rests:
        verdict = "suspect"
    if verdict == "open":
        return _undecided(claim, question, *_why_open(question, decision))
    for known in rests:
        basis = earlier[known.origin] if known.origin is not None else None
        if basis and basis.verdict in ("refuted", "suspect"):
            reason = f"it rests on {basis.read_as}, which is {basis.verdict}"
            return _undecided(claim, question, reason, "rests on a fault")
        if basis and basis.verdict == "open" and known.formula == link.formula:
            reason = f"it repeats line {basis.place.line}, where it is open"
            return _undecided(claim, question, reason, "repeats an open claim")
    uses = [f"{known.source}: {_described(known)}" for known in rests]
    uses += _sorts_used(question.problems[0])
    uses += [f"where defined: {condition}" for d in found for condition in d.conditions]
    return claim._replace(
        verdict=verdict,
        method=decision.method,
        uses=tuple(dict.fromkeys(uses)),
        witness=decision.witness,
        reason=None if verdict == "proved" else _evidence(decision),
    )


def _verdict(question: Question, decision: Decision, rests: Sequence[Known]) -> Verdict:
    formula, force = question.link.formula, question.role.force
    if decision.outcome == "proved":
        return "proved"
    if formula is None or question.problems[0].aim == "prove" or decision.outcome not in _FALSE:
        return "open"
    if decision.outcome == "counterexample":
        return _at_a_point(question, formula, decision)
    if force == "full":
        return _contrary(question, formula, rests, bool(decision.slip) and not question.loose)
    if is_calculation(formula) and not rests:
        return "refuted" if is_closed(formula) else "suspect"
    return "open"


def _at_a_point(question: Question, formula: Term, decision: Decision) -> Verdict:
    """A counterexample refutes only if it meets all that the text says of its letters."""
    degree, full = question.freedom.degree, question.role.force == "full"
    # Nobody sets a mean or an integral equal to a value in order to solve for a stray letter.
    worked = formula.op == "=" and any(side.op in _WORKED for side in formula.args)
    if degree != "declared" and _may_name(question.problems[0]):
        return "open"
    if degree != "unknown":
        complete = degree == "declared" or decision.slip or worked
        if complete and full and all(known.firm for known in question.unfolded):
            return "refuted"
        if worked or question.problems[0].aim == "witness":
            return "open" if is_bare(formula) else "suspect"
    reasoned = decision.boundary or (decision.slip and _could_be_slip(question, formula))
    return "suspect" if reasoned and not is_bare(formula) else "open"


def _may_name(problem: Problem) -> bool:
    """As in "we estimate I = ∫ …", where nothing else speaks of I."""
    if problem.goal.op != "=" or problem.goal.args[0].op != "symbol":
        return False
    letter, *rest = problem.goal.args
    return not any(letter in unknowns(term) for term in (*rest, *problem.hypotheses))


def _could_be_slip(question: Question, formula: Term) -> bool:
    if formula.op != "=":
        # "|x| ≤ 0" is how a proof finds that x = 0.
        return ZERO not in formula.args or (
            question.role.force == "full" and not question.hypothetical
        )
    # A slip is between two forms of one thing; a value of something unknown is not.
    left, right = question.problems[0].goal.args[0], question.problems[0].goal.args[-1]
    plain = not any(term.args for term in unknowns(formula))
    return plain or bool(names(left) & names(right)) or may_be_identity(formula)


def _contrary(question: Question, formula: Term, rests: Sequence[Known], slip: bool) -> Verdict:
    """What its scope contradicts is an error only if that scope surely holds here."""
    stated = [known for known in rests if known not in question.unfolded]
    if stated and not question.role.binding:
        return "open"  # In "x < 0 gives A and x > 0 gives B" each premise is its own case.
    if _may_name_a_case(question, formula, stated):
        clashes = len(rests) == len(stated) == 1 and atoms(stated[0].formula) <= atoms(formula)
        return "open" if clashes else "suspect"
    worked = is_calculation(formula._replace(op="="))
    if all(known.firm for known in rests):
        return "suspect" if rests and question.hypothetical and not worked else "refuted"
    # Where a premise is only probably in force, a calculation must also be one edit from true.
    return "refuted" if slip and worked and not _is_bound(formula) else "suspect"


def _may_name_a_case(question: Question, formula: Term, stated: Sequence[Known]) -> bool:
    """A bare formula is more often a new case than a slip, unless it evaluates a definition."""
    evaluates = question.unfolded and formula.op == "=" and formula.args[0].args
    return is_bare(formula) and (question.hypothetical or bool(stated and not evaluates))


def _is_bound(formula: Term) -> bool:
    """As x ≥ 1/2, which has working in it and yet may be a case."""
    lone = any(side.op in UNKNOWNS for side in formula.args)
    return formula.op != "=" and lone and any(map(is_closed, formula.args))


def _excused(claim: Claim, question: Question, decisions: Decisions) -> Claim:
    for problem, reason, verdict in question.excuses if claim.verdict == "refuted" else ():
        if decisions[problem].outcome == "proved":
            cause = "may be meant loosely" if verdict == "open" else ""
            return claim._replace(
                verdict=verdict, reason=f"{claim.reason}; it is {reason}", cause=cause
            )
    return claim


def _as_working(claim: Claim, question: Question, decisions: Decisions) -> Claim:
    """Worked solutions reuse their letters and solve their equations."""
    if claim.verdict == "suspect" and any(
        not use.startswith(("where", "letters")) for use in claim.uses
    ):
        reason = "it does not follow from the formulas before it"
        claim = _reopened(claim, reason)
    formula = question.link.formula
    if formula and claim.verdict == "refuted" and not is_closed(formula):
        values = decisions[question.problems[0]].values
        if is_rounded(formula, values):
            return _reopened(claim, f"{claim.reason}; it may be {ROUNDED}")
    if claim.verdict == "refuted" and _is_unsolvable(question, decisions):
        reason = "no value meets it, but it may be an equation that is being tried"
        claim = _reopened(claim, reason)
    if formula and claim.verdict in ("open", "suspect") and question.solving:
        forward, backward = (decisions[problem] for problem in question.solving.problems)
        unrelated = forward.outcome in _FALSE and backward.outcome in _FALSE
        if unrelated and not is_rounded(formula, forward.values):
            previous = show(question.solving.previous)
            return claim._replace(
                verdict="refuted",
                method=forward.method,
                uses=(f"the line before: {previous}",),
                witness=forward.witness,
                reason=f"it does not follow from {previous}: {_evidence(forward)}",
                cause="",
            )
    return claim


def _reopened(claim: Claim, reason: str) -> Claim:
    return claim._replace(
        verdict="open", method=None, uses=(), witness=(), reason=reason, cause="undecided"
    )


def _is_unsolvable(question: Question, decisions: Decisions) -> bool:
    """Working lists roots and cases, such as sin x = 2, before it throws them out."""
    formula, decision = question.link.formula, decisions[question.problems[0]]
    if not formula or is_closed(question.problems[0].goal):
        return False
    if may_be_identity(formula) and all(map(names, formula.args)):
        return False
    return question.hypothetical or not (decision.uses or question.unfolded)


def _described(known: Known) -> str:
    guards = " and ".join(show(guard) for guard in known.guards if guard.op != "label")
    return f"{show(known.formula)} when {guards}" if guards else show(known.formula)


def _sorts_used(problem: Problem) -> list[str]:
    """An inequality may hold only because its letters are whole numbers."""
    whole = [
        f"{name.rstrip('_')} {sort}"
        for name, sort in problem.sorts
        if sort in ("natural", "integer")
    ]
    return [f"letters: {', '.join(whole)}"] if whole and problem.goal.op != "=" else []


def _why_open(question: Question, decision: Decision) -> tuple[str, str]:
    role, free = question.role, question.freedom
    if decision.outcome == "contrary":
        why = role.why or "it may belong to another case than the formulas that it contradicts"
        return f"it does not hold as read, but {why}", "may be false on purpose"
    if decision.outcome == "undefined":
        return _evidence(decision), "a term has no value"
    reason = decision.reason or "it does not follow from the formulas in scope"
    if decision.slip and decision.outcome == "undecided":
        return f"{reason}; it would hold with {decision.slip}", "undecided"
    if not free.lack:
        return reason, "undecided"
    lack = f"{free.letter} {free.lack}"
    return lack if free.letter in reason.split() else f"{reason}; {lack}", f"a term {free.lack}"


def _evidence(decision: Decision) -> str:
    point = ", ".join(f"{name} = {value}" for name, value in decision.witness)
    text = decision.reason or "it does not hold"
    if len(decision.values) == 2:
        text = f"the left side is {decision.values[0]}, the right side {decision.values[1]}"
    return f"at {point}, {text}" if point else text


def _finding(claim: Claim, decision: Decision) -> Finding:
    notes = tuple(f"using {use}" for use in claim.uses)
    if claim.verdict == "refuted":
        rule, hint = "false-claim", "correct it, or state the condition under which it holds"
    elif not decision.witness and not claim.uses:
        rule, hint = (
            "suspect-claim",
            "if it is not meant exactly, write ≈; if it is false on purpose, say so",
        )
    else:
        rule, hint = "suspect-claim", "if the text excludes this case, say so in a formula"
    if decision.slip:
        hint = f"it would hold with {decision.slip}"
    return Finding(rule, claim.reason or "", claim.place, hint, notes)
