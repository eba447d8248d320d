"""What files need to know of each other once their trees are gone, as compressed pages of plain data.

A page is about one file, or about one question on the whole project. It grows by patches, so that a worker
can add to it without reading it.
"""

from __future__ import annotations

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Any, Literal

Section = Literal[
    "answers",  # a question about the file, to its answer
    "askers",  # such a question, to the other files that asked it
    "writes",  # a file, to what it writes to this one's slots
    "reads",  # a file, to what it saw in them
    "owners",  # the files whose slots this one has written or read
]
PageName = tuple[Section, str]
Page = dict[str, Any]  # in a patch, None removes an entry, a list adds to it, and all else replaces it

_MOST_PATCHES = 8
_MOST_OPEN_PAGES = 2000  # a question about the whole project reads one of each file


class Ledger:
    def __init__(self, pages: dict[PageName, list[bytes]] | None = None) -> None:
        self.pages = pages or {}

    def file(self, patches: dict[PageName, bytes]) -> None:
        for name, patch in patches.items():
            page = self.pages.setdefault(name, [])
            page.append(patch)
            # Waiting until the patches outweigh the page keeps the cost of many additions linear.
            if len(page) > _MOST_PATCHES and sum(map(len, page[1:])) > len(page[0]):
                page[:] = [packed(_unpacked(page))]


class Reader:
    """A worker's view of the ledger as it was when the worker got its job, and its patches to it."""

    def __init__(self, names: Collection[PageName], fetch: Callable[[PageName], list[bytes]]) -> None:
        self._names = names
        self._unpacked = lru_cache(_MOST_OPEN_PAGES)(lambda name: _unpacked(fetch(name)))
        self.patches: dict[PageName, Page] = defaultdict(dict)

    def page(self, section: Section, subject: str) -> Page:
        return self._unpacked((section, subject)) if (section, subject) in self._names else {}

    def packed_patches(self) -> dict[PageName, bytes]:
        return {name: packed(patch) for name, patch in self.patches.items() if patch}


def packed(data: object) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":"), check_circular=False).encode(), level=1)


def _unpacked(patches: Iterable[bytes]) -> Page:
    page: Page = {}
    for patch in patches:
        for key, entry in json.loads(zlib.decompress(patch)).items():
            if entry is None:
                page.pop(key, None)
            else:
                page[key] = sorted({*page[key], *entry}) if type(entry) is list and key in page else entry
    return page
