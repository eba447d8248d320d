"""Spells `Enum("Color", "RED GREEN")` as the class statement that it stands for."""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import CallExpr, ClassDef, Expression, NameExpr, StrExpr


def as_class(call: Expression) -> ClassDef | None:
    """None unless the call gives only a name and literal members."""
    if not isinstance(call, CallExpr) or call.arg_kinds != [nodes.ARG_POS] * 2:
        return None
    name, members = call.args[0], _members(call.args[1])
    if not isinstance(name, StrExpr) or not all(isinstance(key, StrExpr) for key, _ in members):
        return None
    body: list[nodes.Statement] = [
        nodes.AssignmentStmt([NameExpr(key.value)], value)
        for key, value in members
        if isinstance(key, StrExpr)
    ]
    return ClassDef(name.value, nodes.Block(body))


def _members(names: Expression) -> list[tuple[Expression | None, Expression]]:
    auto = CallExpr(NameExpr("auto"), [], [], [])
    if isinstance(names, StrExpr):
        return [(StrExpr(name), auto) for name in names.value.replace(",", " ").split()]
    if isinstance(names, nodes.DictExpr):
        # In a class body, a name on the right would be taken for an earlier member.
        return [(None if isinstance(value, NameExpr) else key, value) for key, value in names.items]
    items = names.items if isinstance(names, nodes.ListExpr | nodes.TupleExpr) else []
    pairs = [item.items if isinstance(item, nodes.TupleExpr) else [item, auto] for item in items]
    return [
        (pair[0], pair[1]) if len(pair) == 2 and not isinstance(pair[1], NameExpr) else (None, auto)
        for pair in pairs
    ]
