"""Classes and their instances as values."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from mypy import nodes
from mypy.nodes import ClassDef, MemberExpr, NameExpr
from mypy.types import Type, UnboundType

from casewise.analysis.syntax.graph import Stored
from casewise.analysis.syntax.scopes import Scope
from casewise.analysis.tables import opened
from casewise.analysis.values import (
    NONE,
    ClassOf,
    Constant,
    Instance,
    Member,
    Value,
    Values,
    union,
    widened,
)
from casewise.check.names.annotations import instances_of
from casewise.check.names.functions import Function
from casewise.check.names.modules import Known
from casewise.schema.functional_enums import as_class
from casewise.schema.python_enums import PythonEnum, literal, read_enum, traits_of

if TYPE_CHECKING:
    from casewise.check.names.driver import Module


def class_value(definition: ClassDef, module: Module) -> Values:
    plain = Class(definition, module)
    traits: set[str] = set()
    for ancestor in plain.lineage:
        for base in ancestor.bases:
            known = traits_of(base.fullname) if isinstance(base, Known) else None
            if known is None and not isinstance(base, Class):
                return (plain,)
            traits.update(known or ())
    enum = read_enum(definition, [ancestor.definition for ancestor in plain.lineage[1:]], traits)
    is_sure = enum and not any(ancestor.module.extends_enums for ancestor in plain.lineage)
    return (ClassOf(enum) if enum and is_sure else plain,)


def functional_enum(call: nodes.CallExpr, module: Module) -> Values:
    bases = module.analysis.resolve(call.callee)
    traits = traits_of(bases[0].fullname) if len(bases) == 1 and isinstance(bases[0], Known) else None
    definition = as_class(call) if traits and not module.extends_enums else None
    enum = read_enum(definition, [], traits) if definition and traits else None
    return (ClassOf(enum),) if enum else ()


@dataclass(frozen=True)
class Class(Value):
    definition: ClassDef
    module: Module
    is_static = True
    is_class = True

    @cached_property
    def bases(self) -> list[Value | None]:
        found = map(self.module.analysis.resolve, self.definition.base_type_exprs)
        return [values[0] if len(values) == 1 else None for values in found]

    @cached_property
    def lineage(self) -> list[Class]:
        """Itself, and the ancestors that can be read."""
        found = [self]
        for known in found:
            found += (base for base in known.bases if isinstance(base, Class) and base not in found)
        return found

    @property
    def scope(self) -> Scope:
        return self.module.analysis.index.scopes[self.definition]

    def attribute(self, name: str) -> Values:
        owner = next((ancestor for ancestor in self.lineage if name in ancestor.scope.variables), None)
        if owner is None or any(ancestor.may_be_enum for ancestor in self.lineage):
            return ()
        values = owner.module.lookup(name, owner.scope)
        if any(isinstance(value, Constant | Member) for value in values) and not owner.is_final(name):
            return ()  # often a placeholder, which subclasses replace
        return tuple(map(opened, values)) if all(value.is_static for value in values) else ()

    def call(self) -> Values:
        return (Object(self),)

    @cached_property
    def may_be_enum(self) -> bool:
        """In an enum that we could not read, `A = 1` does not make `A` an int."""
        return any(
            isinstance(base, Known) and "enum" in (traits_of(base.fullname) or ()) for base in self.bases
        )

    @cached_property
    def text(self) -> str:
        return "\n".join(self.module.outline.lines[self.definition.line - 1 : self.definition.end_line])

    def annotation(self, name: str) -> Type | None:
        variable = self.scope.variables.get(name)
        return next((binding.annotation for binding in variable.bindings), None) if variable else None

    def is_final(self, name: str) -> bool:
        annotation = self.annotation(name)
        return isinstance(annotation, UnboundType) and annotation.name.rpartition(".")[2] == "Final"

    def stores(self, name: str) -> Iterator[Stored]:
        """The assignments to `self.name` in its methods."""
        index, first = self.module.analysis.index, self.definition.line
        matches = re.finditer(rf"\.{re.escape(name)}\b\s*(?:[:,]|[-+|]?=(?!=))", self.text)
        lines = [first + self.text.count("\n", 0, match.start()) for match in matches]
        for variable in self.scope.variables.values() if lines else ():
            for method in (binding.node for binding in variable.bindings):
                if isinstance(method, nodes.FuncDef) and any(
                    method.line <= n <= (method.end_line or n) for n in lines
                ):
                    for point in index.unit_of_body(method).points:
                        if isinstance(point, Stored) and _is_own_attribute(point.target, name, method):
                            yield point


@dataclass(frozen=True)
class Object(Value):
    of: Class

    def attribute(self, name: str) -> Values:
        known = self.of.module.attributes
        if (self, name) not in known:
            known[self, name] = ()  # `self.a = self.a.next`
            values = self._attribute(name)
            holds_enum = any(isinstance(v, Instance) and isinstance(v.schema, PythonEnum) for v in values)
            # pydantic can store a member's value in a field that is annotated with the enum.
            if not (holds_enum and any("use_enum_values" in ancestor.text for ancestor in self.of.lineage)):
                known[self, name] = values
        return known[self, name]

    def item(self, key: Values) -> Values:
        is_typed_dict = any(
            isinstance(base, Known) and base.fullname.endswith(".TypedDict") for base in self.of.bases
        )
        name = key[0].value if len(key) == 1 and isinstance(key[0], Constant) else None
        return self.attribute(name) if is_typed_dict and isinstance(name, str) else ()

    def _attribute(self, name: str) -> Values:
        assigned: list[Values] = []
        for owner in self.of.lineage:
            analysis = owner.module.analysis
            if owner.is_final(name):
                return owner.attribute(name)
            if annotation := owner.annotation(name):
                values = instances_of(annotation, owner.scope, owner.module)
                default = owner.scope.variables[name].bindings[0].value
                return union((values, (NONE,))) if default and literal(default) is None else values
            declared = owner.module.lookup(name, owner.scope) if name in owner.scope.variables else None
            if declared and isinstance(declared[0], Function):
                return declared[0].call() if declared[0].is_property else declared
            assigned += [] if declared is None else [declared]
            for store in owner.stores(name):
                statement = analysis.index.parent(store.target)
                if not isinstance(statement, nodes.AssignmentStmt):
                    return ()
                if statement.unanalyzed_type:
                    return instances_of(statement.unanalyzed_type, owner.scope, owner.module)
                assigned.append(analysis.resolve(statement.rvalue))
        values = union(assigned)
        # Other code may assign it too: another member, or what `None` stands in for.
        kinds = tuple(replace(v, among=None) if isinstance(v, Instance) else v for v in widened(values))
        return () if kinds == (NONE,) else kinds


def _is_own_attribute(target: nodes.Expression, name: str, method: nodes.FuncDef) -> bool:
    if not isinstance(target, MemberExpr) or target.name != name or not method.arguments:
        return False
    return isinstance(target.expr, NameExpr) and target.expr.name == method.arguments[0].variable.name
