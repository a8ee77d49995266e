"""Turns a link and its scope into a question for the kernel, and records what an answer would mean."""

from typing import Literal, NamedTuple

from checker.claims.instances import Premises, gather, unknowns
from checker.claims.links import Link, is_closed, is_infinite
from checker.claims.roles import Role
from checker.claims.scope import Known, Scope, name_of, names
from checker.claims.subject import Subject
from checker.model.problem import Aim, Problem, Sort
from checker.model.span import Span
from checker.model.term import BINDERS, COMPARISONS, Term, node, subterms

Freedom = Literal[
    "declared",  # Each letter is declared arbitrary, and every condition has been read.
    "unconditioned",  # No condition was missed, but a letter may have an unstated range.
    "unknown",
]
_SET_MARKS = frozenset("∪∩∖⊔∘⊕⊗∅ℕℤℚℝℂℵℶ⋃⋂⨆{")
_NUMERIC: tuple[Sort, ...] = ("natural", "integer", "rational", "real")


class Question(NamedTuple):
    span: Span
    sign: Span
    step: str | None
    algebra: bool
    link: Link
    role: Role
    problems: tuple[Problem, ...] = ()  # One for each reading.
    sources: tuple[tuple[Known, ...], ...] = ()  # What each hypothesis rests on.
    unfolded: tuple[Known, ...] = ()
    freedom: Freedom = "unknown"
    hypothetical: bool = False  # Under a condition that may turn out impossible.
    quoted: bool = False  # In a cited fact.
    missing: str = ""  # What an author could add.


class Poser:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.introduced: set[str] = set()  # Anywhere in the proof so far.

    def sort(self, term: Term, scope: Scope) -> Sort:
        subject = self.subject
        if term.op == "opaque":
            if _SET_MARKS.intersection(term.name) or "×" in term.name:
                numeric = term.name.startswith(("sup", "inf", "lim", "∑", "∫", "∏", "max", "min"))
                return subject.default if numeric else "other"
            return "ring" if subject.matrices and subject.default == "real" else subject.default
        if term.op not in ("symbol", "apply"):
            return "other"
        if declared := scope.sort(name_of(term)) or scope.sort(term.name):
            return declared
        letters = term.name.rstrip("_")
        word = len(letters) > 1 and letters.isascii() and letters.isalpha()
        if word or letters == "#":
            return (
                "other"
                if subject.default == "other"
                else "real"
                if letters in _COUNTS
                else subject.default
            )
        key = letters[0] + "_" * (letters != term.name)
        sort = subject.sort(key)
        # What is known of the letter d says nothing of the values of d(x, y).
        applied = term.op == "apply" and len(term.args) > term.name.count("_")
        return (
            subject.default
            if applied and (sort == "other" or key in subject.lexicon.numbers)
            else sort
        )

    def pose(self, question: Question, scope: Scope, plain: bool) -> Question:
        link, role = question.link, question.role
        if link.formula is None or role.force == "assumed":
            return question
        closed = is_closed(link.formula)
        if closed:
            premises = Premises(link.formula, (), (), True)
        else:
            premises = gather(link.formula, scope, lambda term: self.sort(term, scope))
        freedom, missing = ("declared", "") if closed else self.freedom(premises, scope, plain)
        refutable = role.force != "none" and not link.guessed and not is_infinite(link.formula)
        numerals = self.numerals(link.formula)
        aim: Aim = "prove" if not refutable else "witness" if freedom == "declared" else "decide"
        if question.quoted and not closed and aim == "witness":
            aim = "decide"
        hypotheses = tuple(self.counted(h.formula, scope) for h in premises.hypotheses)
        goals, unfolded = [premises.goal], premises.unfolded
        if link.other:
            other = gather(link.other, scope, lambda term: self.sort(term, scope))
            goals.append(other.goal)
            unfolded += other.unfolded
        problems = []
        for written in goals:
            goal = self.counted(written, scope)
            extra = _unknown_laws(goal, hypotheses, self.subject)
            sorts = self.sorts(node("and", goal, *hypotheses), scope)
            problems.append(Problem(goal, hypotheses + extra, sorts, numerals, aim))
        return question._replace(
            problems=tuple(problems),
            sources=tuple((h.source, *h.unfolded) for h in premises.hypotheses),
            unfolded=unfolded,
            freedom=freedom,
            hypothetical=bool(scope.cases)
            or any(f.mood in ("if", "suppose") or f.vague for f in scope.frames),
            missing=missing,
        )

    def counted(self, term: Term, scope: Scope) -> Term:
        """Bars round a set count its elements."""
        if not term.args:
            return term
        if (
            term.name == "abs"
            and self.sort(term.args[0], scope) == "other"
            and term.args[0].op in ("symbol", "apply", "opaque")
        ):
            return Term("apply", term.args, "#")
        args = tuple([self.counted(arg, scope) for arg in term.args])
        return term if args == term.args else term._replace(args=args)

    def sorts(self, whole: Term, scope: Scope) -> tuple[tuple[str, Sort], ...]:
        sorts = {
            term.name: self.sort(term, scope) for part in whole.args for term in unknowns(part)
        }
        for term in subterms(whole):
            if (
                term.op in BINDERS
                and term.op not in ("sum", "product")
                and term.name not in names(whole)
            ):
                counts = (
                    term.op == "limit" and term.args[1].name == "infinity" and term.name in "jkmnN"
                )
                sorts[term.name] = "natural" if counts else "real"
        return tuple(sorted(sorts.items()))

    def numerals(self, formula: Term) -> Sort:
        """Among residues 1 + 1 = 0 is no slip, and in a ring 1 = 0 is a case like any other."""
        if formula.op not in ("=", "!="):
            return "real"
        numerals = [term.name for term in subterms(formula) if term.op == "number"]
        plain = all(term.op not in ("function", "root", "constant") for term in subterms(formula))
        small = self.subject.abstract and plain and set(numerals) <= {"0", "1"}
        ordered = self.subject.default == "real"
        return "ring" if (self.subject.modular and plain) or (small and not ordered) else "real"

    def freedom(self, premises: Premises, scope: Scope, plain: bool) -> tuple[Freedom, str]:
        """Would a counterexample meet all that the text says of its letters? If not, why not."""
        binding = [h.formula for h in premises.hypotheses if h.source.kind != "derived"]
        pinned = {f.args[0] for f in binding if f.op in ("=", "law")}
        declared = plain
        for formula in (premises.goal, *binding):
            bound = {term.name for term in subterms(formula) if term.op in BINDERS} - names(formula)
            for term in unknowns(formula):
                name = name_of(term)
                if term.op == "opaque":
                    return "unknown", ""
                if name in bound or any(f.op == "law" and f.args[0] == term for f in binding):
                    continue
                state = scope.bindings.get(name)
                if term.op == "apply" and term not in pinned and not (state and name != term.name):
                    return "unknown", f"{term.name.rstrip('_')} is not defined here"
                if state is None:
                    declared = False
                    if name in self.introduced or name in scope.constrained:
                        return "unknown", f"{name} is introduced in a part that is not cited here"
                elif state.status == "defined":
                    if term not in pinned:
                        return "unknown", f"the definition of {name} was not read"
                elif state.status == "chosen" or name in scope.constrained:
                    return "unknown", f"some of what is said of {name} is prose"
                elif state.sort is None:
                    declared = False
                if self.sort(term, scope) not in (*_NUMERIC, "complex") and term not in pinned:
                    return "unknown", f"{name} is not known to be a number"
        if scope.murky or scope.doubted or not premises.whole or any(f.vague for f in scope.frames):
            return "unknown", ""
        letters = sorted(n for n in names(premises.goal) if n not in scope.bindings)
        missing = f"{letters[0]} has no stated range" if letters else ""
        return "declared" if declared else "unconditioned", missing


_COUNTS = frozenset({"#", "deg", "dim", "rank", "ord", "diam", "dist", "len", "vol", "card", "osc"})


def _unknown_laws(goal: Term, hypotheses: tuple[Term, ...], subject: Subject) -> tuple[Term, ...]:
    """Under an expectation a capital letter or a function value may be random; the rest is fixed."""
    random = [
        t
        for t in subterms(goal)
        if t.op in ("expectation", "variance", "covariance", "probability")
    ]
    if not random:
        return ()
    lawful = {formula.args[0] for formula in hypotheses if formula.op == "law"}
    found = dict.fromkeys(
        term
        for part in random
        for term in unknowns(part)
        if term not in lawful
        and (term.op != "symbol" or term.name[0].isupper() or term.name[0] in "ξεϵζω")
    )
    return tuple(Term("law", (term,), "unknown") for term in found)


def is_calculation(formula: Term) -> bool:
    """An equation with work on one side: what a slip looks like, and a contradiction seldom does."""
    if formula.op not in COMPARISONS:
        return False
    numerals = {term.name for term in subterms(formula) if term.op == "number"}
    work = sum(len(term.args) > 1 or term.op == "function" for term in subterms(formula)) - 1
    return (
        formula.op == "="
        and work >= 1
        and not numerals <= {"0", "1"}
        or work >= 2
        and formula.op == "="
    )
