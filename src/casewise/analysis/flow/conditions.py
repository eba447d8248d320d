"""Takes conditions and patterns apart into tests of one value each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mypy import nodes, patterns
from mypy.nodes import CallExpr, ComparisonExpr, Expression, NameExpr, Node

from casewise.analysis.flow.reaching import Reaching
from casewise.analysis.syntax.calls import callee_name, only_argument, receiver

Operator = Literal["==", "is", "in", "key", "truthy", "unknown"]

_OPERATORS: dict[str, tuple[Operator, bool]] = {
    **dict.fromkeys(("==", "assertEqual", "assertEquals", "assert_equal"), ("==", False)),
    **dict.fromkeys(("!=", "assertNotEqual", "assert_not_equal"), ("==", True)),
    **dict.fromkeys(("is", "assertIs", "assertIsNone"), ("is", False)),
    **dict.fromkeys(("is not", "assertIsNot", "assertIsNotNone"), ("is", True)),
    **dict.fromkeys(("in", "assertIn"), ("in", False)),
    **dict.fromkeys(("not in", "assertNotIn"), ("in", True)),
}
COMPARING_CALLS = ("equals", *(name for name in _OPERATORS if name.startswith("assert")))
_LITERALS = (nodes.StrExpr, nodes.IntExpr, nodes.BytesExpr, nodes.TupleExpr, nodes.ListExpr, nodes.SetExpr)
_NONE = NameExpr("None")
_MOST_LOCALS = 3


class Test(NamedTuple):
    node: Node
    subject: Expression
    operator: Operator
    other: Expression | None = None
    negated: bool = False


class Group(NamedTuple):
    """With "same", each part says in its own way what the whole does."""

    kind: Literal["and", "or", "same"]
    parts: list[Condition]
    negated: bool = False


Condition = Test | Group


def tests_in(condition: Condition) -> Iterator[Test]:
    if isinstance(condition, Test):
        yield condition
    else:
        for part in condition.parts:
            yield from tests_in(part)


def tests_at(node: Node) -> list[Test]:
    """All that a comparison, a `match` or a look-up in a table compares."""
    if isinstance(node, nodes.MatchStmt):
        return [test for case in node.patterns for test in tests_in(pattern_condition(node.subject, case))]
    match node:
        case ComparisonExpr(
            operators=["==" | "!="], operands=[nodes.TupleExpr() as left, nodes.TupleExpr() as right]
        ):
            pairs = zip(left.items, right.items, strict=False)
            return [test for pair in pairs for test in _both_ways(node, node.operators[0], *pair)]
    return comparisons(node) or _key_test(node)


def comparisons(node: Node) -> list[Test]:
    """What an operator or a call such as `assertEqual` compares, from each side."""
    if isinstance(node, ComparisonExpr):
        return [test for pair in node.pairwise() for test in _both_ways(node, *pair)]
    if not isinstance(node, CallExpr):
        return []
    name, owner = callee_name(node), receiver(node)
    if name == "equals" and owner and len(node.args) == 1:
        return _both_ways(node, "is", owner, node.args[0])
    if name not in _OPERATORS:
        return []
    operands = [value for value, kind in zip(node.args, node.arg_kinds, strict=True) if kind == nodes.ARG_POS]
    operands[1:1] = [_NONE] if name.endswith("None") else []
    return _both_ways(node, name, operands[0], operands[1]) if len(operands) > 1 else []


def _key_test(node: Node) -> list[Test]:
    """The test that `table[key]` and `table.get(key)` imply."""
    if isinstance(node, nodes.IndexExpr) and not isinstance(node.index, _LITERALS):
        return [Test(node, node.index, "key", node.base)]
    owner = receiver(node) if isinstance(node, CallExpr) and callee_name(node) == "get" else None
    return (
        [Test(node, node.args[0], "key", owner)] if isinstance(node, CallExpr) and owner and node.args else []
    )


def condition(expr: Expression, reaching: Reaching, depth: int = 0) -> Condition:
    """What it says that an expression is true; for an assertion, that it passed."""
    itself = Test(expr, expr, "truthy")
    match expr:
        case nodes.UnaryExpr(op="not"):
            return Group("same", [condition(expr.expr, reaching, depth)], negated=True)
        case nodes.OpExpr(op="and" | "or"):
            parts = [condition(side, reaching, depth) for side in (expr.left, expr.right)]
            return Group("and" if expr.op == "and" else "or", parts)
        case ComparisonExpr():
            return Group("same" if len(expr.operators) == 1 else "and", [itself, *comparisons(expr)])
        case NameExpr() | nodes.AssignmentExpr() if depth < _MOST_LOCALS:
            held = reaching.value_of(expr) if isinstance(expr, NameExpr) else expr.value
            return Group("same", [itself, condition(held, reaching, depth + 1)]) if held else itself
        case CallExpr():
            return _call(expr, reaching, depth)
    return itself


def pattern_condition(subject: Expression, pattern: patterns.Pattern) -> Condition:
    match pattern:
        case patterns.ValuePattern():
            return Test(pattern, subject, "==", pattern.expr)
        case patterns.SingletonPattern():
            return Test(pattern, subject, "is", NameExpr(str(pattern.value)))
        case patterns.OrPattern():
            return Group("or", [pattern_condition(subject, part) for part in pattern.patterns])
        case patterns.AsPattern():
            return pattern_condition(subject, pattern.pattern) if pattern.pattern else Group("and", [])
        case patterns.SequencePattern() if isinstance(subject, nodes.TupleExpr | nodes.ListExpr):
            starred = (nodes.StarExpr, patterns.StarredPattern)
            pairs = list(zip(subject.items, pattern.patterns, strict=False))
            if len(subject.items) == len(pattern.patterns) and not any(
                isinstance(part, starred) for pair in pairs for part in pair
            ):
                return Group("and", [pattern_condition(*pair) for pair in pairs])
    return Test(pattern, subject, "unknown")


def _call(call: CallExpr, reaching: Reaching, depth: int) -> Condition:
    name, argument = callee_name(call), only_argument(call)
    if tests := comparisons(call):
        return Group("same", list(tests))
    if (name == "bool" and argument) or (name in ("assertTrue", "assertFalse") and call.args):
        return Group("same", [condition(call.args[0], reaching, depth)], negated=name == "assertFalse")
    operands = [] if name in ("HasField", "WhichOneof") else [receiver(call), *call.args]
    unknown = [Test(call, operand, "unknown") for operand in operands if operand]
    return Group("same", [Test(call, call, "truthy"), *unknown])


def _both_ways(node: Node, spelling: str, left: Expression, right: Expression) -> list[Test]:
    operator, negated = _OPERATORS.get(spelling, ("unknown", False))
    sides = [(left, right)] if operator == "in" else [(left, right), (right, left)]
    return [
        Test(node, subject, operator, other, negated)
        for subject, other in sides
        if not isinstance(subject, _LITERALS)
        and not (isinstance(subject, NameExpr) and subject.name == "None")
    ]
