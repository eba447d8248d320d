"""Answers the analysis for one module."""

from __future__ import annotations

import builtins
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from mypy import nodes
from mypy.nodes import CallExpr, Expression, NameExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.syntax.calls import callee_name
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.scopes import Binding, Scope
from casewise.analysis.values import ClassOf, Constant, Items, Member, Table, Value, Values, each
from casewise.check.names.annotations import instances_of
from casewise.check.names.classes import class_value, functional_enum
from casewise.check.names.functions import Function, receiver_of
from casewise.check.names.inference import Inference
from casewise.check.names.modules import FOREIGN, Generated, Known, Package
from casewise.check.names.type_tests import TypeTests
from casewise.check.outline import Outline
from casewise.schema.parsing import parse
from casewise.schema.python_enums import extends_enums

if TYPE_CHECKING:
    from casewise.check.names.project import Project


class Module:
    def __init__(self, outline: Outline, project: Project) -> None:
        self.outline = outline
        self.project = project
        self.analysis = Analysis(ModuleIndex(parse(outline.path, outline.text)), self)
        self._type_tests = TypeTests(self.analysis)
        self._inference = Inference(self)
        self.attributes: dict[tuple[Value, str], Values] = {}  # of instances of its classes
        self._classes: dict[nodes.ClassDef | CallExpr, Values] = {}
        self._declared: dict[Binding | str, Values] = {}

    def declared(self, name: NameExpr, binding: Binding | None) -> Values:
        key = binding or name.name
        if key not in self._declared:
            self._declared[key] = ()  # imports and base classes may go round in a circle
            self._declared[key] = self._bound(binding) if binding else self._unbound(name.name)
        return self._declared[key]

    def refine(self, expr: Expression, derived: Values) -> Values:
        if isinstance(expr, CallExpr) and callee_name(expr).endswith(("Enum", "Flag")) and not derived:
            if expr not in self._classes:
                self._classes[expr] = functional_enum(expr, self)
            return self._classes[expr]
        narrowed = self._type_tests.narrow(expr, derived)
        if narrowed is not None:
            return narrowed
        if any(isinstance(value, Generated | Package | ClassOf) for value in derived):
            return tuple(value for value in derived if value not in FOREIGN)  # the import that works
        return self._inference.infer(expr, derived) or derived

    def never_returns(self, call: CallExpr) -> bool:
        functions = self.analysis.resolve(call.callee)
        return bool(functions) and all(_never_returns(function) for function in functions)

    @cached_property
    def extends_enums(self) -> bool:
        return extends_enums(self.outline.text)

    def class_of(self, definition: nodes.ClassDef) -> Values:
        if definition not in self._classes:
            self._classes[definition] = ()
            self._classes[definition] = class_value(definition, self)
        return self._classes[definition]

    def lookup(self, dotted_name: str, scope: Scope) -> Values:
        """What a name in an annotation stands for."""
        head, *rest = dotted_name.split(".")
        variable = self.analysis.index.with_all_bindings(scope.lookup(head))
        values = self.analysis.resolver.of_variable(variable, tuple(variable.bindings), NameExpr(head))
        if len(values) > 1:  # `except ImportError: Order = None`
            values = tuple(value for value in values if value not in FOREIGN) or values
        for name in rest:
            values = each(values, lambda owner, name=name: owner.attribute(name))  # type: ignore[misc]
        return values

    def exported(self, name: str) -> Values:
        values = self.lookup(name, self.analysis.index.scope)
        if values == (Known(f"builtins.{name}"),):
            return ()
        # A lower-case global is a setting as often as a constant, and other modules may change it.
        is_definition = not any(isinstance(value, Constant | Member | Table) for value in values)
        return tuple(map(shared, values)) if is_definition or name.isupper() else ()

    def _bound(self, binding: Binding) -> Values:
        match node := binding.node:
            case nodes.Import():
                names = (name for name, alias in node.ids if alias == binding.name)
                return self.project.import_module(next(names, binding.name), self.outline.path)
            case nodes.ImportFrom():
                name = next(name for name, alias in node.names if (alias or name) == binding.name)
                return each(self._source_of(node), lambda module: module.attribute(name))
            case nodes.ClassDef():
                return self.class_of(node)
            case nodes.FuncDef():
                return (Function(node, self),)
            case nodes.Argument():
                return self._parameter(node, binding)
        return instances_of(binding.annotation, binding.scope, self)

    def _parameter(self, parameter: nodes.Argument, binding: Binding) -> Values:
        scope = binding.scope.parent or binding.scope
        values = (
            instances_of(binding.annotation, scope, self)
            if binding.annotation
            else receiver_of(binding, self)
        )
        if parameter.kind.is_star():
            return (Items(values),) if parameter.kind == nodes.ARG_STAR else ()
        return values

    def _unbound(self, name: str) -> Values:
        for module in reversed(self._star_imports):
            values = module.defined(name) if isinstance(module, Package) else module.attribute(name)
            if values and not (values == FOREIGN and hasattr(builtins, name)):
                return values
        return (Known(f"builtins.{name}"),)

    @cached_property
    def _star_imports(self) -> list[Value]:
        statements = (node for node in self.analysis.index.imports if isinstance(node, nodes.ImportAll))
        modules = (module for statement in statements for module in self._source_of(statement)[:1])
        # What is missing could define any name, so it comes last.
        return sorted(
            (one for one in modules if not isinstance(one, Known)), key=lambda one: one not in FOREIGN
        )

    def _source_of(self, statement: nodes.ImportFrom | nodes.ImportAll) -> Values:
        return self.project.import_module("." * statement.relative + statement.id, self.outline.path)


def shared(value: Value) -> Value:
    return replace(value, shared=True) if isinstance(value, Table) else value


def _never_returns(function: Value) -> bool:
    if isinstance(function, Known):
        return function.fullname.endswith((".assert_never", "builtins.exit", "builtins.quit"))
    return isinstance(function, Function) and function.never_returns
