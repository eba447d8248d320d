"""Which cases are still possible at a point, after the guards and changes that lead to it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from mypy.nodes import CallExpr, Expression, Node

from casewise.analysis.calls import Calls
from casewise.analysis.case_values import CaseValue, CaseValues, Split, combined
from casewise.analysis.effects import Effects
from casewise.analysis.events import Events, tested_at
from casewise.analysis.readings import Reading, Readings
from casewise.analysis.views import ArmValue, MessageView, View
from casewise.flow.conditions import Condition, Test, tests_in
from casewise.flow.paths import Path
from casewise.flow.solver import Solver
from casewise.model.contracts import Part
from casewise.model.driver import Driver
from casewise.syntax.graph import Assumed, Graph, Join, Point, Replay, Stored
from casewise.syntax.scopes import Binding
from casewise.syntax.shapes import is_none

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
        self,
        calls: Calls,
        readings: Readings,
        case_values: CaseValues,
        events: Callable[[Graph], Events],
        driver: Driver,
    ) -> None:
        self.calls = calls
        self.case_values = case_values
        self.driver = driver
        self._readings = readings
        self._events = events
        self._solvers: dict[tuple[Graph, Path, View, bool], _Possible] = {}

    def at(self, point: Point, path: Path, view: View, *, wary: bool = False) -> Fact:
        """With `wary`, any call or store may change what is not in a plain local variable."""
        return self._solver(point.graph, path, view, wary).at(point)

    def split(self, condition: Condition, point: Point, path: Path, view: View) -> Split:
        """What a condition that has been evaluated by this point says of one thing."""
        solver = self._solver(point.graph, path, view, False)
        return solver.split(condition, solver.at(point))[0]

    def _solver(self, graph: Graph, path: Path, view: View, wary: bool) -> _Possible:
        key = (graph, path, view, wary or not isinstance(view, MessageView))
        if key not in self._solvers:
            self._solvers[key] = _Possible(self, self._events(graph), path, view, key[3])
        return self._solvers[key]

    def of(self, value: CaseValue, point: Point, *, wary: bool = False) -> Fact:
        """What is possible of a case value: all that is known of each thing that decides it."""
        possible, guard, exact = value.view.cases.all, None, True
        taken_at, aspects = point, None
        for reading, view in value.holders:
            assert reading.path
            if reading.expr and not self._readings.is_stable(reading.expr):
                exact = False
                break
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
        events = self._events(point.graph)
        tests = (events.tests_of(reading.path) for reading in self._readings.of(expr) if reading.path)
        return any(orders and orders[0] <= point.order for orders in tests)

    def may_be_narrowed(self, value: CaseValue, point: Point) -> bool:
        """Whether any earlier test asks about it. This is quick, and spares following all changes."""
        events = self._events(point.graph)
        for reading, view in value.holders:
            assert reading.path
            if not isinstance(view, MessageView) or len(view.oneof.arms) > _MOST_NAMES_TRIED:
                return True
            asked = [
                events.first_asked.get((reading.path, name)) for name in (view.oneof.name, *view.cases.bits)
            ]
            asked += (
                events.helper_tests[path][0]
                for path in reading.path.prefixes()
                if path in events.helper_tests
            )
            if any(order is not None and order <= point.order for order in asked):
                return True
        return False


class _Possible(Solver[Fact]):
    def __init__(self, facts: Facts, events: Events, path: Path, view: View, wary: bool) -> None:
        self._facts = facts
        self._conditions = events.conditions
        self._path = path
        self._view = view
        self._all = view.cases.all
        self._tests = events.tests_of(path)
        self._test_orders = set(self._tests)
        self._splits: dict[Node, tuple[Split, bool]] = {}
        self._effects = Effects(path, view, wary, events)
        super().__init__([self._tests, *self._effects.orders])

    def branches(self, join: Join) -> list[Point]:
        return [
            branch for branch in join.branches if not self._facts.calls.is_dead_end(branch)
        ] or join.branches

    def fixed(self, point: Point) -> Fact | None:
        if point.dominator is None:
            return Fact(self._all, point)
        if self._effects.may_become(point) == self._all:
            return Fact(self._all, point, None, self._stays_exact(point))
        return None

    def step(self, point: Point, before: Fact) -> Fact:
        if not isinstance(point, Assumed) and (gained := self._effects.may_become(point)):
            return Fact(before.possible | gained, point, before.guard, False)
        test = tested_at(point) if point.order in self._test_orders else None
        if test is None:
            return before
        if test not in self._splits:
            self._splits[test] = self.split(self._conditions[test], before)
        split, understood = self._splits[test]
        possible = before.possible & (
            split.false if isinstance(point, Assumed) and not point.outcome else split.true
        )
        guard = before.guard if possible == before.possible else Guard(test, possible, before.guard)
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
            if gained != self._all:
                gained |= self._effects.may_become(event)
        if not gained:
            # Nothing shows that a `with` ever swallows an exception, and so gets past the guards in it.
            return (
                before._replace(exact=False) if point.managers and any(map(self._bears, events)) else before
            )
        exact = before.exact and before.possible == self._all and all(map(self._is_no_choice, events))
        return Fact(before.possible | gained, point, None if gained == self._all else before.guard, exact)

    def _bears(self, event: Point) -> bool:
        is_idle = self._effects.changes_unseen and not self._effects.may_become(event)
        return event.order in self._test_orders or not is_idle

    def _stays_exact(self, point: Point) -> bool:
        """A fact that is merely forgotten may still hold, so all cases need not be possible after it."""
        is_new = isinstance(point, Binding) or not self._tests or self._tests[0] > point.order
        return is_new and self._is_no_choice(point)

    def _is_no_choice(self, point: Point) -> bool:
        """Whether the code at a point does not itself pick the case, as a store or a constructor does."""
        if isinstance(point, Binding):
            value = point.whole_value
            return not (isinstance(value, CallExpr) and any(value.arg_names))
        return not isinstance(point, Stored)

    def split(self, whole: Condition, before: Fact) -> tuple[Split, bool]:
        """Also whether we understand all that the condition says of this thing."""
        splits: dict[Test, Split] = {}
        understood = True
        for test in tests_in(whole):
            for reading in self._facts.case_values.readings(test.subject):
                if test.operator == "given" and (told := self._told_by_helper(test, reading, before)):
                    splits[test], understood = told[0], understood and told[1]
                elif reading.path == self._path and self._is_current(reading, before):
                    view = self._facts.case_values.through(self._view, reading.aspects)
                    if isinstance(view, ArmValue):
                        understood = False
                        # Code that has just set one arm may be about to clear another.
                        if not isinstance(before.changed_at, Stored | Join | Replay) and (
                            hint := self._facts.case_values.split(test, view)
                        ):
                            splits[test] = hint
                    elif split := view and self._facts.case_values.split(test, view):
                        splits[test] = split
                    elif not self._is_beside_the_point(test, reading, view):
                        understood = False
        return combined(whole, self._all, splits), understood

    def _told_by_helper(self, test: Test, reading: Reading, before: Fact) -> tuple[Split, bool] | None:
        facts, call = self._facts, test.node
        steps = reading.path.steps_to(self._path) if reading.path else None
        if steps is None or (steps and reading.aspects) or not all(isinstance(step, str) for step in steps):
            return None
        invocation = facts.calls.invocation(call) if isinstance(call, Expression) else None
        parameter = invocation.parameter_of(test.subject) if invocation else None
        view = facts.case_values.through(self._view, reading.aspects)
        if not (invocation and parameter and view and self._is_current(reading, before)):
            return None
        contract = facts.driver.case_contract(invocation.function.ref, Part(parameter, steps), view.key)
        if contract is None:
            return None
        if facts.calls.is_for_effect(call):  # all that is known is that it returned
            return Split(contract.if_true | contract.if_false, self._all), contract.is_exact
        is_decided = not contract.if_true & contract.if_false & self._view.cases.known
        return Split(contract.if_true, contract.if_false), contract.is_exact and is_decided

    def _is_current(self, reading: Reading, before: Fact) -> bool:
        return self.at(reading.at).changed_at is before.changed_at

    def _is_beside_the_point(self, test: Test, reading: Reading, view: View | None) -> bool:
        """A test of another oneof, or of whether the value is there at all."""
        if view is None:
            operand = self._facts.case_values.operand(reading.aspects[0])
            return isinstance(self._view, MessageView) and operand is not None
        return test.operator == "truthy" or is_none(test.other)


def _is_later(guard: Guard | None, other: Guard) -> bool:
    return guard is not None and (guard.test.line, guard.test.column) > (other.test.line, other.test.column)
