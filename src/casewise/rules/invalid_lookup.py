"""A look-up is given a name or a number that it is sure to refuse.

This covers `WhichOneof`, `HasField`, `ClearField` and `"name" in message`; a protobuf enum's `Value`, `Name`
and constants; enum strings and closed-enum numbers given to a field; and a Python enum's `E.NAME`, `valueOf`,
`E(...)`, `E[...]` and `E.__members__[...]`. The name may come from a constant, or from a loop over literals.
A key of the wrong kind counts too, as does a name where a value is looked up: `Color(other.name)`. For a
generated Java enum it covers its own static look-ups too, and in `check` the Java class behind Py4J or JPype.

These raise at run time, but often only on a rare path.

```python
def has_gift_code(order: Order) -> bool:
    return order.HasField("giftcode")  # error: Order has no field "giftcode"; did you mean "gift_code"?
```

Use instead:

```python
def has_gift_code(order: Order) -> bool:
    return order.HasField("gift_code")
```

It is silent where the failure is expected: under `except`, `suppress`, `pytest.raises` or `assertRaises` for
that exception, or behind a test of `DESCRIPTOR`, of `__version__` or of membership. `except Exception` is
no such sign.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import Expression, IndexExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.keys import is_foreseen, sure_keys
from casewise.analysis.kinds import MEMBER, described, kind
from casewise.analysis.trust import is_in_doubt
from casewise.analysis.views import MemberView
from casewise.model.findings import Report
from casewise.model.operations import AskCase, AskPresence, ClearField, LookUpEnum, NameLookUp, PutValue
from casewise.model.values import NONE, Constant, Instance, Member, Value, sole, text_of
from casewise.rules.fixes.names import of_look_up
from casewise.rules.wording import listed, spelled
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import ProtoEnum
from casewise.spelling import did_you_mean

ON = (AskCase, AskPresence, ClearField, LookUpEnum, PutValue)


def check(operation: NameLookUp | LookUpEnum | PutValue, analysis: Analysis) -> Iterator[Report]:
    key: Expression | str
    if isinstance(operation, PutValue):
        field = operation.field
        if (
            not isinstance(field.type, ProtoEnum)
            or not analysis.libraries.of(field.message).behaviour(field).takes_names
        ):
            return
        key, errors = operation.value, ["ValueError", "KeyError"]
    else:
        key, errors = operation.key, [operation.raises]
    if isinstance(operation, LookUpEnum) and (refusal := _refusal_of_every_key(operation, analysis)):
        if not is_foreseen(operation.site, key, operation.raises, analysis):
            yield Report(operation.site, refusal, by_type=True)
        return
    for value in sure_keys(key, analysis):
        refusal = _refusal(operation, value, analysis)
        if refusal and not any(is_foreseen(operation.site, key, error, analysis) for error in errors):
            mends = of_look_up(operation, analysis)
            yield Report(operation.site if isinstance(key, str) else key, refusal, about=value, mends=mends)


def _refusal(operation: NameLookUp | LookUpEnum | PutValue, key: Value, analysis: Analysis) -> str | None:
    match operation:
        case NameLookUp() if (name := text_of(key)) is not None:
            return _by_message(operation, name)
        case PutValue() if isinstance(enum := operation.field.type, ProtoEnum) and isinstance(key, Constant):
            takes_it = key.value in enum.numbers or key.value in enum.cases
            return None if takes_it else _by_proto_enum(enum, key, names=True, numbers=enum.closed)
        case LookUpEnum(enum=ProtoEnum() as enum, by="value") if isinstance(key, Instance | Member):
            return _given_another_enum(enum, key, analysis)
        case LookUpEnum() if (
            isinstance(key, Constant) and key != NONE and key.value not in operation.accepted
        ):
            if isinstance(operation.enum, PythonEnum):
                return _by_python_enum(operation, operation.enum, key, analysis)
            return _by_proto_enum(
                operation.enum, key, names=operation.by != "value", numbers=operation.by == "value"
            )
    return None


def _refusal_of_every_key(operation: LookUpEnum, analysis: Analysis) -> str | None:
    """For a key that is no literal, as in `Color(other.name)` and `Color[number]`."""
    enum, key = operation.enum, operation.key
    if isinstance(key, str) or operation.by not in ("name", "value"):
        return None
    start = f"This looks up a {operation.by} of {enum.name}"
    views = [one.view for one in analysis.case_values.of(key)]
    if views and not any(isinstance(view, MemberView) for view in views):
        # An open enum may hold a number that has no name, so numbers are left to the test of kinds below.
        texts = [text for view in views for text in view.spellings]
        if texts and not any(text in operation.accepted for text in texts):
            return f"{start}, and {views[0].label[0].lower()}{views[0].label[1:]} is never one"
    given = sole(analysis.resolve(key))
    # The `valueOf` of a generated Java enum may take a number too.
    if not isinstance(enum, PythonEnum) or "java" in enum.traits or given is None:
        return None
    if isinstance(given, Constant) or is_in_doubt(key, Instance(enum.id), analysis):
        return None
    taken = {type(one).__name__ for one in operation.accepted}
    is_its_own = isinstance(given, Instance | Member) and given.type.short_name.endswith(enum.name)
    refused = {"int"} if taken == {"str"} else {"str"} if taken == {"int"} else set()
    if operation.by == "name" or (refused and not is_its_own):
        refused.add(MEMBER)
    return f"{start}, and is given {described(given, analysis)}" if kind(given, analysis) in refused else None


def _by_message(operation: NameLookUp, name: str) -> str | None:
    message, quoted = operation.message, spelled(Constant(name))
    if operation.accepted is not None:
        if name in operation.accepted:
            return None
        hint = ": that is a oneof" if name in message.oneofs else did_you_mean(name, operation.accepted)
        return f"{message.name} has no field {quoted}{hint}"
    if name in message.oneofs:
        return None
    if isinstance(operation, AskCase):
        oneof = message.oneof_of.get(name)
        if oneof and not oneof.synthetic:
            return f'{quoted} is an arm of {message.name}, not a oneof; did you mean "{oneof.name}"?'
        names = [oneof.name for oneof in message.oneofs.values() if not oneof.synthetic]
        hint = did_you_mean(name, names) or (f"; it has {listed(names, 'and')}" if names else "")
        return f"{message.name} has no oneof {quoted}{hint}"
    if name in message.fields:
        return None
    return f"{message.name} has no field {quoted}{did_you_mean(name, [*message.fields, *message.oneofs])}"


def _by_proto_enum(enum: ProtoEnum, key: Constant, names: bool, numbers: bool) -> str | None:
    if isinstance(key.value, str) and names:
        return f"Enum {enum.name} has no value {spelled(key)}{did_you_mean(key.value, enum.numbers)}"
    return (
        f"Enum {enum.name} has no value numbered {key.value}"
        if isinstance(key.value, int) and numbers
        else None
    )


def _given_another_enum(enum: ProtoEnum, key: Instance | Member, analysis: Analysis) -> str | None:
    other = analysis.driver.schema(key.type)
    if (
        not isinstance(other, ProtoEnum)
        or other.name == enum.name
        or not other.numbers.keys().isdisjoint(enum.numbers)
    ):
        return None
    wrong, right = (analysis.libraries.of(one).spell(LookUpEnum, one, "") for one in (enum, other))
    return f"{wrong} is given a value of enum {other.name}; use {right}"


def _by_python_enum(operation: LookUpEnum, enum: PythonEnum, key: Constant, analysis: Analysis) -> str | None:
    texts = [name for name in operation.accepted if isinstance(name, str)]
    hint = did_you_mean(key.value, texts) if isinstance(key.value, str) else ""
    if operation.by == "key":
        return f"{enum.name}.{operation.method}() has no member for {spelled(key)}{hint}"
    if operation.by != "value":
        if (
            isinstance(operation.site, IndexExpr)
            and isinstance(key.value, int)
            and key.value in enum.values.values()
        ):
            return f"{enum.name}[] takes a name; to look up a value, use {enum.name}({spelled(key)})"
        return f"{enum.name} has no member {spelled(key)}{hint}" if isinstance(key.value, str) else None
    if key.value in enum.members:
        hint = f"; to look up a name, use {analysis.libraries.of(enum).spell(LookUpEnum, enum, spelled(key))}"
    return f"{enum.name} has no member whose value is {spelled(key)}{hint}"
