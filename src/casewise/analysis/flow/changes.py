"""Where a unit may change objects, and under which names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import CallExpr, Expression

from casewise.analysis.flow.paths import ANY_ITEM, Handle, Path, handles
from casewise.analysis.syntax import calls
from casewise.analysis.syntax.graph import Bound, Graph, Point, Ran, Stored, Suspended
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.syntax.scopes import EACH, Binding, Variable

_MOST_NAMES = 64  # an object with more aliases than this is taken to be any object


class Change(NamedTuple):
    names: list[Handle]  # as written first, then by what that name came from
    is_store: bool  # else the object was only handed to other code


class _Link(NamedTuple):
    holder: Path
    origin: Handle


class Changes:
    """The lists hold the orders of points."""

    def __init__(self, graph: Graph, index: ModuleIndex) -> None:
        self._index = index
        self._links_at: dict[Path, list[_Link]] = defaultdict(list)
        self._links_below: dict[Path, list[_Link]] = defaultdict(list)
        self._names: dict[tuple[Handle, bool], list[Handle] | None] = {}
        self.at: dict[Point, list[Change]] = defaultdict(list)
        self.on: dict[Path, list[int]] = defaultdict(list)
        self.below: dict[Path, list[int]] = defaultdict(list)
        self.on_anything: list[int] = []
        self.too_tangled: set[int] = set()
        for point in graph.points:
            self._add_links(point)
        for point in graph.points:
            if isinstance(point, Suspended):
                self.on_anything.append(point.order)
            elif isinstance(point, Stored):
                self._add(point, handles(point.target, index), is_store=True)
            elif isinstance(point, Ran):
                self._add(point, self._handed_over(point), is_store=False)

    def names(self, handle: Handle, *, with_contents: bool = False) -> list[Handle] | None:
        """A handle and all that it may have come from, in any order of statements; None if too many."""
        if (handle, with_contents) not in self._names:
            self._names[handle, with_contents] = self._find_names(handle, with_contents)
        return self._names[handle, with_contents]

    def may_reach(self, variable: Variable, path: Path) -> bool:
        """Whether the object at a path might be reached through another variable."""
        own = self.names(Handle(path.with_any_items(), True))
        others = self.names(Handle(Path(variable), True), with_contents=True)
        if own is None or others is None:
            return True
        # That both were made from one argument does not lead from one to the other.
        roots = {name.path.root for name in own if name.exact or not self._is_built(path.root)}
        return any(name.path.root in roots for name in others)

    def _is_built(self, variable: Variable) -> bool:
        names = (calls.callee_name(binding.value) if binding.value else "" for binding in variable.bindings)
        return all(name[:1].isupper() for name in names)

    def _find_names(self, handle: Handle, with_contents: bool) -> list[Handle] | None:
        names = [handle]
        used: set[_Link] = set()  # `node = node.child` would go on for ever
        for path, exact in names:
            links = [link for prefix in path.prefixes() for link in self._links_at.get(prefix, ())]
            if with_contents or not exact:
                links += self._links_below.get(path, ())
            for link in links:
                if link not in used:
                    used.add(link)
                    inside = len(link.holder.steps) <= len(path.steps)
                    rest = path.steps[len(link.holder.steps) :] if link.origin.exact else ()
                    names.append(Handle(link.origin.path.then(*rest), exact and inside and link.origin.exact))
                if len(names) > _MOST_NAMES:
                    return None
        return names

    def _add(self, point: Point, changed: Iterable[Handle], is_store: bool) -> None:
        for handle in changed:
            names = self.names(handle, with_contents=not is_store)
            if names is None:
                self.on_anything.append(point.order)
                self.too_tangled.add(point.order)
                return
            self.at[point].append(Change(names, is_store))
            for name in names:
                self.on[name.path].append(point.order)
                for prefix in name.path.prefixes()[:-1]:
                    self.below[prefix].append(point.order)

    def _handed_over(self, point: Ran) -> Iterator[Handle]:
        call = point.expr
        if not isinstance(call, CallExpr):
            yield from handles(call, self._index)
        elif not calls.changes_nothing(call):
            yield from self._receivers(call)
            if not calls.copies_arguments(call) and not calls.keeps_arguments(call):
                for argument in call.args:
                    yield from handles(argument, self._index)

    def _receivers(self, call: CallExpr) -> Iterator[Handle]:
        if not isinstance(call.callee, nodes.SuperExpr):
            yield from handles(calls.receiver(call) or call.callee, self._index)
            return
        for above, _ in self._index.ancestors(call):
            if isinstance(above, nodes.FuncDef) and above.arguments and above in self._index.scopes:
                this = self._index.scopes[above].lookup(above.arguments[0].variable.name)
                yield Handle(Path(this), True)

    def _add_links(self, point: Point) -> None:
        index = self._index
        if isinstance(point, Bound):
            self._link([Handle(Path(point.binding.variable), True)], self._origins(point.binding))
        elif isinstance(point, Stored) and point.value:
            self._link(handles(point.target, index), handles(point.value, index))
        elif isinstance(point, Ran) and isinstance(point.expr, CallExpr) and self._may_keep(point.expr):
            given = [handle for argument in point.expr.args for handle in handles(argument, index)]
            holders = [holder for holder in self._receivers(point.expr) if not holder.path.root.is_global]
            self._link(holders, [Handle(handle.path, False) for handle in given])

    def _may_keep(self, call: CallExpr) -> bool:
        is_statement = isinstance(self._index.parent(call), nodes.ExpressionStmt)
        return is_statement and not calls.changes_nothing(call) and not calls.copies_arguments(call)

    def _origins(self, binding: Binding) -> Iterator[Handle]:
        value: Expression | None = binding.value
        if value is None or (binding.route == (EACH, 0) and calls.callee_name(value) == "enumerate"):
            return
        for path, exact in handles(value, self._index):
            if exact and binding.route == (EACH,):
                yield Handle(path.then(ANY_ITEM), True)
            else:
                yield Handle(path, exact and not binding.route)

    def _link(self, holders: Iterable[Handle], origins: Iterable[Handle]) -> None:
        origins = list(origins)
        for holder, exact in holders if origins else ():
            links = [_Link(holder, Handle(origin.path, origin.exact and exact)) for origin in origins]
            self._links_at[holder] += links
            for prefix in holder.prefixes()[:-1]:
                self._links_below[prefix] += links


def runs_other_code(point: Point) -> bool:
    """Whether something that the unit does not name may have changed."""
    if isinstance(point, Ran):
        return not (isinstance(point.expr, CallExpr) and calls.changes_nothing(point.expr))
    return isinstance(point, Stored | Suspended)
