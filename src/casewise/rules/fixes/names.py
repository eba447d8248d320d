"""Mends a mistyped name."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable

from mypy import nodes
from mypy.nodes import CallExpr, MemberExpr, Node, StrExpr

from casewise.analysis.case_values import CaseValue
from casewise.analysis.engine import Analysis
from casewise.analysis.keys import table_parts
from casewise.flow.conditions import Test
from casewise.model.mends import Change, Mend, Rename, RenameKeyword
from casewise.model.operations import AskCase, AskPresence, LookUpEnum, NameLookUp, PutValue
from casewise.model.values import Constant
from casewise.schema.protobuf import ProtoEnum
from casewise.spelling import is_evident_typo_of, is_typo_of, suggestion
from casewise.syntax.index import ModuleIndex
from casewise.syntax.scopes import Variable

_MOST_RUNGS = 100


def renamed(
    node: Node, names: Iterable[str], is_harmless: Callable[[str], bool] = lambda name: True
) -> tuple[Mend, ...]:
    """The mends for a string or an attribute that should have been one of the names."""
    if not isinstance(node, StrExpr | MemberExpr):
        return ()
    word = node.value if isinstance(node, StrExpr) else node.name
    return _mends(word, list(names), lambda name: Rename(node, name), is_harmless)


def renamed_keyword(
    call: CallExpr, word: str, names: Iterable[str], is_harmless: Callable[[str], bool]
) -> tuple[Mend, ...]:
    return _mends(word, list(names), lambda name: RenameKeyword(call, word, name), is_harmless)


def _mends(
    word: str, names: Collection[str], change: Callable[[str], Change], is_harmless: Callable[[str], bool]
) -> tuple[Mend, ...]:
    near = [name for name in dict.fromkeys(names) if is_typo_of(word, name)]
    suggested = suggestion(word, names)
    is_evident = near == [suggested] and is_evident_typo_of(word, near[0])
    return tuple(
        Mend(f'Change "{word}" to "{name}"', (change(name),), is_evident and is_harmless(name))
        for name in dict.fromkeys([suggested, *near])
        if name and name != word
    )


def of_look_up(operation: NameLookUp | LookUpEnum | PutValue, analysis: Analysis) -> tuple[Mend, ...]:
    match operation:
        case PutValue(value=StrExpr() as text) if isinstance(enum := operation.field.type, ProtoEnum):
            return renamed(text, enum.numbers)
        case LookUpEnum(key=str() | StrExpr() as given):
            names = (name for name in operation.accepted if isinstance(name, str))
            return renamed(operation.site if isinstance(given, str) else given, names)
        case AskCase(key=StrExpr() as key, message=message):
            if (own := message.oneof_of.get(key.value)) and not own.synthetic:
                return (Mend(f'Ask the oneof "{own.name}"', (Rename(key, own.name),), False),)
            oneofs = (oneof.name for oneof in message.oneofs.values() if not oneof.synthetic)
            return renamed(key, oneofs, lambda name: key.value not in message.fields)
        case NameLookUp(key=StrExpr() as key, accepted=accepted) if accepted is not None:
            return renamed(key, accepted, lambda _: key.value not in operation.message.file.names)
        case NameLookUp(key=StrExpr() as key, message=message):

            def is_accepted(name: str) -> bool:
                if key.value in message.file.names:
                    return False  # it may be meant for another message
                field = message.fields.get(name)
                if field is None or not isinstance(operation, AskPresence):
                    return True
                return analysis.libraries.of(message).behaviour(field).has_presence

            return renamed(key, [*message.fields, *message.oneofs], is_accepted)
    return ()


def of_case(key: Node, test: Test, values: list[CaseValue], analysis: Analysis) -> tuple[Mend, ...]:
    """The mends for a mistyped string that is compared with a case."""
    index = analysis.index
    if not isinstance(key, StrExpr) or key not in index.places:
        return ()

    def is_harmless(name: str) -> bool:
        """`"cards"` beside `"card"` stands for something else, and must not take over that one's branch."""
        is_possible = all(
            (value.view.matching(Constant(name)) or 0)
            & analysis.facts.of(value, index.point(test.subject)).possible
            for value in values
        )
        return is_possible and name not in strings_beside(key, index) and _serves_only(test, index)

    return renamed(key, values[0].view.spellings, is_harmless)


def strings_beside(key: StrExpr, index: ModuleIndex) -> set[str]:
    """The strings in the same simple statement, or in the patterns or the tests of the same ladder."""
    statement = index.statement(key)
    heads: list[Node] = [statement]
    if isinstance(statement, nodes.MatchStmt):
        heads = [*statement.patterns]
    elif isinstance(statement, nodes.IfStmt):
        heads = [*statement.expr]
        while len(heads) < _MOST_RUNGS and statement.else_body:
            if not isinstance(statement := statement.else_body.body[0], nodes.IfStmt):
                break
            heads += statement.expr
    parts = (part for head in heads if head in index.places for part in index.descendants(head))
    return {part.value for part in parts if isinstance(part, StrExpr)}


def _serves_only(test: Test, index: ModuleIndex) -> bool:
    """Whether no other code can depend on the keys of the table that a test uses."""
    if test.other is None or isinstance(test.other, StrExpr) or test.other not in index.places:
        return True
    if isinstance(test.other, MemberExpr):
        return False
    variables = (part for part in table_parts(test.other, index) if isinstance(part, Variable))
    return all(
        len(index.all_reads(one)) == 1 and (not one.is_global or one.name.startswith("_"))
        for one in variables
    )
