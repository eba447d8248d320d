"""Answers the analysis from mypy's types and symbols."""

from __future__ import annotations

from dataclasses import dataclass

from mypy import nodes, types
from mypy.nodes import CallExpr, Expression, MypyFile, NameExpr, SymbolNode, TypeInfo, Var
from mypy.types import Type, get_proper_type

from casewise.analysis.engine import Analysis
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.scopes import Binding
from casewise.analysis.values import (
    NONE,
    SOMETHING,
    ClassOf,
    Constant,
    Instance,
    Member,
    Table,
    Value,
    Values,
    declared_in,
    union,
)
from casewise.schema.python_enums import PythonEnum
from casewise_mypy import internals
from casewise_mypy.schemas import Schemas


class MypyDriver:
    def __init__(self, checker: internals.Checker, index: ModuleIndex, schemas: Schemas) -> None:
        self._checker = checker
        self._schemas = schemas
        self.analysis = Analysis(index, self)
        self.ran_ahead = False  # asked about an expression that mypy has not typed yet

    def declared(self, name: NameExpr, binding: Binding | None) -> Values:
        return self.of_symbol(name.node)

    def refine(self, expr: Expression, derived: Values) -> Values:
        given = internals.type_so_far(self._checker, expr)
        if given is None:
            self.ran_ahead = True
            return derived or (self.declared(expr, None) if isinstance(expr, NameExpr) else ())
        if isinstance(expr, NameExpr) and self._changes_in_loop(expr):
            return self.declared(expr, None)  # on its first way round a loop, mypy's type is too narrow
        typed = self.of_type(given)
        if typed and self._may_hide_none(expr, derived):
            typed = union((typed, (NONE,)))
        if any(isinstance(value, Instance) and value.among for value in derived) and len(derived) == len(
            typed
        ):
            return derived
        return typed if _says_something(typed) or not _says_something(derived) else derived

    def never_returns(self, call: CallExpr) -> bool:
        result = internals.type_so_far(self._checker, call)
        if result is None:
            function = self._callee(call.callee)
            function = function.func if isinstance(function, nodes.Decorator) else function
            signature = function.type if isinstance(function, nodes.FuncDef) else None
            result = signature.ret_type if isinstance(signature, types.CallableType) else None
        result = get_proper_type(result)
        return isinstance(result, types.UninhabitedType) and not result.ambiguous

    def of_symbol(self, symbol: SymbolNode | None) -> Values:
        if isinstance(symbol, nodes.TypeAlias):
            target = get_proper_type(symbol.target)
            symbol = target.type if isinstance(target, types.Instance) else None
        if isinstance(symbol, MypyFile):
            return (_Namespace(symbol, self),)
        if isinstance(symbol, TypeInfo):
            schemas = self._schemas.of_class(symbol, self._checker)
            return tuple(map(ClassOf, schemas)) or (_Namespace(symbol, self),)
        if not isinstance(symbol, Var):
            return ()
        files = self._schemas.of_module(symbol.fullname.rpartition(".")[0], self._checker)
        constants = union(declared_in(file, symbol.name) for file in files)
        return constants or (self._final(symbol) if symbol.is_final else ()) or self.of_type(symbol.type)

    def of_type(self, given: Type | None) -> Values:
        match given := get_proper_type(given):
            case types.NoneType():
                return (NONE,)
            case types.UnionType():
                return _with_members_merged(union(map(self.of_type, given.items)))
            case types.LiteralType():
                return self._literal(given)
            case types.Instance() if given.last_known_value:
                return self._literal(given.last_known_value)
            case types.Instance() if not given.type.is_protocol and given.type.fullname != "builtins.object":
                schemas = self._schemas.of_class(given.type, self._checker)
                return tuple(map(Instance, schemas)) or (_Object(given.type, self),)
            case types.TypeVarType() if not given.values:
                return self.of_type(given.upper_bound)
            case types.FunctionLike() if given.is_type_obj() and given.type_object().is_enum:
                return self.of_symbol(given.type_object())
            case types.TupleType() | types.TypedDictType():
                return (SOMETHING,)
        return ()

    def _literal(self, literal: types.LiteralType) -> Values:
        info = literal.fallback.type
        if info.is_enum:
            schemas = self._schemas.of_class(info, self._checker)
            return tuple(Instance(enum, frozenset([str(literal.value)])) for enum in schemas) or (SOMETHING,)
        return (
            (Constant(literal.value),) if info.fullname in ("builtins.str", "builtins.int") else (SOMETHING,)
        )

    def _final(self, variable: Var) -> Values:
        """A constant of another module. In a warm run only its type is left of it."""
        given = get_proper_type(variable.type)
        if isinstance(given, types.TupleType):
            entries = {NameExpr(""): self._sure(item) for item in given.items}
            return (Table(list(entries), lambda key: entries[key], mutable=False, shared=True),)  # type: ignore[index]
        return self._sure(given)

    def _sure(self, given: Type | None) -> Values:
        match values := self.of_type(given):
            case [Instance(schema=PythonEnum() as enum, among=frozenset() as names)] if len(names) == 1:
                return tuple(Member(enum, name) for name in names if name in enum.members)
        return values

    def _may_hide_none(self, expr: Expression, derived: Values) -> bool:
        if not self._checker.options.strict_optional:
            return not derived or isinstance(expr, NameExpr)
        if NONE not in derived or not isinstance(expr, NameExpr) or not isinstance(expr.node, Var):
            return False
        return NONE not in self.of_type(expr.node.type)  # `email: str = None`

    def _changes_in_loop(self, name: NameExpr) -> bool:
        if name not in self.analysis.index.variables:
            return False
        seen = self.analysis.reaching.seen_by(name)
        return len(seen.bindings) > 1 and not seen.fresh

    def _callee(self, callee: Expression) -> SymbolNode | None:
        if isinstance(callee, nodes.MemberExpr) and callee.node is None:
            match self.analysis.resolve(callee.expr):
                case [_Object(info=info)] if symbol := info.get(callee.name):
                    return symbol.node
        return callee.node if isinstance(callee, nodes.RefExpr) else None


@dataclass(frozen=True)
class _Namespace(Value):
    """A module or a class."""

    owner: MypyFile | TypeInfo
    driver: MypyDriver
    is_static = True

    def attribute(self, name: str) -> Values:
        symbol = self.owner.get(name) if isinstance(self.owner, TypeInfo) else self.owner.names.get(name)
        values = self.driver.of_symbol(symbol.node if symbol else None)
        return values if all(value.is_static for value in values) else ()


@dataclass(frozen=True)
class _Object(Value):
    """An instance of any other class. Its attributes wait for mypy, but for the final ones."""

    info: TypeInfo
    driver: MypyDriver

    def attribute(self, name: str) -> Values:
        symbol = self.info.get(name)
        is_final = symbol is not None and isinstance(symbol.node, Var) and symbol.node.is_final
        return _Namespace(self.info, self.driver).attribute(name) if is_final else ()


def _says_something(values: Values) -> bool:
    return any(value not in (SOMETHING, NONE) and not isinstance(value, _Object) for value in values)


def _with_members_merged(values: Values) -> Values:
    """mypy spells a narrowed enum as a union of its members."""
    merged: dict[object, Value] = {}
    for value in values:
        key = value.schema if isinstance(value, Instance) else value
        earlier = merged.setdefault(key, value)
        if isinstance(earlier, Instance) and isinstance(value, Instance) and earlier is not value:
            merged[key] = Instance(
                value.schema, earlier.among and value.among and earlier.among | value.among
            )
    return tuple(merged.values())
