"""The text of an open file, and positions in it as the client counts them.

pygls has such a class, but it also ends lines at a form feed or U+2028, which the protocol does not.
"""

from __future__ import annotations

import io
from dataclasses import dataclass, replace
from functools import cached_property

from lsprotocol import types
from pygls.workspace import PositionCodec

from casewise.queries.cursor import Cursor
from casewise.syntax.spans import Span

_BOM = "\ufeff"


@dataclass(frozen=True, eq=False)
class Document:
    uri: str
    path: str
    version: int
    source: str  # as the client has it
    codec: PositionCodec

    @cached_property
    def text(self) -> str:
        """As the checker reads it."""
        return self.source.removeprefix(_BOM).replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def _lines(self) -> list[str]:
        """With their ends. The last one has none, and may be empty."""
        lines = list(io.StringIO(self.source, newline=""))
        return lines if lines and not lines[-1].endswith(("\r", "\n")) else [*lines, ""]

    def changed(self, change: types.TextDocumentContentChangeEvent, version: int) -> Document:
        source = change.text
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = self._offset(change.range.start), self._offset(change.range.end)
            source = self.source[:start] + change.text + self.source[end:]
        return replace(self, source=source, version=version)

    def cursor(self, position: types.Position) -> Cursor:
        line, column = self._place(position)
        return Cursor(line + 1, max(0, column - self._hidden(line)) + 1)

    def range(self, span: Span) -> types.Range:
        return types.Range(self._position(*span[:2]), self._position(*span[2:]))

    def edit(self, span: Span, text: str) -> types.TextEdit:
        first = self._lines[0]
        return types.TextEdit(self.range(span), text.replace("\n", first[len(_bare(first)) :] or "\n"))

    def _position(self, line: int, column: int) -> types.Position:
        row = min(max(line, 1), len(self._lines)) - 1
        text = _bare(self._lines[row])
        before = text if line > len(self._lines) else text[: max(column - 1, 0) + self._hidden(row)]
        return types.Position(row, self.codec.client_num_units(before))

    def _place(self, position: types.Position) -> tuple[int, int]:
        """In characters, from 0. A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._lines):
            return len(self._lines) - 1, len(self._lines[-1])
        text = _bare(self._lines[position.line])
        within = types.Position(0, min(position.character, self.codec.client_num_units(text)))
        return position.line, self.codec.position_from_client_units([text], within).character

    def _offset(self, position: types.Position) -> int:
        line, column = self._place(position)
        return sum(map(len, self._lines[:line])) + column

    def _hidden(self, row: int) -> int:
        """How many characters at the start of a line the checker does not see."""
        return row == 0 and self.source.startswith(_BOM)


def _bare(line: str) -> str:
    return line.rstrip("\r\n")
