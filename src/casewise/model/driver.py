"""What the analysis asks of a driver: the command, or the mypy plugin."""

from __future__ import annotations

from abc import ABC, abstractmethod

from mypy.nodes import CallExpr, ClassDef, Expression, NameExpr

from casewise.model.contracts import CaseContract, Effects, NoneUse, Part, Signature, Told, Usage, ViewKey
from casewise.model.library import Libraries, Schema, Semantics
from casewise.model.values import Function, Ref, Value, Values
from casewise.schema.ids import TypeId
from casewise.schema.protobuf import SchemaFile
from casewise.syntax.scopes import Binding, Variable


class Driver(Semantics, ABC):
    libraries: Libraries

    @abstractmethod
    def declared(self, name: NameExpr, binding: Binding | None) -> Values:
        """What an import, a definition, an annotation or a caller makes a name. A builtin has no binding."""

    @abstractmethod
    def refine(self, expr: Expression, derived: Values) -> Values:
        """What an expression is, given what follows from its parts and from assignments."""

    def of_global(self, variable: Variable) -> Values | None:
        """What a global of this module holds inside a function; None to follow its assignments."""
        return None

    @abstractmethod
    def schema(self, type_id: TypeId) -> Schema | None: ...

    @abstractmethod
    def why_unread(self, type_id: TypeId) -> str | None:
        """For the class statement of a message or an enum that has no schema."""

    @abstractmethod
    def type_named(self, path: str, dotted_name: str) -> TypeId | None: ...

    @abstractmethod
    def schema_files(self, path: str) -> list[SchemaFile]: ...

    @abstractmethod
    def library_bases(self, definition: ClassDef) -> Values:
        """The ancestors of a class that a library has generated."""

    def instances(self, of_class: Value) -> Values:
        return ()

    def is_annotated(self, owner: Value, name: str) -> bool:
        """Whether the type of an attribute is declared, and not pieced together from assignments."""
        return True

    @abstractmethod
    def getter(self, owner: Value, name: str) -> Function | None:
        """The function behind an attribute, if that is a property."""

    @abstractmethod
    def invoked(self, callee: Value) -> Function | None:
        """The function that a call runs: for a class, its `__init__`."""

    @abstractmethod
    def signature(self, function: Ref) -> Signature | None: ...

    # The clauses of a contract. Each is None or false if the body cannot be read, or need not be the one that
    # runs.

    @abstractmethod
    def stops(self, function: Ref) -> bool:
        """Whether it never returns."""

    @abstractmethod
    def asserts(self, function: Ref) -> bool:
        """Whether it is there to check its arguments, as the helper of a test is."""

    @abstractmethod
    def effects(self, function: Ref) -> Effects | None: ...

    @abstractmethod
    def told(self, function: Ref) -> Told | None: ...

    @abstractmethod
    def builds(self, function: Ref) -> bool:
        """Whether its result is a new message."""

    @abstractmethod
    def usage(self, function: Ref, parameter: str) -> Usage | None: ...

    def is_patched_in(self, attribute: str) -> bool:
        """Whether the checked code gives some message's class this attribute."""
        return False

    @abstractmethod
    def result_is_hearsay(self, function: Ref) -> bool:
        """Whether only its annotation says what it returns."""

    @abstractmethod
    def fills(self, function: Ref, parameter: str) -> bool:
        """Whether it puts something in the list, set or dict that it is given."""

    @abstractmethod
    def serializes(self, function: Ref, parameter: str) -> str | None:
        """What it raises on a message that lacks a required field, if it serialises that as it is given."""

    @abstractmethod
    def compared_plainly(self, function: Ref) -> frozenset[str]:
        """The parameters that it compares with strings or numbers alone."""

    @abstractmethod
    def used_as_members(self, function: Ref) -> frozenset[str]:
        """The parameters for which only a member of an enum will do, and not its value."""

    @abstractmethod
    def none_use(self, function: Ref, parameter: str) -> NoneUse | None: ...

    @abstractmethod
    def case_contract(self, function: Ref, part: Part, view: ViewKey) -> CaseContract | None: ...

    @abstractmethod
    def is_declared_to_stop(self, call: CallExpr) -> bool:
        """Whether a call's type says that it never returns."""
