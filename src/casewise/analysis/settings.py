"""The values that code gives to the fields of messages."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import CallExpr, Expression, Node

from casewise.analysis import sites
from casewise.analysis.engine import Analysis
from casewise.analysis.syntax.calls import callee_name, only_argument, receiver
from casewise.analysis.values import ClassOf, Instance, Items
from casewise.schema.protobuf import Field, Message, ProtoEnum

SETTING_SITES = (sites.CONSTRUCTION, sites.WRITE, "add", "append", "extend")


class Setting(NamedTuple):
    field: Field
    value: Expression


def constructions(call: Node, analysis: Analysis) -> Iterator[list[Setting]]:
    """What a constructor or `add()` gives its message, and then each submessage that it spells as a dict."""
    if not isinstance(call, CallExpr) or not call.args or (message := _built_by(call, analysis)) is None:
        return
    given: list[tuple[str | None, Expression]] = []
    for name, kind, value in zip(call.arg_names, call.arg_kinds, call.args, strict=True):
        given += _entries(value) if kind == nodes.ARG_STAR2 else [(name, value)]
    yield from _built(message, given)


def enum_settings(site: Node, analysis: Analysis) -> Iterator[tuple[ProtoEnum, Expression]]:
    """Each value that a constructor, `add()`, an assignment or `append` puts in an enum field."""
    settings = [setting for group in constructions(site, analysis) for setting in group]
    for field, value in [*settings, *_stored(site, analysis)]:
        enum = (field.map_value or field).type
        if isinstance(enum, ProtoEnum):
            yield from ((enum, single) for single in _singles(field, value))


def _built_by(call: CallExpr, analysis: Analysis) -> Message | None:
    owner = receiver(call) if callee_name(call) == "add" else None
    has_keywords = any(call.arg_names) or nodes.ARG_STAR2 in call.arg_kinds
    if not has_keywords or not (owner or sites.looks_like_class(callee_name(call))):
        return None
    match analysis.resolve(owner or call.callee):
        case [ClassOf(schema=Message() as message)] if not owner:
            return message
        case [Items(elements=[Instance(schema=Message() as message)], field=Field())] if owner:
            return message
    return None


def _built(message: Message, given: list[tuple[str | None, Expression]]) -> Iterator[list[Setting]]:
    settings = [Setting(message.fields[name], value) for name, value in given if name in message.fields]
    yield settings
    for field, value in settings:
        inner = (field.map_value or field).type
        if isinstance(inner, Message) and not inner.is_container:
            for single in _singles(field, value):
                yield from _built(inner, _entries(single))


def _entries(expr: Expression) -> list[tuple[str | None, Expression]]:
    if isinstance(expr, nodes.DictExpr):
        return [(key.value, value) for key, value in expr.items if isinstance(key, nodes.StrExpr)]
    if isinstance(expr, CallExpr) and callee_name(expr) == "dict":
        return list(zip(expr.arg_names, expr.args, strict=True))
    return []


def _singles(field: Field, value: Expression) -> list[Expression]:
    if not field.repeated:
        return [value]
    if field.map_value:
        return [item for key, item in value.items if key] if isinstance(value, nodes.DictExpr) else []
    return value.items if isinstance(value, nodes.ListExpr | nodes.TupleExpr) else []


def _stored(site: Node, analysis: Analysis) -> Iterator[Setting]:
    index = analysis.index
    target: Expression | None = None
    value = None
    if isinstance(site, nodes.MemberExpr) and site in index.stores:
        statement = index.parent(site)
        target, value = site, statement.rvalue if isinstance(statement, nodes.AssignmentStmt) else None
    elif isinstance(site, CallExpr) and callee_name(site) in ("append", "extend"):
        target, value = receiver(site), only_argument(site)
        value = nodes.ListExpr([value]) if value and callee_name(site) == "append" else value
    if isinstance(target, nodes.MemberExpr) and value and not isinstance(value, nodes.CallExpr):
        match analysis.messages(target.expr):
            case [message] if target.name in message.fields:
                yield Setting(message.fields[target.name], value)
