"""Answers questions about the syntax of one module. A function is walked when first needed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from itertools import chain
from typing import cast

from mypy import nodes
from mypy.nodes import FuncDef, MypyFile, NameExpr, Node, Statement
from mypy.traverser import NameAndMemberCollector
from mypy.types import CallableType, Type

from casewise.syntax.graph import Point
from casewise.syntax.nesting import says_global, statements_in
from casewise.syntax.scopes import Scope, Variable
from casewise.syntax.statements import Walker
from casewise.syntax.unit import Body, Records, Unit

# The parts of a module's bodies: one of these, a function by its name, or the reads of a global by `(name,)`.
EVERY_BODY = 0
_ANNOTATED_ATTRIBUTES = 1


class ModuleIndex(Records):
    def __init__(self, tree: MypyFile, on_read: Callable[[Hashable], None] = lambda part: None) -> None:
        """`on_read` is told which parts of the bodies an answer rests on, so get at bodies only from here."""
        super().__init__()
        self.on_read = on_read
        self.tree = tree
        self.path = tree.path
        self.scope = Scope(tree, None, runs_later=True)
        self.top_level = Unit(tree)
        self._units: dict[Node, Unit] = {}
        self._knows_global_bindings = False
        self._attribute_annotations: dict[nodes.ClassDef, dict[str, Type]] = {}
        self._names_used: frozenset[str] | None = None
        walker = Walker(self, self.top_level, self.scope)
        walker.visit_all(tree.defs)
        walker.finish()

    def walk(self, function: FuncDef) -> Unit:
        """The unit of an outermost function."""
        self.on_read(self.names.get(function, ""))  # the copy that mypy makes of a function has no name
        return self._walk(function)

    def parts_in(self, function: FuncDef) -> Iterator[Hashable]:
        """Those that an edit of an outermost function changes."""
        unit = self._walk(function)
        yield self.names[function]
        variables = (self.variables.get(node) for node in unit.nodes if type(node) is NameExpr)
        yield from ((variable.name,) for variable in variables if variable and variable.is_global)
        if unit.annotated_attributes:
            yield _ANNOTATED_ATTRIBUTES

    def _walk(self, function: FuncDef) -> Unit:
        if function not in self._units:
            unit = Unit(function)
            walker = Walker(self, unit, self.scope)
            walker.function_body(function)
            walker.finish()
            self._units[function] = unit  # only now, since a walk that is too deep leaves it half done
        return self._units[function]

    def dispose(self) -> None:
        """Breaks its cycles, so that it is freed without a collection, which takes seconds in a large run."""
        inside = (statements_in(function) for function in self.functions if function not in self._units)
        for function in chain(self.definitions.values(), *inside):
            for signature in (function.type, function.unanalyzed_type) if type(function) is FuncDef else ():
                if isinstance(signature, CallableType):
                    signature.definition = None
        self.dispose_of_records()

    def dispose_of_records(self) -> None:
        """The same for a tree that others go on using, as mypy does."""
        for scope in (self.scope, *self.scopes.values()):
            for variable in scope.variables.values():
                variable.bindings.clear()
            vars(scope).clear()
        for unit in (self.top_level, *self._units.values()):
            vars(unit).clear()
        vars(self).clear()

    def units(self) -> list[Unit]:
        self.on_read(EVERY_BODY)
        return [self.top_level, *map(self._walk, self.functions)]

    def unit_at(self, position: int) -> Unit:
        """The one at that position in `units`. What the functions use bears on the top level."""
        return self.walk(self.functions[position - 1]) if position else self.units()[0]

    def names_used(self) -> frozenset[str]:
        """Those of all the variables and attributes that the module reads or writes."""
        self.on_read(EVERY_BODY)
        if self._names_used is None:
            self.tree.accept(found := NameAndMemberCollector())  # far quicker than walking each function
            names = {node.name for node in found.name_exprs}
            self._names_used = frozenset(names.union(node.name for node in found.member_exprs))
        return self._names_used

    def definition(self, name: str) -> FuncDef | nodes.ClassDef | None:
        """By the name that `names` has for it."""
        outermost = self.definitions.get(name.partition("/")[0])
        if isinstance(outermost, FuncDef):
            self.on_read(self.names[outermost])
            if "/" in name:
                self._walk(outermost)
        return self.definitions.get(name)

    def body(self, function: FuncDef) -> Body:
        self.unit_of_body(function)
        return self.bodies[function]

    def unit_of_body(self, function: FuncDef) -> Unit:
        around = self.unit(function)
        return self.walk(function) if around is self.top_level else around

    def scope_around(self, definition: Node) -> Scope:
        scopes = (self.scopes[above] for above, _ in self.ancestors(definition) if above in self.scopes)
        return next(scopes, self.scope)

    def class_of(self, owner: Node) -> Scope | None:
        """The body of the class that `self`, `cls` or the name of a class in this module stands for."""
        bindings = self.variable(owner).bindings if isinstance(owner, NameExpr) else []
        if len(bindings) != 1:
            return None
        node, function = bindings[0].node, bindings[0].scope.node
        if isinstance(function, FuncDef) and function in self.places and function.arguments[:1] == [node]:
            node = self.scope_around(function).node
        return self.scopes.get(node) if isinstance(node, nodes.ClassDef) else None

    def methods(self, definition: nodes.ClassDef) -> list[FuncDef]:
        variables = self.scopes[definition].variables.values()
        return [
            one.node for variable in variables for one in variable.bindings if isinstance(one.node, FuncDef)
        ]

    def attribute_annotations(self, definition: nodes.ClassDef) -> dict[str, Type]:
        """Those that its methods give, as in `self.order: Order = made`."""
        self.on_read(_ANNOTATED_ATTRIBUTES)
        if definition not in self._attribute_annotations:
            around = self.unit(definition)
            units = map(self._walk, self.methods(definition)) if around is self.top_level else [around]
            self._attribute_annotations[definition] = {
                target.name: annotation
                for unit in units
                for target, annotation in unit.annotated_attributes
                if self.class_of(target.expr) is self.scopes[definition]
            }
        return self._attribute_annotations[definition]

    def unit(self, node: Node) -> Unit:
        return cast(Unit, self.point(node).graph)

    def parent(self, node: Node) -> Node:
        return self.places[node][0]

    def point(self, node: Node) -> Point:
        return self.places[node][1]

    def ancestors(self, node: Node) -> Iterator[tuple[Node, Node]]:
        """Each ancestor, with its child on the way up."""
        while place := self.places.get(node):
            yield place[0], node
            node = place[0]

    def descendants(self, node: Node) -> Iterator[Node]:
        """The node and all below it."""
        inside = {node}
        yield node
        order = self.unit(node).nodes
        for position in range(self.places[node][2] + 1, len(order)):
            if self.parent(order[position]) not in inside:
                return
            inside.add(order[position])
            yield order[position]

    def between(self, first: Node, last: Node) -> list[Node]:
        """The nodes after one statement, up to the end of a later one."""
        start, end = (self.places[node][2] + sum(1 for _ in self.descendants(node)) for node in (first, last))
        return self.unit(first).nodes[start:end]

    def statement(self, node: Node) -> Node:
        """The statement that an expression is part of."""
        return next((above for above, _ in self.ancestors(node) if isinstance(above, Statement)), node)

    def variable(self, name: NameExpr) -> Variable:
        variable = self.variables.get(name) or self.targets[name].variable
        return self.with_all_bindings(variable) if variable.is_global else variable

    def with_all_bindings(self, variable: Variable) -> Variable:
        """Walks the functions that say `global`, which may rebind what the module assigned."""
        if not self._knows_global_bindings and variable.is_global and any(b.value for b in variable.bindings):
            self._knows_global_bindings = True
            for function in self.functions:
                if says_global(function):
                    self._walk(function)
        return variable

    def all_reads(self, variable: Variable) -> list[NameExpr]:
        if variable.is_global:
            self.on_read((variable.name,))
            for function in self.functions if len(self._units) < len(self.functions) else ():
                self._walk(function)
        return variable.reads
