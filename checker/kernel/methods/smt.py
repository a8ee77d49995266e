"""Puts one question to z3.

Its limit counts work, and each question has a context of its own, so that the answer does not
depend on the machine or on what was asked before. That also lets answers be remembered.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import z3
from flint import fmpq

GENERAL_LIMIT = 40_000
BRIEF_LIMIT = 4_000  # The complete procedure is quicker at most of what takes more.
# The general solver's numbers grow with the degree, and its limit does not count them.
GENERAL_DEGREE = 4
MOST_TO_TRIM = 8
# This is `qfnra-nlsat` less `factor`, which in z3 5.5 uses freed memory if it reaches the limit.
_COMPLETE = (
    *("simplify", "purify-arith", "propagate-values", "solve-eqs", "elim-uncnstr", "elim-term-ite"),
    *("purify-arith", "simplify", "tseitin-cnf-core", "simplify", "nlsat"),
)

Core = tuple[int, ...]  # Places of the optional formulas that a contradiction needs.
Model = dict[str, fmpq]


class Query(NamedTuple):
    variables: tuple[tuple[str, bool], ...]  # Each name, and whether it is an integer.
    fixed: tuple[str, ...]
    optional: tuple[str, ...]
    whole: tuple[str, ...]  # Integer expressions that are compared with zero.
    degree: int
    limit: int  # For the complete procedure; 0 if it is not to be asked.
    patient: bool  # Worth a longer try, where the complete procedure cannot tell.


@lru_cache(maxsize=1 << 9)
def answer(query: Query) -> Core | Model | None:
    context = z3.Context()
    if query.degree > GENERAL_DEGREE:
        found = _complete(query, context) if query.limit else None
        return _general(query, context, GENERAL_LIMIT // 16) if found is None else found
    if query.degree < 2:
        return _general(query, context, GENERAL_LIMIT)
    found = _general(query, context, BRIEF_LIMIT)
    if found is None and query.limit:
        found = _complete(query, context)
    if found is None and query.patient:
        found = _general(query, context, GENERAL_LIMIT)
    return found


def _general(query: Query, context: Any, limit: int) -> Core | Model | None:
    solver = z3.SimpleSolver(ctx=context)
    # Its own calls to the complete procedure do not keep to the limit.
    solver.set("rlimit", limit, "arith.nl.nra", False, "arith.nl.grobner", limit != BRIEF_LIMIT)
    switches = [f"p{place}" for place in range(len(query.optional))]
    sorts = {name: "Int" if whole else "Real" for name, whole in query.variables}
    switched = map("(=> {} {})".format, switches, query.optional)
    _tell(solver, sorts | dict.fromkeys(switches, "Bool"), (*query.fixed, *switched))
    result = solver.check(*[z3.Bool(switch, context) for switch in switches])
    if result == z3.unsat:
        return tuple(sorted(int(switch.decl().name()[1:]) for switch in solver.unsat_core()))
    return _values(solver.model()) if result == z3.sat else None


def _complete(query: Query, context: Any) -> Core | Model | None:
    """A complete procedure for the reals, to which the integers are relaxed."""
    sorts = {name: "Real" for name, _ in query.variables}
    # Even so, n > m gives n ≥ m + 1.
    gaps = [f"(or (<= {x} (- 1)) (= {x} 0) (>= {x} 1))" for x in query.whole]
    complete = z3.Then(*_COMPLETE, ctx=context)

    def check(kept: Core, limit: int) -> tuple[Any, Any]:
        solver = complete.solver()
        solver.set(rlimit=limit, elim_and=True, complete=False)
        _tell(solver, sorts, (*gaps, *query.fixed, *(query.optional[place] for place in kept)))
        return solver.check(), solver

    kept = tuple(range(len(query.optional)))
    result, solver = check(kept, query.limit)
    if result == z3.sat:
        model = _values(solver.model())
        integers = (model[name] for name, whole in query.variables if whole and name in model)
        return model if all(x.q == 1 for x in integers) else None
    if result != z3.unsat:
        return None
    for place in kept[::-1] if len(kept) <= MOST_TO_TRIM else ():
        fewer = tuple(other for other in kept if other != place)
        if check(fewer, query.limit // 10)[0] == z3.unsat:
            kept = fewer
    return kept


def _tell(solver: Any, sorts: dict[str, str], formulas: tuple[str, ...]) -> None:
    declared = [f"(declare-const {name} {sort})" for name, sort in sorts.items()]
    solver.from_string("".join([*declared, *[f"(assert {formula})" for formula in formulas]]))


def _values(model: Any) -> Model:
    found = {}
    for declared in model.decls():
        if (name := declared.name()).startswith("a"):
            x = model.get_interp(declared)
            found[name] = fmpq((x.approx(20) if z3.is_algebraic_value(x) else x).as_string())
    return found
