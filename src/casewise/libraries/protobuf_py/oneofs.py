"""The `Oneof` objects that hold the arm which is set: how code makes, reads and matches them."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes, patterns
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr, Node

from casewise.flow.conditions import Tagged
from casewise.libraries.fields import linked_value
from casewise.libraries.protobuf_py import api
from casewise.model.library import Context
from casewise.model.operations import Argument, Operation, ReadContent, ReadDeclared, Unsupported
from casewise.model.values import (
    CaseName,
    Constant,
    Holder,
    Instance,
    Plain,
    Value,
    Values,
    text_of,
    union,
    without_none,
)
from casewise.schema.protobuf import Field, Message, Oneof
from casewise.syntax.imports import imported_name
from casewise.syntax.shapes import argument, dotted_name

_SCALARS = {"str": str, "bytes": bytearray, "int": int, "float": float, "bool": bool}
_MOST_LOCALS = 3


def oneof_named(message: Message, name: str) -> Oneof | None:
    oneof = message.oneofs.get(name)
    return None if oneof is None or oneof.synthetic else oneof


def oneof_behind(holder: Value, context: Context) -> Oneof | None:
    if not isinstance(holder, Holder):
        return None
    message = context.schema(holder.type)
    return message.oneofs.get(holder.oneof) if isinstance(message, Message) else None


def attribute(holder: Holder, name: str, context: Context) -> Values:
    oneof = oneof_behind(holder, context)
    if oneof and name == api.CONTENT:
        return union(linked_value(oneof.message.fields[arm]) for arm in oneof.arms)
    return (CaseName(holder.type, holder.oneof),) if name == api.ARM else ()


def names_the_class(expr: Expression, context: Context) -> bool:
    """By the import alone, so that protobuf-py need not be installed."""
    name = expr.base if isinstance(expr, nodes.IndexExpr) else expr  # `Oneof[Literal["card"], Card]`
    return imported_name(dotted_name(name), context.index.scope) in api.ONEOF


def tagged(pattern: patterns.ClassPattern, context: Context) -> Tagged | None:
    if not names_the_class(pattern.class_ref, context):
        return None
    parts = dict(zip((api.ARM, api.CONTENT), pattern.positionals, strict=False))
    parts.update(zip(pattern.keyword_keys, pattern.keyword_values, strict=True))
    return Tagged(parts.get(api.ARM), parts.get(api.CONTENT))


def captured(holder: Value, pattern: patterns.ClassPattern, part: Node, context: Context) -> Values:
    """What `card` is in `case Oneof("card", card)`."""
    oneof, parts = oneof_behind(holder, context), tagged(pattern, context)
    if oneof is None or parts is None or part is not parts.content:
        return ()
    choices = parts.tag.patterns if isinstance(parts.tag, patterns.OrPattern) else [parts.tag]
    names = (
        text_of(context.constant(one.expr)) if isinstance(one, patterns.ValuePattern) else None
        for one in choices
    )
    return union(
        linked_value(oneof.message.fields[name]) if name and name in oneof.arms else () for name in names
    )


def given(oneof: Oneof, value: Expression, context: Context) -> Iterator[Argument | Operation]:
    """The arms that a value for a oneof sets, and what is wrong with it otherwise."""
    label = f'Oneof "{oneof.name}" of {oneof.message.name}'
    for choice in _choices(value, context):
        if isinstance(choice, CallExpr) and names_the_class(choice.callee, context):
            key, content = argument(choice, 0, api.ARM), argument(choice, 1, api.CONTENT)
            name = text_of(context.constant(key)) if key else None
            if name and content and name in oneof.arms:
                yield Argument(name, oneof.message.fields[name], content)
            elif key and name is not None and name not in oneof.arms:
                yield ReadDeclared(key, label, name, oneof.arms, "ValueError")
        elif (values := without_none(context.resolve(choice))) and all(map(_is_bare, values)):
            arms = [arm for arm in oneof.arms if linked_value(oneof.message.fields[arm]) == values]
            name = f'"{arms[0]}"' if len(arms) == 1 else "name"
            yield Unsupported(choice, f"{label} takes a Oneof; use Oneof({name}, value)", "TypeError")


def _is_bare(value: Value) -> bool:
    return isinstance(value, Instance | Constant) or (isinstance(value, Plain) and value.kind in _SCALARS)


def _choices(value: Expression, context: Context, depth: int = 0) -> Iterator[Expression]:
    """Through `a if c else b`, and through a local that serves nothing else."""
    variable = context.index.variables.get(value) if isinstance(value, NameExpr) else None
    parts: list[Expression] = []
    if isinstance(value, nodes.ConditionalExpr):
        parts = [value.if_expr, value.else_expr]
    elif variable and not variable.is_global and variable.reads == [value] and depth < _MOST_LOCALS:
        held = (binding.whole_value for binding in variable.bindings)
        parts = [one for one in held if isinstance(one, CallExpr) and names_the_class(one.callee, context)]
    if not parts:
        yield value
    for part in parts:
        yield from _choices(part, context, depth + 1)


def operations(site: Node, oneof: Oneof, context: Context) -> Iterator[Operation]:
    start = f'"{oneof.name}" of {oneof.message.name} is a Oneof'
    if isinstance(site, nodes.IndexExpr):
        yield Unsupported(site, f"{start}, and takes no subscript; use its .field and .value", "TypeError")
    if not isinstance(site, MemberExpr) or site.name.startswith("_"):
        return
    if site.name not in (api.ARM, api.CONTENT):
        complaint = f'{start}, and has no "{site.name}"; use its .field and .value'
        yield Unsupported(site, complaint, "AttributeError", site.name)
    elif site.name == api.CONTENT and isinstance(use := context.index.parent(site), MemberExpr):
        fields = oneof.message.fields
        arms = [arm for arm in oneof.arms if _may_have(fields[arm], use.name, context)]
        if arms:
            yield ReadContent(use, site.expr, arms)
        elif not all(fields[arm].is_message for arm in oneof.arms):  # else each arm's message objects
            types = (fields[arm].type for arm in oneof.arms)
            names = [name for one in types if isinstance(one, Message) for name in one.attributes]
            yield ReadDeclared(use, f'The value of oneof "{oneof.name}"', use.name, names)


def _may_have(arm: Field, name: str, context: Context) -> bool:
    if isinstance(arm.type, Message):
        return (
            name.startswith("_")
            or name in arm.type.attributes
            or bool(context.attribute((Instance(arm.type.id),), name))
        )
    kind = _SCALARS.get(arm.python_type)
    return kind is None or hasattr(kind, name) or name == "is_integer"  # new to `int` in Python 3.12
