"""Pairs a reply with its request, where both are oneofs with the same arms."""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.operations import operations_at
from casewise.model.operations import Construct, WriteField
from casewise.schema.protobuf import Field


def arm_asked_for(read: MemberExpr, field: Field, analysis: Analysis) -> tuple[str, Expression] | None:
    """The other arm that the request set, and that request, if the reply is never asked about it."""
    index, reply = analysis.index, read.expr
    value = (
        analysis.reaching.value_of(reply)
        if isinstance(reply, NameExpr) and reply in index.variables
        else None
    )
    call = value.expr if isinstance(value, nodes.AwaitExpr) else value
    if value is None or not isinstance(call, CallExpr) or field.oneof is None:
        return None
    arms = set(field.oneof.arms)
    for request in call.args:
        kinds = analysis.messages(request)
        own = kinds[0].oneof_of.get(field.name) if len(kinds) == 1 and kinds[0] is not field.message else None
        if own is None or 2 * len(arms.intersection(own.arms)) <= len(arms):
            continue
        asked = _fields_set(request, analysis).intersection(own.arms)
        users = [index.parent(use) for use in analysis.reaching.reads_of(value) if use in index.places]
        is_unguarded = all(
            isinstance(user, MemberExpr) and user.name in field.message.fields.keys() - asked
            for user in users
        )
        if len(asked) == 1 and asked <= arms and is_unguarded:
            return asked.pop(), request
    return None


def _fields_set(request: Expression, analysis: Analysis) -> set[str]:
    """The fields that are set in a request that is built here; none if other code may fill it."""
    value = analysis.reaching.value_of(request) if isinstance(request, NameExpr) else request
    built = operations_at(value, analysis)[:1] if isinstance(value, CallExpr) else []
    if value is None or not built or not isinstance(built[0], Construct):
        return set()
    names = {argument.name for argument in built[0].arguments}
    for use in analysis.reaching.reads_of(value):
        user = analysis.index.parent(use)
        if use is not request:
            if not isinstance(user, MemberExpr) or user.name not in built[0].message.fields:
                return set()
            is_written = any(isinstance(one, WriteField) for one in operations_at(user, analysis))
            names |= {user.name} if is_written or not built[0].message.fields[user.name].is_scalar else set()
    return names
