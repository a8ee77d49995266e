"""Terms as SymPy expressions and back, node by node: no text ever reaches SymPy.

Whatever SymPy must not look into (an unknown, a binder, a gcd) becomes a symbol of its own.

>>> from checker.model.notation import show
>>> from checker.model.term import node, symbol
>>> translation = Translation({"x": "real"})
>>> show(translation.term(translation.expression(node("add", symbol("x"), symbol("x")))))
'2*x'
"""

from collections.abc import Mapping
from typing import Any

import sympy

from checker.kernel.evaluation import rational
from checker.kernel.limits import DeclinedError, TooLargeError
from checker.model.problem import Sort
from checker.model.term import IMAGINARY, INFINITY, ONE, PI, TRUE, E, Term, function, node, number

Expression = Any

LARGEST_EXPONENT = 2000
_CONSTANTS = {PI: sympy.pi, E: sympy.E, IMAGINARY: sympy.I, INFINITY: sympy.oo, TRUE: sympy.true}
_SAME_NAME = "sign factorial binomial exp log sin cos tan cot sec csc sinh cosh tanh coth"
_FUNCTIONS = {name: getattr(sympy, name) for name in _SAME_NAME.split()} | {
    "abs": sympy.Abs,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "min": sympy.Min,
    "max": sympy.Max,
    "arcsin": sympy.asin,
    "arccos": sympy.acos,
    "arctan": sympy.atan,
    "conjugate": sympy.conjugate,
    "re": sympy.re,
    "im": sympy.im,
}
_OPERATIONS = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "=": sympy.Eq,
    "!=": sympy.Ne,
    "<": sympy.Lt,
    "<=": sympy.Le,
    ">": sympy.Gt,
    ">=": sympy.Ge,
    "and": sympy.And,
    "or": sympy.Or,
    "not": sympy.Not,
}
_ASSUMPTIONS = {
    "natural": {"integer": True, "nonnegative": True},
    "integer": {"integer": True},
    "rational": {"real": True},
    "real": {"real": True},
    "complex": {"complex": True},
}
_HEADS = {head: Term("function", (), name) for name, head in _FUNCTIONS.items()}
_HEADS |= {head: Term(op) for op, head in _OPERATIONS.items()}


class Translation:
    """One dictionary between terms and expressions, so that atoms come back as they went."""

    def __init__(self, sorts: Mapping[str, Sort]) -> None:
        self.sorts = sorts
        self.symbols: dict[Term, Expression] = dict(_CONSTANTS)
        self.terms: dict[Expression, Term] = {v: k for k, v in _CONSTANTS.items()}

    def atom(self, term: Term, **assumptions: bool) -> Expression:
        """The symbol for a term kept whole. Assumptions count at its first mention only."""
        if term not in self.symbols:
            known = _ASSUMPTIONS.get(self.sorts.get(term.name, ""), {})
            known = known if term.op in ("symbol", "apply", "opaque") else {}
            self.symbols[term] = sympy.Symbol(f"t{len(self.symbols)}", **known | assumptions)
            self.terms[self.symbols[term]] = term
        return self.symbols[term]

    def expression(self, term: Term) -> Expression:
        op, args, name = term
        if term in self.symbols:
            return self.symbols[term]
        if op == "number":
            return sympy.Rational(int(rational(name).p), int(rational(name).q))
        if op in ("symbol", "apply", "opaque") and self.sorts.get(name) not in _ASSUMPTIONS:
            raise DeclinedError  # SymPy would treat it as a number.
        head = _FUNCTIONS.get(name) if op == "function" else _OPERATIONS.get(op)
        if head is None and op not in ("neg", "div", "pow", "root", "cases"):
            return self.atom(term)
        parts = [self.expression(arg) for arg in args]
        if op == "neg":
            return -parts[0]
        if op == "div":
            return parts[0] / parts[1]
        if op == "cases":
            return sympy.Piecewise(*zip(parts[::2], parts[1::2], strict=True))
        if op in ("pow", "root"):
            return _power(parts[0], parts[1] if op == "pow" else 1 / parts[1])
        if name in ("factorial", "binomial") and parts[-1].is_Number and parts[-1] > 2000:
            raise TooLargeError
        assert head is not None
        return head(*parts)

    def term(self, expression: Expression) -> Term:
        if expression in self.terms:
            return self.terms[expression]
        if expression.is_Rational:
            top = number(expression.p)
            return top if expression.q == 1 else node("div", top, number(expression.q))
        if expression == -sympy.oo:
            return node("neg", INFINITY)
        if expression.func is sympy.Piecewise:
            return node("cases", *(self.term(part) for pair in expression.args for part in pair))
        if expression.func is sympy.gamma:
            return function("factorial", self.term(expression.args[0] - 1))
        parts = tuple(map(self.term, expression.args))
        if expression.is_Pow:
            return node("div", ONE, parts[0]) if expression.exp == -1 else node("pow", *parts)
        if expression.func not in _HEADS:
            raise DeclinedError
        return _HEADS[expression.func]._replace(args=parts)


def _power(base: Expression, exponent: Expression) -> Expression:
    if exponent.is_Rational:
        bits = max((max(abs(x.p), x.q).bit_length() for x in base.atoms(sympy.Rational)), default=1)
        if abs(exponent) > LARGEST_EXPONENT or abs(exponent) * bits > 100 * LARGEST_EXPONENT:
            raise TooLargeError
        if exponent.q % 2 and exponent.q > 1 and not base.is_nonnegative:
            # SymPy's odd roots are complex, and ours are real.
            return sympy.sign(base) ** (exponent.p % 2) * sympy.Abs(base) ** exponent
    return base**exponent
