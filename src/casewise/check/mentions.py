"""Finds where a file mentions an enum, a message, or something that holds one."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from casewise.check.outline import Outline
from casewise.check.relevance import MESSAGE_METHODS, Relevance

_NAMED_ON_LINE = re.compile(r"(\s*)(self\.)?(\w+)\s*[:=]")
_STORED_NAME = re.compile(r"self\.(\w+)\s*=\s*(\w+)")
_PARAMETER = re.compile(r"(\w+)\s*:[^,:]*$")
_CONSTANT_PASSED = re.compile(r"(?:\.\w+)*?\.([A-Z][A-Z0-9_]+)(?=[,)\]}:\n])")


class Mentions(NamedTuple):
    lines: list[int]  # sorted
    line_set: set[int]
    names: set[str]
    own_enums: set[str]


class MentionFinder:
    def __init__(self, relevance: Relevance, is_constant: Callable[[str], bool]) -> None:
        self._relevance = relevance
        self._is_constant = is_constant
        self._holders = cache(self._holders_in)

    def find(self, outline: Outline) -> Mentions | None:
        """None if a star import may have brought in any name."""
        if any(self._relevance.brings_types(outline, module) for module in outline.stars):
            return None
        types = self._relevance.type_names(outline)
        words = {*MESSAGE_METHODS, *self._holders(outline), *self._imported_holders(outline)}
        offsets = [offset for word in words for offset in outline.occurrences(word)]
        for word, found in types.items():
            is_constant = found.outline.text.__contains__ if found.outline else self._is_constant
            for offset in outline.occurrences(word):
                # A constant that exists, and that no variable takes, is wrong only beside another mention.
                passed = _CONSTANT_PASSED.match(outline.text, offset + len(word))
                if not (passed and is_constant(passed[1])) or outline.text.endswith(" = ", 0, offset):
                    offsets.append(offset)
        lines, line, previous = [], 1, 0
        for offset in sorted(offsets):
            line += outline.text.count("\n", previous, offset)
            lines.append(line)
            previous = offset
        names = {word.rpartition(".")[2] for word in (*words, *types, "of")}
        return Mentions(lines, set(lines), names, {name for name in types if name in outline.classes})

    def _imported_holders(self, outline: Outline) -> set[str]:
        words = set()
        for alias in outline.imports:
            found = self._relevance.define(outline, (alias,))
            if found and found.outline and self._relevance.is_near(found.outline):
                holders = self._holders(found.outline)
                if found.name in holders:
                    words.add(alias)
                elif found.kind == "module":
                    words.update(name if name[0] == "." else f".{name}" for name in holders)
                elif holders and found.name in found.outline.classes:
                    words.update(name for name in holders if name[0] == ".")
        return words

    def _holders_in(self, outline: Outline) -> frozenset[str]:
        """The globals and functions, and with a dot the attributes and methods, declared with such a type."""
        names, parameters = set(), set()
        for word in self._relevance.type_names(outline):
            for offset in outline.occurrences(word):
                line = outline.line_at(offset)
                before = line[: line.find(word)]
                if "->" in before:
                    start = outline.text.rfind("def ", 0, offset) + len("def ")
                    name = outline.text[start : outline.text.find("(", start)].strip() or word
                    names.add(f".{name}" if outline.line_at(start).startswith((" ", "\t")) else name)
                elif named := _NAMED_ON_LINE.match(line):
                    indent, of_self, name = named.groups()
                    is_field = indent and named[0].endswith(":") and not line.rstrip().endswith((",", ":"))
                    if not indent and name in outline.definitions:
                        names.add(name)
                    elif of_self or is_field:
                        names.add(f".{name}")
                if ":" in before:
                    parameters.update(_PARAMETER.findall(before[-200:]))
        stored = _STORED_NAME.findall(outline.text) if parameters else []
        return frozenset(names).union(f".{name}" for name, value in stored if value in parameters)
