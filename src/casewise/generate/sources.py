"""Finds the files under the sources, and hands each to its reader."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from casewise.errors import CasewiseError
from casewise.generate.linking import link
from casewise.generate.model import EnumModel
from casewise.generate.readers.classes import ClassReader
from casewise.generate.readers.classpath import ClassPath
from casewise.generate.readers.files import refuse_if_oversized, walk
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
    Kind.ARCHIVE: (".war", ".ear", ".aar", ".zip"),
    Kind.PB2: (".py",),
    Kind.DESCRIPTOR_SET: (".pb", ".binpb", ".bin", ".fds", ".dsc", ".set", ".descriptor"),
}


@dataclass
class Reading:
    enums: dict[str, EnumModel] = field(default_factory=dict)  # by binary name
    notes: list[str] = field(default_factory=list)  # for the user: what was passed over, and why
    doubtful_pages: list[Path] = field(default_factory=list)  # named like a class's page, but no Javadoc
    failures: dict[Path, str] = field(default_factory=dict)  # each starts with the path


def read_enums(
    sources: Sequence[Path],
    *,
    include: Sequence[str] = (),
    non_public: bool = False,
    release: int | None = None,
    import_folders: Sequence[Path] = (),
    inner_jars: bool = True,
    keep_going: bool = False,
) -> Reading:
    """The enums of any files and folders. The options are those of `casewise generate`.

    As on a class path, the first source that has an enum supplies it. Raises CasewiseError or OSError for
    input that cannot be read; `keep_going` lists a damaged file instead. Finding no enum is no error.
    """
    selection, reading, named = Selection(include, non_public), Reading(), set(sources)
    files = dict(file for source in sources for file in _files(source, reading.notes))
    read_proto = _proto_reader([path for path, kind in files.items() if kind is Kind.PROTO], import_folders)
    classes = ClassReader(selection, ClassPath(release, inner_jars, reading.notes))
    first_names: dict[str, list[str]] = {}

    def outlines(path: Path, kind: Kind) -> Iterator[tuple[EnumModel, list[str]]]:
        if kind in (Kind.ARCHIVE, Kind.CLASS):
            return classes.outlines(path)
        models = read_proto(path) if kind is Kind.PROTO else _read(path, kind, path in named, reading)
        return ((model, [c.name for c in model.constants]) for model in models if selection.takes(model))

    for path, kind in with_progress(files.items(), "Reading files"):
        try:
            found = list(outlines(path, kind))
        except CasewiseError as error:
            if not keep_going:
                raise
            reading.failures[path], found = str(error), []
        for model, names in found:
            first = reading.enums.setdefault(model.binary_name, model)
            if first_names.setdefault(model.binary_name, names) != names:
                reading.notes.append(
                    f"{model.canonical_name} is from {first.source}; {model.source} has other constants"
                )
    selection.require_all_used()
    classes.fill(reading.enums)
    link(reading.enums)
    # Beside jars, a LICENSE.txt is not worth a note.
    if any(files.get(Path(enum.source)) is Kind.JAVADOC for enum in reading.enums.values()):
        reading.notes += [f"{page} is no Javadoc page, and was skipped" for page in reading.doubtful_pages]
    return reading


# Readers are imported when needed, so that a run on jars does not pay for protobuf.


def _proto_reader(paths: Sequence[Path], import_folders: Sequence[Path]) -> Callable[[Path], list[EnumModel]]:
    if not paths:
        return lambda _: []
    from casewise.generate.readers.protoc import ProtoReader

    return ProtoReader(paths, import_folders).read


def _read(path: Path, kind: Kind, named: bool, reading: Reading) -> list[EnumModel]:
    if kind is Kind.JAVADOC:
        return _read_page(path, named, reading)
    from casewise.generate.readers.protobuf import read_descriptor_set, read_pb2

    if kind is Kind.DESCRIPTOR_SET:
        return read_descriptor_set(path)
    if (enums := read_pb2(path)) is None:
        reading.notes.append(f"{path} only re-exports other modules; name those to read their enums")
    return enums or []


def _read_page(path: Path, named: bool, reading: Reading) -> list[EnumModel]:
    from casewise.generate.readers.javadoc import MAX_PAGE_BYTES, read_javadoc

    if named:
        refuse_if_oversized(path.stat().st_size, str(path), MAX_PAGE_BYTES)
    enums = read_javadoc(path)
    if named and not enums:
        raise CasewiseError(f"{path}: not the Javadoc page of an enum")
    if enums is None and all(part.replace("$", "_").isidentifier() for part in path.stem.split(".")):
        reading.doubtful_pages.append(path)
    return enums or []


def _files(source: Path, notes: list[str]) -> Iterator[tuple[Path, Kind]]:
    if source.is_dir():
        yield from sorted(_walk(source, notes), key=lambda file: file[1].value)
    elif not source.is_file():
        raise CasewiseError(
            f"{source}: {'not a regular file' if source.exists() else 'no such file or folder'}"
        )
    elif kind := _kind(source.name, _IN_FOLDERS) or _kind(source.name, _WHEN_NAMED):
        yield source, kind
    else:
        endings = ", ".join(ending for endings in _IN_FOLDERS.values() for ending in endings)
        raise CasewiseError(f"{source}: not a kind of file that can be read; expected one of {endings}")


def _walk(folder: Path, notes: list[str]) -> Iterator[tuple[Path, Kind]]:
    visited = set()
    for parent, folders, names in walk(folder, follow_links=True):
        # A JVM looks for versioned classes in jars only.
        is_versioned = Path(parent).parts[-2:] == ("META-INF", "versions")
        if is_versioned or (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            kind = _kind(name, _IN_FOLDERS)
            if not kind or name.startswith("."):
                continue
            if os.path.isfile(path := Path(parent, name)):
                yield path, kind
            elif not os.path.lexists(os.path.realpath(path)):
                raise CasewiseError(f"{path}: a link to a file that is missing")
            else:
                notes.append(f"{path} is not a regular file, and was skipped")


def _kind(name: str, endings: dict[Kind, tuple[str, ...]]) -> Kind | None:
    return next((kind for kind in endings if name.lower().endswith(endings[kind])), None)
