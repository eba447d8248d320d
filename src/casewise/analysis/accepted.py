"""Which values a field or an RPC takes.

Each function gives the complaint, or None if the value may be right.
"""

from __future__ import annotations

from casewise.analysis.engine import Analysis
from casewise.analysis.kinds import (
    CLASS,
    COLLECTION,
    COLLECTIONS,
    FUNCTION,
    MEMBER,
    MESSAGE,
    SCALARS,
    described,
    kind,
    with_article,
)
from casewise.model.findings import unanimous
from casewise.model.operations import Give, Send
from casewise.model.values import Constant, Instance, Value, without_none
from casewise.schema.protobuf import Field, Message, ProtoEnum

# What each kind of scalar takes in some release. A name for an enum is left to `invalid-lookup`.
_TAKEN = {
    "int": {"int", "bool"},
    "float": {"int", "bool", "float"},
    "bool": {"int", "bool", "float"},
    "str": {"str", "bytes"},
    "bytes": {"bytes"},
    "enum": {"int", "bool", "str"},
}
_KNOWN = {*SCALARS, *COLLECTIONS, "dict", MESSAGE, CLASS, FUNCTION}
_MENDS = {
    ("int", "float"): "; convert it with int()",
    ("bytes", "str"): "; encode it",
    ("str", "uuid.UUID"): "; convert it with str()",
}


def refusal_by_field(field: Field, value: Value, way: str, analysis: Analysis) -> str | None:
    given, behaviour = kind(value, analysis), analysis.libraries.of(field.message).behaviour(field)
    if (
        given not in _KNOWN
        or given in behaviour.also_takes
        or (given == COLLECTION and "list" in behaviour.also_takes)
    ):
        return None
    wrong = f"{_start(field)} takes {field.type_label}, not {described(value, analysis)}"
    if field.is_message:
        other = analysis.driver.schema(value.type) if isinstance(value, Instance) else None
        if isinstance(other, Message) and other.is_container and "itself" in behaviour.also_takes:
            return None  # the runtime loops over it
        if not isinstance(field.type, Message) or (given == "dict" and way in behaviour.takes_dicts):
            return None
        if isinstance(other, Message) and other.name == field.type.name:
            wrong = f"{_start(field)} takes {field.type.full_name}, not {other.full_name}"
        return None if _is_of_type(value, field.type, analysis) else wrong
    wanted = "enum" if field.is_enum else field.python_type
    is_a_name = wanted == "enum" and given == "str"
    if (wanted in _TAKEN and given not in _TAKEN[wanted] - behaviour.refuses) or (
        is_a_name and not behaviour.takes_names
    ):
        return wrong + ("; use its .value" if given == MEMBER else _MENDS.get((wanted, given), ""))
    if (
        isinstance(value, Constant)
        and field.bounds
        and isinstance(value.value, int)
        and value.value not in field.bounds
    ):
        return f"{_start(field)} is {field.type_label}, and {value.value} is out of its range"
    other = analysis.driver.schema(value.type) if isinstance(value, Instance) else None
    is_mixed_up = (
        isinstance(field.type, ProtoEnum) and isinstance(other, ProtoEnum) and not _mirrors(other, field.type)
    )
    return wrong if is_mixed_up else None


def refusal_of_many(field: Field, values: Value, way: str, analysis: Analysis) -> str | None:
    given, behaviour = kind(values, analysis), analysis.libraries.of(field.message).behaviour(field)
    if given == "str" and field.python_type == "str" and (behaviour.splits_text or way == "add"):
        is_empty = isinstance(values, Constant) and not values.value
        return None if is_empty else f"{_start(field)} takes many strings, and splits one into letters"
    if given in behaviour.refuses & COLLECTIONS and way != "add":
        wanted = "dict" if field.map_value else "list"
        return f"{_start(field)} takes a {wanted}, not {described(values, analysis)}"
    if given == "bytes" and field.python_type in ("int", "float"):
        return None  # its numbers
    schema = analysis.driver.schema(values.type) if isinstance(values, Instance) else None
    if given in SCALARS or (isinstance(schema, Message) and not schema.is_container):
        wanted = "dict" if field.map_value else "collection"
        return f"{_start(field)} takes a {wanted}, not {described(values, analysis)}"
    if field.map_value or given not in COLLECTIONS:
        return None
    elements = without_none(analysis.resolver.elements((values,)))
    return unanimous(refusal_by_field(field, element, way, analysis) for element in elements)


def refusal_of_message(send: Send, value: Value, analysis: Analysis) -> str | None:
    given, what = kind(value, analysis), described(value, analysis)
    if send.needs_iterator and given in ("list", "tuple", "set"):
        return f"{send.taker} is an iterator, not {what}; use iter()"
    if send.is_stream and given in COLLECTIONS:
        elements = without_none(analysis.resolver.elements((value,)))
        single = Send(send.site, send.value, send.message, send.taker)
        return unanimous(refusal_of_message(single, element, analysis) for element in elements)
    if given not in _KNOWN or (not send.is_stream and _is_of_type(value, send.message, analysis)):
        return None
    other = analysis.driver.schema(value.type) if isinstance(value, Instance) else None
    if (
        send.serialises
        and not send.is_stream
        and isinstance(other, Message)
        and _reads_alike(other, send.message)
    ):
        return None
    wanted = f"a stream of {send.message.name}" if send.is_stream else send.message.name
    return f"{send.taker} {'is' if send.serialises else 'takes'} {wanted}, not {what}"


def refusal_of_argument(call: Give, value: Value, analysis: Analysis) -> str | None:
    given = kind(value, analysis)
    if given not in _KNOWN or given in call.kinds:
        return None
    wanted = call.kinds[0].rpartition(".")[2]
    mend = _MENDS.get((wanted, given), "") if wanted != "bytes" else ""
    return f"{call.taker}() takes {with_article(wanted)}, not {described(value, analysis)}{mend}"


def _start(field: Field) -> str:
    message = field.message
    if message.is_map_entry:
        return f"A {field.name} of {message.name}"
    return f'Field "{field.name}" of {message.name}'


def _is_of_type(value: Value, message: Message, analysis: Analysis) -> bool:
    other = analysis.driver.schema(value.type) if isinstance(value, Instance) else None
    # A stub does not give the package.
    is_from_a_stub = isinstance(other, Message) and any(
        one.file.path.endswith(".pyi") for one in (other, message)
    )
    return isinstance(other, Message) and (
        other.full_name == message.full_name or (is_from_a_stub and other.name == message.name)
    )


def _reads_alike(sent: Message, expected: Message) -> bool:
    """Whether the peer makes the same of each field, as it does of an empty message."""
    theirs = {
        (field.proto.number, field.name, field.proto.type, field.repeated)
        for field in expected.fields.values()
    }
    return all(
        (one.proto.number, one.name, one.proto.type, one.repeated) in theirs for one in sent.fields.values()
    )


def _mirrors(given: ProtoEnum, wanted: ProtoEnum) -> bool:
    """Whether some number other than 0 means the same in both, going by the last word of its name."""
    words = [
        {(name.rpartition("_")[2].lower(), number) for name, number in one.numbers.items() if number}
        for one in (given, wanted)
    ]
    return given.name == wanted.name or not words[0] or not words[0].isdisjoint(words[1])
