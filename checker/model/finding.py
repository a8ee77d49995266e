"""What a rule reports. The rule and the settings give its severity, the file its path."""

from typing import NamedTuple

from checker.model.span import Place


class Finding(NamedTuple):
    rule: str
    message: str
    place: Place
    hint: str = ""  # What to do about it.
    notes: tuple[str, ...] = ()  # Evidence to show beside it: a cycle's path, a source's text.
