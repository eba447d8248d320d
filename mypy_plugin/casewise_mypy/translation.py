"""Turns mypy's types and symbols into values."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TypeVar

from mypy import nodes, types
from mypy.nodes import MypyFile, SymbolNode, TypeInfo, Var
from mypy.types import Type, get_proper_type

from casewise.libraries import LIBRARIES
from casewise.libraries.grpc import GRPC
from casewise.libraries.stdlib.names import HARMLESS_TYPES
from casewise.model.library import Context
from casewise.model.values import (
    NONE,
    SOMETHING,
    ClassOf,
    Constant,
    DriverValue,
    Function,
    Generated,
    Instance,
    Items,
    Mapped,
    Plain,
    Record,
    Ref,
    Table,
    Value,
    Values,
    union,
)
from casewise_mypy.schemas import Schemas

T = TypeVar("T", bound=Hashable)

_COLLECTIONS = {f"builtins.{kind}": kind for kind in ("list", "set", "tuple")}
_DEEPEST_TYPE = 3


@dataclass(frozen=True, slots=True)
class Namespace(DriverValue):
    """A module or a class."""

    owner: MypyFile | TypeInfo
    is_static = True


@dataclass(frozen=True, slots=True)
class Object(DriverValue):
    """An instance of a class that no library knows."""

    info: TypeInfo


class Translator:
    def __init__(self, schemas: Schemas, context: Context) -> None:
        self._schemas = schemas
        self._context = context

    def of_symbol(self, symbol: SymbolNode | None) -> Values:
        if isinstance(symbol, nodes.TypeAlias):
            target = get_proper_type(symbol.target)
            symbol = target.type if isinstance(target, types.Instance) else None
        if isinstance(symbol, MypyFile | TypeInfo):
            return self._kept(Translator._symbol, symbol)
        if isinstance(symbol, Var) and "." not in symbol.fullname and not symbol.is_final:  # a local
            return self.of_type(symbol.type)
        return self._symbol(symbol) if symbol else ()

    def _kept(self, translate: Callable[[Translator, T], Values], source: T) -> Values:
        known = self._schemas.values
        values = known.get((translate, source))
        if values is None:
            values = known[translate, source] = translate(self, source)
        return values

    def _symbol(self, symbol: SymbolNode) -> Values:
        if known := LIBRARIES.known(
            symbol.fullname if "." in symbol.fullname or isinstance(symbol, MypyFile) else ""
        ):
            return (known,)
        if isinstance(symbol, MypyFile):
            return self._generated(symbol.fullname) or (Namespace(symbol),)
        if isinstance(symbol, TypeInfo) and (service := self._service(symbol)):
            return service
        if isinstance(symbol, TypeInfo) and symbol.is_newtype:  # `Status.ValueType` is `int`, not the enum
            return ()
        if isinstance(symbol, TypeInfo):
            return tuple(map(ClassOf, self._schemas.of_class(symbol))) or (Namespace(symbol),)
        if isinstance(symbol, nodes.FuncDef):
            index = self._context.index
            return (Function(Ref(index.path, index.names[symbol])),) if symbol in index.names else ()
        if isinstance(symbol, nodes.Decorator):
            return (
                () if symbol.decorators else self.of_symbol(symbol.func)
            )  # mypy takes out `staticmethod` and its kin
        if not isinstance(symbol, Var):
            return ()
        module = self._kept(Translator._generated, symbol.fullname.rpartition(".")[0])
        constant = self._context.attribute(module, symbol.name) if module else ()
        return constant or (self._final(symbol) if symbol.is_final else ()) or self.of_type(symbol.type)

    def of_type(self, given: Type | None, depth: int = 0) -> Values:
        match given := get_proper_type(given):
            case types.Instance() if given.last_known_value:
                return self._literal(given.last_known_value)
            case types.Instance():
                return self._instance(given, depth)
            case None | types.AnyType():
                return ()
            case types.NoneType():
                return (NONE,)
            case types.UnionType():
                return _with_members_merged(union(self.of_type(item, depth) for item in given.items))
            case types.LiteralType():
                return self._literal(given)
            case types.TypeVarType() if not given.values:
                return self.of_type(given.upper_bound, depth)
            case types.FunctionLike() if given.is_type_obj() and self._schemas.of_class(given.type_object()):
                return self.of_symbol(given.type_object())
            case types.TupleType() if (
                depth < _DEEPEST_TYPE and given.partial_fallback.type.fullname == "builtins.tuple"
            ):
                return (Record(tuple(self.of_type(item, depth + 1) for item in given.items)),)
            case types.TupleType() | types.TypedDictType():
                return (SOMETHING,)
        return ()

    def _service(self, info: TypeInfo) -> Values:
        """The class of a stub or of a servicer."""
        is_generated = info.module_name.endswith("_pb2_grpc")
        return self._context.attribute(self._generated(info.module_name), info.name) if is_generated else ()

    def _generated(self, module: str) -> Values:
        if self._schemas.files(services := self._schemas.path_of_services(module)) and services:
            return (Generated(services, GRPC),)
        files = self._schemas.files(path := self._schemas.path_of(module))
        return (Generated(path, files[0].library),) if path and files else ()

    def _instance(self, given: types.Instance, depth: int) -> Values:
        name = given.type.fullname
        if depth < _DEEPEST_TYPE and name in _COLLECTIONS:
            return (Items(self.of_type(given.args[0], depth + 1), _COLLECTIONS[name]),)
        if depth < _DEEPEST_TYPE and name == "builtins.dict":
            return (Mapped(*(self.of_type(argument, depth + 1) for argument in given.args)),)
        return self._kept(Translator._instance_of, given.type)

    def _instance_of(self, info: TypeInfo) -> Values:
        if info.is_protocol or info.fullname == "builtins.object":
            return ()
        if service := self._service(info):
            return tuple(Instance(one.type) for one in service if isinstance(one, ClassOf))
        if (kind := info.fullname.removeprefix("builtins.")) in HARMLESS_TYPES:
            return (Plain(kind),)
        return tuple(map(Instance, self._schemas.of_class(info))) or (Object(info),)

    def _literal(self, literal: types.LiteralType) -> Values:
        info = literal.fallback.type
        if info.is_enum:
            members = (
                Instance(enum, frozenset([str(literal.value)])) for enum in self._schemas.of_class(info)
            )
            return tuple(members) or (SOMETHING,)
        is_exact = info.fullname in ("builtins.str", "builtins.int")
        return (Constant(literal.value),) if is_exact else self._instance(literal.fallback, 0)

    def _final(self, variable: Var) -> Values:
        """A constant of another module. In a warm run only its type is left of it."""
        given = get_proper_type(variable.type)
        if isinstance(given, types.TupleType):
            return (Table("tuple", tuple(map(self._sure, given.items)), shared=True),)
        return self._sure(given)

    def _sure(self, given: Type | None) -> Values:
        match values := self.of_type(given):
            case [Instance(type=enum, among=frozenset() as names)] if len(names) == 1:
                return self._context.attribute((ClassOf(enum),), next(iter(names)))
        return values


def _with_members_merged(values: Values) -> Values:
    """mypy spells a narrowed enum as a union of its members."""
    merged: dict[object, Value] = {}
    for value in values:
        key = value.type if isinstance(value, Instance) else value
        earlier = merged.setdefault(key, value)
        if isinstance(earlier, Instance) and isinstance(value, Instance) and earlier is not value:
            merged[key] = replace(value, among=earlier.among and value.among and earlier.among | value.among)
    return tuple(merged.values())
