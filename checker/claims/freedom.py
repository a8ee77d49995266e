"""Would a counterexample meet all that the text says of its letters? If not, what is missing."""

from collections.abc import Container
from typing import Literal, NamedTuple

from checker.claims.domains import NUMERIC, Domains
from checker.claims.premises import Premises
from checker.claims.terms import name_of, unknowns
from checker.model.notation import show

Degree = Literal[
    "declared",  # Each letter is declared arbitrary, and every condition has been read.
    "unconditioned",  # No condition was missed, but a letter may have an unstated range.
    "unknown",
]


class Freedom(NamedTuple):
    degree: Degree
    letter: str = ""
    lack: str = ""  # What the text does not give us about that letter.


def freedom(premises: Premises, domains: Domains, introduced: Container[str]) -> Freedom:
    """`introduced` holds the letters that earlier steps, cited or not, have bound."""
    scope = domains.scope
    conditions = [h.formula for h in premises.hypotheses if not h.is_derived]
    pinned = {formula.args[0] for formula in conditions if formula.op == "="}
    random = {formula.args[0] for formula in conditions if formula.op == "law"}
    found = Freedom("declared" if scope.plain else "unconditioned")
    for term in dict.fromkeys(t for f in (premises.goal, *conditions) for t in unknowns(f)):
        name = name_of(term)
        binding = scope.bindings.get(name)
        if term in random or (
            term in pinned and (term.args or (binding and binding.status == "defined"))
        ):
            continue
        if term.op == "opaque":
            return Freedom("unknown", show(term), "is not notation that can be calculated with")
        if term.op == "apply" and not (binding and name != term.name):
            return Freedom("unknown", show(term), "is not given by a formula here")
        if domains.sort(term) not in NUMERIC:
            return Freedom("unknown", name, "is not known to be a number")
        if binding is None and name in introduced:
            return Freedom("unknown", name, "is introduced in a step that is not cited here")
        if name in scope.constrained or (binding and binding.status != "free"):
            return Freedom("unknown", name, "is described in words, or by a formula not in scope")
        if binding is None and name[0] in scope.bindings and not name.endswith("_"):
            return Freedom("unknown", name, "is not defined, and may be made from another letter")
        if binding is None:
            found = Freedom("unconditioned", name, "has no stated range")
        elif binding.sort is None:
            found = found._replace(degree="unconditioned")
    hidden = scope.murky or scope.doubted or any(frame.vague for frame in scope.frames)
    return found._replace(degree="unknown") if hidden or not premises.whole else found
