"""Works out the contract of a function from its body."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from mypy import nodes
from mypy.nodes import CallExpr, Expression, FuncDef

from casewise.analysis.engine import Analysis
from casewise.analysis.readings import Reading
from casewise.analysis.tables import additions
from casewise.flow.changes import Changes
from casewise.flow.handles import Handle
from casewise.flow.paths import Path
from casewise.model.aspects import Aspect, Way
from casewise.model.contracts import Effects, Part, Told, Write
from casewise.model.values import Parameter, Value
from casewise.syntax.graph import Assumed, Point, Ran, Stored, Suspended
from casewise.syntax.scopes import Binding, Variable
from casewise.syntax.shapes import callee_name, last_name
from casewise.syntax.unit import Body

_MOST_WRITES = 40  # beyond this, a parameter as a whole may change


def is_placeholder(function: FuncDef) -> bool:
    """Whether its body is only there to be overridden."""
    for statement in function.body.body:
        raised = statement.expr if isinstance(statement, nodes.RaiseStmt) else None
        is_idle = isinstance(statement, nodes.PassStmt) or (
            isinstance(statement, nodes.ExpressionStmt)
            and isinstance(statement.expr, nodes.StrExpr | nodes.EllipsisExpr)
        )
        if not is_idle:
            return raised is not None and (callee_name(raised) or last_name(raised)) == "NotImplementedError"
    return True


def parameters_of(function: FuncDef, analysis: Analysis) -> dict[Variable, str]:
    analysis.index.unit_of_body(function)
    variables = analysis.index.scopes[function].variables
    return {variables[one.variable.name]: one.variable.name for one in function.arguments}


def runs_off_its_end(body: Body, analysis: Analysis) -> bool:
    return not analysis.calls.is_dead_end(body.end, unless_swallowed=True)


def stops(function: FuncDef, analysis: Analysis) -> bool:
    body = analysis.index.body(function)
    return not body.returns and not body.yields and analysis.calls.is_dead_end(body.end)


def asserts(function: FuncDef, analysis: Analysis) -> bool:
    index = analysis.index
    if any(statement.expr for statement in index.body(function).returns):
        return False
    inside = index.descendants(function.body)
    return any(isinstance(node, nodes.AssertStmt) or analysis.calls.is_assertion(node) for node in inside)


def fills(function: FuncDef, analysis: Analysis, parameter: str) -> bool:
    def is_filled(read: nodes.NameExpr) -> bool:
        is_extended = (
            isinstance(user := analysis.index.parent(read), nodes.OperatorAssignmentStmt)
            and user.lvalue is read
        )
        return (
            is_extended
            or any(additions(read, analysis.resolver))
            or analysis.resolver.is_filled_by_callee(read)
        )

    variables = (one for one, name in parameters_of(function, analysis).items() if name == parameter)
    return any(is_filled(read) for variable in variables for read in analysis.index.all_reads(variable))


def effects(function: FuncDef, analysis: Analysis) -> Effects:
    return _Reader(function, analysis).effects()


def told(function: FuncDef, analysis: Analysis) -> Told | None:
    return _Reader(function, analysis).result()


class _Reader:
    def __init__(self, function: FuncDef, analysis: Analysis) -> None:
        self._function = function
        self._analysis = analysis
        self._parameters = parameters_of(function, analysis)
        self._unit = analysis.index.unit_of_body(function)
        self._body = analysis.index.body(function)

    @cached_property
    def _changes(self) -> Changes:
        return Changes(
            self._unit, self._analysis.index, self._analysis.calls.effect, self._analysis.libraries.unwrapping
        )

    def effects(self) -> Effects:
        writes = tuple(dict.fromkeys(self._writes()))
        if len(writes) > _MOST_WRITES:
            writes = tuple(dict.fromkeys(Write(Part(one.part.parameter), False, False) for one in writes))
        return Effects(writes, self._reaches_further())

    def _writes(self) -> Iterator[Write]:
        changes = self._changes
        if changes.too_tangled:
            yield from (Write(Part(name), False, False) for name in self._parameters.values())
        for change in (change for at_point in changes.at.values() for change in at_point):
            for name in change.names:
                yield from self._write(name, change.touch.is_store, change.touch.is_sure)
        # What it hands to something that outlives the call may be changed from there.
        for point in self._unit.points:
            for kept in self._kept_at(point):
                for handle in changes.handles(kept):
                    for name in changes.names(handle, with_contents=True) or map(
                        self._whole, self._parameters
                    ):
                        yield from self._write(name, is_store=False, is_sure=False)

    def _kept_at(self, point: Point) -> list[Expression]:
        if isinstance(point, Stored) or (isinstance(point, Binding) and not self._is_local(point.variable)):
            return [point.value] if point.value else []
        call = point.expr if isinstance(point, Ran) else None
        return list(self._analysis.calls.effect(call).keeps) if isinstance(call, CallExpr) else []

    def _whole(self, variable: Variable) -> Handle:
        return Handle(Path(variable), False)

    def _write(self, name: Handle, is_store: bool, is_sure: bool) -> Iterator[Write]:
        if parameter := self._parameters.get(name.path.root):
            yield Write(Part(parameter, name.path.steps), is_store and name.exact, is_sure and name.exact)

    def _is_local(self, variable: Variable) -> bool:
        scope = variable.scope
        while scope.parent and scope.node is not self._function:
            scope = scope.parent
        return scope.node is self._function

    def _reaches_further(self) -> bool:
        effect = self._analysis.calls.effect
        for point in self._unit.points:
            if isinstance(point, Suspended) or (
                isinstance(point, Binding) and not self._is_local(point.variable)
            ):
                return True
            if (
                isinstance(point, Ran)
                and isinstance(point.expr, CallExpr)
                and effect(point.expr).reaches_further
            ):
                return True
        changed = (name for at in self._changes.at.values() for change in at for name in change.names)
        return not all(self._is_local(name.path.root) for name in changed)

    def result(self) -> Told | None:
        body = self._body
        if not body.returns or body.yields:
            return None
        results = {self._told(statement.expr) if statement.expr else None for statement in body.returns}
        result = results.pop() if len(results) == 1 else None
        if result is None or runs_off_its_end(body, self._analysis):
            return None
        if result.aspects and any(_may_reach(write, result.part) for write in self._writes()):
            return None  # the caller could not tell whether it was asked before the change or after
        return result

    def _told(self, result: Expression) -> Told | None:
        readings = self._analysis.readings.of(result)
        reading = next((one for one in reversed(readings) if self._starts_at_a_parameter(one)), None)
        if reading is None or reading.path is None:
            return None
        aspects = tuple(aspect._replace(operand=self._operand(aspect.operand)) for aspect in reading.aspects)
        if any(
            before.operand and not after.operand
            for before, after in zip(reading.aspects, aspects, strict=True)
        ):
            return None
        has_guards = any(isinstance(point, Assumed) for point in self._unit.points)
        part = Part(self._parameters[reading.path.root], reading.path.steps)
        return Told(part, aspects, reading.is_filtered or has_guards)

    def _starts_at_a_parameter(self, reading: Reading) -> bool:
        path = reading.path
        return (
            path is not None
            and path.root in self._parameters
            and len(path.root.bindings) == 1
            and all(isinstance(step, str) for step in path.steps)
            and (reading.expr is None or self._analysis.readings.is_stable(reading.expr))
        )

    def _operand(self, operand: Expression | Value | None) -> Value | None:
        variable = (
            self._analysis.index.variables.get(operand) if isinstance(operand, nodes.NameExpr) else None
        )
        if variable in self._parameters and variable and len(variable.bindings) == 1:
            return Parameter(variable.name)
        return self._analysis.case_values.operand(Aspect(Way.SAME, operand))


def _may_reach(write: Write, part: Part) -> bool:
    shared = min(len(write.part.steps), len(part.steps))
    return write.part.parameter == part.parameter and write.part.steps[:shared] == part.steps[:shared]
