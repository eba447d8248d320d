"""Narrows by `isinstance`, `type(x) is C` and class patterns."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from mypy import nodes, patterns
from mypy.nodes import CallExpr, Expression, Node

from casewise.analysis.engine import Analysis
from casewise.model.values import (
    FOREIGN,
    SOMETHING,
    Instance,
    Items,
    Mapped,
    Table,
    Typed,
    Value,
    Values,
    text_of,
    union,
    without_none,
)
from casewise.project.annotations import instances_of_class
from casewise.project.identity import Identity, identity
from casewise.syntax.graph import Graph, Point
from casewise.syntax.shapes import callee_name, only_argument
from casewise.syntax.unit import Unit

_TESTS = (CallExpr, nodes.ComparisonExpr, patterns.ClassPattern)


class _TypeTest(NamedTuple):
    classes: Expression
    true: Point
    false: Point | None


class TypeTests:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._tests: dict[Graph, dict[Identity, list[_TypeTest]]] = {}
        self._last_steps: set[object] = set()  # of all that is tested

    def narrow(self, expr: Expression, derived: Values) -> Values | None:
        """None where no test bears on the expression."""
        place = self._analysis.index.places.get(expr)
        if place is None:
            return None
        point = place[1]
        if (tests := self._tests.get(point.graph)) is None:
            tests = self._tests[point.graph] = self._collect(self._analysis.index.unit(expr))
            self._last_steps.update(steps[-1] for _, steps in tests if steps)
        if not tests or (type(expr) is nodes.MemberExpr and expr.name not in self._last_steps):
            return None
        own = tests.get(identity(expr, self._analysis))
        if not own:
            return None
        if any(self._rules_out(test, derived) and point.comes_through(test.true) for test in own):
            return FOREIGN
        own = [test for test in own if callee_name(test.classes) not in ("callable", "hasattr")]
        values = derived
        for test in reversed(own):
            if point.comes_through(test.true):
                tested = self._instances(test.classes)
                if tested == (SOMETHING,):
                    return FOREIGN if len(derived) == 1 else None
                # `list[Order]` is a list, and says more than that.
                closer = tuple(
                    one
                    for one in derived
                    if isinstance(one, Items | Mapped) and type(one) in map(type, tested)
                )
                return closer or tested
            if test.false and point.comes_through(test.false):
                tested = self._instances(test.classes)
                values = tuple(value for value in values if value == SOMETHING or _plain(value) not in tested)
                if values and all(
                    isinstance(one, Items | Mapped) and type(one) in map(type, tested) for one in values
                ):
                    return FOREIGN  # the code allows for more than its annotation does
        owner = (
            expr.expr
            if isinstance(expr, nodes.MemberExpr)
            else expr.base
            if isinstance(expr, nodes.IndexExpr)
            else None
        )
        if owner and any(isinstance(value, Typed) for value in self._analysis.resolve(owner)):
            return values  # a schema, unlike an annotation, cannot be wrong
        is_single = len(without_none(derived)) == 1
        # Code that tests an enum for being a string does not trust its annotation.
        doubted = is_single and any(
            self._instances(test.classes)[0] not in map(_plain, derived) for test in own
        )
        return FOREIGN if doubted and isinstance(without_none(derived)[0], Instance) else values

    def _rules_out(self, test: _TypeTest, derived: Values) -> bool:
        """Whether `callable` or `hasattr` can be true only of something else than the message that we
        take it for.
        """
        analysis, asked = self._analysis, test.classes
        messages = analysis.messages_in(derived)
        if not isinstance(asked, CallExpr) or callee_name(asked) != "hasattr":
            return bool(messages) and callee_name(asked) == "callable"
        name = text_of(analysis.resolver.constant(asked.args[-1]))
        has_it = (
            analysis.libraries.of(one).has_attribute(Instance(one.id), name, analysis.resolver)
            for one in messages
            if name
        )
        return bool(messages and name) and not any(has_it)

    def _instances(self, classes: Expression) -> Values:
        def of(value: Value) -> Values:
            if isinstance(value, Table):
                return union(map(of, union(value.keys)))
            return instances_of_class(value)

        if isinstance(classes, nodes.OpExpr):
            return union((self._instances(classes.left), self._instances(classes.right)))
        return union(map(of, self._analysis.resolve(classes))) or (SOMETHING,)

    def _collect(self, unit: Unit) -> dict[Identity, list[_TypeTest]]:
        tests: dict[Identity, list[_TypeTest]] = defaultdict(list)
        for node in unit.conditions:
            if type(node) in _TESTS and (found := self._read(node)):
                tests[identity(found[0], self._analysis)].append(found[1])
        return tests

    def _read(self, node: Node) -> tuple[Expression, _TypeTest] | None:
        index = self._analysis.index
        true, false = index.outcomes[node]
        match node:
            case CallExpr(args=[subject, classes]) if callee_name(node) == "isinstance":
                return subject, _TypeTest(classes, true, false)
            case CallExpr(args=[subject, *_]) if callee_name(node) in ("callable", "hasattr"):
                return subject, _TypeTest(node, true, None)
            case nodes.ComparisonExpr(operators=["is" | "=="], operands=[CallExpr() as call, classes]):
                argument = only_argument(call) if callee_name(call) == "type" else None
                return (argument, _TypeTest(classes, true, None)) if argument else None
            case patterns.ClassPattern():
                statement = index.parent(node)
                assert isinstance(statement, nodes.MatchStmt)
                is_plain = not node.positionals and not node.keyword_keys
                return statement.subject, _TypeTest(node.class_ref, true, false if is_plain else None)
        return None


def _plain(value: Value) -> Value:
    return Instance(value.type) if isinstance(value, Instance) else value
