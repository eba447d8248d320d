"""Which enums the user asked for."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fnmatch import translate

from casewise.errors import CasewiseError
from casewise.generate.model import EnumModel


class Selection:
    def __init__(self, patterns: Sequence[str], non_public: bool) -> None:
        self._non_public = non_public
        self._patterns = {pattern: _compile(pattern) for pattern in patterns}
        self._unused = dict.fromkeys(patterns, "no enum")

    def may_take(self, binary_name: str) -> bool:
        """Spares reading a class that no pattern matches."""
        return not self._patterns or bool(self._matching(binary_name))

    def takes(self, enum: EnumModel, public: bool = True) -> bool:
        matching = self._matching(enum.binary_name)
        visible = public or self._non_public
        # Naming an enum outright takes it, public or not.
        taking = [
            p for p in matching if visible or f".{_dotted(enum.binary_name)}".endswith(f".{_dotted(p)}")
        ]
        for pattern in matching:
            if pattern in taking:
                self._unused.pop(pattern, None)
            elif pattern in self._unused:
                self._unused[pattern] = "no public enum; --non-public takes the others too"
        return bool(taking) if self._patterns else visible

    def require_all_used(self) -> None:
        for pattern, reason in self._unused.items():
            raise CasewiseError(f'--include "{pattern}" matches {reason}')

    def _matching(self, binary_name: str) -> list[str]:
        name = _dotted(binary_name)
        return [pattern for pattern, expression in self._patterns.items() if expression.match(name)]


def _compile(pattern: str) -> re.Pattern[str]:
    """Matches a whole name, its first parts or its last parts."""
    pattern = _dotted(pattern)
    return re.compile("|".join(map(translate, (pattern, f"{pattern}.*", f"*.{pattern}"))))


def _dotted(name: str) -> str:
    return name.replace("/", ".").replace("$", ".")
