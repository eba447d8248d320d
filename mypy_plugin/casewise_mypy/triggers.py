"""Turns most calls of a hook away before the analysis is even imported."""

from mypy.plugin import AttributeContext, FunctionContext, MethodContext
from mypy.types import Instance, LiteralType, Type, UnionType, get_proper_type

from casewise_mypy.internals import checker_of, reports_errors


def is_worth_a_look(ctx: AttributeContext | FunctionContext | MethodContext, *, needs_member: bool) -> bool:
    arguments = ctx.arg_types[:2] if isinstance(ctx, MethodContext) else []
    if needs_member and not any(_is_member(given[0]) for given in arguments if given):
        return False
    return reports_errors(checker_of(ctx))


def _is_member(given: Type) -> bool:
    given = get_proper_type(given)
    if isinstance(given, Instance):
        return given.type.is_enum or given.type.module_name.endswith("_pb2")
    if isinstance(given, LiteralType):
        return given.fallback.type.is_enum
    return isinstance(given, UnionType) and any(map(_is_member, given.items))
