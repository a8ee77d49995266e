"""The `sarif` format: SARIF 2.1.0, within what GitHub's code scanning accepts."""

import json
import re
from collections.abc import Iterator
from urllib.parse import quote

from checker.model.report import Graded, Report
from checker.model.version import VERSION
from checker.report.machines import explained, fingerprinted
from checker.rules.catalog import RULES
from checker.rules.rule import Rule

MAX_RESULTS = 25_000  # GitHub rejects a run with more.
MAX_DESCRIPTION = 1024


def render(report: Report) -> Iterator[str]:
    found = sorted(fingerprinted(report), key=lambda each: each[1].severity != "error")
    names = sorted({finding.rule for _, finding, _ in found})
    invocation: dict[str, object] = {"executionSuccessful": report.status != 2}
    if found[MAX_RESULTS:]:
        said = f"{len(found) - MAX_RESULTS} more findings were left out"
        invocation["toolExecutionNotifications"] = [{"message": {"text": said}}]
    driver = {"name": "precheck", "version": VERSION, "rules": [_rule(RULES[n]) for n in names]}
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(*each, names) for each in found[:MAX_RESULTS]],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    yield json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _rule(rule: Rule) -> dict[str, object]:
    examples = f"Fails:\n\n{rule.failing}\n\nPasses:\n\n{rule.passing}"
    return {
        "id": rule.name,
        "shortDescription": {"text": _braced(rule.explanation.split(". ")[0][:MAX_DESCRIPTION])},
        "fullDescription": {"text": _braced(rule.explanation[:MAX_DESCRIPTION])},
        "help": {"text": _braced(f"{rule.explanation}\n\n{examples}")},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(path: str, finding: Graded, fingerprint: str, names: list[str]) -> dict[str, object]:
    edges = ("startLine", "startColumn", "endLine", "endColumn")
    location = {
        "artifactLocation": {"uri": quote(path, errors="surrogateescape")},
        "region": dict(zip(edges, finding.place, strict=True)),
    }
    return {
        "ruleId": finding.rule,
        "ruleIndex": names.index(finding.rule),
        "level": finding.severity,
        # In a message, [text](target) would be a link.
        "message": {"text": _braced(re.sub(r"\](?=\()", r"\\]", explained(finding)))},
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _braced(text: str) -> str:
    """SARIF reads {0} as a placeholder, and a doubled brace as a brace."""
    return text.replace("{", "{{").replace("}", "}}")
