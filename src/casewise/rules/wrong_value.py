"""A field, a container or an RPC is given a value that it refuses or garbles.

This covers a value of the wrong kind, such as a float for an integer field; a number out of range; a `None`
that a default or an annotation allows and no test rules out; a message of another type, also as a request or
a reply; a value of another enum; and one string where many are wanted, which is split into letters. It also
covers a list for a stream that needs an iterator; the argument of a conversion, such as text for
`ParseFromString` or a float for `FromDatetime`; and a member of an `Enum` where its value is needed: as a
number, an index or an operand of `<` or `|`, in JSON, or in a path. The reverse counts too: `.value` is given
to a function that needs the member.

```python
def label(order: Order) -> None:
    order.card.labels.extend("gift")  # error: Field "labels" of Card takes many strings
```

Use instead:

```python
def label(order: Order) -> None:
    order.card.labels.append("gift")
```

It is silent unless everything that the value may be is wrong; each side of `a or b` and `a if c else b`
counts by itself. It is silent where the failure is expected, and on what some release of protobuf accepts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from mypy.nodes import Expression, MemberExpr, Node

from casewise.analysis.accepted import (
    refusal_by_field,
    refusal_of_argument,
    refusal_of_many,
    refusal_of_message,
)
from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import failure_is_expected, in_test_of_failure
from casewise.analysis.kinds import MEMBER, choices, described, is_no_member_here, kind
from casewise.analysis.nones import may_be_none
from casewise.analysis.trust import Trust, Wanted, is_in_doubt, trust_in
from casewise.model.findings import Report, unanimous
from casewise.model.operations import CallFunction, Give, Operation, PutValue, PutValues, Send, UseAs
from casewise.model.values import Instance, Member, Typed, Value, sole, without_none
from casewise.rules.wording import source
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import Field, Message, ProtoEnum
from casewise.syntax.shapes import is_none, last_name

ON = (PutValue, PutValues, Send, Give, UseAs, CallFunction)

_HARMLESS_METHODS = ("__str__", "__repr__", "__init__", "__new__", "__doc__", "__hash__", "__format__")
_NEEDING_A_VALUE = ("a number", "JSON", "text")


def check(operation: Operation, analysis: Analysis) -> Iterator[Report]:
    def judged(expr: Expression, refusal: Callable[[Value], str | None]) -> Iterator[Report]:
        for choice in choices(expr, analysis):
            complaint = unanimous(map(refusal, without_none(analysis.resolve(choice))))
            if (
                complaint
                and not is_in_doubt(choice, _wanted(operation), analysis)
                and not is_no_member_here(choice, analysis)
                and not _is_expected(operation.site, analysis)
            ):
                yield Report(expr, complaint)
                return

    def plain_member(value: Value, taker: str) -> str | None:
        is_plain = kind(value, analysis) == MEMBER
        return f"{taker}, and this is {described(value, analysis)}; use its .value" if is_plain else None

    match operation:
        case PutValue(_, field, value, way) if _is_checked(field, way, analysis):
            yield from judged(value, lambda one: refusal_by_field(field, one, way, analysis))
            takes_none = (
                way in analysis.libraries.of(field.message).behaviour(field).takes_none and not field.repeated
            )
            is_refused = not takes_none and field.is_scalar and may_be_none(value, analysis)
            if is_refused and not _is_expected(operation.site, analysis):
                which = "" if is_none(value) else f', which "{source(value)}" may be'
                yield Report(value, f'Field "{field.name}" of {field.message.name} refuses None{which}')
        case PutValues(_, field, values, way) if _is_checked(field, way, analysis):
            yield from judged(values, lambda one: refusal_of_many(field, one, way, analysis))
        case Send():
            yield from judged(operation.value, lambda one: refusal_of_message(operation, one, analysis))
        # What crosses a boundary is often annotated as it is on the other side, so no annotation counts.
        case Give() if trust_in(operation.value, analysis) > Trust.DECLARED:
            yield from judged(operation.value, lambda one: refusal_of_argument(operation, one, analysis))
        case UseAs(_, operand, "text") if _is_a_protobuf_number(operand, analysis):
            yield from judged(
                operand, lambda one: f"Text is needed here, and {described(one, analysis)} is an int"
            )
        case UseAs(_, operand, role) if role in _NEEDING_A_VALUE and _has_no_operators(operand, analysis):
            yield from judged(
                operand, lambda one: plain_member(one, f"{role[0].upper()}{role[1:]} is needed here")
            )
        case UseAs(_, operand, "a path"):
            yield from judged(operand, lambda one: _shown_with_its_class(one, analysis))
        case CallFunction(_, function, arguments):
            for name, given in arguments.items():
                for report in judged(
                    given, lambda one: plain_member(one, "The callee compares it with plain values")
                ):
                    if name in analysis.driver.compared_plainly(function.ref):
                        yield report
                if _is_taken_from_a_member(given, analysis) and name in analysis.driver.used_as_members(
                    function.ref
                ):
                    yield Report(
                        given,
                        f'The callee needs a member of an enum for "{name}", not its {last_name(given)}',
                    )


def _wanted(operation: Operation) -> Wanted:
    match operation:
        case PutValue(field=field):
            return field.type or field.python_type
        case PutValues(field=field):
            return field.type if isinstance(field.type, Message) else None
        case Send():
            return operation.message
    return "a plain value"


def _shown_with_its_class(value: Value, analysis: Analysis) -> str | None:
    """From Python 3.11, that holds for a member of `class Kind(str, Enum)` too."""
    enum = analysis.driver.schema(value.type) if isinstance(value, Instance | Member) else None
    if not isinstance(enum, PythonEnum) or not enum.shows_its_class:
        return None
    return (
        f'This puts text such as "{enum.name}.{next(iter(enum.members), "NAME")}" in a path; use its .value'
    )


def _is_checked(field: Field, way: str, analysis: Analysis) -> bool:
    """An assignment that is refused whatever its value is left to `illegal-write`."""
    behaviour = analysis.libraries.of(field.message).behaviour(field)
    return behaviour.checks_values and (
        way != "assign" or (behaviour.is_assignable and not field.message.is_map_entry)
    )


def _is_taken_from_a_member(expr: Expression, analysis: Analysis) -> bool:
    """`Color.RED.value` or `color.name`."""
    if not isinstance(expr, MemberExpr) or expr.name not in ("name", "value"):
        return False
    owner, value = sole(analysis.resolve(expr.expr)), sole(analysis.resolve(expr))
    is_member = isinstance(owner, Instance | Member) and isinstance(
        analysis.driver.schema(owner.type), PythonEnum
    )
    return is_member and value is not None and kind(value, analysis) in ("str", "int")


def _is_a_protobuf_number(operand: Expression, analysis: Analysis) -> bool:
    value = sole(analysis.resolve(operand))
    return isinstance(value, Instance | Member) and isinstance(analysis.driver.schema(value.type), ProtoEnum)


def _has_no_operators(operand: Expression, analysis: Analysis) -> bool:
    """An enum may define how it is ordered or added."""
    schemas = (
        analysis.driver.schema(value.type) for value in analysis.resolve(operand) if isinstance(value, Typed)
    )
    names = (name for schema in schemas if isinstance(schema, PythonEnum) for name in schema.defines)
    return all(not name.startswith("__") or name in _HARMLESS_METHODS for name in names)


def _is_expected(site: Node, analysis: Analysis) -> bool:
    return in_test_of_failure(site, analysis) or any(
        failure_is_expected(site, error, analysis) for error in ("TypeError", "ValueError")
    )
