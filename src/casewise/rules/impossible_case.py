"""A case value is compared with something that it can never be.

A case value is the result of `WhichOneof`, an enum field, `Enum.Name(x)`, a member of a Python enum, its
`.name`, `.value` or `getNumber()`, or a local that holds one of these. The other side may be a typo, another
oneof's arm, another enum's constant, or a string where a member is meant. The rule looks at `==`, `!=`, `is`,
each element after `in`, `match`, dict keys, `assertEqual` and `assertIn`, and at another enum's constant
given to a field. It also covers a value of a kind that the case, or any scalar field, never equals, such as a
string from the environment, a number from JSON, text for bytes or a tuple; and two flags joined with `&`,
which leaves none.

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

from mypy.nodes import Expression, MatchStmt, MemberExpr, Node
from mypy.patterns import OrPattern, Pattern

from casewise.analysis.case_values import CaseValue
from casewise.analysis.engine import Analysis
from casewise.analysis.feature_tests import is_behind_feature_test
from casewise.analysis.keys import is_imported, table_parts
from casewise.analysis.views import Answer, MemberView, NumberView, Pair, PairOrNone, View
from casewise.flow.conditions import Test
from casewise.flow.paths import path_of
from casewise.model.aspects import Way
from casewise.model.findings import Report
from casewise.model.operations import Compare, JoinFlags, PutValue
from casewise.model.values import NONE, Constant, Member, Table, text_of
from casewise.rules.fixes.names import of_case
from casewise.rules.unequal_kinds import never_equal, no_common_flag
from casewise.rules.wording import spelled
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import Oneof, ProtoEnum
from casewise.spelling import closest, did_you_mean
from casewise.syntax.scopes import Variable
from casewise.syntax.shapes import is_boolean
from casewise.syntax.usage import whole_condition

ON = (Compare, PutValue, JoinFlags)

Case = Constant | Member


def check(operation: Compare | PutValue | JoinFlags, analysis: Analysis) -> Iterator[Report]:
    if isinstance(operation, JoinFlags):
        yield from no_common_flag(operation, analysis)
        return
    if isinstance(operation, PutValue):
        enum, given = operation.field.type, analysis.resolver.constant(operation.value)
        if (
            isinstance(enum, ProtoEnum)
            and isinstance(given, Member)
            and given.type.library == enum.id.library
        ):
            view = analysis.views.of(enum)
            if view and view.refuses(given):
                yield Report(operation.value, _message(view, given))
        return
    reported = set()
    for test in operation.tests:
        if test.operator == "starts with":
            pairs = [value.view for value in analysis.case_values.of(test.subject)]
            names = [pair.name for pair in pairs if isinstance(pair, Pair)]
            for other in _candidates(test._replace(operator="=="), analysis) if names else ():
                if all(name.refuses(other) for name in names):
                    yield Report(test.node, _message(names[0], other))
        elif test.other and test.operator != "unknown" and (test.other, test.subject) not in reported:
            for report in list(_compared(test, analysis)) or never_equal(test, analysis):
                reported.add((test.subject, test.other))
                yield report


def _compared(test: Test, analysis: Analysis) -> Iterator[Report]:
    assert test.other
    candidates = _candidates(test, analysis)
    values = analysis.case_values.of(test.subject) if candidates else []
    if not values or isinstance(values[0].view, Answer):
        return
    refused = [other for other in candidates if all(value.view.refuses(other) for value in values)]
    if NONE in refused and (len(candidates) > 1 or _is_one_of_several(test, analysis)):
        refused.remove(NONE)  # beside other tests, it is only careful
    if not refused or _is_deliberate(test, values[0], analysis):
        return
    view, index = values[0].view, analysis.index
    parts = list(table_parts(test.other, index)) if test.other in index.places else []
    variable = next((part for part in parts if isinstance(part, Variable)), None)
    uses = _other_uses(variable, test, view, analysis) if variable else []
    if (uses or _is_choice_or_shared(test, analysis)) and (
        len(refused) < len(candidates) or _in_same_unit(uses, test, analysis)
    ):
        refused = [other for other in refused if _is_typo(view, other, set(candidates))]
    keys = {analysis.resolver.constant(key): key for key in reversed(parts) if isinstance(key, Expression)}
    if variable and len(refused) == len(candidates) > 1:
        keys = {}  # the wrong table is used, and none of its keys is to blame
    for other in refused:
        key = test.other if test.operator in ("==", "is") else keys.get(other, test.other)
        is_allowed = _allows_both_forms(test, view, other, analysis) or _may_be_a_setting(
            test, view, other, analysis
        )
        if not is_allowed and not is_behind_feature_test(test.node, key, analysis):
            mends = of_case(key, test, values, analysis)
            yield Report(key if key in index.places else test.node, _message(view, other), (), other, mends)


def _is_one_of_several(test: Test, analysis: Analysis) -> bool:
    around = analysis.index.parent(test.node)
    return is_boolean(around, "and", "or") or isinstance(around, OrPattern)


def _candidates(test: Test, analysis: Analysis) -> list[Case]:
    """The constants on the other side."""
    assert test.other
    values = analysis.resolve(test.other)
    if test.operator in ("==", "is"):
        constants = [value for value in values if isinstance(value, Case)]
        return constants if len(constants) == len(values) else []
    table = values[0] if len(values) == 1 else None
    if isinstance(table, Constant) and isinstance(table.value, str) and test.operator == "in":
        views = [value.view for value in analysis.case_values.of(test.subject)]
        splits = [analysis.case_values.split(test._replace(negated=False), view) for view in views]
        return [table] if all(split and not split.true for split in splits) else []  # not even a substring
    if not isinstance(table, Table) or (test.operator == "key" and table.values is None):
        return []
    return [key[0] for key in table.keys if len(key) == 1 and isinstance(key[0], Case)]


def _may_be_a_setting(test: Test, view: View, other: Case, analysis: Analysis) -> bool:
    """Another module's `KIND = "none"` may be replaced at run time. A near miss of a case still counts."""
    assert test.other
    if not isinstance(other, Constant) or test.operator not in ("==", "is"):
        return False
    return is_imported(test.other, analysis.index) and isinstance(other.value, str) and not _hint(view, other)


def _other_uses(variable: Variable, test: Test, view: View, analysis: Analysis) -> list[Node]:
    """The reads of a constant that may serve another set of cases."""
    index = analysis.index
    source = view.cases.source
    own = source.name if isinstance(source, Oneof) and _is_only_one_so_named(source) else None
    subject = path_of(test.subject, index)  # as in `if kind in table: return table[kind]`
    uses: list[Node] = []
    for read in index.all_reads(variable):
        user = index.parent(read)
        user = index.parent(user) if isinstance(user, MemberExpr) else user
        subjects = [other.subject for other in analysis.conditions.tests_at(user) if other.other is read]
        is_same = user is test.node or (own and [_oneof_asked(one, analysis) for one in subjects] == [own])
        is_same = is_same or (subject and [path_of(one, index) for one in subjects] == [subject])
        if not is_same and read is not test.other:
            uses.append(read)
    return uses


def _is_choice_or_shared(test: Test, analysis: Analysis) -> bool:
    """Whether it is a loop variable or another module's table, which may serve code that we do not see."""
    assert test.other
    values = analysis.resolve(test.other)
    return len(values) > 1 or (isinstance(values[0], Table) and values[0].shared)


def _is_only_one_so_named(oneof: Oneof) -> bool:
    file = oneof.message.file
    return (
        sum(oneof.name in message.oneofs for one in (file, *file.imports) for message in one.messages()) == 1
    )


def _oneof_asked(subject: Expression, analysis: Analysis) -> str | None:
    aspects = [aspect for reading in analysis.case_values.readings(subject) for aspect in reading.aspects]
    return next((text_of(analysis.case_values.operand(one)) for one in aspects if one.way is Way.CASE), None)


def _in_same_unit(uses: list[Node], test: Test, analysis: Analysis) -> bool:
    index = analysis.index
    return any(index.unit(use) is index.unit(test.node) for use in uses)


def _is_typo(view: View, other: Case, present: set[Case]) -> bool:
    if not isinstance(other, Constant) or not isinstance(other.value, str):
        return False
    source = view.cases.source
    file = source.message.file if isinstance(source, Oneof) else getattr(source, "file", None)
    if file and any(other.value in schema.names for schema in (file, *file.imports)):
        return False
    meant = closest(other.value, view.spellings, cutoff=0.75)
    return meant is not None and meant not in map(text_of, present)


def _is_deliberate(test: Test, value: CaseValue, analysis: Analysis) -> bool:
    """An assertion about an enum itself: that two constants agree, or that a member is not its value."""
    if not analysis.calls.in_assertion(test.node):
        return False
    denies = test.negated != analysis.calls.is_negated(test.node)
    is_of_enum = isinstance(value.view.cases.source, PythonEnum)
    return (value.is_constant and isinstance(value.view, NumberView)) or (denies and is_of_enum)


def _allows_both_forms(test: Test, view: View, other: Case, analysis: Analysis) -> bool:
    """`mode in (Mode.FAST, "fast")` is for callers that ignore the annotation."""
    member = _member_meant(view, other)
    index = analysis.index
    around = index.parent(test.node) if isinstance(test.node, Pattern) else whole_condition(test.node, index)
    if member is None or around not in index.places or isinstance(around, MatchStmt):
        return False
    named = [value for value in _candidates(test, analysis) if isinstance(value, Member)]
    parts = [part for part in index.descendants(around) if isinstance(part, MemberExpr)]
    beside = [
        part for part in parts if part is not test.subject and not isinstance(index.parent(part), MemberExpr)
    ]
    return any(one.name == member for one in named) or any(part.name == member for part in beside)


def _member_meant(view: View, other: Case) -> str | None:
    """The member whose name or value stands where the member itself is needed."""
    if not isinstance(other, Constant):
        return None
    if isinstance(view, MemberView) and not view.enum.equals_its_values:
        by_value = (name for name, value in view.enum.values.items() if value == other.value)
        return next(by_value, None) or view.enum.members.get(str(other.value))
    return str(other.value) if isinstance(view, NumberView) and other.value in view.enum.numbers else None


def _message(view: View, other: Case) -> str:
    if (
        isinstance(view, NumberView)
        and isinstance(other, Member)
        and other.type.library == view.enum.id.library
    ):
        return f'"{other.name}" is a constant of enum {other.type.short_name}, not of {view.enum.name}'
    return f"{view.label} is never {spelled(other)}{_hint(view, other)}"


def _hint(view: View, other: Case) -> str:
    source = view.cases.source
    if not isinstance(source, Oneof) and (member := _member_meant(view, other)):
        return f"; did you mean {source.name}.{member}?"
    if isinstance(view, Pair):
        return f"; compare its {'name' if isinstance(view, PairOrNone) else 'first item'}"
    if other == NONE:
        return '; it is "" when no arm is set'
    if not isinstance(other, Constant) or not isinstance(other.value, str):
        return ""
    if isinstance(source, Oneof) and not isinstance(view, MemberView):
        if (owner := source.message.oneof_of.get(other.value)) and not owner.synthetic:
            return f', which is an arm of "{owner.name}"'
        if not other.value and None in view.outcomes:
            return "; it is None when no arm is set"
    return did_you_mean(other.value, view.spellings)
