"""A link of a chain, with its verdict."""

from typing import Literal, NamedTuple

from checker.model.document import Macro
from checker.model.span import Place

Verdict = Literal["proved", "refuted", "suspect", "assumed", "open"]
VERDICTS: tuple[Verdict, ...] = ("proved", "refuted", "suspect", "assumed", "open")


class Claim(NamedTuple):
    place: Place
    step: str | None
    text: str
    read_as: str | None
    verdict: Verdict
    method: str | None = None
    uses: tuple[str, ...] = ()
    witness: tuple[tuple[str, str], ...] = ()
    reason: str | None = None
    cause: str = ""  # The reason's kind, for counting: "unparsed", "no range", "supposed".
    notation: str = ""  # What the parser could not read.
    algebra: bool = False  # Its step is tagged `algebra`.
    sign: Place | None = None  # Of the relation sign alone.


class Conventions(NamedTuple):
    """What a library says about its notation; see docs/settings.md."""

    macros: tuple[Macro, ...] = ()
    naturals_from: int = 0
    functions: tuple[str, ...] = ()  # Letters that are always applied, never multiplied.
    embeddings: tuple[str, ...] = ()  # Maps that send a number to itself, such as ι.
    successor: str = ""
