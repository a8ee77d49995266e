"""Inequalities, case distinctions and congruence closure, by z3.

Its limit counts work, and each problem has a context of its own, so that the answer does not
depend on the machine or on what was asked before.
"""

from collections.abc import Sequence
from math import prod
from typing import Any

import z3
from flint import fmpq

from checker.kernel.methods import Doubted, Outcome, Shown
from checker.kernel.methods.axioms import axioms
from checker.kernel.methods.calculation import calculation
from checker.kernel.methods.encoding import Encoding
from checker.kernel.ratios import indices
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import negation
from checker.kernel.sorts import INTEGERS
from checker.model.term import UNKNOWNS, Term

GENERAL_LIMIT = 40_000
GENERAL_DEGREE = 4
POLYNOMIAL_LIMIT = 150_000
HEAVIEST = 256
COST = 20_000  # Of one question, against the problem's budget.
MOST_TO_TRIM = 8


def prove(sequent: Sequent) -> Outcome:
    sequent.question.budget.spend(COST)
    premises = sequent.premises
    with calculation(sequent, planar=True) as algebra:
        encoding = Encoding(algebra)
        denial = encoding.formula(negation(sequent.goal), True)
        texts = [encoding.fact(fact.formula) for fact in premises]
        texts += [encoding.formula(lemma.formula, True) for lemma in sequent.lemmas]
        premises += sequent.lemmas
        fixed = [denial, *axioms(encoding)]
    fixed += [text for text, fact in zip(texts, premises, strict=True) if not fact.sources]
    optional = [(text, fact) for text, fact in zip(texts, premises, strict=True) if fact.sources]
    total = sequent.question.budget
    total.spend(min(total.left, 3 * sum(map(len, (*fixed, *texts)))))
    # A whole claim whose conditions are all known is worth a longer wait.
    problem = sequent.question.problem
    patience = 10 if problem.aim == "witness" and sequent.asked == problem.goal else 1
    answer = _Session(encoding, fixed, [text for text, _ in optional], patience).answer()
    if not isinstance(answer, list):
        return answer
    uses = frozenset(algebra.uses).union(*(optional[place][1].sources for place in answer))
    if not sequent.sorts.numeric(sequent.goal):
        return Shown("congruence closure", uses)
    return Shown("linear arithmetic" if encoding.degree < 2 else "nonlinear arithmetic", uses)


class _Session:
    def __init__(
        self, encoding: Encoding, fixed: list[str], optional: list[str], patience: int
    ) -> None:
        self.encoding, self.fixed, self.optional = encoding, fixed, optional
        self.patience = patience
        self.context = z3.Context()

    def answer(self) -> list[int] | Doubted | None:
        """The places of the optional facts that a contradiction needs, or a model."""
        if self.encoding.degree > GENERAL_DEGREE:
            # The general solver's numbers grow with the degree, and its limit does not count them.
            answer = self._polynomial()
            return self._general(GENERAL_LIMIT // 16) if answer is None else answer
        answer = self._general(GENERAL_LIMIT)
        return self._polynomial() if answer is None and self.encoding.degree > 1 else answer

    def _general(self, limit: int) -> list[int] | Doubted | None:
        solver = z3.SimpleSolver(ctx=self.context)
        # Its own calls to the complete procedure do not keep to the limit.
        solver.set("rlimit", limit, "arith.nl.nra", False)
        switched = "".join(
            f"(declare-const p{place} Bool)(assert (=> p{place} {text}))"
            for place, text in enumerate(self.optional)
        )
        solver.from_string(self.encoding.declarations(True) + _asserted(self.fixed) + switched)
        switches = [z3.Bool(f"p{place}", self.context) for place in range(len(self.optional))]
        result = solver.check(*switches)
        if result == z3.unsat:
            return sorted(int(switch.decl().name()[1:]) for switch in solver.unsat_core())
        return self._doubt(solver.model()) if result == z3.sat else None

    def _polynomial(self) -> list[int] | Doubted | None:
        """A complete procedure for the reals, to which the integers are relaxed."""
        # Its limit does not count the work on resultants, whose degrees multiply.
        weight = prod(self.encoding.exponents.values())
        if weight > HEAVIEST:
            return None
        limit = POLYNOMIAL_LIMIT * self.patience // (1 + weight // 32)
        kept = list(range(len(self.optional)))
        result, solver = self._relaxed(kept, limit)
        if result == z3.sat:
            return self._doubt(solver.model())
        if result != z3.unsat:
            return None
        for place in kept[::-1] if len(kept) <= MOST_TO_TRIM else ():
            fewer = [other for other in kept if other != place]
            if self._relaxed(fewer, limit // 10)[0] == z3.unsat:
                kept = fewer
        return kept

    def _relaxed(self, kept: list[int], limit: int) -> tuple[Any, Any]:
        solver = z3.Tactic("qfnra-nlsat", self.context).solver()
        solver.set(rlimit=limit)
        facts = [*self.fixed, *(self.optional[place] for place in kept)]
        solver.from_string(self.encoding.declarations(False) + _asserted(facts))
        return solver.check(), solver

    def _doubt(self, model: Any) -> Doubted | None:
        algebra, found = self.encoding.algebra, {}
        for declared in model.decls():
            x = model[declared]
            x = x.approx(20) if z3.is_algebraic_value(x) else x
            if declared.name().startswith("a") and (z3.is_int_value(x) or z3.is_rational_value(x)):
                found[int(declared.name()[1:])] = fmpq(x.as_string())
        if any(x.q != 1 and algebra.atoms[index].sort in INTEGERS for index, x in found.items()):
            return None
        point: dict[Term, Any] = {}
        for term, form in algebra.forms.items():
            if term.op in UNKNOWNS and len(form.top) == 1 and indices(form.top)[0] in found:
                point[term] = found[indices(form.top)[0]]
        return Doubted(point)


def _asserted(formulas: Sequence[str]) -> str:
    return "".join(f"(assert {formula})" for formula in formulas)
