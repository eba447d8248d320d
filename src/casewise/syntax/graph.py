"""A function's control flow, as points that each follow earlier ones.

There are no back edges: a `Replay` stands for whatever a stretch of code may have done.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mypy.nodes import Expression, Node

# The steps from an expression to what a target gets of it. A number is a position in a tuple.
Route = tuple[int | str, ...]
EACH = "each"  # what a loop gives
ENTERED = "entered"  # what `with` gives
CAUGHT = "caught"  # what `except` gives
SOMEHOW = "somehow"


class Graph:
    def __init__(self) -> None:
        self.points: list[Point] = []

    def join(self, entry: Point, *branches: Point) -> Point:
        """Where branches that parted at `entry` meet again."""
        live = [branch for branch in branches if not isinstance(branch, Unreachable)]
        if len(live) > 1:
            return Join(entry, live)
        return live[0] if live else Unreachable(self)


class Point:
    __slots__ = ("_depth", "_far", "_near", "dominator", "graph", "order")

    def __init__(self, graph: Graph, dominator: Point | None = None, *, skippable: bool = True) -> None:
        self.graph = graph
        self.order = len(graph.points)
        graph.points.append(self)
        self.dominator = dominator  # every path here went through it
        # Skew-binary jump pointers, which make `earliest_since` logarithmic.
        self._near = near = dominator if skippable else None
        self._far: Point | None = near
        self._depth: int = near._depth + 1 if near else 0
        if (
            near
            and (far := near._far)
            and far._far
            and near._depth - far._depth == far._depth - far._far._depth
        ):
            self._far = far._far

    def earliest_since(self, order: int) -> Point:
        """The first dominator that is no older than `order`, within the innermost loop."""
        point = self
        while point._near and point._near.order >= order:
            point = point._far if point._far and point._far.order >= order else point._near
        return point

    def comes_through(self, other: Point) -> bool:
        """Whether every path here goes through another point."""
        point = self.earliest_since(other.order)
        while point.dominator and point.dominator.order >= other.order:  # out of a loop
            point = point.dominator.earliest_since(other.order)
        return point is other

    def dominators(self) -> Iterator[Point]:
        point: Point | None = self
        while point:
            yield point
            point = point.dominator


class Unreachable(Point):
    __slots__ = ()


class Assumed(Point):
    """A test, or a pattern, has come out one way."""

    __slots__ = ("outcome", "test")

    def __init__(self, before: Point, test: Node, outcome: bool) -> None:
        Point.__init__(self, before.graph, before)
        self.test = test
        self.outcome = outcome


class Ran(Point):
    """Other code has run: a call, a context manager, or the iterator of a loop."""

    __slots__ = ("expr",)

    def __init__(self, before: Point, expr: Expression) -> None:
        Point.__init__(self, before.graph, before)
        self.expr = expr


class Stored(Point):
    """An attribute or an item has been assigned or deleted."""

    __slots__ = ("route", "target", "value")

    def __init__(self, before: Point, target: Expression, value: Expression | None, route: Route) -> None:
        Point.__init__(self, before.graph, before)
        self.target = target
        self.value = value
        self.route = route


class Suspended(Point):
    """After `await` or `yield`, during which anything may have happened."""

    __slots__ = ()


class Join(Point):
    __slots__ = ("branches",)

    def __init__(self, entry: Point, branches: list[Point]) -> None:
        Point.__init__(self, entry.graph, entry)
        self.branches = branches


class Replay(Point):
    """Any part of a stretch of code may have run: a loop's body at its head, a `try` at its handlers."""

    __slots__ = ("is_loop", "managers", "stretch")

    def __init__(
        self, before: Point, stretch: range | None = None, managers: Sequence[Expression] = ()
    ) -> None:
        self.managers = managers  # of a `with`: this point is reached only if one swallows an exception
        self.is_loop = stretch is None  # its stretch lies ahead, and is filled in later
        Point.__init__(self, before.graph, before, skippable=not self.is_loop)
        self.stretch = stretch or range(0)
