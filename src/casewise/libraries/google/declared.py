"""The names that a generated module, a class or a message has, beyond those whose values we know."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator, Sequence

from mypy.nodes import Node

from casewise.errors import CasewiseError
from casewise.libraries.fields import imported_schemas
from casewise.libraries.google import api, members
from casewise.model.library import Context
from casewise.model.operations import ReadDeclared
from casewise.model.values import ClassOf, Generated, Typed, Value
from casewise.schema.descriptors import parse_module, read_module
from casewise.schema.protobuf import Message, SchemaFile


def has_declared(owner: Value, name: str, context: Context) -> bool:
    """For a message or its class."""
    message = context.schema(owner.type) if isinstance(owner, Typed) else None
    if not isinstance(message, Message) or name.startswith("_") or name in api.OTHER_ATTRIBUTES:
        return True
    if members.attribute(owner, name, context) or name in _of_extensions(message.proto.extension):
        return True
    is_from_a_stub = message.file.path.endswith(".pyi")  # which leaves out enums
    return (isinstance(owner, ClassOf) and (name in message.fields or name == "mro")) or is_from_a_stub


def missing_from_module(
    site: Node, module: Generated, name: str, context: Context, raises: str = "AttributeError"
) -> Iterator[ReadDeclared]:
    files = context.schema_files(module.path)
    if name.startswith("_") or name == "DESCRIPTOR" or members.in_module(files, name):
        return
    if not any(_may_define(file, name) for file in files) and not _binds(module.path, name):
        names = [one for file in files for one in (*file.types, *file.constants)]
        yield ReadDeclared(
            site, _module_name(module.path), name, names, raises, _home_of(name, files, context)
        )


def _may_define(file: SchemaFile, name: str) -> bool:
    is_import_alias = "_dot_" in name or name.endswith("__pb2")  # as in `google_dot_protobuf_dot_any__pb2`
    if file.path.endswith(".pyi") or file.proto.public_dependency or is_import_alias:
        return True
    services = file.proto.service if file.proto.options.py_generic_services else ()
    return name in _of_extensions(file.proto.extension) or any(service.name in name for service in services)


def _of_extensions(extensions: Sequence[object]) -> set[str]:
    names = [getattr(extension, "name", "") for extension in extensions]
    return {*names, *(f"{name.upper()}_FIELD_NUMBER" for name in names)}


def _binds(path: str, name: str) -> bool:
    """Whether the source of a module has the name, as it may after a plugin or a person has added to it."""
    if not path.endswith(".py"):
        return False
    try:
        tree = parse_module(read_module(path), path)
    except CasewiseError:
        return True
    named = (getattr(node, field, None) for node in ast.walk(tree) for field in ("id", "name", "asname"))
    return name in named


def _home_of(name: str, files: list[SchemaFile], context: Context) -> str:
    """A module that the schema or the code imports, and that declares the name."""
    others = imported_schemas(context)
    others += (other for file in files for other in file.imports)
    return next((_module_name(file.path) for file in others if members.declared_in(file, name)), "")


def _module_name(path: str) -> str:
    stem, ending = os.path.splitext(os.path.basename(path))
    return f"{stem}_pb2" if ending == ".proto" else stem
