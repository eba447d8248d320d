"""What the calls of builtins do with messages and members."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, Expression

from casewise.libraries.fields import spelled_elements
from casewise.libraries.stdlib import names
from casewise.model.library import Context
from casewise.model.operations import ClaimHandled, Operation, ReadByName, UseAs
from casewise.model.values import Known, Method, Plain, Table, Value, Values, union
from casewise.syntax.shapes import has_star, only_argument, positional
from casewise.syntax.usage import call_of

_SCALARS = {Known(f"builtins.{name}") for name in ("int", "float", "str", "bool", "bytes")}


def operations(call: CallExpr, callee: Value, context: Context) -> Iterator[Operation]:
    given = positional(call)
    if callee == Method(Plain("str"), "join") and given:
        yield from (UseAs(call, part, "text") for part in spelled_elements(given[0]))
        yield from (UseAs(call, part, "a path", raises=None) for part in _put_in_a_path(call, context))
    if not isinstance(callee, Known) or not given:
        return
    name = callee.fullname
    if name in names.CLAIMING_HANDLED and (subject := only_argument(call)):
        yield ClaimHandled(call, subject)
    elif name == "builtins.getattr" and len(given) > 1:
        yield ReadByName(call, given[0], given[1], has_default=len(given) > 2)
    elif name == "builtins.setattr" and len(given) == 3:
        yield ReadByName(call, given[0], given[1], value=given[2])
    elif name == "builtins.isinstance" and len(given) == 2:
        yield UseAs(call, given[1], "a class")
        if (classes := _classes(context.resolve(given[1]))) and _SCALARS.issuperset(classes):
            yield UseAs(call, given[0], "its content", raises=None)
    elif names.NEEDS.get(name) == "JSON":
        if not has_star(call) and not {"default", "cls"}.intersection(call.arg_names):
            yield from (UseAs(call, part, "JSON") for part in _parts(given[0], context))
    elif name == "struct.pack":
        yield from (UseAs(call, part, "a number") for part in given[1:])
    elif name == "os.path.join":
        yield from (UseAs(call, part, "text") for part in given)
    elif name in names.NEEDS:
        yield UseAs(call, given[0], names.NEEDS[name])
        if name == "builtins.len":
            yield UseAs(call, given[0], "sized")


def _classes(values: Values) -> Values:
    return union(union(value.keys) if isinstance(value, Table) else (value,) for value in values)


def _put_in_a_path(joining: CallExpr, context: Context) -> Iterator[Expression]:
    """`kind` in `f"/api/{kind}/list"`, which the parser gives as a `join` of texts and calls of `format`."""
    parts = spelled_elements(joining.args[0])
    text = "".join(part.value for part in parts if isinstance(part, nodes.StrExpr))
    user = context.index.parent(joining)
    is_only_shown = isinstance(user, CallExpr) and any(map(_shows, context.resolve(user.callee)))
    if "/" not in text or " " in text or not any(map(str.isalpha, text)) or is_only_shown:
        return
    for part in parts:
        match part:
            case CallExpr(callee=nodes.MemberExpr(expr=nodes.StrExpr(value="{:{}}")), args=[value, _]):
                yield value


def _shows(callee: Value) -> bool:
    if isinstance(callee, Known):
        return names.only_reads(callee.fullname) and not callee.fullname.startswith("os.path.")
    return isinstance(callee, Method) and callee.owner == Plain(names.LOGGER)


def _put_in_local(name: nodes.NameExpr, context: Context) -> list[Expression]:
    """What a local dict or list is made of, if the code only adds to it before this one use."""
    index = context.index
    variable = index.variable(name)
    display = variable.bindings[0].whole_value if len(variable.bindings) == 1 else None
    if variable.is_global or not isinstance(display, nodes.DictExpr | nodes.ListExpr):
        return []
    keys = (
        [key and context.constant(key) for key, _ in display.items]
        if isinstance(display, nodes.DictExpr)
        else []
    )
    parts: list[Expression] = [display]
    for read in index.all_reads(variable):
        user = index.parent(read)
        if read is name:
            continue
        if (read.line, read.column) > (name.line, name.column):
            return []
        if (
            isinstance(user, nodes.IndexExpr)
            and (store := index.stores.get(user))
            and store.value
            and not store.route
        ):
            keys.append(context.constant(user.index))
            parts.append(store.value)
        elif isinstance(user, nodes.MemberExpr) and user.name == "append" and (call := call_of(user, index)):
            parts += call.args
        else:
            return []
    is_overwritten = len(parts) > 1 and (None in keys or len(set(keys)) < len(keys))
    return [] if is_overwritten else parts


def _parts(expr: Expression, context: Context) -> Iterator[Expression]:
    """It, and all that it spells out, however deep."""
    yield expr
    if isinstance(expr, nodes.NameExpr) and expr in context.index.variables:
        for part in _put_in_local(expr, context):
            yield from _parts(part, context)
    elif isinstance(expr, nodes.ListComprehension):
        yield from _parts(expr.generator.left_expr, context)
    inner = (
        [part for pair in expr.items if pair[0] for part in pair if part]
        if isinstance(expr, nodes.DictExpr)
        else []
    )
    for part in inner or spelled_elements(expr):
        yield from _parts(part, context)
