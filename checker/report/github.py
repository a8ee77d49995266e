"""The `github` format: workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Iterator

from checker.model.report import Report
from checker.report.machines import explained, repository_path
from checker.report.summary import closing
from checker.report.text import plain

_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> Iterator[str]:
    for file, finding in report.findings():
        line, column, end_line, end_column = finding.place
        path = repository_path(file.path)
        properties = {"title": f"precheck ({finding.rule})", "file": path}
        properties |= {"line": str(line), "endLine": str(end_line)}
        if line == end_line:  # GitHub takes columns only within a line.
            properties |= {"col": str(column), "endColumn": str(end_column)}
        listed = ",".join(f"{key}={text.translate(_PROPERTY)}" for key, text in properties.items())
        # The log shows the message alone, so it repeats the place.
        message = f"{path}:{line}:{column}: {explained(finding)}".translate(_DATA)
        yield f"::{finding.severity} {listed}::{message}\n"
    yield from (plain(line) + "\n" for line in closing(report))
