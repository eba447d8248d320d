"""Which cases are still possible at a point, after the guards and changes that lead to it."""

from __future__ import annotations

from typing import NamedTuple

from mypy import nodes
from mypy.nodes import CallExpr, Expression, Node
from mypy.patterns import Pattern

from casewise.analysis.case_values import CaseValue, CaseValues, Split, combined
from casewise.analysis.driver import Driver
from casewise.analysis.effects import Effects
from casewise.analysis.flow.conditions import Condition, Test, condition, pattern_condition, tests_in
from casewise.analysis.flow.events import Events
from casewise.analysis.flow.paths import Path
from casewise.analysis.flow.reaching import Reaching
from casewise.analysis.flow.readings import Reading
from casewise.analysis.flow.solver import Solver
from casewise.analysis.syntax.graph import Assumed, Bound, Graph, Join, Point, Ran, Replay, Stored
from casewise.analysis.syntax.index import ModuleIndex
from casewise.analysis.views import MessageView, View

_MOST_NAMES_TRIED = 30


class Guard(NamedTuple):
    test: Node
    leaves: int
    earlier: Guard | None


class Fact(NamedTuple):
    possible: int
    changed_at: Point  # where two facts agree on this, they speak of the same state of the object
    guard: Guard | None = None  # the latest test that narrowed it
    exact: bool = True  # nothing that we cannot follow may have ruled out more


class Facts:
    def __init__(
        self, index: ModuleIndex, reaching: Reaching, case_values: CaseValues, driver: Driver
    ) -> None:
        self.index = index
        self.case_values = case_values
        self._reaching = reaching
        self._driver = driver
        self._events: dict[Graph, Events] = {}
        self._solvers: dict[tuple[Graph, Path, View, bool], _Possible] = {}
        self._dead_ends: dict[Point, bool] = {}

    def events(self, graph: Graph) -> Events:
        if graph not in self._events:
            self._events[graph] = Events(graph, self.index, self.condition, self.case_values.readings)
        return self._events[graph]

    def condition(self, test: Node) -> Condition:
        statement = self.index.parent(test)
        if isinstance(test, Pattern) and isinstance(statement, nodes.MatchStmt):
            return pattern_condition(statement.subject, test)
        assert isinstance(test, Expression)
        return condition(test, self._reaching)

    def at(self, point: Point, path: Path, view: View, *, wary: bool = False) -> Fact:
        """With `wary`, any call or store may change what is not in a plain local variable."""
        key = (point.graph, path, view, wary or not isinstance(view, MessageView))
        if key not in self._solvers:
            self._solvers[key] = _Possible(self, self.events(point.graph), path, view, key[3])
        return self._solvers[key].at(point)

    def of(self, value: CaseValue, point: Point, *, wary: bool = False) -> Fact:
        """What is possible of a case value: all that is known of each thing that decides it."""
        possible, guard, exact = value.view.cases.all, None, True
        taken_at, aspects = point, None
        for reading, view in value.holders:
            assert reading.path
            # A name for a message, unlike one for a case, shows what the message holds later on.
            if reading.aspects != aspects or not (reading.is_pieced or isinstance(view, MessageView)):
                taken_at, aspects = reading.at, reading.aspects
            named, taken, now = (
                self.at(at, reading.path, view, wary=wary) for at in (reading.at, taken_at, point)
            )
            if named.changed_at is not taken.changed_at:
                exact = False
                continue
            fact = now if now.changed_at is taken.changed_at else taken
            if possible & ~fact.possible and (guard is None or _is_later(fact.guard, guard)):
                guard = fact.guard
            possible &= fact.possible
            exact &= fact.exact
        return Fact(possible, point, guard, exact)

    def follows_a_test(self, expr: Expression, point: Point) -> bool:
        """Whether some test of it, or of what it was read from, comes before a point."""
        tests = self.events(point.graph).tests
        paths = (reading.path for reading in self.case_values.readings(expr))
        return any(path in tests and tests[path][0] <= point.order for path in paths if path)

    def may_be_narrowed(self, value: CaseValue, point: Point) -> bool:
        """A quick test, which spares following the changes of a function: is it asked about earlier?"""
        first_asked = self.events(point.graph).first_asked
        for reading, view in value.holders:
            if not isinstance(view, MessageView) or len(view.oneof.arms) > _MOST_NAMES_TRIED:
                return True
            names = [view.oneof.name, *view.cases.bits]
            if any(first_asked.get((reading.path, name), point.order + 1) <= point.order for name in names):
                return True
        return False

    def is_dead_end(self, point: Point) -> bool:
        """Whether the way to a point ends in a call that never returns."""
        if point not in self._dead_ends:
            ends = [point]
            for end in ends:
                if isinstance(end, Join) and end not in self._dead_ends:
                    ends += end.branches
            for end in reversed(ends):
                if isinstance(end, Join):
                    self._dead_ends[end] = all(self._dead_ends[branch] for branch in end.branches)
                else:
                    self._dead_ends[end] = self._never_returns(end)
        return self._dead_ends[point]

    def _never_returns(self, point: Point) -> bool:
        call = point.expr if isinstance(point, Ran) else None
        if not isinstance(call, CallExpr):
            return False
        return isinstance(self.index.parent(call), nodes.ExpressionStmt) and self._driver.never_returns(call)


class _Possible(Solver[Fact]):
    def __init__(self, facts: Facts, events: Events, path: Path, view: View, wary: bool) -> None:
        self._facts = facts
        self._conditions = events.conditions
        self._path = path
        self._view = view
        self._all = view.cases.all
        self._tests = events.tests.get(path, [])
        self._test_orders = set(self._tests)
        self._splits: dict[Node, tuple[Split, bool]] = {}
        self._effects = Effects(path, view, wary, events)
        super().__init__([self._tests, *self._effects.orders])

    def branches(self, join: Join) -> list[Point]:
        return [branch for branch in join.branches if not self._facts.is_dead_end(branch)] or join.branches

    def fixed(self, point: Point) -> Fact | None:
        if point.dominator is None:
            return Fact(self._all, point)
        if self._effects.may_become(point) == self._all:
            return Fact(self._all, point, None, self._stays_exact(point))
        return None

    def step(self, point: Point, before: Fact) -> Fact:
        if not isinstance(point, Assumed):
            gained = self._effects.may_become(point)
            return Fact(before.possible | gained, point, before.guard, False) if gained else before
        if point.order not in self._test_orders:
            return before
        if point.test not in self._splits:
            self._splits[point.test] = self._split(point.test, before)
        split, understood = self._splits[point.test]
        possible = before.possible & (split.true if point.outcome else split.false)
        guard = before.guard if possible == before.possible else Guard(point.test, possible, before.guard)
        return Fact(possible, before.changed_at, guard, before.exact and understood)

    def merge(self, join: Join, states: list[Fact]) -> Fact:
        live = [state for state in states if state.possible] or states
        possible = 0
        for state in live:
            possible |= state.possible
        first = live[0]
        guard = first.guard
        while guard and possible & ~guard.leaves:
            guard = guard.earlier
        if first.guard and possible != (guard.leaves if guard else self._all):
            guard = Guard(first.guard.test, possible, guard)
        unchanged = all(state.changed_at is first.changed_at for state in live)
        return Fact(possible, first.changed_at if unchanged else join, guard, all(s.exact for s in live))

    def replay(self, point: Replay, before: Fact, events: list[Point]) -> Fact:
        gained = self._all if point.is_loop and self._effects.changes_unseen else 0
        for event in events:
            gained |= self._effects.may_become(event)
        if not gained:
            return before
        exact = before.exact and before.possible == self._all and all(map(self._is_no_choice, events))
        return Fact(before.possible | gained, point, None if gained == self._all else before.guard, exact)

    def _stays_exact(self, point: Point) -> bool:
        """A fact that is merely forgotten may still hold, so all cases need not be possible after it."""
        is_new = isinstance(point, Bound) or not self._tests or self._tests[0] > point.order
        return is_new and self._is_no_choice(point)

    def _is_no_choice(self, point: Point) -> bool:
        """Whether the code at a point does not itself pick the case, as a store or a constructor does."""
        if isinstance(point, Bound):
            value = point.binding.whole_value
            return not (isinstance(value, CallExpr) and any(value.arg_names))
        return not isinstance(point, Stored)

    def _split(self, node: Node, before: Fact) -> tuple[Split, bool]:
        whole = self._conditions[node]
        splits: dict[Test, Split] = {}
        understood = True
        for test in tests_in(whole):
            for reading in self._facts.case_values.readings(test.subject):
                if reading.path == self._path and self._is_current(reading, before):
                    view = self._facts.case_values.through(self._view, reading.aspects)
                    if split := view and self._facts.case_values.split(test, view):
                        splits[test] = split
                    elif not self._is_beside_the_point(test, reading, view):
                        understood = False
        return combined(whole, self._all, splits), understood

    def _is_current(self, reading: Reading, before: Fact) -> bool:
        return self.at(reading.at).changed_at is before.changed_at

    def _is_beside_the_point(self, test: Test, reading: Reading, view: View | None) -> bool:
        """A test of another oneof, or of whether the value is there at all."""
        if view is None:
            operand = self._facts.case_values.operand(reading.aspects[0])
            return isinstance(self._view, MessageView) and operand is not None
        other = test.other
        return test.operator == "truthy" or (isinstance(other, nodes.NameExpr) and other.name == "None")


def _is_later(guard: Guard | None, other: Guard) -> bool:
    return guard is not None and guard.test.line > other.test.line
