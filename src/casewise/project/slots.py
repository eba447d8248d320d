"""The places through which values get from one function to another, and what each holds given its writes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from casewise.model.values import (
    CONTAINERS,
    NONE,
    CaseName,
    Function,
    Instance,
    Items,
    Mapped,
    Parameter,
    Record,
    Ref,
    Table,
    Value,
    Values,
    is_tracked,
    kind_of,
    parts_of,
    union,
    widened,
)
from casewise.project.values import UNKNOWN_CALLER, Class, Object

_MOST_ALTERNATIVES = 16
_DEEPEST_CONTAINER = 3
ANY_NAME = "*"  # of an attribute that is set by a computed name


class Slot(NamedTuple):
    # "inherited" is an attribute as subclasses set it. The last four only say that a global, a method, an
    # annotation or an attribute of a message's class is.
    kind: Literal[
        "parameter",
        "result",
        "attribute",
        "inherited",
        "global",
        "rebound",
        "overridden",
        "contradicted",
        "patched",
    ]
    owner: Ref  # the function or the class; for a global, the module with an empty name
    name: str = ""
    # Only where an attribute is read: the other classes whose methods may set it, and what else it may be.
    ancestors: tuple[Ref, ...] = ()
    given: tuple[Values, ...] = ()

    def sources(self) -> list[Slot]:
        """The slots whose writes a read of this one sees."""
        if self.kind != "attribute":
            return [self]
        own = [
            Slot("attribute", owner, name)
            for owner in (self.owner, *self.ancestors)
            for name in (self.name, ANY_NAME)
        ]
        return [*own, Slot("inherited", self.owner, self.name)]


SlotReader = Callable[[Slot], Values]
Writes = dict[Slot, Values]  # an empty value is a write of something unknown


def no_slots(slot: Slot) -> Values:
    return ()


def storable(values: Values, depth: int = 0) -> Values:
    """Without the detail that would make a slot change with every edit, or grow without end."""
    if len(values) == 1 and not isinstance(values[0], CONTAINERS):
        return widened(values)
    stored = []
    for value in widened(tuple(value for value in values if not is_empty(value))):
        match value:
            case Items() | Record() | Mapped() if depth == _DEEPEST_CONTAINER:
                return ()
            case Items():
                value = replace(value, elements=storable(value.elements, depth + 1))
            case Record():
                value = Record(tuple(storable(part, depth + 1) for part in value.positions))
            case Mapped():
                value = Mapped(storable(value.keys, depth + 1), storable(value.values, depth + 1))
        stored.append(value)
    return (*stored, *filter(is_empty, values))


def is_empty(value: Value) -> bool:
    return isinstance(value, Table) and not value.keys and value.complete


def combined(slot: Slot, writes: Iterable[Values]) -> Values:
    """Several writes as one."""
    if slot.kind == "parameter":
        writes = (values or (UNKNOWN_CALLER,) for values in writes)
    return merged(union(writes))


def joined(slot: Slot, writes: Iterable[Values]) -> Values:
    """What a slot holds, given all writes to it. An empty container may be filled where we do not look."""
    return tuple(kind_of(value) for value in combined(slot, [*writes, *slot.given]))


def merged(values: Values) -> Values:
    """One alternative for each sort of container and each type.

    `[]` says nothing beside a list that is filled.
    """
    if len(values) < 2:
        return values
    groups: dict[object, list[Value]] = {}
    has_contents = any(isinstance(value, Items | Mapped) for value in values)
    for value in values:
        if not (has_contents and is_empty(value)):
            groups.setdefault(_sort_of(value), []).append(value)
    return tuple(map(_merged_group, groups.values())) if len(groups) <= _MOST_ALTERNATIVES else ()


def _sort_of(value: Value) -> object:
    if isinstance(value, Instance | CaseName):
        return replace(value, among=None)
    if isinstance(value, Record):
        return len(value.positions)
    return type(value) if isinstance(value, Items | Mapped) else value


def _merged_group(group: list[Value]) -> Value:
    first = group[0]
    if len(group) == 1:
        return first
    if isinstance(first, Instance | CaseName):
        among: list[Any] = [one.among for one in group if isinstance(one, Instance | CaseName)]
        return replace(first, among=None if None in among else frozenset().union(*among))
    parts = [merged(union(column)) for column in zip(*map(parts_of, group), strict=True)]
    if isinstance(first, Items):
        return Items(
            parts[0], first.kind if len({one.kind for one in group if isinstance(one, Items)}) == 1 else ""
        )
    return Mapped(*parts) if isinstance(first, Mapped) else Record(tuple(parts))


def leads_to_tracked(value: Value) -> bool:
    """Whether a function that gets it is worth running again: it may be, hold or give a message or a
    member.
    """
    if isinstance(value, Object | Class | Function | Parameter) or is_tracked(value):
        return True
    return any(leads_to_tracked(part) for values in parts_of(value) for part in values)


def carried(values: Values) -> Values:
    """What of a slot's values may pass on to other slots."""
    is_sure = UNKNOWN_CALLER not in values
    return values if is_sure and any(leads_to_tracked(value) for value in values if value != NONE) else ()


def passed_on(slot: Slot, writes: Iterable[Values]) -> Values:
    """What the next round sees of a slot. A doubt about an annotation counts, or its type would travel on."""
    values = joined(slot, writes)
    return values if slot.kind == "contradicted" else carried(values)
