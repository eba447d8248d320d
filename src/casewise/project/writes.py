"""What one unit writes to slots: the arguments of its calls, its results, and the attributes that it sets."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from mypy import nodes
from mypy.nodes import CallExpr, Expression, FuncDef, MemberExpr, NameExpr

from casewise.analysis.contracts import is_placeholder, runs_off_its_end
from casewise.analysis.engine import Analysis
from casewise.analysis.ladders import cases_at_call
from casewise.analysis.tables import additions
from casewise.model.values import (
    NONE,
    SOMETHING,
    CaseName,
    ClassOf,
    Function,
    Instance,
    Items,
    Parameter,
    Ref,
    Value,
    Values,
    is_tracked,
    sole,
    union,
    widened,
)
from casewise.project.classes import ancestry, instance_attribute, own_function
from casewise.project.contradictions import can_be_contradicted, contradicts, excludes, is_of_another_class
from casewise.project.functions import function_info
from casewise.project.guises import unwrapped_in
from casewise.project.project import Project
from casewise.project.slots import ANY_NAME, Slot, Writes, combined, leads_to_tracked, storable
from casewise.project.values import Class, Module, Object
from casewise.syntax.graph import Stored
from casewise.syntax.shapes import callee_name, has_star
from casewise.syntax.unit import Body, Unit
from casewise.syntax.usage import call_of

_WRITING = frozenset({NameExpr, MemberExpr, CallExpr, nodes.ClassDef})


def writes_of(unit: Unit, analysis: Analysis, project: Project, *, to_callees: bool) -> Writes:
    writer = _Writer(unit, analysis, project)
    writer.run(to_callees)
    return {slot: combined(slot, written) for slot, written in writer.written.items()}


class _Writer:
    def __init__(self, unit: Unit, analysis: Analysis, project: Project) -> None:
        self._unit = unit
        self._analysis = analysis
        self._index = analysis.index
        self._project = project
        self._checked = project.layout.checked
        self._resolve = analysis.resolve
        self.written: dict[Slot, list[Values]] = defaultdict(list)

    def run(self, to_callees: bool) -> None:
        for node in self._unit.nodes:
            if type(node) not in _WRITING:
                continue
            if type(node) is NameExpr:
                if to_callees and node in self._index.variables:
                    self._mention(node)
            elif type(node) is MemberExpr:
                self._attribute(node)
                if to_callees:
                    self._mention(node)
            elif type(node) is nodes.ClassDef and node.base_type_exprs:
                self._class_attributes(node)
            elif type(node) is CallExpr and to_callees:
                self._call(node)
        for body in self._unit.bodies:
            if isinstance(body.function, FuncDef):
                self._result(body.function, body)
        if self._unit is self._index.top_level:
            self._globals()

    def _write(self, slot: Slot, values: Values) -> None:
        values = values if slot.kind == "parameter" else _among(values, None)  # guards may have narrowed it
        self.written[slot].append(storable(values) if values else ())

    def _call(self, call: CallExpr) -> None:
        invocation = self._analysis.calls.invocation(call)
        if invocation is None:
            self._may_set_anything(call)
            for callee in self._resolve(call.callee):  # one of several
                if function := self._analysis.driver.invoked(callee):
                    self._called_unseen(function.ref)
            return
        ref, signature = invocation.function.ref, invocation.signature
        if ref.path not in self._checked:
            return
        info = function_info(self._project, ref)
        for name, declared in info.messages.items() if info else ():
            given = invocation.arguments.get(name)
            is_about_a_message = isinstance(declared[0], Instance) or (
                given and self._analysis.messages(given)
            )
            if given and is_about_a_message and contradicts(given, declared, self._analysis):
                self._write(Slot("contradicted", ref, name), (SOMETHING,))
        for given in call.args:
            self._hand_on(given)
        is_recursive = self._index.names.get(self._unit.root) == ref.name and ref.path == self._index.path
        for name in signature.unannotated:
            given = invocation.arguments.get(name)
            values = self._resolve(given) if given else ()
            if given and any(isinstance(value, CaseName) for value in values):
                values = _among(values, cases_at_call(given, self._analysis))
            # Passing on a part of its own parameter tells nothing until that parameter is known.
            if (given and (values or not is_recursive)) or (not given and has_star(call)):
                self._write(Slot("parameter", ref, name), values)

    def _hand_on(self, expr: Expression) -> None:
        values = self._resolve(expr)
        for slot in unwrapped_in(values, self._project.libraries) if any(map(is_tracked, values)) else ():
            self._write(slot, (SOMETHING,))

    def _mention(self, expr: NameExpr | MemberExpr) -> None:
        """A function that is handed on, and not called, may be called with anything."""
        for value in self._resolve(expr):
            if isinstance(value, Function) and not call_of(expr, self._index):
                self._called_unseen(value.ref)

    def _called_unseen(self, ref: Ref) -> None:
        info = function_info(self._project, ref) if ref.path in self._checked else None
        for name in info.signature.unannotated if info else ():
            self._write(Slot("parameter", ref, name), ())

    def _may_set_anything(self, call: CallExpr) -> None:
        if callee_name(call) == "setattr" and len(call.args) == 3:
            name = self._analysis.resolver.constant(call.args[1])
            for owner in self._resolve(call.args[0]):
                self._set(
                    owner, str(name.value) if name else ANY_NAME, self._resolve(call.args[2]) if name else ()
                )

    def _attribute(self, attribute: MemberExpr) -> None:
        store = self._index.stores.get(attribute)
        if store is None:
            if not isinstance(self._index.parent(attribute), (MemberExpr, nodes.IndexExpr)):
                return
            values: list[Values] = [(one,) for one in additions(attribute, self._analysis.resolver)]
        else:
            values = [self._stored(store)] if store.value else []
        for owner in self._resolve(attribute.expr) if values else ():
            for written in values:
                self._set(owner, attribute.name, written)
            if store and store.value and not store.route and isinstance(owner, Object):
                declared = instance_attribute(self._project, owner.ref, attribute.name)
                is_message = declared.is_settled and self._analysis.messages(store.value)
                if is_message and contradicts(store.value, declared.values, self._analysis):
                    self._write(Slot("contradicted", owner.ref, attribute.name), (SOMETHING,))

    def _stored(self, store: Stored) -> Values:
        assert store.value
        return self._analysis.resolver.follow(self._resolve(store.value), store.route)

    def _set(self, owner: Value, name: str, values: Values) -> None:
        if isinstance(owner, Module):
            self._write(Slot("rebound", Ref(owner.path, ""), name), (SOMETHING,))
        elif isinstance(owner, ClassOf):
            self._write(Slot("patched", Ref("", ""), name), (SOMETHING,))
        elif isinstance(owner, Object | Class):
            self._write(Slot("attribute", owner.ref, name), values)
            self._set_for_ancestors(owner.ref, name, values)

    def _set_for_ancestors(self, ref: Ref, name: str, values: Values) -> None:
        for ancestor in ancestry(self._project, ref).lineage[1:]:
            if ancestor.path in self._checked:
                self._write(Slot("inherited", ancestor, name), values)

    def _class_attributes(self, definition: nodes.ClassDef) -> None:
        ref = Ref(self._index.path, self._index.names[definition])
        for variable in self._index.scopes[definition].variables.values():
            for value in filter(None, (binding.whole_value for binding in variable.bindings)):
                self._set_for_ancestors(ref, variable.name, self._resolve(value))

    def _result(self, function: FuncDef, body: Body) -> None:
        ref = Ref(self._index.path, self._index.names[function])
        info = function_info(self._project, ref)
        if info is None:
            return
        overridden = self._overridden(function)
        for base in overridden:
            self._write(Slot("overridden", base), (SOMETHING,))
            promised = function_info(self._project, base) if info.result else None
            if promised and promised.result and excludes(promised.result, info.result, self._analysis):
                self._write(Slot("contradicted", base), (SOMETHING,))
        if overridden:
            self._called_unseen(ref)  # by the calls of the method that it overrides
        results = [choice for one in body.returns for choice in _choices(one.expr) if choice]
        for result in results if info.result else ():
            self._hand_on(result)
        if can_be_contradicted(info.result) and any(
            contradicts(one, info.result, self._analysis)
            or is_of_another_class(one, info.result, self._analysis, self._project)
            or self._has_lost_its_annotation(one)
            for one in results
        ):
            self._write(Slot("contradicted", ref), (SOMETHING,))
        if info.result and not overridden:
            return
        values = info.result or (() if is_placeholder(function) else self._returned(function, body))
        self._write(Slot("result", ref), values)
        for base in overridden:
            self._write(
                Slot("result", base), () if any(isinstance(one, Parameter) for one in values) else values
            )

    def _has_lost_its_annotation(self, result: Expression) -> bool:
        """A function that only passes on a result tends to copy its annotation, even a wrong one."""
        invocation = self._analysis.calls.invocation(result) if isinstance(result, CallExpr) else None
        info = function_info(self._project, invocation.function.ref) if invocation else None
        return info is not None and bool(info.result) and not self._resolve(result)

    def _overridden(self, method: FuncDef) -> list[Ref]:
        owner = self._index.scope_around(method).node
        if not isinstance(owner, nodes.ClassDef) or not owner.base_type_exprs or method.name == "__init__":
            return []
        lineage = ancestry(self._project, Ref(self._index.path, self._index.names[owner])).lineage
        found = (own_function(self._project, base, method.name) for base in lineage[1:])
        return [ref for ref in found if ref]

    def _returned(self, function: FuncDef, body: Body) -> Values:
        if body.yields:
            yielded = (self._yielded(one) for one in body.yields)
            return (Items(widened(union(yielded))),)
        choices = [choice for statement in body.returns for choice in _choices(statement.expr)]
        results = [choice for choice in choices if not self._is_own_call(choice, function)]
        values = union(self._value_of_result(result, function) for result in results)
        if not values and results:
            return ()
        return union((values, (NONE,))) if values and runs_off_its_end(body, self._analysis) else values

    def _yielded(self, expr: nodes.YieldExpr | nodes.YieldFromExpr) -> Values:
        values = self._resolve(expr.expr) if expr.expr else (NONE,)
        return self._analysis.resolver.elements(values) if isinstance(expr, nodes.YieldFromExpr) else values

    def _is_own_call(self, result: Expression | None, function: FuncDef) -> bool:
        callee = sole(self._resolve(result.callee)) if isinstance(result, CallExpr) else None
        is_own = isinstance(callee, Function) and callee.ref == (
            self._index.path,
            self._index.names[function],
        )
        return is_own and not any(
            isinstance(one.expr, NameExpr) for one in self._index.bodies[function].returns
        )

    def _value_of_result(self, result: Expression | None, function: FuncDef) -> Values:
        if result is None:
            return (NONE,)
        bindings = self._analysis.reaching.seen_by(result).bindings if isinstance(result, NameExpr) else ()
        if len(bindings) == 1 and any(
            one is bindings[0].node and not one.kind.is_star() for one in function.arguments
        ):
            return (Parameter(bindings[0].name),)
        return self._resolve(result)

    def _globals(self) -> None:
        module = Ref(self._index.path, "")
        for name, variable in list(self._index.scope.variables.items()):
            if any(binding.value for binding in variable.bindings):
                variable = self._index.with_all_bindings(variable)
                values = self._analysis.resolver.of_variable(
                    variable, tuple(variable.bindings), NameExpr(name)
                )
                if any(map(leads_to_tracked, values)):
                    self._write(Slot("global", module, name), values)


def _among(values: Values, cases: frozenset[str | None] | None) -> Values:
    return tuple(replace(one, among=cases) if isinstance(one, CaseName) else one for one in values)


def _choices(expr: Expression | None) -> list[Expression | None]:
    return (
        _choices(expr.if_expr) + _choices(expr.else_expr)
        if isinstance(expr, nodes.ConditionalExpr)
        else [expr]
    )
