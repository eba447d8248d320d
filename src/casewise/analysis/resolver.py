"""Works out what an expression is from its parts and from assignments, and lets the driver improve on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from mypy import nodes
from mypy.nodes import CallExpr, Expression, NameExpr, Node
from mypy.patterns import AsPattern, ClassPattern

from casewise.analysis import tables
from casewise.analysis.arithmetic import ARITHMETIC, arithmetic
from casewise.flow.handles import Effect
from casewise.flow.reaching import MOST_BINDINGS, Reaching
from casewise.model.driver import Driver
from casewise.model.library import Library, Schema, Semantics
from casewise.model.values import (
    DRIVER,
    MOCK,
    NONE,
    SOMETHING,
    Constant,
    Items,
    Mapped,
    Member,
    Plain,
    Record,
    Repeated,
    Table,
    Value,
    Values,
    each,
    kind_of,
    may_stand_for_a_stub,
    sole,
    union,
    widened,
    without_none,
)
from casewise.schema.enums import UNKNOWN
from casewise.schema.ids import TypeId
from casewise.schema.protobuf import SchemaFile
from casewise.syntax.graph import CAUGHT, EACH, ENTERED, Route
from casewise.syntax.index import ModuleIndex
from casewise.syntax.scopes import Binding, Variable
from casewise.syntax.shapes import literal

_DEEPEST = 60  # names and attributes followed in one question
_BOOL = (Plain("bool"),)
_KEYWORDS: dict[str, Values] = {str(value): (Constant(value),) for value in (None, True, False)}


class Resolver:
    def __init__(self, index: ModuleIndex, reaching: Reaching, driver: Driver) -> None:
        self.index = index
        self._reaching = reaching
        self._driver = driver
        self.libraries = driver.libraries
        self._semantics: dict[str, Semantics] = {**driver.libraries.by_name, DRIVER: driver}
        self._known: dict[Expression, Values] = {}
        self._refined: set[Expression] = set()  # those on which the driver had a say
        self._variables: dict[tuple[Binding, ...], Values] = {}
        self._crowded: dict[tuple[Binding, ...], Values] = {}
        self._depth = 0

    def forget(self, only: Iterable[Expression] | None = None) -> None:
        """Drop the answers that the driver may by now know better."""
        for expr in list(self._refined) if only is None else self._refined.intersection(only):
            self._refined.remove(expr)
            del self._known[expr]
        # Working these out anew for each read would take time quadratic in the assignments.
        self._variables = dict(self._crowded)

    def resolve(self, expr: Expression) -> Values:
        known = self._known.get(expr)
        if known is not None or self._depth > _DEEPEST:
            return known or ()
        self._known[expr] = ()  # for `node = node.child` in a loop
        self._depth += 1
        try:
            derive = self._derivations.get(type(expr))
            values = derive(self, expr) if derive else ()
            if len(values) != 1 or not values[0].is_static or type(values[0]) is Table:
                self._refined.add(expr)
                values = self._driver.refine(expr, values)
        finally:
            self._depth -= 1
        self._known[expr] = values
        return values

    def all_values(self) -> Iterable[Values]:
        """The answers so far."""
        return self._known.values()

    def constant(self, expr: Expression) -> Constant | Member | None:
        values = self.resolve(expr)
        return values[0] if len(values) == 1 and isinstance(values[0], Constant | Member) else None

    def schema(self, type_id: TypeId) -> Schema | None:
        return self._driver.schema(type_id)

    def schema_files(self, path: str) -> list[SchemaFile]:
        return self._driver.schema_files(path)

    def type_named(self, path: str, dotted_name: str) -> TypeId | None:
        return self._driver.type_named(path, dotted_name)

    def semantics(self, value: Value) -> Semantics:
        return self._semantics[value.library]

    def attribute(self, owners: Values, name: str) -> Values:
        if len(owners) == 1:  # the hottest case of `each`, spelled out
            return self._semantics[owners[0].library].attribute(owners[0], name, self)
        return each(owners, lambda owner: self._semantics[owner.library].attribute(owner, name, self))

    def item(self, owners: Values, key: Values) -> Values:
        return each(owners, lambda owner: self._semantics[owner.library].item(owner, key, self))

    def elements(self, owners: Values) -> Values:
        return each(owners, lambda owner: self._semantics[owner.library].element(owner, self))

    def follow(self, values: Values, route: Route) -> Values:
        for step in route:
            if isinstance(step, int):
                values = self.item(values, (Constant(step),))
            elif step == ENTERED:
                values = each(values, lambda manager: self.semantics(manager).entered(manager, self))
            elif step == CAUGHT:
                values = each(values, self._driver.instances)
            else:
                values = self.elements(values) if step == EACH else ()
        return values

    def library_effect(self, call: CallExpr) -> Effect | None:
        """What a call may change, if a library knows the callee."""
        callees = without_none(self.resolve(call.callee))
        effects = [self.semantics(callee).effect(callee, call, self) for callee in callees]
        if effects and effects[0] and effects.count(effects[0]) == len(effects):
            return effects[0]
        return None

    def is_filled_by_callee(self, argument: Expression) -> bool:
        """Whether a container is handed to a function of the checked code that puts something in it."""
        call = self.index.parent(argument)
        callee = sole(self.resolve(call.callee)) if isinstance(call, CallExpr) else None
        function = self._driver.invoked(callee) if callee else None
        signature = self._driver.signature(function.ref) if function else None
        if not (isinstance(call, CallExpr) and function and signature):
            return False
        names = [name for name, given in signature.bind(call, function.is_bound).items() if given is argument]
        return any(self._driver.fills(function.ref, name) for name in names)

    def of_variable(self, variable: Variable, bindings: tuple[Binding, ...], name: NameExpr) -> Values:
        """What a variable holds if any of these bindings may be the latest."""
        if not bindings:
            return self._driver.declared(name, None)
        if (known := self._variables.get(bindings)) is not None:
            return known
        self._variables[bindings] = ()  # for `items.append(f(items))`
        assigned = [binding for binding in bindings if not binding.only_declares] or bindings
        if len(assigned) == 1:
            values = self._bound(name, assigned[0])
        else:
            values = union(self._bound(name, binding) for binding in assigned)
        if any(map(tables.can_grow, values)):
            values = tables.after_changes(values, variable, self)
        if len(assigned) > 1 and not (len(values) == 1 and assigned[0].value is None):
            values = widened(values)
        self._variables[bindings] = values
        if len(bindings) > MOST_BINDINGS:
            self._crowded[bindings] = values
        return values

    def _bound(self, name: NameExpr, binding: Binding) -> Values:
        values = self.resolve(binding.value) if binding.value else ()
        if binding.route:
            values = self.follow(values, binding.route) or self._captured(binding.node, values)
        if (binding.value and not binding.annotation) or values == MOCK:
            return values
        if values and not binding.is_type_alias and all(map(_says_more_than_its_annotation, values)):
            return values
        declared = self._driver.declared(name, binding)
        if isinstance(binding.node, nodes.Argument) and not (binding.annotation and declared):
            declared = self._request(binding) or declared
        return union((declared, (NONE,))) if declared and binding.defaults_to_none else declared or values

    def _captured(self, name: Node, subjects: Values) -> Values:
        """For `card` in `case Oneof("card", card)`."""
        part = self.index.parent(name) if subjects and name in self.index.places else None
        pattern = self.index.parent(part) if isinstance(part, AsPattern) else None
        if not (
            part
            and isinstance(pattern, ClassPattern)
            and isinstance(self.index.parent(pattern), nodes.MatchStmt)
        ):
            return ()
        return each(subjects, lambda subject: self.semantics(subject).captured(subject, pattern, part, self))

    def served(self, function: Node) -> tuple[Library, Value] | None:
        """The RPC that a method implements."""
        owner = self.index.scope_around(function).node if function in self.index.places else None
        if (
            not isinstance(function, nodes.FuncDef)
            or not isinstance(owner, nodes.ClassDef)
            or not owner.base_type_exprs
        ):
            return None
        libraries = self._driver.libraries.by_name
        bases = ((libraries[base.library], base) for base in self._driver.library_bases(owner))
        return next(
            ((library, rpc) for library, base in bases if (rpc := library.served(base, function.name))), None
        )

    def _request(self, parameter: Binding) -> Values:
        function = parameter.scope.node
        given = function.arguments if isinstance(function, nodes.FuncDef) else []
        # With more parameters than the server passes, a decorator stands in between.
        found = self.served(function) if given[1:2] == [parameter.node] and len(given) <= 3 else None
        return found[0].request(found[1], self) if found else ()

    def _name(self, name: NameExpr) -> Values:
        if name.name in _KEYWORDS:
            return _KEYWORDS[name.name]
        index = self.index
        variable = index.variable(name)
        if variable.is_global and index.point(name).graph is not index.top_level:
            values = self._driver.of_global(variable)
            if values is not None:
                return values
        bindings = variable.bindings
        seen = (
            self._reaching.seen_at(variable, index.point(name)).bindings if bindings[1:] else tuple(bindings)
        )
        return self.of_variable(variable, seen, name)

    def _attribute(self, expr: nodes.MemberExpr) -> Values:
        owners = self.resolve(expr.expr)
        if (display := tables.class_table(expr, self.index)) and (
            own := tables.opened(self.resolve(display))
        ):
            return own
        return self.attribute(owners, expr.name) if owners else ()

    def _subscript(self, expr: nodes.IndexExpr) -> Values:
        owners = self.resolve(expr.base)
        if isinstance(expr.index, nodes.SliceExpr):
            return each(owners, self._sliced)
        values = self.item(owners, self.resolve(expr.index)) if owners else ()
        return widened(values) if len(values) > 1 else values

    def _sliced(self, owner: Value) -> Values:
        if isinstance(owner, Items | Record | Table | Repeated):
            return (Items(widened(self.semantics(owner).in_slice(owner, self))),)
        return (kind_of(owner),) if isinstance(kind_of(owner), Plain) else ()

    def _call(self, call: CallExpr) -> Values:
        callees = self.resolve(call.callee)
        results = callees and each(callees, lambda callee: self.semantics(callee).call(callee, call, self))
        if results or not all(map(may_stand_for_a_stub, callees)):
            return results
        told = (library.told_by_argument(call, self) for library in self.libraries.having("told_by_argument"))
        return next(filter(None, told), ())

    def _operation(self, expr: nodes.OpExpr) -> Values:
        if expr.op == "or":
            return widened(union((without_none(self.resolve(expr.left)), self.resolve(expr.right))))
        joined = tables.joined(expr, self) if expr.op in ("+", "|") else ()
        if joined or expr.op not in ARITHMETIC:
            return joined
        return (arithmetic(expr.op, self.resolve(expr.left), self.resolve(expr.right)),)

    def _unary(self, expr: nodes.UnaryExpr) -> Values:
        value = literal(expr)
        return (Constant(value),) if value is not UNKNOWN else _BOOL if expr.op == "not" else (SOMETHING,)

    def _conditional(self, expr: nodes.ConditionalExpr) -> Values:
        return union((self.resolve(expr.if_expr), self.resolve(expr.else_expr)))

    def _comprehension(self, expr: nodes.ListComprehension | nodes.SetComprehension) -> Values:
        kind = "list" if isinstance(expr, nodes.ListComprehension) else "set"
        return (Items(widened(self.resolve(expr.generator.left_expr)), kind),)

    def _dict_comprehension(self, expr: nodes.DictionaryComprehension) -> Values:
        return (
            Mapped(widened(self.resolve(expr.key)) if expr.key else (), widened(self.resolve(expr.value))),
        )

    def _awaited(self, expr: nodes.AwaitExpr) -> Values:
        values = self.resolve(expr.expr)
        awaited = each(values, lambda value: self.semantics(value).awaited(value, self))
        return awaited or (values if isinstance(expr.expr, CallExpr) else ())

    _derivations: ClassVar[dict[type, Callable[[Any, Any], Values]]] = {
        NameExpr: _name,
        nodes.MemberExpr: _attribute,
        nodes.IndexExpr: _subscript,
        CallExpr: _call,
        nodes.OpExpr: _operation,
        nodes.UnaryExpr: _unary,
        nodes.ConditionalExpr: _conditional,
        nodes.ListComprehension: _comprehension,
        nodes.SetComprehension: _comprehension,
        nodes.DictionaryComprehension: _dict_comprehension,
        nodes.AwaitExpr: _awaited,
        nodes.GeneratorExpr: lambda self, expr: (Items(widened(self.resolve(expr.left_expr))),),
        nodes.AssignmentExpr: lambda self, expr: self.resolve(expr.value),
        nodes.ComparisonExpr: lambda self, expr: (SOMETHING,),
        **dict.fromkeys(
            (nodes.StrExpr, nodes.IntExpr, nodes.FloatExpr), lambda self, expr: (Constant(expr.value),)
        ),
        nodes.BytesExpr: lambda self, expr: (Constant(literal(expr)),),
        **dict.fromkeys(tables.DISPLAYS, lambda self, expr: (tables.table(expr, self),)),
    }


def _says_more_than_its_annotation(value: Value) -> bool:
    """Not so in `x: Order | None = None`, `xs: list[Order] = []` and `xs: list[Order] = [load()]`."""
    if isinstance(value, Table):
        return (
            bool(value.keys)
            and all(value.keys)
            and (all(value.values or ()) or tables.has_constant_keys(value))
        )
    return value.is_static and value != NONE
