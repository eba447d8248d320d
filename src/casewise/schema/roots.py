"""Finds the files that a `.proto` may mean by an import, with no set-up."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import filterfalse
from typing import TYPE_CHECKING

from casewise.errors import CasewiseError
from casewise.schema.buf import BufModule, buf_dependencies, buf_modules, lies_in
from casewise.schema.disk import is_file, protos_below
from casewise.schema.finder import ModuleFinder, folders_above
from casewise.schema.kin import Kin, module_parts
from casewise.schema.loader import is_generated, module_of

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto


class Roots:
    def __init__(
        self,
        finder: ModuleFinder,
        generated: Sequence[str],
        protos: Callable[[], Sequence[str]],
        proto_paths: Sequence[str],
    ) -> None:
        self._finder = finder
        self._generated = generated
        self._protos = protos
        self._proto_paths = [os.path.abspath(folder) for folder in proto_paths]
        self._buf_errors: dict[str, str] = {}  # by folder
        self._buf_modules = cache(self._find_buf_modules)
        self._buf_dependencies = cache(buf_dependencies)
        self._is_file = cache(is_file)
        self._file_in = cache(self._find_file_in)
        self._implied = cache(self._find_implied)
        self._kin = cache(lambda name: Kin(self._by_module.get(name, [])))

    @cached_property
    def protos(self) -> list[str]:
        return sorted(path for path in self._listed if not is_generated(path))

    @cached_property
    def generated(self) -> list[str]:
        return sorted({*self._generated, *filter(is_generated, self._listed)})

    @cached_property
    def _listed(self) -> Sequence[str]:
        return self._protos()

    def namesakes(self, module: str) -> Kin:
        """The project's `.proto` files and generated modules that fit the last part of a module's name."""
        return self._kin(module.rpartition(".")[2])

    @cached_property
    def _by_module(self) -> dict[str, list[str]]:
        further = (path for root in self._proto_paths for path in protos_below(root))
        index: dict[str, list[str]] = {}
        for path in dict.fromkeys([*self.protos, *further, *self.generated]):
            index.setdefault(module_parts(path)[-1], []).append(path)
        return index

    def standing(self, path: str) -> int:
        """Highest in a folder that the user names, then in a module of buf's. Lowest if buf leaves it out."""
        if lies_in(path, *self._proto_paths):
            return 2
        around = [one for one in self._buf_modules(os.path.dirname(path)) if lies_in(path, one.root)]
        return 1 if any(module.holds(path) for module in around) else -1 if around else 0

    def candidates(self, name: str, importer: str, imports: tuple[str, ...]) -> Iterator[str]:
        """The `.proto` files and generated modules that may be meant, the likeliest first."""
        seen, left_out = {importer, ""}, []
        for path in filterfalse(seen.__contains__, self._places(name, importer, imports)):
            seen.add(path)
            if self.standing(path) < 0 < self.standing(importer) and path.endswith(".proto"):
                left_out.append(path)
            else:
                yield path
        yield from left_out

    def _places(self, name: str, importer: str, imports: tuple[str, ...]) -> Iterator[str]:
        folder, module = os.path.dirname(importer), module_of(name)
        if name.startswith("google/protobuf/"):  # Python takes these from protobuf, whatever the project has
            yield self._importable(module, importer)
        yield from self._below(self._proto_paths, name)
        yield from self._below((one.root for one in self._buf_modules(folder)), name)
        yield from self._below(self._implied(folder, imports), name)
        tail = os.path.join(os.sep, *name.split("/"))
        namesakes = self.namesakes(module).nearest_first(tuple(module.split(".")), importer)
        yield from (path for path in namesakes if path.endswith(tail) and self._is_file(path))
        yield self._importable(module, importer)
        yield from self._below((root for root in self._finder.search_path if isinstance(root, str)), name)
        for above in folders_above(folder):
            yield from self._below(self._buf_dependencies(above), name)

    def doubt(self, name: str, importer: str) -> str | None:
        """A configuration of buf's that cannot be read matters only where it would choose among files."""
        self._buf_modules(folder := os.path.dirname(importer))
        for error in filter(None, map(self._buf_errors.get, folders_above(folder))):
            rivals = self.namesakes(module_of(name)).ending_in(tuple(module_of(name).split(".")))
            is_given = any(self._below(self._proto_paths, name))
            if sum(path.endswith(".proto") and path != importer for path in rivals) > 1 and not is_given:
                return f'several files fit the import "{name}", and the choice rests on {error}'
        return None

    def guesses(self, name: str, importer: str) -> Iterator[str]:
        """Files that have moved, as when "github.com/org/repo/a.proto" is the checkout's `a.proto`."""
        kin, seen = self.namesakes(module_of(name)), {importer}
        for ending in kin.endings_of(tuple(module_of(name).split("."))):
            for path in filterfalse(seen.__contains__, kin.nearest_first(ending, importer)):
                seen.add(path)
                yield path

    def name_of(self, path: str, file: FileDescriptorProto) -> str:
        """The name that a build would give the file."""
        root = next(root for root in self._roots_of(path, file) if lies_in(path, root))
        return path[len(root) :].lstrip(os.sep).replace(os.sep, "/")

    def _roots_of(self, path: str, file: FileDescriptorProto) -> Iterator[str]:
        folder = os.path.dirname(path)
        yield from self._proto_paths
        yield from (module.root for module in self._buf_modules(folder) if module.holds(path))
        for root in self._implied(folder, tuple(file.dependency)):
            if any(self._file_in(root, name) for name in file.dependency if "/" in name):
                yield root
        if file.package:
            yield folder.removesuffix(os.path.join(os.sep, *file.package.split(".")))
        yield folder

    def _find_buf_modules(self, folder: str) -> list[BufModule]:
        """Those of the workspaces around a folder, the nearest first."""
        above = os.path.dirname(folder)
        outer = self._buf_modules(above) if above != folder else []
        try:
            return [*buf_modules(folder), *outer]
        except CasewiseError as error:
            self._buf_errors[folder] = str(error)
            return outer

    def _find_implied(self, folder: str, imports: tuple[str, ...]) -> list[str]:
        """The folder and those above it: first the one from which most of these imports can be found."""
        above = folders_above(folder)
        return sorted(above, key=lambda root: sum(not self._file_in(root, name) for name in imports))

    def _importable(self, module: str, importer: str) -> str:
        path = self._finder.find(module, importer, (".py",))
        return path if path and self._is_file(path) else ""

    def _below(self, roots: Iterable[str], name: str) -> Iterator[str]:
        return (self._file_in(root, name) for root in roots)

    def _find_file_in(self, root: str, name: str) -> str:
        """Empty if it is not there."""
        path = os.path.join(root, *name.split("/"))
        return path if self._is_file(path) else ""
