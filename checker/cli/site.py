"""Check a library and build its static web pages, with the evidence for each claim."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path, PurePath

from checker.cli import arguments as shared
from checker.engine.discovery import Layout, library_root
from checker.engine.documents import document_of, text_of
from checker.engine.session import Session
from checker.engine.sources import load, source_of
from checker.model.document import Document
from checker.model.report import CannotCheckError, FileReport, Report
from checker.report.progress import progress_bar
from checker.report.text import counted, printable
from checker.site.chips import standing
from checker.site.contents import Checked, Contents
from checker.site.folder import write_site
from checker.site.views import site_files


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="LIBRARY", help="the folder that holds `items`")
    add("--out", metavar="DIR", type=Path, required=True, help="the folder to build in")
    add("--drafts", action="store_true", help="include drafts, under a banner")
    add("--title", help="the site's name (default: the folder's)")
    shared.add_running(parser)


def run(arguments: argparse.Namespace) -> int:
    root, out = library_root(arguments.folder), arguments.out
    if out.exists() and not out.is_dir():
        raise CannotCheckError(f"{out}: not a folder")
    # A baseline hides old errors from a gate; a reader must still see them.
    options = shared.options(arguments, baseline=False, force_exclude=True)
    with progress_bar() as progress, Session(options, progress) as session:
        report = session.check(session.layout.members(root))
    name = arguments.title or Path(root).name.replace("-", " ").capitalize()
    macros = session.layout.settings_at(root).conventions.macros
    files = list(_documents(report, session.layout))
    contents = Contents(Checked(name, root, files, _category_text, macros), arguments.drafts)
    if not contents.results:
        hint = "none has `status: published`; --drafts includes the others"
        raise CannotCheckError(f"{arguments.folder}: no result to show{f': {hint}' * bool(files)}")
    removed = write_site(out, site_files(contents), arguments.jobs)

    print(printable(f"built {out / 'index.html'} · {standing(list(contents.results.values()))}"))
    if contents.left_out:
        print(f"left out {counted(contents.left_out, 'draft')}; --drafts includes them")
    if removed:
        print(f"removed {counted(removed, 'old page')}")
    return 0


def _documents(report: Report, layout: Layout) -> Iterator[tuple[Document, FileReport]]:
    """Read from the very bytes that were checked, so that each claim finds its place."""
    for file in report.files:
        for finding in file.findings:
            if finding.rule in ("check-failed", "unreadable-file"):
                raise CannotCheckError(f"{os.path.relpath(file.path)}: {finding.message}")
        yield document_of(source_of(file.path, file.data), layout.role(file.path)), file


def _category_text(folder: PurePath) -> str:
    path = Path(folder, "_category.md")
    return text_of(load(str(path))) if path.is_file() else ""
