"""The requests and notifications that the server takes."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from casewise import __version__
from casewise.queries.hover import Description
from casewise.server import answers
from casewise.server.diagnostics import quick_fixes
from casewise.server.disk import PATTERNS
from casewise.server.documents import Document
from casewise.server.editor import Editor
from casewise.server.protocol import Protocol, converter

Handler = TypeVar("Handler", bound=Callable[..., Any])

_PAUSE = 1.0  # seconds between two looks at the disk
_PAUSE_IF_WATCHED = 10.0
_KINDS_WITH_FIXES = (types.CodeActionKind.QuickFix, types.CodeActionKind.Empty)  # Empty is any kind
_HANDLERS: list[tuple[str, object, Callable[..., Any]]] = []


class Server(LanguageServer):
    editor: Editor
    was_shut_down = False

    def __init__(self) -> None:
        super().__init__("casewise", __version__, protocol_cls=Protocol, converter_factory=converter)
        for method, options, handler in _HANDLERS:
            self.feature(method, options)(handler)


def _on(method: str, options: object = None) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _HANDLERS.append((method, options, handler))
        return handler

    return register


@_on(types.INITIALIZE)
def _initialize(ls: Server, params: types.InitializeParams) -> None:
    options = params.initialization_options
    python = options.get("python") if isinstance(options, dict) else None
    ls.editor = Editor(ls, python if isinstance(python, str) else None)


@_on(types.INITIALIZED)
async def _initialized(ls: Server, params: types.InitializedParams) -> None:
    pause = _PAUSE
    if ls.editor.capability("workspace.did_change_watched_files.dynamic_registration"):
        watchers = [types.FileSystemWatcher(pattern) for pattern in PATTERNS]
        watchers.append(types.FileSystemWatcher("**/*", types.WatchKind.Create | types.WatchKind.Delete))
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        with suppress(JsonRpcException):
            await ls.client_register_capability_async(types.RegistrationParams([registration]))
            pause = _PAUSE_IF_WATCHED
    # Even an editor that watches sees only its own folders, and the schemas or settings may lie outside.
    ls.editor.poll_the_disk(pause)


@_on(types.SHUTDOWN)
def _shutdown(ls: Server, params: None) -> None:
    ls.was_shut_down = True
    ls.editor.stop()


@_on(types.TEXT_DOCUMENT_DID_OPEN)
def _did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    path = to_fs_path(item.uri)
    if path and path.endswith(".py") and "\0" not in path:
        ls.editor.put(Document(item.uri, path, item.version, item.text, ls.workspace.position_codec))


@_on(types.TEXT_DOCUMENT_DID_CHANGE)
def _did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if document := ls.editor.documents.get(params.text_document.uri):
        for change in params.content_changes:
            document = document.changed(change, params.text_document.version)
        ls.editor.put(document)


@_on(types.TEXT_DOCUMENT_DID_CLOSE)
def _did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.editor.close(params.text_document.uri)


@_on(types.TEXT_DOCUMENT_DID_SAVE)
def _did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    ls.editor.changed_on_disk([params.text_document.uri])


@_on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _did_change_files(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    ls.editor.changed_on_disk(change.uri for change in params.changes)


@_on(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _did_change_folders(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    ls.editor.folders_changed()


@_on(types.TEXT_DOCUMENT_DIAGNOSTIC, types.DiagnosticOptions(True, False, identifier="casewise"))
async def _diagnostic(ls: Server, params: types.DocumentDiagnosticParams) -> types.DocumentDiagnosticReport:
    document = ls.editor.documents.get(params.text_document.uri)
    return types.RelatedFullDocumentDiagnosticReport(await ls.editor.pull(document) if document else [])


@_on(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=['"', "'", "."]))
async def _completion(ls: Server, params: types.CompletionParams) -> types.CompletionList | None:
    document = ls.editor.documents.get(params.text_document.uri)
    if document is None:
        return None
    found = await ls.editor.ask(
        lambda session: session.completions(document, document.cursor(params.position))
    )
    return answers.completion_list(found, document)


@_on(types.TEXT_DOCUMENT_HOVER)
async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    document = ls.editor.documents.get(params.text_document.uri)
    if document is None or not (description := await _describe(ls, document, params.position)):
        return None
    formats = ls.editor.capability("text_document.hover.content_format") or ()
    known = (one for one in formats if isinstance(one, types.MarkupKind))
    return answers.hover(description, document, next(known, types.MarkupKind.PlainText))


@_on(types.TEXT_DOCUMENT_DEFINITION)
async def _definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    document = ls.editor.documents.get(params.text_document.uri)
    description = await _describe(ls, document, params.position) if document else None
    return answers.definition(description) if description else None


async def _describe(ls: Server, document: Document, position: types.Position) -> Description | None:
    return await ls.editor.ask(lambda session: session.describe(document, document.cursor(position)))


@_on(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
async def _code_action(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    document, kinds = ls.editor.documents.get(params.text_document.uri), params.context.only
    if document is None or (kinds and not any(kind in _KINDS_WITH_FIXES for kind in kinds)):
        return []
    return await ls.editor.ask(
        lambda session: quick_fixes(session.findings(document), document, params.range)
    )
