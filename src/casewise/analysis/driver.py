"""What the analysis asks of a driver."""

from __future__ import annotations

from typing import Protocol

from mypy.nodes import CallExpr, Expression, NameExpr

from casewise.analysis.syntax.scopes import Binding
from casewise.analysis.values import Values


class Driver(Protocol):
    def declared(self, name: NameExpr, binding: Binding | None) -> Values:
        """What an import, a definition or an annotation makes a name. A builtin has no binding."""

    def refine(self, expr: Expression, derived: Values) -> Values:
        """What an expression is, given what follows from its parts and from assignments."""

    def never_returns(self, call: CallExpr) -> bool: ...
