"""Probes the ends of stated ranges for terms with no value: 1/n at n = 0, a_{n-1} at n = 0.

A probe is made only where we have read all that the text says of the letters concerned.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from checker.claims.domains import Domains
from checker.claims.freedom import freedom
from checker.claims.links import Translator
from checker.claims.premises import Gatherer, Premises
from checker.claims.questions import problem
from checker.claims.sentences import Piece
from checker.claims.terms import names, unknowns
from checker.model.document import Document
from checker.model.finding import Finding
from checker.model.notation import show
from checker.model.problem import Decision, Problem
from checker.model.span import Span
from checker.model.term import BINDERS, TWO, ZERO, Term, node, subterms

_LISTING = frozenset("∈⊆⊂")
_TELLING = frozenset({"SLASH", "_FRAC", "_SQRT", "MINUS", "NAME"})


class Probe(NamedTuple):
    span: Span
    term: Term
    trouble: str
    problem: Problem


def probes(
    piece: Piece, translator: Translator, domains: Domains, restricted: Container[str]
) -> Iterator[Probe]:
    """`restricted` holds the letters that have a range somewhere else in the text."""
    scope = domains.scope
    listed = piece.fellows or (piece.before == " , " and _LISTING.issuperset(piece.chain.signs))
    if "→" in piece.chain.signs or listed or any(frame.vague for frame in scope.frames):
        return  # A limit ignores its first terms, and a list x_0, ..., x_{n-1} may be empty.
    gatherer = None
    for at, side in enumerate(piece.chain.sides):
        whole = translator.term(side) if any(kind in _TELLING for kind, _ in side.words) else None
        for term, need, trouble in _obligations(whole) if whole else ():
            if not unknowns(need) or term.name in domains.subject.extended:
                continue
            gatherer = gatherer or Gatherer(domains)
            premises = _without_generalities(gatherer.gather(need))
            if freedom(premises, domains, restricted).degree == "unknown":
                continue
            # An index with no stated range runs over the naturals; any other letter may have one.
            if all(
                scope.sort(x.name) or domains.sort(x) == "natural" for x in unknowns(premises.goal)
            ):
                asked = problem(premises.goal, premises, domains, "witness")
                yield Probe(piece.span(at, at), term, trouble, asked)


def _without_generalities(premises: Premises) -> Premises:
    """What is claimed of a_n, or holds for every n, does not narrow the range of n."""
    if _applies(premises.goal):
        return premises
    kept = tuple(
        h
        for h in premises.hypotheses
        if not (h.sources[0].bound or (h.is_derived and _applies(h.formula)))
    )
    bearing = any(names(h.formula) & names(premises.goal) for h in kept)
    return premises._replace(hypotheses=kept if bearing else ())


def _applies(formula: Term) -> bool:
    return any(term.op == "apply" for term in subterms(formula))


def undefined_terms(
    document: Document, found: Iterable[Probe], decisions: Mapping[Problem, Decision]
) -> Iterator[Finding]:
    """One finding for each term and point, where it first does harm."""
    seen = set()
    for probe in found:
        decision = decisions[probe.problem]
        point = ", ".join(f"{name} = {value}" for name, value in decision.witness)
        if decision.outcome == "counterexample" and (point, probe.term) not in seen:
            seen.add((point, probe.term))
            yield Finding(
                "undefined-term",
                f"at {point}, which the text allows, {show(probe.term)} {probe.trouble}",
                document.lines.place(probe.span),
                "state a range that leaves this point out, or treat it apart",
            )


def _obligations(term: Term) -> Iterator[tuple[Term, Term, str]]:
    """Each subterm that can lack a value, what it needs, and what goes wrong without that."""
    op, args, name = term
    if op == "div":
        yield term, node("!=", args[1], ZERO), "divides by zero"
    elif op == "root" and args[1] == TWO:
        yield term, node(">=", args[0], ZERO), "is the root of a negative number"
    elif op == "function" and name == "log":
        yield term, node(">", args[0], ZERO), "is the logarithm of a number that is not positive"
    elif op == "function" and name in ("factorial", "binomial") and _steps_back(args[-1]):
        yield term, node(">=", args[-1], ZERO), "has a negative argument"
    elif op == "apply" and name[-1] == "_" and _steps_back(args[0]):
        yield term, node(">=", args[0], ZERO), "has a negative index"
    if op not in ("cases", "opaque"):
        for arg in args[op in BINDERS :]:
            yield from _obligations(arg)


def _steps_back(index: Term) -> bool:
    if index.op != "add" or len(index.args) != 2:
        return False
    letter, shift = index.args
    return letter.op == "symbol" and shift.op == "neg" and shift.args[0].op == "number"
