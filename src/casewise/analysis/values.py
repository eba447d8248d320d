"""What an expression can be. Drivers add kinds of their own, such as modules."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mypy.nodes import Expression

from casewise.analysis.syntax.scopes import Variable
from casewise.schema.protobuf import Container, Field, Message, ProtoEnum
from casewise.schema.python_enums import UNKNOWN, PythonEnum

Enumeration = ProtoEnum | PythonEnum


class Value:
    """An object that is not None. Each method gives the result of an operation on it."""

    is_class = False
    is_static = False  # the very same object or constant on every run

    def attribute(self, name: str) -> Values:
        return ()

    def item(self, key: Values) -> Values:
        return ()

    def element(self) -> Values:
        return ()

    def call(self) -> Values:
        return ()


# The alternatives: the expression is one of them. Empty if it could be anything.
Values = tuple[Value, ...]
SOMETHING = Value()


@dataclass(frozen=True)
class Constant(Value):
    value: Hashable
    is_static = True


NONE = Constant(None)


def union(alternatives: Iterable[Values]) -> Values:
    merged: dict[Value, None] = {}
    for values in alternatives:
        if not values:
            return ()
        merged.update(dict.fromkeys(values))
    return tuple(merged)


def each(values: Values, operation: Callable[[Value], Values]) -> Values:
    """An operation's results. On None it would raise, so None adds nothing."""
    if len(values) == 1:
        return operation(values[0])
    return union(operation(value) for value in values if value != NONE)


@dataclass(frozen=True)
class Returning(Value):
    result: Values

    def call(self) -> Values:
        return self.result


@dataclass(frozen=True)
class Items(Value):
    """A collection, or a repeated field."""

    elements: Values
    field: Field | None = None

    def attribute(self, name: str) -> Values:
        return (Returning(self.elements),) if name == "pop" or (name == "add" and self.field) else ()

    def item(self, key: Values) -> Values:
        return self.elements

    def element(self) -> Values:
        return self.elements


@dataclass(frozen=True)
class Record(Value):
    """A tuple with a kind of value in each position."""

    positions: tuple[Values, ...]

    def item(self, key: Values) -> Values:
        match key:
            case [Constant(value=int(position))] if 0 <= position < len(self.positions):
                return self.positions[position]
        return ()

    def element(self) -> Values:
        return union(self.positions)


@dataclass(frozen=True)
class Mapped(Value):
    keys: Values
    values: Values

    def attribute(self, name: str) -> Values:
        views = {"keys": self.keys, "values": self.values, "items": (Record((self.keys, self.values)),)}
        if name in views:
            return (Returning((Items(views[name]),)),)
        return (Returning(self.values),) if name == "get_or_create" else ()

    def item(self, key: Values) -> Values:
        return self.values

    def element(self) -> Values:
        return self.keys


@dataclass(frozen=True, eq=False)
class Table(Value):
    """A tuple, list, set or dict whose entries the source spells out."""

    keys: Sequence[Expression]
    resolve: Callable[[Expression], Values]
    values: Sequence[Expression] | None = None  # of a dict
    complete: bool = True
    mutable: bool = True
    shared: bool = False  # with code that we do not see
    variable: Variable | None = None  # that it was read from
    is_static = True

    @cached_property
    def entries(self) -> list[tuple[Expression, Values]]:
        return [(key, self.resolve(key)) for key in self.keys]

    def attribute(self, name: str) -> Values:
        if self.values is None or name not in ("keys", "values", "items"):
            return ()
        if name == "keys":
            return (Returning((replace(self, values=None),)),)
        return Mapped(self.element(), self.item(())).attribute(name)

    def item(self, key: Values) -> Values:
        if not self.complete:
            return ()
        if self.values is not None:
            return union(map(self.resolve, self.values))
        return Record(tuple(values for _, values in self.entries)).item(key)

    def element(self) -> Values:
        return union(values for _, values in self.entries) if self.complete else ()


@dataclass(frozen=True)
class Instance(Value):
    """A message, or any value of an enum."""

    schema: Message | Enumeration
    among: frozenset[str] | None = None  # the members that it is known to be one of

    def attribute(self, name: str) -> Values:
        if not isinstance(self.schema, Message):
            return ()
        field = self.schema.fields.get(name)
        return field_value(field) if field else declared_in(self.schema, name)


@dataclass(frozen=True)
class Member(Value):
    enum: Enumeration
    name: str
    is_static = True

    @property
    def value(self) -> Hashable:
        if isinstance(self.enum, ProtoEnum):
            return self.enum.numbers[self.name]
        return self.enum.values[self.enum.members[self.name]]

    def attribute(self, name: str) -> Values:
        if isinstance(self.enum, ProtoEnum) or name in self.enum.defines:
            return ()
        if name == "name":
            return (Constant(self.enum.members[self.name]),)
        return (Constant(self.value),) if name == "value" and self.value is not UNKNOWN else ()


@dataclass(frozen=True)
class ClassOf(Value):
    """The class of a message or an enum, or protobuf's wrapper of an enum."""

    schema: Message | Enumeration
    is_static = True

    def attribute(self, name: str) -> Values:
        schema = self.schema
        if isinstance(schema, Message):
            return (Returning((Instance(schema),)),) if name == "FromString" else declared_in(schema, name)
        if isinstance(schema, ProtoEnum):
            if name == "Value":
                return (Returning((Instance(schema),)),)
            return (Member(schema, name),) if name in schema.numbers and name not in _WRAPPER_API else ()
        if name in schema.members:
            return (Member(schema, name),)
        if "java" not in schema.traits or name in schema.defines:
            return ()
        member = Instance(schema)
        results = {"valueOf": (member,), "of": (member,), "forNumber": (member, NONE)}
        result = (Items((member,)),) if name == "values" else results.get(name)
        return (Returning(result),) if result else ()

    def call(self) -> Values:
        return () if isinstance(self.schema, ProtoEnum) else (Instance(self.schema),)

    def item(self, key: Values) -> Values:
        return self.element()

    def element(self) -> Values:
        return (Instance(self.schema),) if isinstance(self.schema, PythonEnum) else ()


_WRAPPER_API = frozenset({"Name", "Value", "keys", "values", "items", "DESCRIPTOR", "ValueType"})


def declared_in(container: Container, name: str) -> Values:
    """An attribute of a generated module or of a message's class."""
    if name in container.types:
        return (ClassOf(container.types[name]),)
    if name in container.constants:
        return (Member(container.constants[name], name),)
    if isinstance(container, Message) and name.endswith("_FIELD_NUMBER"):
        fields = container.fields.values()
        return tuple(Constant(f.proto.number) for f in fields if f"{f.name.upper()}_FIELD_NUMBER" == name)[:1]
    return ()


def field_value(field: Field) -> Values:
    if entry := field.map_value:
        return (Mapped((SOMETHING,), field_value(entry)),)
    single = (Instance(field.type) if field.type else SOMETHING,)
    return (Items(single, field),) if field.repeated else single


def widened(values: Values) -> Values:
    """What is left to know where an unknown choice was made between constants."""
    members = [value for value in values if isinstance(value, Member)]
    kinds = [value for value in values if not isinstance(value, Member)]
    for enum in dict.fromkeys(member.enum for member in members):
        kinds.append(Instance(enum, frozenset(member.name for member in members if member.enum is enum)))
    vague = (SOMETHING if isinstance(kind, Constant | Table) and kind != NONE else kind for kind in kinds)
    return tuple(dict.fromkeys(vague))
