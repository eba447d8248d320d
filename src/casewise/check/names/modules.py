"""Modules as values."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from casewise.analysis.values import NONE, Value, Values, declared_in, union
from casewise.check.outline import submodule
from casewise.schema.protobuf import SchemaFile

if TYPE_CHECKING:
    from casewise.check.names.project import Project


class Foreign(Value):
    """Comes from a package that is not installed. Its messages must not be taken for those that we know."""

    def attribute(self, name: str) -> Values:
        return FOREIGN

    def item(self, key: Values) -> Values:
        return FOREIGN

    def element(self) -> Values:
        return FOREIGN

    def call(self) -> Values:
        return FOREIGN


FOREIGN: Values = (Foreign(), NONE)


@dataclass(frozen=True)
class Known(Value):
    """Something that is recognised by its full name, such as `enum.IntEnum` or `typing.Optional`."""

    fullname: str
    is_static = True

    def attribute(self, name: str) -> Values:
        return (Known(f"{self.fullname}.{name}"),)


@dataclass(frozen=True)
class Generated(Value):
    schemas: tuple[SchemaFile, ...]
    is_static = True

    def attribute(self, name: str) -> Values:
        found = [values for schema in self.schemas if (values := declared_in(schema, name))]
        public = (
            other for schema in self.schemas if schema.proto.public_dependency for other in schema.imports
        )
        return union(found) or next(filter(None, (declared_in(other, name) for other in public)), ())


@dataclass(frozen=True)
class Package(Value):
    """Any other module, or a folder of them."""

    name: str = field(compare=False)
    importer: str = field(compare=False)
    path: str
    project: Project
    is_static = True

    def attribute(self, name: str) -> Values:
        project, inner = self.project, submodule(self.name, name)
        if values := self.defined(name):
            return values
        is_module = name.endswith("_pb2") or project.finder.find(inner, self.importer)
        return project.import_module(inner, self.importer) if is_module else ()

    def defined(self, name: str) -> Values:
        relevance = self.project.relevance
        outline = relevance.outline(self.path) if self.path.endswith((".py", ".pyi")) else None
        module = self.project.module(outline) if outline and relevance.may_matter(outline, name) else None
        return module.exported(name) if module else ()
