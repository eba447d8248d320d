"""What the statement of a class declares: its ancestors, and the attributes of it and of its instances."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import CallExpr, ClassDef, FuncDef, NameExpr
from mypy.types import Type, UnboundType

from casewise.analysis.engine import Analysis
from casewise.libraries.python_enum.pydantic import may_store_values
from casewise.model.decorators import returns_its_argument
from casewise.model.sources import Definition
from casewise.model.values import (
    NONE,
    ClassOf,
    Constant,
    Function,
    Instance,
    Known,
    Member,
    Ref,
    Table,
    Typed,
    Value,
    Values,
    sole,
    union,
)
from casewise.project.annotations import instances_of
from casewise.project.functions import function_info
from casewise.project.project import Project, question
from casewise.project.sources import ProjectSources, declared_schema
from casewise.project.values import Class
from casewise.schema.enums import PythonEnum
from casewise.syntax.scopes import Scope
from casewise.syntax.shapes import is_none


class Ancestry(NamedTuple):
    lineage: tuple[Ref, ...] = ()  # itself, and the ancestors that can be read
    known_bases: frozenset[str] = frozenset()
    generated_bases: Values = ()


class Attribute(NamedTuple):
    values: Values = ()
    is_settled: bool = False  # by an annotation or a definition, so that assignments need not be looked at
    getter: Function | None = None
    is_bound: bool = False  # the body of a class gives it a value


class _Body(NamedTuple):
    definition: ClassDef
    scope: Scope
    analysis: Analysis


def _body(project: Project, ref: Ref) -> _Body | None:
    module = project.module(ref.path)
    definition = module.index.definition(ref.name) if module else None
    if module is None or not isinstance(definition, ClassDef):
        return None
    return _Body(definition, module.index.scopes[definition], project.analysis(module))


@question(())
def class_value(project: Project, ref: Ref) -> Values:
    body = _body(project, ref)
    if body is None:
        return ()
    if body.definition.base_type_exprs and (schema := declared_schema(project, ref)):
        return (ClassOf(schema.id),)
    sources, index = ProjectSources(project), body.analysis.index
    for decorator in body.definition.decorators:
        # Those of libraries, such as attrs, are too involved to follow, and keep what the class declares.
        found = sources.definition_of(
            decorator.callee if isinstance(decorator, nodes.CallExpr) else decorator, index
        )
        is_own = isinstance(found, Definition) and not project.layout.finder.is_installed(found.index.path)
        if is_own and returns_its_argument(decorator, index, sources) is None:
            return ()
    return (Class(ref),)


@question(Ancestry())
def ancestry(project: Project, ref: Ref) -> Ancestry:
    body = _body(project, ref)
    lineage, known, generated = [ref], set[str](), list[Value]()
    for base in body.definition.base_type_exprs if body else ():
        assert body
        match sole(body.analysis.resolve(base.base if isinstance(base, nodes.IndexExpr) else base)):
            case Class(ref=parent):
                inherited = ancestry(project, parent)
                lineage = [one for one in lineage if one not in inherited.lineage] + list(inherited.lineage)
                known |= inherited.known_bases
                generated += inherited.generated_bases
            case Typed() as base_class:
                generated.append(base_class)
            case Known(fullname=fullname):
                known.add(fullname)
    return Ancestry(tuple(dict.fromkeys([ref, *lineage])), frozenset(known), tuple(generated))


@question(())
def class_attribute(project: Project, ref: Ref, name: str, skipped: int) -> Values:
    """What `Class.name` is, leaving out the first `skipped` classes of its lineage."""
    lineage, known_bases, _ = ancestry(project, ref)
    # In an enum that we could not read, `A = 1` does not make `A` an int.
    if any(base.startswith(("enum.", "casewise.runtime.")) for base in known_bases):
        return ()
    for owner in lineage[skipped:]:
        if (body := _body(project, owner)) and name in body.scope.variables:
            values = _in_body(body, name)
            if any(isinstance(value, Constant | Member) for value in values) and not _is_final(
                _annotation(body, name)
            ):
                # Often a placeholder, which subclasses replace.
                return union((Instance(one.type),) if isinstance(one, Member) else () for one in values)
            is_fixed = all(value.is_static for value in values)
            return (
                tuple(replace(v, complete=False, shared=True) if isinstance(v, Table) else v for v in values)
                if is_fixed
                else ()
            )
    return ()


@question(None)
def own_function(project: Project, ref: Ref, name: str) -> Ref | None:
    """The method of that name in the body of this very class."""
    body = _body(project, ref)
    variable = body.scope.variables.get(name) if body else None
    node = variable.bindings[0].node if variable and variable.bindings else None
    return Ref(ref.path, body.analysis.index.names[node]) if body and isinstance(node, FuncDef) else None


@question(Attribute())
def instance_attribute(project: Project, ref: Ref, name: str) -> Attribute:
    bodies = [body for owner in ancestry(project, ref).lineage if (body := _body(project, owner))]
    for body in bodies:
        annotation = _annotation(body, name)
        if _is_final(annotation):
            return Attribute(class_attribute(project, ref, name, 0), is_settled=True)
        if declared := instances_of(annotation, body.scope, body.analysis) or _annotated_store(body, name):
            default = body.scope.variables[name].bindings[0].value if annotation else None
            if isinstance(default, CallExpr) and "converter" in default.arg_names:
                return Attribute(is_settled=True)  # attrs: the annotation may say what goes in
            if _holds_a_member(declared, body) and any(
                may_store_values(b.definition, b.analysis.index) for b in bodies
            ):
                return Attribute(is_settled=True)
            return Attribute(union((declared, (NONE,))) if is_none(default) else declared, is_settled=True)
        if name in body.scope.variables:
            # An annotation that says nothing to us may still be a field that the constructor fills.
            return Attribute(is_settled=True) if annotation else _defined(body, name, project)
    return Attribute()


def _defined(body: _Body, name: str, project: Project) -> Attribute:
    first = body.scope.variables[name].bindings[0]
    if isinstance(first.node, FuncDef):
        getter = sole(body.analysis.driver.declared(NameExpr(name), first))
        info = function_info(project, getter.ref) if isinstance(getter, Function) else None
        if isinstance(getter, Function) and info and info.kind.endswith("property"):
            return Attribute(is_settled=True, getter=replace(getter, is_bound=True))
    values = _in_body(body, name)
    return Attribute(values, is_settled=isinstance(first.node, FuncDef | ClassDef), is_bound=True)


def _in_body(body: _Body, name: str) -> Values:
    variable = body.scope.variables[name]
    return body.analysis.resolver.of_variable(variable, tuple(variable.bindings), NameExpr(name))


def _annotation(body: _Body, name: str) -> Type | None:
    variable = body.scope.variables.get(name)
    return variable.bindings[0].annotation if variable and variable.bindings else None


def _is_final(annotation: Type | None) -> bool:
    return isinstance(annotation, UnboundType) and annotation.name.rpartition(".")[2] == "Final"


def _holds_a_member(values: Values, body: _Body) -> bool:
    schemas = (body.analysis.driver.schema(value.type) for value in values if isinstance(value, Instance))
    return any(isinstance(schema, PythonEnum) for schema in schemas)


def _annotated_store(body: _Body, name: str) -> Values:
    """For `self.name: Type = ...` in a method."""
    index = body.analysis.index
    annotation = index.attribute_annotations(body.definition).get(name)
    return instances_of(annotation, index.scope_around(body.definition), body.analysis) if annotation else ()
