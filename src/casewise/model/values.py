"""What an expression can be.

Values are plain data. They name schemas, classes and functions by id and hold no syntax tree, so they can be
compared from one edit to the next, and pass from file to file.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import ClassVar, Literal, NamedTuple

from casewise.schema.ids import TypeId

STDLIB = "stdlib"
DRIVER = ""


class Value:
    __slots__ = ()
    is_static: ClassVar[bool] = False  # the very same object or constant on every run

    @property
    def library(self) -> str:
        """The library that knows its attributes, or else the driver."""
        return STDLIB


# The alternatives: the expression is one of them. Empty if it could be anything.
Values = tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Plain(Value):
    """An object of a type that holds no cases, and that is not None."""

    kind: str = ""  # "str", "logging.Logger"; empty if that is all we know


@dataclass(frozen=True, slots=True)
class Foreign(Value):
    """A mock, or something of a package that is not installed.

    It must not be taken for a message that we know.
    """

    is_mock: bool = False


@dataclass(frozen=True, slots=True)
class Unread(Foreign):
    """A generated module that cannot be found or read, or something from it."""

    module: str = ""
    importer: str = ""


@dataclass(frozen=True, slots=True)
class Constant(Value):
    value: Hashable
    is_static = True

    def __eq__(self, other: object) -> bool:
        # `1`, `1.0` and `True` are equal to Python, but a field does not take them alike.
        return type(other) is Constant and type(other.value) is type(self.value) and other.value == self.value


SOMETHING = Plain()
NONE = Constant(None)
FOREIGN: Values = (Foreign(), NONE)
MOCK: Values = (Foreign(is_mock=True), NONE)


@dataclass(frozen=True, slots=True)
class Known(Value):
    """A module, class or function that a library recognises by its full name, such as `enum.IntEnum`."""

    fullname: str
    known_to: str = STDLIB
    is_static = True

    @property
    def library(self) -> str:
        return self.known_to


@dataclass(frozen=True, slots=True)
class Method(Value):
    """A method that a library knows, bound to its owner."""

    owner: Value
    name: str

    @property
    def library(self) -> str:
        return self.owner.library


@dataclass(frozen=True, slots=True)
class Items(Value):
    """A collection, or an iterator."""

    elements: Values
    kind: str = ""  # "list", "tuple" or "set", if that is known


@dataclass(frozen=True, slots=True)
class Record(Value):
    """A tuple with a kind of value in each position."""

    positions: tuple[Values, ...]


@dataclass(frozen=True, slots=True)
class Mapped(Value):
    keys: Values
    values: Values


@dataclass(frozen=True, slots=True)
class Table(Value):
    """A tuple, list, set or dict whose entries the source spells out."""

    kind: str
    keys: tuple[Values, ...]
    values: tuple[Values, ...] | None = None  # of a dict
    complete: bool = True
    shared: bool = False  # with code that we do not see
    is_static = True

    def __hash__(self) -> int:
        return hash((len(self.keys), self.keys[:2]))  # a table may have thousands of entries

    @property
    def mutable(self) -> bool:
        return self.kind in ("list", "set", "dict")


@dataclass(frozen=True, slots=True)
class Typed(Value):
    """A value that has to do with a message or an enum. These are what rules are about."""

    type: TypeId

    @property
    def library(self) -> str:
        return self.type.library


@dataclass(frozen=True, slots=True)
class Instance(Typed):
    """A message, or any value of an enum."""

    among: frozenset[str] | None = None  # the members that it is known to be one of


@dataclass(frozen=True, slots=True)
class ClassOf(Typed):
    """The class of a message or an enum, or protobuf's wrapper of an enum."""

    is_static = True


@dataclass(frozen=True, slots=True)
class Member(Typed):
    name: str
    value: Hashable
    equals: Literal["its value", "itself", "anything"] = "its value"
    is_static = True


@dataclass(frozen=True, slots=True)
class Repeated(Typed):
    """The container behind a repeated field or a map."""

    field: str


@dataclass(frozen=True, slots=True)
class CaseName(Typed):
    """The name of the arm that was set in some message, as far as it is known where it came from."""

    oneof: str
    among: frozenset[str | None] | None = None  # the cases that surely can get here


@dataclass(frozen=True, slots=True)
class Holder(Typed):
    """An object with the name and the value of the arm that was set in some message."""

    oneof: str


@dataclass(frozen=True, slots=True)
class Generated(Value):
    """A module that a schema was compiled to."""

    path: str
    generated_for: str
    is_static = True

    @property
    def library(self) -> str:
        return self.generated_for


class Ref(NamedTuple):
    """A class or a function of the checked code."""

    path: str
    name: str  # as `ModuleIndex.names` has it: "Cart.add"


@dataclass(frozen=True, slots=True)
class DriverValue(Value):
    """Something that the code itself defines. Each driver finds out about those in its own way."""

    @property
    def library(self) -> str:
        return DRIVER


@dataclass(frozen=True, slots=True)
class Function(DriverValue):
    ref: Ref
    is_bound: bool = False  # its first parameter is taken by a receiver
    is_static = True


@dataclass(frozen=True, slots=True)
class Parameter(DriverValue):
    """Stands in a contract, or for a result, for whatever the caller passes."""

    name: str


_is_static = attrgetter("is_static")


def union(alternatives: Iterable[Values]) -> Values:
    merged: list[Value] = []
    for values in alternatives:
        if not values:
            return ()
        merged += values
    return tuple(dict.fromkeys(merged) if len(merged) > 1 else merged)


def each(values: Values, operation: Callable[[Value], Values]) -> Values:
    """An operation's results. On None it would raise, so None adds nothing."""
    if len(values) == 1:
        return operation(values[0])
    return union(map(operation, without_none(values)))


def without_none(values: Values) -> Values:
    if Constant not in map(type, values):
        return values
    return tuple([value for value in values if type(value) is not Constant or value.value is not None])


def sole(values: Values) -> Value | None:
    """The only alternative besides None."""
    values = without_none(values) if len(values) > 1 else values
    return values[0] if len(values) == 1 else None


def widened(values: Values) -> Values:
    """What is left to know where an unknown choice was made between constants."""
    if not any(map(_is_static, values)):
        return values
    members: dict[TypeId, set[str]] = {}
    kinds: dict[Value, None] = {}
    for value in values:
        if isinstance(value, Member):
            members.setdefault(value.type, set()).add(value.name)
        else:
            kinds[kind_of(value)] = None
    return (*kinds, *(Instance(enum, frozenset(names)) for enum, names in members.items()))


def kind_of(value: Value) -> Value:
    """A constant or a table, without what exactly it holds."""
    if isinstance(value, Constant) and value.value is not None:
        return Plain(type(value.value).__name__)
    if not isinstance(value, Table):
        return value
    if value.kind == "tuple" and value.complete and 0 < len(value.keys) <= _LONGEST_RECORD:
        return Record(tuple(map(widened, value.keys)))
    keys = widened(union(value.keys)) if value.complete else ()
    if value.values is None:
        return Items(keys, value.kind)
    return Mapped(keys, widened(union(value.values)) if value.complete else ())


_LONGEST_RECORD = 8
CONTAINERS = (Items, Record, Mapped, Table)


def parts_of(value: Value) -> Iterable[Values]:
    """What a container holds."""
    match value:
        case Items():
            return (value.elements,)
        case Record():
            return value.positions
        case Mapped():
            return (value.keys, value.values)
        case Table():
            return (*value.keys, *(value.values or ()))
    return ()


def text_of(value: Value | None) -> str | None:
    """The string that a constant stands for. Protobuf takes a name as bytes too."""
    is_text = isinstance(value, Constant) or (isinstance(value, Member) and value.equals == "its value")
    text = value.value if is_text and isinstance(value, Constant | Member) else None
    if isinstance(text, bytes):
        return text.decode(errors="replace")
    return text if isinstance(text, str) else None


def may_stand_for_a_stub(callee: Value) -> bool:
    """An object of the code's own that is called, as the wrapper of an RPC is."""
    return callee == NONE or (isinstance(callee, DriverValue) and not callee.is_static)


def is_tracked(value: Value) -> bool:
    """Whether it is a message, an enum, a case, their class or module, or a container that holds one."""
    if isinstance(value, CONTAINERS):
        return any(is_tracked(part) for values in parts_of(value) for part in values)
    return is_tracked(value.owner) if type(value) is Method else isinstance(value, (Typed, Generated))
