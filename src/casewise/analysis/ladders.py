"""Recognises a run of `if` and `elif` that goes through the cases of one value."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mypy import nodes
from mypy.nodes import Expression, IfStmt, Node, Statement

from casewise.analysis.blanks import rungs_of
from casewise.analysis.case_values import CaseValue, combined
from casewise.analysis.engine import Analysis
from casewise.analysis.operations import operations_at
from casewise.analysis.views import Answer, Cases
from casewise.flow.conditions import Test, tests_in
from casewise.model.operations import ClaimHandled
from casewise.model.values import Member
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import Oneof, ProtoEnum
from casewise.syntax.graph import Point
from casewise.syntax.shapes import is_none
from casewise.syntax.usage import whole_condition

Ending = Literal["raises", "returns None"]


class Ladder(NamedTuple):
    value: CaseValue
    rungs: list[IfStmt]
    handled: int  # the cases that some rung may take
    rest: list[Statement]  # what runs if none does: the `else`, or what follows in the block
    has_else: bool


def possible_cases(value: CaseValue, point: Point, analysis: Analysis) -> int:
    """The cases that surely can get here."""
    cases = value.view.cases
    fact = analysis.facts.of(value, point, wary=True)
    if not fact.exact or value.is_constant:
        return 0
    among = cases.known if value.among is None else sum(cases.bits.get(name, 0) for name in value.among)
    unsure = cases.source.unsure if isinstance(cases.source, PythonEnum) else ()
    return fact.possible & among & ~value.view.raises_in & ~sum(cases.bits[name] for name in unsure)


def idle_cases(cases: Cases) -> int:
    """Those that need no branch: "not set", null and deprecated arms, and the zero of a protobuf enum."""
    source = cases.source
    if isinstance(source, Oneof):
        fields = (source.message.fields[arm].proto for arm in source.arms)
        idle = (one for one in fields if one.options.deprecated or one.type_name.endswith(".NullValue"))
        return cases.unset | sum(cases.bits[one.name] for one in idle)
    return cases.bits.get(source.cases.get(0, ""), 0) if isinstance(source, ProtoEnum) else 0


def following(statement: Statement, analysis: Analysis) -> list[Statement]:
    block = analysis.index.parent(statement)
    return block.body[block.body.index(statement) + 1 :] if isinstance(block, nodes.Block) else []


def stops(statement: Statement, analysis: Analysis) -> bool:
    call = statement.expr if isinstance(statement, nodes.ExpressionStmt) else None
    return isinstance(statement, nodes.RaiseStmt) or (
        isinstance(call, nodes.CallExpr) and analysis.calls.never_returns(call)
    )


def refuses(statements: list[Statement], analysis: Analysis) -> bool:
    """Whether the statements only raise. `assert_never` does not count: it claims that no case is left."""
    last = statements[-1] if statements else None
    if last is None or len(statements) > 2 or not stops(last, analysis):
        return False
    operations = operations_at(last.expr, analysis) if isinstance(last, nodes.ExpressionStmt) else []
    is_plain = all(isinstance(one, nodes.ExpressionStmt | nodes.AssignmentStmt) for one in statements[:-1])
    return is_plain and not any(isinstance(operation, ClaimHandled) for operation in operations)


def ending_of(ladder: Ladder, analysis: Analysis) -> Ending | None:
    """What becomes of a case that no rung takes; None if some code deals with it, or none need to."""
    ends = [rung.body[0].body[-1] for rung in ladder.rungs]
    all_leave = all(
        isinstance(end, nodes.ReturnStmt | nodes.ContinueStmt) or stops(end, analysis) for end in ends
    )
    if not ladder.has_else and not all_leave:
        return None
    if refuses(ladder.rest, analysis):  # where every rung raises, so does the rest, as one more of them
        return None if all(stops(end, analysis) for end in ends) else "raises"
    rest = [one for one in ladder.rest if not _only_logs(one, analysis)]
    block = analysis.index.parent(ladder.rungs[0])
    is_last = block in analysis.index.places and isinstance(analysis.index.parent(block), nodes.FuncDef)
    gives_none = is_last and not rest and not ladder.has_else
    if len(rest) == 1 and isinstance(rest[0], nodes.ReturnStmt):
        gives_none = is_none(rest[0].expr)
    return "returns None" if gives_none and any(isinstance(end, nodes.ReturnStmt) for end in ends) else None


def is_mapping(ladder: Ladder, analysis: Analysis) -> bool:
    """Whether each rung only returns a member."""
    firsts = (rung.body[0].body[0] for rung in ladder.rungs)
    results = (one.expr if isinstance(one, nodes.ReturnStmt) else None for one in firsts)
    return all(result and isinstance(analysis.resolver.constant(result), Member) for result in results)


def _only_logs(statement: Statement, analysis: Analysis) -> bool:
    call = statement.expr if isinstance(statement, nodes.ExpressionStmt) else None
    if not isinstance(call, nodes.CallExpr) or analysis.calls.invocation(call) or stops(statement, analysis):
        return False
    return analysis.calls.effect(call).changes_nothing


def ladder_ending_in(test: Node, analysis: Analysis) -> Ladder | None:
    index = analysis.index
    whole = whole_condition(test, index)
    first = index.parent(whole)
    block = index.parent(first) if isinstance(first, IfStmt) else None
    if isinstance(block, IfStmt):  # the index has each `elif` as a child of the first `if`
        first, block = block, index.parent(block)
    if not isinstance(first, IfStmt) or not isinstance(block, nodes.Block):
        return None
    rungs = rungs_of(first)
    last, at = rungs[-1], block.body.index(first)
    found = next(_values_in(last.expr[0], analysis), None) if last.expr[0] is whole else None
    if found is None:
        return None
    value, after = found[1], block.body[at + 1 :]
    if not last.else_body and after and _taken_by(after[0], value, analysis):
        return None
    handled = _taken_by(first, value, analysis)
    for earlier in reversed(block.body[:at] if handled else []):
        if not (isinstance(earlier, IfStmt) and (taken := _taken_by(earlier, value, analysis))):
            break
        if rungs_of(earlier)[-1].else_body:
            break
        rungs[:0], handled = rungs_of(earlier), handled | taken
    rest = last.else_body.body if last.else_body else after
    return Ladder(value, rungs, handled, rest, last.else_body is not None) if handled else None


def _values_in(condition: Expression, analysis: Analysis) -> Iterator[tuple[Test, CaseValue]]:
    for test in tests_in(analysis.conditions.of(condition)):
        values = analysis.case_values.of(test.subject) if test.operator not in ("given", "unknown") else []
        if len(values) == 1 and values[0].holders and not values[0].is_constant:
            yield test, values[0]


def _is_same(one: CaseValue, other: CaseValue) -> bool:
    paths = {reading.path for reading, _ in one.holders}
    return one.view.cases is other.view.cases and any(reading.path in paths for reading, _ in other.holders)


def _taken_by(statement: Node, value: CaseValue, analysis: Analysis) -> int:
    """The cases for which an `if` has a branch; none unless each of its tests picks some."""
    cases, taken = value.view.cases, 0
    for rung in rungs_of(statement) if isinstance(statement, IfStmt) else ():
        own = ((test, one) for test, one in _values_in(rung.expr[0], analysis) if _is_same(one, value))
        splits = {test: split for test, one in own if (split := analysis.case_values.split(test, one.view))}
        true = combined(analysis.conditions.of(rung.expr[0]), cases.all, splits).true
        if true & ~cases.known or not true:
            return 0
        taken |= true
    return taken


def is_tested_after(ladder: Ladder, analysis: Analysis) -> bool:
    """Whether later code in the function has more to say about the value."""
    index = analysis.index
    last = ladder.rungs[-1].body[0]
    end = max(index.places[one][2] for one in index.descendants(last))
    later = (one for one in index.unit(last).conditions if index.places[one][2] > end)
    tests = (one for one in later if isinstance(one, Expression))
    return any(_is_same(value, ladder.value) for one in tests for _, value in _values_in(one, analysis))


def cases_at_call(given: Expression, analysis: Analysis) -> frozenset[str | None]:
    """The cases in which the name of an arm surely can be passed here."""
    values = analysis.case_values.of(given)
    if len(values) != 1 or isinstance(values[0].view, Answer):
        return frozenset()
    possible = possible_cases(values[0], analysis.index.point(given), analysis)
    return frozenset(values[0].view.cases.names(possible))
