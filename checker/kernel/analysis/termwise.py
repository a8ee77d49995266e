"""Inequalities between sums, integrals or means that hold between their terms."""

from checker.kernel.analysis.closing import close, is_entangled
from checker.kernel.analysis.conditions import (
    between,
    excess_of,
    infinite,
    known,
    require,
)
from checker.kernel.analysis.expectations import Chance
from checker.kernel.analysis.polynomials import (
    add,
    build_monomial,
    expand,
    mul,
    neg,
)
from checker.kernel.analysis.setting import Setting
from checker.model.term import (
    ONE,
    ZERO,
    Term,
    function,
    node,
    substitute,
    subterms,
)


def termwise(goal: Term, setting: Setting) -> bool:
    """Sums, integrals or means over one range, gathered into one whose body is not negative."""
    kinds = ("sum", "integral", "expectation")
    if goal.op not in ("<=", ">=") or not any(part.op in kinds for part in subterms(goal)):
        return False
    gathered: list[tuple[Term, Term]] = []
    rest = []
    for monomial, value in expand(excess_of(goal), setting).items():
        inner = [
            x.args[0]
            if x.op == "function" and x.name in ("abs", "norm") and len(x.args) == 1
            else x
            for x, _ in monomial
        ]
        at = next(
            (at for at, x in enumerate(inner) if x.op in kinds and monomial[at][1] == 1), None
        )
        if at is None:
            rest.append(build_monomial(monomial, value))
            continue
        weight, whole = build_monomial(monomial[:at] + monomial[at + 1 :], value), inner[at]
        if whole != monomial[at][0]:  # The size of the whole is at most the sum of the sizes.
            if monomial[at][0].name == "abs" and not setting.is_number(whole):
                return False
            require(setting, node("<=", weight, ZERO))
            whole = whole._replace(
                args=(function(monomial[at][0].name, whole.args[0]), *whole.args[1:])
            )
        gathered.append((weight, whole))
    if len({(whole.op, whole.args[1:]) for _, whole in gathered}) != 1:
        return False
    if any(is_entangled(whole, setting.hypotheses) for _, whole in gathered if whole.name):
        return False
    op, ends, spare = gathered[0][1].op, gathered[0][1].args[1:], add(*rest)
    x = setting.variable("integer" if op == "sum" else "real")
    body = add(
        *(mul(weight, substitute(whole.args[0], {whole.name: x})) for weight, whole in gathered)
    )
    if not setting.is_real(add(body, spare, *(end for end in ends if not infinite(end)))):
        return False
    size: Term | None = ONE
    if op == "expectation":
        chance = Chance(setting)
        if chance.variables(add(spare, *(weight for weight, _ in gathered))):
            return False
        inside = setting.assuming(*chance.supports(body))
    else:
        low, high = ends
        if infinite(low) > 0 or infinite(high) < 0:
            return False
        size = (
            None
            if infinite(low) or infinite(high)
            else add(high, neg(low), ONE if op == "sum" else ZERO)
        )
        if op == "integral" and size:
            require(setting, node("<=", low, high))
        inside = setting.assuming(*between(low, x, high, "<=" if op == "sum" else "<"))
    body, spare = close(body, inside), close(spare, setting)
    enough = node(">=", spare, ZERO)
    if size is None or spare == ZERO:
        return known(enough, setting) and known(node(">=", body, ZERO), inside)
    if op == "sum" and not all(map(setting.is_integer, ends)):
        return False
    return known(node("or", node(">", size, ZERO), enough), setting) and known(
        node(">=", add(mul(size, body), spare), ZERO), inside
    )
