"""The rules that read a whole LaTeX paper: labels that do not exist, and circular proofs."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from checker.model.document import Link, Macro
from checker.model.finding import Finding
from checker.readers.latex import LatexFile
from checker.readers.latex_paper import Load, Paper, Papers
from checker.readers.latex_tokens import settled
from checker.resolve.cycles import Cycles, cycle_text
from checker.resolve.spelling import Speller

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


class Part(NamedTuple):
    """What the rest of its paper adds to the check of one file."""

    macros: tuple[Macro, ...]
    findings: tuple[Finding, ...]


def survey(paths: Iterable[Path], load: Load) -> dict[Path, Part]:
    """The parts to check for these `.tex` files: each of them, and all that they include."""
    papers, parts = Papers(load), {}
    surveyed: dict[Path, dict[Path, Part]] = {}
    for path in paths:
        if not (paper := papers.around(path)):
            parts[path] = Part((), ())
            continue
        root = next(iter(paper.files))
        if root not in surveyed:
            surveyed[root] = _parts(paper)
        for file in paper.reached_from(path):
            if file.suffix.lower() == ".tex":
                parts.setdefault(file, surveyed[root][file])
    return parts


def _parts(paper: Paper) -> dict[Path, Part]:
    macros = settled(macro for file in paper.files.values() for macro in file.document.macros)
    findings = {path: faults[:] for path, faults in paper.faults.items()}
    for path, finding in (*_unknown_labels(paper), *_circles(paper)):
        findings[path].append(finding)
    return {path: Part(macros, tuple(found)) for path, found in findings.items()}


def _unknown_labels(paper: Paper) -> Iterator[tuple[Path, Finding]]:
    texts = [file.document.text for file in paper.files.values()]
    known = {label.name for file in paper.files.values() for label in file.labels}
    known.update(name for text in texts for name in _OPTION_LABEL.findall(text))
    sure = paper.whole and not any(map(_HIDDEN_LABELS.search, texts))
    unknown = [
        (path, link)
        for path, file in paper.files.items()
        for link in file.references
        if link.name not in known
    ]
    speller = Speller(known)
    for path, link in unknown:
        place = paper.files[path].document.lines.place(link.span)
        hint = speller.hint(link.name)
        message = f"there is no label `{link.name}`"
        if sure:
            yield path, Finding("unknown-label", message, place, hint)
        else:
            yield path, Finding("label-unseen", f"{message} in what could be read", place, hint)


def _uses(file: LatexFile) -> Iterator[tuple[str, Link]]:
    """Each theorem's label, with each reference that its proof rests on."""
    for result in file.document.results:
        proof = [block for block in result.blocks if result.id and block.kind == "proof"]
        for link in (link for block in proof for link in block.links):
            before = file.code[max(link.span.start - 60, 0) : link.span.start]
            if link.name != result.id and not _NOT_A_USE.search(before):
                yield result.id, link


def _circles(paper: Paper) -> Iterator[tuple[Path, Finding]]:
    cites: dict[str, dict[str, tuple[Path, Link]]] = {}
    for path, file in paper.files.items():
        for theorem, link in _uses(file):
            cites.setdefault(theorem, {}).setdefault(link.name, (path, link))
    cycles = Cycles(lambda theorem: cites.get(theorem, ()))
    for theorem in cites:
        if circle := cycles.through(theorem):
            path, link = cites[theorem][circle[1]]
            message = f"the proof of `{theorem}` rests on itself: {cycle_text(circle)}"
            place = paper.files[path].document.lines.place(link.span)
            hint = "prove one of them without the next"
            yield path, Finding("proof-cycle", message, place, hint)
