"""Decides from outlines which files and functions can hold a finding, so that the rest are never walked."""

from __future__ import annotations

import re
from functools import cache
from typing import Literal, NamedTuple

from casewise.check.outline import Outline, submodule
from casewise.errors import CasewiseError
from casewise.schema.descriptors import read_module
from casewise.schema.loader import is_generated
from casewise.schema.modules import ModuleFinder

MESSAGE_METHODS = ("WhichOneof", "HasField", "ClearField")

_KNOWN_MODULES = ("builtins.", "enum.", "typing.", "typing_extensions.", "collections.", "casewise.runtime.")
_ENUM_BASE = re.compile(r"(Enum|Flag|OneofCase)$")
_NAMED_ON_LINE = re.compile(r"(\s*)(self\.)?(\w+)\s*[:=]")
_STORED_NAME = re.compile(r"self\.(\w+)\s*=\s*(\w+)")
_MOST_MODULES_BEHIND = 150


class Definition(NamedTuple):
    kind: Literal["schema", "enum", "other", "module"]
    outline: Outline | None = None
    name: str = ""


class Relevance:
    def __init__(self, finder: ModuleFinder) -> None:
        self._finder = finder
        self._definitions: dict[tuple[Outline, tuple[str, ...]], Definition | None] = {}
        self.outline = cache(self._outline)
        self.type_names = cache(self._type_names)
        self._holders = cache(self._holder_names)
        self._imported_schemas = cache(self._schemas_imported_by)

    def lines_to_check(self, outline: Outline) -> list[int] | None:
        """The lines that mention an enum, a message or something that holds one; None for all lines."""
        if any(self._brings_types(outline, module) for module in outline.stars):
            return None
        words = {*MESSAGE_METHODS, *self.type_names(outline), *self._holders(outline)}
        for alias in outline.imports:
            found = self.define(outline, (alias,))
            if (
                found
                and found.outline
                and "-packages" not in found.outline.path
                and found.outline.path[-1] != "i"
            ):
                words |= self._holders(found.outline)
        lines, line, previous = [], 1, 0
        for offset in sorted(offset for word in words for offset in outline.occurrences(word)):
            line += outline.text.count("\n", previous, offset)
            lines.append(line)
            previous = offset
        return lines

    def may_matter(self, outline: Outline, name: str) -> bool:
        """Whether a name of a module is worth parsing the module for."""
        found = self.define(outline, (name,))
        if found is None or found.kind != "other" or found.outline is None:
            return found is not None
        return (
            name.isupper()
            or bool(self.type_names(found.outline))
            or _never_returns(found.outline, found.name)
        )

    def schemas_behind(self, outline: Outline) -> set[str]:
        """The generated modules that a file imports, itself or through the modules that it imports."""
        found: set[str] = set()
        for path in self._imported_files(outline):
            found |= self._imported_schemas(path)
        return found

    def define(self, outline: Outline, parts: tuple[str, ...]) -> Definition | None:
        if (outline, parts) not in self._definitions:
            self._definitions[outline, parts] = None  # imports may go round in a circle
            self._definitions[outline, parts] = self._define(outline, parts[0], parts[1:])
        return self._definitions[outline, parts]

    def _outline(self, path: str) -> Outline | None:
        try:
            return Outline(path, read_module(path))
        except CasewiseError:
            return None

    def _define(self, outline: Outline, head: str, rest: tuple[str, ...]) -> Definition | None:
        if head in outline.imports:
            module, name = outline.imports[head]
            if found := self._in_module(outline, module, (name, *rest) if name else rest):
                return found
        if head in outline.classes:
            bases = [tuple(base.split(".")) for base in outline.classes[head] if base != head]
            kinds = ("enum" if _ENUM_BASE.search(base[-1]) else self._kind(outline, base) for base in bases)
            return Definition("enum" if "enum" in kinds else "other", outline, head)
        if head in outline.definitions:
            target = outline.definitions[head]
            if _ENUM_BASE.search(target):
                return Definition("enum", outline, head)
            found = self.define(outline, tuple(target.split("."))) if target else None
            return Definition(found.kind if found and found.kind != "module" else "other", outline, head)
        stars = (self._in_module(outline, module, (head, *rest)) for module in outline.stars)
        return next(filter(None, stars), None)

    def _kind(self, outline: Outline, parts: tuple[str, ...]) -> str | None:
        found = self.define(outline, parts)
        return found and found.kind

    def _in_module(self, importer: Outline, module: str, parts: tuple[str, ...]) -> Definition | None:
        if module.endswith("_pb2"):
            return Definition("schema")
        if is_known(module) or not parts:
            return Definition("module")
        path = self._finder.find(module, importer.path)
        outline = self.outline(path) if path and path.endswith((".py", ".pyi")) else None
        found = self.define(outline, parts) if outline else None
        inner = submodule(module, parts[0])
        if found or not (inner.endswith("_pb2") or (path and self._finder.find(inner, importer.path))):
            return found
        return self._in_module(importer, inner, parts[1:])

    def _type_names(self, outline: Outline) -> frozenset[str]:
        """The words by which a module refers to enums, messages and generated modules."""
        dotted = [(name,) for name in (*outline.imports, *outline.classes)] + list(outline.dotted_names())
        names = {parts[-1] for parts in dotted if self._kind(outline, parts) in ("schema", "enum")}
        if names or "Enum" in outline.text:
            aliases = (name for name, target in outline.definitions.items() if target)
            names.update(name for name in aliases if self._kind(outline, (name,)) in ("schema", "enum"))
        return frozenset(names)

    def _holder_names(self, outline: Outline) -> frozenset[str]:
        """The attributes, functions and globals that a module declares with such a type."""
        names, annotated = set(), set()
        for word in self.type_names(outline):
            for offset in outline.occurrences(word):
                line = outline.line_at(offset)
                before = line[: line.find(word)]
                if "->" in before:
                    start = outline.text.rfind("def ", 0, offset) + len("def ")
                    names.add(outline.text[start : outline.text.find("(", start)].strip() or word)
                elif named := _NAMED_ON_LINE.match(line):
                    if not named[1]:
                        names.add(named[3])
                    elif named[2] or (named[0].endswith(":") and not line.rstrip().endswith((",", ":"))):
                        names.add(f".{named[3]}")
                annotated.update(re.findall(r"(\w+)\s*:[^,:]*$", before))
        stored = _STORED_NAME.findall(outline.text) if annotated else []
        return frozenset(names).union(f".{name}" for name, value in stored if value in annotated)

    def _brings_types(self, importer: Outline, module: str) -> bool:
        path = self._finder.find(module, importer.path)
        outline = self.outline(path) if path and not is_generated(path) else None
        return module.endswith("_pb2") or bool(outline and (outline.stars or self.type_names(outline)))

    def _imported_files(self, outline: Outline) -> list[str]:
        found = (self._finder.find(module, outline.path) for module in dict.fromkeys(outline.modules))
        return [path for path in found if path and path.endswith((".py", ".pyi")) and "typeshed" not in path]

    def _schemas_imported_by(self, start: str) -> set[str]:
        paths, depths = [start], {start: 0}
        for path in paths:
            outline = None if is_generated(path) or depths[path] > 2 else self.outline(path)
            for imported in self._imported_files(outline) if outline else ():
                if imported not in depths and (is_generated(imported) or len(paths) < _MOST_MODULES_BEHIND):
                    depths[imported] = depths[path] + 1
                    paths.append(imported)
        return set(filter(is_generated, paths))


def may_infer(outline: Outline) -> bool:
    """Whether a module calls anything that shows a variable to be a message."""
    return any(word in outline.text for word in (*MESSAGE_METHODS, "Case.of("))


def is_known(module: str) -> bool:
    """Whether what a module defines is recognised by name, and never read."""
    return f"{module}.".startswith(_KNOWN_MODULES)


def _never_returns(outline: Outline, name: str) -> bool:
    signature = rf"def[ \t]+{re.escape(name)}\([^)]*\)\s*->\s*(?:\w+\.)?(?:NoReturn|Never)"
    return ("NoReturn" in outline.text or "Never" in outline.text) and bool(
        re.search(signature, outline.text)
    )
