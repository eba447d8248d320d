"""What runs when mypy meets a name that the plugin asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from mypy.plugin import AttributeContext, MethodContext, Plugin
from mypy.types import FunctionLike, Instance, LiteralType, Type, TypeType, UnionType, get_proper_type

from casewise_mypy.declared_classes import is_declared
from casewise_mypy.hook_names import is_generated, needs_a_member
from casewise_mypy.internals import HookContext, checker_of, next_hook, reports_errors

if TYPE_CHECKING:
    from casewise_mypy.session import Session

Callback = Callable[[HookContext], Type]


class Owner(Protocol):
    plugin: Plugin

    @property
    def session(self) -> Session: ...


class Hook:
    def __init__(self, owner: Owner, kind: str, fullname: str) -> None:
        self._owner = owner
        self._kind = kind
        self._fullname = fullname
        self._name = fullname.rpartition(".")[2].partition(" ")[0]
        self._needs_member = needs_a_member(fullname)
        self._may_narrow = kind == "get_method_hook" and not self._needs_member
        self._others: list[Callback | None] = []

    def __call__(self, ctx: HookContext) -> Type:
        if not self._others:
            self._others.append(next_hook(ctx, self._owner.plugin, self._kind, self._fullname))
        default = ctx.default_attr_type if isinstance(ctx, AttributeContext) else ctx.default_return_type
        result = other(ctx) if (other := self._others[0]) else default
        if self._may_matter(ctx) and reports_errors(checker_of(ctx)):
            self._owner.session.inspect(ctx, self._fullname)
        if self._may_narrow and isinstance(ctx, MethodContext) and self._may_look_up(ctx):
            return self._owner.session.narrow(ctx, self._name) or result
        return result

    def _may_look_up(self, ctx: MethodContext) -> bool:
        """An enum's own look-ups may have any name, and are called on its class."""
        is_on_class = isinstance(ctx.type, FunctionLike | TypeType)
        return self._name in ("valueOf", "forNumber") or (is_on_class and not is_generated(self._fullname))

    def _may_matter(self, ctx: HookContext) -> bool:
        if not self._needs_member or not isinstance(ctx, MethodContext):
            return True
        return any(_is_member(given[0]) for given in ctx.arg_types[:2] if given)


def _is_member(given: Type) -> bool:
    given = get_proper_type(given)
    if isinstance(given, Instance):
        return given.type.is_enum or is_declared(given.type) or given.type.module_name.endswith("_pb2")
    if isinstance(given, LiteralType):
        return given.fallback.type.is_enum
    return isinstance(given, UnionType) and any(map(_is_member, given.items))
