"""Finds the formulas and the code in ordinary Markdown, in one pass from left to right.

Whatever opens first wins, as in a renderer: a dollar in code is code, a backtick in a formula
is TeX. No Markdown parser is used, since they all split a display at a line such as `- x`.
"""

import re
from typing import NamedTuple

from checker.model.document import Formula
from checker.model.span import Span

DISPLAYS = r"(?:align|alignat|flalign|gather|multline|equation|eqnarray|displaymath|dmath)\*?"
_ENVIRONMENTS = rf"{DISPLAYS}|aligned|gathered|split"
_BREAK = r"\n[^\S\n]*\n"

_OPENING = re.compile(
    rf"""(?:^|(?=[<\[~`h$\\]))(?:
      ^(?:[ \t>]*+)(?P<fence>`{{3,}}+(?=[^`\n]*$)|~{{3,}}+)[ \t]*(?P<language>[^\n]*)
    | (?:\A|(?<=\n\n)|(?<=\n[ ]\n))(?P<indented>[ ]{{4}}|\t)(?![ \t]*+(?:\$|\\[\[(b]|[-*+][ ]))
    | ^[ ]{{0,3}}(?P<item>[-*+]|\d+[.)])[ \t]
    | (?<=\n)(?P<margin>[ ]*+\n)(?=\S)
    | (?P<hidden><!--|\[asy\]|<(?:pre|code|script|style|del)\b|~~(?=\S))
    | (?P<ticks>`++)
    | (?P<address>https?://[^\s)>]+)
    | (?P<math>\$\$|\$`(?=[^`]++`\$)|\$|\\\[|\\\(|\\begin\{{(?P<environment>{_ENVIRONMENTS})\}})
    | \\.
    )""",
    re.VERBOSE | re.MULTILINE,
)
# Each stops at the next opening of its kind, so that many unclosed ones take linear time.
_INSIDE = {
    "$": re.compile(
        rf"((?:\\(?:text\w*|mbox)\{{[^{{}}\n]*\}}|\\.|(?!{_BREAK})[^$\\])++)\$", re.DOTALL
    ),
    "$`": re.compile(r"([^`]++)`\$"),
    "$$": re.compile(r"((?:\\.|[^$\\]|\$(?!\$))++)\$\$", re.DOTALL),
    r"\(": re.compile(r"((?:[^\\]++|\\[^()])*+)\\\)"),
    r"\[": re.compile(r"((?:[^\\]++|\\[^\[\]])*+)\\\]"),
}
_ENDINGS = {"<!--": "-->", "[asy]": "[/asy]", "~~": "~~"}
_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{2,}\b")
_WORDS = re.compile(r"(?<![\\\w])[a-z]{2,} [a-z]{3,}\b|(?<![\\\w])[a-z]{3,} [a-z]{2,}\b")


class Scan(NamedTuple):
    formulas: list[Formula]
    code: list[Span]  # With figures and struck-out text.
    comments: list[Span]
    unclosed: list[Span]  # Delimiters that open a formula with no end.


def scan(text: str) -> Scan:
    """
    >>> text = "It is $5 or $6, so $x = 5$; `$y$` is code."
    >>> [text[slice(*formula.span)] for formula in scan(text).formulas]
    ['x = 5']
    """
    found, position, in_list = Scan([], [], [], []), 0, False
    while opening := _OPENING.search(text, position):
        position = opening.end()
        if opening["item"] or opening["margin"]:
            in_list = bool(opening["item"])
        elif opening["fence"]:
            position = _fence(text, opening, found)
        elif opening["math"]:
            if formula := _formula(text, opening):
                found.formulas.append(formula)
                position = formula.outer.end
            elif _meant_as_math(text, opening):
                found.unclosed.append(Span(*opening.span()))
        elif end := _code_end(text, opening, in_list):
            hidden = found.comments if opening[0] == "<!--" else found.code
            hidden.append(Span(opening.start(), end))
            position = end
    return found


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without the white space at its ends."""
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return Span(start, start + len(part.strip()))


def _fence(text: str, opening: re.Match[str], found: Scan) -> int:
    closer = re.compile(rf"^[ \t>]*+{opening['fence']}+[^\S\n]*$|\Z", re.MULTILINE)
    closing = closer.search(text, opening.end())
    assert closing
    outer = Span(opening.start("fence"), closing.end())
    if opening["language"].strip("{}. ").lower() in ("math", "katex"):
        found.formulas.append(Formula(trimmed(text, opening.end(), closing.start()), outer, True))
    else:
        found.code.append(outer)
    return outer.end


def _code_end(text: str, opening: re.Match[str], in_list: bool) -> int | None:
    if opening["address"]:
        return opening.end()
    if opening["indented"] and not in_list:
        rest = r"[^\n]*(?:\s*\n(?: {4}|\t)[^\n]*)*"
    elif ticks := opening["ticks"]:
        rest = rf"(?s:(?!{_BREAK}).){{1,2000}}?(?<!`){ticks}(?!`)"
    elif hidden := opening["hidden"]:
        ending = re.escape(_ENDINGS.get(hidden, f"</{hidden[1:]}>"))
        rest = rf"(?s:(?!{re.escape(hidden)}).)*?{ending}"
    else:
        return None
    code = re.compile(rest).match(text, opening.end())
    return code.end() if code else None


def _formula(text: str, opening: re.Match[str]) -> Formula | None:
    delimiter = opening["math"]
    pattern = _INSIDE.get(delimiter) or _inside_environment(re.escape(opening["environment"]))
    inside = pattern.match(text, opening.end())
    if not inside or (delimiter == "$" and _is_price(text, inside)):
        return None
    if (
        "\n" in inside[1]
        and re.search(_BREAK, inside[1])
        and _WORDS.search(_outside_braces(inside[1]))
    ):
        return None  # Its end is missing, and we have run on into the next formula.
    display = delimiter not in ("$", "$`", r"\(")
    return Formula(trimmed(text, *inside.span(1)), Span(opening.start(), inside.end()), display)


def _inside_environment(name: str) -> re.Pattern[str]:
    inside = rf"(?:(?!\\begin\{{{name}\}}).)*?"
    return re.compile(rf"(?:\{{\d+\}})?({inside})\\end\{{{name}\}}", re.DOTALL)


def _outside_braces(tex: str) -> str:
    return re.sub(r"\{[^{}]*\}", "", tex)


def _is_price(text: str, inside: re.Match[str]) -> bool:
    """Are these two dollars currency signs, as in "$5 and $6" or "5$ and 6$"?"""
    tex, before = inside[1], text[max(inside.start() - 2, 0)]
    if before.isdigit() and tex[0] in " ,.;)":
        return True
    if not re.match(r" ?\.?\d", tex):
        return False
    bare = _outside_braces(tex)
    return bool(
        text[inside.end() : inside.end() + 1].isdigit()
        or _WORDS.search(bare)
        or (tex[-1] in " \n(*" and _WORD.search(bare))
    )


def _meant_as_math(text: str, opening: re.Match[str]) -> bool:
    """A lone dollar is usually money or a shell variable; one before a relation is not."""
    line = text[opening.end() : opening.end() + 80].partition("\n")[0]
    return opening["math"] != "$" or bool(re.match(r"[A-Za-z\\][^$=]{0,20}=", line))
