"""Signs that the author knows that something may raise."""

from __future__ import annotations

import builtins
from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, Expression, NameExpr, Node

from casewise.analysis.engine import Analysis
from casewise.model.library import Expectation
from casewise.model.values import Known, Table, Values

_BROAD = (Exception, BaseException)


def failure_is_expected(node: Node, error: str, analysis: Analysis, *, follow: bool = True) -> bool:
    """Whether it runs under `except`, `suppress`, `pytest.raises` or `assertRaises` for that exception.

    `except Exception` is a safety net, and no sign that this very failure is foreseen.
    """
    index = analysis.index
    for above, child in index.ancestors(node):
        match above:
            case nodes.TryStmt() if child is above.body:
                if any(caught and _catches(caught, error, analysis, broadly=False) for caught in above.types):
                    return True
            case nodes.WithStmt() if child is above.body:
                if any(_expects(one, error, analysis) for one in _expectations(above, analysis)):
                    return True
            case nodes.Decorator():
                marks = filter(None, map(analysis.calls.expectation, above.original_decorators))
                return any(_expects(mark, error, analysis) for mark in marks)
            case nodes.FuncDef() if above in index.places and index.unit(above) is not index.top_level:
                # A nested helper, which the function around it runs where the failure is expected.
                uses = index.scopes[above].lookup(above.name).reads
                outside = (
                    use for use in uses if all(owner is not above for owner, _ in index.ancestors(use))
                )
                return follow and any(
                    failure_is_expected(use, error, analysis, follow=False) for use in outside
                )
            case CallExpr() if (found := analysis.calls.expectation(above)) and _expects(
                found, error, analysis
            ):
                return True
    return False


def in_test_of_failure(node: Node, analysis: Analysis) -> bool:
    """Under `pytest.raises` or `assertRaises`, where bad input is built on purpose."""
    blocks = (above for above, _ in analysis.index.ancestors(node) if isinstance(above, nodes.WithStmt))
    return any(expectation.is_test for block in blocks for expectation in _expectations(block, analysis))


def may_go_on_after_failure(node: Node, analysis: Analysis) -> bool:
    """Whether an exception here may be caught, so that the function skips the rest of the block."""
    return any(
        isinstance(above, nodes.TryStmt)
        or (isinstance(above, nodes.WithStmt) and any(_expectations(above, analysis)))
        for above, _ in analysis.index.ancestors(node)
    )


def _expectations(statement: nodes.WithStmt, analysis: Analysis) -> Iterator[Expectation]:
    for manager in statement.expr:
        bindings = analysis.index.variable(manager).bindings if isinstance(manager, NameExpr) else []
        calls = (manager, *(binding.value for binding in bindings if binding.value))
        yield from filter(None, map(analysis.calls.expectation, calls))


def _expects(expectation: Expectation, error: str, analysis: Analysis) -> bool:
    errors = expectation.errors
    return not errors or any(_catches(one, error, analysis, broadly=expectation.is_test) for one in errors)


def _catches(caught: Expression, error: str, analysis: Analysis, *, broadly: bool) -> bool:
    def covers(classes: Values) -> bool:
        match classes:
            case [Table() as several]:
                return not several.complete or any(map(covers, several.keys))
            case [Known(fullname=fullname)]:
                known = getattr(builtins, fullname.removeprefix("builtins."), None)
                is_base = isinstance(known, type) and issubclass(raised or Exception, known)
                return (is_base and (broadly or known not in _BROAD)) or not (raised or known)
        return is_variable or not raised  # a parameter, say, may hold any exception

    raised = getattr(builtins, error, None)  # one of another package may be any class that is no builtin
    variable = analysis.index.variables.get(caught) if isinstance(caught, NameExpr) else None
    is_variable = variable is not None and any(
        isinstance(one.node, nodes.Argument | NameExpr) for one in variable.bindings
    )
    return covers(analysis.resolve(caught))
