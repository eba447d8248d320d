"""What people try with Google's values that only works with other things, and what to write instead."""

from __future__ import annotations

import builtins
from collections.abc import Iterator

from mypy.nodes import CallExpr, ComparisonExpr, IndexExpr, MemberExpr, NameExpr, Node

from casewise.libraries.containers import field_behind, introduction
from casewise.libraries.fields import schema_of, subject_of
from casewise.libraries.google import api
from casewise.libraries.google.members import Descriptor, has_method
from casewise.model.library import Context
from casewise.model.operations import Role, Unsupported
from casewise.model.values import (
    ClassOf,
    Instance,
    Member,
    Method,
    Plain,
    Repeated,
    Typed,
    Value,
    kind_of,
    sole,
)
from casewise.schema.protobuf import Field, Message, ProtoEnum
from casewise.spelling import did_you_mean
from casewise.syntax.shapes import only_argument, positional
from casewise.syntax.usage import call_of

_DICT_METHODS = frozenset(name for name in dir(dict) if not name.startswith("_"))
_LIST_METHODS = frozenset(name for name in dir(list) if not name.startswith("_"))
_INSTEAD = {"CopyFrom": "MergeFrom", "Clear": "clear"}
_INSTEAD_FOR_A_LIST = _INSTEAD | {"add": "append"} | dict.fromkeys(("index", "count", "copy"), "list() of it")
_INSTEAD_FOR_A_MAP = _INSTEAD | {"add": "[key]", "append": "[key]", "extend": "update"}


def unsupported(site: Node, owner: Value, context: Context) -> Iterator[Unsupported]:
    subject, schema = subject_of(owner), schema_of(owner, context)
    complaint = None
    if isinstance(owner, Repeated) and isinstance(site, MemberExpr | CallExpr):
        field = field_behind(owner, context)
        complaint = field and _of_container(site, field)
    elif isinstance(subject, Repeated) and owner == Method(subject, "add") and isinstance(site, CallExpr):
        complaint = "add() takes only keywords; use append() for a message" if positional(site) else None
    elif isinstance(owner, Descriptor) and isinstance(schema, Message) and isinstance(site, MemberExpr):
        is_for_a_message = site.name in schema.fields or site.name in api.METHODS
        if is_for_a_message and site.name not in api.DESCRIPTOR_ATTRIBUTES:
            complaint = f'This is the descriptor of {schema.name}, and only a message has "{site.name}"'
    elif isinstance(schema, ProtoEnum):
        complaint = _of_enum(site, owner, schema, context)
    elif isinstance(schema, Message) and isinstance(subject, Instance | ClassOf):
        complaint = _of_message(site, owner, schema, context)
        if isinstance(owner, Instance) and isinstance(site, MemberExpr) and site.name in schema.fields:
            yield from of_scalar(site, schema.fields[site.name], context)
    if complaint:
        is_attribute = isinstance(site, MemberExpr) and not (
            isinstance(owner, ClassOf) and site in context.index.stores
        )
        yield Unsupported(
            site, complaint, "AttributeError" if is_attribute else "TypeError", getattr(site, "name", "")
        )


def is_wrong_api(site: MemberExpr, message: Message, context: Context) -> bool:
    """Whether an attribute that a message lacks is meant as a method of a container, and not as a field."""
    is_called = call_of(site, context.index) is not None
    return message.full_name == api.STRUCT or (is_called and site.name in _DICT_METHODS | _LIST_METHODS)


def _of_message(site: Node, owner: Value, message: Message, context: Context) -> str | None:
    name = message.name
    match site, owner:
        case MemberExpr(name=attribute) as site, Instance() if is_wrong_api(site, message, context):
            if attribute in message.fields or has_method(message, attribute) or attribute.startswith("_"):
                return None
            if message.full_name != api.STRUCT:
                return f'{name} is a message, and has no "{attribute}"{_hint_at_list(message)}'
            if attribute not in api.OTHER_ATTRIBUTES and "FIELD_NUMBER" not in attribute:
                mend = 'test with "in" and read with [], or use MessageToDict()'
                return f'A Struct has no "{attribute}"; {mend}'
        case MemberExpr(expr=NameExpr() as held), ClassOf() if site.name in message.fields:
            # `Order.id = ...` may be a patch, but `order = Order` has lost its parentheses.
            if site in context.index.stores and held.name[0].islower() and held.name != "cls":
                return f'"{held.name}" is the class {name}, and not a message; use {name}()'
        case IndexExpr(), Instance() if not message.is_container:
            hint = _hint_at_list(message) or "; read a field as an attribute"
            return f"{name} is a message, and takes no subscript{hint}"
        case CallExpr(), Instance():
            return f"This is a message of type {name}, and cannot be called"
        case CallExpr() as call, ClassOf() if positional(call):
            fields = list(message.fields)
            return f"{name}() takes only keywords" + (f", such as {fields[0]}=" if len(fields) == 1 else "")
        case CallExpr() as call, Method(ClassOf(), method) if method != "FromString":
            first = context.resolve(call.args[0]) if call.args else (Plain("nothing"),)
            is_plain = all(isinstance(kind_of(one), Plain) and kind_of(one) != Plain() for one in first)
            if (first and is_plain) or (method in api.TAKING_ONE and only_argument(call)):
                mend = f"{name}.FromString()" if method.endswith("FromString") else f"{name}().{method}()"
                return f'"{method}" is a method of a message, not of its class; use {mend}'
        case CallExpr() as call, Method(Instance(), method):
            return _of_method(call, method, context)
    return None


def _of_method(call: CallExpr, method: str, context: Context) -> str | None:
    given = sole(context.resolve(argument)) if (argument := only_argument(call)) else None
    if method == "Is" and isinstance(given, ClassOf | Instance):
        return f"Is() takes a descriptor; use {given.type.short_name}.DESCRIPTOR"
    if method == "Unpack" and isinstance(given, ClassOf):
        return f"{method}() takes a message, not its class"
    if method in (api.ASKS_CASE, api.ASKS_PRESENCE, api.CLEARS) and any(call.arg_names):
        return f"{method}() takes no keyword"
    return None


def _hint_at_list(message: Message) -> str:
    repeated = [field.name for field in message.fields.values() if field.repeated]
    return f'; did you mean its field "{repeated[0]}"?' if len(repeated) == 1 == len(message.fields) else ""


def of_scalar(read: MemberExpr, field: Field, context: Context) -> Iterator[Unsupported]:
    user, kind = context.index.parent(read), getattr(builtins, field.python_type, None)
    if kind is None or field.repeated:
        return
    start = f'Field "{field.name}" of {field.message.name} is a plain {kind.__name__}'
    if isinstance(user, MemberExpr) and not hasattr(kind, user.name) and user.name != "is_integer":
        yield Unsupported(user, f'{start}, and has no "{user.name}"', "AttributeError", user.name)
    elif isinstance(user, CallExpr) and user.callee is read:
        yield Unsupported(user, f"{start}, and cannot be called", "TypeError")


def _of_enum(site: Node, owner: Value, enum: ProtoEnum, context: Context) -> str | None:
    name = enum.name
    match site, owner:
        case MemberExpr(name=attribute), Instance() | Member() if (
            not hasattr(int, attribute) and attribute != "is_integer"
        ):
            mend = {"name": f"; use {name}.Name()", "value": "; it is the number already"}.get(attribute, "")
            return f'A value of enum {name} is a plain int, and has no "{attribute}"{mend}'
        case CallExpr(), ClassOf():
            return f"Enum {name} cannot be called; {name}.Value() takes a name"
        case IndexExpr(), ClassOf():
            return f"Enum {name} takes no subscript; use {name}.Value() or {name}.Name()"
        case ComparisonExpr(), ClassOf():
            return f'Enum {name} does not support "in"; use {name}.values() or {name}.keys()'
        case CallExpr() as call, Method(ClassOf(), "Name" | "Value" as method) if given := only_argument(
            call
        ):
            kinds = {
                Plain("int") if isinstance(one, Instance | Member) and one.type == enum.id else kind_of(one)
                for one in context.resolve(given)
            }
            if kinds == {Plain("str" if method == "Name" else "int")}:
                taken, other = ("number", "Value") if method == "Name" else ("name", "Name")
                return f"{name}.{method}() takes a {taken}; did you mean {name}.{other}()?"
    return None


def _of_container(site: MemberExpr | CallExpr, field: Field) -> str | None:
    start = introduction(field)
    if isinstance(site, CallExpr):
        return f"{start}, and cannot be called"
    entry = field.map_value or field
    own = set(api.MAP_METHODS if field.map_value else api.LIST_METHODS)
    own |= {"get_or_create" if field.map_value else "add"} if entry.is_message else set()
    if site.name in own or site.name.startswith("_") or field.message.file.path.endswith(".pyi"):
        return None
    if isinstance(entry.type, Message) and site.name in entry.type.fields:
        return f'{start}, and only its elements have "{site.name}"'
    instead = _INSTEAD_FOR_A_MAP if field.map_value else _INSTEAD_FOR_A_LIST
    hint = f"; use {instead[site.name]}" if site.name in instead else did_you_mean(site.name, own)
    return f'{start}, and has no "{site.name}"{hint}'


def misuse(value: Value, role: Role, context: Context) -> str | None:
    schema = context.schema(value.type) if isinstance(value, Typed) else None
    if isinstance(schema, ProtoEnum) and isinstance(value, ClassOf):
        if role == "a collection":
            return f"Enum {schema.name} is no collection; use {schema.name}.values(), keys() or items()"
        return f"Enum {schema.name} is no class; its values are plain ints" if role == "a class" else None
    if isinstance(value, Repeated) and role == "JSON":
        return f'JSON does not take the container of field "{value.field}"; make a list or a dict of it'
    if not isinstance(schema, Message) or not isinstance(value, Instance):
        return None
    if role == "a key":
        hint = "; use its .value" if schema.full_name in api.WRAPPERS else ""
        return f"A message of type {schema.name} has no hash, so no dict or set can hold it{hint}"
    if role == "JSON":
        return f"JSON does not take a message of type {schema.name}; use MessageToDict()"
    if role == "a collection" and not schema.is_container:
        return f"{schema.name} is a message, and no collection{_hint_at_list(schema)}"
    mend = "its .value" if schema.full_name in api.WRAPPERS else _CONTENTS.get(schema.full_name)
    if role in ("a number", "text") or (role == "its content" and mend):
        return f"This is a message of type {schema.name}, not {role}" + (f"; use {mend}" if mend else "")
    return None


_CONTENTS = {
    api.VALUE: "one of its arms, such as number_value",
    api.TIMESTAMP: "ToDatetime() or ToSeconds()",
    api.DURATION: "ToTimedelta() or ToSeconds()",
}
