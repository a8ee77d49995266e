"""Puts one question to z3.

Its limit counts work, and each question has a context of its own, so that the answer does not
depend on the machine or on what was asked before. That also lets answers be remembered.
"""

import re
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
_SWITCH = re.compile(r"\bp(\d+)")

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

    @property
    def integers(self) -> list[str]:
        return [name for name, whole in self.variables if whole]

    @property
    def gaps(self) -> list[str]:
        """Even where the integers are relaxed to reals, n > m gives n ≥ m + 1."""
        return [f"(or (<= {x} (- 1)) (= {x} 0) (>= {x} 1))" for x in self.whole]

    @property
    def switched(self) -> list[str]:
        """The optional formulas, each in force under a switch that is named for its place."""
        return [f"(=> p{place} {formula})" for place, formula in enumerate(self.optional)]

    def is_whole(self, model: Model) -> bool:
        return all(model[name].q == 1 for name in self.integers if name in model)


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
    tell(solver, sorts | dict.fromkeys(switches, "Bool"), (*query.fixed, *query.switched))
    result = solver.check(*[z3.Bool(switch, context) for switch in switches])
    if result == z3.unsat:
        return core(solver)
    return values(solver.model()) if result == z3.sat else None


def _complete(query: Query, context: Any) -> Core | Model | None:
    """A complete procedure for the reals, to which the integers are relaxed."""
    sorts = {name: "Real" for name, _ in query.variables}
    complete = z3.Then(*_COMPLETE, ctx=context)

    def check(kept: Core, limit: int) -> tuple[Any, Any]:
        solver = complete.solver()
        solver.set(rlimit=limit, elim_and=True, complete=False)
        tell(solver, sorts, (*query.gaps, *query.fixed, *(query.optional[at] for at in kept)))
        return solver.check(), solver

    kept = tuple(range(len(query.optional)))
    result, solver = check(kept, query.limit)
    if result == z3.sat:
        return model if query.is_whole(model := values(solver.model())) else None
    if result != z3.unsat:
        return None
    for place in kept[::-1] if len(kept) <= MOST_TO_TRIM else ():
        fewer = tuple(other for other in kept if other != place)
        if check(fewer, query.limit // 10)[0] == z3.unsat:
            kept = fewer
    return kept


def tell(solver: Any, sorts: dict[str, str], formulas: tuple[str, ...]) -> None:
    declared = [f"(declare-const {name} {sort})" for name, sort in sorts.items()]
    solver.from_string("".join([*declared, *[f"(assert {formula})" for formula in formulas]]))


def core(solver: Any) -> Core:
    return tuple(sorted(map(int, _SWITCH.findall(solver.unsat_core().sexpr()))))


def values(model: Any) -> Model:
    found = {}
    for declared in model.decls():
        if (name := declared.name())[0] in "ax":
            x = model.get_interp(declared)
            found[name] = fmpq((x.approx(20) if z3.is_algebraic_value(x) else x).as_string())
    return found
