"""A progress line for long runs in a terminal."""

import sys
import time
from collections.abc import Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_ERASE_LINE = "\r\x1b[K"


def with_progress(items: Collection[T], label: str) -> Iterator[T]:
    """Yield the items, counting them on stderr once the run has taken a second."""
    if not sys.stderr.isatty():
        yield from items
        return
    due = time.monotonic() + _QUIET_SECONDS
    try:
        for done, item in enumerate(items):
            if time.monotonic() >= due:
                print(f"{_ERASE_LINE}{label} {done}/{len(items)}", end="", file=sys.stderr, flush=True)
                due = time.monotonic() + _REDRAW_SECONDS
            yield item
    finally:
        print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
