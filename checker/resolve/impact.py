"""What a change to some results can affect: result, then fact, then step."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from checker.model.document import Block, Document
from checker.model.outline import Outline
from checker.model.span import Place
from checker.resolve.library import Library


class Quotation(NamedTuple):
    """A fact that links a changed result, or a step that links it with no fact between."""

    kind: str  # "fact" or "step".
    label: str
    place: Place
    source: str  # The changed result.
    steps: tuple[str, ...]  # Those that cite it.


class Affected(NamedTuple):
    id: str
    path: str
    distance: int  # 1 for a direct user.
    via: str  # The result, one nearer to the change, on which it rests.
    quotations: tuple[Quotation, ...] = ()  # Of direct users only.


def impact(
    library: Library, names: Iterable[str], load: Callable[[Outline], Document]
) -> list[Affected]:
    """Nearest first, and among direct users those that quote. Only these are read with `load`."""
    changed = {library.key(name) or name for name in names}
    affected: list[Affected] = []
    seen: set[str] = set()
    queue = [(name, 1) for name in sorted(changed)]
    for via, distance in queue:
        for user in library.users(via):
            if user.id in seen or (user.id in changed and (distance > 1 or user.id == via)):
                continue
            seen.add(user.id)
            quotations = _quotations(library, load(user), changed) if distance == 1 else ()
            affected.append(Affected(user.id, user.path, distance, via, quotations))
            queue.append((user.id, distance + 1))
    return sorted(affected, key=lambda one: (one.distance, not one.quotations, one.id))


def _quotations(library: Library, document: Document, changed: set[str]) -> tuple[Quotation, ...]:
    blocks = [block for result in document.results for block in result.blocks if block.label]
    found = []
    for block in blocks:
        sources = {library.key(name) or name: span for name, span in reversed(block.links)}
        for source in sorted(changed & sources.keys()):
            steps = tuple(step.label for step in blocks if _cites(step, block.label))
            place = document.lines.place(sources[source])
            found.append(Quotation(block.kind, block.label, place, source, steps))
    return tuple(found)


def _cites(step: Block, label: str) -> bool:
    cited = (*step.citations, *step.mentions)
    return step.kind == "step" and any(one.label == label for one in cited)
