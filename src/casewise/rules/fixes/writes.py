"""Mends an assignment to a field that cannot be assigned."""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import AssignmentStmt, Expression, IndexExpr, MemberExpr, NameExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.feature_tests import guards_of, variables_in
from casewise.analysis.kinds import COLLECTIONS, kind
from casewise.flow.paths import path_of
from casewise.model.library import Purpose
from casewise.model.mends import Mend, Piece, Rename, Replace
from casewise.model.operations import Operation, WriteField, WriteItem
from casewise.model.values import NONE, Instance
from casewise.rules.fixes.sharing import is_changed_later, is_still_empty, may_share
from casewise.schema.protobuf import Field, Message
from casewise.syntax.shapes import is_none

Rewritten = tuple[str, tuple[Piece, ...], bool]  # a title, the new statement, and whether it is evident


def writing_in_place(operation: Operation, analysis: Analysis) -> tuple[Mend, ...]:
    site = operation.site
    if not isinstance(operation, WriteField | WriteItem) or not isinstance(site, MemberExpr | IndexExpr):
        return ()
    if operation.field is None:
        return ()
    statement, target = analysis.index.parent(site), _Target(site, operation.field, analysis)
    rewritten = None
    match statement:
        case nodes.DelStmt():
            rewritten = target.cleared()
        case AssignmentStmt(lvalues=[_], rvalue=value):
            rewritten = target.cleared() if is_none(value) else target.assigned(value)
        case nodes.OperatorAssignmentStmt(op=operator, rvalue=value) if isinstance(site, MemberExpr):
            if operation.field.repeated and operator == ("|" if operation.field.map_value else "+"):
                rewritten = target.added_to(value)
    if rewritten is None:
        return ()
    title, pieces, is_evident = rewritten
    return (Mend(title, (Replace(statement, pieces),), is_evident),)


class _Target:
    """A field, or an item of one."""

    def __init__(self, site: MemberExpr | IndexExpr, field: Field, analysis: Analysis) -> None:
        self._site = site
        self._field = field
        self._analysis = analysis

    def cleared(self) -> Rewritten | None:
        site, method = self._site, self._method("clear")
        if not isinstance(site, MemberExpr) or method is None:
            return None
        return f"Use {method}()", (Rename(site, f'{method}("{site.name}")'),), True

    def assigned(self, value: Expression) -> Rewritten | None:
        site, field = self._site, self._field
        if isinstance(site, IndexExpr) or not field.repeated:
            is_slice = isinstance(site, IndexExpr) and isinstance(site.index, nodes.SliceExpr)
            return None if is_slice else self._call("copy message", value)
        added = self.added_to(value)
        if added is None or is_still_empty(site, self._analysis):
            return added
        # Assignment replaces what is there, while adding keeps it.
        title, adding, is_evident = added
        if not field.is_message and not field.map_value:
            return "Assign to a slice", (site, "[:] = ", value), self._is_sure(value)
        if may_share(site, value, self._analysis):
            return None
        emptying = (
            (site, f".{self._method('remove entries')}()") if field.map_value else ("del ", site, "[:]")
        )
        is_empty = isinstance(value, nodes.ListExpr | nodes.TupleExpr | nodes.DictExpr) and not value.items
        is_repeatable = path_of(site, self._analysis.index) is not None  # `order.lines.add().tags` is not
        return title, (*emptying, *(() if is_empty else ("\n", *adding))), is_evident and is_repeatable

    def added_to(self, value: Expression) -> Rewritten | None:
        entry = self._field.map_value
        if entry and entry.is_message:
            return None  # its messages would have to be copied one by one
        return self._call("add entries" if entry else "add elements", value)

    def _call(self, purpose: Purpose, value: Expression) -> Rewritten | None:
        method, analysis = self._method(purpose), self._analysis
        if method is None or not self._takes(purpose, value):
            return None
        is_evident = self._is_sure(value) and not may_share(self._site, value, analysis)
        return f"Use {method}()", (self._site, f".{method}(", value, ")"), is_evident

    def _takes(self, purpose: Purpose, value: Expression) -> bool:
        """Whether the field may take the value. `extend` would split a string into its characters."""
        analysis, wanted = self._analysis, (self._field.map_value or self._field).type
        known = [one for one in analysis.resolve(value) if kind(one, analysis) not in ("", "None")]
        if purpose == "copy message":
            return all(isinstance(wanted, Message) and one == Instance(wanted.id) for one in known)
        return all(
            kind(one, analysis) in (["dict"] if purpose == "add entries" else COLLECTIONS) for one in known
        )

    def _is_sure(self, value: Expression) -> bool:
        return not _may_be_none(value, self._analysis) and not is_changed_later(value, self._analysis)

    def _method(self, purpose: Purpose) -> str | None:
        return self._analysis.libraries.of(self._field.message).spell_method(purpose)


def _may_be_none(value: Expression, analysis: Analysis) -> bool:
    """True also of an untyped `card` in `def pay(card=None)`, unless a test of it comes first."""
    if isinstance(value, nodes.ConditionalExpr):
        return _may_be_none(value.if_expr, analysis) or _may_be_none(value.else_expr, analysis)
    index = analysis.index
    if NONE in analysis.resolve(value) and not isinstance(value, NameExpr):
        return True
    if not isinstance(value, NameExpr) or value not in index.variables:
        return False
    if any(index.variable(value) in variables_in(test, index) for test in guards_of(value, analysis)):
        return False
    sources = (
        one.node.initializer if isinstance(one.node, nodes.Argument) else one.whole_value
        for one in analysis.reaching.seen_by(value).bindings
    )
    return NONE in analysis.resolve(value) or any(map(is_none, sources))
