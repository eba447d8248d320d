"""Recognises constant tuples, lists, sets and dicts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from mypy import nodes
from mypy.nodes import CallExpr, Expression, NameExpr

from casewise.analysis.syntax.calls import callee_name, changes_nothing, only_argument
from casewise.analysis.syntax.graph import Stored
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.values import Table, Value, Values

Resolve = Callable[[Expression], Values]

_CONVERSIONS = {"tuple": False, "frozenset": False, "list": True, "set": True, "sorted": True}  # mutable?
_READING_METHODS = frozenset({"get", "keys", "values", "items", "index", "count", "copy", "union"})
_READERS = (
    *(nodes.ComparisonExpr, nodes.ForStmt, nodes.GeneratorExpr, nodes.DictionaryComprehension),
    *(nodes.StarExpr, nodes.IfStmt, nodes.UnaryExpr),
)


def table(expr: Expression, resolve: Resolve) -> Table | None:
    match expr:
        case nodes.TupleExpr() | nodes.ListExpr() | nodes.SetExpr():
            return _listed(expr.items, resolve, mutable=not isinstance(expr, nodes.TupleExpr))
        case nodes.DictExpr():
            pairs = [(key, value) for key, value in expr.items if key]
            keys, values = [key for key, _ in pairs], [value for _, value in pairs]
            return Table(keys, resolve, values, complete=len(pairs) == len(expr.items))
        case nodes.OpExpr(op="+" | "|"):
            left, right = _sole(expr.left, resolve), _sole(expr.right, resolve)
            if left and right and left.values is None and right.values is None:
                return _listed([nodes.StarExpr(expr.left), nodes.StarExpr(expr.right)], resolve, left.mutable)
        case CallExpr():
            return _converted(expr, resolve)
    return None


def class_table(attribute: nodes.MemberExpr, index: ModuleIndex, resolve: Resolve) -> Value | None:
    """The table behind `self.NAME`, from the body of the class or from its `__init__`."""
    user = index.parent(attribute)
    is_searched = (
        isinstance(user, nodes.ComparisonExpr)
        and user.operands[-1] is attribute
        and "in" in user.operators[-1]
    )
    is_indexed = isinstance(user, nodes.IndexExpr) or (
        isinstance(user, nodes.MemberExpr) and user.name == "get"
    )
    body = index.class_of(attribute.expr) if is_searched or is_indexed else None
    if body is None:
        return None
    own, initializer = (body.variables.get(name) for name in (attribute.name, "__init__"))
    values = [binding.whole_value for binding in own.bindings] if own else []
    if initializer and isinstance(method := initializer.bindings[0].node, nodes.FuncDef):
        stores = (point for point in index.unit_of_body(method).points if isinstance(point, Stored))
        values += [
            store.value
            for store in stores
            if isinstance(store.target, nodes.MemberExpr) and store.target.name == attribute.name
        ]
    found = table(values[0], resolve) if len(values) == 1 and values[0] else None
    return opened(found) if found and found.keys else None


def opened(value: Value) -> Value:
    """A class's table may be added to, or replaced, where we do not look."""
    return replace(value, complete=False, shared=True, variable=None) if isinstance(value, Table) else value


def is_only_read(name: NameExpr, index: ModuleIndex) -> bool:
    """Whether this use of a table can neither change it nor let other code do so."""
    parent = index.parent(name)
    match parent:
        case nodes.MemberExpr():
            return parent.name in _READING_METHODS
        case nodes.IndexExpr():
            return parent not in index.stores
        case CallExpr():
            position = parent.args.index(name) if name in parent.args else None
            return changes_nothing(parent) or (position is not None and parent.arg_kinds[position].is_star())
        case nodes.OpExpr():
            return parent.op not in ("and", "or")
    return isinstance(parent, _READERS)


def _sole(expr: Expression, resolve: Resolve) -> Table | None:
    values = resolve(expr)
    return values[0] if len(values) == 1 and isinstance(values[0], Table) else None


def _listed(items: Sequence[Expression], resolve: Resolve, mutable: bool) -> Table:
    keys: list[Expression] = []
    complete, variable = True, None
    for item in items:
        if not isinstance(item, nodes.StarExpr):
            keys.append(item)
        elif (inner := _sole(item.expr, resolve)) and inner.resolve == resolve:  # of this module
            keys += inner.keys
            complete &= inner.complete
            variable = variable or inner.variable
        else:
            complete = False
    return Table(keys, resolve, complete=complete, mutable=mutable, variable=variable)


def _converted(call: CallExpr, resolve: Resolve) -> Table | None:
    name, argument = callee_name(call), only_argument(call)
    if name == "dict" and call.args and all(call.arg_names):
        keys = [nodes.StrExpr(key) for key in call.arg_names if key]
        return Table(keys, resolve, call.args)
    is_conversion = name in _CONVERSIONS and isinstance(call.callee, NameExpr)
    inner = _sole(argument, resolve) if argument and (is_conversion or name == "MappingProxyType") else None
    if inner and is_conversion:
        return replace(inner, values=None, mutable=_CONVERSIONS[name])
    return inner and replace(inner, mutable=False)
