"""Runs the rules for a hook, and keeps what can be reused from one hook to the next."""

from __future__ import annotations

from collections import defaultdict

from mypy.nodes import FuncDef, MypyFile, Node
from mypy.plugin import AttributeContext, FunctionContext, MethodContext
from mypy.types import Instance, Type, TypeVarType, UnionType, get_proper_type

from casewise.analysis.following import sites_fed_by
from casewise.analysis.syntax.index import ModuleIndex
from casewise.rules.findings import Finding, Rules
from casewise.rules.ignores import Ignores
from casewise.schema.protobuf import Message
from casewise_mypy import internals
from casewise_mypy.codes import ERROR_CODES
from casewise_mypy.driver import MypyDriver
from casewise_mypy.generated import GeneratedModules
from casewise_mypy.narrowing import narrowed
from casewise_mypy.repeats import mypy_says_it_too
from casewise_mypy.schemas import Schemas


class Session:
    def __init__(self, generated: GeneratedModules) -> None:
        self._schemas = Schemas(generated)
        self._module: _Module | None = None
        self._pass: _Pass | None = None

    def inspect(self, ctx: AttributeContext | FunctionContext | MethodContext) -> None:
        try:
            self._current_pass(internals.checker_of(ctx)).inspect(ctx.context)
        except RecursionError:  # nested more deeply than mypy's own limit lets us follow
            self._module = self._pass = None

    def messages_of(self, given: Type, ctx: AttributeContext | FunctionContext) -> list[Message]:
        checker, given = internals.checker_of(ctx), get_proper_type(given)
        if isinstance(given, UnionType):
            return [message for item in given.items for message in self.messages_of(item, ctx)]
        if isinstance(given, TypeVarType):
            return self.messages_of(given.upper_bound, ctx)
        schemas = self._schemas.of_class(given.type, checker) if isinstance(given, Instance) else []
        return [schema for schema in schemas if isinstance(schema, Message)]

    def narrow(self, ctx: MethodContext, method: str) -> Type | None:
        checker = internals.checker_of(ctx)
        return narrowed(ctx, method, self._schemas, lambda: self._current_pass(checker).index)

    def _current_pass(self, checker: internals.Checker) -> _Pass:
        if self._pass is None or self._pass.token is not internals.current_pass(checker):
            if self._module is None or not self._module.is_for(internals.current_module(checker)):
                self._module = _Module(checker)
            self._pass = _Pass(checker, self._module, self._schemas)
        return self._pass


class _Module:
    def __init__(self, checker: internals.Checker) -> None:
        tree = internals.current_module(checker)
        self._statements = tree.defs
        self.index = ModuleIndex(tree)
        self.ignores = Ignores(tree.path, tools=("casewise",))
        self.rules = Rules(
            code for code, known in ERROR_CODES.items() if internals.is_enabled(checker, known)
        )
        self.votes: dict[tuple[int, int, str], set[FuncDef]] = defaultdict(set)

    def is_for(self, tree: MypyFile) -> bool:
        return tree.defs is self._statements


class _Pass:
    """One check by mypy of one function, or of a module's top level."""

    def __init__(self, checker: internals.Checker, module: _Module, schemas: Schemas) -> None:
        self.token = internals.current_pass(checker)
        self.index = module.index
        self._checker = checker
        self._module = module
        self._schemas = schemas
        self._driver = MypyDriver(checker, module.index, schemas)
        self._settled: set[Node] = set()
        self._reported: set[Finding] = set()
        self._function, self._copy = internals.current_function(checker)
        if function := self._copy or self._function:
            self.index.walk(function)

    def inspect(self, node: object) -> None:
        if not isinstance(node, Node) or node not in self.index.places:
            return
        driver, analysis = self._driver, self._driver.analysis
        for site in sites_fed_by([node], analysis, every_attribute=False):
            if site not in self._settled:
                analysis.resolver.forget()
                driver.ran_ahead = False
                for finding in self._module.rules.findings([site], self.index.unit(site), analysis):
                    self._report(finding)
                if not driver.ran_ahead:
                    self._settled.add(site)

    def _report(self, finding: Finding) -> None:
        if finding in self._reported or not self._holds_for_every_copy(finding):
            return
        self._reported.add(finding)
        # In a copy, mypy keeps quiet about comparisons that cannot be true.
        is_repeat = not self._copy and mypy_says_it_too(
            finding, self._driver.analysis, self._schemas, self._checker
        )
        if not is_repeat and not self._module.ignores.covers(finding):
            internals.report(
                self._checker, finding.message, finding.node, finding.site, ERROR_CODES[finding.code]
            )

    def _holds_for_every_copy(self, finding: Finding) -> bool:
        """A function over `TypeVar("M", Order, Job)` may well handle the arms of both."""
        if self._function is None or self._copy is None:
            return True
        copies = self._module.votes[finding.node.line, finding.node.column, finding.code]
        copies.add(self._copy)
        return len(copies) >= internals.count_copies(self._function)
