"""Questions about a term that the reading of a proof keeps asking; the answers are remembered."""

from functools import lru_cache

from checker.model.term import BINDERS, INFINITY, UNKNOWNS, ZERO, Term, is_numeral, subterms, symbol

RANDOM = frozenset({"expectation", "variance", "covariance", "probability"})
_SIGNS = {"=": "=", "!=": "<>", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
_remembered = lru_cache(maxsize=1 << 12)


def label(name: str, *args: Term) -> Term:
    """A condition that we can recognise when we meet it again, but not reason with."""
    return Term("label", args, name)


def unknown_law(variable: Term) -> Term:
    """It is random, and we know no more."""
    return Term("law", (variable,), "unknown")


def name_of(term: Term) -> str:
    """The name under which a letter is bound: x, f, x_ for a sequence, x_0 for one of its terms."""
    if term.op == "apply" and term.name[-1] == "_" and [a.op for a in term.args] == ["number"]:
        return term.name + term.args[0].name
    return term.name


@_remembered
def unknowns(term: Term) -> tuple[Term, ...]:
    """The free letters and the applications in a term, at any depth, in order."""
    found = dict.fromkeys([term] if term.op in UNKNOWNS else [])
    for position, arg in enumerate(term.args):
        if arg.op != "number":
            found |= dict.fromkeys(unknowns(arg) if arg.op != "symbol" else (arg,))
        if not position and term.op in BINDERS:
            found.pop(symbol(term.name), None)
    return tuple(found)


@_remembered
def names(term: Term) -> frozenset[str]:
    return frozenset(name_of(part) for part in unknowns(term) if part.op != "opaque")


@_remembered
def stems(term: Term) -> frozenset[str]:
    """The letters that are indexed or applied."""
    return frozenset(part.name.rstrip("_'") for part in unknowns(term) if part.op == "apply")


def clash(first: Term, second: Term) -> bool:
    """As x = 1 and x = 2, or x < y and x ≥ y."""
    if first.op not in _SIGNS or second.op not in _SIGNS or first.args[0] != second.args[0]:
        return False
    if first.args[1] == second.args[1]:
        return not set(_SIGNS[first.op]) & set(_SIGNS[second.op])
    return (
        first.op == second.op == "="
        and all(is_numeral(f.args[1]) for f in (first, second))
        and not is_calculation(first)
        and not is_calculation(second)
    )


def letters(term: Term) -> frozenset[str]:
    return frozenset(part.name for part in unknowns(term) if part.op == "symbol")


@_remembered
def atoms(term: Term) -> frozenset[Term]:
    """The unknowns that a formula relates; an index or an argument is not one."""
    if term.op in UNKNOWNS:
        return frozenset((term,))
    found = frozenset[Term]().union(*[atoms(arg) for arg in term.args if arg.op != "number"])
    return found - {symbol(term.name)} if term.op in BINDERS else found


@_remembered
def operations(term: Term) -> frozenset[str]:
    """The kinds of node in a term; "infinity" where that is more than the end of a range."""
    found = {part.op for part in subterms(term)}
    return frozenset(found | {"infinity"} if "constant" in found and _is_infinite(term) else found)


def _is_infinite(term: Term) -> bool:
    ranged = term.op in BINDERS
    return term == INFINITY or any(map(_is_infinite, term.args[:1] if ranged else term.args))


def is_closed(formula: Term) -> bool:
    return not unknowns(formula)


def is_calculation(formula: Term) -> bool:
    """An equation with work in it: what a slip looks like, and a contradiction seldom does."""
    if formula.op not in ("=", "congruent"):
        return False
    parts = [part for side in formula.args for part in subterms(side)]
    work = sum(len(part.args) > 1 or part.op == "function" for part in parts)
    telling = any(part.op == "number" and part.name not in ("0", "1") for part in parts)
    return work >= 2 or (work == 1 and telling)


def may_be_identity(formula: Term) -> bool:
    """Is there working on one side, and no letter that only the other side has?"""
    if formula.op not in ("=", "<", "<=", ">", ">=") or not is_calculation(
        formula._replace(op="=")
    ):
        return False
    left, right = sorted(map(names, formula.args), key=len)
    return (
        left == right
        if formula.op != "="
        else left <= right and (not right or left == right or _repeats(formula))
    )


def _repeats(formula: Term) -> bool:
    """Could its letters cancel?"""
    found = [term for term in subterms(formula) if term.op == "symbol"]
    return len(found) >= 2 * len(set(found)) or ZERO in (
        arg for t in subterms(formula) if t.op == "mul" for arg in t.args
    )


def is_bare(formula: Term) -> bool:
    """As 1 < 0, n = 2 or g(x) = 1: how a case is named, and how an impossible one shows itself."""
    sides = (side.args[0] if side.op == "neg" else side for side in formula.args)
    return all(side.op == "number" or side.op in UNKNOWNS for side in sides)


def parameters(formula: Term) -> tuple[str, ...]:
    """The letters n, x of an equation f_n(x) = ... that could define f."""
    if formula.op != "=" or formula.args[0].op != "apply":
        return ()
    left, right = formula.args
    found = tuple(arg.name for arg in left.args if arg.op == "symbol")
    stem = left.name.replace("'", "")
    if any(part.op == "apply" and part.name.replace("'", "") == stem for part in unknowns(right)):
        return ()
    plain = all(arg.op in ("symbol", "number") for arg in left.args)
    return found if plain and len(set(found)) == len(found) else ()
