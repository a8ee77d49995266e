"""Mathematics as we read it: one tree type for terms and formulas.

`op` says what a node is, `args` are its parts, and `name` is as follows.

Leaves
    number      name is an unsigned decimal literal, an exact rational: "12", "0.04"
    symbol      name is a letter with its accents and marks: "x", "θ", "Ŷ", "Y⁺"
    constant    name is "pi", "e", "i" or "infinity"
Arithmetic
    add, mul    two or more args; the order of factors is kept. a - b is add(a, neg(b))
    neg, div, pow, mod
    root        (radicand, degree); odd roots are real
    function    name is one of FUNCTIONS
Unknowns, of which nothing is known but their sort and that equal arguments give equal values
    apply       f(x) is named "f", f'(x) "f'", x_k "x_", f_n(x) "f_", s_{m,n} "s__"; indices first
    opaque      notation that we keep whole; name is its text, with "#0;" where args[0] stands
Containers
    tuple       a point or vector
    matrix      args are its rows, as tuples
    cases       (value, condition, value, condition, ...); the first condition that holds wins
Binders: name is a variable, bound in args[0] alone
    sum, product    (body, first, last), both ends included; empty when last < first
    integral        (body, lower, upper)
    derivative      (body, point)
    limit, limit+, limit-   (body, point); through integers when the variable's sort says so
Probability
    expectation (X), variance (X), covariance (X, Y), probability (formula)
Formulas
    =, !=, <, <=, >, >=, divides (a, b), congruent (a, b, modulus), integer (a)
    and, or, not, implies; `and` with no args is true
    law         (X, *parameters); name is one of LAWS
    independent (X, Y, ...), mutually
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from checker.model.span import record


class Term(NamedTuple):
    op: str
    args: tuple["Term", ...] = ()
    name: str = ""


# `log` is natural, or (x, base). `norm` is (x) or (x, p), and p may be any label.
FUNCTIONS = frozenset(
    """abs floor ceil sign factorial binomial gcd lcm min max exp log
    sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth
    conjugate re im det trace transpose norm inner""".split()  # noqa: SIM905
)
LAWS = {
    "normal": ("mean", "variance"),
    "uniform": ("low", "high"),
    "exponential": ("rate",),
    "bernoulli": ("p",),
    "binomial": ("n", "p"),
    "poisson": ("mean",),
    "beta": ("a", "b"),
    "table": ("value", "probability", "..."),
}
BINDERS = frozenset({"sum", "product", "integral", "derivative", "limit", "limit+", "limit-"})
COMPARISONS = frozenset({"=", "!=", "<", "<=", ">", ">="})
UNKNOWNS = frozenset({"symbol", "apply", "opaque"})


def number(value: int | str) -> Term:
    text = str(value)
    return node("neg", number(text[1:])) if text[0] == "-" else record(Term, ("number", (), text))


def symbol(name: str) -> Term:
    return record(Term, ("symbol", (), name))


def node(op: str, *args: Term) -> Term:
    return record(Term, (op, args, ""))


def function(name: str, *args: Term) -> Term:
    return record(Term, ("function", args, name))


ZERO, ONE, TWO = number(0), number(1), number(2)
PI, E, IMAGINARY, INFINITY = (Term("constant", (), name) for name in ("pi", "e", "i", "infinity"))
TRUE = Term("and")


def is_numeral(term: Term) -> bool:
    return term.op == "number" or (term.op == "neg" and term.args[0].op == "number")


def subterms(term: Term) -> Iterator[Term]:
    """The term and all its parts, parents first."""
    stack = [term]
    while stack:
        term = stack.pop()
        yield term
        stack += term.args[::-1]


def free_symbols(term: Term) -> set[str]:
    if term.op == "symbol":
        return {term.name}
    found: set[str] = set()
    for position, arg in enumerate(term.args):
        found |= free_symbols(arg)
        if position == 0 and term.op in BINDERS:
            found.discard(term.name)
    return found


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    """Replace free symbols at once, renaming a bound variable that would capture one."""
    if not term.args:
        return values.get(term.name, term) if term.op == "symbol" else term
    if term.op not in BINDERS:
        args = tuple([substitute(arg, values) for arg in term.args])
        return record(Term, (term.op, args, term.name))
    body, name = term.args[0], term.name
    inside = free_symbols(body) - {name}
    inner = {key: value for key, value in values.items() if key in inside}
    taken = inside.union(*map(free_symbols, inner.values()))
    while name in taken:
        name += "′"
    body = substitute(body, inner | {term.name: symbol(name)})
    return Term(term.op, (body, *(substitute(arg, values) for arg in term.args[1:])), name)
