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

`casewise check` and the plugin also follow helpers: one may be the guard, and an arm that one is sure to read
is reported at the call.

Two more reads are reported. An `else` reads the last arm, though no arm may be set, and takes the `0` or the
empty message for data; an empty string is taken as meant. And a reply is read at one arm, where the request
set another and both messages have the two names.

A guard is forgotten once the message may have changed: after a write, a call that gets the message or its
owner, `await` or `yield`. The rule is silent on writes into the arm, on an arm handed to a call to be filled,
on assertions, and on a declared default that is read while no arm may be set.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy.nodes import Expression, MemberExpr

from casewise.analysis.arm_reads import ends_in_text, is_presence_test, is_sure_read, is_tested
from casewise.analysis.case_values import CaseValue
from casewise.analysis.engine import Analysis
from casewise.analysis.facts import Fact
from casewise.analysis.keys import is_foreseen
from casewise.analysis.replies import arm_asked_for
from casewise.analysis.views import OTHER, Cases
from casewise.flow.paths import Steps, path_of
from casewise.model.contracts import Part
from casewise.model.findings import Report, unanimous
from casewise.model.operations import CallFunction, ReadContent, ReadField
from casewise.rules.wording import ruled_out, source
from casewise.schema.protobuf import Field, Message, Oneof
from casewise.syntax.graph import Point

ON = (ReadField, ReadContent, CallFunction)

_OUTCOMES = {
    "default": "reads as its default",
    "None": "reads as None",
    "raises": "raises",
    "default or raises": "reads as its default or raises",
}


def check(operation: ReadField | ReadContent | CallFunction, analysis: Analysis) -> Iterator[Report]:
    if isinstance(operation, ReadField):
        yield from _read_here(operation, analysis)
        return
    if isinstance(operation, ReadContent):
        yield from _content_of_another(operation, analysis)
        return
    for parameter, given in operation.arguments.items():
        for steps in _guarded_parts(given, analysis):
            yield from _read_by_callee(operation, Part(parameter, steps), given, analysis)


def _read_here(read: ReadField, analysis: Analysis) -> Iterator[Report]:
    site, field = read.site, read.field
    if field is None or field.oneof is None or field.oneof.synthetic:
        return
    value = analysis.case_values.holding(site.expr, field.oneof)
    fact, cases = _narrowed(value, analysis.index.point(site), analysis), value.view.cases
    if fact is None:
        yield from _of_another_request(site, field, analysis)
        return
    if fact.possible & cases.bits[field.name]:
        yield from _last_arm(site, field, fact, cases, analysis)
        return
    if analysis.calls.in_assertion(site):
        return
    behaviour = analysis.libraries.of(read.message).behaviour(field)
    if not is_presence_test(site, behaviour, analysis) and (
        not behaviour.is_set_by_writing_into or is_sure_read(site, field, fact, cases, analysis)
    ):
        reason, guard = ruled_out(fact, cases, cases.bits[field.name])
        outcome = _OUTCOMES[behaviour.unset]
        yield Report(site, f'"{source(site)}" is unset here and {outcome}: {reason}', (guard,))


def _last_arm(
    site: MemberExpr, field: Field, fact: Fact, cases: Cases, analysis: Analysis
) -> Iterator[Report]:
    """The guards have ruled out every other arm, but not that none is set."""
    assert fact.guard
    if analysis.libraries.of(field.message).behaviour(field).unset != "default":
        return  # None or an exception cannot be mistaken for data
    if fact.possible & cases.known != cases.bits[field.name] | cases.unset or not fact.possible & OTHER:
        return
    if not fact.exact or is_tested(site, analysis) or ends_in_text(site, field, analysis):
        return
    if analysis.calls.in_assertion(site) or any(
        map(analysis.calls.is_assertion, analysis.index.unit(site).calls)
    ):
        return
    if is_sure_read(site, field, fact, cases, analysis):
        test = fact.guard.test
        text = f'"{source(site)}" reads as its default if no arm is set, which line {test.line} leaves open'
        yield Report(site, text, (test,))


def _of_another_request(site: MemberExpr, field: Field, analysis: Analysis) -> Iterator[Report]:
    found = arm_asked_for(site, field, analysis)
    if found and found[0] != field.name and not analysis.calls.in_assertion(site):
        text = f'"{source(site)}" answers another request: line {found[1].line} sends "{found[0]}"'
        yield Report(site, text, (found[1],))


def _content_of_another(read: ReadContent, analysis: Analysis) -> Iterator[Report]:
    site = read.site
    for value in analysis.case_values.of(read.holder)[:1]:
        fact, cases = _narrowed(value, analysis.index.point(site), analysis), value.view.cases
        needed = sum(cases.bits.get(arm, 0) for arm in read.arms)
        if (
            fact
            and not fact.possible & needed
            and not is_foreseen(site, site.name, "AttributeError", analysis)
        ):
            reason, guard = ruled_out(fact, cases, needed)
            yield Report(site, f'"{source(site.expr)}" has no "{site.name}" here: {reason}', (guard,))


def _narrowed(value: CaseValue, point: Point, analysis: Analysis) -> Fact | None:
    if not analysis.facts.may_be_narrowed(value, point):
        return None
    fact = analysis.facts.of(value, point)
    return fact if fact.guard and fact.possible & value.view.cases.known else None


def _guarded_parts(given: Expression, analysis: Analysis) -> list[Steps]:
    """The steps from an argument to what the caller has tested: `("order",)` for `cart.order` in `cart`."""
    unit = analysis.index.unit(given)
    path = path_of(given, analysis.index) if unit.conditions or unit.calls[1:] else None
    if path is None or not analysis.resolve(given):
        return []
    inner = analysis.events(unit).asked_below.get(path, ())
    return [(), *(steps for steps in inner if all(isinstance(step, str) for step in steps))]


def _read_by_callee(
    call: CallFunction, part: Part, given: Expression, analysis: Analysis
) -> Iterator[Report]:
    def verdict(message: Message) -> Report | None:
        oneofs = (oneof for oneof in message.oneofs.values() if not oneof.synthetic)
        return next(filter(None, map(of_oneof, oneofs)), None)

    def of_oneof(oneof: Oneof) -> Report | None:
        value = analysis.case_values.holding(given, oneof, part.steps)
        fact, cases = _narrowed(value, analysis.index.point(given), analysis), value.view.cases
        contract = fact and analysis.driver.case_contract(call.function.ref, part, value.view.key)
        # A callee that also uses an arm that may be set serves every case, and reads the others as blanks.
        if (
            not fact
            or not contract
            or contract.mentions & fact.possible
            or analysis.calls.in_assertion(call.site)
        ):
            return None
        for arm, reached_in in contract.reads:
            if not fact.possible & cases.known & ~reached_in:
                reason, guard = ruled_out(fact, cases, cases.bits[arm])
                name, read = (
                    call.function.ref.name.rpartition("/")[2],
                    ".".join(map(str, [source(given), *part.steps, arm])),
                )
                return Report(
                    call.site,
                    f'{name.partition("#")[0]} reads "{read}", which is unset here: {reason}',
                    (guard,),
                    part,
                )
        return None

    values = analysis.resolve(given)
    for step in part.steps:
        values = analysis.resolver.attribute(values, str(step))
    if report := unanimous(map(verdict, analysis.messages_in(values))):
        yield report
