"""Keeps notation that we do not interpret as one atom, so that the algebra around it goes on."""

from checker.model.term import Term, subterms, symbol

_SHAPES = {
    "sup": "{0}^{1}",
    "sub": "{0}_{1}",
    "prime": "{0}'",
    "bang": "{0}!",
    "percent": "{0}%",
    "frac": "({0})/({1})",
    "binom": "binomial({0},{1})",
    "sqrt": "sqrt({0})",
}


def opaque(*trees: Term) -> Term:
    """Two atoms are the same when they are written alike; letters stay open to substitution."""
    letters: dict[str, int] = {}
    text = " ".join(_written(tree, letters) for tree in trees)
    return Term("opaque", tuple(map(symbol, letters)), text)


def opaque_text(*trees: Term) -> str:
    """The leaves as written, for a name in which letters are only labels."""
    return "".join(part.name for tree in trees for part in subterms(tree) if not part.args)


def _written(tree: Term, letters: dict[str, int]) -> str:
    op, args, name = tree
    if op == "LETTER":
        return f"#{letters.setdefault(name, len(letters))};"
    if not args:
        return name.removeprefix("\\")
    parts = [_written(arg, letters) for arg in args]
    if op in _SHAPES:
        return _SHAPES[op].format(*parts)
    if op == "fenced" and name.endswith(":"):
        return f"{{{parts[0]}}}[{','.join(parts[1:])}]"
    if op == "fenced":
        return name.replace("\\", "")[0] + ",".join(parts) + name[-1]
    if op == "group":
        return parts[0] if len(args) == 1 and not args[0].args else f"{{{','.join(parts)}}}"
    if op in ("run", "sum", "product", "signed", "relation"):
        return " ".join(parts)
    return f"{name or op}({','.join(parts)})"
