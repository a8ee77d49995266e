"""The open files and the engine's session. Only the server's one working thread touches it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from checker.edits.repairs import together
from checker.edits.text import Edit
from checker.engine.documents import text_of
from checker.engine.editing import document_at, library_at, renumbered, wanted_repairs
from checker.engine.options import Options
from checker.engine.session import Session
from checker.lsp.carrying import carried
from checker.lsp.navigation import claim_at, destination, explanation, target_at
from checker.model.outline import Outline
from checker.model.report import CannotCheckError, FileReport, Graded
from checker.model.span import Place, Span
from checker.rules import verdicts

_MOST_PREVIEWED = 1500
_ON_CLAIMS = {rule.name for rule in verdicts.RULES}


class Checked(NamedTuple):
    findings: list[Graded]
    items: dict[str, Outline]  # The results that the file may link.
    claims: int = 0


class Action(NamedTuple):
    title: str
    edits: dict[str, list[Edit]]  # By path.
    kind: str = "quickfix"
    refused: str = ""


class Desk:
    def __init__(self, options: Options) -> None:
        self.session = Session(options)
        self._texts: dict[str, str] = {}
        self._reports: dict[str, FileReport] = {}

    def check(self, path: str, text: str, glance: bool = False) -> Checked:
        """A glance checks the structure, and keeps what the last full check said of claims."""
        self._texts[path] = text
        try:
            if self.session.layout.excludes(path):
                return Checked([], {})
            files = self.session.check_text(path, text, structure_only=glance).files
            library = library_at(self.session, path)
        except CannotCheckError as error:  # Broken settings, most often.
            self._reports.pop(path, None)
            return Checked([Graded("check-failed", "error", str(error), Place(1, 1, 1, 1))], {})
        report = next((file for file in files if file.path == path), FileReport(path, b""))
        # An editor opens every README, and nobody takes its silence for a pass.
        findings = [finding for finding in report.findings if finding.rule != "nothing-checked"]
        if not glance:
            self._reports[path] = report
        elif last := self._reports.get(path):
            on_claims = [finding for finding in last.findings if finding.rule in _ON_CLAIMS]
            findings += carried(on_claims, last.text, report.text)
        return Checked(findings, library.items if library else {}, sum(report.tally))

    def close(self, path: str) -> None:
        self._texts.pop(path, None)
        self._reports.pop(path, None)
        self.session.reload(path)

    def reload(self, paths: set[str] | None = None) -> None:
        """Takes up changes on disk, to these files or to any. Open files keep their text."""
        if paths is not None and all(path.endswith((".md", ".tex")) for path in paths):
            for path in paths - self._texts.keys():
                self.session.reload(path)
            return
        self.session.reload()
        for path, text in self._texts.items():
            with suppress(CannotCheckError):  # The file's own check reports it.
                self.session.check_text(path, text, structure_only=True)

    def text(self, path: str) -> str:
        return self._texts.get(path) or text_of(self.session.source(path))

    def hover(self, path: str, offset: int) -> tuple[Place, str] | None:
        document = document_at(self.session, path)
        claims = self._reports[path].claims if path in self._reports else ()
        if claim := claim_at(claims, document.lines.place(Span(offset, offset))):
            return claim.place, explanation(claim)
        if target := target_at(document, offset, library_at(self.session, path)):
            other = document_at(self.session, target.path)
            if span := destination(other, target.label):
                title = "" if target.label or not other.results else other.results[0].title
                preview = f"{title}\n\n{other.text[slice(*span)]}".strip()
                return document.lines.place(target.span), preview[:_MOST_PREVIEWED]
        return None

    def definition(self, path: str, offset: int) -> tuple[str, Span] | None:
        document = document_at(self.session, path)
        target = target_at(document, offset, library_at(self.session, path))
        span = target and destination(document_at(self.session, target.path), target.label)
        return (target.path, Span(span.start, span.start)) if target and span else None

    def actions(self, path: str, selected: Span) -> Iterator[Action]:
        """The repairs on the selected lines, all of them at once, and renumbering."""
        document = document_at(self.session, path)
        lines = document.lines.place(selected)
        made, _ = wanted_repairs(self.session, document)
        for repair in made:
            if lines.line <= document.lines.place(repair.span).line <= lines.end_line:
                yield Action(repair.title, {path: list(repair.edits)})
        if made:
            edits = {path: together(document, made)}
            yield Action("Make all safe repairs", edits, "source.fixAll.precheck")
        done = renumbered(self.session, [path])
        if done.edits:
            # An edit to a file that is not open must fit what is on disk now.
            self.reload()
            done = renumbered(self.session, [path])
        if done.edits or done.refusals:
            refused = "".join(refusal.reason for refusal in done.refusals.values())
            yield Action("Renumber the steps", done.edits, refused=refused)
