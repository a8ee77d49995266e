"""Compares a result's facts with the statements that they link, in a worker.

The comparison is shown only each file's opening, which ends with its facts. So it can be cached
under those, and an edit to a step, here or in a source, does not cause it again.
"""

from functools import lru_cache

from checker.engine.cache import digest
from checker.engine.documents import document_of
from checker.engine.jobs import Job, Role
from checker.engine.sources import Source
from checker.model.document import Block, Document
from checker.model.finding import Finding
from checker.resolve.changes import statement_blocks
from checker.rules.quotations import check_quotations

_KINDS = ("given", "goal", "fact")


def quotation_findings(job: Job) -> list[Finding]:
    sources = {name: _opening_of(source, "item") for name, source in job.quoted}
    return check_quotations(_opening_of(job.source, job.role), sources, job.conventions)


def opening_key(document: Document) -> str:
    blocks, end = _opening_blocks(document)
    shape = [f"{block.kind} {block.span.start}" for block in blocks]
    shape += [result.kind for result in document.results[:1]]
    return digest(" ".join(shape).encode(), document.text[:end].encode()).hex()


@lru_cache(maxsize=2000)
def _opening_of(source: Source, role: Role) -> Document:
    document = document_of(source, role)
    if document.form != "item" or not document.results:
        return document._replace(text="", results=())
    blocks, end = _opening_blocks(document)
    result = document.results[0]._replace(blocks=tuple(blocks), front={}, front_spans={})
    return document._replace(text=document.text[:end], results=(result,), findings=())


def _opening_blocks(document: Document) -> tuple[list[Block], int]:
    """And where the last of them ends."""
    if document.form != "item" or not document.results:
        return [], 0
    result = document.results[0]
    stated = set(map(id, statement_blocks(result)))
    blocks = [block for block in result.blocks if block.kind in _KINDS or id(block) in stated]
    return blocks, blocks[-1].span.end if blocks else 0
