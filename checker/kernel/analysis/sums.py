"""Finite sums and products: unrolled, closed, or written in terms of one atom for each summand."""

from fractions import Fraction

from checker.kernel.analysis.atoms import atom, is_known
from checker.kernel.analysis.conditions import (
    either,
    granted,
    infinite,
    is_closed,
    is_elementary,
    known,
)
from checker.kernel.analysis.polynomials import (
    Monomial,
    add,
    build,
    build_monomial,
    div,
    expand,
    integer_value,
    line,
    mentions,
    mul,
    neg,
    power,
    rational,
    separate,
    sub,
    tidy,
)
from checker.kernel.analysis.setting import Setting
from checker.kernel.analysis.summation import summed
from checker.kernel.evaluation import settle
from checker.kernel.limits import DeclinedError
from checker.model.term import ONE, TRUE, ZERO, Term, function, node, substitute, subterms

MOST_NODES = 6000  # In an unrolled sum.
MOST_PEELED = 4


def unrolled(
    op: str, body: Term, variable: Term, first: Term, last: Term, setting: Setting
) -> Term | None:
    """The terms written out, when we know how many there are."""
    count = integer_value(add(last, ONE, neg(first)), setting)
    if count is None or count * sum(1 for _ in subterms(body)) > MOST_NODES:
        return None
    terms = [_at(body, variable, add(first, rational(j)), setting) for j in range(count)]
    return add(*terms) if op == "sum" else mul(*terms)


def _at(body: Term, variable: Term, index: Term, setting: Setting) -> Term:
    return substitute(body, {variable.name: tidy(index, setting)})


def finite_sum(body: Term, variable: Term, first: Term, last: Term, setting: Setting) -> Term:
    found, left_over = [], []
    for left, core, right in separate(body, variable, setting):
        try:
            found.append(
                mul(
                    left,
                    _exchanged(core, variable, first, last, setting)
                    or summed(core, variable, first, last, setting),
                    right,
                )
            )
            setting.record("summation")
        except DeclinedError:
            left_over.append((left, core, right))
    result = add(
        *(
            mul(left, _aligned("sum", build_monomial(core), variable, first, last, setting), right)
            for left, core, right in left_over
        )
    )
    if any(part.op == "sum" for part in subterms(result)) and all(
        is_known(p[1]) for p in left_over
    ):
        rest = add(*(mul(left, build_monomial(core), right) for left, core, right in left_over))
        result = _proposed("sum", rest, variable, first, last, setting) or result
    return add(*found, result)


def _exchanged(
    core: Monomial, variable: Term, first: Term, last: Term, setting: Setting
) -> Term | None:
    """A double sum over a rectangle, with the index that its body names first outermost."""
    inner = build_monomial(core)
    if inner.op != "sum" or any(mentions(x, variable) or infinite(x) for x in inner.args[1:]):
        return None
    j = setting.variable("integer")
    body = substitute(inner.args[0], {inner.name: j})
    leading = next((part for part in subterms(body) if part in (j, variable)), variable)
    if leading == variable:
        return None
    along = _aligned("sum", body, variable, first, last, setting)
    return (
        _aligned("sum", along, j, inner.args[1], inner.args[2], setting)
        if along.op == "sum"
        else None
    )


def finite_product(body: Term, variable: Term, first: Term, last: Term, setting: Setting) -> Term:
    if not mentions(body, variable):
        count = tidy(add(last, ONE, neg(first)), setting)
        return either(node(">=", count, ZERO), power(body, count), ONE, setting)
    parts = expand(body, setting)
    if len(parts) == 1 and setting.is_number(body):
        [(monomial, value)] = parts.items()
        if value != 1 or len(monomial) != 1 or monomial[0][1] != 1:
            factors = [*monomial, *([(rational(value), 1)] if value != 1 else [])]
            ends = (variable, first, last, setting)
            return mul(*(power(finite_product(part, *ends), n) for part, n in factors))
    offset = integer_value(sub(body, variable), setting)
    if (
        offset is not None
        and (low := integer_value(add(first, rational(offset)), setting) or 0) > 0
    ):
        top = function("factorial", tidy(add(last, rational(offset)), setting))
        quotient = div(top, function("factorial", rational(low - 1)) if low > 2 else ONE)
        setting.record("summation")
        return either(node(">=", add(last, ONE), first), quotient, ONE, setting)
    exponent = body.args[-1] if body.op == "pow" or body.name == "exp" else ZERO
    if (
        mentions(exponent, variable)
        and not any(mentions(x, variable) for x in body.args[:-1])
        and setting.is_number(body)
        and (setting.is_integer(exponent) or body.name == "exp")
    ):
        total = finite_sum(exponent, variable, first, last, setting)
        return body._replace(args=(*body.args[:-1], total))
    found = _proposed("product", body, variable, first, last, setting)
    return found or _aligned("product", build(parts), variable, first, last, setting)


def _indices(term: Term, variable: Term, setting: Setting) -> list[tuple[Term, Term]]:
    """The slope and intercept of each largest part that is linear in the variable."""
    if not mentions(term, variable):
        return []
    found = line(term, variable, setting) if term.op in ("symbol", "add", "neg") else None
    if found and found[0] in (ONE, neg(ONE)) and setting.is_integer(found[1]):
        return [found]
    return [index for arg in term.args for index in _indices(arg, variable, setting)]


def shifted(body: Term, variable: Term, setting: Setting) -> tuple[Term, Term]:
    """The body with its least k + c written k, and that c: a_{k+1} is a_k, one place on."""
    offsets = [c for slope, c in _indices(body, variable, setting) if slope == ONE]
    if not offsets or offsets == [ZERO] * len(offsets):
        return body, ZERO

    def rank(offset: Term) -> tuple[int, Fraction]:
        parts = expand(offset, setting)
        return len(parts.keys() - {()}), parts.get((), Fraction(0))

    shift = min(offsets, key=rank)
    return tidy(_at(body, variable, sub(variable, shift), setting), setting), shift


def _reindexed(
    body: Term, variable: Term, first: Term, last: Term, setting: Setting
) -> tuple[Term, Term, Term]:
    """One choice among the ways to shift the index or run it backwards."""
    slopes = {slope for slope, _ in _indices(body, variable, setting)}
    ways = [(body, first, last)] if slopes != {neg(ONE)} or not setting.is_number(body) else []
    if neg(ONE) in slopes and setting.is_number(body):
        mirrored = tidy(_at(body, variable, neg(variable), setting), setting)
        ways.append((mirrored, neg(last), neg(first)))
    found = []
    for way, low, high in ways:
        way, shift = shifted(way, variable, setting)
        found.append((way, add(low, shift), add(high, shift)))
    return min(found, key=lambda way: way[0])


def _aligned(
    op: str, body: Term, variable: Term, first: Term, last: Term, setting: Setting
) -> Term:
    """An atom, or an earlier atom with a few terms more or fewer."""
    body, first, last = _reindexed(body, variable, first, last, setting)
    whole = atom(op, body, variable, (first, last), setting)
    summand, first, last = whole.args
    earlier = setting.ranges.setdefault(Term(op, (summand,)), [])
    if (first, last) in earlier:
        return whole
    for start, stop in earlier:
        before, after = (
            integer_value(sub(start, first), setting),
            integer_value(sub(last, stop), setting),
        )
        if before is None or after is None or max(abs(before), abs(after)) > MOST_PEELED:
            continue
        if not all(
            known(node(">=", add(b, ONE), a), setting) for a, b in ((first, last), (start, stop))
        ):
            continue
        head, tail = (
            unrolled(op, body, variable, low, add(low, rational(abs(count) - 1)), setting)
            for low, count in (
                (first if before > 0 else start, before),
                (add(stop if after > 0 else last, ONE), after),
            )
        )
        if head is None or tail is None:
            continue
        shared = whole._replace(args=(summand, start, stop))
        if op == "sum":
            setting.record("splitting a sum")
            return add(head if before > 0 else neg(head), shared, tail if after > 0 else neg(tail))
        if before >= 0 and after >= 0:  # A factor cannot be taken away: it may be 0.
            setting.record("splitting a product")
            return mul(head, shared, tail)
        if before <= 0 and after <= 0 and not setting.assumptions:
            setting.facts.append(node("=", shared, mul(head, whole, tail)))
    earlier.append((first, last))
    return whole


def _proposed(
    op: str, body: Term, variable: Term, first: Term, last: Term, setting: Setting
) -> Term | None:
    """SymPy's closed form, if it equals the terms written out at every sample."""
    if not is_elementary(add(body, first, last)) or not _promising(body, variable):
        return None
    if op == "sum" and _has_one_pole(body, variable, setting):
        return None
    tops = (part.args[0] for part in subterms(body) if part.name == "binomial")
    if not all(mentions(top, variable) or known(node(">=", top, ZERO), setting) for top in tops):
        return None
    if is_closed(last):  # Too long to check by writing it out.
        n = setting.variable("integer")
        general = _proposed(op, body, variable, first, n, setting.assuming(node(">=", n, first)))
        return general and either(
            node(">=", last, first),
            substitute(general, {n.name: last}),
            ZERO if op == "sum" else ONE,
            setting,
        )

    from checker.kernel.analysis import routines
    from checker.kernel.analysis.proposals import Question, attempt

    ordered = node(">=", add(last, ONE), first)
    # The formula may also cover the empty range; if not, that is a case of its own.
    for guard in (ordered, node(">=", last, first)):
        inside = setting.assuming(guard, *granted(body, variable, setting))
        try:
            question = Question(variable, [body, first, last], inside)
            f, *ends = map(question.expression, (body, variable, first, last))
            answer = attempt(setting, routines.finite, op, f, *ends)
            question.translation.term(answer)
        except DeclinedError:
            return None
        try:
            result = question.term(answer)
            gap = function("abs", sub(result, Term(op, (body, first, last), variable.name)))
            close = node("<", gap, rational(Fraction(1, 2**100)))
            if all(settle(close, point) for point in question.samples()):
                setting.record("summation, checked numerically")
                return either(guard, result, ZERO if op == "sum" else ONE, setting)
        except DeclinedError:
            continue
    return None


def _has_one_pole(body: Term, variable: Term, setting: Setting) -> bool:
    """Then nothing telescopes, as with 1/k² and (-1)^k/(k + 1)."""
    if body.op != "div" or any(part.op == "function" for part in subterms(body)):
        return False
    below = body.args[1]
    base = below.args[0] if below.op == "pow" and below.args[1].op == "number" else below
    return mentions(base, variable) and line(base, variable, setting) is not None


def _promising(body: Term, variable: Term) -> bool:
    """SymPy sums quotients of polynomials, powers and factorials; it is slow to refuse others."""
    return all(
        part.op not in ("cases", "root", "mod", TRUE.op)
        and (part.op != "function" or part.name in ("factorial", "binomial"))
        for part in subterms(body)
        if mentions(part, variable)
    )
