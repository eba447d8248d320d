"""A rough outline of a module, read from its text at a small part of the cost of parsing it.

It only decides what is worth parsing, so it may take a line of a docstring for code.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

_IMPORT = re.compile(r"import\b[ \t\\\n]*(\([^()]*\)|(?:[^\n;#\\]|\\\n)*)")
_BEFORE_IMPORT = re.compile(r"(?:^|[:;])[ \t]*(?:from[ \t]*([\w.]+)[ \t\\\n]*)?\Z", re.MULTILINE)
_IMPORTED = re.compile(r"#.*|([\w.*]+)(?:\s+as\s+(\w+))?")
_CLASS = re.compile(r"class[ \t]+(\w+)\s*(?:\(([^:]*)\))?\s*[:\[]")
_CAPITAL_ATTRIBUTE = re.compile(r"\.([A-Z]\w*)")
_DOTTED_BACKWARDS = re.compile(r"[\w.]*")
_LOOK_BACK = 160


class Outline:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text

    @property
    def imports(self) -> dict[str, tuple[str, str | None]]:
        """Each imported name, with its module and its name there."""
        return self._imports.names

    @property
    def modules(self) -> list[str]:
        """What may be an imported module."""
        return self._imports.modules

    @property
    def stars(self) -> list[str]:
        return self._imports.stars

    @cached_property
    def _imports(self) -> _Imports:
        text, imports = self.text, _Imports({}, [], [])
        for statement in _IMPORT.finditer(text):
            end = statement.start()
            start = text.rfind("\n", 0, end)
            if start > 0 and text[start - 1] == "\\":
                start = text.rfind("\n", 0, start)
            if before := _BEFORE_IMPORT.search(text[max(start + 1, end - _LOOK_BACK) : end]):
                imports.add(before[1], statement[1])
        return imports

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def classes(self) -> dict[str, list[str]]:
        """The bases of each class, at whatever depth."""
        found: dict[str, list[str]] = {}
        for name, bases in _CLASS.findall(self.text):
            found.setdefault(name, []).extend(re.findall(r"[\w.]+", bases))
        return found

    @cached_property
    def definitions(self) -> dict[str, str]:
        """The names that the top level defines, each with the dotted name that it is assigned, if any."""
        assigned = re.findall(r"\n(\w+)[ \t]*(?::[^=\n]*)?=[ \t]*([\w.]*)", f"\n{self.text}")
        return dict.fromkeys(re.findall(r"def[ \t]+(\w+)", self.text), "") | dict(assigned)

    def dotted_names(self) -> set[tuple[str, ...]]:
        """Such as `onnx.TensorProto`: from an imported name to a part that has a capital."""
        text, found = self.text, set()
        for attribute in _CAPITAL_ATTRIBUTE.finditer(text):
            start = attribute.start()
            before = _DOTTED_BACKWARDS.match(text[max(start - _LOOK_BACK, 0) : start][::-1])
            found.add((before[0][::-1] if before else "", attribute[1]))
        parts = ((*owner.split("."), name) for owner, name in found)
        imported = (dotted for dotted in parts if dotted[0] in self.imports)
        return {dotted for dotted in imported if not (dotted[-1].isupper() and dotted[-2][:1].isupper())}

    def occurrences(self, word: str) -> Iterator[int]:
        """Where a word stands whole. It may begin with a dot."""
        text = self.text
        start = text.find(word)
        while start >= 0:
            end = start + len(word)
            joined = text[end : end + 1] if word[0] in "._" else text[start - 1 : start] + text[end : end + 1]
            if not any(char.isalnum() or char == "_" for char in joined):
                yield start
            start = text.find(word, end)

    def line_at(self, offset: int) -> str:
        end = self.text.find("\n", offset)
        return self.text[self.text.rfind("\n", 0, offset) + 1 : end if end >= 0 else None]


class _Imports(NamedTuple):
    names: dict[str, tuple[str, str | None]]
    modules: list[str]
    stars: list[str]

    def add(self, module: str | None, listed: str) -> None:
        for name, alias in _IMPORTED.findall(listed):
            if module and name == "*":
                self.stars.append(module)
            elif module and name:
                self.names[alias or name] = module, name
            elif name:
                top = name.partition(".")[0]
                self.names[alias or top] = name if alias else top, None
            if name:
                self.modules.extend([module, submodule(module, name)] if module else [name])


def submodule(module: str, name: str) -> str:
    return module + name if module.endswith(".") else f"{module}.{name}"
