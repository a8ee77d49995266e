"""Two sides with one normal form, or a difference whose sign is evident."""

from checker.kernel.algebra import Algebra
from checker.kernel.methods import Outcome, Shown
from checker.kernel.methods.calculation import NEEDS_SIGNS, calculation, needs_parts
from checker.kernel.normal import difference, evident, learn
from checker.kernel.sequents import Fact, Sequent
from checker.kernel.shapes import conjuncts, mentions, shape
from checker.model.term import Term

_LAWS = {
    "laws of exponents and logarithms": ("pow", "root", "log"),
    "factorials": ("factorial", "binomial"),
    "absolute values": ("abs", "norm"),
}


def prove(sequent: Sequent) -> Outcome:
    goal, parts = sequent.goal, conjuncts(sequent.goal)
    equations = all(part.op == "=" for part in parts)
    signs = not equations or mentions(goal, NEEDS_SIGNS)
    with calculation(sequent, needs_parts(sequent), signs) as algebra:
        if goal.op == "implies":
            learn(algebra, map(Fact, conjuncts(goal.args[0])))
        if equations:
            algebra.formal = not mentions(goal, ("cases", "sign"))
            holds = all(_identical(algebra, part) for part in parts)
        else:
            holds = bool(evident(algebra, goal))
    if not holds:
        return None
    return Shown(_name(algebra) if equations else "signs", frozenset(algebra.uses))


def _identical(algebra: Algebra, equation: Term) -> bool:
    if algebra.sorts.domain(equation) == "other" and not shape(equation).names:
        return False
    return not difference(algebra, equation).top


def _name(algebra: Algebra) -> str:
    if any(atom.sort == "ring" for atom in algebra.atoms):
        return "non-commutative identity"
    heads = {atom.head.name or atom.head.op for atom in algebra.atoms}
    return next((name for name, own in _LAWS.items() if heads & set(own)), "rational identity")
