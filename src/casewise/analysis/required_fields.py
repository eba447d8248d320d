"""Finds the required fields that a message lacks, by following it from its constructor."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr, Node

from casewise.analysis.engine import Analysis
from casewise.analysis.operations import operations_at
from casewise.flow.routes import leads_to
from casewise.model.operations import Construct, Operation
from casewise.model.transfers import CopyIn, Fill, Serialize
from casewise.schema.protobuf import Field, Message
from casewise.syntax.graph import Assumed, Point, Replay
from casewise.syntax.scopes import Variable
from casewise.syntax.shapes import has_star, is_none, positional
from casewise.syntax.usage import call_of, is_statement

# The way down from a message. An element of a repeated field is named by the code that adds it.
Trail = tuple[Field | Node, ...]
_DEEPEST = 6


class Gap(NamedTuple):
    trail: Trail
    is_certain: bool = True  # no path sets it

    @property
    def name(self) -> str:
        return ".".join(step.name for step in self.trail if isinstance(step, Field))


class _Write(NamedTuple):
    point: Point
    node: Node
    trail: Trail
    is_sure: bool  # it makes all on its trail present
    is_open: bool  # it may set anything below
    brings: tuple[Gap, ...] = ()  # those of what it copies in


def requires_anything(message: Message) -> bool:
    """Whether its file, or one that this imports, has a required field at all."""
    files = [message.file]
    for file in files:
        if file.has_required_fields:
            return True
        files += (imported for imported in file.imports if imported not in files)
    return False


def gaps_in(expr: Expression, analysis: Analysis, depth: int = 0) -> list[Gap]:
    if depth > _DEEPEST:
        return []
    if isinstance(expr, NameExpr) and expr in analysis.index.variables:
        return _Local(expr, analysis, depth).gaps()
    built = _constructions(expr, analysis)
    return list(_left_out(built[0], built, analysis, depth)) if built else []


def _constructions(expr: Expression, analysis: Analysis) -> list[Construct]:
    if not isinstance(expr, CallExpr) or has_star(expr) or positional(expr):
        return []
    return [one for one in operations_at(expr, analysis) if isinstance(one, Construct)]


def _left_out(built: Construct, nested: list[Construct], analysis: Analysis, depth: int) -> Iterator[Gap]:
    given = {one.name for one in built.arguments if not is_none(one.value)}
    yield from (
        Gap((one,)) for one in built.message.fields.values() if one.is_required and one.name not in given
    )
    for _, field, value, _ in built.arguments:
        if field is None or not field.is_message or field.map_value:
            continue
        if field.oneof and len(given.intersection(field.oneof.arms)) > 1:
            continue
        for trail, part in _parts((field,), value):
            if isinstance(part, nodes.DictExpr):
                values = [item for _, item in part.items]
                spelled = (one for one in nested if [each.value for each in one.arguments] == values)
                inner = next(spelled, None) if values else None
                gaps = list(_left_out(inner, nested, analysis, depth)) if inner else []
            else:
                gaps = gaps_in(part, analysis, depth + 1)
            yield from _below(trail, gaps)


def _parts(trail: Trail, value: Expression) -> list[tuple[Trail, Expression]]:
    """The messages in what is given for the end of a trail."""
    if not (trail and isinstance(trail[-1], Field) and trail[-1].repeated):
        return [(trail, value)]
    if isinstance(value, nodes.ListComprehension):
        value = value.generator
    items = value.items if isinstance(value, nodes.ListExpr | nodes.TupleExpr) else [value]
    items = [value.left_expr] if isinstance(value, nodes.GeneratorExpr) else items
    return [((*trail, item), item) for item in items]


class _Local:
    """A variable that holds a message from a constructor, and all that is written through it."""

    def __init__(self, name: NameExpr, analysis: Analysis, depth: int) -> None:
        self._name = name
        self._analysis = analysis
        self._index = analysis.index
        self._depth = depth
        self._end = self._index.point(name)
        self._writes: list[_Write] = []

    def gaps(self) -> list[Gap]:
        analysis, variable = self._analysis, self._index.variable(self._name)
        value = analysis.reaching.value_of(self._name)
        built = _constructions(value, analysis) if value and not variable.captured else []
        if not (isinstance(value, CallExpr) and built and analysis.calls.effect(value).builds):
            return []
        if not _assigns_one_name(self._index.parent(value)):
            return []
        self._start = self._index.bindings_from[value][0]
        self._follow_names(value, (), built[0].message)
        found = [self._left(gap, self._start, None) for gap in gaps_in(value, analysis, self._depth + 1)]
        given = {one.field for one in built[0].arguments if not is_none(one.value)}
        for write in self._writes:
            if write.is_sure:
                found += (self._left(gap, write.point, write) for gap in _opened_by(write, given))
        return list({gap.name: gap for gap in found if gap}.values())

    def _follow_names(self, value: Expression, trail: Trail, message: Message | None) -> None:
        for binding in self._index.bindings_from[value]:
            if trail and (binding.route or binding.variable.captured or len(binding.variable.bindings) > 1):
                self._note(value, trail, is_sure=False, is_open=True)
                return
        for read in self._analysis.reaching.reads_of(value):
            if read is not self._name and read in self._index.places:
                self._follow(read, trail, message)

    def _follow(self, expr: Expression, trail: Trail, message: Message | None) -> None:
        """`message` is the type of `expr`, if that is a single message."""
        index = self._index
        parent = index.parent(expr)
        field = message.fields.get(parent.name) if message and isinstance(parent, MemberExpr) else None
        if isinstance(parent, MemberExpr) and field:
            if parent in index.stores:
                self._note(parent, (*trail, field), is_sure=True, is_open=True)
            elif not field.is_scalar:
                inner = field.type if isinstance(field.type, Message) and not field.repeated else None
                self._follow(parent, (*trail, field), inner)
        elif isinstance(parent, MemberExpr) and (call := call_of(parent, index)):
            self._method(call, trail)
        elif trail and expr in index.bindings_from and _assigns_one_name(parent):
            self._follow_names(expr, trail, message)
        elif not any(isinstance(one, CopyIn) and one.source is expr for one in self._operations(parent)):
            self._note(expr, trail, is_sure=False, is_open=True)

    def _operations(self, site: Node) -> list[Operation]:
        return list(operations_at(site, self._analysis)) if isinstance(site, CallExpr) else []

    def _method(self, call: CallExpr, trail: Trail) -> None:
        analysis, operations = self._analysis, self._operations(call)
        fill = next((one for one in operations if isinstance(one, Fill)), None)
        copy = next((one for one in operations if isinstance(one, CopyIn)), None)
        if added := _constructions(call, analysis):
            element = (*trail, call)
            self._note(call, element, True, True, _below(element, gaps_in(call, analysis, self._depth + 1)))
            if not is_statement(call, self._index):
                self._follow(call, element, added[0].message)
        elif fill and copy and not any(isinstance(one, Serialize) for one in operations):
            parts = _parts(trail, copy.source)
            gaps = [
                gap for way, part in parts for gap in _below(way, gaps_in(part, analysis, self._depth + 1))
            ]
            self._note(call, trail, True, fill.how != "adds", tuple(gaps))
        elif fill:
            self._note(call, trail, fill.how == "marks", fill.how != "marks")
        elif not any(isinstance(one, Serialize) for one in operations):
            self._note(call, trail, is_sure=False, is_open=True)

    def _note(
        self, node: Expression, trail: Trail, is_sure: bool, is_open: bool, brings: tuple[Gap, ...] = ()
    ) -> None:
        self._writes.append(_Write(self._point_after(node), node, trail, is_sure, is_open, brings))

    def _point_after(self, node: Expression) -> Point:
        """The point at which a write has happened, or failing that the one at which it starts."""
        index = self._index
        if node in index.stores:
            return index.stores[node]
        start = index.point(node)
        later = start.graph.points[start.order :] if isinstance(node, CallExpr) else ()
        return next((one for one in later if getattr(one, "expr", None) is node), start)

    def _left(self, gap: Gap, since: Point, cause: _Write | None) -> Gap | None:
        """The gap, if a path from the constructor through `since` to the end does not fill it."""
        fills = [one for one in self._writes if one is not cause and _may_fill(one, gap.trail)]
        points = {one.point for one in fills}
        orders = [point.order for point in points]
        around = {above for one in fills for above, _ in self._index.ancestors(one.node)}

        def is_barrier(point: Point) -> bool:
            if isinstance(point, Replay):
                return any(order in point.stretch for order in orders)
            if isinstance(point, Assumed) and self._index.statement(point.test) in around:
                return point in points or self._may_be_impossible(point)
            return point in points or self._analysis.calls.is_dead_end(point)

        if since in points or self._is_excluded(since):
            return None
        if not (leads_to(self._start, since, is_barrier) and leads_to(since, self._end, is_barrier)):
            return None
        return gap._replace(is_certain=gap.is_certain and not any(o <= self._end.order for o in orders))

    def _is_excluded(self, since: Point) -> bool:
        """Whether the tests on the way to the end may rule out that a run came through a point."""
        if self._end.comes_through(since):
            return False
        own = set(since.dominators())
        tests = (one for one in self._end.dominators() if isinstance(one, Assumed) and one not in own)
        return since.order > self._end.order or any(self._is_asked_twice(one.test) for one in tests)

    def _may_be_impossible(self, outcome: Assumed) -> bool:
        """A ladder with no `else` may cover all that occurs, and one test may depend on another."""
        statement = self._index.statement(outcome.test)
        if not isinstance(statement, nodes.IfStmt) or self._is_asked_twice(outcome.test):
            return True
        is_rung = isinstance(self._index.parent(statement), nodes.IfStmt)
        return is_rung and not outcome.outcome and not statement.else_body

    def _is_asked_twice(self, test: Node) -> bool:
        """Whether another statement tests, or the function itself sets, what this test is about."""
        index, own = self._index, self._variables_in(test)
        if any(one.value for variable in own for one in variable.bindings if len(variable.bindings) > 1):
            return True
        others = (one for one in index.unit(test).conditions if self._ladder(one) is not self._ladder(test))
        return any(own & self._variables_in(other) for other in others)

    def _ladder(self, test: Node) -> Node:
        statement = self._index.statement(test)
        return above if isinstance(above := self._index.parent(statement), nodes.IfStmt) else statement

    def _variables_in(self, test: Node) -> set[Variable]:
        names = (one for one in self._index.descendants(test) if isinstance(one, NameExpr))
        variables = (self._index.variables.get(name) for name in names)
        return {variable for variable in variables if variable and variable.bindings}


def _assigns_one_name(statement: Node) -> bool:
    return isinstance(statement, nodes.AssignmentStmt) and len(statement.lvalues) == 1


def _below(trail: Trail, gaps: list[Gap]) -> tuple[Gap, ...]:
    return tuple(gap._replace(trail=trail + gap.trail) for gap in gaps)


def _opened_by(write: _Write, given: set[Field | None]) -> Iterator[Gap]:
    """A write makes the messages on its trail present, and so their required fields due."""
    yield from write.brings
    trail = write.trail
    for length, step in enumerate(() if given.intersection(trail[:1]) else trail, start=1):
        if not isinstance(step, Field) or step.repeated or (length == len(trail) and write.is_open):
            return
        for field in step.type.fields.values() if isinstance(step.type, Message) else ():
            if field.is_required and field not in trail[length : length + 1]:
                yield Gap((*trail[:length], field))


def _may_fill(write: _Write, wanted: Trail) -> bool:
    """Whether a write may close a gap. One to another arm does, by clearing the message that has it."""
    for own, other in zip(write.trail, wanted, strict=False):
        if own is not other:
            oneof = own.oneof if isinstance(own, Field) else None
            return oneof is not None and isinstance(other, Field) and other.oneof is oneof
    return write.is_open or len(write.trail) >= len(wanted)
