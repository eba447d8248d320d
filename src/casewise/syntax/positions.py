"""Where a node stands, with columns counted in characters."""

from __future__ import annotations

from functools import cached_property

from mypy.nodes import FuncDef, Node

from casewise.errors import SourceError
from casewise.syntax.index import ModuleIndex
from casewise.syntax.parsing import parse
from casewise.syntax.spans import Span


class Positions:
    """mypy's parser miscounts after a character that is not ASCII. A copy without any is counted instead."""

    def __init__(self, text: str, index: ModuleIndex) -> None:
        self._text = text
        self._index = index

    @cached_property
    def lines(self) -> list[str]:
        return self._text.split("\n")

    def span(self, node: Node) -> Span:
        if not all(line.isascii() for line in self.lines[node.line - 1 : node.end_line]):
            node = self._twin(node)
        end_column = node.column + 1 if node.end_column is None else node.end_column
        return Span(node.line, node.column + 1, node.end_line or node.line, end_column + 1)

    def _twin(self, node: Node) -> Node:
        if node not in self._index.places or self._copy is None:
            return node
        root, unit = self._index.unit(node).root, self._copy.top_level
        if isinstance(root, FuncDef):
            unit = self._copy.walk(self._copy.functions[self._index.functions.index(root)])
        return unit.nodes[self._index.places[node][2]]

    @cached_property
    def _copy(self) -> ModuleIndex | None:
        blanks = {ord(char): "_" for char in set(self._text) if not char.isascii()}
        try:
            return ModuleIndex(parse(self._index.path, self._text.translate(blanks), recover=True))
        except SourceError:  # `def f(α, β)` has become `def f(_, _)`  # noqa: RUF003
            return None
