"""The dicts that `json_format` makes of messages, and reads them from."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mypy.nodes import CallExpr, ComparisonExpr, Expression, IndexExpr, Node

from casewise.libraries.fields import dict_entries, imported_schemas, subject_of
from casewise.libraries.google import api
from casewise.model.library import Context
from casewise.model.operations import LookUpKey, Operation
from casewise.model.values import (
    Constant,
    Instance,
    Items,
    Known,
    Mapped,
    Plain,
    Typed,
    Value,
    Values,
    each,
    sole,
    text_of,
)
from casewise.schema.ids import TypeId
from casewise.schema.protobuf import Field, Message
from casewise.syntax.shapes import argument, has_star, last_name, positional

_OPTIONS = ("preserving_proto_field_name", "use_integers_for_enums", "unquote_int64_if_possible")


@dataclass(frozen=True, slots=True)
class AsDict(Typed):
    keeps_names: bool = False
    numbers_enums: bool = False
    unquotes: bool = False  # a 64-bit number is a string only if it is large


_OF_ANY_MESSAGE = AsDict(TypeId("google", "", "", 1))  # all that is known is that its keys are in camel case


def as_dict(call: CallExpr, context: Context) -> Values:
    message, given = argument(call, 0, "message"), [argument(call, None, option) for option in _OPTIONS]
    options = [context.constant(value) if value else Constant(False) for value in given]
    if (
        message is None
        or has_star(call)
        or len(positional(call)) > 1
        or not all(isinstance(one, Constant) for one in options)
    ):
        return ()
    form = AsDict(_OF_ANY_MESSAGE.type, *(bool(option and option.value) for option in options))
    values = context.resolve(message)
    if not values and not form.keeps_names and not _may_be_free_form(message, context):
        return (_OF_ANY_MESSAGE,)
    return each(values, lambda value: _of_message(value, form, context))


def _may_be_free_form(message: Expression, context: Context) -> bool:
    """The keys of a `Struct` stay as they are."""
    files, name = imported_schemas(context), last_name(message)
    fields = (one.fields.get(name) for file in files for one in file.messages())
    held = (field.proto.type_name.lstrip(".") for field in fields if field)
    is_imported = any(file.proto.name == "google/protobuf/struct.proto" for file in files)
    return is_imported or not {api.STRUCT, api.VALUE}.isdisjoint(held)


def _of_message(value: Value, form: AsDict, context: Context) -> Values:
    message = context.schema(value.type) if isinstance(value, Instance) else None
    if not isinstance(message, Message) or message.full_name.startswith("google.protobuf."):
        return ()  # the well-known types each have a form of their own
    return (replace(form, type=message.id),)


def _fields(owner: AsDict, context: Context) -> dict[str, Field]:
    message = None if owner == _OF_ANY_MESSAGE else context.schema(owner.type)
    fields = message.fields.values() if isinstance(message, Message) else ()
    return {field.name if owner.keeps_names else field.json_name: field for field in fields}


def item_of_dict(owner: AsDict, key: Values, context: Context) -> Values:
    field = _fields(owner, context).get(text_of(sole(key)) or "")
    if field is None:
        return ()
    values = _converted(field.map_value or field, owner, context)
    if field.repeated:
        return (Mapped((Plain("str"),), values),) if field.map_value else (Items(values, "list"),)
    return values


def _converted(field: Field, form: AsDict, context: Context) -> Values:
    if field.is_message:
        return _of_message(Instance(field.type.id), form, context) if field.type else ()
    if field.proto.type_name == f".{api.NULL_VALUE}":
        return ()  # None, or with some options a number
    if field.is_enum:
        return (Instance(field.type.id),) if form.numbers_enums and field.type else (Plain("str"),)
    if field.bounds is not None and field.bounds.stop > 2**32:  # JSON has no room for 64 bits
        return () if form.unquotes else (Plain("str"),)
    return (Plain("str" if field.python_type == "bytes" else field.python_type),)


def dict_operations(site: Node, owner: Value, context: Context) -> Iterator[Operation]:
    subject = subject_of(owner)
    if isinstance(subject, AsDict):
        match site:
            case IndexExpr() if site not in context.index.stores:
                yield from _looked_up(site, subject, site.index, "KeyError", context)
            case CallExpr(args=[key, *_]) | ComparisonExpr(operands=[key, _]):
                yield from _looked_up(site, subject, key, None, context)
    elif isinstance(owner, Known) and owner.fullname == api.PARSE_DICT and isinstance(site, CallExpr):
        target = sole(context.resolve(site.args[1])) if len(site.args) == 2 and not has_star(site) else None
        if isinstance(target, Instance) and isinstance(message := context.schema(target.type), Message):
            yield from _parsed_keys(site, site.args[0], message, context)


def _looked_up(
    site: Node, owner: AsDict, key: Expression, raises: str | None, context: Context
) -> Iterator[Operation]:
    if owner == _OF_ANY_MESSAGE:
        name = text_of(context.constant(key))
        holders = (
            message
            for file in imported_schemas(context)
            for message in file.messages()
            if name in message.fields
        )
        owner = next((AsDict(message.id) for message in holders), owner)
    if owner != _OF_ANY_MESSAGE and isinstance(message := context.schema(owner.type), Message):
        yield LookUpKey(site, message, key, _fields(owner, context), raises)


def _parsed_keys(site: Node, source: Expression, message: Message, context: Context) -> Iterator[Operation]:
    fields = {name: field for field in message.fields.values() for name in (field.json_name, field.name)}
    for name, value, key in (
        () if message.full_name.startswith("google.protobuf.") else dict_entries(source, context) or ()
    ):
        if key and not name.startswith("["):  # an extension
            yield LookUpKey(site, message, key, fields, "Exception")
        if name in fields and not fields[name].repeated and isinstance(inner := fields[name].type, Message):
            yield from _parsed_keys(site, value, inner, context)
