"""A message is serialised or sent while a required field is not set, which raises.

The rule follows a proto2 message from its constructor, through writes, submessages, copies and elements of
repeated fields, to `SerializeToString`, `Any.Pack`, an RPC, or a helper that serialises it. Writing into a
submessage makes the required fields of that one due too.

```python
from parcels_pb2 import Label


def printed(street: str) -> bytes:
    label = Label(street=street)
    return label.SerializeToString()  # error: Required field "town" of Label is not set
```

Use instead:

```python
from parcels_pb2 import Label


def printed(street: str, town: str) -> bytes:
    label = Label(street=street, town=town)
    return label.SerializeToString()
```

A field that only one side of an `if` sets is reported too. It is taken as set after a loop or a `try` that
sets it, after a ladder with no `else`, and where the tests depend on one another. The rule is silent on any
part that other code may have filled, and where the failure is expected.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import Expression, Node

from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import failure_is_expected, in_test_of_failure
from casewise.analysis.required_fields import gaps_in, requires_anything
from casewise.analysis.serializing import as_serialization
from casewise.model.findings import Report
from casewise.model.operations import CallFunction, Send
from casewise.model.transfers import Serialize
from casewise.rules.wording import listed

ON = (Serialize, Send, CallFunction)


def check(operation: Serialize | Send | CallFunction, analysis: Analysis) -> Iterator[Report]:
    if not isinstance(operation, CallFunction):
        found = as_serialization(operation)
        if found and _may_lack_fields(found.subject, analysis):
            yield from _incomplete(found.site, found.subject, found.raises, analysis)
        return
    for parameter, given in operation.arguments.items():
        if _may_lack_fields(given, analysis) and (
            raises := analysis.driver.serializes(operation.function.ref, parameter)
        ):
            yield from _incomplete(operation.site, given, raises, analysis)


def _may_lack_fields(subject: Expression, analysis: Analysis) -> bool:
    messages = analysis.messages(subject)
    return len(messages) == 1 and requires_anything(messages[0])


def _incomplete(site: Node, subject: Expression, raises: str, analysis: Analysis) -> Iterator[Report]:
    gaps = gaps_in(subject, analysis)
    if not gaps or in_test_of_failure(site, analysis) or failure_is_expected(site, raises, analysis):
        return
    gaps = [gap for gap in gaps if gap.is_certain] or gaps
    names = list(dict.fromkeys(gap.name for gap in gaps))
    fields, verb = ("fields", "are") if names[1:] else ("field", "is")
    where = "" if gaps[0].is_certain else " on every path"
    message = analysis.messages(subject)[0].name
    text = f"Required {fields} {listed(names, 'and')} of {message} {verb} not set{where}"
    yield Report(subject, f"{text}, so serialising it raises")
