"""The modules and schemas that the checked files can reach."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from casewise.analysis.values import Values
from casewise.check.names.candidates import Candidates
from casewise.check.names.driver import Module
from casewise.check.names.modules import FOREIGN, Generated, Known, Package
from casewise.check.outline import Outline
from casewise.check.relevance import Relevance, is_known
from casewise.errors import CasewiseError
from casewise.schema.loader import SchemaLoader, is_generated
from casewise.schema.modules import ModuleFinder
from casewise.schema.protobuf import SchemaFile


class Project:
    def __init__(self, finder: ModuleFinder) -> None:
        self.finder = finder
        self.loader = SchemaLoader(finder)
        self.relevance = Relevance(finder)
        self._schemas: list[SchemaFile] = []
        self._modules: dict[str, Module | None] = {}
        self._imported: set[str] = set()

    def load_schemas(self, paths: Iterable[str]) -> None:
        self._schemas += (schema for path in paths for schema in self.loader.load(path))

    @cached_property
    def candidates(self) -> Candidates:
        """The messages that an unannotated variable may hold."""
        schemas = dict.fromkeys(self._schemas)
        pending = list(schemas)
        for schema in pending:
            pending += (imported for imported in schema.imports if imported not in schemas)
            schemas.update(dict.fromkeys(schema.imports))
        return Candidates(schemas)

    @contextmanager
    def checking(self, outline: Outline) -> Iterator[Module]:
        """A module's tree is dropped afterwards, unless another has looked into it."""
        self._modules[outline.path] = module = self._modules.get(outline.path) or Module(outline, self)
        try:
            yield module
        finally:
            if outline.path not in self._imported:
                del self._modules[outline.path]

    def module(self, outline: Outline) -> Module | None:
        self._imported.add(outline.path)
        if outline.path not in self._modules:
            try:
                self._modules[outline.path] = Module(outline, self)
            except CasewiseError:
                self._modules[outline.path] = None
        return self._modules[outline.path]

    def import_module(self, name: str, importer: str) -> Values:
        if is_known(name):
            return (Known(name),)
        path = self.finder.find(name, importer)
        if path is None:
            return FOREIGN
        if is_generated(path):
            schemas = self.loader.load(path)
            return (Generated(tuple(schemas)),) if schemas else FOREIGN
        return (Package(name, importer, path, self),)

    def import_schema(self, name: str, importer: Module) -> bool:
        """Loads a generated module, and says whether it was found."""
        parent, _, last = name.rpartition(".")
        path = importer.outline.path
        if self.import_module(name, path) != FOREIGN or self.finder.find(name, path):
            return True
        owners = self.import_module(parent, path) if parent.strip(".") else ()
        return any(isinstance(value, Generated) for owner in owners for value in owner.attribute(last))
