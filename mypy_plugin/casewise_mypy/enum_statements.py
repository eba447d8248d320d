"""Runs the rules on the class statement of an enum, or of a message that is a dataclass.

mypy fires no hook for it while checking types, so this runs earlier, when only names are resolved.
"""

from __future__ import annotations

from functools import cached_property

from mypy import errorcodes
from mypy.nodes import Expression, FuncDef, MypyFile, NameExpr
from mypy.options import Options
from mypy.plugin import ClassDefContext

from casewise.analysis.engine import Analysis
from casewise.errors import plain
from casewise.flow.reaching import Reaching
from casewise.model.findings import Report
from casewise.model.values import Values
from casewise.rules.ignores import Ignores
from casewise.rules.runner import Rules
from casewise.syntax.index import ModuleIndex
from casewise.syntax.scopes import Binding
from casewise_mypy import internals
from casewise_mypy.codes import ERROR_CODES
from casewise_mypy.driver import MypyDriver
from casewise_mypy.passes import excuse, ignores_of

_CODES = ("enum-definition", "wrong-api")


class _NamesOnly(MypyDriver):
    """Knows the names that a library recognises, and no types."""

    def __init__(self, index: ModuleIndex) -> None:
        self.analysis = Analysis(index, Reaching(index), self)

    def declared(self, name: NameExpr, binding: Binding | None) -> Values:
        known = self.libraries.known(name.fullname) if name.fullname else None
        return (known,) if known else ()

    def refine(self, expr: Expression, derived: Values) -> Values:
        return derived

    def is_patched_in(self, attribute: str) -> bool:
        return False

    def is_declared_to_stop(self, call: Expression) -> bool:
        return False


class EnumStatements:
    """Those of one module."""

    def __init__(self, tree: MypyFile, options: Options) -> None:
        self.tree = tree
        self._options = options
        self._rules = Rules(_CODES)

    @cached_property
    def _index(self) -> ModuleIndex:
        return ModuleIndex(self.tree)

    @cached_property
    def _ignores(self) -> Ignores:
        return ignores_of(self.tree.path, self._options)

    def check(self, ctx: ClassDefContext) -> None:
        try:
            self._check(ctx)
        except Exception as error:
            ctx.api.fail(excuse(error, self._options), ctx.cls, serious=True, code=errorcodes.SYNTAX)

    def _check(self, ctx: ClassDefContext) -> None:
        if function := internals.function_being_read(ctx):
            self._index.walk(function)
        if ctx.cls not in self._index.places:
            return
        for code, report, _ in self._rules.at(ctx.cls, _NamesOnly(self._index).analysis):
            if not _mypy_says_it_too(report) and not self._ignores.covers(code, (report.node, ctx.cls)):
                ctx.api.fail(plain(report.message), report.node, serious=True, code=ERROR_CODES[code])


def _mypy_says_it_too(report: Report) -> bool:
    """It refuses a value as an annotation, and checks the result of a method that declares one."""
    return report.about == "annotation" or (
        isinstance(report.about, FuncDef) and report.about.type is not None
    )
