"""Turns a mend, which speaks of nodes, into changes to the text."""

from __future__ import annotations

import ast
import keyword

from mypy import nodes
from mypy.nodes import Expression, Node, StrExpr

from casewise.errors import CasewiseError
from casewise.model.findings import Fix
from casewise.model.mends import AddBranches, Change, Mend, Piece, Rename, RenameKeyword, Replace
from casewise.schema.descriptors import parse_module
from casewise.syntax.positions import Positions
from casewise.syntax.spans import Span

Edit = tuple[Span, str]

_SPECIAL_IN_STRINGS = frozenset("'\"\\{}")


class _NotEditable(Exception):
    """The source does not spell a thing plainly, as in `"cr" "ad"`, or cannot spell its replacement."""


class Editor:
    def __init__(self, positions: Positions) -> None:
        self._positions = positions

    def fix(self, mend: Mend) -> Fix | None:
        try:
            edits = sorted(map(self._edit, mend.changes))
        except _NotEditable:
            return None
        keeps_comments = all(self._text(span).count("#") <= text.count("#") for span, text in edits)
        return Fix(mend.title, tuple(edits), mend.is_evident and keeps_comments)

    def _edit(self, change: Change) -> Edit:
        match change:
            case Rename():
                return self._renamed(change)
            case RenameKeyword():
                return self._renamed_keyword(change)
            case Replace():
                return self._replaced(change)
        return self._added(change)

    def _renamed(self, change: Rename) -> Edit:
        node, new = change
        span = self._positions.span(node)
        source = self._text(span)
        if isinstance(node, StrExpr):
            old, quotes = node.value, len(source) - len(source.rstrip("'\""))
            is_plain = quotes > 0 and source.lstrip("rRuU").strip("'\"") == old and "\n" not in source
            is_spellable = new.isprintable() and _SPECIAL_IN_STRINGS.isdisjoint(new)
        else:
            old, quotes = node.name, 0
            is_plain, is_spellable = source.endswith(old), _is_name(new.partition("(")[0])
        if not is_plain or not is_spellable:
            raise _NotEditable
        end = span.end_column - quotes
        return Span(span.end_line, end - len(old), span.end_line, end), new

    def _renamed_keyword(self, change: RenameKeyword) -> Edit:
        """mypy's tree does not say where a keyword stands, but Python's does."""
        span = self._positions.span(change.call)
        source = f"({self._text(span)})"
        call = _expression(source)
        named = [one for one in call.keywords if one.arg == change.old] if isinstance(call, ast.Call) else []
        if not named or not _is_name(change.new):
            raise _NotEditable
        before = source.split("\n")[named[0].lineno - 1].encode()[: named[0].col_offset].decode()
        line = span.line + named[0].lineno - 1
        column = len(before) + (span.column - 1 if line == span.line else 1)
        return Span(line, column, line, column + len(change.old)), change.new

    def _replaced(self, change: Replace) -> Edit:
        span = self._positions.span(change.node)
        before = self._positions.lines[span.line - 1][: span.column - 1]
        starts_the_line = not before.strip() and not self._positions.lines[span.line - 2].endswith("\\")
        separator = f"\n{before}" if starts_the_line else "; "  # as in `if fresh: order.tags = tags`
        pieces = [one.replace("\n", separator) if isinstance(one, str) else one for one in change.pieces]
        space = " " if before[-1:].isalpha() else ""  # `if(order.card) is None`
        return span, space + "".join(map(self._spelled, pieces))

    def _added(self, change: AddBranches) -> Edit:
        last = self._positions.span(change.after).end_line
        indent, inner = self._indent(change.like), self._indent(change.after)
        inner = inner if len(inner) > len(indent) else indent + ("\t" if "\t" in indent else "    ")
        headers = ("".join(map(self._spelled, header)) for header in change.headers)
        end = len(self._positions.lines[last - 1]) + 1
        return Span(last, end, last, end), "".join(
            f"\n{indent}{one}\n{inner}{change.body}" for one in headers
        )

    def _spelled(self, piece: Piece) -> str:
        if isinstance(piece, str):
            return piece
        node: Expression = piece.node if isinstance(piece, Rename) else piece
        source = self._text(self._positions.span(node))
        if isinstance(piece, Rename):
            name, new = self._renamed(piece)
            source = source.removesuffix(self._text(name)) + new
        return source if _stands_alone(source, node) else f"({source})"

    def _indent(self, node: Node) -> str:
        line = self._positions.lines[node.line - 1]
        return line[: len(line) - len(line.lstrip())]

    def _text(self, span: Span) -> str:
        lines = self._positions.lines[span.line - 1 : span.end_line]
        lines[-1] = lines[-1][: span.end_column - 1]
        return "\n".join(lines)[span.column - 1 :]


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)


def _stands_alone(source: str, node: Expression) -> bool:
    """Not `1, 2` or `yield x`, nor several lines that brackets around them held together."""
    call = _expression(f"f({source})")
    is_one = isinstance(call, ast.Call) and len(call.args) == 1
    is_bare_tuple = isinstance(node, nodes.TupleExpr) and source.endswith(",")
    return is_one and not is_bare_tuple and _expression(source) is not None


def _expression(source: str) -> ast.expr | None:
    try:
        statements = parse_module(source, "").body
    except CasewiseError:
        return None
    return statements[0].value if len(statements) == 1 and isinstance(statements[0], ast.Expr) else None
