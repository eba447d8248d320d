"""What the attributes, items and calls of Google's values give."""

from __future__ import annotations

from dataclasses import dataclass

from mypy.nodes import CallExpr

from casewise.libraries import containers
from casewise.libraries.fields import single_value
from casewise.libraries.google import api
from casewise.libraries.google.dicts import AsDict, as_dict, item_of_dict
from casewise.model.library import Context
from casewise.model.values import (
    NONE,
    SOMETHING,
    CaseName,
    ClassOf,
    Constant,
    Generated,
    Instance,
    Known,
    Member,
    Method,
    Plain,
    Repeated,
    Typed,
    Value,
    Values,
    text_of,
    union,
)
from casewise.schema.protobuf import Container, Message, ProtoEnum, SchemaFile
from casewise.syntax.shapes import argument, only_argument


@dataclass(frozen=True, slots=True)
class Descriptor(Typed):
    """That of a message."""


def attribute(owner: Value, name: str, context: Context) -> Values:
    if isinstance(owner, Known):
        return (Known(f"{owner.fullname}.{name}", owner.library),)
    if isinstance(owner, Generated):
        return in_module(context.schema_files(owner.path), name)
    if isinstance(owner, Repeated):
        return (Method(owner, name),) if name in api.CONTAINER_METHODS else ()
    if isinstance(owner, AsDict):
        return (Method(owner, name),) if name in ("get", "pop") else ()
    if isinstance(owner, Descriptor):
        return ()
    if isinstance(owner, CaseName):
        return context.attribute((Plain("str"),), name)
    schema = context.schema(owner.type) if isinstance(owner, Typed) else None
    if isinstance(schema, Message):
        if isinstance(owner, Instance) and (field := schema.fields.get(name)):
            return (Repeated(schema.id, name),) if field.repeated else single_value(field)
        if name == "DESCRIPTOR":
            return (Descriptor(schema.id),)
        return declared_in(schema, name) or ((Method(owner, name),) if has_method(schema, name) else ())
    if isinstance(schema, ProtoEnum) and isinstance(owner, ClassOf):
        if name in api.ENUM_ATTRIBUTES:
            return (Method(owner, name),) if name in api.ENUM_METHODS else ()
        return (member(schema, name),) if name in schema.numbers else ()
    return ()


def has_method(message: Message, name: str) -> bool:
    return name in api.METHODS or any(name in names for names in api.WELL_KNOWN.get(message.full_name, ()))


def in_module(files: list[SchemaFile], name: str) -> Values:
    """A generated module also has all that its `import public` files declare."""
    found = [values for file in files if (values := declared_in(file, name))]
    public = (other for file in files for other in file.exported[1:])
    return union(found) or next(filter(None, (declared_in(other, name) for other in public)), ())


def declared_in(container: Container, name: str) -> Values:
    """An attribute of a generated module or of a message's class."""
    if name in container.types:
        return (ClassOf(container.types[name].id),)
    if name in container.constants:
        return (member(container.constants[name], name),)
    if isinstance(container, Message) and name.endswith("_FIELD_NUMBER"):
        fields = container.fields.values()
        return tuple(Constant(f.proto.number) for f in fields if f"{f.name.upper()}_FIELD_NUMBER" == name)[:1]
    return ()


def member(enum: ProtoEnum, name: str) -> Member:
    return Member(enum.id, name, enum.numbers[name])


def result(callee: Value, call: CallExpr, context: Context) -> Values:
    match callee:
        case ClassOf() if isinstance(context.schema(callee.type), Message):
            return (Instance(callee.type),)
        case Method(AsDict() as owner, _) if call.args:
            return item_of_dict(owner, context.resolve(call.args[0]), context)
        case Known(fullname=api.TO_DICT):
            return as_dict(call, context)
        case Known() if callee.fullname.endswith((".MessageToJson", ".MessageToString")):
            return (Plain("str"),)
        case Method(Repeated() as container, "add" | "pop" | "get_or_create"):
            return containers.item(container, single_value, context)
        case Method(Repeated() as container, name):
            return containers.view(container, name, single_value, context)
        case Method(Typed() as owner, "FromString" | "Value"):
            return (Instance(owner.type),)
        case Method(Instance() as owner, api.ASKS_CASE) if key := only_argument(call):
            message, oneof = context.schema(owner.type), text_of(context.constant(key))
            if isinstance(message, Message) and oneof in message.oneofs:
                return (CaseName(owner.type, oneof), NONE)
        case Method(_, name) if name in _RESULTS:
            return (_RESULTS[name],)
        case Known() if callee.fullname in api.PARSING and (filled := argument(call, 1, "message")):
            return context.resolve(filled)
    return ()


_RESULTS = {
    api.ASKS_PRESENCE: Plain("bool"),
    "Name": Plain("str"),
    "SerializeToString": Plain("bytes"),
    "ByteSize": Plain("int"),
    "ToDatetime": Plain("datetime.datetime"),
    "ToTimedelta": Plain("datetime.timedelta"),
    "ToJsonString": Plain("str"),
    **{f"To{unit}": Plain("int") for unit in ("Seconds", "Milliseconds", "Microseconds", "Nanoseconds")},
    "ListFields": SOMETHING,
}
