"""Tells a change to what a result says from a change to how it is laid out."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

from checker.model.document import Block, Document, Result
from checker.model.vocabulary import CLOSING_HEADINGS, REMARK_HEADINGS

_QUOTE_MARKS = re.compile(r"\n[ \t]*+>[> \t]*+")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_SHOWN_TEXT = re.compile(r"\|(?<=[a-z0-9]\|)[^][|]{0,300}+(?=\]\])")


class StatementChange(NamedTuple):
    id: str
    old: str
    new: str


def statement_blocks(result: Result) -> list[Block]:
    """What a result says to those who cite it. A remark says it in plain prose."""
    stated = [block for block in result.blocks if block.kind == "statement"]
    stated = stated or [block for block in result.blocks if block.kind in ("given", "goal")]
    asides = (*REMARK_HEADINGS, *CLOSING_HEADINGS)
    if stated:
        return stated
    prose = [block for block in result.blocks if block.kind == "prose"]
    return [block for block in prose if block.section not in asides] or prose


def wording(document: Document, blocks: Iterable[Block]) -> str:
    """The text of some blocks on one line, without labels, comments or the marks of a quotation."""
    return " ".join(_unmarked(document, blocks).split())


def fingerprint(document: Document, blocks: Iterable[Block]) -> str:
    """Equal for texts that differ only in spacing, in what is displayed, or in a link's title."""
    text = _SHOWN_TEXT.sub("", _unmarked(document, blocks))
    text = "".join(unicodedata.normalize("NFC", text).split()).replace("$$", "$")
    return blake2b(text.encode("utf-8", "replace"), digest_size=8).hexdigest()


def _unmarked(document: Document, blocks: Iterable[Block]) -> str:
    parts = ["\n" + document.text[block.body.start : block.body.end] for block in blocks]
    # Elsewhere a `>` that begins a line is a wrapped inequality.
    text = "".join([_QUOTE_MARKS.sub("\n", part) if part[1:2] == ">" else part for part in parts])
    return _COMMENT.sub("", text) if document.comments else text


def statement_change(old: Document, new: Document) -> StatementChange | None:
    """How the statement differs between two versions of a result, if it does."""
    if not (old.results and new.results):
        return None
    before, after = statement_blocks(old.results[0]), statement_blocks(new.results[0])
    if fingerprint(old, before) == fingerprint(new, after):
        return None
    return StatementChange(new.results[0].id, wording(old, before), wording(new, after))
