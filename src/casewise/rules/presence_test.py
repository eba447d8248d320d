"""A test of whether a field is set cannot tell.

Reading a field never gives `None`, and a message is always true. So `if order.card`, `order.card or ...` and
`order.email is not None` come out the same whether or not the field is set. `HasField` raises on a field
without presence: a repeated one, or a proto3 scalar that is not `optional`.

```python
def pays_by_card(order: Order) -> bool:
    if order.card:  # error: "order.card" is true even when it is not set; use HasField("card")
        return True
    return False
```

Use instead:

```python
def pays_by_card(order: Order) -> bool:
    return order.HasField("card")
```

It is silent on repeated fields, maps, plain scalars, `Struct` and `ListValue`, and where a sound test of the
same field stands beside it.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import patterns
from mypy.nodes import (
    AssignmentExpr,
    CallExpr,
    ComparisonExpr,
    Expression,
    MatchStmt,
    MemberExpr,
    NameExpr,
    Node,
    StrExpr,
)

from casewise.analysis import sites
from casewise.analysis.engine import Analysis
from casewise.analysis.flow.conditions import comparisons
from casewise.analysis.flow.paths import path_of
from casewise.analysis.syntax.calls import callee_name
from casewise.analysis.usage import TRUTH_CALLS, is_boolean, is_condition, whole_condition
from casewise.analysis.values import ClassOf, Instance, Value
from casewise.analysis.views import field_name
from casewise.rules import invalid_lookup
from casewise.rules.findings import Report
from casewise.rules.wording import source
from casewise.schema.protobuf import Field, Message

SITES = (
    "HasField",
    sites.COMPARISON,
    sites.CONDITION,
    sites.MATCH,
    "assertIsNone",
    "assertIsNotNone",
    *TRUTH_CALLS,
)


def check(site: Node, analysis: Analysis) -> Iterator[Report]:
    if isinstance(site, MatchStmt):
        yield from (report for pattern in site.patterns for report in _class_pattern(pattern, analysis))
        return
    for test in comparisons(site):
        if isinstance(test.other, NameExpr) and test.other.name == "None":
            yield from _constant_test(site, test.subject, True, analysis)
    tested = (
        site.args[0]
        if isinstance(site, CallExpr) and callee_name(site) in TRUTH_CALLS and site.args
        else site
    )
    if isinstance(tested, MemberExpr | NameExpr | AssignmentExpr) and is_condition(tested, analysis.index):
        yield from _constant_test(site, tested, False, analysis)
    if isinstance(site, ComparisonExpr) or callee_name(site) == "HasField":
        yield from invalid_lookup.refused(site, analysis, _without_presence)


def _without_presence(how: str, owner: Value, key: Value) -> str | None:
    message = owner.schema if isinstance(owner, Instance) else None
    if not isinstance(message, Message) or message.is_container:
        return None
    field = message.fields.get(field_name(key) or "")
    if field is None or field.has_presence:
        return None
    mend = "test its length" if field.repeated else 'compare it with its default, or declare it "optional"'
    return f'Field "{field.name}" of {message.name} has no presence, so this raises; {mend}'


def _constant_test(
    test: Node, subject: Expression, against_none: bool, analysis: Analysis
) -> Iterator[Report]:
    subject = subject.value if isinstance(subject, AssignmentExpr) else subject
    read = analysis.reaching.value_of(subject) if isinstance(subject, NameExpr) else subject
    if not isinstance(read, MemberExpr):
        return
    fields = [message.fields.get(read.name) for message in analysis.messages(read.expr)]
    if not fields or not all(field and _is_constant(field, against_none) for field in fields):
        return
    if not _is_backed_up(test, subject, read, analysis):
        outcome = "is never None" if against_none else "is true"
        yield subject, f'"{source(subject)}" {outcome} even when it is not set; use HasField("{read.name}")'


def _is_constant(field: Field, against_none: bool) -> bool:
    if field.repeated:
        return False
    if against_none:
        return field.is_message or field.oneof is not None
    # A stub does not say which message a field holds, and an empty Struct or ListValue is false.
    name = field.proto.type_name
    return field.is_message and name not in ("", ".google.protobuf.Struct", ".google.protobuf.ListValue")


def _is_backed_up(test: Node, site: Expression, read: MemberExpr, analysis: Analysis) -> bool:
    """Whether the same condition looks at the field again, or a guard has shown that it is set."""
    index = analysis.index
    whole, path = whole_condition(test, index), path_of(site, index)
    for part in index.descendants(whole) if is_boolean(whole) else ():
        if isinstance(part, StrExpr) and part.value == read.name:
            return True
        if part is not site and isinstance(part, type(site)) and path and path_of(part, index) == path:
            return True
    owner = path_of(read.expr, index)
    for message in analysis.messages(read.expr) if owner else ():
        view = analysis.case_values.view(message.presence[read.name])
        assert owner and view
        if analysis.facts.at(index.point(read), owner, view).possible == view.cases.bits[read.name]:
            return True
    return False


def _class_pattern(pattern: patterns.Pattern, analysis: Analysis) -> Iterator[Report]:
    if not isinstance(pattern, patterns.ClassPattern) or len(pattern.keyword_keys) != 1:
        return
    name, inner = pattern.keyword_keys[0], pattern.keyword_values[0]
    inner = inner.pattern if isinstance(inner, patterns.AsPattern) and inner.pattern else inner
    if isinstance(inner, patterns.ClassPattern) and not inner.keyword_keys and not inner.positionals:
        match analysis.resolve(pattern.class_ref):
            case [ClassOf(schema=Message() as message)] if name in message.oneof_of:
                yield inner, f'"{name}" matches this pattern even when it is not set; use HasField("{name}")'
