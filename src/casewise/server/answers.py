"""Completions, hovers and definitions in the protocol's terms."""

from __future__ import annotations

import string
from pathlib import Path

from lsprotocol import types

from casewise.errors import plain
from casewise.queries.completion import Completion
from casewise.queries.hover import Description
from casewise.queries.subjects import EnumConstant, signature
from casewise.schema.protobuf import Field, Message, Oneof, ProtoEnum
from casewise.server.documents import Document

_KINDS: dict[type, types.CompletionItemKind] = {
    Field: types.CompletionItemKind.Field,
    Oneof: types.CompletionItemKind.Property,
    Message: types.CompletionItemKind.Class,
    ProtoEnum: types.CompletionItemKind.Enum,
    EnumConstant: types.CompletionItemKind.EnumMember,
}
_MARKDOWN_ESCAPES = {ord(char): f"\\{char}" for char in string.punctuation}


def completion_list(completions: list[Completion], document: Document) -> types.CompletionList:
    items = [
        types.CompletionItem(
            one.label,
            kind=_KINDS.get(type(one.subject), types.CompletionItemKind.Value),
            detail=signature(one.subject) if one.subject else None,
            documentation=one.comment or None,  # a plain string is not read as Markdown
            sort_text=f"{position:05}",
            text_edit=document.edit(one.span, one.text),
        )
        for position, one in enumerate(completions)
    ]
    return types.CompletionList(is_incomplete=False, items=items)


def hover(description: Description, document: Document, markup: types.MarkupKind) -> types.Hover:
    declared = plain(signature(description.subject))
    comment = description.declaration.comment if description.declaration else ""
    paragraphs = [*filter(None, comment.split("\n\n")), " ".join(description.facts)]
    if markup == types.MarkupKind.Markdown:
        declared = f"```proto\n{declared}\n```"
        paragraphs = list(map(_as_markdown, paragraphs))
    text = "\n\n".join(filter(None, [declared, *paragraphs]))
    return types.Hover(types.MarkupContent(markup, text), document.range(description.span))


def _as_markdown(paragraph: str) -> str:
    """Indented lines are a block of code to Markdown, which shows them as they are, escapes included."""
    lines = paragraph.splitlines()
    if all(line.startswith("    ") for line in lines):
        return "\n".join(lines)
    return "\n".join(line.lstrip().translate(_MARKDOWN_ESCAPES) for line in lines)


def definition(description: Description) -> types.Location | None:
    if description.declaration is None or description.is_variable:
        return None
    start = types.Position(description.declaration.line - 1, 0)
    return types.Location(Path(description.declaration.path).as_uri(), types.Range(start, start))
