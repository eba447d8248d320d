"""An enum class cannot mean what it says.

- A comma after a value makes it a tuple of one.
- `__str__` or `__repr__` returns `self.value`, which is no string, so printing a member raises.
- `RED: 1` is an annotation, and makes no member.
- `auto` is not called, so the members that use it are one.
- `@dataclass` makes all members equal.

```python
import enum


class Size(enum.Enum):
    SMALL = (1,)  # error: The comma makes the value of SMALL a tuple
    LARGE = 2
```

Use instead:

```python
import enum


class Size(enum.Enum):
    SMALL = 1
    LARGE = 2
```

It is silent on a class that converts its values, in `__new__`, `__init__` or a base of its own. A tuple of
one is taken as meant beside a tuple of another length, and where the module takes a value apart. A comma is
harmless in an enum of `int` or `str`, and in one whose methods go by `self.name` while its module reads no
value.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import FuncDef, MemberExpr

from casewise.analysis.engine import Analysis
from casewise.model.findings import Report
from casewise.model.operations import DefineEnum

ON = (DefineEnum,)

_TAKING_APART = (nodes.IndexExpr, nodes.StarExpr, nodes.ForStmt, nodes.GeneratorExpr)


def check(enum: DefineEnum, analysis: Analysis) -> Iterator[Report]:
    for name, statement, kind in enum.members:
        if kind == "annotation":
            yield Report(
                statement, f'{name} is only annotated, so it is no member; use "=", not ":"', about=kind
            )
        elif kind == "counter":
            yield Report(statement.rvalue, f"The value of {name} is the function itself; call it")
    if enum.equalizer and enum.members[1:]:
        text = f"This decorator makes all members of {enum.site.name} equal; remove it"
        yield Report(enum.equalizer, text)
    if not enum.mixin:
        yield from _stray_commas(enum, analysis)
    if enum.mixin != "str":
        yield from _value_as_text(enum, analysis)


def _stray_commas(enum: DefineEnum, analysis: Analysis) -> Iterator[Report]:
    values = {member.name: member.statement.rvalue for member in enum.members}
    tuples = {name: value for name, value in values.items() if isinstance(value, nodes.TupleExpr)}
    if not tuples or any(
        len(one.items) != 1 or isinstance(one.items[0], nodes.StarExpr) for one in tuples.values()
    ):
        return
    kinds = {member.kind for member in enum.members} - {"tuple"}
    if kinds == {"unknown"} or (not kinds and _takes_a_value_apart(analysis)):
        return
    if _goes_by_name(enum, analysis):
        return
    for name, value in tuples.items():
        yield Report(value, f"The comma makes the value of {name} a tuple; remove it")


def _goes_by_name(enum: DefineEnum, analysis: Analysis) -> bool:
    """Whether the values are mere placeholders: its methods use `self.name`, and its module no value."""
    index = analysis.index
    attributes = [node for unit in index.units() for node in unit.nodes if isinstance(node, MemberExpr)]
    own = {one.name for one in attributes if index.class_of(one.expr) is index.scopes[enum.site]}
    return "name" in own and not any(one.name in ("value", "_value_") for one in attributes)


def _takes_a_value_apart(analysis: Analysis) -> bool:
    index = analysis.index
    for node in (node for unit in index.units() for node in unit.nodes):
        if isinstance(node, MemberExpr) and node.name == "value":
            user = index.parent(node)
            is_searched = isinstance(user, nodes.ComparisonExpr) and "in" in user.operators[-1]
            is_unpacked = any(binding.route for binding in index.bindings_from.get(node, ()))
            if isinstance(user, _TAKING_APART) or is_unpacked or (is_searched and _is_last(node, user)):
                return True
    return False


def _is_last(operand: nodes.Node, comparison: nodes.Node) -> bool:
    return isinstance(comparison, nodes.ComparisonExpr) and comparison.operands[-1] is operand


def _value_as_text(enum: DefineEnum, analysis: Analysis) -> Iterator[Report]:
    index = analysis.index
    others = [member.name for member in enum.members if member.kind in ("other constant", "count", "tuple")]
    for method in enum.site.defs.body if others else ():
        if not isinstance(method, FuncDef) or method.name not in ("__str__", "__repr__"):
            continue
        returns = index.body(method).returns
        result = returns[0].expr if len(returns) == 1 and returns[0] in method.body.body else None
        if (
            isinstance(result, MemberExpr)
            and result.name in ("value", "_value_")
            and index.class_of(result.expr) is index.scopes[enum.site]
        ):
            text = f"{method.name} must return a string, but the value of {others[0]} is not one; use str()"
            yield Report(result, text, about=method)
