"""Completes the word at a cursor, in code that need not parse.

The word is replaced by a marker, and the parser's recovery closes the strings and brackets that are open.
The node that holds the marker then shows what is being written.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from keyword import iskeyword
from typing import NamedTuple

from mypy.nodes import CallExpr, Expression, IndexExpr, MemberExpr, NameExpr, Node, SliceExpr, StrExpr

from casewise.analysis.engine import Analysis
from casewise.project.draft import Draft
from casewise.queries import offers
from casewise.queries.cursor import Cursor
from casewise.queries.offers import Offer
from casewise.queries.subjects import Subject, declaration
from casewise.syntax.shapes import positional
from casewise.syntax.spans import Span
from casewise.syntax.unit import Unit

_MARKER = "_at_the_cursor_"  # any object may have a private attribute, so it casts no doubt on a type


class Completion(NamedTuple):
    label: str
    span: Span  # what it replaces
    text: str
    subject: Subject | None
    comment: str


def completions(text: str, cursor: Cursor, draft_of: Callable[[str], Draft]) -> list[Completion]:
    """The likeliest come first."""
    lines = text.split("\n")
    line = lines[cursor.line - 1]
    word = cursor.word(line)
    lines[cursor.line - 1] = line[: word.column - 1] + _MARKER + line[word.end_column - 1 :]
    draft = draft_of("\n".join(lines))
    marked = ((node, unit) for unit in draft.units for node in unit.nodes if _is_marked(node))
    node, unit = next(marked, (None, None))
    if node is None or unit is None:
        return []
    _close_subscript(node, unit)
    if isinstance(node, StrExpr):
        before = node.value.partition(_MARKER)[0]
        if line[: word.column - 1].endswith(before):  # a case need not be one word: "en-GB"
            word = word._replace(column=word.column - len(before))
        node.value = ""  # or it would be taken for a name that the message lacks
    found = next(filter(None, (list(_offers(node, one)) for one in draft.analyses(unit))), [])
    distinct: dict[str, Completion] = {}
    for offer in sorted(found, key=lambda offer: offer.is_ruled_out):
        if offer.form == "string" or not iskeyword(offer.text.rpartition(".")[2]):
            declared = offer.subject and declaration(offer.subject, draft)
            written = _written(offer, node)
            label = offer.text if isinstance(node, StrExpr) else written
            comment = declared.comment if declared else ""
            distinct.setdefault(label, Completion(label, word, written, offer.subject, comment))
    return list(distinct.values())


def _is_marked(node: Node) -> bool:
    if isinstance(node, NameExpr | MemberExpr):
        return node.name == _MARKER
    if isinstance(node, StrExpr):
        return _MARKER in node.value
    return isinstance(node, CallExpr) and _MARKER in node.arg_names


def _close_subscript(key: Node, unit: Unit) -> None:
    """The parser takes a `[` that is not closed for the start of a slice."""
    for node in unit.nodes:
        match node:
            case IndexExpr(index=SliceExpr(begin_index=Expression() as first)) if first is key:
                node.index = first


def _offers(node: Node, analysis: Analysis) -> Iterator[Offer]:
    if isinstance(node, MemberExpr):
        yield from offers.attributes(node, analysis)
    elif isinstance(node, CallExpr):
        yield from offers.keywords(node, analysis)
    elif isinstance(node, NameExpr | StrExpr):
        call = analysis.index.parent(node)
        if isinstance(node, NameExpr) and isinstance(call, CallExpr) and node in positional(call):
            yield from offers.keywords(call, analysis)
        yield from offers.values(node, analysis)


def _written(offer: Offer, node: Node) -> str:
    if offer.form == "string":
        # The value of an enum may be any text, and either quote may have opened the string.
        escaped = repr(f'"{offer.text}')[2:-1].replace('"', '\\"')
        return escaped if isinstance(node, StrExpr) else f'"{escaped}"'
    return f"{offer.text}=" if offer.form == "keyword" and isinstance(node, NameExpr) else offer.text
