"""What a rule reports. Its severity comes from the rule and the settings, its path from the file."""

from typing import NamedTuple

from checker.model.span import Place


class Finding(NamedTuple):
    rule: str
    message: str
    place: Place
    hint: str = ""  # What to do about it.
    notes: tuple[str, ...] = ()  # Evidence to show beside it: a cycle's path, a source's text.
