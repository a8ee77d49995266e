"""What rules across files need to know of one file: small, plain and cacheable.

The plain fields are read for every file of a library. `detail` is read only for a file that is
being checked, so a cache may leave it undecoded.
"""

from typing import NamedTuple

from checker.model.finding import Finding
from checker.model.span import Lines, Offsets

# These two are plain tuples, since a library has very many.
Entry = tuple[str, str, Offsets]  # A list's key in the front matter, a name in it, and its place.
Use = tuple[str, Offsets, str, str, str]  # A link's name, place; its block's kind, section, label.


class StepReference(NamedTuple):
    """A step number in prose that is not, or may not be, of this file's proof."""

    label: str
    span: Offsets
    results: tuple[str, ...]  # The one that the text names, or else those linked nearby.
    named: bool


class Detail(NamedTuple):
    lines: Lines
    head: Offsets  # Of the id, for findings about the whole file.
    entries: tuple[Entry, ...] = ()
    links: tuple[Use, ...] = ()
    step_references: tuple[StepReference, ...] = ()
    recorded_pass: Offsets | None = None  # Of `precheck: pass`.


class Outline(NamedTuple):
    path: str
    form: str  # As in `Document.form`.
    id: str
    detail: Detail
    kind: str = ""
    title: str = ""
    status: str = ""
    has_front: bool = False  # Without front matter, the lists below say nothing.
    aliases: tuple[str, ...] = ()
    deps: tuple[str, ...] = ()
    forward: tuple[str, ...] = ()  # The forward references that are linked outside the remarks.
    listed: tuple[str, ...] = ()  # On a page: its items, then its examples.
    quotes: tuple[str, ...] = ()  # What its facts link.
    steps: tuple[str, ...] = ()
    proved_here: bool = True
    generated: bool = False  # Its statement's provenance is `ai-generated`.
    fingerprint: str = ""  # The engine's key for the statement and facts.

    def finding(
        self, rule: str, message: str, span: Offsets, hint: str = "", notes: tuple[str, ...] = ()
    ) -> Finding:
        return Finding(rule, message, self.detail.lines.place(span), hint, notes)
