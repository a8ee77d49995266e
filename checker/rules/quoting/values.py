"""The exact value of a term at a point, to tell whether two terms say the same.

Whatever is not arithmetic gets a made-up value that depends only on its arguments' values. That
can tell two formulas apart or find them alike; it proves nothing, so it leads to warnings only.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import prod
from zlib import crc32

from checker.model.term import BINDERS, Term

Point = Mapping[str, Fraction]

MOST_LETTERS = 6
TRIALS = [  # Values for the letters of one formula: of mixed signs, mostly negative, positive.
    [Fraction(number) for number in row.split()]
    for row in (
        "17/7 -29/11 41/13 -5/17 67/19 -71/23",
        "-23/5 -7/13 -53/11 31/7 -3/19 47/29",
        "9/11 37/5 19/17 61/7 43/13 11/31",
    )
]

_SYMMETRIC = ("min", "max", "gcd", "lcm")
_LARGEST_BITS = 4096


def value(term: Term, point: Point, depth: int = 0) -> Fraction:
    """
    >>> from checker.syntax.latex import parse_formula
    >>> value(parse_formula("|x - 3|^2 / 2"), {"x": Fraction(1)})
    Fraction(2, 1)
    """
    op, parts, name = term
    if op == "symbol":
        return point[name]
    if op == "number" and len(name) < 100:
        return Fraction(name)
    if op in BINDERS:
        inner = {**point, name: Fraction(101 + depth, 37)}
        body = value(parts[0], inner, depth + 1)
        return _made_up(op, "", [body, *(value(part, point, depth) for part in parts[1:])])
    args = [value(part, point, depth) for part in parts]
    if any(_bits(arg) > _LARGEST_BITS for arg in args):
        return _made_up(op, name, args)
    match op:
        case "add":
            return sum(args[1:], args[0])
        case "mul":
            return prod(args[1:], start=args[0])
        case "neg":
            return -args[0]
        case "div" if args[1]:
            return args[0] / args[1]
        case "pow" if args[0] and args[1].denominator == 1 and abs(args[1]) <= 16:
            return args[0] ** args[1].numerator
        case "function" if name == "abs":
            return abs(args[0])
    if letter := applied_letter(term):
        args.append(point[letter])
    return _made_up(op, head(term), sorted(args) if name in _SYMMETRIC else args)


def applied_letter(term: Term) -> str:
    """The f of f(x) and the a of a_k, which a quotation may rename as it does any letter."""
    return term.name[:1] if term.op == "apply" and not term.name[1:2].isalpha() else ""


def head(term: Term) -> str:
    """A node's name, but for its letter."""
    if term.op == "symbol" or term.op in BINDERS:
        return ""
    return term.name[1:] if applied_letter(term) else term.name


def _bits(number: Fraction) -> int:
    return number.numerator.bit_length() + number.denominator.bit_length()


def _made_up(op: str, name: str, args: list[Fraction]) -> Fraction:
    seed = repr((op, name, [hash(arg) for arg in args]))
    return Fraction(crc32(seed.encode("utf-8", "replace")) % 2_000_003 - 1_000_001, 10_007)
