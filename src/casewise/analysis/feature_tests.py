"""Signs that the author knows that a name may be missing from the schema."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr, Node
from mypy.patterns import Pattern

from casewise.analysis.engine import Analysis
from casewise.analysis.events import tested_at
from casewise.model.values import text_of
from casewise.schema.enums import UNKNOWN
from casewise.syntax.graph import Assumed, Point
from casewise.syntax.index import ModuleIndex
from casewise.syntax.scopes import Variable
from casewise.syntax.shapes import callee_name, last_name, literal

_MOST_GUARDS = 200
_ASKING_FOR_A_NAME = (("hasattr", 2), ("getattr", 3))  # with the number of arguments


def is_behind_feature_test(node: Node, key: Expression | str, analysis: Analysis) -> bool:
    """Whether an earlier test asks for a version, or asks the schema or a table whether it has the key."""
    parts = (part for test in guards_of(node, analysis) for part in _with_definitions(test, analysis.index))
    return any(_asks(part, key, analysis) for part in parts)


def _with_definitions(test: Node, index: ModuleIndex) -> list[Node]:
    """The parts of a test, and those of the flags, constants and helpers of this module that it uses."""
    parts = list(index.descendants(test))
    for name in list(parts):
        if isinstance(name, NameExpr) and name in index.variables:
            bindings = index.variable(name).bindings
            if len(bindings) == 1 and bindings[0].value and not isinstance(index.parent(name), MemberExpr):
                parts += index.descendants(bindings[0].value)
            elif len(bindings) == 1 and isinstance(helper := bindings[0].node, nodes.FuncDef):
                parts += index.unit_of_body(helper).nodes if helper in index.functions else ()
    return parts


def _asks(part: Node, key: Expression | str, analysis: Analysis) -> bool:
    if isinstance(part, NameExpr | MemberExpr):
        return part.name in analysis.libraries.schema_tests
    if isinstance(part, CallExpr) and (callee_name(part), len(part.args)) in _ASKING_FOR_A_NAME:
        asked = part.args[1]
    elif isinstance(part, CallExpr) and (test := analysis.calls.test(part)) and test.operator == "in":
        asked = test.left
    elif isinstance(part, nodes.ComparisonExpr) and part.operators in (["in"], ["not in"]):
        asked = part.operands[0]
    else:
        return False
    wanted = key if isinstance(key, str) else text_of(analysis.resolver.constant(key))
    if wanted and (name := text_of(analysis.resolver.constant(asked))):
        return name.removesuffix("_FIELD_NUMBER").lower() == wanted.lower()
    if isinstance(key, str):
        return False
    return (isinstance(asked, NameExpr) and asked.name == last_name(key)) or literal(asked) == literal(
        key
    ) is not UNKNOWN


def is_tied_to_a_test(key: NameExpr, analysis: Analysis) -> bool:
    """Whether an earlier test may have ruled out some of the values of a loop variable or a choice."""
    index = analysis.index
    tied = {index.variable(key)}
    for binding in analysis.reaching.seen_by(key).bindings:
        tied.update(other.variable for other in index.bindings_from.get(binding.value or key, ()))
        if isinstance(binding.value, nodes.ConditionalExpr):
            tied |= variables_in(binding.value.cond, index)
    return any(not tied.isdisjoint(variables_in(test, index)) for test in guards_of(key, analysis))


def variables_in(node: Node, index: ModuleIndex) -> set[Variable]:
    whole = index.parent(node) if isinstance(node, Pattern) else node
    parts = index.descendants(whole.subject if isinstance(whole, nodes.MatchStmt) else node)
    return {index.variables[part] for part in parts if isinstance(part, NameExpr) and part in index.variables}


def guards_of(node: Node, analysis: Analysis) -> Iterator[Node]:
    """The tests and assertions that every way to a node goes through, the latest first."""
    point = _last_guard(analysis.index.point(node), analysis)
    for _ in range(_MOST_GUARDS):
        if point is None or (test := tested_at(point)) is None:
            return
        yield test
        point = point.dominator and _last_guard(point.dominator, analysis)


def _last_guard(start: Point, analysis: Analysis) -> Point | None:
    """Kept for each point on the way, or every finding would walk back through its whole function."""
    known, passed, guard = analysis.last_guards, [], None
    for point in start.dominators():
        test = None if point in known else tested_at(point)
        if point in known or (test and (isinstance(point, Assumed) or analysis.calls.is_assertion(test))):
            guard = known.get(point, point)
            break
        passed.append(point)
    known.update(dict.fromkeys([start, *passed], guard))
    return guard
