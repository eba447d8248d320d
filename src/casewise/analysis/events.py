"""The points of one unit that bear on case values, sorted by what they bear on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, cast

from mypy.nodes import CallExpr, Expression, IndexExpr, MemberExpr, Node

from casewise.analysis.calls import Calls
from casewise.analysis.readings import Readings
from casewise.analysis.resolver import Resolver
from casewise.flow.changes import Changes, Shortcut, runs_other_code
from casewise.flow.conditions import Condition, Conditions, Group, Test, tests_in
from casewise.flow.handles import Touch
from casewise.flow.paths import Path, Steps, path_of
from casewise.model.values import Instance, text_of
from casewise.schema.ids import TypeId
from casewise.syntax.graph import Assumed, Graph, Point, Ran, Stored, Suspended
from casewise.syntax.scopes import Variable
from casewise.syntax.unit import Unit
from casewise.syntax.usage import is_statement


class Stray(NamedTuple):
    """A change to a message that other code made, and may have handed in under a second name."""

    order: int
    root: Variable
    field: str | None  # None if any may change
    is_roundabout: bool  # through a property, which may lead anywhere below its root


class Events:
    def __init__(
        self, graph: Graph, resolver: Resolver, calls: Calls, conditions: Conditions, readings: Readings
    ) -> None:
        self.graph = graph
        self._index = resolver.index
        self._resolver = resolver
        self._calls = calls
        self._conditions = conditions
        self.conditions: dict[Node, Condition] = {}
        self.tests: dict[Path, list[int]] = defaultdict(list)
        self.helper_tests: dict[Path, list[int]] = defaultdict(
            list
        )  # may bear on any part of what is at the path
        # The first test of a message that asks about a name; under None, about one that is no constant.
        self.first_asked: dict[tuple[Path, str | None], int] = {}
        for point in graph.points:
            if (node := tested_at(point)) and (whole := self._condition(node, point)):
                self.conditions[node] = whole
                for test in tests_in(whole):
                    self._add(test, point, readings)

    def _condition(self, node: Node, point: Point) -> Condition | None:
        if isinstance(point, Assumed):
            return self.conditions.get(node) or self._conditions.of_branch(node, self._index)
        if not isinstance(node, CallExpr) or not is_statement(node, self._index):
            return None
        if self._calls.is_assertion(node):
            return self._conditions.of(node)
        # That a helper has returned may tell something too: it may raise unless an arm is set.
        invocation = self._calls.invocation(node)
        given = invocation.arguments.values() if invocation else ()
        return Group("same", [Test(node, operand, "given") for operand in given]) if given else None

    def _add(self, test: Test, point: Point, readings: Readings) -> None:
        is_helper = (
            test.operator == "given"
            and isinstance(test.node, Expression)
            and self._calls.invocation(test.node)
        )
        for reading in readings.of(test.subject):
            if path := reading.path:
                for orders in (self.tests[path], *([self.helper_tests[path]] if is_helper else [])):
                    if point.order not in orders[-1:]:
                        orders.append(point.order)
                operand = reading.aspects[0].operand if reading.aspects else None
                asked = self._resolver.constant(operand) if isinstance(operand, Expression) else operand
                self.first_asked.setdefault((path, text_of(asked)), point.order)

    @cached_property
    def asked_below(self) -> dict[Path, dict[Steps, None]]:
        """For each path, the ways from it to the things that tests ask about by name."""
        found: dict[Path, dict[Steps, None]] = defaultdict(dict)
        for path, name in self.first_asked:
            for outer in path.prefixes()[:-1] if name else ():
                found[outer][path.steps[len(outer.steps) :]] = None
        return found

    def tests_of(self, path: Path) -> list[int]:
        around = [self.helper_tests[outer] for outer in path.prefixes()[:-1] if outer in self.helper_tests]
        own = self.tests.get(path, [])
        return sorted(set(own).union(*around)) if around else own

    @cached_property
    def changes(self) -> Changes:
        return Changes(
            self.graph,
            self._index,
            self._calls.effect,
            self._resolver.libraries.unwrapping,
            self._shortcuts(),
        )

    def _shortcuts(self) -> Iterator[Shortcut]:
        seen = set()
        for node in cast(Unit, self.graph).nodes:
            found = self._calls.told(node) if isinstance(node, MemberExpr) else None
            if not isinstance(node, MemberExpr) or not found or found[1].aspects:
                continue
            if (path := path_of(node, self._index) or node) not in seen:
                seen.add(path)
                yield Shortcut(node, node.expr, found[1].part.steps)

    @cached_property
    def other_code(self) -> list[int]:
        """The points that may run other code. The contract of a call is consulted only later."""
        return [point.order for point in self.graph.points if isinstance(point, Ran | Stored | Suspended)]

    def runs_other_code(self, point: Point) -> bool:
        return runs_other_code(point, self._calls.effect)

    @cached_property
    def strays(self) -> dict[TypeId | str, list[Stray]]:
        """The strays of this function, by the type of their message or else by the name of the field."""
        found: dict[TypeId | str, list[Stray]] = defaultdict(list)
        for point, changes in self.changes.at.items():
            for change in changes:
                if not any(name.exact and self.changes.is_built(name.path.root) for name in change.names):
                    root, is_roundabout = change.names[0].path.root, self._has_property(change.touch.operand)
                    for key, field in self._messages_along(change.touch):
                        found[key].append(Stray(point.order, root, field, is_roundabout))
        return found

    def _has_property(self, expr: Expression) -> bool:
        while isinstance(expr, MemberExpr | IndexExpr):
            if self._calls.invocation(expr):
                return True
            expr = expr.expr if isinstance(expr, MemberExpr) else expr.base
        return False

    def _messages_along(self, touch: Touch) -> Iterator[tuple[TypeId | str, str | None]]:
        expr = touch.operand
        field = touch.steps[0] if touch.steps and isinstance(touch.steps[0], str) else None
        is_replaced = touch.is_store and not touch.steps  # `holder.order = x` changes no order
        while True:
            values = () if is_replaced else self._resolver.resolve(expr)
            if touch.is_sure or field is None:
                yield from ((any_guise(value.type), field) for value in values if isinstance(value, Instance))
            if touch.is_sure and field and not values:
                yield field, field
            if not isinstance(expr, MemberExpr | IndexExpr):
                return
            field, expr = (expr.name, expr.expr) if isinstance(expr, MemberExpr) else (None, expr.base)
            is_replaced = False


def any_guise(type_id: TypeId) -> TypeId:
    """One id for a proto-plus wrapper and for the raw message in it, which are one object."""
    return type_id._replace(library="")


def tested_at(point: Point) -> Node | None:
    """The test that has come out one way at a point, or the call that has returned."""
    if isinstance(point, Assumed):
        return point.test
    return point.expr if isinstance(point, Ran) and isinstance(point.expr, CallExpr) else None
