"""Divides files among batches and workers. Neighbours stay together, since they import the same things."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress

BATCH_BYTES = 16 * 2**20  # of source; a worker needs some fifty times as much memory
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
