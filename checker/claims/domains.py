"""What kind of thing each term is, here: a natural, a real, an element of a ring, or unknown."""

from collections.abc import Sequence

from checker.claims.scope import Scope
from checker.claims.subject import Subject
from checker.claims.terms import (
    RANDOM,
    is_closed,
    name_of,
    names,
    operations,
    unknown_law,
    unknowns,
)
from checker.model.problem import Sort
from checker.model.term import BINDERS, IMAGINARY, UNKNOWNS, ZERO, Term, node, subterms

WHOLE: tuple[Sort, ...] = ("natural", "integer")
NUMERIC: tuple[Sort, ...] = (*WHOLE, "rational", "real", "complex")
_SET_MARKS = frozenset("∪∩∖⊔∘⊕⊗∅ℕℤℚℝℂℵℶ⋃⋂⨆{×")
_NUMERIC_OPERATORS = ("sup", "inf", "lim", "∑", "∫", "∏", "max", "min")
_SIZE = "size"
_MEASURES = frozenset({"deg", "dim", "rank", "ord", "diam", "dist", "len", "vol", "card", "osc"})
_RANDOM_LETTERS = "ξεϵζω"


class Domains:
    def __init__(self, subject: Subject, scope: Scope) -> None:
        self.subject, self.scope = subject, scope

    def sort(self, term: Term) -> Sort:
        subject = self.subject
        if term.op == "opaque":
            if _SET_MARKS.intersection(term.name) and not term.name.startswith(_NUMERIC_OPERATORS):
                return "other"
            return "ring" if subject.matrices and subject.default == "real" else subject.default
        if declared := self.scope.sort(name_of(term)) or self.scope.sort(term.name):
            return declared
        stem = term.name.rstrip("_")
        if len(stem) > 1 and stem.isascii() and stem.isalpha():
            if subject.default == "other":
                return "other"
            return "natural" if stem == _SIZE else "real" if stem in _MEASURES else subject.default
        key = stem[0] + "_" * (stem != term.name)
        sort = subject.sort(key)
        # What is known of the letter d says nothing of the values of d(x, y).
        applied = len(term.args) > term.name.count("_")
        borrowed = applied and (sort == "other" or key in subject.lexicon.numbers)
        return subject.default if borrowed else sort

    def sorts(self, formulas: Sequence[Term]) -> tuple[tuple[str, Sort], ...]:
        found = {term.name: term for formula in formulas for term in unknowns(formula)}
        sorts = {name: self.sort(term) for name, term in found.items()}
        for formula in formulas:
            for term in subterms(formula) if BINDERS & operations(formula) else ():
                if term.op in BINDERS and term.op not in ("sum", "product"):
                    counts = term.op == "limit" and term.args[1].name == "infinity"
                    if counts and term.name in "jkmnN":
                        sorts.setdefault(term.name, "natural")
                    elif counts or term.name not in names(formula):
                        sorts.setdefault(term.name, "real")
        if any("constant" in operations(formula) for formula in formulas):
            self.widen(sorts, formulas)
        return tuple(sorted(sorts.items()))

    def widen(self, sorts: dict[str, Sort], formulas: Sequence[Term]) -> None:
        """In z = x + iy the letter z is not real, and then nor is w in w = z²."""
        equations = [f.args[-1] if f.op == "implies" else f for f in formulas]
        pairs = [pair for f in equations if f.op == "=" for pair in (f.args, f.args[::-1])]
        pairs = [(x, y) for x, y in pairs if x.op in UNKNOWNS and not self.scope.sort(name_of(x))]
        while found := [x.name for x, y in pairs if sorts[x.name] == "real" and _unreal(y, sorts)]:
            sorts |= dict.fromkeys(found, "complex")

    def numerals(self, formula: Term) -> Sort:
        """Among residues 5 ≠ 0 is no truth, and in a ring 1 = 0 is a case like any other."""
        subject = self.subject
        if formula.op not in ("=", "!=") or not (subject.residues or subject.abstract):
            return "real"
        if operations(formula) & {"function", "root", "constant", "mod"}:
            return "real"
        if subject.residues and not (formula.op == "=" and is_closed(formula)):
            return "ring"
        small = all(term.name in ("0", "1") for term in subterms(formula) if term.op == "number")
        return "ring" if small and subject.default != "real" else "real"

    def counted(self, term: Term) -> Term:
        """Bars round a set count its elements."""
        if "function" not in operations(term):
            return term
        if (
            term.name == "abs"
            and term.args[0].op in UNKNOWNS
            and self.sort(term.args[0]) == "other"
        ):
            return Term("apply", term.args, _SIZE)
        return term._replace(
            args=tuple(self.counted(arg) if arg.args else arg for arg in term.args)
        )

    def is_presupposed(self, guard: Term, formula: Term) -> bool:
        """Writing f(x) takes it that x is in the domain of f."""
        if guard.op != "label" or guard.name != "∈" or len(guard.args[1].args) != 1:
            return False
        member, container = guard.args
        domain = container.args[0].name if container.name == "#0;" else None
        applied = (t for t in unknowns(formula) if t.op == "apply" and t.args[-1] == member)
        return any(self.subject.domains.get(term.name) == domain for term in applied) and bool(
            domain
        )

    def fits(self, value: Term, sort: Sort) -> tuple[Term, ...]:
        """What must hold for a letter of this sort to take this value."""
        if sort not in (*WHOLE, "rational") or (value.op in UNKNOWNS and self.sort(value) == sort):
            return ()
        own = self.whole_sort(value)
        integral = [node("integer", value)] * (own is None)
        return (*integral, *[node(">=", value, ZERO)] * (sort == "natural" != own))

    def whole_sort(self, term: Term) -> Sort | None:
        if term.op == "number":
            return "natural" if term.name.isdigit() else None
        if term.op in UNKNOWNS:
            return self.sort(term) if self.sort(term) in WHOLE else None
        parts = {self.whole_sort(arg) for arg in term.args}
        if None in parts or term.op not in ("add", "mul", "neg", "pow"):
            return None
        if term.op == "neg" or "integer" in parts:
            return None if term.op == "pow" else "integer"
        return "natural"


def _unreal(term: Term, sorts: dict[str, Sort]) -> bool:
    if term.op in UNKNOWNS:
        return sorts.get(term.name) == "complex"
    if term.op == "function" and term.name in ("abs", "norm", "re", "im"):
        return False
    return term == IMAGINARY or any(_unreal(arg, sorts) for arg in term.args)


def unknown_laws(goal: Term, hypotheses: Sequence[Term]) -> tuple[Term, ...]:
    """Under an expectation a capital or a function's value may be random; the rest is fixed."""
    if not RANDOM & operations(goal):
        return ()
    lawful = {formula.args[0] for formula in hypotheses if formula.op == "law"}
    inside = (term for part in subterms(goal) if part.op in RANDOM for term in unknowns(part))
    return tuple(
        unknown_law(term)
        for term in dict.fromkeys(inside)
        if term not in lawful
        and (term.op != "symbol" or term.name[0].isupper() or term.name[0] in _RANDOM_LETTERS)
    )
