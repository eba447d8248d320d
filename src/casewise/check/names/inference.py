"""Gathers the names that a function uses on something that it treats as a message."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

from mypy.nodes import CallExpr, Expression, MemberExpr, Node

from casewise.analysis.flow.conditions import tests_at
from casewise.analysis.syntax.calls import callee_name, only_argument, receiver
from casewise.analysis.syntax.graph import Graph
from casewise.analysis.syntax.scopes import Binding
from casewise.analysis.values import NONE, SOMETHING, ClassOf, Instance, Table, Values
from casewise.analysis.views import field_name
from casewise.check.names.candidates import Evidence, Surroundings
from casewise.check.names.identity import Identity, identity
from casewise.check.relevance import MESSAGE_METHODS, may_infer
from casewise.schema.protobuf import Message
from casewise.schema.python_enums import PythonEnum

if TYPE_CHECKING:
    from casewise.check.names.driver import Module


class Inference:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._analysis = module.analysis
        self._evidence: dict[Graph, dict[Identity, Evidence]] = {}
        self._inferred: dict[tuple[Evidence, Values], Values] = {}
        self._has_messages = may_infer(module.outline)

    def infer(self, expr: Expression, derived: Values) -> Values:
        index = self._analysis.index
        if not self._has_messages or expr not in index.places or not _is_open_or_message(derived):
            return ()
        unit = index.unit(expr)
        if unit not in self._evidence:
            self._evidence[unit] = {}  # gathering resolves constants, which may lead back here
            self._evidence[unit] = self._gather(unit.nodes)
            self._analysis.resolver.forget()
        evidence = self._evidence[unit] and self._evidence[unit].get(identity(expr, self._analysis))
        if not evidence:
            return ()
        if (evidence, derived) not in self._inferred:
            self._inferred[evidence, derived] = self._decide(evidence, derived)
        return self._inferred[evidence, derived]

    def _decide(self, evidence: Evidence, derived: Values) -> Values:
        # An annotation can be wrong too. It is doubted where the code reads fields that it does not allow.
        said = [value.schema for value in derived if isinstance(value, Instance)]
        if any(isinstance(one, Message) and evidence.is_allowed_by(one) for one in said):
            return ()
        return tuple(map(Instance, self._module.project.candidates.fitting(evidence, self._surroundings)))

    @cached_property
    def _surroundings(self) -> Surroundings:
        outline, project = self._module.outline, self._module.project
        generated = [name for name in outline.modules if name.endswith("_pb2")]
        missing = bool(project.missing_schemas(generated, self._module))
        return Surroundings(outline, project.relevance.schemas_behind(outline), missing)

    def _gather(self, code: list[Node]) -> dict[Identity, Evidence]:
        analysis = self._analysis
        found: dict[Identity, Evidence] = {}
        asked: dict[Expression, list[set[str]]] = defaultdict(list)
        for call in code:
            if (
                isinstance(call, CallExpr)
                and callee_name(call) in MESSAGE_METHODS
                and (owner := receiver(call))
            ):
                key = identity(owner, analysis)
                evidence = found.setdefault(key, Evidence(self._route(key)))
                for name in self._names(only_argument(call)):
                    if callee_name(call) == "WhichOneof":
                        asked[call].append(evidence.oneofs.setdefault(name, set()))
                    else:
                        evidence.fields.add(name)
            elif (
                isinstance(call, CallExpr) and callee_name(call) == "of" and (message := only_argument(call))
            ):
                match analysis.resolve(receiver(call) or call.callee):
                    case [ClassOf(schema=PythonEnum(oneof=str(oneof)))]:
                        key = identity(message, analysis)
                        evidence = found.setdefault(key, Evidence(self._route(key)))
                        evidence.full_name, _, name = oneof.rpartition(".")
                        evidence.oneofs.setdefault(name, set())
        for node in code if found else ():
            if isinstance(node, MemberExpr):
                start, steps = identity(node.expr, analysis)
                if (start, steps) in found:
                    found[start, steps].attributes.add(node.name)
                if steps and isinstance(steps[-1], str) and (start, steps[:-1]) in found:
                    found[start, steps[:-1]].inner_attributes.add((steps[-1], node.name))
            for test in tests_at(node) if asked else ():
                for reading in analysis.case_values.readings(test.subject):
                    if reading.expr in asked and len(asked[reading.expr]) == 1 and not reading.aspects:
                        asked[reading.expr][0].update(self._names(test.other, tables=True))
        return found

    def _names(self, expr: Expression | None, *, tables: bool = False) -> list[str]:
        values = list(self._analysis.resolve(expr)) if expr else []
        if tables and len(values) == 1 and isinstance(values[0], Table):
            values = [value for _, entry in values[0].entries for value in entry]
        return [name for value in values if (name := field_name(value))]

    def _route(self, key: Identity) -> list[str]:
        """The attributes by which it was reached, through the variable of a loop too."""
        start, steps = key
        route = [step for step in steps if isinstance(step, str)]
        bindings = list(start) if isinstance(start, frozenset) else []
        if len(bindings) == 1 and isinstance(bindings[0], Binding) and (items := bindings[0].value):
            items = (
                items.args[0]
                if isinstance(items, CallExpr) and callee_name(items) == "enumerate" and items.args
                else items
            )
            route[:0] = [step for step in identity(items, self._analysis)[1] if isinstance(step, str)]
        return route


def _is_open_or_message(values: Values) -> bool:
    kinds = (value.schema if isinstance(value, Instance) else value for value in values)
    return all(kind is SOMETHING or kind == NONE or isinstance(kind, Message) for kind in kinds)
