"""Runs the passes over one file, in a worker."""

from contextlib import suppress

from checker.engine import records
from checker.engine.attempts import Attempts
from checker.engine.documents import UnreadableError, document_of, text_of
from checker.engine.ignores import find_ignores
from checker.engine.jobs import Ignore, Job, Reading, Rows, Sketched, abandonment
from checker.engine.outlines import dump_outline
from checker.engine.quoting import opening_key, quotation_findings
from checker.engine.serving import Announce
from checker.engine.sources import relations_key, source_of
from checker.engine.worker_cache import new_tables, open_cache
from checker.model.document import Document
from checker.model.finding import Finding
from checker.model.outline import Outline
from checker.model.report import Claims
from checker.model.sketch import Sketch
from checker.resolve import outline
from checker.rules import check_document


def examine(job: Job, announce: Announce) -> Rows:
    open_cache(job.cache)
    attempts, rows = Attempts(job, announce), Rows({}, {})

    def keep(key: bytes, row: bytes) -> None:
        (rows.passing if attempts.failures else rows.final)[key] = row

    if "sketch" in job.keys:
        drawn = attempts.run("its references", lambda: _sketch(job))
        failed = tuple(attempts.findings("its references"))
        keep(job.keys["sketch"], records.dump(Sketched(drawn, failed)))
        return rows
    if "quotations" in job.keys:
        found = attempts.run("its facts", lambda: quotation_findings(job))
        if cause := attempts.failures.get("its facts"):
            found = [abandonment("whether its facts agree with their sources was", cause)]
        keep(job.keys["quotations"], records.dump(found or ()))
        rows.final.update(new_tables())
        return rows
    opened = attempts.run("this file", lambda: _open(job))
    document = opened if isinstance(opened, Document) else None
    if "outline" in job.keys:
        outlined = document and attempts.go_on("its links", lambda: _outline(document))
        keep(job.keys["outline"], dump_outline(outlined or _outline_of_nothing(job)))
    if "reading" in job.keys:
        reading = attempts.go_on("its structure", lambda: _reading(opened)) or Reading("unread")
        failed = tuple(attempts.findings("this file", "its links", "its structure"))
        reading = reading._replace(findings=reading.findings + failed) if failed else reading
        keep(job.keys["reading"], records.dump(reading))
    if "verdicts" in job.keys:
        from checker.engine.judging import Hearing

        hearing = Hearing(document, attempts)
        if job.share and hearing.undecided:
            return rows._replace(problems=hearing.undecided)
        verdicts, claims = hearing.conclude()
        keep(job.keys["verdicts"], records.dump(verdicts))
        if "claims" in job.keys:
            keep(job.keys["claims"], Claims.of(claims).lines)
        if job.cache:
            keep(relations_key(job.source), b"")
    rows.final.update(attempts.news | new_tables())
    return rows


def _open(job: Job) -> Document | Reading:
    """The document, or all that there is to say of a file that gives none."""
    if job.role == "page-text":
        from checker.readers import is_page_text

        if not is_page_text(job.source.data.decode("utf-8-sig", "replace")):
            return Reading("")
    try:
        return document_of(job.source, job.role)
    except UnreadableError as error:
        return Reading("unread", findings=(error.finding,))


def _outline(document: Document) -> Outline:
    return outline(document, opening_key(document))


def _sketch(job: Job) -> Sketch | None:
    """Whatever a paper inputs is LaTeX, whatever its suffix."""
    from checker.readers.latex_sketch import sketch

    with suppress(UnreadableError):
        return sketch(job.source.path, text_of(job.source))
    return None


def _outline_of_nothing(job: Job) -> Outline:
    """A file that cannot be read keeps its name, so that its users are not blamed."""
    return outline(document_of(source_of(job.source.path, b""), job.role))


def _reading(opened: Document | Reading | None) -> Reading | None:
    if not isinstance(opened, Document):
        return opened
    comments = list(find_ignores(opened))
    findings = check_document(opened) + [each for each in comments if isinstance(each, Finding)]
    # Notes have no links that we could follow; a paper's are its references.
    blocks = [b for result in opened.results for b in result.blocks if opened.form == "latex"]
    return Reading(
        opened.form,
        len(opened.results) if opened.form in ("item", "page-text") else 0,
        sum(len(block.links) for block in blocks),
        tuple(findings),
        tuple(each for each in comments if isinstance(each, Ignore)),
    )
