"""Reads a message or an enum of proto-plus from its class statement."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import AssignmentStmt, CallExpr, ClassDef, Expression, NameExpr

from casewise.libraries.declaring import (
    TYPES,
    Builder,
    Computed,
    FieldType,
    constant_in,
    enum_numbers,
    field_number,
)
from casewise.libraries.proto_plus import api
from casewise.model.sources import ClassSource
from casewise.schema.declared import Declaration, Unreadable
from casewise.syntax.imports import imported_name
from casewise.syntax.index import ModuleIndex
from casewise.syntax.shapes import argument, dotted_name, has_star, is_none, last_name

# Any other call in the body of a message may give a field.
_NO_FIELDS = ("property", "staticmethod", "classmethod", "dict", "set", "frozenset", "tuple", "list")


def read(source: ClassSource) -> Declaration | Unreadable | None:
    is_enum = not source.known_bases.isdisjoint(api.ENUM_BASES)
    if not is_enum and source.known_bases.isdisjoint(api.MESSAGE_BASES):
        return None
    definition, index = source.lineage[0]
    package = _package(index)
    builder = Builder(source, api.NAME, package)
    try:
        # Fields are not inherited: the metaclass takes them out of the class that declares them.
        defines = {
            name
            for one, home in source.lineage
            for name, value in _body(one)
            if not _field_class(value, home)
        }
        if is_enum:
            members = enum_numbers(definition, index, settings=["_pb_options"])
            return builder.enum(members, defines - members.keys())
        for name, value in dict(_body(definition)).items():
            if isinstance(value, CallExpr) and _field_class(value, index):
                _add_field(builder, name, value, package, index)
            elif isinstance(value, CallExpr) and last_name(value.callee) not in _NO_FIELDS:
                raise Computed(f'"{name}"', value)
        return builder.message(defines)
    except Computed as error:
        return Unreadable(builder.id, str(error))


def _body(definition: ClassDef) -> Iterator[tuple[str, Expression | None]]:
    """Each name that it binds, with its value if it is assigned."""
    for statement in definition.defs.body:
        match statement:
            case AssignmentStmt(rvalue=nodes.TempNode()) | nodes.PassStmt() | ClassDef():
                pass
            case nodes.ExpressionStmt(expr=nodes.StrExpr() | nodes.EllipsisExpr()):
                pass
            case AssignmentStmt(lvalues=[NameExpr(name=name)]):
                yield name, statement.rvalue
            case nodes.FuncDef() | nodes.Decorator() | nodes.OverloadedFuncDef():
                yield statement.name, None
            case _:
                raise Computed("what the class holds", statement)


def _of_proto(expr: Expression | None, index: ModuleIndex) -> str:
    """`INT32` for `proto.INT32`, however it was imported."""
    name = (imported_name(dotted_name(expr), index.scope) if expr else None) or ""
    return name.rpartition(".")[2] if name.startswith("proto.") else ""


def _field_class(value: Expression | None, index: ModuleIndex) -> str:
    name = _of_proto(value.callee, index) if isinstance(value, CallExpr) else ""
    return name if name in ("Field", "RepeatedField", "MapField") else ""


def _package(index: ModuleIndex) -> str:
    variable = index.scope.variables.get("__protobuf__")
    call = variable.bindings[-1].value if variable and variable.bindings else None
    package = constant_in(argument(call, None, "package"), index) if isinstance(call, CallExpr) else None
    return package if isinstance(package, str) else ""


def _add_field(builder: Builder, name: str, call: CallExpr, package: str, index: ModuleIndex) -> None:
    number = field_number(argument(call, None, "number"), index)
    oneof, optional = (constant_in(argument(call, None, word), index) for word in ("oneof", "optional"))
    kind = _field_class(call, index)
    is_map = kind == "MapField"
    key = TYPES.get(_of_proto(argument(call, 0, "key_type"), index))
    given = argument(call, 1, "value_type") if is_map else argument(call, 0, "proto_type")
    held = _field_type(given, call, package, index)
    is_spelled_out = (
        isinstance(oneof, str | None) and isinstance(optional, bool | None) and not has_star(call)
    )
    if held is None or not is_spelled_out or (is_map and key is None):
        raise Computed(f'field "{name}"', call)
    if is_map and key:
        builder.add_map(name, number, key, held)
    else:
        group = oneof if isinstance(oneof, str) else None
        builder.add_field(name, number, held, repeated=kind != "Field", oneof=group, optional=bool(optional))


def _field_type(
    given: Expression | None, call: CallExpr, package: str, index: ModuleIndex
) -> FieldType | None:
    kind = TYPES.get(_of_proto(given, index))
    if kind and kind not in (TYPES["MESSAGE"], TYPES["ENUM"]):
        return kind, None
    keywords = (argument(call, None, keyword) for keyword in ("message", "enum"))
    named = next((one for one in keywords if one and not is_none(one)), None) if kind else given
    if isinstance(text := constant_in(named, index), str):
        return kind, text.removeprefix(f"{package}.")
    parts = dotted_name(named) if named else []
    return (kind, ".".join(parts)) if parts else None
