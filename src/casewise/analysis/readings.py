"""The ways to read an expression as an aspect of something else.

After `kind = order.WhichOneof("payment")`, `kind` is itself, and also the case of `order` as it was then.
"""

from __future__ import annotations

from typing import NamedTuple

from mypy import nodes
from mypy.nodes import Expression, MemberExpr, NameExpr

from casewise.analysis.calls import Calls
from casewise.flow.paths import ANY_ITEM, Path, Steps, path_of, split
from casewise.flow.reaching import Reaching
from casewise.model.aspects import Aspect, Way
from casewise.model.values import Constant, Parameter
from casewise.syntax.graph import Point
from casewise.syntax.index import ModuleIndex

_DEEPEST = 12


class Reading(NamedTuple):
    expr: Expression | None  # None where only a path stands for it
    path: Path | None
    at: Point
    aspects: tuple[Aspect, ...]  # innermost first
    is_pieced: bool = False  # `a.b.c`, from `x = a.b` at this point and `x.c` later
    steps: Steps = ()  # that a helper takes from `expr`, as `self.order` for `self.kind()`
    is_filtered: bool = False  # a helper on the way may raise for some cases


class Readings:
    def __init__(self, index: ModuleIndex, reaching: Reaching, calls: Calls) -> None:
        self._index = index
        self._reaching = reaching
        self._calls = calls
        self._found: dict[Expression, list[Reading]] = {}

    def of(self, expr: Expression) -> list[Reading]:
        """Outermost first: for `kind.lower()`, itself, then `kind`, then what `kind` was assigned."""
        if expr not in self._found:
            self._found[expr] = self._read(expr) if expr in self._index.places else []
        return self._found[expr]

    def _read(self, expr: Expression) -> list[Reading]:
        index = self._index
        found: list[Reading] = []
        aspects: tuple[Aspect, ...] = ()
        further: Steps = ()
        is_filtered = False
        while len(found) < _DEEPEST:
            if isinstance(expr, nodes.AssignmentExpr):
                binding = index.targets[expr.target]
                found.append(Reading(None, Path(binding.variable, further), binding, aspects))
                expr = expr.value
                continue
            start, steps = split(expr, index)
            name = start if isinstance(start, NameExpr) and start in index.variables else None
            path = Path(index.variable(name), steps + further) if name and ANY_ITEM not in steps else None
            found.append(Reading(expr, path, index.point(expr), aspects, False, further, is_filtered))
            value = self._reaching.value_of(name) if name and path else None
            if value and not steps and not further:
                expr = value
                continue
            if value and path and _are_attributes(path.steps) and (origin := path_of(value, index)):
                found.append(
                    Reading(None, origin.then(*path.steps), index.point(value), aspects, is_pieced=True)
                )
            if further:
                break
            if inner := self._calls.aspect(expr) or self._in_pair(expr):
                expr, aspects = inner[0], aspects if inner[1].way is Way.SAME else (inner[1], *aspects)
            elif told := self._told(expr):
                expr, further, aspects = told.expr or expr, told.steps, told.aspects + aspects
                is_filtered |= told.is_filtered
            else:
                break
        return found

    def _in_pair(self, expr: Expression) -> tuple[Expression, Aspect] | None:
        """`pair[0]`, and `name` after `name, value = pair`, where the pair tells a case."""
        if isinstance(expr, nodes.IndexExpr) and isinstance(expr.index, nodes.IntExpr):
            item: tuple[Expression, int] | None = expr.base, expr.index.value
        else:
            is_local = isinstance(expr, NameExpr) and expr in self._index.variables
            item = self._reaching.item_of(expr) if isinstance(expr, NameExpr) and is_local else None
        return (item[0], Aspect(Way.ITEM, Constant(item[1]))) if item and self.is_pair(item[0]) else None

    def is_pair(self, expr: Expression) -> bool:
        """Whether it is the name of the arm that is set, with its value."""
        is_local = isinstance(expr, NameExpr) and expr in self._index.variables
        call = self._reaching.value_of(expr) if isinstance(expr, NameExpr) and is_local else expr
        found = self._calls.aspect(call) if isinstance(call, nodes.CallExpr) else None
        return found is not None and found[1].way is Way.CASE_AND_VALUE

    def _told(self, expr: Expression) -> Reading | None:
        """Sees through a helper or a property that returns an aspect of what it is given."""
        found = self._calls.told(expr)
        if found is None:
            return None
        arguments, told = found[0].arguments, found[1]
        aspects = []
        for aspect in told.aspects:
            if isinstance(aspect.operand, Parameter):
                if aspect.operand.name not in arguments:
                    return None
                aspect = aspect._replace(operand=arguments[aspect.operand.name])
            aspects.append(aspect)
        subject = arguments.get(told.part.parameter)
        if subject is None:
            return None
        point = self._index.point(subject)
        return Reading(subject, None, point, tuple(aspects), False, told.part.steps, told.is_filtered)

    def is_stable(self, expr: Expression) -> bool:
        """Whether reading it twice gives one object. A property may make or fetch another each time."""
        while isinstance(expr, MemberExpr | nodes.IndexExpr):
            if isinstance(expr, MemberExpr) and self._calls.invocation(expr):
                told = self._told(expr)
                if told is None or told.aspects:
                    return False
            expr = expr.expr if isinstance(expr, MemberExpr) else expr.base
        return True


def _are_attributes(steps: Steps) -> bool:
    return all(isinstance(step, str) for step in steps)
