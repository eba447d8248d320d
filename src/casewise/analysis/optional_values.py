"""Finds where a value is handed to code that takes None to mean that there is none."""

from __future__ import annotations

from typing import Literal, NamedTuple

from mypy import nodes, types
from mypy.nodes import CallExpr, Expression, FuncDef, MemberExpr, Node

from casewise.analysis.contracts import parameters_of, runs_off_its_end
from casewise.analysis.engine import Analysis
from casewise.analysis.operations import is_condition
from casewise.model.contracts import NoneUse
from casewise.model.values import NONE, DriverValue, Function, sole
from casewise.syntax.expressions import annotations_of
from casewise.syntax.scopes import Scope
from casewise.syntax.shapes import callee_name, is_boolean, is_none, last_name
from casewise.syntax.usage import function_around


class Destination(NamedTuple):
    name: str
    how: Literal["tests", "tests its truth", "declares", "returns"]
    holder: Scope | None = None  # the body of the class that gets it, if that is in this module


def destination_of(value: Expression, analysis: Analysis) -> Destination | None:
    index = analysis.index
    user, function = index.parent(value), function_around(value, index)
    if isinstance(user, nodes.ReturnStmt) and isinstance(function, FuncDef):
        return Destination(function.name, "returns") if _promises_none_in_vain(function, analysis) else None
    if not isinstance(user, CallExpr) or value not in user.args or analysis.messages(user):
        return None
    is_class = not isinstance(sole(analysis.resolve(user.callee)), Function)
    holder = index.class_of(user.callee)
    if invocation := analysis.calls.invocation(user):
        parameter = invocation.parameter_of(value)
        use = analysis.driver.none_use(invocation.function.ref, parameter) if parameter else None
        if use and use.test:
            return Destination(callee_name(user), "tests" if use.test == "None" else "tests its truth")
        if parameter and use:
            return Destination(parameter, "declares", holder) if use.is_declared and is_class else None
    keyword = user.arg_names[user.args.index(value)]
    if keyword is None or not is_class:
        return None
    if holder and keyword in holder.variables:
        is_optional = any(allows_none(one.annotation) for one in holder.variables[keyword].bindings)
    else:
        made = analysis.resolve(user)
        is_optional = isinstance(sole(made), DriverValue) and NONE in analysis.resolver.attribute(
            made, keyword
        )
    return Destination(keyword, "declares", holder) if is_optional else None


def writes_none_as(
    holder: Scope, name: str, field: str, analysis: Analysis
) -> Literal["default", "unset", None]:
    """How the class writes its attribute to the field: `field=self.name or ""`, or only if it is not None."""
    index = analysis.index

    def is_own(expr: Node | None) -> bool:
        return isinstance(expr, MemberExpr) and expr.name == name and index.class_of(expr.expr) is holder

    assert isinstance(holder.node, nodes.ClassDef)
    for node in (node for method in index.methods(holder.node) for node in index.unit_of_body(method).nodes):
        given = (
            node.args[node.arg_names.index(field)]
            if isinstance(node, CallExpr) and field in node.arg_names
            else None
        )
        if isinstance(node, nodes.AssignmentStmt) and last_name(node.lvalues[0]) == field:
            given = None if is_own(node.lvalues[0]) else node.rvalue
        if isinstance(given, nodes.OpExpr) and given.op == "or" and is_own(given.left):
            fallback = analysis.resolver.constant(given.right)
            if fallback and fallback != NONE and not fallback.value:
                return "default"
        guard = (
            index.parent(index.parent(node)) if is_own(given) and isinstance(node, nodes.Statement) else None
        )
        test = guard.expr[0] if isinstance(guard, nodes.IfStmt) else None
        if is_own(
            test.operands[0] if isinstance(test, nodes.ComparisonExpr) and is_none(test.operands[1]) else test
        ):
            return "unset"
    return None


def allows_none(annotation: types.Type | None) -> bool:
    """Whether an annotation spells out `None` or `Optional`. An alias is not followed."""
    if isinstance(annotation, types.UnionType):
        return any(map(allows_none, annotation.items))
    if not isinstance(annotation, types.UnboundType):
        return isinstance(annotation, types.NoneType)
    name = annotation.name.rpartition(".")[2]
    return name in ("None", "Optional") or (name == "Union" and any(map(allows_none, annotation.args)))


def _promises_none_in_vain(function: FuncDef, analysis: Analysis) -> bool:
    """Its result is declared optional, and its only `return` would have to be what gives None."""
    signature, body = function.unanalyzed_type or function.type, analysis.index.body(function)
    is_optional = isinstance(signature, types.CallableType) and allows_none(signature.ret_type)
    return is_optional and len(body.returns) == 1 and not runs_off_its_end(body, analysis)


def none_use(function: FuncDef, analysis: Analysis, parameter: str) -> NoneUse | None:
    variable = next(
        (one for one, name in parameters_of(function, analysis).items() if name == parameter), None
    )
    if variable is None:
        return None
    written = dict(
        zip((one.variable.name for one in function.arguments), annotations_of(function), strict=True)
    )
    is_declared = allows_none(written[parameter]) or variable.bindings[0].defaults_to_none
    first = variable.reads[0] if variable.reads and variable.reads[0] in analysis.index.places else None
    if first is None or analysis.reaching.seen_by(first).bindings != (variable.bindings[0],):
        return NoneUse(is_declared, None)
    test: Node = first
    user = analysis.index.parent(first)
    if isinstance(user, nodes.ComparisonExpr) and is_none(user.operands[-1]):
        test, means_none = user, user.operators[0] in ("is", "==")
    elif is_condition(first, analysis):
        means_none = False
    else:
        return NoneUse(is_declared, None)
    kind: Literal["None", "truth"] = "truth" if test is first else "None"
    return NoneUse(is_declared, kind if _only_gives_none_then(test, means_none, function, analysis) else None)


def _only_gives_none_then(test: Node, outcome: bool, function: FuncDef, analysis: Analysis) -> bool:
    """Whether that outcome of the test, and nothing else, makes the function return None at once."""
    index = analysis.index
    while is_boolean(index.parent(test), "not"):
        test, outcome = index.parent(test), not outcome
    user = index.parent(test)
    if isinstance(user, nodes.ConditionalExpr) and isinstance(index.parent(user), nodes.ReturnStmt):
        return is_none(user.if_expr if outcome else user.else_expr)
    if not isinstance(user, nodes.IfStmt) or user not in function.body.body:
        return False
    rest = function.body.body[function.body.body.index(user) + 1 :]
    taken = user.body[0].body if outcome else user.else_body.body if user.else_body else rest
    if not taken or not isinstance(taken[0], nodes.ReturnStmt) or not is_none(taken[0].expr):
        return False
    # A later test of its content, as in `if not stamp.seconds: return None`, may catch the unset one.
    name = next(one for one in index.descendants(test) if isinstance(one, nodes.NameExpr))
    tests = (
        one for one in index.unit(test).conditions if one is not test and test not in index.descendants(one)
    )
    others = (one for one in tests if one not in index.descendants(test))
    return not any(_looks_inside(one, index.variable(name).name, analysis) for one in others)


def _looks_inside(test: Node, name: str, analysis: Analysis) -> bool:
    """Unlike `isinstance(value, ...)` and `hasattr(value, ...)`, which ask what it is."""
    if callee_name(test) in ("isinstance", "hasattr") or is_boolean(test):
        return False
    return any(
        isinstance(one, nodes.NameExpr) and one.name == name for one in analysis.index.descendants(test)
    )
