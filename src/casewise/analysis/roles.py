"""What loops, operators and results need their operands to be."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import Expression, Node

from casewise.analysis.arithmetic import ARITHMETIC
from casewise.analysis.engine import Analysis
from casewise.analysis.kinds import MEMBER, kind
from casewise.model.operations import JoinFlags, Operation, Role, Unsupported, UseAs
from casewise.model.values import Instance, Member, Plain, Repeated, Table, kind_of, sole, without_none
from casewise.schema.enums import PythonEnum
from casewise.syntax.usage import function_around

_NUMBERS = {"int", "float"}
_CONTENTS = {*_NUMBERS, "bool", "str", "bytes", "datetime.datetime", "datetime.timedelta"}


def uses_by_syntax(site: Node, analysis: Analysis) -> Iterator[Operation]:
    match site:
        case nodes.ForStmt():
            yield UseAs(site.expr, site.expr, "a collection")
            yield from _pairs_of_a_map(site.index, site.expr, analysis)
        case nodes.GeneratorExpr() | nodes.DictionaryComprehension():
            yield from (UseAs(items, items, "a collection") for items in site.sequences)
            for target, items in zip(site.indices, site.sequences, strict=True):
                yield from _pairs_of_a_map(target, items, analysis)
        case nodes.IndexExpr() if _hashes(site.base, analysis):
            yield UseAs(site, site.index, "a key")
        case nodes.IndexExpr() if _are_all(site.index, MEMBER, analysis):
            if any(_are_all(site.base, sequence, analysis) for sequence in ("list", "tuple", "str", "bytes")):
                yield UseAs(site, site.index, "a number")
        case nodes.CallExpr(
            callee=nodes.MemberExpr(name="add" | "get" | "setdefault") as method, args=[key, *_]
        ):
            if _hashes(method.expr, analysis):
                yield UseAs(site, key, "a key")
        case nodes.OpExpr(op="&" | "|" | "^" | "<<" | ">>"):
            yield from _beside(site, site.left, site.right, {"int"}, "a number", analysis)
            yield from _on_bits(site, analysis)
        case nodes.OpExpr() if site.op in ARITHMETIC:
            yield from _beside(site, site.left, site.right, _NUMBERS, "a number", analysis)
            yield from _beside(
                site, site.left, site.right, {"str"} if site.op == "+" else set(), "text", analysis
            )
        case nodes.ComparisonExpr():
            for operator, first, second in site.pairwise():
                if operator in ("in", "not in") and _hashes(second, analysis):
                    yield UseAs(site, first, "a key")
                if operator in ("<", "<=", ">", ">="):
                    yield from _beside(site, first, second, _NUMBERS, "a number", analysis)
                    if _may_be_a_member(first, analysis) and _are_all(second, MEMBER, analysis):
                        yield UseAs(site, second, "a number")
                if operator in ("==", "!=", "<", "<=", ">", ">="):
                    yield from _beside(site, first, second, _CONTENTS, "its content", analysis)
        case nodes.ReturnStmt() | nodes.YieldExpr() if site.expr:
            function = function_around(site, analysis.index)
            if function and (found := analysis.resolver.served(function)):
                yield from found[0].reply(found[1], site, site.expr, analysis.resolver)


def _are_all(expr: Expression, wanted: str, analysis: Analysis) -> bool:
    return {kind(value, analysis) for value in without_none(analysis.resolve(expr))} == {wanted}


def _may_be_a_member(expr: Expression, analysis: Analysis) -> bool:
    """Also a global that starts as one, whatever else it is given later."""
    variable = analysis.index.variables.get(expr) if isinstance(expr, nodes.NameExpr) else None
    starts = (
        variable.bindings[0].whole_value if variable and variable.is_global and variable.bindings else None
    )
    return any(_are_all(one, MEMBER, analysis) for one in (expr, starts) if one)


def _on_bits(site: nodes.OpExpr, analysis: Analysis) -> Iterator[Operation]:
    left, right = (sole(analysis.resolve(side)) for side in (site.left, site.right))
    enum = analysis.driver.schema(left.type) if isinstance(left, Instance | Member) else None
    if not isinstance(enum, PythonEnum):
        return
    if "flag" not in enum.traits:
        if _are_all(site.left, MEMBER, analysis) and _are_all(site.right, MEMBER, analysis):
            yield UseAs(site, site.left, "a number")
    elif site.op == "&" and isinstance(left, Member) and isinstance(right, Member):
        yield JoinFlags(site, left, right)


def _pairs_of_a_map(target: Expression, items: Expression, analysis: Analysis) -> Iterator[Unsupported]:
    """`for key, value in order.labels`, which goes over the keys."""
    field = sole(analysis.resolve(items)) if isinstance(target, nodes.TupleExpr) else None
    if isinstance(field, Repeated) and kind(field, analysis) == "dict":
        yield Unsupported(
            items, f'A loop over the map "{field.field}" gives its keys; use items()', "ValueError"
        )


def _hashes(container: Expression, analysis: Analysis) -> bool:
    """Whether it is a local dict or set. One that is only annotated so may be of a class with other ideas."""
    if not isinstance(container, nodes.NameExpr) or container not in analysis.index.variables:
        return False
    made = analysis.reaching.value_of(container)
    values = analysis.resolve(made) if made else ()
    return bool(values) and all(isinstance(one, Table) and one.kind in ("dict", "set") for one in values)


def _beside(
    site: Node, left: Expression, right: Expression, kinds: set[str], role: Role, analysis: Analysis
) -> Iterator[UseAs]:
    """An operand is needed in a role if the other one is a plain value of some kind."""
    for operand, other in ((left, right), (right, left)) if kinds else ():
        values = [kind_of(value) for value in without_none(analysis.resolve(other))]
        if values and all(isinstance(value, Plain) and value.kind in kinds for value in values):
            yield UseAs(site, operand, role)
