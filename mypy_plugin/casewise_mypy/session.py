"""Follows mypy from function to function, and keeps what can be reused from one hook to the next."""

from __future__ import annotations

from mypy import errorcodes
from mypy.nodes import Node
from mypy.plugin import MethodContext
from mypy.types import Type

from casewise_mypy import internals
from casewise_mypy.generated import GeneratedModules
from casewise_mypy.internals import HookContext
from casewise_mypy.narrowing import narrowed
from casewise_mypy.passes import Module, Pass, excuse
from casewise_mypy.schemas import Schemas
from casewise_mypy.sources import MypySources


class Session:
    def __init__(self, generated: GeneratedModules) -> None:
        self._sources = MypySources()
        self._schemas = Schemas(generated, self._sources)
        self._module: Module | None = None
        self._pass: Pass | None = None
        self._block: object = None
        self._given_up: object = None  # the latest pass that could not be finished

    def inspect(self, ctx: HookContext, fullname: str) -> None:
        checker = internals.checker_of(ctx)
        if self._given_up and self._given_up == internals.current_pass(checker):
            return
        try:
            current = self._current_pass(checker)
            if "_pb2." in fullname and isinstance(ctx.context, Node):
                current.require_schema(fullname.partition("_pb2.")[0] + "_pb2", ctx.context)
            current.inspect(ctx.context)
        except Exception as error:
            self._give_up(ctx, error)

    def narrow(self, ctx: MethodContext, method: str) -> Type | None:
        checker = internals.checker_of(ctx)
        try:
            self._enter(checker)
            return narrowed(ctx, method, self._schemas, lambda: self._current_pass(checker).index)
        except Exception as error:
            self._give_up(ctx, error)
            return None

    def _give_up(self, ctx: HookContext, error: Exception) -> None:
        """On this function. mypy goes on, and the run does not pass."""
        checker = internals.checker_of(ctx)
        self._module = self._pass = self._block = None
        self._sources.forget_current()
        self._given_up = internals.current_pass(checker)
        cause = excuse(error, checker.options)
        internals.report(checker, cause, ctx.context, ctx.context, errorcodes.SYNTAX)

    def _enter(self, checker: internals.Checker) -> None:
        if not self._module or checker is not self._sources.checker or internals.is_daemon(checker):
            self._schemas.start_anew()
        self._sources.checker = checker

    def _current_pass(self, checker: internals.Checker) -> Pass:
        block, self._block = self._block, internals.current_block(checker)
        if self._pass and (block is self._block or self._pass.token == internals.current_pass(checker)):
            return self._pass
        self._enter(checker)
        if self._pass:
            self._pass.dispose()
        if self._module is None or self._module.index is not self._sources.current:
            if self._module:
                self._module.index.dispose_of_records()
            self._module = Module(checker, self._sources.current, self._schemas)
        self._pass = Pass(checker, self._module)
        return self._pass
