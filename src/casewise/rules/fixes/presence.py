"""Mends a test that comes out the same whether or not a field is set."""

from __future__ import annotations

from itertools import islice

from mypy import nodes
from mypy.nodes import ComparisonExpr, Expression, MemberExpr, Node

from casewise.analysis.engine import Analysis
from casewise.analysis.operations import is_condition, library_operations
from casewise.flow.paths import path_of
from casewise.model.library import Purpose
from casewise.model.mends import Change, Mend, Rename, Replace
from casewise.model.operations import WriteField
from casewise.schema.protobuf import Message
from casewise.syntax.graph import Point
from casewise.syntax.index import ModuleIndex
from casewise.syntax.shapes import is_boolean

_MOST_NODES, _MOST_USES = 3000, 50  # that are looked at after a test


def asking_presence(
    test: Node, subject: Expression, messages: list[Message], analysis: Analysis
) -> tuple[Mend, ...]:
    index, method = analysis.index, method_for("ask presence", messages, analysis)
    if not isinstance(subject, MemberExpr) or method is None or _is_in_f_string(subject, index):
        return ()
    ask = Rename(subject, f'{method}("{subject.name}")')
    change: Change
    outcomes = index.outcomes.get(test if isinstance(test, ComparisonExpr) else subject, ())
    is_set = outcomes[0] if outcomes else None
    if isinstance(test, ComparisonExpr):
        if len(test.operands) != 2 or index.parent(subject) is not test:
            return ()
        is_negated = test.operators[0] in ("is", "==")
        is_set = outcomes[is_negated] if outcomes else None
        if is_boolean(index.parent(test), "not"):
            test, is_negated = index.parent(test), not is_negated
        change = Replace(test, ("not ", ask) if is_negated else (ask,))
    elif _only_truth_is_used(subject, analysis):
        change = ask
    else:
        return ()
    is_evident = is_set is None or not _needs_to_run_when_unset(subject, is_set, messages, analysis)
    return (Mend(f"Use {ask.text}", (change,), is_evident),)


def _needs_to_run_when_unset(
    field: MemberExpr, is_set: Point, messages: list[Message], analysis: Analysis
) -> bool:
    """Code may work only because its test always passes: it fills the field, or reads another arm.

    [one.name for one in bindings if one.value is not None]  # `name` and `value` share a oneof
    """
    index, owner = analysis.index, path_of(field.expr, analysis.index)
    oneofs = (message.oneof_of.get(field.name) for message in messages)
    names = {field.name}.union(*(oneof.arms for oneof in oneofs if oneof))
    start = index.places[field][2] + 1
    following = index.unit(field).nodes[start : start + _MOST_NODES]
    uses = (node for node in following if type(node) is MemberExpr and node.name in names)
    return any(
        path_of(use.expr, index) == owner
        and index.point(use).comes_through(is_set)
        and (use.name != field.name or _is_written(use, analysis))
        for use in islice(uses, _MOST_USES)
    )


def _is_written(field: MemberExpr, analysis: Analysis) -> bool:
    return any(isinstance(one, WriteField) for ones in library_operations(field, analysis) for one in ones)


def method_for(purpose: Purpose, messages: list[Message], analysis: Analysis) -> str | None:
    spellings = {analysis.libraries.of(message).spell_method(purpose) for message in messages}
    return spellings.pop() if len(spellings) == 1 else None


def _only_truth_is_used(expr: Node, analysis: Analysis) -> bool:
    """Whether its value goes unused, unlike in `card = order.card or x` and `if card := order.card`."""
    index = analysis.index
    while is_boolean(index.parent(expr), "and", "or"):
        expr = index.parent(expr)
    return not isinstance(index.parent(expr), nodes.AssignmentExpr) and is_condition(expr, analysis)


def _is_in_f_string(expr: Expression, index: ModuleIndex) -> bool:
    """Before Python 3.12, a quote would end it. The parser makes a call of `format` of each of its parts."""
    callees = (above.callee for above, _ in index.ancestors(expr) if isinstance(above, nodes.CallExpr))
    return any(
        isinstance(one, MemberExpr)
        and isinstance(one.expr, nodes.StrExpr)
        and one.expr.value.endswith(":{}}")
        for one in callees
    )
