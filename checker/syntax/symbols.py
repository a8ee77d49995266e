"""What each TeX command and character stands for: a kind of token and its one spelling."""

import unicodedata
from functools import cache


def _spell(kind: str, table: str) -> dict[str, tuple[str, str]]:
    """Each word of `table` is a spelling followed by its synonyms, joined by backticks."""
    rows = [word.split("`") for word in table.split()]
    return {written: (kind, row[0]) for row in rows for written in row}


_GREEK = r"""α`\alpha β`\beta γ`\gamma δ`\delta ϵ`\epsilon ε`\varepsilon ζ`\zeta η`\eta θ`\theta
ϑ`\vartheta ι`\iota κ`\kappa λ`\lambda μ`\mu`µ ν`\nu ξ`\xi π`\pi ρ`\rho ϱ`\varrho σ`\sigma τ`\tau
υ`\upsilon ϕ`\phi φ`\varphi χ`\chi ψ`\psi ω`\omega Γ`\Gamma Δ`\Delta Θ`\Theta Λ`\Lambda Ξ`\Xi
Π`\Pi Σ`\Sigma Υ`\Upsilon Φ`\Phi Ψ`\Psi Ω`\Omega ℓ`\ell ı`\imath ȷ`\jmath ℏ`\hbar"""
# These are read as names without a backslash too, as page text and plain typing give them.
PLAIN_NAMES = frozenset(
    """sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth exp log ln max min gcd lcm
    det lim sup inf Var Cov Unif Uniform Bernoulli Binomial Poisson Beta Exp""".split()  # noqa: SIM905
)

SYMBOLS = (
    _spell("LETTER", _GREEK)
    | {f"\\{name}": ("NAME", name) for name in PLAIN_NAMES}
    | _spell(
        "NAME",
        r"""∑`\sum ∏`\prod ∫`\int ∬`\iint`\iiint ∮`\oint ∂`\partial ∇`\nabla ⋃`\bigcup ⋂`\bigcap
        ⨆`\bigsqcup ⨁`\bigoplus ⨂`\bigotimes ⋁`\bigvee ⋀`\bigwedge ∠`\angle △`\triangle ♯`\#""",
    )
    | {
        f"\\{name}": ("NAME", name)
        for name in ("limsup", "liminf", "deg", "dim", "ker", "arg", "Re", "Im", "Pr", "hom", "lg")
    }
    | _spell("THING", r"∞`\infty ∅`\emptyset`\varnothing ℵ`\aleph ℶ`\beth ⊥`\bot ⊤`\top")
    | _spell("PLUS", "+")
    | _spell("MINUS", "-`−`–")
    | _spell("TIMES", r"·`\cdot`⋅`∙ ×`\times *`\ast`∗")
    | _spell("SLASH", r"/`⁄ ÷`\div")
    | _spell("MOD", r"mod`\bmod`\mod")
    | _spell("PMOD", r"\pmod")
    | _spell(
        "OPERATOR",
        r"""∪`\cup ∩`\cap ∖`\setminus`\smallsetminus`\backslash ∘`\circ ⊕`\oplus ⊗`\otimes ⊔`\sqcup
        ⋆`\star •`\bullet ↾`\restriction`\upharpoonright ∧`\wedge`\land ∨`\vee`\lor †`\dagger
        ⊙`\odot ⋄`\diamond""",
    )
    | _spell(
        "RELATION",
        r"""= !=`\ne`\neq`≠ <`\lt <=`\le`\leq`\leqslant`≤`⩽ >`\gt >=`\ge`\geq`\geqslant`≥`⩾
        :=`\coloneqq`≔`\triangleq =:`\eqqcolon ≡`\equiv ≢ ∣`\mid ∤`\nmid ∈`\in ∉`\notin ∋`\ni
        ⊆`\subseteq`\subset`⊂ ⊊`\subsetneq ⊇`\supseteq`\supset`⊃ ⊋`\supsetneq ⊈`\nsubseteq
        →`\to`\rightarrow`\longrightarrow`⟶`\uparrow`\downarrow`\nearrow`\searrow`\hookrightarrow
        ←`\leftarrow`\gets ↦`\mapsto`\longmapsto ∼`\sim ≈`\approx ≅`\cong ≃`\simeq ∝`\propto
        ≺`\prec ≼`\preceq ≻`\succ ≽`\succeq ≪`\ll ≫`\gg ⟂`\perp ∥`\parallel ⋖`\lessdot
        ⊴`\trianglelefteq`\unlhd ⊲`\triangleleft`\lhd ≰`\nleq ≱`\ngeq ≮`\nless ≯`\ngtr ≲`\lesssim
        ⊑`\sqsubseteq ⊢`\vdash ⊨`\models :`\colon""",
    )
    | _spell(
        "WORDS",
        r"""implies`\implies`\Rightarrow`\Longrightarrow`⇒`⟹ ¬`\neg`\lnot ∀`\forall ∃`\exists
        iff`\iff`\Leftrightarrow`\Longleftrightarrow`\leftrightarrow`\longleftrightarrow`⇔`⟺
        if`\Leftarrow`\Longleftarrow`\impliedby therefore`\therefore because`\because ;
        ,`\quad`\qquad""",
    )
    | _spell("DOTS", r"…`\dots`\ldots`\cdots`\dotsb`\dotsc`\vdots`\ddots`⋯`...")
    | _spell("OPEN", r"( [`\lbrack \{`\lbrace ⌊`\lfloor ⌈`\lceil ⟨`\langle")
    | _spell("CLOSE", r") ]`\rbrack \}`\rbrace ⌋`\rfloor ⌉`\rceil ⟩`\rangle")
    | {r"\lvert": ("OPEN", "|"), r"\rvert": ("CLOSE", "|")}
    | {r"\lVert": ("OPEN", "‖"), r"\rVert": ("CLOSE", "‖")}
    | _spell("BAR", r"|`\vert`∣ ‖`\|`\Vert")
    | _spell("ACCENT", r"hat`\hat`\widehat tilde`\tilde`\widetilde bar`\bar`\overline vec`\vec")
    | _spell("ACCENT", r"dot`\dot ddot`\ddot underline`\underline check`\check")
    | _spell("_FRAC", r"\frac`\dfrac`\tfrac`\cfrac")
    | _spell("_BINOM", r"\binom`\dbinom`\tbinom")
    | _spell("_SQRT", r"\sqrt")
    | _spell("_OVER", r"\over")
    | _spell("_CHOOSE", r"\choose")
    | _spell("_LBRACE", "{")
    | _spell("_RBRACE", "}")
    | _spell("_SUP", "^")
    | _spell("_SUB", "_")
    | _spell("_PRIME", r"'`\prime`′`’")
    | _spell("_BANG", "!")
    | _spell("_PERCENT", r"\%")
    | _spell("_COMMA", ",")
    | _spell("_AMP", "&")
    | _spell("_ROW", r"\\`\cr")
    | _spell("UNIT", r"$`\$ £`\pounds € °`\degree")
    | _spell("NOT", r"\not")
)

IGNORED = frozenset(
    r"""\, \; \: \! \> ~ \displaystyle \textstyle \scriptstyle \limits \nolimits \nonumber \notag
    \enspace \thinspace \mathstrut \allowbreak \qedhere \qed \square \blacksquare \hfill
    \checkmark""".split()  # noqa: SIM905
)
IGNORED_WITH_ARGUMENT = frozenset(
    r"\tag \label \hspace \vspace \phantom \hphantom \vphantom \color \intertext".split()  # noqa: SIM905
)
# Their argument stands as if the command and its braces were not there.
TRANSPARENT = frozenset({r"\boxed", r"\fbox", r"\mathrel", r"\mathbin", r"\mathop", r"\ensuremath"})
SIZES = frozenset(
    {r"\left", r"\right", r"\middle"}
    | {f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}
)
TEXTS = frozenset({r"\text", r"\textrm", r"\textit", r"\textbf", r"\mbox", r"\hbox", r"\emph"})
FONTS = {
    r"\mathbb": "DOUBLE-STRUCK",
    r"\mathbbm": "DOUBLE-STRUCK",
    r"\mathcal": "SCRIPT",
    r"\mathscr": "BOLD SCRIPT",
    r"\mathfrak": "BOLD FRAKTUR",
    r"\mathbf": "BOLD",
    r"\boldsymbol": "BOLD",
    r"\bm": "BOLD",
    r"\mathsf": "SANS-SERIF",
    r"\mathrm": "",
    r"\mathit": "",
    r"\operatorname": "",
}
NEGATED = {"=": "!=", "∈": "∉", "≡": "≢", "∣": "∤", "<=": "≰", ">=": "≱", "<": "≮", ">": "≯"}
NUMBER_SETS = "ℕℤℚℝℂ"


@cache
def styled(font: str, letter: str) -> str:
    """The letter in a mathematical alphabet, so that x and bold x stay different letters."""
    if letter == "1":
        return "𝟙"
    name = unicodedata.name(letter, "").replace("LATIN ", "").replace("GREEK ", "")
    name = f"{font} {name.replace('LETTER ', '')}"
    for candidate in (f"MATHEMATICAL {name}", name):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return letter
