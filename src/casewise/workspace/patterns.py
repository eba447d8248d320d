"""Patterns in the syntax of `.gitignore`. As in git, one that fits a folder says nothing of its files."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from fnmatch import translate
from functools import cache
from typing import NamedTuple

from casewise.errors import CasewiseError

# Says of a path, and whether it is a folder, if it is ignored, taken back in, or neither (None).
Patterns = Callable[[str, bool], bool | None]

_ANY_FOLDERS = "**"
_WILD = re.compile(r"[*?[\]\\]")
_TOKEN = re.compile(r"\\.|\[[!^]?+\]?+(?:\[:\w++:\]|\\.|[^]\\])*\]|.", re.DOTALL)
_CLASSES = {"alnum": "a-zA-Z0-9", "alpha": "a-zA-Z", "blank": " \t", "digit": "0-9", "lower": "a-z"}
_CLASSES |= {"space": " \t\n\r", "upper": "A-Z", "xdigit": "0-9a-fA-F"}


class _Pattern(NamedTuple):
    line: int
    parts: list[str]  # one for each name in a path, in the syntax of `fnmatch`
    is_for_folders: bool
    ignores: bool

    def matches(self, names: list[str], is_folder: bool) -> bool:
        if (self.is_for_folders and not is_folder) or not _fits(names[-1], self.parts[-1]):
            return False
        reached = [0]  # the numbers of names that the parts so far can stand for
        for part in self.parts:
            if part == _ANY_FOLDERS:
                reached = list(range(reached[0], len(names)))
            else:
                reached = [at + 1 for at in reached if at < len(names) and _fits(names[at], part)]
            if not reached:
                return False
        return reached[-1] == len(names)


def compile_patterns(folder: str, lines: Iterable[str], origin: str | None = None) -> Patterns:
    """A bad pattern is an error of its origin. With none it is passed over, as git does."""
    # The usual `.gitignore` has 200 lines, and a name's last letter rules out most of them.
    by_last_letter: dict[str, list[_Pattern]] = {"": []}
    for number, line in enumerate(lines):
        try:
            if pattern := _parsed(number, line):
                letter = pattern.parts[-1][-1:]
                by_last_letter.setdefault("" if _WILD.match(letter) else letter, []).append(pattern)
        except ValueError as error:
            if origin:
                raise CasewiseError(f'{origin}: "{line}" is no valid pattern') from error
    prefix = os.path.join(folder, "")

    @cache
    def latest_first(letter: str) -> list[_Pattern]:
        return sorted([*by_last_letter.get(letter, ()), *by_last_letter[""]], reverse=True)

    def verdict(path: str, is_folder: bool) -> bool | None:
        if not path.startswith(prefix) or path == prefix:
            return None
        names = path[len(prefix) :].split(os.sep)
        return next((one.ignores for one in latest_first(path[-1]) if one.matches(names, is_folder)), None)

    return verdict


def _parsed(number: int, line: str) -> _Pattern | None:
    text = line.rstrip(" ")
    if text != line and (len(text) - len(text.rstrip("\\"))) % 2:
        text += " "  # an escaped space stays
    name = text.removeprefix("!").removesuffix("/")
    if not name or line.startswith("#"):
        return None
    parts = name.removeprefix("/").split("/") if "/" in name else [_ANY_FOLDERS, name]
    parts = [_ANY_FOLDERS if len(part) > 1 and not part.strip("*") else _for_fnmatch(part) for part in parts]
    if parts[-1] == _ANY_FOLDERS:  # what is inside a folder, but not the folder
        parts.append("*")
    return _Pattern(number, parts, text.endswith("/"), not text.startswith("!"))


def _for_fnmatch(part: str) -> str:
    """`fnmatch` knows no backslash, no `[^a]` and no `[[:digit:]]`."""
    if "[" not in part and "\\" not in part:
        return part
    pieces = []
    for token in (match[0] for match in _TOKEN.finditer(part)):
        if token in ("[", "\\"):
            raise ValueError("it ends early")
        if token.startswith("\\"):
            token = f"[{token[1]}]" if token[1] in "*?[" else token[1]
        elif token.startswith("["):
            token = f"[!{token[2:]}" if token.startswith("[^") else token
            token = re.sub(r"\\(.)|\[:(\w+):\]", lambda one: one[1] or _CLASSES.get(one[2], ""), token)
            if any(first > last for first, last in re.findall("(.)-(.)", token[1:-1].removeprefix("!"))):
                raise ValueError("a range runs backwards")
        pieces.append(token)
    return "".join(pieces)


def _fits(name: str, part: str) -> bool:
    start, end = _plain_ends(part)
    if start == part:
        return name == part
    return name.startswith(start) and name.endswith(end) and bool(_matcher(part)(name))


@cache
def _plain_ends(part: str) -> tuple[str, str]:
    """They spare most patterns the compiling, which takes longer than all their matching."""
    pieces = _WILD.split(part)
    return pieces[0], pieces[-1]


@cache
def _matcher(part: str) -> Callable[[str], object]:
    return re.compile(translate(part)).match
