"""Picks the functions, and the nodes in them, that the lines which mention a type can bear on."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from mypy import nodes
from mypy.nodes import Node

from casewise.analysis.syntax.graph import Bound
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.unit import Unit


def selected(index: ModuleIndex, lines: list[int] | None) -> Iterator[tuple[Unit, Sequence[Node]]]:
    """`lines` are sorted, or None for all."""
    for function in (None, *index.functions):
        if lines is None:
            unit = index.walk(function) if function else index.top_level
            yield unit, unit.nodes
            continue
        first, last = (function.line, function.end_line or function.line) if function else (0, lines[-1])
        own = lines[bisect_left(lines, first) : bisect_left(lines, last + 1)]
        if own:
            unit = index.walk(function) if function else index.top_level
            # Where a function has guards, any variable may turn out to be a message.
            yield unit, unit.nodes if unit.has_guards else _on_lines(unit, _spread(unit, set(own)))


def _spread(unit: Unit, lines: set[int]) -> set[int]:
    """Adds the lines that read what is assigned on them."""
    followed = set()
    for binding in (point.binding for point in unit.points if isinstance(point, Bound)):
        is_typed_parameter = isinstance(binding.node, nodes.Argument) and binding.annotation
        if not is_typed_parameter and not isinstance(binding.node, nodes.NameExpr):
            continue
        parts = [part for part in (binding.node, binding.value, binding.annotation) if part and part.line > 0]
        if any(not lines.isdisjoint(range(part.line, (part.end_line or part.line) + 1)) for part in parts):
            variable = binding.variable
            if variable not in followed:
                followed.add(variable)
                lines.update(read.line for read in variable.reads)
    return lines


def _on_lines(unit: Unit, lines: set[int]) -> list[Node]:
    return [
        node
        for node in unit.nodes
        if node.line in lines
        or (node.end_line != node.line and not lines.isdisjoint(range(node.line, (node.end_line or 0) + 1)))
    ]
