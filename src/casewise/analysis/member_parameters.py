"""Tells from a function's body whether a parameter must be a member of an enum, or must be its value."""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import FuncDef, MemberExpr, NameExpr

from casewise.analysis.contracts import parameters_of
from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import may_go_on_after_failure
from casewise.model.values import Constant, Member, Plain, Table, Values, union
from casewise.syntax.scopes import Variable
from casewise.syntax.shapes import callee_name

_INSPECTING = ("isinstance", "getattr", "hasattr", "type")


def compared_plainly(function: FuncDef, analysis: Analysis) -> frozenset[str]:
    """The parameters that are declared as plain values, and compared with strings or numbers alone."""

    def is_plain(variable: Variable) -> bool:
        keys = _compared_with(variable, analysis)
        declared = analysis.resolve(variable.reads[0]) if keys else ()
        return (
            bool(declared)
            and all(isinstance(value, Plain) for value in declared)
            and all(isinstance(key, Constant) and isinstance(key.value, str | int) for key in keys)
            and not any(isinstance(analysis.index.parent(read), MemberExpr) for read in variable.reads)
        )

    return frozenset(name for one, name in _taken_as_given(function, analysis).items() if is_plain(one))


def used_as_members(function: FuncDef, analysis: Analysis) -> frozenset[str]:
    """The parameters that are asked for their `.value`, or compared with members that equal nothing else."""

    def is_member(variable: Variable) -> bool:
        keys = _compared_with(variable, analysis)
        if keys:
            return all(isinstance(key, Member) and key.equals == "itself" for key in keys)
        return any(
            isinstance(user, MemberExpr)
            and user.name in ("name", "value")
            and not may_go_on_after_failure(user, analysis)
            for user in map(analysis.index.parent, variable.reads)
        )

    return frozenset(name for one, name in _taken_as_given(function, analysis).items() if is_member(one))


def _taken_as_given(function: FuncDef, analysis: Analysis) -> dict[Variable, str]:
    """The parameters that it neither converts nor asks for their type."""
    return {
        variable: name
        for variable, name in parameters_of(function, analysis).items()
        if len(variable.bindings) == 1
        and not any(callee_name(analysis.index.parent(read)) in _INSPECTING for read in variable.reads)
    }


def _compared_with(variable: Variable, analysis: Analysis) -> Values:
    """The constants and the keys of tables; nothing if an operator compares it with something unknown."""
    found = {read: _keys_at(read, analysis) for read in variable.reads}
    return union(
        keys
        for read, keys in found.items()
        if keys or isinstance(analysis.index.parent(read), nodes.ComparisonExpr)
    )


def _keys_at(read: NameExpr, analysis: Analysis) -> Values:
    tests = (one for one in analysis.conditions.tests_at(analysis.index.parent(read)) if one.subject is read)
    others = union(analysis.resolve(test.other) if test.other else () for test in tests)
    keys = union(union(one.keys) if isinstance(one, Table) and one.complete else (one,) for one in others)
    return keys if all(isinstance(key, Constant | Member) for key in keys) else ()
