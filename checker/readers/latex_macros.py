"""Macros that cannot be given one meaning."""

from collections.abc import Iterable

from checker.model.document import Macro


def unreadable(name: str, body: str) -> Macro:
    """A macro that no formula can be read with, so that its claims stay open."""
    return Macro(name, 0, rf"\unreadable{name} {body.replace('#', '')}")


def settled(macros: Iterable[Macro]) -> tuple[Macro, ...]:
    """One meaning for each name. A name that changes its meaning gets none."""
    meanings: dict[str, Macro] = {}
    for macro in macros:
        same = meanings.setdefault(macro.name, macro) == macro
        meanings[macro.name] = macro if same else unreadable(macro.name, macro.body)
    return tuple(meanings.values())
