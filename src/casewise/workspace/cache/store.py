"""The files of the cache. Whatever is wrong with one, it only counts as missing."""

from __future__ import annotations

import io
import json
import os
import time
import zlib
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from casewise.workspace.batches.ledger import PageName, packed

_MOST_RUNS = 16
_ENDING = ".run"
_DIGEST_BYTES = 32


class Entry(NamedTuple):
    head: Any
    packed_pages: bytes  # far larger, and not needed if nothing has changed

    def pages(self) -> dict[PageName, list[bytes]]:
        stream = zlib.decompressobj()
        lengths = json.loads(stream.decompress(self.packed_pages))
        read = io.BytesIO(stream.unused_data).read
        return {(section, subject): list(map(read, sizes)) for section, subject, sizes in lengths}


class Store:
    def __init__(self, folder: str, name: object, key: object) -> None:
        """An entry replaces the one of the same `name`, and is found only with the same `key`."""
        self._folder = os.path.join(folder, "casewise-runs")  # the given one may hold other things
        self._path = os.path.join(self._folder, _digest(name).hex()[:32] + _ENDING)
        self._key = _digest(key)

    def load(self) -> Entry | None:
        if not os.path.isfile(self._path):  # opening a pipe would wait for ever
            return None
        try:
            with open(self._path, "rb") as file:
                content, modified = file.read(), os.fstat(file.fileno()).st_mtime
        except OSError:
            return None
        checksum, body = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
        if checksum != self._checksum(body, int(modified)):
            return None
        stream = zlib.decompressobj()
        return Entry(json.loads(stream.decompress(body)), stream.unused_data)

    def save(self, head: object, pages: dict[PageName, list[bytes]]) -> None:
        """Another run sees the old entry or the new one, whole."""
        lengths = [(*name, list(map(len, patches))) for name, patches in pages.items()]
        body = b"".join([packed(head), packed(lengths), *(one for page in pages.values() for one in page)])
        draft = os.path.join(self._folder, f"draft-{os.urandom(8).hex()}{_ENDING}")
        modified = int(time.time()) // 2 * 2  # some file systems keep only even seconds
        if os.path.islink(self._folder):  # a repository may ship one that leads among its source files
            return
        with suppress(OSError):
            os.makedirs(self._folder, exist_ok=True)
            self._hide_from_git()
            # It quotes source lines, so it is for its owner only.
            with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(self._checksum(body, modified) + body)
            os.utime(draft, (modified, modified))
            os.replace(draft, self._path)
            self._drop_the_oldest()
        with suppress(OSError):
            os.unlink(draft)

    def _checksum(self, body: bytes, modified: int) -> bytes:
        """git keeps no times, so an entry that a repository ships, as to hide a finding, does not fit."""
        return sha256(b"%b%d %b" % (self._key, modified, body)).digest()

    def _hide_from_git(self) -> None:
        path = os.path.join(self._folder, ".gitignore")
        if os.path.lexists(path) and not os.lstat(path).st_size:  # the disk was full
            os.unlink(path)
        with suppress(FileExistsError), open(path, "xb") as file:
            file.write(b"*\n")

    def _drop_the_oldest(self) -> None:
        runs = [
            os.path.join(self._folder, name) for name in os.listdir(self._folder) if name.endswith(_ENDING)
        ]
        for path in sorted(runs, key=lambda run: (os.path.getmtime(run), run == self._path))[:-_MOST_RUNS]:
            os.unlink(path)


def _digest(data: object) -> bytes:
    return sha256(json.dumps(data).encode()).digest()
