"""Tells where a message is serialised: by a call, by an RPC, or inside a helper."""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import CallExpr, FuncDef, MemberExpr

from casewise.analysis.contracts import parameters_of
from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import failure_is_expected
from casewise.analysis.operations import operations_at
from casewise.model.operations import Operation, Send
from casewise.model.transfers import Serialize
from casewise.syntax.usage import call_of


def as_serialization(operation: Operation) -> Serialize | None:
    """An RPC serialises what it sends, and each library of services wraps the failure in its own way."""
    if isinstance(operation, Send) and operation.serialises and not operation.is_stream:
        return Serialize(operation.site, operation.value, "an error of the service")
    return operation if isinstance(operation, Serialize) else None


def serializes(function: FuncDef, analysis: Analysis, parameter: str) -> str | None:
    index, calls = analysis.index, analysis.calls
    variable = next(
        (one for one, name in parameters_of(function, analysis).items() if name == parameter), None
    )
    if variable is None or variable.captured or len(variable.bindings) > 1 or index.body(function).yields:
        return None
    for read in variable.reads:
        user = index.parent(read)
        call = call_of(user, index) if isinstance(user, MemberExpr) else user
        if not isinstance(call, CallExpr):
            return None
        found = next(filter(None, (one.serialization(call) for one in analysis.libraries.all)), None)
        found = found or next(filter(None, map(as_serialization, operations_at(call, analysis))), None)
        raises = found.raises if found and found.subject is read else None
        if (invocation := calls.invocation(call)) and (inner := invocation.parameter_of(read)):
            raises = analysis.driver.serializes(invocation.function.ref, inner)
        if raises:
            is_conditional = any(isinstance(one, nodes.IfStmt) for one, _ in index.ancestors(call))
            return None if is_conditional or failure_is_expected(call, raises, analysis) else raises
        if isinstance(user, MemberExpr) or not calls.effect(call).changes_nothing:
            return None
    return None
