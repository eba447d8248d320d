"""Which file each import of a `.proto` stands for. protoc tells the imports, by failing to find them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from itertools import islice
from typing import TYPE_CHECKING

from casewise.errors import CasewiseError
from casewise.schema.descriptors import read_bytes
from casewise.schema.protobuf import SchemaFile
from casewise.schema.roots import Roots
from casewise.schema.staging import Stage, build, is_plain_name

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

_FILES_PER_PROBE = 400  # protoc gives up on a file after 1,000 errors
_MOST_READINGS = 8

Reading = dict[str, str]  # the path of each import that was found


class ImportGraph:
    def __init__(self, roots: Roots, load: Callable[[str], list[SchemaFile]]) -> None:
        self._roots = roots
        self._load = load
        self._contents: dict[str, bytes | FileDescriptorProto] = {}
        self.unreadable: dict[str, str] = {}
        self.chosen: dict[str, Reading] = {}
        self._names: dict[str, list[str]] = {}

    def explore(self, paths: Iterable[str]) -> None:
        """Chooses a file for each import of these files, and of those in turn."""
        while paths := [path for path in dict.fromkeys(paths) if path not in self.chosen]:
            self._read_imports([path for path in paths if path not in self._names])
            for path in paths:
                self.chosen[path] = next(self.readings(path))
            paths = [target for path in paths for target in self.chosen[path].values()]

    def closure(self, path: str) -> dict[str, str]:
        """All that a file imports, however indirectly, by name."""
        found: dict[str, str] = {}
        pending = [path]
        for importer in pending:
            for name, target in self.chosen[importer].items():
                if name not in found and target not in self.unreadable:
                    found[name] = target
                    pending.append(target)
        return found

    def content(self, name: str, path: str) -> bytes | FileDescriptorProto:
        content = self._contents[path]
        if not isinstance(content, bytes) and content.name != name:  # a package may generate under a prefix
            content = deepcopy(content)
            content.name = name
        return content

    def readings(self, path: str) -> Iterator[Reading]:
        """Ways to resolve the imports of a file. Only compiling tells whether the likeliest is right."""
        names = tuple(filter(is_plain_name, self._names[path]))
        choices = {name: self._candidates(name, path, names) for name in names}
        yield (likeliest := _first_of_each(choices))
        guesses = {name: self._roots.guesses(name, path) for name in names if name not in likeliest}
        completed = likeliest | _first_of_each(guesses)
        if completed != likeliest:
            yield completed
        others = (completed | {name: other} for name, paths in (choices | guesses).items() for other in paths)
        yield from islice(others, _MOST_READINGS)

    def _candidates(self, name: str, path: str, names: tuple[str, ...]) -> Iterator[str]:
        if path.endswith(".py"):  # generated code imports generated code
            yield from (other.path for file in self._load(path) if (other := file.imported(name)))
        yield from self._roots.candidates(name, path, names)

    def add_imports(self, path: str, names: Iterable[str]) -> bool:
        """For `import option`, whose absence protoc reports with no word of the importer."""
        known = {name for file in (path, *self.closure(path).values()) for name in self._names[file]}
        if new := [name for name in names if name not in known]:
            self._names[path] += new
            self.choose(path, next(self.readings(path)))
        return bool(new)

    def choose(self, path: str, reading: Reading) -> None:
        self.chosen[path] = reading
        self.explore(reading.values())

    def _read_imports(self, paths: list[str]) -> None:
        sources = []
        for path in paths:
            self._names[path] = []
            if not path.endswith(".py"):
                try:
                    self._contents[path] = read_bytes(path)
                    sources.append(path)
                except CasewiseError as error:
                    self.unreadable[path] = str(error)
            elif schemas := self._load(path):
                self._contents[path] = schemas[-1].proto
                self._names[path] = list(schemas[-1].proto.dependency)
            else:
                self.unreadable[path] = f"{path}: holds no descriptor that can be read"
        self._probe([sources[at : at + _FILES_PER_PROBE] for at in range(0, len(sources), _FILES_PER_PROBE)])

    def _probe(self, groups: list[list[str]]) -> None:
        """Under made-up names the files cannot find each other, so protoc lists every import as missing."""
        if not groups:
            return
        named = [{f"casewise-{number}.proto": path for number, path in enumerate(group)} for group in groups]
        stages = [
            Stage(list(files), {name: self._contents[files[name]] for name in files}) for files in named
        ]
        again: list[list[str]] = []
        for files, built in zip(named, build(stages), strict=True):
            if not built.files and not built.failed() and len(files) > 1:  # one of them crashed protoc
                again += ([path] for path in files.values())
            imports = built.failed_imports()
            for name, path in files.items():
                self._names[path] = imports.get(name, [])
        self._probe(again)


def _first_of_each(choices: dict[str, Iterator[str]]) -> Reading:
    return {name: path for name, paths in choices.items() if (path := next(paths, None))}
