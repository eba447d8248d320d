"""Protobuf enums that a library gives as subclasses of `IntEnum`."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from enum import IntEnum

from mypy.nodes import CallExpr, Expression, IndexExpr, MemberExpr, Node

from casewise.model.aspects import Aspect, Way
from casewise.model.library import Context, Schema
from casewise.model.operations import LookUpEnum
from casewise.model.values import ClassOf, Constant, Instance, Member, Plain, Value, Values
from casewise.schema.declared import defined_beside
from casewise.schema.protobuf import ProtoEnum
from casewise.syntax.shapes import only_argument


def attribute(owner: Value, enum: ProtoEnum, name: str) -> Values:
    if isinstance(owner, ClassOf):
        return (Member(enum.id, name, enum.numbers[name]),) if name in enum.numbers else ()
    if isinstance(owner, Member) and name in ("name", "value"):
        number = enum.numbers[owner.name]
        return (Constant(number if name == "value" else enum.cases[number]),)
    return {"name": (Plain("str"),), "value": (Plain("int"),)}.get(name, ())


def any_member(owner: Value, context: Context) -> Values:
    """What a loop over the class, or a subscript of it, gives."""
    is_enum = isinstance(owner, ClassOf) and isinstance(context.schema(owner.type), ProtoEnum)
    return (Instance(owner.type),) if is_enum and isinstance(owner, ClassOf) else ()


def aspect(expr: MemberExpr, owner: Schema | None) -> tuple[Expression, Aspect] | None:
    if not isinstance(owner, ProtoEnum):
        return None
    if expr.name == "name":
        label = f"The name of a member of {owner.name}"
        return expr.expr, Aspect(Way.NAME_OF_NUMBER, ClassOf(owner.id), label)
    return (expr.expr, Aspect(Way.SAME)) if expr.name == "value" else None


def look_ups(
    site: Node, owner: Value, enum: ProtoEnum, context: Context, *, inherited: Collection[str], is_open: bool
) -> Iterator[LookUpEnum]:
    """`inherited` is what the library adds to `IntEnum`. An open enum makes up a member for any number."""
    if not isinstance(owner, ClassOf) or site in context.index.stores:
        return
    own = defined_beside(enum)
    match site:
        case MemberExpr(name=name):
            if not (name.startswith("_") or name in own or name in inherited or hasattr(IntEnum, name)):
                yield LookUpEnum(site, enum, "attribute", name, enum.numbers, "AttributeError")
        case IndexExpr(index=key):
            yield LookUpEnum(site, enum, "name", key, enum.numbers, "KeyError")
        case CallExpr() if not is_open and "_missing_" not in own and (number := only_argument(site)):
            yield LookUpEnum(site, enum, "value", number, enum.cases, "ValueError")
