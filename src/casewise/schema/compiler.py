"""Compiles `.proto` files in few runs of protoc, so that a broken one costs only those that need it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from casewise.errors import CasewiseError
from casewise.schema.disk import note_mishap
from casewise.schema.forecast import Forecast
from casewise.schema.import_graph import ImportGraph
from casewise.schema.protobuf import SchemaFile
from casewise.schema.roots import Roots
from casewise.schema.staging import Built, Stage, build

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

_FILES_PER_RUN = 400  # protoc gives up on a file after 1,000 errors
_ERRORS_SHOWN = 3
_HINT = "install the package that has it, or name its folder with --proto-path"


@dataclass
class _Batch:
    """Files that can be compiled together, since they agree on what each import means."""

    wanted: list[str] = field(default_factory=list)
    imported: dict[str, str] = field(default_factory=dict)  # the path of each name

    def names(self) -> dict[str, str]:
        """The name of each wanted path. That of a file which nothing imports does not matter."""
        known = {path: name for name, path in self.imported.items()}
        return {path: known.get(path, f"casewise-{at}.proto") for at, path in enumerate(self.wanted)}

    def paths(self) -> dict[str, str]:
        return self.imported | {name: path for path, name in self.names().items()}


class Compiler:
    def __init__(
        self, roots: Roots, load: Callable[[str], list[SchemaFile]], code: Iterable[str] = ()
    ) -> None:
        self._roots = roots
        self._graph = ImportGraph(roots, load)
        self._compiled: dict[str, FileDescriptorProto] = {}
        self._failed: dict[str, tuple[_Batch, Built]] = {}
        self._reconsidered: set[str] = set()
        self._forecast = Forecast(roots, code)
        self._breakdown = ""  # why protoc cannot be run at all

    def descriptor(self, path: str) -> FileDescriptorProto:
        if not self._breakdown:
            try:
                if self._is_waiting(path):
                    self._compile([path, *self._forecast.after(path, self._is_waiting)])
                self._reconsider(path)
            except (CasewiseError, OSError) as error:
                self._breakdown = str(error)
                if isinstance(error, OSError):
                    note_mishap()
        if path in self._graph.unreadable:
            raise CasewiseError(self._graph.unreadable[path])
        for name in self.imports(path):
            if doubt := self._roots.doubt(name, path):
                raise CasewiseError(f"{path}: {doubt}")
        if path not in self._compiled and self._breakdown:
            raise CasewiseError(f"{path}: {self._breakdown}")
        if path not in self._compiled:
            raise CasewiseError(f"{path}: protoc cannot compile it: {self._cause(path)}")
        self._compiled[path].name = self._roots.name_of(path, self._compiled[path])
        return self._compiled[path]

    def imports(self, path: str) -> dict[str, str]:
        """The file behind each import of a compiled file."""
        return self._graph.chosen.get(path, {})

    def with_source_info(self, path: str) -> FileDescriptorProto | None:
        """The descriptor of a compiled file, with the place and the comments of each element."""
        (batch,) = self._batches([path])
        (built,) = build([self._stage(batch)], "--include_source_info")
        if file := built.files.get(batch.names()[path]):
            file.name = self._compiled[path].name
        return file

    def _is_waiting(self, path: str) -> bool:
        return path not in self._compiled and path not in self._failed and path not in self._graph.unreadable

    def _compile(self, paths: Sequence[str]) -> None:
        self._graph.explore(paths)
        batches = self._batches([path for path in paths if path not in self._graph.unreadable])
        while batches:
            outcomes = zip(batches, build([self._stage(batch) for batch in batches]), strict=True)
            batches = [rest for batch, built in outcomes for rest in self._record(batch, built)]

    def _record(self, batch: _Batch, built: Built) -> Iterator[_Batch]:
        """Gives what is still to do. A file may fail only by its company, so only a failure alone counts."""
        names = batch.names()
        if built.files:
            self._compiled |= {path: built.files[name] for path, name in names.items()}
            for name, path in batch.imported.items():  # or each would cost a run of its own later
                is_read_as_alone = self._graph.chosen[path].items() <= batch.imported.items()
                if is_read_as_alone and name in built.files and not path.endswith(".py"):
                    self._compiled.setdefault(path, built.files[name])
        elif len(names) == 1:
            self._failed.setdefault(batch.wanted[0], (batch, built))
            if not built.failed():  # protoc does not blame the file
                note_mishap()
        else:
            blamed = set(built.failed() or names.values())
            yield from self._batches([path for path in names if names[path] not in blamed])
            yield from (self._batches([path])[0] for path in names if names[path] in blamed)

    def _batches(self, paths: Sequence[str]) -> list[_Batch]:
        batches: list[_Batch] = []
        for path in paths:
            needs = self._graph.closure(path)
            last = batches[-1] if batches and len(batches[-1].wanted) < _FILES_PER_RUN else None
            if not last or any(last.imported.get(name, needs[name]) != needs[name] for name in needs):
                batches.append(last := _Batch())
            last.wanted.append(path)
            last.imported |= needs
        return batches

    def _stage(self, batch: _Batch) -> Stage:
        files = {name: self._graph.content(name, path) for name, path in batch.paths().items()}
        return Stage(list(batch.names().values()), files)

    def _reconsider(self, path: str) -> None:
        """Tries other readings of the imports of a file that failed, and of the files that it needs."""
        if path in self._reconsidered or path in self._compiled or path not in self._failed:
            return
        self._reconsidered.add(path)
        graph = self._graph
        batch, built = self._failed[path]
        needed = [other for other in graph.chosen[path].values() if not other.endswith(".py")]
        self._compile(list(filter(self._is_waiting, needed)))
        for other in needed:
            self._reconsider(other)
        if graph.add_imports(path, built.not_found()) or graph.closure(path) != batch.imported:
            del self._failed[path]
            self._compile([path])
        for reading in islice(graph.readings(path), 1, None):
            if path in self._compiled:
                return
            graph.choose(path, reading)
            self._compile([path])
        if path not in self._compiled:
            graph.choose(path, next(graph.readings(path)))

    def _cause(self, path: str) -> str:
        """protoc's first errors, with each file under its real path."""
        batch, built = self._failed[path]
        paths, missing = batch.paths(), built.not_found()
        lines = []
        for line in built.errors()[:_ERRORS_SHOWN]:
            name, colon, rest = line.partition(":")
            lines.append(f"{_shown(paths[name])}{colon}{rest}" if name in paths else line)
        for importer in paths.values():
            lines += filter(None, map(self._graph.unreadable.get, self.imports(importer).values()))
        hint = f" (for {missing[0]}, {_HINT})" if missing else ""
        return " ".join(lines).replace(batch.names()[path], os.path.basename(path)) + hint


def _shown(path: str) -> str:
    return path.removeprefix(os.path.join(os.getcwd(), ""))
