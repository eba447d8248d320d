"""The schema behind a class that mypy knows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from mypy import nodes
from mypy.nodes import ClassDef, MypyFile, Statement, TypeInfo

from casewise.errors import CasewiseError
from casewise.schema.descriptors import read_module
from casewise.schema.functional_enums import as_class
from casewise.schema.loader import SchemaLoader
from casewise.schema.protobuf import Message, ProtoEnum, SchemaFile
from casewise.schema.python_enums import PythonEnum, extends_enums, last_name, read_enum, traits_of
from casewise_mypy import internals
from casewise_mypy.generated import GeneratedModules

Schema = Message | ProtoEnum | PythonEnum


class Schemas:
    def __init__(self, generated: GeneratedModules) -> None:
        self._generated = generated
        self._loader = SchemaLoader(generated.finder)
        self._files: dict[str, list[SchemaFile]] = {}
        self._classes: dict[TypeInfo, list[Schema]] = {}
        self._source = cache(_plain_source)
        self._tree = cache(_parsed)
        self.with_literal_stubs: set[SchemaFile] = set()  # mypy-protobuf's, with which mypy catches more

    def of_module(self, name: str, checker: internals.Checker) -> list[SchemaFile]:
        if name not in self._files:
            module = internals.module_named(checker, name) if name.endswith("_pb2") else None
            self._files[name] = (
                self._loader.load(self._generated.source_of(name, module.path)) if module else []
            )
        return self._files[name]

    def of_class(self, info: TypeInfo, checker: internals.Checker) -> list[Schema]:
        """Several where a module holds a descriptor for each version of protobuf."""
        if info not in self._classes:
            self._classes[info] = (
                self._python_enum(info, checker) if info.is_enum else self._declared(info, checker)
            )
        if self._classes[info]:
            internals.depend_on(checker, info)
        return self._classes[info]

    def _declared(self, info: TypeInfo, checker: internals.Checker) -> list[Schema]:
        files = self.of_module(info.module_name, checker)
        name = _within_module(info)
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
        return list(found) if len(found) == len(files) else []

    def _python_enum(self, info: TypeInfo, checker: internals.Checker) -> list[Schema]:
        traits: set[str] = set()
        definitions = []
        for base in _read_bases(info, traits):
            definition = self._definition(base, checker)
            if definition is None or base.fallback_to_any:
                return []
            definitions.append(definition)
        enum = read_enum(definitions[0], definitions[1:], traits) if definitions else None
        return [enum] if enum else []

    def _definition(self, info: TypeInfo, checker: internals.Checker) -> ClassDef | None:
        """Another module is parsed anew: a warm run has no tree of it, and must give the same result."""
        module = internals.module_named(checker, info.module_name)
        if module is None or (source := self._source(module.path)) is None:
            return None
        is_current = module is internals.current_module(checker)
        if is_current and info.defn.defs.body:
            return info.defn
        tree = module if is_current else self._tree(module.path, source)
        body, definition = tree.defs if tree else [], None
        for name in _within_module(info).split("."):
            found = [candidate for candidate in _classes(body) if candidate.name == name]
            if len(found) != 1:
                return None
            definition, body = found[0], found[0].defs.body
        return definition


def _read_bases(info: TypeInfo, traits: set[str]) -> Iterator[TypeInfo]:
    """The class and those of its ancestors whose source decides, collecting what the others bring."""
    if (known := traits_of(info.fullname)) is not None:
        traits.update(known)
        return
    yield info
    for base in info.bases:
        yield from _read_bases(base.type, traits)


def _within_module(info: TypeInfo) -> str:
    return info.fullname[len(info.module_name) + 1 :]


def _plain_source(path: str) -> str | None:
    """None for a module whose enums cannot be trusted to stay as they are declared."""
    try:
        source = read_module(path)
    except CasewiseError:
        return ""  # mypy was given the text itself
    return None if extends_enums(source) else source


def _parsed(path: str, source: str) -> MypyFile | None:
    from casewise.schema.parsing import parse

    try:
        return parse(path, source, bodies=False)
    except CasewiseError:
        return None


def _classes(body: Sequence[Statement]) -> Iterator[ClassDef]:
    for statement in body:
        if isinstance(statement, ClassDef):
            yield statement
        elif isinstance(statement, nodes.AssignmentStmt) and (definition := as_class(statement.rvalue)):
            if definition.name == last_name(statement.lvalues[0]):
                yield definition
        elif isinstance(statement, nodes.IfStmt):
            for block in (*statement.body, statement.else_body):
                yield from _classes(block.body if block else ())
