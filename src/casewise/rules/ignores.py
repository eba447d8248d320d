"""Reads `# casewise: ignore[code]` and `# type: ignore[code]` comments."""

from __future__ import annotations

import re
import tokenize
from collections.abc import Sequence
from functools import cached_property

from mypy.nodes import Expression

from casewise.rules.findings import Finding

_WHOLE_FILE = 0


class Ignores:
    def __init__(self, path: str, tools: Sequence[str]) -> None:
        self._path = path
        self._comment = re.compile(rf"#\s*(?:{'|'.join(tools)}):\s*ignore(?![\w-])\s*(?:\[([^\]]*)\])?")

    def covers(self, finding: Finding) -> bool:
        """As in mypy, a comment may be on any line of the expression."""
        lines = {_WHOLE_FILE}
        for node in (finding.node, finding.site):
            last = node.end_line if isinstance(node, Expression) else None
            lines.update(range(node.line, (last or node.line) + 1))
        return any(
            not codes or finding.code in codes
            for line in lines
            for codes in self._codes_by_line.get(line, ())
        )

    @cached_property
    def _codes_by_line(self) -> dict[int, list[list[str]]]:
        """No codes means all. A comment above the first statement is for the whole file."""
        found: dict[int, list[list[str]]] = {}
        has_code = False
        try:
            with tokenize.open(self._path) as file:
                if not self._comment.search(file.read()):
                    return found
                file.seek(0)
                for token in tokenize.generate_tokens(file.readline):
                    has_code |= token.type not in (tokenize.COMMENT, tokenize.NL)
                    for codes in (
                        self._comment.findall(token.string) if token.type == tokenize.COMMENT else ()
                    ):
                        line = token.start[0] if has_code else _WHOLE_FILE
                        found.setdefault(line, []).append(codes.replace(",", " ").split())
        except (OSError, SyntaxError, ValueError, tokenize.TokenError):
            pass  # mypy may be checking text that is in no file
        return found
