"""The columns of a node, counted in characters."""

from __future__ import annotations

import re
from functools import cached_property

from mypy.nodes import FuncDef, Node

from casewise.analysis.syntax.index import ModuleIndex
from casewise.check.outline import Outline
from casewise.errors import SourceError
from casewise.schema.parsing import parse


class Positions:
    """mypy's parser miscounts after a character that is not ASCII. A copy without any is counted instead."""

    def __init__(self, outline: Outline, index: ModuleIndex) -> None:
        self._outline = outline
        self._index = index

    def placed(self, node: Node) -> Node:
        """The node, or its twin in the copy."""
        lines = self._outline.lines[node.line - 1 : node.end_line]
        if all(line.isascii() for line in lines) or node not in self._index.places or self._copy is None:
            return node
        root = self._index.unit(node).root
        function = (
            self._copy.functions[self._index.functions.index(root)] if isinstance(root, FuncDef) else None
        )
        unit = self._copy.walk(function) if function else self._copy.top_level
        return unit.nodes[self._index.places[node][2]]

    @cached_property
    def _copy(self) -> ModuleIndex | None:
        try:
            return ModuleIndex(parse(self._outline.path, re.sub(r"[^\0-\x7f]", "_", self._outline.text)))
        except SourceError:
            return None
