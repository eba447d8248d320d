"""Simulates both branches of a test with a field that is not set, to tell whether they end alike.

`if order.basket: total += len(order.basket.items)` does the same whether or not the test works.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import CallExpr, Expression, IfStmt, MemberExpr, NameExpr, Node, Statement

from casewise.analysis.engine import Analysis
from casewise.analysis.operations import operations_at
from casewise.flow.paths import Path, path_of
from casewise.model.operations import AskCase, AskPresence, Construct
from casewise.model.transfers import CopyIn, Fill
from casewise.model.values import Known, Method, sole
from casewise.schema.enums import UNKNOWN
from casewise.schema.protobuf import Field, Message
from casewise.syntax.shapes import is_boolean, literal, only_argument, receiver

# A value here is a constant, a `Message` with nothing set, `EMPTY` for any empty collection, or `UNKNOWN`.
EMPTY: Hashable = ()
_DEFAULTS: dict[str, Hashable] = {"str": "", "bytes": b"", "bool": False}
_OF_EMPTY: dict[str, Hashable] = {
    **dict.fromkeys(("list", "tuple", "set", "dict", "sorted", "enumerate", "reversed"), EMPTY),
    "len": 0,
    "sum": 0,
    "any": False,
    "all": True,
}
_FARTHEST = 40  # statements


class _End(NamedTuple):
    """The first statement that does something, or else what is returned."""

    statement: Node | None
    result: Hashable = None


def blank_of(field: Field) -> Hashable:
    if field.repeated or (isinstance(field.type, Message) and field.type.is_container):
        return EMPTY
    if field.is_message or field.has_declared_default:
        return field.type if isinstance(field.type, Message) else UNKNOWN
    return _DEFAULTS.get(field.python_type, 0)


def ends_alike(whole: Node, blanks: dict[Path, Hashable], analysis: Analysis) -> bool:
    """Whether it makes no difference how a condition comes out, given the values at some paths."""
    one, other = _Run(blanks, analysis), _Run(blanks, analysis)
    match user := analysis.index.parent(whole):
        case nodes.ConditionalExpr() if whole is user.cond:
            return UNKNOWN is not one.value(user.if_expr) == other.value(user.else_expr)
        case IfStmt():
            rung = next(each for each in rungs_of(user) if each.expr[0] is whole)
            if all(isinstance(statement, nodes.PassStmt) for statement in rung.body[0].body):
                return False  # what the branch is to do has yet to be written
            rest = _following(rung, analysis)
            end = one.run([*rung.body[0].body, *rest])
            if end != other.run([*(rung.else_body.body if rung.else_body else ()), *rest]):
                return False
            return all(one.agrees_with(other, path, end, rung) for path in one.known.keys() | other.known)
    if isinstance(whole, nodes.OpExpr) and whole.op == "or":
        return UNKNOWN is not one.value(whole.left) == other.value(whole.right)
    return False


def rungs_of(first: IfStmt) -> list[IfStmt]:
    """An `if` and each of its `elif`."""
    rungs = [first]
    while (rest := rungs[-1].else_body) and len(rest.body) == 1 and isinstance(rest.body[0], IfStmt):
        rungs.append(rest.body[0])
    return rungs


def _following(statement: Node, analysis: Analysis) -> list[Node]:
    """What runs after it, up to the function, loop or other construct that holds it, which comes last."""
    rest: list[Node] = []
    for above, child in analysis.index.ancestors(statement):
        if isinstance(above, nodes.Block):
            start = above.body.index(child) + 1 if isinstance(child, Statement) else len(above.body)
            rest += above.body[start : start + _FARTHEST]  # no run gets further
        elif not isinstance(above, IfStmt):
            is_loop = isinstance(above, nodes.ForStmt | nodes.WhileStmt)
            return [
                *rest,
                nodes.ContinueStmt() if is_loop else nodes.ReturnStmt(None) if _is_function(above) else above,
            ]
    return rest


def _is_function(node: Node) -> bool:
    return isinstance(node, nodes.FuncItem)


class _Run:
    def __init__(self, blanks: dict[Path, Hashable], analysis: Analysis) -> None:
        self.known = dict(blanks)
        self._analysis = analysis
        self._index = analysis.index

    def run(self, statements: Sequence[Node]) -> _End:
        pending = list(reversed(statements))
        for _ in range(_FARTHEST):
            statement = pending.pop() if pending else None
            if isinstance(statement, IfStmt) and (truth := self._truth(statement.expr[0])) is not None:
                block = statement.body[0] if truth else statement.else_body
                pending += reversed(block.body if block else [])
            elif isinstance(statement, nodes.ContinueStmt):
                return _End(None, "continue")
            elif isinstance(statement, nodes.ReturnStmt):
                result = self.value(statement.expr) if statement.expr else None
                return _End(statement) if result is UNKNOWN else _End(None, (result,))
            elif not self._passes(statement):
                break
        return _End(statement)

    def agrees_with(self, other: _Run, path: Path, end: _End, rung: IfStmt) -> bool:
        if path in self.known and path in other.known:
            return self.known[path] == other.known[path]
        if path.steps:
            return False
        places = self._index.places
        reads = (read for read in path.root.reads if read in places)
        if end.statement not in places or all(places[read][2] < places[end.statement][2] for read in reads):
            return True
        seen = self._analysis.reaching.seen_at(path.root, self._index.point(rung)).bindings
        earlier = {literal(one.whole_value) if one.whole_value else UNKNOWN for one in seen}
        return earlier == {self.known.get(path, other.known.get(path))}

    def _passes(self, statement: Node | None) -> bool:
        """Whether it does nothing but give a name a value that is known."""
        match statement:
            case nodes.ForStmt(else_body=None):
                return self.value(statement.expr) == EMPTY
            case nodes.OperatorAssignmentStmt(op="+"):
                return self.value(statement.rvalue) in (EMPTY, 0, "")
            case nodes.AssignmentStmt(lvalues=[target]):
                path, value = self._path(target), self.value(statement.rvalue)
                if path and value is not UNKNOWN and not self._is_idle_write(target, value):
                    self.known[path] = value
                return path is not None and value is not UNKNOWN
            case nodes.ExpressionStmt(expr=CallExpr() as call):
                return self._adds_nothing(call)
        return isinstance(statement, nodes.PassStmt)

    def _path(self, expr: Expression) -> Path | None:
        return path_of(expr, self._index) if isinstance(expr, NameExpr | MemberExpr) else None

    def _is_idle_write(self, target: Expression, value: Hashable) -> bool:
        """Whether the default is written to a field without presence, which changes nothing."""
        owners = self._analysis.messages(target.expr) if isinstance(target, MemberExpr) else []
        fields = [owner.fields.get(target.name) for owner in owners if isinstance(target, MemberExpr)]
        return bool(fields) and all(one and not one.has_presence and blank_of(one) == value for one in fields)

    def _adds_nothing(self, call: CallExpr) -> bool:
        given = only_argument(call)
        if given is None or self.value(given) != EMPTY:
            return False
        method = sole(self._analysis.resolve(call.callee))
        operations = operations_at(call, self._analysis)
        is_copy = any(isinstance(one, CopyIn) for one in operations) and all(
            one.how == "adds" for one in operations if isinstance(one, Fill)
        )
        return is_copy or (isinstance(method, Method) and method.name in ("extend", "update"))

    def _truth(self, expr: Expression) -> bool | None:
        if isinstance(expr, nodes.OpExpr) and is_boolean(expr):
            sides, decisive = {self._truth(expr.left), self._truth(expr.right)}, expr.op == "or"
            return decisive if decisive in sides else None if None in sides else not decisive
        value = self.value(expr)
        return None if value is UNKNOWN or isinstance(value, Message) else bool(value)

    def value(self, expr: Expression) -> Hashable:
        if (constant := literal(expr)) is not UNKNOWN or expr not in self._index.places:
            return constant
        if (path := self._path(expr)) in self.known and path:
            return self.known[path]
        match expr:
            case MemberExpr() if isinstance(owner := self.value(expr.expr), Message):
                return blank_of(owner.fields[expr.name]) if expr.name in owner.fields else UNKNOWN
            case nodes.ListExpr(items=[]) | nodes.TupleExpr(items=[]) | nodes.DictExpr(items=[]):
                return EMPTY
            case nodes.ListComprehension() | nodes.SetComprehension():
                return self.value(expr.generator)
            case nodes.GeneratorExpr() | nodes.DictionaryComprehension():
                return EMPTY if self.value(expr.sequences[0]) == EMPTY else UNKNOWN
            case nodes.UnaryExpr(op="not"):
                return UNKNOWN if (truth := self._truth(expr.expr)) is None else not truth
            case nodes.OpExpr(op="or" | "and") if (truth := self._truth(expr.left)) is not None:
                return self.value(expr.left if truth == (expr.op == "or") else expr.right)
            case nodes.ConditionalExpr() if (truth := self._truth(expr.cond)) is not None:
                return self.value(expr.if_expr if truth else expr.else_expr)
            case nodes.ComparisonExpr(operators=[operator], operands=[left, right]):
                return self._compared(operator, left, right)
            case CallExpr():
                return self._result(expr)
        constant = self._analysis.resolver.constant(expr)
        return constant.value if constant else UNKNOWN

    def _compared(self, operator: str, left: Expression, right: Expression) -> Hashable:
        first, second = self.value(left), self.value(right)
        if operator in ("in", "not in"):
            return operator != "in" if second == EMPTY or isinstance(second, Message) else UNKNOWN
        if UNKNOWN in (first, second) or operator.startswith("is"):
            return UNKNOWN
        if operator in ("==", "!="):
            return (first == second) == (operator == "==")
        if not (isinstance(first, int | float) and isinstance(second, int | float)):
            return UNKNOWN
        return {"<": first < second, "<=": first <= second, ">": first > second}.get(
            operator, first >= second
        )

    def _result(self, call: CallExpr) -> Hashable:
        for operation in operations_at(call, self._analysis):
            if isinstance(operation, Construct) and not call.args:
                return operation.message
            if isinstance(operation, AskCase | AskPresence) and isinstance(
                self.value(operation.owner), Message
            ):
                return None if isinstance(operation, AskCase) else False
        callee = sole(self._analysis.resolve(call.callee))
        if isinstance(callee, Known) and (name := callee.fullname.removeprefix("builtins.")) in _OF_EMPTY:
            return _OF_EMPTY[name] if not call.args or self.value(call.args[0]) == EMPTY else UNKNOWN
        owner = receiver(call)
        is_view = isinstance(callee, Method) and callee.name in ("items", "keys", "values")
        return EMPTY if is_view and owner and self.value(owner) == EMPTY else UNKNOWN
