"""A test of whether a field is set cannot tell.

Reading a field never gives `None`, and a message is always true. So `if order.card`, `order.card or ...` and
`order.email is not None` come out the same whether or not the field is set. So does `hasattr`, asked of one
arm after another. `HasField` raises on a field without presence: a repeated one, or a proto3 scalar that is
not `optional`.

The test may also be elsewhere. A message or a number that may be unset is handed to a helper that returns
`None` for `None`, returned as an optional result, or given to an optional attribute. Or a class writes `None`
to a field as `""`, and does not turn it back.

```python
def pays_by_card(order: Order) -> bool:
    if order.card:  # error: "order.card" is true even when it is not set; use HasField("card")
        return True
    return False
```

Use instead:

```python
def pays_by_card(order: Order) -> bool:
    return order.HasField("card")
```

In betterproto it also covers a test of the whole pair that `which_one_of` gives, which is always true.

It is silent where an unset field leads to the same outcome on both branches: the fallback is the default, a
loop finds nothing, or an inner test decides. It is also silent on an assertion that passes, on repeated
fields and maps, on the truth of a scalar, a `Struct` or a `ListValue`, and where a sound test of the same
field stands beside it.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import patterns
from mypy.nodes import AssignmentExpr, CallExpr, Expression, IfStmt, MemberExpr, NameExpr, Node, StrExpr

from casewise.analysis.blanks import blank_of, ends_alike
from casewise.analysis.engine import Analysis
from casewise.analysis.expected_failures import failure_is_expected
from casewise.analysis.keys import is_foreseen, sure_keys
from casewise.flow.paths import path_of
from casewise.model.findings import Report
from casewise.model.operations import AskPresence, Compare, Match, ReadByName, ReadField, Truth
from casewise.model.values import ClassOf, text_of
from casewise.rules.fixes.presence import asking_presence
from casewise.rules.presence.handing_on import handed_on
from casewise.rules.presence.reads import Read, advice, behaviour_of, is_known_to_be_set, read_in
from casewise.rules.wording import source
from casewise.schema.protobuf import Field, Message
from casewise.syntax.shapes import callee_name, is_boolean, is_none
from casewise.syntax.usage import whole_condition

ON = (AskPresence, Compare, Match, Truth, ReadField, ReadByName)


def check(
    operation: AskPresence | Compare | Match | Truth | ReadField | ReadByName, analysis: Analysis
) -> Iterator[Report]:
    match operation:
        case AskPresence():
            yield from _without_presence(operation, analysis)
        case Compare(site, tests):
            for test in tests:
                if is_none(test.other) and test.node is site and test.operator in ("is", "=="):
                    yield from _constant_test(site, test.subject, True, analysis)
        case Truth(site, subject):
            yield from _constant_test(site, subject, False, analysis)
            yield from _attribute_test(subject, analysis)
        case ReadField(site) | ReadByName(site):
            yield from handed_on(site, analysis)
        case Match(statement):
            for pattern, guard in zip(statement.patterns, statement.guards, strict=True):
                hides_others = guard is None and pattern is not statement.patterns[-1]
                yield from _class_pattern(pattern, hides_others, analysis)


def _without_presence(operation: AskPresence, analysis: Analysis) -> Iterator[Report]:
    message = operation.message
    for key in sure_keys(operation.key, analysis) if operation.accepted is None else ():
        field = message.fields.get(text_of(key) or "")
        if field is None or analysis.libraries.of(message).behaviour(field).has_presence:
            continue
        if not is_foreseen(operation.site, operation.key, operation.raises, analysis):
            mend = (
                "test its length"
                if field.repeated
                else 'compare it with its default, or declare it "optional"'
            )
            text = f'Field "{field.name}" of {message.name} has no presence, so this raises; {mend}'
            yield Report(operation.key, text, about=key)


def _constant_test(
    test: Node, subject: Expression, against_none: bool, analysis: Analysis
) -> Iterator[Report]:
    index = analysis.index
    name = subject.target if isinstance(subject, AssignmentExpr) else subject
    subject = subject.value if isinstance(subject, AssignmentExpr) else subject
    if analysis.readings.is_pair(subject):
        if analysis.case_values.of(subject) and not is_boolean(analysis.index.parent(test), "and", "or"):
            outcome = "never None" if against_none else "true"
            yield Report(subject, f"This pair is {outcome} even when no arm is set; test its first item")
        return
    is_local = isinstance(subject, NameExpr) and subject in index.variables
    value = analysis.reaching.value_of(subject) if is_local and isinstance(subject, NameExpr) else subject
    read = read_in(value, analysis)
    if not value or not read or not all(_is_constant(one, against_none, analysis) for one in read.fields):
        return
    if failure_is_expected(value, "AttributeError", analysis):
        return
    field = read.fields[0]
    if isinstance(value, CallExpr) and not behaviour_of(field, analysis).has_presence:
        return  # `getattr(body, "data", None) is None` allows for objects that lack the attribute
    is_false = behaviour_of(field, analysis).is_always_false and not against_none
    blanks = {path: blank_of(field) for one in (name, value) if (path := path_of(one, index))}
    if _is_backed_up(test, subject, read, analysis) or (
        not is_false
        and behaviour_of(field, analysis).unset != "raises"
        and (
            _is_passing_assertion(test, against_none, analysis)
            or ends_alike(whole_condition(test, index), blanks, analysis)
        )
    ):
        return
    outcome = f"{'is never None' if against_none else 'is true'} even when it is not set"
    text = f'"{source(subject)}" {"is false even when it is set" if is_false else outcome}'
    has_mend = behaviour_of(field, analysis).has_presence and isinstance(value, MemberExpr)
    mends = asking_presence(test, subject, [one.message for one in read.fields], analysis) if has_mend else ()
    yield Report(subject, f"{text}; {advice(field, analysis)}", mends=mends)


def _is_constant(field: Field, against_none: bool, analysis: Analysis) -> bool:
    behaviour = behaviour_of(field, analysis)
    if (
        behaviour.unset == "None"
        or field.repeated
        or not (behaviour.has_presence or behaviour.unset == "default")
    ):
        return False
    return against_none or (
        behaviour.has_presence and (behaviour.is_always_true or behaviour.is_always_false)
    )


def _is_passing_assertion(test: Node, against_none: bool, analysis: Analysis) -> bool:
    """`assert order.card is not None` is there for a type checker, or as a first look at a result."""
    if not analysis.calls.in_assertion(test):
        return False
    is_true = not against_none or all(one.negated for one in analysis.conditions.comparisons(test))
    spelled = analysis.calls.test(test) if isinstance(test, CallExpr) else None
    return is_true != (
        analysis.calls.is_negated(test) or (spelled is not None and spelled.operator == "falsy")
    )


def _is_backed_up(test: Node, site: Expression, read: Read, analysis: Analysis) -> bool:
    """Whether the same condition looks at the field again, or a guard has shown that it is set."""
    index = analysis.index
    whole, path = whole_condition(test, index), path_of(site, index)
    own = set(index.descendants(site))
    for part in index.descendants(whole) if is_boolean(whole) else ():
        if isinstance(part, StrExpr) and part.value == read.fields[0].name and part not in own:
            return True
        if part is not site and isinstance(part, type(site)) and path and path_of(part, index) == path:
            return True
    return is_known_to_be_set(read, analysis)


def _attribute_test(test: Expression, analysis: Analysis) -> Iterator[Report]:
    """Of a single field, `hasattr` may ask whether the installed schema has it."""

    def asked(node: Node) -> Field | None:
        if not isinstance(node, CallExpr) or callee_name(node) != "hasattr" or len(node.args) != 2:
            return None
        owners, name = analysis.messages(node.args[0]), text_of(analysis.resolver.constant(node.args[1]))
        return owners[0].fields.get(name or "") if len(owners) == 1 else None

    index, field = analysis.index, asked(test)
    if field is None or field.oneof is None or behaviour_of(field, analysis).unset.endswith("raises"):
        return
    alone = (one for one in index.unit(test).conditions if isinstance(index.parent(one), IfStmt))
    arms = {one: other for one in alone if (other := asked(one)) and other.oneof is field.oneof}
    if test in arms and len(set(arms.values())) > 1:
        yield Report(test, f'hasattr is true even when "{field.name}" is not set; {advice(field, analysis)}')


def _class_pattern(pattern: patterns.Pattern, hides_others: bool, analysis: Analysis) -> Iterator[Report]:
    if not isinstance(pattern, patterns.ClassPattern) or len(pattern.keyword_keys) != 1:
        return
    name, inner = pattern.keyword_keys[0], pattern.keyword_values[0]
    inner = inner.pattern if isinstance(inner, patterns.AsPattern) and inner.pattern else inner
    if isinstance(inner, patterns.ClassPattern) and not inner.keyword_keys and not inner.positionals:
        matches = "default"
    elif isinstance(inner, patterns.AsPattern) and hides_others:
        matches = "None"
    else:
        return
    match analysis.resolve(pattern.class_ref):
        case [ClassOf(type=kind)] if isinstance(message := analysis.driver.schema(kind), Message):
            library = analysis.libraries.of(message)
            oneof = message.oneof_of.get(name)
            is_telling = oneof and (matches == "default" or not oneof.synthetic)
            if is_telling and library.behaviour(message.fields[name]).unset == matches:
                mend = library.spell(AskPresence, message, name)
                yield Report(inner, f'"{name}" matches this pattern even when it is not set; use {mend}')
