"""What became of each schema that a file imports."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import NamedTuple

from mypy import nodes
from mypy.nodes import ImportBase, NameExpr

from casewise.analysis.engine import Analysis
from casewise.errors import CasewiseError
from casewise.model.operations import ImportSchema, Operation
from casewise.model.values import FOREIGN, Foreign, Generated, Unread, Values
from casewise.project.modules import import_module, imported_modules, names_a_schema
from casewise.project.project import Project, question
from casewise.project.values import Module
from casewise.syntax.imports import modules_in, name_through, source_of
from casewise.syntax.index import ModuleIndex
from casewise.syntax.scopes import Binding
from casewise.syntax.shapes import dotted_name
from casewise.syntax.unit import Unit
from casewise.syntax.usage import end_of_chain

_HOW_TO_SUPPLY = "add its .proto or its generated module, or point to them with --proto-path or --python"
_WITH_PB_MODULES = ("protobuf.Oneof", "protobuf.Message", "protobuf.wkt", "connectrpc.")


class Summary(NamedTuple):
    has_problems: bool = False
    not_found: tuple[str, ...] = ()  # modules
    located: tuple[str, ...] = ()  # paths


@question(Summary())
def summary_of_imports(project: Project, path: str) -> Summary:
    module = project.module(path)
    found = schema_imports(module.index.units(), project.analysis(module), project) if module else []
    located = {one.module: project.layout.catalog.locate(one.module, path) for one in found}
    not_found = tuple(one.module for one in found if one.why_unread and not located[one.module])
    lacks_names = module is not None and any(
        missing_names(module.index.units(), project.analysis(module), project)
    )
    has_problems = lacks_names or any(one.why_unread or one.staleness for one in found)
    return Summary(has_problems, not_found, tuple(filter(None, located.values())))


def schema_imports(units: list[Unit], analysis: Analysis, project: Project) -> list[ImportSchema]:
    found = [
        one
        for unit in units
        for item in unit.imports.items()
        for one in _imported_by(*item, analysis, project)
    ]
    # A module may try several places for one schema.
    read = {_last_name(one.module) for one in found if not one.why_unread}
    return [one for one in found if not one.why_unread or _last_name(one.module) not in read]


def _imported_by(
    statement: ImportBase, bindings: list[Binding], analysis: Analysis, project: Project
) -> Iterator[ImportSchema]:
    path, checked = analysis.index.path, project.layout.checked
    values = {binding.name: analysis.driver.declared(NameExpr(binding.name), binding) for binding in bindings}
    aliases = dict(statement.names) if isinstance(statement, nodes.ImportFrom) else {}
    named = [name for name in modules_in(statement) if names_a_schema(name)]
    for name in named:
        last = name.rpartition(".")[2]
        # `from package import x_pb2` may name what the package defines or imports under that name.
        meant = values[aliases[last] or last] if last in aliases else None
        match (meant or import_module(project, name, path))[0]:
            case Generated(path=schema):
                staleness = project.layout.catalog.staleness(schema)
                yield ImportSchema(statement, name, None, staleness and _shortened(staleness))
            case Unread(module=module, importer=importer) if importer == path or importer not in checked:
                yield ImportSchema(statement, name, _why_unread(module, importer, project), None)
    if isinstance(statement, nodes.ImportFrom) and not named and not statement.id.endswith("_pb"):
        yield from _unreadable_source(statement, path, project)
    for name in modules_in(statement):
        last = name.rpartition(".")[2]
        is_module = last not in aliases or _may_be_a_module(values[aliases[last] or last])
        if name.endswith("_pb") and is_module and (why := _why_no_classes(name, path, project)):
            yield ImportSchema(statement, name, why, None)
    yield from _missing_packages(statement, bindings, analysis.index, project)
    # Code that is not checked itself may hand on the names of a schema that it cannot find.
    for first, *_ in filter(None, values.values()) if not named else ():
        if isinstance(first, Unread) and first.importer not in checked:
            yield ImportSchema(
                statement, first.module, _why_unread(first.module, first.importer, project), None
            )


def _missing_packages(
    statement: ImportBase, bindings: list[Binding], index: ModuleIndex, project: Project
) -> Iterator[ImportSchema]:
    """Those that are not installed, where the names that the code takes from them imply messages."""
    packages = dict(one for name in modules_in(statement) for one in project.libraries.packages_around(name))
    for package, library in packages.items():
        if import_module(project, package, index.path) != FOREIGN:
            continue
        names = (name_through([statement], parts) or "" for one in bindings for parts in _uses(one, index))
        inner = (name.removeprefix(package) for name in names if f"{name}.".startswith(f"{package}."))
        if any(library.implies_messages(package, name.split(".")[1:]) for name in inner):
            why = f"Cannot find the messages of {package}; install it, or point to it with --python"
            yield ImportSchema(statement, package, why, None)


def _uses(binding: Binding, index: ModuleIndex) -> list[list[str]]:
    """The dotted names that start with an imported one, or itself if at most annotations use it."""
    reads = index.all_reads(binding.variable)
    return [dotted_name(end_of_chain(read, index)) for read in reads] or [[binding.name]]


def _unreadable_source(
    statement: nodes.ImportFrom, importer: str, project: Project
) -> Iterator[ImportSchema]:
    """A module of the project that is not checked, and cannot be read, may be the one that holds the
    enums.
    """
    name, layout = source_of(statement), project.layout
    match import_module(project, name, importer)[0]:
        case Module(path=path) if (
            path.endswith(".py") and path not in layout.checked and not layout.finder.is_installed(path)
        ):
            try:
                project.parsed(path)
            except CasewiseError as error:
                yield ImportSchema(statement, name, f"Cannot read {name}: {_shortened(str(error))}", None)


def missing_names(units: list[Unit], analysis: Analysis, project: Project) -> Iterator[Operation]:
    """What `from x_pb2 import ...` asks for in vain."""
    for statement in (one for unit in units for one in unit.imports if isinstance(one, nodes.ImportFrom)):
        module = import_module(project, source_of(statement), analysis.index.path)[0]
        if isinstance(module, Generated):
            library = project.libraries.by_name[module.library]
            for name, _ in statement.names:
                yield from library.imported(statement, module, name, analysis.resolver)


def _may_be_a_module(values: Values) -> bool:
    return not values or isinstance(values[0], Foreign | Module)


def _why_no_classes(module: str, importer: str, project: Project) -> str | None:
    """For a module of protobuf-py. Others end in `_pb` too, so something else must show that it is one."""
    found = import_module(project, module, importer)[0]
    if isinstance(found, Module):
        is_broken = found.path.endswith(".py") and project.module(found.path) is None
        is_said = found.path in project.layout.checked  # as a file that does not parse
        return f"Cannot read the schema of {module}: it does not parse" if is_broken and not is_said else None
    if module.startswith("protobuf.wkt."):
        return None  # it comes with the library, which need not be installed
    is_one = any(name.startswith(_WITH_PB_MODULES) for name in imported_modules(project, importer))
    if isinstance(found, Foreign) and (is_one or project.layout.catalog.locate(f"{module}2", importer)):
        return f"Cannot find the schema of {module}; generate the module, or point to it with --python"
    return None


def _why_unread(module: str, importer: str, project: Project) -> str:
    catalog = project.layout.catalog
    if located := catalog.locate(module, importer):
        return f"Cannot read the schema of {module}: {_shortened(catalog.failure(located) or '')}"
    doubt = _shortened(catalog.why_missing(module, importer))
    return f"Cannot find the schema of {module}: {doubt}; {_HOW_TO_SUPPLY}"


def _last_name(module: str) -> str:
    return module.rpartition(".")[2].removesuffix("_grpc")


def _shortened(text: str) -> str:
    return text.replace(os.path.join(os.getcwd(), ""), "")
