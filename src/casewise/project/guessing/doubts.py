"""Whether to believe what the callers that we see pass to a parameter.

A function may also serve callers that we do not see. If its body shows signs of that, their types are
dropped.
"""

from __future__ import annotations

from collections.abc import Iterator

from mypy import nodes
from mypy.nodes import Expression

from casewise.analysis.engine import Analysis
from casewise.analysis.feature_tests import guards_of, variables_in
from casewise.model.values import (
    CaseName,
    Constant,
    Instance,
    Member,
    Table,
    Value,
    Values,
    union,
)
from casewise.project.guessing.guesser import Guesser
from casewise.project.slots import carried
from casewise.project.values import UNKNOWN_CALLER
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import Message, ProtoEnum
from casewise.spelling import closest, is_typo_of
from casewise.syntax.scopes import Binding
from casewise.syntax.shapes import callee_name


def believed(passed: Values, parameter: Binding, analysis: Analysis, guesser: Guesser) -> Values:
    values = tuple(value for value in passed if value != UNKNOWN_CALLER)
    is_complete = len(values) == len(passed)
    if messages := analysis.messages_in(values):
        return values if _fits(messages, parameter, is_complete, analysis, guesser) else ()
    if not is_complete or not carried(values):
        return ()  # a string or a number says too little of what else the function may take
    if any(value.is_static for value in values) and _is_inspected(parameter, analysis):
        return ()  # `isinstance` narrows a type, but not the one function or class that our callers pass
    return () if _serves_other_values(values, parameter, analysis) else values


def _fits(
    messages: list[Message], parameter: Binding, is_complete: bool, analysis: Analysis, guesser: Guesser
) -> bool:
    evidence = guesser.evidence((frozenset([parameter]), ()))
    if _is_inspected(parameter, analysis):
        return False
    if evidence is None:
        return True
    if evidence.oneofs and guesser.candidates.also_served(messages, evidence):
        return False
    for name, uses in evidence.uses.items():
        if any(name in message.oneofs or guesser.has_attribute(message, name) for message in messages):
            continue
        own_names = (own for message in messages for own in (*message.fields, *message.oneofs))
        is_slip = any(is_typo_of(name, own) for own in own_names) and not guesser.candidates.is_known_name(
            name
        )
        if not is_slip and (
            not is_complete or any(_depends_on_more(use, parameter, analysis) for use in uses)
        ):
            return False
    return True


def _is_inspected(parameter: Binding, analysis: Analysis) -> bool:
    """Whether the function asks what sort of thing it was given."""
    users = (analysis.index.parent(read) for read in parameter.variable.reads)
    return any(
        callee_name(user) in ("hasattr", "isinstance", "type")
        or (
            isinstance(user, nodes.MemberExpr)
            and user.name in ("__class__", *analysis.libraries.schema_tests)
        )
        for user in users
    )


def _depends_on_more(use: Expression, parameter: Binding, analysis: Analysis) -> bool:
    """Whether a flag, or a handler, may keep this use from the callers that we see."""
    index = analysis.index
    tested = set().union(*(variables_in(test, index) for test in guards_of(use, analysis)))
    flags = (one for one in tested if one is not parameter.variable and one.bindings and not one.is_global)
    is_given = any(
        isinstance(binding.node, nodes.Argument) or not _comes_from(binding, parameter, analysis)
        for one in flags
        for binding in one.bindings
    )
    return is_given or any(isinstance(above, nodes.TryStmt) for above, _ in index.ancestors(use))


def _comes_from(binding: Binding, parameter: Binding, analysis: Analysis) -> bool:
    sources = variables_in(binding.value, analysis.index) if binding.value else set()
    return {one for one in sources if not one.is_global} == {parameter.variable}


def _serves_other_values(values: Values, parameter: Binding, analysis: Analysis) -> bool:
    """Whether it is compared with something that only another caller would pass, as in `mode == "auto"`."""
    spellings = [text for value in values for text in _spellings(value, analysis)]
    if not spellings:
        return False
    compared = list(_compared_with(parameter, analysis))
    constants = [one.value for one in compared if isinstance(one, Constant) and one.value is not None]
    members = {one.type for one in compared if isinstance(one, Member)}
    own = {value.type for value in values if isinstance(value, Instance)}
    if members & own and (members - own or any(isinstance(one, str) for one in constants)):
        return True  # it takes a member or something else in its place
    texts = [one for one in spellings if isinstance(one, str)]
    return not all(
        one in spellings or (isinstance(one, str) and closest(one, texts, cutoff=0.75)) for one in constants
    )


def _spellings(value: Value, analysis: Analysis) -> list[object]:
    schema = analysis.driver.schema(value.type) if isinstance(value, Instance | CaseName) else None
    if isinstance(schema, Message):
        return list(schema.oneofs[value.oneof].arms) if isinstance(value, CaseName) else []
    if isinstance(schema, ProtoEnum):
        return [*schema.numbers, *schema.cases]
    return [*schema.members, *schema.values.values()] if isinstance(schema, PythonEnum) else []


def _compared_with(parameter: Binding, analysis: Analysis) -> Iterator[Value]:
    index = analysis.index
    for read in parameter.variable.reads:
        for test in analysis.conditions.tests_at(index.parent(read)):
            if test.subject is read and test.other and not _mentions(test.other, parameter, analysis):
                for value in analysis.resolve(test.other):
                    yield from union(filter(None, value.keys)) if isinstance(value, Table) else [value]


def _mentions(expr: Expression, parameter: Binding, analysis: Analysis) -> bool:
    return expr in analysis.index.places and parameter.variable in variables_in(expr, analysis.index)
