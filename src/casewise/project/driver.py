"""Answers the analysis for one module of the project."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TypeVar, cast

from mypy import nodes
from mypy.nodes import CallExpr, Expression, NameExpr

from casewise.analysis.contract_driver import ContractDriver
from casewise.analysis.engine import Analysis
from casewise.libraries.python_enum.functional import name_of_call
from casewise.model.contracts import Signature
from casewise.model.library import Library, Schema
from casewise.model.sources import DeclaredSchemas
from casewise.model.values import (
    FOREIGN,
    ClassOf,
    Function,
    Instance,
    Items,
    Known,
    Mapped,
    Plain,
    Ref,
    Value,
    Values,
    parts_of,
    sole,
    union,
)
from casewise.project import modules
from casewise.project.annotations import alias_of, instances_of, instances_of_class, instances_of_expression
from casewise.project.classes import ancestry, class_value, instance_attribute
from casewise.project.contradictions import is_meant_for_another
from casewise.project.functions import contract_clause, decorated_function, function_info, kind_of_function
from casewise.project.generated_enums import generated_enum
from casewise.project.guessing.doubts import believed
from casewise.project.guessing.guesser import Guesser
from casewise.project.narrowing import TypeTests
from casewise.project.objects import Objects
from casewise.project.project import Insight, Parsed, Project
from casewise.project.slots import Slot, merged, no_slots, storable
from casewise.project.sources import declared_schema, library_methods, schemas_of, type_named
from casewise.project.values import UNKNOWN_CALLER, Alias, Class, Object, Super
from casewise.schema.ids import TypeId
from casewise.schema.protobuf import SchemaFile
from casewise.syntax.imports import source_of
from casewise.syntax.scopes import Binding, Variable
from casewise.syntax.shapes import callee_name
from casewise.syntax.usage import decorators_of

T = TypeVar("T")

_NARROWED = frozenset({NameExpr, nodes.MemberExpr, nodes.IndexExpr})
_MAKING_TYPES = frozenset({CallExpr, nodes.IndexExpr, nodes.OpExpr, nodes.SuperExpr})


def make_analysis(project: Project, module: Parsed, insight: Insight) -> Analysis:
    return ProjectDriver(project, module, insight).analysis


class ProjectDriver(Objects, ContractDriver):
    def __init__(self, project: Project, module: Parsed, insight: Insight) -> None:
        super().__init__(project, insight.slots, doubts=insight.slots is not no_slots)
        self.libraries = project.libraries
        self._index = module.index
        self._depth = insight.depth
        self.analysis = Analysis(module.index, module.reaching, self)
        self._type_tests = TypeTests(self.analysis)
        self._globals: dict[Variable, Values | None] = {}
        self._declared: dict[Binding, Values] = {}
        self._guesser = Guesser(project, self.analysis, insight.guesses_in) if insight.guesses_in else None
        if self._guesser:
            self._guesser.prepare()
            self._declared.clear()

    def declared(self, name: NameExpr, binding: Binding | None) -> Values:
        if binding is None:
            return modules.star_imported(self._project, self._index.path, name.name) or (
                Known(f"builtins.{name.name}"),
            )
        if binding not in self._declared:
            self._declared[binding] = ()  # an annotation may lead back to its own name
            self._declared[binding] = self._bound_by(binding)
        return self._declared[binding]

    def is_patched_in(self, attribute: str) -> bool:
        return bool(self._slots(Slot("patched", Ref("", ""), attribute)))

    def of_global(self, variable: Variable) -> Values | None:
        if variable not in self._globals:
            values = (
                modules.export(self._project, self._index.path, variable.name) if variable.bindings else ()
            )
            # What declarations leave open, callers and callees may tell.
            is_whole = values and all(part for value in values for part in parts_of(value))
            self._globals[variable] = (
                self.unless_rebound(values, self._index.path, variable.name) if is_whole else None
            )
        return self._globals[variable]

    def refine(self, expr: Expression, derived: Values) -> Values:
        kind = type(expr)
        if not derived and kind in _MAKING_TYPES:
            derived = self._made_by(expr)
        if kind in _NARROWED and (narrowed := self._type_tests.narrow(expr, derived)) is not None:
            return narrowed
        if len(derived) > 1 and kind is NameExpr:
            derived = modules.working_import(derived)
        if self._guesser and (guessed := self._guesser.guess(expr, derived)):
            return guessed
        named = expr.callee if type(expr) is CallExpr else expr
        library = self.libraries.by_telling_name.get(getattr(named, "name", ""))
        return (library and self._told(library, expr, derived)) or derived

    def _told(self, library: Library, expr: Expression, derived: Values) -> Values:
        """What only its name tells, which can matter only where the project has generated enums."""
        told = library.told_by_name(expr, self.analysis.resolver)
        return told if told and all(map(self._is_opaque, derived)) and self._has_enum_packages() else ()

    def _is_opaque(self, value: Value) -> bool:
        if isinstance(value, Object):
            return self._project.layout.finder.is_installed(value.ref.path)
        return value in (*FOREIGN, UNKNOWN_CALLER)

    def _has_enum_packages(self) -> bool:
        return bool(self._project.layout.enum_packages())

    def _made_by(self, expr: Expression) -> Values:
        if isinstance(expr, nodes.SuperExpr):
            classes = (above for above, _ in self._index.ancestors(expr) if isinstance(above, nodes.ClassDef))
            owners = [Super(Ref(self._index.path, self._index.names[one])) for one in classes][:1]
            return self.analysis.resolver.attribute(tuple(owners), expr.name)
        if isinstance(expr, CallExpr):
            callee = sole(self.analysis.resolve(expr.callee))
            if not isinstance(callee, Known | Class):
                return ()
            if callee_name(expr) == "cast" and len(expr.args) == 2:
                return instances_of_expression(expr.args[0], self.analysis)
            name = name_of_call(expr, self._index) if expr in self._index.places else None
            if name and (schema := declared_schema(self._project, Ref(self._index.path, name))):
                return (ClassOf(schema.id),)
        return alias_of(expr, self.analysis)

    def _bound_by(self, binding: Binding) -> Values:
        project, path = self._project, self._index.path
        match node := binding.node:
            case nodes.Import():
                names = (name for name, alias in node.ids if alias == binding.name)
                return modules.import_module(project, next(names, binding.name), path)
            case nodes.ImportFrom():
                name = next(name for name, alias in node.names if (alias or name) == binding.name)
                source = modules.import_module(project, source_of(node), path)
                resolver, fullname = self.analysis.resolver, f"{source_of(node)}.{name}"
                libraries = self.libraries.having("missing_import") if source == FOREIGN else ()
                served = (library.missing_import(fullname, resolver) for library in libraries)
                return next(filter(None, served), ()) or resolver.attribute(source, name)
            case nodes.ClassDef():
                return class_value(project, Ref(path, self._index.names[node]))
            case nodes.FuncDef():
                ref = Ref(path, self._index.names[node])
                return (
                    decorated_function(project, ref) if decorators_of(node, self._index) else (Function(ref),)
                )
            case nodes.TypeAliasStmt():
                return self._alias(node.value.expr(), binding)
            case nodes.Argument():
                return self._parameter(node, binding)
        if binding.is_type_alias and binding.value:
            return self._alias(binding.value, binding)
        return instances_of(binding.annotation, binding.scope, self.analysis)

    def _alias(self, value: Expression, binding: Binding) -> Values:
        instances = instances_of_expression(value, self.analysis, binding.scope)
        return (Alias(instances),) if instances else ()

    def _parameter(self, parameter: nodes.Argument, binding: Binding) -> Values:
        function = binding.scope.node
        values = instances_of(binding.annotation, binding.scope.parent or binding.scope, self.analysis)
        if parameter.kind.is_star():
            return (
                (Items(values, "tuple"),)
                if parameter.kind == nodes.ARG_STAR
                else (Mapped((Plain("str"),), values),)
            )
        if not isinstance(function, nodes.FuncDef):
            return values
        ref = Ref(self._index.path, self._index.names[function])
        if values:
            is_message = isinstance(values[0], Instance)
            is_wrong = (is_message or isinstance(values[0], Plain)) and self._is_contradicted(
                ref, binding.name
            )
            is_wrong = is_wrong or (is_message and self._is_meant_for_another(values, binding))
            return () if is_wrong else self._in_either_guise(values)
        if (
            function.arguments[0] is parameter
            and (kind := kind_of_function(function, self.analysis)) != "function"
        ):
            classes = class_value(
                self._project, Ref(ref.path, self._index.names[self._index.scope_around(function).node])
            )
            return classes if kind == "classmethod" else union(map(instances_of_class, classes))
        passed = self._slots(Slot("parameter", ref, binding.name))
        if passed and parameter.initializer:
            default = self.analysis.resolve(parameter.initializer)
            passed = merged(union((passed, storable(default))))
        return believed(passed, binding, self.analysis, self._guesser) if passed and self._guesser else passed

    def _is_meant_for_another(self, declared: Values, parameter: Binding) -> bool:
        return self._guesser is not None and is_meant_for_another(
            declared, parameter, self.analysis, self._guesser, self._project
        )

    @cached_property
    def _schemas(self) -> DeclaredSchemas:
        return schemas_of(self._project)

    def schema(self, type_id: TypeId) -> Schema | None:
        return self._schemas.by_id(type_id) if type_id.path else generated_enum(self._project, type_id.name)

    def why_unread(self, type_id: TypeId) -> str | None:
        return self._schemas.why_unread(type_id)

    def type_named(self, path: str, dotted_name: str) -> TypeId | None:
        return type_named(self._project, path, dotted_name)

    def schema_files(self, path: str) -> list[SchemaFile]:
        return modules.schema_files(self._project, path)

    def library_bases(self, definition: nodes.ClassDef) -> Values:
        found = ancestry(self._project, Ref(self._index.path, self._index.names[definition]))
        described = (one for one in found.lineage[1:] if one.path.endswith("_connect.py"))
        return found.generated_bases + tuple(
            rpc for one in described for rpc in library_methods(self._project, one)
        )

    def instances(self, of_class: Value) -> Values:
        return instances_of_class(of_class)

    def is_annotated(self, owner: Value, name: str) -> bool:
        return isinstance(owner, Object) and instance_attribute(self._project, owner.ref, name).is_settled

    def signature(self, function: Ref) -> Signature | None:
        info = function_info(self._project, function)
        return info.signature if info else None

    def is_declared_to_stop(self, call: CallExpr) -> bool:
        callee = sole(self.analysis.resolve(call.callee))
        info = function_info(self._project, callee.ref) if isinstance(callee, Function) else None
        return info is not None and info.is_declared_to_stop

    def clause(self, function: Ref, reader: Callable[..., T], *arguments: Hashable) -> T | None:
        if not self._depth or self._slots(Slot("overridden", function)):
            return None
        return cast(
            "T | None", contract_clause(self._project, function, self._depth, reader.__name__, *arguments)
        )
