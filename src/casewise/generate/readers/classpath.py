"""Finds the enums in jars and class files, and loads the other classes that their code needs."""

from __future__ import annotations

import os
import re
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import IO

from casewise.errors import CasewiseError
from casewise.generate.bytecode.classfile import ENUM_CLASS, MAGIC, MALFORMED, ClassFile
from casewise.generate.readers.archive import Archive, Place
from casewise.generate.readers.files import MAX_FILE_BYTES, read_bytes

MAX_EXPANSION = 50  # real classes shrink to about a third
MAX_NESTING = 4  # an .ear holds a .war, which holds jars: that is 2

_ENUM_MARK = ENUM_CLASS.encode()
_FILE_NAME = re.compile(r"[\w$-]+")
_OPEN_ARCHIVES = 32
_PARSED_CLASSES = 256


class _OpenFile:
    """Closes the file when it is dropped."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        weakref.finalize(self, stream.close)


class ClassPath:
    """Keeps an index of each archive, and a few of them open."""

    def __init__(self, release: int | None, inner_jars: bool, notes: list[str]) -> None:
        self._release = release
        self._inner_jars = inner_jars
        self._notes = notes
        self._open = cache(self._index)
        self._file = lru_cache(_OPEN_ARCHIVES)(self._open_anew)
        self._parsed = lru_cache(_PARSED_CLASSES)(self._parse)
        self._archives: dict[str, list[Place]] = {}  # by package
        self._files: dict[str, Place] = {}  # by class name

    def add(self, path: Path, may_be_wanted: Callable[[str], bool]) -> Iterator[tuple[Place, ClassFile]]:
        """Yields the enums in a class file, or in an archive and then in the archives inside it."""
        if _is_class(path):
            yield from ((Place(path), enum) for enum in self._add_file(path))
            return
        allowance, pending = max(MAX_FILE_BYTES, MAX_EXPANSION * path.stat().st_size), [Place(path)]
        while pending:
            place = pending.pop()
            if len(place.entries) > MAX_NESTING:
                raise CasewiseError(f"{place}: jars are nested deeper than the limit of {MAX_NESTING}")
            archive = self._open(place)
            if (allowance := allowance - archive.expanded_size) < 0:
                raise CasewiseError(
                    f"{path}: its classes expand to over the limit of {MAX_EXPANSION} times its size"
                )
            yield from ((place, enum) for enum in self._add_archive(place, archive, may_be_wanted))
            if self._inner_jars:
                pending += [Place(path, (*place.entries, inner)) for inner in reversed(archive.inner)]
            elif archive.inner:
                self._notes.append(
                    f"the jars inside {place} were skipped, as format 1 has none of their enums"
                )

    def loader(self, home: Place) -> Callable[[str], ClassFile | None]:
        """Loads classes for an enum in `home`. What lies with it comes before the other sources."""

        def load(name: str) -> ClassFile | None:
            package, _, simple_name = name.rpartition("/")
            archives = self._archives.get(package, [])
            places = [home] * (home in archives) + archives
            if _is_class(home.file) and _FILE_NAME.fullmatch(simple_name):
                places.insert(0, Place(home.file.with_name(f"{simple_name}.class")))
            if name in self._files:
                places.append(self._files[name])
            return next(filter(None, (self._parsed(place, name) for place in places)), None)

        return load

    def _index(self, place: Place) -> Archive:
        return Archive(place, lambda: self._file(place).stream, self._release)

    def _open_anew(self, place: Place) -> _OpenFile:
        if not place.entries:
            return _OpenFile(place.file.open("rb"))
        return _OpenFile(self._open(Place(place.file, place.entries[:-1])).unpack(place.entries[-1]))

    def _add_archive(
        self, place: Place, archive: Archive, may_be_wanted: Callable[[str], bool]
    ) -> Iterator[ClassFile]:
        for package in {name.rpartition("/")[0] for name in archive.entries}:
            self._archives.setdefault(package, []).append(place)
        for name in filter(may_be_wanted, archive.entries):
            outer, _, inner = name.rpartition("$")
            if (inner.isdigit() or not inner) and outer in archive.entries:
                continue  # an anonymous class, or Scala's companion object
            if _may_be_enum(data := archive.read(name)):
                with well_formed(archive.where(name)):
                    found = ClassFile(data)
                if found.is_enum and found.name == name:
                    yield found
                elif found.is_enum and found.name not in archive.entries:
                    self._notes.append(
                        f"{archive.where(name)} was skipped: a JVM loads it only from {found.name}.class"
                    )

    def _add_file(self, path: Path) -> Iterator[ClassFile]:
        with well_formed(str(path)):
            found = ClassFile(read_bytes(path))
        self._files.setdefault(found.name, Place(path))
        if found.is_enum:
            yield found

    def _parse(self, place: Place, name: str) -> ClassFile | None:
        if _is_class(place.file):
            data, where = read_bytes(place.file) if os.path.isfile(place.file) else None, str(place)
        else:
            archive = self._open(place)
            data, where = (archive.read(name), archive.where(name)) if name in archive.entries else (None, "")
        if data is None:
            return None
        with well_formed(where):
            found = ClassFile(data)
        return found if found.name == name else None


def _may_be_enum(data: bytes) -> bool:
    """Spares parsing most classes, but not an enum that was cut off before its mark."""
    if _ENUM_MARK in data or not data.startswith(MAGIC):
        return True
    # Where a compiler puts the mark late, the names of attributes come later still, or after `$VALUES`.
    return b"SourceFile" not in data and (b"\x04Code" not in data or b"$VALUES" in data)


def _is_class(path: Path) -> bool:
    return path.suffix.lower() == ".class"


@contextmanager
def well_formed(where: str) -> Iterator[None]:
    try:
        yield
    except MALFORMED as error:
        raise CasewiseError(f"{where}: not a valid class file; it may be truncated or corrupt") from error
