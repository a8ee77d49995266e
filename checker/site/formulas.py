"""TeX to MathML, with a mark on the relation sign of each claim.

math-core keeps no positions. So a private-use letter is put before each sign that needs a mark,
and the operator that follows that letter in the MathML is the sign.
"""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from html import escape
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from checker.model.claim import Verdict
from checker.model.document import Macro
from checker.readers.masking import mask

GLYPHS: dict[Verdict, str] = {
    "proved": "✓",
    "refuted": "✗",
    "suspect": "!",
    "open": "?",
    "assumed": "",
}

# TeX that math-core lacks.
_MISSING = {
    "hbox": r"\text{#1}",
    "mbox": r"\text{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "varlimsup": r"\overline{\lim}",
}
# In a product such as \alpha*\beta, it would see a starred command.
_STARRED = re.compile(r"(\\(?!operatorname|tag|hspace)[A-Za-z]++)(?=\*)")

_FLAG = "\ue000"
_FLAGGED = re.compile(f"<mi>{_FLAG}</mi>((?:</mrow>)*)((?:<mo[^>]*>:</mo>)?)(<mo[ >][^<]*</mo>)?")
_REFERENCE = re.compile(r'<a href="[^"]*">|</a>| id="[^"]*"')  # Of \eqref and \label.
_PRIME = re.compile("<mo(?=[^>]*>[′″]</mo></msu)")
_NESTING = "mrow|msub|msup|mfrac|msqrt|mroot|munder|mover|mtable|mpadded|mphantom|menclose|mmulti"
_STRUCTURE = re.compile(
    r"<(?:(?P<gap>mover class=.*?</mover>|mo(?: [^>]*)?>(?:[=≠≤≥≡∈⊆→⇒⟹⟺,;]|&[lg]t;)</mo>"
    rf"|mo>[+−∪∩]</mo>)|(?P<close>/(?:{_NESTING}))|(?P<open>(?:{_NESTING})[^>]*+(?<!/)>))"
)
_UNBROKEN = 24  # Characters of TeX that fit on any line.
# math-core recurses, and overflowing its stack kills the process. Each level of nesting takes a
# command or a brace, and this many fit in the smallest stack. Real formulas have up to fifty.
_MOST_NESTING = 300


class Mark(NamedTuple):
    offset: int | None  # Of the sign in the TeX; None marks the formula as a whole.
    verdict: Verdict
    anchor: str  # The id of its evidence.


class Typesetter:
    def __init__(self, macros: Sequence[Macro] = ()) -> None:
        bodies = _MISSING | {macro.name: macro.body for macro in macros}
        self._converter = _converter({n: b for n, b in bodies.items() if _accepted(n, b)})
        self._unmarked = lru_cache(50_000)(partial(self._pieces, marks=()))

    def mathml(self, tex: str, display: bool = False) -> str | None:
        if tex.count("\\") + tex.count("{") > _MOST_NESTING:
            return None
        if "*" in tex or "\n" in tex:
            tex = _STARRED.sub(r"\1 ", tex).replace("\\\n", "\\ \n")
        try:
            mathml = self._converter.convert_with_local_state(tex, displaystyle=display)
        except (LatexError, UnicodeError):
            return None
        if "′" in mathml or "″" in mathml:
            mathml = _PRIME.sub('<mo class="prime"', mathml)
        return _REFERENCE.sub("", mathml) if "\\label" in tex or "ref" in tex else mathml

    def pieces(self, tex: str, display: bool = False, marks: Sequence[Mark] = ()) -> list[str]:
        """HTML for one formula, cut where a line may break. What cannot be set shows its source."""
        return self._pieces(tex, display, marks) if marks else self._unmarked(tex, display)

    def _pieces(self, tex: str, display: bool, marks: Sequence[Mark]) -> list[str]:
        signs = sorted(mark for mark in marks if mark.offset is not None)
        mathml = self._marked(tex, display, signs) if signs else None
        if mathml is None:
            signs, mathml = [], self.mathml(tex, display)
        badges = "".join(badge(mark) for mark in marks if mark not in signs)
        if mathml is None:
            mathml = f'<code class="tex" title="Not typeset">{escape(tex.strip())}</code>'
        elif not display and len(tex) > _UNBROKEN:
            *first, last = _broken(mathml)
            return [*first, last + badges]
        return [f'<span class="display">{mathml}{badges}</span>' if display else mathml + badges]

    def line(self, text: str) -> Markup:
        """A title or a heading: text with inline formulas, and no Markdown."""
        parts, done = [], 0
        for formula in mask(text).formulas if "$" in text else ():
            parts.append(escape(text[done : formula.outer.start]))
            parts += self.pieces(text[slice(*formula.span)])
            done = formula.outer.end
        return Markup("".join([*parts, escape(text[done:])]))

    def _marked(self, tex: str, display: bool, signs: Sequence[Mark]) -> str | None:
        cuts = [mark.offset for mark in signs]
        flagged = _FLAG.join(tex[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True))
        mathml = self.mathml(flagged, display) or ""
        found = _FLAGGED.findall(mathml)
        if len(found) != len(signs) or not all(colon or sign for _, colon, sign in found):
            return None
        rest = iter(signs)
        return _FLAGGED.sub(lambda at: at[1] + _over(at[2], at[3], next(rest)), mathml)


def badge(mark: Mark) -> str:
    """A mark that stands beside the text, for a claim with no sign to carry it."""
    return f"<span {_attributes(mark, ' badge')}>{GLYPHS[mark.verdict] or '·'}</span>"


def above(verdict: Verdict) -> str:
    """What stands over a sign, at one height whatever the font makes of the glyph."""
    if not GLYPHS[verdict]:
        return "<mrow/>"
    return f'<mpadded height="8px" depth="0px"><mtext>{GLYPHS[verdict]}</mtext></mpadded>'


def _over(colon: str, sign: str | None, mark: Mark) -> str:
    before, sign = (colon, sign) if sign else ("", colon)
    return f"{before}<mover {_attributes(mark)}>{sign}{above(mark.verdict)}</mover>"


def _attributes(mark: Mark, more: str = "") -> str:
    return (
        f'class="claim {mark.verdict}{more}" data-evidence="{mark.anchor}" '
        f'tabindex="0" role="button" aria-label="{mark.verdict} claim"'
    )


def _broken(mathml: str) -> list[str]:
    """Chromium never wraps inside <math>, so cut one after its outermost operators, as TeX may."""
    inner = mathml.removeprefix("<math>").removesuffix("</math>")
    cuts, depth = [0], 0
    for found in _STRUCTURE.finditer(inner):
        if found.lastgroup != "gap":
            depth += 1 if found.lastgroup == "open" else -1
        elif depth == 0 and found.start() > cuts[-1] and found.end() < len(inner):
            cuts.append(found.end())
    # The empty row keeps a final operator infix, and so keeps its spacing.
    parts = [f"{inner[a:b]}<mrow/>" for a, b in pairwise(cuts)]
    return [f"<math>{part}</math>" for part in [*parts, inner[cuts[-1] :]]]


def _converter(macros: dict[str, str]) -> LatexToMathML:
    return LatexToMathML(macros=macros, allow_unreliable_rendering=True, fancy_error=False)


def _accepted(name: str, body: str) -> bool:
    """One macro that math-core rejects must cost only the formulas that use it."""
    try:
        _converter({name: body})
    except LatexError:
        return False
    return True
