"""Python's builtins and standard library, and the packages that stand in for its logging and testing."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, Expression, Node

from casewise.flow.conditions import CallTest
from casewise.flow.handles import HARMLESS, Effect, Touch
from casewise.libraries.stdlib import containers, names, testing
from casewise.libraries.stdlib.containers import Container
from casewise.libraries.stdlib.operations import operations
from casewise.model.aspects import Aspect, Way
from casewise.model.library import Context, Expectation, Library
from casewise.model.operations import Operation
from casewise.model.values import (
    MOCK,
    NONE,
    STDLIB,
    Constant,
    Foreign,
    Known,
    Method,
    Plain,
    Value,
    Values,
    kind_of,
    sole,
    text_of,
    union,
    widened,
)
from casewise.syntax.shapes import argument, callee_name, has_star, method_name, only_argument, receiver

_TEXT_WAYS = {"lower": Way.LOWER, "upper": Way.UPPER}


class Stdlib(Library):
    name = STDLIB
    modules = names.MODULES
    schema_tests = frozenset({"__version__", "version_info"})
    followed = frozenset({*_TEXT_WAYS, *containers.READING})

    def attribute(self, owner: Value, name: str, context: Context) -> Values:
        if isinstance(owner, Known):
            return (Known(f"{owner.fullname}.{name}"),)
        if isinstance(owner, Foreign):
            return (owner, NONE)
        if isinstance(owner, Container):
            return (Method(owner, name),) if name in containers.METHODS else ()
        kind = kind_of(owner)
        return (Method(kind, name),) if isinstance(kind, Plain) and kind.kind in names.HARMLESS_TYPES else ()

    def item(self, owner: Value, key: Values, context: Context) -> Values:
        if owner == Known(names.ENVIRONMENT):
            return (Plain("str"),)
        return containers.item(owner, key) if isinstance(owner, Container) else _part_of(owner)

    def element(self, owner: Value, context: Context) -> Values:
        return containers.element(owner) if isinstance(owner, Container) else _part_of(owner)

    def entered(self, manager: Value, context: Context) -> Values:
        if manager == Plain(names.TEXT_FILE):
            return (manager,)
        return (manager, NONE) if isinstance(manager, Foreign) else ()

    def call(self, callee: Value, call: CallExpr, context: Context) -> Values:
        match callee:
            case Known(fullname=fullname):
                return _function_result(fullname, call, context)
            case Method(Plain(kind=kind), name):
                result = names.METHOD_RESULTS.get((kind, name))
                return (Plain(result),) if result else ()
            case Method(owner, name) if isinstance(owner, Container):
                return containers.method_result(owner, name, call, context)
        return self.entered(callee, context)

    def effect(self, callee: Value, call: CallExpr, context: Context) -> Effect | None:
        match callee:
            case Known(fullname="builtins.setattr" | "builtins.delattr") if call.args:
                return Effect([Touch(call.args[0], is_sure=True)])
            case Known(fullname=fullname) if fullname in names.PASSING_ON:
                return Effect(shares=call.args)
            case Known(fullname=fullname) if names.only_reads(fullname):
                return Effect(builds=True)
            case Method(Plain(kind=kind), name) if kind != names.JSON or name in containers.READING:
                return HARMLESS
            case Method(_, name):
                return containers.method_effect(name, call)
        return None

    def effect_by_name(self, call: CallExpr) -> Effect | None:
        return HARMLESS if callee_name(call) in testing.ASSERTIONS else None

    def never_returns(self, callee: Value) -> bool:
        return isinstance(callee, Known) and callee.fullname in names.STOPPING

    def operations(self, site: Node, owner: Value, context: Context) -> Iterator[Operation]:
        return operations(site, owner, context) if isinstance(site, CallExpr) else iter(())

    def aspect(self, expr: Expression, context: Context) -> tuple[Expression, Aspect] | None:
        if isinstance(expr, nodes.OpExpr) and expr.op == "or" and isinstance(expr.right, nodes.StrExpr):
            return expr.left, Aspect(Way.OR_DEFAULT, Constant(expr.right.value))
        if not isinstance(expr, CallExpr):
            return None
        if method_name(expr) in _TEXT_WAYS and not expr.args and (text := receiver(expr)):
            return text, Aspect(_TEXT_WAYS[method_name(expr)])
        function = known_callee(expr, context)
        if function == "builtins.str" and (given := only_argument(expr)):
            return given, Aspect(Way.TEXT)
        return (expr.args[1], Aspect(Way.SAME)) if function in names.CASTS and len(expr.args) == 2 else None

    def test(self, call: CallExpr, context: Context) -> CallTest | None:
        if method_name(call) == "get" and call.args:
            return CallTest("key", call.args[0], receiver(call))
        if callee_name(call) == "bool" and (given := only_argument(call)):
            return CallTest("truthy", given)
        return testing.test(call)

    def is_assertion(self, call: CallExpr, context: Context) -> bool:
        return callee_name(call) in testing.ASSERTIONS

    def expectation(self, call: CallExpr, context: Context) -> Expectation | None:
        return testing.expectation(call)


def _part_of(owner: Value) -> Values:
    return (owner, NONE) if isinstance(owner, Foreign) else (owner,) if owner == Plain(names.JSON) else ()


def known_callee(call: CallExpr, context: Context) -> str:
    callee = sole(context.resolve(call.callee))
    return callee.fullname if isinstance(callee, Known) else ""


def _function_result(fullname: str, call: CallExpr, context: Context) -> Values:
    if fullname in names.RESULTS:
        return (Plain(names.RESULTS[fullname]),)
    if fullname in names.READING_THE_ENVIRONMENT:
        default = argument(call, 1, "default")
        return widened(union(((Plain("str"),), context.resolve(default) if default else (NONE,))))
    if fullname in ("json.loads", "json.load") and only_argument(call):
        return (Plain(names.JSON),)
    if fullname == "builtins.open" and not has_star(call):
        mode = context.constant(given) if (given := argument(call, 1, "mode")) else Constant("r")
        return (Plain(names.TEXT_FILE),) if mode and "b" not in (text_of(mode) or "b") else ()
    module, _, name = fullname.rpartition(".")
    if module == "builtins":
        return containers.builtin_result(name, call, context)
    if fullname.startswith(names.MOCKS):
        return MOCK
    original = only_argument(call)
    if original and module == "copy":
        return widened(context.resolve(original))
    if original and fullname == "types.MappingProxyType":
        return containers.read_only(context.resolve(original))
    return ()
