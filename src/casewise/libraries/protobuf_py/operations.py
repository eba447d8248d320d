"""Turns uses of protobuf-py's messages, containers and enums into operations."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, ComparisonExpr, Expression, IndexExpr, MemberExpr, Node

from casewise.libraries import containers, int_enums
from casewise.libraries.fields import (
    WITHOUT_DICTS,
    Way,
    field_operations,
    keyword_entries,
    put,
    schema_of,
    subject_of,
)
from casewise.libraries.protobuf_py import api, members, oneofs
from casewise.model.library import Context
from casewise.model.operations import (
    Argument,
    AskPresence,
    ClearField,
    Construct,
    Operation,
    PutValues,
    ReadDeclared,
    Unsupported,
)
from casewise.model.transfers import BuildAnother, Serialize
from casewise.model.values import ClassOf, Holder, Instance, Method, Plain, Repeated, Value, kind_of
from casewise.schema.declared import nested_in, proto_name
from casewise.schema.protobuf import Field, Message, Oneof, ProtoEnum
from casewise.spelling import did_you_mean
from casewise.syntax.shapes import is_none, only_argument, positional, receiver

_LOOK_UPS = {api.ASKS_PRESENCE: AskPresence, api.CLEARS: ClearField}


def operations(site: Node, owner: Value, context: Context) -> Iterator[Operation]:
    subject, schema = subject_of(owner), schema_of(owner, context)
    if isinstance(owner, Holder) and (oneof := oneofs.oneof_behind(owner, context)):
        yield from oneofs.operations(site, oneof, context)
    elif field := containers.field_behind(subject, context):
        yield from _on_container(site, owner, field, context)
    elif isinstance(schema, ProtoEnum):
        yield from _on_enum(site, owner, schema, context)
    elif isinstance(schema, Message) and isinstance(subject, Instance | ClassOf):
        yield from _on_message(site, owner, schema, context)


def has_attribute(owner: Value, message: Message, name: str, context: Context) -> bool:
    if name.startswith(("_", "ext_")) or name in message.attributes or name in nested_in(message):
        return True
    return bool(members.attribute(owner, name, context)) or (isinstance(owner, ClassOf) and name == "mro")


def _on_message(site: Node, owner: Value, message: Message, context: Context) -> Iterator[Operation]:
    match site, owner:
        case MemberExpr() as site, Instance() | ClassOf():
            yield from _attribute(site, owner, message, context)
        case CallExpr() as call, ClassOf():
            yield from _construction(call, message, context)
        case CallExpr() as call, Method(Instance(), name) if asked := receiver(call):
            if name in _LOOK_UPS and (key := only_argument(call)):
                accepted = [proto_name(message, one) for one in message.fields]
                yield _LOOK_UPS[name](call, asked, message, key, "KeyError", accepted)
            elif name in api.SERIALISING:
                yield Serialize(call, asked, "ValueError")
            elif name in api.PARSING:
                yield BuildAnother(call, asked, api.PARSING[name])
        case ((IndexExpr(index=key) | ComparisonExpr(operands=[key, _])), Instance()):
            if set(map(kind_of, context.resolve(key))) == {Plain("str")}:
                mend = "read a field as an attribute" if isinstance(site, IndexExpr) else "use has_field()"
                yield Unsupported(site, f"{message.name} takes no string as a key; {mend}", "TypeError")


def _attribute(site: MemberExpr, owner: Value, message: Message, context: Context) -> Iterator[Operation]:
    name, store = site.name, context.index.stores.get(site)
    is_known = has_attribute(owner, message, name, context)
    if not is_known and name in api.GOOGLE_METHODS:
        text = f'{message.name} is a protobuf-py message, and has no "{name}"; use {api.GOOGLE_METHODS[name]}'
        yield Unsupported(site, text, "AttributeError", name)
    elif isinstance(owner, ClassOf):
        if not is_known and not store:
            yield ReadDeclared(site, message.name, name, [*nested_in(message), *api.METHODS])
    elif oneof := oneofs.oneof_named(message, name):
        if store and store.value and not store.route:
            for found in oneofs.given(oneof, store.value, context):
                yield from _put(site, found, "assign", context) if isinstance(found, Argument) else [found]
    elif not is_known and name in message.fields:
        yield _bare_arm(site, message.oneof_of[name], name, "attribute", is_write=store is not None)
    elif not is_known or name in message.attributes:
        field = message.fields.get(name)
        yield from field_operations(site, message, field, lambda _: False, context, WITHOUT_DICTS)
        if field and store and store.value and not store.route:
            yield from _no_list(site, field, store.value, "assign")


def _bare_arm(site: Node, oneof: Oneof, arm: str, what: str, is_write: bool) -> Unsupported:
    mend = (
        f'set "{oneof.name}" to Oneof("{arm}", value)'
        if is_write
        else f'use {oneof.name}.value where {oneof.name}.field is "{arm}"'
    )
    text = f'"{arm}" is an arm of {oneof.message.name}, and no {what}; {mend}'
    return Unsupported(site, text, "TypeError" if what == "keyword" else "AttributeError", arm)


def _construction(call: CallExpr, message: Message, context: Context) -> Iterator[Operation]:
    found: list[Argument | Operation] = []
    for name, value, key in keyword_entries(call, context):
        if oneof := oneofs.oneof_named(message, name):
            found += oneofs.given(oneof, value, context)
        elif name in message.fields and name not in message.attributes:
            if not is_none(value):  # which the native runtime lets pass
                found.append(_bare_arm(key or value, message.oneof_of[name], name, "keyword", is_write=True))
        else:
            found.append(Argument(name, message.fields.get(name), value, key))
    # The arms are only what a oneof may be given, so they are no part of the construction.
    arguments = [one for one in found if isinstance(one, Argument)]
    yield Construct(
        call, message, [one for one in arguments if not one.field or one.name in message.attributes]
    )
    for one in found:
        yield from _put(call, one, "construct", context) if isinstance(one, Argument) else [one]
    if positional(call):
        yield Unsupported(call, f"{message.name}() takes only keywords", "TypeError")


def _put(site: Node, given: Argument, way: Way, context: Context) -> Iterator[Operation]:
    if given.field:
        yield from put(site, given.field, given.value, way, context, WITHOUT_DICTS)
        yield from _no_list(site, given.field, given.value, way)


def _no_list(site: Node, field: Field, value: Expression, way: Way) -> Iterator[PutValues]:
    """Other libraries take any collection, so for them only the elements of a display count."""
    if field.repeated and isinstance(value, nodes.TupleExpr | nodes.SetExpr):
        yield PutValues(site, field, value, way)


def _on_enum(site: Node, owner: Value, enum: ProtoEnum, context: Context) -> Iterator[Operation]:
    name = site.name if isinstance(site, MemberExpr) and isinstance(owner, ClassOf) else ""
    if name in api.GOOGLE_ENUM_METHODS and name not in enum.numbers:
        mend = api.GOOGLE_ENUM_METHODS[name].format(enum.name)
        yield Unsupported(
            site, f'{enum.name} is a Python enum, and has no "{name}"; use {mend}', "AttributeError", name
        )
    else:
        yield from int_enums.look_ups(site, owner, enum, context, inherited=["desc"], is_open=not enum.closed)


def _on_container(site: Node, owner: Value, field: Field, context: Context) -> Iterator[Operation]:
    match site, owner:
        case MemberExpr(name=name), Repeated() if name not in members.container_methods(field):
            mend = api.GOOGLE_CONTAINER_METHODS.get(name)
            hint = f"; use {mend}" if mend else did_you_mean(name, members.container_methods(field))
            kind = "dict" if field.map_value else "list"
            text = f'Field "{field.name}" of {field.message.name} is a {kind}, and has no "{name}"{hint}'
            yield Unsupported(site, text, "AttributeError", name)
    yield from containers.additions(site, owner, field, WITHOUT_DICTS, context)
