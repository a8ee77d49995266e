"""Finds mathematics, code and comments in Markdown, and hides them from every later search.

The masked text is as long as the original, so an offset in one is an offset in the other.
"""

import re
from functools import cache
from typing import NamedTuple

from checker.model.document import Formula
from checker.model.span import Span, record

MATH, CODE = "\x01", "\x02"  # What each hidden character becomes. A comment becomes spaces.

# A pattern is a choice of these parts. The name of the last group that matched says what was
# found: it begins with display or inline (and holds the TeX), code, comment, qed or stray.
# A match without a group is passed over. Every part opens with a literal, which `re` finds fast.
_SAME_PARAGRAPH = r"\n(?![^\S\n]*+(?:\n|\#\#\ ))"
ESCAPE = r"\\[\\$`]"
_OPENS_LINE = "|".join(rf"(?<=^[ >]{{{indent}}}...)" for indent in range(9))
FENCES = "|".join(
    rf"{mark * 3}(?:{_OPENS_LINE})(?P<{name}>{mark}*+)[^`\n]*+\n"
    rf"(?s:.*?)(?:^[ \t>]*+{mark * 3}(?P={name}){mark}*+|\Z)"
    for mark, name in (("`", "code_ticks"), ("~", "code_tildes"))
)
INLINE_CODE = r"`(?<!``)(?P<code>`{0,2}+)(?!`)[^\n]{1,500}?(?<!`)`(?P=code)(?!`)"
COMMENT = r"<!--(?P<comment>(?:[^<-]++|<(?!!--)|-(?!->))*+)-->"
QED = r"\$\$?\ ?(?P<qed>\\(?:qed|square|blacksquare|Box))\ ?\$\$?(?=[ .]*+(?:\[[^][\n]*+\]\ *+)?$)"
DISPLAY = (
    rf"\$\$(?P<display>(?:[^$\\\n]++|\\.?|\$(?!\$)|{_SAME_PARAGRAPH})*+)\$\$"
    # It may hold a blank line too, but then no dollar, heading, fact or step.
    r"|\$\$(?P<display_spaced>(?:[^$\n]++|\n(?!\#|\[[A-Z][0-9]|[0-9]++\.[0-9]++\ [A-Z]))*+)\$\$"
)
INLINE = rf"\$(?P<inline>(?:[^$\\\n]++|\\.?|{_SAME_PARAGRAPH})++)\$"
STRAY = r"\$(?P<stray>\$?)"


def pattern_of(*parts: str) -> re.Pattern[str]:
    return re.compile("|".join(parts), re.MULTILINE)


_LIBRARY = pattern_of(QED, DISPLAY, INLINE, STRAY, ESCAPE, FENCES, INLINE_CODE, COMMENT)
_BLANK = re.compile(r"\n[^\S\n]*+\n")


class Masked(NamedTuple):
    text: str
    formulas: list[Formula]
    code: list[Span]
    comments: list[Span]
    strays: list[Span]  # Delimiters without a partner.


def plain_spaces(text: str) -> str:
    """`text` with line feeds and spaces in place of their look-alikes, at the same offsets."""
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    for space in "\u00a0\u2007\u2009\u202f":
        text = text.replace(space, " ")
    return text


def mask(text: str, start: int = 0, pattern: re.Pattern[str] = _LIBRARY) -> Masked:
    r"""Hides what `pattern` finds from `start` on, in a text that `plain_spaces` has seen.

    >>> mask("so $[0,1]$ <!-- x --> [F1]").text.replace(MATH, "_")
    'so _______            [F1]'
    """
    masked, parts, done = Masked("", [], [], [], []), list[str](), 0
    displays, add_formula = _displays(pattern), masked.formulas.append
    for found in pattern.finditer(text, start):
        begin, end = span = found.span()
        if (group := found.lastindex) in displays:
            add_formula(record(Formula, (found.span(group), span, displays[group])))
            filler = MATH
        elif not (filler := _set_aside(masked, found.lastgroup or "", Span(begin, end))):
            continue
        parts += text[done:begin], filler * (end - begin)
        done = end
    parts.append(text[done:])
    return Masked("".join(parts), *masked[1:])


def mask_result(text: str, start: int = 0) -> Masked:
    r"""As `mask`. One missing dollar turns all after it inside out, so the odd one is sought.

    >>> mask_result("If $x > 0, then $y$ is.").strays
    [Span(start=3, end=4)]
    """
    masked = mask(text, start)
    if not masked.strays:
        return masked
    blamed, letters = [], list(text)
    formulas = iter(masked.formulas)
    formula, done = next(formulas, None), start
    for stray in masked.strays:
        paragraph = max(
            (gap.end() for gap in _BLANK.finditer(text, done, stray.start)), default=done
        )
        culprit, done = None, stray.end
        while formula and formula.outer.start < stray.start:
            (low, high), (opening, _), display = formula
            is_prose = not display and text[high - 1].isspace()  # It ends where a formula begins.
            if is_prose and opening >= paragraph and stray.end - stray.start == 1 and not culprit:
                culprit = Span(opening, low)
            formula = next(formulas, None)
        if culprit:
            blamed.append(culprit)
            letters[culprit.start] = CODE
    masked = mask("".join(letters), start)
    return masked._replace(strays=sorted(masked.strays + blamed))


@cache
def _displays(pattern: re.Pattern[str]) -> dict[int, bool]:
    """The groups that hold TeX, and whether it is displayed."""
    groups = pattern.groupindex.items()
    return {n: name[0] == "d" for name, n in groups if name.startswith(("inline", "display"))}


def _set_aside(masked: Masked, name: str, span: Span) -> str:
    """Notes something that is no formula, and says what hides it."""
    if name.startswith("code"):
        masked.code.append(span)
        return CODE
    if name.startswith("comment"):
        masked.comments.append(span)
        return " "
    if name.startswith("stray"):
        masked.strays.append(span)
    return "∎" if name.startswith("qed") else ""
