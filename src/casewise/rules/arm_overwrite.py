"""Two arms of one oneof are set, so the second silently clears the first.

They are set in one constructor or `add()`, or one after the other with no use of the message between.
`False`, `0` and `""` set an arm; `None` in a constructor does not.

```python
def contact_of(old: Order) -> Order:
    return Order(
        email=old.email,
        phone=old.phone,  # error: Setting "phone" clears "email": both are arms of "contact"
    )
```

Use instead:

```python
def contact_of(old: Order) -> Order:
    if old.HasField("email"):
        return Order(email=old.email)
    return Order(phone=old.phone)
```

It is silent where a value may be `None`, where the second write is conditional, and in a test that goes on
to assert which arm is set.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, Node

from casewise.analysis import sites
from casewise.analysis.engine import Analysis
from casewise.analysis.flow.paths import Path, path_of, split
from casewise.analysis.precautions import in_test_of_failure
from casewise.analysis.settings import Setting, constructions
from casewise.analysis.syntax.calls import SETTERS, callee_name, swallows_errors
from casewise.analysis.syntax.graph import Bound, Point, Ran, Stored
from casewise.analysis.usage import call_of, end_of_chain, in_assertion
from casewise.analysis.values import NONE
from casewise.rules.findings import Report, unanimous
from casewise.schema.protobuf import Message, Oneof

SITES = (sites.CONSTRUCTION, "add", sites.WRITE)

_STRAIGHT = (nodes.AssignmentStmt, nodes.ExpressionStmt, nodes.OperatorAssignmentStmt)


def check(site: Node, analysis: Analysis) -> Iterator[Report]:
    for settings in constructions(site, analysis):
        first: dict[Oneof, str] = {}
        for field, value in _sure_arms(settings, analysis):
            assert field.oneof
            earlier = first.setdefault(field.oneof, field.name)
            is_meant = earlier == field.name or in_test_of_failure(site, analysis.index)
            if not is_meant and not _is_asserted_later(site, field.oneof, analysis):
                yield value, _message(field.name, earlier, field.oneof)
    if isinstance(site, MemberExpr) and _sets(site, analysis):
        messages = analysis.messages(site.expr)
        if verdict := unanimous(_overwritten(site, message, analysis) for message in messages):
            yield site, verdict


def _sure_arms(settings: list[Setting], analysis: Analysis) -> list[Setting]:
    arms = [setting for setting in settings if setting.field.oneof and not setting.field.oneof.synthetic]
    return [arm for arm in arms if (values := analysis.resolve(arm.value)) and NONE not in values]


def _sets(attribute: MemberExpr, analysis: Analysis) -> bool:
    """Whether this is a statement that assigns the attribute, or writes into it."""
    index = analysis.index
    end = end_of_chain(attribute, index)
    if end in index.stores:
        return isinstance(index.parent(end), nodes.AssignmentStmt)
    call = call_of(end, index)
    return (
        call is not None
        and end is not attribute
        and callee_name(call) in SETTERS
        and (isinstance(index.parent(call), _STRAIGHT))
    )


def _overwritten(site: MemberExpr, message: Message, analysis: Analysis) -> str | None:
    index, oneof = analysis.index, message.oneof_of.get(site.name)
    path = path_of(site.expr, index)
    view = analysis.case_values.view(oneof) if oneof and not oneof.synthetic else None
    if not (oneof and path and view) or len(index.unit(site).names_set.intersection(oneof.arms)) < 2:
        return None
    last_change = analysis.facts.at(index.point(site), path, view).changed_at
    first, earlier = _arm_set_at(last_change, path, oneof, analysis)
    if first is None or earlier == site.name or _is_used_between(first, site, path, oneof, analysis):
        return None
    in_try = any(isinstance(above, nodes.TryStmt) or _suppresses(above) for above, _ in index.ancestors(site))
    between = index.between(index.statement(first), index.statement(site))
    may_fail = in_try and any(isinstance(part, CallExpr) for part in between)
    if may_fail or _is_asserted_later(site, oneof, analysis):
        return None
    return _message(site.name, earlier, oneof, f", set on line {first.line}")


def _suppresses(node: Node) -> bool:
    return isinstance(node, nodes.WithStmt) and any(swallows_errors(callee_name(item)) for item in node.expr)


def _arm_set_at(point: Point, path: Path, oneof: Oneof, analysis: Analysis) -> tuple[Node | None, str]:
    if isinstance(point, Bound) and (value := point.binding.whole_value) and not path.steps:
        for field, _ in _sure_arms(next(constructions(value, analysis), []), analysis):
            if field.oneof is oneof:
                return value, field.name
    expr: Expression | None = point.target if isinstance(point, Stored) else None
    if isinstance(point, Ran) and isinstance(point.expr, CallExpr):
        expr = point.expr.callee
    while isinstance(expr, MemberExpr | nodes.IndexExpr):
        if (
            isinstance(expr, MemberExpr)
            and expr.name in oneof.arms
            and path_of(expr.expr, analysis.index) == path
        ):
            return (expr, expr.name) if _sets(expr, analysis) else (None, "")
        expr = expr.expr if isinstance(expr, MemberExpr) else expr.base
    return None, ""


def _is_used_between(first: Node, second: MemberExpr, path: Path, oneof: Oneof, analysis: Analysis) -> bool:
    index = analysis.index
    start, end = index.statement(first), index.statement(second)
    if start is end or index.parent(start) is not index.parent(end):
        return True
    return any(
        (isinstance(node, nodes.Statement) and not isinstance(node, _STRAIGHT))
        or (
            isinstance(node, nodes.NameExpr)
            and node in index.variables
            and _sees(node, path, oneof, analysis)
        )
        for node in index.between(start, end)
    )


def _sees(name: nodes.NameExpr, path: Path, oneof: Oneof, analysis: Analysis) -> bool:
    """Whether a use of a variable may see which arm is set."""
    index = analysis.index
    end, variable = end_of_chain(name, index), index.variable(name)
    steps, length = split(end, index)[1], len(path.steps)
    if end in index.stores:
        return False
    if variable is not path.root:
        return analysis.facts.events(index.unit(name)).changes.may_reach(variable, path)
    call = call_of(end, index)
    if steps[:length] != path.steps[: len(steps)]:
        return call is not None
    field = steps[length] if len(steps) > length else None
    if field in oneof.arms:
        return call is None or callee_name(call) not in SETTERS
    return field not in oneof.message.fields


def _is_asserted_later(site: Node, oneof: Oneof, analysis: Analysis) -> bool:
    """A test that the last write wins."""
    index = analysis.index
    return any(
        isinstance(node, nodes.StrExpr)
        and node.line >= site.line
        and (node.value == oneof.name or node.value in oneof.arms)
        and in_assertion(node, index)
        for node in index.unit(site).nodes
    )


def _message(arm: str, earlier: str, oneof: Oneof, where: str = "") -> str:
    return f'Setting "{arm}" clears "{earlier}"{where}: both are arms of "{oneof.name}"'
