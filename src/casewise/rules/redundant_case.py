"""A test of a case value always comes out the same way.

Earlier tests have ruled the case out: the same test, or an alias, came before, or two arms are joined by
`and`. Or it is `!= a or != b`, `== a or "b"`, or a bare `if Color.RED`, which are always true. Usually a line
was copied and not changed, so some other case goes unhandled.

```python
def fee(order: Order) -> int:
    if order.HasField("card"):
        return 2
    if order.HasField("card"):  # error: This test is never true: line 2 rules out "card"
        return 1
    return 0
```

Use instead:

```python
def fee(order: Order) -> int:
    if order.HasField("card"):
        return 2
    if order.HasField("bank"):
        return 1
    return 0
```

It is silent on assertions, on a repeated test for `None` or a repeated check that raises, on a retry with
the name as bytes, and on an `else` after every known case.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import ComparisonExpr, Expression, Node, OpExpr
from mypy.patterns import Pattern

from casewise.analysis.case_values import CaseValue, Split, combined
from casewise.analysis.engine import Analysis
from casewise.analysis.facts import Fact
from casewise.analysis.views import OTHER
from casewise.flow.conditions import Condition, Test, tests_in
from casewise.model.findings import Report, unanimous
from casewise.model.operations import Branch, Compare
from casewise.model.values import Constant, Member
from casewise.rules.wording import listed, ruled_out, spelled
from casewise.schema.enums import UNKNOWN, PythonEnum
from casewise.syntax.shapes import is_boolean
from casewise.syntax.usage import whole_condition

ON = (Branch, Compare)


def check(operation: Branch | Compare, analysis: Analysis) -> Iterator[Report]:
    if isinstance(operation, Compare):
        if isinstance(operation.site, ComparisonExpr):
            yield from _bare_constant(operation.site, analysis)
        return
    node = operation.test
    yield from _bare_member(node, analysis)
    condition = analysis.conditions.of_branch(node, analysis.index)
    tests = [test for test in tests_in(condition) if test.operator not in ("given", "unknown")]
    for subject in dict.fromkeys(test.subject for test in tests):
        values = analysis.case_values.of(subject)
        if not values or not analysis.facts.follows_a_test(subject, analysis.index.point(node)):
            continue
        own = [test for test in tests if test.subject is subject]
        report = unanimous(_verdict(node, condition, own, value, analysis) for value in values)
        if report and not analysis.calls.in_assertion(node) and not _retries_with_bytes(subject, analysis):
            yield report._replace(node=node)
            break


def _retries_with_bytes(subject: Expression, analysis: Analysis) -> bool:
    """`WhichOneof("kind") or WhichOneof(b"kind")`, for an old runtime that wanted bytes."""
    operands = (aspect.operand for reading in analysis.readings.of(subject) for aspect in reading.aspects)
    return any(isinstance(operand, nodes.BytesExpr) for operand in operands)


def _verdict(
    node: Node, condition: Condition, tests: list[Test], value: CaseValue, analysis: Analysis
) -> Report | None:
    index, cases = analysis.index, value.view.cases
    if not analysis.facts.may_be_narrowed(value, index.point(node)):
        return None
    splits = {test: split for test in tests if (split := analysis.case_values.split(test, value.view))}
    split = combined(condition, cases.all, splits)
    while is_boolean(index.parent(node), "not"):
        node, split = index.parent(node), split.negated_if(True)
    fact = analysis.facts.of(value, index.point(node), wary=True)
    if not fact.possible or not fact.guard or value.is_constant:
        return None
    whole = node if isinstance(node, Pattern) else whole_condition(node, index)
    in_chain = fact.guard.test is not node and whole_condition(fact.guard.test, index) is whole
    in_or = is_boolean(index.parent(node), "or")
    if in_or and in_chain and not fact.possible & split.false and _are_denials(split, fact):
        both = [listed(cases.names(mask), "or") for mask in (fact.possible, split.false)]
        text = (
            f'This condition is always true: it cannot be both {both[0]} and {both[1]}; did you mean "and"?'
        )
        return Report(node, text, (fact.guard.test,))
    asked = split.true & cases.known & ~cases.unset
    if fact.possible & split.true or not asked or (split.true & OTHER and _only_raises(whole, analysis)):
        return None
    if in_or and not (in_chain and _repeats(node, fact, analysis)) and not _all_dead(node, value, analysis):
        return None
    reason, guard = ruled_out(fact, cases, asked)
    return Report(node, f"This test is never true: {reason}", (guard,))


def _are_denials(split: Split, fact: Fact) -> bool:
    """Whether the two tests are `!= a or != b`. In `== a or == b`, the last one may be sure and meant."""
    return bool(split.true & OTHER and split.false & ~OTHER) and not fact.possible & OTHER


def _repeats(node: Node, fact: Fact, analysis: Analysis) -> bool:
    """Whether it is `== a or == a`. Two aliases of one case side by side are meant."""
    assert fact.guard
    if isinstance(fact.guard.test, Expression) and analysis.calls.invocation(fact.guard.test):
        return False  # what a helper covers is its own affair
    pairs = zip(*map(analysis.conditions.comparisons, (node, fact.guard.test)), strict=False)
    return all(
        first.other and second.other and analysis.resolve(first.other) == analysis.resolve(second.other)
        for first, second in list(pairs)[:1]
    )


def _all_dead(node: Node, value: CaseValue, analysis: Analysis) -> bool:
    """Whether this is the last operand of an `or` in which no other can be true either."""
    index = analysis.index
    while isinstance(parent := index.parent(node), OpExpr) and parent.op == "or":
        if node is not parent.right:
            return False
        node = parent
    return not analysis.facts.of(value, index.outcomes[node][0], wary=True).possible


def _only_raises(condition: Node, analysis: Analysis) -> bool:
    statement = analysis.index.parent(condition)
    return isinstance(statement, nodes.IfStmt) and isinstance(statement.body[0].body[-1], nodes.RaiseStmt)


def _bare_constant(site: ComparisonExpr, analysis: Analysis) -> Iterator[Report]:
    """`kind == "a" or "b"`, and `kind == ("a" or "b")`."""
    parent = analysis.index.parent(site)
    for test in analysis.conditions.comparisons(site):
        if (
            isinstance(test.other, OpExpr)
            and is_boolean(test.other)
            and analysis.resolver.constant(test.other.left)
        ):
            rest = test.other.right
        elif (
            isinstance(parent, OpExpr)
            and parent.op == ("and" if test.negated else "or")
            and parent.left is site
        ):
            rest = parent.right
        else:
            continue
        if test.negated and is_boolean(analysis.index.parent(parent), "or"):
            continue  # `test and a or b`, the old conditional
        bare = rest.left if isinstance(rest, OpExpr) and is_boolean(rest) else rest
        constant = analysis.resolver.constant(bare)
        values = analysis.case_values.of(test.subject) if constant and _is_case_like(bare, constant) else []
        if constant and values and all((v.view.matching(constant) or 0) & v.view.cases.known for v in values):
            yield Report(
                bare,
                f'{spelled(constant)} is not compared with anything; use "in" to test for several cases',
            )


def _bare_member(test: Node, analysis: Analysis) -> Iterator[Report]:
    """`elif Color.RED:`, and `if flags and Access.READ:`."""
    member = analysis.resolver.constant(test) if isinstance(test, nodes.MemberExpr) else None
    if not isinstance(member, Member) or not isinstance(test, nodes.MemberExpr) or member.name != test.name:
        return
    index = analysis.index
    whole, parent = whole_condition(test, index), index.parent(test)
    user = index.parent(whole)
    is_condition = isinstance(user, nodes.IfStmt) or (
        isinstance(user, nodes.ConditionalExpr) and whole is user.cond
    )
    is_beside_a_test = isinstance(parent, OpExpr) and any(
        isinstance(part, ComparisonExpr) for part in index.descendants(parent)
    )  # that is left to `_bare_constant`
    enum = analysis.driver.schema(member.type)
    is_a_switch = isinstance(enum, PythonEnum) and (
        "__bool__" in enum.defines
        or (enum.equals_its_values and set(enum.values.values()) <= {0, 1, UNKNOWN})
    )
    if is_condition and not is_beside_a_test and not is_a_switch:
        yield Report(test, f"{spelled(member)} is not compared with anything, so this test never changes")


def _is_case_like(bare: Expression, constant: Constant | Member) -> bool:
    """Not a default or a flag, as in `kind == "a" or None` or `level == LOW or VERBOSE`."""
    is_name = isinstance(constant, Member) or isinstance(constant.value, str)
    return is_name or (isinstance(bare, nodes.IntExpr) and bare.value > 1)
