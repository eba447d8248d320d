"""Works out what an expression is from its parts and from assignments, and lets the driver improve on it."""

from __future__ import annotations

from dataclasses import replace

from mypy import nodes
from mypy.nodes import CallExpr, Expression, NameExpr

from casewise.analysis.driver import Driver
from casewise.analysis.flow.reaching import Reaching
from casewise.analysis.syntax.calls import callee_name, only_argument
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.scopes import EACH, Binding, Variable
from casewise.analysis.tables import class_table, is_only_read, table
from casewise.analysis.values import (
    NONE,
    SOMETHING,
    ClassOf,
    Constant,
    Instance,
    Items,
    Member,
    Record,
    Table,
    Value,
    Values,
    each,
    union,
    widened,
)
from casewise.schema.python_enums import UNKNOWN, literal

_DEEPEST = 60  # names and attributes followed in one question
_SAME_ELEMENTS = frozenset({"list", "tuple", "set", "frozenset", "sorted", "reversed", "iter"})
_NEVER_NONE = frozenset({"str", "int", "float", "bool", "bytes", "len", "repr", "dict"})
_COMPUTED = (nodes.ComparisonExpr, nodes.UnaryExpr, nodes.BytesExpr, nodes.DictionaryComprehension)


class Resolver:
    def __init__(self, index: ModuleIndex, reaching: Reaching, driver: Driver) -> None:
        self._index = index
        self._reaching = reaching
        self._driver = driver
        self._static: dict[Expression, Values] = {}
        self._dynamic: dict[Expression, Values] = {}
        self._unchanged: dict[Variable, bool] = {}
        self._depth = 0

    def forget(self) -> None:
        """Drop the answers that the driver may by now know better."""
        self._dynamic.clear()

    def resolve(self, expr: Expression) -> Values:
        known = self._static.get(expr) or self._dynamic.get(expr)
        if known is not None or self._depth > _DEEPEST:
            return known or ()
        self._dynamic[expr] = ()  # for `node = node.child` in a loop
        self._depth += 1
        try:
            values = self._derive(expr)
            if values and all(value.is_static for value in values):
                self._static[expr] = values
            else:
                self._dynamic[expr] = values = self._driver.refine(expr, values)
        finally:
            self._depth -= 1
        return values

    def constant(self, expr: Expression) -> Constant | Member | None:
        values = self.resolve(expr)
        return values[0] if len(values) == 1 and isinstance(values[0], Constant | Member) else None

    def of_variable(self, variable: Variable, bindings: tuple[Binding, ...], name: NameExpr) -> Values:
        """What a variable holds if any of these bindings may be the latest."""
        if not bindings:
            return self._driver.declared(name, None)
        assigned = [binding for binding in bindings if not binding.only_declares] or bindings
        values = union(self._bound(name, binding) for binding in assigned)
        if len(assigned) > 1 and not (len(values) == 1 and assigned[0].value is None):
            return widened(values)
        match values:
            case [Table() as entries]:
                changeable = entries.mutable and not self._is_unchanged(variable)
                return (SOMETHING,) if changeable else (replace(entries, variable=variable),)
        return values

    def _derive(self, expr: Expression) -> Values:
        if (value := literal(expr)) is not UNKNOWN:
            return (Constant(value),)
        match expr:
            case NameExpr():
                variable = self._index.variable(expr)
                return self.of_variable(variable, self._reaching.seen_by(expr).bindings, expr)
            case nodes.MemberExpr():
                if own := class_table(expr, self._index, self.resolve):
                    return (own,)
                return each(self.resolve(expr.expr), lambda owner: owner.attribute(expr.name))
            case nodes.IndexExpr():
                return self._subscript(expr)
            case nodes.AssignmentExpr():
                return self.resolve(expr.value)
            case nodes.AwaitExpr():
                return self.resolve(expr.expr) if isinstance(expr.expr, CallExpr) else ()
            case nodes.ConditionalExpr():
                return union((self.resolve(expr.if_expr), self.resolve(expr.else_expr)))
            case nodes.OpExpr(op="or"):
                left = tuple(value for value in self.resolve(expr.left) if value != NONE)
                return widened(union((left, self.resolve(expr.right))))
            case nodes.ListComprehension() | nodes.SetComprehension():
                return self.resolve(expr.generator)
            case nodes.GeneratorExpr():
                return (Items(widened(self.resolve(expr.left_expr))),)
        if entries := table(expr, self.resolve):
            return (entries,)
        if isinstance(expr, CallExpr):
            return self._call(expr)
        is_arithmetic = isinstance(expr, nodes.OpExpr) and expr.op in ("+", "-", "*", "/", "//", "%")
        return (SOMETHING,) if is_arithmetic or isinstance(expr, _COMPUTED) else ()

    def _bound(self, name: NameExpr, binding: Binding) -> Values:
        values = self.resolve(binding.value) if binding.value else ()
        for step in binding.route:
            values = _follow(values, step)
        if binding.value and not binding.annotation:
            return values
        if values and all(value.is_static and not _is_empty(value) for value in values):
            return values
        declared = self._driver.declared(name, binding)
        return union((declared, (NONE,))) if declared and binding.defaults_to_none else declared or values

    def _subscript(self, expr: nodes.IndexExpr) -> Values:
        owners = self.resolve(expr.base)
        if isinstance(expr.index, nodes.SliceExpr):
            return tuple(owners) if all(isinstance(owner, Items) for owner in owners) else ()
        key = self.resolve(expr.index) if owners and literal(expr.index) is not UNKNOWN else ()
        values = each(owners, lambda owner: owner.item(key))
        return widened(values) if len(values) > 1 else values

    def _call(self, call: CallExpr) -> Values:
        callee = call.callee
        if isinstance(callee, nodes.MemberExpr) and isinstance(callee.expr, nodes.StrExpr):
            return (SOMETHING,)  # an f-string, too, is a call of `format` or `join`
        if callee_name(call) in ("deepcopy", "copy") and (original := only_argument(call)):
            return widened(self.resolve(original))
        if callee_name(call) == "cast" and len(call.args) == 2:
            classes = self.resolve(call.args[0])
            return union((Instance(one.schema),) if isinstance(one, ClassOf) else () for one in classes)
        is_builtin = isinstance(callee, NameExpr) and not self._index.variable(callee).bindings
        return (self._builtin(callee_name(call), call) if is_builtin else ()) or each(
            self.resolve(callee), lambda function: function.call()
        )

    def _builtin(self, name: str, call: CallExpr) -> Values:
        def elements(items: Expression) -> Values:
            return _follow(self.resolve(items), EACH)

        if name in _NEVER_NONE:
            return (SOMETHING,)
        if not call.args or any(kind.is_star() for kind in call.arg_kinds):
            return ()
        if name in _SAME_ELEMENTS:
            return (Items(elements(call.args[0])),)
        if name == "next" and len(call.args) == 1:
            return widened(elements(call.args[0]))
        if name == "enumerate":
            return (Items((Record(((SOMETHING,), elements(call.args[0]))),)),)
        if name == "zip":
            return (Items((Record(tuple(widened(elements(items)) for items in call.args)),)),)
        if name == "getattr" and len(call.args) == 2:
            match self.constant(call.args[1]):
                case Constant(value=str(attribute)):
                    return each(self.resolve(call.args[0]), lambda owner: owner.attribute(attribute))
        return ()

    def _is_unchanged(self, variable: Variable) -> bool:
        if variable not in self._unchanged:
            reads = self._index.all_reads(variable)
            self._unchanged[variable] = all(is_only_read(read, self._index) for read in reads)
        return self._unchanged[variable]


def _follow(values: Values, step: int | str) -> Values:
    if isinstance(step, int):
        return each(values, lambda value: value.item((Constant(step),)))
    return each(values, lambda value: value.element()) if step == EACH else ()


def _is_empty(value: Value) -> bool:
    """`x: Order | None = None` and `xs: list[Order] = []` say more in the annotation."""
    return value == NONE or (isinstance(value, Table) and not value.keys)
