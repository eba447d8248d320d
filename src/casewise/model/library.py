"""What the analysis asks of a library.

Each method has the answer of a library that knows nothing of the matter.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from mypy.nodes import CallExpr, Expression, Node
from mypy.patterns import ClassPattern

from casewise.flow.conditions import CallTest, Tagged
from casewise.flow.handles import Effect
from casewise.model.aspects import Aspect
from casewise.model.operations import Operation, Role
from casewise.model.sources import ClassSource, Definition, Sources
from casewise.model.transfers import Serialize
from casewise.model.values import Constant, Generated, Known, Member, Value, Values
from casewise.schema.declared import Declaration, Unreadable
from casewise.schema.enums import PythonEnum
from casewise.schema.ids import TypeId
from casewise.schema.protobuf import Field, Message, ProtoEnum, SchemaFile
from casewise.syntax.index import ModuleIndex

Schema = Message | ProtoEnum | PythonEnum
# The first two are methods of a message that take the name of a field, and the others of the field itself.
Purpose = Literal["ask presence", "clear", "copy message", "add elements", "add entries", "remove entries"]
# What reading a field gives when it is not set. The last is for a release that we cannot tell.
Unset = Literal["default", "None", "raises", "default or raises"]
Declared = PythonEnum | Declaration | Unreadable  # what a library reads from a class statement


class Context(Protocol):
    """What a library can ask about the code that it is shown."""

    index: ModuleIndex

    def resolve(self, expr: Expression) -> Values: ...

    def constant(self, expr: Expression) -> Constant | Member | None: ...

    def attribute(self, owners: Values, name: str) -> Values: ...

    def elements(self, owners: Values) -> Values: ...

    def schema(self, type_id: TypeId) -> Schema | None: ...

    def schema_files(self, path: str) -> list[SchemaFile]: ...

    def type_named(self, path: str, dotted_name: str) -> TypeId | None:
        """The message or the enum that a name stands for in a module."""


class Behaviour(NamedTuple):
    """How a field of a message behaves at run time."""

    unset: Unset
    is_always_true: bool  # set or not
    has_presence: bool  # one may ask whether it is set
    clears_siblings: bool  # setting it clears the other arms of its oneof
    is_always_false: bool = False  # set or not
    is_assignable: bool = True  # with `=` and `+=`
    items_are_assignable: bool = True
    is_deletable: bool = True
    checks_values: bool = True  # a value of the wrong kind raises, sooner or later
    also_takes: frozenset[str] = frozenset()  # kinds of plain value that it converts, even if not assignable
    takes_dicts: frozenset[str] = frozenset({"construct"})  # the ways in which a dict stands for a message
    takes_none: frozenset[str] = frozenset({"construct"})
    takes_names: bool = True  # as an enum field, it takes the name of a constant
    holds_two_arms: bool = False  # setting it leaves the other arms set, which spoils the message
    is_set_by_any_keyword: bool = False  # even by None; of several arms, the one declared last wins
    is_set_by_writing_into: bool = True  # as an arm is by `order.card.number = x`
    splits_text: bool = True  # as a repeated field, it takes a string for its characters
    refuses: frozenset[str] = frozenset()  # kinds of value that other libraries convert for such a field


class Guises(NamedTuple):
    unwrapping: str  # the attribute that gives the raw message
    unwrapper: str  # the method of the class that does the same
    raw: str  # the library of that
    either: str  # the library of a message that may be wrapped or raw


class Probe(NamedTuple):
    """A call that only a message would take, whatever its owner is known to be."""

    owner: Expression
    asks: Literal["oneof", "field", "enum"]  # "enum" if the key is an enum that lists the cases of a oneof
    key: Expression | None


class Expectation(NamedTuple):
    """A call or a context manager under which an exception is meant to happen."""

    errors: Sequence[Expression]  # none if any is
    is_test: bool  # it fails unless one happens


class Semantics:
    """What becomes of values. A library answers for its own, and the driver for the code's own."""

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        return ()

    def item(self, owner: Value, key: Values, context: Context) -> Values:
        return ()

    def element(self, owner: Value, context: Context) -> Values:
        return ()

    def in_slice(self, owner: Value, context: Context) -> Values:
        return self.element(owner, context)

    def captured(self, subject: Value, pattern: ClassPattern, part: Node, context: Context) -> Values:
        """What a part of a class pattern is matched against."""
        return ()

    def entered(self, manager: Value, context: Context) -> Values:
        """What `with` gives."""
        return ()

    def awaited(self, value: Value, context: Context) -> Values:
        """For what is no call. That of an `async def` stands for its result already."""
        return ()

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        return ()

    def effect(self, callee: Value, call: CallExpr, context: Context) -> Effect | None:
        """What a call may change; None if there is no telling."""
        return None

    def never_returns(self, callee: Value) -> bool:
        return False


class Library(Semantics):
    name: str
    modules: tuple[str, ...] = ()  # those whose names it recognises, and that are never read
    read_modules: tuple[str, ...] = ()  # those among them that are read all the same
    # The base classes of its messages and enums, as code imports them. It need not be installed or typed.
    bases: frozenset[str] = frozenset()
    copies: Mapping[str, str] = {}  # the name of a module's copy, in any package, to the module's own
    namespaces: tuple[str, ...] = ()  # whose packages it can judge without their source
    telling_names: frozenset[str] = frozenset()  # for which `told_by_name` may have an answer
    guises: Guises | None = None  # if its messages wrap those of another library
    has_sized_messages: bool = False  # `len` takes them, though they are no collections
    probes: frozenset[str] = frozenset()  # the methods for which `probe` may have an answer
    schema_tests: frozenset[str] = frozenset()  # attributes by which code asks what a schema has
    # The attributes through which a value reaches a use that no hook of mypy's fires for.
    followed: frozenset[str] = frozenset()

    def declare(self, source: ClassSource) -> Declared | None:
        """The message or the enum that a class statement declares."""
        return None

    def method(self, definition: Definition, sources: Sources, context: Context) -> Value | None:
        """What a bound method is, if the library knows better than to follow its body."""
        return None

    def operations(self, site: Node, owner: Value, context: Context) -> Iterable[Operation]:
        """What an attribute, a call, a subscript or `in` does, if what it is applied to is `owner`."""
        return ()

    def imported(self, site: Node, module: Generated, name: str, context: Context) -> Iterable[Operation]:
        """What `from module import name` does."""
        return ()

    # The next ones go by spelling, since they also serve values of unknown type.

    def aspect(self, expr: Expression, context: Context) -> tuple[Expression, Aspect] | None:
        """What an expression is an aspect of: `order`, for `order.WhichOneof("payment")`."""
        return None

    def probe(self, call: CallExpr) -> Probe | None:
        return None

    def told_by_name(self, expr: Expression, context: Context) -> Values:
        """What a variable, an attribute or a call is, where only its name tells: `gateway.jvm`."""
        return ()

    def told_by_argument(self, call: CallExpr, context: Context) -> Values:
        """What a call of something unknown gives, where its name and its argument tell."""
        return ()

    def missing_import(self, fullname: str, context: Context) -> Values:
        """What an import gives that no file serves."""
        return ()

    def implies_messages(self, package: str, inside: Sequence[str]) -> bool:
        """Whether a dotted name in a package of its `namespaces` shows that the package holds messages."""
        return False

    def serialization(self, call: CallExpr) -> Serialize | None:
        return None

    def effect_by_name(self, call: CallExpr) -> Effect | None:
        """For a method of an unknown receiver, whose name only this library uses."""
        return None

    def test(self, call: CallExpr, context: Context) -> CallTest | None:
        return None

    def tagged(self, pattern: ClassPattern, context: Context) -> Tagged | None:
        return None

    def is_assertion(self, call: CallExpr, context: Context) -> bool:
        return False

    def expectation(self, call: CallExpr, context: Context) -> Expectation | None:
        return None

    # The last ones are asked only about the library's own schemas.

    def behaviour(self, field: Field) -> Behaviour:
        raise NotImplementedError

    def has_attribute(self, owner: Value, name: str, context: Context) -> bool:
        """Whether reading it is sure, or at least likely, not to raise."""
        return True

    def misuse(self, value: Value, role: Role, context: Context) -> str | None:
        """What is wrong with using one of its values in a role; None if nothing surely is."""
        return None

    def served(self, base: Value, method: str) -> Value | None:
        """The RPC that a method implements, if its class derives from `base`."""
        return None

    def request(self, rpc: Value, context: Context) -> Values:
        """What the method that implements an RPC is given first."""
        return ()

    def reply(self, rpc: Value, site: Node, value: Expression, context: Context) -> Iterable[Operation]:
        """The operations of a `return` or a `yield` in such a method."""
        return ()

    def conversion(self, enum: PythonEnum, spelling: str) -> tuple[str, Mapping[str, Hashable]] | None:
        """How to speak of an attribute or method of a member, and what it gives for each member."""
        return None

    def spell(self, operation: type[Operation], schema: Schema, name: str) -> str:
        """How this library's users write an operation, for messages."""
        raise NotImplementedError

    def spell_method(self, purpose: Purpose) -> str | None:
        """The name of the method that a fix may call. Without one, there is no such fix."""
        return None


class Libraries:
    def __init__(self, libraries: Sequence[Library]) -> None:
        self.all = libraries
        self.by_name = {library.name: library for library in libraries}
        self.bases = {base: library for library in libraries for base in library.bases}
        self.unwrapping = {library.guises.unwrapping for library in libraries if library.guises}
        self.unwrappers = {library.guises.unwrapper for library in libraries if library.guises}
        self.raw = {library.guises.raw for library in libraries if library.guises}
        self.probes = frozenset().union(*(library.probes for library in libraries))
        self.schema_tests = frozenset().union(*(library.schema_tests for library in libraries))
        self.by_telling_name = {name: library for library in libraries for name in library.telling_names}
        self._namespaces = [(f"{name}.", library) for library in libraries for name in library.namespaces]
        self._having: dict[str, Sequence[Library]] = {}
        self._copies = {copy: module for library in libraries for copy, module in library.copies.items()}
        self._read = tuple(f"{module}." for library in libraries for module in library.read_modules)
        self._by_module = {module: library for library in libraries for module in library.modules}

    def having(self, method: str) -> Sequence[Library]:
        """Those that override a method. The others would only say that they know nothing."""
        if method not in self._having:
            own = (one for one in self.all if getattr(type(one), method) is not getattr(Library, method))
            self._having[method] = tuple(own)
        return self._having[method]

    def of(self, schema: Schema) -> Library:
        return self.by_name[schema.id.library]

    def known(self, fullname: str) -> Known | None:
        """If a library recognises this module, or what is defined in it, by name."""
        for copy, original in self._copies.items():
            if copy in fullname and copy in (parts := fullname.split(".")):
                fullname = ".".join([original, *parts[parts.index(copy) + 1 :]])
        module = "" if f"{fullname}.".startswith(self._read) else fullname
        while module and module not in self._by_module:
            module = module.rpartition(".")[0]
        return Known(fullname, self._by_module[module].name) if module else None

    def packages_around(self, module: str) -> Iterator[tuple[str, Library]]:
        """`google.cloud.tasks` for `google.cloud.tasks.types`, with the library of that namespace."""
        for namespace, library in self._namespaces:
            if module.startswith(namespace):
                yield namespace + module.removeprefix(namespace).partition(".")[0], library

    def declare(self, source: ClassSource) -> Declared | None:
        return next(
            (schema for library in self.having("declare") if (schema := library.declare(source))), None
        )

    def method(self, definition: Definition, sources: Sources, context: Context) -> Value | None:
        return next(
            filter(None, (one.method(definition, sources, context) for one in self.having("method"))), None
        )

    def probe(self, call: CallExpr) -> Probe | None:
        return next((probe for library in self.having("probe") if (probe := library.probe(call))), None)
