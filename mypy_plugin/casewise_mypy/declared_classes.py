"""Marks the classes whose statements declare a message or an enum, so that hooks fire for their uses."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import TypeInfo
from mypy.plugin import ClassDefContext
from mypy.types import AnyType, CallableType, TypeOfAny

from casewise_mypy.hook_names import DECLARING_PACKAGES

_MARK = "casewise"


def is_declared(info: TypeInfo) -> bool:
    return any(_MARK in base.metadata for base in info.mro)


def is_client_method(function: nodes.SymbolNode | None) -> bool:
    """Whether it is worth parsing its module to ask the libraries about it."""
    if (
        not isinstance(function, nodes.FuncDef)
        or not function.info
        or not function.info.name.endswith("Client")
    ):
        return False
    return {"retry", "timeout", "metadata"}.issubset(function.arg_names)


def mark_if_declared(ctx: ClassDefContext) -> None:
    info = ctx.cls.info
    # proto-plus defines its bases in submodules, so a module `proto` that defines one is the project's own.
    names = [base.type.fullname for base in info.bases if base.type.module_name != "proto"]
    if info.fallback_to_any:
        names += _as_imported(ctx)
    if not any(name.startswith(DECLARING_PACKAGES) for name in names):
        return
    from casewise.libraries import LIBRARIES

    if not LIBRARIES.bases.keys().isdisjoint(names):
        info.metadata[_MARK] = {}
        for name in ("__getattr__", "__setattr__", "__contains__") if info.fallback_to_any else ():
            _add_method(name, ctx)
        # With a `__setattr__` in its base, mypy takes a write to any name, and fires no hook for it.
        setter = info.get_containing_type_info("__setattr__")
        if setter and setter.fullname in LIBRARIES.bases:
            _add_method("__setattr__", ctx)


def _as_imported(ctx: ClassDefContext) -> Iterator[str]:
    """The bases that come from a package for which mypy has no types."""
    from casewise.syntax.imports import name_through
    from casewise.syntax.shapes import dotted_name

    imports = ctx.api.modules[ctx.cls.info.module_name].imports
    return filter(None, (name_through(imports, dotted_name(base)) for base in ctx.cls.base_type_exprs))


def _add_method(name: str, ctx: ClassDefContext) -> None:
    """No hook fires for what a base of type `Any` brings, but one does for a decorated method."""
    if any(getattr(statement, "name", None) == name for statement in ctx.cls.defs.body):
        return
    info, anything = ctx.cls.info, AnyType(TypeOfAny.special_form)
    names = ["self", "name", "value"] if name == "__setattr__" else ["self", "name"]
    arguments = [nodes.Argument(nodes.Var(one, anything), anything, None, nodes.ARG_POS) for one in names]
    fallback = ctx.api.named_type("builtins.function")
    signature = CallableType([anything] * len(names), [nodes.ARG_POS] * len(names), names, anything, fallback)
    function, variable = (
        nodes.FuncDef(name, arguments, nodes.Block([]), signature),
        nodes.Var(name, signature),
    )
    function.info = variable.info = info
    function._fullname = variable._fullname = f"{info.fullname}.{name}"
    function.is_decorated = variable.is_initialized_in_class = True
    method = nodes.Decorator(function, [], variable)
    info.names[name] = nodes.SymbolTableNode(nodes.MDEF, method, plugin_generated=True)
