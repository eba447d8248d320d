"""Tuples, lists, sets and dicts that the source spells out, and what becomes of those that code adds to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr

from casewise.flow.handles import Effect
from casewise.model.library import Context, Semantics
from casewise.model.values import (
    SOMETHING,
    Items,
    Mapped,
    Method,
    Table,
    Value,
    Values,
    is_tracked,
    kind_of,
    union,
    widened,
)
from casewise.syntax.graph import Stored
from casewise.syntax.index import ModuleIndex
from casewise.syntax.scopes import Variable
from casewise.syntax.shapes import has_star, method_name, positional
from casewise.syntax.usage import call_of

DISPLAYS = {nodes.TupleExpr: "tuple", nodes.ListExpr: "list", nodes.SetExpr: "set", nodes.DictExpr: "dict"}
_READERS = (
    *(nodes.ComparisonExpr, nodes.ForStmt, nodes.GeneratorExpr, nodes.DictionaryComprehension),
    *(nodes.StarExpr, nodes.IfStmt, nodes.UnaryExpr),
)


class Resolving(Context, Protocol):
    def semantics(self, value: Value) -> Semantics: ...

    def is_filled_by_callee(self, argument: Expression) -> bool: ...

    def library_effect(self, call: CallExpr) -> Effect | None: ...


def table(display: Expression, context: Context) -> Table:
    if isinstance(display, nodes.DictExpr):
        pairs = [(context.resolve(key), context.resolve(value)) for key, value in display.items if key]
        keys, values = tuple(key for key, _ in pairs), tuple(value for _, value in pairs)
        return Table("dict", keys, values, complete=len(pairs) == len(display.items))
    assert isinstance(display, nodes.TupleExpr | nodes.ListExpr | nodes.SetExpr)
    entries: list[Values] = []
    complete, shared = True, False
    for item in display.items:
        if not isinstance(item, nodes.StarExpr):
            entries.append(context.resolve(item))
        elif inner := _sole_table(item.expr, context):
            entries += inner.keys
            complete, shared = complete and inner.complete, shared or inner.shared
        else:
            complete = False
    return Table(DISPLAYS[type(display)], tuple(entries), None, complete, shared)


def joined(operation: nodes.OpExpr, context: Context) -> Values:
    """`a + b` and `a | b`, of two tables."""
    left = _sole_table(operation.left, context)
    right = _sole_table(operation.right, context) if left and left.values is None else None
    if not left or not right or right.values is not None:
        return ()
    is_complete, is_shared = left.complete and right.complete, left.shared or right.shared
    return (Table(left.kind, left.keys + right.keys, None, is_complete, is_shared),)


def has_constant_keys(entries: Table) -> bool:
    return all(len(key) == 1 and key[0].is_static for key in entries.keys)


def class_table(attribute: MemberExpr, index: ModuleIndex) -> Expression | None:
    """The display behind `self.NAME`, from the body of the class or from its `__init__`."""
    if type(attribute.expr) is not NameExpr:
        return None
    user = index.parent(attribute)
    if isinstance(user, nodes.ComparisonExpr):
        is_looked_in = user.operands[-1] is attribute and "in" in user.operators[-1]
    else:
        is_looked_in = isinstance(user, nodes.IndexExpr) or (
            isinstance(user, MemberExpr) and user.name == "get"
        )
    body = index.class_of(attribute.expr) if is_looked_in else None
    if body is None:
        return None
    own, initializer = (body.variables.get(name) for name in (attribute.name, "__init__"))
    values = [binding.whole_value for binding in own.bindings] if own else []
    if initializer and isinstance(method := initializer.bindings[0].node, nodes.FuncDef):
        stores = (point for point in index.unit_of_body(method).points if isinstance(point, Stored))
        values += [
            store.value
            for store in stores
            if isinstance(store.target, MemberExpr) and store.target.name == attribute.name
        ]
    return values[0] if len(values) == 1 and not isinstance(values[0], NameExpr) else None


def opened(values: Values) -> Values:
    """A class's table of constants, which may be added to, or replaced, where we do not look."""
    match values:
        case [Table(keys=[_, *_]) as entries] if has_constant_keys(entries):
            return (replace(entries, complete=False, shared=True),)
    return ()


def can_grow(value: Value) -> bool:
    return (
        value.mutable if isinstance(value, Table) else isinstance(value, Items | Mapped) and is_tracked(value)
    )


def after_changes(values: Values, variable: Variable, context: Resolving) -> Values:
    """What a variable holds once all that the code adds to its container is in it."""
    is_spelled = any(isinstance(value, Table) for value in values)
    if not is_spelled and any(binding.annotation for binding in variable.bindings):
        return values
    changing = [read for read in context.index.all_reads(variable) if not _is_only_read(read, context)]
    if not changing:
        return values
    added = [addition for read in changing for addition in additions(read, context)]
    values = tuple(dict.fromkeys(grown(value, added) if can_grow(value) else value for value in values))
    is_lost = any(map(is_tracked, values)) and any(map(context.is_filled_by_callee, changing))
    return (SOMETHING,) if is_lost else values


def grown(container: Value, added: list[Value]) -> Value:
    is_empty = isinstance(container, Table) and not container.keys and container.complete
    parts = [*([] if is_empty else [kind_of(container)]), *added]
    match kind_of(container):
        case Mapped():
            pairs = [(part.keys, part.values) if isinstance(part, Mapped) else ((), ()) for part in parts]
            return Mapped(union(keys for keys, _ in pairs), union(values for _, values in pairs))
        case Items(kind=kind):
            return Items(union(part.elements if isinstance(part, Items) else () for part in parts), kind)
    return container


def additions(container: Expression, context: Resolving) -> Iterator[Value]:
    """What this use of a list, a set or a dict puts in it, as a container of the same sort."""
    index = context.index
    user = index.parent(container)
    if isinstance(user, nodes.IndexExpr) and user.base is container:
        if (store := index.stores.get(user)) and store.value:
            value = () if store.route else context.resolve(store.value)
            yield Mapped(widened(context.resolve(user.index)), widened(value))
    elif isinstance(user, MemberExpr) and (call := call_of(user, index)) and call.args:
        given = [] if has_star(call) else [widened(context.resolve(value)) for value in positional(call)]
        name, last = method_name(call), given[-1] if given else ()
        if name in ("append", "appendleft", "add", "insert"):
            yield Items(last)
        elif name == "setdefault" and len(given) == 2:
            yield Mapped(given[0], last)
        elif name in ("extend", "update"):
            yield last[0] if len(last) == 1 and isinstance(last[0], Mapped) else Items(context.elements(last))


def _is_only_read(name: NameExpr, context: Resolving) -> bool:
    """Whether this use of a table can neither change it nor let other code do so."""
    index = context.index
    match parent := index.parent(name):
        case MemberExpr() if call := call_of(parent, index):
            # The table is being worked out, so any other of its sort stands in for it.
            method = Method(Items(()), parent.name)
            effect = context.semantics(method).effect(method, call, context)
            return effect is not None and effect.changes_nothing
        case nodes.IndexExpr():
            return parent not in index.stores
        case CallExpr() if name in parent.args:
            if parent.arg_kinds[parent.args.index(name)].is_star():
                return True
            effect = context.library_effect(parent)
            return effect is not None and name not in effect.keeps and not _touches(effect, name)
        case nodes.OpExpr():
            return parent.op not in ("and", "or")
    return isinstance(parent, _READERS)


def _touches(effect: Effect, operand: Expression) -> bool:
    return any(touch.operand is operand for touch in effect.changes)


def _sole_table(expr: Expression, context: Context) -> Table | None:
    values = context.resolve(expr)
    return values[0] if len(values) == 1 and isinstance(values[0], Table) else None
