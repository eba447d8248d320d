"""Builds the declaration of a message or an enum, for the libraries that read one from a class statement."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from mypy.nodes import ClassDef, Expression, NameExpr, Node

from casewise.model.sources import ClassSource
from casewise.schema.declared import Declaration, Link
from casewise.schema.ids import TypeId
from casewise.syntax.imports import imported_name
from casewise.syntax.index import ModuleIndex
from casewise.syntax.shapes import literal

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import DescriptorProto, EnumDescriptorProto, FieldDescriptorProto

# The number of a `FieldDescriptorProto.Type`, if the source tells it, and the dotted name of a class, if any.
FieldType = tuple[int | None, str | None]

_TYPE_NAMES = """
    DOUBLE FLOAT INT64 UINT64 INT32 FIXED64 FIXED32 BOOL STRING GROUP MESSAGE BYTES UINT32 ENUM
    SFIXED32 SFIXED64 SINT32 SINT64
"""
TYPES = {name: number for number, name in enumerate(_TYPE_NAMES.split(), start=1)}  # those numbers


class Computed(Exception):
    """The class holds something that only running it would tell."""

    def __init__(self, what: str, node: Node) -> None:
        super().__init__(f"{what} on line {node.line} is computed")


def constant_in(expr: Expression | None, index: ModuleIndex) -> object:
    """A literal, or a global that is assigned one once."""
    variable = index.scope.variables.get(expr.name) if isinstance(expr, NameExpr) else None
    if variable and len(variable.bindings) == 1:
        expr = variable.bindings[0].whole_value
    return literal(expr) if expr else None


def field_number(expr: Expression | None, index: ModuleIndex) -> int:
    """0 if it is computed, since no rule depends on it."""
    number = constant_in(expr, index)
    return number if isinstance(number, int) and 0 < number < 2**29 else 0


def enum_numbers(definition: ClassDef, index: ModuleIndex, settings: Collection[str] = ()) -> dict[str, int]:
    """The members that the body of an enum assigns. Names like `_ignore_` and `settings` are none."""
    numbers: dict[str, int] = {}
    for name, variable in index.scopes[definition].variables.items():
        binding = variable.bindings[-1] if variable.bindings else None
        if binding is None or binding.value is None or name[0] == name[-1] == "_" or name in settings:
            continue
        value = binding.whole_value
        found = numbers.get(value.name) if isinstance(value, NameExpr) else None
        number = constant_in(value, index) if found is None else found
        if not isinstance(number, int) or not -(2**31) <= number < 2**31:
            raise Computed(f'member "{name}"', binding.value)
        numbers[name] = number
    return numbers


class Builder:
    def __init__(self, source: ClassSource, library: str, package: str = "") -> None:
        from google.protobuf import descriptor_pb2  # not worth its import time for code without messages

        self.definition, self.index = source.lineage[0]
        self.id = TypeId(library, self.index.path, source.name)
        name = os.path.basename(self.index.path)
        self._file = descriptor_pb2.FileDescriptorProto(name=name, package=package, syntax="proto3")
        self._message = descriptor_pb2.DescriptorProto(name=self.definition.name)
        self._enum = descriptor_pb2.EnumDescriptorProto(name=self.definition.name)
        self._links: dict[str, Link] = {}

    def add_field(
        self,
        name: str,
        number: int,
        kind: FieldType,
        *,
        repeated: bool = False,
        oneof: str | None = None,
        optional: bool = False,
    ) -> None:
        field = self._add(self._message, name, number, kind)
        if repeated:
            field.label = field.LABEL_REPEATED
        elif oneof or optional:
            field.proto3_optional = optional
            group, groups = f"_{name}" if optional else oneof, [one.name for one in self._message.oneof_decl]
            field.oneof_index = groups.index(group) if group in groups else len(groups)
            if group not in groups:
                self._message.oneof_decl.add(name=group)

    def add_map(self, name: str, number: int, key: int, value: FieldType) -> None:
        entry = self._message.nested_type.add(name=f"{name.title().replace('_', '')}Entry")
        entry.options.map_entry = True
        self._add(entry, "key", 1, (key, None))
        self._add(entry, "value", 2, value)
        field = self._message.field.add(name=name, number=number, type_name=entry.name)
        field.type, field.label = field.TYPE_MESSAGE, field.LABEL_REPEATED

    def message(self, defines: Iterable[str] = ()) -> Declaration:
        return self._declaration(self._message, defines)

    def enum(self, numbers: Mapping[str, int], defines: Iterable[str] = ()) -> Declaration:
        for name, number in numbers.items():
            self._enum.value.add(name=name, number=number)
        return self._declaration(self._enum, defines)

    def _declaration(
        self, proto: DescriptorProto | EnumDescriptorProto, defines: Iterable[str]
    ) -> Declaration:
        nested = tuple(one.name for one in self.definition.defs.body if isinstance(one, ClassDef))
        return Declaration(self.id, self._file, proto, self._links, nested, frozenset(defines))

    def _add(self, message: DescriptorProto, name: str, number: int, kind: FieldType) -> FieldDescriptorProto:
        field = message.field.add(name=name, number=number, type=kind[0], label="LABEL_OPTIONAL")
        if kind[1]:
            field.type_name = self._link(kind[1])
        return field

    def _link(self, dotted_name: str) -> str:
        """Gives the `type_name` for a class as the body of this one spells it."""
        function, slash, _ = self.id.name.rpartition("/")
        here = (f"{self.id.name}.{dotted_name}", f"{function}{slash}{dotted_name}", dotted_name)
        local = next((name for name in here if isinstance(self.index.definition(name), ClassDef)), None)
        module, _, last = (imported_name(dotted_name.split("."), self.index.scope) or "").rpartition(".")
        # Well-known types go by their full names. Any other name has only to be unique here.
        is_well_known = module.startswith("google.protobuf.") and module.endswith("_pb2")
        type_name = f".google.protobuf.{last}" if is_well_known else f".{local or dotted_name}"
        self._links[type_name] = self.id._replace(name=local) if local else dotted_name
        return type_name
