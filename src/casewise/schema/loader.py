"""Loads the schemas of generated modules, each once."""

import os
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from casewise.errors import CasewiseError
from casewise.schema.descriptors import descriptors_in, module_imports, read_module, star_imports
from casewise.schema.disk import is_file
from casewise.schema.finder import ModuleFinder
from casewise.schema.protobuf import SchemaFile


def is_generated(path: str) -> bool:
    return path.endswith(("_pb2.py", "_pb2.pyi"))


def module_of(proto_name: str) -> str:
    """The module that protoc writes: `a.b_c_pb2` for "a/b-c.proto"."""
    return f"{proto_name.removesuffix('.proto').replace('-', '_').replace('/', '.').lstrip('.')}_pb2"


class SchemaLoader:
    def __init__(self, finder: ModuleFinder) -> None:
        self._finder = finder
        self.loaded: dict[str, list[SchemaFile]] = {}
        self.failures: dict[str, str] = {}

    def locate(self, module: str, importer: str) -> str | None:
        found = self._finder.find(module, importer, (".py",))
        return found if found and found.endswith(".py") else None

    def load(self, path: str) -> list[SchemaFile]:
        """The schemas that a `_pb2.py`, or a stub that stands alone, may hold at run time.

        There are several where the module chooses by protobuf's version, and none where it cannot be read.
        """
        if path not in self.loaded:
            self.loaded[path] = []  # a module may star-import itself in a circle
            try:
                self.loaded[path] = self._read(path)
            except CasewiseError as error:
                self.failures[path] = str(error)
        return self.loaded[path]

    def _read(self, path: str) -> list[SchemaFile]:
        if path.endswith(".pyi"):
            from casewise.schema.stubs import descriptor_from_stub

            return [SchemaFile(descriptor_from_stub(path), path, self._import)]
        source = read_module(path)
        if descriptors := descriptors_in(source, path):
            distinct = {descriptor.SerializeToString(): descriptor for descriptor in descriptors}
            return [SchemaFile(descriptor, path, self._import) for descriptor in distinct.values()]
        if not (modules := star_imports(source, path)):
            raise CasewiseError(f"{path}: holds no serialized descriptor")
        return list(dict.fromkeys(schema for module in modules for schema in self._forwarded(module, path)))

    def _forwarded(self, module: str, path: str) -> list[SchemaFile]:
        target = self.locate(module, path)
        if target and (schemas := self.load(target)):
            return schemas
        cause = self.failures.get(target, "it leads back here") if target else "there is no such module"
        raise CasewiseError(f"{path}: re-exports {module}, which cannot be read: {cause}")

    def _import(self, file: SchemaFile, name: str) -> SchemaFile | None:
        stem = f"/{module_of(name).replace('.', '/')}"
        folder = os.path.dirname(file.path)
        # Projects move generated trees under their own package, or flatten them.
        moved = posixpath.relpath(stem, posixpath.dirname(f"/{file.proto.name}"))
        candidates = [
            os.path.normpath(os.path.join(folder, f"{moved}.py")),
            os.path.join(folder, f"{posixpath.basename(stem)}.py"),
            self._finder.find(module_of(name), file.path, (".py",)),
        ]
        for path in chain(candidates, self._imported_as(posixpath.basename(stem), file.path)):
            if path and is_file(path):
                schemas = [schema for schema in self.load(path) if schema.proto.name == name]
                if len(schemas) == 1:
                    return schemas[0]
        return None

    def _imported_as(self, name: str, path: str) -> Iterator[str | None]:
        """A build may rewrite the imports of generated code, as TensorFlow's does."""
        modules = []
        with suppress(CasewiseError):  # its descriptor was whole, which is all that is needed
            modules = module_imports(read_module(path), path) if path.endswith(".py") else []
        yield from (self._finder.find(one, path, (".py",)) for one in modules if one.endswith(f".{name}"))
