"""What all libraries of messages have in common: fields as attributes, and as keywords of a constructor."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, Node

from casewise.model.library import Context
from casewise.model.operations import (
    Argument,
    Construct,
    Operation,
    PutValue,
    PutValues,
    ReadField,
    WriteField,
)
from casewise.model.values import (
    Generated,
    Instance,
    Known,
    Method,
    Plain,
    Typed,
    Value,
    Values,
    sole,
    text_of,
)
from casewise.schema.protobuf import Field, Message, ProtoEnum, SchemaFile
from casewise.syntax.usage import call_of, end_of_chain

Entry = tuple[str, Expression, Expression | None]  # a name, its value, and the key that spells the name
_SPELLED_OUT = (nodes.ListExpr, nodes.TupleExpr, nodes.SetExpr, nodes.ListComprehension, nodes.GeneratorExpr)
Way = Literal["assign", "construct", "add"]


class Spelling(NamedTuple):
    """How a library lets code spell a message."""

    field_named: Callable[[Message, str], Field | None] = lambda message, name: message.fields.get(name)
    # Whether a dict that goes into a message field in some way names the fields of that message.
    takes_fields: Callable[[Field, Way], bool] = lambda field, way: way == "construct"


_PLAIN = Spelling()
WITHOUT_DICTS = Spelling(takes_fields=lambda field, way: False)


def subject_of(value: Value) -> Value:
    """The value itself, or the owner of a method."""
    return value.owner if isinstance(value, Method) else value


def schema_of(value: Value, context: Context) -> Message | ProtoEnum | None:
    """Of a value, or of the owner of a method."""
    subject = subject_of(value)
    schema = context.schema(subject.type) if isinstance(subject, Typed) else None
    return schema if isinstance(schema, Message | ProtoEnum) else None


def single_value(field: Field) -> Values:
    """What a field holds, or each element of it."""
    return (Instance(field.type.id),) if field.type else (Plain(field.python_type),)


def linked_value(field: Field) -> Values:
    """The same, for a field of a class statement: unknown if the class that it names is not found."""
    return single_value(field) if field.type or not field.proto.type_name else ()


def field_operations(
    site: MemberExpr,
    message: Message,
    field: Field | None,
    fills: Callable[[CallExpr], bool],
    context: Context,
    spelling: Spelling = _PLAIN,
) -> Iterator[Operation]:
    """`fills` says whether a method that is called on a part of the field is sure to write."""
    index = context.index
    end = end_of_chain(site, index)
    store, statement = index.stores.get(end), index.parent(end)
    if store and end is site:
        if isinstance(statement, nodes.OperatorAssignmentStmt):
            yield WriteField(site, message, field, "augment")
        else:
            yield WriteField(site, message, field, "assign" if store.value else "delete")
            if field and store.value and not store.route:
                yield from put(site, field, store.value, "assign", context, spelling)
    elif (store and store.value) or (end is not site and (call := call_of(end, index)) and fills(call)):
        yield WriteField(site, message, field, "into")
    else:
        yield ReadField(site, message, field)


def put(
    site: Node, field: Field, value: Expression, way: Way, context: Context, spelling: Spelling = _PLAIN
) -> Iterator[Operation]:
    """A whole value for a field: for a repeated one, a collection."""
    if field.repeated and not isinstance(value, _SPELLED_OUT):
        yield PutValues(site, field, value, way)
    for own, single in _single_values(field, value):
        yield from put_one(site, own, single, way, context, spelling)


def put_one(
    site: Node, field: Field, value: Expression, way: Way, context: Context, spelling: Spelling
) -> Iterator[Operation]:
    entries = dict_entries(value, context) if field.is_message and spelling.takes_fields(field, way) else None
    if entries is None or not isinstance(inner := field.type, Message):
        yield PutValue(site, field, value, way)
    elif not inner.is_container:
        yield from built(site, inner, entries, context, spelling, is_nested=True)


def construction(call: CallExpr, message: Message, context: Context) -> Iterator[Operation]:
    """What a call gives a new message by keyword, and then each submessage that it spells as a dict."""
    return built(call, message, keyword_entries(call, context), context, _PLAIN, is_nested=False)


def keyword_entries(call: CallExpr, context: Context) -> list[Entry]:
    given: list[Entry] = []
    for name, kind, value in zip(call.arg_names, call.arg_kinds, call.args, strict=True):
        if kind == nodes.ARG_STAR2:
            given += dict_entries(value, context) or ()
        elif name:
            given.append((name, value, None))
    return given


def dict_entries(expr: Expression, context: Context) -> list[Entry] | None:
    """The entries with a constant name of a dict that is spelled out here; None for anything else."""
    if isinstance(expr, nodes.DictExpr):
        named = ((text_of(context.constant(key)), value, key) for key, value in expr.items if key)
        return [(name, value, key) for name, value, key in named if name is not None]
    if isinstance(expr, CallExpr) and context.resolve(expr.callee) == (Known("builtins.dict"),):
        return [(name, value, None) for name, value in zip(expr.arg_names, expr.args, strict=True) if name]
    return None


def spelled_elements(expr: Expression) -> list[Expression]:
    """Those that a display or a comprehension spells out."""
    if isinstance(expr, nodes.ListExpr | nodes.TupleExpr | nodes.SetExpr):
        return [item for item in expr.items if not isinstance(item, nodes.StarExpr)]
    if isinstance(expr, nodes.ListComprehension):
        return [expr.generator.left_expr]
    return [expr.left_expr] if isinstance(expr, nodes.GeneratorExpr) else []


def built(
    site: Node, message: Message, given: list[Entry], context: Context, spelling: Spelling, *, is_nested: bool
) -> Iterator[Operation]:
    arguments = [
        Argument(name, spelling.field_named(message, name), value, key) for name, value, key in given
    ]
    yield Construct(site, message, arguments, is_nested)
    for _, field, value, _ in arguments:
        yield from put(site, field, value, "construct", context, spelling) if field else ()


def _single_values(field: Field, value: Expression) -> list[tuple[Field, Expression]]:
    if not field.repeated:
        return [(field, value)]
    if entry := field.map_value:
        return (
            [(entry, item) for key, item in value.items if key] if isinstance(value, nodes.DictExpr) else []
        )
    return [(field, item) for item in spelled_elements(value)]


def imported_schemas(context: Context) -> list[SchemaFile]:
    """Those whose module, or one of whose types, the module imports at its top and uses."""
    bindings = (binding for bindings in context.index.top_level.imports.values() for binding in bindings)
    reads = (read for binding in bindings for read in context.index.all_reads(binding.variable)[:1])
    values = (sole(context.resolve(read)) for read in reads)
    paths = (
        one.path if isinstance(one, Generated) else one.type.path
        for one in values
        if isinstance(one, Generated) or (isinstance(one, Typed) and one.type.variant)
    )
    return [file for path in dict.fromkeys(paths) for file in context.schema_files(path)]
