"""The enums of Python's standard library."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping

from mypy.nodes import CallExpr, ClassDef, Expression, IndexExpr, MemberExpr, Node

from casewise.flow.handles import HARMLESS, Effect
from casewise.libraries.fields import subject_of
from casewise.libraries.python_enum.definition import definition
from casewise.libraries.python_enum.reader import BASES, read_enum
from casewise.model.aspects import Aspect, Way
from casewise.model.library import Context, Library, Schema
from casewise.model.operations import LookUpEnum, Operation
from casewise.model.sources import ClassSource
from casewise.model.values import (
    ClassOf,
    Constant,
    Instance,
    Known,
    Member,
    Method,
    Plain,
    Typed,
    Value,
    Values,
)
from casewise.schema.enums import UNKNOWN, PythonEnum
from casewise.syntax.shapes import argument, only_argument

_TABLE = "__members__"
_OWN_ITEMS = ("__iter__", "__getitem__")  # with these, a metaclass may hand out anything


class PythonEnums(Library):
    name = "python_enum"
    modules: tuple[str, ...] = ("enum",)
    schema_tests = frozenset({_TABLE, "_member_map_", "_member_names_", "_value2member_map_"})
    followed = frozenset({"name", "value", _TABLE})

    def traits(self, base: str) -> frozenset[str] | None:
        """What a base class brings; None if this library does not know it."""
        return BASES.get(base)

    def declare(self, source: ClassSource) -> PythonEnum | None:
        brought = [self.traits(base) for base in source.known_bases]
        traits = frozenset().union(*filter(None, brought))
        return read_enum(source, self.name, traits) if None not in brought and self.claims(traits) else None

    def claims(self, traits: frozenset[str]) -> bool:
        return "enum" in traits

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        if isinstance(owner, Known):
            return (Known(f"{owner.fullname}.{name}", owner.library),)
        enum = enum_of(owner, context)
        if enum is None or name in enum.defines:
            return ()
        if isinstance(owner, ClassOf):
            if name == _TABLE:
                return (Method(owner, name),)
            return (member(enum, name),) if name in enum.members else ()
        if name == "name":
            return (Constant(enum.members[owner.name]) if isinstance(owner, Member) else Plain("str"),)
        if name == "value" and isinstance(owner, Member):
            return () if owner.value is UNKNOWN else (Constant(owner.value),)
        kinds = {type(value).__name__ for value in enum.values.values()} if name == "value" else set()
        return (Plain(kinds.pop()),) if enum.closed and kinds in ({"str"}, {"int"}) else ()

    def item(self, owner: Value, key: Values, context: Context) -> Values:
        return self.element(subject_of(owner), context)

    def element(self, owner: Value, context: Context) -> Values:
        enum = enum_of(owner, context) if isinstance(owner, ClassOf) else None
        return (Instance(enum.id),) if enum and enum.class_defines.isdisjoint(_OWN_ITEMS) else ()

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        enum = enum_of(callee, context) if isinstance(callee, ClassOf) else None
        return (Instance(enum.id),) if enum and "__call__" not in enum.class_defines else ()

    def effect(self, callee: Value, call: CallExpr, context: Context) -> Effect | None:
        return HARMLESS

    def operations(self, site: Node, owner: Value, context: Context) -> Iterator[Operation]:
        if isinstance(site, ClassDef):
            yield from definition(site, context)
            return
        enum = enum_of(subject_of(owner), context)
        if enum is None:
            return
        match site, owner:
            case IndexExpr(index=key), ClassOf() if "__getitem__" not in enum.class_defines:
                yield LookUpEnum(site, enum, "name", key, enum.members, "KeyError")
            case IndexExpr(index=key), Method(name="__members__"):
                yield LookUpEnum(site, enum, "name", key, enum.members, "KeyError")
            case CallExpr() as call, ClassOf() if only_argument(call) and _refuses_other_values(enum):
                if value := argument(call, 0, "value"):
                    yield LookUpEnum(site, enum, "value", value, list(enum.values.values()), "ValueError")

    def aspect(self, expr: Expression, context: Context) -> tuple[Expression, Aspect] | None:
        if isinstance(expr, MemberExpr) and expr.name in ("name", "value"):
            return expr.expr, Aspect(Way.CONVERSION, spelling=expr.name)
        return None

    def conversion(self, enum: PythonEnum, spelling: str) -> tuple[str, Mapping[str, Hashable]] | None:
        if spelling == "name":
            return spelling, {name: name for name in enum.values}
        return (spelling, enum.values) if spelling == "value" and enum.values_known else None

    def spell(self, operation: type[Operation], schema: Schema, name: str) -> str:
        assert operation is LookUpEnum
        return f"{schema.name}[{name}]"


def enum_of(value: Value, context: Context) -> PythonEnum | None:
    schema = context.schema(value.type) if isinstance(value, Typed) else None
    return schema if isinstance(schema, PythonEnum) else None


def member(enum: PythonEnum, name: str) -> Member:
    value = enum.values[enum.members[name]]
    if enum.compares_oddly:
        return Member(enum.id, name, value, "anything")
    return Member(enum.id, name, value, "its value" if enum.equals_its_values else "itself")


def _refuses_other_values(enum: PythonEnum) -> bool:
    is_lenient = enum.takes_other_values or enum.compares_oddly or "__call__" in enum.class_defines
    return enum.closed and enum.values_known and not is_lenient
