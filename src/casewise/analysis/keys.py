"""The constants behind an expression that names something, and where the source spells them."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import Expression, MemberExpr, NameExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import failure_is_expected
from casewise.analysis.feature_tests import is_behind_feature_test, is_tied_to_a_test
from casewise.analysis.tables import class_table
from casewise.model.values import Constant, Values
from casewise.syntax.index import ModuleIndex
from casewise.syntax.scopes import Variable
from casewise.syntax.shapes import receiver

_MOST_NAMES = 4  # that one table is followed through


def sure_keys(key: Expression | str, analysis: Analysis) -> Values:
    """Each thing that a key is in some run: all that a loop gives it, unless a test may skip some."""
    if isinstance(key, str):
        return (Constant(key),)
    values = analysis.resolve(key)
    if len(values) > 1 and isinstance(key, MemberExpr):
        return ()  # `role: Literal["a", ""]` lists what an attribute ever holds, not what it holds here
    is_filtered = len(values) > 1 and isinstance(key, NameExpr) and is_tied_to_a_test(key, analysis)
    return () if is_filtered else values


def is_foreseen(site: nodes.Node, key: Expression | str, error: str, analysis: Analysis) -> bool:
    """Whether the code shows that its author reckons with a key being refused."""
    if isinstance(key, str) and error == "AttributeError" and analysis.driver.is_patched_in(key):
        return True
    return failure_is_expected(site, error, analysis) or is_behind_feature_test(site, key, analysis)


def table_parts(table: Expression, index: ModuleIndex, depth: int = 0) -> Iterator[Expression | Variable]:
    """The keys of a table, as far as this module spells them, and the variables on the way to them."""
    inner: list[Expression | None] = []
    match table:
        case nodes.TupleExpr() | nodes.ListExpr() | nodes.SetExpr():
            yield from (item for item in table.items if not isinstance(item, nodes.StarExpr))
            inner += (item.expr for item in table.items if isinstance(item, nodes.StarExpr))
        case nodes.DictExpr():
            yield from (key for key, _ in table.items if key)
        case nodes.OpExpr():
            inner += (table.left, table.right)
        case nodes.CallExpr():
            inner += table.args[:1] or [receiver(table)]
        case MemberExpr():
            inner.append(class_table(table, index))
        case NameExpr() if table in index.variables and depth < _MOST_NAMES:
            variable = index.variable(table)
            values = [binding.whole_value for binding in variable.bindings if binding.value]
            yield from [variable] if values else ()
            inner += values if len(values) == 1 else ()
            depth += 1
    for part in filter(None, inner):
        yield from table_parts(part, index, depth)


def is_imported(expr: Expression, index: ModuleIndex) -> bool:
    while isinstance(expr, MemberExpr):
        expr = expr.expr
    variable = index.variables.get(expr) if isinstance(expr, NameExpr) else None
    return variable is not None and all(isinstance(one.node, nodes.ImportBase) for one in variable.bindings)
