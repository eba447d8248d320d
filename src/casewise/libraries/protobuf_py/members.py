"""What the attributes, items and calls of protobuf-py's values give, and what the calls change."""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import CallExpr, Expression

from casewise.flow.handles import HARMLESS, Effect, Touch, operands
from casewise.libraries import containers, int_enums
from casewise.libraries.fields import linked_value, schema_of, spelled_elements
from casewise.libraries.protobuf_py import api, oneofs
from casewise.model.library import Context
from casewise.model.values import (
    NONE,
    CaseName,
    ClassOf,
    Holder,
    Instance,
    Method,
    Plain,
    Repeated,
    Typed,
    Value,
    Values,
    sole,
)
from casewise.schema.declared import defined_beside
from casewise.schema.protobuf import Field, Message, ProtoEnum
from casewise.syntax.shapes import is_none, only_argument

_RESULTS = {api.ASKS_PRESENCE: "bool", **api.SERIALISING, **api.CONVERSIONS}


def container_methods(field: Field) -> list[str]:
    """A repeated field is a plain list, and a map a plain dict."""
    return dir(dict if field.map_value else list)


def attribute(owner: Value, name: str, context: Context) -> Values:
    match owner, schema_of(owner, context):
        case Holder() as holder, _:
            return oneofs.attribute(holder, name, context)
        case CaseName(), _:
            return context.attribute((Plain("str"),), name)
        case Repeated() as container, _:
            field = containers.field_behind(container, context)
            return (Method(owner, name),) if field and name in container_methods(field) else ()
        case _, ProtoEnum() as enum:
            return int_enums.attribute(owner, enum, name)
        case Instance(), Message() as message if name in message.attributes:
            return _held(message, name)
        case Instance() | ClassOf(), Message() as message:
            if name in api.METHODS or name in defined_beside(message):
                return (Method(owner, name),)
            return (ClassOf(message.types[name].id),) if name in message.types else ()
    return ()


def _held(message: Message, name: str) -> Values:
    field = message.fields.get(name)
    if field is None:
        return Holder(message.id, name), NONE
    if field.repeated:
        return (Repeated(message.id, name),)
    values = linked_value(field)
    return (*values, NONE) if values and field.is_message else values


def result(callee: Value, call: CallExpr, context: Context) -> Values:
    match callee:
        case ClassOf():
            return (Instance(callee.type),)
        case Method(Repeated() as container, "pop" | "get" as name) if len(call.args) < 2:
            values = containers.item(container, linked_value, context)
            return (*values, NONE) if values and name == "get" else values
        case Method(Repeated() as container, name):
            return containers.view(container, name, linked_value, context)
        case Method(Typed() as owner, name) if name in api.PARSING or name in api.MAKING:
            return (Instance(owner.type),)
        case Method(_, "unpack") if given := only_argument(call):
            wanted = sole(context.resolve(given))
            return (Instance(wanted.type), NONE) if isinstance(wanted, ClassOf) else ()
        case Method(_, name) if name in _RESULTS:
            return (Plain(_RESULTS[name]),)
    return ()


def effect(callee: Value, call: CallExpr, context: Context) -> Effect | None:
    """Nothing is copied: a message holds the very objects that it is given."""
    match callee:
        case ClassOf():
            shared = _shared(call, schema_of(callee, context), context)
            return Effect(shares=shared, builds=not shared)
        case Method(Repeated(), _):
            return Effect([Touch(operands(call)[0])], call.args, operands(call))
        case Method(Instance(), api.CLEARS):
            return Effect([Touch(operands(call)[0])])
        case Method(_, name) if name in api.PARSING:
            return Effect(builds=True)
        case Method(Instance(), name) if name in _RESULTS:
            return HARMLESS
    return None


def _shared(call: CallExpr, message: Message | ProtoEnum | None, context: Context) -> list[Expression]:
    """The arguments through which other code may still change the new message."""
    if not isinstance(message, Message):
        return []
    fields = (message.fields.get(name or "") for name in call.arg_names)
    mutable = (one for one, field in zip(call.args, fields, strict=True) if not (field and field.is_scalar))
    return [one for one in mutable if not _is_new(one, context)]


def _is_new(expr: Expression, context: Context) -> bool:
    if isinstance(expr, nodes.ListExpr):
        return spelled_elements(expr) == expr.items and all(_is_new(one, context) for one in expr.items)
    if not isinstance(expr, CallExpr):
        return is_none(expr) or context.constant(expr) is not None
    callee = sole(context.resolve(expr.callee))
    found = effect(callee, expr, context) if callee and callee.library == api.NAME else None
    return found is not None and found.builds
