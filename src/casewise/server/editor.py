"""What the editor has open, and the work that keeps its diagnostics current.

The protocol's loop only notes changes. All analysis runs on one other thread, and on the latest text.
"""

from __future__ import annotations

import asyncio
import logging
import time
import uuid
from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from casewise.model.findings import Finding
from casewise.server.diagnostics import diagnostic
from casewise.server.documents import Document
from casewise.server.session import Session
from casewise.stack import DeepStack

T = TypeVar("T")

_SLOW = 0.5  # seconds, after which the user is told that work is going on
_PAUSE_PER_LOOK = 50  # in a large project, the pause after a look at the disk is so many times as long

log = logging.getLogger(__name__)


class Editor:
    def __init__(self, server: LanguageServer, python: str | None) -> None:
        self.documents: dict[str, Document] = {}  # by URI, the latest to be edited last
        self._server = server
        self._capabilities: Any = server.client_capabilities
        self._root_uri = server.workspace.root_uri  # for a client that has no workspace folders
        self._session = Session(python)
        self._thread = DeepStack()
        self._shown: dict[str, tuple[Document, list[Finding]]] = {}
        self._stale: dict[str, None] = {}  # the URIs to check, from the end
        self._has_work = asyncio.Event()
        self._tasks = [asyncio.create_task(self._keep_current())]

    def capability(self, name: str) -> Any:
        """By its dotted name; None if the client has left it out."""
        return reduce(lambda part, step: getattr(part, step, None), name.split("."), self._capabilities)

    async def ask(self, job: Callable[[Session], T]) -> T:
        workspace, documents = self._server.workspace, list(self.documents.values())
        uris = [folder.uri for folder in workspace.folders.values()] or filter(None, [self._root_uri])
        roots = list(filter(None, map(to_fs_path, uris)))

        def run() -> T:
            self._session.sync(roots, documents)
            return job(self._session)

        return await asyncio.wrap_future(self._thread.submit(run))

    def put(self, document: Document) -> None:
        self.documents.pop(document.uri, None)
        self.documents[document.uri] = document
        self.check_again()

    def close(self, uri: str) -> None:
        if self.documents.pop(uri, None):
            if self._shown.pop(uri, None) and not self.capability("text_document.diagnostic"):
                self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self.check_again()

    def changed_on_disk(self, uris: Iterable[str]) -> None:
        paths = list(filter(None, map(to_fs_path, uris)))
        self._thread.submit(lambda: self._session.note_changes(paths))
        self.check_again()

    def folders_changed(self) -> None:
        self._root_uri = None
        self.check_again()

    def check_again(self) -> None:
        """Any open file may depend on any change."""
        self._stale = dict.fromkeys(self.documents)
        self._has_work.set()

    def poll_the_disk(self, pause: float) -> None:
        self._tasks.append(asyncio.create_task(self._poll(pause)))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def pull(self, document: Document) -> list[types.Diagnostic]:
        findings = await self.ask(partial(Session.findings, document=document))
        if document.uri in self.documents:
            self._shown[document.uri] = document, findings
        return [diagnostic(finding, document) for finding in findings]

    async def _keep_current(self) -> None:
        while await self._has_work.wait():
            self._has_work.clear()
            while self._stale:
                if document := self.documents.get(self._stale.popitem()[0]):
                    work = asyncio.create_task(self.ask(partial(Session.findings, document=document)))
                    await self._show_progress(work)
                    if error := work.exception():
                        log.error("Cannot check %s", document.path, exc_info=error)
                    elif self.documents.get(document.uri) is document:
                        self._show(document, work.result())

    def _show(self, document: Document, findings: list[Finding]) -> None:
        shown_for, shown = self._shown.get(document.uri, (None, None))
        if not self.capability("text_document.diagnostic"):
            if (shown_for, shown) != (document, findings):
                self._shown[document.uri] = document, findings
                items = [diagnostic(finding, document) for finding in findings]
                self._server.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(document.uri, items, document.version)
                )
        # A client that pulls does so by itself for a new text.
        elif (
            shown_for is document
            and shown != findings
            and self.capability("workspace.diagnostics.refresh_support")
        ):
            self._shown[document.uri] = document, findings
            self._server.workspace_diagnostic_refresh(None)

    async def _show_progress(self, work: asyncio.Future[Any]) -> None:
        """Returns when the work is done."""
        await asyncio.wait([work], timeout=_SLOW)
        if not work.done() and self.capability("window.work_done_progress"):
            token, progress = str(uuid.uuid4()), self._server.work_done_progress
            granted = self._server.window_work_done_progress_create(types.WorkDoneProgressCreateParams(token))
            await asyncio.wait([work, asyncio.wrap_future(granted)], return_when=asyncio.FIRST_COMPLETED)
            if not work.done() and not granted.exception():
                progress.begin(token, types.WorkDoneProgressBegin("casewise", message="reading the project"))
                await asyncio.wait([work])
                progress.end(token, types.WorkDoneProgressEnd())
        await asyncio.wait([work])

    async def _poll(self, pause: float) -> None:
        def look() -> tuple[bool, float]:
            start = time.monotonic()
            return self._session.note_changes(None), time.monotonic() - start

        took = 0.0
        while True:
            await asyncio.sleep(max(pause, took * _PAUSE_PER_LOOK))
            has_changed, took = await asyncio.wrap_future(self._thread.submit(look))
            if has_changed:
                self.check_again()
