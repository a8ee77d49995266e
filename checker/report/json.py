"""The `json` format; see docs/commands.md."""

import json
from collections.abc import Iterator

from checker.model.report import Report


def render(report: Report) -> Iterator[str]:
    summary = {
        "files": len(report.files),
        "errors": report.count("error"),
        "warnings": report.count("warning"),
        "unchecked_links": sum(file.unchecked_links for file in report.files),
        "claims": report.tally._asdict(),
        "results": sum(file.results for file in report.files),
        "unchecked_files": [file.path for file in report.files if not file.checked],
        "silenced": sum(file.silenced for file in report.files),
    }
    findings = [
        {"rule": finding.rule, "severity": finding.severity, "message": finding.message}
        | {"path": file.path, **finding.place._asdict()}
        | {"hint": finding.hint or None, "notes": finding.notes}
        for file, finding in report.findings()
    ]
    yield f'{{"version": 1,\n"summary": {json.dumps(summary)},\n"findings": ['
    yield ",".join(f"\n{json.dumps(finding)}" for finding in findings)
    yield '],\n"claims": ['
    comma = ""
    for file in report.files:
        if file.claims.lines:
            # Each line is an object already, and lacks only its path.
            opening = f'\n{{"path": {json.dumps(file.path)}, '
            yield comma + opening + file.claims.lines[1:].decode().replace("\n{", "," + opening)
            comma = ","
    yield "]}\n"
