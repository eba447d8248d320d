"""Reads annotations that no type checker has analysed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy.types import EllipsisType, RawExpressionType, Type, UnboundType, UnionType

from casewise.analysis.syntax.scopes import Scope
from casewise.analysis.values import (
    NONE,
    SOMETHING,
    ClassOf,
    Constant,
    Instance,
    Items,
    Mapped,
    Record,
    Value,
    Values,
    union,
    widened,
)
from casewise.check.names.modules import FOREIGN, Known

if TYPE_CHECKING:
    from casewise.check.names.driver import Module

_WRAPPERS = {"Final", "ClassVar", "Annotated", "Required", "ReadOnly"}
_SCALARS = {"str", "bytes", "int", "float", "bool"}
_MAPPINGS = {"dict", "Dict", "Mapping", "MutableMapping", "OrderedDict", "defaultdict", "DefaultDict"}
_COLLECTIONS = {
    *("list", "List", "set", "Set", "frozenset", "FrozenSet", "deque", "Deque", "AbstractSet"),
    *("Sequence", "MutableSequence", "Collection", "Iterable", "Iterator", "Generator"),
    *("AsyncIterable", "AsyncIterator", "AsyncGenerator"),
}


def instances_of(annotation: Type | None, scope: Scope, module: Module) -> Values:
    def read(inner: Type) -> Values:
        return instances_of(inner, scope, module)

    if isinstance(annotation, UnionType):
        return union(map(read, annotation.items))
    if not isinstance(annotation, UnboundType):
        return ()
    if annotation.name == "None":
        return (NONE,)
    # mypy-protobuf's name for the values of an enum
    classes = module.lookup(annotation.name.removesuffix(".ValueType"), scope)
    if len(classes) != 1 or not isinstance(classes[0], Known):
        return FOREIGN if classes == FOREIGN else union(map(instances_of_class, classes))
    name, arguments = classes[0].fullname.rpartition(".")[2], annotation.args
    if name in _SCALARS:
        return (SOMETHING,)
    if not arguments:
        return ()
    if name == "Literal":
        return _merged(union(_literal(argument, scope, module) for argument in arguments))
    if name in ("Optional", "Union"):
        return union([*map(read, arguments), *([(NONE,)] if name == "Optional" else [])])
    if name in _WRAPPERS:
        return read(arguments[0])
    if name in _MAPPINGS and len(arguments) == 2:
        return (Mapped(read(arguments[0]), read(arguments[1])),)
    if name in ("tuple", "Tuple") and not isinstance(arguments[-1], EllipsisType):
        return (Record(tuple(map(read, arguments))),)
    return (Items(read(arguments[0])),) if name in _COLLECTIONS or name in ("tuple", "Tuple") else ()


def instances_of_class(value: Value) -> Values:
    if isinstance(value, ClassOf):
        return (Instance(value.schema),)
    return value.call() if value.is_class else ()


def _literal(argument: Type, scope: Scope, module: Module) -> Values:
    if isinstance(argument, RawExpressionType):
        return (Constant(argument.literal_value),) if argument.base_type_name != "builtins.bytes" else ()
    if isinstance(argument, UnboundType | UnionType) and argument.original_str_expr is not None:
        return (Constant(argument.original_str_expr),)
    if isinstance(argument, UnboundType):
        return (NONE,) if argument.name == "None" else module.lookup(argument.name, scope)
    return ()


def _merged(values: Values) -> Values:
    return values if all(isinstance(value, Constant) for value in values) else widened(values)
