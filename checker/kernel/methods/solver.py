"""Inequalities, case distinctions and congruence closure, by z3."""

from functools import partial
from math import prod

from checker.kernel.algebra import Algebra
from checker.kernel.evaluation import Point
from checker.kernel.methods import Doubted, Outcome, Shown, linear, smt
from checker.kernel.methods.axioms import axioms
from checker.kernel.methods.calculation import calculation
from checker.kernel.methods.encoding import Encoding
from checker.kernel.ratios import indices
from checker.kernel.sequents import Sequent
from checker.kernel.shapes import negation
from checker.model.term import TRUE, UNKNOWNS

POLYNOMIAL_LIMIT = 150_000
HEAVIEST = 256
LARGEST_DENIAL = 80  # Its degree times its atoms. To rule a goal out is to try to solve it.
COST = 20_000  # Of one question, against the problem's budget.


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
    query = smt.Query(
        encoding.variables(),
        tuple(fixed),
        tuple(text for text, _ in optional),
        tuple(encoding.whole),
        encoding.degree,
        _limit(sequent, encoding),
        sequent.asked in (sequent.question.problem.goal, negation(TRUE)),
    )
    answer = _answer(query, sequent.asked == negation(TRUE))
    if answer is False:
        total.spend(min(total.left // 2, query.limit))
        return None
    if answer is True:
        return Doubted(partial(_point, algebra, query))
    uses = frozenset(algebra.uses).union(*(optional[place][1].sources for place in answer))
    if not sequent.sorts.numeric(sequent.goal):
        return Shown("congruence closure", uses)
    return Shown("linear arithmetic" if encoding.degree < 2 else "nonlinear arithmetic", uses)


def _answer(query: smt.Query, certain: bool) -> smt.Core | bool:
    """A contradiction, or whether there is a solution; unless `certain`, a likely one will do."""
    if quick := linear.suits(query):
        found = linear.answer(query)
        if isinstance(found, tuple) or (found and not (certain and query.integers)):
            return found
    full = smt.answer(query)
    # Whether the quick solver had the luck to find a solution must make no difference.
    return full if isinstance(full, tuple) else full is not None or (quick and not certain)


def _limit(sequent: Sequent, encoding: Encoding) -> int:
    """z3 does not count the work on resultants, whose degrees multiply."""
    weight, problem = prod(encoding.exponents.values()), sequent.question.problem
    denied = sequent.asked == negation(problem.goal) and problem.aim != "witness"
    size = encoding.degree * len(encoding.mentioned)
    if encoding.degree < 2 or weight > HEAVIEST or (denied and size > LARGEST_DENIAL):
        return 0
    # A whole claim whose conditions are all known is worth a longer wait.
    patient = problem.aim == "witness" and sequent.asked == problem.goal
    limit = (
        10 * POLYNOMIAL_LIMIT if patient else min(POLYNOMIAL_LIMIT, sequent.question.budget.left)
    )
    return limit // (1 + weight // 32)


def _point(algebra: Algebra, query: smt.Query) -> Point:
    model = smt.answer(query)
    if not isinstance(model, dict):
        return {}
    forms = algebra.forms.items()
    atoms = {t: indices(form.top) for t, form in forms if t.op in UNKNOWNS and len(form.top) == 1}
    names = {term: f"a{own[0]}" for term, own in atoms.items() if own}
    return {term: model[name] for term, name in names.items() if name in model}
