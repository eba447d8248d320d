"""A value is used in a way that only other kinds of value allow.

A protobuf enum is no Python enum: it cannot be called or looped over, and its values are ints with no
`.name`. A message is no dict and no list, and a `Struct` has no `get`. A wrapper, a `Value` or a `Timestamp`
is not its content. A descriptor, a repeated field, a future or a stream is not a message. No message can be a
key of a dict, or go into JSON. A loop over a map gives no pairs. A class is not its message or its member,
and a member of a Python enum is not its value.

```python
def label(order: Order) -> str:
    return order.status.name  # error: A value of enum Status is a plain int, and has no "name"
```

Use instead:

```python
def label(order: Order) -> str:
    return Status.Name(order.status)
```

It is silent where the failure is expected, and behind a test such as `hasattr`.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import CallExpr, IndexExpr, MemberExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import failure_is_expected
from casewise.analysis.keys import is_foreseen
from casewise.analysis.trust import is_in_doubt
from casewise.model.findings import Report, unanimous
from casewise.model.operations import Unsupported, UseAs
from casewise.model.values import ClassOf, Value, sole, without_none
from casewise.syntax.shapes import callee_name

ON = (Unsupported, UseAs)


def check(operation: Unsupported | UseAs, analysis: Analysis) -> Iterator[Report]:
    def misuse(value: Value) -> str | None:
        assert isinstance(operation, UseAs)
        library = analysis.libraries.by_name.get(value.library)
        if library and library.has_sized_messages and callee_name(operation.site) == "len":
            return None
        return library.misuse(value, operation.role, analysis.resolver) if library else None

    site = operation.site
    if isinstance(operation, Unsupported):
        is_expected = is_foreseen(site, operation.name, operation.raises, analysis)
        if not is_expected and not _is_doubtful(operation, analysis):
            yield Report(site, operation.complaint)
    elif complaint := unanimous(map(misuse, without_none(analysis.resolve(operation.operand)))):
        is_expected = bool(operation.raises and failure_is_expected(site, operation.raises, analysis))
        # A test may assert that a wrapper is not its content.
        is_asserted = (
            operation.role == "its content" and analysis.calls.in_assertion(site) and _denies(operation)
        )
        if not is_expected and not is_asserted and not _is_doubtful(operation, analysis):
            yield Report(operation.operand, complaint)


def _is_doubtful(operation: Unsupported | UseAs, analysis: Analysis) -> bool:
    match operation:
        case UseAs(role="a key"):
            return analysis.driver.is_patched_in("__hash__")
        case UseAs(_, owner, "a collection" | "sized") | Unsupported(IndexExpr(base=owner)):
            return bool(analysis.messages(owner)) and is_in_doubt(owner, None, analysis)
        case Unsupported(MemberExpr(expr=owner) | CallExpr(callee=MemberExpr(expr=owner))):
            return isinstance(sole(analysis.resolve(owner)), ClassOf) and is_in_doubt(owner, None, analysis)
    return False


def _denies(operation: UseAs) -> bool:
    return getattr(operation.site, "operators", None) != ["=="]
