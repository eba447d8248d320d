"""The mypy plugin: `plugins = ["casewise_mypy"]`.

mypy asks about every call and attribute, so this module only decides which names matter. The analysis is
imported when the first of them is used.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from mypy.nodes import MypyFile, TypeInfo
from mypy.options import Options
from mypy.plugin import AttributeContext, FunctionContext, MethodContext, Plugin, ReportConfigContext
from mypy.types import Type

from casewise import __version__ as __version__  # mypy drops its cache when this changes
from casewise_mypy import codes as codes  # mypy must know them before it reads its settings
from casewise_mypy.generated import GeneratedModules
from casewise_mypy.triggers import is_worth_a_look

if TYPE_CHECKING:
    from casewise_mypy.session import Session

Hook = Callable[[Any], Type]
Context = AttributeContext | FunctionContext | MethodContext

_MESSAGE_METHODS = {
    "WhichOneof",
    "HasField",
    "ClearField",
    "Value",
    "Name",
    "__contains__",
    "__eq__",
    "__ne__",
}
_ENUM_METHODS = {
    "valueOf",
    "forNumber",
    "of",
    "getNumber",
    "ordinal",
    "toString",
    "equals",
    "__eq__",
    "__ne__",
}
_ENUM_ATTRIBUTES = {"name", "value", "__members__"}
_ASSERTIONS = {"assertEqual", "assertNotEqual", "assertIn", "assertNotIn", "assertIs", "assertIsNot"}
# mypy names a class method in this way where the class has an overloaded constructor, as `int` and `str` do.
_OF_MIXINS = {
    *("Value of _EnumTypeWrapper", "Name of _EnumTypeWrapper", "Value of EnumTypeWrapper"),
    *(
        "Name of EnumTypeWrapper",
        "valueOf of JavaEnum",
        "valueOf of ProtobufEnum",
        "forNumber of ProtobufEnum",
    ),
}
# These matter only when they are given a member of an enum.
_TAKING_MEMBERS = {
    *(f"builtins.{owner}.{method}" for owner in ("str", "int") for method in ("__eq__", "__ne__")),
    *(f"builtins.{owner}.__contains__" for owner in ("tuple", "list", "set", "frozenset")),
    *(
        f"{owner}.{method}"
        for owner in ("builtins.dict", "typing.Mapping", "types.MappingProxyType")
        for method in ("__contains__", "__getitem__", "get")
    ),
}


class CasewisePlugin(Plugin):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._generated = GeneratedModules(options)
        self._hooks: dict[str, dict[str, Hook | None]] = {kind: {} for kind in _WANTS}
        self._passing = False

    def get_method_hook(self, fullname: str) -> Hook | None:
        return self._hook("get_method_hook", fullname)

    def get_function_hook(self, fullname: str) -> Hook | None:
        return self._hook("get_function_hook", fullname)

    def get_attribute_hook(self, fullname: str) -> Hook | None:
        return self._hook("get_attribute_hook", fullname)

    def get_class_attribute_hook(self, fullname: str) -> Hook | None:
        return self._hook("get_class_attribute_hook", fullname)

    def report_config_data(self, ctx: ReportConfigContext) -> str | None:
        return self._generated.fingerprint(ctx.id, ctx.path)

    def get_additional_deps(self, file: MypyFile) -> list[tuple[int, str, int]]:
        # mypy has parsed a file. In dmypy that is the only sign of an edit.
        self.__dict__.pop("_session", None)
        self._generated.forget()
        for hooks in self._hooks.values():
            hooks.clear()
        return []

    def is_enum(self, fullname: str) -> bool:
        symbol = self.lookup_fully_qualified(fullname) if "." in fullname else None
        return symbol is not None and isinstance(symbol.node, TypeInfo) and symbol.node.is_enum

    @cached_property
    def _session(self) -> Session:
        from casewise_mypy.session import Session

        return Session(self._generated)

    def _hook(self, kind: str, fullname: str) -> Hook | None:
        hooks = self._hooks[kind]
        if fullname not in hooks:
            wanted = _WANTS[kind](self, fullname, *fullname.rpartition(".")[::2])
            hooks[fullname] = partial(self._run, kind, fullname) if wanted else None
        return None if self._passing else hooks[fullname]

    def _run(self, kind: str, fullname: str, ctx: Context) -> Type:
        # mypy takes the first plugin that offers a hook, so the others, its own too, are asked here.
        self._passing = True
        try:
            other = getattr(ctx.api.plugin, kind)(fullname)  # type: ignore[attr-defined]
        finally:
            self._passing = False
        default = ctx.default_attr_type if isinstance(ctx, AttributeContext) else ctx.default_return_type
        result: Type = other(ctx) if other else default
        name = fullname.rpartition(".")[2].partition(" ")[0]
        if is_worth_a_look(ctx, needs_member=fullname in _TAKING_MEMBERS or name in _ASSERTIONS):
            self._session.inspect(ctx)
        if name in ("valueOf", "forNumber") and isinstance(ctx, MethodContext):
            return self._session.narrow(ctx, name) or result
        return result


def _wants_method(plugin: CasewisePlugin, fullname: str, owner: str, name: str) -> bool:
    if "_pb2." in fullname:
        return name in _MESSAGE_METHODS
    return (
        fullname in _TAKING_MEMBERS
        or fullname in _OF_MIXINS
        or name in _ASSERTIONS
        or (name in _ENUM_METHODS and plugin.is_enum(owner))
    )


def _wants_function(plugin: CasewisePlugin, fullname: str, owner: str, name: str) -> bool:
    return "_pb2." in fullname or plugin.is_enum(fullname)


def _wants_attribute(plugin: CasewisePlugin, fullname: str, owner: str, name: str) -> bool:
    return "_pb2." in fullname or (
        name in _ENUM_ATTRIBUTES and (owner == "enum.EnumMeta" or plugin.is_enum(owner))
    )


def _wants_class_attribute(plugin: CasewisePlugin, fullname: str, owner: str, name: str) -> bool:
    return "_pb2." in fullname or plugin.is_enum(owner)


_WANTS = {
    "get_method_hook": _wants_method,
    "get_function_hook": _wants_function,
    "get_attribute_hook": _wants_attribute,
    "get_class_attribute_hook": _wants_class_attribute,
}


def plugin(version: str) -> type[Plugin]:
    return CasewisePlugin
