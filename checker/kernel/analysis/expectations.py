"""Expectation, variance, covariance and probability, all by way of the mean of a monomial.

Variables are independent only where a hypothesis says so. With no law among the hypotheses,
every unknown may be random.
"""

from math import floor

from checker.kernel.analysis.conditions import between, choose_branches, infinite, require
from checker.kernel.analysis.integrals import integral
from checker.kernel.analysis.laws import (
    CONTINUOUS,
    density,
    is_stated,
    law_conditions,
    moment,
    outcomes,
    support,
)
from checker.kernel.analysis.pieces import zeros
from checker.kernel.analysis.polynomials import (
    Monomial,
    add,
    build_monomial,
    constant,
    degree,
    div,
    expand,
    line,
    mul,
    power,
    rational,
    sub,
    tidy,
)
from checker.kernel.analysis.series import series
from checker.kernel.analysis.setting import DivergenceError, Setting
from checker.kernel.analysis.sums import finite_sum, unrolled
from checker.kernel.limits import DeclinedError
from checker.kernel.shapes import CHANCE, replace
from checker.model.term import (
    BINDERS,
    COMPARISONS,
    ONE,
    TRUE,
    TWO,
    UNKNOWNS,
    ZERO,
    Term,
    function,
    node,
    substitute,
    subterms,
)

HIGHEST_MOMENT = 60


def indicator(event: Term) -> Term:
    """A polynomial in the indicators of events a <= b and a = b."""
    op, args, _ = event
    if op == "and":
        return mul(*map(indicator, args))
    if op == "or":
        return sub(ONE, mul(*(sub(ONE, indicator(arg)) for arg in args)))
    if op == "not":
        return sub(ONE, indicator(args[0]))
    if op in (">", "!="):
        return sub(ONE, indicator(node("<=" if op == ">" else "=", *args)))
    if op == "<":
        return sub(indicator(node("<=", *args)), indicator(node("=", *args)))
    if op == ">=":
        return sub(ONE, indicator(node("<", *args)))
    return node("cases", ONE, event, ZERO, TRUE)


def is_indicator(term: Term) -> bool:
    return term.op == "cases" and term.args[::2] == (ONE, ZERO) and term.args[3] == TRUE


class Chance:
    """The random variables of a problem."""

    def __init__(self, setting: Setting) -> None:
        numbered = list(enumerate(setting.hypotheses))
        self.laws = {h.args[0]: (at, h) for at, h in numbered[::-1] if h.op == "law"}
        self.groups = [(at, set(h.args)) for at, h in numbered if h.op == "independent"]
        subjects = set(self.laws).union(*(group for _, group in self.groups))
        self.names = {x.name for subject in subjects for x in _outer_unknowns(subject)}
        self.definitions: dict[Term, tuple[int, Term]] = {}
        self.setting = setting
        for at, hypothesis in 3 * [pair for pair in numbered if pair[1].op == "="]:
            for name, value in (hypothesis.args, hypothesis.args[::-1]):
                if self.laws and name.op in UNKNOWNS and self.variables(value):
                    self.names.add(name.name)  # What equals a random term is random.
                    if name == hypothesis.args[0] and name not in subjects | set(subterms(value)):
                        self.definitions.setdefault(name, (at, value))

    def variables(self, term: Term) -> set[Term]:
        """The random unknowns that the term is a function of."""
        if term.op in CHANCE or (term.op == "symbol" and term.name.startswith("#")):
            return set()
        if term.op in UNKNOWNS and (
            not self.laws or term.name in self.names or term.op == "opaque"
        ):
            return {term}
        found = set().union(*map(self.variables, term.args))
        return {term} if found and term.op in BINDERS else found

    def law(self, variable: Term) -> Term | None:
        at, law = self.laws.get(variable, (0, TRUE))
        if not is_stated(law) or any(map(self.variables, law.args[1:])):
            return None
        self.setting.uses.add(at)
        return law

    def supports(self, term: Term) -> list[Term]:
        """What holds, almost surely, of the variables in the term."""
        found = []
        for variable in sorted(self.variables(term)):
            if law := self.law(variable):
                low, high = support(law)
                found += [law_conditions(law), *between(low, variable, high, "<=")]
        return found

    def value(self, term: Term) -> Term:
        """Of an expectation, a variance, a covariance or a probability."""
        for name, (at, definition) in 2 * list(self.definitions.items()):
            if name in subterms(term) and not any(x.op in BINDERS for x in subterms(term)):
                term = replace(term, {name: definition}, set())
                self.setting.uses.add(at)
        op, args, _ = term
        if op == "probability":
            compared = (
                x for part in subterms(args[0]) if part.op in COMPARISONS for x in part.args
            )
            if not all(map(self.setting.is_real, compared)):
                raise DeclinedError
            result = self.mean(indicator(args[0]))
            self._note(result, node("and", *between(ZERO, result, ONE, "<=")))
        elif op == "expectation":
            result = self.mean(args[0])
        else:
            result = self._covariance(args[0], args[-1])
            if op == "variance":
                self._note(result, node(">=", result, ZERO))
            elif any(part.op in CHANCE for part in subterms(result)):
                bound = mul(*(self._covariance(x, x) for x in args))
                self._note(result, node("<=", power(result, 2), bound))
        self.setting.record("moments")
        return result

    def _note(self, result: Term, fact: Term) -> None:
        if not self.setting.assumptions and any(part.op in CHANCE for part in subterms(result)):
            self.setting.facts.append(fact)

    def _covariance(self, x: Term, y: Term) -> Term:
        if not (self.setting.is_real(x) and self.setting.is_real(y)):
            raise DeclinedError
        return sub(self.mean(mul(x, y)), mul(self.mean(x), self.mean(y)))

    def mean(self, body: Term) -> Term:
        if not self.setting.is_number(body):
            raise DeclinedError
        total = []
        for monomial, value in expand(body, self.setting).items():
            fixed = [factor for factor in monomial if not self.variables(factor[0])]
            core = [(x, 1 if is_indicator(x) else n) for x, n in monomial if (x, n) not in fixed]
            means = map(self._of_part, self._independent_parts(core))
            total.append(mul(build_monomial(fixed, value), *means))
        return add(*total)

    def _independent(self, variables: set[Term]) -> bool:
        at = next((at for at, group in self.groups if variables <= group), None)
        if len(variables) > 1 and at is not None:
            self.setting.uses.add(at)
        return len(variables) <= 1 or at is not None

    def _independent_parts(self, core: list[tuple[Term, int]]) -> list[Monomial]:
        if not self._independent(self.variables(build_monomial(core))):
            return [tuple(core)]
        parts: list[tuple[set[Term], Monomial]] = []
        for factor in core:
            variables, factors = self.variables(factor[0]), [factor]
            for other in [part for part in parts if part[0] & variables]:
                parts.remove(other)
                variables, factors = variables | other[0], [*factors, *other[1]]
            parts.append((variables, tuple(sorted(factors))))
        return [factors for _, factors in parts]

    def _of_part(self, core: Monomial) -> Term:
        body = build_monomial(core)
        variables = self.variables(body)
        for variable in sorted(variables) if self._independent(variables) else ():
            if not (law := self.law(variable)):
                continue
            if (n := degree(core, variable)) and n <= HIGHEST_MOMENT:
                return moment(law, n)
            x = self.setting.variable(
                "real" if law.name not in ("binomial", "poisson") else "natural"
            )
            given = replace(body, {variable: x}, set())
            inside = self.setting.assuming(law_conditions(law), *self.supports(given))
            try:
                result = _against(law, given, x, inside)
            except DivergenceError:
                raise DeclinedError from None
            except DeclinedError:
                continue
            return self.mean(result) if len(variables) > 1 else result
        return node("expectation", body)


def _outer_unknowns(term: Term) -> list[Term]:
    return [term] if term.op in UNKNOWNS else [x for arg in term.args for x in _outer_unknowns(arg)]


def _against(law: Term, body: Term, x: Term, setting: Setting) -> Term:
    """The mean of the body when x has the law."""
    if table := outcomes(law):
        return add(*(mul(p, substitute(body, {x.name: value})) for value, p in table))
    low, high = support(law)
    if law.name == "normal":
        mean, variance = law.args[1:]
        exponent = (
            line(body.args[0], x, setting) if (body.op, body.name) == ("function", "exp") else None
        )
        if exponent:
            t, rest = exponent
            return function(
                "exp", tidy(add(rest, mul(t, mean), div(mul(t, t, variance), TWO)), setting)
            )
        body = substitute(body, {x.name: add(mean, mul(node("root", variance, TWO), x))})
        law = law._replace(args=(x, ZERO, ONE))
    if law.name in CONTINUOUS:
        return integral(mul(body, density(law, x)), x, low, high, setting)
    if any(part.op == "cases" for part in subterms(body)):
        return _of_event(law, body, x, setting)
    weighted = mul(body, density(law, x))
    if infinite(high):
        return series(weighted, x, low, setting)
    ends = (x, low, high, setting)
    return unrolled("sum", weighted, *ends) or finite_sum(weighted, *ends)


def _of_event(law: Term, body: Term, x: Term, setting: Setting) -> Term:
    """For a law on the naturals, and a body that is constant past its last threshold."""
    low, high = support(law)
    if is_indicator(body) and body.args[1].op == "=" and body.args[1].args[0] == x:
        k = body.args[1].args[1]
        if setting.is_integer(k) and x not in subterms(k) and constant(expand(k, setting)) is None:
            require(setting, *between(low, k, high, "<="))
            return density(law, k)
    if not infinite(high) and (
        short := unrolled("sum", mul(body, density(law, x)), x, low, high, setting)
    ):
        return short
    switches = (sub(*part.args) for part in subterms(body) if part.op in COMPARISONS)
    cuts = [constant(expand(z, setting)) for s in switches for z in zeros(s, x, low, high, setting)]
    last = rational(floor(max((cut for cut in cuts if cut), default=0)))
    eventually = choose_branches(body, x, setting.assuming(node(">", x, last)))
    head = unrolled("sum", mul(sub(body, eventually), density(law, x)), x, low, last, setting)
    if head is None or x in subterms(eventually):
        raise DeclinedError
    return add(eventually, head)
