"""What the rules on a whole LaTeX paper need to know of one file: small, plain and cacheable."""

from typing import NamedTuple

from checker.model.document import Macro
from checker.model.span import Place


class Inclusion(NamedTuple):
    """An `\\input` or one of its kin."""

    name: str
    folder: str  # Of an `\import`.
    package: bool  # The name is a list of packages.
    in_preamble: bool
    place: Place


class Reference(NamedTuple):
    name: str
    place: Place
    theorem: str = ""  # The label of the theorem whose proof rests on it.


class Sketch(NamedTuple):
    is_root: bool = False
    inclusions: tuple[Inclusion, ...] = ()
    macros: tuple[Macro, ...] = ()
    labels: tuple[str, ...] = ()
    hides_labels: bool = False  # It can make labels that are not written out.
    references: tuple[Reference, ...] = ()
    uses: tuple[Reference, ...] = ()
