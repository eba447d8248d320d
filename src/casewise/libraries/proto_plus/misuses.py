"""Mix-ups of proto-plus with plain protobuf, each with the right spelling."""

from __future__ import annotations

import builtins
import datetime
from collections.abc import Iterator

from mypy.nodes import CallExpr, ComparisonExpr, IndexExpr, MemberExpr, Node

from casewise.libraries.containers import field_behind, introduction
from casewise.libraries.google import api as google
from casewise.libraries.google.misuses import of_scalar
from casewise.libraries.proto_plus import api
from casewise.libraries.proto_plus.members import field_named, raw, schema_of
from casewise.model.library import Context
from casewise.model.operations import Role, Unsupported
from casewise.model.values import ClassOf, Instance, Method, Repeated, Value, text_of
from casewise.schema.declared import defined_beside, nested_in
from casewise.schema.protobuf import Field, Message, ProtoEnum
from casewise.spelling import did_you_mean
from casewise.syntax.shapes import dotted_name, only_argument
from casewise.syntax.usage import call_of

# What stands for a method of a raw message. `{c}` is the class, `{m}` the message and `{f}` the argument.
_INSTEAD = {
    "HasField": '"{f}" in {m}',
    "WhichOneof": '{c}.pb({m}).WhichOneof("{f}")',
    "ClearField": "del {m}.{f}",
    "CopyFrom": "{c}.copy_from({m}, other), or assign the field",
    "SerializeToString": "{c}.serialize({m})",
    "ParseFromString": "{c}.deserialize(data)",
    "FromString": "{c}.deserialize(data)",
    "DESCRIPTOR": "{c}.pb().DESCRIPTOR",
}
_OF_AN_ENUM = {
    "Name": "{c}(number).name",
    "Value": "{c}[name]",
    "keys": "{c}.__members__",
    "values": "list({c})",
    "items": "{c}.__members__.items()",
    "DESCRIPTOR": "{c}.__members__",
}
_OF_A_CONTAINER = {
    "add": "append()",
    "MergeFrom": "extend()",
    "CopyFrom": "an assignment",
    "Clear": "clear()",
}
_OF_A_MAP = _OF_A_CONTAINER | dict.fromkeys(("add", "append", "get_or_create"), "[key] = value")
_OF_A_MAP |= dict.fromkeys(("MergeFrom", "extend"), "update()")
_CLASSES = {api.DATETIME: datetime.datetime, api.TIMEDELTA: datetime.timedelta}
_OF_ITS_DATETIME = ("nanosecond", "rfc3339", "from_rfc3339", "timestamp_pb", "from_timestamp_pb")


def unsupported(
    site: Node, owner: Value, schema: Message | ProtoEnum, context: Context
) -> Iterator[Unsupported]:
    complaint = None
    raises = "AttributeError" if isinstance(site, MemberExpr | ComparisonExpr) else "TypeError"
    if isinstance(owner, Repeated):
        field = field_behind(owner, context)
        complaint = field and _of_container(site, field)
    elif isinstance(schema, ProtoEnum):
        complaint = _of_enum(site, schema, context) if isinstance(owner, ClassOf) else None
        raises = "ValueError" if isinstance(site, CallExpr) else raises
    elif not isinstance(site, MemberExpr):
        complaint = _of_message(site, owner, schema, context)
    elif isinstance(owner, Instance) and (field := field_named(schema, site.name)):
        yield from _of_field(site, field, context)
    elif isinstance(owner, Instance | ClassOf) and site not in context.index.stores:
        complaint = _of_attribute(site, owner, schema, context)
    if complaint:
        yield Unsupported(site, complaint, raises, getattr(site, "name", ""))


def _of_attribute(site: MemberExpr, owner: Value, message: Message, context: Context) -> str | None:
    name, is_class = site.name, isinstance(owner, ClassOf)
    if name in defined_beside(message) or name in nested_in(message):
        return None
    spelled = {"c": message.name, "m": ("" if is_class else ".".join(dotted_name(site.expr))) or "message"}
    call = call_of(site, context.index)
    spelled["f"] = (text_of(context.constant(call.args[0])) if call and call.args else None) or "name"
    start = f'{message.name} is a proto-plus message, and has no "{name}"; use '
    if name in google.METHODS or name in google.OTHER_ATTRIBUTES:
        return start + _INSTEAD.get(name, f"{{c}}.pb({{m}}).{name}()").format_map(spelled)
    if name in api.CLASS_METHODS and not is_class:
        given = "..." if name in ("wrap", "deserialize", "from_json") else spelled["m"]
        return f'"{name}" is a method of the class, not of a message; use {message.name}.{name}({given})'
    if is_class and name in message.fields and not message.fields[name].proto.proto3_optional:
        return f'The class {message.name} has no "{name}"; only a message has its fields'
    if name in message.constants:
        return f"{start}{message.constants[name].name}.{name}"
    if not is_class and call and name in api.MAP_METHODS:
        return start + f"its fields, or {message.name}.to_dict({spelled['m']})"
    return None


def _of_message(site: Node, owner: Value, message: Message, context: Context) -> str | None:
    name, own = message.name, defined_beside(message)
    match site, owner:
        case IndexExpr(), Instance() if own.isdisjoint(("__getitem__", "__setitem__")):
            return f"{name} is a message, and takes no subscript; read a field as an attribute"
        case CallExpr(), Instance() if "__call__" not in own:
            return f"This is a message of type {name}, and cannot be called"
        case ComparisonExpr(operands=[key, _]), Instance() if "__contains__" not in own:
            oneof = text_of(context.constant(key))
            text = (
                f'"in" takes no oneof of a proto-plus message; use {name}.pb(message).WhichOneof("{oneof}")'
            )
            return text if oneof in message.oneofs else None
        case CallExpr(args=[first, *_]) as call, Method(ClassOf(), "pb" | "to_json" | "to_dict" as method):
            if context.resolve(first) == (Instance(raw(message.id)),) and "coerce" not in call.arg_names:
                return f"{name}.{method}() takes a proto-plus message, not a raw one; use {name}.wrap()"
    return None


def _of_field(read: MemberExpr, field: Field, context: Context) -> Iterator[Unsupported]:
    """Where the value of a field is taken for the well-known message that it was made from."""
    user, kind = context.index.parent(read), api.READ_AS.get(field.proto.type_name)
    yield from of_scalar(read, field, context)
    if not kind or field.repeated or not isinstance(user, MemberExpr) or user.name.startswith("_"):
        return
    start = f'Field "{field.name}" of {field.message.name} is read as a {kind.rpartition(".")[2]}'
    is_stored = user in context.index.stores
    has_it = hasattr(_CLASSES.get(kind) or getattr(builtins, kind), user.name) and not is_stored
    if not has_it and user.name not in ("pb", "is_integer", *_OF_ITS_DATETIME):
        is_written = is_stored or user.name.startswith(("From", "Copy", "Merge", "GetCurrent"))
        problem = (
            "cannot be changed in place; assign it"
            if is_written
            else f'has no "{user.name}"; use it as it is'
        )
        yield Unsupported(
            user, f"{start}, which {problem}".replace(" a int", " an int"), "AttributeError", user.name
        )


def _of_enum(site: Node, enum: ProtoEnum, context: Context) -> str | None:
    name = enum.name
    asked = site.name if isinstance(site, MemberExpr) else ""
    if asked in _OF_AN_ENUM and asked not in enum.numbers and asked not in defined_beside(enum):
        return f'{name} is a proto-plus enum, and has no "{asked}"; use {_OF_AN_ENUM[asked].format(c=name)}'
    given = only_argument(site) if isinstance(site, CallExpr) else None
    if given and text_of(context.constant(given)) and "_missing_" not in defined_beside(enum):
        return f"{name}() takes a number; to look up a name, use {name}[name]"
    return None


def _of_container(site: Node, field: Field) -> str | None:
    start = introduction(field)
    if not isinstance(site, MemberExpr):
        return f"{start}, and cannot be called" if isinstance(site, CallExpr) else None
    own, instead = (api.MAP_METHODS, _OF_A_MAP) if field.map_value else (api.LIST_METHODS, _OF_A_CONTAINER)
    if site.name in own or site.name == "pb" or site.name.startswith("_"):
        return None
    inner = (field.map_value or field).type
    if isinstance(inner, Message) and site.name in inner.fields:
        return f'{start}, and only its elements have "{site.name}"'
    hint = f"; use {instead[site.name]}" if site.name in instead else did_you_mean(site.name, own)
    return f'{start}, and has no "{site.name}"{hint}'


def misuse(value: Value, role: Role, context: Context) -> str | None:
    message = schema_of(value, context)
    if isinstance(value, Repeated) and role == "JSON":
        return f'JSON does not take the container of field "{value.field}"; make a list or a dict of it'
    if not isinstance(message, Message) or not isinstance(value, Instance):
        return None
    name, is_extended = message.name, any(own.startswith("__") for own in defined_beside(message))
    if role in _NEEDING_RAW:
        mend = _NEEDING_RAW[role].format(c=name)
        return f"{name} is a proto-plus message, and a raw one is needed here; use {mend}"
    if role == "JSON":
        return f"JSON does not take a message of type {name}; use {name}.to_dict() or {name}.to_json()"
    is_refused = role in ("a collection", "a number", "text", "a key") and not is_extended
    return f"This is a message of type {name}, not {role}" if is_refused else None


_NEEDING_RAW: dict[Role, str] = {
    "a raw message": "{c}.pb(message)",
    "a raw message to format": "{c}.to_dict(message), {c}.to_json(message) or {c}.pb(message)",
    "a raw message to parse into": "{c}.from_json(text), or pass {c}.pb(message)",
}
