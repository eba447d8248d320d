"""Pairs a generated module with its own `.proto`. A vendored copy or a namesake is not its own."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import cache

from casewise.schema.differences import differences, outline, top_names
from casewise.schema.disk import exists
from casewise.schema.kin import highest, module_parts, nearness, shared_end
from casewise.schema.protobuf import SchemaFile
from casewise.schema.roots import Roots

# Folders for copies that follow a life of their own.
_APART = frozenset(
    {"vendor", "vendored", "third_party", "thirdparty", "3rdparty", "external", "extern", "deps"}
    | {"test", "tests", "testdata", "test_data", "fixtures", "example", "examples", "samples", "docs"}
    | {"old", "legacy", "archive", "backup", "compat"}
)
_PROJECT_MARKS = ("pyproject.toml", "setup.py", ".git")


class Origins:
    def __init__(self, roots: Roots, load: Callable[[str], list[SchemaFile]]) -> None:
        self._roots = roots
        self._load = load
        self.source_of = cache(self._source_of)
        self._outlines = cache(lambda path: {outline(schema.proto) for schema in load(path)})
        self._top_names = cache(lambda schema: top_names(schema.proto))

    def module_of(self, proto: str) -> str | None:
        """The generated module of the project that stands for a `.proto`."""
        modules = (
            path for path in self._nearest_first(proto, module_parts(proto)[-1:]) if path.endswith(".py")
        )
        return next((module for module in modules if self.source_of(module) == proto), None)

    def source_of_stub(self, stub: str) -> str | None:
        """A stub names no package, so only its place tells."""
        protos = [proto for proto in self._protos_like(stub) if not are_apart(stub, proto)]
        beside = [proto for proto in protos if _are_beside(stub, proto)]
        return (beside or protos)[0] if beside or len(protos) == 1 else None

    def differences(self, module: str, proto: str) -> list[str]:
        """Empty where either cannot be read. Of several descriptors in a module, one must agree."""
        pairs = ((old.proto, new.proto) for old in self._load(module) for new in self._load(proto))
        return min((differences(old, new) for old, new in pairs), key=len, default=[])

    def _source_of(self, module: str) -> str | None:
        schemas = [schema for schema in self._load(module) if schema.path == module]
        if not schemas or not module.endswith(".py"):  # a stub tells too little to be compared
            return None
        schema, name = schemas[0], module_parts(schemas[0].proto.name)
        last = module_parts(module)[-1:]
        kin = self._roots.namesakes(last[0])
        for proto in next((ring for ring in kin.outwards(last, module) if ring != [module]), ()):
            if proto.endswith(".proto") and _are_beside(module, proto) and self._may_be_source(schema, proto):
                return proto
        # The likeliest come first, so that a module which is up to date has few namesakes compiled.
        for ending in (*kin.endings_of(name), last):
            for proto in self._nearest_first(module, ending):
                is_likely = proto.endswith(".proto") and self._is_version_of(schema, proto)
                if is_likely and self._agree(module, proto) and not are_apart(module, proto):
                    return proto
        fitting = [proto for proto in self._protos_like(module) if self._is_version_of(schema, proto)]
        best = highest(
            [proto for proto in fitting if not are_apart(module, proto)],
            lambda proto: shared_end(module_parts(proto), name),
        )
        best = highest(best, lambda proto: nearness(module, proto))
        if len(best) == 1 and not self._is_taken(best[0], module):
            return best[0]
        return next((proto for proto in fitting if self._agree(module, proto)), None)

    def _nearest_first(self, origin: str, ending: tuple[str, ...]) -> Iterator[str]:
        kin = self._roots.namesakes(module_parts(origin)[-1])
        return (path for ring in kin.outwards(ending, origin) for path in ring)

    def _may_be_source(self, schema: SchemaFile, proto: str) -> bool:
        """Of the file beside the module, only another package with other types makes a namesake."""
        return all(
            source.proto.package == schema.proto.package or top_names(source.proto) & top_names(schema.proto)
            for source in self._load(proto)
        )

    def _is_version_of(self, schema: SchemaFile, proto: str) -> bool:
        """Whether the two are, by their content, one schema at two times."""
        for source in self._load(proto):
            if source.proto.package != schema.proto.package:
                return False
            old, new = self._top_names(schema), self._top_names(source)
            if schema.proto.package:
                return bool(old & new) or old == new
            return 2 * len(old & new) >= max(len(old), len(new))
        return False

    def _is_taken(self, proto: str, module: str) -> bool:
        """Whether another module has a better claim, which makes this one a copy from another time."""
        rivals = (
            other for other in self._modules_like(proto) if other != module and not are_apart(other, proto)
        )
        return any(
            self._agree(other, proto)
            or _are_beside(other, proto)
            or nearness(other, proto) > nearness(module, proto)
            for other in rivals
        )

    def _agree(self, module: str, proto: str) -> bool:
        return not self._outlines(module).isdisjoint(self._outlines(proto))

    def _protos_like(self, module: str) -> list[str]:
        return [
            path for path in self._roots.namesakes(module_parts(module)[-1]).paths if path.endswith(".proto")
        ]

    def _modules_like(self, proto: str) -> list[str]:
        return [path for path in self._roots.namesakes(module_parts(proto)[-1]).paths if path.endswith(".py")]


def are_apart(code: str, schema: str) -> bool:
    """Whether one lies in a folder for copies that the other is not in, or the schema in another project."""
    shared = nearness(code, schema)
    to_code, to_schema = (path.split(os.sep)[:-1] for path in (code, schema))
    if _marks(to_code[shared:]) != _marks(to_schema[shared:]):
        return True
    folders = (os.sep.join(to_schema[: depth + 1]) for depth in range(shared, len(to_schema)))
    return any(exists(os.path.join(folder, mark)) for folder in folders for mark in _PROJECT_MARKS)


def _marks(folders: list[str]) -> frozenset[str]:
    return _APART.intersection(folder.lower().replace("-", "_").strip("_") for folder in folders)


def _are_beside(module: str, proto: str) -> bool:
    return os.path.dirname(module) == os.path.dirname(proto)
