"""Works out what a function does about the cases of something that it is given, by running the usual
facts on it.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import Expression, FuncDef, MemberExpr, Node

from casewise.analysis.contracts import parameters_of
from casewise.analysis.effects import last_field, leads_to_scalar
from casewise.analysis.engine import Analysis
from casewise.analysis.facts import Fact
from casewise.analysis.operations import is_condition
from casewise.analysis.views import MessageView, View
from casewise.flow.paths import Path, split
from casewise.model.contracts import CaseContract, Part, ViewKey
from casewise.model.values import Ref
from casewise.schema.enums import UNKNOWN
from casewise.syntax.graph import Assumed, Point, Replay
from casewise.syntax.shapes import is_boolean, literal
from casewise.syntax.usage import call_of, end_of_chain, function_around


def case_contract_of(function: FuncDef, analysis: Analysis, part: Part, key: ViewKey) -> CaseContract | None:
    variables = {name: variable for variable, name in parameters_of(function, analysis).items()}
    view, body = analysis.views.by_key(key), analysis.index.body(function)
    if view is None or body.yields or part.parameter not in variables:
        return None
    return _Reader(function, Path(variables[part.parameter], part.steps), view, analysis).contract()


class _Reader:
    def __init__(self, function: FuncDef, path: Path, view: View, analysis: Analysis) -> None:
        self._function = function
        self._path = path
        self._view = view
        self._analysis = analysis
        self._index = analysis.index
        self._entry = path.root.bindings[0]

    def contract(self) -> CaseContract:
        analysis, body = self._analysis, self._index.body(self._function)
        exits: list[tuple[Point, Expression | None]] = [
            (self._index.exits[one], one.expr) for one in body.returns
        ]
        if not analysis.calls.is_dead_end(body.end):
            exits.append((body.end, None))
        if_true = if_false = 0
        is_exact = True
        for point, result in exits:
            fact = self._at_entry(point)
            possible = true = false = fact.possible if fact else self._view.cases.all
            constant = literal(result) if result else None
            if constant is not UNKNOWN:
                true, false = (possible, 0) if constant else (0, possible)
            elif fact and result:
                says = analysis.facts.split(analysis.conditions.of(result), point, self._path, self._view)
                true, false = possible & says.true, possible & says.false
            if_true, if_false = if_true | true, if_false | false
            is_exact &= fact is not None and fact.exact
        if not isinstance(self._view, MessageView):
            return CaseContract(if_true, if_false, is_exact)
        reads: dict[str, int] = {}
        mentions = 0
        for arm, mask, is_sure in self._uses():
            mentions |= self._view.cases.bits[arm] if arm else self._view.cases.all
            if arm and is_sure:
                reads[arm] = reads.get(arm, 0) | mask
        return CaseContract(if_true, if_false, is_exact, tuple(sorted(reads.items())), mentions)

    def _at_entry(self, point: Point) -> Fact | None:
        """What is known at a point, if that is still about what the caller passed."""
        fact = self._analysis.facts.at(point, self._path, self._view)
        return fact if fact.changed_at is self._entry else None

    def _uses(self) -> Iterator[tuple[str | None, int, bool]]:
        """Each arm that is used, the cases in which it is, and whether it is sure to be read then."""
        assert isinstance(self._view, MessageView)
        analysis, arms = self._analysis, self._view.oneof.arms
        for node in self._index.unit_of_body(self._function).nodes:
            if isinstance(node, MemberExpr) and node.name in arms and self._is_the_message(node.expr):
                fact = self._at_entry(self._index.point(node))
                is_sure = fact is not None and self._is_plain_read(node) and self._depends_only_on_cases(node)
                yield node.name, fact.possible if fact else 0, is_sure
            elif isinstance(node, nodes.CallExpr | MemberExpr) and (
                invocation := analysis.calls.invocation(node)
            ):
                for parameter, given in invocation.arguments.items():
                    yield from self._uses_by_helper(node, invocation.function.ref, parameter, given)

    def _uses_by_helper(
        self, call: Expression, helper: Ref, parameter: str, given: Expression
    ) -> Iterator[tuple[str | None, int, bool]]:
        paths = (one.path for one in self._analysis.readings.of(given) if one.path and not one.aspects)
        steps = next((steps for path in paths if (steps := path.steps_to(self._path)) is not None), None)
        if steps is None:
            return
        inner = self._analysis.driver.case_contract(helper, Part(parameter, steps), self._view.key)
        if inner is None:
            yield None, 0, False
            return
        fact = self._at_entry(self._index.point(call))
        is_sure = (
            fact is not None
            and self._depends_only_on_cases(call)
            and not self._analysis.calls.in_assertion(call)
        )
        yield from ((arm, 0, False) for arm in self._view.cases.names(inner.mentions) if arm)
        yield from ((arm, mask & fact.possible, is_sure) for arm, mask in inner.reads if fact)

    def _is_the_message(self, expr: Expression) -> bool:
        return any(one.path == self._path and not one.aspects for one in self._analysis.readings.of(expr))

    def _is_plain_read(self, arm: MemberExpr) -> bool:
        """Whether it reads a scalar for its value. `if order.email` only asks whether there is one."""
        assert isinstance(self._view, MessageView)
        analysis, index = self._analysis, self._index
        end = end_of_chain(arm, index)
        steps = split(end, index)[1][len(split(arm, index)[1]) :]
        steps = steps[:-1] if call_of(end, index) else steps
        field = self._view.oneof.message.fields[arm.name]
        last = last_field(field, steps)
        if (
            end in index.stores
            or last is None
            or last.has_declared_default
            or not leads_to_scalar(field, steps)
        ):
            return False
        uses: list[Expression] = [end, *analysis.reaching.reads_of(end)]
        return not any(self._is_tested(use) or analysis.calls.in_assertion(use) for use in uses)

    def _is_tested(self, value: Expression) -> bool:
        user = self._index.parent(value)
        is_compared = isinstance(user, nodes.ComparisonExpr)
        return is_compared or is_boolean(user) or is_condition(value, self._analysis)

    def _depends_only_on_cases(self, node: Node) -> bool:
        """Whether every call gets there, given the right case: no other test, loop or handler stands
        in the way.
        """
        if function_around(node, self._index) is not self._function:
            return False
        point = self._index.point(node)
        own = set(self._analysis.events(point.graph).tests_of(self._path))
        for before in point.dominators():
            if isinstance(before, Replay) or (isinstance(before, Assumed) and before.order not in own):
                return False
        fact = self._at_entry(point)
        return fact is not None and fact.exact and not self._may_leave_before(point, own)

    def _may_leave_before(self, point: Point, own: set[int]) -> bool:
        """`if a: if b: return` leaves no trace among the dominators of what follows."""
        returns = self._index.body(self._function).returns
        earlier = (self._index.point(one) for one in returns if self._index.point(one).order < point.order)
        tests = (before for exit in earlier for before in exit.dominators() if isinstance(before, Assumed))
        return any(test.order not in own for test in tests)
