"""Tells reading an unset arm from switching to it, which starts out looking the same."""

from __future__ import annotations

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, Node

from casewise.analysis.effects import last_field, leads_to_scalar
from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import failure_is_expected
from casewise.analysis.facts import Fact
from casewise.analysis.views import Cases
from casewise.flow.handles import Touch
from casewise.flow.paths import Steps, path_of, split
from casewise.model.library import Behaviour
from casewise.model.values import Constant, Instance, Known, Plain, sole
from casewise.schema.protobuf import Field, Message
from casewise.syntax.shapes import argument, callee_name, is_boolean, is_none, last_name
from casewise.syntax.usage import call_of, end_of_chain, is_statement

_CARRIERS = (
    *(nodes.TupleExpr, nodes.ListExpr, nodes.DictExpr, nodes.ConditionalExpr, nodes.StarExpr),
    nodes.AssignmentExpr,
)
_ASKING_FOR_THE_TYPE = tuple(Known(f"builtins.{name}") for name in ("type", "isinstance", "id"))
_MOST_LOCALS = 3


def is_sure_read(arm: MemberExpr, field: Field, fact: Fact, cases: Cases, analysis: Analysis) -> bool:
    return _Use(arm, field, fact, cases, analysis).is_read(arm, (), 0)


def is_presence_test(arm: MemberExpr, behaviour: Behaviour, analysis: Analysis) -> bool:
    """Where an unset arm is None or raises, reading it is how code asks whether it is set."""
    if behaviour.unset == "default":
        return False
    if failure_is_expected(arm, "AttributeError", analysis):
        return True
    user = analysis.index.parent(arm)
    if behaviour.unset == "None" and isinstance(user, CallExpr) and argument(user, None, arm.name) is arm:
        return True  # `Order(card=old.card, bank=old.bank)` copies whichever is set
    uses = (arm, *analysis.reaching.reads_of(arm)) if behaviour.unset != "raises" else ()
    return any(
        use in analysis.index.outcomes
        or callee_name(analysis.index.parent(use)) in ("isinstance", "bool", "serialized_on_wire")
        or any(is_none(test.other) for test in analysis.conditions.comparisons(analysis.index.parent(use)))
        for use in uses
    )


def is_tested(arm: MemberExpr, analysis: Analysis) -> bool:
    """Whether some condition of the function looks at the arm's value, which may catch that it is blank."""
    index, path = analysis.index, path_of(arm, analysis.index)
    names = set(analysis.reaching.reads_of(end_of_chain(arm, index)))
    parts = (part for test in index.unit(arm).conditions for part in index.descendants(test))
    return any(one in names or (isinstance(one, MemberExpr) and path_of(one, index) == path) for one in parts)


def ends_in_text(arm: MemberExpr, field: Field, analysis: Analysis) -> bool:
    """Whether what is read from it is a string or a collection, whose default plainly says "nothing"."""
    index = analysis.index
    end = end_of_chain(arm, index)
    steps = split(end, index)[1][len(split(arm, index)[1]) :]
    last = last_field(field, steps[:-1] if call_of(end, index) else steps)
    return last is not None and (last.repeated or last.python_type in ("str", "bytes"))


class _Use:
    def __init__(self, site: MemberExpr, field: Field, fact: Fact, cases: Cases, analysis: Analysis) -> None:
        self._site = site
        self._field = field
        self._fact = fact
        self._cases = cases
        self._analysis = analysis
        self._index = analysis.index
        self._may_be_empty = bool(fact.possible & cases.unset)

    def is_read(self, start: Expression, steps: Steps, depth: int) -> bool:
        """Whether the code only reads `start`, which `steps` lead to from the arm, and never fills it."""
        end = end_of_chain(start, self._index)
        steps += split(end, self._index)[1][len(split(start, self._index)[1]) :]
        if (
            end in self._index.stores
            or "__class__" in steps
            or not self._analysis.libraries.schema_tests.isdisjoint(steps)
        ):
            return False
        call = call_of(end, self._index)
        last = last_field(self._field, steps[:-1] if call else steps)
        has_default = last is not None and last.has_declared_default
        if has_default and (self._may_be_empty or self._uses_guarded_arm([self._index.statement(end)])):
            return False
        if self._is_only_checked(end):
            return False
        # A name that the arm does not even have was meant for another.
        if (last is None and self._lacks(steps[:-1] if call else steps)) or leads_to_scalar(
            self._field, steps[:-1] if call else steps
        ):
            return True
        return (
            self._analysis.calls.effect(call).changes_nothing
            if call
            else self._is_only_read(end, steps, depth)
        )

    def _lacks(self, steps: Steps) -> bool:
        arm, name = self._field.type, steps[0]
        if not isinstance(arm, Message) or not isinstance(name, str):
            return False
        return not self._analysis.libraries.of(arm).has_attribute(
            Instance(arm.id), name, self._analysis.resolver
        )

    def _is_only_read(self, handle: Expression, steps: Steps, depth: int) -> bool:
        """Whether nothing is written into a submessage or a repeated field, which would set the arm."""
        parent = self._index.parent(handle)
        if bindings := self._index.bindings_from.get(handle):
            if any(binding.route for binding in bindings) and not isinstance(handle, _CARRIERS):
                return True  # a loop over an empty field
            reads = self._analysis.reaching.reads_of(handle)
            escapes = any(binding.variable.captured or binding.variable.is_global for binding in bindings)
            follows = bool(reads) and not escapes and depth < _MOST_LOCALS
            return follows and all(self.is_read(read, steps, depth + 1) for read in reads)
        if isinstance(parent, CallExpr):
            return self._is_read_by(parent, handle, steps)
        if isinstance(parent, Expression) and (
            isinstance(parent, _CARRIERS) or is_boolean(parent, "or", "and")
        ):
            return self._is_only_read(parent, steps, depth)
        if isinstance(parent, nodes.ReturnStmt | nodes.YieldExpr | nodes.AssignmentStmt):
            return not self._may_be_empty  # else it may be handed out to be filled
        return not isinstance(parent, nodes.ExpressionStmt)

    def _is_read_by(self, call: CallExpr, argument: Expression, steps: Steps) -> bool:
        effect = self._analysis.calls.effect(call)
        if sole(self._analysis.resolve(call.callee)) in _ASKING_FOR_THE_TYPE:
            return False
        # An argument's own steps are known only where it is the handle itself, and no container of it.
        touches = [
            touch
            for touch in effect.changes
            if touch.operand is argument and (isinstance(argument, _CARRIERS) or self._may_set(steps, touch))
        ]
        is_for_effect = is_statement(call, self._index)
        if any(touch.is_sure for touch in touches) or (touches and is_for_effect and not effect.is_known):
            return False
        if not touches and argument not in effect.keeps:
            return argument not in effect.shares or not self._may_be_filled_through(call)
        return not self._may_be_empty and not self._uses_guarded_arm(
            self._guarded_code() if is_for_effect else [call]
        )

    def _may_set(self, steps: Steps, touch: Touch) -> bool:
        whole = steps + touch.steps
        if last_field(self._field, whole) is None and self._lacks(whole):
            return False  # the callee was written for another message
        return touch.is_store or not leads_to_scalar(self._field, whole)

    def _may_be_filled_through(self, call: CallExpr) -> bool:
        """The result may be a part of the arm, as that of `getattr` is."""
        result = self._analysis.resolve(call)
        if result and all(isinstance(one, Plain | Constant) for one in result):
            return False
        ends = [end_of_chain(use, self._index) for use in (call, *self._analysis.reaching.reads_of(call))]
        calls = filter(None, (call_of(end, self._index) for end in ends))
        is_written = any(end in self._index.stores for end in ends)
        return (
            self._may_be_empty or is_written or any(self._analysis.calls.effect(one).changes for one in calls)
        )

    def _is_only_checked(self, value: Expression) -> bool:
        """A test that the arm is blank, though not spelled as an assertion on the spot."""
        index = self._index
        if reads := self._analysis.reaching.reads_of(value):
            return all(self._analysis.calls.in_assertion(read) for read in reads)
        statement = index.statement(value)
        last = statement.body[0].body[-1] if isinstance(statement, nodes.IfStmt) else None
        fails = isinstance(last, nodes.ExpressionStmt) and callee_name(last.expr) == "fail"
        raised = last.expr if isinstance(last, nodes.RaiseStmt) else None
        return fails or (raised is not None and "AssertionError" in (callee_name(raised), last_name(raised)))

    def _guarded_code(self) -> list[Node]:
        """The block that the guard leads to, and the plain statements around the guard."""
        assert self._fact.guard
        index = self._index
        around = [
            above for above, _ in index.ancestors(self._fact.guard.test) if isinstance(above, nodes.Block)
        ]
        blocks = [above for above, _ in index.ancestors(self._site) if isinstance(above, nodes.Block)]
        inside = [block for block in blocks if block not in around]
        beside = [one for block in around[:1] for one in block.body if isinstance(one, nodes.AssignmentStmt)]
        return [inside[-1] if inside else next(iter(blocks), self._site), *beside]

    def _uses_guarded_arm(self, code: list[Node]) -> bool:
        """Whether the code also uses the arm that is set, as a deliberate switch of arms does."""
        arms, owner = self._cases.names(self._fact.possible), path_of(self._site.expr, self._index)
        return any(
            isinstance(part, MemberExpr) and part.name in arms and path_of(part.expr, self._index) == owner
            for whole in code
            for part in self._index.descendants(whole)
        )
