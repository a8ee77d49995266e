"""Reads one LaTeX file. A section is a Result, and so is a theorem together with its proof.

A theorem's id is its label, and each `\\ref` is a Link. Results nest by span, as in notes.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from checker.model.document import BlockKind, Document, Link
from checker.model.span import Lines, Span
from checker.readers.citations import name_of
from checker.readers.latex_macros import settled
from checker.readers.latex_scan import SECTIONS, Boundary, Scan
from checker.readers.masking import MATH, plain_spaces
from checker.readers.notes_layout import KINDS, Layout, Marks, Scope, masked, paragraphs, unclosed

_LABEL = re.compile(r"\\label\s*(?:\[[^][{}]*\])?\{([^{}#\\]+)\}")
_REFERENCE = re.compile(
    r"\\(?:(?P<list>[cC](?:page)?ref|labelcref)|(?:eq|auto|Auto|page|name|v|V)?ref|[cC]refrange)"
    r"\*?\s*\{(?P<names>[^{}#\\]+)\}|\\hyperref\[(?P<target>[^][#\\]+)\]"
)
_ANNOUNCED = re.compile(r"\b(?:prove|proof of)\s+(?:\w+\.?\s*)?\Z", re.IGNORECASE)
_SHORT_NAMES = {
    "thm": "theorem", "theo": "theorem", "lem": "lemma", "prop": "proposition", "cor": "corollary",
    "def": "definition", "dfn": "definition", "rem": "remark", "rmk": "remark", "note": "remark",
    "conj": "conjecture", "prob": "problem", "exer": "problem", "ques": "problem", "ex": "example",
}  # fmt: skip
_PROOFS = re.compile(r"\w*proof\w*|pf|sol(?:ution|n)?|answer", re.IGNORECASE)
# These only arrange text. Any other environment may be a theorem declared in another file.
_ARRANGING = re.compile(
    r"(?:document|itemize|enumerate|description|\w*(?:enum|item|list)|center|flush\w+|quot\w+"
    r"|tabular\w*|\w*table|\w*figure|minipage|multicols|columns?|subequations|small|frame)\*?"
)
_OUTSIDE_SECTIONS = len(SECTIONS) + 1


class LatexFile(NamedTuple):
    document: Document
    code: str  # The text with its comments, verbatim parts and definitions blanked.
    labels: tuple[Link, ...]
    references: tuple[Link, ...]


def read_latex(path: str, text: str) -> Document:
    r"""
    >>> text = r"\begin{lemma}\label{a} $1 < 2$. \end{lemma} \begin{proof} Count. \end{proof}"
    >>> [(lemma.id, [b.kind for b in lemma.blocks]) for lemma in read_latex("a.tex", text).results]
    [('a', ['statement', 'proof'])]
    """
    return read_file(path, text).document


@lru_cache(maxsize=4)  # A file is sketched, and then checked.
def read_file(path: str, text: str) -> LatexFile:
    plain, lines = plain_spaces(text), Lines(text)
    scan = Scan(plain)
    body = _body(scan.boundaries, text)
    # A line that holds only a comment is not a blank line, so its line end goes with it.
    comments = [_with_own_line(plain, comment) for comment in scan.comments]
    code = masked(plain, [*comments, *scan.inert, Span(body.end, len(text))], " ")
    ties = [Span(*tie.span()) for tie in re.finditer(r"(?<!\\)~", code)]
    labels = tuple(Link(name_of(label[1]), Span(*label.span())) for label in _LABEL.finditer(code))
    references = tuple(_references(code))

    bounds = [
        boundary for boundary in scan.boundaries if body.start <= boundary.span.start < body.end
    ]
    cuts = [boundary for boundary in bounds if not _ARRANGING.fullmatch(boundary.name)]
    markup = [*scan.markup, *(b.span for b in bounds if _ARRANGING.fullmatch(b.name))]
    marks = Marks(scan.formulas, sorted([*scan.comments, *scan.inert, *markup, *ties]), references)
    prose = masked(code, [*ties, *(_with_own_line(code, span) for span in markup)], " ")
    prose = masked(prose, [formula.outer for formula in scan.formulas], MATH)
    arrangement = _Arrangement(code, prose, Layout(marks, len(text)), scan.theorems)
    arrangement.read(body, cuts)

    opened = [span for span in scan.unclosed if body.start <= span.start < body.end]
    findings = tuple(unclosed(text, lines, span) for span in opened)
    results, macros = arrangement.layout.results(), settled(scan.macros)
    document = Document(path, text, lines, "latex", results, findings, macros, (*scan.comments,))
    return LatexFile(document, code, labels, references)


def _body(boundaries: list[Boundary], text: str) -> Span:
    """A manual may quote `\\end{document}`, so one that starts a line is preferred."""
    edges = [edge for edge in boundaries if edge.name == "document"]
    start = next((edge.span.end for edge in edges if edge.kind == "begin"), 0)
    ends = [edge.span.start for edge in edges if edge.kind == "end" and edge.span.start >= start]
    last = ends[-1] if ends else len(text)
    return Span(start, next((end for end in ends if text[end - 1] == "\n"), last))


def _with_own_line(text: str, span: Span) -> Span:
    before = text[max(span.start - 80, 0) : span.start]
    margin = before.rstrip(" \t")
    if not margin.endswith("\n"):
        return span
    return Span(span.start - (len(before) - len(margin)) - 1, span.end)


def _references(code: str) -> Iterator[Link]:
    for found in _REFERENCE.finditer(code):
        names = found["names"] or found["target"]
        for name in names.split(",") if found["list"] else [names]:
            if name.strip():
                yield Link(name_of(name), Span(*found.span()))


def _kind(environment: str, declared: dict[str, str]) -> str:
    for name in (declared.get(environment, "").lower(), environment.lower()):
        words = sorted(KINDS, key=len, reverse=True)
        kinds = [KINDS[word] for word in words if word in name]
        kinds += [kind for short, kind in _SHORT_NAMES.items() if name.startswith(short)]
        if kinds:
            return kinds[0]
    return (
        "case" if environment.startswith("case") else "theorem" if environment in declared else ""
    )


class _Open(NamedTuple):
    environment: str
    kind: BlockKind
    kept_end: int | None = None  # Where a theorem ends whose proof comes much later.


class _Arrangement:
    """Deals a file's paragraphs out to its sections and theorems."""

    def __init__(self, code: str, prose: str, layout: Layout, declared: dict[str, str]) -> None:
        self.code, self.prose, self.layout, self.declared = code, prose, layout, declared
        self.section = ""
        self.open: list[_Open] = []
        self.labelled: dict[str, Scope] = {}
        self.unproved: dict[int, Scope] = {}  # The last theorem at each depth.

    def read(self, body: Span, boundaries: list[Boundary]) -> None:
        position = body.start
        for boundary in boundaries:
            self._text(Span(position, boundary.span.start))
            if boundary.kind == "section":
                self._section(boundary)
            elif boundary.kind == "end":
                self._end(boundary)
            elif _PROOFS.fullmatch(boundary.name):
                self._proof(boundary, position)
            else:
                self._theorem(boundary)
            position = boundary.span.end
        self._text(Span(position, body.end))

    @property
    def _depth(self) -> int:
        return _OUTSIDE_SECTIONS + len(self.open)

    def _title(self, boundary: Boundary) -> str:
        return " ".join(self.code[slice(*boundary.title)].split()) if boundary.title else ""

    def _text(self, span: Span) -> None:
        kind, scope = self.open[-1].kind if self.open else "prose", self.layout.stack[-1]
        if kind == "statement" and not scope.id and not scope.blocks:
            self._name(scope, span)
        for paragraph in paragraphs(self.prose, span, self.layout.marks):
            self.layout.add(kind, self.section, paragraph, paragraph)

    def _name(self, scope: Scope, span: Span) -> None:
        """A label in a formula or after an `\\item` names that part, not the theorem."""
        for label in _LABEL.finditer(self.code, *span):
            if self.code.find(r"\item", span.start, label.start()) >= 0:
                return
            if self.prose[label.start()] != MATH:
                scope.id = name_of(label[1])
                self.labelled[scope.id] = scope
                return

    def _section(self, boundary: Boundary) -> None:
        if not self.open:
            self.section = self._title(boundary)
            level = SECTIONS.index(boundary.name) + 1
            self.layout.open(level, boundary.span.start, "", self.section)
            self.unproved.clear()

    def _theorem(self, boundary: Boundary) -> None:
        kind, depth = _kind(boundary.name, self.declared), self._depth
        scope = self.layout.open(depth, boundary.span.start, kind, self._title(boundary))
        if kind not in ("remark", "definition", "case"):
            self.unproved[depth] = scope
        around = self.open[-1].kind if self.open else "prose"
        self.open.append(_Open(boundary.name, around if kind in ("", "case") else "statement"))

    def _proof(self, boundary: Boundary, after: int) -> None:
        start, title = boundary.span.start, self._title(boundary)
        named = [link.name for link in _references(title)] or self._announced(Span(after, start))
        scope = self.unproved.pop(self._depth, None)
        if named or re.search(r"\bof\b(?! (?:the )?proof)", title, re.IGNORECASE):
            scope = self.labelled.get(named[0]) if named else None
        if self.open and self.layout.stack[-1].kind == "problem":
            scope = self.layout.stack[-1]  # A solution written inside its exercise.
        if scope is None:
            scope = self.layout.open(self._depth, start, "theorem", title)
            scope.id, kept_end = named[0] if named else "", None
        else:
            kept_end = None if scope is self.layout.scopes[-1] else scope.end
            self.layout.reopen(scope, self._depth)
        self.open.append(_Open(boundary.name, "proof", kept_end))

    def _announced(self, span: Span) -> list[str]:
        """The label in "We can now prove Theorem 3.", just before a proof."""
        links = self.layout.marks.links
        last = bisect_left(links, span.end, key=lambda link: link.span.start) - 1
        if last < 0 or (at := links[last].span.start) < span.start:
            return []
        return [links[last].name] if _ANNOUNCED.search(self.prose, max(at - 40, 0), at) else []

    def _end(self, boundary: Boundary) -> None:
        # An environment that was left open ends with the one around it.
        names = [opened.environment for opened in self.open[-8:]]
        while self.open and (boundary.name in names or boundary.name == "restatable"):
            closed = self.open.pop()
            self.layout.close(self._depth, closed.kept_end or boundary.span.end)
            if boundary.name in (closed.environment, "restatable"):
                return
