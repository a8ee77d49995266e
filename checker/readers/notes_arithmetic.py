"""Finds calculations typed into prose with no delimiter, such as "12 × 4 = 48".

Half of a calculation is a false one, so a side counts only when what stands next to it shows
that it is whole: "half of 8 + 2 = 6" and "17 / 5 = 3 remainder 2" are left alone.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from checker.model.span import Span

CURRENCY = re.compile(r"\\?[$£€]")
_RUN = re.compile(r"(?:[-+−*×·÷/^()=\d \t$£€]|\\\$|[.,](?=\d))++")
_SIDE = re.compile("[^=]+|(?<==)(?==)")
_BULLET = re.compile(r"^\s*(?:[-*+]|\d+\))\s+", re.MULTILINE)
_NUMBER = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(?:\.\d+)?")
_OPERAND = r"(?:-?\()*-?n(?:\^n)?(?:\)(?:\^n)?)*"
_SHAPE = re.compile(rf"{_OPERAND}(?:(?:[-+*/]|(?=\()){_OPERAND})*")
_SIGNS = str.maketrans("−×·÷", "-**/")
_AMBIGUOUS = re.compile(
    r"""
      \^\s*[\d.]{2}                                   # TeX would raise to one digit only.
    | [/÷]\s*(?:[\d.,]+|\([^()]*\))\s*\(              # 6/2(1+2)
    | /[^-+*×·=]*/ | ÷[^-+*×·=]*/                     # A date, or a fraction of fractions.
    | \d/\d+\^ | \^\d/\d
    | \d\s+\(                                         # An aside in brackets.
    | ^\d+-\d+-\d+$
    """,
    re.VERBOSE,
)
_OPENERS = "so|then|thus|hence|therefore|since|because|and|but|now|as|also|here|finally|next"
# After these words a number is an operand or a name.
_BINDING = re.compile(
    r"""of|times|plus|minus|by|over|than|from|to|through|per|less|twice|double|triple|half|negative
    |mod|modulo|choose|base|power|root|sqrt|log|ln|lg|exp|sin|cos|tan|cot|sec|csc|gcd|lcm|pi|abs
    |step|case|day|week|month|year|page|line|row|column|equation|part|item|number|figure|table
    |option|level|round|grade|term|section|chapter|version""",
    re.VERBOSE,
)
_BEFORE = re.compile(
    r"(?:(?:^|\n)[ \t>#]*(?:[-*+•]\s|\d+[.)]\s)?|[^\d\s]:|[:;,.?!]\s|\s\(|\||→|=>|—)[\s*]*$"
)
# The line before ends in the middle of the same calculation.
_WRAPPED = re.compile(
    rf"(?:[-+−×÷/]|\s\*|\b(?:{_BINDING.pattern}))[ ]*\n[ ]*$ | \d[ ]*\n[ ]*\+[ ]+$", re.VERBOSE
)
_AFTER = re.compile(
    r"\**(?:[^\S\n]*(?:$|\n|\||—|→)|[;?)]|[:,](?!\d)|\.(?![.\d])|\s+\(?(?P<word>[^\W\d_]{2,}))"
)
# Words after a side that change its value.
_CONTINUING = re.compile(
    r"""times|plus|minus|divided|multiplied|over|of|squared|cubed|factorial|to|and|point|pi|sqrt
    |out|percent|per|cents?|hundreds?|thousands?|[mb]illions?|trillions?|dozens?|tens|halves|half
    |thirds?|quarters?|fourths?|fifths?|sixths?|eighths?|tenths?|hundredths?|choose|or""",
    re.VERBOSE,
)
# Words in the sentence that change what its signs mean.
_OTHER_ARITHMETIC = re.compile(
    r"\b(?:mod|modulo|modular|base|binary|octal|hexadecimal|xor|remainder|rem|quotient|left ?over"
    r"|round\w*|floor|ceiling|integer division|whole|full|complete|clock|[ap]\.?m|carry\w*)\b",
    re.IGNORECASE,
)


def calculations(prose: str) -> Iterator[Span]:
    """The whole calculations in prose, whose formulas and code have been masked.

    >>> text = "She earns 12 × 4 = 48 dollars, and half of 8 + 2 = 6."
    >>> [text[slice(*span)] for span in calculations(text)]
    ['12 × 4 = 48']
    """
    for run in _RUN.finditer(prose) if "=" in prose else ():
        if "=" not in run[0] or _OTHER_ARITHMETIC.search(_sentence(prose, *run.span())):
            continue
        whole = [_whole(prose, Span(*side.span())) for side in _SIDE.finditer(prose, *run.span())]
        for found, group in groupby(whole, key=bool):
            chain = [side for side in group if side] if found else []
            if len(chain) > 1 and any(_calculates(prose[slice(*side)]) for side in chain):
                yield Span(chain[0].start, chain[-1].end)


def _sentence(prose: str, start: int, end: int) -> str:
    stop = r"[.?!]\s|\n"
    before, after = prose[max(start - 200, 0) : start], prose[end : end + 200]
    return f"{re.split(stop, before)[-1]} {re.split(stop, after)[0]}"


def _whole(prose: str, side: Span) -> Span | None:
    """The expression on this side of an equals sign, if none of it lies outside the run."""
    start, end = side
    first, last = prose[start - 1 : start] != "=", prose[end : end + 1] != "="
    if bullet := _BULLET.match(prose, start, end):
        start = bullet.end()
    text = prose[start:end]
    core = text.strip().removeprefix("**").removesuffix("**").strip()
    if first and core.startswith("(") and core.count("(") > core.count(")"):
        core = core[1:]
    if last and core.endswith(("(", ")")) and core.count("(") != core.count(")"):
        core = core[:-1].rstrip()
    start += text.find(core)
    end = start + len(core)
    if not _is_expression(core):
        return None
    if first and not _starts_here(prose[max(start - 40, 0) : start], core):
        return None
    if not first and prose[side.start - 2 : side.start - 1] in ("<", ">", "!", ":", "~"):
        return None
    if last and not _ends_here(prose[end : end + 40]):
        return None
    return Span(start, end)


def _is_expression(side: str) -> bool:
    side = CURRENCY.sub("", side)
    shape = "".join(_NUMBER.sub("n", side).translate(_SIGNS).split())
    if len(shape) > 400 or not _SHAPE.fullmatch(shape) or _AMBIGUOUS.search(side):
        return False
    depth = 0
    for sign in shape:
        depth += (sign == "(") - (sign == ")")
        if depth < 0:
            return False
    ranged = re.fullmatch(r"(\d+)-(\d+)", side)
    return depth == 0 and not (ranged and float(ranged[1]) < float(ranged[2]))


def _calculates(side: str) -> bool:
    return bool(re.search(r"[\d)]\s*[-+−*×·÷/^(]", side))


def _starts_here(before: str, side: str) -> bool:
    if _WRAPPED.search(before):
        return False
    if _BEFORE.search(before):
        return True
    word = re.search(r"(?:(\w+) )?\b([^\W\d_]{2,})[ ]+\**$", before)
    if not word or side[0] in "-−":
        return False
    if word[2] == "of":
        return word[1] == "total"
    if not word[2].islower():
        return bool(re.fullmatch(_OPENERS, word[2].lower()))
    if (word[1] or "").isdigit():  # "the sum of 2 and 3 * 4 = 14"
        return word[2] in ("is", "are", "was", "gives", "equals")
    return not _BINDING.fullmatch(word[2])


def _ends_here(after: str) -> bool:
    following = _AFTER.match(after)
    if not following or re.match(r"\s*\n\s*[+×÷]", after):
        return False
    word = (following["word"] or "").lower()
    rest = after[following.end() :]
    if word in ("and", "or"):  # Another calculation may follow, but not "and a half".
        return not re.match(r"\s+(?:an? |one |\d+/\d+(?!\s*=))", rest)
    # "= 3 feet 4 inches" and "= 5 apples + 2 pears" go on past their first word.
    return not word or not (_CONTINUING.fullmatch(word) or re.match(r"\s*[-+−*×÷=\d]", rest))
