"""Merges `[tool.casewise]` in pyproject.toml with the command line."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from casewise.errors import CasewiseError
from casewise.rules import CHECK_CODES
from casewise.schema.descriptors import read_bytes
from casewise.schema.finder import folders_above
from casewise.spelling import did_you_mean
from casewise.workspace.patterns import Patterns, compile_patterns

_LISTS = ("enable", "disable", "exclude", "proto-path")
_PATHS = ("python", "baseline")
_OVERRIDE_LISTS = ("paths", "enable", "disable")
_MAX_BYTES = 2**20
_MOST_PARTS = 100  # of a dotted key, which costs tomllib time and memory by the square
_PART = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*+'|[\w-]++"""
_LONG_KEY = rf"(?:\.[ \t]*+(?:{_PART})[ \t]*+){{{_MOST_PARTS}}}"


class Override(NamedTuple):
    paths: Patterns
    switches: dict[str, bool]  # whether each code that it names is on

    def applies_to(self, path: str) -> bool:
        """The innermost match decides, so `["old/", "!old/core/"]` leaves out `old/core`."""
        verdicts = (self.paths(above, above != path) for above in folders_above(path))
        return next((verdict for verdict in verdicts if verdict is not None), False)


class Config(NamedTuple):
    paths: Sequence[str]  # to check
    codes: Sequence[str]  # where no override applies
    excludes: Sequence[tuple[str, Sequence[str]]] = ()  # patterns, with the folder that they are relative to
    python: str | None = None
    proto_paths: Sequence[str] = ()
    overrides: Sequence[Override] = ()  # a later one wins
    baseline: str | None = None
    mirrors: Mapping[str, object] = {}  # for `casewise compare`
    origin: str = ""  # the pyproject.toml, if any
    workers: int | None = None  # processes; None for as many as pay

    def codes_for(self, path: str) -> list[str]:
        enabled = dict.fromkeys(self.codes, True)
        for override in self.overrides:
            enabled |= override.switches if override.applies_to(path) else {}
        return [code for code in CHECK_CODES if enabled.get(code)]


def load_config(arguments: argparse.Namespace) -> Config:
    path, table = _find_table(arguments.paths)
    folder = os.path.dirname(path)
    in_table, in_options = _switches(table, f"{path}: "), _switches(vars(arguments), "--")
    overrides = [
        Override(
            compile_patterns(
                folder, [_anchored(line, folder) for line in one["paths"]], f"{path}: overrides"
            ),
            _switches(one, f"{path}: overrides: ") | in_options,
        )
        for one in table.get("overrides", ())
    ]
    python, baseline = (_path(folder, table[key]) if key in table else None for key in _PATHS)
    given = ((folder, table.get("exclude", [])), (os.getcwd(), arguments.exclude))
    excludes = [(base, [_anchored(pattern, base) for pattern in patterns]) for base, patterns in given]
    compile_patterns(*excludes[0], f"{path}: exclude")
    proto_paths = [*arguments.proto_path, *(_path(folder, one) for one in table.get("proto-path", ()))]
    for proto_path in proto_paths:
        if not os.path.isdir(proto_path):
            origin = "--" if proto_path in arguments.proto_path else f"{path}: "
            raise CasewiseError(f"{origin}proto-path: {proto_path}: no such folder")
    return Config(
        arguments.paths,
        [code for code, is_on in (CHECK_CODES | in_table | in_options).items() if is_on],
        excludes,
        arguments.python or python,
        list(map(os.path.abspath, proto_paths)),
        overrides,
        baseline,
        table.get("mirrors", {}),
        path,
    )


def _path(folder: str, setting: str) -> str:
    """No shell has expanded the `~` of a setting."""
    return os.path.join(folder, os.path.expanduser(setting))


def _switches(options: Mapping[str, Any], origin: str) -> dict[str, bool]:
    switches = {}
    for option in ("enable", "disable"):
        for code in (part.strip() for given in options.get(option, ()) for part in given.split(",")):
            if code not in CHECK_CODES:
                hint = did_you_mean(code, CHECK_CODES) or f"; the codes are {', '.join(CHECK_CODES)}"
                raise CasewiseError(f'{origin}{option}: there is no code "{code}"{hint}')
            switches[code] = option == "enable"
    return switches


def has_settings(folder: str) -> bool:
    """Also if they cannot be read, which loading them will tell."""
    path = os.path.join(folder, "pyproject.toml")
    try:
        return os.path.isfile(path) and _read_table(path) is not None
    except (CasewiseError, OSError):
        return True


def _anchored(pattern: str, base: str) -> str:
    """`./old`, and its absolute path, are what .gitignore spells `/old`."""
    if pattern.startswith(os.path.join(base, "")):
        pattern = pattern[len(base) :]
    pattern = pattern.replace(os.sep, "/")  # on Windows, a backslash is no escape
    return pattern[1:] if pattern.startswith("./") else pattern


def _find_table(paths: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """The nearest table above the checked paths, or else above the current folder."""
    above = [list(folders_above(os.path.abspath(path))) for path in paths]
    common = [
        folder for folder in above[0] if all(folder in others for others in above)
    ]  # none across drives
    for folder in dict.fromkeys([*common, *folders_above(os.getcwd())]):
        path = os.path.join(folder, "pyproject.toml")
        if os.path.isfile(path) and (table := _read_table(path)) is not None:
            return path, table
    return "", {}


def _read_table(path: str) -> dict[str, Any] | None:
    try:
        content = read_bytes(path)
        text = content.decode("utf-8-sig")
        if "casewise" not in text:  # so neither its syntax nor its size matters
            return None
        if len(content) > _MAX_BYTES:
            raise ValueError(f"larger than the limit of {_MAX_BYTES // 2**20} MiB")
        if re.search(_LONG_KEY, text):
            raise ValueError(f"a key has more than the limit of {_MOST_PARTS} parts")
        import tomllib  # only projects that have settings pay for the import

        tools = tomllib.loads(text).get("tool")
    except UnicodeDecodeError as error:
        raise CasewiseError(f"{path}: not in UTF-8, as TOML must be ({error})") from error
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else error
        raise CasewiseError(f"{path}: {cause}") from error
    table = tools.get("casewise") if isinstance(tools, dict) else None
    if table is not None and not isinstance(table, dict):
        raise CasewiseError(f"{path}: tool.casewise must be a table")
    _validate(table or {}, (*_LISTS, *_PATHS, "overrides", "mirrors"), path, "[tool.casewise]")
    return table


def _validate(table: dict[str, Any], settings: Sequence[str], path: str, title: str) -> None:
    for key, value in table.items():
        if key not in settings:
            raise CasewiseError(f'{path}: {title} has no setting "{key}"{did_you_mean(key, settings)}')
        if key in _PATHS:
            if not _is_text(value) or (key == "baseline" and not value):
                raise CasewiseError(f'{path}: "{key}" must be a string with a path')
        elif key == "mirrors":
            if not isinstance(value, dict):
                raise CasewiseError(f'{path}: "{key}" must be a table')
        elif key == "overrides":
            if not isinstance(value, list) or not all(
                isinstance(one, dict) and one.get("paths") for one in value
            ):
                raise CasewiseError(
                    f'{path}: write each override as [[tool.casewise.overrides]], with "paths"'
                )
            for one in value:
                _validate(one, _OVERRIDE_LISTS, path, "[[tool.casewise.overrides]]")
        elif not isinstance(value, list) or not all(map(_is_text, value)):
            raise CasewiseError(f'{path}: "{key}" must be a list of strings')


def _is_text(value: object) -> bool:
    """No path has a NUL in it."""
    return isinstance(value, str) and "\0" not in value
