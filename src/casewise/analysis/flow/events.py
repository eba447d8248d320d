"""The points of one unit that bear on case values, sorted by what they bear on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from mypy.nodes import Expression, Node, StrExpr

from casewise.analysis.flow.changes import Changes, runs_other_code
from casewise.analysis.flow.conditions import Condition, tests_in
from casewise.analysis.flow.paths import Path
from casewise.analysis.flow.readings import Reading
from casewise.analysis.syntax.graph import Assumed, Graph
from casewise.analysis.syntax.index import ModuleIndex


class Events:
    def __init__(
        self,
        graph: Graph,
        index: ModuleIndex,
        condition: Callable[[Node], Condition],
        readings: Callable[[Expression], list[Reading]],
    ) -> None:
        self.graph = graph
        self._index = index
        self.conditions: dict[Node, Condition] = {}
        self.tests: dict[Path, list[int]] = defaultdict(list)
        # The first test of a message that asks about a name; under None, about one that is no literal.
        self.first_asked: dict[tuple[Path | None, str | None], int] = {}
        paths: dict[Node, set[Path]] = {}
        for point in graph.points:
            if not isinstance(point, Assumed):
                continue
            if point.test not in paths:
                self.conditions[point.test] = whole = condition(point.test)
                found = [reading for test in tests_in(whole) for reading in readings(test.subject)]
                paths[point.test] = {reading.path for reading in found if reading.path}
                for reading in found:
                    self.first_asked.setdefault((reading.path, _name_asked(reading)), point.order)
            for path in paths[point.test]:
                self.tests[path].append(point.order)

    @cached_property
    def changes(self) -> Changes:
        return Changes(self.graph, self._index)

    @cached_property
    def other_code(self) -> list[int]:
        return [point.order for point in self.graph.points if runs_other_code(point)]


def _name_asked(reading: Reading) -> str | None:
    operand = reading.aspects[0].operand if reading.aspects else None
    return operand.value if isinstance(operand, StrExpr) else None
