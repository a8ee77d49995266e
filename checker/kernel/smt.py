"""Runs z3 on SMT-LIB text that we generate; no text of the user's reaches it.

Its limit counts work, not seconds. A shared context is ten times quicker but remembers its past,
so it is asked only whether an easy problem is satisfiable, which has one answer. Anything harder,
and any model, comes from a new context.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from flint import fmpq

from checker.kernel.numbers import Value

LINEAR = "(check-sat)"
NONLINEAR = "(check-sat-using (then simplify tseitin-cnf nlsat))"
_EASY, _HARD = 20_000, 400_000
_VALUE = re.compile(r"\((a\d+) (\(- )?(?:\(/ )?(\d+)(?:\.0)?(?: (\d+)\.0)?\)")


class Answer(NamedTuple):
    status: str  # "sat", "unsat" or "unknown".
    core: Collection[int] = ()


def _context(limit: int) -> Any:
    from z3 import z3core

    config = z3core.Z3_mk_config()
    context = z3core.Z3_mk_context_rc(config)
    z3core.Z3_del_config(config)
    _keep_alive.append(z3core.Z3_set_error_handler(context, lambda *_: None))
    _evaluate(context, f"(set-option :produce-unsat-cores true)(set-option :rlimit {limit})")
    return context


_keep_alive: list[Any] = []
_shared = cache(_context)


def _evaluate(context: Any, script: str) -> str:
    from z3 import Z3Exception, z3core

    try:
        return str(z3core.Z3_eval_smtlib2_string(context, script))
    except Z3Exception as error:
        # The answer comes first: asking for the core of a satisfiable problem is an error.
        return error.value.decode() if isinstance(error.value, bytes) else str(error.value)


def _afresh(script: str) -> str:
    from z3 import z3core

    context = _context(_HARD)
    try:
        return _evaluate(context, script)
    finally:
        z3core.Z3_del_context(context)
        _keep_alive.pop()


def _script(base: str, named: Sequence[str], kept: Collection[int], tactic: str) -> str:
    return base + "".join(f"(assert (! {named[at]} :named h{at}))" for at in kept) + tactic


def check(base: str, named: Sequence[str], kept: Collection[int], tactic: str, hard: bool) -> Answer:
    """Are `base` and the kept formulas satisfiable? If not, which of the latter were needed?"""
    script = _script(base, named, kept, tactic) + "(get-unsat-core)"
    output = _evaluate(_shared(_EASY), f"(push){script}")
    _evaluate(_shared(_EASY), "(pop)")
    if hard and not output.startswith(("sat", "unsat")):
        output = _afresh(script)
    status, _, rest = output.partition("\n")
    if status == "unsat":
        return Answer(status, kept if "error" in rest else {int(n) for n in re.findall(r"h(\d+)", rest)})
    return Answer(status if status == "sat" else "unknown")


def model(base: str, named: Sequence[str], tactic: str, wanted: Sequence[str]) -> dict[str, Value]:
    """The rational values among those of a solution, if there is one."""
    output = _afresh(_script(base, named, range(len(named)), tactic) + f"(get-value ({' '.join(wanted)}))")
    found = _VALUE.findall(" ".join(output.split())) if output.startswith("sat") else []
    return {name: fmpq(int(top), int(bottom or 1)) * (-1 if minus else 1) for name, minus, top, bottom in found}
