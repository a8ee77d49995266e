"""Values given in words: read as claims where we can, and compared with what the proof derives."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from checker.claims import phrases
from checker.claims.links import Translator
from checker.claims.sentences import Piece, Sentence
from checker.model.document import Document
from checker.model.finding import Finding
from checker.model.notation import show
from checker.model.problem import Decision, Problem
from checker.model.span import Span
from checker.model.term import ZERO, Term, free_symbols, node, subterms


class Value(NamedTuple):
    quantity: str
    term: Term
    span: Span


class Comparison(NamedTuple):
    stated: Value
    derived: Value
    problem: Problem


def in_words(piece: Piece, pieces: Sequence[Piece], translator: Translator) -> Term | None:
    """The formula of "X has variance V" or "the mean of X is V", at V; of "t is negative"."""
    if sign := phrases.SIGNED.match(piece.after):
        term = translator.term(piece.chain.sides[0])
        return node(phrases.SIGNS[sign[1]], term, ZERO) if term and term.op == "add" else None
    if not translator.lexicon.probability or piece is pieces[0]:
        return None
    owner = pieces[pieces.index(piece) - 1]
    moment = phrases.HAS_MOMENT.fullmatch(piece.before)
    if not moment and piece.before in (" is ", " equals ") and not owner.chain.signs:
        moment = phrases.MOMENT_OF.search(owner.before)
    if not moment:
        return None
    variable, value = translator.term(owner.chain.sides[0]), translator.term(piece.chain.sides[0])
    kind = "variance" if moment[1] == "variance" else "expectation"
    return node("=", node(kind, variable), value) if variable and value else None


def compare(
    statement: Iterable[Sentence], proof: Iterable[Sentence], translator: Translator
) -> list[Comparison]:
    derived = list(_values(proof, translator))
    return [
        Comparison(stated, value, _equality(stated.term, value.term))
        for stated in _values(statement, translator)
        for value in derived
        if value.quantity == stated.quantity
    ]


def mismatches(
    document: Document, comparisons: Sequence[Comparison], decisions: Mapping[Problem, Decision]
) -> Iterator[Finding]:
    """A stated value that the proof never reaches, beside a derived one that is never stated."""
    differ = ("contrary", "counterexample")
    matched = {
        value.span
        for stated, derived, problem in comparisons
        if decisions[problem].outcome not in differ
        for value in (stated, derived)
    }
    spare = {
        c.stated: c.derived for c in comparisons if not {c.stated.span, c.derived.span} & matched
    }
    for stated, derived in spare.items():
        if free_symbols(stated.term) == free_symbols(derived.term) or not free_symbols(stated.term):
            line = document.lines.place(derived.span).line
            yield Finding(
                "stated-value",
                f"the statement gives the {stated.quantity} as {show(stated.term)}, "
                f"but the proof derives {show(derived.term)} on line {line}",
                document.lines.place(stated.span),
                "correct whichever of the two is wrong",
            )


def _values(sentences: Iterable[Sentence], translator: Translator) -> Iterator[Value]:
    for sentence in sentences:
        for piece in sentence.pieces:
            named = phrases.QUANTITY.search(piece.before[-50:])
            if not named or set(piece.chain.signs) - {"="} or phrases.SUBJECT.match(piece.after):
                continue
            # "The variance of X" names a variable, where "a variance of 4" gives a value.
            term = translator.term(piece.chain.sides[-1])
            if term and _is_explicit(term) and not (" of " in named[0] and free_symbols(term)):
                last = len(piece.chain.signs)
                yield Value(named[1], term, piece.span(last, last))


def _is_explicit(term: Term) -> bool:
    unknown = ("apply", "opaque", "expectation", "variance", "covariance", "matrix")
    return not any(part.op in unknown for part in subterms(term))


def _equality(stated: Term, derived: Term) -> Problem:
    goal = node("=", stated, derived)
    return Problem(
        goal, (), tuple((name, "real") for name in sorted(free_symbols(goal))), aim="witness"
    )
