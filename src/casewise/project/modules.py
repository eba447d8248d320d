"""What imports lead to, and what a module's names are."""

from __future__ import annotations

import builtins
import os
from dataclasses import replace

from mypy import nodes
from mypy.nodes import NameExpr

from casewise.libraries.grpc import GRPC
from casewise.model.values import (
    FOREIGN,
    NONE,
    ClassOf,
    Constant,
    Foreign,
    Generated,
    Known,
    Member,
    Table,
    Unread,
    Value,
    Values,
)
from casewise.project.project import Project, question
from casewise.project.values import Module
from casewise.schema.disk import exists
from casewise.schema.protobuf import SchemaFile, distinct
from casewise.syntax.imports import modules_in, source_of, submodule
from casewise.syntax.shapes import callee_name

_SOURCE = (".py", ".pyi")
RE_EXPORTS = 3  # modules that may stand between a file and a schema


def names_a_schema(module: str) -> bool:
    return module.endswith(("_pb2", "_pb2_grpc"))


@question(())
def imported_modules(project: Project, path: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for statement in project.imports(path) for name in modules_in(statement)))


@question([])
def schema_files(project: Project, path: str) -> list[SchemaFile]:
    return distinct(project.layout.catalog.load(path)) if path else []


@question(FOREIGN)
def import_module(project: Project, name: str, importer: str) -> Values:
    finder, catalog = project.layout.finder, project.layout.catalog
    known = project.libraries.known(name)
    path = finder.find(name, importer)
    if known and not (path and path.endswith(_SOURCE) and _shadows(known.fullname, path, project)):
        return (known,)
    if names_a_schema(name) and path not in project.layout.checked:
        located = catalog.locate(name, importer)
        files = schema_files(project, located) if located else []
        if not located or not files:
            return (Unread(False, name, importer), NONE)
        return (Generated(located, GRPC if name.endswith("_grpc") else files[0].library),)
    if name.endswith("_grpc") and (services := _grpclib_module(project, name, importer, path)):
        return services
    if path:
        return (Module(path, name, importer),)
    inside = submodule(name, "")
    holds_a_schema = any(module.startswith(inside) for module in _imported_schemas(project, importer))
    return (Module("", name, importer),) if holds_a_schema else FOREIGN


@question(())
def _imported_schemas(project: Project, path: str) -> tuple[str, ...]:
    return tuple(filter(names_a_schema, imported_modules(project, path)))


def _grpclib_module(project: Project, name: str, importer: str, path: str | None) -> Values:
    """grpclib writes the services of `x.proto` to `x_grpc.py`, a name that people choose too."""
    if path and "grpclib.const" not in imported_modules(project, path):
        return ()
    located = project.layout.catalog.locate(f"{name.removesuffix('_grpc')}_pb2", importer)
    has_services = located and any(file.proto.service for file in schema_files(project, located))
    return (Generated(located, GRPC),) if located and has_services else ()


def _shadows(name: str, path: str, project: Project) -> bool:
    """Whether a project's own `types.py` or `logging/` is meant, and not the library's."""
    is_ours = name.partition(".")[0] in ("casewise", "google")
    is_beside_a_package = exists(
        os.path.join(os.path.dirname(path.removesuffix("__init__.py").rstrip(os.sep)), "__init__.py")
    )
    return not is_ours and not is_beside_a_package and not project.layout.finder.is_installed(path)


@question(())
def export(project: Project, path: str, name: str) -> Values:
    """What a module defines or imports under a name, as far as declarations tell."""
    module = project.module(path)
    if module is None:
        return ()
    variable = module.index.scope.variables.get(name)
    if variable is None or not variable.bindings:
        return star_imported(project, path, name)
    variable = module.index.with_all_bindings(variable)
    values = project.analysis(module).resolver.of_variable(variable, tuple(variable.bindings), NameExpr(name))
    return working_import(values)


def working_import(values: Values) -> Values:
    """Of `try: from a import X`, `except ImportError: X = None` or `from b import X`, the one that we
    can read.
    """
    is_imported = len(values) > 1 and any(value.is_static and value != NONE for value in values)
    definitions = tuple(value for value in values if not isinstance(value, Foreign) and value != NONE)
    return (
        definitions
        if is_imported and not any(isinstance(one, Constant | Member | Table) for one in definitions)
        else values
    )


@question(())
def _stars(project: Project, path: str) -> tuple[Value, ...]:
    """The modules whose names it imports all of.

    The last one wins, but one that is missing could define any name.
    """
    statements = (node for node in reversed(project.imports(path)) if isinstance(node, nodes.ImportAll))
    modules = (import_module(project, source_of(statement), path)[0] for statement in statements)
    return tuple(sorted(modules, key=lambda module: isinstance(module, Foreign | Known)))


def star_imported(project: Project, path: str, name: str) -> Values:
    for module in _stars(project, path):
        values: Values = ()
        if isinstance(module, Module):
            values = export(project, module.path, name) if module.path.endswith(_SOURCE) else ()
        elif isinstance(module, Generated) and (parsed := project.module(path)):
            values = project.analysis(parsed).resolver.attribute((module,), name)
        elif isinstance(module, Known) and not hasattr(builtins, name):
            values = (replace(module, fullname=f"{module.fullname}.{name}"),)
        elif not hasattr(builtins, name):
            values = (module, NONE)
        if values:
            return values
    return ()


@question(())
def module_attribute(project: Project, module: Module, name: str) -> Values:
    is_source = module.path.endswith(_SOURCE)
    defined = (
        export(project, module.path, name) or _copied_in(project, module.path, name) if is_source else ()
    )
    is_package = not module.path.endswith(_SOURCE) or os.path.basename(module.path).startswith("__init__.")
    # `from missing import *` may define any name, but a submodule of that name is the likelier.
    if (defined and not isinstance(defined[0], Foreign | Known)) or not is_package:
        return tuple(replace(value, shared=True) if isinstance(value, Table) else value for value in defined)
    inner = import_module(project, submodule(module.name, name), module.importer)
    if inner != FOREIGN:
        return (
            defined
            if isinstance(inner[0], Unread) and defined and not isinstance(defined[0], Foreign)
            else inner
        )
    return defined or (() if module.path else FOREIGN)


def _copied_in(project: Project, path: str, name: str) -> Values:
    """A message that a module takes from one that it imports, by `setattr(sys.modules[__name__], ...)`."""
    module = project.module(path)
    calls = module.index.top_level.calls if module and name not in module.index.scope.variables else ()
    if module is None or not any(map(_sets_a_global, calls)):
        return ()
    resolver = project.analysis(module).resolver
    sources = (import_module(project, source, path) for source in imported_modules(project, path))
    found = {
        one for source in sources for one in resolver.attribute(source, name) if isinstance(one, ClassOf)
    }
    return tuple(found) if len(found) == 1 else ()


def _sets_a_global(call: nodes.CallExpr) -> bool:
    match call.args:
        case [nodes.IndexExpr(index=NameExpr(name="__name__")), NameExpr(), _]:
            return callee_name(call) == "setattr"
    return False


@question(frozenset())
def schemas_behind(project: Project, path: str, depth: int) -> frozenset[str]:
    """The generated modules that a file imports, itself or through the modules that it imports."""
    found: set[str] = set()
    for name in imported_modules(project, path):
        match import_module(project, name, path):
            case [Generated(path=schema)]:
                found.add(schema)
            case [Module(path=inner)] if (
                depth and inner.endswith(".py") and _may_forward(path, inner, project)
            ):
                found |= schemas_behind(project, inner, depth - 1)
    return frozenset(found)


def _may_forward(importer: str, module: str, project: Project) -> bool:
    """What one installed package imports from another is its own affair."""
    is_installed = project.layout.finder.is_installed
    if not is_installed(importer):
        return True
    return is_installed(module) and not os.path.commonpath([importer, module]).endswith("-packages")
