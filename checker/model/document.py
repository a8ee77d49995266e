"""What every reader produces, whatever the input format. All spans index `Document.text`."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from checker.model.finding import Finding
from checker.model.span import Lines, Offsets, Span, record

Form = Literal["item", "page", "page-text", "notes", "latex"]
FrontPath = tuple[str | int, ...]
BlockKind = Literal[
    "statement",  # Under Statement, Definition, Example, or in a theorem environment.
    "references",  # Under "Statement references" and the like.
    "given",
    "goal",
    "fact",
    "technique",
    "step",
    "proof",  # Any other paragraph of a proof or a solution.
    "prose",  # Remarks, a page's summary, the running text of notes.
]


class Formula(NamedTuple):
    """There are too many to give each two spans before they are asked for."""

    tex: Offsets  # The TeX alone.
    whole: Offsets  # With its delimiters.
    display: bool

    @property
    def span(self) -> Span:
        return record(Span, self.tex)

    @property
    def outer(self) -> Span:
        return record(Span, self.whole)


class Link(NamedTuple):
    """`[[name]]` or `[[name|shown]]`, or a LaTeX `\\ref`."""

    name: str
    span: Span


class Citation(NamedTuple):
    """One fact or step, named in a tag list or in prose."""

    kind: Literal["fact", "step"]
    label: str  # "F1" or "2.1"; a fact's letter is upper case.
    span: Span  # Of the label alone; for the inside of a range, of the whole range.
    plural: bool = False  # In a list or range, which the phase rule does not count.
    inside: bool = False  # Not written out: it lies between the ends of a range.
    result: str = ""  # In "step 4.1 of [[other]]", the link's name.


class Tag(NamedTuple):
    """A tag that is not a citation, such as `algebra` or `assume-case even`."""

    word: str  # Lower case.
    note: str
    span: Span


class Block(NamedTuple):
    """A paragraph, or the paragraphs of one fact or step."""

    kind: BlockKind
    section: str  # The heading above it, in its standard spelling when it has one.
    span: Span  # All of it, label and tags included.
    body: Span  # After the label or lead word.
    label: str = ""
    formulas: tuple[Formula, ...] = ()
    links: tuple[Link, ...] = ()
    mentions: tuple[Citation, ...] = ()  # Citations in its prose.
    citations: tuple[Citation, ...] = ()  # Citations in its tag list.
    tags: tuple[Tag, ...] = ()
    skipped: tuple[Span, ...] = ()  # Parts of the body that are not prose: tag lists, code, ∎.
    tag_lists: tuple[Span, ...] = ()  # With their brackets; a step may repeat its list.
    qed: Span | None = None
    elsewhere: tuple[Citation, ...] = ()  # Steps that its prose says are of another proof.


class Result(NamedTuple):
    """One result. In notes, one section or theorem: the reach of a hypothesis."""

    id: str
    kind: str  # "theorem", "false-statement", ...; empty when the text does not say.
    title: str
    span: Span
    blocks: tuple[Block, ...]
    # Front matter; empty when absent or broken. Scalars are strings, but for None, True and False.
    front: Mapping[str, Any] = {}
    # Where its values stand, two levels deep: ("deps",), ("deps", 0), ("verification", "judge").
    front_spans: Mapping[FrontPath, Offsets] = {}


class Macro(NamedTuple):
    name: str  # Without its backslash.
    arity: int
    body: str


class Document(NamedTuple):
    path: str
    text: str  # As saved, line ends included, less a byte-order mark.
    lines: Lines
    form: Form
    results: tuple[Result, ...]
    findings: tuple[Finding, ...] = ()  # Faults met while reading.
    macros: tuple[Macro, ...] = ()
    comments: tuple[Span, ...] = ()  # `<!-- ... -->`, outside code and mathematics.
