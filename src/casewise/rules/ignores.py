"""Reads `# casewise: ignore[code]` and `# type: ignore[code]` comments."""

from __future__ import annotations

import io
import re
import tokenize
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from mypy.nodes import Expression, ImportBase, Node

from casewise.syntax.spans import Span

_WHOLE_FILE = 0
# An author who has told mypy to ignore a mistake has seen it already.
_MYPY_CODES = {
    "unknown-field": ("attr-defined", "union-attr", "call-arg"),
    "illegal-write": ("assignment", "misc"),
    "wrong-value": ("assignment", "arg-type"),
    "wrong-api": ("attr-defined", "union-attr", "operator", "index"),
}


@dataclass
class Ignore:
    span: Span
    tool: str
    codes: list[str]  # none means all
    hidden: set[str] = field(default_factory=set)  # the codes of the reports that it has covered


class Ignores:
    def __init__(self, text: str, tools: Sequence[str]) -> None:
        self._text = text
        self._comment = re.compile(rf"#\s*({'|'.join(tools)}):\s*ignore(?![\w-])(?:\s*\[([^\]]*)\])?")

    def covers(self, code: str, places: Iterable[Node]) -> bool:
        """As in mypy, a comment may be on any line of an expression."""
        names, lines = {code, *_MYPY_CODES.get(code, ())}, {_WHOLE_FILE}
        for node in places:
            last = node.end_line if isinstance(node, Expression | ImportBase) else None
            lines.update(range(node.line, (last or node.line) + 1))
        nearby = (one for line in lines for one in self._by_line.get(line, ()))
        covering = [one for one in nearby if not one.codes or not names.isdisjoint(one.codes)]
        for one in covering:
            one.hidden.add(code)
        return bool(covering)

    def all(self) -> list[Ignore]:
        return [one for ignores in self._by_line.values() for one in ignores]

    @cached_property
    def _by_line(self) -> dict[int, list[Ignore]]:
        """A comment above the first statement is for the whole file."""
        found: dict[int, list[Ignore]] = {}
        if not self._comment.search(self._text):
            return found  # spares the tokenizer, which is slow
        has_code = False
        try:
            for token in tokenize.generate_tokens(io.StringIO(self._text).readline):
                has_code |= token.type not in (tokenize.COMMENT, tokenize.NL)
                for match in self._comment.finditer(token.string) if token.type == tokenize.COMMENT else ():
                    line, offset = token.start
                    span = Span(line, offset + match.start() + 1, line, offset + match.end() + 1)
                    ignore = Ignore(span, match[1], (match[2] or "").replace(",", " ").split())
                    found.setdefault(line if has_code else _WHOLE_FILE, []).append(ignore)
        except (SyntaxError, tokenize.TokenError):
            pass  # syntax newer than this Python's; a comment that is missed only leaves a finding in view
        return found
