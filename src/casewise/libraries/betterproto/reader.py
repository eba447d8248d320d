"""Reads a message or an enum of betterproto from its class statement."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes, types
from mypy.nodes import AssignmentStmt, CallExpr, ClassDef, Expression, MemberExpr, NameExpr

from casewise.libraries.betterproto import api
from casewise.libraries.declaring import (
    TYPES,
    Builder,
    Computed,
    FieldType,
    constant_in,
    enum_numbers,
    field_number,
)
from casewise.model.sources import ClassSource
from casewise.schema.declared import Declaration, Unreadable
from casewise.syntax.imports import imported_name, name_through
from casewise.syntax.index import ModuleIndex
from casewise.syntax.shapes import argument, dotted_name, has_star, is_none, last_name

_MESSAGE, _ENUM = TYPES["MESSAGE"], TYPES["ENUM"]
_LISTS = ("List", "list", "Sequence", "MutableSequence")
_NO_SCHEMAS = ("datetime", "timedelta", "int", "float", "str", "bytes", "bool", "Any", "object")


def library_of(source: ClassSource) -> str | None:
    bases = source.known_bases & (api.MESSAGE_BASES | api.ENUM_BASES)
    if not bases or min(bases).startswith(f"{api.SECOND}."):
        return api.SECOND if bases else None
    is_last = source.sources.has_module(api.ONLY_IN_LAST_BETA, source.lineage[0][1])
    return api.LAST_BETA if is_last else api.ANY_BETA


def read(source: ClassSource, library: str) -> Declaration | Unreadable | None:
    """None for a class that is only a base of others."""
    definition, index = source.lineage[0]
    builder = Builder(source, library)
    defines = {name for one, home in source.lineage for name in _attributes(one, home)}
    try:
        if source.known_bases & api.ENUM_BASES:
            members = enum_numbers(definition, index)
            return builder.enum(members, defines - members.keys()) if members else None
        fields = {
            name: (statement, call, home)
            for one, home in reversed(source.lineage)
            for name, statement, call in _fields(one, home)
        }
        if not fields and not definition.decorators:
            return None
        for name, (statement, call, home) in fields.items():
            # A type is named as its own module spells it, which means nothing in another.
            _add_field(builder, name, call, statement.unanalyzed_type, home, links=home is index)
    except Computed as error:
        return Unreadable(builder.id, str(error))
    # Only pydantic's arms are generated as optional, which lets a constructor take None for them.
    has_optional_arms = library != api.SECOND and any(
        {"group", "optional"}.issubset(call.arg_names) for _, call, _ in fields.values()
    )
    if has_optional_arms or any(_is_pydantic(one, home) for one, home in source.lineage):
        defines.add(api.VALIDATES)
    return builder.message(defines - fields.keys())


def field_function(value: Expression | None, index: ModuleIndex) -> str:
    """`int32_field` for `betterproto.int32_field(1)`, however it was imported."""
    name = _of_library(value.callee, index) if isinstance(value, CallExpr) else ""
    return name if name.endswith("field") else ""


def _of_library(expr: Expression | None, index: ModuleIndex) -> str:
    package, _, name = (imported_name(dotted_name(expr) if expr else [], index.scope) or "").partition(".")
    return name if package in api.PACKAGES else ""


def _is_pydantic(definition: ClassDef, index: ModuleIndex) -> bool:
    decorators = (one.callee if isinstance(one, CallExpr) else one for one in definition.decorators)
    # betterproto imports the usual `dataclass` too, for type checkers.
    names = (
        name_through([binding.node], parts) or ""
        for parts in filter(None, map(dotted_name, decorators))
        for binding in index.scope.lookup(parts[0]).bindings
    )
    return any(name.startswith("pydantic.") for name in names)


def _attributes(definition: ClassDef, index: ModuleIndex) -> Iterator[str]:
    """What its body binds, and what its methods assign to `self`."""
    body = index.scopes[definition]
    # In the module that mypy is checking, it has added the methods of a dataclass.
    symbols = definition.info.names if definition.info else {}
    added = {name for name, symbol in symbols.items() if symbol.plugin_generated}
    yield from body.variables.keys() - added
    for method in (method for method in index.methods(definition) if method.name not in added):
        for node in index.unit_of_body(method).nodes:
            if isinstance(node, MemberExpr) and node in index.stores and index.class_of(node.expr) is body:
                yield node.name


def _fields(definition: ClassDef, index: ModuleIndex) -> Iterator[tuple[str, AssignmentStmt, CallExpr]]:
    for name, variable in index.scopes[definition].variables.items():
        for binding in variable.bindings:
            statement, call = index.parent(binding.node), binding.value
            if not isinstance(call, CallExpr) or not field_function(call, index):
                continue
            if not isinstance(statement, AssignmentStmt) or index.parent(statement) is not definition.defs:
                raise Computed(f'field "{name}"', call)
            yield name, statement, call
        value = variable.bindings[-1].value if variable.bindings else None
        if isinstance(value, CallExpr) and _may_wrap_a_field(value, variable.bindings[-1].annotation, index):
            raise Computed(f'field "{name}"', value)


def _may_wrap_a_field(call: CallExpr, annotation: types.Type | None, index: ModuleIndex) -> bool:
    """As `id: int = my_field(1)` does."""
    is_numbered = bool(call.args) and isinstance(call.args[0], nodes.IntExpr)
    is_own = not field_function(call, index) and isinstance(call.callee, NameExpr | MemberExpr)
    return (
        is_numbered and is_own and annotation is not None and _head(annotation) not in ("ClassVar", "Final")
    )


def _add_field(
    builder: Builder,
    name: str,
    call: CallExpr,
    annotation: types.Type | None,
    index: ModuleIndex,
    *,
    links: bool,
) -> None:
    function = field_function(call, index)
    is_general = function in ("field", "dataclass_field")
    own_word = function.removesuffix("_field").upper()
    word = _type_word(argument(call, 1, "proto_type"), index) if is_general else own_word
    grouped = argument(call, None if is_general or word == "MAP" else 1, "group")
    group, optional, repeated = (
        constant_in(given, index)
        for given in (grouped, argument(call, None, "optional"), argument(call, None, "repeated"))
    )
    is_spelled_out = isinstance(group, str | None) and {type(optional), type(repeated)} <= {bool, type(None)}
    if has_star(call) or not is_spelled_out or (word != "MAP" and word not in TYPES):
        raise Computed(f'field "{name}"', call)
    number = field_number(argument(call, 0, "number"), index)
    held = _bare(annotation)
    if word == "MAP":
        key, value = (TYPES.get(_type_word(one, index)) for one in _map_types(call, is_general))
        if key is None or value is None:
            raise Computed(f'field "{name}"', call)
        builder.add_map(name, number, key, _field_type(value, _last_argument(held), links))
        return
    is_list = bool(repeated) or _head(held) in _LISTS
    wraps = TYPES.get(_type_word(argument(call, None if is_general else 2, "wraps"), index))
    kind = _field_type(wraps or TYPES[word], _last_argument(held) if is_list else held, links)
    oneof = group if isinstance(group, str) and group else None
    builder.add_field(
        name, number, kind, repeated=is_list, oneof=oneof, optional=not oneof and bool(optional or wraps)
    )


def _map_types(call: CallExpr, is_general: bool) -> list[Expression | None]:
    if not is_general:
        return [argument(call, 1, "key_type"), argument(call, 2, "value_type")]
    match argument(call, None, "map_meta") or argument(call, None, "map_types"):
        case CallExpr(args=[key, value, *_]) | nodes.TupleExpr(items=[key, value]):
            return [key, value]
    return [None, None]


def _type_word(expr: Expression | None, index: ModuleIndex) -> str:
    """`INT32` for `betterproto.TYPE_INT32`, and for the string that it stands for."""
    if expr is None or is_none(expr):
        return ""
    text = constant_in(expr, index)
    return text.upper() if isinstance(text, str) else last_name(expr).removeprefix("TYPE_")


def _field_type(kind: int, annotation: object, links: bool) -> FieldType:
    """Times and wrappers are read as Python's own values, so they have no schema."""
    name = annotation.name if isinstance(annotation, types.UnboundType) else ""
    is_plain = name.rpartition(".")[2] in _NO_SCHEMAS and "protobuf" not in name
    return kind, name if kind in (_MESSAGE, _ENUM) and name and links and not is_plain else None


def _head(annotation: object) -> str:
    return annotation.name.rpartition(".")[2] if isinstance(annotation, types.UnboundType) else ""


def _last_argument(annotation: object) -> object:
    is_generic = isinstance(annotation, types.UnboundType) and annotation.args
    return _bare(annotation.args[-1]) if isinstance(annotation, types.UnboundType) and is_generic else None


def _bare(annotation: object) -> object:
    """Without `Optional`, `| None` and `Annotated`."""
    if isinstance(annotation, types.UnboundType) and _head(annotation) in ("Optional", "Annotated", "Union"):
        members = annotation.args[: None if _head(annotation) == "Union" else 1]
    elif isinstance(annotation, types.UnionType):
        members = tuple(annotation.items)
    else:
        return annotation
    others = [one for one in members if _head(one) != "None"]
    return _bare(others[0]) if len(others) == 1 else None
