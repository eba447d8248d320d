"""protobuf-py, and the `_pb` modules that protoc-gen-py writes for it."""

from __future__ import annotations

from collections.abc import Iterable

from mypy.nodes import CallExpr, Expression, MemberExpr, Node
from mypy.patterns import ClassPattern

from casewise.flow.conditions import Tagged
from casewise.flow.handles import Effect
from casewise.libraries import containers, int_enums
from casewise.libraries.fields import linked_value, schema_of
from casewise.libraries.protobuf_py import api, members, oneofs, reader
from casewise.libraries.protobuf_py.operations import has_attribute, operations
from casewise.model.aspects import Aspect, Way
from casewise.model.library import Behaviour, Context, Declared, Library, Schema
from casewise.model.operations import AskPresence, LookUpEnum, Operation, Role
from casewise.model.sources import ClassSource
from casewise.model.values import Constant, Holder, Instance, Method, Value, Values, sole
from casewise.schema.declared import proto_name
from casewise.schema.protobuf import Field, Message
from casewise.syntax.shapes import only_argument

_CONTENTS = {
    "google.protobuf.Timestamp": "to_datetime()",
    "google.protobuf.Duration": "to_timedelta()",
    "google.protobuf.Value": "to_python()",
}


class ProtobufPy(Library):
    name = api.NAME
    bases = api.MESSAGE_BASES | api.ENUM_BASES
    followed = frozenset({api.ARM, api.CONTENT})

    def declare(self, source: ClassSource) -> Declared | None:
        return reader.read(source)

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        return members.attribute(owner, name, context)

    def item(self, owner: Value, key: Values, context: Context) -> Values:
        return containers.item(owner, linked_value, context) or int_enums.any_member(owner, context)

    def element(self, owner: Value, context: Context) -> Values:
        return containers.element(owner, linked_value, context) or int_enums.any_member(owner, context)

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        return members.result(callee, call, context)

    def effect(self, callee: Value, call: CallExpr, context: Context) -> Effect | None:
        return members.effect(callee, call, context)

    def captured(self, subject: Value, pattern: ClassPattern, part: Node, context: Context) -> Values:
        return oneofs.captured(subject, pattern, part, context)

    def tagged(self, pattern: ClassPattern, context: Context) -> Tagged | None:
        return oneofs.tagged(pattern, context)

    def operations(self, site: Node, owner: Value, context: Context) -> Iterable[Operation]:
        return operations(site, owner, context)

    def aspect(self, expr: Expression, context: Context) -> tuple[Expression, Aspect] | None:
        match expr:
            case CallExpr(callee=MemberExpr(name=api.ASKS_PRESENCE) as method) if key := only_argument(expr):
                callee = sole(context.resolve(method))
                is_ours = isinstance(callee, Method) and callee.library == self.name
                return (method.expr, Aspect(Way.PRESENCE, key)) if is_ours else None
            case MemberExpr(name=name) if (owner := sole(context.resolve(expr.expr))) and (
                owner.library == self.name
            ):
                if isinstance(owner, Holder):
                    return (expr.expr, Aspect(Way.TAG)) if name == api.ARM else None
                schema = schema_of(owner, context) if isinstance(owner, Instance) else None
                if isinstance(schema, Message) and oneofs.oneof_named(schema, name):
                    return expr.expr, Aspect(Way.HOLDER, Constant(name))
                return int_enums.aspect(expr, schema)
        return None

    def has_attribute(self, owner: Value, name: str, context: Context) -> bool:
        message = schema_of(owner, context)
        return not isinstance(message, Message) or has_attribute(owner, message, name, context)

    def misuse(self, value: Value, role: Role, context: Context) -> str | None:
        message = schema_of(value, context)
        if not isinstance(message, Message):
            return None
        if isinstance(value, Holder) and role in ("a collection", "a number", "text", "JSON"):
            return f'"{value.oneof}" of {message.name} is a Oneof, not {role}; use its .field and .value'
        if not isinstance(value, Instance):
            return None
        if role == "JSON":
            return f"JSON does not take a message of type {message.name}; use message_to_json_value()"
        is_wrapper = message.file.proto.name == "google/protobuf/wrappers.proto"
        mend = "its .value" if is_wrapper else _CONTENTS.get(message.full_name)
        if role in ("a number", "text") or (role == "its content" and mend):
            return f"This is a message of type {message.name}, not {role}" + (f"; use {mend}" if mend else "")
        return None

    def behaviour(self, field: Field) -> Behaviour:
        is_arm = field.oneof is not None and not field.oneof.synthetic
        # None stands for the default, unless that would make the field present.
        takes_none = () if is_arm else ("construct",) if field.has_presence else ("construct", "assign")
        refused = ["bytes"] if field.python_type == "str" else []
        return Behaviour(
            "raises" if is_arm else "None" if field.is_message and not field.repeated else "default",
            is_always_true=False,
            has_presence=field.has_presence,
            clears_siblings=True,
            takes_dicts=frozenset(),
            takes_none=frozenset(takes_none),
            splits_text=False,
            takes_names=False,
            refuses=frozenset({*refused, "tuple", "set"}),
        )

    def spell(self, operation: type[Operation], schema: Schema, name: str) -> str:
        if operation is AskPresence:
            assert isinstance(schema, Message)
            return f'{api.ASKS_PRESENCE}("{proto_name(schema, name)}")'
        assert operation is LookUpEnum
        return f"{schema.name}()"
