"""Tells when only an annotation says what a value is.

People write `-> User` for a function that gives the reply around a user, or a list of users. So a use that
would suit such a neighbour casts doubt on the annotation, and not on the use.
"""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr

from casewise.analysis.engine import Analysis
from casewise.model.values import is_tracked, may_stand_for_a_stub
from casewise.syntax.shapes import is_none


def is_hearsay(expr: Expression, analysis: Analysis) -> bool:
    if isinstance(expr, NameExpr) and expr in analysis.index.variables:
        bindings = analysis.reaching.seen_by(expr).bindings
        return (
            _is_looped_over_as_many(expr, analysis)
            or _is_inherited(expr, analysis)
            or any(
                (bool(binding.annotation) and not analysis.resolve(value))
                or _is_unseen_result(value, analysis)
                for binding in bindings
                if (value := binding.whole_value) and not isinstance(binding.node, nodes.Argument)
            )
        )
    return _is_unseen_result(expr, analysis)


def is_hearsay_value(expr: Expression, analysis: Analysis) -> bool:
    """A property with a doubtful annotation, or the message that a method makes of an annotated parameter."""
    match expr:
        case CallExpr(callee=MemberExpr(expr=NameExpr() as owner), args=[]):
            # A subclass may override it, whether or not we can read the method.
            is_own = analysis.calls.invocation(expr) or not any(map(is_tracked, analysis.resolve(owner)))
            return bool(is_own and analysis.messages(expr)) and is_only_declared(owner, analysis)
    return isinstance(expr, MemberExpr) and is_hearsay(expr, analysis)


def is_only_declared(expr: Expression, analysis: Analysis) -> bool:
    """Whether it is a parameter with an annotation, or an attribute of an object that is no message."""
    if isinstance(expr, MemberExpr):
        return not any(map(is_tracked, analysis.resolve(expr.expr)))
    is_local = isinstance(expr, NameExpr) and expr in analysis.index.variables
    bindings = analysis.reaching.seen_by(expr).bindings if is_local and isinstance(expr, NameExpr) else ()
    return any(isinstance(one.node, nodes.Argument) and one.annotation for one in bindings)


def _is_unseen_result(expr: Expression, analysis: Analysis) -> bool:
    call = expr.expr if isinstance(expr, nodes.AwaitExpr) else expr
    if isinstance(call, CallExpr) and all(map(may_stand_for_a_stub, analysis.resolve(call.callee))):
        return True  # what stands in for a stub may wrap the reply
    invocation = analysis.calls.invocation(call) if isinstance(call, CallExpr | MemberExpr) else None
    return invocation is not None and analysis.driver.result_is_hearsay(invocation.function.ref)


def _is_inherited(name: NameExpr, analysis: Analysis) -> bool:
    """A method of a subclass often has a copied signature. This one never uses its parameter as declared."""
    index, messages = analysis.index, analysis.messages(name)
    variable = index.variable(name)
    method = variable.scope.node
    owner = (
        index.scope_around(method).node
        if isinstance(method, nodes.FuncDef) and method in index.places
        else None
    )
    if not (isinstance(owner, nodes.ClassDef) and owner.base_type_exprs and is_only_declared(name, analysis)):
        return False
    asked = {user.name for user in map(index.parent, variable.reads) if isinstance(user, MemberExpr)}
    own = {field for message in messages for field in message.fields}
    others = {field for message in messages for other in message.file.messages() for field in other.fields}
    return bool(asked) and asked <= others - own and analysis.resolver.served(method) is None


def _is_looped_over_as_many(name: NameExpr, analysis: Analysis) -> bool:
    """`for user in users: user.id`, where `users: User`."""
    index = analysis.index
    loop = index.parent(name)
    is_declared = all(binding.annotation for binding in index.variable(name).bindings)
    if not (is_declared and isinstance(loop, nodes.ForStmt) and isinstance(loop.index, NameExpr)):
        return False
    users = map(index.parent, index.all_reads(index.variable(loop.index)))
    asked = {user.name for user in users if isinstance(user, MemberExpr)}
    return bool(asked) and any(asked <= message.fields.keys() for message in analysis.messages(name))


def result_is_hearsay(function: nodes.FuncDef, analysis: Analysis) -> bool:
    """Whether it declares its result, and returns something that we cannot see to be a message."""
    results = (one.expr for one in analysis.index.body(function).returns if one.expr)
    return function.type is not None and any(
        not is_none(result) for result in results if not any(map(is_tracked, analysis.resolve(result)))
    )
