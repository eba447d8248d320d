"""Runs the rules on what a hook reaches, and reports what mypy does not."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from mypy.nodes import AssignmentStmt, CallExpr, Expression, FuncDef, Node
from mypy.options import Options
from mypy.types import CallableType, get_proper_type

from casewise.errors import CasewiseError, describe_crash, plain
from casewise.model.findings import Report
from casewise.model.operations import Operation
from casewise.model.values import is_tracked
from casewise.rules.ignores import Ignores
from casewise.rules.runner import Reported, Rules
from casewise.schema.descriptors import read_module
from casewise.syntax.imports import modules_in
from casewise.syntax.index import ModuleIndex
from casewise_mypy import internals
from casewise_mypy.codes import ERROR_CODES, NO_BASE_STUBS
from casewise_mypy.driver import ModuleState, MypyDriver
from casewise_mypy.duplicates import CAUGHT_BY_TYPES, is_typed_by_mypy, mypy_says_it_too
from casewise_mypy.hook_names import is_generated
from casewise_mypy.later_uses import sites_fed_by
from casewise_mypy.origins import comes_from_declared
from casewise_mypy.schemas import Schemas


class Module(ModuleState):
    def __init__(self, checker: internals.Checker, index: ModuleIndex, schemas: Schemas) -> None:
        super().__init__(index, schemas)
        self.rules = Rules(
            code for code, known in ERROR_CODES.items() if internals.is_enabled(checker, known)
        )
        self._options = checker.options
        self.has_seen_servicers = False
        self.type_errors = internals.TypeErrors(checker)
        self.required: set[str] = set()  # the generated modules that it has been seen to use
        self.votes: dict[tuple[int, int, str], set[FuncDef]] = defaultdict(set)

    @cached_property
    def ignores(self) -> Ignores:
        return ignores_of(self.index.path, self._options)


def ignores_of(path: str, options: Options) -> Ignores:
    shadows = {os.path.abspath(source): shadow for source, shadow in options.shadow_file or ()}
    try:
        return Ignores(read_module(shadows.get(os.path.abspath(path), path)), tools=("casewise",))
    except CasewiseError:  # mypy may be checking text that is in no file
        return Ignores("", tools=("casewise",))


def excuse(error: Exception, options: Options) -> str:
    """For code on which the analysis fails. mypy's own settings may ask for a traceback in its place."""
    if isinstance(error, RecursionError):
        return "casewise cannot check this code: nested too deeply"
    if options.show_traceback or options.raise_exceptions or options.pdb:
        raise error
    return plain(f"casewise cannot check this code: {describe_crash(error)}")


class Pass:
    """One check by mypy of one function, or of a module's top level."""

    def __init__(self, checker: internals.Checker, module: Module) -> None:
        self.token = internals.current_pass(checker)
        self.index = module.index
        self._checker = checker
        self._module = module
        self._driver = MypyDriver(checker, module)
        self._hooked: dict[Node, bool] = {}  # whether all that the hook reached is settled
        self._settled: set[Node] = set()
        self._reported: set[tuple[str, Report]] = set()
        self._function, self._copy = internals.current_function(checker)
        if self._copy and self._function in self.index.places:
            self.index.places[self._copy] = self.index.places[self._function]
        if function := self._copy or self._function:
            self.index.walk(function)

    def dispose(self) -> None:
        self._driver.analysis.dispose()

    def require_schema(self, name: str, use: Node) -> None:
        """Says that the module goes unchecked if a schema is missing, at the import if there is one."""
        if name in self._module.required:
            return
        failure = self._module.schemas.failure(name)
        if failure or not internals.module_named(self._checker, "google.protobuf.message"):
            cause = f"Cannot read the schema of {name}: {failure}" if failure else NO_BASE_STUBS
            last = name.rpartition(".")[2]
            imports = ((one, module) for one in self.index.tree.imports for module in modules_in(one))
            place = next((one for one, module in imports if module.endswith(last)), use)
            self._report(Reported("missing-schema", Report(place, cause), Operation(place)))
        self._module.required.add(name)

    def inspect(self, node: object) -> None:
        if isinstance(node, Node) and node in self.index.places and not self._hooked.get(node):
            if node in self._hooked:  # mypy goes round a loop again, or tries other types for a lambda
                self._driver.analysis.resolver.forget()
            sites = sites_fed_by(node, self._driver.analysis, self._is_untyped)
            self._hooked[node] = self._run(one for one in sites if one is node or not self._has_a_hook(one))
        if not self._module.has_seen_servicers:
            self._module.has_seen_servicers = True
            self._inspect_servicers()

    def _has_a_hook(self, site: Node) -> bool:
        """A message's constructor is judged when its own fires, and not again for each of its arguments."""
        callee = internals.type_so_far(self._checker, site.callee) if isinstance(site, CallExpr) else None
        callee = get_proper_type(callee)
        if not isinstance(callee, CallableType) or not callee.is_type_obj():
            return False
        return is_generated(callee.type_object().fullname)

    def _inspect_servicers(self) -> None:
        """A request is `Any` to mypy, so no hook may ever fire in the method that gets it."""
        analysis = self._driver.analysis
        for method in self.index.functions:
            if (method.type or self._checker.options.check_untyped_defs) and analysis.resolver.served(method):
                self.index.walk(method)
                request = (
                    self.index.scopes[method].variables.get(method.arguments[1].variable.name)
                    if method.arguments[1:]
                    else None
                )
                reads = request.reads if request and not internals.is_typed(method.arguments[1]) else []
                self._run(site for read in reads for site in sites_fed_by(read, analysis, lambda _: True))

    def _is_untyped(self, node: Node) -> bool:
        analysis = self._driver.analysis
        if isinstance(node, Expression) and comes_from_declared(node, analysis):
            return True
        is_ours = isinstance(node, Expression) and any(map(is_tracked, analysis.resolve(node)))
        return (
            is_ours and isinstance(node, Expression) and not is_typed_by_mypy(node, analysis, self._checker)
        )

    def _run(self, sites: Iterable[Node]) -> bool:
        """Gives whether all are settled: no type that mypy has yet to work out could change a finding."""
        driver, analysis, are_settled = self._driver, self._driver.analysis, True
        driver.forget_provisional()
        for site in sites:
            if site not in self._settled:
                driver.ran_ahead = False
                for reported in self._module.rules.at(site, analysis):
                    # In a copy, mypy keeps quiet about comparisons that cannot be true.
                    is_repeat = not self._copy and mypy_says_it_too(
                        reported, analysis, self._module.schemas, self._checker
                    )
                    if self._holds_for_every_copy(reported) and not is_repeat:
                        self._report_unless_mypy_does(reported)
                if driver.ran_ahead:
                    are_settled = False
                    driver.forget_provisional()
                else:
                    self._settled.add(site)
        return are_settled

    def _report_unless_mypy_does(self, reported: Reported) -> None:
        is_by_type = reported.code in CAUGHT_BY_TYPES or reported.report.by_type
        if is_by_type and isinstance(reported.operation.site, Expression):
            self._module.type_errors.unless_mypy_objects(
                (self._whole(reported.operation.site), reported.report.node), lambda: self._report(reported)
            )
        else:
            self._report(reported)

    def _whole(self, site: Node) -> Node:
        """The simple statement or the condition around it. mypy may put its error on any line of that."""
        index = self._driver.analysis.index
        while site in index.places and isinstance(parent := index.parent(site), Expression | AssignmentStmt):
            site = parent
        return site

    def _report(self, reported: Reported) -> None:
        code, report, operation = reported
        if (code, report) in self._reported or self._module.ignores.covers(
            code, (report.node, operation.site)
        ):
            return
        self._reported.add((code, report))
        internals.report(self._checker, plain(report.message), report.node, operation.site, ERROR_CODES[code])

    def _holds_for_every_copy(self, reported: Reported) -> bool:
        """A function over `TypeVar("M", Order, Job)` may well handle the arms of both."""
        if self._function is None or self._copy is None:
            return True
        copies = self._module.votes[reported.report.node.line, reported.report.node.column, reported.code]
        copies.add(self._copy)
        return len(copies) >= internals.count_copies(self._function)
