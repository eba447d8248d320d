"""An arm is read where the guards on the way to it say that it is not set.

Protobuf gives the default for such a read: `0`, `""` or an empty message. Guards are `WhichOneof`, `HasField`
and `Case.of`, in any mix, in `if`, `match`, `assert` or a boolean local.

```python
def address(order: Order) -> str:
    if order.WhichOneof("contact") == "phone":
        return order.email  # error: "order.email" is unset here and reads as its default
    return ""
```

Use instead:

```python
def address(order: Order) -> str:
    if order.WhichOneof("contact") == "phone":
        return order.phone
    return ""
```

A guard is forgotten once the message may have changed: after a write, a call that gets the message or its
owner, `await` or `yield`. The rule is silent on writes into the arm, on an arm handed to a call to be filled,
on assertions, and on a declared default that is read while no arm may be set.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import CallExpr, Expression, MemberExpr, Node

from casewise.analysis import sites
from casewise.analysis.callees import fills
from casewise.analysis.effects import last_field, leads_to_scalar
from casewise.analysis.engine import Analysis
from casewise.analysis.facts import Fact
from casewise.analysis.flow.paths import Item, path_of, split
from casewise.analysis.syntax import calls
from casewise.analysis.usage import call_of, end_of_chain, in_assertion, is_boolean
from casewise.analysis.values import ClassOf
from casewise.analysis.views import Cases
from casewise.rules.findings import Report, unanimous
from casewise.rules.wording import ruled_out, source
from casewise.schema.protobuf import Field, Message
from casewise.schema.python_enums import last_name

SITES = (sites.GUARDED,)

_CARRIERS = (
    *(nodes.TupleExpr, nodes.ListExpr, nodes.DictExpr, nodes.ConditionalExpr, nodes.StarExpr),
    nodes.AssignmentExpr,
)
_MOST_LOCALS = 3


def check(site: MemberExpr, analysis: Analysis) -> Iterator[Report]:
    if verdict := unanimous(_verdict(site, message, analysis) for message in analysis.messages(site.expr)):
        yield site, verdict


def _verdict(site: MemberExpr, message: Message, analysis: Analysis) -> str | None:
    oneof = message.oneof_of.get(site.name)
    if oneof is None or oneof.synthetic:
        return None
    value = analysis.case_values.holding(site.expr, oneof)
    if not analysis.facts.may_be_narrowed(value, analysis.index.point(site)):
        return None
    fact, cases = analysis.facts.of(value, analysis.index.point(site)), value.view.cases
    arm = cases.bits[site.name]
    if fact.possible & arm or not fact.possible & cases.known or not fact.guard:
        return None
    if (
        in_assertion(site, analysis.index)
        or not _Read(site, message.fields[site.name], fact, cases, analysis).is_sure()
    ):
        return None
    return f'"{source(site)}" is unset here and reads as its default: {ruled_out(fact, cases, arm)}'


class _Read:
    """Tells reading an unset arm from switching to it, which starts out looking the same."""

    def __init__(self, site: MemberExpr, field: Field, fact: Fact, cases: Cases, analysis: Analysis) -> None:
        self._site = site
        self._field = field
        self._fact = fact
        self._cases = cases
        self._analysis = analysis
        self._index = analysis.index
        self._may_be_empty = bool(fact.possible & cases.unset)

    def is_sure(self) -> bool:
        return self._is_read(self._site, (), 0)

    def _is_read(self, start: Expression, steps: tuple[str | Item, ...], depth: int) -> bool:
        """`start` is what `steps` lead to from the arm."""
        end = end_of_chain(start, self._index)
        steps += split(end, self._index)[1][len(split(start, self._index)[1]) :]
        if end in self._index.stores or "DESCRIPTOR" in steps or "__class__" in steps:
            return False
        call = call_of(end, self._index)
        last = last_field(self._field, steps[:-1] if call else steps)
        has_default = last is not None and last.proto.HasField("default_value")
        if has_default and (self._may_be_empty or self._uses_guarded_arm([self._index.statement(end)])):
            return False
        if self._is_only_checked(end):
            return False
        # A name that the arm does not even have was meant for another.
        if (last is None and self._lacks(steps[:-1] if call else steps)) or leads_to_scalar(
            self._field, steps[:-1] if call else steps
        ):
            return True
        return calls.changes_nothing(call) if call else self._is_only_read(end, steps, depth)

    def _lacks(self, steps: tuple[str | Item, ...]) -> bool:
        arm, name = self._field.type, steps[0]
        return (
            isinstance(arm, Message)
            and isinstance(name, str)
            and name[0].islower()
            and name not in arm.fields
        )

    def _is_only_read(self, handle: Expression, steps: tuple[str | Item, ...], depth: int) -> bool:
        """For a submessage or a repeated field, through which the arm could be set."""
        parent = self._index.parent(handle)
        if bindings := self._index.bindings_from.get(handle):
            if any(binding.route for binding in bindings) and not isinstance(handle, _CARRIERS):
                return True  # a loop over an empty field
            reads = self._analysis.reaching.reads_of(handle)
            escapes = any(binding.variable.captured or binding.variable.is_global for binding in bindings)
            follows = bool(reads) and not escapes and depth < _MOST_LOCALS
            return follows and all(self._is_read(read, steps, depth + 1) for read in reads)
        if isinstance(parent, CallExpr):
            return self._is_read_by(parent, handle)
        if isinstance(parent, Expression) and (
            isinstance(parent, _CARRIERS) or is_boolean(parent, "or", "and")
        ):
            return self._is_only_read(parent, steps, depth)
        if isinstance(parent, nodes.ReturnStmt | nodes.YieldExpr | nodes.AssignmentStmt):
            return not self._may_be_empty  # else it may be handed out to be filled
        return not isinstance(parent, nodes.ExpressionStmt)

    def _is_read_by(self, call: CallExpr, argument: Expression) -> bool:
        name, index = calls.callee_name(call), self._index
        if name in ("type", "isinstance", "id") or (name in ("getattr", "cast") and self._may_be_empty):
            return False
        builds = any(isinstance(callee, ClassOf) for callee in self._analysis.resolve(call.callee))
        if builds or calls.changes_nothing(call) or calls.copies_arguments(call):
            return True
        if (is_filled := fills(call, argument, index)) is not None:
            return not is_filled
        user = index.parent(call)
        user = index.parent(user) if isinstance(user, nodes.AwaitExpr) else user
        is_for_effect = isinstance(user, nodes.ExpressionStmt)
        return not self._may_be_empty and not self._uses_guarded_arm(
            self._guarded_code() if is_for_effect else [call]
        )

    def _is_only_checked(self, value: Expression) -> bool:
        """A test that the arm is blank, though not spelled as an assertion on the spot."""
        index = self._index
        if reads := self._analysis.reaching.reads_of(value):
            return all(in_assertion(read, index) for read in reads)
        statement = index.statement(value)
        last = statement.body[0].body[-1] if isinstance(statement, nodes.IfStmt) else None
        fails = isinstance(last, nodes.ExpressionStmt) and calls.callee_name(last.expr) == "fail"
        raised = last.expr if isinstance(last, nodes.RaiseStmt) else None
        return fails or (
            raised is not None and "AssertionError" in (calls.callee_name(raised), last_name(raised))
        )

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
        """Moving from one arm to another reads the first. A copied and unchanged line does not."""
        arms, owner = self._cases.names(self._fact.possible), path_of(self._site.expr, self._index)
        return any(
            isinstance(part, MemberExpr) and part.name in arms and path_of(part.expr, self._index) == owner
            for whole in code
            for part in self._index.descendants(whole)
        )
