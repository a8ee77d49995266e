"""The safe repairs: they write down what the text already says, and alter nothing else."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from checker.edits.text import Edit, applied, insertion
from checker.model.document import Block, Citation, Document, Link, Result
from checker.model.outline import Outline
from checker.model.span import Span
from checker.model.vocabulary import ID_LISTS, step_number
from checker.readers.front_matter import front_matter_span, read_front_matter
from checker.readers.masking import plain_spaces
from checker.resolve.library import Library
from checker.resolve.outlines import front_names, front_text

# A step or fact that is named for comparison is not one that is relied on.
_COMPARED = re.compile(
    r"\b(?:as in|like|unlike|compare|cf\.|not|without|contrast with)\s+(?:using\s+|use\s+)?"
    r"(?:\[|steps?\s)[^;]{0,30}\Z",
    re.IGNORECASE,
)


class Repair(NamedTuple):
    rule: str  # Whose finding it removes.
    span: Span  # What calls for it.
    title: str  # Or, when there are no edits, why it is not safe.
    edits: tuple[Edit, ...] = ()
    dependency: str = ""


def repairs(document: Document, library: Library | None) -> Iterator[Repair]:
    """Each can be made alone; `together` makes several."""
    for result in document.results if document.form == "item" else ():
        if library and result.front:
            yield from _dependencies(document, result, library)
        yield from _tags(document, result)


def together(document: Document, chosen: Sequence[Repair]) -> list[Edit]:
    edits = [edit for repair in chosen if not repair.dependency for edit in repair.edits]
    names = [repair.dependency for repair in chosen if repair.dependency]
    listing = _listing(document.text, document.results[0], names) if names else None
    return [listing, *edits] if listing else edits


def _tags(document: Document, result: Result) -> Iterator[Repair]:
    usable = {block.label for block in result.blocks if block.kind == "fact"}
    steps = [block for block in result.blocks if block.kind == "step"]
    for step in steps:
        tagged = {cited.label for cited in step.citations}
        for cited in step.mentions if step.tag_lists else ():
            if (
                cited.label in tagged
                or cited.label not in usable
                or (cited.inside and cited.kind == "step")
            ):
                continue
            if _COMPARED.search(document.text, max(cited.span.start - 60, 0), cited.span.start):
                continue
            tagged.add(cited.label)
            rule = f"prose-{cited.kind}-untagged"
            tag = cited.label if cited.kind == "fact" else f"step {cited.label}"
            if cited.kind == "step" and cited.plural and _phase(cited.label) >= _phase(step.label):
                reason = f"tagging {tag} would change this step's phase; tag it, then renumber"
                yield Repair(rule, cited.span, reason)
            else:
                edits = tuple(_tagging(step, within, cited, tag) for within in step.tag_lists)
                yield Repair(rule, cited.span, f"Add {tag} to the tags", edits)
        usable.add(step.label)


def _phase(label: str) -> int:
    return step_number(label)[0]


def _tagging(step: Block, within: Span, cited: Citation, tag: str) -> Edit:
    """After the last citation of its kind in this list, or else at the front."""
    ends = [
        other.span.end
        for other in step.citations
        if other.kind == cited.kind
        and within.start < other.span.start < within.end
        and not any(word.span.start <= other.span.start < word.span.end for word in step.tags)
    ]
    return insertion(max(ends), f", {tag}") if ends else insertion(within.start + 1, f"{tag}, ")


def _dependencies(document: Document, result: Result, library: Library) -> Iterator[Repair]:
    listed = (link.name for key in ID_LISTS for link in front_names(result, key))
    declared = {result.id, "", *map(library.key, listed)}
    for link in (link for block in result.blocks if block.kind == "fact" for link in block.links):
        if (key := library.key(link.name)) in declared or not (target := library.find(key)):
            continue
        declared.add(key)
        objection = _objection(result, key, target, library)
        edit = None if objection else _listing(document.text, result, [key])
        if edit:
            yield Repair("link-undeclared", link.span, f"Add {key} to `deps`", (edit,), key)
        else:
            why = objection or "the list is written in a way that cannot be extended safely"
            yield Repair("link-undeclared", link.span, f"{key} was not added to `deps`: {why}")


def _objection(result: Result, key: str, target: Outline, library: Library) -> str:
    if target.kind == "open-problem":
        return "nothing can rest on an open problem"
    if target.status == "draft" and front_text(result, "status").lower() == "published":
        return "it is a draft, and this result is published"
    # What other facts link counts too, since the same run may add those.
    seen = {key}
    for item in (pending := [target]):
        new = {library.key(name) for name in item.deps + item.quotes} - seen
        if result.id in new:
            return "it rests on this result, so that would close a cycle"
        seen |= new
        pending += filter(None, map(library.find, new))
    return ""


def _listing(text: str, result: Result, names: list[str]) -> Edit | None:
    """Adds names to `deps` in the style of the list, if the YAML then reads as it should."""
    listed = front_names(result, "deps")
    edit = _after(text, listed[-1], names) if listed else _first(text, result, names)
    expected = {**result.front, "deps": [*(link.name for link in listed), *names]}
    read_back = read_front_matter(plain_spaces(applied(text, [edit]))).values
    return edit if read_back == expected else None


def _after(text: str, last: Link, names: list[str]) -> Edit:
    quote = text[last.span.start] if text[last.span.start] in "\"'" else ""
    quoted = [quote + name + quote for name in names]
    margin = text[text.rfind("\n", 0, last.span.start) + 1 : last.span.start]
    if margin.strip() == "-":
        lines = "".join(margin + name + _line_end(text) for name in quoted)
        return insertion(text.index("\n", last.span.end) + 1, lines)
    return insertion(last.span.end, "".join(f", {name}" for name in quoted))


def _first(text: str, result: Result, names: list[str]) -> Edit:
    front = front_matter_span(text) or Span(0, 0)
    quote = '"' if text[slice(*front)].lstrip().startswith("{") else ""
    written = ", ".join(quote + name + quote for name in names)
    if ("deps",) not in result.front_spans:
        return insertion(front.end, f"deps: [{written}]{_line_end(text)}")
    span = Span(*result.front_spans["deps",])
    if text[span.start] == "[":
        return insertion(span.start + 1, written)
    return Edit(span, f"[{written}]" if span.end > span.start else f" [{written}]")


def _line_end(text: str) -> str:
    return "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
