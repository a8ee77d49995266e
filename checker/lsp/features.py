"""What the server does on each message from the editor."""

from lsprotocol import types

from checker.engine.options import Options
from checker.lsp.completion import MOST_RESULTS, completions
from checker.lsp.desk import Action
from checker.lsp.positions import Positions
from checker.lsp.server import Server, path_of
from checker.model.span import Span
from checker.readers import read

_WATCHED = "**/{*.md,*.tex,precheck.toml,pyproject.toml,precheck-baseline.json}"


def serve(options: Options) -> None:
    server = Server(options)
    for method, handler in (
        (types.INITIALIZED, _initialized),
        (types.TEXT_DOCUMENT_DID_OPEN, _opened),
        (types.TEXT_DOCUMENT_DID_CHANGE, _changed),
        (types.TEXT_DOCUMENT_DID_SAVE, _saved),
        (types.TEXT_DOCUMENT_DID_CLOSE, _closed),
        (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, _changed_on_disk),
        (types.TEXT_DOCUMENT_HOVER, _hover),
        (types.TEXT_DOCUMENT_DEFINITION, _definition),
    ):
        server.feature(method)(handler)
    triggers = types.CompletionOptions(trigger_characters=["[", ",", " "])
    server.feature(types.TEXT_DOCUMENT_COMPLETION, triggers)(_complete)
    kinds = types.CodeActionOptions(["quickfix", "source.fixAll.precheck"])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_code_actions)
    try:
        server.start_io()
    finally:
        server.stop_working()


def _initialized(ls: Server, _: types.InitializedParams) -> None:
    workspace = ls.client_capabilities.workspace
    watchers = workspace and workspace.did_change_watched_files
    if watchers and watchers.dynamic_registration:
        ls.watching = True
        wanted = {"watchers": [{"globPattern": _WATCHED}]}
        watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, wanted)
        ls.client_register_capability(types.RegistrationParams([watch]))


async def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    if not ls.watching:
        await ls.work(ls.desk.reload)
    await ls.opened(params.text_document.uri)


async def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    await ls.edited(params.text_document.uri)


async def _saved(ls: Server, _: types.DidSaveTextDocumentParams) -> None:
    if not ls.watching:
        await ls.work(ls.desk.reload)
    await ls.check_all()


async def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    async with ls.checking:
        ls.forget(uri := params.text_document.uri)
        await ls.work(ls.desk.close, path_of(uri))
        ls.publish(uri, [])
    await ls.check_all()


async def _changed_on_disk(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    await ls.work(ls.desk.reload, {path_of(change.uri) for change in params.changes})
    await ls.check_all()


async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    def answer(path: str, positions: Positions) -> types.Hover | None:
        if not (found := ls.desk.hover(path, positions.offset(params.position))):
            return None
        # Plain text: what a proof says must not become a link or an image.
        content = types.MarkupContent(types.MarkupKind.PlainText, found[1])
        return types.Hover(content, positions.range_at(found[0]))

    return await ls.ask(params.text_document.uri, answer)


async def _definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    def answer(path: str, positions: Positions) -> types.Location | None:
        if not (found := ls.desk.definition(path, positions.offset(params.position))):
            return None
        target, span = found
        return types.Location(ls.uri_of(target), ls.positions(ls.desk.text(target)).range(span))

    return await ls.ask(params.text_document.uri, answer)


async def _complete(ls: Server, params: types.CompletionParams) -> types.CompletionList:
    """It needs only the text and the ids, so it does not wait for a check that is running."""
    uri = params.text_document.uri
    if uri not in ls.items:
        await ls.check(uri)
    positions = ls.positions(ls.workspace.get_text_document(uri).source)
    document, offset = read(path_of(uri), positions.text), positions.offset(params.position)
    typed, offers = completions(document, offset, ls.items.get(uri, {}))
    where = positions.range(typed)
    items = [
        types.CompletionItem(
            text,
            kind=types.CompletionItemKind.Reference,
            detail=detail,
            text_edit=types.TextEdit(where, text),
        )
        for text, detail in offers
    ]
    return types.CompletionList(len(items) >= MOST_RESULTS, items)


async def _code_actions(
    ls: Server, params: types.CodeActionParams
) -> list[types.CodeAction] | None:
    def answer(path: str, positions: Positions) -> list[types.CodeAction]:
        selected = Span(positions.offset(params.range.start), positions.offset(params.range.end))
        wanted = tuple(params.context.only or [""])
        actions = [each for each in ls.desk.actions(path, selected) if each.kind.startswith(wanted)]
        return [_code_action(ls, action) for action in actions]

    return await ls.ask(params.text_document.uri, answer)


def _code_action(ls: Server, action: Action) -> types.CodeAction:
    if action.refused:
        disabled = types.CodeActionDisabled(action.refused)
        return types.CodeAction(f"{action.title}: {action.refused}", action.kind, disabled=disabled)
    changes = {}
    for path, edits in action.edits.items():
        positions = ls.positions(ls.desk.text(path))
        changes[ls.uri_of(path)] = [types.TextEdit(positions.range(at), text) for at, text in edits]
    return types.CodeAction(action.title, action.kind, edit=types.WorkspaceEdit(changes))
