"""Finds the sites that a hook has to answer for.

mypy fires no hook for `is`, `match` or a comparison of plain strings. So the hook of a case value follows it
outwards, and through locals, to where it is used.
"""

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, Node
from mypy.patterns import Pattern

from casewise.analysis.engine import Analysis
from casewise.analysis.flow import readings
from casewise.analysis.syntax.calls import callee_name

_FOLLOWED_ATTRIBUTES = {
    *readings.ATTRIBUTES,
    *readings.METHODS,
    *readings.CLASS_METHODS,
    *("Value", "valueOf", "equals", "add", "append", "extend", "get", "keys", "values", "items"),
}
_PASSING_CALLS = {
    *readings.CLASS_METHODS,
    "bool",
    "str",
    "cast",
    "frozenset",
    "set",
    "tuple",
    "list",
    "sorted",
    "enumerate",
}
_CARRIERS = (
    *(nodes.IndexExpr, nodes.ComparisonExpr, nodes.AssignmentExpr, nodes.UnaryExpr, nodes.OpExpr),
    *(nodes.TupleExpr, nodes.ListExpr, nodes.SetExpr, nodes.DictExpr, Pattern),
)


def sites_fed_by(start: Node, analysis: Analysis) -> Iterator[Node]:
    index = analysis.index
    pending, seen = [start], {start}
    for node in pending:
        yield node
        parent = index.parent(node)
        following: list[Node] = list(analysis.reaching.reads_of(node)) if node in index.bindings_from else []
        if _carries(parent, node):
            following.append(parent)
        elif isinstance(parent, CallExpr | nodes.MatchStmt):
            yield parent
        for later in following:
            if later not in seen:
                seen.add(later)
                pending.append(later)


def _carries(parent: Node, child: Node) -> bool:
    if isinstance(parent, MemberExpr):
        return parent.name in _FOLLOWED_ATTRIBUTES
    if isinstance(parent, CallExpr):
        return child is parent.callee or callee_name(parent) in _PASSING_CALLS
    return isinstance(parent, _CARRIERS) and isinstance(child, Expression | Pattern)
