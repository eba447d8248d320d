"""Two arms of one oneof are set, so the second silently clears the first.

They are set in one constructor or `add()`, or one after the other with no use of the message between.
`False`, `0` and `""` set an arm; `None` in a constructor does not, except in betterproto. In betterproto2
both arms stay set, and `which_one_of` raises.

A default that is written to one arm, after a test of that arm alone, clears whichever other arm was set:
`if not job.HasField("seconds"): job.seconds = 30`.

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

It is silent where a value may be `None` and so set nothing, where the second write is conditional, and in a
test that goes on to assert something of the oneof or its arms.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, Node

from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import in_test_of_failure, may_go_on_after_failure
from casewise.analysis.operations import operations_at
from casewise.flow.paths import Path, path_of, split
from casewise.model.findings import Report
from casewise.model.operations import Construct, Operation, WriteField
from casewise.model.transfers import Fill
from casewise.model.values import NONE
from casewise.rules.presence.reads import behaviour_of
from casewise.rules.wording import listed
from casewise.schema.protobuf import Field, Oneof
from casewise.syntax.graph import Point, Ran, Stored
from casewise.syntax.scopes import Binding
from casewise.syntax.shapes import last_name, literal
from casewise.syntax.usage import call_of, end_of_chain

ON = (Construct, WriteField)

_STRAIGHT = (nodes.AssignmentStmt, nodes.ExpressionStmt, nodes.OperatorAssignmentStmt)


def check(operation: Construct | WriteField, analysis: Analysis) -> Iterator[Report]:
    if isinstance(operation, WriteField):
        yield from _overwritten(operation, analysis)
        return
    first: dict[Oneof, str] = {}
    for field, oneof, value in _sure_arms(operation, analysis):
        if oneof not in first and analysis.resolve(value) == (NONE,):
            continue  # nothing is lost with it
        earlier = first.setdefault(oneof, field.name)
        is_meant = earlier == field.name or in_test_of_failure(operation.site, analysis)
        if not is_meant and not _is_asserted_later(operation.site, oneof, analysis):
            yield Report(value, _message(field.name, earlier, oneof, analysis))


def _exclusive_oneof(field: Field | None, analysis: Analysis) -> Oneof | None:
    oneof = field.oneof if field else None
    if field is None or oneof is None or oneof.synthetic:
        return None
    behaviour = behaviour_of(field, analysis)
    return oneof if behaviour.clears_siblings or behaviour.holds_two_arms else None


def _sure_arms(construction: Construct, analysis: Analysis) -> Iterator[tuple[Field, Oneof, Expression]]:
    """The arms that a constructor is sure to set, in the order in which it sets them."""
    arms = []
    for _, field, value, _ in construction.arguments:
        if field and (oneof := _exclusive_oneof(field, analysis)):
            values, is_any = analysis.resolve(value), behaviour_of(field, analysis).is_set_by_any_keyword
            if is_any or (values and NONE not in values):
                arms.append((oneof.arms.index(field.name) if is_any else 0, (field, oneof, value)))
    return (arm for _, arm in sorted(arms, key=lambda pair: pair[0]))


def _is_plain_write(operation: Operation, analysis: Analysis) -> bool:
    """Whether this is a statement that assigns the field, or writes into it."""
    if not isinstance(operation, WriteField) or operation.field is None:
        return False
    index = analysis.index
    end = end_of_chain(operation.site, index)
    if store := index.stores.get(end):
        behaviour = analysis.libraries.of(operation.message).behaviour(operation.field)
        values = analysis.resolve(store.value) if store.value and not store.route else ()
        may_clear = "assign" in behaviour.takes_none and (not values or NONE in values)
        return isinstance(index.parent(end), nodes.AssignmentStmt) and not may_clear
    call = call_of(end, index)
    return call is not None and isinstance(index.parent(call), _STRAIGHT)


def _overwritten(write: WriteField, analysis: Analysis) -> Iterator[Report]:
    index, site = analysis.index, write.site
    oneof, path = _exclusive_oneof(write.field, analysis), path_of(site.expr, index)
    view = analysis.views.of(oneof) if oneof else None
    if not (
        oneof
        and path
        and view
        and _is_plain_write(write, analysis)
        and analysis.readings.is_stable(site.expr)
    ):
        return
    fact = analysis.facts.at(index.point(site), path, view)
    if fact.exact and (test := _test_of_only_this_arm(site, path, oneof, analysis)):
        others = view.cases.names(fact.possible & ~view.cases.unset & ~view.cases.bits[site.name])
        if others and path.root.bindings and not _is_built_here(path, analysis):
            text = f'This default clears {listed(others, "or")}: line {test.line} tests only "{site.name}"'
            yield Report(site, f'{text}; test the oneof "{oneof.name}"', (test,))
        return
    last_change = fact.changed_at
    first, earlier = _arm_set_at(last_change, path, oneof, analysis)
    if first is None or earlier == site.name or _is_used_between(first, site, path, oneof, analysis):
        return
    if _is_cleared_later(site, earlier, oneof, analysis):
        return
    between = index.between(index.statement(first), index.statement(site))
    may_fail = any(isinstance(part, CallExpr) for part in between) and may_go_on_after_failure(site, analysis)
    if not may_fail and not _is_asserted_later(site, oneof, analysis):
        yield Report(
            site, _message(site.name, earlier, oneof, analysis, f", set on line {first.line}"), (first,)
        )


def _test_of_only_this_arm(site: MemberExpr, path: Path, oneof: Oneof, analysis: Analysis) -> Node | None:
    """The test in `if not job.HasField("seconds"): job.seconds = 30`, if no other arm is named."""
    index, arm = analysis.index, path.then(site.name)
    statement = index.statement(site)
    block = index.parent(statement)
    guard = index.parent(block) if isinstance(block, nodes.Block) else None
    if not isinstance(guard, nodes.IfStmt) or guard.body[0] is not block or block.body[0] is not statement:
        return None
    test, view = guard.expr[0], analysis.views.of(oneof)
    assert view
    match test:
        case nodes.UnaryExpr(op="not", expr=MemberExpr() as read):
            is_absent = path_of(read, index) == arm and not oneof.message.fields[site.name].is_message
        case nodes.ComparisonExpr(operators=["=="], operands=[MemberExpr() as read, blank]):
            is_absent = path_of(read, index) == arm and literal(blank) in (0, "", b"")
        case _:
            split_ = analysis.facts.split(analysis.conditions.of(test), index.point(site), path, view)
            is_absent = split_.true == view.cases.all & ~view.cases.bits[site.name]
    others = set(oneof.arms) - {site.name} | {oneof.name}
    names = (
        one.value if isinstance(one, nodes.StrExpr) else last_name(one) for one in index.unit(site).nodes
    )
    return test if is_absent and others.isdisjoint(names) and _is_default(statement, site, analysis) else None


def _is_default(statement: Node, site: MemberExpr, analysis: Analysis) -> bool:
    """Whether the statement writes some value, and one that no caller chose."""
    index = analysis.index
    if isinstance(statement, nodes.AssignmentStmt):
        values = [statement.rvalue]
    else:
        call = call_of(end_of_chain(site, index), index)
        values = call.args if call else []
    names = (one for value in values for one in index.descendants(value) if isinstance(one, nodes.NameExpr))
    is_given = any(not index.variable(one).is_global and not index.class_of(one) for one in names)
    return bool(values) and not is_given


def _is_built_here(path: Path, analysis: Analysis) -> bool:
    """Whether the message comes from a constructor, and nothing has been parsed or copied into it."""
    index = analysis.index
    if not analysis.events(path.root.bindings[0].graph).changes.is_built(path.root):
        return False
    users = (index.parent(read) for read in path.root.reads if read in index.places)
    return all(
        isinstance(user, nodes.ReturnStmt)
        or (
            isinstance(user, MemberExpr)
            and not any(isinstance(one, Fill) for one in _at_call(user, analysis))
        )
        for user in users
    )


def _at_call(method: MemberExpr, analysis: Analysis) -> list[Operation]:
    call = call_of(method, analysis.index)
    return operations_at(call, analysis) if call else []


def _arm_set_at(point: Point, path: Path, oneof: Oneof, analysis: Analysis) -> tuple[Node | None, str]:
    if isinstance(point, Binding) and (value := point.whole_value) and not path.steps:
        for built in operations_at(value, analysis):
            arms = _sure_arms(built, analysis) if isinstance(built, Construct) and not built.is_nested else ()
            given = ((field, own) for field, own, one in arms if analysis.resolve(one) != (NONE,))
            if names := [field.name for field, own in given if own is oneof]:
                return value, names[0]
    expr: Expression | None = point.target if isinstance(point, Stored) else None
    if isinstance(point, Ran) and isinstance(point.expr, CallExpr):
        expr = point.expr.callee
    while isinstance(expr, MemberExpr | nodes.IndexExpr):
        if (
            isinstance(expr, MemberExpr)
            and expr.name in oneof.arms
            and path_of(expr.expr, analysis.index) == path
        ):
            is_set = any(_is_plain_write(one, analysis) for one in operations_at(expr, analysis))
            return (expr, expr.name) if is_set else (None, "")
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
        return analysis.events(index.unit(name)).changes.may_reach(variable, path)
    call = call_of(end, index)
    if steps[:length] != path.steps[: len(steps)]:
        return call is not None
    field = steps[length] if len(steps) > length else None
    if field in oneof.arms:
        return call is None or not any(touch.is_sure for touch in analysis.calls.effect(call).changes)
    return field not in oneof.message.fields


def _is_asserted_later(site: Node, oneof: Oneof, analysis: Analysis) -> bool:
    """Whether an assertion goes on to look at the oneof, as in a test that the last write wins."""
    index, names = analysis.index, {oneof.name, *oneof.arms}
    later = index.unit(site).nodes[index.places[site][2] :]
    mentions = (
        node
        for node in later
        if (isinstance(node, nodes.StrExpr) and node.value in names)
        or (isinstance(node, MemberExpr) and node.name in names)
    )
    return any(map(analysis.calls.in_assertion, mentions))


def _is_cleared_later(site: Node, arm: str, oneof: Oneof, analysis: Analysis) -> bool:
    """Where setting an arm clears no other, the code has to, and may do so afterwards."""
    index = analysis.index
    later = index.unit(site).nodes[index.places[site][2] :]
    return behaviour_of(oneof.message.fields[arm], analysis).holds_two_arms and any(
        isinstance(node, MemberExpr) and node.name == arm and node in index.stores for node in later
    )


def _message(arm: str, earlier: str, oneof: Oneof, analysis: Analysis, where: str = "") -> str:
    clears = (
        "does not clear" if behaviour_of(oneof.message.fields[arm], analysis).holds_two_arms else "clears"
    )
    return f'Setting "{arm}" {clears} "{earlier}"{where}: both are arms of "{oneof.name}"'
