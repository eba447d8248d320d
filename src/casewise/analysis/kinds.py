"""The kind of Python object that a value is, for rules that set it against what a place takes."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import Expression, NameExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.views import MemberView
from casewise.model.values import (
    NONE,
    CaseName,
    ClassOf,
    Function,
    Instance,
    Items,
    Mapped,
    Member,
    Method,
    Plain,
    Record,
    Repeated,
    Table,
    Value,
    kind_of,
)
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import Message, ProtoEnum

MESSAGE, MEMBER, CLASS, COLLECTION, FUNCTION = "message", "member", "class", "collection", "function"
COLLECTIONS = frozenset({"list", "tuple", "set", "frozenset", COLLECTION})
SCALARS = frozenset(
    {"int", "bool", "float", "str", "bytes", "datetime.datetime", "datetime.timedelta", "uuid.UUID", MEMBER}
)
_MOST_LOCALS = 3


def kind(value: Value, analysis: Analysis) -> str:
    """A plain kind, "dict", or one of the constants here; empty if unknown.

    An `IntEnum` member is an "int".
    """
    if value == NONE:
        return "None"
    if isinstance(value, Table):
        return "dict" if value.values is not None else value.kind if value.kind in COLLECTIONS else COLLECTION
    match plain := kind_of(value):
        case Plain():
            return plain.kind
        case Mapped():
            return "dict"
        case Record():
            return "tuple"
        case Items():
            return plain.kind or COLLECTION
        case CaseName():
            return "str"
        case Repeated():
            message = analysis.driver.schema(plain.type)
            return (
                "dict"
                if isinstance(message, Message) and message.fields[plain.field].map_value
                else COLLECTION
            )
        case ClassOf():
            return CLASS
        case Function():
            return FUNCTION
        case Method(Instance() as owner) if isinstance(analysis.driver.schema(owner.type), Message):
            return FUNCTION
        case Instance() | Member():
            match schema := analysis.driver.schema(plain.type):
                case Message():
                    return MESSAGE
                case ProtoEnum():
                    return "int"
                case PythonEnum() if schema.defines.isdisjoint(_CONVERTING):
                    return next((mixin for mixin in ("int", "str") if mixin in schema.traits), MEMBER)
    return ""


_CONVERTING = ("__index__", "__int__", "__float__", "__eq__", "__lt__", "__getattr__")


def described(value: Value, analysis: Analysis) -> str:
    name = kind(value, analysis)
    schema = analysis.driver.schema(value.type) if isinstance(value, Instance | Member | ClassOf) else None
    if schema and isinstance(value, ClassOf):
        return f"the class {schema.name}"
    if schema:
        return f"a message of type {schema.name}" if name == MESSAGE else f"a member of {schema.name}"
    return with_article(name.rpartition(".")[2])


def with_article(name: str) -> str:
    return name if name in ("None", "bytes", "JSON") else f"an {name}" if name == "int" else f"a {name}"


def choices(expr: Expression, analysis: Analysis, depth: int = 0) -> Iterator[Expression]:
    """Both sides of `a or b` and of `a if c else b`, also through a local. Each is meant to be taken."""
    if isinstance(expr, nodes.ConditionalExpr):
        parts = [expr.if_expr, expr.else_expr]
    elif isinstance(expr, nodes.OpExpr) and expr.op == "or":
        parts = [expr.left, expr.right]
    else:
        is_local = isinstance(expr, NameExpr) and expr in analysis.index.variables and depth < _MOST_LOCALS
        held = analysis.reaching.value_of(expr) if is_local and isinstance(expr, NameExpr) else None
        # A test of the local may tell the choices apart again.
        is_tested = is_local and analysis.facts.follows_a_test(expr, analysis.index.point(expr))
        parts = [held] if isinstance(held, nodes.ConditionalExpr | nodes.OpExpr) and not is_tested else []
    if not parts:
        yield expr
    for part in parts:
        yield from choices(part, analysis, depth + 1)


def is_no_member_here(expr: Expression, analysis: Analysis) -> bool:
    """Whether tests have ruled out every member of its enum, as in a defensive `else`.

    Only a value of some other type can get there.
    """
    values = [one for one in analysis.case_values.of(expr) if isinstance(one.view, MemberView)]
    point = analysis.index.point(expr) if values else None
    return point is not None and not any(
        analysis.facts.of(one, point).possible & one.view.cases.known for one in values
    )
