"""The ways to read an expression as an aspect of something else.

After `kind = order.WhichOneof("payment")`, `kind` is itself, and also `WhichOneof` of `order` as it was then.
"""

from __future__ import annotations

from typing import NamedTuple

from mypy import nodes
from mypy.nodes import Expression

from casewise.analysis.flow.paths import ANY_ITEM, Path, path_of, split
from casewise.analysis.flow.reaching import Reaching
from casewise.analysis.syntax.calls import callee_name, only_argument
from casewise.analysis.syntax.graph import Point
from casewise.analysis.syntax.index import ModuleIndex

ATTRIBUTES = frozenset({"name", "value"})
METHODS = frozenset({"getNumber", "ordinal", "toString", "lower", "upper"})
MESSAGE_METHODS = frozenset({"WhichOneof", "HasField"})
CLASS_METHODS = frozenset({"Name", "of"})
_DEEPEST = 12


class Aspect(NamedTuple):
    name: str
    operand: Expression | None = None  # a message method's argument, a class method's class, or a default


class Reading(NamedTuple):
    expr: Expression | None  # None where only a path stands for it
    path: Path | None
    at: Point
    aspects: tuple[Aspect, ...]  # innermost first
    is_pieced: bool = False  # `a.b.c`, from `x = a.b` at this point and `x.c` later


def readings(expr: Expression, index: ModuleIndex, reaching: Reaching) -> list[Reading]:
    """From the expression itself inwards."""
    found: list[Reading] = []
    aspects: tuple[Aspect, ...] = ()
    while len(found) < _DEEPEST:
        if isinstance(expr, nodes.AssignmentExpr):
            binding = index.targets[expr.target]
            found.append(Reading(None, Path(binding.variable), binding.point, aspects))
            expr = expr.value
            continue
        if isinstance(expr, nodes.CallExpr) and callee_name(expr) == "cast" and len(expr.args) == 2:
            expr = expr.args[1]
            continue
        start, steps = split(expr, index)
        named = isinstance(start, nodes.NameExpr) and start in index.variables and ANY_ITEM not in steps
        path = Path(index.variable(start), steps) if named and isinstance(start, nodes.NameExpr) else None
        found.append(Reading(expr, path, index.point(expr), aspects))
        value = reaching.value_of(start) if path and isinstance(start, nodes.NameExpr) else None
        if value and not steps:
            expr = value
            continue
        if value and all(isinstance(step, str) for step in steps) and (origin := path_of(value, index)):
            found.append(Reading(None, origin.then(*steps), index.point(value), aspects, is_pieced=True))
        inner = aspect_of(expr)
        if inner is None:
            break
        expr, aspects = inner[0], (inner[1], *aspects)
    return found


def aspect_of(expr: Expression) -> tuple[Expression, Aspect] | None:
    match expr:
        case nodes.MemberExpr() if expr.name in ATTRIBUTES:
            return expr.expr, Aspect(expr.name)
        case nodes.CallExpr(callee=nodes.MemberExpr() as method):
            argument = only_argument(expr)
            if method.name in METHODS and not expr.args:
                return method.expr, Aspect(method.name)
            if method.name in MESSAGE_METHODS and argument:
                return method.expr, Aspect(method.name, argument)
            if method.name in CLASS_METHODS and argument:
                return argument, Aspect(method.name, method.expr)
        case nodes.CallExpr(callee=nodes.NameExpr(name="str"), args=[inner]):
            return inner, Aspect("str")
        case nodes.OpExpr(op="or", right=nodes.StrExpr() as default):
            return expr.left, Aspect("or", default)
        case nodes.ComparisonExpr(operators=["in" | "not in" as operator], operands=[name, message]):
            return message, Aspect(operator, name)
    return None
