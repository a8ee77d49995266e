"""The arguments that the kernel accepts, one a module.

Each has `prove(sequent) -> Outcome`. They are imported on first use, since some need SymPy or z3.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from checker.model.term import Term

METHODS = ("arithmetic", "identity", "residues", "equations", "rewriting", "solver")


class Shown(NamedTuple):
    name: str
    uses: frozenset[int] = frozenset()


class Doubted(NamedTuple):
    """The method's own picture of a counterexample. It is a hint, and may be wrong."""

    point: Callable[[], Mapping[Term, Any]]  # Seldom wanted, so worked out on demand.


Outcome = Shown | Doubted | None
