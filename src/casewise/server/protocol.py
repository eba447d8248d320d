"""Where pygls departs from the specification."""

from __future__ import annotations

from collections.abc import Generator
from enum import Enum, EnumType
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol, default_converter, lsp_method
from pygls.protocol.json_rpc import RPCMessage, RPCNotification, RPCRequest

if TYPE_CHECKING:
    from cattrs import Converter


class Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Generator[Any]:
        """Leaves the text to `Document`. pygls would move the positions of a change to fit its own lines."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    def structure_message(self, data: dict[str, Any]) -> Any:
        """A request with bad parameters gets an answer too, or the client would wait for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: RPCMessage) -> None:
        """Before `initialize` and after `shutdown`, a request is refused and a notification is dropped."""
        refusal = self._refusal(message.method) if isinstance(message, RPCNotification) else None
        if refusal is None:
            super().handle_message(message)
        elif isinstance(message, RPCRequest):
            self._send_response(message.id, error=refusal.to_response_error())

    def _refusal(self, method: str) -> JsonRpcException | None:
        is_initialized = self._workspace is not None
        if method == types.EXIT:
            return None
        if self._shutdown or (is_initialized and method == types.INITIALIZE):
            return JsonRpcInvalidRequest()
        return None if is_initialized or method == types.INITIALIZE else JsonRpcServerNotInitialized()


def converter() -> Converter:
    """A newer client may list kinds that this release of the protocol lacks. They stay plain values."""
    made: Converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in vars(types).values():
        if isinstance(kind, EnumType):
            made.register_structure_hook(kind, _member_or_value)
    return made


def _member_or_value(value: object, kind: type[Enum]) -> object:
    return next((member for member in kind if member.value == value), value)
