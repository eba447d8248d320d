"""The classes in a jar or jmod, as a JVM would see them."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from casewise.errors import CasewiseError
from casewise.generate.readers.files import MAX_FILE_BYTES, refuse_if_oversized

MAX_EXPANSION = 50  # real classes shrink to about a third

_VERSIONED = re.compile(r"META-INF/versions/([0-9]{1,4})/(.+)")
_CLASS_FOLDERS = re.compile(r"\A(?:BOOT|WEB)-INF/classes/")
_MULTI_RELEASE = re.compile(rb"(?:\A|[\r\n])Multi-Release: *true *(?:[\r\n]|\Z)", re.IGNORECASE)
_MANIFEST = "META-INF/MANIFEST.MF"


class Archive:
    def __init__(self, path: Path, release: int | None) -> None:
        self.path = path
        self.entries: dict[str, ZipInfo] = {}  # by class name
        self.nested_jars = 0
        with _explained(str(path)):
            self._zip = ZipFile(path)
        self._index(release)
        expanded = sum(entry.file_size for entry in self.entries.values())
        if expanded > max(MAX_FILE_BYTES, MAX_EXPANSION * path.stat().st_size):
            raise CasewiseError(
                f"{path}: its classes expand to over the limit of {MAX_EXPANSION} times its size"
            )

    def read(self, name: str) -> bytes:
        return self._read(self.entries[name])

    def where(self, name: str) -> str:
        return f"{self.path}!{self.entries[name].filename}"

    def _read(self, entry: ZipInfo) -> bytes:
        where = f"{self.path}!{entry.filename}"
        refuse_if_oversized(entry.file_size, where)
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise CasewiseError(f"{where}: compressed by a method that jars do not use")
        with _explained(where), self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)  # a bare read() would inflate past a false size

    def _index(self, release: int | None) -> None:
        versioned = []
        is_module = self.path.suffix == ".jmod"
        for entry in self._zip.infolist():
            self.nested_jars += entry.filename.endswith(".jar")
            name, _, suffix = entry.filename.rpartition(".")
            if suffix != "class" or name.startswith("__MACOSX/"):
                continue
            if match := _VERSIONED.fullmatch(name):
                if release is None or int(match[1]) <= release:
                    versioned.append((int(match[1]), match[2], entry))
            else:
                name = name.removeprefix("classes/") if is_module else _CLASS_FOLDERS.sub("", name)
                self.entries[name] = entry
        if versioned and self._is_multi_release():
            self.entries |= {name: entry for _, name, entry in sorted(versioned, key=lambda row: row[0])}

    def _is_multi_release(self) -> bool:
        manifests = (entry for entry in self._zip.infolist() if entry.filename.upper() == _MANIFEST)
        return bool((manifest := next(manifests, None)) and _MULTI_RELEASE.search(self._read(manifest)))


@contextmanager
def _explained(where: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, OSError, OverflowError, RuntimeError, ValueError, zlib.error) as error:
        raise CasewiseError(
            f"{where}: cannot be unpacked; it may be truncated or corrupt ({error})"
        ) from error
