"""Tells an edit inside functions from one that changes what a module declares."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from casewise.syntax.imports import modules_in
from casewise.syntax.index import EVERY_BODY, ModuleIndex
from casewise.syntax.nesting import says_global


class _Parts(NamedTuple):
    outline: list[object]  # the text around the bodies of the outermost functions, and all imports
    bodies: list[list[str]]


def edited_parts(old_text: str, old: ModuleIndex, new_text: str, new: ModuleIndex) -> set[Hashable] | None:
    """Those that differ, as an index names them to `on_read`. None if more than bodies have changed."""
    before, after = _parts(old_text, old), _parts(new_text, new)
    if before.outline != after.outline:
        return None
    edited: set[Hashable] = {EVERY_BODY}
    for at, (one, other) in enumerate(zip(before.bodies, after.bodies, strict=True)):
        for index in (old, new) if one != other else ():
            if says_global(index.functions[at]):
                return None
            edited.update(index.parts_in(index.functions[at]))
    return edited


def _parts(text: str, index: ModuleIndex) -> _Parts:
    lines, done = text.split("\n"), 0
    parts = _Parts([], [])
    for function in index.functions:
        start, end = function.body.line - 1, function.end_line or 0
        if done <= start < end and lines[start][: function.body.column].isspace():
            parts.outline.append(_trimmed(lines[done:start]))
            parts.bodies.append(lines[start:end])
            done = end
        else:  # as in `def f(): pass`, which stays in the outline
            parts.outline.append(None)
            parts.bodies.append([])
    parts.outline.extend((_trimmed(lines[done:]), list(_imports(index))))
    return parts


def _trimmed(lines: list[str]) -> list[str]:
    code = [at for at, line in enumerate(lines) if not _is_sure_to_be_idle(line)]
    return lines[code[0] : code[-1] + 1] if code else []


def _is_sure_to_be_idle(line: str) -> bool:
    """For a line at either end of some code. One with a quote might close a string."""
    return line.lstrip()[:1] in ("", "#") and '"' not in line and "'" not in line


def _imports(index: ModuleIndex) -> Iterator[Hashable]:
    return ((type(statement), *modules_in(statement)) for statement in index.tree.imports)
