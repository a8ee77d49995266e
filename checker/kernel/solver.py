"""Asks z3 whether some formulas can all hold, and if not, which of them clash."""

from collections.abc import Sequence

from checker.kernel import smt
from checker.kernel.algebra import Algebra
from checker.kernel.encoding import Encoding
from checker.kernel.numbers import Value
from checker.kernel.sorts import REALS
from checker.model.term import UNKNOWNS, Term


class Query:
    """`fixed` are always assumed; of `optional`, those that matter are reported."""

    def __init__(self, algebra: Algebra, fixed: Sequence[Term], optional: Sequence[Term]) -> None:
        encoding = self.encoding = Encoding(algebra)
        asserted = "".join(f"(assert {encoding.formula(formula)})" for formula in fixed)
        self.named = [encoding.formula(formula) for formula in optional]
        whole = encoding.preamble(integers=True) + asserted
        self.attempts = [(whole, smt.LINEAR)]
        if encoding.nonlinear:
            # Over the reals the problem is decidable; what needs integers gets a second try.
            relaxed = (encoding.preamble(integers=False) + asserted, smt.NONLINEAR)
            self.attempts = [relaxed, *self.attempts[: encoding.discrete]]
        self.status = "unknown"

    def clash(self, hard: bool = True) -> list[int] | None:
        """A set of optional formulas with none to spare, preferring the first; None if no clash."""
        kept = list(range(len(self.named)))
        for base, tactic in self.attempts:
            self.status, core = smt.check(base, self.named, kept, tactic, hard and len(self.attempts) == 1)
            if self.status != "unsat":
                continue
            for at in reversed(range(len(self.named))):
                rest = [other for other in kept if other != at]
                if at in core:
                    status, smaller = smt.check(base, self.named, rest, tactic, hard=False)
                    if status != "unsat":
                        continue
                    core = smaller
                kept = rest
            return kept
        return None

    def solution(self) -> dict[Term, Value]:
        """Values for the unknowns. They are a suggestion: atoms such as sin x were left free."""
        algebra = self.encoding.algebra
        wanted = {
            f"a{index}": algebra.atoms[index]
            for index in self.encoding.atoms
            if algebra.atoms[index].head.op in UNKNOWNS and algebra.atoms[index].sort in REALS
        }
        found = smt.model(self.attempts[0][0], self.named, self.attempts[0][1], list(wanted)) if wanted else {}
        return {
            wanted[name].head._replace(args=tuple(map(algebra.written, wanted[name].args))): x
            for name, x in found.items()
        }
