"""Finds the files under the sources, and hands each to its reader."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from casewise.errors import CasewiseError
from casewise.generate.bytecode.classfile import ClassFile
from casewise.generate.model import Base, EnumModel
from casewise.generate.readers import compiled, embedded
from casewise.generate.readers.classpath import ClassPath, well_formed
from casewise.generate.selection import Selection
from casewise.progress import with_progress


class Kind(Enum):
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
    files = dict(file for source in sources for file in _files(source))
    protos = _compile_protos([path for path, kind in files.items() if kind is Kind.PROTO], import_folders)
    class_path, reading = ClassPath(release), Reading()
    unevaluated: list[tuple[EnumModel, Path]] = []
    first_names: dict[str, list[str]] = {}
    for path, kind in with_progress(files.items(), "Reading files"):
        if kind in (Kind.ARCHIVE, Kind.CLASS):
            classes = (
                class_path.add_file(path)
                if kind is Kind.CLASS
                else class_path.add_archive(path, selection.may_take)
            )
            found = _outlines(classes, path, selection)
        else:
            models = protos[path] if kind is Kind.PROTO else _read(path, kind, named=path in sources)
            found = ((model, [c.name for c in model.constants]) for model in models if selection.takes(model))
        for model, names in found:
            first = reading.enums.setdefault(model.binary_name, model)
            if first_names.setdefault(model.binary_name, names) != names:
                reading.notes.append(
                    f"{model.canonical_name} is taken from {first.source}; {path} has other constants"
                )
            elif first is model and kind in (Kind.ARCHIVE, Kind.CLASS):
                unevaluated.append((model, path))
    selection.require_all_used()
    _evaluate(unevaluated, class_path, {name.replace(".", "/") for name in reading.enums})
    if class_path.nested_jars:
        reading.notes.append(
            f"jars inside jars were not read ({class_path.nested_jars}); unpack them to include them"
        )
    return reading


def _outlines(
    classes: Iterable[ClassFile], path: Path, selection: Selection
) -> Iterator[tuple[EnumModel, list[str]]]:
    for enum in classes:
        with well_formed(f"{path}: {enum.name}"):
            model, public = compiled.outline(enum)
        model.source = str(path)
        if selection.takes(model, public):
            yield model, [constant.name for constant in enum.constants]


def _evaluate(outlines: Sequence[tuple[EnumModel, Path]], class_path: ClassPath, enums: set[str]) -> None:
    for model, path in with_progress(outlines, "Evaluating enums"):
        name, load = model.binary_name.replace(".", "/"), class_path.loader(path)
        with well_formed(f"{path}: {name}"):
            enum = load(name)
            if enum is None:
                raise ValueError("its name has a dot")
            compiled.fill(model, enum, load, enums)
        if model.base is Base.ONEOF:
            model.oneof = embedded.oneof_of(model, load)
            model.left_out += [] if model.oneof else ["of()"]


# Readers are imported when needed, so that a run on jars does not pay for protobuf.


def _compile_protos(paths: Sequence[Path], import_folders: Sequence[Path]) -> dict[Path, list[EnumModel]]:
    if not paths:
        return {}
    from casewise.generate.readers.protoc import read_protos

    return read_protos(paths, import_folders)


def _read(path: Path, kind: Kind, named: bool) -> list[EnumModel]:
    if kind is Kind.JAVADOC:
        from casewise.generate.readers.javadoc import read_javadoc

        if not (enums := read_javadoc(path)) and named:
            raise CasewiseError(f"{path}: not the Javadoc page of an enum, or truncated, or not in UTF-8")
        return enums
    from casewise.generate.readers.protobuf import read_descriptor_set, read_pb2

    return read_pb2(path) if kind is Kind.PB2 else read_descriptor_set(path)


def _files(source: Path) -> Iterator[tuple[Path, Kind]]:
    if source.is_dir():
        yield from _walk(source)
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
