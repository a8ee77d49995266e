"""Checks what changed since a revision, and what that can affect.

A file's claims rest on its own text alone. So an unchanged file is affected only if it uses a
statement that changed, or if the rules across files now find in it what they did not before.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator

from checker.engine.discovery import Target
from checker.engine.git import Repository
from checker.engine.history import History
from checker.engine.linking import link
from checker.engine.regressions import regressions
from checker.engine.session import Session
from checker.model.finding import Finding
from checker.model.report import Report
from checker.rules.changes import stale_citations, stale_stamps


def check_since(session: Session, paths: list[str], revision: str) -> Report:
    targets, history = session.layout.targets(paths, session.options), History(session)
    folders = {p if os.path.isdir(p) else os.path.dirname(p) for p in map(os.path.abspath, paths)}
    for repository in {each.top: each for each in map(Repository, folders)}.values():
        history.compare(repository, revision)
    return _check(history, [target for target in targets if target.path in history.old], targets)


def check_commit(session: Session, paths: list[str], revision: str) -> Report:
    """Checks the files that a hook is given, and those that the whole commit affects.

    A library is here what git tracks of it: a result that was never added does not resolve.
    """
    repository, history = Repository(os.getcwd()), History(session)
    tracked = repository.files()
    session.counts = tracked.__contains__
    history.compare(repository, revision, untracked=False)
    layout, here = session.layout, os.path.join(os.getcwd(), "")

    def targets(files: Iterable[str]) -> list[Target]:
        kept = (p for p in sorted(files) if not (layout.excludes(p) or layout.is_category(p)))
        return [
            Target(path, path.removeprefix(here), False) for path in kept if os.path.isfile(path)
        ]

    given = targets(target.path for target in layout.targets(paths, session.options))
    others = (p for p in tracked - history.old.keys() if layout.root(p) or _is_latex(p))
    return _check(history, given, targets(others) if history.old or history.resettled else [])


def _check(history: History, chosen: list[Target], candidates: list[Target]) -> Report:
    found: dict[str, list[Finding]] = defaultdict(list)
    affected = {*_newly_faulty(history, candidates), *_users(history, chosen + candidates, found)}
    resettled, latex = tuple(history.resettled), any(map(_is_latex, history.old))
    chosen = chosen + [
        target
        for target in candidates
        if target.path in affected
        or target.path.startswith(resettled)
        or (latex and _is_latex(target.path))  # A paper's files share macros and labels.
    ]
    chosen = list({target.path: target for target in chosen}.values())
    edited = [target for target in chosen if history.old.get(target.path)]
    for path in (target.path for target in edited if target.path.lower().endswith(".md")):
        old, new = history.documents(path)
        found[path] += stale_stamps(old, new) if old and new else ()
    if edited and not history.now.options.structure_only:
        for path, finding in regressions(history, edited):
            found[path].append(finding)
    return history.now.check_targets(chosen, found)


def _newly_faulty(history: History, candidates: list[Target]) -> Iterator[str]:
    now = history.now
    if not history.outlines_differ():
        return
    unchanged = [t for t in candidates if t.path not in history.old and now.library_of(t.path)]
    subjects = [now.subject(target) for target in unchanged]
    after = link(now, subjects)
    faulty = [each for each in subjects if after[each.source.path].findings]
    before = link(history.then, faulty)
    for path, linked in before.items():
        known = {finding[:3] for finding in linked.findings}
        if any(finding[:3] not in known for finding in after[path].findings):
            yield path


def _users(
    history: History, targets: list[Target], found: dict[str, list[Finding]]
) -> Iterator[str]:
    """The results that use a changed statement. Their stale facts are added to `found`."""
    for root in filter(None, {history.now.layout.root(target.path) for target in targets}):
        if changes := history.statement_changes(root):
            library = history.now.shelf(root).library
            users = {user.path: user for name in changes for user in library.users(name)}
            for path, user in users.items():
                found[path] += stale_citations(library, user, changes, *history.documents(path))
            yield from users


def _is_latex(path: str) -> bool:
    return path.lower().endswith(".tex")
