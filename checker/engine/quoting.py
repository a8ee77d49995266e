"""Compares a result's facts with the statements that they link, in a worker.

The comparison is shown only each file's opening, which ends with its facts. So it can be cached
under those, and an edit to a step, here or in a source, does not cause it again.
"""

from functools import lru_cache

from checker.engine.cache import digest
from checker.engine.documents import document_of
from checker.engine.jobs import Job
from checker.engine.sources import Source
from checker.model.document import Block, Document
from checker.model.finding import Finding
from checker.resolve.changes import statement_blocks
from checker.rules.quotations import check_quotations


def quotation_findings(job: Job, document: Document) -> list[Finding]:
    sources = {name: _opening_of(source) for name, source in job.quoted}
    return check_quotations(_opening(document), sources, job.conventions)


def opening_key(document: Document) -> str:
    if not (blocks := _opening_blocks(document)):
        return digest(b"").hex()
    shape = [document.results[0].kind, *[f"{block.kind} {block.span[0]}" for block in blocks]]
    return digest(" ".join(shape).encode(), document.text[: blocks[-1].span.end].encode()).hex()


@lru_cache(maxsize=3000)
def _opening_of(source: Source) -> Document:
    return _opening(document_of(source, "item"))


def _opening(document: Document) -> Document:
    if not (blocks := _opening_blocks(document)):
        return document._replace(text="", results=())
    result = document.results[0]._replace(blocks=tuple(blocks), front={}, front_spans={})
    text = document.text[: blocks[-1].span.end]
    return document._replace(text=text, results=(result,), findings=())


def _opening_blocks(document: Document) -> list[Block]:
    if document.form != "item" or not document.results:
        return []
    result = document.results[0]
    stated = {block.span for block in statement_blocks(result)}
    kinds = ("given", "goal", "fact")
    return [block for block in result.blocks if block.kind in kinds or block.span in stated]
