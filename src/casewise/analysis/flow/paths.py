"""Names for the objects that code reaches, such as `self.items[i].body`."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import Expression, IndexExpr, MemberExpr, NameExpr

from casewise.analysis.syntax.calls import callee_name, only_reads, receiver
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.scopes import Variable
from casewise.schema.python_enums import UNKNOWN, literal


class Item(NamedTuple):
    """A subscript: a constant, or a variable plus a constant."""

    variable: Variable | None
    constant: Hashable


ANY_ITEM = Item(None, UNKNOWN)


class Path(NamedTuple):
    root: Variable
    steps: tuple[str | Item, ...] = ()

    def then(self, *steps: str | Item) -> Path:
        return Path(self.root, self.steps + steps)

    def variables(self) -> list[Variable]:
        return [
            self.root,
            *(step.variable for step in self.steps if isinstance(step, Item) and step.variable),
        ]

    def prefixes(self) -> list[Path]:
        """From the root to the whole path."""
        return [Path(self.root, self.steps[:length]) for length in range(len(self.steps) + 1)]

    def with_any_items(self) -> Path:
        return Path(self.root, tuple(step if isinstance(step, str) else ANY_ITEM for step in self.steps))


class Handle(NamedTuple):
    """A way to an object that code could change. All subscripts count as one, as any two may be equal."""

    path: Path
    exact: bool  # if not, it is a part of the object at the path, or holds one


def split(expr: Expression, index: ModuleIndex) -> tuple[Expression, tuple[str | Item, ...]]:
    """The start of a chain of attributes and subscripts, and its steps."""
    steps: list[str | Item] = []
    while True:
        if isinstance(expr, MemberExpr):
            steps.append(expr.name)
            expr = expr.expr
        elif isinstance(expr, IndexExpr):
            steps.append(_item(expr.index, index))
            expr = expr.base
        else:
            return expr, tuple(reversed(steps))


def path_of(expr: Expression, index: ModuleIndex) -> Path | None:
    start, steps = split(expr, index)
    return (
        Path(index.variable(start), steps) if isinstance(start, NameExpr) and ANY_ITEM not in steps else None
    )


def handles(expr: Expression, index: ModuleIndex) -> Iterator[Handle]:
    """The objects that the result of an expression may be, or give access to."""
    start, steps = split(expr, index)
    if isinstance(start, NameExpr):
        yield Handle(Path(index.variable(start), steps).with_any_items(), True)
        return
    for part in _parts(start):
        for handle in handles(part, index):
            if not _is_shared(handle.path.root) or not isinstance(start, nodes.CallExpr):
                yield Handle(handle.path, False)


def _parts(expr: Expression) -> list[Expression]:
    match expr:
        case nodes.CallExpr():
            if only_reads(expr):
                return []
            return expr.args if callee_name(expr) == "super" else [receiver(expr) or expr.callee, *expr.args]
        case nodes.TupleExpr() | nodes.ListExpr() | nodes.SetExpr():
            return expr.items
        case nodes.DictExpr():
            return [value for _, value in expr.items]
        case nodes.ConditionalExpr():
            return [expr.if_expr, expr.else_expr]
        case nodes.OpExpr() if expr.op in ("and", "or", "+", "|"):
            return [expr.left, expr.right]
        case nodes.AssignmentExpr():
            return [expr.value]
        case nodes.StarExpr() | nodes.AwaitExpr():
            return [expr.expr]
        case nodes.ListComprehension() | nodes.SetComprehension():
            return [expr.generator]
        case nodes.GeneratorExpr():
            return [expr.left_expr]
        case nodes.DictionaryComprehension():
            return [expr.value]
    return []


def _is_shared(variable: Variable) -> bool:
    """Two results of `module.make()` are not related through `module`."""
    return variable.is_global or isinstance(variable.bindings[0].node, nodes.ImportBase | nodes.ClassDef)


def _item(key: Expression, index: ModuleIndex) -> Item:
    match key:
        case NameExpr():
            return Item(index.variable(key), 0)
        case nodes.OpExpr(op="+" | "-", left=NameExpr() as name, right=nodes.IntExpr() as offset):
            return Item(index.variable(name), offset.value if key.op == "+" else -offset.value)
    return Item(None, literal(key))
