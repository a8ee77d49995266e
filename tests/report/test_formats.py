"""Every format, on a report whose text tries to be something else."""

import io
import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from markdown_it import MarkdownIt

from checker.model.claim import Claim
from checker.model.report import Claims, FileReport, Graded, Report, Tally
from checker.model.span import Place
from checker.report import sarif
from checker.report.formats import FORMATS, write_report

NASTY = "100% [bold]<b>&|`{0}` [a](javascript:x) \x1b[2J\x00\n::error::forged"
FINDING = Graded("false-claim", "error", NASTY, Place(1, 1, 1, 3), NASTY, (NASTY,))
WARNING = Graded("fact-unused", "warning", "idle", Place(1, 1, 2, 2))
CLAIM = Claim(FINDING.place, "1.1", "a\n{" + NASTY, NASTY, "refuted", NASTY, (NASTY,))
FILE = FileReport(
    "a,b: θ.md", NASTY.encode(), (WARNING, FINDING), Claims.of([CLAIM] * 2), Tally(0, 2)
)
REPORT = Report((FILE, FileReport("empty.md", b"", checked=False)))


def written(name, report=REPORT, verbose=True):
    stream = io.StringIO()
    write_report(report, name, stream, verbose)
    return stream.getvalue()


@pytest.mark.parametrize("name", FORMATS)
def test_no_control_code_gets_through(name):
    assert not re.search(r"[\x00-\x09\x0b-\x1f]|^::error::", written(name), re.MULTILINE)


def test_json_keeps_text_exactly():
    output = json.loads(written("json"))
    assert output["findings"][1]["message"] == NASTY
    assert [(c["path"], c["text"]) for c in output["claims"]] == [(FILE.path, CLAIM.text)] * 2


def test_github_has_one_command_for_each_finding():
    warning, error, *rest = written("github").splitlines()
    assert "file=a%2Cb%3A θ.md,line=1,endLine=2::" in warning
    assert "col=1,endColumn=3::a,b: θ.md:1:1: 100%25 [bold]" in error
    assert not any("::" in line for line in rest)


def test_junit_is_xml_with_a_case_for_each_file():
    suite = ElementTree.fromstring(written("junit").encode())[0]
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["2", "1", "1"]
    assert "<b>&|" in suite.find("testcase/failure").text


def test_markdown_keeps_a_message_in_its_cell():
    html = MarkdownIt().enable("table").render(written("markdown"))
    assert html.count("<td>") == 8
    assert "&lt;b&gt;&amp;|`{0}` [a](javascript:x)" in html


def test_fingerprints_are_distinct_and_survive_moved_lines():
    def fingerprints(data, *lines):
        findings = tuple(FINDING._replace(place=Place(n, 1, n, 2)) for n in lines)
        issues = json.loads(written("gitlab", Report((FileReport("a.md", data, findings),))))
        assert [issue["location"]["lines"]["begin"] for issue in issues] == list(lines)
        return {issue["fingerprint"] for issue in issues}

    assert len(fingerprints(b"x\nx", 1, 2)) == 2
    assert fingerprints(b"x\nx", 1, 2) == fingerprints(b"\nx\n\nx", 2, 4)


def test_sarif_meets_its_schema(tool):
    schema = Path(tool(os.environ.get("SARIF_SCHEMA"), "SARIF_SCHEMA")).read_text("utf-8")
    for report in (REPORT, Report(())):
        jsonschema.Draft7Validator(json.loads(schema)).validate(
            json.loads(written("sarif", report))
        )


def test_sarif_meets_the_needs_and_limits_of_github(monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 1)
    (run,) = json.loads(written("sarif"))["runs"]
    (result,) = run["results"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    location = result["locations"][0]["physicalLocation"]
    assert (rule["id"], result["level"]) == ("false-claim", "error")
    assert all(
        0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription")
    )
    assert rule["help"]["text"]
    assert result["partialFingerprints"]["primaryLocationLineHash"]
    assert r"{{0}}` [a\](javascript:x)" in result["message"]["text"]
    assert location["artifactLocation"]["uri"] == "a%2Cb%3A%20%CE%B8.md"
    assert location["region"] == {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 3}
    assert "1 more" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_full_underlines_the_place_in_a_long_line(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    line = "words " * 30 + "漢\t$1 = 2$ " + "more " * 30
    finding = Graded("false-claim", "error", "no", Place(2, 184, 2, 189), "mend it", ("1 ≠ 2",))
    file = FileReport("a.md", f"\r\n{line}\r\n".encode(), (finding,), tally=Tally(3, 1), results=1)
    assert written("full", Report((file,)), verbose=False).splitlines() == [
        "error[false-claim]: no",
        " --> a.md:2:184",
        "  |",
        "2 | …ords words 漢 $1 = 2$ more more mor…",
        "  |                 ^^^^^",
        "  = note: 1 ≠ 2",
        "  = help: mend it",
        "",
        "precheck fail · 1 error · 1 result · 3 proved · 1 refuted",
    ]


def test_notes_in_which_nothing_was_decided_do_not_pass():
    report = Report((FileReport("a.md", b"", tally=Tally(open=2), form="notes"),))
    assert written("concise", report) == "precheck inconclusive · 1 file · 0 proved · 2 open\n"


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_and_a_progress_bar(project, monkeypatch, no_color):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr("checker.report.progress.QUIET_SECONDS", 0)
    project.result("lem-a", "lem-gone")
    near, far = os.openpty()
    with os.fdopen(far, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", terminal)
        patch.setattr("sys.stderr", terminal)
        project.run("--structure-only")
        shown = ""
        while "not checked" not in shown:
            shown += os.read(near, 65536).decode(errors="replace")
    os.close(near)
    assert "checking" in shown
    assert ("\x1b[1;31merror[unknown-dep]" in shown) == (not no_color)
