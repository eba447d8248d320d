"""Signs that the author knows a look-up may fail, or that a name may be missing from the schema."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from mypy import nodes
from mypy.nodes import CallExpr, Expression, NameExpr, Node
from mypy.patterns import Pattern

from casewise.analysis.engine import Analysis
from casewise.analysis.syntax.calls import callee_name
from casewise.analysis.syntax.graph import Assumed
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.scopes import Variable
from casewise.schema.python_enums import UNKNOWN, last_name, literal

_ERRORS_BY_BASE = {"LookupError": "KeyError"}
_BROAD = frozenset({"Exception", "BaseException"})
_SHORT_TRY = 3  # lines; a longer `try` with a broad handler is a safety net, not an expectation
_EXPECTERS = re.compile(r"suppress|raises|xfail", re.IGNORECASE)
_INTROSPECTION = re.compile(
    r"DESCRIPTOR|(fields|oneofs|values)_by_(name|number)|__members__|_member_(map|names)_"
    r"|__version__|(?i:\w*(proto|protobuf|schema|pb)_?version\w*)"
)
_MOST_GUARDS = 200


def failure_is_expected(node: Node, error: str, index: ModuleIndex, *, follow: bool = True) -> bool:
    """Whether it runs under `except`, `suppress`, `pytest.raises` or `assertRaises` for that exception."""
    for above, child in index.ancestors(node):
        match above:
            case nodes.TryStmt() if child is above.body:
                is_short = (above.body.end_line or 0) - above.body.line < _SHORT_TRY
                if any(_catches(caught, error, broadly=is_short) for caught in above.types):
                    return True
            case nodes.WithStmt() if child is above.body:
                if any(_expects(part, error) for manager in above.expr for part in _or_value(manager, index)):
                    return True
            case nodes.Decorator():
                return any(_expects(decorator, error) for decorator in above.original_decorators)
            case nodes.FuncDef() if above in index.places and index.unit(above) is not index.top_level:
                # A nested helper, which the function around it runs where the failure is expected.
                uses = index.scopes[above].lookup(above.name).reads
                outside = (
                    use for use in uses if all(owner is not above for owner, _ in index.ancestors(use))
                )
                return follow and any(failure_is_expected(use, error, index, follow=False) for use in outside)
            case CallExpr() if _expects(above, error):
                return True
    return False


def in_test_of_failure(node: Node, index: ModuleIndex) -> bool:
    """Under `pytest.raises` or `assertRaises`, where bad input is built on purpose."""
    blocks = (above for above, _ in index.ancestors(node) if isinstance(above, nodes.WithStmt))
    return any("raises" in callee_name(manager).lower() for block in blocks for manager in block.expr)


def is_behind_feature_test(node: Node, key: Expression, analysis: Analysis) -> bool:
    """Whether an earlier test asks the schema, or a table, if it has the key."""
    parts = (part for test in _guards_of(node, analysis.index) for part in _with_definitions(test, analysis))
    return any(_asks(part, key, analysis) for part in parts)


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
        return bool(_INTROSPECTION.fullmatch(part.name)) and (part.name == "DESCRIPTOR" or not is_field)
    if isinstance(part, CallExpr) and callee_name(part) == "hasattr" and len(part.args) == 2:
        asked = part.args[1]
    elif isinstance(part, nodes.ComparisonExpr) and part.operators in (["in"], ["not in"]):
        asked = part.operands[0]
    else:
        return False
    if isinstance(asked, nodes.StrExpr) and isinstance(key, nodes.StrExpr):
        return asked.value.removesuffix("_FIELD_NUMBER").lower() == key.value.lower()
    same_name = isinstance(asked, NameExpr) and asked.name == last_name(key)
    return same_name or literal(asked) == literal(key) is not UNKNOWN


def is_tied_to_a_test(key: NameExpr, analysis: Analysis) -> bool:
    """Whether an earlier test may have ruled out some of the values of a loop variable or a choice."""
    index = analysis.index
    tied = {index.variable(key)}
    for binding in analysis.reaching.seen_by(key).bindings:
        tied.update(other.variable for other in index.bindings_from.get(binding.value or key, ()))
        if isinstance(binding.value, nodes.ConditionalExpr):
            tied |= _variables_in(binding.value.cond, index)
    return any(not tied.isdisjoint(_variables_in(test, index)) for test in _guards_of(key, index))


def _variables_in(node: Node, index: ModuleIndex) -> set[Variable]:
    whole = index.parent(node) if isinstance(node, Pattern) else node
    parts = index.descendants(whole.subject if isinstance(whole, nodes.MatchStmt) else node)
    return {index.variables[part] for part in parts if isinstance(part, NameExpr) and part in index.variables}


def _guards_of(node: Node, index: ModuleIndex) -> Iterator[Node]:
    tests = (point.test for point in index.point(node).dominators() if isinstance(point, Assumed))
    return islice(tests, _MOST_GUARDS)


def _or_value(expr: Expression, index: ModuleIndex) -> list[Expression]:
    bindings = index.variable(expr).bindings if isinstance(expr, NameExpr) else []
    return [expr, *(binding.value for binding in bindings if binding.value)]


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
