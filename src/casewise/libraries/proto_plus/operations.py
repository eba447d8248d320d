"""Turns uses of proto-plus's messages, containers and enums into operations."""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import CallExpr, ComparisonExpr, Expression, MemberExpr, Node

from casewise.libraries import containers, int_enums
from casewise.libraries.fields import field_operations, subject_of
from casewise.libraries.google.masks import mask_operations
from casewise.libraries.proto_plus import api, misuses
from casewise.libraries.proto_plus.building import SPELLING, construction, conversion
from casewise.libraries.proto_plus.effects import fills
from casewise.libraries.proto_plus.members import field_named, schema_of
from casewise.libraries.proto_plus.transfers import transfers
from casewise.model.library import Context
from casewise.model.operations import AskPresence, Operation, ReadDeclared, Send
from casewise.model.values import ClassOf, Instance, Method, Value, text_of
from casewise.schema.declared import defined_beside, nested_in
from casewise.schema.protobuf import Message, ProtoEnum
from casewise.syntax.shapes import argument, positional


def operations(site: Node, owner: Value, context: Context) -> Iterator[Operation]:
    schema = schema_of(owner, context)
    if schema is None:
        return
    if mistakes := list(misuses.unsupported(site, owner, schema, context)):
        yield from mistakes
        if any(mistake.site is site for mistake in mistakes):
            return
    if isinstance(schema, ProtoEnum):
        yield from int_enums.look_ups(
            site, owner, schema, context, inherited=("name", "value"), is_open=False
        )
        return
    if field := containers.field_behind(subject_of(owner), context):
        yield from containers.additions(site, owner, field, SPELLING, context)
    else:
        yield from _on_message(site, owner, schema, context)
    yield from transfers(site, owner, schema, context)


def has_attribute(owner: Value, message: Message, name: str) -> bool:
    if name.startswith("_") or name in defined_beside(message) or name in nested_in(message):
        return True
    if isinstance(owner, Instance):
        return field_named(message, name) is not None
    is_optional = name in message.fields and message.fields[name].proto.proto3_optional
    return is_optional or name in api.CLASS_METHODS | api.OTHER_CLASS_ATTRIBUTES


def field_access(site: MemberExpr, message: Message, context: Context) -> Iterator[Operation]:
    field = field_named(message, site.name)
    if field or not has_attribute(Instance(message.id), message, site.name):
        yield from field_operations(
            site, message, field, lambda call: fills(call, context), context, SPELLING
        )


def _on_message(site: Node, owner: Value, message: Message, context: Context) -> Iterator[Operation]:
    match site, owner:
        case MemberExpr() as site, Instance():
            yield from field_access(site, message, context)
        case MemberExpr(name=name), ClassOf() if site not in context.index.stores:
            if not has_attribute(owner, message, name):
                yield ReadDeclared(site, message.name, name, [*message.types, *api.CLASS_METHODS])
        case CallExpr() as call, ClassOf():
            yield from construction(call, message, context)
            yield from mask_operations(call, owner, context)
        case CallExpr() as call, Method(ClassOf(), name):
            yield from _class_method(call, name, message, context)
        case ComparisonExpr(operands=[key, asked]), Instance():
            # For a field without presence it tells whether that is not at its default, and does not raise.
            if all(text_of(value) not in message.fields for value in context.resolve(key)):
                yield AskPresence(site, asked, message, key, "AttributeError")


def _class_method(call: CallExpr, name: str, message: Message, context: Context) -> Iterator[Operation]:
    given: list[Expression] = positional(call)
    taker = f"{message.name}.{name}()"
    if given and name == "serialize":
        yield from conversion(call, given[0], message, taker, context)
    elif given and name in ("pb", "to_json", "to_dict", "copy_from") and "coerce" not in call.arg_names:
        yield Send(call, given[0], message, taker, serialises=False)
    if name == "copy_from" and (source := argument(call, 1, "other")):
        yield from conversion(call, source, message, taker, context)
