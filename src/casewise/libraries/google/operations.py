"""Turns uses of Google's messages, containers and enums into operations."""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import CallExpr, ComparisonExpr, IndexExpr, MemberExpr, Node, SliceExpr

from casewise.libraries.containers import field_behind
from casewise.libraries.fields import (
    construction,
    field_operations,
    put,
    schema_of,
    spelled_elements,
    subject_of,
)
from casewise.libraries.google import api
from casewise.libraries.google.declared import has_declared, missing_from_module
from casewise.libraries.google.dicts import dict_operations
from casewise.libraries.google.effects import fills
from casewise.libraries.google.masks import mask_operations
from casewise.libraries.google.misuses import is_wrong_api, unsupported
from casewise.model.library import Context
from casewise.model.operations import (
    AskCase,
    AskPresence,
    ClearField,
    Give,
    LookUpEnum,
    Operation,
    PutValue,
    ReadDeclared,
    Send,
    UseAs,
    WriteItem,
)
from casewise.model.values import ClassOf, Generated, Instance, Known, Method, Repeated, Value
from casewise.schema.protobuf import Field, Message, ProtoEnum
from casewise.syntax.shapes import argument, only_argument, positional, receiver
from casewise.syntax.usage import call_of

_LOOK_UPS = {api.ASKS_CASE: AskCase, api.ASKS_PRESENCE: AskPresence, api.CLEARS: ClearField}


def operations(site: Node, owner: Value, context: Context) -> Iterator[Operation]:
    yield from unsupported(site, owner, context)
    yield from _needing_raw(site, owner)
    yield from _giving(site, owner, context)
    yield from dict_operations(site, owner, context)
    yield from mask_operations(site, owner, context)
    subject, schema = subject_of(owner), schema_of(owner, context)
    if isinstance(owner, Generated):
        if isinstance(site, MemberExpr) and site not in context.index.stores:
            yield from missing_from_module(site, owner, site.name, context)
    elif isinstance(subject, Repeated):
        if field := field_behind(subject, context):
            yield from _on_container(site, owner, field, context)
    elif isinstance(schema, Message) and isinstance(subject, Instance | ClassOf):
        yield from _on_message(site, owner, schema, context)
    elif isinstance(schema, ProtoEnum) and isinstance(subject, ClassOf):
        yield from _on_enum(site, owner, schema, context)


def _needing_raw(site: Node, owner: Value) -> Iterator[UseAs]:
    """The calls that take a message of this runtime, and not one of a library that is built on it."""
    if not isinstance(site, CallExpr):
        return
    match owner:
        case Known(fullname=name) if name in api.FORMATTING and (given := argument(site, 0, "message")):
            yield UseAs(site, given, "a raw message to format", "AttributeError")
        case Known(fullname=name) if name in api.PARSING and (given := argument(site, 1, "message")):
            yield UseAs(site, given, "a raw message to parse into", "AttributeError")
        case Method(Instance(), "Pack" | "Unpack" | "MergeMessage"):
            yield from (UseAs(site, given, "a raw message", "AttributeError") for given in site.args)
        case ClassOf() | Method(
            Instance() | Repeated(), "CopyFrom" | "MergeFrom" | "add" | "append" | "extend"
        ):
            parts = (part for given in site.args for part in spelled_elements(given) or [given])
            yield from (UseAs(site, part, "a raw message") for part in parts)


def _giving(site: Node, owner: Value, context: Context) -> Iterator[Give]:
    name = owner.fullname if isinstance(owner, Known) else owner.name if isinstance(owner, Method) else ""
    if not isinstance(site, CallExpr) or not (given := positional(site)):
        return
    is_unbound = isinstance(owner, Method) and isinstance(owner.owner, ClassOf) and name != "FromString"
    if name in api.TAKING and not is_unbound:
        yield Give(site, given[0], name.rpartition(".")[2], api.TAKING[name])
    if name in api.PARSING and given[1:]:
        yield Give(site, given[1], name.rpartition(".")[2], ("message",))
        filled = [schema_of(one, context) for one in context.resolve(given[1])]
        # The JSON of a well-known type may be a string, a number or a list.
        is_object = all(isinstance(one, Message) and "google.protobuf" not in one.full_name for one in filled)
        if name == api.PARSE_DICT and filled and is_object:
            yield Give(site, given[0], "ParseDict", ("dict",))


def _on_message(site: Node, owner: Value, message: Message, context: Context) -> Iterator[Operation]:
    match site, owner:
        case MemberExpr() as site, Instance() if _is_meant_as_a_field(site, owner, message, context):
            field = message.fields.get(site.name)
            yield from field_operations(site, message, field, lambda call: fills(call, context), context)
        case MemberExpr(name=name), ClassOf() if site not in context.index.stores:
            if not has_declared(owner, name, context):
                yield ReadDeclared(site, message.name, name, [*message.types, *message.constants])
        case CallExpr() as call, Method(Instance(), "CopyFrom" | "MergeFrom" as name) if (
            given := only_argument(call)
        ):
            yield Send(call, given, message, name, serialises=False)
        case CallExpr() as call, ClassOf():
            yield from construction(call, message, context)
        case CallExpr() as call, Method(Instance(), name) if name in _LOOK_UPS:
            if (key := only_argument(call)) and (asked := receiver(call)):
                yield _LOOK_UPS[name](call, asked, message, key, "ValueError")
        case ComparisonExpr(operands=[key, asked]), Instance() if not message.is_container:
            yield AskPresence(site, asked, message, key, "ValueError")


def _is_meant_as_a_field(site: MemberExpr, owner: Value, message: Message, context: Context) -> bool:
    if site.name in message.fields:
        return True
    if (message.full_name, site.name) == ("google.longrunning.Operation", "result") and call_of(
        site, context.index
    ):
        return False  # annotations often name this message where they mean the clients' future of that name
    return not has_declared(owner, site.name, context) and not is_wrong_api(site, message, context)


def _on_enum(site: Node, owner: Value, enum: ProtoEnum, context: Context) -> Iterator[Operation]:
    match site, owner:
        case MemberExpr(name=name), ClassOf() if site not in context.index.stores:
            if name not in api.ENUM_ATTRIBUTES and not name.startswith("_"):
                yield LookUpEnum(site, enum, "attribute", name, enum.numbers, "AttributeError")
        case CallExpr() as call, Method(name="Value") if key := only_argument(call):
            yield LookUpEnum(site, enum, "name", key, enum.numbers, "ValueError")
        case CallExpr() as call, Method(name="Name") if key := only_argument(call):
            yield LookUpEnum(site, enum, "value", key, enum.cases, "ValueError")


def _on_container(site: Node, owner: Value, field: Field, context: Context) -> Iterator[Operation]:
    match site, owner:
        case CallExpr() as call, Method(name="add") if (
            isinstance(field.type, Message) and not field.map_value
        ):
            yield from construction(call, field.type, context)
        case CallExpr() as call, Method(name="append" | "insert") if not field.map_value and (
            given := positional(call)
        ):
            yield PutValue(site, field, given[-1], "add")
        case CallExpr() as call, Method(name="extend") if items := only_argument(call):
            yield from put(site, field, items, "add", context) if not field.map_value else ()
        case CallExpr() as call, Method(name="update") if field.map_value and (items := only_argument(call)):
            yield from put(site, field, items, "add", context) if not field.map_value.is_message else ()
        case IndexExpr() as target, Repeated():
            store, entry = context.index.stores.get(target), field.map_value or field
            if field.map_key:
                yield PutValue(site, field.map_key, target.index, "add")
            if store and store.value:
                yield WriteItem(site, field)
                if not store.route and not entry.is_message and not isinstance(target.index, SliceExpr):
                    yield PutValue(site, entry, store.value, "add")
