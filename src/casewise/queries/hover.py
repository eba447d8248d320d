"""Finds the part of a schema that the word at a cursor names, and says what is known of it there."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mypy.nodes import CallExpr, Expression, MemberExpr, NameExpr, Node, StrExpr

from casewise.analysis.engine import Analysis
from casewise.analysis.views import OTHER
from casewise.model.operations import Construct, FieldAccess, LookUpEnum, NameLookUp, Operation, PutValue
from casewise.model.values import CaseName, ClassOf, Instance, Member, sole
from casewise.project.draft import Draft
from casewise.queries.cursor import Cursor, compared_with, operations_around
from casewise.queries.subjects import EnumConstant, Subject, declaration, named_in, real_oneofs
from casewise.rules.wording import listed
from casewise.schema.declarations import Declaration
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import Field, Message, Oneof, ProtoEnum
from casewise.syntax.spans import Span

_WHEN_UNSET = {
    "default or raises": "reads as its default or raises",
    "default": "reads as its default",
    "None": "reads as None",
    "raises": "raises if read",
}


class Description(NamedTuple):
    span: Span
    subject: Subject
    facts: list[str]  # sentences
    declaration: Declaration | None
    is_variable: bool  # the word only holds a value of the subject, and is itself defined in Python


class _Named(NamedTuple):
    subject: Subject
    owner: Expression | None = None  # the message whose arms are of interest


def describe(cursor: Cursor, draft: Draft) -> Description | None:
    line = draft.positions.lines[cursor.line - 1]
    span = cursor.word(line)
    word = line[span.column - 1 : span.end_column - 1]
    for unit in draft.units:
        for node in reversed(unit.nodes):  # so the innermost comes first
            if _spells(node, word) and _contains(draft.positions.span(node), span):
                for analysis in draft.analyses(unit):
                    if named := next(_subjects(node, word, analysis), None):
                        facts = [*_facts(named.subject, analysis), *_arms(named, node, analysis)]
                        is_variable = isinstance(node, NameExpr) and node.name != _short_name(named.subject)
                        return Description(
                            span, named.subject, facts, declaration(named.subject, draft), is_variable
                        )
                return None
    return None


def _spells(node: Node, word: str) -> bool:
    if isinstance(node, NameExpr | MemberExpr):
        return node.name == word
    if isinstance(node, StrExpr):
        return node.value == word
    return isinstance(node, CallExpr) and word in node.arg_names


def _contains(outer: Span, inner: Span) -> bool:
    return outer[:2] <= inner[:2] and inner[2:] <= outer[2:]


def _short_name(subject: Subject) -> str:
    return subject.name.rpartition(".")[2]


def _subjects(node: Node, word: str, analysis: Analysis) -> Iterator[_Named]:
    for operation in operations_around(node, analysis):
        if named := _operand(node, word, operation):
            yield named
    if isinstance(node, StrExpr):
        for value in compared_with(node, analysis):
            source = value.view.cases.source
            if isinstance(source, Oneof) and word in source.arms:
                yield _Named(source.message.fields[word])
            elif isinstance(source, ProtoEnum) and word in source.numbers:
                yield _Named(EnumConstant(source, word))
    elif isinstance(node, NameExpr | MemberExpr) and (named := _value_of(node, analysis)):
        yield named


def _operand(node: Node, word: str, operation: Operation) -> _Named | None:
    match operation:
        case FieldAccess(field=Field() as field) if operation.site is node:
            return _Named(field, operation.site.expr)
        case NameLookUp() if operation.key is node and (subject := named_in(operation.message, word)):
            return _Named(subject, operation.owner)
        case Construct():
            is_keyword = isinstance(node, CallExpr) and operation.site is node and not operation.is_nested
            for argument in operation.arguments:
                if argument.field and argument.name == word and (is_keyword or argument.key is node):
                    return _Named(argument.field)
        case (
            LookUpEnum(enum=ProtoEnum() as enum, key=key)
            | PutValue(field=Field(type=ProtoEnum() as enum), value=key)
        ) if key is node and isinstance(node, StrExpr) and word in enum.numbers:
            return _Named(EnumConstant(enum, word))
    return None


def _value_of(node: NameExpr | MemberExpr, analysis: Analysis) -> _Named | None:
    binding = analysis.index.targets.get(node) if isinstance(node, NameExpr) else None
    expr = binding.whole_value if binding else node
    value = sole(analysis.resolve(expr)) if expr else None
    if not isinstance(value, Instance | ClassOf | Member | CaseName):
        return None
    schema = analysis.driver.schema(value.type)
    if schema is None or isinstance(schema, PythonEnum):  # every Python server knows those
        return None
    if isinstance(schema, ProtoEnum):
        return _Named(EnumConstant(schema, value.name) if isinstance(value, Member) else schema)
    if isinstance(value, CaseName):
        return _Named(schema.oneofs[value.oneof])
    return _Named(schema, expr if isinstance(value, Instance) else None)


def _facts(subject: Subject, analysis: Analysis) -> Iterator[str]:
    match subject:
        case Field(message=message, oneof=oneof):
            arm = f', and an arm of oneof "{oneof.name}"' if oneof and not oneof.synthetic else ""
            yield f"Field of {message.full_name}{arm}."
            behaviour = analysis.libraries.of(message).behaviour(subject)
            if behaviour.has_presence:
                yield f"It has presence, and {_WHEN_UNSET[behaviour.unset]} when it is not set."
            else:
                same = "empty" if subject.repeated else "its default"
                yield f"It has no presence: not set is the same as {same}."
        case Oneof():
            yield f"Oneof of {subject.message.full_name}, with {listed(subject.arms, 'and')}."
        case EnumConstant(enum=ProtoEnum() as enum):
            yield f"Constant of enum {enum.full_name}."
        case ProtoEnum():
            yield "It is closed." if subject.closed else "It is open: a field may hold any other number too."


def _arms(named: _Named, node: Node, analysis: Analysis) -> Iterator[str]:
    """Which arms the guards on the way to the node leave."""
    subject, point = named.subject, analysis.index.point(node)
    if named.owner:
        own = subject.oneof if isinstance(subject, Field) else subject
        oneofs = (
            real_oneofs(subject) if isinstance(subject, Message) else [own] if isinstance(own, Oneof) else []
        )
        values = [analysis.case_values.holding(named.owner, oneof) for oneof in oneofs]
    else:
        is_read = isinstance(node, NameExpr) and node in analysis.index.variables
        values = analysis.case_values.of(node) if is_read and isinstance(node, NameExpr) else []
    for value in values:
        oneof, possible = value.view.cases.source, analysis.facts.of(value, point).possible
        if isinstance(oneof, Oneof):
            left = value.view.cases.names(possible)
            if oneof.synthetic:
                yield from (f"Here it is {'set' if arm else 'not set'}." for arm in left if len(left) == 1)
            elif left:
                yield f'Here "{oneof.name}" {"is" if len(left) == 1 else "may be"} {listed(left, "or")}.'
            elif possible & OTHER:
                yield f'Here "{oneof.name}" can only be an arm that this schema lacks.'
