"""Matches a general formula's terms against a goal's, to find the instances worth having."""

from collections.abc import Iterator, Sequence

from checker.model.term import Term, node, number

Values = dict[str, Term]
_MAX_DIGITS = 9


def match(pattern: Term, target: Term, variables: frozenset[str], values: Values) -> bool:
    """Extend `values` so that the pattern becomes the target; n + 1 matches 3, with n = 2."""
    if pattern.op == "symbol" and pattern.name in variables:
        return values.setdefault(pattern.name, target) == target
    if (pattern.op, pattern.name, len(pattern.args)) == (target.op, target.name, len(target.args)):
        trial = dict(values)
        pairs = zip(pattern.args, target.args, strict=True)
        if all(match(part, goal, variables, trial) for part, goal in pairs):
            values.update(trial)
            return True
    letter, shift = _shifted(pattern)
    if not shift or letter.op != "symbol" or letter.name not in variables:
        return False
    base, offset = _shifted(target)
    if _is_small(base):
        value = number(int(base.name) + offset - shift)
    elif offset >= shift:
        value = node("add", base, number(offset - shift)) if offset != shift else base
    else:
        return False  # Going back an index never ends.
    return values.setdefault(letter.name, value) == value


def completed(matches: Sequence[Values]) -> Iterator[Values]:
    """Each match, filled in from the others that agree with it."""
    for values in matches:
        merged = dict(values)
        for other in matches:
            if all(merged.get(name, value) == value for name, value in other.items()):
                merged |= other
        yield merged


def _is_small(term: Term) -> bool:
    return term.op == "number" and term.name.isdigit() and len(term.name) < _MAX_DIGITS


def _shifted(term: Term) -> tuple[Term, int]:
    """n + 1 as (n, 1)."""
    if term.op == "add" and len(term.args) == 2:
        last = term.args[1]
        digits = last.args[0] if last.op == "neg" else last
        if _is_small(digits):
            return term.args[0], int(digits.name) * (-1 if last.op == "neg" else 1)
    return term, 0
