"""Broken mathematics: delimiters and braces that do not pair, and commands that lost their sign."""

import re
from collections.abc import Iterator

from checker.model.finding import Finding
from checker.model.span import Span
from checker.rules.proof import Proof
from checker.rules.rule import Edit, error, warning
from checker.rules.sample import NINE, SQUARE

RULES = (
    error(
        "math-unclosed",
        "A `$` or `$$` has no partner in its paragraph. A literal dollar is written `\\$`.",
        Edit(SQUARE, "so is $n^2$.", "so is $n^2."),
    ),
    error(
        "link-in-math",
        "A link stands inside a formula, where it is neither followed nor checked.",
        Edit(SQUARE, "$2k+1$ ([[def-parity]])", "$2k+1 ([[def-parity]])$"),
    ),
    warning(
        "dollar-in-display",
        "A `$` stands inside `$$ … $$`. Markdown renderers pair it with the display's own.",
        Edit(NINE, "$9 = 2 \\cdot 4 + 1$", "$$9 = 2k + 1 \\text{ for $k = 4$}$$"),
    ),
    warning(
        "unbalanced-braces",
        "A formula has a `{` or a `}` with no partner, so it cannot be typeset or checked.",
        Edit(SQUARE, "so is $n^2$.", "so is $n^{2$."),
    ),
    warning(
        "lost-backslash",
        "A command has lost its backslash, as in `frac{1}{2}` or `x^{,n}`, or the backslash has "
        "merged with a letter into a control character. It is typeset as other mathematics.",
        Edit(NINE, "\\cdot", "cdot"),
    ),
)

_COMMANDS = (
    r"[dt]?frac|sqrt|binom|math(?:bb|bf|rm|cal|sf|frak)|operatorname|overline|widehat|widetilde"
    r"|q?quad|[cl]?dots|cdot|infty|subseteq|setminus|mapsto|[lr][vV]ert|[lr]floor|[lr]ceil|forall"
    r"|[lr]angle|(?:var)?epsilon|alpha|gamma|delta|lambda|sigma|theta|omega|[lgn]eq|[lg]e(?=\ ?\d)"
    r"|log|exp|sin|cos|tan|(?:begin|end|text)(?=\{)|(?:sum|prod|int|lim)(?=_)"
    r"|(?:left|right)(?=[][()|])"
)
_LOST = re.compile(
    # Words inside \text and the like are prose, and a word in a subscript is a name.
    r"\\(?:text[a-z]*|operatorname\*?|math[a-z]+|[mh]box|tag|label|begin|end)\s*+"
    r"\{(?:[^{}]++|\{[^{}]*+\})*+\}|\\(?:rm|bf|it|sf)\b[^{}]*+|[_^]\{[a-z]++\}|\\[A-Za-z]++|\\."
    rf"|[A-Za-z]??(?P<word>{_COMMANDS})(?![A-Za-z])|[A-Za-z]++"
    r"|\^\{(?P<space>[,;])(?=[^{}])|(?P<control>[\a\b\f\v]|\t(?=heta|imes|ext|frac|au\b|o\b))"
)
# Nearly every formula is seen to be sound by this alone: its braces pair, and it has no word.
_SIGNS = r"[^[{}\\$^a-z\a\b\f\v\t]*+"
_PLAIN = (
    r"\\(?:text|operatorname)\{[a-zA-Z ,.-]*+\}|\\[a-zA-Z]++|[a-z][a-df-z]?+(?![a-zV])"
    r"|\\.|\^(?!\{[,;])|\[(?!\[)"
)
_FLAT = rf"{_SIGNS}(?:(?:{_PLAIN}){_SIGNS})*+"
_BRACED = rf"{_SIGNS}(?:(?:{_PLAIN}|\{{{_FLAT}\}}){_SIGNS})*+"
_SOUND = re.compile(rf"{_SIGNS}(?:(?:{_PLAIN}|\{{{_BRACED}\}}){_SIGNS})*+")
_LINK = re.compile(r"\[\[[a-z:]++-[^][\s]*+\]\]")
_BRACE = re.compile(r"\\.|[{}]|%.*")
_DOLLAR = re.compile(r"(?<!\\)\$")


def check(proof: Proof) -> Iterator[Finding]:
    text, is_sound = proof.document.text, _SOUND.fullmatch
    for block in proof.result.blocks:
        for formula in block.formulas:
            at, end = formula.tex
            if end - at < 2 or is_sound(text, at, end):
                continue
            if fault := _fault(text[at:end], formula.display):
                rule, message, (start, end), hint = fault
                yield proof.finding(rule, message, Span(at + start, at + end), hint)


def _fault(tex: str, display: bool) -> tuple[str, str, tuple[int, int], str] | None:
    if "[[" in tex and (link := _LINK.search(tex)):
        return (
            "link-in-math",
            "this link is inside a formula",
            link.span(),
            "close the formula first",
        )
    if display and (dollar := _DOLLAR.search(tex)):
        hint = "close the \\text before the symbols, and drop the inner dollars"
        return "dollar-in-display", "there is a `$` inside this display", dollar.span(), hint
    if brace := _unpaired(tex):
        message = f"this `{brace[0]}` has no partner"
        return "unbalanced-braces", message, brace.span(), "a set's braces are written \\{ and \\}"
    for found in _LOST.finditer(tex):
        if name := found.lastgroup:
            hint = f"write `\\{found[name]}`" if name != "control" else "retype the command"
            return "lost-backslash", "a backslash is missing here", found.span(name), hint
    return None


def _unpaired(tex: str) -> re.Match[str] | None:
    opened = []
    for token in _BRACE.finditer(tex):
        if token[0] == "{":
            opened.append(token)
        elif token[0] == "}":
            if not opened:
                return token
            opened.pop()
    return opened[-1] if opened else None
