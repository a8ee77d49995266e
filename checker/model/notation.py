"""Terms as plain text, so that a verdict can show what we read."""

import re

from checker.model.term import BINDERS, COMPARISONS, TWO, Term

_HOLE = re.compile(r"#(\d+);")
_CONSTANTS = {"pi": "π", "e": "e", "i": "i", "infinity": "∞"}
_SIGNS = {"!=": "≠", "<=": "≤", ">=": "≥", "divides": "|", "implies": "⇒"}
_NAMES = {"expectation": "E", "variance": "Var", "covariance": "Cov", "probability": "P"}
_LEVELS = {"implies": 0, "or": 1, "and": 2, "not": 3, "add": 5, "mod": 5, "neg": 6}
_LEVELS |= dict.fromkeys((*COMPARISONS, "divides", "congruent", "law"), 4)
_LEVELS |= {"mul": 7, "div": 7, "pow": 8}


def show(term: Term, level: int = 0) -> str:
    """
    >>> from checker.model.term import ONE, node, symbol
    >>> show(node("div", ONE, node("mul", TWO, node("pow", symbol("c"), TWO))))
    '1/(2*c**2)'
    """
    text = _bare(term)
    return f"({text})" if _LEVELS.get(term.op, 9) < level else text


def _listed(terms: tuple[Term, ...]) -> str:
    return ", ".join(map(show, terms))


def _bare(term: Term) -> str:
    op, args, name = term
    match op:
        case "number" | "symbol":
            return name
        case "constant":
            return _CONSTANTS[name]
        case "add":
            rest = (
                f" - {show(arg.args[0], 7)}" if arg.op == "neg" else f" + {show(arg, 6)}"
                for arg in args[1:]
            )
            return show(args[0], 5) + "".join(rest)
        case "neg":
            return f"-{show(args[0], 7)}"
        case "mul":
            return "*".join(show(arg, 8 if arg.op == "div" else 7) for arg in args)
        case "div":
            return f"{show(args[0], 7)}/{show(args[1], 8)}"
        case "pow":
            return f"{show(args[0], 9)}**{show(args[1], 9)}"
        case "mod":
            return f"{show(args[0], 7)} mod {show(args[1], 7)}"
        case "root" if args[1] == TWO:
            return f"sqrt({show(args[0])})"
        case "function" if name == "abs":
            return f"|{show(args[0])}|"
        case "function" if name == "factorial":
            return f"{show(args[0], 9)}!"
        case "apply":
            return _application(name, args)
        case "opaque":
            return f"⟨{_HOLE.sub(lambda hole: show(args[int(hole[1])], 9), name)}⟩"
        case "tuple":
            return f"({_listed(args)})"
        case "matrix":
            return f"[{'; '.join(_listed(row.args) for row in args)}]"
        case "congruent":
            return f"{show(args[0])} ≡ {show(args[1])} (mod {show(args[2])})"
        case "law":
            return f"{show(args[0])} ~ {name}({_listed(args[1:])})"
        case "and" | "or":
            return f" {op} ".join(show(arg, _LEVELS[op] + 1) for arg in args) or "true"
        case "not":
            return f"not {show(args[0], 5)}"
    if op in COMPARISONS or op in _SIGNS:
        return f" {_SIGNS.get(op, op)} ".join(show(arg, _LEVELS[op] + 1) for arg in args)
    if op in BINDERS:
        return f"{op}({show(args[0])}, {name}, {_listed(args[1:])})"
    return f"{name or _NAMES.get(op, op)}({_listed(args)})"


def _application(name: str, args: tuple[Term, ...]) -> str:
    letter = name.rstrip("_")
    indices, rest = args[: len(name) - len(letter)], args[len(name) - len(letter) :]
    if indices:
        below = _listed(indices)
        letter += f"_{below}" if below.isalnum() else f"_{{{below}}}"
    return f"{letter}({_listed(rest)})" if rest else letter
