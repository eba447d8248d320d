"""What the attributes and calls of betterproto's values give, and what the calls change."""

from __future__ import annotations

from mypy.nodes import CallExpr, Expression

from casewise.flow.handles import HARMLESS, Effect, Touch, operands
from casewise.libraries import containers, int_enums
from casewise.libraries.betterproto import api
from casewise.libraries.fields import schema_of, single_value
from casewise.model.library import Context
from casewise.model.values import (
    NONE,
    ClassOf,
    Constant,
    Instance,
    Known,
    Member,
    Method,
    Plain,
    Record,
    Repeated,
    Typed,
    Value,
    Values,
    sole,
)
from casewise.schema.declared import defined_beside
from casewise.schema.protobuf import Field, ProtoEnum
from casewise.syntax.imports import imported_name
from casewise.syntax.shapes import argument, dotted_name

_RESULTS = {"SerializeToString": Plain("bytes"), "to_json": Plain("str"), "is_set": Plain("bool")}


def asked_case(call: Expression, context: Context) -> tuple[Expression, Expression] | None:
    """The message and the name of the oneof in `which_one_of(order, "payment")`."""
    if not isinstance(call, CallExpr) or len(call.args) != 2 or call.callee not in context.index.places:
        return None
    callee = sole(context.resolve(call.callee))
    # Where the library is not installed, mypy knows nothing of the name.
    imported = imported_name(dotted_name(call.callee), context.index.scope_around(call))
    if (callee.fullname if isinstance(callee, Known) else imported) not in api.ASKS_CASE:
        return None
    message, group = argument(call, 0, "message"), argument(call, 1, "group_name")
    return (message, group) if message and group else None


def is_none_when_unset(field: Field) -> bool:
    if field.repeated:
        return False
    is_second = field.message.id.library == api.SECOND
    return field.proto.proto3_optional or (is_second and (field.is_message or field.oneof is not None))


def held(field: Field) -> Values:
    """One value of a field. A message with no schema is a time or a wrapped value."""
    return () if field.is_message and not field.type else single_value(field)


def attribute(owner: Value, name: str, context: Context) -> Values:
    if isinstance(owner, Known):
        return (Known(f"{owner.fullname}.{name}", owner.library),)
    if isinstance(owner, Repeated):
        return (Method(owner, name),) if name in api.CONTAINER_READING | api.CONTAINER_CHANGING else ()
    schema = None if isinstance(owner, Method) else schema_of(owner, context)
    if schema is None or name in defined_beside(schema):
        return ()
    if isinstance(schema, ProtoEnum):
        if isinstance(owner, ClassOf) and name in api.ENUM_METHODS:
            return (Method(owner, name),)
        may_lack_a_name = name == "name" and not isinstance(owner, ClassOf)  # an unknown number does
        return () if may_lack_a_name else int_enums.attribute(owner, schema, name)
    field = schema.fields.get(name)
    if field is None:
        return (Method(owner, name),) if name in api.METHODS else ()
    if not isinstance(owner, Instance):
        return ()
    values = (Repeated(schema.id, name),) if field.repeated else held(field)
    return (*values, NONE) if values and is_none_when_unset(field) else values


def result(callee: Value, context: Context) -> Values:
    match callee:
        case ClassOf():
            return (Instance(callee.type),)
        case Known() if callee.fullname in api.ASKS_CASE:
            return (Record(((Plain("str"),), ())),)
        case Method(Repeated() as container, name):
            return containers.view(container, name, held, context)
        case Method(Typed() as owner, name) if name in api.PARSING | api.ENUM_METHODS:
            return (Instance(owner.type),)
        case Method(_, name) if name in _RESULTS:
            return (_RESULTS[name],)
    return ()


def builds_another(method: Method) -> bool:
    """Whether it parses into a new message, and not into the one that it is called on."""
    is_second = method.library == api.SECOND and method.name != "load"
    return method.name in api.PARSING and (
        isinstance(method.owner, ClassOf) or method.name == "FromString" or is_second
    )


def effect(callee: Value, call: CallExpr, context: Context) -> Effect | None:
    """Nothing is copied: a message holds the very objects that it is given."""
    owner = operands(call)[0]
    match callee:
        case ClassOf():
            shared = [given for given in call.args if not _is_immutable(given, context)]
            return Effect(shares=shared, builds=not shared)
        case Known() if callee.fullname in api.ASKS_CASE:
            return Effect(shares=call.args[:1])
        case Known(fullname=api.ASKS_IF_SENT):
            return HARMLESS
        case Method(Repeated(), name):
            if name in api.CONTAINER_READING:
                return Effect(shares=operands(call))
            return Effect([Touch(owner, is_sure=True)], keeps=call.args, shares=operands(call))
        case Method(_, name) if name in api.READING | api.ENUM_METHODS:
            return HARMLESS
        case Method() if builds_another(callee):
            return Effect(builds=True)
        case Method():
            return Effect([Touch(owner, is_sure=True)], shares=[owner])
    return None


def _is_immutable(expr: Expression, context: Context) -> bool:
    values = context.resolve(expr)
    return bool(values) and all(
        isinstance(one, Constant | Member) or (isinstance(one, Plain) and bool(one.kind)) for one in values
    )
