"""Recognises findings for which mypy gives an error of its own."""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import CallExpr, ComparisonExpr, Expression, MemberExpr
from mypy.typeops import try_getting_str_literals_from_type

from casewise.analysis.engine import Analysis
from casewise.analysis.flow.conditions import comparisons
from casewise.analysis.syntax.calls import callee_name, receiver
from casewise.analysis.values import ClassOf, Constant, Instance
from casewise.analysis.views import MemberView, NumberView
from casewise.rules.findings import Finding
from casewise.schema.protobuf import Message, Oneof, ProtoEnum
from casewise_mypy import internals
from casewise_mypy.schemas import Schemas


def mypy_says_it_too(
    finding: Finding, analysis: Analysis, schemas: Schemas, checker: internals.Checker
) -> bool:
    def has_literal_stub(source: object) -> bool:
        source = source.message if isinstance(source, Oneof) else source
        return isinstance(source, Message | ProtoEnum) and source.file in schemas.with_literal_stubs

    node, site, name = finding.node, finding.site, callee_name(finding.site)
    if not isinstance(node, Expression):
        return False
    if finding.code == "missing-case":
        views = [value.view for value in analysis.case_values.of(node)] if isinstance(site, CallExpr) else []
        return any(
            isinstance(view, MemberView) or (None in view.outcomes and has_literal_stub(view.cases.source))
            for view in views
        )
    if finding.code == "impossible-case":
        if isinstance(site, ComparisonExpr) and site.operators in (["=="], ["!="]):
            return checker.options.strict_equality and any(
                has_literal_stub(value.view.cases.source) and _types_differ(test.other, value.view, analysis)
                for test in comparisons(site)
                for value in analysis.case_values.of(test.subject)
                if test.other
            )
        is_typed_field = isinstance(site, MemberExpr) or (
            not comparisons(site) and name not in ("add", "get")
        )
        return is_typed_field and isinstance(analysis.index.parent(node), nodes.AssignmentStmt | CallExpr)
    if finding.code not in ("invalid-lookup", "presence-test"):
        return False
    if isinstance(site, MemberExpr):
        return finding.code == "invalid-lookup" and site not in analysis.index.stores  # [attr-defined]
    owner = receiver(site) if isinstance(site, CallExpr) else None
    owners = (
        [value.schema for value in analysis.resolve(owner) if isinstance(value, Instance | ClassOf)]
        if owner
        else []
    )
    if not any(map(has_literal_stub, owners)):
        return False
    if name == "Name":
        return not isinstance(analysis.resolver.constant(node), Constant)
    return name in ("WhichOneof", "HasField", "ClearField") and _is_literal(node, checker)


def _is_literal(expr: Expression, checker: internals.Checker) -> bool:
    given = internals.type_so_far(checker, expr)
    if given is None and isinstance(expr, nodes.RefExpr) and isinstance(expr.node, nodes.Var):
        given = expr.node.type
    return isinstance(expr, nodes.StrExpr) or bool(given and try_getting_str_literals_from_type(given))


def _types_differ(other: Expression, view: object, analysis: Analysis) -> bool:
    """Whether `strict_equality` sees no overlap, which takes a literal or another enum's type."""
    constant = analysis.resolver.constant(other)
    is_number = isinstance(constant, Constant) and isinstance(constant.value, int)
    if isinstance(view, NumberView):
        return constant is not None and not is_number
    return None in getattr(view, "outcomes", ()) and (isinstance(other, nodes.StrExpr) or is_number)
