"""A look-up is given a name or a number that it is sure to refuse.

This covers `WhichOneof`, `HasField`, `ClearField` and `"name" in message`; a protobuf enum's `Value`, `Name`
and constants; enum strings and closed-enum numbers given to a field; and a Python enum's `valueOf`, `E(...)`,
`E[...]` and `E.__members__[...]`. The name may come from a constant, or from a loop over literals.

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
that exception, or behind a test of `DESCRIPTOR`, of a version or of membership.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mypy.nodes import CallExpr, ComparisonExpr, Expression, IndexExpr, MemberExpr, NameExpr, Node, StrExpr

from casewise.analysis import sites
from casewise.analysis.engine import Analysis
from casewise.analysis.precautions import failure_is_expected, is_behind_feature_test, is_tied_to_a_test
from casewise.analysis.settings import SETTING_SITES, enum_settings
from casewise.analysis.syntax.calls import only_argument
from casewise.analysis.values import NONE, ClassOf, Constant, Instance, Member, Value
from casewise.analysis.views import field_name
from casewise.rules.findings import Report, unanimous
from casewise.rules.wording import listed, spelled
from casewise.runtime.names import java_name
from casewise.schema.protobuf import Message, ProtoEnum
from casewise.schema.python_enums import PythonEnum, last_name
from casewise.spelling import did_you_mean

_METHODS = ("WhichOneof", "HasField", "ClearField", "Value", "Name", "valueOf")

SITES = (*_METHODS, *SETTING_SITES, sites.SUBSCRIPT, sites.COMPARISON, sites.CONSTANT)

_ERRORS = {"[]": "KeyError", ".": "AttributeError"}  # the others raise ValueError

Refusal = Callable[[str, Value, Value], str | None]  # the message, given the way, the owner and the key


class Lookup(NamedTuple):
    how: str
    owners: Sequence[Value]
    key: Expression


def check(site: Node, analysis: Analysis) -> Iterator[Report]:
    return refused(site, analysis, _refusal)


def refused(site: Node, analysis: Analysis, refusal: Refusal) -> Iterator[Report]:
    """The keys looked up at a site that every possible owner refuses, unless the author expects that."""
    for lookup in _lookups(site, analysis):
        for key in _keys(lookup, analysis):
            verdict = unanimous(refusal(lookup.how, owner, key) for owner in lookup.owners)
            if verdict and not _is_excused(site, lookup, analysis):
                yield lookup.key if lookup.key in analysis.index.places else site, verdict


def _lookups(site: Node, analysis: Analysis) -> Iterator[Lookup]:
    def lookup(how: str, owner: Expression, key: Expression) -> Lookup:
        return Lookup(how, [value for value in analysis.resolve(owner) if value != NONE], key)

    match site:
        case CallExpr() if argument := only_argument(site):
            if isinstance(site.callee, MemberExpr) and site.callee.name in _METHODS:
                yield lookup(site.callee.name, site.callee.expr, argument)
            elif site.arg_names in ([None], ["value"]) and sites.looks_like_class(last_name(site.callee)):
                yield lookup("()", site.callee, argument)
        case IndexExpr(base=MemberExpr(name="__members__") as members):
            yield lookup("[]", members.expr, site.index)
        case IndexExpr() if sites.looks_like_class(last_name(site.base)):
            yield lookup("[]", site.base, site.index)
        case ComparisonExpr(operators=["in" | "not in"]) if analysis.resolver.constant(site.operands[0]):
            yield lookup("in", site.operands[1], site.operands[0])
        case MemberExpr() if site not in analysis.index.stores and site.name.isupper():
            yield lookup(".", site.expr, StrExpr(site.name))
    for enum, value in enum_settings(site, analysis):
        yield Lookup("=", [ClassOf(enum)], value)


def _keys(lookup: Lookup, analysis: Analysis) -> list[Value]:
    """Each thing that the key may be, if none may have been ruled out."""
    key = lookup.key
    if not lookup.owners or not isinstance(lookup.owners[0], Instance | ClassOf):
        return []
    if isinstance(key, StrExpr):
        return [Constant(key.value)]
    values = analysis.resolve(key)
    if len(values) > 1 and isinstance(key, NameExpr):
        return [] if is_tied_to_a_test(key, analysis) else list(values)
    return list(values)


def _is_excused(site: Node, lookup: Lookup, analysis: Analysis) -> bool:
    error = _ERRORS.get(lookup.how, "ValueError")
    return failure_is_expected(site, error, analysis.index) or is_behind_feature_test(
        site, lookup.key, analysis
    )


def _refusal(how: str, owner: Value, key: Value) -> str | None:
    match owner:
        case Instance(schema=Message() as message) if (name := field_name(key)) is not None:
            return _by_message(how, message, name)
        case ClassOf(schema=ProtoEnum() as enum):
            return _by_proto_enum(how, enum, key)
        case ClassOf(schema=PythonEnum() as enum) if isinstance(key, Constant) and key != NONE:
            return _by_python_enum(how, enum, key)
    return None


def _by_message(how: str, message: Message, name: str) -> str | None:
    quoted = spelled(Constant(name))
    if how == "WhichOneof" and name not in message.oneofs:
        oneof = message.oneof_of.get(name)
        if oneof and not oneof.synthetic:
            return f'{quoted} is an arm of {message.name}, not a oneof; did you mean "{oneof.name}"?'
        names = [oneof.name for oneof in message.oneofs.values() if not oneof.synthetic]
        hint = did_you_mean(name, names) or (f"; it has {listed(names, 'and')}" if names else "")
        return f"{message.name} has no oneof {quoted}{hint}"
    asks_for_field = how in ("HasField", "ClearField") or (how == "in" and not message.is_container)
    if asks_for_field and name not in message.fields and name not in message.oneofs:
        return f"{message.name} has no field {quoted}{did_you_mean(name, [*message.fields, *message.oneofs])}"
    return None


def _by_proto_enum(how: str, enum: ProtoEnum, key: Value) -> str | None:
    match key:
        case Constant(value=str(name)) if how in ("Value", "=", ".") and name not in enum.numbers:
            if how != "." or name not in ("DESCRIPTOR", "V"):
                return f"Enum {enum.name} has no value {spelled(key)}{did_you_mean(name, enum.numbers)}"
        case Constant(value=int(number)) if number not in enum.cases:
            if how == "Name" or (how == "=" and enum.closed):
                return f"Enum {enum.name} has no value numbered {number}"
        case Instance(schema=ProtoEnum() as other) | Member(enum=ProtoEnum() as other) if how == "Name":
            if other.numbers.keys().isdisjoint(enum.numbers) and other.name != enum.name:
                return f"{enum.name}.Name() is given a value of enum {other.name}; use {other.name}.Name()"
    return None


def _by_python_enum(how: str, enum: PythonEnum, key: Constant) -> str | None:
    name, is_java = key.value, "java" in enum.traits
    if how == "()":
        knows_all = enum.closed and enum.values_known and not enum.compares_oddly
        if not knows_all or name in enum.values.values():
            return None
        texts = [value for value in enum.values.values() if isinstance(value, str)]
        hint = did_you_mean(name, texts) if isinstance(name, str) else ""
        by_name = f"; to look up a name, use {enum.name}[{spelled(key)}]" if name in enum.members else ""
        return f"{enum.name} has no member whose value is {spelled(key)}{by_name or hint}"
    if not isinstance(name, str):
        return None
    if how == "valueOf" and is_java and how not in enum.defines:
        names = [java_name(member) for member in enum.values]
    elif how == "[]" or (how == "." and is_java and name not in enum.defines):
        names = list(enum.members)
    else:
        return None
    return None if name in names else f"{enum.name} has no member {spelled(key)}{did_you_mean(name, names)}"
