"""The closing lines of a report, which say how far the check reached."""

from checker.model.report import FileReport, Report
from checker.report.text import Line, counted

VERDICT_STYLES = {
    "proved": "green",
    "refuted": "bold red",
    "suspect": "yellow",
    "assumed": "dim",
    "open": "cyan",
}
SEVERITY_STYLES = {"error": "bold red", "warning": "bold yellow"}


def outcome(report: Report) -> tuple[str, str]:
    """One word or two for the whole run, and their style. Nothing skipped is a pass."""
    if report.status == 1:
        return "fail", "bold red"
    if any(finding.rule in ("check-failed", "claim-abandoned") for _, finding in report.findings()):
        return "incomplete", "bold red"
    if report.partial and not report.files:
        return "had no file to check", "bold"
    if not any(file.checked for file in report.files):
        return "found nothing to check", "bold yellow"
    if not (report.structure_only or report.tally.proved or any(map(_has_structure, report.files))):
        return "inconclusive", "bold yellow"
    return "pass", "bold green"


def _has_structure(file: FileReport) -> bool:
    return file.form in ("item", "page", "page-text")


def caveats(report: Report) -> list[str]:
    said = []
    if links := sum(file.unchecked_links for file in report.files):
        said.append(
            f"{counted(links, 'link')} to other results not checked: "
            f"--library DIR would check {'them' if links > 1 else 'it'}"
        )
    if empty := [file.path for file in report.files if not file.checked and not file.findings]:
        more = f" and {len(empty) - 3:,} more" if empty[3:] else ""
        said.append(f"no result or claim to check in {', '.join(empty[:3])}{more}")
    if silenced := sum(file.silenced for file in report.files):
        said.append(f"{counted(silenced, 'finding')} silenced by a comment or the baseline")
    return said


def last_line(report: Report) -> Line:
    word, style = outcome(report)
    parts = [
        (counted(number, severity), SEVERITY_STYLES[severity])
        for severity in ("error", "warning")
        if (number := report.count(severity))
    ]
    sizes = {"result": sum(file.results for file in report.files), "page": 0, "file": 0}
    for file in report.files:
        sizes["page" if file.form == "page" else "file"] += file.checked and not file.results
    parts += [(counted(number, noun), "") for noun, number in sizes.items() if number]
    parts += [
        (f"{number:,} {verdict}", VERDICT_STYLES[verdict])
        for verdict, number in report.tally._asdict().items()
        if number or (verdict == "proved" and any(report.tally))
    ]
    if report.structure_only:
        parts.append(("calculations not checked", "dim"))
    if empty := sum(not file.checked for file in report.files):
        parts.append((f"{counted(empty, 'file')} not checked", "yellow"))
    return [(f"precheck {word}", style), *(p for part in parts for p in ((" · ", "dim"), part))]


def closing(report: Report) -> list[Line]:
    return [*([(caveat, "dim")] for caveat in caveats(report)), last_line(report)]
