"""What people try with betterproto's values that only works with other things, and what to write instead."""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import (
    AssignmentStmt,
    CallExpr,
    ClassDef,
    ComparisonExpr,
    IndexExpr,
    MemberExpr,
    NameExpr,
    Node,
)

from casewise.libraries.betterproto import api
from casewise.libraries.betterproto.members import is_none_when_unset
from casewise.libraries.betterproto.reader import field_function
from casewise.libraries.containers import field_behind
from casewise.libraries.fields import schema_of
from casewise.model.library import Context
from casewise.model.operations import Role, Unsupported
from casewise.model.values import ClassOf, Instance, Method, Repeated, Value, text_of
from casewise.schema.declared import defined_beside
from casewise.schema.protobuf import Field, Message, ProtoEnum
from casewise.spelling import did_you_mean
from casewise.syntax.shapes import only_argument
from casewise.syntax.usage import call_of

# What stands for a method of Google's messages. `{p}` is the package, `{c}` the class, `{f}` the argument.
_INSTEAD = {
    "WhichOneof": '{p}.which_one_of(message, "{f}")[0]',
    "ClearField": "an assignment of its default",
    "CopyFrom": "an assignment, or copy.deepcopy()",
    "ParseFromString": "{c}.FromString(data)",
    "MergeFromString": "{c}.FromString(data)",
    "ByteSize": "len(bytes(message))",
    "ListFields": "to_dict()",
    "DESCRIPTOR": "dataclasses.fields()",
    **dict.fromkeys(("MergeFrom", "Clear", "SetInParent"), "an assignment"),
}
_INSTEAD_FOR_ENUMS = {
    "Name": "{c}(number).name",
    "Value": "{c}.from_string(name)",
    **dict.fromkeys(("keys", "values", "items"), "{c}.__members__"),
}
_NEEDING_GOOGLES = ("a raw message", "a raw message to format", "a raw message to parse into")


def presence_test(message: Message, name: str) -> str:
    field, package = message.fields.get(name), api.package_of(message.id.library)
    oneof = message.oneofs.get(name) or (field.oneof if field else None)
    if field and is_none_when_unset(field):
        return f"message.{name} is not None"
    if oneof:
        return f'{package}.which_one_of(message, "{oneof.name}")[0]' + (f' == "{name}"' if field else "")
    if field and field.is_message and not field.repeated:
        return f"{api.ASKS_IF_SENT}(message.{name})"
    return f'is_set("{name}")'


def undeclared_fields(definition: ClassDef, context: Context) -> Iterator[Unsupported]:
    for statement in definition.defs.body:
        match statement:
            case AssignmentStmt(lvalues=[NameExpr(name=name)], unanalyzed_type=None):
                if field_function(statement.rvalue, context.index):
                    text = f'"{name}" has no annotation, so {definition.name} has no such field; add its type'
                    yield Unsupported(statement, text, "TypeError")


def unsupported(site: Node, owner: Value, context: Context) -> Unsupported | None:
    schema, complaint = schema_of(owner, context), None
    if isinstance(owner, Repeated):
        field = field_behind(owner, context)
        complaint = _of_container(site.name, field) if field and isinstance(site, MemberExpr) else None
    elif isinstance(schema, Message):
        complaint = _of_message(site, owner, schema, context)
    elif isinstance(schema, ProtoEnum) and isinstance(site, MemberExpr) and isinstance(owner, ClassOf):
        is_own = site.name in schema.numbers or site.name in defined_beside(schema)
        if site.name in _INSTEAD_FOR_ENUMS and not is_own:
            mend = _INSTEAD_FOR_ENUMS[site.name].format(c=schema.name)
            complaint = f'Enum {schema.name} has no "{site.name}"; use {mend}'
    if isinstance(site, MemberExpr):
        return Unsupported(site, complaint, "AttributeError", site.name) if complaint else None
    return Unsupported(site, complaint, "TypeError") if complaint else None


def _of_message(site: Node, owner: Value, message: Message, context: Context) -> str | None:
    own, package = defined_beside(message), api.package_of(message.id.library)
    start = f"{message.name} is a message of {package}"
    match site, owner:
        case MemberExpr(name=name) as site, Instance() | ClassOf() if name in _INSTEAD or name == "HasField":
            if name in own or name in message.fields or "__getattr__" in own:
                return None
            asked = _text_given(call_of(site, context.index), context) or "name"
            mend = _INSTEAD.get(name, "").format(p=package, c=message.name, f=asked)
            return f'{start}, and has no "{name}"; use {mend or presence_test(message, asked)}'
        case ComparisonExpr(operands=[key, _]), Instance() if own.isdisjoint(
            ("__contains__", "__iter__", "__getitem__")
        ):
            mend = presence_test(message, text_of(context.constant(key)) or "name")
            return f'{start}, and does not support "in"; use {mend}'
        case IndexExpr(), Instance() if own.isdisjoint(("__getitem__", "__setitem__", "__delitem__")):
            return f"{start}, and takes no subscript; read a field as an attribute"
        case CallExpr() as call, Method(ClassOf(), "parse" | "from_json" as name) if package != api.SECOND:
            if only_argument(call):
                return f'"{name}" is a method of a message, not of its class; use {message.name}().{name}()'
        case CallExpr() as call, Method(Instance(), "is_set"):
            if (name := _text_given(call, context) or "") in message.oneofs and name not in message.fields:
                return f"is_set() takes a field, not a oneof; use {presence_test(message, name)}"
    return None


def _text_given(call: CallExpr | None, context: Context) -> str | None:
    given = only_argument(call) if call else None
    text = text_of(context.constant(given)) if given else None
    return text if text and text.isidentifier() else None


def _of_container(name: str, field: Field) -> str | None:
    kind = dict if field.map_value else list
    if hasattr(kind, name):
        return None
    hint = "; use append" if name == "add" and kind is list else did_you_mean(name, dir(kind))
    return f'Field "{field.name}" of {field.message.name} is a {kind.__name__}, and has no "{name}"{hint}'


def misuse(value: Value, role: Role, context: Context) -> str | None:
    message = context.schema(value.type) if isinstance(value, Instance) else None
    if not isinstance(message, Message):
        return None
    start = f"{message.name} is a message of {api.package_of(message.id.library)}"
    if role == "JSON":
        return f"JSON does not take a message of type {message.name}; use to_dict()"
    if role in _NEEDING_GOOGLES:
        return f"{start}, which google.protobuf does not take; use to_dict(), to_json() or from_json()"
    is_iterable = not defined_beside(message).isdisjoint(("__iter__", "__aiter__", "__getitem__"))
    return f"{start}, and no collection" if role == "a collection" and not is_iterable else None
