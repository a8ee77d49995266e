"""A document's Markdown as HTML, with its formulas typeset and its citations linked.

Each formula, link and citation gives way to a numbered token while markdown-it runs, so that
the reader's idea of where they lie is the only one. Tokens never reach an attribute: images,
link titles and a fence's language are not rendered.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from checker.model.document import Block, Citation, Document, Formula, Link
from checker.model.span import Span
from checker.readers.masking import plain_spaces
from checker.site.contents import Contents
from checker.site.entries import Entry, is_web_address
from checker.site.evidence import Evidence
from checker.site.formulas import Mark, badge

_TOKEN = re.compile("([(\\[]?)\ue001([0-9]{1,9})\ue002([.,;:)\\]]*)")
_OWN_LETTERS = re.compile("[\ue001\ue002]")
_PLAIN_PARAGRAPH = re.compile(
    r"[A-Za-z(\ue001](?:[^\n*_`\\<&|\]]|\](?!\()|\n(?=[A-Za-z(\ue001]))*+"
)

_Insert = tuple[Span, list[str]]  # HTML for a span of the text, cut where a line may break.


def _fence(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    code = f"<pre><code>{escape(tokens[index].content)}</code></pre>"
    if not tokens[index].info.strip().startswith("tikz"):
        return code
    return f"<figure>{code}<figcaption>A TikZ figure, shown as its source</figcaption></figure>"


def _link_open(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return f'<a href="{escape(str(tokens[index].attrs["href"]))}" rel="noreferrer">'


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return is_web_address(url)


_MARKDOWN = _Markdown("commonmark", {"html": False})
_MARKDOWN.enable("table").disable(["image", "code", "reference", "lheading"])
_MARKDOWN.add_render_rule("fence", _fence)
_MARKDOWN.add_render_rule("link_open", _link_open)
_markdown = cache(_MARKDOWN.render)  # A statement is shown twice.


def anchor(kind: str, label: str) -> str:
    return f"step-{label}" if kind == "step" else label


def anchors(document: Document) -> set[str]:
    blocks = (block for result in document.results for block in result.blocks)
    return {anchor(b.kind, b.label or b.kind) for b in blocks if b.label or b.kind == "given"}


class Prose:
    """Renders the blocks of one document. `home` is where its facts and steps are, if not here."""

    def __init__(
        self,
        contents: Contents,
        entry: Entry,
        evidence: Sequence[Evidence],
        home: str = "",
    ) -> None:
        self.contents, self.entry, self.home = contents, entry, home
        self.text = _OWN_LETTERS.sub("\ufffd", plain_spaces(entry.document.text))
        self.anchors = anchors(entry.document)
        self._evidence = sorted(evidence, key=lambda shown: shown.at)
        self._offsets = [shown.at for shown in self._evidence]

    def render(self, blocks: Sequence[Block], inline: bool = False) -> Markup:
        """Consecutive blocks are rendered as one text, since a list may span several."""
        start, end = blocks[0].body.start, blocks[-1].body.end
        inserts = [insert for block in blocks for insert in self._inserts(block)]
        inserts += ((span, []) for span in self.entry.document.comments)
        parts: list[str] = []
        tokens: dict[str, list[str]] = {}
        for span, pieces in sorted(inserts, key=lambda insert: insert[0]):
            if start <= span.start and span.end <= end:  # Else it is inside an earlier one.
                parts.append(self.text[start : span.start])
                if pieces:
                    parts.append(f"\ue001{len(tokens)}\ue002")
                    tokens[str(len(tokens))] = pieces
                start = span.end
        source = "".join([*parts, self.text[start:end]]).strip()
        if inline:
            html = _MARKDOWN.renderInline(source)
        elif _PLAIN_PARAGRAPH.fullmatch(source):  # As most are, and markdown-it is slow.
            html = f"<p>{escape(source, quote=False)}</p>"
        else:
            html = _markdown(source)
        return Markup(_TOKEN.sub(lambda at: _glued(at[1], tokens.get(at[2], [""]), at[3]), html))

    def cite(self, citation: Citation, text: str) -> Markup:
        name = anchor(citation.kind, citation.label)
        if name not in self.anchors:
            return Markup(escape(text))
        return Markup(f'<a class="cite" href="{self.home}#{name}">{escape(text)}</a>')

    def _inserts(self, block: Block) -> Iterator[_Insert]:
        for formula in block.formulas:
            yield formula.outer, self._formula(formula)
        for link in block.links:
            yield link.span, [self._link(link)]
        for cited in (*block.mentions, *block.elsewhere):
            if not cited.inside:
                cite = self._cite_elsewhere if cited.result else self.cite
                yield cited.span, [cite(cited, self.text[slice(*cited.span)])]
        for span in (*block.tag_lists, *filter(None, [block.qed])):
            yield span, []
        placed = {shown.at for formula in block.formulas for shown in self._within(formula.outer)}
        for shown in self._within(block.body):
            if shown.at not in placed:
                yield Span(shown.at + 1, shown.at + 1), [badge(shown.mark(None))]

    def _within(self, span: Span) -> Sequence[Evidence]:
        first, last = (bisect_left(self._offsets, offset) for offset in span)
        return self._evidence[first:last]

    def _formula(self, formula: Formula) -> list[str]:
        marks: list[Mark] = [
            shown.mark(shown.at - formula.span.start if shown.claim.sign else None)
            for shown in self._within(formula.outer)
        ]
        tex = self.text[slice(*formula.span)]
        return self.contents.typesetter.pieces(tex, formula.display, marks)

    def _link(self, link: Link) -> str:
        written = self.text[link.span.start + 2 : link.span.end - 2].partition("|")[2]
        shown = self.contents.typesetter.line(written) if written.strip() else None
        forward = link.name in self.entry.forward
        target = self.contents.find(link.name, self.entry)
        if target is None:
            why = "Planned, not yet written" if forward else "Not on this site"
            return f'<span class="absent" title="{why}">{shown or escape(link.name)}</span>'
        return self.contents.link(target, shown or target.brief, forward)

    def _cite_elsewhere(self, citation: Citation, text: str) -> Markup:
        target, name = (
            self.contents.find(citation.result, self.entry),
            anchor("step", citation.label),
        )
        if target is None or name not in anchors(target.document):
            return Markup(escape(text))
        return Markup(f'<a href="../{target.href}#{name}">{escape(text)}</a>')


def _glued(before: str, pieces: list[str], after: str) -> str:
    """Browsers break a line on either side of <math>, which would strand the punctuation."""
    if not pieces[0].startswith("<math"):
        return before + "".join(pieces) + after
    pieces = [before + pieces[0], *pieces[1:]]
    pieces[-1] += after
    return "".join(
        piece if piece.startswith("<") and piece.endswith("</math>") else _unbroken(piece)
        for piece in pieces
    )


def _unbroken(html: str) -> str:
    return f'<span class="glued">{html}</span>'
