"""The part of `impossible-case` that goes by kinds, for when the other side is no constant."""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import Expression, MemberExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.kinds import COLLECTIONS, FUNCTION, MEMBER, described, kind
from casewise.analysis.trust import Trust, is_in_doubt, trust_in
from casewise.flow.conditions import Test
from casewise.model.findings import Report
from casewise.model.operations import JoinFlags
from casewise.model.values import (
    CaseName,
    Constant,
    Instance,
    Items,
    Member,
    Repeated,
    Table,
    Value,
    Values,
    is_tracked,
    union,
    without_none,
)
from casewise.rules.wording import spelled
from casewise.schema.enums import PythonEnum
from casewise.syntax.usage import whole_condition

_SORTS = {
    **dict.fromkeys(("int", "bool", "float"), frozenset({"number"})),
    **dict.fromkeys(COLLECTIONS, frozenset({"collection"})),
    **{name: frozenset({name}) for name in ("str", "bytes", "dict", FUNCTION)},
    "JSON": frozenset({"number", "str", "collection", "dict"}),
}


def never_equal(test: Test, analysis: Analysis) -> Iterator[Report]:
    assert test.other
    subjects, others = without_none(analysis.resolve(test.subject)), _compared_with(test, analysis)
    if (
        not subjects
        or not others
        or all(isinstance(value, Constant | Member) for value in (*subjects, *others))
    ):
        return  # `impossible_case.py` compares constants by their values
    cases = [value for value in (*subjects, *others) if _is_case(value, analysis)]
    is_about_a_field = not cases and _compares_a_field(test, analysis)
    sorts = [[_sorts(value, analysis) for value in side] for side in (subjects, others)]
    if not (cases or is_about_a_field) or not all(sorts[0]) or not all(sorts[1]):
        return
    if not frozenset().union(*sorts[0]).isdisjoint(frozenset().union(*sorts[1])):
        return
    is_judged_already = bool(analysis.case_values.of(test.subject)) and all(
        isinstance(one, Constant | Member) for one in others
    )
    is_judged_already |= (
        test.operator == "=="
        and bool(analysis.case_values.of(test.other))
        and all(isinstance(one, Constant | Member) for one in subjects)
    )
    if (
        is_judged_already
        or (analysis.calls.in_assertion(test.node) and test.negated)
        or _allows_for_both(test, analysis)
        or (cases and _may_be_misdeclared(test, cases, analysis))
    ):
        return
    first, second = described(subjects[0], analysis), described(others[0], analysis)
    is_a_search = test.operator == "==" and kind(others[0], analysis) in COLLECTIONS and is_tracked(others[0])
    hint = '; did you mean "in"?' if is_a_search else ""
    if FUNCTION in (kind(subjects[0], analysis), kind(others[0], analysis)):
        hint = "; did you mean to call it?"
    place = test.other if test.other in analysis.index.places else test.node
    yield Report(place, f"{first[0].upper()}{first[1:]} never equals {second}{hint}", by_type=True)


def no_common_flag(operation: JoinFlags, analysis: Analysis) -> Iterator[Report]:
    left, right = operation.left, operation.right
    enum = analysis.driver.schema(left.type)
    if (
        not isinstance(enum, PythonEnum)
        or "flag" not in enum.traits
        or left.type != right.type
        or "__and__" in enum.defines
    ):
        return
    first, second = left.value, right.value
    is_disjoint = (
        isinstance(first, int) and isinstance(second, int) and first and second and not first & second
    )
    if is_disjoint and not analysis.calls.in_assertion(operation.site):
        yield Report(
            operation.site, f'{spelled(left)} and {spelled(right)} have no flag in common; did you mean "|"?'
        )


def _compared_with(test: Test, analysis: Analysis) -> Values:
    assert test.other
    values = without_none(analysis.resolve(test.other))
    if test.operator in ("==", "is"):
        return values
    table = values[0] if len(values) == 1 else None
    if isinstance(table, Items | Repeated) and test.operator == "in":
        return without_none(analysis.resolver.elements(values))
    if (
        not isinstance(table, Table)
        or not table.complete
        or (test.operator == "key" and table.values is None)
    ):
        return ()
    return without_none(union(table.keys))


def _compares_a_field(test: Test, analysis: Analysis) -> bool:
    """With something whose kind does not rest on an annotation, as in `label.raw == "abc"`."""
    subject, other = test.subject, test.other
    if not isinstance(subject, MemberExpr) or other is None or other not in analysis.index.places:
        return False
    fields = [message.fields.get(subject.name) for message in analysis.messages(subject.expr)]
    is_typed = all(
        one and not one.is_message and analysis.libraries.of(one.message).behaviour(one).checks_values
        for one in fields
    )
    return bool(fields) and is_typed and trust_in(other, analysis) > Trust.DECLARED


def _is_case(value: Value, analysis: Analysis) -> bool:
    return isinstance(value, Member | CaseName) or (
        isinstance(value, Instance) and kind(value, analysis) != "message"
    )


def _sorts(value: Value, analysis: Analysis) -> frozenset[object]:
    """Values can be equal only if they share a sort."""
    name = kind(value, analysis)
    if name == MEMBER and isinstance(value, Instance | Member):
        return frozenset([value.type.short_name.rpartition(".")[2]])  # a stub and its module give two ids
    return _SORTS.get(name, frozenset())


def _may_be_misdeclared(test: Test, cases: list[Value], analysis: Analysis) -> bool:
    """Comparing a value with members is how it shows that its annotation leaves the enum out."""
    member = cases[0]
    is_member = isinstance(member, Member) or kind(member, analysis) == MEMBER
    if test.operator == "key" or not is_member or not isinstance(member, Instance | Member):
        return False
    sides = (side for side in (test.subject, test.other) if side and side in analysis.index.places)
    plain = (side for side in sides if not all(map(is_tracked, without_none(analysis.resolve(side)))))
    return any(is_in_doubt(side, member, analysis) for side in plain)


def _allows_for_both(test: Test, analysis: Analysis) -> bool:
    """`mode == Mode.FAST or mode == "fast"` is for callers that ignore the annotation."""
    index = analysis.index
    sides: list[Expression] = [side for side in (test.subject, test.other) if side]
    paths = {
        reading.path
        for side in sides
        if not analysis.resolver.constant(side)
        for reading in analysis.readings.of(side)[:1]
    }
    whole = whole_condition(test.node, index) if test.node in index.places else test.node
    for node in index.descendants(whole) if whole is not test.node else ():
        for other in (
            analysis.conditions.tests_at(node)
            if node is not test.node and not isinstance(node, MemberExpr)
            else ()
        ):
            is_same = any(
                reading.path in paths for reading in analysis.readings.of(other.subject)[:1] if reading.path
            )
            if (
                is_same
                and other.other
                and not all(map(is_tracked, _compared_with(other, analysis) or [Constant(0)]))
            ):
                return True
    return False
