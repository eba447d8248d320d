"""Reads a message or an enum of protobuf-py from its module.

The descriptor at the end of the module has the schema. The class statement has what Python calls each part
of it: `from_` for the field `from`, `RED` for `COLOR_RED`, and the class of each field.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from mypy import nodes
from mypy.nodes import AssignmentStmt, CallExpr, ClassDef, Expression, NameExpr
from mypy.types import CallableType, Type, UnboundType, UnionType

from casewise.errors import CasewiseError
from casewise.libraries.protobuf_py import api
from casewise.model.sources import ClassSource
from casewise.schema.declared import Declaration, Link, Unreadable
from casewise.schema.descriptors import decode_descriptor
from casewise.schema.ids import TypeId
from casewise.schema.protobuf import Message, ProtoEnum, SchemaFile
from casewise.syntax.index import ModuleIndex
from casewise.syntax.shapes import callee_name, dotted_name, last_name, literal

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

_DISAGREES = "its class and its descriptor disagree"
_SPELLED_PARTS = frozenset(
    {"name", "package", "message_type", "nested_type", "enum_type", "field", "value"}
    | {"number", "label", "type", "type_name"}
)


def read(source: ClassSource) -> Declaration | Unreadable | None:
    if source.known_bases.isdisjoint(api.MESSAGE_BASES | api.ENUM_BASES):
        return None
    definition, index = source.lineage[0]
    if any(_descriptor_call(home) for _, home in source.lineage[1:]):
        return None  # a subclass of a generated class, which may have any attribute
    own = TypeId(api.NAME, index.path, source.name)
    try:
        schema = _described(source.name, index)
        if isinstance(schema, ProtoEnum):
            return _enum(own, schema, definition)
        methods = (method.name for one, home in source.lineage for method in home.methods(one))
        return _message(own, schema, definition, frozenset(methods))
    except CasewiseError as error:
        return Unreadable(own, str(error))


def _descriptor_call(index: ModuleIndex) -> CallExpr | None:
    variable = index.scope.variables.get("_DESC")
    value = variable.bindings[-1].value if variable and variable.bindings else None
    return value if isinstance(value, CallExpr) else None


def _described(class_name: str, index: ModuleIndex) -> Message | ProtoEnum:
    """From `file_desc(b"...", [imports], {"Order.Line": Order.Line})`."""
    match _descriptor_call(index):
        case CallExpr(args=[nodes.BytesExpr() | CallExpr() as data, *_, nodes.DictExpr(items=classes)]):
            file = _file(data, index.path)
            names = (
                literal(key) for key, one in classes if key and dotted_name(one) == class_name.split(".")
            )
            if found := file.find(str(next(names, ""))):
                return found
            raise CasewiseError(_DISAGREES)
    raise CasewiseError(f"{index.path}: holds no serialized descriptor")


@lru_cache(maxsize=32)
def _file(data: Expression, path: str) -> SchemaFile:
    content = literal(data)
    proto = decode_descriptor(content, path) if isinstance(content, bytes) else _spelled_out(data, path)
    return SchemaFile(proto, path)


def _spelled_out(call: Expression, path: str) -> FileDescriptorProto:
    """The module of `descriptor.proto` cannot parse its own descriptor, so it calls constructors."""
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

    def plain(expr: Expression) -> Any:
        match expr:
            case CallExpr() if callee_name(expr).endswith("DescriptorProto"):
                given = zip(expr.arg_names, expr.args, strict=True)
                return {name: plain(value) for name, value in given if name in _SPELLED_PARTS}
            case nodes.ListExpr():
                return list(map(plain, expr.items))
            case nodes.MemberExpr():
                return f"{last_name(expr.expr).upper()}_{expr.name}"  # `Label.REPEATED`
        return None if isinstance(expr, CallExpr) else literal(expr)  # `unset("")`

    try:
        return FileDescriptorProto(**plain(call))
    except (TypeError, ValueError) as error:
        raise CasewiseError(f"{path}: holds no serialized descriptor") from error


def _header(file: SchemaFile) -> FileDescriptorProto:
    whole = file.proto
    header = type(whole)(name=whole.name, package=whole.package, syntax=whole.syntax, edition=whole.edition)
    header.options.CopyFrom(whole.options)
    return header


def _constants(body: list[nodes.Statement]) -> Iterator[str]:
    for statement in body:
        match statement:
            case nodes.IfStmt():  # a deprecated one is hidden from type checkers
                yield from _constants(statement.body[0].body)
            case AssignmentStmt(lvalues=[NameExpr(name=name)]) if not name.startswith("_"):
                yield name


def _attributes(body: list[nodes.Statement]) -> Iterator[tuple[str, Type | None]]:
    """Each with its annotation. A deprecated field is declared as a property with a setter."""
    for statement in body:
        match statement:
            case nodes.IfStmt():  # `if TYPE_CHECKING`
                yield from _attributes(statement.body[0].body)
            case AssignmentStmt(lvalues=[NameExpr(name=name)], rvalue=nodes.TempNode()) if name[0] != "_":
                yield name, statement.unanalyzed_type
            case nodes.OverloadedFuncDef(items=[nodes.Decorator(func=getter), *_]) if getter.name[0] != "_":
                signature = getter.unanalyzed_type
                yield getter.name, signature.ret_type if isinstance(signature, CallableType) else None


def _enum(own: TypeId, enum: ProtoEnum, definition: ClassDef) -> Declaration:
    proto = type(enum.proto)()
    proto.CopyFrom(enum.proto)
    names = list(_constants(definition.defs.body))
    if len(names) != len(proto.value):
        raise CasewiseError(_DISAGREES)
    for value, name in zip(proto.value, names, strict=True):
        value.name = name
    return Declaration(own, _header(enum.file), proto)


def _message(own: TypeId, message: Message, definition: ClassDef, methods: frozenset[str]) -> Declaration:
    proto = type(message.proto)(
        name=message.proto.name,
        field=message.proto.field,
        oneof_decl=message.proto.oneof_decl,
        nested_type=[inner for inner in message.proto.nested_type if inner.options.map_entry],
    )
    # An attribute stands for a field, or for all the arms of a oneof, and they are in the same order.
    members: dict[str, list[int]] = {}
    for position, field in enumerate(message.fields.values()):
        is_arm = field.oneof and not field.oneof.synthetic
        members.setdefault(field.oneof.name if field.oneof and is_arm else field.name, []).append(position)
    annotated = list(_attributes(definition.defs.body))
    methods = methods.difference(name for name, _ in annotated)
    if len(annotated) != len(members):
        raise CasewiseError(_DISAGREES)
    links: dict[str, Link] = {}
    proto_names = {}
    for (name, positions), (attribute, annotation) in zip(members.items(), annotated, strict=True):
        classes = _classes(annotation)
        if name not in attribute or len(classes) != len(positions):
            raise CasewiseError(_DISAGREES)
        for position, class_name in zip(positions, classes, strict=True):
            field = message.fields[proto.field[position].name]
            if type_name := (field.map_value or field).proto.type_name:
                links[type_name] = class_name
        first = proto.field[positions[0]]
        if name in message.oneofs:
            proto.oneof_decl[first.oneof_index].name = attribute
        elif attribute != name:
            first.name, proto_names[attribute] = attribute, name
    nested = tuple(one.name for one in definition.defs.body if isinstance(one, ClassDef))
    return Declaration(
        own, _header(message.file), proto, links, nested, methods, proto_names, oneofs_are_attributes=True
    )


def _classes(annotation: Type | None) -> list[str]:
    """`["Card", "str"]` for `Oneof[Literal["card"], Card] | Oneof[Literal["code"], str] | None`."""
    if isinstance(annotation, UnionType):
        return [name for item in annotation.items for name in _classes(item)]
    if not isinstance(annotation, UnboundType) or annotation.name == "None":
        return []
    return _classes(annotation.args[-1]) if annotation.args else [annotation.name]
