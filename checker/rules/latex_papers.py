"""The rules that read a whole LaTeX paper: labels that do not exist, and circular proofs."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from checker.model.document import Macro
from checker.model.finding import Finding
from checker.model.sketch import Reference
from checker.readers.latex_macros import settled
from checker.readers.latex_paper import Paper, Papers
from checker.resolve.cycles import Cycles, cycle_text
from checker.resolve.spelling import Speller


class Part(NamedTuple):
    """What the rest of its paper adds to the check of one file."""

    macros: tuple[Macro, ...]
    findings: tuple[Finding, ...]


def survey(paths: Iterable[Path], papers: Papers) -> dict[Path, Part]:
    """The parts to check for these `.tex` files: each of them, and all that they include."""
    parts = {}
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
    macros = settled(macro for file in paper.files.values() for macro in file.macros)
    findings = {path: faults[:] for path, faults in paper.faults.items()}
    for path, finding in (*_unknown_labels(paper), *_circles(paper)):
        findings[path].append(finding)
    return {path: Part(macros, tuple(found)) for path, found in findings.items()}


def _unknown_labels(paper: Paper) -> Iterator[tuple[Path, Finding]]:
    known = {label for file in paper.files.values() for label in file.labels}
    sure = paper.whole and not any(file.hides_labels for file in paper.files.values())
    unknown = [
        (path, link)
        for path, file in paper.files.items()
        for link in file.references
        if link.name not in known
    ]
    speller = Speller(known)
    for path, link in unknown:
        place, hint = link.place, speller.hint(link.name)
        message = f"there is no label `{link.name}`"
        if sure:
            yield path, Finding("unknown-label", message, place, hint)
        else:
            yield path, Finding("label-unseen", f"{message} in what could be read", place, hint)


def _circles(paper: Paper) -> Iterator[tuple[Path, Finding]]:
    cites: dict[str, dict[str, tuple[Path, Reference]]] = {}
    for path, file in paper.files.items():
        for link in file.uses:
            cites.setdefault(link.theorem, {}).setdefault(link.name, (path, link))
    cycles = Cycles(lambda theorem: cites.get(theorem, ()))
    for theorem in cites:
        if circle := cycles.through(theorem):
            path, link = cites[theorem][circle[1]]
            message = f"the proof of `{theorem}` rests on itself: {cycle_text(circle)}"
            hint = "prove one of them without the next"
            yield path, Finding("proof-cycle", message, link.place, hint)
