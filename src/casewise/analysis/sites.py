"""Sorts nodes into the kinds of site that rules ask for. Most are of none, which keeps checking fast."""

from __future__ import annotations

from mypy.nodes import CallExpr, ComparisonExpr, IndexExpr, MatchStmt, MemberExpr, NameExpr, Node

from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.unit import Unit

# Besides these, a call is of the kind that is its name.
CONSTRUCTION = "a call of a class"
COMPARISON = "a comparison"
CONDITION = "a test whose truth decides a branch"
CONSTANT = "an attribute in capitals"
GUARDED = "an attribute in a function that has guards"
MATCH = "a match statement"
SUBSCRIPT = "a subscript"
WRITE = "an attribute that is assigned, or written into"


def looks_like_class(name: str) -> bool:
    return name.lstrip("_")[:1].isupper() or name == "cls"


def kinds_of(node: Node, unit: Unit, index: ModuleIndex) -> list[str]:
    kinds = [CONDITION] if node in index.outcomes else []
    if isinstance(node, MemberExpr):
        if unit.has_guards:
            kinds.append(GUARDED)
        if node in index.written:
            kinds.append(WRITE)
        elif node.name.isupper():
            kinds.append(CONSTANT)
    elif isinstance(node, CallExpr):
        if isinstance(node.callee, NameExpr | MemberExpr):
            kinds.append(node.callee.name)
            if looks_like_class(node.callee.name):
                kinds.append(CONSTRUCTION)
    elif kind := _PLAIN.get(type(node)):
        kinds.append(kind)
    return kinds


_PLAIN: dict[type, str] = {ComparisonExpr: COMPARISON, IndexExpr: SUBSCRIPT, MatchStmt: MATCH}
