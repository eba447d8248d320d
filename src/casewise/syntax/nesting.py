"""The statements in a function, at a fraction of the cost of a walk."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from mypy import nodes
from mypy.nodes import FuncDef, Node

_INSIDE: dict[type, Callable[[Any], Iterable[Node | None]]] = {
    nodes.Block: lambda block: block.body,
    nodes.IfStmt: lambda node: (*node.body, node.else_body),
    nodes.TryStmt: lambda node: (node.body, *node.handlers, node.else_body, node.finally_body),
    nodes.MatchStmt: lambda node: node.bodies,
    nodes.Decorator: lambda node: (node.func,),
    nodes.ClassDef: lambda node: (node.defs,),
    **dict.fromkeys((nodes.ForStmt, nodes.WhileStmt), lambda loop: (loop.body, loop.else_body)),
    **dict.fromkeys((nodes.WithStmt, FuncDef), lambda node: (node.body,)),
}


def statements_in(function: FuncDef) -> list[Node | None]:
    """At any depth. None stands for a missing `else`."""
    found: list[Node | None] = [function.body]
    for statement in found:
        if inside := _INSIDE.get(type(statement)):
            found += inside(statement)
    return found


def says_global(function: FuncDef) -> bool:
    return nodes.GlobalDecl in map(type, statements_in(function))
