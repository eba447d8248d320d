"""Reads input files within a limit."""

from pathlib import Path

from casewise.errors import CasewiseError

MAX_FILE_BYTES = 64 * 2**20  # of a class file or schema


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    refuse_if_oversized(path.stat().st_size, str(path), limit)
    return path.read_bytes()


def refuse_if_oversized(size: int, where: str, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise CasewiseError(f"{where}: larger than the limit of {limit // 2**20} MiB")
