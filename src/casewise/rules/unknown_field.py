"""Code names a field that the message does not have.

This covers an attribute that is read or written, a keyword of a constructor or of `add()`, a key of a nested
dict, `getattr` and `setattr`, a key of what `MessageToDict` gives or `ParseDict` takes, and the path of a
field mask whose message is known. It also covers a message, enum, constant or RPC that its module, class or
stub lacks.

```python
def address(order: Order) -> str:
    return order.emial  # error: Order has no field "emial"; did you mean "email"?
```

Use instead:

```python
def address(order: Order) -> str:
    return order.email
```

It is silent where the failure is expected, or behind a test such as `hasattr`. Where a missing name raises
nothing, as in `getattr` with a default or a key of a dict, it reports only a near miss of a real name.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import IndexExpr, Node

from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import failure_is_expected
from casewise.analysis.feature_tests import is_behind_feature_test
from casewise.analysis.keys import is_foreseen, sure_keys
from casewise.analysis.trust import is_in_doubt
from casewise.model.findings import Report, unanimous
from casewise.model.operations import (
    Construct,
    FieldAccess,
    FieldPath,
    LookUpKey,
    Operation,
    ReadByName,
    ReadDeclared,
    ReadField,
    WriteField,
)
from casewise.model.values import Constant, Instance, text_of
from casewise.rules.fixes.fields import of_argument, of_declared, of_field, of_key
from casewise.rules.wording import listed, spelled
from casewise.schema.protobuf import Message
from casewise.spelling import did_you_mean, is_typo_of
from casewise.syntax.shapes import literal

ON = (ReadField, WriteField, Construct, ReadByName, LookUpKey, FieldPath, ReadDeclared)


def check(operation: Operation, analysis: Analysis) -> Iterator[Report]:
    site = operation.site
    match operation:
        case FieldAccess(field=None):
            name = operation.site.name
            is_slip = any(is_typo_of(name, own) for own in operation.message.fields)
            is_doubtful = not is_slip and is_in_doubt(operation.site.expr, None, analysis)
            if not is_doubtful and not is_foreseen(site, name, "AttributeError", analysis):
                yield Report(site, lacks(operation.message, name), mends=of_field(site, [operation.message]))
        case Construct():
            for argument in operation.arguments:
                name, field, value, key = argument
                if field is None and not _is_expected(site, name, ("ValueError", "TypeError"), analysis):
                    mends = of_argument(argument, operation, analysis)
                    yield Report(key or value, lacks(operation.message, name), about=name, mends=mends)
        case ReadDeclared(_, owner, name, names, raises, elsewhere) if not is_foreseen(
            site, name, raises, analysis
        ):
            hint = f"; it is in {elsewhere}" if elsewhere else did_you_mean(name, names)
            yield Report(
                site, f"{owner} has no {spelled(Constant(name))}{hint}", (), name, of_declared(operation)
            )
        case ReadByName():
            yield from _by_name(operation, analysis)
        case LookUpKey():
            yield from _in_dict(operation, analysis)
        case FieldPath() if path := text_of(analysis.resolver.constant(operation.path)):
            if complaint := unanimous(_wrong_path(path, message) for message in operation.messages):
                yield Report(operation.path, complaint)


def lacks(message: Message, name: str) -> str:
    start = f"{message.name} has no field {spelled(Constant(name))}"
    if name in message.oneof_of and name not in message.attributes:
        return f'{start}: that is an arm, which "{message.oneof_of[name].name}" holds'
    if name in message.oneofs:
        return f"{start}: that is a oneof, whose arms are {listed(message.oneofs[name].arms, 'and')}"
    if any(is_typo_of(name, own) for own in message.attributes):
        return start + did_you_mean(name, message.attributes)
    holders = [
        own.name
        for own in message.fields.values()
        if isinstance(own.type, Message) and name in own.type.fields
    ]
    if len(holders) == 1:
        return f'{start}; its field "{holders[0]}" has'
    others = [
        other.name for other in message.file.messages() if name in other.fields and not other.is_map_entry
    ]
    return start + (did_you_mean(name, message.fields) or (f"; {others[0]} has" if len(others) == 1 else ""))


def _is_expected(site: Node, name: str, errors: tuple[str, ...], analysis: Analysis) -> bool:
    expects = any(failure_is_expected(site, error, analysis) for error in errors)
    return expects or is_behind_feature_test(site, name, analysis)


def _by_name(operation: ReadByName, analysis: Analysis) -> Iterator[Report]:
    def verdict(message: Message, name: str) -> str | None:
        if analysis.libraries.of(message).has_attribute(Instance(message.id), name, analysis.resolver):
            return None
        is_near = any(is_typo_of(name, own) for own in message.fields)
        return lacks(message, name) if is_near or not operation.has_default else None

    messages = analysis.messages(operation.owner)
    for key in sure_keys(operation.name, analysis) if messages else ():
        name = text_of(key)
        complaint = unanimous(verdict(message, name) for message in messages) if name else None
        if complaint is None or is_foreseen(operation.site, operation.name, "AttributeError", analysis):
            continue
        if not operation.has_default or not _is_tried_beside_a_field(
            operation.site, messages[0], name, analysis
        ):
            yield Report(operation.name, complaint, about=key, mends=of_field(operation.name, messages))


def _in_dict(operation: LookUpKey, analysis: Analysis) -> Iterator[Report]:
    site, message = operation.site, operation.message
    name = text_of(analysis.resolver.constant(operation.key))
    if name is None or name in operation.accepted:
        return
    meant = next((own for own in operation.accepted if is_typo_of(name, own)), None)
    if operation.raises == "Exception":
        if not _is_expected(site, name, ("Exception",), analysis):
            yield Report(operation.key, lacks(message, name), mends=of_key(operation, analysis))
    elif meant and not _is_added(name, analysis) and meant not in _strings_around(site, analysis):
        is_expected = operation.raises and failure_is_expected(site, operation.raises, analysis)
        if not is_expected and not _denies(site, analysis):
            text = f"The dict of a {message.name} has no key {spelled(Constant(name))}"
            yield Report(operation.key, f'{text}; did you mean "{meant}"?', mends=of_key(operation, analysis))


def _is_added(key: str, analysis: Analysis) -> bool:
    """Code may put keys of its own in the dict."""
    return any(
        isinstance(target, IndexExpr) and literal(target.index) == key for target in analysis.index.stores
    )


def _denies(site: Node, analysis: Analysis) -> bool:
    """A test that the other spelling is not there."""
    return analysis.calls.in_assertion(site) and not isinstance(site, IndexExpr)


def _strings_around(site: Node, analysis: Analysis) -> set[object]:
    """`d.get("a_b") or d.get("aB")` allows for either spelling."""
    statement = analysis.index.statement(site)
    return set(map(literal, analysis.index.descendants(statement)))


def _is_tried_beside_a_field(site: Node, message: Message, name: str | None, analysis: Analysis) -> bool:
    parts = analysis.index.unit(site).nodes
    used = {literal(part) for part in parts} | {getattr(part, "name", None) for part in parts}
    return any(own in used for own in message.fields if name and is_typo_of(name, own))


def _wrong_path(path: str, message: Message) -> str | None:
    for name in path.split("."):
        field = message.fields.get(name) or message.fields.get(f"{name}_")  # as a class spells `type`
        if field is None:
            return None if name == "*" or name in message.oneofs else f"In the mask, {lacks(message, name)}"
        if field.repeated or not isinstance(field.type, Message) or field.type.is_container:
            break  # some services take a key or an index next
        message = field.type
    return None
