"""Tells mypy's cache, and dmypy, that a class statement declares another schema than before.

They check a module again only if the types that it imports have changed, and `oneof="kind"` or the order of
`auto()` members is in no type. So the module gets a hidden constant, whose type is a digest of the source.
"""

from __future__ import annotations

from contextlib import suppress

from mypy import nodes
from mypy.plugin import ClassDefContext
from mypy.types import LiteralType
from mypy.util import hash_digest

from casewise_mypy import internals
from casewise_mypy.declared_classes import is_declared


class Stamps:
    def __init__(self) -> None:
        self._path = ""
        self._lines: list[bytes] = []

    def add(self, ctx: ClassDefContext) -> None:
        info = ctx.cls.info
        tree = ctx.api.modules[info.module_name]
        if is_declared(info):  # a message may rest on other statements, such as a serialized descriptor
            name, lines = "__casewise", slice(None)
        elif info.has_base("enum.Enum") and not internals.function_being_read(ctx):
            inside = info.fullname.removeprefix(tree.fullname)
            name, lines = f"__casewise{inside.replace('.', '-')}", slice(ctx.cls.line - 1, ctx.cls.end_line)
        else:
            return
        text = ctx.api.named_type_or_none("builtins.str")
        if text and name not in tree.names:
            digest = hash_digest(b"\n".join(self._lines_of(tree.path)[lines]))
            stamp = nodes.Var(name, LiteralType(digest, text))
            stamp._fullname = f"{tree.fullname}.{name}"
            tree.names[name] = nodes.SymbolTableNode(
                nodes.GDEF, stamp, module_public=False, module_hidden=True, plugin_generated=True
            )

    def _lines_of(self, path: str) -> list[bytes]:
        if path != self._path:
            self._path, self._lines = path, []
            with suppress(OSError), open(path, "rb") as file:  # mypy may be checking text that is in no file
                self._lines = file.read().splitlines()
        return self._lines
