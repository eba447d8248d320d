"""Recognises code that moves the values of one object, name by name, into another."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import AssignmentStmt, CallExpr, Expression, MemberExpr, Node, StrExpr

from casewise.analysis.engine import Analysis
from casewise.flow.paths import Path, path_of
from casewise.model.operations import Construct, ReadField, WriteField
from casewise.model.values import DriverValue, Function, sole
from casewise.schema.protobuf import Message
from casewise.syntax.shapes import callee_name, last_name, only_argument, receiver
from casewise.syntax.usage import call_of

Entries = list[tuple[str, Expression]]


class Move(NamedTuple):
    """`name=owner.taken`, perhaps converted on the way."""

    name: str
    taken: str
    owner: Path
    source: Expression  # the owner, as written
    read: Expression
    through: tuple[str, ...]  # the names of the calls that convert it


class Conversion:
    def __init__(self, site: Node, entries: Entries, target: Message | None, analysis: Analysis) -> None:
        self._site = site
        self._target = target
        self._analysis = analysis
        names = [name for name, _ in entries]
        moves = (_move(name, value, analysis) for name, value in entries if names.count(name) == 1)
        self.moves = {move.name: move for move in moves if move}
        self.own: list[Move] = []  # those for which the operation at hand answers

    def is_between_namesakes(self, move: Move) -> bool:
        """Whether source and target are two forms of one thing."""
        sources, target = self._analysis.messages(move.source), self._target
        if not sources or target is None:
            return True
        return all(one.name == target.name and one.full_name != target.full_name for one in sources)

    @property
    def is_conditional(self) -> bool:
        """Whether it is in a function with branches, which reads the crossed fields elsewhere too."""
        index = self._analysis.index
        unit = index.unit(self._site)
        own = {move.read for move in self.moves.values()}
        crossed = {(move.owner, move.taken) for move in self.moves.values() if move.taken != move.name}
        others = (one for one in unit.nodes if unit.conditions and one not in own)
        reads = (_named_read(one, self._analysis) for one in others)
        return crossed <= {(path_of(read[0], index), read[1]) for read in reads if read}

    def source_has(self, move: Move, name: str) -> bool:
        analysis = self._analysis
        if messages := analysis.messages(move.source):
            return all(name in message.fields for message in messages)
        owners = analysis.resolve(move.source)
        return isinstance(sole(owners), DriverValue) and bool(analysis.resolver.attribute(owners, name))

    def reads(self, move: Move, name: str) -> bool:
        """Whether the function reads that name from the source anywhere."""
        index = self._analysis.index
        found = (_named_read(node, self._analysis) for node in index.unit(self._site).nodes)
        return any(read and read[1] == name and path_of(read[0], index) == move.owner for read in found)


def conversion_at(operation: Construct | ReadField | WriteField, analysis: Analysis) -> Conversion | None:
    """A conversion into a message is found from its target, and any other from the fields that it reads."""
    index = analysis.index
    if isinstance(operation, Construct):
        entries = [(one.name, one.value) for one in operation.arguments if one.field]
        conversion = Conversion(operation.site, entries, operation.message, analysis)
        conversion.own = list(conversion.moves.values())
        return conversion
    site = operation.site
    if isinstance(operation, WriteField):
        statement = index.parent(site)
        if not isinstance(statement, AssignmentStmt) or not _may_cross(site.name, statement.rvalue, analysis):
            return None
        conversion = Conversion(site, _assignments_beside(statement, analysis), operation.message, analysis)
        conversion.own = [move for move in conversion.moves.values() if move.name == site.name]
        return conversion
    for above, child in index.ancestors(site):
        entries = _entries_of(above, child, analysis)
        if len(entries) > 1:
            if not any(
                value is child and name in operation.message.fields.keys() - {site.name}
                for name, value in entries
            ):
                return None
            conversion = Conversion(above, entries, None, analysis)
            conversion.own = [move for move in conversion.moves.values() if move.read is site]
            return conversion
        if isinstance(above, nodes.Statement):
            break
    return None


def _may_cross(name: str, value: Expression, analysis: Analysis) -> bool:
    move = _move(name, value, analysis)
    return move is not None and move.taken != name


def _entries_of(node: Node, child: Node, analysis: Analysis) -> Entries:
    """What a dict, a constructor or a run of assignments gives by name to something that is no message."""
    if isinstance(node, nodes.DictExpr):
        user = analysis.index.parent(node)
        if isinstance(user, CallExpr) and analysis.messages(user):
            return []
        return [(key.value, value) for key, value in node.items if isinstance(key, StrExpr)]
    if isinstance(node, AssignmentStmt) and child is node.rvalue and isinstance(node.lvalues[0], MemberExpr):
        return [] if analysis.messages(node.lvalues[0].expr) else _assignments_beside(node, analysis)
    if not isinstance(node, CallExpr) or not node.args[1:] or child is node.callee or analysis.messages(node):
        return []
    name = last_name(node.callee)
    if isinstance(sole(analysis.resolve(node.callee)), Function) or not (
        name[:1].isupper() or name in ("cls", "dict")
    ):
        return []
    if invocation := analysis.calls.invocation(node):
        return list(invocation.arguments.items())
    return [(keyword, value) for keyword, value in zip(node.arg_names, node.args, strict=True) if keyword]


def _assignments_beside(statement: AssignmentStmt, analysis: Analysis) -> Entries:
    """For `row.a = x`, all that its block assigns to attributes of `row`."""
    index, target = analysis.index, statement.lvalues[0]
    block = index.parent(statement)
    owner = path_of(target.expr, index) if isinstance(target, MemberExpr) else None
    return [
        (one.lvalues[0].name, one.rvalue)
        for one in (block.body if isinstance(block, nodes.Block) and owner else ())
        if isinstance(one, AssignmentStmt)
        and isinstance(one.lvalues[0], MemberExpr)
        and path_of(one.lvalues[0].expr, index) == owner
    ]


def _move(name: str, value: Expression, analysis: Analysis) -> Move | None:
    through: tuple[str, ...] = ()
    for part in _unwrapped(value, analysis):
        if (read := _named_read(part, analysis)) and (owner := path_of(read[0], analysis.index)):
            return Move(name, read[1], owner, read[0], part, through)
        through += (callee_name(part),) if isinstance(part, CallExpr) else ()
    return None


def _unwrapped(value: Expression, analysis: Analysis) -> Iterator[Expression]:
    """A value, and then what it converts: `x` for `int(x)`, `x.to_proto()` and `x or None`."""
    inner: Expression | None = value
    while inner is not None and inner in analysis.index.places:
        yield inner
        if isinstance(inner, CallExpr):
            inner = only_argument(inner) if inner.args else receiver(inner)
        else:
            inner = inner.left if isinstance(inner, nodes.OpExpr) and inner.op == "or" else None


def _named_read(node: Node, analysis: Analysis) -> tuple[Expression, str] | None:
    """The owner and the name in `a.b`, `a["b"]` and `a.get("b")`."""
    if isinstance(node, MemberExpr) and not call_of(node, analysis.index):
        return node.expr, node.name
    if isinstance(node, nodes.IndexExpr) and isinstance(node.index, StrExpr):
        return node.base, node.index.value
    test = analysis.calls.test(node) if isinstance(node, CallExpr) else None
    if test and test.operator == "key" and test.right and isinstance(test.left, StrExpr):
        return test.right, test.left.value
    return None
