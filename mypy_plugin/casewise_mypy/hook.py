"""What runs when mypy meets a name that the plugin asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from mypy.plugin import AttributeContext, FunctionContext, MethodContext
from mypy.types import Type

from casewise_mypy import triggers
from casewise_mypy.internals import all_plugins, checker_of, reports_errors
from casewise_mypy.wanted import ASSERTIONS, TAKING_MEMBERS

if TYPE_CHECKING:
    from casewise_mypy import CasewisePlugin

Context = AttributeContext | FunctionContext | MethodContext
Callback = Callable[[Context], Type]


class Hook:
    def __init__(self, plugin: CasewisePlugin, kind: str, fullname: str) -> None:
        self._plugin = plugin
        self._kind = kind
        self._fullname = fullname
        self._name = fullname.rpartition(".")[2].partition(" ")[0]
        self._needs_member = fullname in TAKING_MEMBERS or self._name in ASSERTIONS
        self._is_constant = kind == "get_class_attribute_hook" or "TypeWrapper." in fullname
        self._others: list[Callback | None] = []

    def __call__(self, ctx: Context) -> Type:
        other = self._others[0] if self._others else self._ask_the_others(ctx)
        default = ctx.default_attr_type if isinstance(ctx, AttributeContext) else ctx.default_return_type
        result = other(ctx) if other else default
        if reports_errors(checker_of(ctx)) and self._may_matter(ctx):
            self._plugin.session.inspect(ctx)
        if self._name in ("valueOf", "forNumber") and isinstance(ctx, MethodContext):
            return self._plugin.session.narrow(ctx, self._name) or result
        return result

    def _ask_the_others(self, ctx: Context) -> Callback | None:
        """mypy takes the first plugin that offers a hook, so ours would hide theirs, and mypy's own."""
        self._plugin.is_passing = True
        try:
            self._others.append(getattr(all_plugins(checker_of(ctx)), self._kind)(self._fullname))
        finally:
            self._plugin.is_passing = False
        return self._others[0]

    def _may_matter(self, ctx: Context) -> bool:
        if isinstance(ctx, MethodContext):
            return not self._needs_member or triggers.is_given_a_member(ctx)
        is_generated = "_pb2." in self._fullname
        if isinstance(ctx, FunctionContext):
            built = self._plugin.session.messages_of(ctx.default_return_type, ctx) if is_generated else []
            return (
                any(triggers.construction_may_matter(message, ctx) for message in built) or not is_generated
            )
        if self._is_constant:
            return triggers.constant_may_matter(ctx)
        if not is_generated:
            return triggers.aspect_may_matter(ctx)
        fields = (
            message.fields.get(self._name) for message in self._plugin.session.messages_of(ctx.type, ctx)
        )
        return any(field and triggers.field_may_matter(field, ctx) for field in fields)
