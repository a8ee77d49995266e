"""The `junit` format: a test case for each file. It fails on errors; warnings are its output."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checker.model.report import FileReport, Report
from checker.report.machines import explained, repository_path
from checker.report.text import counted, printable


def render(report: Report) -> Iterator[str]:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="precheck", tests=str(len(report.files)))
    suite.extend([_case(file) for file in report.files])
    for name, tag in {"failures": "failure", "errors": "error", "skipped": "skipped"}.items():
        suite.set(name, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _case(file: FileReport) -> Element:
    path = printable(repository_path(file.path))
    case = Element("testcase", name=path, classname="precheck", file=path)
    errors = [finding for finding in file.findings if finding.severity == "error"]
    listed = {
        severity: "\n".join(
            f"{path}:{f.place.line}:{f.place.column}: {severity}[{f.rule}]: {explained(f)}"
            for f in file.findings
            if f.severity == severity
        )
        for severity in ("error", "warning")
    }
    if errors:
        tag = "error" if any(error.rule == "check-failed" for error in errors) else "failure"
        message = counted(len(errors), "error") if errors[1:] else printable(errors[0].message)
        SubElement(case, tag, message=message, type=errors[0].rule).text = listed["error"]
    elif not file.checked:
        SubElement(case, "skipped", message="nothing to check")
    if listed["warning"]:
        SubElement(case, "system-out").text = listed["warning"]
    return case
