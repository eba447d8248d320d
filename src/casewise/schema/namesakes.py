"""Chooses the schema that an import means, when no file lies where Python would look for it."""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from casewise.errors import CasewiseError
from casewise.schema.descriptors import parse_module, read_module
from casewise.schema.differences import differences, top_names
from casewise.schema.finder import ModuleFinder
from casewise.schema.kin import Kin, Name, highest, module_parts, nearness
from casewise.schema.origins import are_apart
from casewise.schema.protobuf import SchemaFile
from casewise.schema.roots import Roots

_VERSION = re.compile(r"v\d+(?:(?:p|alpha|beta)\d*)*")
_NAMES_SHOWN = 3


class Choice(NamedTuple):
    path: str | None
    doubt: str = ""  # why there is none


class Namesakes:
    def __init__(self, finder: ModuleFinder, roots: Roots, load: Callable[[str], list[SchemaFile]]) -> None:
        self._finder = finder
        self._roots = roots
        self._load = load
        self._declared = cache(self._find_declared)
        self._by_packages_too = cache(lambda name: Kin(roots.namesakes(name).paths, self._package_names))
        self._with_package = cache(self._find_with_package)
        self._names_used = lru_cache(maxsize=16)(_names_used)

    def choose(self, module: str, importer: str, standing_for: Callable[[str], str]) -> Choice:
        """`standing_for` gives the generated module of a `.proto` that has one."""
        parts = _absolute(module, importer)
        if not (best := self._fitting(module, importer)):
            if paths := [path for path in self._roots.namesakes(module).paths if path != importer]:
                return Choice(None, f"there is no such module, and {_listed(paths)} is another schema")
            return Choice(None, "there is no such module, and no .proto file of that name")
        # Where the import leads is the surest sign, then what the code takes from the module.
        best = highest(best, lambda path: -self._lacks(path, self._used(parts, importer)))
        best = highest(best, lambda path: nearness(path, importer))
        best = highest(best, lambda path: not are_apart(importer, path))
        best = highest(best, self._roots.standing)
        first, *others = dict.fromkeys(map(standing_for, best))
        if all(self._are_alike(first, other) for other in others):
            return Choice(first)
        return Choice(
            None, f"it may be {_listed(best)}, which differ; name the right folder with --proto-path"
        )

    def _fitting(self, module: str, importer: str) -> list[str]:
        """The files that may be meant and share most with the name, up to one that none can beat."""
        parts, judged = _absolute(module, importer), {importer}
        kin = self._roots.namesakes(module)
        if not self._folders_tell(kin, parts, importer):
            kin = self._by_packages_too(parts[-1])
        fitting: list[str] = []
        for ending in kin.endings_of(parts):
            for ring in kin.outwards(ending, importer):
                near = [
                    one
                    for one in ring
                    if one not in judged and self._may_be(one, len(ending), module, importer)
                ]
                fitting += near
                judged.update(ring)
                has_rivals = len(kin.ending_in(ending)) > 1
                if has_rivals and not all(self._lacks(one, self._used(parts, importer)) for one in near):
                    break
            if fitting:
                break
        return fitting

    def _folders_tell(self, kin: Kin, parts: Name, importer: str) -> bool:
        """Whether a file fits by folders, package and content, which spares compiling all the others."""
        if len(parts) == 1 or len(kin.paths) == 1:
            return len(parts) == 1
        fitting = self._with_package(next(kin.endings_of(parts), ()))
        own = (path for path in fitting if path != importer and not are_apart(importer, path))
        return any(not self._lacks(path, self._used(parts, importer)) for path in own)

    def _find_with_package(self, ending: Name) -> list[str]:
        paths = self._roots.namesakes(ending[-1]).ending_in(ending) if len(ending) > 1 else []
        return [
            path for path in paths if any(name == ending[-len(name) :] for name in self._package_names(path))
        ]

    def _package_names(self, path: str) -> list[Name]:
        """What its module would be called if its folders were those of its package."""
        packages = (schema.proto.package for schema in self._load(path) if schema.proto.package)
        return [(*package.split("."), module_parts(path)[-1]) for package in packages]

    def _used(self, parts: Name, importer: str) -> set[str]:
        return self._names_used(importer).get(parts[-1], set())

    def _lacks(self, path: str, used: set[str]) -> int:
        """A file that cannot be read may have them all."""
        return len(used - self._declared(path)) if self._load(path) else 0

    def _may_be(self, path: str, shared: int, module: str, importer: str) -> bool:
        """`from google.rpc import status_pb2` does not mean the project's own `status.proto`."""
        parts = _absolute(module, importer)
        if shared == len(parts):
            return True
        package = self._finder.find(parts[0], importer) if not module.startswith(".") else None
        # `google` is a namespace, of which the part that is meant may not be installed.
        if (package and self._finder.is_installed(package)) or (parts[0] == "google" and shared < 3):
            return False
        if shared > (2 if _VERSION.fullmatch(parts[-2]) else 1):
            return True
        if shared == 1 and all(_VERSION.fullmatch(name[-2]) for name in (parts, ["", *module_parts(path)])):
            return False
        declared, used = self._declared(path), self._used(parts, importer)
        # Of `billing/v1/api.proto` and `users/v1/api.proto`, neither is likely to be `gone.v1.api_pb2`.
        is_doubtful = shared > 1 and len(self._roots.namesakes(module).paths) > 1
        if not used or not declared:
            return not is_doubtful
        known = [name for name in used if name in declared or get_close_matches(name, declared, 1, 0.85)]
        return len(known) >= (len(used) if is_doubtful else len(used) / 2)

    def _find_declared(self, path: str) -> set[str]:
        files = (file for schema in self._load(path) for file in schema.exported)
        return {name for file in files for name in top_names(file.proto)}

    def _are_alike(self, one: str, other: str) -> bool:
        return any(not differences(a.proto, b.proto) for a in self._load(one) for b in self._load(other))


def _absolute(module: str, importer: str) -> tuple[str, ...]:
    """The parts of a module's name. A relative one starts at the top of the disk."""
    name = module.lstrip(".")
    if dots := len(module) - len(name):
        return (*importer.split(os.sep)[:-dots], *name.split("."))
    return tuple(name.split("."))


def _listed(paths: list[str]) -> str:
    return " or ".join(paths[:_NAMES_SHOWN]) + " or others" * (len(paths) > _NAMES_SHOWN)


def _names_used(path: str) -> dict[str, set[str]]:
    """The messages, enums and constants that a file takes from each generated module, by its last name."""
    try:
        nodes = list(ast.walk(parse_module(read_module(path), path)))
    except CasewiseError:
        return {}
    used: dict[str, set[str]] = {}
    for module, name in _uses(nodes):
        if name not in ("*", "DESCRIPTOR") and not name.startswith("_"):
            used.setdefault(module.rpartition(".")[2], set()).add(name)
    return used


def _uses(nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    aliases = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
    for node in nodes:
        match node:
            case ast.ImportFrom(module=str(module)):
                yield from ((module, alias.name) for alias in node.names)
            case ast.Attribute(value=ast.Name(id=owner) | ast.Attribute(attr=owner)):
                yield aliases.get(owner, owner), node.attr
