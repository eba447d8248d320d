"""Finds the statements next to one that empties or replaces a message, which undo one another."""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr, Node

from casewise.analysis.engine import Analysis
from casewise.analysis.operations import operations_at
from casewise.flow.handles import handles
from casewise.flow.paths import Path, path_of, split
from casewise.model.transfers import CopyIn, Empty, Fill
from casewise.model.values import Known, sole
from casewise.syntax.usage import end_of_chain

_LAZY = (Known("builtins.filter"), Known("builtins.map"), Known("builtins.iter"))
_FARTHEST = 12  # statements


def read_after(emptied: Empty, analysis: Analysis) -> tuple[Expression, CallExpr | None] | None:
    """What refills a field from its own emptied content, and the callback through which that came, if any."""
    index = analysis.index
    target = path_of(emptied.target, index)
    if target is None:
        return None
    path = target.then(emptied.field) if emptied.field else target
    for statement in _beside(emptied.site, analysis, 1):
        for source in _sources(statement, path, analysis):
            for part in index.descendants(source):
                if isinstance(part, NameExpr | MemberExpr) and _is_emptied(part, path, emptied, analysis):
                    return part, None
            if callback := _callback_behind(source, path, analysis):
                return source, callback
        if not _passes_by(statement, path, analysis):
            break
    return None


def write_before(fill: Fill, analysis: Analysis) -> MemberExpr | None:
    """An assignment to a field of the target, with no use of the target between it and the fill."""
    index = analysis.index
    path = path_of(fill.target, index)
    if path is None or not analysis.readings.is_stable(fill.target):
        return None
    changes = analysis.events(index.unit(fill.site)).changes
    sources = (given for given in fill.site.args if given is not fill.target)
    names = [one for given in sources for one in index.descendants(given) if isinstance(one, NameExpr)]
    if any(one in index.variables and changes.may_reach(index.variable(one), path) for one in names):
        return None
    for statement in _beside(fill.site, analysis, -1):
        target = statement.lvalues[0] if isinstance(statement, nodes.AssignmentStmt) else None
        written = path_of(target, index) if isinstance(target, MemberExpr) else None
        if isinstance(target, MemberExpr) and written and path.steps_to(written):
            return target
        if not _passes_by(statement, path, analysis) or not isinstance(target, MemberExpr):
            break
    return None


def _beside(node: Node, analysis: Analysis, direction: int) -> list[Node]:
    """The statements of its block after it, or before it, nearest first."""
    statement = analysis.index.statement(node)
    block = analysis.index.parent(statement)
    if not isinstance(block, nodes.Block) or not isinstance(statement, nodes.ExpressionStmt | nodes.DelStmt):
        return []
    at = block.body.index(statement)
    places = range(at + direction, at + direction * _FARTHEST, direction)
    return [block.body[place] for place in places if 0 <= place < len(block.body)]


def _passes_by(statement: Node, path: Path, analysis: Analysis) -> bool:
    """Whether a statement surely neither reads nor changes what is at a path."""
    index = analysis.index
    if not isinstance(statement, nodes.AssignmentStmt | nodes.ExpressionStmt | nodes.DelStmt):
        return False
    for node in index.descendants(statement):
        if isinstance(node, nodes.AwaitExpr | nodes.YieldExpr | nodes.YieldFromExpr):
            return False
        if isinstance(node, CallExpr) and analysis.calls.effect(node).reaches_further:
            return False
        if isinstance(node, NameExpr) and node in index.targets:
            if index.variable(node) in path.variables():
                return False
        elif isinstance(node, NameExpr):
            variable, steps = index.variable(node), split(end_of_chain(node, index), index)[1]
            if variable is not path.root:
                if analysis.events(index.unit(node)).changes.may_reach(variable, path):
                    return False
            elif not _are_other_fields(node, steps, path, analysis):
                return False
    return True


def _are_other_fields(root: NameExpr, steps: tuple[object, ...], path: Path, analysis: Analysis) -> bool:
    expr: Expression = root
    for own, other in zip(steps, path.steps, strict=False):
        if own != other:
            return any(own in message.fields for message in analysis.messages(expr))
        parent = analysis.index.parent(expr)
        assert isinstance(parent, Expression)
        expr = parent
    return False


def _sources(statement: Node, path: Path, analysis: Analysis) -> Iterator[Expression]:
    """What a statement copies to the path, or loops over."""
    if isinstance(statement, nodes.ForStmt):
        yield statement.expr
    elif isinstance(statement, nodes.ExpressionStmt):
        for copy in operations_at(statement.expr, analysis):
            holder = (
                path_of(copy.holder, analysis.index) if isinstance(copy, CopyIn) and copy.holder else None
            )
            if isinstance(copy, CopyIn) and holder and path.steps_to(holder) is not None:
                yield copy.source


def _is_emptied(expr: Expression, path: Path, emptied: Empty, analysis: Analysis) -> bool:
    index = analysis.index
    if expr not in index.places or expr in index.targets:
        return False
    if path_of(expr, index) == path:
        return analysis.readings.is_stable(expr)
    if emptied.detaches or any(len(variable.bindings) > 1 for variable in path.variables()):
        return False
    value = analysis.reaching.value_of(expr) if isinstance(expr, NameExpr) else None
    if isinstance(value, nodes.GeneratorExpr):
        value = value.sequences[0]
    elif isinstance(value, CallExpr) and value.args and sole(analysis.resolve(value.callee)) in _LAZY:
        value = value.args[-1]
    if value is None or path_of(value, index) != path:
        return False
    # Clearing the field, or its message, in between would have cut the name loose from it.
    between = index.between(index.statement(value), index.statement(emptied.site))
    calls = (one for one in between if isinstance(one, CallExpr) and one is not emptied.site)
    touches = (touch for call in calls for touch in analysis.calls.effect(call).changes)
    changed = (one.path for touch in touches for one in handles(touch.operand, index, analysis.calls.effect))
    return not any(one.steps_to(path) for one in changed)


def _callback_behind(source: Expression, path: Path, analysis: Analysis) -> CallExpr | None:
    """In `new = convert(old); old.tags.clear(); old.tags.update(new.tags)`, `new` may well be `old`."""
    index = analysis.index
    start, steps = split(source, index)
    value = analysis.reaching.value_of(start) if isinstance(start, NameExpr) else None
    if value is None or not steps or steps != path.steps[-len(steps) :]:
        return None
    call = split(value, index)[0]
    call = call.expr if isinstance(call, nodes.AwaitExpr) else call
    if not isinstance(call, CallExpr) or not isinstance(call.callee, NameExpr):
        return None
    owner = Path(path.root, path.steps[: -len(steps)])
    is_callback = any(isinstance(one.node, nodes.Argument) for one in index.variable(call.callee).bindings)
    given = (one.path for argument in call.args for one in handles(argument, index, analysis.calls.effect))
    users = (index.parent(read) for read in analysis.reaching.reads_of(value) if read in index.places)
    is_compared = any(isinstance(user, nodes.ComparisonExpr) for user in users)
    return call if is_callback and owner in given and not is_compared else None
