"""Hands protoc exactly the files that it needs, in a scratch folder, each under the name it is imported by.

protoc stops at the first input that fails, but tries every import of a file. So it is given one file that
imports all the others, and a single run tells which of them are broken.
"""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from casewise.schema.protoc import Job, Outcome, run_protoc

if TYPE_CHECKING:
    from google.protobuf.descriptor_pb2 import FileDescriptorProto

_ALL = "casewise-all.proto"
_FAILED_IMPORT = re.compile(r'^(.+?)(?::\d+:\d+)?: Import "(.*)" was not found or had errors\.', re.MULTILINE)
_NOT_FOUND = re.compile(r"^(.+): File not found\.", re.MULTILINE)
_WARNING = re.compile(r"^WARNING: |^W\d{4} |^\[libprotobuf WARNING |: warning: ")


class Stage(NamedTuple):
    wanted: Sequence[str]  # names, among those of the files
    files: Mapping[str, bytes | FileDescriptorProto]  # source text, or what a generated module holds


class Built(NamedTuple):
    files: dict[str, FileDescriptorProto]  # with all that they import; empty if any one failed
    messages: str

    def failed_imports(self) -> dict[str, list[str]]:
        """For each file, the imports that were missing or broken."""
        imports: dict[str, list[str]] = {}
        for importer, name in _FAILED_IMPORT.findall(self.messages):
            imports.setdefault(importer, []).append(name)
        return imports

    def failed(self) -> list[str]:
        """Those of the wanted files that protoc blames."""
        return self.failed_imports().get(_ALL, [])

    def not_found(self) -> list[str]:
        return _NOT_FOUND.findall(self.messages)

    def errors(self) -> list[str]:
        lines = (line for line in self.messages.splitlines() if not line.startswith(_ALL))
        return [line for line in lines if not _WARNING.search(line) and not _NOT_FOUND.match(line)]


def is_plain_name(name: str) -> bool:
    """Whether protoc takes this for an import, and a copy under this name stays in the scratch folder."""
    return name.isprintable() and set(name).isdisjoint('\\:"') and {"", ".", ".."}.isdisjoint(name.split("/"))


def build(stages: Sequence[Stage], *options: str) -> list[Built]:
    """Compiles each stage apart from the others."""
    with TemporaryDirectory(prefix="casewise-") as scratch:
        jobs: dict[int, Job] = {}
        built: dict[int, Built] = {}
        for number, stage in enumerate(stages):
            try:
                jobs[number] = _set_up(stage, os.path.join(scratch, str(number)), options)
            except OSError as error:
                built[number] = Built({}, f"cannot make a copy for protoc: {error.strerror}")
        for number, outcome in zip(jobs, run_protoc(list(jobs.values())), strict=True):
            built[number] = _collect(jobs[number].folder, outcome)
    return [built[number] for number in range(len(stages))]


def _set_up(stage: Stage, folder: str, options: Sequence[str]) -> Job:
    from google.protobuf.descriptor_pb2 import FileDescriptorSet

    imports = "".join(f'import public "{name}";\n' for name in stage.wanted)
    # Only a file for the lite runtime may import another.
    contents = {f"in/{_ALL}": f'syntax = "proto2"; option optimize_for = LITE_RUNTIME;\n{imports}'.encode()}
    contents |= {f"in/{name}": file for name, file in stage.files.items() if isinstance(file, bytes)}
    arguments = ["-Iin", "-oout", "--include_imports", *options, _ALL]
    if compiled := [file for file in stage.files.values() if not isinstance(file, bytes)]:
        contents["compiled"] = FileDescriptorSet(file=compiled).SerializeToString()
        arguments.append("--descriptor_set_in=compiled")
    for name, content in contents.items():
        os.makedirs(os.path.dirname(path := os.path.join(folder, name)), exist_ok=True)
        with open(path, "wb") as file:
            file.write(content)
    return Job(folder, arguments)


def _collect(folder: str, outcome: Outcome) -> Built:
    from google.protobuf.descriptor_pb2 import FileDescriptorSet
    from google.protobuf.message import DecodeError

    if outcome.status:  # protoc names a file that it has opened by its place on disk, in some releases
        return Built({}, re.sub(r"(?m)^in/", "", outcome.messages))
    try:
        with open(os.path.join(folder, "out"), "rb") as output:
            return Built({file.name: file for file in FileDescriptorSet.FromString(output.read()).file}, "")
    except (OSError, DecodeError) as error:
        return Built({}, f"cannot read what protoc wrote: {error}")
