"""Tells which expressions stand for the same object, as far as its type is concerned."""

from __future__ import annotations

from collections.abc import Hashable

from mypy import nodes
from mypy.nodes import Expression, NameExpr

from casewise.analysis.engine import Analysis
from casewise.flow.paths import Steps, split

_MOST_ALIASES = 4

Identity = tuple[Hashable, Steps]


def identity(expr: Expression, analysis: Analysis) -> Identity:
    """The assignments that its first name may see, not the name: one variable may hold two types in turn."""
    index = analysis.index
    if _is_slice(expr):
        return expr, ()  # `rows[a:b]` is a new list, and none of the things that `rows[i]` is
    start, steps = split(expr.value if isinstance(expr, nodes.AssignmentExpr) else expr, index)
    for _ in range(_MOST_ALIASES):
        if not isinstance(start, NameExpr) or start not in index.variables:
            break
        value = analysis.reaching.value_of(start)
        if value is None:
            return frozenset(analysis.reaching.seen_by(start).bindings) or index.variable(start), steps
        if _is_slice(value):
            return value, steps
        start, first_steps = split(value, index)
        steps = first_steps + steps
    return start, steps


def _is_slice(expr: Expression) -> bool:
    return isinstance(expr, nodes.IndexExpr) and isinstance(expr.index, nodes.SliceExpr)
