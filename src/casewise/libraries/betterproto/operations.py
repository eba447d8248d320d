"""Turns uses of betterproto's messages, containers and enums into operations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from mypy.nodes import CallExpr, ClassDef, MemberExpr, Node

from casewise.libraries import containers, int_enums
from casewise.libraries.betterproto import api, members, misuses
from casewise.libraries.fields import (
    WITHOUT_DICTS,
    built,
    field_operations,
    keyword_entries,
    schema_of,
    subject_of,
)
from casewise.model.library import Context
from casewise.model.operations import (
    AskCase,
    AskPresence,
    LookUpEnum,
    Operation,
    PutValue,
    PutValues,
    ReadDeclared,
    ReadField,
    WriteField,
)
from casewise.model.transfers import BuildAnother
from casewise.model.values import (
    ClassOf,
    Instance,
    Items,
    Known,
    Method,
    Repeated,
    Table,
    Value,
    sole,
    text_of,
)
from casewise.schema.declared import defined_beside
from casewise.schema.protobuf import Message, ProtoEnum
from casewise.spelling import is_typo_of
from casewise.syntax.shapes import dotted_name, only_argument, receiver


def operations(site: Node, owner: Value, context: Context) -> Iterable[Operation]:
    if isinstance(site, ClassDef):
        return misuses.undeclared_fields(site, context)
    if isinstance(owner, Known):
        return _case_asked(site, context) if isinstance(site, CallExpr) else ()
    if mistake := misuses.unsupported(site, owner, context):
        return [mistake]
    return [one for one in _by_subject(site, owner, context) if not _works_anyway(one, context)]


def has_attribute(message: Message, name: str) -> bool:
    own = defined_beside(message)
    is_open = not own.isdisjoint(("__getattr__", "__getattribute__", "__setattr__"))
    return is_open or name.startswith("_") or name in message.fields or name in own or name in api.METHODS


def _case_asked(call: CallExpr, context: Context) -> Iterator[Operation]:
    if asked := members.asked_case(call, context):
        value = sole(context.resolve(asked[0]))
        if isinstance(value, Instance) and isinstance(message := context.schema(value.type), Message):
            yield AskCase(call, asked[0], message, asked[1], "KeyError")


def _by_subject(site: Node, owner: Value, context: Context) -> Iterable[Operation]:
    if field := containers.field_behind(subject_of(owner), context):
        return containers.additions(site, owner, field, WITHOUT_DICTS, context)
    schema = schema_of(owner, context)
    if isinstance(schema, Message):
        return _on_message(site, owner, schema, context)
    return _on_enum(site, owner, schema, context) if schema else ()


def _on_message(site: Node, owner: Value, message: Message, context: Context) -> Iterator[Operation]:
    match site, owner:
        case MemberExpr(name=name) as site, Instance():
            field = message.fields.get(name)
            if field or not (has_attribute(message, name) or _is_stashed(site, message, context)):
                for one in field_operations(site, message, field, lambda _: False, context, WITHOUT_DICTS):
                    # A write into an arm does not set it.
                    is_read = isinstance(one, WriteField) and one.how == "into"
                    yield ReadField(site, message, field) if is_read else one
        case MemberExpr(name=name), ClassOf() if site not in context.index.stores:
            if not has_attribute(message, name) and name not in ("mro", "register"):
                yield ReadDeclared(site, message.name, name, api.METHODS)
        case CallExpr() as call, ClassOf() if "__init__" not in defined_beside(message):
            own = defined_beside(message)  # the dataclass may have fields that are not sent
            given = [entry for entry in keyword_entries(call, context) if entry[0] not in own]
            yield from built(call, message, given, context, WITHOUT_DICTS, is_nested=False)
        case CallExpr() as call, Method(Instance(), "is_set") if (key := only_argument(call)) and (
            asked := receiver(call)
        ):
            # It takes any field, with presence or without.
            if all(text_of(value) not in message.fields for value in context.resolve(key)):
                raises = "AttributeError" if message.id.library == api.SECOND else "KeyError"
                yield AskPresence(call, asked, message, key, raises)
        case CallExpr() as call, Method(Instance()) as method if members.builds_another(method):
            if target := receiver(call):
                yield BuildAnother(call, target, "its result")


def _is_stashed(site: MemberExpr, message: Message, context: Context) -> bool:
    """A message takes any attribute, so a function may well keep something on one and read it back."""
    index, spelled = context.index, dotted_name(site)
    if not spelled or any(is_typo_of(site.name, own) for own in message.fields):
        return False
    uses = (one for one in index.unit(site).nodes if isinstance(one, MemberExpr) and one.name == site.name)
    return len({one in index.stores for one in uses if dotted_name(one) == spelled}) == 2


def _on_enum(site: Node, owner: Value, enum: ProtoEnum, context: Context) -> Iterator[Operation]:
    match site, owner:
        case CallExpr() as call, Method(ClassOf(), "from_string") if key := only_argument(call):
            yield LookUpEnum(site, enum, "name", key, enum.numbers, "ValueError")
    inherited, is_open = api.ENUM_METHODS | api.ENUM_ATTRIBUTES, enum.id.library == api.SECOND
    yield from int_enums.look_ups(site, owner, enum, context, inherited=inherited, is_open=is_open)


def _works_anyway(operation: Operation, context: Context) -> bool:
    """Whether a value is sent as its field wants it, though it is of another type."""
    if isinstance(operation, PutValues) and operation.way != "add":
        # betterproto sends what is no list as one element.
        is_many = isinstance(sole(context.resolve(operation.values)), Items | Table | Repeated)
        return not is_many and operation.field.message.id.library != api.SECOND
    if not isinstance(operation, PutValue) or not isinstance(wanted := operation.field.type, Message):
        return False
    given = (schema_of(one, context) for one in context.resolve(operation.value))
    # A message with all the fields of the wanted one may be of a subclass.
    return any(
        isinstance(one, Message) and one is not wanted and wanted.fields.keys() <= one.fields.keys()
        for one in given
    )
