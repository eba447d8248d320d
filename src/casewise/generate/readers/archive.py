"""The classes in a jar or jmod, as a JVM would see them, and the jars inside it."""

from __future__ import annotations

import os
import re
import struct
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from casewise.errors import CasewiseError
from casewise.generate.readers.files import refuse_if_oversized

_VERSIONED = re.compile(r"META-INF/versions/([0-9]{1,4})/(.+)")
_CLASS_FOLDERS = re.compile(r"\A(?:BOOT|WEB)-INF/classes/")
_MULTI_RELEASE = re.compile(rb"(?:\A|[\r\n])Multi-Release: *true *(?:[\r\n]|\Z)", re.IGNORECASE)
_BROKEN = (BadZipFile, EOFError, OSError, OverflowError, RuntimeError, ValueError, struct.error, zlib.error)
_LOCAL_HEADER = struct.Struct("<26x2H")
# An entry's offset, two sizes, checksum and method. Its path follows, unless the name of its class tells it.
_ENTRY = struct.Struct("<3QIH")
_CHUNK = 2**16  # which inflates to 64 MiB at most
_MANIFEST = "META-INF/MANIFEST.MF"
_INNER_ARCHIVES = ("jar", "war", "jmod")


class Place(NamedTuple):
    """A file, or a jar inside it."""

    file: Path
    entries: tuple[str, ...] = ()  # from the outermost

    def __str__(self) -> str:
        return "!".join((str(self.file), *self.entries))


class Archive:
    """A compact index, which outlasts the open file: reading a directory again costs more than its enums."""

    def __init__(self, place: Place, opened: Callable[[], IO[bytes]], release: int | None) -> None:
        self.entries: dict[str, bytes] = {}  # by class name
        self.inner: dict[str, bytes] = {}  # the jars, by their paths
        self._name = str(place)
        self._opened = opened
        file = opened()
        try:
            self._index(ZipFile(file).infolist(), release)
        except _BROKEN as error:
            raise _unreadable(self._name, error) from error

    @property
    def expanded_size(self) -> int:
        entries = (*self.entries.values(), *self.inner.values())
        return sum(max(_ENTRY.unpack_from(entry)[1:3]) for entry in entries)

    def read(self, name: str) -> bytes:
        return self._read(self.entries[name], self.where(name))

    def where(self, name: str) -> str:
        return f"{self._name}!{self.entries[name][_ENTRY.size :].decode() or f'{name}.class'}"

    def unpack(self, path: str) -> IO[bytes]:
        """An inner jar, as a file without a name, which not even a killed run leaves behind."""
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            copy.writelines(self._chunks(self.inner[path], f"{self._name}!{path}"))
        except BaseException:
            copy.close()
            raise
        return copy

    def _read(self, entry: bytes, where: str) -> bytes:
        refuse_if_oversized(max(_ENTRY.unpack_from(entry)[1:3]), where)
        return b"".join(self._chunks(entry, where))

    def _chunks(self, entry: bytes, where: str) -> Iterator[bytes]:
        """`ZipFile.read` takes twice as long on small entries, and inflates past a size that is false."""
        offset, packed, size, checksum, method = _ENTRY.unpack_from(entry)
        file, inflater, crc = self._opened(), zlib.decompressobj(-zlib.MAX_WBITS), 0
        try:
            if method not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("a compression that jars do not use")
            file.seek(offset)
            file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), os.SEEK_CUR)
            while size >= 0 and (data := file.read(min(packed, _CHUNK))):
                packed -= len(data)
                if method == ZIP_DEFLATED:
                    data = inflater.decompress(data, size + 1)
                size, crc = size - len(data), zlib.crc32(data, crc)
                yield data
            if size or crc != checksum:
                raise BadZipFile("wrong size or checksum")
        except _BROKEN as error:
            raise _unreadable(where, error) from error

    def _index(self, listing: list[ZipInfo], release: int | None) -> None:
        versioned = []
        is_module = self._name.lower().endswith(".jmod")
        for entry in listing:
            name, _, suffix = entry.filename.rpartition(".")
            if name.startswith("__MACOSX/"):
                continue
            if suffix != "class":
                if suffix.lower() in _INNER_ARCHIVES and entry.file_size:
                    self.inner[entry.filename] = _packed(entry)
                continue
            if match := _VERSIONED.fullmatch(name):
                if release is None or int(match[1]) <= release:
                    versioned.append((int(match[1]), match[2], _packed(entry, entry.filename)))
            else:
                own = name.removeprefix("classes/") if is_module else _CLASS_FOLDERS.sub("", name)
                self.entries[own] = _packed(entry, "" if own == name else entry.filename)
        if versioned and self._is_multi_release(listing):
            self.entries |= {name: entry for _, name, entry in sorted(versioned, key=lambda row: row[0])}

    def _is_multi_release(self, listing: list[ZipInfo]) -> bool:
        manifests = (_packed(entry) for entry in listing if entry.filename.upper() == _MANIFEST)
        manifest = next(manifests, None)
        return bool(manifest and _MULTI_RELEASE.search(self._read(manifest, f"{self._name}!{_MANIFEST}")))


def _packed(entry: ZipInfo, path: str = "") -> bytes:
    numbers = entry.header_offset, entry.compress_size, entry.file_size, entry.CRC, entry.compress_type
    return _ENTRY.pack(*numbers) + path.encode()


def _unreadable(where: str, error: Exception) -> CasewiseError:
    return CasewiseError(f"{where}: cannot be unpacked; it may be truncated or corrupt ({error})")
