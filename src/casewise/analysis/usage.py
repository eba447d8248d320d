"""What the code around an expression does with it."""

from __future__ import annotations

from itertools import chain

from mypy import nodes
from mypy.nodes import CallExpr, Expression, IndexExpr, MemberExpr, Node

from casewise.analysis.syntax.calls import callee_name, is_assertion
from casewise.analysis.syntax.index import ModuleIndex

TRUTH_CALLS = ("bool", "assertTrue", "assertFalse")


def end_of_chain(expr: Expression, index: ModuleIndex) -> Expression:
    """`a.b[0].c` for its `a.b`. A method that is called counts as the last attribute."""
    while isinstance(parent := index.parent(expr), MemberExpr) or (
        isinstance(parent, IndexExpr) and parent.base is expr
    ):
        expr = parent
    return expr


def call_of(callee: Expression, index: ModuleIndex) -> CallExpr | None:
    parent = index.parent(callee)
    return parent if isinstance(parent, CallExpr) and parent.callee is callee else None


def is_boolean(node: Node, *operators: str) -> bool:
    return isinstance(node, nodes.OpExpr | nodes.UnaryExpr) and node.op in (operators or ("and", "or", "not"))


def whole_condition(node: Node, index: ModuleIndex) -> Node:
    """The outermost `and`, `or` or `not` that a test is part of, or the test itself."""
    while is_boolean(parent := index.parent(node)):
        node = parent
    return node


def is_condition(expr: Node, index: ModuleIndex) -> bool:
    """Whether only its truth matters, or at least decides something."""
    match parent := index.parent(expr):
        case nodes.OpExpr(op="and" | "or"):
            return expr is parent.left or is_condition(parent, index)
        case nodes.AssignmentExpr():
            return is_condition(parent, index)
        case CallExpr():
            return callee_name(parent) in TRUTH_CALLS and parent.args[:1] == [expr]
        case nodes.ConditionalExpr():
            return expr is parent.cond
        case nodes.GeneratorExpr() | nodes.DictionaryComprehension():
            return any(expr in conditions for conditions in parent.condlists)
        case nodes.MatchStmt():
            return expr in parent.guards
        case nodes.AssertStmt() | nodes.WhileStmt():
            return expr is parent.expr
    return isinstance(parent, nodes.IfStmt) or is_boolean(parent, "not")


def in_assertion(node: Node, index: ModuleIndex) -> bool:
    for above in chain([node], (above for above, _ in index.ancestors(node))):
        if isinstance(above, nodes.AssertStmt) or is_assertion(above) or callee_name(above) == "expect":
            return True
        if isinstance(above, nodes.Statement):
            break
    return False


def is_negated(node: Node, index: ModuleIndex) -> bool:
    """Whether an odd number of `not` or `assertFalse` stand over a test."""
    negated = False
    for above, _ in index.ancestors(node):
        if not is_boolean(above):
            return negated != (callee_name(above) == "assertFalse")
        negated ^= is_boolean(above, "not")
    return negated
