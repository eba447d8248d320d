"""What the attributes, items and calls of proto-plus's values give."""

from __future__ import annotations

from mypy.nodes import CallExpr

from casewise.libraries import containers, fields, int_enums
from casewise.libraries.proto_plus import api
from casewise.model.library import Context
from casewise.model.values import (
    NONE,
    ClassOf,
    Constant,
    Instance,
    Items,
    Mapped,
    Method,
    Plain,
    Repeated,
    Value,
    Values,
)
from casewise.schema.declared import defined_beside
from casewise.schema.ids import TypeId
from casewise.schema.protobuf import Field, Message, ProtoEnum

_RESULTS = {"serialize": Plain("bytes"), "to_json": Plain("str"), "to_dict": Mapped((Plain("str"),), ())}
_CONTAINERS = {"dict": Mapped((Plain("str"),), ()), "list": Items(())}


def raw(type_id: TypeId) -> TypeId:
    return type_id._replace(library=api.RAW)


def field_named(message: Message, name: str) -> Field | None:
    """A wrapper also answers to `type` for its field `type_`."""
    found = message.fields.get(name)
    return found if found or message.id.library == api.RAW else message.fields.get(f"{name}_")


def schema_of(value: Value, context: Context) -> Message | ProtoEnum | None:
    """Of a value, or of the owner of a method. None for a class that takes over its attributes."""
    schema = fields.schema_of(value, context)
    return schema if schema and defined_beside(schema).isdisjoint(api.TAKING_OVER) else None


def attribute(owner: Value, name: str, context: Context) -> Values:
    schema = schema_of(owner, context)
    if schema is None or (name in defined_beside(schema) and not isinstance(owner, Repeated)):
        return ()
    if isinstance(schema, ProtoEnum):
        return int_enums.attribute(owner, schema, name)
    match owner:
        case Repeated() if name in ("pb", api.UNWRAPPED):
            return (Repeated(raw(owner.type), owner.field),)
        case Repeated():
            return (Method(owner, name),) if name in api.LIST_METHODS | api.MAP_METHODS else ()
        case Instance() if field := field_named(schema, name):
            return (Repeated(schema.id, field.name),) if field.repeated else one_value(field)
        case Instance() if name == api.UNWRAPPED:
            return (Instance(raw(owner.type)),)
        case Instance() if name == "__class__":
            return (ClassOf(owner.type),)
        case ClassOf() if name in schema.fields and schema.fields[name].proto.proto3_optional:
            return (Constant(name),)
        case ClassOf() if name in api.CLASS_METHODS:
            return (Method(owner, name),)
        case Instance() | ClassOf() if name in schema.types:
            return (ClassOf(schema.types[name].id),)
    return ()


def one_value(field: Field) -> Values:
    """What a field holds, or each element of it."""
    kind = api.READ_AS.get(field.proto.type_name)
    if kind is None:
        return fields.linked_value(field)
    if not kind or field.message.id.library != api.NAME:
        return ()
    is_never_none = kind == api.TIMEDELTA or field.repeated or field.message.is_map_entry
    return (_CONTAINERS.get(kind, Plain(kind)), *(() if is_never_none else (NONE,)))


def item(owner: Value, context: Context) -> Values:
    return containers.item(owner, one_value, context) or int_enums.any_member(owner, context)


def element(owner: Value, context: Context) -> Values:
    return containers.element(owner, one_value, context) or int_enums.any_member(owner, context)


def result(callee: Value, call: CallExpr, context: Context) -> Values:
    match callee:
        case ClassOf(type=kind) | Method(ClassOf(type=kind), "wrap" | "deserialize" | "from_json"):
            return (Instance(kind),)
        case Method(ClassOf(type=kind), "pb"):
            return (Instance(raw(kind)) if call.args else ClassOf(raw(kind)),)
        case Method(ClassOf(), name) if name in _RESULTS:
            return (_RESULTS[name],)
        case Method(Repeated() as container, "pop" | "get") if len(call.args) < 2:
            return item(container, context)
        case Method(Repeated() as container, name):
            return containers.view(container, name, one_value, context)
    return ()
