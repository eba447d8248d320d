"""Follows a value outwards, and through locals, to the sites that use it.

Neither driver looks at every node. mypy fires no hook for `is`, `match` or a comparison of plain strings, and
`casewise check` starts from the names that it knows.
"""

from collections.abc import Iterable, Iterator

from mypy import nodes
from mypy.nodes import CallExpr, MemberExpr, Node
from mypy.patterns import Pattern

from casewise.analysis.engine import Analysis
from casewise.analysis.flow import readings
from casewise.analysis.sites import looks_like_class
from casewise.analysis.syntax.calls import callee_name

_FOLLOWED_ATTRIBUTES = {
    *readings.ATTRIBUTES,
    *readings.METHODS,
    *readings.CLASS_METHODS,
    *("Value", "valueOf", "equals", "add", "append", "extend", "get", "keys", "values", "items"),
}
_PASSING_CALLS = {
    *readings.CLASS_METHODS,
    *("bool", "str", "cast", "getattr", "copy", "deepcopy", "next", "iter"),
    *("frozenset", "set", "tuple", "list", "sorted", "reversed", "enumerate", "zip"),
}
_CARRIERS = (
    *(nodes.IndexExpr, nodes.ComparisonExpr, nodes.AssignmentExpr, nodes.UnaryExpr, nodes.OpExpr),
    *(nodes.TupleExpr, nodes.ListExpr, nodes.SetExpr, nodes.DictExpr, nodes.ConditionalExpr, Pattern),
)
_HOLDERS = (nodes.AwaitExpr, nodes.GeneratorExpr, nodes.ListComprehension, nodes.SetComprehension)


def sites_fed_by(starts: Iterable[Node], analysis: Analysis, *, every_attribute: bool) -> Iterator[Node]:
    """The plugin has no need of `every_attribute`: a field has a hook of its own."""
    index = analysis.index
    pending = list(dict.fromkeys(starts))
    seen = set(pending)
    for node in pending:
        yield node
        parent = index.parent(node)
        following: list[Node] = list(analysis.reaching.reads_of(node)) if node in index.bindings_from else []
        if _carries(parent, node) or (every_attribute and isinstance(parent, (MemberExpr, *_HOLDERS))):
            following.append(parent)
        elif isinstance(parent, nodes.MatchStmt) or (
            isinstance(parent, CallExpr) and not looks_like_class(callee_name(parent))
        ):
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
    return isinstance(parent, _CARRIERS)
