"""Follows the messages that a function builds and keeps to itself, to tell which changes nothing sees."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import CallExpr, Expression, FuncDef, MemberExpr, NameExpr, Node

from casewise.analysis.contracts import parameters_of
from casewise.analysis.engine import Analysis
from casewise.analysis.operations import is_condition, library_operations
from casewise.flow.handles import handles
from casewise.flow.paths import split
from casewise.flow.routes import leads_to
from casewise.model.contracts import Usage
from casewise.model.transfers import CopyIn
from casewise.model.values import Items, Mapped, Method, Plain, Table, Typed, is_tracked, sole, without_none
from casewise.schema.protobuf import Message
from casewise.syntax.graph import Point
from casewise.syntax.scopes import Binding, Variable
from casewise.syntax.shapes import is_none, receiver
from casewise.syntax.usage import call_of, end_of_chain, is_statement

_MOST_VARIABLES = 8
_CARRIERS = (
    *(nodes.TupleExpr, nodes.ListExpr, nodes.DictExpr, nodes.ConditionalExpr, nodes.StarExpr),
    *(nodes.ListComprehension, nodes.GeneratorExpr, nodes.DictionaryComprehension),
)


class Access(NamedTuple):
    name: NameExpr
    node: Expression  # the target of a store, or the call
    fields: frozenset[str] | None  # the scalars that it reads or assigns; None if it may be any


class Family:
    """Some local variables, and all others that hold the same messages or parts of them."""

    def __init__(self, roots: list[Variable], analysis: Analysis, *, is_given: bool = False) -> None:
        """With `is_given`, the roots are parameters."""
        self._analysis = analysis
        self._index = analysis.index
        self._variables = list(dict.fromkeys(roots))
        self.reads: list[Access] = []
        self.writes: list[Access] = []
        self.is_private = bool(roots)  # no other code has, or gets, any of them
        for variable in self._variables:
            is_local = isinstance(variable.scope.frame.node, FuncDef) and not variable.captured
            if not is_local or len(self._variables) > _MOST_VARIABLES:
                self.is_private = False
            for binding in variable.bindings if self.is_private else ():
                if not binding.only_declares and not (is_given and isinstance(binding.node, nodes.Argument)):
                    self._take_in(binding.value)
            for name in variable.reads if self.is_private else ():
                self._use(name, name)

    def is_seen(self, write: Access) -> bool:
        point = self._index.point(write.name)
        return any(
            (write.fields is None or read.fields is None or write.fields & read.fields)
            and read.name is not write.name
            and self.follows(point, read.name)
            for read in self.reads
        ) or any(read.name is write.name and read.fields is None for read in self.reads)

    def follows(self, point: Point, name: NameExpr) -> bool:
        """Whether a name may be read after a point, with no new object put in it between."""
        variable = self._index.variable(name)

        def renews(at: Point) -> bool:
            value = at.whole_value if isinstance(at, Binding) and at.variable is variable else None
            return isinstance(value, CallExpr) and self._builds(value)

        return leads_to(point, self._index.point(name), renews)

    def _join(self, variable: Variable) -> None:
        if variable not in self._variables:
            self._variables.append(variable)

    def _builds(self, call: CallExpr) -> bool:
        analysis = self._analysis
        if invocation := analysis.calls.invocation(call):
            return analysis.driver.builds(invocation.function.ref)
        return analysis.calls.effect(call).builds

    def _take_in(self, value: Expression | None) -> None:
        """Notes where a member of the family comes from."""
        start = split(value, self._index)[0] if value else None
        match start:
            case NameExpr():
                if not is_none(start):
                    self._join(self._index.variable(start))
            case CallExpr() if not self._builds(start):
                effect = self._analysis.calls.effect(start)
                self.is_private &= bool(effect.shares) and not self._analysis.calls.invocation(start)
                self.is_private &= effect.is_known
                for shared in effect.shares:
                    self._take_in(shared)
            case nodes.ListExpr() | nodes.TupleExpr():
                for item in start.items:
                    self._take_in(item)
            case nodes.DictExpr():
                for _, item in start.items:
                    self._take_in(item)
            case nodes.ListComprehension():
                self._take_in(start.generator.left_expr)
            case nodes.DictionaryComprehension():
                self._take_in(start.value)
            case _:
                self.is_private &= isinstance(start, CallExpr)

    def _use(self, name: NameExpr, start: Expression) -> None:
        """Notes one use of a name. `start` is the name itself, or a container or a choice that holds it."""
        index = self._index
        if start not in index.places:  # the target of `+=`
            self.is_private = False
            return
        end = end_of_chain(start, index)
        if store := index.stores.get(end):
            if isinstance(end, MemberExpr):
                self.writes.append(Access(name, end, frozenset([end.name])))
            elif self._is_collection(end.base if isinstance(end, nodes.IndexExpr) else end):
                self._take_in(store.value)
            else:
                self.writes.append(Access(name, end, None))
        elif call := call_of(end, index):
            self._method(name, call)
        elif (scalar := self._scalar_in(end)) is not None:
            self.reads.append(Access(name, end, scalar))
        else:
            self._whole(name, end)

    def _scalar_in(self, expr: Expression) -> frozenset[str] | None:
        """The scalar field that is read, with its fellow arms. Empty for a plain local, None for all else."""
        if isinstance(expr, MemberExpr):
            messages: list[Message] = self._analysis.messages(expr.expr)
            fields = [message.fields.get(expr.name) for message in messages]
            if fields and all(field and field.is_scalar for field in fields):
                oneofs = (field.oneof for field in fields if field and field.oneof)
                return frozenset([expr.name]).union(*(oneof.arms for oneof in oneofs))
        values = self._analysis.resolve(expr)
        is_plain = values and all(isinstance(one, Plain) and one.kind for one in values)
        return frozenset() if is_plain and isinstance(expr, NameExpr) else None

    def _is_collection(self, expr: Expression) -> bool:
        values = self._analysis.resolve(expr)
        return bool(values) and all(isinstance(one, Items | Mapped | Table) for one in values)

    def _method(self, name: NameExpr, call: CallExpr) -> None:
        effect, owner = self._analysis.calls.effect(call), receiver(call)
        if owner is None or not effect.is_known:
            self.is_private = False
        elif self._is_collection(owner):
            for kept in effect.keeps:
                self._take_in(kept)
            if owner in effect.shares:
                self._use(name, call)
        elif any(touch.operand is owner for touch in effect.changes) and is_statement(call, self._index):
            self.writes.append(Access(name, call, None))
        else:
            self.reads.append(Access(name, call, None))
            if owner in effect.shares:
                self._use(name, call)

    def _whole(self, name: NameExpr, value: Expression) -> None:
        """Notes a use of a whole message, or of a collection of them, and not of one of its fields."""
        index, analysis = self._index, self._analysis
        parent = index.parent(value)
        if bindings := index.bindings_from.get(value):
            for binding in bindings:
                if binding.variable.reads and not self._is_key(binding):
                    self._join(binding.variable)
            self.is_private &= not any(
                isinstance(one, MemberExpr | nodes.IndexExpr) for one in _targets(parent)
            )
        elif isinstance(parent, CallExpr):
            self._argument(name, value, parent)
        elif isinstance(parent, nodes.ComparisonExpr) or is_condition(value, analysis):
            self.reads.append(Access(name, value, None))
        elif isinstance(parent, _CARRIERS):
            self._use(name, parent)
        elif isinstance(parent, nodes.AssignmentStmt) and len(parent.lvalues) == 1:
            target = parent.lvalues[0]
            operations = next(iter(library_operations(target, analysis)), [])
            if any(isinstance(one, CopyIn) for one in operations):
                self.reads.append(Access(name, value, None))
            else:
                self._put_in(name, target.base if isinstance(target, nodes.IndexExpr) else None)
        elif not isinstance(parent, nodes.ExpressionStmt):
            self.is_private = False

    def _is_key(self, binding: Binding) -> bool:
        """`key`, in `for key, line in lines.items()`."""
        callee = binding.value.callee if isinstance(binding.value, CallExpr) else None
        method = sole(self._analysis.resolve(callee)) if callee else None
        return isinstance(method, Method) and isinstance(method.owner, Mapped) and binding.route[1:] == (0,)

    def _put_in(self, name: NameExpr, collection: Expression | None) -> None:
        self.reads.append(Access(name, name, None))
        if isinstance(collection, NameExpr) and self._is_collection(collection):
            self._join(self._index.variable(collection))
        else:
            self.is_private = False

    def _argument(self, name: NameExpr, value: Expression, call: CallExpr) -> None:
        analysis = self._analysis
        effect = analysis.calls.effect(call)
        if invocation := analysis.calls.invocation(call):
            parameter = invocation.parameter_of(value)
            usage = analysis.driver.usage(invocation.function.ref, parameter) if parameter else None
            self.is_private &= usage is not None
            if usage and usage.reads != frozenset():
                self.reads.append(Access(name, call, usage.reads))
            if usage and usage.writes != frozenset():
                self.writes.append(Access(name, call, usage.writes))
        elif not effect.is_known:
            self.is_private = False
        elif value in effect.keeps:
            self._put_in(name, receiver(call))
        else:
            is_filled = any(touch.operand is value for touch in effect.changes)
            if is_filled and is_statement(call, self._index):
                self.writes.append(Access(name, call, None))
            elif value not in effect.shares:
                self.reads.append(Access(name, call, None))
            else:
                self._use(name, call)


def _targets(statement: Node) -> list[Expression]:
    return statement.lvalues if isinstance(statement, nodes.AssignmentStmt) else []


def _is_scalar(expr: Expression, analysis: Analysis) -> bool:
    """A value of an enum, or a repeated field of another message: neither is a message to be filled."""
    values = without_none(analysis.resolve(expr))
    return all(isinstance(one, Typed) for one in values) and not analysis.messages_in(values)


def changes_after(copy: CopyIn, analysis: Analysis) -> Iterator[Expression]:
    """The changes to what was copied that come too late for the copy, and that nothing else sees."""
    index = analysis.index
    roots = [one.path.root for one in handles(copy.source, index, analysis.calls.effect)]
    start = index.point(copy.source)
    if not any(map(is_tracked, analysis.resolve(copy.source))) or _is_scalar(copy.source, analysis):
        return
    family = Family(roots, analysis)
    for write in family.writes if family.is_private else ():
        is_later = index.places[write.name][2] > index.places[copy.source][2]
        if is_later and family.follows(start, write.name) and not family.is_seen(write):
            yield write.node


def usage(function: FuncDef, analysis: Analysis, parameter: str) -> Usage | None:
    variables = [
        variable for variable, name in parameters_of(function, analysis).items() if name == parameter
    ]
    family = Family(variables, analysis, is_given=True)
    if not family.is_private or len(variables[0].bindings) > 1 or analysis.index.body(function).yields:
        return None
    return Usage(_fields_of(family.reads), _fields_of(family.writes))


def _fields_of(accesses: list[Access]) -> frozenset[str] | None:
    fields = [access.fields for access in accesses]
    return None if None in fields else frozenset().union(*filter(None, fields))


def builds(function: FuncDef, analysis: Analysis) -> bool:
    """Whether each result is a new message, of which the function keeps no trace."""
    index = analysis.index

    def is_new(result: Expression | None) -> bool:
        if isinstance(result, CallExpr):
            inner = analysis.calls.invocation(result)
            return (
                analysis.driver.builds(inner.function.ref) if inner else analysis.calls.effect(result).builds
            )
        if not isinstance(result, NameExpr) or (variable := index.variable(result)).captured:
            return False
        is_made_here = variable.scope.node is function and all(
            isinstance(one.whole_value, CallExpr) and is_new(one.whole_value) for one in variable.bindings
        )
        users = (index.parent(read) for read in variable.reads if read in index.places)
        return is_made_here and all(isinstance(user, MemberExpr | nodes.ReturnStmt) for user in users)

    body = index.body(function)
    return not body.yields and bool(body.returns) and all(is_new(one.expr) for one in body.returns)
