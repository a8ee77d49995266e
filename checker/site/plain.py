"""Typeset formulas as one line of text, for charts, search, tabs and the terminal."""

import re
from html import unescape
from html.parser import HTMLParser

_SCRIPTS = {
    "^": dict(zip("0123456789+−ni′∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱ′*", strict=True)),
    "_": dict(zip("0123456789+−ijkmn", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", strict=True)),
}
_ACCENTS = dict(zip("\u0332¯‾ˆ~˜˙", "\u0305\u0304\u0305\u0302\u0303\u0303\u0307", strict=True))
_SPACED = frozenset("=≠<>≤≥≡≈≅∈∉⊆⊂→↦⇒⟹⟺")
_INVISIBLE = re.compile("[\u2061-\u2064\ufe00-\ufe0f]")


def plain(html: str) -> str:
    """
    >>> plain("<em>So</em> <math><mfrac><mn>1</mn><msup><mi>c</mi><mn>2</mn></msup></mfrac></math>")
    'So 1/c²'
    """
    if "<" not in html:
        return " ".join(unescape(html).split())
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return " ".join(_INVISIBLE.sub("", "".join(reader.open[0][1])).split())


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[tuple[str, list[str]]] = [("", [])]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in ("br", "wbr"):
            self.open.append(("choose" if "linethickness" in dict(attrs) else tag, []))

    def handle_data(self, data: str) -> None:
        self.open[-1][1].append(data)

    def handle_endtag(self, tag: str) -> None:
        text = _joined(*self.open.pop())
        self.open[-1][1].append(text)


def _joined(tag: str, parts: list[str]) -> str:
    match tag, parts:
        case "mo", [sign] if sign in _SPACED:
            return f" {sign} "
        case "mo", ["," | "\u2061" as sign]:
            return f"{sign} "
        case "mspace", _:
            return " "
        case "mover", [base, accent] if accent in _ACCENTS:
            return "".join(letter + _ACCENTS[accent] for letter in base)
        case "msup", [base, above]:
            return base + _script("^", above)
        case "msub" | "munder", [base, below]:
            return base + _script("_", below)
        case "msubsup" | "munderover", [base, below, above]:
            return base + _script("_", below) + _script("^", above)
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "choose", [top, bottom]:
            return f"{top} choose {bottom}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{_grouped(degree)})"
        case "mtr" | "mtable", _:
            return (", " if tag == "mtr" else "; ").join(parts)
    return "".join(parts)


def _script(sign: str, text: str) -> str:
    text, small = text.replace(" ", ""), _SCRIPTS[sign]
    return (
        "".join(map(small.__getitem__, text)) if set(text) <= set(small) else sign + _grouped(text)
    )


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"\d+|.[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ!]*", text) else f"({text})"
