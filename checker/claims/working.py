"""Loose habits of working: rounded decimals, running totals, one line solved into the next."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from checker.claims import habits
from checker.claims.sentences import words_of
from checker.claims.terms import letters, operations
from checker.model.claim import Verdict
from checker.model.problem import Problem, Sort
from checker.model.term import ONE, PI, TRUE, ZERO, Term, function, node, number, subterms

ROUNDED = "right only as rounded, which ≈ would say"
_MAX_WORDS = 30  # Between two lines, for the second to be read as following from the first.

_ALGEBRAIC = frozenset({"=", "number", "symbol", "add", "neg", "mul", "div", "pow", "root"})
_CONVERSIONS = (12, 24, 60, 100, 1000, 3600, 10**6, 10**9)
_HALF = number("0.5")
_SCALES = (("div", number(100)), ("mul", node("div", PI, number(180))))
_FRACTION = ["div", "number"]  # As in 1/2 = 4.


class Line(NamedTuple):
    """An equation of the working, and the words since."""

    formula: Term
    words: str = ""


class Excuse(NamedTuple):
    problem: Problem
    reason: str
    verdict: Verdict = "suspect"


class Solving(NamedTuple):
    previous: Term
    problems: tuple[Problem, Problem]


def excuses(formula: Term, continues: bool) -> tuple[Excuse, ...]:
    """The loose ways in which people write an equation between numbers, and mean no more."""
    if formula.op != "=":
        return ()
    left, right = formula.args
    gap = _gap(left, right)
    units = [unit for side in (right, left) if (unit := _last_digit(side))]
    inexact = any(term.op in ("root", "constant") or _places(term) for term in subterms(left))
    if inexact and right.op == "number" and not _places(right):
        units.append(_HALF)
    found: list[tuple[Term, str, Verdict]] = [(node("<", gap, u), ROUNDED, "open") for u in units]
    if any(map(_places, subterms(formula))):
        found.append((_near(left, right, 200), "close, but off in its last digits", "suspect"))
    if right.op == "div" and right.args[1] == number(100):
        found.append((_near(left, right.args[0]), "a percentage on one side only", "suspect"))
    if continues and right.op in ("add", "mul", "div"):
        running = node("=", left, _first_operand(right))
        found.append((running, "a running total, not an equation", "suspect"))
    return tuple(Excuse(Problem(goal, aim="prove"), why, verdict) for goal, why, verdict in found)


def _places(term: Term) -> int:
    return len(term.name.partition(".")[2]) if term.op == "number" else 0


def _last_digit(side: Term, scaled: bool = False) -> Term | None:
    """How far rounding may have moved 0.33, -18.4°, 67% or 5.6 × 10⁻⁴."""
    op, args, _ = side
    if op == "number":
        whole = _HALF if scaled else None
        return number(f"0.{'0' * (_places(side) - 1)}1") if _places(side) else whole
    if op == "neg":
        return _last_digit(args[0], scaled)
    if len(args) != 2:
        return None
    tens = args[1].op == "pow" and args[1].args[0] == number(10)
    if not ((op == "mul" and tens) or (op, args[1]) in _SCALES):
        return None
    unit = _last_digit(args[0], scaled=True)
    return unit and node(op, unit, args[1])


def _gap(one: Term, other: Term) -> Term:
    return function("abs", node("add", one, node("neg", other)))


def _near(one: Term, other: Term, parts: int = 20) -> Term:
    """Equal to within one part in so many."""
    return node("<=", node("mul", number(parts), _gap(one, other)), function("abs", one))


def is_rounded(formula: Term, values: Sequence[str]) -> bool:
    """For an equation with letters, by what its sides came to. When in doubt, it is."""
    places = _places(formula.args[-1])
    if formula.op != "=" or not (places or max(map(_places, subterms(formula))) > 1):
        return False
    try:
        left, right = (Fraction(text.removeprefix("about ")) for text in values)
    except ValueError:
        return True
    return abs(left - right) < max(Fraction(bool(places), 10**places), abs(left) / 200)


def as_converted(formula: Term) -> tuple[Excuse, ...]:
    """In "4 × 250 = 1 km" the sides are in different units."""
    if formula.op != "=":
        return ()
    scaled = (
        _near(one, node("mul", number(factor), other))
        for one, other in (formula.args, formula.args[::-1])
        for factor in _CONVERSIONS
    )
    return (Excuse(Problem(node("or", *scaled), aim="prove"), "perhaps a change of unit", "open"),)


def with_remainder(formula: Term | None, remainder: str) -> Term | None:
    """What 17 ÷ 5 = 3 says, if a remainder follows it."""
    if not formula or formula.args[0].op != "div" or not formula.args[1].name.isdecimal():
        return None
    (dividend, divisor), quotient = formula.args[0].args, formula.args[1]
    written = dividend.name + divisor.name + quotient.name + remainder
    if not set(written) - {"0", "1"}:
        return None  # They may be polynomials over two elements.
    if divisor.op == "number" and float(divisor.name) <= float(remainder):
        return None
    return node("=", dividend, node("add", node("mul", divisor, quotient), number(remainder)))


def as_truncated(formula: Term) -> tuple[Excuse, ...]:
    """Among the naturals, 2 - 3 may be 0."""
    left, right = formula.args[0], formula.args[-1]
    if formula.op != "=" or right != ZERO or [part.op for part in left.args][1:] != ["neg"]:
        return ()
    return (
        Excuse(
            Problem(node("<", left, ZERO), aim="prove"), "perhaps a truncated difference", "suspect"
        ),
    )


def as_residues(formula: Term) -> tuple[Excuse, ...]:
    """In 3 + 4 = 2 the sides differ by a modulus, which is more than the reduced side."""
    if formula.op != "=":
        return ()
    kinds = {part.name if part.op == "function" else part.op for part in subterms(formula)}
    inverted = any(part.op == "pow" and part.args[1].op == "neg" for part in subterms(formula))
    if inverted or kinds & {"matrix", "abs"} or [side.op for side in formula.args] == _FRACTION:
        return (Excuse(Problem(TRUE, aim="prove"), "perhaps meant of residues", "open"),)
    gap = _gap(*formula.args)
    reduced = [side for side in formula.args if side.op == "number" or side == node("neg", ONE)]
    goal = node("or", *(node(">", gap, function("abs", side)) for side in reduced or formula.args))
    verdict: Verdict = "open" if reduced else "suspect"
    return (Excuse(Problem(goal, aim="prove"), "perhaps meant of residues", verdict),)


def as_nonempty(problem: Problem) -> tuple[Excuse, ...]:
    """A formula for a sum is meant where its limits are in order."""
    sums = (term for term in subterms(problem.goal) if term.op in ("sum", "product"))
    ordered = tuple(node("<=", *term.args[1:]) for term in sums if letters(term))
    narrowed = problem._replace(hypotheses=problem.hypotheses + ordered, aim="prove")
    return (Excuse(narrowed, "true where no sum is empty", "open"),) if ordered else ()


def _first_operand(term: Term) -> Term:
    return _first_operand(term.args[0]) if term.op in ("add", "mul", "div") else term


def solving(previous: Line, formula: Term) -> Solving | None:
    """If this line is said to come from the last alone: does either imply the other?

    A step may lose a root or gain one, so it is wrong only when neither does.
    """
    last, words, used = previous.formula, previous.words, letters(formula)
    if formula.op != "=" or last.op != "=" or letters(last) != used:
        return None
    if (operations(formula) | operations(last)) - _ALGEBRAIC:
        return None
    if len(words_of(words)) > _MAX_WORDS or habits.DIVERTING.search(words):
        return None
    follows = len(used) == 1 and habits.FOLLOWING.search(words)
    if not (follows or habits.REARRANGING.search(words)):
        return None
    if last.args[0].op == "symbol" and last.args[1].op == "number":
        return None  # Solved already: what comes next is another root or another trial.
    sorts: tuple[tuple[str, Sort], ...] = tuple((name, "real") for name in sorted(used))
    forward = Problem(formula, (last,), sorts, aim="witness")
    return Solving(last, (forward, forward._replace(goal=last, hypotheses=(formula,))))
