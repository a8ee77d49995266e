"""Reads ordinary Markdown: lecture notes, a paper, a worked solution.

A section is a Result, and so is a theorem with its proof or a problem with its solution. Results
nest by span, outer ones first, and a block belongs to the innermost.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from checker.model.document import BlockKind, Document, Formula, Macro
from checker.model.span import Lines, Span
from checker.readers.front_matter import front_matter_span
from checker.readers.latex_macros import settled
from checker.readers.masking import CODE, MATH, plain_spaces
from checker.readers.notes_arithmetic import CURRENCY, calculations
from checker.readers.notes_layout import KINDS, Layout, Marks, masked, paragraphs, unclosed
from checker.readers.notes_math import scan, trimmed

_QUOTE = re.compile(r"^ {0,3}(?:> ?)+", re.MULTILINE)
_RULE = re.compile(r"^ {0,3}(?:[-*_] ?){3,} *$", re.MULTILINE)
_DEFINITION = re.compile(
    r"\\((?:new|renew|provide)command|DeclareMathOperator|DeclarePairedDelimiter|g?def)\b"
)
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+|[^\n]+\n {0,3}(=+|-+)[^\S\n]*\Z")
_HEADING_LINE = r"^ {0,3}#{1,6}[ \t][^\n]*|^[^\n]+\n {0,3}(?:={3,}|-{3,})[^\S\n]*$"
_NAMES = rf"{'|'.join(KINDS)}|proof|solution|answer"
# "**Theorem 2.1 (Bernoulli).**", but not "Theorem 2 shows that".
_LEAD = re.compile(
    rf"""(?P<mark>[*_]{{0,3}})(?P<word>{_NAMES})\b
    (?:[ ]+(?:of[ ]\w+[ ]?)?[A-Z]?\d*(?:\.\d+)*[a-z]?(?<![ ]))?[*_]{{0,3}}
    (?:[ ]*\([^()\n]*\))?
    (?:[*_]{{0,3}}[ ]*[.:—][*_]{{0,3}}|[*_]{{1,3}}|(?<=[*_])|(?=[^\S\n]*$))""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_LEAD_LINE = rf"^(?=[ ]*[*_]{{1,3}}(?i:{_NAMES})\b|(?:Proof|Solution)[.:])"
_CUT = re.compile(f"{_HEADING_LINE}|{_LEAD_LINE}", re.MULTILINE)
_CONTINUES = re.compile(
    r"\W*(?:step|proof|solution|answer|final|conclusion|verif|check|summary)", re.IGNORECASE
)
_QED = re.compile(r"(?:[∎□■◻]|\bQ\.?E\.?D|\\(?:qed|square|blacksquare|Box))[\s$.*_\\)]*\Z")
_ASKS = re.compile(
    r"\?|\b(?:find|compute|determine|evaluate|calculate|simplify|solve|prove|show|express|what)\b",
    re.IGNORECASE,
)
_ANSWERS = re.compile(r"(?:To|We|Let's|Let us|First|Since|Step)\b")
_GOES_ON = re.compile(r"[-*+] |\(?\w{1,3}[.)] |(?:Then|Moreover|Furthermore|In particular)\b")
# Deeper than any heading: where a theorem that has no heading of its own stands.
_RUN_IN = 7


def read_notes(path: str, text: str) -> Document:
    """
    >>> document = read_notes("notes.md", "**Lemma.** $1 < 2$.\\n\\n*Proof.* Count.")
    >>> [(result.kind, [block.kind for block in result.blocks]) for result in document.results]
    [('lemma', ['statement', 'proof'])]
    """
    plain = _without_front_matter(plain_spaces(text))
    quotes = _quote_marks(plain)
    plain = masked(plain, quotes, " ")
    found = scan(plain)
    plain = masked(plain, [*found.code, *found.comments], " ")
    definitions = dict(_definitions(plain))
    source = masked(plain, definitions, " ")
    formulas = [
        formula._replace(tex=span)
        for formula in found.formulas
        if (span := trimmed(source, *formula.span)).start < span.end
    ]
    prose = masked(source, [formula.outer for formula in found.formulas], " ")
    prose = masked(masked(prose, [formula.outer for formula in formulas], MATH), found.code, CODE)
    sums = [Formula(span, span, False) for span in calculations(prose)]
    signs = [Span(*sign.span()) for run in sums for sign in CURRENCY.finditer(text, *run.span)]
    skipped = sorted([*quotes, *found.code, *found.comments, *definitions, *signs])
    marks = Marks(sorted(formulas + sums), skipped)
    layout = Layout(marks, len(text))
    _arrange(source, prose, list(_pieces(prose, marks)), layout)
    lines = Lines(text)
    findings = tuple(unclosed(text, lines, span) for span in found.unclosed)
    macros = settled(definitions.values())
    comments = tuple(found.comments)
    return Document(path, text, lines, "notes", layout.results(), findings, macros, comments)


def _without_front_matter(text: str) -> str:
    """Notes may also open with a rule, so what follows `---` must look like YAML."""
    span = front_matter_span(text)
    if not span or not re.match(r"\s*(?:#.*\n\s*)*(?:[\w-]+:|\{)", text[slice(*span)]):
        return text
    return masked(text, [Span(0, span.end + 3)], " ")


def _quote_marks(text: str) -> list[Span]:
    """The `>` of quotations. Inside a display that is not quoted, it is a relation."""
    marks: list[Span] = []
    if _QUOTE.search(text):
        displays = [formula.outer for formula in scan(text).formulas]
        quoted = [span for span in displays if _QUOTE.match(text, _line_start(text, span.start))]
        shown = masked(text, sorted(set(displays) - set(quoted)), MATH)
        marks += (Span(*mark.span()) for mark in _QUOTE.finditer(shown))
    return marks


def _line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def _definitions(source: str) -> Iterator[tuple[Span, Macro]]:
    if not _DEFINITION.search(source):
        return
    from checker.readers.latex_tokens import Tokens

    tokens = Tokens(source)
    while definer := _DEFINITION.search(source, tokens.position):
        tokens.position = definer.end()
        if macro := tokens.definition(definer[1]):
            yield Span(definer.start(), tokens.position), macro


def _pieces(prose: str, marks: Marks) -> Iterator[Span]:
    """Headings and paragraphs, in order."""
    position = 0
    ruled = _RULE.sub(lambda rule: " " * len(rule[0]), prose)
    for cut in _CUT.finditer(prose):
        yield from paragraphs(ruled, Span(position, cut.start()), marks)
        if cut[0]:
            yield trimmed(prose, *cut.span())
        position = cut.end()
    yield from paragraphs(ruled, Span(position, len(prose)), marks)


def _level(prose: str, piece: Span) -> tuple[int, int]:
    """A heading's level, or 0, and where its words start."""
    heading = _HEADING.match(prose, *piece)
    if not heading:
        return 0, piece.start
    if heading[1]:
        return len(heading[1]), heading.end()
    return 1 + (heading[2][0] == "-"), piece.start


def _arrange(text: str, prose: str, pieces: list[Span], layout: Layout) -> None:
    levels = [_level(prose, piece) for piece in pieces]
    leads = [_LEAD.match(prose, at, p.end) for p, (_, at) in zip(pieces, levels, strict=True)]
    words = [lead["word"].lower() if lead else "" for lead in leads]
    landmarks = [index for index, word in enumerate(words) if word or levels[index][0]]
    following = dict(zip(landmarks, [*landmarks[1:], len(pieces)], strict=False))
    stated_until, section = 0, ""
    for index, piece in enumerate(pieces):
        (level, start), lead, word = levels[index], leads[index], words[index]
        title = text[start : piece.end].partition("\n")[0].strip("# ") if level else ""
        section = title or section
        if word in KINDS:
            layout.open(level or _RUN_IN, piece.start, KINDS[word], title)
            end = following[index]
            proved = end < len(pieces) and words[end] in ("proof", "solution", "answer")
            rest = [prose[slice(*span)] for span in pieces[index:end]]
            stated_until = end if proved else index + _statement_length(KINDS[word], rest, level)
        elif level and title.lower().startswith("case") and layout.kind:
            layout.open(_RUN_IN + level, piece.start, "case", title)
        elif level and _CONTINUES.match(title):
            layout.close(_RUN_IN + level, piece.start)
        elif level:
            layout.open(level, piece.start, "", title)
        elif index == stated_until and not word and layout.kind not in ("problem", "example"):
            layout.close(_RUN_IN, piece.start)
        kind: BlockKind = "proof" if layout.kind or word == "proof" else "prose"
        kind = "statement" if index < stated_until else kind
        layout.add(kind, section, piece, trimmed(text, lead.end() if lead else start, piece.end))
        if kind == "proof" and _QED.search(text, max(piece.start, piece.end - 40), piece.end):
            layout.close_theorem(piece.end)


def _statement_length(kind: str, texts: list[str], level: int) -> int:
    """How many of these paragraphs state it, when no "Proof" or "Solution" says."""
    if kind == "problem":
        asked = takewhile(lambda text: not _ANSWERS.match(text), texts[:8])
        length = next((n for n, text in enumerate(asked, 1) if _ASKS.search(text)), 1)
        return max(length, 1 + bool(level))
    if level:
        return len(texts)
    return next((n for n, text in enumerate(texts) if n and not _GOES_ON.match(text)), len(texts))
