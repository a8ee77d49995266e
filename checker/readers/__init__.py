"""One reader for each input format. `read` tells the formats apart; all give a `Document`."""

import re
from pathlib import PurePath
from typing import Literal

from checker.model.document import Document
from checker.model.span import Lines
from checker.model.vocabulary import FACTS_HEADING, KINDS, PROOF_HEADINGS
from checker.readers.citations import FACT, LABEL
from checker.readers.front_matter import front_matter_span
from checker.readers.masking import mask, plain_spaces
from checker.readers.page_text import is_page_text, read_page_text
from checker.readers.sections import standard_heading
from checker.readers.source import headings, read_source

__all__ = ["is_page_text", "read"]

_KEY = re.compile(r"""(?:^|[{,]) *+["']?(id|kind|deps|page|items|examples)["']?:""", re.MULTILINE)
_KIND = re.compile(rf"""\bkind["']?:\s*+["']?(?:{"|".join(KINDS.values())})\b""", re.IGNORECASE)
_STEP = re.compile(rf"^(?:\*\*)?{LABEL}", re.MULTILINE)
_FACT_OR_GIVEN = re.compile(rf"^(?:\[{FACT}\]|\*\*Given\b)", re.MULTILINE | re.IGNORECASE)
_TAGGED = re.compile(
    rf"[ \[](?:given|algebra|step {LABEL}|{FACT})\][ ∎]*+$", re.MULTILINE | re.IGNORECASE
)


def read(path: str, text: str, listed_as: Literal["item", "page"] | None = None) -> Document:
    """Reads any file. A caller who knows that it belongs to a library says so in `listed_as`."""
    suffix = path.rpartition(".")[2].lower()
    if suffix == "tex":
        from checker.readers.latex import read_latex

        return read_latex(path, text)
    if suffix != "txt" and (listed_as or PurePath(path).parent.name == "items"):
        if listed_as == "page" and PurePath(path).name.startswith("_"):
            return Document(path, text, Lines(text), "page", ())
        return read_source(path, text, listed_as or "item", listed=True)
    if form := _form_of(plain_spaces(text)):
        return read_source(path, text, form, listed=False)
    if is_page_text(text):
        return read_page_text(path, text)
    from checker.readers.notes import read_notes

    return read_notes(path, text)


def _form_of(text: str) -> Literal["item", "page"] | None:
    """What a file outside a library looks like. Notes may have front matter and headings too."""
    span = front_matter_span(text)
    front = text[span.start : span.end] if span else ""
    keys = set(_KEY.findall(front))
    if "id" in keys and ("deps" in keys or _KIND.search(front)):
        return "item"
    if "page" in keys and keys & {"items", "examples"}:
        return "page"
    if not _STEP.search(text):
        return None
    visible = mask(text).text  # A manual may quote a whole result in a code fence.
    titles = {standard_heading(found[1]) for found in headings(visible)}
    signs = (FACTS_HEADING in titles, _FACT_OR_GIVEN.search(visible), _TAGGED.search(visible))
    has_steps = not titles.isdisjoint(PROOF_HEADINGS) and _STEP.search(visible)
    return "item" if has_steps and sum(map(bool, signs)) >= 2 else None
