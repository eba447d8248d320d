"""Turns most calls of a hook away, before their function is walked or the analysis is even imported."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from mypy import nodes
from mypy.plugin import AttributeContext, FunctionContext, MethodContext
from mypy.types import Instance, LiteralType, Type, UnionType, get_proper_type

from casewise.errors import CasewiseError
from casewise_mypy import internals

if TYPE_CHECKING:
    from casewise.schema.protobuf import Field, Message

# What a line must have for the expression on it to be used in a way that a rule looks at.
_ALONE = r"^[\s(]*[\w.\[\]]+[,:)]*\s*(#|$)"  # part of something that other lines go on with
_WITHOUT_HOOK = re.compile(r"\b(is|case)\b|^\s*\||__members__")  # where mypy fires none for a comparison
_ADDED_TO = re.compile(r"\.add\(| = ")
_COMPARED_OR_NAMED = re.compile(rf"[=!:]=|\b(in|is|match|assert\w*)\b|\[|\.get\(|\s=\s|{_ALONE}")
_TESTED_OR_NAMED = re.compile(rf"\b(if|elif|while|and|or|not|is|bool|assert\w*)\b|[=!:]=|\s=\s|{_ALONE}")


def is_given_a_member(ctx: MethodContext) -> bool:
    return any(_is_member(given[0]) for given in ctx.arg_types[:2] if given)


def constant_may_matter(ctx: AttributeContext) -> bool:
    return _may_say(_WITHOUT_HOOK, ctx)


def aspect_may_matter(ctx: AttributeContext) -> bool:
    """The `.name` or `.value` of a member."""
    return _may_say(_COMPARED_OR_NAMED, ctx)


def field_may_matter(field: Field, ctx: AttributeContext) -> bool:
    if field.oneof or field.is_enum or (field.map_value and field.map_value.is_enum):
        return True
    if field.repeated:
        return field.is_message and _may_say(_ADDED_TO, ctx)
    return field.is_message and _may_say(_TESTED_OR_NAMED, ctx)


def construction_may_matter(message: Message, ctx: FunctionContext) -> bool:
    call = ctx.context
    if not isinstance(call, nodes.CallExpr):
        return False
    fields = [message.fields[name] for name in call.arg_names if name in message.fields]
    spelled_out = (nodes.DictExpr, nodes.ListExpr, nodes.TupleExpr)
    return (
        sum(field.oneof is not None and not field.oneof.synthetic for field in fields) > 1
        or any(field.is_enum for field in fields)
        or any(isinstance(value, spelled_out) or _is_dict_call(value) for value in call.args)
    )


def forget() -> None:
    _lines.cache_clear()


def _may_say(pattern: re.Pattern[str], ctx: AttributeContext) -> bool:
    """Whether the source of the expression's lines has the pattern. Where there is no source, it may."""
    node = ctx.context
    lines = _lines(internals.current_module(internals.checker_of(ctx)).path)[
        node.line - 1 : node.end_line or node.line
    ]
    return not lines or any(map(pattern.search, lines))


@lru_cache(maxsize=4)
def _lines(path: str) -> list[str]:
    from casewise.schema.descriptors import read_module  # a warm run fires no hook, and need not import it

    try:
        return read_module(path).split("\n")
    except CasewiseError:
        return []


def _is_dict_call(value: nodes.Expression) -> bool:
    return isinstance(value, nodes.CallExpr) and getattr(value.callee, "name", "") == "dict"


def _is_member(given: Type) -> bool:
    given = get_proper_type(given)
    if isinstance(given, Instance):
        return given.type.is_enum or given.type.module_name.endswith("_pb2")
    if isinstance(given, LiteralType):
        return given.fallback.type.is_enum
    return isinstance(given, UnionType) and any(map(_is_member, given.items))
