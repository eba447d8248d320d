"""Picks the functions, and the nodes in them, that the lines which mention a type can bear on."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from mypy import nodes
from mypy.nodes import Node
from mypy.patterns import ClassPattern

from casewise.analysis.syntax.calls import callee_name
from casewise.analysis.syntax.graph import Bound
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.unit import Unit


def selected(index: ModuleIndex, lines: list[int] | None) -> Iterator[tuple[Unit, Sequence[Node]]]:
    """`lines` are sorted, or None for all."""
    for function in (None, *index.functions):
        if lines is None or (function and _is_method_of_listed_class(function, index, lines)):
            unit = index.walk(function) if function else index.top_level
            yield unit, unit.nodes
            continue
        first, last = (function.line, function.end_line or function.line) if function else (0, lines[-1])
        own = lines[bisect_left(lines, first) : bisect_left(lines, last + 1)]
        if own:
            unit = index.walk(function) if function else index.top_level
            sites = unit.nodes if unit.has_guards else _on_lines(unit, _spread(unit, set(own)))
            # With a guard or a test of its type, any variable may turn out to be a message.
            yield unit, unit.nodes if any(map(_tests_a_type, sites)) else sites


def _is_method_of_listed_class(function: nodes.FuncDef, index: ModuleIndex, lines: list[int]) -> bool:
    """In an enum's methods, `self` is a member."""
    owner = next((above for above, _ in index.ancestors(function) if isinstance(above, nodes.ClassDef)), None)
    at = bisect_left(lines, owner.line) if owner else len(lines)
    return owner is not None and lines[at : at + 1] == [owner.line]


def _tests_a_type(node: Node) -> bool:
    return isinstance(node, ClassPattern) or callee_name(node) in ("isinstance", "type")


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
