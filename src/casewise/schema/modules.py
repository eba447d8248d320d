"""Finds the file of a module without importing anything."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

_STAR_IMPORT = re.compile(r"^[ \t]*from[ \t]+([\w.]+_pb2)[ \t]+import[ \t]+\*", re.MULTILINE)


class ModuleFinder:
    """Looks beside the importing file and in the folders above it, then along a search path."""

    def __init__(self, search_path: Sequence[str]) -> None:
        self._search_path = [os.path.abspath(folder) for folder in search_path]
        self._entries = cache(_entries)
        self._roots = cache(self._roots)  # type: ignore[method-assign]

    def find(self, module: str, importer: str, suffixes: Sequence[str] = (".py", ".pyi")) -> str | None:
        """The file of a module, or the folder of a namespace package. Leading dots make a name relative."""
        name = module.lstrip(".")
        parts = name.split(".") if name else []
        folder = os.path.dirname(importer)
        if name == module:
            roots = self._roots(folder)
        else:
            roots = [os.path.normpath(os.path.join(folder, *[".."] * (len(module) - len(name) - 1)))]
        namespace = None
        for found in self._matches(roots, parts, suffixes):
            if found.endswith(tuple(suffixes)):
                return found
            namespace = namespace or found
        if name == module and parts and ".pyi" in suffixes:
            stubs = self._matches(roots, [f"{parts[0]}-stubs", *parts[1:]], suffixes)
            return namespace or next(stubs, None)
        return namespace

    def star_imported(self, source: str, path: str) -> list[str | None]:
        """The generated modules that a module re-exports; None for one that is missing."""
        return [self.find(module, path, [".py"]) for module in _STAR_IMPORT.findall(source)]

    def _roots(self, folder: str) -> list[str]:
        folders = [folder]
        while (parent := os.path.dirname(folders[-1])) != folders[-1]:
            folders.append(parent)
        packages = [above for above in folders if "__init__.py" in self._entries(above)]
        plain = [above for above in folders if above not in packages]
        sources = [os.path.join(above, "src") for above in plain if "src" in self._entries(above)]
        # Python does not look inside a package for an absolute import, unless the code edits sys.path.
        return [*plain, *sources, *self._search_path, *packages]

    def _matches(self, roots: Iterable[str], parts: list[str], suffixes: Sequence[str]) -> Iterator[str]:
        for root in roots:
            folder = root
            for part in parts[:-1]:
                if part not in self._entries(folder):
                    break
                folder = os.path.join(folder, part)
            else:
                yield from self._in_folder(folder, parts[-1] if parts else "", suffixes)

    def _in_folder(self, folder: str, name: str, suffixes: Sequence[str]) -> Iterator[str]:
        entries = self._entries(folder)
        package = os.path.join(folder, name) if name else folder
        inside = self._entries(package) if not name or name in entries else frozenset()
        yield from (os.path.join(package, f"__init__{end}") for end in suffixes if f"__init__{end}" in inside)
        yield from (os.path.join(folder, name + end) for end in suffixes if name + end in entries)
        if inside:
            yield package


def _entries(folder: str) -> frozenset[str]:
    try:
        return frozenset(os.listdir(folder))
    except OSError:
        return frozenset()
