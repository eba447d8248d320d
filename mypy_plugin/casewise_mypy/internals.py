"""Every use of mypy that goes beyond its plugin API."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, cast

from mypy.errorcodes import ErrorCode
from mypy.errors import ErrorInfo, ErrorWatcher
from mypy.nodes import Argument, Context, Expression, FuncDef, MypyFile
from mypy.plugin import (
    AttributeContext,
    ChainedPlugin,
    ClassDefContext,
    FunctionContext,
    MethodContext,
    Plugin,
)
from mypy.server.trigger import make_wildcard_trigger
from mypy.types import AnyType, CallableType, Type, TypeVarType, get_proper_type

if TYPE_CHECKING:
    from mypy.checker import TypeChecker
    from mypy.semanal import SemanticAnalyzer

    Checker = TypeChecker

HookContext = AttributeContext | FunctionContext | MethodContext

_TYPE_ERRORS = {
    *("attr-defined", "union-attr", "call-arg", "arg-type", "call-overload", "assignment", "misc", "index"),
    *("operator", "comparison-overlap", "list-item", "dict-item", "return-value", "name-defined"),
}


def checker_of(ctx: HookContext) -> Checker:
    return cast("Checker", ctx.api)


def module_being_read(ctx: ClassDefContext) -> MypyFile | None:
    """During semantic analysis. None for a stub and an installed package, which get no errors."""
    tree = cast("SemanticAnalyzer", ctx.api).cur_mod_node
    return None if tree.is_stub or is_silenced(ctx) else tree


def is_silenced(ctx: ClassDefContext) -> bool:
    analyzer = cast("SemanticAnalyzer", ctx.api)
    return analyzer.cur_mod_node.path in analyzer.errors.ignored_files


def function_being_read(ctx: ClassDefContext) -> FuncDef | None:
    """The outermost one, during semantic analysis."""
    functions = cast("SemanticAnalyzer", ctx.api).function_stack
    return next((function for function in functions if isinstance(function, FuncDef)), None)


def next_hook(
    ctx: HookContext | ClassDefContext, ours: Plugin, kind: str, fullname: str
) -> Callable[[Any], Any] | None:
    """mypy takes the first plugin that offers a hook, so ours would hide later ones, and mypy's own."""
    plugins = cast(ChainedPlugin, cast("Checker | SemanticAnalyzer", ctx.api).plugin)._plugins
    for plugin in plugins[plugins.index(ours) + 1 :]:
        hook: Callable[[Any], Any] | None = getattr(plugin, kind)(fullname)
        if hook:
            return hook
    return None


def reports_errors(checker: Checker) -> bool:
    """False in stubs, protoc's output, installed packages, and the unannotated functions that mypy skips."""
    return (
        not checker.is_stub
        and not checker.path.endswith(("_pb2.py", "_pb2_grpc.py"))
        and checker.path not in checker.errors.ignored_files
        and checker.in_checked_function()
    )


def current_module(checker: Checker) -> MypyFile:
    return checker.tree


def module_named(checker: Checker, name: str) -> MypyFile | None:
    return checker.modules.get(name)


def modules_ending_in(checker: Checker, last: str) -> list[str]:
    return [name for name in checker.modules if name.endswith(last)]


def current_function(checker: Checker) -> tuple[FuncDef | None, FuncDef | None]:
    """The outermost function being checked, and the copy of it that mypy makes for a constrained TypeVar."""
    function = next((item for item in checker.scope.stack if isinstance(item, FuncDef)), None)
    copy = function.expanded[-1] if function and function.expanded else None
    return function, copy if isinstance(copy, FuncDef) and copy is not function else None


def count_copies(function: FuncDef) -> int:
    variables = list(function.type.variables) if isinstance(function.type, CallableType) else []
    variables += function.info.defn.type_vars if function.info else []
    count = 1
    for variable in variables:
        if isinstance(variable, TypeVarType) and variable.values:
            count *= len(variable.values)
    return count


def current_block(checker: Checker) -> object:
    """Something that is new each time that mypy starts on the body of a module, a class or a function."""
    return checker.binder


def current_pass(checker: Checker) -> tuple[object, ...]:
    """The same for a top level and an outermost function alone. Compare it with `==`."""
    function, _ = current_function(checker)
    return checker, checker.pass_num, function, len(function.expanded) if function else 0


def type_so_far(checker: Checker, expr: Expression) -> Type | None:
    maps = checker._type_maps  # there are several while mypy tries an overload
    if len(maps) == 1:
        return maps[0].get(expr)
    return checker.lookup_type(expr) if checker.has_type(expr) else None


def is_enabled(checker: Checker, code: ErrorCode) -> bool:
    return checker.errors.is_error_code_enabled(code)


def report(checker: Checker, message: str, node: Context, site: Context, code: ErrorCode) -> None:
    # A watcher would take our error for a failed overload, and make mypy choose another.
    errors = checker.errors
    watchers, errors._watchers = errors._watchers, []
    try:
        checker.msg.fail(message, node, code=code, origin_context=site)
    finally:
        errors._watchers = watchers


def is_daemon(checker: Checker) -> bool:
    """Whether dependencies are kept for each function, and not for the module as a whole."""
    return checker.options.fine_grained_incremental or checker.options.cache_fine_grained


def depend_on(checker: Checker, module: str, name: str = "") -> None:
    """Have the current code checked again when a module, or any part of a class in it, changes.

    The code need not import the module, nor have an expression of that type.
    """
    checker.module_refs.add(module)
    if is_daemon(checker):
        target = checker.tscope.current_target()
        trigger = make_wildcard_trigger(f"{module}.{name}" if name else module)
        checker.tree.plugin_deps.setdefault(trigger, set()).add(target)


def is_typed(parameter: Argument) -> bool:
    return parameter.type_annotation is not None and not isinstance(
        get_proper_type(parameter.variable.type), AnyType
    )


class TypeErrors:
    """Keeps some of our errors off the lines on which mypy has one of its own, be that earlier or later."""

    def __init__(self, checker: Checker) -> None:
        """For the module that is being checked. It takes over from the one before."""
        self._errors, self._file = checker.errors, checker.errors.file
        self._theirs = {one.line for one in self._infos() if self._is_theirs(one)}
        ignored = self._errors.used_ignored_lines.get(self._file, {})
        self._theirs.update(line for line, codes in ignored.items() if not _TYPE_ERRORS.isdisjoint(codes))
        self._ours: dict[int, list[ErrorInfo]] = {}
        # The first watcher sees only what the others, which try overloads and the like, let through.
        watchers = self._errors._watchers
        if watchers and isinstance(getattr(watchers[0]._filter, "__self__", None), TypeErrors):
            del watchers[0]
        watchers.insert(0, ErrorWatcher(self._errors, filter_errors=self._see))

    def unless_mypy_objects(self, nodes: Iterable[Context], report: Callable[[], object]) -> None:
        lines = {line for node in nodes for line in range(node.line, (node.end_line or node.line) + 1)}
        if self._theirs.isdisjoint(lines):
            count = len(self._infos())
            report()
            for line in lines:
                self._ours.setdefault(line, []).extend(self._infos()[count:])

    def _infos(self) -> list[ErrorInfo]:
        return self._errors.error_info_map.get(self._file, [])

    def _see(self, file: str, info: ErrorInfo) -> bool:
        if file == self._file and self._is_theirs(info):
            self._theirs.add(info.line)
            if retracted := self._ours.pop(info.line, None):
                self._infos()[:] = [one for one in self._infos() if one not in retracted]
        return False

    def _is_theirs(self, info: ErrorInfo) -> bool:
        if info.severity != "error" or info.code is None:
            return False
        return info.code.code in _TYPE_ERRORS and self._errors.is_error_code_enabled(info.code)
