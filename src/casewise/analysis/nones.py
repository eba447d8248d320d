"""Whether an expression is None in some run that the code itself provides for."""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.feature_tests import guards_of, variables_in
from casewise.model.values import NONE, CaseName, Foreign, Known, sole, without_none
from casewise.syntax.scopes import Variable
from casewise.syntax.shapes import is_none


def may_be_none(expr: Expression, analysis: Analysis) -> bool:
    """Whether a default or an annotation allows None, and no test could have ruled that out."""
    if is_none(expr):
        return True
    source = _source(expr, analysis)
    if source is None or not _is_declared_optional(source, analysis):
        return False
    index = analysis.index
    involved = {one for part in (expr, source) for one in variables_in(part, index) if not one.is_global}
    # A test of one parameter or attribute often vouches for another, so any guard on what was given counts.
    guarding = {one for test in guards_of(expr, analysis) for one in variables_in(test, index)}
    tested = {one for test in index.unit(expr).conditions for one in variables_in(test, index)}
    if isinstance(source, NameExpr):
        is_checked = not involved.isdisjoint(tested) or any(
            _is_handed_over(one, expr, analysis) for one in involved
        )
    else:
        is_checked = analysis.facts.follows_a_test(expr, index.point(expr))
    return not is_checked and not any(not one.is_global for one in guarding)


def _source(expr: Expression, analysis: Analysis) -> Expression | None:
    """A parameter, or what a local was assigned."""
    if not isinstance(expr, NameExpr):
        return expr
    bindings = analysis.index.variable(expr).bindings
    if len(bindings) != 1 or bindings[0].variable.is_global:
        return None
    return expr if isinstance(bindings[0].node, nodes.Argument) else analysis.reaching.value_of(expr)


def _is_declared_optional(source: Expression, analysis: Analysis) -> bool:
    values = analysis.resolve(source)
    if isinstance(source, NameExpr):
        bindings = analysis.index.variable(source).bindings
        is_parameter = len(bindings) == 1 and isinstance(bindings[0].node, nodes.Argument)
        return is_parameter and (
            bindings[0].defaults_to_none or (bindings[0].annotation is not None and _has_none(values))
        )
    if not _has_none(values):
        return False
    if isinstance(source, MemberExpr):
        owners = without_none(analysis.resolve(source.expr))
        return all(analysis.driver.is_annotated(owner, source.name) for owner in owners)
    # What a look-up in a dict, or a function of the project, gives often depends on what the caller knows.
    return isinstance(source, CallExpr) and isinstance(sole(analysis.resolve(source.callee)), Known)


def _has_none(values: tuple[object, ...]) -> bool:
    return NONE in values and not any(isinstance(value, Foreign | CaseName) for value in values)


def _is_handed_over(variable: Variable, use: Expression, analysis: Analysis) -> bool:
    """Whether an earlier call gets the variable, and so may be there to check it."""
    index = analysis.index
    earlier = (read for read in variable.reads if index.places[read][2] < index.places[use][2])
    return any(
        analysis.calls.is_for_effect(user)
        for user in map(index.parent, earlier)
        if isinstance(user, CallExpr)
    )
