"""Divides files among batches and workers. Neighbours stay together, since they import the same things."""

from __future__ import annotations

import os
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate

# All in bytes of source. A worker needs some fifty times as much memory for the trees that it keeps.
ALL_AT_ONCE = 16 * 2**20  # a project of this size is one batch, so that no file is checked twice
BATCH_BYTES = 6 * 2**20
ROOM_FOR_IMPORTS = 2 * 2**20  # for the trees of other files than a worker's own
AMPLE_ROOM = 6 * 2**20  # the same where there is only one batch, and so less need to save memory
_BYTES_PER_WORKER = 2**19  # less is checked sooner than another process starts
_MOST_WORKERS = 4  # each parses much of what the others do, so more add memory and little speed
_BYTES_PER_FILE = 500  # what an empty file costs


def weight_of(path: str) -> int:
    with suppress(OSError):
        return os.path.getsize(path) + _BYTES_PER_FILE
    return _BYTES_PER_FILE


def workers_for(weight: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _MOST_WORKERS, weight // _BYTES_PER_WORKER))


def split(paths: Sequence[str], weights: Mapping[str, int], count: int) -> list[list[str]]:
    """Into stretches of about the same weight. Some may be empty."""
    stretches: list[list[str]] = [[] for _ in range(count)]
    total, before = sum(map(weights.__getitem__, paths)), 0
    for path in paths:
        stretches[(before + weights[path] // 2) * count // total].append(path)
        before += weights[path]
    return stretches


def batches(weights: Mapping[str, int]) -> Iterator[list[str]]:
    """Each ends between the folders that lie furthest apart, where few values are likely to pass."""
    paths, ends = list(weights), list(accumulate(weights.values()))
    start, done = 0, 0
    while start < len(paths):
        end = max(bisect(ends, done + BATCH_BYTES), start + 1)
        if end < len(paths):
            choices = range(end, max(bisect(ends, done + BATCH_BYTES // 2), start), -1)
            end = min(choices, key=lambda at: _nearness(paths[at - 1], paths[at]), default=end)
        yield paths[start:end]
        start, done = end, ends[end - 1]


def _nearness(one: str, other: str) -> int:
    return sum(map(str.__eq__, one.split(os.sep), other.split(os.sep)))
