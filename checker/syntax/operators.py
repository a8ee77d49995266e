"""Reads the operators that stand before their operand: functions, sums, limits, derivatives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from checker.model.term import (
    FUNCTIONS,
    INFINITY,
    ONE,
    TWO,
    ZERO,
    Term,
    free_symbols,
    function,
    node,
    number,
    symbol,
)
from checker.syntax.conditions import formula, membership
from checker.syntax.layout import UnreadableError
from checker.syntax.opaque import opaque
from checker.syntax.shapes import head, is_fenced, letters_in, peel, script, unbraced

if TYPE_CHECKING:
    from checker.syntax.meaning import Reader

Row = Sequence[Term]
Found = tuple[Term, int]

_SYNONYMS = {"ln": "log", "Re": "re", "Im": "im", "tr": "trace", "sgn": "sign"}
_MOMENTS = {"𝔼": "expectation", "𝐄": "expectation", "Var": "variance", "Cov": "covariance"}
_LISTS = frozenset({"min", "max", "gcd", "lcm"})
_INVERTIBLE = frozenset({"sin", "cos", "tan"})
_CIRCULAR = _INVERTIBLE | {"cot", "sec", "csc"}
_NAMED = FUNCTIONS - {"im", "re", "norm", "inner", "binomial", "transpose", "conjugate"}
# How far these reach is not certain, so all that follows in the product is kept with them.
_GREEDY = frozenset("∑∏∫∬∮∂∇⋃⋂⨆⨁⨂⋁⋀∠△") | {"lim", "sup", "inf", "limsup", "liminf"}
# Letters that usually vary with the variable of a total derivative.
_DEPENDENT = frozenset("fghuvwxyzrsθFGAV")
_MAX_ORDER = 50


def read_operator(reader: Reader, row: Row, at: int) -> Found | None:
    base, scripts = peel(row[at])
    if base.op == "frac":
        return _leibniz(reader, row, at)
    name, alone = base.name, at + 1 == len(row) or row[at + 1].op in ("TIMES", "SLASH", "MOD")
    if alone or base.op not in ("NAME", "LETTER", "NUMBER"):
        return None
    if base.op != "NAME":
        if name in reader.lexicon.embeddings and not scripts:
            return (reader.term(row[at + 1]), at + 2) if row[at + 1].op == "binom" else None
        if name in ("1", "𝟙", "χ"):
            return _indicator(reader, row, at)
        if name in ("𝔼", "𝐄") or (name == "E" and reader.lexicon.probability):
            return _named(reader, "𝔼", row, at)
        return _probability(reader, row, at) if name in ("ℙ", "P") else None
    if name in _GREEDY or (name in _LISTS and scripts):
        if reading := _big_operator(reader, name, scripts, row[at + 1 :]):
            return reading, len(row)
        if any(part.op == "SLASH" for part in row[:at]) and len(row) > at + 2:
            raise UnreadableError(name, f"it is not clear how far {name} reaches")
        return opaque(*row[at:]), len(row)
    if name in ("√", "∛"):
        radicand, after = reader.factor(row, at + 1)
        return node("root", radicand, TWO if name == "√" else number(3)), after
    return _probability(reader, row, at) if name == "Pr" else _named(reader, name, row, at)


def check_reach(summands: Sequence[Term]) -> None:
    """In `lim a_n + b_n` the operator must reach further than the usual rule lets it."""
    bound: set[str] = set()
    for term in summands:
        if bound and bound & free_symbols(term):
            raise UnreadableError("reach", "it is not clear how far a sum or a limit reaches")
        while term.op in ("neg", "mul"):
            term = term.args[-1]
        if term.op in ("sum", "product") or term.op.startswith("limit"):
            bound.add(term.name)


def _named(reader: Reader, written: str, row: Row, at: int) -> Found:
    name, scripts = _SYNONYMS.get(written, written), peel(row[at])[1]
    args, outer, after = _operands(reader, name, row, at + 1)
    above, below = script(scripts, "sup"), script(scripts, "sub")
    inverse = above is not None and above.op == "sum" and above.args[-1].name == "1"
    known = name in _MOMENTS or name in _NAMED or name != written
    arity = 2 if name == "Cov" else len(args) if name in _LISTS and len(args) > 1 else 1
    odd = any(part.op not in ("sup", "sub") for part in scripts) or (above and above.op == "MARK")
    if any(part.op in ("sub", "prime") for part in outer) or odd or (above and not known):
        return opaque(*row[at:after]), after
    if not known:
        indices = reader.arguments(below) if below else ()
        term = Term("apply", indices + args, name + "_" * len(indices))
    elif len(args) != arity or (below and name != "log") or (name in _LISTS and arity == 1):
        return opaque(*row[at:after]), after
    elif name in _MOMENTS:
        term = Term(_MOMENTS[name], args)
        if any(arg.op == "opaque" for arg in args):
            return opaque(*row[at:after]), after
    elif inverse:
        if name not in _INVERTIBLE or above is None or len(above.args) != 2:
            return opaque(*row[at:after]), after
        term, above = function(f"arc{name}", *args), None
    elif below:
        term = function(name, *args, reader.term(below))
    elif written == "log" and not reader.lexicon.natural_log:
        term, reader.guessed = function(name, *args, symbol("base")), True
    elif written == "log" and reader.lexicon.notes:
        reader.guessed |= not free_symbols(args[0])  # It may be to base 2 as well.
        term = function(name, *args, *[number(10)] * reader.prefers_second())
    else:
        term = function(name, *args)
        reader.guessed |= name in _CIRCULAR and args[0].op == "number" and _is_degrees(args[0].name)
    term = node("pow", term, reader.term(above)) if above else term
    return reader.with_scripts(term, outer), after


def _is_degrees(numeral: str) -> bool:
    """Nobody takes the sine of 30 radians."""
    return len(numeral.partition(".")[0]) > 1


def _operands(reader: Reader, name: str, row: Row, at: int) -> tuple[tuple[Term, ...], Row, int]:
    """A function's arguments, the scripts on its value, and the position after them."""
    bracket, scripts = peel(row[at])
    if is_fenced(bracket, "()", "[]", "\\{\\}") or (bracket.op == "group" and not scripts):
        # E(X-μ)² and ln(1+x)² are written for the function of the square too.
        doubtful = scripts and name in ("𝔼", "log") and bracket.name == "()"
        if doubtful and bracket.args[0].args and reader.prefers_second():
            return (reader.term(row[at]),), (), at + 1
        return reader.arguments(bracket), scripts, at + 1
    first, after = reader.factor(row, at)
    factors = [first]
    while name in _NAMED | {"𝔼"} and after < len(row) and _extends(reader, row[after]):
        factor, after = reader.factor(row, after)
        factors.append(factor)
    end = after
    if after < len(row) and row[after].op == "SLASH" and row[after + 1].op != "NAME":
        if row[after + 1].op == "NUMBER" or "π" in letters_in(Term("run", tuple(row[at:after]))):
            end = after + 2
    elif after < len(row) and is_fenced(row[after], "()") and first.op in ("number", "constant"):
        end = after + 1
    if end > after and reader.prefers_second():
        return (reader.product(row[at:end]),), (), end
    return (factors[0] if len(factors) == 1 else Term("mul", tuple(factors)),), (), after


def _extends(reader: Reader, tree: Term) -> bool:
    """Is this still part of an unbracketed argument, as the x is in `sin 2x`?"""
    name = head(tree)
    if name is None or peel(tree)[0].op == "NAME" or name.letter in ("𝔼", "E", "e", "i", "d"):
        return False
    return name.key not in reader.lexicon.functions - reader.lexicon.numbers


def _bound(reader: Reader, variable: str, row: Row) -> Term:
    reader.bound.append(variable)
    body = reader.product(row)
    reader.bound.pop()
    return body


def _big_operator(reader: Reader, name: str, scripts: list[Term], rest: Row) -> Term | None:
    below, above = script(scripts, "sub"), script(scripts, "sup")
    if below is None or any(part.op not in ("sub", "sup") for part in scripts):
        return None
    if name == "∂" and below.op == "LETTER" and above is None:
        return _derivative(reader, below.name, 1, rest)
    if name == "lim" and above is None:
        return _limit(reader, below, rest)
    if name not in ("∑", "∏") or not (found := _index_range(reader, below, above)):
        return None
    index, first, last = found
    if name == "∏" and len(rest) > 1 and index not in letters_in(rest[-1]):
        return None
    # Under i<j both letters may be running.
    if above is None and (index == "p" or (index, last.args[:1]) == ("i", (symbol("j"),))):
        return None
    return Term(
        "sum" if name == "∑" else "product", (_bound(reader, index, rest), first, last), index
    )


def _index_range(reader: Reader, below: Term, above: Term | None) -> tuple[str, Term, Term] | None:
    if below.op != "relation":
        return None
    sides, signs = below.args[::2], tuple(sign.name for sign in below.args[1::2])
    index = sides[len(sides) - 2]
    if index.op != "LETTER" or (above is None) == (signs == ("=",)):
        return None

    def end(position: int, strict: bool, shift: int) -> Term:
        term = reader.term(sides[position])
        return node("add", term, number(shift)) if strict and term != INFINITY else term

    start = reader.lexicon.naturals_from
    match signs:
        case ("=",) if above:
            return index.name, reader.term(sides[1]), reader.term(above)
        case ("<" | "<=" as sign,) if start is not None:
            return index.name, number(start), end(1, sign == "<", -1)
        case (">" | ">=" as sign,):
            return index.name, end(1, sign == ">", 1), INFINITY
        case ("<" | "<=" as low, "<" | "<=" as high):
            return index.name, end(0, low == "<", 1), end(2, high == "<", -1)
    return None


def _limit(reader: Reader, below: Term, rest: Row) -> Term | None:
    if below.op == "LETTER" and below.name in "jkmnN":
        return Term("limit", (_bound(reader, below.name, rest), INFINITY), below.name)
    if below.op != "relation" or len(below.args) != 3 or below.args[1].name != "→":
        return None
    variable, _, point = below.args
    side = ""
    last = point.args[-1] if point.op in ("sum", "product") else point
    if last.op == "sup" and last.args[1].op == "MARK":
        side = last.args[1].name
        point = (
            last.args[0] if last is point else point._replace(args=(*point.args[:-1], last.args[0]))
        )
    if variable.op != "LETTER" or side not in ("", "+", "-"):
        return None
    body = _bound(reader, variable.name, rest)
    return Term(f"limit{side}", (body, reader.term(point)), variable.name)


def _leibniz(reader: Reader, row: Row, at: int) -> Found | None:
    """d/dx, d²/dx² and their partial forms."""
    if row[at].op != "frac" or at + 1 == len(row):
        return None
    top, bottom = map(unbraced, row[at].args)
    mark, powers = peel(top)
    if mark.name not in ("d", "∂") or bottom.op != "run" or bottom.args[0] != mark:
        return None
    variable, again = peel(bottom.args[1])
    order = script(powers, "sup") or Term("NUMBER", (), "1")
    plain = len(bottom.args) == 2 and variable.op == "LETTER" and len(again) == len(powers)
    if plain and order.name.isdigit() and len(order.name) < 3 and int(order.name) <= _MAX_ORDER:
        term = _derivative(reader, variable.name, int(order.name), row[at + 1 :])
        others = free_symbols(term) - {variable.name} if term else set()
        if term and not (mark.name == "d" and others & _DEPENDENT):
            return term, len(row)
    return opaque(*row[at:]), len(row)


def _derivative(reader: Reader, variable: str, order: int, rest: Row) -> Term | None:
    if rest[0].op in ("TIMES", "SLASH", "MOD"):
        return None
    # d/dx (f) g may be the derivative of f alone.
    bracketed = len(rest) > 1 and is_fenced(rest[0], "()", "[]") and reader.prefers_second()
    body = _bound(reader, variable, rest[:1] if bracketed else rest)
    if variable not in free_symbols(body) and free_symbols(body) and body.op != "expectation":
        return None  # The letters stand for functions of the variable.
    if free_symbols(body) & reader.lexicon.functions:
        return None
    for _ in range(order):
        body = Term("derivative", (body, symbol(variable)), variable)
    if bracketed:
        return node("mul", body, reader.product(rest[1 + (rest[1].op == "TIMES") :]))
    return body


def integral(reader: Reader, tree: Term) -> Term:
    lower, upper, integrand, differential = tree.args
    variable = differential.name
    reader.bound.append(variable)
    body = reader.term(integrand)
    reader.bound.pop()
    varying = free_symbols(body) - {variable}
    if varying & (reader.lexicon.functions | {"y", "u", "v"} if variable == "x" else {"f", "g"}):
        return opaque(tree)  # A bare f or y here stands for a function of the variable.
    if variable in "λμν" and variable not in free_symbols(body):
        return opaque(tree)  # A measure, not a variable.
    return Term("integral", (body, reader.term(lower), reader.term(upper)), variable)


def _probability(reader: Reader, row: Row, at: int) -> Found | None:
    bracket, scripts = peel(row[at + 1])
    if bracket.op != "fenced" or not any(arg.op == "relation" for arg in bracket.args):
        return None
    events = [formula(reader, arg) for arg in bracket.args]
    if row[at].args or not all(events):
        return opaque(*row[at : at + 2]), at + 2
    event = Term("and", tuple(event for event in events if event))
    return reader.with_scripts(node("probability", event), scripts), at + 2


def _indicator(reader: Reader, row: Row, at: int) -> Found | None:
    base, scripts = peel(row[at])
    below, bracket = script(scripts, "sub"), row[at + 1]
    condition = None
    if below and len(scripts) == 1 and is_fenced(bracket, "()") and len(bracket.args) == 1:
        condition = membership(reader, reader.term(bracket.args[0]), below)
    elif not scripts and base.name != "χ" and len(bracket.args) == 1:
        condition = formula(reader, bracket.args[0])
    return (node("cases", ONE, condition, ZERO, node("and")), at + 2) if condition else None
