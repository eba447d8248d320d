"""Reads what buf's configuration says of import roots: its modules, and their fetched dependencies."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from casewise.errors import CasewiseError
from casewise.schema.descriptors import read_bytes
from casewise.schema.disk import environment_variable, is_file

# buf still reads the second name of each pair.
_WORKSPACE_FILES, _MODULE_FILES, _LOCK_FILE = (
    ("buf.work.yaml", "buf.work"),
    ("buf.yaml", "buf.mod"),
    "buf.lock",
)
BUF_FILES = (*_WORKSPACE_FILES, *_MODULE_FILES, _LOCK_FILE)
MAX_BUF_BYTES = 2**20

_LISTS = ("modules", "directories", "deps")
_PINNED = re.compile(r"\w+(?:/\w[\w.:-]*){4}")  # the kind of digest, registry, owner, module and commit


class BufModule(NamedTuple):
    root: str
    includes: tuple[str, ...] = ()  # folders; with none, it has all that is below its root
    excludes: tuple[str, ...] = ()

    def holds(self, path: str) -> bool:
        return lies_in(path, *(self.includes or [self.root])) and not lies_in(path, *self.excludes)


def lies_in(path: str, *folders: str) -> bool:
    return any(path.startswith(folder.removesuffix(os.sep) + os.sep) for folder in folders)


def buf_modules(folder: str) -> list[BufModule]:
    """Those that the files in this folder declare. Raises if one cannot be read."""
    members = (module for one in _members(folder) for module in _declared_in(one) or [BufModule(one)])
    return [*members, *_declared_in(folder)]


def buf_dependencies(folder: str) -> list[str]:
    """Where buf's cache has, if anywhere, the files of the commits that the locks of this folder pin."""
    try:
        locks = [_read(one, _LOCK_FILE) for one in (folder, *_members(folder))]
    except CasewiseError:  # the import stays missing, which is an error
        return []
    pins = (_pin(entry) for lock in locks for entry in _items(lock, "deps") if isinstance(entry, dict))
    return [
        os.path.join(_cache_folder(), "v3", "modules", *pin.split("/"), "files")
        for pin in pins
        if _PINNED.fullmatch(pin)
    ]


def _members(folder: str) -> tuple[str, ...]:
    return _folders(folder, _items(_read(folder, *_WORKSPACE_FILES), "directories"))


def _declared_in(folder: str) -> list[BufModule]:
    if (settings := _read(folder, *_MODULE_FILES)) is None:
        return []
    if entries := [entry for entry in _items(settings, "modules") if isinstance(entry, dict)]:  # version 2
        return [one for entry in entries for one in _modules(folder, [entry.get("path", os.curdir)], entry)]
    return _modules(folder, _items(settings.get("build"), "roots") or [os.curdir], settings.get("build"))


def _modules(folder: str, roots: list[object], table: object) -> list[BufModule]:
    includes, excludes = (_folders(folder, _items(table, key)) for key in ("includes", "excludes"))
    return [BufModule(root, includes, excludes) for root in _folders(folder, roots)]


def _pin(entry: dict[object, object]) -> str:
    """Version 2 has a module's name in one piece, and version 1 in three."""
    keys = ("name",) if "name" in entry else ("remote", "owner", "repository")
    digest, *name, commit = (_text(entry.get(key)) for key in ("digest", *keys, "commit"))
    return "/".join([digest.partition(":")[0] or "shake256", *name, commit.replace("-", "")])


def _cache_folder() -> str:
    if os.name == "nt":
        caches = environment_variable("LOCALAPPDATA")
    else:
        caches = environment_variable("XDG_CACHE_HOME") or os.path.join(
            environment_variable("HOME"), ".cache"
        )
    return os.path.abspath(environment_variable("BUF_CACHE_DIR") or os.path.join(caches, "buf"))


def _folders(base: str, names: list[object]) -> tuple[str, ...]:
    return tuple(os.path.normpath(os.path.join(base, name)) for name in names if isinstance(name, str))


def _items(table: object, key: str) -> list[object]:
    items = table.get(key) if isinstance(table, dict) else None
    return items if isinstance(items, list) else []


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _read(folder: str, *names: str) -> dict[object, object] | None:
    if not (path := next(filter(is_file, (os.path.join(folder, name) for name in names)), None)):
        return None
    import yaml

    too_large = CasewiseError(f"{path}: larger than the limit of {MAX_BUF_BYTES // 2**20} MiB")
    if len(content := read_bytes(path)) > MAX_BUF_BYTES:
        raise too_large
    try:
        # This loader makes nothing but strings, lists and dicts. Like buf, it stops after the first document.
        table: object = next(yaml.load_all(content, yaml.BaseLoader), "") or {}
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError) as error:
        cause = f"line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else error
        raise CasewiseError(f"{path}: not valid YAML ({cause})") from error
    if not _is_small(table):
        raise too_large
    if not isinstance(table, dict) or not all(isinstance(table.get(key) or [], list) for key in _LISTS):
        raise CasewiseError(f"{path}: not laid out as buf's configuration")
    return table


def _is_small(table: object) -> bool:
    """With its aliases spelled out, which can multiply its size."""
    parts, size = [table], 0
    for part in parts:
        size += len(part) if isinstance(part, str | list | dict) else 0
        if size > MAX_BUF_BYTES:
            return False
        parts += part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    return True
