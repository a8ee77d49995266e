"""Turns the kernel's decisions into verdicts, by the role that the text gave each link."""

from collections.abc import Mapping, Sequence

from checker.claims.inquiry import Inquiry
from checker.claims.links import is_closed
from checker.claims.questions import Question, is_calculation
from checker.claims.scope import Known
from checker.model.claim import Claim, Verdict
from checker.model.document import Document
from checker.model.finding import Finding
from checker.model.notation import show
from checker.model.problem import Decision, Problem
from checker.model.span import Span

_LAYOUT = " \t\r\n&$"


def conclude(
    inquiry: Inquiry, decisions: Mapping[Problem, Decision]
) -> tuple[list[Claim], list[Finding]]:
    claims: list[Claim] = []
    findings: list[Finding] = []
    for question in inquiry.questions:
        found = [decisions[problem] for problem in question.problems]
        claim = _claim(inquiry.document, question, found, claims)
        claims.append(claim)
        if claim.verdict in ("refuted", "suspect"):
            findings.append(_finding(claim, found[0]))
    return sorted(claims, key=lambda claim: claim.place), findings


def _claim(
    document: Document, question: Question, found: Sequence[Decision], earlier: Sequence[Claim]
) -> Claim:
    link, role = question.link, question.role
    text = document.text
    claim = Claim(
        document.lines.place(question.span),
        question.step,
        text[question.span.start : question.span.end],
        show(link.formula) if link.formula else None,
        "open",
        algebra=question.algebra,
        sign=document.lines.place(_trimmed(text, question.sign)),
    )
    if role.force == "assumed":
        return claim._replace(verdict="assumed", reason=role.why, cause=role.why)
    if found:
        claim = _judged(claim, question, found, earlier)
    else:
        claim = claim._replace(reason=link.fault, cause="unparsed", notation=link.notation)
    if question.quoted and claim.verdict == "open":
        return claim._replace(verdict="assumed", reason="a cited fact", cause="a cited fact")
    return claim


def _trimmed(text: str, span: Span) -> Span:
    """The sign among the spacing and alignment that lie between two sides."""
    between = text[span.start : span.end]
    found = [m for m in _SIGN.finditer(between)]
    return Span(span.start + found[-1].start(), span.start + found[-1].end()) if found else span


import re  # noqa: E402

_SIGN = re.compile(
    r"(?:\\not\s*)?(?:[=<>≤≥≠≡≢∣∤|⩽⩾]+|\\(?:[lg]eq?(?:slant)?|neq?|[lg]t|equiv|n?mid)(?![a-zA-Z]))"
)


def _judged(
    claim: Claim, question: Question, found: Sequence[Decision], earlier: Sequence[Claim]
) -> Claim:
    decision = found[0]
    if len({d.outcome for d in found}) > 1:
        assert question.link.other
        reason = f"it can also be read as {show(question.link.other)}; brackets would settle it"
        return claim._replace(reason=reason, cause="ambiguous")
    positions = sorted({at for d in found for at in d.uses if at < len(question.sources)})
    rests = list(
        dict.fromkeys([*question.unfolded, *(k for at in positions for k in question.sources[at])])
    )
    for known in rests:
        before = earlier[known.origin] if known.origin is not None else None
        if before and before.verdict in ("refuted", "suspect") and decision.outcome != "undecided":
            return claim._replace(
                reason=f"it rests on {before.text}, which is {before.verdict}",
                cause="rests on a fault",
            )
        if (
            before
            and before.verdict != "proved"
            and decision.outcome == "proved"
            and _repeats(question, known)
        ):
            return claim._replace(
                reason=f"it repeats {known.source}, where it is not proved", cause="repeated"
            )
    verdict = _verdict(question, decision, rests)
    if verdict == "open":
        return claim._replace(**_why_open(question, decision))
    uses = [f"{known.source}: {_described(known)}" for known in rests]
    uses += [f"where defined: {condition}" for d in found for condition in d.conditions]
    reason = None if verdict == "proved" else _evidence(decision)
    return claim._replace(
        verdict=verdict,
        method=decision.method,
        uses=tuple(dict.fromkeys(uses)),
        witness=decision.witness,
        reason=reason,
    )


def _repeats(question: Question, known: Known) -> bool:
    return known.formula == question.link.formula


def _described(known: Known) -> str:
    text = show(known.formula)
    guards = [show(guard) for guard in known.guards if guard.op != "label"]
    return f"{text} when {' and '.join(guards)}" if guards else text


def _verdict(question: Question, decision: Decision, rests: Sequence[Known]) -> Verdict:
    if decision.outcome == "proved":
        return "proved"
    formula, force = question.link.formula, question.role.force
    if (
        formula is None
        or question.problems[0].aim == "prove"
        or decision.outcome in ("undecided", "undefined")
    ):
        return "open"
    closed, firm = is_closed(formula), all(known.firm for known in rests)
    calculation = is_calculation(formula)
    if decision.outcome == "contrary":
        if force == "calculation":
            if calculation and closed:
                return "refuted"
            return "suspect" if calculation and not rests else "open"
        if question.hypothetical and not calculation:
            return "suspect"
        return "refuted" if firm else "suspect"
    reasoned = bool(decision.slip) or decision.boundary
    if (
        force == "full"
        and firm
        and (
            question.freedom == "declared"
            or (question.freedom == "unconditioned" and decision.slip)
        )
    ):
        return "refuted"
    return "suspect" if reasoned else "open"


def _why_open(question: Question, decision: Decision) -> dict[str, str]:
    if decision.outcome == "contrary" or (question.role.why and not question.missing):
        return {
            "reason": question.role.why or "it is false as we read it, but our reading is a guess",
            "cause": "role",
        }
    if decision.outcome == "undefined":
        return {"reason": _evidence(decision), "cause": "undefined"}
    if question.missing:
        return {"reason": question.missing, "cause": question.missing.partition(" ")[2]}
    return {
        "reason": decision.reason or "it does not follow from the formulas in scope",
        "cause": "undecided",
    }


def _evidence(decision: Decision) -> str:
    point = ", ".join(f"{name} = {value}" for name, value in decision.witness)
    text = decision.reason or "it does not hold"
    if len(decision.values) == 2:
        text = f"the left side is {decision.values[0]}, the right side {decision.values[1]}"
    return f"at {point}, {text}" if point else text


def _finding(claim: Claim, decision: Decision) -> Finding:
    notes = tuple(f"using {use}" for use in claim.uses)
    if claim.verdict == "refuted":
        hint = (
            f"it would hold with {decision.slip}"
            if decision.slip
            else "correct the calculation, or state the condition that makes it true"
        )
        return Finding("false-claim", claim.reason or "", claim.place, hint, notes)
    hint = "if the text excludes this case, say so in a formula"
    if decision.slip:
        hint = f"it would hold with {decision.slip}; {hint}"
    return Finding("suspect-claim", claim.reason or "", claim.place, hint, notes)
