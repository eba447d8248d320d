"""A case value is compared with something that it can never be.

A case value is the result of `WhichOneof`, an enum field, `Enum.Name(x)`, a member of a Python enum, its
`.name`, `.value` or `getNumber()`, or a local that holds one of these. The other side may be a typo, another
oneof's arm, another enum's constant, or a string where a member is meant. The rule looks at `==`, `!=`, `is`,
each element after `in`, `match`, dict keys, `assertEqual` and `assertIn`, and at another enum's constant
given to a field.

Nothing fails: the branch is just never taken.

```python
def is_remote(order: Order) -> bool:
    kind = order.WhichOneof("payment")
    return kind in ("card", "bnak")  # error: Oneof "payment" of Order is never "bnak"; did you mean "bank"?
```

Use instead:

```python
def is_remote(order: Order) -> bool:
    kind = order.WhichOneof("payment")
    return kind in ("card", "bank")
```

In a table that serves several oneofs, only a likely typo is reported. An open enum may hold any number.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import Expression, MatchStmt, MemberExpr, NameExpr, Node
from mypy.patterns import Pattern

from casewise.analysis import sites
from casewise.analysis.case_values import CaseValue
from casewise.analysis.engine import Analysis
from casewise.analysis.flow.conditions import COMPARING_CALLS, Test, tests_at
from casewise.analysis.precautions import is_behind_feature_test
from casewise.analysis.settings import SETTING_SITES, enum_settings
from casewise.analysis.syntax.scopes import Variable
from casewise.analysis.usage import in_assertion, is_negated, whole_condition
from casewise.analysis.values import Constant, Member, Table
from casewise.analysis.views import Answer, MemberView, NumberView, View
from casewise.rules.findings import Report
from casewise.rules.wording import spelled
from casewise.schema.protobuf import Oneof, ProtoEnum
from casewise.schema.python_enums import PythonEnum, literal
from casewise.spelling import closest, did_you_mean

SITES = (sites.COMPARISON, sites.SUBSCRIPT, sites.MATCH, "get", *COMPARING_CALLS, *SETTING_SITES)

Candidate = tuple[Node, Constant | Member]


def check(site: Node, analysis: Analysis) -> Iterator[Report]:
    reported = set()
    for test in tests_at(site):
        if test.operator != "unknown" and (test.other, test.subject) not in reported:
            for report in _compared(test, analysis):
                reported.add((test.subject, test.other))
                yield report
    for enum, value in enum_settings(site, analysis):
        given, view = analysis.resolver.constant(value), analysis.case_values.view(enum)
        if view and isinstance(given, Member) and isinstance(given.enum, ProtoEnum) and view.refuses(given):
            yield value, _message(view, given)


def _compared(test: Test, analysis: Analysis) -> Iterator[Report]:
    assert test.other
    candidates, variable = _candidates(test, analysis)
    values = analysis.case_values.of(test.subject) if candidates else []
    if not values or isinstance(values[0].view, Answer):
        return
    refused = [(node, other) for node, other in candidates if all(v.view.refuses(other) for v in values)]
    if not refused or _is_deliberate(test, values[0], analysis):
        return
    view = values[0].view
    uses = _other_uses(variable, test, view, analysis) if variable else []
    if (uses or _is_choice_or_imported(test, analysis)) and (
        len(refused) < len(candidates) or _in_same_unit(uses, test, analysis)
    ):
        present = {other for _, other in candidates}
        refused = [(node, other) for node, other in refused if _is_typo(view, other, present)]
    for node, other in refused:
        key = node if isinstance(node, Expression) else test.other
        if not _allows_both_forms(test, view, other, analysis) and not is_behind_feature_test(
            test.node, key, analysis
        ):
            yield node, _message(view, other)


def _candidates(test: Test, analysis: Analysis) -> tuple[list[Candidate], Variable | None]:
    """The constants on the other side, where to report each, and the variable that holds them."""
    other, index = test.other, analysis.index
    assert other
    place = other if other in index.places else test.node
    values = analysis.resolve(other)
    if test.operator in ("==", "is"):
        variable = index.variables.get(other) if isinstance(other, NameExpr) else None
        constants = [value for value in values if isinstance(value, Constant | Member)]
        is_own = variable and variable.bindings and variable.bindings[0].value
        return [
            (place, value) for value in constants if len(constants) == len(values)
        ], variable if is_own else None
    table = values[0] if len(values) == 1 else None
    if isinstance(table, Constant) and isinstance(table.value, str) and test.operator == "in":
        views = [value.view for value in analysis.case_values.of(test.subject)]
        splits = [analysis.case_values.split(test._replace(negated=False), view) for view in views]
        return [(place, table)] if all(
            split and not split.true for split in splits
        ) else [], None  # no substring
    if not isinstance(table, Table) or (test.operator == "key" and table.values is None):
        return [], None
    inline = table.variable is None and not isinstance(other, NameExpr | MemberExpr)
    return [
        (key if inline and key in index.places else place, value[0])
        for key, value in table.entries
        if len(value) == 1 and isinstance(value[0], Constant | Member)
    ], table.variable


def _other_uses(variable: Variable, test: Test, view: View, analysis: Analysis) -> list[Node]:
    """The reads of a constant that may serve another set of cases."""
    index = analysis.index
    if variable.scope.module is not index.scope:
        return []
    source = view.cases.source
    own = source.name if isinstance(source, Oneof) and _is_only_one_so_named(source) else None
    uses: list[Node] = []
    for read in index.all_reads(variable):
        user = index.parent(read)
        user = index.parent(user) if isinstance(user, MemberExpr) else user
        subjects = [other.subject for other in tests_at(user) if other.other is read]
        is_same = user is test.node or (own and [_oneof_asked(one, analysis) for one in subjects] == [own])
        if not is_same and read is not test.other:
            uses.append(read)
    return uses


def _is_choice_or_imported(test: Test, analysis: Analysis) -> bool:
    """A loop variable, or a table of another module, may serve code that we do not see."""
    assert test.other
    values = analysis.resolve(test.other)
    return len(values) > 1 or (isinstance(values[0], Table) and values[0].shared)


def _is_only_one_so_named(oneof: Oneof) -> bool:
    file = oneof.message.file
    return (
        sum(oneof.name in message.oneofs for one in (file, *file.imports) for message in one.messages()) == 1
    )


def _oneof_asked(subject: Expression, analysis: Analysis) -> object:
    aspects = [aspect for reading in analysis.case_values.readings(subject) for aspect in reading.aspects]
    names = [aspect.operand for aspect in aspects if aspect.name == "WhichOneof"]
    return literal(names[0]) if names and isinstance(names[0], nodes.StrExpr) else None


def _in_same_unit(uses: list[Node], test: Test, analysis: Analysis) -> bool:
    index = analysis.index
    return any(index.unit(use) is index.unit(test.node) for use in uses)


def _is_typo(view: View, other: Constant | Member, present: set[Constant | Member]) -> bool:
    if not isinstance(other, Constant) or not isinstance(other.value, str):
        return False
    source = view.cases.source
    file = source.message.file if isinstance(source, Oneof) else getattr(source, "file", None)
    if file and any(other.value in schema.names for schema in (file, *file.imports)):
        return False
    meant = closest(other.value, view.spellings, cutoff=0.75)
    return meant is not None and Constant(meant) not in present


def _is_deliberate(test: Test, value: CaseValue, analysis: Analysis) -> bool:
    """An assertion about an enum itself: that two constants agree, or that a member is not its value."""
    index = analysis.index
    if not in_assertion(test.node, index):
        return False
    denies = test.negated != is_negated(test.node, index)
    is_of_enum = isinstance(value.view.cases.source, PythonEnum)
    return (value.is_constant and isinstance(value.view, NumberView)) or (denies and is_of_enum)


def _allows_both_forms(test: Test, view: View, other: Constant | Member, analysis: Analysis) -> bool:
    """`mode in (Mode.FAST, "fast")` is for callers that ignore the annotation."""
    member = _member_meant(view, other)
    index = analysis.index
    around = index.parent(test.node) if isinstance(test.node, Pattern) else whole_condition(test.node, index)
    if member is None or around not in index.places or isinstance(around, MatchStmt):
        return False
    named = [value for _, value in _candidates(test, analysis)[0] if isinstance(value, Member)]
    parts = [part for part in index.descendants(around) if isinstance(part, MemberExpr)]
    beside = [part for part in parts if not isinstance(index.parent(part), MemberExpr)]
    return any(one.name == member for one in named) or any(part.name == member for part in beside)


def _member_meant(view: View, other: Constant | Member) -> str | None:
    """The member whose name or value stands where the member itself is needed."""
    if not isinstance(other, Constant):
        return None
    if isinstance(view, MemberView) and not view.enum.equals_its_values:
        by_value = (name for name, value in view.enum.values.items() if value == other.value)
        return next(by_value, None) or view.enum.members.get(str(other.value))
    return str(other.value) if isinstance(view, NumberView) and other.value in view.enum.numbers else None


def _message(view: View, other: Constant | Member) -> str:
    if isinstance(view, NumberView) and isinstance(other, Member) and isinstance(other.enum, ProtoEnum):
        return f'"{other.name}" is a constant of enum {other.enum.name}, not of {view.enum.name}'
    start = f"{view.label} is never {spelled(other)}"
    source = view.cases.source
    if not isinstance(source, Oneof) and (member := _member_meant(view, other)):
        return f"{start}; did you mean {source.name}.{member}?"
    if not isinstance(other, Constant) or not isinstance(other.value, str):
        return start
    if isinstance(source, Oneof) and not isinstance(view, MemberView):
        if (owner := source.message.oneof_of.get(other.value)) and not owner.synthetic:
            return f'{start}, which is an arm of "{owner.name}"'
        if not other.value and None in view.outcomes:
            return f"{start}; it is None when no arm is set"
    return start + did_you_mean(other.value, view.spellings)
