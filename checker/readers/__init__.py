"""One reader for each input format. `read` tells the formats apart; all give a `Document`."""

import re
from pathlib import PurePath
from typing import Literal

from checker.model.document import Document
from checker.model.span import Lines
from checker.model.vocabulary import KINDS
from checker.readers.front_matter import front_matter_span
from checker.readers.masking import mask, plain_spaces
from checker.readers.page_text import is_page_text, read_page_text
from checker.readers.source import read_source

__all__ = ["is_page_text", "read"]

_KEY = re.compile(r"""(?:^|[{,])\s*+["']?(id|kind|deps|page|items|examples)["']?:""", re.MULTILINE)
_KIND = re.compile(rf"""\bkind["']?:\s*+["']?(?:{"|".join(KINDS.values())})\b""", re.IGNORECASE)
_FACTS = re.compile(
    r"^(?:##[ \t]++facts\b|\*\*given\b[^\n]*+\s++\[[ACFL][0-9])", re.MULTILINE | re.IGNORECASE
)
_PROOF = re.compile(
    r"^##[ \t*]++(?:proof|verification|counterexample|refutation)\b", re.MULTILINE | re.IGNORECASE
)
_STEP = re.compile(r"^(?:\*\*)?[0-9]{1,4}\.[0-9]{1,4}\b", re.MULTILINE)
_TAGGED = re.compile(r"\[(?:given|step [0-9])[^][\n]*+\][ ∎]*+$", re.MULTILINE | re.IGNORECASE)


def read(path: str, text: str, listed_as: Literal["item", "page"] | None = None) -> Document:
    """Reads any file. A caller who knows that it belongs to a library says so in `listed_as`."""
    file = PurePath(path)
    suffix = file.suffix.lower()
    if suffix == ".tex":
        from checker.readers.latex import read_latex

        return read_latex(path, text)
    if suffix != ".txt" and (listed_as or file.parent.name == "items"):
        if listed_as == "page" and file.name.startswith("_"):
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
    if not _PROOF.search(text) and not _FACTS.search(text):
        return None
    visible = mask(text).text  # A manual may quote a whole result in a code fence.
    if _STEP.search(visible) and (
        _FACTS.search(visible) or (_PROOF.search(visible) and _TAGGED.search(visible))
    ):
        return "item"
    return None
