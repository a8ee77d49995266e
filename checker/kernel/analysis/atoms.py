"""The canonical form of a binder that has no closed form, so that equal ones are one atom."""

from collections.abc import Callable

from checker.kernel.analysis.conditions import is_elementary
from checker.kernel.analysis.polynomials import Monomial, add, build_monomial, mul, separate, tidy
from checker.kernel.analysis.setting import Setting
from checker.kernel.limits import DeclinedError
from checker.model.term import BINDERS, Term, substitute, subterms


def atom(op: str, body: Term, variable: Term, ends: tuple[Term, ...], setting: Setting) -> Term:
    """The bound variable is named for its sort and for the number of binders inside."""
    depth = sum(part.op in BINDERS for part in subterms(body))
    if setting.is_integer(variable):
        name = setting.variable("integer", f"k{depth}")
    else:
        name = setting.variable("real", f"x{depth}")
    parts = (substitute(body, {variable.name: name}), *ends)
    return Term(op, tuple(tidy(part, setting) for part in parts), name.name)


def by_linearity(
    body: Term, variable: Term, rule: Callable[[Monomial], Term], setting: Setting
) -> Term:
    """Split an operator that need not converge. This is sound even if an unknown piece diverges,
    since a linear map extends from the convergent bodies to all; so the rule may use no more than
    linearity on such a piece, and must decline a known piece that diverges."""
    try:
        pieces = separate(body, variable, setting)
        return add(*(mul(left, rule(core), right) for left, core, right in pieces))
    except DeclinedError as error:
        raise DeclinedError from error  # That a piece diverges says nothing of the whole.


def is_known(core: Monomial) -> bool:
    return is_elementary(build_monomial(core))
