"""Google's protobuf runtime, and the `_pb2` modules that protoc writes for it."""

from __future__ import annotations

from collections.abc import Iterable

from mypy.nodes import CallExpr, ComparisonExpr, Expression, MemberExpr, Node

from casewise.flow.handles import Effect
from casewise.libraries import containers
from casewise.libraries.fields import single_value
from casewise.libraries.google import api, effects, members
from casewise.libraries.google.declared import has_declared, missing_from_module
from casewise.libraries.google.dicts import AsDict, item_of_dict
from casewise.libraries.google.misuses import misuse
from casewise.libraries.google.operations import operations
from casewise.libraries.google.transfers import serialization, transfers
from casewise.model.aspects import Aspect, Way
from casewise.model.library import Behaviour, Context, Library, Probe, Purpose, Schema
from casewise.model.operations import (
    AskPresence,
    ClearField,
    LookUpEnum,
    Operation,
    Role,
    WriteField,
    WriteItem,
)
from casewise.model.transfers import Serialize
from casewise.model.values import Generated, Value, Values
from casewise.schema.protobuf import Field, Message
from casewise.syntax.shapes import only_argument

_WAYS = {api.ASKS_CASE: Way.CASE, api.ASKS_PRESENCE: Way.PRESENCE}
_METHODS: dict[Purpose, str] = {
    "ask presence": api.ASKS_PRESENCE,
    "clear": api.CLEARS,
    "copy message": "CopyFrom",
    "add elements": "extend",
    "add entries": "update",
    "remove entries": "clear",
}
# These are false when empty. A stub leaves the name of the type out, so there it may be one of them.
_MAY_BE_FALSE = ("", ".google.protobuf.Struct", ".google.protobuf.ListValue")


class Google(Library):
    name = "google"
    modules = api.MODULES
    probes = frozenset({api.ASKS_CASE, api.ASKS_PRESENCE, api.CLEARS})
    schema_tests = frozenset(
        {
            "DESCRIPTOR",
            "fields_by_name",
            "fields_by_number",
            "oneofs_by_name",
            "values_by_name",
            "values_by_number",
        }
    )
    followed = api.ENUM_METHODS | api.CONTAINER_METHODS | {"paths"}

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        return members.attribute(owner, name, context)

    def item(self, owner: Value, key: Values, context: Context) -> Values:
        if isinstance(owner, AsDict):
            return item_of_dict(owner, key, context)
        return containers.item(owner, single_value, context)

    def element(self, owner: Value, context: Context) -> Values:
        return containers.element(owner, single_value, context)

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        return members.result(callee, call, context)

    def effect(self, callee: Value, call: CallExpr, context: Context) -> Effect | None:
        return effects.effect(callee, call, context)

    def effect_by_name(self, call: CallExpr) -> Effect | None:
        return effects.effect_by_name(call)

    def operations(self, site: Node, owner: Value, context: Context) -> Iterable[Operation]:
        return (*operations(site, owner, context), *transfers(site, owner, context))

    def serialization(self, call: CallExpr) -> Serialize | None:
        return serialization(call)

    def imported(self, site: Node, module: Generated, name: str, context: Context) -> Iterable[Operation]:
        return missing_from_module(site, module, name, context, "ImportError")

    def aspect(self, expr: Expression, context: Context) -> tuple[Expression, Aspect] | None:
        match expr:
            case CallExpr(callee=MemberExpr() as method) if given := only_argument(expr):
                if method.name in _WAYS:
                    return method.expr, Aspect(_WAYS[method.name], given)
                if method.name == "Name":
                    return given, Aspect(Way.NAME_OF_NUMBER, method.expr)
            case ComparisonExpr(operators=["in" | "not in" as operator], operands=[name, message]):
                return message, Aspect(Way.PRESENCE if operator == "in" else Way.ABSENCE, name)
        return None

    def probe(self, call: CallExpr) -> Probe | None:
        method = call.callee
        if not isinstance(method, MemberExpr) or method.name not in self.probes:
            return None
        return Probe(method.expr, "oneof" if method.name == api.ASKS_CASE else "field", only_argument(call))

    def has_attribute(self, owner: Value, name: str, context: Context) -> bool:
        return has_declared(owner, name, context)

    def misuse(self, value: Value, role: Role, context: Context) -> str | None:
        return misuse(value, role, context)

    def behaviour(self, field: Field) -> Behaviour:
        is_true = field.is_message and not field.repeated and field.proto.type_name not in _MAY_BE_FALSE
        return Behaviour(
            "default",
            is_true,
            field.has_presence,
            clears_siblings=True,
            is_assignable=field.is_scalar,
            items_are_assignable=not (field.map_value or field).is_message,
            is_deletable=False,
            also_takes=api.CONVERTED.get(field.proto.type_name.lstrip("."), frozenset()),
        )

    def spell_method(self, purpose: Purpose) -> str | None:
        return _METHODS[purpose]

    def spell(self, operation: type[Operation], schema: Schema, name: str) -> str:
        if operation is AskPresence:
            return f'{api.ASKS_PRESENCE}("{name}")'
        if operation is WriteField or operation is WriteItem or operation is ClearField:
            assert isinstance(schema, Message)
            return _way_to_write(operation, schema.fields[name])
        assert operation is LookUpEnum
        return f"{schema.name}.Name()"


def _way_to_write(operation: type[Operation], field: Field) -> str:
    if operation is ClearField:
        return f'{api.CLEARS}("{field.name}")'
    if operation is WriteItem and field.map_value:
        return f"{field.name}[key].CopyFrom()"
    if operation is WriteItem:
        return f"CopyFrom() on the element, or del and {field.name}.extend()"
    return f"{field.name}.{'update' if field.map_value else 'extend' if field.repeated else 'CopyFrom'}()"
