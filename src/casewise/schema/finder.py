"""Finds the file of a module without importing anything."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from casewise.errors import CasewiseError
from casewise.schema.descriptors import star_imports

_ENDINGS = (".py", ".pyi", ".proto")
_INSTALLED = (
    f"{os.sep}site-packages{os.sep}",
    f"{os.sep}dist-packages{os.sep}",
    f"{os.sep}mypy{os.sep}typeshed{os.sep}",
)


class Mapped(NamedTuple):
    """A package or module that the finder of an editable install serves from a place of its own."""

    module: str
    path: str  # the folder of a package, or the file of a module without its ending


Root = str | Mapped


class ModuleFinder:
    """Looks beside the importing file and in the folders above it, then along a search path."""

    def __init__(self, search_path: Sequence[Root]) -> None:
        self.search_path = [os.path.abspath(root) if isinstance(root, str) else root for root in search_path]
        self.forget()

    def forget(self) -> None:
        """Drops what it knows of the folders, for when files have come or gone."""
        self._listings: dict[str, frozenset[str]] = {}
        self._sought: dict[str, set[str]] = defaultdict(set)  # the names in each folder, without endings
        self._roots = cache(self._roots_of)
        self._within = cache(self._find_within)

    def make_room(self) -> None:
        """Drops its answers, but not the evidence for them."""
        self._roots.cache_clear()
        self._within.cache_clear()

    def evidence(self) -> dict[str, tuple[list[str], list[str] | None]]:
        """What its answers rest on: the names sought in each folder, and those of them that it holds."""
        return {
            folder: (sorted(self._sought[folder]), self._held(folder, self._sought[folder]))
            for folder in self._listings
        }

    def finds_the_same(self, evidence: Mapping[str, tuple[list[str], list[str] | None]]) -> bool:
        """As the finder that gave this evidence, which it takes over."""
        for folder, (sought, _) in evidence.items():
            self._sought[folder].update(sought)
        return all(self._held(folder, sought) == held for folder, (sought, held) in evidence.items())

    def _held(self, folder: str, names: Iterable[str]) -> list[str] | None:
        """None for an empty folder, which is no package."""
        entries, sought = self._entries(folder), {"__init__", "src", *names}
        files = (name for name in entries if name.endswith(_ENDINGS) and name.rpartition(".")[0] in sought)
        return sorted(entries.intersection(sought).union(files)) if entries else None

    def _seek(self, name: str, folder: str) -> frozenset[str]:
        """The entries of a folder, of which the answer rests only on those of that name."""
        self._sought[folder].add(name)
        return self._entries(folder)

    def _entries(self, folder: str) -> frozenset[str]:
        if folder not in self._listings:
            self._listings[folder] = _entries(folder)
        return self._listings[folder]

    def is_installed(self, path: str) -> bool:
        """Whether a file is a library's, and not source of the project or of an editable install."""
        return any(folder in path for folder in _INSTALLED)

    def find(self, module: str, importer: str, suffixes: tuple[str, ...] = (".py", ".pyi")) -> str | None:
        """The file of a module, or the folder of a namespace package. Leading dots make a name relative."""
        folder = os.path.dirname(importer)
        if not module.startswith("."):
            outside, inside = self._roots(folder)
            # Python does not look inside a package for an absolute import, unless the code edits sys.path.
            return self._within(outside, module, suffixes) or self._within(inside, module, suffixes)
        name = module.lstrip(".")
        for _ in range(len(module) - len(name) - 1):
            folder = os.path.dirname(folder)
        return self._within((folder,), name, suffixes)

    def star_imported(self, source: str, path: str) -> list[str | None]:
        """The generated modules that a module re-exports; None for one that is missing."""
        try:
            return [self.find(module, path, (".py",)) for module in star_imports(source, path)]
        except CasewiseError:  # whoever loads the module says that it is broken
            return []

    def _roots_of(self, folder: str) -> tuple[tuple[Root, ...], tuple[Root, ...]]:
        folders = list(folders_above(folder))
        packages = [above for above in folders if "__init__.py" in self._entries(above)]
        plain = [above for above in folders if above not in packages]
        sources = [os.path.join(above, "src") for above in plain if "src" in self._entries(above)]
        return (*plain, *sources, *self.search_path), tuple(packages)

    def _find_within(self, roots: tuple[Root, ...], module: str, suffixes: tuple[str, ...]) -> str | None:
        parts = module.split(".")
        namespace = None
        for found in self._matches(roots, parts, suffixes):
            if found.endswith(suffixes):
                return found
            namespace = namespace or found
        if namespace or ".pyi" not in suffixes:
            return namespace
        return next(self._matches(roots, [f"{parts[0]}-stubs", *parts[1:]], suffixes), None)

    def _matches(self, roots: Iterable[Root], parts: list[str], suffixes: Sequence[str]) -> Iterator[str]:
        assert all(end in _ENDINGS for end in suffixes)
        for folder, (*packages, name) in _starts(roots, parts):
            for outer in packages:
                if outer not in self._seek(outer, folder):
                    break
                folder = os.path.join(folder, outer)
            else:
                entries = self._seek(name, folder)
                package = os.path.join(folder, name).rstrip(os.sep) if name in entries or not name else None
                inside = self._entries(package) if package else frozenset()
                yield from [
                    f"{package}{os.sep}__init__{end}" for end in suffixes if f"__init__{end}" in inside
                ]
                yield from [os.path.join(folder, name + end) for end in suffixes if name + end in entries]
                if package and inside:
                    yield package


def _starts(roots: Iterable[Root], parts: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each folder to look in, and the names that lead from it to the module."""
    for root in roots:
        if isinstance(root, str):
            yield root, parts
        elif parts[: len(served := root.module.split("."))] == served:
            folder, name = os.path.split(root.path)
            yield folder, [name, *parts[len(served) :]]


def folders_above(folder: str) -> Iterator[str]:
    """The folder itself first."""
    yield folder
    while folder != (folder := os.path.dirname(folder)):
        yield folder


def _entries(folder: str) -> frozenset[str]:
    try:
        return frozenset(os.listdir(folder))
    except (OSError, ValueError):
        return frozenset()
