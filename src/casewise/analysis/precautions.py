"""Signs that the author knows a look-up may fail, or that a name may be missing from the schema."""

from __future__ import annotations

import re

from mypy import nodes
from mypy.nodes import CallExpr, Expression, NameExpr, Node

from casewise.analysis.engine import Analysis
from casewise.analysis.syntax.calls import callee_name
from casewise.analysis.syntax.graph import Assumed
from casewise.analysis.syntax.index import ModuleIndex
from casewise.schema.python_enums import UNKNOWN, last_name, literal

_ERRORS_BY_BASE = {"LookupError": "KeyError"}
_BROAD = frozenset({"Exception", "BaseException"})
_SHORT_TRY = 3  # lines; a longer `try` with a broad handler is a safety net, not an expectation
_EXPECTERS = re.compile(r"suppress|raises|xfail", re.IGNORECASE)
_INTROSPECTION = re.compile(r"DESCRIPTOR|_by_name|_by_number|__members__|_member_|hasattr|(?i:version)")
_MOST_GUARDS = 200


def failure_is_expected(node: Node, error: str, index: ModuleIndex) -> bool:
    """Whether it runs under `except`, `suppress`, `pytest.raises` or `assertRaises` for that exception."""
    for above, child in index.ancestors(node):
        match above:
            case nodes.TryStmt() if child is above.body:
                is_short = (above.body.end_line or 0) - above.body.line < _SHORT_TRY
                if any(_catches(caught, error, broadly=is_short) for caught in above.types):
                    return True
            case nodes.WithStmt() if child is above.body:
                if any(_expects(manager, error) for manager in above.expr):
                    return True
            case nodes.Decorator():
                return any(_expects(decorator, error) for decorator in above.original_decorators)
            case nodes.FuncDef() if above in index.places:  # a helper that a test hands to `assertRaises`
                reads = index.point(above).graph.points and index.scopes[above].lookup(above.name).reads
                if any(_expects(index.parent(read), error) for read in reads or ()):
                    return True
            case CallExpr() if _expects(above, error):
                return True
    return False


def is_behind_feature_test(node: Node, key: Expression, analysis: Analysis) -> bool:
    """Whether an earlier test asks the schema, or a table, if it has the key."""
    index = analysis.index
    guards = (point.test for point in index.point(node).dominators() if isinstance(point, Assumed))
    return any(
        _asks(part, key, analysis)
        for test, _ in zip(guards, range(_MOST_GUARDS), strict=False)
        for part in _with_definitions(test, analysis)
    )


def _with_definitions(test: Node, analysis: Analysis) -> list[Node]:
    """The parts of a test, and those of the values of the names that it compares or takes as flags."""
    index = analysis.index
    parts = list(index.descendants(test))
    for name in list(parts):
        if isinstance(name, NameExpr) and name in index.variables:
            bindings = index.variable(name).bindings
            if (
                len(bindings) == 1
                and bindings[0].value
                and not isinstance(index.parent(name), nodes.MemberExpr)
            ):
                parts += index.descendants(bindings[0].value)
    return parts


def _asks(part: Node, key: Expression, analysis: Analysis) -> bool:
    if isinstance(part, NameExpr | nodes.MemberExpr):
        is_field = isinstance(part, nodes.MemberExpr) and analysis.messages(part.expr)
        return bool(_INTROSPECTION.search(part.name)) and (part.name == "DESCRIPTOR" or not is_field)
    if isinstance(part, nodes.ComparisonExpr) and part.operators in (["in"], ["not in"]):
        asked = part.operands[0]
        same_name = isinstance(asked, NameExpr) and asked.name == last_name(key)
        return same_name or literal(asked) == literal(key) is not UNKNOWN
    return False


def _expects(call: Node, error: str) -> bool:
    if not isinstance(call, CallExpr) or not _EXPECTERS.search(callee_name(call)):
        return False
    return not call.args or any(_catches(argument, error, broadly=True) for argument in call.args)


def _catches(caught: Expression | None, error: str, *, broadly: bool) -> bool:
    if isinstance(caught, nodes.TupleExpr):
        return any(_catches(item, error, broadly=broadly) for item in caught.items)
    name = last_name(caught) if caught else "BaseException"
    is_unknown_group = isinstance(caught, NameExpr) and not name.endswith(("Error", "Exception", "Interrupt"))
    return _ERRORS_BY_BASE.get(name, name) == error or (broadly and (name in _BROAD or is_unknown_group))
