"""Reduces a LaTeX file to what the rest of its paper needs to know of it."""

import re
from collections.abc import Iterator

from checker.model.sketch import Inclusion, Reference, Sketch
from checker.model.span import Span
from checker.readers.latex import LatexFile, read_file
from checker.readers.latex_paper import INPUT, ROOT

# Ways to make a label without writing `\label{name}`.
_HIDDEN_LABELS = re.compile(r"\\label\s*\{[^{}]*[#\\]|\\externaldocument|\\newtcbtheorem")
_OPTION_LABEL = re.compile(r"\blabel\s*=\s*\{?([^][{},\s]+)")
# A proof may name a theorem without resting on it.
_NOT_A_USE = re.compile(
    r"""\b(?:(?:proofs?|hypothes[ie]s|assumptions?|conditions?|notations?|setting|statement|converse
    |analog(?:ue)?|case|version)\s+(?:of|in|from|to)|(?:as|used|needed|defined|later)\s+in|prov(?:e|es|ing)
    |completes|establishes|implies|see\s+also|cf\.|compare|unlike)\s+(?:the\s+)?(?:\w+\.?[\s~]*)?\Z""",
    re.VERBOSE | re.IGNORECASE,
)


def sketch(path: str, text: str) -> Sketch:
    file = read_file(path, text)
    place = file.document.lines.place
    return Sketch(
        bool(ROOT.search(file.code)),
        tuple(_inclusions(file)),
        file.document.macros,
        (*(label.name for label in file.labels), *_OPTION_LABEL.findall(text)),
        bool(_HIDDEN_LABELS.search(text)),
        tuple(Reference(link.name, place(link.span)) for link in file.references),
        tuple(_uses(file)),
    )


def _inclusions(file: LatexFile) -> Iterator[Inclusion]:
    body = file.code.find(r"\begin{document}")
    for command in INPUT.finditer(file.code):
        yield Inclusion(
            (command["name"] or command["bare"]).strip().strip('"'),
            command["folder"] or "",
            command["command"] in ("usepackage", "RequirePackage"),
            command.start() < body,
            file.document.lines.place(Span(*command.span())),
        )


def _uses(file: LatexFile) -> Iterator[Reference]:
    for result in file.document.results:
        proof = [block for block in result.blocks if result.id and block.kind == "proof"]
        for link in (link for block in proof for link in block.links):
            before = file.code[max(link.span.start - 60, 0) : link.span.start]
            if link.name != result.id and not _NOT_A_USE.search(before):
                yield Reference(link.name, file.document.lines.place(link.span), result.id)
