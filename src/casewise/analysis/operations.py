"""The operations that a node stands for: those of the language, and those that the libraries see in it."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, ComparisonExpr, Expression, IndexExpr, MatchStmt, MemberExpr, Node

from casewise.analysis.engine import Analysis
from casewise.analysis.enum_attributes import missing_attributes
from casewise.analysis.roles import uses_by_syntax
from casewise.model.operations import Branch, CallFunction, Compare, ImportSchema, Match, Operation, Truth
from casewise.model.values import Typed, without_none
from casewise.syntax.index import ModuleIndex
from casewise.syntax.shapes import is_boolean
from casewise.syntax.unit import Unit

# Any other node is a site only if it is a condition.
SITES = frozenset(
    {
        MemberExpr,
        CallExpr,
        IndexExpr,
        ComparisonExpr,
        MatchStmt,
        nodes.OpExpr,
        nodes.ForStmt,
        nodes.GeneratorExpr,
        nodes.DictionaryComprehension,
        nodes.ReturnStmt,
        nodes.YieldExpr,
        nodes.ClassDef,
    }
)


def sites_in(unit: Unit, index: ModuleIndex) -> list[Node]:
    return [node for node in unit.nodes if type(node) in SITES or node in index.outcomes]


def library_operations(site: Node, analysis: Analysis) -> list[list[Operation]]:
    """One list for each thing that the site may be applied to. A rule must find fault with all of them."""
    owner = _owner(site)
    alternatives = []
    for value in without_none(analysis.resolve(owner)) if owner else ():
        library = analysis.libraries.by_name.get(value.library)
        operations = list(library.operations(site, value, analysis.resolver)) if library else []
        if not operations and isinstance(value, Typed) and (why := analysis.driver.why_unread(value.type)):
            operations = [ImportSchema(site, value.type.name, why, None)]
        if not operations:
            return []
        alternatives.append(operations)
    return alternatives


def operations_at(site: Node, analysis: Analysis) -> list[Operation]:
    """Those for the first thing that the site may be applied to."""
    return next(iter(library_operations(site, analysis)), [])


def language_operations(site: Node, analysis: Analysis) -> Iterator[Operation]:
    index = analysis.index
    yield from uses_by_syntax(site, analysis)
    if isinstance(site, MemberExpr):
        yield from missing_attributes(site, analysis)
    if isinstance(site, MatchStmt):
        yield Match(site)
        yield from (Branch(site, pattern) for pattern in site.patterns)
    elif site in index.outcomes and isinstance(site, Expression) and not is_boolean(site):
        yield Branch(site, site)
        if is_condition(site, analysis):
            yield Truth(site, site)
    if not isinstance(site, MemberExpr) and (tests := analysis.conditions.tests_at(site)):
        yield Compare(site, tests)
    if isinstance(site, CallExpr) and (test := analysis.calls.test(site)) and test.right is None:
        yield Truth(site, test.left)
    if isinstance(site, CallExpr | MemberExpr) and (invocation := analysis.calls.invocation(site)):
        yield CallFunction(site, invocation.function, invocation.arguments)


def is_condition(expr: Node, analysis: Analysis) -> bool:
    """Whether only its truth matters, or at least decides something."""
    match parent := analysis.index.parent(expr):
        case nodes.OpExpr(op="and" | "or"):
            return expr is parent.left or is_condition(parent, analysis)
        case nodes.AssignmentExpr():
            return is_condition(parent, analysis)
        case CallExpr():
            test = analysis.calls.test(parent)
            return test is not None and test.right is None and test.left is expr
        case nodes.ConditionalExpr():
            return expr is parent.cond
        case nodes.GeneratorExpr() | nodes.DictionaryComprehension():
            return any(expr in conditions for conditions in parent.condlists)
        case MatchStmt():
            return expr in parent.guards
        case nodes.AssertStmt() | nodes.WhileStmt():
            return expr is parent.expr
    return isinstance(parent, nodes.IfStmt) or is_boolean(parent, "not")


def _owner(site: Node) -> Expression | None:
    match site:
        case MemberExpr():
            return site.expr
        case CallExpr():
            return site.callee
        case IndexExpr():
            return site.base
        case ComparisonExpr(operators=["in" | "not in"]):
            return site.operands[1]
        case nodes.ClassDef(base_type_exprs=[*_, last]):
            return last
    return None
