"""The `gitlab` format: a Code Quality report."""

import json
from collections.abc import Iterator

from checker.model.report import Report
from checker.report.machines import explained, fingerprinted


def render(report: Report) -> Iterator[str]:
    issues = [
        {
            "check_name": finding.rule,
            "description": explained(finding),
            "severity": "major" if finding.severity == "error" else "minor",
            "fingerprint": fingerprint,
            "location": {
                "path": path,
                "lines": {"begin": finding.place.line, "end": finding.place.end_line},
            },
        }
        for path, finding, fingerprint in fingerprinted(report)
    ]
    yield json.dumps(issues, indent=1) + "\n"
