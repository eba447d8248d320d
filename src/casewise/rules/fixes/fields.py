"""Mends the mistyped name of a field, or of something that a schema declares."""

from __future__ import annotations

from mypy.nodes import CallExpr, MemberExpr, Node, StrExpr

from casewise.analysis.engine import Analysis
from casewise.model.mends import Mend
from casewise.model.operations import Argument, Construct, LookUpKey, ReadDeclared
from casewise.rules.fixes.names import renamed, renamed_keyword, strings_beside
from casewise.schema.protobuf import Message


def of_field(node: Node, messages: list[Message]) -> tuple[Mend, ...]:
    """The mends for a mistyped attribute, or for a string that names one.

    A name that the schema has elsewhere may be meant for another message.
    """
    word = node.name if isinstance(node, MemberExpr) else node.value if isinstance(node, StrExpr) else ""
    is_unheard_of = not any(word in message.file.names for message in messages)
    first, *others = (renamed(node, message.attributes, lambda _: is_unheard_of) for message in messages)
    return tuple(mend for mend in first if all(mend in other for other in others))


def of_argument(argument: Argument, operation: Construct, analysis: Analysis) -> tuple[Mend, ...]:
    message, given = operation.message, {one.name for one in operation.arguments}

    def is_harmless(name: str) -> bool:
        return name not in given and argument.name not in message.file.names

    if argument.key:
        return renamed(argument.key, message.attributes, is_harmless)
    call = analysis.index.parent(argument.value)
    return (
        renamed_keyword(call, argument.name, message.attributes, is_harmless)
        if isinstance(call, CallExpr)
        else ()
    )


def of_declared(operation: ReadDeclared) -> tuple[Mend, ...]:
    return () if operation.elsewhere else renamed(operation.site, operation.names)


def of_key(operation: LookUpKey, analysis: Analysis) -> tuple[Mend, ...]:
    key = operation.key
    if not isinstance(key, StrExpr):
        return ()
    return renamed(key, operation.accepted, lambda name: name not in strings_beside(key, analysis.index))
