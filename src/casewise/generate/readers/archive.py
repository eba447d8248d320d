"""The classes in a jar or jmod, as a JVM would see them."""

from __future__ import annotations

import os
import re
import struct
import weakref
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from casewise.errors import CasewiseError
from casewise.generate.readers.files import MAX_FILE_BYTES, refuse_if_oversized

MAX_EXPANSION = 50  # real classes shrink to about a third

_VERSIONED = re.compile(r"META-INF/versions/([0-9]{1,4})/(.+)")
_CLASS_FOLDERS = re.compile(r"\A(?:BOOT|WEB)-INF/classes/")
_MULTI_RELEASE = re.compile(rb"(?:\A|[\r\n])Multi-Release: *true *(?:[\r\n]|\Z)", re.IGNORECASE)
_BROKEN = (BadZipFile, EOFError, OSError, OverflowError, RuntimeError, ValueError, struct.error, zlib.error)
_LOCAL_HEADER = struct.Struct("<26x2H")
_MANIFEST = "META-INF/MANIFEST.MF"


class Archive:
    def __init__(self, path: Path, release: int | None) -> None:
        self.path = path
        self.entries: dict[str, ZipInfo] = {}  # by class name
        self.nested_jars = 0
        self._name = str(path)
        self._file = path.open("rb")
        weakref.finalize(self, self._file.close)
        try:
            self._listing = ZipFile(self._file).infolist()
        except _BROKEN as error:
            raise _unreadable(str(path), error) from error
        self._index(release)
        expanded = sum(max(entry.file_size, entry.compress_size) for entry in self.entries.values())
        if expanded > max(MAX_FILE_BYTES, MAX_EXPANSION * path.stat().st_size):
            raise CasewiseError(
                f"{path}: its classes expand to over the limit of {MAX_EXPANSION} times its size"
            )

    def read(self, name: str) -> bytes:
        return self._read(self.entries[name])

    def where(self, name: str) -> str:
        return f"{self.path}!{self.entries[name].filename}"

    def _read(self, entry: ZipInfo) -> bytes:
        """`ZipFile.read` takes twice as long on small entries, and inflates past a size that is false."""
        where = f"{self._name}!{entry.filename}"
        refuse_if_oversized(max(entry.file_size, entry.compress_size), where)
        try:
            self._file.seek(entry.header_offset)
            name_length, extra_length = _LOCAL_HEADER.unpack(self._file.read(_LOCAL_HEADER.size))
            self._file.seek(name_length + extra_length, os.SEEK_CUR)
            data = self._file.read(entry.compress_size)
            if entry.compress_type == ZIP_DEFLATED:
                data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, entry.file_size + 1)
            if len(data) != entry.file_size or zlib.crc32(data) != entry.CRC:
                raise BadZipFile("wrong checksum, or a compression that jars do not use")
        except _BROKEN as error:
            raise _unreadable(where, error) from error
        return data

    def _index(self, release: int | None) -> None:
        versioned = []
        is_module = self.path.suffix == ".jmod"
        for entry in self._listing:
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
        manifests = (entry for entry in self._listing if entry.filename.upper() == _MANIFEST)
        return bool((manifest := next(manifests, None)) and _MULTI_RELEASE.search(self._read(manifest)))


def _unreadable(where: str, error: Exception) -> CasewiseError:
    return CasewiseError(f"{where}: cannot be unpacked; it may be truncated or corrupt ({error})")
