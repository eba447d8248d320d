"""Every schema that a project can mean, whether it has generated code or only a `.proto`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from casewise.schema.disk import is_file
from casewise.schema.finder import ModuleFinder
from casewise.schema.kin import nearness
from casewise.schema.loader import SchemaLoader, module_of
from casewise.schema.namesakes import Choice, Namesakes
from casewise.schema.origins import Origins
from casewise.schema.protobuf import SchemaFile
from casewise.schema.roots import Roots

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

    from casewise.schema.compiler import Compiler

_DIFFERENCES_SHOWN = 3


class Catalog(SchemaLoader):
    """Paths are absolute. It keeps what it has read, so make a new one when a schema changes.

    `protos` is asked for only when needed. It may list further generated modules too. `code` is the files
    that will import schemas: it changes no answer, but spares compiling what they do not need.
    """

    def __init__(
        self,
        finder: ModuleFinder,
        generated: Sequence[str],
        protos: Sequence[str] | Callable[[], Sequence[str]],
        proto_paths: Sequence[str] = (),
        code: Iterable[str] = (),
    ) -> None:
        super().__init__(finder)
        self._generated = dict.fromkeys(generated)
        self._code = code
        self._roots = Roots(finder, generated, protos if callable(protos) else lambda: protos, proto_paths)
        self._origins = Origins(self._roots, self.load)
        self._namesakes = Namesakes(finder, self._roots, self.load)
        self._choice = cache(self._choose)
        self._standing_for = cache(self._find_standing_for)

    def locate(self, module: str, importer: str) -> str | None:
        """The generated module, stub or `.proto` behind an imported `x_pb2` or `x_pb2_grpc`."""
        return self._choice(module.removesuffix("_grpc"), importer).path

    def why_missing(self, module: str, importer: str) -> str:
        """Why `locate` gave nothing."""
        return self._choice(module.removesuffix("_grpc"), importer).doubt

    def failure(self, path: str) -> str | None:
        """Why a file cannot be read. It starts with the path."""
        self.load(path)
        return self.failures.get(path)

    def all_paths(self) -> list[str]:
        """The project's generated modules, and its `.proto` files that have none."""
        modules = (self._instead_of_stub(path) for path in self._roots.generated)
        protos = (path for path in self._roots.protos if self._standing_for(path) == path)
        return sorted({*modules, *protos})

    def source_of(self, path: str) -> str | None:
        """The own `.proto` of a generated module of the project, or a `.proto` itself."""
        if path.endswith(".proto"):
            return path
        is_foreign = path not in self._generated and self._finder.is_installed(path)
        return None if is_foreign else self._origins.source_of(path)

    def staleness(self, path: str) -> str | None:
        """How a generated module, or one that it re-exports, differs from its own `.proto`."""
        for module in dict.fromkeys(schema.path for schema in self.load(path)):
            source = self.source_of(module)
            if source and source != module and (found := self._origins.differences(module, source)):
                more = len(found) - _DIFFERENCES_SHOWN
                listed = "; ".join(found[:_DIFFERENCES_SHOWN]) + f"; and {more} more" * (more > 0)
                return f"{module} disagrees with {source}: {listed}"
        return None

    def source_info(self, path: str) -> FileDescriptorProto | None:
        """The descriptor of `source_of(path)` with its `source_code_info`. Each call runs protoc."""
        source = self.source_of(path)
        return self._compiler.with_source_info(source) if source and self.load(source) else None

    @cached_property
    def _compiler(self) -> Compiler:
        from casewise.schema.compiler import Compiler  # a project without .proto files need not import it

        loader = SchemaLoader(self._finder)  # which must not call back into the compiler
        return Compiler(self._roots, loader.load, self._code)

    def _choose(self, module: str, importer: str) -> Choice:
        found = self._finder.find(module, importer, (".py",)) or ""
        if not found.endswith(".py"):
            found = self._finder.find(module, importer) or ""
        found = found if found.endswith((".py", ".pyi")) else ""
        if found and self._finder.is_installed(found):
            return Choice(found)
        placed = self._finder.find(module.removesuffix("_pb2"), importer, (".proto",)) or ""
        placed = placed if placed.endswith(".proto") else ""
        if found:
            # A module that another service has generated does not hide this one's own .proto.
            if placed and nearness(placed, importer) > nearness(found, importer) and self.load(placed):
                return Choice(self._standing_for(placed))
            return Choice(self._instead_of_stub(found))
        if placed:
            return Choice(self._standing_for(placed))
        return self._namesakes.choose(module, importer, self._standing_for)

    def _find_standing_for(self, path: str) -> str:
        """One file stands for each schema, so its types are the same objects wherever they are met."""
        if path.endswith(".proto"):
            return self._origins.module_of(path) or path
        return self._instead_of_stub(path)

    def _instead_of_stub(self, path: str) -> str:
        """A `.proto` tells more than a stub with no module, and protoc's own stubs tell nothing."""
        proto = self._origins.source_of_stub(path) if path.endswith(".pyi") else None
        return proto if proto and (self.load(proto) or not self.load(path)) else path

    def _read(self, path: str) -> list[SchemaFile]:
        if path.endswith(".proto"):
            return [SchemaFile(self._compiler.descriptor(path), path, self._import)]
        return super()._read(path)

    def _import(self, file: SchemaFile, name: str) -> SchemaFile | None:
        is_compiled = file.path.endswith(".proto")
        if not is_compiled and (found := super()._import(file, name)):
            return found
        path = self._compiler.imports(file.path).get(name) if is_compiled else None
        path = path or next(
            self._roots.candidates(name, self.source_of(file.path) or file.path, (name,)), None
        )
        schemas = self.load(self._standing_for(path)) if path else []
        if len(schemas) != 1:
            return None
        # Python imports an installed module, where protoc read the project's copy of its .proto.
        installed = self._finder.find(module_of(name), file.path, (".py",))
        if installed and self._finder.is_installed(installed) and is_file(installed):
            same = [
                other for other in self.load(installed) if other.proto.package == schemas[0].proto.package
            ]
            return same[0] if len(same) == 1 else schemas[0]
        return schemas[0]
