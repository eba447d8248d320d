"""What code does with messages and enums, in terms that hold for every library.

Rules subscribe to these. An operation on a name that does not exist is kept, since that is often the mistake.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mypy.nodes import AssignmentStmt, CallExpr, ClassDef, Expression, MatchStmt, MemberExpr, Node

from casewise.flow.conditions import Test
from casewise.model.values import Function, Member
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import Field, Message, ProtoEnum


@dataclass(slots=True)
class Operation:
    site: Node


@dataclass(slots=True)
class FieldAccess(Operation):
    site: MemberExpr
    message: Message
    field: Field | None


@dataclass(slots=True)
class ReadField(FieldAccess):
    """`order.card`, unless it is sure to be written. What it gives may still be written to later."""


@dataclass(slots=True)
class WriteField(FieldAccess):
    # "into" is for `order.card` in `order.card.number = x` and `order.card.labels.append(x)`.
    how: Literal["assign", "augment", "delete", "into"]


@dataclass(slots=True)
class ReadContent(Operation):
    """The value in the holder of a oneof's arm is asked for an attribute that only some arms have."""

    site: MemberExpr
    holder: Expression
    arms: Sequence[str]


@dataclass(slots=True)
class WriteItem(Operation):
    """An item or a slice of a repeated field or a map is assigned."""

    field: Field


@dataclass(slots=True)
class ReadDeclared(Operation):
    """A module, a class or a stub is asked for a name that it lacks."""

    owner: str
    name: str
    names: Collection[str]  # that it has
    raises: str = "AttributeError"
    elsewhere: str = ""  # the module that has it


@dataclass(slots=True)
class LookUpKey(Operation):
    """A dict that stands for a message is asked for, or given, a key."""

    message: Message
    key: Expression
    accepted: Collection[str]
    raises: str | None  # None if a missing key only reads as absent


@dataclass(slots=True)
class FieldPath(Operation):
    """A dotted path of field names, as in a field mask."""

    messages: Sequence[Message]  # from any of which it may start
    path: Expression


@dataclass(slots=True)
class NameLookUp(Operation):
    """A field or a oneof is named by a string."""

    owner: Expression
    message: Message
    key: Expression
    raises: str  # on a name that it refuses
    accepted: Collection[str] | None = None  # if it does not go by the message's fields and oneofs


@dataclass(slots=True)
class AskCase(NameLookUp):
    pass


@dataclass(slots=True)
class AskPresence(NameLookUp):
    pass


@dataclass(slots=True)
class ClearField(NameLookUp):
    pass


class Argument(NamedTuple):
    name: str
    field: Field | None
    value: Expression
    key: Expression | None = None  # where a dict spells the name


@dataclass(slots=True)
class Construct(Operation):
    """A new message: from its class, added to a repeated field, or spelled as a dict inside another."""

    message: Message
    arguments: Sequence[Argument]
    is_nested: bool = False


@dataclass(slots=True)
class PutValue(Operation):
    """One value goes into a field: assigned, passed to a constructor, or as an element of a container."""

    field: Field  # of a map, that of its keys or values
    value: Expression
    way: Literal["assign", "construct", "add"]


@dataclass(slots=True)
class PutValues(Operation):
    """A repeated field or a map is given a collection that is not spelled out on the spot."""

    field: Field
    values: Expression
    way: Literal["assign", "construct", "add"]


@dataclass(slots=True)
class Send(Operation):
    """A value is given where only one type of message will do: as a request, a reply, or to be copied."""

    value: Expression
    message: Message
    taker: str  # for messages: "Shop.Get"
    is_stream: bool = False
    serialises: bool = True
    needs_iterator: bool = False  # a list will not do for the stream


@dataclass(slots=True)
class Give(Operation):
    """A function or a method of a library is given a value, and takes only some kinds."""

    value: Expression
    taker: str
    kinds: Sequence[str]  # as in `analysis/kinds.py`; the usual one first


Role = Literal[
    "a collection",
    "sized",
    "a number",
    "a class",
    "its content",
    "JSON",
    "text",
    "a key",
    "a path",
    "a raw message",
    "a raw message to format",
    "a raw message to parse into",
]


@dataclass(slots=True)
class UseAs(Operation):
    """The language or a builtin needs a value to be of a certain sort."""

    operand: Expression
    role: Role
    raises: str | None = "TypeError"


@dataclass(slots=True)
class Unsupported(Operation):
    """Something that the value does not have. Its library words the mistake, and the way to do it."""

    complaint: str
    raises: str
    name: str = ""  # that a feature test would ask for


@dataclass(slots=True)
class JoinFlags(Operation):
    """`a & b`, of two members."""

    left: Member
    right: Member


@dataclass(slots=True)
class LookUpEnum(Operation):
    enum: ProtoEnum | PythonEnum
    by: Literal["name", "value", "attribute", "key"]
    key: Expression | str
    accepted: Collection[object]
    raises: str
    method: str = ""  # of the enum, for a look-up by a key of that method's own


class MemberStatement(NamedTuple):
    name: str
    statement: AssignmentStmt
    # Of what is assigned. "count" is for a member that is numbered for you; "counter" for the function that
    # would do so, not called; "annotation" for `NAME: value`.
    kind: Literal["text", "other constant", "count", "counter", "annotation", "tuple", "unknown"]


@dataclass(slots=True)
class DefineEnum(Operation):
    """A class statement that makes an enum, with no code of its own that could convert the values."""

    site: ClassDef
    members: Sequence[MemberStatement]
    mixin: str  # the plain type that converts each value, if there is one
    equalizer: Expression | None  # a decorator that compares members by fields, of which they have none


@dataclass(slots=True)
class ImportSchema(Operation):
    module: str
    why_unread: str | None  # if it cannot be found or read
    staleness: str | None  # how it differs from its `.proto`


@dataclass(slots=True)
class Compare(Operation):
    """An operator, an assertion, a `match`, or a look-up in a table."""

    tests: Sequence[Test]


@dataclass(slots=True)
class Truth(Operation):
    """The truth of an expression decides something."""

    subject: Expression


@dataclass(slots=True)
class Branch(Operation):
    """A test or a pattern that decides a branch, without the `and`, `or` and `not` around it."""

    test: Node


@dataclass(slots=True)
class Match(Operation):
    site: MatchStmt


@dataclass(slots=True)
class ClaimHandled(Operation):
    """The code says that no case of the subject can get here."""

    site: CallExpr
    subject: Expression


@dataclass(slots=True)
class ReadByName(Operation):
    """An attribute is named by a value."""

    site: CallExpr
    owner: Expression
    name: Expression
    has_default: bool = False
    value: Expression | None = None  # that it is set to


@dataclass(slots=True)
class CallFunction(Operation):
    """A function of the checked code is called, or a property of it is read."""

    site: Expression
    function: Function
    arguments: dict[str, Expression]  # by parameter
