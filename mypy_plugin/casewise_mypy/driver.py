"""Answers the analysis from mypy's types and symbols.

It reads the bodies of functions only in the module being checked, since mypy's cache does not notice when the
body of a function in another module changes.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from mypy import nodes, types
from mypy.nodes import CallExpr, Expression, FuncDef, NameExpr, SymbolNode, TypeInfo, Var
from mypy.types import get_proper_type

from casewise.analysis.contract_driver import ContractDriver
from casewise.analysis.contracts import is_placeholder
from casewise.analysis.engine import Analysis
from casewise.analysis.guises import keeps_raw_messages, with_raw_too
from casewise.flow.reaching import Reaching
from casewise.libraries import LIBRARIES
from casewise.model.contracts import DEEPEST_CONTRACT, Signature, signature_of
from casewise.model.library import Context, Schema
from casewise.model.values import (
    MOCK,
    NONE,
    Constant,
    Function,
    Instance,
    Plain,
    Ref,
    Typed,
    Value,
    Values,
    parts_of,
    sole,
    union,
)
from casewise.schema.ids import TypeId
from casewise.schema.protobuf import SchemaFile
from casewise.syntax.index import ModuleIndex
from casewise.syntax.scopes import Binding
from casewise_mypy import internals
from casewise_mypy.declared_classes import is_client_method
from casewise_mypy.origins import comes_from_declared
from casewise_mypy.schemas import Schemas
from casewise_mypy.translation import Namespace, Object, Translator

T = TypeVar("T")

_FOREIGN_GETTER = Function(Ref("", ""), is_bound=True)  # a property whose body we do not read


class ModuleState:
    """What the drivers of one module's functions share."""

    def __init__(self, index: ModuleIndex, schemas: Schemas) -> None:
        self.index = index
        self.schemas = schemas
        self.reaching = Reaching(index)
        # With each answer, how many calls deep it had to look. It serves for any depth that allows that.
        self.clauses: dict[Hashable, tuple[Any, int]] = {}

    @cached_property
    def keeps_raw_messages(self) -> bool:
        return keeps_raw_messages(self.index, LIBRARIES)

    def is_overridden(self, method: FuncDef) -> bool:
        classes = (one.info for one in self.index.definitions.values() if isinstance(one, nodes.ClassDef))
        return bool(method.info) and any(
            one and method.name in one.names and method.info in one.mro[1:] for one in classes
        )


class MypyDriver(ContractDriver):
    libraries = LIBRARIES

    def __init__(
        self, checker: internals.Checker, module: ModuleState, depth: int = DEEPEST_CONTRACT
    ) -> None:
        self._checker = checker
        self._module = module
        self._index = module.index
        self._depth = depth
        self.analysis = Analysis(module.index, module.reaching, self)
        self._values = Translator(module.schemas, self.analysis.resolver)
        self._depth_needed = 0  # more than it has, once a contract was cut short
        self.ran_ahead = False  # asked about an expression that mypy has not typed yet
        self._provisional: list[Expression] = []  # that expression, and all that was answered after it

    def forget_provisional(self) -> None:
        self.analysis.resolver.forget(self._provisional)
        self._provisional.clear()

    def declared(self, name: NameExpr, binding: Binding | None) -> Values:
        method = binding.scope.node if binding else None
        is_first = binding and isinstance(method, FuncDef) and method.arguments[:1] == [binding.node]
        if is_first and isinstance(method, FuncDef) and method.info and not method.info.is_enum:
            return (
                ()
                if method.is_class
                else self._values.of_symbol(name.node)
                if method.is_static
                else (Object(method.info),)
            )
        return self._in_either_guise(self._values.of_symbol(name.node))

    def _in_either_guise(self, typed: Values) -> Values:
        return with_raw_too(typed, lambda _: self._module.keeps_raw_messages, LIBRARIES)

    def refine(self, expr: Expression, derived: Values) -> Values:
        # A contract must come out the same whether or not mypy has been through the function yet.
        given = internals.type_so_far(self._checker, expr) if self._depth == DEEPEST_CONTRACT else None
        if given is None or self._provisional:
            self._provisional.append(expr)
        if derived == MOCK:
            return derived
        if given is None:
            self.ran_ahead = True
            return derived or (self.declared(expr, None) if isinstance(expr, NameExpr) else ())
        if isinstance(expr, NameExpr) and self._changes_in_loop(expr):
            return self.declared(expr, None)  # on its first way round a loop, mypy's type is too narrow
        typed = self._in_either_guise(self._values.of_type(given))
        if not typed:
            return derived
        if self._may_hold_a_value(expr, typed):
            return ()
        is_doubtful = any(map(_may_be_converted, typed)) or _is_other_guise(sole(typed), sole(derived))
        if is_doubtful and comes_from_declared(expr, self.analysis):
            return derived
        if self._may_hide_none(expr, derived):
            typed = union((typed, (NONE,)))
        if any(isinstance(value, Instance) and value.among for value in derived) and len(derived) == len(
            typed
        ):
            return derived
        if any(isinstance(value, Typed | Constant) and value != NONE for value in typed):
            return typed
        is_vague = all(isinstance(value, Plain | Object) or value == NONE for value in derived)
        return typed if is_vague else derived

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        """Those that mypy may narrow wait for it, so only definitions and constants are given."""
        symbol = self._symbol(owner, name)
        function = symbol.func if isinstance(symbol, nodes.Decorator) else symbol
        is_method = isinstance(function, FuncDef) and not function.is_property
        if isinstance(owner, Object) and not is_method and not (isinstance(symbol, Var) and symbol.is_final):
            declared = self._values.of_type(symbol.type) if isinstance(symbol, Var) else ()
            return declared if all(isinstance(value, Plain | Object) for value in declared) else ()
        may_be_known = (
            isinstance(owner, Object) and isinstance(function, FuncDef) and is_client_method(function)
        )
        if (
            may_be_known
            and isinstance(function, FuncDef)
            and (known := self._module.schemas.method(function, context))
        ):
            return (known,)
        values = self._values.of_symbol(symbol)
        if isinstance(function, FuncDef) and function.info and values and isinstance(values[0], Function):
            is_bound = function.is_class or (isinstance(owner, Object) and not function.is_static)
            return (replace(values[0], is_bound=is_bound),) if is_method else ()
        return values if all(value.is_static for value in values) else ()

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        if isinstance(callee, Namespace) and isinstance(callee.owner, TypeInfo):
            return (Object(callee.owner),)
        function = self._index.definitions.get(callee.ref.name) if isinstance(callee, Function) else None
        signature = function.type if isinstance(function, FuncDef) else None
        declared = (
            self._values.of_type(signature.ret_type) if isinstance(signature, types.CallableType) else ()
        )
        return declared if all(isinstance(value, Plain) for value in declared) else ()

    def getter(self, owner: Value, name: str) -> Function | None:
        symbol = self._symbol(owner, name) if isinstance(owner, Object) else None
        symbol = symbol.items[0] if isinstance(symbol, nodes.OverloadedFuncDef) and symbol.items else symbol
        if not isinstance(symbol, nodes.Decorator) or not symbol.var.is_property:
            return None
        if symbol.var.is_settable_property and isinstance(self._symbol(owner, name), nodes.Decorator):
            return None  # a cached property
        name_here = self._index.names.get(symbol.func)
        return Function(Ref(self._index.path, name_here), is_bound=True) if name_here else _FOREIGN_GETTER

    def invoked(self, callee: Value) -> Function | None:
        if isinstance(callee, Namespace):
            method = sole(self._values.of_symbol(self._symbol(callee, "__init__")))
            return replace(method, is_bound=True) if isinstance(method, Function) else None
        return callee if isinstance(callee, Function) else None

    def schema(self, type_id: TypeId) -> Schema | None:
        return self._module.schemas.by_id(type_id)

    def why_unread(self, type_id: TypeId) -> str | None:
        return self._module.schemas.why_unread(type_id)

    def type_named(self, path: str, dotted_name: str) -> TypeId | None:
        return self._module.schemas.type_named(path, dotted_name)

    def schema_files(self, path: str) -> list[SchemaFile]:
        return self._module.schemas.files(path)

    def library_bases(self, definition: nodes.ClassDef) -> Values:
        ancestors = definition.info.mro[1:] if definition.info else []
        generated = (base for base in ancestors if base.module_name.endswith("_grpc"))
        classes = (value for base in generated for value in self._values.of_symbol(base))
        described = (base for base in ancestors if base.module_name.endswith("_connect"))
        functions = (
            one.node for base in described for one in base.names.values() if isinstance(one.node, FuncDef)
        )
        methods = (self._module.schemas.method(one, self.analysis.resolver) for one in functions)
        return tuple(value for value in (*classes, *methods) if isinstance(value, Typed))

    def signature(self, function: Ref) -> Signature | None:
        definition = self._index.definitions.get(function.name)
        return (
            signature_of(definition) if isinstance(definition, FuncDef) else Signature(("self",), frozenset())
        )

    def clause(self, function: Ref, reader: Callable[..., T], *arguments: Hashable) -> T | None:
        definition, clauses = self._index.definitions.get(function.name), self._module.clauses
        if not isinstance(definition, FuncDef):
            return None
        key = (definition, reader, arguments)
        known = clauses.get(key)
        if known is None or known[1] > self._depth:
            known = clauses.get((key, self._depth)) or self._read_clause(definition, reader, arguments)
            clauses[key if known[1] <= self._depth else (key, self._depth)] = known
        self._depth_needed = max(self._depth_needed, known[1])
        answer: T | None = known[0]
        return answer

    def _read_clause(
        self, function: FuncDef, reader: Callable[..., T], arguments: tuple[Hashable, ...]
    ) -> tuple[T | None, int]:
        if is_placeholder(function) or self._module.is_overridden(function):
            return None, 0
        if not self._depth:
            return None, 1
        deeper = MypyDriver(self._checker, self._module, self._depth - 1)
        known = reader(function, deeper.analysis, *arguments), deeper._depth_needed + 1
        deeper.analysis.dispose()
        return known

    def is_patched_in(self, attribute: str) -> bool:
        return self._module.schemas.sources.is_stored_on_import(attribute)

    def is_declared_to_stop(self, call: CallExpr) -> bool:
        result = internals.type_so_far(self._checker, call)
        if result is None:
            callee = call.callee
            function = callee.node if isinstance(callee, nodes.RefExpr) else None
            if function is None and isinstance(callee, nodes.MemberExpr):
                function = self._symbol(sole(self.analysis.resolve(callee.expr)), callee.name)
            function = function.func if isinstance(function, nodes.Decorator) else function
            signature = function.type if isinstance(function, FuncDef) else None
            result = signature.ret_type if isinstance(signature, types.CallableType) else None
        result = get_proper_type(result)
        return isinstance(result, types.UninhabitedType) and not result.ambiguous

    def _symbol(self, owner: Value | None, name: str) -> SymbolNode | None:
        holder = (
            owner.info if isinstance(owner, Object) else owner.owner if isinstance(owner, Namespace) else None
        )
        symbol = (
            holder.get(name) if isinstance(holder, TypeInfo) else holder.names.get(name) if holder else None
        )
        return symbol.node if symbol else None

    def _may_hold_a_value(self, expr: Expression, typed: Values) -> bool:
        if not isinstance(expr, nodes.MemberExpr) or not any(isinstance(value, Instance) for value in typed):
            return False
        owners = self.analysis.resolve(expr.expr)
        return any(
            isinstance(one, Object) and self._module.schemas.may_store_values(one.info) for one in owners
        )

    def _may_hide_none(self, expr: Expression, derived: Values) -> bool:
        if not self._checker.options.strict_optional:
            return not derived or NONE in derived or isinstance(expr, NameExpr)
        if NONE not in derived or not isinstance(expr, NameExpr) or not isinstance(expr.node, Var):
            return False
        return NONE not in self._values.of_type(expr.node.type)  # `email: str = None`

    def _changes_in_loop(self, name: NameExpr) -> bool:
        if name not in self._index.variables:
            return False
        seen = self.analysis.reaching.seen_by(name)
        return len(seen.bindings) > 1 and not seen.fresh


def _may_be_converted(value: Value) -> bool:
    """Whether a library may hand out a Python value where its annotation names this."""
    if isinstance(value, Instance):
        return os.path.join("google", "protobuf", "") in value.type.path
    return any(_may_be_converted(part) for values in parts_of(value) for part in values)


def _is_other_guise(typed: Value | None, derived: Value | None) -> bool:
    return isinstance(typed, Instance) and isinstance(derived, Instance) and typed.library != derived.library
