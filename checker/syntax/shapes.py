"""Questions about the shape of a layout tree."""

from collections.abc import Sequence
from typing import NamedTuple

from checker.model.span import record
from checker.model.term import Term, subterms

_ACCENTS = {
    "hat": "\u0302",
    "tilde": "\u0303",
    "bar": "\u0304",
    "dot": "\u0307",
    "ddot": "\u0308",
    "check": "\u030c",
    "underline": "\u0332",
    "vec": "\u20d7",
}
_RAISED = str.maketrans("+-", "⁺⁻")
_SCRIPTS = ("sup", "sub", "prime", "bang", "percent")


class Head(NamedTuple):
    """A letter with all that belongs to its name, and the scripts that do not."""

    letter: str
    name: str  # With accents, primes and marks.
    indices: tuple[Term, ...]
    outer: tuple[Term, ...]  # Script nodes, innermost first.

    @property
    def key(self) -> str:
        return self.letter + "_" * bool(self.indices)


def unbraced(tree: Term) -> Term:
    while tree.op == "group" and len(tree.args) == 1:
        tree = tree.args[0]
    return tree


def items(script: Term) -> tuple[Term, ...]:
    return tuple(map(unbraced, script.args)) if script.op == "group" else (script,)


def peel(tree: Term) -> tuple[Term, list[Term]]:
    """The base of a scripted atom, and its script nodes, innermost first."""
    scripts = []
    while True:
        if tree.op in _SCRIPTS:
            scripts.append(tree)
            tree = tree.args[0]
        elif tree.op == "group" and len(tree.args) == 1 and tree.args[0].op in ("LETTER", "accent"):
            tree = tree.args[0]
        else:
            return tree, scripts[::-1]


def script(scripts: list[Term], op: str) -> Term | None:
    return next((unbraced(node.args[1]) for node in scripts if node.op == op), None)


def is_fenced(tree: Term, *delimiters: str) -> bool:
    return tree.op == "fenced" and tree.name in delimiters


def head(tree: Term, conjugates: bool = False) -> Head | None:
    if tree.op == "LETTER":
        return record(Head, (tree.name, tree.name, (), ()))
    base, scripts = peel(tree)
    name = ""
    if base.op == "accent" and not (conjugates and base.name == "bar"):
        name = _ACCENTS[base.name]
        base, inner = peel(unbraced(base.args[0]))
        if any(node.op != "sub" for node in inner):
            return None
        scripts = inner + scripts
    if base.op not in ("LETTER", "NAME", "THING"):
        return None
    name, indices, outer = base.name + name, list[Term](), list[Term]()
    for node in scripts:
        above = unbraced(node.args[-1])
        if node.op == "sub" and above.op != "MARK":
            indices += items(node.args[1])
        elif node.op == "prime" and not outer:
            name += "'"
        elif above.op == "MARK" and node.op in ("sup", "sub"):
            name += above.name.translate(_RAISED) if node.op == "sup" else f"₍{above.name}₎"
        elif node.op == "sup" and is_fenced(above, "()") and _is_order(above):
            name += "⁽⁾"
            indices += above.args
        else:
            outer.append(node)
    return Head(base.name, name, tuple(indices), tuple(outer))


def _is_order(above: Term) -> bool:
    """f^{(n+1)} is a derivative or an iterate; x^{(1/2)} is a power."""
    return not any(part.op in ("frac", "product", "run") for part in subterms(above))


def is_lone(tree: Term) -> bool:
    """Brackets round this would be idle in a product, so they mark an argument."""
    base, scripts = peel(unbraced(tree))
    return base.op in ("LETTER", "NUMBER") and all(node.op in ("sub", "prime") for node in scripts)


def letters_in(tree: Term) -> set[str]:
    return {part.name for part in subterms(tree) if part.op == "LETTER"}


def flat(tree: Term) -> list[Term]:
    if tree.op not in ("product", "run", "signed"):
        return [tree]
    return [part for arg in tree.args for part in flat(arg)]


def groups(bracket: Term) -> bool:
    """Square brackets group a sum or product; round less than that they name a class."""
    return len(bracket.args) == 1 and bracket.args[0].op in ("sum", "product", "run", "frac")


def has_numeral(row: Sequence[Term]) -> bool:
    bases = (peel(tree)[0] for tree in row)
    return any(part.op == "NUMBER" for base in bases for part in subterms(base))


def is_differential(row: Sequence[Term], at: int) -> bool:
    return at + 1 < len(row) and peel(row[at])[0].name in ("d", "∂") and bool(head(row[at + 1]))


def is_proper(tree: Term) -> bool:
    """Could this fraction be the second half of a mixed number?"""
    parts = [unbraced(arg) for arg in tree.args]
    if tree.op != "frac" or not all(part.name.isdigit() and part.op == "NUMBER" for part in parts):
        return False
    return (len(parts[0].name), parts[0].name) < (len(parts[1].name), parts[1].name)
