"""Finds the enums in jars and class files, and loads the other classes that their code needs."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path

from casewise.errors import CasewiseError
from casewise.generate.bytecode.classfile import ENUM_CLASS, MAGIC, MALFORMED, ClassFile
from casewise.generate.readers.archive import Archive
from casewise.generate.readers.files import read_bytes

_ENUM_MARK = len(ENUM_CLASS).to_bytes(2) + ENUM_CLASS.encode()
_SMALL_CLASS = 1024  # one this short may be an enum that was cut off before its mark
_FILE_NAME = re.compile(r"[\w$-]+")
_OPEN_ARCHIVES = 6
_PARSED_CLASSES = 256


class ClassPath:
    """Keeps only an index of packages for all archives, and a few of them open, to bound its memory."""

    def __init__(self, release: int | None) -> None:
        self.nested_jars = 0
        self._open = lru_cache(_OPEN_ARCHIVES)(partial(Archive, release=release))
        self._parsed = lru_cache(_PARSED_CLASSES)(self._parse)
        self._archives: dict[str, list[Path]] = {}  # by package
        self._files: dict[str, Path] = {}  # by class name

    def add(self, path: Path, may_be_wanted: Callable[[str], bool]) -> Iterator[ClassFile]:
        """Yields the enums in a class file or an archive."""
        return self._add_file(path) if _is_class(path) else self._add_archive(path, may_be_wanted)

    def enum(self, path: Path, name: str) -> ClassFile:
        """One that `add` has yielded."""
        if found := self._parsed(path, name):
            return found
        raise CasewiseError(f"{path}: changed while it was being read")

    def loader(self, home: Path) -> Callable[[str], ClassFile | None]:
        """Loads classes for an enum in `home`. What lies with it comes before the other sources."""

        def load(name: str) -> ClassFile | None:
            package, _, simple_name = name.rpartition("/")
            archives = self._archives.get(package, [])
            places = [home] * (home in archives) + archives
            if _is_class(home) and _FILE_NAME.fullmatch(simple_name):
                places.insert(0, home.with_name(f"{simple_name}.class"))
            if name in self._files:
                places.append(self._files[name])
            return next(filter(None, (self._parsed(place, name) for place in places)), None)

        return load

    def _add_archive(self, path: Path, may_be_wanted: Callable[[str], bool]) -> Iterator[ClassFile]:
        archive = self._open(path)
        self.nested_jars += archive.nested_jars
        for package in {name.rpartition("/")[0] for name in archive.entries}:
            self._archives.setdefault(package, []).append(path)
        for name in filter(may_be_wanted, list(archive.entries)):
            outer, _, inner = name.rpartition("$")
            if (inner.isdigit() or not inner) and outer in archive.entries:
                continue  # an anonymous class, or Scala's companion object
            data = archive.read(name)
            if _ENUM_MARK in data or len(data) < _SMALL_CLASS or not data.startswith(MAGIC):
                with well_formed(archive.where(name)):
                    found = ClassFile(data)
                if found.is_enum and found.name == name:  # a JVM cannot load it from another path
                    yield found

    def _add_file(self, path: Path) -> Iterator[ClassFile]:
        with well_formed(str(path)):
            found = ClassFile(read_bytes(path))
        self._files.setdefault(found.name, path)
        if found.is_enum:
            yield found

    def _parse(self, place: Path, name: str) -> ClassFile | None:
        if _is_class(place):
            data, where = read_bytes(place) if os.path.isfile(place) else None, str(place)
        else:
            archive = self._open(place)
            data, where = (archive.read(name), archive.where(name)) if name in archive.entries else (None, "")
        if data is None:
            return None
        with well_formed(where):
            found = ClassFile(data)
        return found if found.name == name else None


def _is_class(path: Path) -> bool:
    return path.suffix.lower() == ".class"


@contextmanager
def well_formed(where: str) -> Iterator[None]:
    try:
        yield
    except MALFORMED as error:
        raise CasewiseError(f"{where}: not a valid class file; it may be truncated or corrupt") from error
