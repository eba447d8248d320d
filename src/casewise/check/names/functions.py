"""Functions as values."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from mypy import nodes
from mypy.nodes import FuncDef
from mypy.types import CallableType, Type, UnboundType

from casewise.analysis.syntax.calls import callee_name
from casewise.analysis.syntax.scopes import Binding
from casewise.analysis.values import Value, Values, union
from casewise.check.names.annotations import instances_of, instances_of_class
from casewise.schema.python_enums import last_name

if TYPE_CHECKING:
    from casewise.check.names.driver import Module

_PROPERTIES = {"property", "cached_property"}
_KEEP_THE_RESULT = {
    *_PROPERTIES,
    *("staticmethod", "classmethod", "abstractmethod", "override", "final", "overload", "cache", "lru_cache"),
}


@dataclass(frozen=True)
class Function(Value):
    definition: FuncDef
    module: Module
    is_static = True

    @cached_property
    def decorators(self) -> set[str]:
        return _decorators(self.definition, self.module)

    @property
    def is_property(self) -> bool:
        return not self.decorators.isdisjoint(_PROPERTIES)

    @cached_property
    def never_returns(self) -> bool:
        if isinstance(self._result, UnboundType):
            return self._result.name.rpartition(".")[2] in ("NoReturn", "Never")
        index, last = self.module.analysis.index, self.definition.body.body[-1:]
        if index.unit(self.definition) is not index.top_level or not last:
            return False
        if isinstance(last[0], nodes.RaiseStmt):
            # A method that only raises NotImplementedError is there to be overridden.
            raised = last[0].expr
            stops = raised is None or "NotImplemented" not in (callee_name(raised) or last_name(raised))
        else:
            stops = isinstance(last[0], nodes.ExpressionStmt) and callee_name(last[0].expr) in (
                "exit",
                "abort",
            )
        leaves = (nodes.ReturnStmt, nodes.YieldExpr, nodes.YieldFromExpr)
        return stops and not any(isinstance(node, leaves) for node in index.walk(self.definition).nodes)

    def call(self) -> Values:
        if not self.decorators <= _KEEP_THE_RESULT:
            return ()
        scope = self.module.analysis.index.scope_around(self.definition)
        return instances_of(self._result, scope, self.module)

    @property
    def _result(self) -> Type | None:
        signature = self.definition.type
        return signature.ret_type if isinstance(signature, CallableType) else None


def receiver_of(parameter: Binding, module: Module) -> Values:
    """What `self` or `cls` is; nothing for another parameter."""
    function = parameter.scope.node
    if not isinstance(function, FuncDef) or function.arguments[0] is not parameter.node:
        return ()
    definition = module.analysis.index.scope_around(function).node
    decorators = _decorators(function, module)
    if not isinstance(definition, nodes.ClassDef) or "staticmethod" in decorators:
        return ()
    classes = module.class_of(definition)
    takes_class = "classmethod" in decorators or function.name in (
        "__new__",
        "__init_subclass__",
        "_missing_",
    )
    return classes if takes_class else union(map(instances_of_class, classes))


def _decorators(function: FuncDef, module: Module) -> set[str]:
    parent = module.analysis.index.parent(function)
    decorators = parent.original_decorators if isinstance(parent, nodes.Decorator) else []
    return {callee_name(decorator) or last_name(decorator) for decorator in decorators}
