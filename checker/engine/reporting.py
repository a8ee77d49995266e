"""Gathers what the passes found in one file into its report."""

import os
from collections.abc import Sequence
from functools import cache, partial

from checker.engine import records
from checker.engine.baseline import Baseline
from checker.engine.discovery import Layout, Target
from checker.engine.examiner import Examiner, Subject
from checker.engine.grading import grade, severities, silence
from checker.engine.jobs import WHOLE_FILE, Reading, Verdicts
from checker.engine.linking import Linked, link, outlines_of
from checker.engine.options import Options
from checker.engine.recall import Findings, Subjects
from checker.engine.session import Session
from checker.model.finding import Finding
from checker.model.report import Claims, FileReport
from checker.rules import quotations
from checker.rules.catalog import SUBJECTS
from checker.rules.changes import false_pass


def report_files(
    session: Session, subjects: Subjects, more: Findings, options: Options
) -> list[FileReport]:
    """Their claims are counted, not listed. A .txt file that holds no result has no form."""
    linked = link(session, subjects.values(), options.structure_only)
    reporter = _Reporter(session.examiner, session.layout, options)
    return [
        reporter.file(target, subject, linked[target.path], more.get(target.path, ()))
        for target, subject in subjects.items()
    ]


class _Reporter:
    def __init__(self, examiner: Examiner, layout: Layout, options: Options) -> None:
        self._examiner, self._layout, self._options = examiner, layout, options
        self._reading = cache(partial(records.load, Reading))  # Most are alike.
        self._baseline = cache(lambda path: Baseline(path).read())

    def file(
        self, target: Target, subject: Subject, linked: Linked, more: Sequence[Finding]
    ) -> FileReport:
        reading = self._reading(self._examiner.row(subject, "reading"))
        verdicts = Verdicts()
        if not self._options.structure_only:
            verdicts = records.load(Verdicts, self._examiner.row(subject, "verdicts"))
        checked = reading.form == "page" or any(
            (reading.results, reading.references, *verdicts.tally)
        )
        file = FileReport(
            target.shown,
            subject.source.data,
            (),
            Claims(),
            verdicts.tally,
            reading.form,
            reading.results,
            linked.unchecked_links,
            checked=checked,
        )
        findings = [*reading.findings, *verdicts.findings, *linked.findings, *more]
        # A paper's root may only input other files. The closing lines name it all the same.
        if target.named and not (checked or findings or reading.form == "latex"):
            findings.append(self._nothing_checked())
        if not (findings or reading.ignores):
            return file
        file = self._graded(target.path, file, findings, reading)
        errors = sum(f.severity == "error" and f.rule != "check-failed" for f in file.findings)
        if errors and reading.form == "item":
            findings += false_pass(outlines_of(self._examiner, None, [subject])[0], errors)
            file = self._graded(target.path, file, findings, reading)
        return file

    def _nothing_checked(self) -> Finding:
        hint = "a claim is a formula with a relation, such as $2 + 2 = 4$"
        if self._options.structure_only:
            hint = "without --structure-only its calculations would be checked"
        return Finding("nothing-checked", "nothing in this file was checked", WHOLE_FILE, hint)

    def _graded(
        self, path: str, file: FileReport, findings: list[Finding], reading: Reading
    ) -> FileReport:
        settings = self._layout.settings(path)
        levels, ignored = severities(settings, self._options), settings.ignored_in(path)
        shown = every = grade(findings, levels, ignored)
        if reading.ignores:
            unrun = self._unrun(file, findings)
            shown = grade(silence(findings, reading.ignores, unrun), levels, ignored)
        file = file._replace(findings=shown, silenced=len(set(every).difference(shown)))
        baseline = self._layout.baseline(os.path.dirname(path), self._options)
        return self._baseline(baseline).sift(path, file) if baseline else file

    def _unrun(self, file: FileReport, findings: list[Finding]) -> set[str]:
        """The rules that might have fired in a fuller run."""
        subjects = ["Changes and stamps"]
        if self._options.structure_only:
            subjects.append("Claims")
        if file.unchecked_links:
            subjects += ["Names and links", "Dependencies", "Pages"]
        if any(finding.rule in ("check-failed", "claim-abandoned") for finding in findings):
            subjects = list(SUBJECTS)
        names = {rule.name for subject in subjects for rule in SUBJECTS[subject]}
        if self._options.structure_only or file.unchecked_links:
            names |= {rule.name for rule in quotations.RULES}
        return names | {"claim-regressed", "claim-abandoned"}
