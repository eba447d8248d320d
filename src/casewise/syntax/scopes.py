"""Scopes, their variables, and the places that bind them."""

from __future__ import annotations

from dataclasses import dataclass, field

from mypy.nodes import Argument, ClassDef, Expression, NameExpr, Node
from mypy.types import Type, UnboundType

from casewise.syntax.graph import Point, Route


class Scope:
    def __init__(self, node: Node, parent: Scope | None, *, runs_later: bool) -> None:
        self.node = node
        self.parent = parent
        self.frame: Scope = parent.frame if parent and not runs_later else self
        self.module: Scope = parent.module if parent else self
        self.variables: dict[str, Variable] = {}
        self.outer_names: dict[str, Scope] = {}  # where to look for those declared global or nonlocal

    def declare(self, name: str) -> None:
        if name not in self.variables and name not in self.outer_names:
            self.variables[name] = Variable(name, self, self.parent is None)

    def lookup(self, name: str) -> Variable:
        """A builtin, or a name from a star import, is a variable of the module with no binding."""
        scope = self
        while outer := scope.parent:
            if scope is self or not isinstance(scope.node, ClassDef):
                if name in scope.variables:
                    return scope.variables[name]
                outer = scope.outer_names.get(name, outer)
            scope = outer
        scope.declare(name)
        return scope.variables[name]


@dataclass(eq=False, slots=True)
class Variable:
    name: str
    scope: Scope
    is_global: bool
    bindings: list[Binding] = field(default_factory=list)
    reads: list[NameExpr] = field(default_factory=list)
    captured: bool = False  # used by code that runs at another time
    rebound_elsewhere: bool = False  # by such code


class Binding(Point):
    """The point at which a name has just been bound."""

    __slots__ = ("annotation", "name", "node", "route", "scope", "value")

    def __init__(
        self,
        before: Point,
        name: str,
        node: Node,  # a name, a parameter, an import or a definition
        scope: Scope,
        value: Expression | None,
        route: Route,
        annotation: Type | None,
    ) -> None:
        Point.__init__(self, before.graph, before)
        self.name = name
        self.node = node
        self.scope = scope
        self.value = value
        self.route = route
        self.annotation = annotation

    @property
    def variable(self) -> Variable:
        return self.scope.lookup(self.name)

    @property
    def whole_value(self) -> Expression | None:
        """`value` in a plain `name = value`."""
        return None if self.route else self.value

    @property
    def only_declares(self) -> bool:
        """`name: Type`, with no value."""
        return isinstance(self.node, NameExpr) and self.value is None and self.annotation is not None

    @property
    def is_type_alias(self) -> bool:
        return (
            isinstance(self.annotation, UnboundType)
            and self.annotation.name.rpartition(".")[2] == "TypeAlias"
        )

    @property
    def defaults_to_none(self) -> bool:
        """A parameter that does, whatever its annotation says."""
        default = self.node.initializer if isinstance(self.node, Argument) else None
        return isinstance(default, NameExpr) and default.name == "None"
