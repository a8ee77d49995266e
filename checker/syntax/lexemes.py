"""TeX as commands and characters with their offsets, after the author's macros are expanded."""

import re
from collections.abc import Sequence

from checker.model.document import Macro

Lexeme = tuple[str, int, int]

MAX_LEXEMES = 20_000
_LEXEME = re.compile(
    r"""\\(?:begin|end)\s*\{[A-Za-z*]+\} | \\[A-Za-z]+ | \\\\(?:\[\d*\.?\d+[a-z]{2}\])? | \\.
    | [0-9]+(?:\.[0-9]+)? | \.[0-9]+ | [A-Za-z]+ | := | =: | <= | >= | \.\.\. | \#[1-9]
    | [⁰¹²³⁴-⁹⁻⁺ⁿ]+ | [₀-₉]+ | \S[\u0300-\u036f]*""",
    re.VERBOSE | re.DOTALL,
)


def split(tex: str) -> list[Lexeme]:
    return [(found[0], found.start(), found.end()) for found in _LEXEME.finditer(tex)]


def argument(lexemes: list[Lexeme], at: int) -> tuple[list[Lexeme], int]:
    """TeX's next argument, a braced group or else one character, and the position after it.

    A longer run is cut in place, which is how `x^23` comes to be 3x².
    """
    if at >= len(lexemes):
        return [], at
    text, start, end = lexemes[at]
    if text != "{":
        if len(text) > 1 and text[0].isalnum() and text.isascii():
            lexemes[at : at + 1] = [(text[0], start, start + 1), (text[1:], start + 1, end)]
        return [lexemes[at]], at + 1
    depth = 0
    for position in range(at, len(lexemes)):
        depth += {"{": 1, "}": -1}.get(lexemes[position][0], 0)
        if not depth:
            return lexemes[at + 1 : position], position + 1
    return lexemes[at + 1 :], len(lexemes)


def expand(lexemes: list[Lexeme], macros: Sequence[Macro]) -> list[Lexeme]:
    """Expand macros; one that never settles is left standing, and so will not parse."""
    table = {f"\\{macro.name}": macro for macro in macros}
    at, work = 0, 0
    while at < len(lexemes) and work < MAX_LEXEMES:
        macro = table.get(lexemes[at][0])
        if macro is None:
            at += 1
            continue
        after, arguments = at + 1, {}
        if macro.arity == 1:  # A paired delimiter may be starred, or given a size.
            ahead = [text for text, _, _ in lexemes[after : after + 3]]
            after += 1 if ahead[:1] == ["*"] else 3 if ahead[::2] == ["[", "]"] else 0
        for number in range(1, macro.arity + 1):
            arguments[f"#{number}"], after = argument(lexemes, after)
        start, end = lexemes[at][1], lexemes[after - 1][2]
        texts = [
            text
            for written, _, _ in split(macro.body)
            for text, _, _ in arguments.get(written, [(written, 0, 0)])
        ]
        if at and lexemes[at - 1][0] in "^_":
            texts = ["{", *texts, "}"]
        lexemes[at:after] = [(text, start, end) for text in texts]
        work += len(texts) + 1
    return lexemes
