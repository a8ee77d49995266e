"""A real client talks to `precheck server` over pipes. Positions are in UTF-16 units."""

import asyncio
import sys
from contextlib import asynccontextmanager

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient


class Editor:
    def __init__(self):
        self.client = LanguageClient("test", "1")
        self.texts, self.version, self.published = {}, 0, asyncio.Queue()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def _(params):
            self.published.put_nowait(params)

    async def diagnostics(self, path):
        while True:
            params = await self.published.get()
            if (params.uri, params.version) == (path.as_uri(), self.version):
                return list(params.diagnostics)

    async def open(self, path):
        self.texts[path], self.version = path.read_text("utf-8"), self.version + 1
        item = types.TextDocumentItem(path.as_uri(), "markdown", self.version, self.texts[path])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.diagnostics(path)

    def type(self, path, old, new):
        assert old in self.texts[path]
        self.texts[path], self.version = self.texts[path].replace(old, new), self.version + 1
        document = types.VersionedTextDocumentIdentifier(self.version, path.as_uri())
        change = types.TextDocumentContentChangeWholeDocument(self.texts[path])
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def after(self, path, words):
        """The parameters of a request with the cursor just after these words."""
        *above, line = self.texts[path][: self.texts[path].index(words) + len(words)].split("\n")
        position = types.Position(len(above), len(line.encode("utf-16-le")) // 2)
        return {"text_document": types.TextDocumentIdentifier(path.as_uri()), "position": position}

    async def actions(self, path, words):
        document, position = self.after(path, words).values()
        params = types.CodeActionParams(
            document, types.Range(position, position), types.CodeActionContext([])
        )
        return {a.title: a for a in await self.client.text_document_code_action_async(params)}


def offset(text, position):
    lines = text.split("\n")
    before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: position.line]) + len(before)


def covered(text, where):
    return text[offset(text, where.start) : offset(text, where.end)]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        start, end = offset(text, edit.range.start), offset(text, edit.range.end)
        text = text[:start] + edit.new_text + text[end:]
    return text


@asynccontextmanager
async def editing():
    editor = Editor()
    await editor.client.start_io(sys.executable, "-m", "checker", "server", "--jobs", "1")
    try:
        async with asyncio.timeout(120):
            await editor.client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
            editor.client.initialized(types.InitializedParams())
            yield editor
    finally:
        await editor.client.shutdown_async(None)
        editor.client.exit(None)
        await editor.client.stop()


@pytest.fixture
def path(project):
    project.result("lem-base", statement="The base case.", at="my θ/items")
    path = project.result("lem-user", "lem-base", claim="|θ| = θ", given="$θ > 0$", at="my θ/items")
    return project.edit(path, "We have", "In 𝔽 and 𝕂, we have")


def test_findings_and_verdicts_follow_the_typing(path):
    async def session():
        async with editing() as editor:
            assert await editor.open(path) == []
            params = types.HoverParams(**editor.after(path, "$|θ"))
            hover = await editor.client.text_document_hover_async(params)
            assert covered(editor.texts[path], hover.range) == "|θ| = θ"
            assert hover.contents.value.startswith("proved")
            assert "θ > 0" in hover.contents.value

            editor.type(path, "|θ| = θ", "θ + 1 = θ")
            editor.type(path, "[F1, given", "[F1, F2, given")
            found = await editor.diagnostics(path)
            assert [(each.code, covered(editor.texts[path], each.range)) for each in found] == [
                ("false-claim", "θ + 1 = θ"),
                ("unknown-fact", "F2"),
            ]

    asyncio.run(session())


def test_citations_and_links_are_followed_and_completed(path):
    async def session():
        async with editing() as editor:
            await editor.open(path)
            for words, file, start in (
                ("$. [F", path, "[F1] See"),
                ("all. [step 1.", path, "1.1 In"),
                ("[[lem-", path.with_stem("lem-base"), "The base case."),
                ("deps: [lem", path.with_stem("lem-base"), "The base case."),
            ):
                params = types.DefinitionParams(**editor.after(path, words))
                location = await editor.client.text_document_definition_async(params)
                text = file.read_text("utf-8")
                assert location.uri == file.as_uri()
                assert text[offset(text, location.range.start) :].startswith(start)
            for words, typed, expected in (
                ("[[lem-b", "lem-b", ["lem-base"]),
                ("deps: [lem-b", "lem-b", ["lem-base"]),
                ("all. [ste", "ste", ["F1", "step 1.1", "given"]),
                ("$. [F1, gi", "gi", ["F1", "given", "algebra"]),
            ):
                params = types.CompletionParams(**editor.after(path, words))
                items = (await editor.client.text_document_completion_async(params)).items
                assert [item.label for item in items[:3]] == expected
                assert covered(editor.texts[path], items[0].text_edit.range) == typed

    asyncio.run(session())


def test_repairs_and_renumbering_are_code_actions(project, path):
    async def session():
        async with editing() as editor:
            await editor.open(path)
            clean = editor.texts[path]
            editor.type(path, "deps: [lem-base]", "deps: []")
            action = (await editor.actions(path, "See [["))["Add lem-base to `deps`"]
            assert edited(editor.texts[path], action.edit.changes[path.as_uri()]) == clean

            editor.type(path, "deps: []", "deps: [lem-base]")
            editor.type(path, "1.1", "7.3")
            other = project.write("my θ/items/rem-a.md", "𝔽: see step 7.3 of [[lem-user]].")
            changes = (await editor.actions(path, "7.3"))["Renumber the steps"].edit.changes
            assert edited(editor.texts[path], changes[path.as_uri()]) == clean
            assert "step 1.1 of" in edited(other.read_text("utf-8"), changes[other.as_uri()])

    asyncio.run(session())


def test_changes_on_disk_are_taken_up(project, path):
    async def session():
        async with editing() as editor:
            await editor.open(path)
            (base := path.with_stem("lem-base")).unlink()
            event = types.FileEvent(base.as_uri(), types.FileChangeType.Deleted)
            editor.client.workspace_did_change_watched_files(
                types.DidChangeWatchedFilesParams([event])
            )
            assert [each.code for each in await editor.diagnostics(path)] == [
                "unknown-dep",
                "unknown-link",
            ]

            project.write("precheck.toml", "ignor = []")
            saved = types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(path.as_uri()))
            editor.client.text_document_did_save(saved)
            (found,) = await editor.diagnostics(path)
            assert "did you mean `ignore`" in found.message

    asyncio.run(session())


def test_a_long_file_keeps_its_slips_in_view_until_its_claims_are_checked(project):
    sums = "".join(f"We have ${n} + 1 = {n + 1}$.\n\n" for n in range(60))
    path = project.write("notes.md", f"{sums}So $2 + 2 = 5$.\n")

    async def session():
        async with editing() as editor:
            await editor.open(path)
            editor.type(path, "$0 + 1 = 1$.", "$0 + 1 = 12$.\n")
            for expected in (["2 + 2 = 5"], ["0 + 1 = 12", "2 + 2 = 5"]):
                found = await editor.diagnostics(path)
                assert [covered(editor.texts[path], each.range) for each in found] == expected

    asyncio.run(session())
