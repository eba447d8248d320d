"""The schema behind a class that mypy knows."""

from __future__ import annotations

import os
from collections.abc import Hashable

from mypy.nodes import ClassDef, FuncDef, TypeInfo

from casewise.libraries import LIBRARIES
from casewise.libraries.python_enum.functional import class_named
from casewise.libraries.python_enum.pydantic import may_store_values
from casewise.model.library import Context, Declared, Schema
from casewise.model.sources import DeclaredSchemas, Definition, class_source
from casewise.model.values import Value, Values
from casewise.schema.ids import TypeId
from casewise.schema.loader import SchemaLoader
from casewise.schema.protobuf import Message, ProtoEnum, SchemaFile, distinct
from casewise.syntax.imports import imported_name
from casewise.syntax.index import ModuleIndex
from casewise_mypy import internals
from casewise_mypy.declared_classes import is_declared
from casewise_mypy.generated import GeneratedModules
from casewise_mypy.sources import MypySources


class Schemas:
    def __init__(self, generated: GeneratedModules, sources: MypySources) -> None:
        self._generated = generated
        self.sources = sources
        self._loader = SchemaLoader(generated.finder)
        self._paths: dict[str, str | None] = {}
        self._modules: dict[str, str] = {}  # the other way round
        self._classes: dict[TypeInfo, list[TypeId]] = {}
        self._declared: dict[tuple[str, str], Declared | None] = {}
        self.start_anew()
        self._storing_values: dict[TypeInfo, bool] = {}
        self.with_literal_stubs: set[SchemaFile] = set()  # mypy-protobuf's, with which mypy catches more

    def path_of(self, module_name: str) -> str | None:
        """The file that holds the schema of a generated module."""
        if module_name not in self._paths:
            is_generated = module_name.endswith("_pb2")
            module = internals.module_named(self.sources.checker, module_name) if is_generated else None
            path = self._generated.source_of(module_name, module.path) if module else None
            self._paths[module_name] = path
            if path:
                self._modules[path] = module_name
        return self._paths[module_name]

    def path_of_services(self, module_name: str) -> str | None:
        """The file that holds the schema behind a `_pb2_grpc` module."""
        module = (
            internals.module_named(self.sources.checker, module_name)
            if module_name.endswith("_pb2_grpc")
            else None
        )
        beside = module.path.rpartition("_grpc")[0] + ".pyi" if module else None
        return self._generated.source_of(module_name.removesuffix("_grpc"), beside) if beside else None

    def files(self, path: str | None) -> list[SchemaFile]:
        if path and path not in self._files:
            self._depend_on_file(path)
            self._files[path] = distinct(self._loader.load(path))
        return self._files[path] if path else []

    def _depend_on_file(self, path: str, name: str = "") -> None:
        """A servicer reaches messages, and those in their fields, of which mypy has seen no use."""
        checker = self.sources.checker
        if path not in self._modules:
            for module in internals.modules_ending_in(checker, os.path.splitext(os.path.basename(path))[0]):
                self.path_of(module)
        if path in self._modules:
            internals.depend_on(checker, self._modules[path], name)

    def failure(self, module_name: str) -> str | None:
        path = self.path_of(module_name)
        return None if self.files(path) else self._loader.failures.get(path or "")

    def by_id(self, type_id: TypeId) -> Schema | None:
        return self._schemas.by_id(type_id)

    def why_unread(self, type_id: TypeId) -> str | None:
        return self._schemas.why_unread(type_id)

    def start_anew(self) -> None:
        """What mypy may check again on its own looks up each schema anew, and so comes to depend on it."""
        self._files: dict[str, list[SchemaFile]] = {}
        self.values: dict[Hashable, Values] = {}  # what classes and modules have been translated to
        self._schemas = DeclaredSchemas(self._declaration, self._from_file, self.type_named)

    def _from_file(self, type_id: TypeId) -> Message | ProtoEnum | None:
        self._depend_on_file(type_id.path, type_id.name)
        files = (file for file in self._loader.load(type_id.path) if file.variant == type_id.variant)
        return next((file.find(type_id.name) for file in files), None)

    def of_class(self, info: TypeInfo) -> list[TypeId]:
        """Several where a module holds a descriptor for each version of protobuf."""
        if info not in self._classes:
            read = self._from_statement if info.is_enum or is_declared(info) else self._from_descriptor
            self._classes[info] = read(info)
        if self._classes[info] or info.is_enum:
            self._depend_on_class(info)
        return self._classes[info]

    def _depend_on_class(self, info: TypeInfo) -> None:
        for name in "", info.fullname[len(info.module_name) + 1 :]:  # its stamp is in the module
            internals.depend_on(self.sources.checker, info.module_name, name)

    def may_store_values(self, info: TypeInfo) -> bool:
        """Whether it is a pydantic model whose enum fields may hold values in place of members."""
        if info not in self._storing_values:
            is_model = info.has_base("pydantic.main.BaseModel") or info.has_base("pydantic.v1.main.BaseModel")
            own = [
                base
                for base in info.mro
                if is_model and not base.fullname.startswith(("pydantic.", "builtins."))
            ]
            statements = ((self._statement(base), self.sources.index_of(base.module_name)) for base in own)
            self._storing_values[info] = any(
                node and index and may_store_values(node, index) for node, index in statements
            )
        return self._storing_values[info]

    def _from_descriptor(self, info: TypeInfo) -> list[TypeId]:
        files = self.files(self.path_of(info.module_name))
        name = info.fullname[len(info.module_name) + 1 :]
        if info.is_newtype:  # mypy-protobuf types a field as `_Status.ValueType`
            outer, dot, enum = name.rpartition(".")[0].rpartition(".")
            name = f"{outer}{dot}{enum.removeprefix('_')}"
        metaclass = info.declared_metaclass
        if (
            info.is_newtype
            or "DESCRIPTOR" in info.names
            or (metaclass and "DESCRIPTOR" in metaclass.type.names)
        ):
            self.with_literal_stubs.update(files)
        found = [declared for file in files if (declared := file.find(name))]
        return [one.id for one in found] if len(found) == len(files) else []

    def _statement(self, info: TypeInfo) -> ClassDef | None:
        index = self.sources.index_of(info.module_name)
        return _only_statement(self.sources.name_of(info, index), index) if index else None

    def _from_statement(self, info: TypeInfo) -> list[TypeId]:
        index = None if LIBRARIES.known(info.fullname) else self.sources.index_of(info.module_name)
        if index is None or (info.fallback_to_any and not is_declared(info)):
            return []
        declared = self._declaration(TypeId("", index.path, self.sources.name_of(info, index)))
        return [declared.id] if declared else []

    def _declaration(self, type_id: TypeId) -> Declared | None:
        _, path, name, _ = type_id
        internals.depend_on(self.sources.checker, self.sources.module_at[path])
        if (path, name) not in self._declared:
            index = self.sources.index_of(self.sources.module_at[path])
            node = _only_statement(name, index) if index else None
            source = class_source(name, node, index, self.sources) if node and index else None
            self._declared[path, name] = LIBRARIES.declare(source) if source else None
        return self._declared[path, name]

    def method(self, function: FuncDef, context: Context) -> Value | None:
        """What a library makes of a method of another module."""
        info = function.info
        index = self.sources.index_of(info.module_name)
        node = index.definition(f"{self.sources.name_of(info, index)}.{function.name}") if index else None
        if index is None or not isinstance(node, FuncDef):
            return None
        self._depend_on_class(info)
        return LIBRARIES.method(Definition(node, index), self.sources, context)

    def type_named(self, path: str, dotted_name: str) -> TypeId | None:
        home = self.sources.module_at.get(path)
        index, parts = self.sources.index_of(home) if home else None, dotted_name.split(".")
        if index is None:
            return None
        # mypy has no types for most installed `_pb2` modules, but their descriptors can still be read.
        module, is_generated, name = (imported_name(parts, index.scope) or "").partition("_pb2.")
        if is_generated:
            files = self.files(self._loader.locate(f"{module}_pb2", path))
            return next((found.id for file in files if (found := file.find(name))), None)
        symbol = self.sources.look_up(parts, index)
        return next(iter(self.of_class(symbol)), None) if isinstance(symbol, TypeInfo) else None


def _only_statement(name: str, index: ModuleIndex) -> ClassDef | None:
    """With two statements of one name, under `if` and `else`, there is no telling which holds."""
    return class_named(name, index) if f"{name}#2" not in index.definitions else None
