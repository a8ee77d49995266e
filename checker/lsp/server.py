"""The protocol: requests in, diagnostics out.

The engine works on one thread of its own, so the server keeps reading while it checks, and of a
burst of edits only the last is checked.
"""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from checker.engine.options import Options
from checker.lsp.desk import Desk
from checker.lsp.positions import Positions
from checker.model.outline import Outline
from checker.model.report import CannotCheckError, Graded
from checker.model.version import VERSION

T = TypeVar("T")
# Reading a claim in its context takes about a millisecond, even when its verdict is known.
_MANY_CLAIMS = 50
_PAUSE_SECONDS = 0.25
_PATIENCE_SECONDS = 2


class Server(LanguageServer):
    def __init__(self, options: Options) -> None:
        # Whole texts: pygls applies a partial change wrongly after a form feed or U+2028.
        super().__init__("precheck", VERSION, types.TextDocumentSyncKind.Full)
        self.thread_of_desk = ThreadPoolExecutor(1)
        self.desk = self.thread_of_desk.submit(Desk, options).result()
        self.items: dict[str, dict[str, Outline]] = {}  # What each open file may link.
        self.watching = False
        self.checking = asyncio.Lock()
        self._checked: dict[str, str] = {}
        self._glanced: dict[str, str] = {}
        self._long: set[str] = set()

    def stop_working(self) -> None:
        self.thread_of_desk.submit(self.desk.session.close)
        self.thread_of_desk.shutdown()

    async def work(self, task: Callable[..., T], *arguments: object) -> T:
        return await asyncio.wrap_future(self.thread_of_desk.submit(task, *arguments))

    async def opened(self, uri: str) -> None:
        """A first check may have much algebra to do; faults of structure do not wait for it."""
        async with self.checking:
            if (text := self._text(uri)) is None:
                return
            findings, self.items[uri], _ = await self.work(
                self.desk.check, path_of(uri), text, True
            )
        checking = asyncio.ensure_future(self.check(uri))
        await asyncio.wait([checking], timeout=_PATIENCE_SECONDS)
        if findings and not checking.done():
            self._show(uri, text, findings)
        await checking

    async def edited(self, uri: str) -> None:
        """A long file gets its structure checked at once, and its claims when the typing pauses."""
        if uri in self._long:
            text = self._text(uri)
            await self.check(uri, glance=True)
            await asyncio.sleep(_PAUSE_SECONDS)
            if self._text(uri) is not text:
                return
        await self.check(uri)

    async def check(self, uri: str, glance: bool = False) -> None:
        """Publishes the findings in the file's latest text, unless that has been done."""
        async with self.checking:
            text, done = self._text(uri), self._glanced if glance else self._checked
            if text is None or text is done.get(uri) or text is self._checked.get(uri):
                return
            checked = await self.work(self.desk.check, path_of(uri), text, glance)
            done[uri], self.items[uri] = text, checked.items
            if checked.claims > _MANY_CLAIMS:
                self._long.add(uri)
            self._show(uri, text, checked.findings)

    def _show(self, uri: str, text: str, findings: list[Graded]) -> None:
        if self._text(uri) is text:
            positions, version = self.positions(text), self.workspace.get_text_document(uri).version
            self.publish(uri, [_diagnostic(finding, positions) for finding in findings], version)

    def _text(self, uri: str) -> str | None:
        opened = self.workspace.text_documents.get(unquote(uri))
        return opened.source if opened else None

    async def check_all(self) -> None:
        self._checked.clear()
        for opened in list(self.workspace.text_documents.values()):
            await self.check(opened.uri)

    async def ask(self, uri: str, task: Callable[[str, Positions], T]) -> T | None:
        """Answers a request about an open file, once the desk has its latest text."""
        await self.check(uri)
        if (text := self._checked.get(uri)) is None:
            return None
        try:
            return await self.work(task, path_of(uri), self.positions(text))
        except CannotCheckError:  # The diagnostics say why.
            return None

    def publish(self, uri: str, found: list[types.Diagnostic], version: int | None = None) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    def forget(self, uri: str) -> None:
        for table in (self._checked, self._glanced, self.items):
            table.pop(uri, None)
        self._long.discard(uri)

    def positions(self, text: str) -> Positions:
        return Positions(text, self.workspace.position_codec)

    def uri_of(self, path: str) -> str:
        """As the editor spells it, if the file is open."""
        return next((uri for uri in list(self.items) if path_of(uri) == path), Path(path).as_uri())


def path_of(uri: str) -> str:
    """A buffer that has never been saved counts as notes in the working directory."""
    return str(Path(to_fs_path(uri) or re.sub(r"\W", "-", uri) + ".md").absolute())


def _diagnostic(finding: Graded, positions: Positions) -> types.Diagnostic:
    message = "\n".join(filter(None, (finding.message, *finding.notes, finding.hint)))
    severity = types.DiagnosticSeverity[finding.severity.title()]
    where = positions.range_at(finding.place)
    return types.Diagnostic(where, message, severity, finding.rule, source="precheck")
