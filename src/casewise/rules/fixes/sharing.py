"""What makes copying into a field differ from assigning it."""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import CallExpr, Expression, ForStmt, MemberExpr, NameExpr, Node, WhileStmt

from casewise.analysis.engine import Analysis
from casewise.flow.handles import handles
from casewise.flow.paths import Path, path_of, split
from casewise.model.values import ClassOf, sole
from casewise.syntax.index import ModuleIndex
from casewise.syntax.scopes import Variable
from casewise.syntax.usage import call_of, end_of_chain


def may_share(target: Expression, value: Expression, analysis: Analysis) -> bool:
    """Whether emptying the target may change the value, as in `order.lines = cheapest(order)`."""
    written, read = set(_aliases(target, analysis)), set(_paths_read(value, analysis.index))
    if any(_overlap(one, other) for one in written for other in read):
        return True
    return any(one.root.is_global for one in written) and _calls_own_code(value, analysis)


def is_still_empty(target: MemberExpr, analysis: Analysis) -> bool:
    """Whether its message has just been made, and nothing can have filled the field since."""
    index = analysis.index
    start, path = split(target, index)[0], path_of(target, index)
    made = analysis.reaching.value_of(start) if isinstance(start, NameExpr) else None
    if (
        not path
        or not isinstance(made, CallExpr)
        or not isinstance(sole(analysis.resolve(made.callee)), ClassOf)
    ):
        return False
    if None in made.arg_names or path.steps[0] in made.arg_names:
        return False
    if _loops_around(target, index) != _loops_around(made, index):
        return False
    earlier = (read for read in index.all_reads(path.root) if _start(read) < _start(start))
    return not any(_overlap(path.with_any_items(), _path_through(read, index)) for read in earlier)


def is_changed_later(value: Expression, analysis: Analysis) -> bool:
    """In `order.card = card; card.number = n`, the author expects the order to get the number."""
    index = analysis.index
    if not isinstance(value, NameExpr) or value not in index.variables:
        return False
    bindings = set(analysis.reaching.seen_by(value).bindings)
    start = _start(value)
    for read in index.variable(value).reads:
        if _start(read) > start and (end := end_of_chain(read, index)) is not read:
            call = call_of(end, index)
            is_write = end in index.stores or (call and not analysis.calls.effect(call).changes_nothing)
            if is_write and not bindings.isdisjoint(analysis.reaching.seen_by(read).bindings):
                return True
    return False


def _loops_around(node: Node, index: ModuleIndex) -> list[Node]:
    return [above for above, _ in index.ancestors(node) if isinstance(above, ForStmt | WhileStmt)]


def _aliases(target: Expression, analysis: Analysis) -> Iterator[Path]:
    """The ways to the target, and to what its variables were taken from."""
    pending, seen = [target], set[Variable]()
    for expr in pending:
        for handle in handles(expr, analysis.index, analysis.calls.effect):
            yield handle.path
            pending += _values_once(handle.path.root, seen)


def _paths_read(value: Expression, index: ModuleIndex) -> Iterator[Path]:
    pending, seen = [value], set[Variable]()
    for expr in pending:
        for name in index.descendants(expr):
            if isinstance(name, NameExpr) and name in index.variables:
                yield _path_through(name, index)
                pending += _values_once(index.variable(name), seen)


def _values_once(variable: Variable, seen: set[Variable]) -> list[Expression]:
    values = [] if variable in seen else [one.value for one in variable.bindings if one.value]
    seen.add(variable)
    return values


def _path_through(name: NameExpr, index: ModuleIndex) -> Path:
    """`a.b` for the `a` of `a.b`, and of `a.b.method()`."""
    end = end_of_chain(name, index)
    steps = split(end, index)[1]
    return Path(index.variable(name), steps[:-1] if call_of(end, index) else steps).with_any_items()


def _overlap(one: Path, other: Path) -> bool:
    return one.steps_to(other) is not None or other.steps_to(one) is not None


def _calls_own_code(value: Expression, analysis: Analysis) -> bool:
    """Whether it calls a function of the project, which may read a global that it is not given."""
    calls = (part for part in analysis.index.descendants(value) if isinstance(part, CallExpr))
    return any(analysis.calls.invocation(call) or not analysis.calls.effect(call).is_known for call in calls)


def _start(node: Node) -> tuple[int, int]:
    return node.line, node.column
