"""How far the type of an expression can be trusted. Annotations are often wrong in code that works.

Where the code shows one to be wrong, `project/contradictions.py` has dropped it before any rule runs. For the
rest, a rule that is about to report a type asks `is_in_doubt`. That sets what stands behind the type
(`trust_in`) against how easily people write it for the one that is wanted (`_trust_needed`).
"""

from __future__ import annotations

from enum import IntEnum

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.feature_tests import guards_of, variables_in
from casewise.analysis.kinds import SCALARS, kind
from casewise.flow.paths import path_of
from casewise.model.values import (
    SOMETHING,
    ClassOf,
    Foreign,
    Instance,
    Member,
    Value,
    is_tracked,
    may_stand_for_a_stub,
    sole,
    without_none,
)
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import Message, ProtoEnum
from casewise.syntax.scopes import Binding
from casewise.syntax.shapes import callee_name, is_none

# The type or the plain kind ("int") that a place takes, or the member of an enum that a value is compared
# with. None stands for anything of another shape: a list for a message, or a message for a list.
Wanted = Message | ProtoEnum | str | Instance | Member | None

_MOST_LOCALS = 4


class Trust(IntEnum):
    SUSPECT = 0  # the code around it hints at another type
    HEARSAY = 1  # an annotation on a value that we cannot see: `user: User = client.fetch()`
    DECLARED = 2  # a parameter, or an attribute of an object
    DERIVED = 3  # a schema or a library says so: `order.card`, `time.time()`
    BUILT = 4  # its constructor is called here


def is_in_doubt(expr: Expression, wanted: Wanted, analysis: Analysis) -> bool:
    """Whether a wrong annotation, and not wrong code, may be why an expression is not what is wanted."""
    values = without_none(analysis.resolve(expr))
    needed = max((_trust_needed(expr, value, wanted, analysis) for value in values), default=Trust.HEARSAY)
    return trust_in(expr, analysis) < needed


def _trust_needed(expr: Expression, given: Value, wanted: Wanted, analysis: Analysis) -> Trust:
    messages = analysis.messages_in((given,)) or analysis.messages_in(analysis.resolver.elements((given,)))
    for message in messages:
        if isinstance(wanted, Message) and wanted.name == message.name and not message.id.variant:
            return Trust.BUILT  # code for two versions of an API is annotated with the classes of one
        if isinstance(wanted, ProtoEnum) and wanted.id.name.rpartition(".")[0] == message.id.name:
            return Trust.BUILT  # `Order.PAID` is an int, but people annotate it as an `Order`
        if message.full_name == "google.protobuf.Any":
            return Trust.DERIVED  # written for "any message"
    if isinstance(given, ClassOf):
        return Trust.DERIVED  # `Type[Order]` is written for an `Order`
    given_kind = kind(given, analysis)
    if isinstance(wanted, Instance | Member) and not is_tracked(given):
        # `mode: str` is written for a `Mode`, and `limit: int` leaves out the marker `UNSET`.
        enum = analysis.driver.schema(wanted.type)
        numbers = (
            [one for one in enum.values.values() if type(one) is int] if isinstance(enum, PythonEnum) else []
        )
        return Trust.HEARSAY if given_kind == "int" and len(numbers) > 1 else Trust.DERIVED
    if (given_kind, wanted) == ("float", "int") and _is_chosen_by_another(expr, analysis):
        return Trust.DERIVED  # `float` also stands for "int or float"
    if given_kind in SCALARS and wanted is not None and not isinstance(wanted, Message):
        return Trust.HEARSAY
    return Trust.DECLARED  # `-> User` is written for the reply around a user, or for a list of users


def _is_chosen_by_another(expr: Expression, analysis: Analysis) -> bool:
    """As `low` is in `if kind == INTEGER: spec.low = low`."""
    index = analysis.index
    tested = {one for test in guards_of(expr, analysis) for one in variables_in(test, index)}
    others = tested - variables_in(expr, index)
    return any(isinstance(one.node, nodes.Argument) for variable in others for one in variable.bindings)


def trust_in(expr: Expression, analysis: Analysis, depth: int = 0) -> Trust:
    match expr:
        case nodes.AwaitExpr():
            return trust_in(expr.expr, analysis, depth)
        case NameExpr() if expr in analysis.index.variables and depth < _MOST_LOCALS:
            if _is_looped_over_as_many(expr, analysis):
                return Trust.SUSPECT
            bindings = analysis.reaching.seen_by(expr).bindings
            return min((_of_binding(one, expr, analysis, depth) for one in bindings), default=Trust.DERIVED)
        case MemberExpr() if not any(map(is_tracked, analysis.resolve(expr.expr))):
            # A property often gives an attribute whose type has changed since it was annotated.
            if _is_assigned_something_else(expr, analysis) or _is_unseen_result(expr, analysis):
                return Trust.SUSPECT
            return Trust.DERIVED if _is_a_definition(expr, analysis) else Trust.DECLARED
        case CallExpr():
            return _of_call(expr, analysis, depth)
    return Trust.DERIVED


def _of_binding(binding: Binding, name: NameExpr, analysis: Analysis, depth: int) -> Trust:
    if isinstance(binding.node, nodes.Argument):
        if not binding.annotation:
            return Trust.DERIVED
        return Trust.SUSPECT if _has_a_copied_signature(name, analysis) else Trust.DECLARED
    if binding.value is None:
        return Trust.DERIVED
    if binding.annotation and not analysis.resolve(binding.value):
        return Trust.HEARSAY
    source = trust_in(binding.value, analysis, depth + 1)
    # A loop or an unpacking that works has confirmed the shape of what it takes apart.
    return Trust.DECLARED if binding.route and source is Trust.HEARSAY else source


def _of_call(call: CallExpr, analysis: Analysis, depth: int) -> Trust:
    callees = analysis.resolve(call.callee)
    if isinstance(sole(callees), ClassOf):
        return Trust.SUSPECT if _is_imported_by_version(call.callee, analysis) else Trust.BUILT
    # What stands in for a stub may wrap the reply.
    if callee_name(call) == "cast" or all(map(may_stand_for_a_stub, callees)):
        return Trust.HEARSAY
    if _is_unseen_result(call, analysis):
        return Trust.HEARSAY
    if callee_name(call) == "getattr" and call.args and not analysis.messages(call.args[0]):
        return Trust.DECLARED
    match call:
        # In `shape.to_proto()`, a `shape` of another class than its annotation says gives another message.
        case CallExpr(callee=MemberExpr(expr=NameExpr() as owner), args=[]) if analysis.messages(call):
            is_own = analysis.calls.invocation(call) or not any(map(is_tracked, analysis.resolve(owner)))
            if is_own and trust_in(owner, analysis, depth + 1) <= Trust.DECLARED:
                return Trust.HEARSAY
    return Trust.DERIVED


def _is_a_definition(attribute: MemberExpr, analysis: Analysis) -> bool:
    """A constant, a method, or a class in a module. A class in an object may come from `type[Order]`."""
    values, owners = analysis.resolve(attribute), analysis.resolve(attribute.expr)
    is_held = any(isinstance(one, ClassOf) for one in values) and not all(one.is_static for one in owners)
    return all(one.is_static for one in values) and not is_held


def _is_imported_by_version(callee: Expression, analysis: Analysis) -> bool:
    """Code that imports one name from one module in two branches serves two releases of that module."""
    variable = analysis.index.variables.get(callee) if isinstance(callee, NameExpr) else None
    imports = (one.node for one in variable.bindings) if variable else ()
    modules = [one.id for one in imports if isinstance(one, nodes.ImportFrom)]
    return len(set(modules)) < len(modules)


def _is_unseen_result(expr: CallExpr | MemberExpr, analysis: Analysis) -> bool:
    invocation = analysis.calls.invocation(expr)
    return invocation is not None and analysis.driver.result_is_hearsay(invocation.function.ref)


def result_is_hearsay(function: nodes.FuncDef, analysis: Analysis) -> bool:
    """Whether it declares its result, and returns something whose type we cannot see."""
    results = (one.expr for one in analysis.index.body(function).returns if one.expr)
    return function.type is not None and any(
        all(one == SOMETHING or isinstance(one, Foreign) for one in without_none(analysis.resolve(result)))
        for result in results
        if not is_none(result)
    )


def _is_assigned_something_else(attribute: MemberExpr, analysis: Analysis) -> bool:
    index = analysis.index
    path = path_of(attribute, index)
    parts = index.unit(attribute).nodes if path else ()
    stores = (node for node in parts if isinstance(node, MemberExpr) and node in index.stores)
    values = (index.stores[node].value for node in stores if path_of(node, index) == path)
    return any(value and analysis.resolve(value) != analysis.resolve(attribute) for value in values)


def _has_a_copied_signature(parameter: NameExpr, analysis: Analysis) -> bool:
    """Whether a method of a subclass reads only fields of other messages than its parameter is said to be."""
    index, messages = analysis.index, analysis.messages(parameter)
    variable = index.variable(parameter)
    method = variable.scope.node
    if not (isinstance(method, nodes.FuncDef) and method in index.places):
        return False
    owner = index.scope_around(method).node
    if not (isinstance(owner, nodes.ClassDef) and owner.base_type_exprs):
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
