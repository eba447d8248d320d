"""The hooks that the plugin offers, and all that it keeps for as long as no file changes."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from mypy.nodes import AssignmentStmt, TypeInfo
from mypy.plugin import ClassDefContext, Plugin

from casewise_mypy import codes, internals
from casewise_mypy.declared_classes import is_client_method, is_declared, mark_if_declared
from casewise_mypy.generated import GeneratedModules
from casewise_mypy.hook import Hook
from casewise_mypy.hook_names import DATACLASS_BASES, WANTS, is_generated
from casewise_mypy.stamps import Stamps

if TYPE_CHECKING:
    from casewise_mypy.enum_statements import EnumStatements
    from casewise_mypy.session import Session

ClassHook = Callable[[ClassDefContext], None]


class _Hooks(dict[str, Hook | None]):
    """Those of one kind. mypy asks about every call and attribute, so each answer is worked out once."""

    def __init__(self, offers: Offers, kind: str) -> None:
        self._offers = offers
        self._kind = kind

    def __missing__(self, fullname: str) -> Hook | None:
        is_wanted = WANTS[self._kind](self._offers.has_schema, fullname, fullname.rpartition(".")[0])
        hook = self[fullname] = Hook(self._offers, self._kind, fullname) if is_wanted else None
        return hook


class Offers:
    def __init__(self, plugin: Plugin, generated: GeneratedModules) -> None:
        self.plugin = plugin
        self.methods = _Hooks(self, "get_method_hook")
        self.functions = _Hooks(self, "get_function_hook")
        self.attributes = _Hooks(self, "get_attribute_hook")
        self.class_attributes = _Hooks(self, "get_class_attribute_hook")
        self._generated = generated
        self._stamps = Stamps()
        self._enums: EnumStatements | None = None
        self._has_asked_for_stubs = False

    @cached_property
    def session(self) -> Session:
        from casewise_mypy.session import Session

        return Session(self._generated)

    def has_schema(self, fullname: str) -> bool:
        symbol = self.plugin.lookup_fully_qualified(fullname) if "." in fullname else None
        info = symbol.node if symbol else None
        return (info.is_enum or is_declared(info)) if isinstance(info, TypeInfo) else is_client_method(info)

    def read_class(self, ctx: ClassDefContext) -> None:
        self._pass_on("get_customize_class_mro_hook", ctx.cls.fullname, ctx)
        if ctx.cls.info.fallback_to_any and is_generated(ctx.cls.fullname):
            self._require_base_stubs(ctx)
        elif ctx.cls.base_type_exprs and not ctx.api.is_stub_file:
            mark_if_declared(ctx)
            self._stamps.add(ctx)

    def for_base(self, base: str) -> ClassHook | None:
        is_wanted = base.startswith("enum.") or base in DATACLASS_BASES
        return partial(self._check_statement, base) if is_wanted else None

    def _check_statement(self, base: str, ctx: ClassDefContext) -> None:
        self._pass_on("get_base_class_hook", base, ctx)
        assignments = (one for one in ctx.cls.defs.body if isinstance(one, AssignmentStmt))
        if base in DATACLASS_BASES and all(one.unanalyzed_type for one in assignments):
            return
        if tree := internals.module_being_read(ctx):
            from casewise_mypy.enum_statements import EnumStatements

            if self._enums is None or self._enums.tree is not tree:
                self._enums = EnumStatements(tree, ctx.api.options)
            self._enums.check(ctx)

    def _pass_on(self, kind: str, fullname: str, ctx: ClassDefContext) -> None:
        if other := internals.next_hook(ctx, self.plugin, kind, fullname):
            other(ctx)

    def _require_base_stubs(self, ctx: ClassDefContext) -> None:
        """Without types-protobuf a message derives from `Any`, and mypy fires no hook for its methods."""
        if self._has_asked_for_stubs or self.plugin.lookup_fully_qualified("google.protobuf.message.Message"):
            return
        self._has_asked_for_stubs = not internals.is_silenced(ctx)
        ctx.api.fail(codes.NO_BASE_STUBS, ctx.cls, code=codes.ERROR_CODES["missing-schema"])
