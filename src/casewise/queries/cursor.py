"""The word at a cursor, and the operations and tests that a node takes part in."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import Expression, Node
from mypy.patterns import Pattern

from casewise.analysis.case_values import CaseValue
from casewise.analysis.engine import Analysis
from casewise.analysis.operations import library_operations
from casewise.model.operations import Operation
from casewise.syntax.index import ModuleIndex
from casewise.syntax.spans import Span

_DISPLAYS = (nodes.TupleExpr, nodes.ListExpr, nodes.SetExpr, nodes.DictExpr)


class Cursor(NamedTuple):
    line: int  # from 1
    column: int  # from 1, of the character after it

    def word(self, line: str) -> Span:
        """The name that it touches in its line, which may be empty."""
        start = end = self.column - 1
        while start and f"_{line[start - 1]}".isidentifier():
            start -= 1
        while end < len(line) and f"_{line[end]}".isidentifier():
            end += 1
        return Span(self.line, start + 1, self.line, end + 1)


def operations_around(node: Node, analysis: Analysis) -> Iterator[Operation]:
    """Those of the node, of the expressions that it is part of, and of what these are assigned to."""
    sites = [node]
    for above, _ in analysis.index.ancestors(node):
        if not isinstance(above, Expression):
            sites += above.lvalues if isinstance(above, nodes.AssignmentStmt) else ()
            break
        sites.append(above)
    for site in sites:
        for operations in library_operations(site, analysis):
            yield from operations


def compared_with(node: Node, analysis: Analysis) -> list[CaseValue]:
    """The case values that it is tested against: itself, as an element or a key, or as a pattern."""
    index = analysis.index
    forms = _forms(node, index)
    for form in forms:
        for above, _ in index.ancestors(form):
            if isinstance(above, nodes.MatchStmt) and _is_capture(form, above, index):
                return analysis.case_values.of(above.subject)
            for test in analysis.conditions.tests_at(above):
                if test.other is form and (values := analysis.case_values.of(test.subject)):
                    return values
            if not isinstance(above, Expression | Pattern):
                break
    return []


def _forms(node: Node, index: ModuleIndex) -> list[Node]:
    """The node, the table that it is a key of, and the reads of a name for that table."""
    table = index.parent(node)
    is_value = isinstance(table, nodes.DictExpr) and all(key is not node for key, _ in table.items)
    if not isinstance(table, _DISPLAYS) or is_value:
        return [node]
    names = (binding.variable for binding in index.bindings_from.get(table, ()) if not binding.route)
    return [node, table, *(read for variable in names for read in index.all_reads(variable))]


def _is_capture(node: Node, statement: nodes.MatchStmt, index: ModuleIndex) -> bool:
    """A bare name after `case`, which is how a constant starts out while it is typed."""
    return isinstance(node, nodes.NameExpr) and index.parent(node) in statement.patterns
