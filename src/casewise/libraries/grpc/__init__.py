"""The stubs and servicers of grpcio, grpc.aio and grpclib, typed from the descriptor of their service."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, Node

from casewise.libraries.grpc.services import (
    GRPC,
    Rpc,
    is_service_class,
    rpc_names,
    rpcs_taking,
    service_name,
    service_of,
    signature,
)
from casewise.model.library import Context, Library
from casewise.model.operations import Operation, ReadDeclared, Send, Unsupported
from casewise.model.values import (
    SOMETHING,
    ClassOf,
    Generated,
    Instance,
    Method,
    Record,
    Typed,
    Value,
    Values,
)
from casewise.schema.protobuf import Message
from casewise.syntax.shapes import argument, has_star, is_none
from casewise.syntax.usage import function_around

__all__ = ["GRPC", "Grpc"]

# What a call that is under way has besides its result, in any of the three.
_CALL_ATTRIBUTES = """
    result cancel cancelled done code details exception running read write next initial_metadata
    trailing_metadata add_done_callback add_callback time_remaining is_active done_writing
    wait_for_connection traceback metadata deadline peer end index count
"""
_OF_A_CALL = frozenset(_CALL_ATTRIBUTES.split())
_OPTIONS = ("timeout", "metadata", "credentials", "wait_for_ready", "compression", "message", "messages")


@dataclass(frozen=True, slots=True)
class Pending(Rpc):
    """What stands between the code and the messages of a call."""

    # "reply" is for `stub.Get(x)` without `await` in an `async def`. grpcio gives the reply; grpc.aio a call.
    sort: Literal["reply", "future", "replies", "requests", "server stream"] = "reply"


class Grpc(Library):
    name = GRPC
    followed = frozenset({"future", "with_call", "result"})

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        match owner:
            case Generated():
                return service_of(owner, name, context)
            case Pending(sort="reply") if name not in _OF_A_CALL:
                return context.attribute(_received(owner, context), name)
            case Pending():
                return (Method(owner, name),) if name in ("result", "recv_message", "send_message") else ()
            case Rpc():
                return (Method(owner, name),) if name in ("future", "with_call") else ()
            case Instance() if is_service_class(owner.type, "Stub") and signature(
                rpc := Rpc(owner.type, name), context
            ):
                return (rpc,)
        return ()

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        match callee:
            case ClassOf():
                return (Instance(callee.type),)
            case Method(Pending(sort="future") as pending, "result") | Method(
                Pending(sort="server stream") as pending, "recv_message"
            ):
                return _received(pending, context)
            case Method(Pending()) | Pending():
                return ()
            case Method(Rpc() as rpc, "future"):
                return (Pending(rpc.type, rpc.method, "future"),)
            case Method(Rpc() as rpc, "with_call"):
                return (Record((_received(Pending(rpc.type, rpc.method), context), (SOMETHING,))),)
            case Rpc() if found := signature(callee, context):
                if found.streams_replies:
                    return (Pending(callee.type, callee.method, "replies"),)
                function, pending = function_around(call, context.index), Pending(callee.type, callee.method)
                is_awaited = isinstance(context.index.parent(call), nodes.AwaitExpr)
                may_be_a_call = (function is not None and function.is_coroutine) or not call.args
                return (pending,) if may_be_a_call and not is_awaited else _received(pending, context)
        return ()

    def told_by_argument(self, call: CallExpr, context: Context) -> Values:
        """`client.stub.Find(FindRequest())`, however the stub was made or wrapped."""
        name = call.callee.name if isinstance(call.callee, MemberExpr) else ""
        given = argument(call, 0, "request") if name[:1].isupper() else None
        requests = _messages(context.resolve(given), context) if given else []
        rpcs = rpcs_taking(requests[0], name) if len(requests) == 1 else []
        return self.call(rpcs[0], call, context) if len(rpcs) == 1 else ()

    def element(self, owner: Value, context: Context) -> Values:
        is_stream = isinstance(owner, Pending) and owner.sort not in ("reply", "future")
        return _received(owner, context) if is_stream and isinstance(owner, Pending) else ()

    def awaited(self, value: Value, context: Context) -> Values:
        if not isinstance(value, Pending):
            return ()
        # For a stream, grpclib gives a list of the replies.
        return _received(value, context) if value.sort == "reply" else (value,)

    def operations(self, site: Node, owner: Value, context: Context) -> Iterator[Operation]:
        match site, owner:
            case CallExpr() as call, Method(Pending() as pending, "send_message") if call.args:
                yield from _sending(site, call.args[0], pending, context, is_reply=True)
            case CallExpr(), Pending() | Method(Pending()):
                pass
            case CallExpr() as call, (Rpc() as rpc) | Method(Rpc() as rpc) if request := argument(
                call, 0, "request"
            ):
                yield from _sending(site, request, rpc, context, is_reply=False)
            case CallExpr(arg_names=[str(first), *_]) as call, Rpc() if found := signature(owner, context):
                if (
                    found.request
                    and first in found.request.fields
                    and first not in _OPTIONS
                    and not has_star(call)
                ):
                    mend = f"use {found.request.name}({first}=...)"
                    yield Unsupported(
                        site, f"{_label(owner)} takes a message, not fields; {mend}", "TypeError"
                    )
            case MemberExpr(name=name), Pending() if owner.sort != "reply" and name not in _OF_A_CALL:
                if any(name in message.fields for message in _messages(_received(owner, context), context)):
                    what = "future" if owner.sort == "future" else "stream"
                    mend = "call result()" if what == "future" else "loop over it"
                    complaint = (
                        f'This is a {what} of {_label(owner)}, and only a message has "{name}"; {mend}'
                    )
                    yield Unsupported(site, complaint, "AttributeError", name)
            case MemberExpr(name=name), Instance() if is_service_class(
                owner.type, "Stub"
            ) and not name.startswith("_"):
                names = rpc_names(owner.type, context)
                if names and name not in names and site not in context.index.stores:
                    yield ReadDeclared(site, owner.type.name, name, names)

    def served(self, base: Value, method: str) -> Value | None:
        is_servicer = isinstance(base, ClassOf) and not is_service_class(base.type, "Stub")
        return Rpc(base.type, method) if is_servicer and isinstance(base, Typed) else None

    def request(self, rpc: Value, context: Context) -> Values:
        found = signature(rpc, context) if isinstance(rpc, Rpc) else None
        if found is None or not isinstance(rpc, Rpc):
            return ()
        if is_service_class(rpc.type, "Base"):
            return (Pending(rpc.type, rpc.method, "server stream"),)
        pending = Pending(rpc.type, rpc.method, "requests")
        return (pending,) if found.streams_requests else _received(pending, context)

    def reply(self, rpc: Value, site: Node, value: Expression, context: Context) -> Iterator[Operation]:
        # A None is common after the call has been given an error status.
        if isinstance(rpc, Rpc) and is_service_class(rpc.type, "Servicer") and not is_none(value):
            yield from _sending(site, value, rpc, context, is_reply=True)


def _received(pending: Pending, context: Context) -> Values:
    found = signature(pending, context)
    message = found and (found.request if pending.sort in ("requests", "server stream") else found.reply)
    return (Instance(message.id),) if message else ()


def _sending(site: Node, value: Expression, rpc: Rpc, context: Context, is_reply: bool) -> Iterator[Send]:
    found = signature(rpc, context)
    if found and (message := found.reply if is_reply else found.request):
        # What is yielded, or sent on an open stream, is one message at a time.
        is_stream = (
            found.streams_replies and isinstance(site, nodes.ReturnStmt)
            if is_reply
            else found.streams_requests
        )
        taker = f"The {'reply' if is_reply else 'request'} of {_label(rpc)}"
        blocks = is_stream and not is_reply and _is_waited_for(site, context)
        yield Send(site, value, message, taker, is_stream, needs_iterator=blocks)


def _is_waited_for(call: Node, context: Context) -> bool:
    """Whether its result is used in a way that works only with the blocking API of grpcio."""
    index = context.index
    function, user = function_around(call, index), index.parent(call)
    if function and function.is_coroutine:
        return False
    uses = [call]
    if isinstance(user, nodes.AssignmentStmt) and isinstance(name := user.lvalues[0], nodes.NameExpr):
        uses = [
            read for read in index.all_reads(index.variable(name)) if function_around(read, index) is function
        ]
    return any(
        isinstance(user, nodes.ForStmt) or (isinstance(user, MemberExpr) and user.name not in _OF_A_CALL)
        for user in map(index.parent, uses)
    )


def _messages(values: Values, context: Context) -> list[Message]:
    schemas = (context.schema(value.type) for value in values if isinstance(value, Instance))
    return [schema for schema in schemas if isinstance(schema, Message)]


def _label(rpc: Rpc) -> str:
    return f"{service_name(rpc.type)}.{rpc.method}"
