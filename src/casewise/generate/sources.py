"""Finds the files under the sources, and hands each to its reader."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from casewise.errors import CasewiseError
from casewise.generate.model import EnumModel
from casewise.generate.readers.classes import ClassReader
from casewise.generate.selection import Selection
from casewise.progress import with_progress


class Kind(Enum):
    """In the order in which a folder's files are read: a class tells more than its Javadoc page."""

    ARCHIVE = auto()
    CLASS = auto()
    PB2 = auto()
    PROTO = auto()
    DESCRIPTOR_SET = auto()
    JAVADOC = auto()


_IN_FOLDERS = {
    Kind.ARCHIVE: (".jar", ".jmod"),
    Kind.CLASS: (".class",),
    Kind.PB2: ("_pb2.py",),
    Kind.PROTO: (".proto",),
    Kind.DESCRIPTOR_SET: (".desc", ".protoset"),
    Kind.JAVADOC: (".html", ".htm", ".txt"),
}
# These endings have other uses too, so they count only for a file that the user names.
_WHEN_NAMED = {
    Kind.ARCHIVE: (".war", ".zip"),
    Kind.PB2: (".py",),
    Kind.DESCRIPTOR_SET: (".pb", ".binpb", ".bin", ".fds", ".dsc", ".set", ".descriptor"),
}


@dataclass
class Reading:
    enums: dict[str, EnumModel] = field(default_factory=dict)  # by binary name
    notes: list[str] = field(default_factory=list)


def read_sources(
    sources: Sequence[Path], selection: Selection, release: int | None, import_folders: Sequence[Path]
) -> Reading:
    """As on a class path, the first source that has an enum supplies it."""
    named = set(sources)
    files = dict(file for source in sources for file in _files(source))
    protos = _compile_protos([path for path, kind in files.items() if kind is Kind.PROTO], import_folders)
    classes, reading = ClassReader(selection, release), Reading()
    first_names: dict[str, list[str]] = {}
    for path, kind in with_progress(files.items(), "Reading files"):
        if kind in (Kind.ARCHIVE, Kind.CLASS):
            found = classes.outlines(path)
        else:
            models = protos[path] if kind is Kind.PROTO else _read(path, kind, named=path in named)
            found = ((model, [c.name for c in model.constants]) for model in models if selection.takes(model))
        for model, names in found:
            first = reading.enums.setdefault(model.binary_name, model)
            if first_names.setdefault(model.binary_name, names) != names:
                reading.notes.append(
                    f"{model.canonical_name} is from {first.source}; {path} has other constants"
                )
    selection.require_all_used()
    classes.fill(reading.enums)
    if count := classes.path.nested_jars:
        reading.notes.append(f"jars inside jars are not read ({count} found); unpack them to include them")
    return reading


# Readers are imported when needed, so that a run on jars does not pay for protobuf.


def _compile_protos(paths: Sequence[Path], import_folders: Sequence[Path]) -> dict[Path, list[EnumModel]]:
    if not paths:
        return {}
    from casewise.generate.readers.protoc import read_protos

    return read_protos(paths, import_folders)


def _read(path: Path, kind: Kind, named: bool) -> list[EnumModel]:
    if kind is Kind.JAVADOC:
        from casewise.generate.readers.javadoc import MAX_PAGE_BYTES, read_javadoc

        if not named and path.stat().st_size > MAX_PAGE_BYTES:
            return []  # an index or a log
        if not (enums := read_javadoc(path)) and named:
            raise CasewiseError(f"{path}: not the Javadoc page of an enum, or truncated, or not in UTF-8")
        return enums
    from casewise.generate.readers.protobuf import read_descriptor_set, read_pb2

    return read_pb2(path) if kind is Kind.PB2 else read_descriptor_set(path)


def _files(source: Path) -> Iterator[tuple[Path, Kind]]:
    if source.is_dir():
        yield from sorted(_walk(source), key=lambda file: file[1].value)
    elif not source.is_file():
        raise CasewiseError(
            f"{source}: {'not a regular file' if source.exists() else 'no such file or folder'}"
        )
    elif kind := _kind(source.name, _IN_FOLDERS) or _kind(source.name, _WHEN_NAMED):
        yield source, kind
    else:
        endings = ", ".join(ending for endings in _IN_FOLDERS.values() for ending in endings)
        raise CasewiseError(f"{source}: not a kind of file that can be read; expected one of {endings}")


def _walk(folder: Path) -> Iterator[tuple[Path, Kind]]:
    def fail(error: OSError) -> None:
        raise error

    visited = set()
    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        # A JVM looks for versioned classes in jars only.
        if (real := os.path.realpath(parent)) in visited or Path(parent).parts[-2:] == (
            "META-INF",
            "versions",
        ):
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            kind = _kind(name, _IN_FOLDERS)
            if kind and not name.startswith(".") and os.path.isfile(path := Path(parent, name)):
                yield path, kind


def _kind(name: str, endings: dict[Kind, tuple[str, ...]]) -> Kind | None:
    return next((kind for kind in endings if name.lower().endswith(endings[kind])), None)
