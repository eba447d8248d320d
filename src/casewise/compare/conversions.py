"""Finds the code that converts between a mirror and its original by hand, by number or by position.

Each of the last two gives a numbering: the name of what it uses on the original's side, such as `ordinal`
in `Mode(constant.ordinal())` or `forNumber` in `JMode.forNumber(self.value)`. POSITION stands for the places
that use a member's position in the mirror, and not its value.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeGuard

from mypy.nodes import (
    CallExpr,
    ClassDef,
    DictExpr,
    Expression,
    IndexExpr,
    MemberExpr,
    NameExpr,
    Node,
    StrExpr,
)

from casewise.analysis.engine import Analysis
from casewise.compare.mirrors import Mirror, Translation
from casewise.model.values import ClassOf, Instance, Member, Ref, sole
from casewise.project.values import Class, Object
from casewise.schema.protobuf import ProtoEnum
from casewise.syntax.shapes import callee_name, last_name, method_name, only_argument

POSITION, ORDINAL, NUMBER = "<position>", "ordinal", "getNumber"


def note_conversions(analysis: Analysis, mirrors: Mapping[Ref, Mirror], names: set[str]) -> None:
    """`names` are those by which code may refer to a mirror."""
    index = analysis.index
    tables = (index.descendants(node) for node in index.top_level.nodes if isinstance(node, DictExpr))
    for nodes in (*tables, *(index.walk(function).nodes for function in index.functions)):
        for owner, translation in _translations(nodes, names, analysis):
            if owner in mirrors:
                mirrors[owner].translations.append(translation)
    for unit in index.units():
        for node in unit.nodes:
            if isinstance(node, CallExpr | IndexExpr):
                for ref, numbering in _conversions(node, names, analysis):
                    if ref and ref in mirrors and numbering:
                        mirrors[ref].numberings.add(numbering)


def _translations(
    nodes: Iterable[Node], names: set[str], analysis: Analysis
) -> Iterator[tuple[Ref, Translation]]:
    named: dict[Ref | None, set[str]] = defaultdict(set)
    for node in nodes:
        if isinstance(node, MemberExpr):
            named[_class(node.expr, analysis) if last_name(node.expr) in names else None].add(node.name)
        elif isinstance(node, StrExpr):
            named[None].add(node.value)
    for owner, own in named.items():
        if owner:
            yield (
                owner,
                Translation(own, {name for other in named if other != owner for name in named[other]}),
            )


def _conversions(
    node: CallExpr | IndexExpr, names: set[str], analysis: Analysis
) -> Iterator[tuple[Ref | None, str]]:
    if isinstance(node, IndexExpr):
        listed = only_argument(node.base) if isinstance(node.base, CallExpr) else None
        if listed and last_name(listed) in names and _numbering(node.index, analysis) == ORDINAL:
            yield _class(listed, analysis), POSITION  # `list(Mode)[constant.ordinal()]`
        elif method_name(node.base) == "values":
            yield _owner_of_value(node.index, analysis), ORDINAL  # `JMode.values()[self.value]`
    elif given := only_argument(node):
        if callee_name(node) in names:
            yield _class(node.callee, analysis), _numbering(given, analysis)
        elif method_name(node):
            yield _owner_of_value(given, analysis), method_name(node)


def _numbering(number: Expression, analysis: Analysis) -> str:
    """Where a number comes from."""
    value = sole(analysis.resolve(number))
    if isinstance(value, Instance | Member) and isinstance(analysis.driver.schema(value.type), ProtoEnum):
        return NUMBER
    bindings = analysis.reaching.seen_by(number).bindings if _is_variable(number, analysis) else ()
    if len(bindings) == 1 and bindings[0].whole_value:
        number = bindings[0].whole_value
    if isinstance(number, CallExpr) and callee_name(number) == "int":
        number = only_argument(number) or number
    if isinstance(number, CallExpr):
        return "" if number.args else method_name(number)
    return number.name if isinstance(number, MemberExpr) else ""


def _is_variable(expr: Node, analysis: Analysis) -> TypeGuard[NameExpr]:
    return isinstance(expr, NameExpr) and expr in analysis.index.variables


def _owner_of_value(expr: Expression, analysis: Analysis) -> Ref | None:
    """The class of `mode` in `mode.value`."""
    if not isinstance(expr, MemberExpr) or expr.name not in ("value", "_value_"):
        return None
    return _class(expr.expr, analysis)


def _class(expr: Expression, analysis: Analysis) -> Ref | None:
    """The class that an expression is, or is a member of."""
    index = analysis.index
    body = index.class_of(expr) if _is_variable(expr, analysis) else None
    if body and isinstance(body.node, ClassDef):
        return Ref(index.path, index.names[body.node])
    match sole(analysis.resolve(expr)):
        case Class(ref) | Object(ref):
            return ref
        case ClassOf(type=enum) | Instance(type=enum) | Member(type=enum):
            return Ref(enum.path, enum.name)
    return None
