"""Whether a quoted relation is its source's up to renaming and algebra, or one slip away."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from checker.rules.quoting.relations import Relation
from checker.rules.quoting.values import MOST_LETTERS

Renaming = dict[str, str]  # From the source's letters to the quotation's.
Change = Callable[[Fraction], Fraction]

_FEW_LETTERS = 3  # Up to here every renaming is tried.
_MOST_SLIPPED = 3  # Nodes added or dropped, as for the "+ 1" of "n + 1".
_ARITHMETIC = ("number", "neg", "add", "mul", "pow")
# What a fact may put for a letter of its source and still be right.
_INSTANCES: tuple[Change, ...] = (
    lambda x: -x,
    lambda x: x + 1,
    lambda x: x - 1,
    lambda x: 1 / x,
    lambda x: 2 * x,
    lambda x: x / 2,
    lambda x: x * x,
)
# What may be quoted of a relation with each sign: it, or less.
_WEAKER = {"=": ("=", "<="), "<": ("<", "<=", "!="), "<=": ("<=",), "!=": ("!=",)}


def quotes(quoted: Relation, source: Relation) -> list[Renaming]:
    """The renamings under which `quoted` says what `source` does, or less."""
    if quoted.sign not in _WEAKER[source.sign]:
        return []
    symmetric = source.sign in ("=", "!=") or quoted.sign == "!="
    return [names for names, turned in _same_sides(quoted, source) if symmetric or not turned]


def slips(quoted: Relation, source: Relation) -> bool:
    """Whether `quoted`, which does not say what `source` does, is all but the same formula."""
    changed = (quoted.parts - source.parts) + (source.parts - quoted.parts)
    if changed.total() > _MOST_SLIPPED or any(op not in _ARITHMETIC for op, _ in changed):
        return False
    if changed == {("add", ""): 1, ("mul", ""): 1}:
        return False  # A group may be written either way.
    if not 0 < len(quoted.letters) <= MOST_LETTERS:
        return False
    if all(left == right for _, left, right in quoted.trials):
        return False  # It is true by algebra alone.
    if next(_same_sides(quoted, source), None):
        return "=" not in (quoted.sign, source.sign)  # An inequality is turned, or made strict.
    if quoted.sign != source.sign or not changed:
        return False
    close = [n for n in _renamings(quoted, source, alike=True) if _share_a_side(quoted, source, n)]
    return bool(close) and not any(
        _agree(quoted, source, names, instance=(letter, change))
        for names in close
        for letter in names
        for change in _INSTANCES
    )


def _same_sides(quoted: Relation, source: Relation) -> Iterator[tuple[Renaming, bool]]:
    """The renamings under which the sides agree, and whether they are turned round for it."""
    if len(quoted.letters) != len(source.letters) or len(quoted.letters) > MOST_LETTERS:
        return
    if quoted.signature == source.signature or (quoted.gap and quoted.gap == source.gap):
        for names in _renamings(quoted, source, alike=len(quoted.letters) > _FEW_LETTERS):
            for turned in (False, True):
                if _agree(quoted, source, names, turned):
                    yield names, turned


def _renamings(quoted: Relation, source: Relation, alike: bool) -> list[Renaming]:
    """If `alike`, only those that pair letters which are used equally often."""
    ours, theirs = quoted.uses, source.uses
    found: list[Renaming] = [{}] if len(ours) == len(theirs) else []
    for old, used in theirs.items():
        choices = [new for new in ours if ours[new] == used or not alike]
        found = [
            {**some, old: new} for some in found for new in choices if new not in some.values()
        ]
    return found


def _agree(
    quoted: Relation,
    source: Relation,
    names: Renaming,
    turned: bool = False,
    instance: tuple[str, Change] | None = None,
) -> bool:
    """Whether the sides are equal at every trial point, or their differences are."""
    for point, a, b in quoted.trials:
        renamed = {old: point[new] for old, new in names.items()}
        if instance:
            letter, change = instance
            renamed[letter] = change(renamed[letter])
        c, d = source.sides(renamed)[:: -1 if turned else 1]
        if (a, b) != (c, d) and not a - b == c - d != 0:
            return False
    return True


def _share_a_side(quoted: Relation, source: Relation, names: Renaming) -> bool:
    point, a, b = quoted.trials[0]
    c, d = source.sides({old: point[new] for old, new in names.items()})
    return (a == c and bool(quoted.left.args)) or (b == d and bool(quoted.right.args))
