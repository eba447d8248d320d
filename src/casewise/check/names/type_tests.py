"""Narrows by `isinstance`, `type(x) is C` and class patterns."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from mypy import nodes, patterns
from mypy.nodes import CallExpr, Expression, Node

from casewise.analysis.engine import Analysis
from casewise.analysis.syntax.calls import callee_name, only_argument
from casewise.analysis.syntax.graph import Graph, Point
from casewise.analysis.values import NONE, SOMETHING, Instance, Table, Value, Values, union
from casewise.check.names.annotations import instances_of_class
from casewise.check.names.identity import Identity, identity
from casewise.check.names.modules import FOREIGN


class _TypeTest(NamedTuple):
    classes: Expression
    true: Point
    false: Point | None


class TypeTests:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._tests: dict[Graph, dict[Identity, list[_TypeTest]]] = {}

    def narrow(self, expr: Expression, derived: Values) -> Values | None:
        """None where no test bears on the expression."""
        index = self._analysis.index
        if (
            not isinstance(expr, nodes.NameExpr | nodes.MemberExpr | nodes.IndexExpr)
            or expr not in index.places
        ):
            return None
        point = index.point(expr)
        if point.graph not in self._tests:
            self._tests[point.graph] = self._collect(expr)
        tests = self._tests[point.graph]
        own = tests.get(identity(expr, self._analysis)) if tests else None
        if not own:
            return None
        values = derived
        for test in reversed(own):
            if point.comes_through(test.true):
                tested = self._instances(test.classes)
                return tested if tested != (SOMETHING,) else (FOREIGN if len(derived) == 1 else None)
            if test.false and point.comes_through(test.false):
                tested = self._instances(test.classes)
                values = tuple(value for value in values if value is SOMETHING or value not in tested)
        is_single = len([value for value in derived if value != NONE]) == 1
        # Code that tests an enum for being a string does not trust its annotation.
        doubted = is_single and any(self._instances(test.classes)[0] not in derived for test in own)
        return FOREIGN if doubted and isinstance(derived[0], Instance) else values or None

    def _instances(self, classes: Expression) -> Values:
        def of(value: Value) -> Values:
            if isinstance(value, Table):
                return union(map(of, value.element()))
            return FOREIGN if value in FOREIGN else instances_of_class(value)

        if isinstance(classes, nodes.OpExpr):
            return union((self._instances(classes.left), self._instances(classes.right)))
        return union(map(of, self._analysis.resolve(classes))) or (SOMETHING,)

    def _collect(self, anywhere: Node) -> dict[Identity, list[_TypeTest]]:
        index = self._analysis.index
        tests: dict[Identity, list[_TypeTest]] = defaultdict(list)
        for node in index.unit(anywhere).nodes:
            if node in index.outcomes and (found := self._read(node)):
                tests[identity(found[0], self._analysis)].append(found[1])
        return tests

    def _read(self, node: Node) -> tuple[Expression, _TypeTest] | None:
        index = self._analysis.index
        true, false = index.outcomes[node]
        match node:
            case CallExpr(args=[subject, classes]) if callee_name(node) == "isinstance":
                return subject, _TypeTest(classes, true, false)
            case nodes.ComparisonExpr(operators=["is" | "=="], operands=[CallExpr() as call, classes]):
                argument = only_argument(call) if callee_name(call) == "type" else None
                return (argument, _TypeTest(classes, true, None)) if argument else None
            case patterns.ClassPattern():
                statement = index.parent(node)
                assert isinstance(statement, nodes.MatchStmt)
                is_plain = not node.positionals and not node.keyword_keys
                return statement.subject, _TypeTest(node.class_ref, true, false if is_plain else None)
        return None
