"""Makes the inputs that the corpus lacks: a larger library, and a very long proof."""

import re
from pathlib import Path

_MATH = re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
_LETTER = re.compile(
    r"\\(?:math\w+|operatorname|text\w*|begin|end)\s*\{[^}]*\}|\\math\w+ \w|\\\w+|\w"
)
_NAME = re.compile(r"[a-z0-9]+(?:-[A-Za-z0-9]+)+|(?<=^page: )\w+$", re.MULTILINE)
# Letters that play like parts; those with a meaning of their own, such as e and i, stay.
_FAMILIES = ("abcpqrstuvwxyz", "jklmn", "fgh", "ABDGHKMSTUVWXY")


def multiply(corpus: Path, target: Path, copies: int, every: int = 1) -> None:
    """Writes a library of several copies of the corpus, or of one result in `every`.

    Each copy has ids of its own, other letters in its formulas, and where it has no letter to
    change another constant, so that no cache of formulas or verdicts is of use across copies.
    """
    items = sorted((corpus / "items").glob("*.md"))
    pages = [page for page in corpus.glob("library/**/*.md") if not page.name.startswith("_")]
    names = {path.stem for path in items + pages}
    for path in items[::every] + pages[::every]:
        text = path.read_text("utf-8")
        for copy in range(copies):
            written = target / path.relative_to(corpus).with_stem(f"{path.stem}-{copy}")
            written.parent.mkdir(parents=True, exist_ok=True)
            written.write_text(_copy(text, copy, names), "utf-8")


def _copy(text: str, copy: int, names: set[str]) -> str:
    letters = {
        letter: family[(at + copy) % len(family)]
        for family in _FAMILIES
        for at, letter in enumerate(family)
    }

    def distinct(formula: re.Match[str]) -> str:
        tex = _LETTER.sub(lambda found: letters.get(found[0], found[0]), formula[0])
        if copy and tex == formula[0] and re.search(r"\d.*(?:[=<>]|\\[lgn]e)", tex):
            return re.sub(r"[.,]?(\$+)$", rf" + {copy} - {copy}\1", tex)
        return tex

    text = _NAME.sub(lambda name: name[0] + f"-{copy}" * (name[0] in names), text)
    front, rule, body = text.partition("\n---\n")
    front = re.sub(r"^aliases: \[[^]]*\]", "aliases: []", front, flags=re.MULTILINE)
    return front + rule + _MATH.sub(distinct, body)


def long_proof(steps: int) -> str:
    """Each step has an identity and an inequality of its own, and cites the step before."""
    lines = [
        f"{n}.1 We have $(x+{n})^2 - {2 * n}xy = x^2 + {2 * n}x(1-y) + {n * n}$ and "
        f"$x^2 + {n * n}y^2 \\ge {2 * n}xy$. [{f'step {n - 1}.1' if n > 1 else 'given'}, algebra]"
        for n in range(1, steps + 1)
    ]
    opening = "## Statement\n\nSquares.\n\n## Facts & Assumptions\n\n**Given:** Reals $x$ and $y$."
    return "\n\n".join([opening, "## Proof", *lines]) + " ∎\n"
