"""What the walks record."""

from __future__ import annotations

from mypy.nodes import Expression, FuncDef, ImportBase, NameExpr, Node

from casewise.analysis.syntax.graph import Graph, Point, Stored
from casewise.analysis.syntax.scopes import Binding, Scope, Variable


class Unit(Graph):
    """An outermost function with all that is nested in it, or a module without its functions' bodies."""

    def __init__(self, root: Node) -> None:
        super().__init__()
        self.root = root
        self.nodes: list[Node] = []  # each before its children
        self.has_guards = False
        self.names_set: set[str | None] = set()  # attributes that are written, and keywords of calls


class Records:
    """The tables of one module, which the walk of each unit adds to."""

    def __init__(self) -> None:
        # The parent, the point just before the node, and its position in `Unit.nodes`.
        self.places: dict[Node, tuple[Node, Point, int]] = {}
        self.variables: dict[NameExpr, Variable] = {}
        self.scopes: dict[Node, Scope] = {}
        self.targets: dict[NameExpr, Binding] = {}
        self.bindings_from: dict[Expression, list[Binding]] = {}
        self.stores: dict[Expression, Stored] = {}
        self.written: set[Expression] = set()  # `a.b` and `a.b.c` in `a.b.c = 1` or `a.b.c.append(1)`
        # Where a condition or a pattern is true and where false. A `match` is false if no case took it.
        self.outcomes: dict[Node, tuple[Point, Point]] = {}
        self.imports: list[ImportBase] = []
        self.functions: list[FuncDef] = []  # the outermost ones
