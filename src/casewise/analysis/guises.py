"""A raw message has no class to name in an annotation, so code that hands one around names its wrapper."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from mypy.nodes import AssignmentStmt, FuncDef, MemberExpr, ReturnStmt, YieldExpr

from casewise.model.library import Libraries
from casewise.model.values import Instance, Items, Values
from casewise.schema.ids import TypeId
from casewise.syntax.index import ModuleIndex
from casewise.syntax.shapes import callee_name
from casewise.syntax.usage import call_of


def with_raw_too(declared: Values, is_doubted: Callable[[TypeId], bool], libraries: Libraries) -> Values:
    """What an annotation means if the wrappers that are doubted may as well be raw."""
    doubted = list(declared)
    for at, value in enumerate(declared):
        guises = libraries.by_name[value.library].guises if isinstance(value, Instance) else None
        if isinstance(value, Items):
            doubted[at] = replace(value, elements=with_raw_too(value.elements, is_doubted, libraries))
        elif isinstance(value, Instance) and guises and is_doubted(value.type):
            doubted[at] = replace(value, type=value.type._replace(library=guises.either))
    return tuple(doubted)


def keeps_raw_messages(index: ModuleIndex, libraries: Libraries) -> bool:
    """Whether a module unwraps one for its own use: `raw = order._pb`, but not `MessageToDict(order._pb)`."""
    attributes = [node for unit in index.units() for node in unit.nodes if type(node) is MemberExpr]
    calls = (call_of(node, index) for node in attributes if node.name in libraries.unwrappers)
    unwrapped = [*(node for node in attributes if node.name in libraries.unwrapping), *filter(None, calls)]
    own = {one.name for one in index.definitions.values() if isinstance(one, FuncDef)}
    return any(
        isinstance(user, AssignmentStmt | ReturnStmt | YieldExpr) or callee_name(user) in own
        for user in map(index.parent, unwrapped)
    )
